//! Video memory as the processor saw it, worked out from the cells and pixels.

use super::{Adapter, AdapterKind, Logic, Mode};
use crate::hardware::{
    cell::{Cell, Glyph, Pen},
    screen::Position,
};

const PLANES: usize = 4;
/// Successive scan lines lie in successive banks of this size, on the CGA and the Hercules card.
const BANK: usize = 0x2000;
const HERCULES_PAGE: usize = 0x8000;
const WINDOW: usize = 0x1_0000;
/// What the bus gives where there is no memory.
const NOTHING: u8 = 0xff;

/// What a write puts in each plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum WriteMode {
    /// Mode 0: the rotated byte, or the set/reset bit in planes where that is enabled.
    #[default]
    Byte,
    /// Mode 1: the latches as they are, whatever the byte. This copies eight pixels.
    Latches,
    /// Mode 2: the byte is a colour number for all eight pixels.
    Colour,
    /// Mode 3: the set/reset colour, through the rotated byte and the bit mask.
    /// An EGA lacks this mode, and writes nothing in it.
    Stencil,
}

/// What a read returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadMode {
    /// Mode 0: the byte of one plane, from 0 to 3.
    Plane(u8),
    /// Mode 1: a 1 for each pixel that has this colour.
    Match {
        /// The colour compare register.
        colour: u8,
        /// The planes that count, a bit each: the colour don't care register.
        planes: u8,
    },
}

/// The registers that govern memory access in the planar modes, 0Dh to 12h.
/// Where a register has a bit for each plane, bit 0 is plane 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Registers {
    /// What a write puts in each plane.
    pub write_mode: WriteMode,
    /// What a read returns.
    pub read_mode: ReadMode,
    /// The planes that writes reach.
    pub map_mask: u8,
    /// The pixels that writes reach; the others get their bits from the latches.
    pub bit_mask: u8,
    /// The set/reset colour.
    pub set_reset: u8,
    /// The planes that take the set/reset bit in place of the byte.
    pub enable_set_reset: u8,
    /// Places by which the byte is rotated to the right.
    pub rotate: u8,
    /// How what is written is combined with the latches.
    pub logic: Logic,
}

impl Default for Registers {
    /// The registers after a mode is set: bytes go unchanged to all planes.
    fn default() -> Self {
        Self {
            write_mode: WriteMode::Byte,
            read_mode: ReadMode::Plane(0),
            map_mask: 0x0f,
            bit_mask: 0xff,
            set_reset: 0,
            enable_set_reset: 0,
            rotate: 0,
            logic: Logic::Replace,
        }
    }
}

impl Registers {
    fn read(&self, latches: [u8; PLANES]) -> u8 {
        match self.read_mode {
            ReadMode::Plane(plane) => latches[usize::from(plane) % PLANES],
            ReadMode::Match { colour, planes } => (0..PLANES).fold(0xff, |matches, plane| {
                matches & !((latches[plane] ^ spread(colour, plane)) & spread(planes, plane))
            }),
        }
    }

    fn write(&self, byte: u8, plane: usize, latch: u8) -> u8 {
        let (rotated, set_reset) = (byte.rotate_right(self.rotate.into()), self.set_reset);
        let (source, mask) = match self.write_mode {
            WriteMode::Byte if self.enable_set_reset >> plane & 1 == 0 => (rotated, self.bit_mask),
            WriteMode::Byte => (spread(set_reset, plane), self.bit_mask),
            WriteMode::Latches => return latch,
            WriteMode::Colour => (spread(byte, plane), self.bit_mask),
            WriteMode::Stencil => (spread(set_reset, plane), self.bit_mask & rotated),
        };
        self.logic.apply(latch, source) & mask | latch & !mask
    }
}

/// One plane's bit, on all eight pixels.
fn spread(bits: u8, plane: usize) -> u8 {
    (bits >> plane & 1) * 0xff
}

/// The registers, the latches, and the memory that the picture does not hold.
#[derive(Clone, Debug, Default)]
pub(super) struct VideoMemory {
    registers: Registers,
    latches: [u8; PLANES],
    /// Bytes that are not on show, by offset and plane. Empty until one is written.
    unseen: Vec<[u8; PLANES]>,
    second_page: bool,
}

/// Where a byte of memory is kept.
enum ByteLocation {
    Character(Position),
    Attribute(Position),
    /// One bit of each of eight pixels, starting at this pixel.
    Plane(usize),
    /// Whole pixels: the index of the first, and the bits in each.
    Packed(usize, usize),
    Unseen,
}

impl Adapter {
    /// The registers that govern [`read`](Self::read) and [`write`](Self::write).
    pub fn registers(&mut self) -> &mut Registers {
        &mut self.memory.registers
    }

    /// Reads the byte at a 20-bit address such as `0xA0000`; `0xFF` where the mode has no memory.
    /// In a planar mode this also loads the four latches.
    pub fn read(&mut self, address: u32) -> u8 {
        let Some(offset) = self.offset(address) else { return NOTHING };
        if !self.mode.is_planar() {
            return self.load(offset, 0);
        }
        self.memory.latches = std::array::from_fn(|plane| self.load(offset, plane));
        self.memory.registers.read(self.memory.latches)
    }

