//! Where the cursor goes: edges, tabs and protected fields.

use super::state::{TerminalState, is_protected};
use crate::hardware::{
    Position,
    terminal::description::{LastTab, OffScreen},
};

impl TerminalState {
    /// Puts the cursor somewhere, no further than the edges.
    #[inline(always)]
    pub fn go(&mut self, to: Position) {
        self.screen.set_cursor(to);
        self.wrap_is_due = false;
        self.status_column = None;
    }

    /// Whether an address is on the screen as it stands, and needs none of the terminal's rules.
    #[inline(always)]
    pub fn is_plain_address(&self, to: Position) -> bool {
        let is_within = |wanted, size, modulo: Option<usize>| {
            wanted < size && modulo.is_none_or(|modulo| wanted < modulo)
        };
        is_within(to.row, self.screen.rows(), self.description.row_modulo)
            && is_within(to.column, self.screen.columns(), self.description.column_modulo)
    }

    /// Follows an address, which may lie off the screen. A part left out stays as it is.
    pub fn address(&mut self, row: Option<usize>, column: Option<usize>) {
        let description = &self.description;
        let onto = |wanted: usize, modulo: Option<usize>, size: usize| {
            let wanted = modulo.map_or(wanted, |modulo| wanted % modulo);
            match description.off_screen {
                _ if wanted < size => Some(wanted),
                OffScreen::Clamp => Some(size - 1),
                OffScreen::Modulo => Some(wanted % size),
                OffScreen::Zero => {
                    Some(wanted % size.next_power_of_two()).filter(|&kept| kept < size).or(Some(0))
                }
                OffScreen::Ignore => None,
            }
        };
        let (rows, columns, cursor) =
            (self.screen.rows(), self.screen.columns(), self.screen.cursor);
        let column = column.unwrap_or(cursor.column);
        let Some(column) = onto(column, description.column_modulo, columns) else { return };
        if description.status_row && row == Some(rows) {
            match self.status_on {
                true => self.status_column = Some(column),
                false => self.go(Position::new(cursor.row, column)),
            }
        } else if let Some(row) = onto(row.unwrap_or(cursor.row), description.row_modulo, rows) {
            self.go(Position::new(row, column));
        }
    }

    #[inline(always)]
    pub fn line_feed(&mut self) {
        let Position { row, column } = self.screen.cursor;
        if row + 1 != self.region.end {
            self.go(Position::new(row + 1, column));
        } else if self.protect_mode {
            self.go(Position::new(0, column));
        } else {
            if self.region.start == 0 {
                self.history.keep_top_row(&self.screen);
            }
            self.shift_rows(self.region.start, 1, true);
            let status_is_blank = self.status_on && self.screen.status.is_none();
            if !self.keeps_status && !status_is_blank {
                self.screen.row_mut(row).copy_from_slice(&self.status);
                self.clear_status();
            }
            self.go(Position::new(row, if self.description.scroll_returns { 0 } else { column }));
        }
    }

    #[inline(always)]
    pub fn new_line(&mut self) {
        self.screen.cursor.column = 0;
        self.line_feed();
    }

    pub fn reverse_line_feed(&mut self) {
        let Position { row, column } = self.screen.cursor;
        let scrolls = row == self.region.start;
        if scrolls {
            self.shift_rows(row, 1, false);
        }
        self.go(Position::new(if scrolls { row } else { row.saturating_sub(1) }, column));
    }

    pub fn up(&mut self) {
        let Position { row, column } = self.screen.cursor;
        let from_top = if self.description.up_wraps { self.screen.rows() - 1 } else { 0 };
        self.go(Position::new(row.checked_sub(1).unwrap_or(from_top), column));
    }

    #[inline(always)]
    pub fn left(&mut self) {
        let from = self.screen.cursor;
        self.go(match from {
            Position::HOME if self.description.left_wraps_at_home => {
                Position::new(self.screen.rows() - 1, self.screen.columns() - 1)
            }
            Position { row: row @ 1.., column: 0 } if self.description.left_wraps => {
                Position::new(row - 1, self.screen.columns() - 1)
            }
            Position { row, column } => Position::new(row, column.saturating_sub(1)),
        });
        self.skip_protected(false);
    }

    #[inline(always)]
    pub fn right(&mut self) {
        let Position { row, column } = self.screen.cursor;
        if column + 1 == self.screen.columns() && self.description.right_wraps {
            self.new_line();
        } else {
            self.go(Position::new(row, column + 1));
        }
    }

    /// Goes to the next or previous tab stop or, in protect mode, start of a field.
    pub fn tab(&mut self, forwards: bool) {
        let Position { row, column } = self.screen.cursor;
        let last = self.screen.columns() - 1;
        let is_stop = |column: &usize| self.tab_stops[*column];
        let to = if self.protect_mode {
            let starts_field = |&at: &Position| {
                let before = self.places_from(at, false).next();
                !self.is_protected_at(at)
                    && before.is_none_or(|before| self.is_protected_at(before) || before > at)
            };
            self.places_from(self.screen.cursor, forwards)
                .find(starts_field)
                .unwrap_or(self.screen.cursor)
        } else if forwards {
            let past_the_stops = match self.description.last_tab {
                LastTab::LastColumn => last,
                LastTab::OneColumn => column + 1,
                LastTab::Stay => column,
            };
            Position::new(row, (column + 1..=last).find(is_stop).unwrap_or(past_the_stops))
        } else {
            Position::new(row, (0..column).rfind(is_stop).unwrap_or(0))
        };
        self.go(to);
    }

    /// In protect mode, moves off a protected cell. False if every cell is protected.
    #[inline(always)]
    pub fn skip_protected(&mut self, forwards: bool) -> bool {
        !self.protect_mode || self.find_unprotected(forwards)
    }

    fn find_unprotected(&mut self, forwards: bool) -> bool {
        if !self.is_protected_at(self.screen.cursor) {
            return true;
        }
        let free =
            self.places_from(self.screen.cursor, forwards).find(|&at| !self.is_protected_at(at));
        free.map(|at| self.go(at)).is_some()
    }

    fn is_protected_at(&self, at: Position) -> bool {
        is_protected(self.screen.cell(at))
    }

    /// All the other positions, in reading order or against it, wrapping round at the screen's
    /// ends.
    fn places_from(
        &self,
        start: Position,
        forwards: bool,
    ) -> impl Iterator<Item = Position> + use<> {
        let columns = self.screen.columns();
        let (cells, start) = (self.screen.rows() * columns, start.row * columns + start.column);
        (1..cells).map(move |step| {
            let index = (start + if forwards { step } else { cells - step }) % cells;
            Position::new(index / columns, index % columns)
        })
    }
}
