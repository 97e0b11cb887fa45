//! From letters to the dots of a whole cell, as a character generator made them.

use super::{
    Bitmap, CellDots, Font, GlyphTable, MAX_WIDTH, Typeface,
    lines::{self, Strokes},
};
use std::sync::Arc;

/// A cell's size in pixels. Its width is in dots or half dots, and its height in scan lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CellSize {
    pub width: usize,
    pub height: usize,
}

impl CellSize {
    /// A row of [`CellDots`] that is lit from edge to edge.
    pub fn full_row(self) -> u16 {
        lines::columns(0..self.width)
    }
}

/// Where the pictures of letters come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Letters {
    /// The tallest of the PC's built-in fonts that fits the cell.
    Pc,
    File(Arc<Font>),
    Typeface(&'static Typeface),
}

/// What the video circuit does to the dots of a letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DotShape {
    Plain,
    /// Each run of lit dots grows by one to the right.
    Stretched,
    /// A dot is two pixels wide, so that a typeface can shift it by half its width.
    Half,
}

/// All that decides which dots of a cell a glyph lights.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lettering {
    pub letters: Letters,
    pub cell: CellSize,
    pub dots: DotShape,
    /// The scan line on which letters start. Without it they are centred.
    pub top: Option<usize>,
}

impl Lettering {
    /// The smallest cell that holds the letters.
    pub fn least_cell(&self) -> CellSize {
        let (width, height) = match &self.letters {
            Letters::Pc => (8, 8),
            Letters::File(font) => (font.letter_width(), font.height),
            Letters::Typeface(typeface) => (typeface.width, typeface.height),
        };
        let width = match self.dots {
            DotShape::Half if self.doubles_dots() => 2 * width,
            DotShape::Stretched => width + 1,
            _ => width,
        };
        CellSize { width, height }
    }

    fn doubles_dots(&self) -> bool {
        self.dots == DotShape::Half
            && !matches!(self.letters, Letters::Typeface(typeface) if typeface.half_dots)
    }

    /// The dots of every glyph. Characters that a typeface lacks come from the PC's fonts.
    pub fn glyphs(&self) -> GlyphTable<CellDots> {
        let cell = self.cell;
        let font = match &self.letters {
            Letters::File(font) => font,
            _ => Font::for_cell_height(cell.height),
        };
        let is_typeface = matches!(self.letters, Letters::Typeface(_));
        let is_pc_cell = cell.height == font.height && matches!(cell.width, 8 | 9);
        if is_pc_cell && !is_typeface && self.dots == DotShape::Plain {
            return font.glyphs.map(|glyph, bitmap| {
                let ninth = u16::from(cell.width == 9 && lines::joins_right(glyph));
                widen(bitmap).map(|row| row | (row >> 8 & ninth) << 7)
            });
        }
        let mut glyphs = match self.letters {
            Letters::Typeface(typeface) => {
                let (mut glyphs, shape) = (self.stand_ins(font), self.shaper(typeface.height));
                for (character, dots) in typeface.glyphs() {
                    glyphs.set(character, shape(dots));
                }
                glyphs
            }
            _ => self.shape_font(font),
        };
        let thickness = if is_typeface && self.dots == DotShape::Plain { 1 } else { 2 };
        Strokes { cell, thickness }.draw_all(|character, dots| glyphs.set(character, dots));
        glyphs
    }

    /// A PC font in the middle of the cell. Its strokes are wide enough without stretching.
    fn stand_ins(&self, font: &Font) -> GlyphTable<CellDots> {
        let dots = if self.dots == DotShape::Half { DotShape::Half } else { DotShape::Plain };
        Self { letters: Letters::Pc, cell: self.cell, dots, top: None }.shape_font(font)
    }

    fn shape_font(&self, font: &Font) -> GlyphTable<CellDots> {
        let shape = self.shaper(font.height);
        font.glyphs.map(|_, bitmap| shape(widen(bitmap)))
    }

    /// A function that shapes the dots of a letter of this height, and places it in the cell.
    fn shaper(&self, height: usize) -> impl Fn(CellDots) -> CellDots {
        let left = self.cell.width.saturating_sub(self.least_cell().width) / 2;
        let top = self.top.unwrap_or(self.cell.height.saturating_sub(height).div_ceil(2));
        move |letter| {
            let mut dots = CellDots::default();
            for (shaped, row) in dots[..self.cell.height].iter_mut().skip(top).zip(letter) {
                let row = match self.dots {
                    DotShape::Half if self.doubles_dots() => (double(row) >> MAX_WIDTH) as u16,
                    DotShape::Stretched => row | row >> 1,
                    _ => row,
                };
                *shaped = row >> left & self.cell.full_row();
            }
            dots
        }
    }
}

fn widen(bitmap: &Bitmap) -> CellDots {
    bitmap.map(|row| u16::from(row) << 8)
}

/// Repeats each dot of a row, to double its width.
fn double(row: u16) -> u32 {
    (0..MAX_WIDTH).fold(0, |doubled, x| doubled | (u32::from(row >> x & 1) * 3) << (2 * x))
}
