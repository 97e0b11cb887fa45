//! The pictures of characters: the PC's fonts, the user's font files and the terminals' typefaces.

mod built_in;
mod lettering;
mod lines;
mod load;
mod sheet;
mod table;
mod typeface;

#[cfg(feature = "machine")]
pub(crate) use load::LARGEST_FONT;
pub(crate) use {
    lettering::{CellSize, DotShape, Lettering, Letters},
    table::GlyphTable,
    typeface::{TYPEFACES, Typeface},
};

use super::cell::Glyph;
use std::fmt;

/// The tallest glyph that a VGA can hold, and so the tallest cell.
pub(crate) const MAX_HEIGHT: usize = 32;
/// The widest cell.
pub(crate) const MAX_WIDTH: usize = 16;

/// A glyph's rows from the top, with the top bit leftmost. Rows past the font's height are 0.
type Bitmap = [u8; MAX_HEIGHT];

/// The rows of a whole cell, laid out like those of a [`Bitmap`].
pub(crate) type CellDots = [u16; MAX_HEIGHT];

/// A glyph for every code of code page 437, and perhaps for other characters.
#[derive(Clone, PartialEq, Eq)]
pub struct Font {
    height: usize,
    glyphs: GlyphTable<Bitmap>,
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

    /// The font of VGA text and of the 480-line modes.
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
        &self.glyphs.get(glyph)[..self.height]
    }

    /// The columns up to the last that any ASCII character lights.
    fn letter_width(&self) -> usize {
        let rows = (b'!'..=b'~').flat_map(|code| self.rows(Glyph::from_code(code)));
        8 - rows.fold(0x80, |lit, row| lit | row).trailing_zeros() as usize
    }

    /// A font of these glyphs alone, each with `height` rows.
    #[cfg_attr(not(feature = "programs"), allow(dead_code))]
    pub(crate) fn from_glyphs<'a>(
        height: usize,
        glyphs: impl Iterator<Item = (Glyph, &'a [u8])>,
    ) -> Self {
        Self::blank(height).with_glyphs(glyphs)
    }

    /// Adds or replaces glyphs, which must be of the font's height.
    #[cfg_attr(not(feature = "programs"), allow(dead_code))]
    pub(crate) fn with_glyphs<'a>(
        mut self,
        glyphs: impl Iterator<Item = (Glyph, &'a [u8])>,
    ) -> Self {
        for (glyph, rows) in glyphs {
            let mut bitmap = Bitmap::default();
            bitmap[..self.height].copy_from_slice(rows);
            match glyph.code() {
                Some(code) => self.glyphs.set_code(code, bitmap),
                None => self.glyphs.set(glyph.to_char(), bitmap),
            }
        }
        self
    }

    fn blank(height: usize) -> Self {
        Self { height, glyphs: GlyphTable::default() }
    }

    /// Adds or replaces a glyph with the first eight columns of `dots`.
    fn set_dots(&mut self, character: char, dots: CellDots) {
        self.glyphs.set(character, dots.map(|row| (row >> 8) as u8));
    }

    /// Adds or replaces the lines, blocks and shades.
    fn add_lines(&mut self) {
        let cell = CellSize { width: 8, height: self.height };
        lines::Strokes { cell, thickness: 2 }
            .draw_all(|character, dots| self.set_dots(character, dots));
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Font").field("height", &self.height).finish_non_exhaustive()
    }
}
