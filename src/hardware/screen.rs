//! A grid of cells with a cursor: the state that every device keeps and every host draws.

use super::{
    cell::{Cell, Colouring, Glyph, Pen, fill_cells},
    many_colours::ManyColours,
};
use std::ops::Range;

/// A place on a screen, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    /// Rows from the top.
    pub row: usize,
    /// Columns from the left.
    pub column: usize,
}

impl Position {
    /// The top left corner.
    pub const HOME: Self = Self::new(0, 0);

    /// The position at this row and column. The row comes first, as on terminals.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }
}

/// How the cursor is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names are the description")]
pub enum CursorShape {
    Hidden,
    BlinkingBlock,
    SteadyBlock,
    BlinkingUnderline,
    SteadyUnderline,
}

/// How large a row's characters are drawn. Only a VT100 has sizes other than `Single`.
///
/// A row of any other size shows the first half of its cells, each two columns wide; the other half
/// is blank. The cursor's column counts cells, so it too is drawn twice as far from the edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum RowSize {
    #[default]
    Single,
    DoubleWidth,
    /// The upper halves of characters twice as wide and twice as high.
    DoubleTop,
    /// The lower halves of characters twice as wide and twice as high.
    DoubleBottom,
}

/// Rows of cells, a cursor, and perhaps a status line below them.
#[derive(Clone, Debug)]
pub struct Screen {
    /// The rows, in any order, so that scrolling moves no cells.
    cells: Vec<Cell>,
    /// Where each row starts in `cells`, from `top` on. It has room for two screens, so that the
    /// whole screen can scroll by moving `top`.
    row_starts: Vec<usize>,
    top: usize,
    rows: usize,
    columns: usize,
    /// Each row's size, from the top down. The list is empty until a row is enlarged, so that
    /// scrolling stays cheap.
    sizes: Vec<RowSize>,
    /// The cursor is always on the screen.
    pub(crate) cursor: Position,
    pub(crate) cursor_shape: CursorShape,
    pub(crate) colouring: Colouring,
    /// The device wants keys of the numeric keypad told apart, which a host may have to ask for.
    pub(crate) application_keypad: bool,
    /// A terminal's extra line, as wide as the screen. Hosts show it where there is room.
    pub(crate) status: Option<Vec<Cell>>,
    /// The same cells in their own colours, if those are not among the sixteen.
    pub(crate) many_colours: Option<Box<ManyColours>>,
}

impl Screen {
    /// A blank screen of at least one cell, with the cursor at home.
    pub fn new(rows: usize, columns: usize, colouring: Colouring) -> Self {
        let (rows, columns) = (rows.max(1), columns.max(1));
        Self {
            cells: vec![Cell::BLANK; rows * columns],
            row_starts: (0..2 * rows).map(|row| row * columns).collect(),
            top: 0,
            rows,
            columns,
            sizes: Vec::new(),
            cursor: Position::HOME,
            cursor_shape: CursorShape::BlinkingUnderline,
            colouring,
            application_keypad: false,
            status: None,
            many_colours: None,
        }
    }

    /// Its height, without the status line.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Its width.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Where the cursor is.
    pub fn cursor(&self) -> Position {
        self.cursor
    }

    /// Moves the cursor, no further than the edges.
    pub fn set_cursor(&mut self, to: Position) {
        self.cursor = Position::new(to.row.min(self.rows - 1), to.column.min(self.columns - 1));
    }

    /// How the cursor is drawn.
    pub fn cursor_shape(&self) -> CursorShape {
        self.cursor_shape
    }

    /// Changes how the cursor is drawn.
    pub fn set_cursor_shape(&mut self, shape: CursorShape) {
        self.cursor_shape = shape;
    }

    /// How pens are to be read.
    pub fn colouring(&self) -> Colouring {
        self.colouring
    }

    /// The terminal's status line, when one is showing.
    pub fn status_line(&self) -> Option<&[Cell]> {
        self.status.as_deref()
    }

    #[inline(always)]
    fn span(&self, row: usize) -> Range<usize> {
        assert!(row < self.rows, "row {row} is off the screen");
        let start = self.row_starts[self.top + row];
        start..start + self.columns
    }

    /// One row. Panics if there is no such row.
    #[inline]
    pub fn row(&self, row: usize) -> &[Cell] {
        &self.cells[self.span(row)]
    }

    /// One row, to change. Panics if there is no such row.
    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [Cell] {
        let span = self.span(row);
        &mut self.cells[span]
    }

    /// How large a row is drawn. The status line, and any other row off the screen, is single.
    #[inline]
    pub(crate) fn row_size(&self, row: usize) -> RowSize {
        self.sizes.get(row).copied().unwrap_or_default()
    }

    /// Whether any row is of another size than single.
    #[inline]
    pub(crate) fn has_enlarged_rows(&self) -> bool {
        !self.sizes.is_empty()
    }

