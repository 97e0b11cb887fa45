//! Sending part of the screen to the computer: a line, a page, or a message between two marks.

use super::{
    appearance,
    state::{TerminalState, is_protected},
};
use crate::hardware::{
    Cell, Position, Style,
    device::REPLY_LIMIT,
    terminal::{Action, Values, description::Delimiter},
};
use std::ops::Range;

/// STX and ETX, which stand on the screen before and after a message.
pub(super) const MESSAGE_START: u8 = 0x02;
pub(super) const MESSAGE_END: u8 = 0x03;

/// Whether a code from the computer may make the terminal send its screen.
///
/// What is sent arrives as if typed. So with a shell on the line, showing a file that has such a
/// code would run the screen as commands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct SendGuard {
    pub is_on: bool,
    /// The last key was a function key or stayed on the screen, as when a form is filled in.
    pub user_is_in_form: bool,
    pub has_refused: bool,
}

impl TerminalState {
    pub fn send(&mut self, action: Action) {
        use Action::*;
        if self.send_guard.is_on && !self.send_guard.user_is_in_form {
            self.send_guard.has_refused = true;
            return;
        }
        if self.replies.len() >= REPLY_LIMIT {
            return;
        }
        // Cells are counted in reading order from the top left.
        let (columns, cursor) = (self.screen.columns(), self.screen.cursor);
        let after_cursor = cursor.row * columns + cursor.column + 1;
        let cells = match action {
            SendLine | SendLineAll => cursor.row * columns..after_cursor,
            SendPage | SendPageAll => 0..after_cursor,
            _ => {
                let message = self.message_around(after_cursor - 1);
                let after_mark = message.end + 1;
                let is_on_screen = after_mark < self.screen.rows() * columns;
                self.go(self.position_of(if is_on_screen { after_mark } else { 0 }));
                message
            }
        };
        let with_protected = matches!(action, SendLineAll | SendPageAll | SendMessageAll);
        for row in cells.start / columns..cells.end.div_ceil(columns) {
            let start = row * columns;
            if start > cells.start {
                self.send_delimiter(Delimiter::Line);
            }
            let part = cells.start.saturating_sub(start)..columns.min(cells.end - start);
            let part = self.screen.row(row)[part].to_vec();
            self.send_row(&part, with_protected);
        }
        self.send_delimiter(Delimiter::End);
    }

    fn position_of(&self, cell: usize) -> Position {
        Position::new(cell / self.screen.columns(), cell % self.screen.columns())
    }

    /// From the last start mark before the cursor, or else the top left, to the next end mark, or
    /// else the end of the page.
    fn message_around(&self, cursor: usize) -> Range<usize> {
        let has_mark = |cell, mark| {
            appearance::control_code_in(self.screen.cell(self.position_of(cell))) == Some(mark)
        };
        let start =
            (0..=cursor).rfind(|&cell| has_mark(cell, MESSAGE_START)).map_or(0, |at| at + 1);
        let size = self.screen.rows() * self.screen.columns();
        start..(start..size).find(|&cell| has_mark(cell, MESSAGE_END)).unwrap_or(size)
    }

    fn send_row(&mut self, cells: &[Cell], with_protected: bool) {
        let protect_mode = self.protect_mode;
        let counts_as_protected = |cell: &Cell| protect_mode && is_protected(*cell);
        for field in cells.chunk_by(|a, b| counts_as_protected(a) == counts_as_protected(b)) {
            match (counts_as_protected(&field[0]), with_protected) {
                (false, _) => {
                    // Erased cells hold nulls, which are not sent. The model keeps them as spaces.
                    let last = field.iter().rposition(|&cell| cell != Cell::BLANK);
                    self.send_cells(&field[..last.map_or(0, |last| last + 1)], with_protected);
                }
                (true, false) => self.send_delimiter(Delimiter::Field),
                (true, true) => {
                    self.send_delimiter(Delimiter::ProtectedStart);
                    self.send_cells(field, true);
                    self.send_delimiter(Delimiter::ProtectedEnd);
                }
            }
        }
    }

    /// A cookie goes as the code that made it, or else as a space.
    fn send_cells(&mut self, cells: &[Cell], with_attributes: bool) {
        let attribute = self.description.codes(Action::Attribute).first();
        for &cell in cells {
            match attribute.filter(|_| with_attributes) {
                _ if !cell.pen().style().has(Style::COOKIE) => {
                    let ascii = cell.glyph().code().filter(|code| (0x20..0x7f).contains(code));
                    self.replies.push(ascii.or(appearance::control_code_in(cell)).unwrap_or(b' '));
                }
                Some(code) => {
                    let bits = self.description.bits_of(appearance::change_in(cell).on);
                    code.write(Values::of(bits), &mut self.replies);
                }
                None => self.replies.push(b' '),
            }
        }
    }

    fn send_delimiter(&mut self, delimiter: Delimiter) {
        self.replies.extend(&self.delimiters[delimiter as usize]);
    }

    /// The code ends in the delimiter's two bytes, of which a NUL stands for none.
    pub fn set_delimiter(&mut self, number: usize, code: &[u8]) {
        if let Some(delimiter) = self.delimiters.get_mut(number) {
            *delimiter = code[code.len().saturating_sub(2)..].to_vec();
            delimiter.retain(|&byte| byte != 0);
        }
    }
}
