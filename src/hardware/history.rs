//! Rows that have scrolled off the top, kept for scrollback and so that a tall picture can be seen whole.

use crate::hardware::{Cell, CursorShape, Screen};
use std::collections::VecDeque;

#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    rows: VecDeque<Vec<Cell>>,
    /// The most rows in the whole picture, the screen's own included. 0 keeps nothing.
    pub limit: usize,
}

impl History {
    /// Keeps the top row of `screen`, and drops the oldest row when the limit is reached.
    #[inline(always)]
    pub fn keep_top_row(&mut self, screen: &Screen) {
        if self.limit > screen.rows() {
            self.push_top_row(screen);
        }
    }

    /// This is a separate function, so that a device with no history pays only for the comparison.
    #[inline(never)]
    fn push_top_row(&mut self, screen: &Screen) {
        let full = self.rows.len() + screen.rows() >= self.limit;
        let mut row = if full { self.rows.pop_front().unwrap_or_default() } else { Vec::new() };
        screen.row(0).clone_into(&mut row);
        self.rows.push_back(row);
    }

    pub fn clear(&mut self) {
        self.rows.clear();
    }

    /// The kept rows above those of `screen`.
    pub fn above(&self, screen: &Screen) -> Screen {
        let mut whole =
            Screen::new(self.rows.len() + screen.rows(), screen.columns(), screen.colouring());
        let rows = self
            .rows
            .iter()
            .map(Vec::as_slice)
            .chain((0..screen.rows()).map(|row| screen.row(row)));
        for (number, row) in rows.enumerate() {
            whole.row_mut(number).iter_mut().zip(row).for_each(|(cell, kept)| *cell = *kept);
        }
        (0..screen.rows())
            .for_each(|row| whole.set_row_size(self.rows.len() + row, screen.row_size(row)));
        whole.cursor = screen.cursor();
        whole.cursor.row += self.rows.len();
        whole.cursor_shape = CursorShape::Hidden;
        whole
    }
}
