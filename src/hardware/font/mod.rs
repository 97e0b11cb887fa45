//! Bitmap fonts, eight pixels wide: ours, and the user's.

mod built_in;
mod lines;
mod load;

pub(crate) use lines::joins_right;
pub(crate) use load::LARGEST_FONT;

use super::cell::Glyph;
use std::fmt;

/// The tallest glyph that a VGA can hold.
pub(crate) const MAX_HEIGHT: usize = 32;

/// A glyph's rows from the top, with the top bit leftmost. Rows past the font's height are 0.
pub(crate) type Bitmap = [u8; MAX_HEIGHT];

/// A glyph for every code of code page 437, and perhaps for other characters.
#[derive(Clone, PartialEq, Eq)]
pub struct Font {
    height: usize,
    page: Box<[Bitmap; 256]>,
    /// Sorted by character.
    others: Vec<(char, Bitmap)>,
}

impl Font {
    /// The font of the 200-line modes.
    pub fn built_in_8x8() -> &'static Self {
        &built_in::SMALL
    }

    /// The font of the 350-line modes.
    pub fn built_in_8x14() -> &'static Self {
        &built_in::MEDIUM
    }

    /// The font of VGA text, of the 480-line modes and of the terminals.
    pub fn built_in_8x16() -> &'static Self {
        &built_in::LARGE
    }

    /// The tallest built-in font that fits, or else the smallest.
    pub(crate) fn for_cell_height(height: usize) -> &'static Self {
        match height {
            16.. => Self::built_in_8x16(),
            14.. => Self::built_in_8x14(),
            _ => Self::built_in_8x8(),
        }
    }

    /// Rows in a glyph, from 1 to 32.
    pub fn height(&self) -> usize {
        self.height
    }

    /// A glyph's rows from the top, with the top bit leftmost. A character that the font lacks
    /// gets the nearest one in code page 437.
    pub fn rows(&self, glyph: Glyph) -> &[u8] {
        &self.bitmap(glyph)[..self.height]
    }

    #[inline]
    pub(crate) fn bitmap(&self, glyph: Glyph) -> &Bitmap {
        match glyph.code() {
            Some(code) => &self.page[usize::from(code)],
            None => self.other(glyph),
        }
    }

    #[cold]
    fn other(&self, glyph: Glyph) -> &Bitmap {
        match self.others.binary_search_by_key(&glyph.to_char(), |(character, _)| *character) {
            Ok(index) => &self.others[index].1,
            Err(_) => &self.page[usize::from(glyph.nearest_code())],
        }
    }

    fn blank(height: usize) -> Self {
        Self { height, page: Box::new([[0; MAX_HEIGHT]; 256]), others: Vec::new() }
    }

    /// Adds or replaces a glyph. Characters that no cell can hold are dropped.
    fn set(&mut self, character: char, bitmap: Bitmap) {
        let glyph = Glyph::from_char(character);
        if glyph.to_char() != character {
            return;
        }
        match (glyph.code(), self.others.binary_search_by_key(&character, |(other, _)| *other)) {
            (Some(code), _) => self.page[usize::from(code)] = bitmap,
            (None, Ok(index)) => self.others[index].1 = bitmap,
            (None, Err(index)) => self.others.insert(index, (character, bitmap)),
        }
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Font").field("height", &self.height).finish_non_exhaustive()
    }
}
