//! Pages of screen memory beyond the one that shows.

use super::state::TerminalState;
use crate::hardware::{Colouring, Screen};

impl TerminalState {
    /// Shows a page, with the cursor where it was left there. Numbers wrap round at the last page.
    pub fn show_page(&mut self, number: usize) {
        let number = number % self.description.pages;
        if number == self.page {
            return;
        }
        let (rows, columns) = (self.screen.rows(), self.screen.columns());
        self.hidden_pages.resize(self.description.pages, None);
        let kept = self.hidden_pages[number].take().filter(|page| page.columns() == columns);
        let mut page = kept.unwrap_or_else(|| Screen::new(rows, columns, Colouring::Phosphor));
        (page.cursor_shape, page.status) = (self.screen.cursor_shape, self.screen.status.take());
        self.hidden_pages[self.page] = Some(std::mem::replace(&mut self.screen, page));
        self.page = number;
        self.go(self.screen.cursor);
    }
}
