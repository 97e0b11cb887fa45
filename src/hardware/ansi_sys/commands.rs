//! What the driver does with a complete escape sequence.

use super::{AnsiSys, rendition};
use crate::hardware::{Mode, Position, device::REPLY_LIMIT};

/// The parameter of `h` and `l` that means wrapping, and so cannot mean the monochrome mode.
pub(super) const WRAP: u8 = 7;

impl AnsiSys {
    pub(super) fn command(&mut self, last: u8) {
        let parameters = self.parameters.all();
        let first = parameters[0];
        let count = usize::from(first.max(1));
        let screen = self.adapter.screen_mut();
        let Position { row, column } = screen.cursor;
        match last {
            b'A' => screen.cursor.row = row.saturating_sub(count),
            b'B' => screen.set_cursor(Position::new(row + count, column)),
            b'C' => screen.set_cursor(Position::new(row, column + count)),
            b'D' => screen.cursor.column = column.saturating_sub(count),
            b'H' | b'f' => {
                let column = parameters.get(1).copied().unwrap_or(0);
                self.position(first, column);
            }
            b'J' => self.clear(),
            b'K' => {
                let columns = screen.columns();
                (column..columns)
                    .for_each(|column| self.put(Position::new(row, column), self.blank()));
            }
            b'm' => {
                self.attribute = parameters.iter().copied().fold(self.attribute, rendition::apply)
            }
            b's' => self.saved_cursor = screen.cursor,
            b'u' => screen.set_cursor(self.saved_cursor),
            b'n' if self.replies.len() < REPLY_LIMIT => {
                self.replies.extend(format!("\x1b[{:02};{:02}R\r", row + 1, column + 1).bytes());
            }
            b'h' | b'l' if first == WRAP => self.wrap = last == b'h',
            b'h' | b'l' => {
                if Mode::from_bios(first).is_some_and(|mode| self.adapter.set_mode(mode)) {
                    self.history.clear();
                }
            }
            b'p' => self.keyboard.reassign(parameters),
            b'q' if first <= 1 => self.keyboard.tells_grey_keys_apart = first == 1,
            b'n' | b'q' | b'R' => {}
            _ => self.output(last),
        }
    }

    /// Moves the cursor. The row and column count from 1, and 0 means 1.
    #[inline(always)]
    pub(super) fn position(&mut self, row: u8, column: u8) {
        let screen = self.adapter.screen_mut();
        let [row, column] = [row, column].map(|number| usize::from(number.saturating_sub(1)));
        if row < screen.rows() {
            screen.set_cursor(Position::new(row, column));
        }
    }

    fn clear(&mut self) {
        let blank = self.blank();
        let screen = self.adapter.screen_mut();
        screen.fill(blank);
        screen.cursor = Position::HOME;
        self.adapter.canvas().clear(0);
        self.history.clear();
    }
}
