//! Double-size rows, for a display that has one size of character.

use super::{Cell, Glyph, Screen, Style, cell::same_cells, screen::RowSize};
use std::borrow::Cow;

impl Screen {
    /// This screen with its enlarged rows spaced out, so that text keeps its place and its width.
    ///
    /// A double-height line shows its letters once, in its upper row. Lines and boxes stay joined.
    pub(crate) fn at_single_size(&self) -> Cow<'_, Self> {
        if !self.has_enlarged_rows() {
            return Cow::Borrowed(self);
        }
        let mut spaced = self.clone();
        for row in (0..self.rows()).filter(|&row| self.row_size(row) != RowSize::Single) {
            let (is_upper, is_lower) =
                (self.starts_tall_line(row), row > 0 && self.starts_tall_line(row - 1));
            for (pair, cell) in spaced.row_mut(row).chunks_exact_mut(2).zip(self.row(row)) {
                let glyph = if is_lower { glyph_below(cell.glyph()) } else { cell.glyph() };
                let style = cell.pen().style().without(Style::UNDERLINE.when(is_upper));
                let pen = cell.pen().styled(style);
                pair.copy_from_slice(&[Cell::new(glyph, pen), Cell::new(glyph_beside(glyph), pen)]);
            }
            spaced.set_row_size(row, RowSize::Single);
            if row == self.cursor.row {
                spaced.cursor.column = (2 * self.cursor.column).min(self.columns() - 1);
            }
        }
        Cow::Owned(spaced)
    }

    /// Whether this row and the next are the two halves of the same text.
    fn starts_tall_line(&self, row: usize) -> bool {
        self.row_size(row) == RowSize::DoubleTop
            && self.row_size(row + 1) == RowSize::DoubleBottom
            && same_cells(self.row(row), self.row(row + 1))
    }
}

/// What carries a glyph on into the cell on its right.
fn glyph_beside(glyph: Glyph) -> Glyph {
    match glyph.to_char() {
        '┌' | '└' | '├' | '┬' | '┴' | '┼' => Glyph::from_char('─'),
        '─' | '⎺' | '⎻' | '⎼' | '⎽' | '▒' | '_' => glyph,
        _ => Glyph::SPACE,
    }
}

/// What carries a glyph on into the cell below it.
fn glyph_below(glyph: Glyph) -> Glyph {
    match glyph.to_char() {
        '┌' | '┐' | '├' | '┤' | '┬' | '┼' | '│' => Glyph::from_char('│'),
        '▒' => glyph,
        _ => Glyph::SPACE,
    }
}
