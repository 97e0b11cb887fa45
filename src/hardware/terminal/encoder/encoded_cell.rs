//! A cell in the terminal's own terms: the byte to send, and the state to send it in.

use crate::hardware::{Pen, Style};

/// The character set that a byte is printed from, or that the cell is a cookie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CellKind {
    Text,
    Graphics,
    /// A line graphic sent with a code of its own, on a terminal that has no mode for them.
    OneGraphic,
    UpperHalf,
    /// A blank cell that starts, or ends, the attribute in `style`.
    CookieOn,
    CookieOff,
}

/// The state of the terminal that decides how a printed byte looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PrintMode {
    pub style: Style,
    /// A PC attribute byte. It is plain unless the terminal has colour.
    pub colour: u8,
    pub kind: CellKind,
}

impl PrintMode {
    pub const PLAIN: Self =
        Self { style: Style::PLAIN, colour: Pen::PLAIN.attribute(), kind: CellKind::Text };

    /// The plainest mode in which a space looks as it does in this one.
    pub fn for_space(self, protected_shows: bool) -> Self {
        let unseen =
            Style::BLINK | Style::DIM | Style::BOLD | Style::PROTECTED.when(!protected_shows);
        let shows = self.style.without(unseen) != Style::PLAIN;
        let style = self.style.when(shows);
        Self { style, colour: self.colour & 0x70 | Self::PLAIN.colour, kind: CellKind::Text }
    }
}

#[derive(Clone, Copy, Debug, Eq)]
#[repr(align(4))]
pub(super) struct EncodedCell {
    pub byte: u8,
    pub mode: PrintMode,
}

/// A derived comparison would branch after each byte, which is slower.
impl PartialEq for EncodedCell {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (self.byte == other.byte)
            & (self.mode.style == other.mode.style)
            & (self.mode.colour == other.mode.colour)
            & (self.mode.kind == other.mode.kind)
    }
}

impl EncodedCell {
    pub const BLANK: Self = Self::space(PrintMode::PLAIN);

    pub const fn space(mode: PrintMode) -> Self {
        Self { byte: b' ', mode }
    }

    pub fn is_cookie(self) -> bool {
        matches!(self.mode.kind, CellKind::CookieOn | CellKind::CookieOff)
    }

    /// Whether sending its byte in `mode` shows it.
    pub fn prints_in(self, mode: PrintMode) -> bool {
        self.mode == mode
            || (self.byte == b' '
                && mode.kind == CellKind::Text
                && self.mode == mode.for_space(true))
    }

    /// What the cell adds to the hash of its row.
    pub fn hash_input(self) -> u32 {
        u32::from_le_bytes([
            self.byte,
            self.mode.colour,
            self.mode.kind as u8,
            u8::from(self.mode.style == Style::PLAIN),
        ])
    }
}