    /// Writes a byte at a 20-bit address, in a planar mode through the [`Registers`].
    ///
    /// ```
    /// use glasstty::hardware::{Adapter, AdapterKind, Mode, WriteMode};
    ///
    /// let mut adapter = Adapter::new(AdapterKind::Ega);
    /// adapter.set_mode(Mode::Ega640x350);
    /// adapter.registers().write_mode = WriteMode::Colour;
    /// adapter.registers().bit_mask = 0x80 >> 3;
    /// adapter.read(0xA0000 + 80);
    /// adapter.write(0xA0000 + 80, 14);
    /// assert_eq!(adapter.canvas().pixel((3, 1)), Some(14));
    /// ```
    pub fn write(&mut self, address: u32, byte: u8) {
        let Some(offset) = self.offset(address) else { return };
        let VideoMemory { registers, latches, .. } = self.memory;
        if !self.mode.is_planar() {
            self.store(offset, 0, byte);
        } else if (registers.write_mode, self.kind) != (WriteMode::Stencil, AdapterKind::Ega) {
            for plane in (0..PLANES).filter(|plane| registers.map_mask >> plane & 1 != 0) {
                self.store(offset, plane, registers.write(byte, plane, latches[plane]));
            }
        }
    }

    /// In Hercules graphics, shows the page at `0xB8000` or the one at `0xB0000`.
    /// The [`canvas`](Self::canvas) is always the page on show.
    pub fn show_second_page(&mut self, second: bool) {
        if self.mode == Mode::Hercules && second != self.memory.second_page {
            let bytes: Vec<u8> = (0..WINDOW).map(|offset| self.load(offset, 0)).collect();
            self.memory.second_page = second;
            bytes.into_iter().enumerate().for_each(|(offset, byte)| self.store(offset, 0, byte));
        }
    }

    fn offset(&self, address: u32) -> Option<usize> {
        let (base, size) = match self.mode {
            Mode::Text40 | Mode::Text80 => (0xb8000, 0x8000),
            Mode::Cga320x200 | Mode::Cga640x200 => (0xb8000, 2 * BANK),
            Mode::MonoText => (0xb0000, 0x8000),
            Mode::Hercules => (0xb0000, 2 * HERCULES_PAGE),
            _ => (0xa0000, WINDOW),
        };
        (address as usize).checked_sub(base).filter(|&offset| offset < size)
    }

    fn place(&self, offset: usize) -> ByteLocation {
        let (width, height) = (self.picture.width, self.picture.height);
        let banked = |offset: usize, banks: usize, bits: usize| {
            let (line_bytes, within) = (width * bits / 8, offset % BANK);
            let (x, y) =
                (within % line_bytes * 8 / bits, within / line_bytes * banks + offset / BANK);
            if y < height {
                ByteLocation::Packed(y * width + x, bits)
            } else {
                ByteLocation::Unseen
            }
        };
        match self.mode {
            Mode::Text40 | Mode::Text80 | Mode::MonoText => {
                let columns = self.screen.columns();
                let at = Position::new(offset / 2 / columns, offset / 2 % columns);
                match offset % 2 {
                    _ if at.row >= self.screen.rows() => ByteLocation::Unseen,
                    0 => ByteLocation::Character(at),
                    _ => ByteLocation::Attribute(at),
                }
            }
            Mode::Cga320x200 => banked(offset, 2, 2),
            Mode::Cga640x200 => banked(offset, 2, 1),
            Mode::Hercules if (offset >= HERCULES_PAGE) == self.memory.second_page => {
                banked(offset % HERCULES_PAGE, 4, 1)
            }
            Mode::Vga320x200 if offset < width * height => ByteLocation::Packed(offset, 8),
            mode if mode.is_planar() && offset * 8 < width * height => {
                ByteLocation::Plane(offset * 8)
            }
            _ => ByteLocation::Unseen,
        }
    }

    fn load(&self, offset: usize, plane: usize) -> u8 {
        let gather = |first: usize, bits: usize| {
            let field = |pixel: u8| u32::from(pixel) >> plane & ((1 << bits) - 1);
            let pixels = &self.picture.pixels[first..][..8 / bits];
            pixels.iter().fold(0, |byte, &pixel| byte << bits | field(pixel)) as u8
        };
        match self.place(offset) {
            ByteLocation::Character(at) => self.screen.cell(at).glyph().nearest_code(),
            ByteLocation::Attribute(at) => self.screen.cell(at).pen().attribute(),
            ByteLocation::Packed(first, bits) => gather(first, bits),
            ByteLocation::Plane(first) if self.shows_plane(plane) => gather(first, 1),
            _ => self.memory.unseen.get(offset).map_or(0, |planes| planes[plane]),
        }
    }

    fn store(&mut self, offset: usize, plane: usize, byte: u8) {
        let (place, shown) = (self.place(offset), self.shows_plane(plane));
        let mut scatter = |first: usize, bits: usize| {
            let field = 0xff >> (8 - bits);
            let pixels = &mut self.picture.pixels[first..][..8 / bits];
            for (index, pixel) in pixels.iter_mut().rev().enumerate() {
                *pixel = *pixel & !(field << plane) | (byte >> (index * bits) & field) << plane;
            }
        };
        match place {
            ByteLocation::Character(at) => {
                let cell = &mut self.screen.row_mut(at.row)[at.column];
                *cell = Cell::new(Glyph::from_code(byte), cell.pen());
            }
            ByteLocation::Attribute(at) => {
                let cell = &mut self.screen.row_mut(at.row)[at.column];
                *cell = Cell::new(cell.glyph(), Pen::from_attribute(byte));
            }
            ByteLocation::Packed(first, bits) => scatter(first, bits),
            ByteLocation::Plane(first) if shown => scatter(first, 1),
            _ => {
                self.memory.unseen.resize(WINDOW, [0; PLANES]);
                self.memory.unseen[offset][plane] = byte;
            }
        }
    }

    fn shows_plane(&self, plane: usize) -> bool {
        self.mode.colour_mask() >> plane & 1 != 0
    }
}
