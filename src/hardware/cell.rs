//! One character cell: a glyph and a pen, packed in four bytes so that rows compare and fill fast.

use super::{colour::Colour, cp437};
use std::ops::BitOr;

/// What a cell shows: a code of code page 437, or another character of Unicode's first plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Glyph(u16);

/// Latin-1 characters share their numbers with the code page, so they are kept among the
/// surrogates, which no character uses.
const LATIN_1: u16 = 0xd800;

impl Glyph {
    /// A blank.
    pub const SPACE: Self = Self(0x20);

    /// The glyph with this code in code page 437.
    pub const fn from_code(code: u8) -> Self {
        Self(code as u16)
    }

    /// The glyph for a character; `?` for control codes and whatever lies past the first plane.
    pub fn from_char(character: char) -> Self {
        match (cp437::from_char(character), u16::try_from(character)) {
            (Some(code), _) => Self::from_code(code),
            (None, Ok(number @ 0xa0..=0xff)) => Self(LATIN_1 + number),
            (None, Ok(number @ 0x100..)) => Self(number),
            _ => Self::from_code(b'?'),
        }
    }

    /// Its code, if code page 437 has it.
    pub const fn code(self) -> Option<u8> {
        if self.0 < 0x100 { Some(self.0 as u8) } else { None }
    }

    /// The character it shows as. Never a control code.
    pub fn to_char(self) -> char {
        match self.code() {
            Some(code) => cp437::to_char(code),
            None => char::from_u32(self.0.into()).unwrap_or(self.0 as u8 as char),
        }
    }

    /// The nearest code in code page 437.
    pub fn nearest_code(self) -> u8 {
        self.code().unwrap_or_else(|| {
            let stand_in = match self.to_char() {
                '╭' => '┌',
                '╮' => '┐',
                '╰' => '└',
                '╯' => '┘',
                '◆' => '♦',
                '▮' => '█',
                digit @ '₀'..='₉' => char::from(b'0' + (digit as u32 - '₀' as u32) as u8),
                '⎺' | '⎻' | '⎼' | '⎽' | '–' | '—' => '─',
                '‘' | '’' => '\'',
                '“' | '”' => '"',
                _ => '?',
            };
            cp437::from_char(stand_in).unwrap_or(b'?')
        })
    }
}

/// A set of terminal attributes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Style(u8);

#[allow(missing_docs, reason = "the names are the description")]
impl Style {
    pub const PLAIN: Self = Self(0);
    pub const UNDERLINE: Self = Self(1);
    pub const BLINK: Self = Self(2);
    pub const REVERSE: Self = Self(4);
    pub const DIM: Self = Self(8);
    pub const BOLD: Self = Self(16);
    pub const HIDDEN: Self = Self(32);
    /// Write-protected. It has no look of its own: the model adds one.
    pub(crate) const PROTECTED: Self = Self(64);
    /// The cell holds an attribute for the cells after it.
    pub(crate) const COOKIE: Self = Self(128);
    pub(crate) const ALL: Self = Self(255);

    /// Whether any attribute of `other` is set.
    pub const fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Both sets together.
    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// This set less `other`.
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// This set with each attribute of `other` switched over.
    pub(crate) const fn toggled(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    /// This set if `condition` holds, else none.
    pub const fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::PLAIN }
    }
}

impl BitOr for Style {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.with(other)
    }
}

/// How a cell is drawn: a PC attribute byte, and a terminal's attributes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pen(u16);

impl Pen {
    /// Light grey on black, with no attributes.
    pub const PLAIN: Self = Self::from_attribute(0x07);

    /// The pen of a PC attribute byte: foreground in the low half, background and blink in the
    /// high.
    pub const fn from_attribute(attribute: u8) -> Self {
        Self(attribute as u16)
    }

    /// One colour on another. A bright background blinks instead, unless blinking is off.
    pub const fn coloured(foreground: Colour, background: Colour) -> Self {
        Self::from_attribute(background.number() << 4 | foreground.number())
    }

    /// A pen for [`Colouring::Indexed`]. It has no style, since the background takes that place.
    #[cfg_attr(not(feature = "machine"), allow(dead_code))]
    pub(crate) const fn indexed(foreground: u8, background: u8) -> Self {
        Self(u16::from_le_bytes([foreground, background]))
    }

    /// The foreground and the background of an [indexed](Self::indexed) pen.
    pub(crate) const fn palette_numbers(self) -> [u8; 2] {
        self.0.to_le_bytes()
    }

    /// The same colours with this style.
    pub const fn styled(self, style: Style) -> Self {
        Self(self.0 & 0xff | (style.0 as u16) << 8)
    }

    /// The bits of this pen that `kept` has too, and all those of `set`.
    pub(crate) const fn masked(self, kept: Self, set: Self) -> Self {
        Self(self.0 & kept.0 | set.0)
    }

    /// The PC attribute byte.
    pub const fn attribute(self) -> u8 {
        self.0 as u8
    }

    /// The terminal attributes.
    pub const fn style(self) -> Style {
        Style((self.0 >> 8) as u8)
    }

