//! The sixteen colours of the PC, and what they look like.

/// One of the sixteen colour numbers of a text cell or a 16-colour mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names are the description")]
pub enum Colour {
    Black,
    Blue,
    Green,
    Cyan,
    Red,
    Magenta,
    Brown,
    LightGrey,
    DarkGrey,
    LightBlue,
    LightGreen,
    LightCyan,
    LightRed,
    LightMagenta,
    Yellow,
    White,
}

impl Colour {
    /// The colour with the low four bits of `number`.
    pub const fn from_number(number: u8) -> Self {
        use Colour::*;
        [
            Black,
            Blue,
            Green,
            Cyan,
            Red,
            Magenta,
            Brown,
            LightGrey,
            DarkGrey,
            LightBlue,
            LightGreen,
            LightCyan,
            LightRed,
            LightMagenta,
            Yellow,
            White,
        ][(number & 15) as usize]
    }

    /// The colour with this ANSI number, from 0 to 15.
    pub(crate) const fn from_ansi(index: u8) -> Self {
        // Exchanging red and blue goes both ways.
        Self::from_number(Self::from_number(index).ansi_digit() | index & 8)
    }

    /// The standard colour that looks most like `rgb`.
    pub(crate) fn nearest(rgb: Rgb) -> Self {
        let distance = |&number: &u8| rgb.distance(STANDARD_COLOURS[usize::from(number)]);
        Self::from_number((0..16).min_by_key(distance).unwrap_or(0))
    }

    /// Its number, 0 to 15.
    pub const fn number(self) -> u8 {
        self as u8
    }

    /// Whether this is one of the eight bright colours.
    pub const fn is_bright(self) -> bool {
        self.number() >= 8
    }

    /// Its digit in an ANSI colour sequence, where red and blue change places.
    pub const fn ansi_digit(self) -> u8 {
        [0, 4, 2, 6, 1, 5, 3, 7][(self.number() & 7) as usize]
    }
}

/// A displayed colour, as `0x00RRGGBB`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Rgb(pub u32);

impl Rgb {
    /// The colour with these levels of red, green and blue.
    pub const fn new(red: u8, green: u8, blue: u8) -> Self {
        Self(u32::from_be_bytes([0, red, green, blue]))
    }

    /// Red, green and blue.
    pub const fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    /// How unlike two colours are: the sum of the squares of their channels' differences.
    pub(crate) fn distance(self, other: Self) -> u32 {
        let pairs = self.channels().into_iter().zip(other.channels());
        pairs.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    }
}

/// One of xterm's 256 colours: the sixteen, a 6x6x6 cube, then 24 greys.
pub(crate) fn indexed_colour(index: u8) -> Rgb {
    let level = |step: u8| [0, 95, 135, 175, 215, 255][usize::from(step % 6)];
    match index {
        ..16 => STANDARD_COLOURS[usize::from(Colour::from_ansi(index).number())],
        16..232 => Rgb::new(level((index - 16) / 36), level((index - 16) / 6), level(index - 16)),
        232.. => {
            let grey = 8 + 10 * (index - 232);
            Rgb::new(grey, grey, grey)
        }
    }
}

/// What the sixteen colours look like until a program changes the palette.
#[rustfmt::skip]
pub(crate) const STANDARD_COLOURS: [Rgb; 16] = [
    Rgb(0x000000), Rgb(0x0000aa), Rgb(0x00aa00), Rgb(0x00aaaa),
    Rgb(0xaa0000), Rgb(0xaa00aa), Rgb(0xaa5500), Rgb(0xaaaaaa),
    Rgb(0x555555), Rgb(0x5555ff), Rgb(0x55ff55), Rgb(0x55ffff),
    Rgb(0xff5555), Rgb(0xff55ff), Rgb(0xffff55), Rgb(0xffffff),
];
