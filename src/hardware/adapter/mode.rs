//! The three adapters and their video modes.

/// Which card is in the machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AdapterKind {
    /// IBM's Video Graphics Array: every BIOS mode, and 256 colours of 262,144.
    #[default]
    Vga,
    /// IBM's Enhanced Graphics Adapter: up to 640x350, and 16 colours of 64.
    Ega,
    /// The Hercules Graphics Card: monochrome text, and 720x348 pixels.
    Hercules,
}

impl AdapterKind {
    /// Whether this card can be put in `mode`.
    pub const fn has(self, mode: Mode) -> bool {
        use Mode::*;
        match self {
            Self::Vga => !matches!(mode, Hercules),
            Self::Ega => !matches!(mode, Hercules | Vga640x480Mono | Vga640x480 | Vga320x200),
            Self::Hercules => matches!(mode, MonoText | Hercules),
        }
    }

    /// The mode that it starts in.
    pub const fn text_mode(self) -> Mode {
        match self {
            Self::Vga | Self::Ega => Mode::Text80,
            Self::Hercules => Mode::MonoText,
        }
    }
}

/// A video mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// 00h and 01h: 40x25 text in 16 colours.
    Text40,
    /// 02h and 03h: 80x25 text in 16 colours.
    Text80,
    /// 04h and 05h: 4 colours.
    Cga320x200,
    /// 06h: 2 colours.
    Cga640x200,
    /// 07h: 80x25 monochrome text.
    MonoText,
    /// 0Dh: 16 colours.
    Ega320x200,
    /// 0Eh: 16 colours.
    Ega640x200,
    /// 0Fh: monochrome; colour 1 is lit and colour 5 is bright.
    Ega640x350Mono,
    /// 10h: 16 colours of 64.
    Ega640x350,
    /// 11h: 2 colours.
    Vga640x480Mono,
    /// 12h: 16 colours.
    Vga640x480,
    /// 13h: 256 colours.
    Vga320x200,
    /// 720x348 in 2 colours. The BIOS has no number for it.
    Hercules,
}

impl Mode {
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) const ALL: [Self; 13] = [
        Self::Text40,
        Self::Text80,
        Self::Cga320x200,
        Self::Cga640x200,
        Self::MonoText,
        Self::Ega320x200,
        Self::Ega640x200,
        Self::Ega640x350Mono,
        Self::Ega640x350,
        Self::Vga640x480Mono,
        Self::Vga640x480,
        Self::Vga320x200,
        Self::Hercules,
    ];

    /// The mode with this BIOS number.
    pub const fn from_bios(number: u8) -> Option<Self> {
        Some(match number {
            0x00 | 0x01 => Self::Text40,
            0x02 | 0x03 => Self::Text80,
            0x04 | 0x05 => Self::Cga320x200,
            0x06 => Self::Cga640x200,
            0x07 => Self::MonoText,
            0x0d => Self::Ega320x200,
            0x0e => Self::Ega640x200,
            0x0f => Self::Ega640x350Mono,
            0x10 => Self::Ega640x350,
            0x11 => Self::Vga640x480Mono,
            0x12 => Self::Vga640x480,
            0x13 => Self::Vga320x200,
            _ => return None,
        })
    }

    /// Width and height in pixels, for a graphics mode.
    pub const fn resolution(self) -> Option<(usize, usize)> {
        match self {
            Self::Text40 | Self::Text80 | Self::MonoText => None,
            Self::Cga320x200 | Self::Ega320x200 | Self::Vga320x200 => Some((320, 200)),
            Self::Cga640x200 | Self::Ega640x200 => Some((640, 200)),
            Self::Ega640x350Mono | Self::Ega640x350 => Some((640, 350)),
            Self::Vga640x480Mono | Self::Vga640x480 => Some((640, 480)),
            Self::Hercules => Some((720, 348)),
        }
    }

    /// Whether it shows pixels and not cells.
    pub const fn is_graphics(self) -> bool {
        self.resolution().is_some()
    }

    pub(super) const fn has_200_lines(self) -> bool {
        matches!(self.resolution(), Some((_, 200)))
    }

    /// Whether it drives a monitor with a single phosphor.
    pub(super) const fn is_monochrome(self) -> bool {
        matches!(self, Self::MonoText | Self::Ega640x350Mono | Self::Hercules)
    }

    /// Whether each bit of a pixel is in a memory plane of its own.
    pub(super) const fn is_planar(self) -> bool {
        use Mode::*;
        matches!(
            self,
            Ega320x200 | Ega640x200 | Ega640x350Mono | Ega640x350 | Vga640x480Mono | Vga640x480
        )
    }

    /// The bits of a colour number that a pixel keeps.
    pub(crate) const fn colour_mask(self) -> u8 {
        match self {
            Self::Cga640x200 | Self::Vga640x480Mono | Self::Hercules => 0b1,
            Self::Cga320x200 => 0b11,
            Self::Ega640x350Mono => 0b101,
            Self::Vga320x200 => 0xff,
            _ => 0b1111,
        }
    }

    /// Width and height of a character cell in pixels.
    pub(super) const fn cell_size(self, kind: AdapterKind) -> (usize, usize) {
        match (self, kind) {
            (Self::Text40 | Self::Text80, AdapterKind::Vga) => (9, 16),
            (Self::MonoText, _) => (9, 14),
            (Self::Text40 | Self::Text80, _) => (8, 14),
            (Self::Ega640x350Mono | Self::Ega640x350 | Self::Hercules, _) => (8, 14),
            (Self::Vga640x480Mono | Self::Vga640x480, _) => (8, 16),
            _ => (8, 8),
        }
    }

    /// Rows and columns of text.
    pub(super) const fn text_size(self, kind: AdapterKind) -> (usize, usize) {
        match (self, self.resolution()) {
            (_, Some((width, height))) => (height / self.cell_size(kind).1, width / 8),
            (Self::Text40, _) => (25, 40),
            _ => (25, 80),
        }
    }

    pub(super) const fn frames_per_second(self, kind: AdapterKind) -> f64 {
        match (self, kind) {
            (Self::MonoText | Self::Hercules, _) | (Self::Ega640x350Mono, AdapterKind::Ega) => 50.0,
            (Self::Vga640x480Mono | Self::Vga640x480, _) => 59.94,
            (_, AdapterKind::Vga) => 70.09,
            _ => 60.0,
        }
    }
}