    /// What the pen means on a screen with this colouring.
    pub fn look(self, colouring: Colouring) -> Look {
        let attribute = self.attribute();
        let style = self.style().without(Style::PROTECTED | Style::COOKIE);
        let foreground = Colour::from_number(attribute);
        let blink = Style::BLINK.when(attribute & 0x80 != 0);
        let (colours, more) = match colouring {
            Colouring::Blinking => {
                (Some((foreground, Colour::from_number(attribute >> 4 & 7))), blink)
            }
            Colouring::BrightBackgrounds => {
                (Some((foreground, Colour::from_number(attribute >> 4))), Style::PLAIN)
            }
            Colouring::Monochrome => {
                let bold = Style::BOLD.when(foreground.is_bright());
                let more = match attribute & 0x77 {
                    0x00 => Style::HIDDEN,
                    0x70 => Style::REVERSE,
                    _ => bold | Style::UNDERLINE.when(attribute & 7 == 1),
                };
                (None, more | blink)
            }
            Colouring::Phosphor => (None, Style::PLAIN),
            Colouring::Indexed => {
                return Look {
                    colours: Some((Colour::LightGrey, Colour::Black)),
                    style: Style::PLAIN,
                };
            }
        };
        Look { colours, style: style | more }
    }
}

/// How a screen reads the attribute bytes of its pens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Colouring {
    /// Sixteen colours on eight backgrounds; the top bit blinks.
    Blinking,
    /// Sixteen colours on sixteen backgrounds ("iCE colours").
    BrightBackgrounds,
    /// As the PC's monochrome adapter: hidden, reverse, underlined, bright, blinking.
    Monochrome,
    /// The attribute byte is ignored. This is a terminal with one phosphor, where only the style
    /// counts.
    Phosphor,
    /// A pen is two numbers in a palette of 256. No frame's own screen has this colouring.
    #[doc(hidden)]
    Indexed,
}

/// A pen as it is to be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Look {
    /// Foreground and background, on a colour screen.
    pub colours: Option<(Colour, Colour)>,
    /// The attributes to apply on top, reverse included.
    pub style: Style,
}

/// One character position of a screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Cell(u32);

impl Cell {
    /// A space in the plain pen.
    pub const BLANK: Self = Self::new(Glyph::SPACE, Pen::PLAIN);

    /// A glyph in a pen.
    pub const fn new(glyph: Glyph, pen: Pen) -> Self {
        Self(glyph.0 as u32 | (pen.0 as u32) << 16)
    }

    /// What it shows.
    pub const fn glyph(self) -> Glyph {
        Glyph(self.0 as u16)
    }

    /// How it is drawn.
    pub const fn pen(self) -> Pen {
        Pen((self.0 >> 16) as u16)
    }
}

/// Whether two runs of cells are equal, as one block comparison. This is how hosts find dirty rows.
pub(crate) fn same_cells(a: &[Cell], b: &[Cell]) -> bool {
    // This loop has no early exit, so that the compiler vectorises it.
    a.len() == b.len() && a.iter().zip(b).fold(0, |unlike, (a, b)| unlike | (a.0 ^ b.0)) == 0
}

/// As `cells.fill(with)`, with fewer branches that depend on the length. Writing some cells twice
/// is cheaper than a loop whose length is mispredicted.
#[inline(always)]
pub(crate) fn fill_cells(cells: &mut [Cell], with: Cell) {
    match cells.len() {
        length @ 16.. => {
            cells.as_chunks_mut::<16>().0.fill([with; 16]);
            cells[length - 16..].fill(with);
        }
        length @ 4.. => {
            for at in [0, 4, 8, length] {
                cells[at.min(length - 4)..][..4].fill(with);
            }
        }
        length @ 1.. => (cells[0], cells[length / 2], cells[length - 1]) = (with, with, with),
        0 => {}
    }
}

/// Moves cells to the right by `count`, and puts blanks in the gap.
#[inline(always)]
pub(crate) fn insert_cells(cells: &mut [Cell], count: usize, blank: Cell) {
    let count = count.min(cells.len());
    cells.copy_within(..cells.len() - count, count);
    fill_cells(&mut cells[..count], blank);
}

/// Drops the first `count` cells, moves the others left, and puts blanks after them.
#[inline(always)]
pub(crate) fn delete_cells(cells: &mut [Cell], count: usize, blank: Cell) {
    let kept = cells.len().saturating_sub(count);
    cells.copy_within(cells.len() - kept.., 0);
    fill_cells(&mut cells[kept..], blank);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn glyphs_keep_their_characters() {
        for character in ['A', '░', '╭', 'Ø', 'é', 'Ж'] {
            assert_eq!(Glyph::from_char(character).to_char(), character);
        }
        for character in ['\x1b', '\u{9b}', '😀'] {
            assert_eq!(Glyph::from_char(character).to_char(), '?');
        }
    }

    #[test]
    fn vt52_graphics_have_stand_ins_in_the_code_page() {
        let nearest = ['₀', '₉', '▮'].map(|character| Glyph::from_char(character).nearest_code());
        assert_eq!(nearest, [b'0', b'9', 0xdb]);
    }

    #[test]
    fn monochrome_reads_attributes_as_the_adapter_did() {
        let style = |attribute| Pen::from_attribute(attribute).look(Colouring::Monochrome).style;
        for hidden in [0x00, 0x08, 0x80, 0x88] {
            assert!(style(hidden).has(Style::HIDDEN));
        }
        assert_eq!(style(0x70), Style::REVERSE);
        assert_eq!(style(0x09), Style::UNDERLINE | Style::BOLD);
        assert_eq!(style(0x87), Style::BLINK);
        assert_eq!(style(0x17), Style::PLAIN);
    }
}
