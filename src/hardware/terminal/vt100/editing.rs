//! Erasing, inserting, deleting and scrolling.

use super::{command::Extent, state::Vt100State};
use crate::hardware::{
    Cell, Position,
    cell::{delete_cells, fill_cells, insert_cells},
    screen::RowSize,
};
use std::ops::Range;

impl Vt100State {
    /// A row that is erased whole goes back to single size.
    pub(super) fn erase_screen(&mut self, extent: Extent) {
        let (Position { row, column }, rows) = (self.screen.cursor, self.screen.rows());
        let whole_rows = match extent {
            Extent::ToEnd => row + usize::from(column > 0)..rows,
            Extent::FromStart => 0..row + usize::from(column + 1 == self.width(row)),
            Extent::Whole => 0..rows,
        };
        self.erase_line(extent);
        let blank = self.blank();
        for row in whole_rows {
            self.screen.row_mut(row).fill(blank);
            self.screen.set_row_size(row, RowSize::Single);
        }
    }

    #[inline(always)]
    pub(super) fn erase_line(&mut self, extent: Extent) {
        let (column, columns) = (self.screen.cursor.column, self.screen.columns());
        self.erase_columns(match extent {
            Extent::ToEnd => column..columns,
            Extent::FromStart => 0..column + 1,
            Extent::Whole => 0..columns,
        });
    }

    #[inline(always)]
    pub(super) fn erase_columns(&mut self, columns: Range<usize>) {
        let (blank, end) = (self.blank(), columns.end.min(self.screen.columns()));
        fill_cells(&mut self.screen.row_mut(self.screen.cursor.row)[columns.start..end], blank);
        self.wrap_is_due = false;
    }

    #[inline(always)]
    pub(super) fn insert_blanks(&mut self, count: usize) {
        let blank = self.blank();
        insert_cells(self.edit_from_cursor(), count, blank);
    }

    #[inline(always)]
    pub(super) fn delete_characters(&mut self, count: usize) {
        let blank = self.blank();
        delete_cells(self.edit_from_cursor(), count, blank);
    }

    /// The cells from the cursor to the row's last column. Editing them cancels a due wrap.
    #[inline(always)]
    fn edit_from_cursor(&mut self) -> &mut [Cell] {
        self.wrap_is_due = false;
        let Position { row, column } = self.screen.cursor;
        let width = self.width(row);
        &mut self.screen.row_mut(row)[column..width]
    }

    /// Inserts or deletes lines, by scrolling the part of the region from the cursor down.
    #[inline(always)]
    pub(super) fn edit_lines(&mut self, scroll: fn(&mut Self, usize, usize), count: usize) {
        let row = self.screen.cursor.row;
        if self.settings.region.contains(&row) {
            scroll(self, row, count);
            self.go(row, 0);
        }
    }

    #[inline(always)]
    pub(super) fn scroll_up(&mut self, top: usize, count: usize) {
        let rows = top..self.settings.region.end;
        for _ in 0..count.min(rows.len()) {
            self.screen.scroll_rows_up(rows.clone(), self.blank());
        }
        self.keep_cursor_in_row();
    }

    #[inline(always)]
    pub(super) fn scroll_down(&mut self, top: usize, count: usize) {
        let rows = top..self.settings.region.end;
        for _ in 0..count.min(rows.len()) {
            self.screen.scroll_rows_down(rows.clone(), self.blank());
        }
        self.keep_cursor_in_row();
    }

    /// Enlarging a row loses the characters of its right half.
    pub(super) fn set_row_size(&mut self, size: RowSize) {
        let row = self.screen.cursor.row;
        self.screen.set_row_size(row, size);
        self.erase_columns(self.width(row)..self.screen.columns());
        self.keep_cursor_in_row();
    }

    /// Call this when the cursor's row may have changed its width.
    #[inline(always)]
    fn keep_cursor_in_row(&mut self) {
        self.go(self.screen.cursor.row, self.screen.cursor.column);
    }
}