    /// `row` must be on the screen.
    pub(crate) fn set_row_size(&mut self, row: usize, size: RowSize) {
        if size == RowSize::Single && !self.has_enlarged_rows() {
            return;
        }
        self.sizes.resize(self.rows, RowSize::Single);
        self.sizes[row] = size;
        if self.sizes.iter().all(|&size| size == RowSize::Single) {
            self.sizes.clear();
        }
    }

    /// One cell. Panics if it is off the screen.
    #[inline]
    pub fn cell(&self, at: Position) -> Cell {
        self.row(at.row)[at.column]
    }

    /// Writes text along a row, dropping whatever is off the screen. The cursor stays.
    pub fn put(&mut self, at: Position, text: &str, pen: Pen) {
        if at.row < self.rows {
            for (cell, character) in
                self.row_mut(at.row).iter_mut().skip(at.column).zip(text.chars())
            {
                *cell = Cell::new(Glyph::from_char(character), pen);
            }
        }
    }

    /// Sets every cell. The cursor stays.
    pub fn fill(&mut self, cell: Cell) {
        self.cells.fill(cell);
    }

    /// Changes the width, and sets every cell and makes every row single. The cursor goes home.
    pub(crate) fn refill(&mut self, columns: usize, cell: Cell) {
        (self.columns, self.top, self.cursor) = (columns, 0, Position::HOME);
        self.row_starts.iter_mut().enumerate().for_each(|(row, start)| *start = row * columns);
        self.cells.clear();
        self.cells.resize(self.rows * columns, cell);
        self.sizes.clear();
    }

    /// Drops row `from`, moves those below it up, and fills the last row. The cursor stays. `from`
    /// must be on the screen.
    #[inline(always)]
    pub fn scroll_up(&mut self, from: usize, fill: Cell) {
        self.scroll_rows_up(from..self.rows, fill);
    }

    /// Drops the first of these rows, moves the others up, and fills the last.
    #[inline(always)]
    pub(crate) fn scroll_rows_up(&mut self, rows: Range<usize>, fill: Cell) {
        let dropped = self.span(rows.start);
        if rows.len() == self.rows {
            self.row_starts[self.top + self.rows] = dropped.start;
            self.top += 1;
            if self.top == self.rows {
                self.row_starts.copy_within(self.top.., 0);
                self.top = 0;
            }
        } else {
            let starts = &mut self.row_starts[self.top..][rows.clone()];
            starts.copy_within(1.., 0);
            starts[rows.len() - 1] = dropped.start;
        }
        fill_cells(&mut self.cells[dropped], fill);
        if self.has_enlarged_rows() {
            self.sizes[rows.clone()].rotate_left(1);
            self.set_row_size(rows.end - 1, RowSize::Single);
        }
    }

    /// Drops the last of these rows, moves the others down, and fills the first.
    #[inline]
    pub(crate) fn scroll_rows_down(&mut self, rows: Range<usize>, fill: Cell) {
        let dropped = self.span(rows.end - 1);
        let starts = &mut self.row_starts[self.top..][rows.clone()];
        starts.copy_within(..rows.len() - 1, 1);
        starts[0] = dropped.start;
        fill_cells(&mut self.cells[dropped], fill);
        if self.has_enlarged_rows() {
            self.sizes[rows.clone()].rotate_right(1);
            self.set_row_size(rows.start, RowSize::Single);
        }
    }

    /// The characters of one row, without trailing spaces.
    pub fn row_text(&self, row: usize) -> String {
        let mut text: String = self.row(row).iter().map(|cell| cell.glyph().to_char()).collect();
        text.truncate(text.trim_end_matches(' ').len());
        text
    }

    /// The characters, with one line for each row, without trailing spaces or the status line.
    pub fn text(&self) -> String {
        (0..self.rows).map(|row| self.row_text(row) + "\n").collect()
    }
}

impl PartialEq for Screen {
    fn eq(&self, other: &Self) -> bool {
        let state = |s: &Self| (s.rows, s.cursor, s.cursor_shape, s.colouring);
        state(self) == state(other)
            && self.status == other.status
            && self.many_colours == other.many_colours
            && (0..self.rows).all(|row| {
                self.row_size(row) == other.row_size(row)
                    && super::cell::same_cells(self.row(row), other.row(row))
            })
    }
}

impl Eq for Screen {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scrolls_whole_and_in_part() {
        let mut screen = Screen::new(3, 2, Colouring::Phosphor);
        for text in ["a", "b", "c", "d"] {
            screen.scroll_up(0, Cell::BLANK);
            screen.put(Position::new(2, 0), text, Pen::PLAIN);
        }
        assert_eq!(screen.text(), "b\nc\nd\n");
        screen.scroll_rows_down(1..3, Cell::BLANK);
        assert_eq!(screen.text(), "b\n\nc\n");
        screen.scroll_up(1, Cell::BLANK);
        assert_eq!(screen.text(), "b\nc\n\n");
    }
}
