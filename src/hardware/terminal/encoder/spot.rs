//! A cell in the terminal's own terms: the byte to send, and the state to send it in.

use crate::hardware::{Pen, Style};

/// Where a byte's picture comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Set {
    Text,
    Graphics,
    /// A line graphic sent with a code of its own, on a terminal that has no mode for them.
    OneGraphic,
    UpperHalf,
    /// No picture: the cell starts, or ends, the ink's one attribute.
    CookieOn,
    CookieOff,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ink {
    pub style: Style,
    /// A PC attribute byte. It is plain unless the terminal has colour.
    pub colour: u8,
    pub set: Set,
}

impl Ink {
    pub const PLAIN: Self =
        Self { style: Style::PLAIN, colour: Pen::PLAIN.attribute(), set: Set::Text };

    /// The plainest ink in which a space looks as it does in this one.
    pub fn for_space(self, protected_shows: bool) -> Self {
        let unseen =
            Style::BLINK | Style::DIM | Style::BOLD | Style::PROTECTED.when(!protected_shows);
        let shows = self.style.without(unseen) != Style::PLAIN;
        let style = self.style.when(shows);
        Self { style, colour: self.colour & 0x70 | Self::PLAIN.colour, set: Set::Text }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub(super) struct Spot {
    pub byte: u8,
    pub ink: Ink,
}

impl Spot {
    pub const BLANK: Self = Self::space(Ink::PLAIN);

    pub const fn space(ink: Ink) -> Self {
        Self { byte: b' ', ink }
    }

    /// Whether sending its byte in `ink` shows it.
    pub fn prints_in(self, ink: Ink) -> bool {
        self.ink == ink
            || (self.byte == b' ' && ink.set == Set::Text && self.ink == ink.for_space(true))
    }

    /// A number that differs between most spots, for hashing rows.
    pub fn number(self) -> u32 {
        u32::from_le_bytes([
            self.byte,
            self.ink.colour,
            self.ink.set as u8,
            u8::from(self.ink.style == Style::PLAIN),
        ])
    }
}
