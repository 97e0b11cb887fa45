//! The fast path: runs of text, and whole codes that the table finds.
//!
//! Its plain twin is the decoder, which takes a byte at a time and is all that tracing uses.

use super::{
    DescribedTerminal,
    code_table::{CodeTable, Entry},
    state::TerminalState,
};
use crate::hardware::{Glyph, Position, fast_text::print_run_up_to, terminal::Values};

impl DescribedTerminal {
    /// Returns the bytes that are left to the decoder, which must be between codes.
    pub(super) fn write_fast<'a>(&mut self, mut bytes: &'a [u8]) -> &'a [u8] {
        let Self { state, code_table: table, decoder, .. } = self;
        while state.monitored.is_none() {
            if state.prints_plainly() {
                bytes = state.write_text_and_moves(bytes, table);
            }
            match *table.look_up(bytes) {
                Entry::Attributes { change, length } => {
                    let Some(rest) = bytes.get(length.into()..) else { break };
                    state.change_attributes(change);
                    bytes = rest;
                }
                Entry::Act(action, layout) => {
                    let Some((values, rest)) = layout.read(bytes) else { break };
                    state.act_inline(action, values);
                    bytes = rest;
                }
                Entry::Byte(byte) => {
                    state.print_byte(byte);
                    bytes = &bytes[1..];
                    continue;
                }
                Entry::NotAskedYet => {
                    table.learn(bytes, decoder, &state.description);
                    continue;
                }
                Entry::ForDecoder => break,
            }
            state.skip_protected(true);
        }
        bytes
    }
}

impl TerminalState {
    /// Whether a printable byte simply lands at the cursor.
    #[inline(always)]
    fn prints_plainly(&self) -> bool {
        self.lands_at_cursor() && !(self.graphics | self.upper_half)
    }

    /// Takes text, line ends and short moves, for as long as text prints plainly. Returns the rest.
    #[inline(always)]
    fn write_text_and_moves<'a>(&mut self, mut bytes: &'a [u8], table: &CodeTable) -> &'a [u8] {
        let pen = self.pen();
        loop {
            if let ([b' '..=b'~', ..], Some(leads)) = (bytes, &table.printable_leads) {
                let Position { row, column } = self.screen.cursor;
                let cells = &mut self.screen.row_mut(row)[column..];
                let (room, count) = (cells.len(), print_run_up_to(leads, cells, bytes, pen));
                if count > 0 {
                    self.last_printed = Some(Glyph::from_code(bytes[count - 1]));
                }
                bytes = &bytes[count..];
                if count == room {
                    self.screen.cursor.column = column + count - 1;
                    self.leave_last_column();
                    if self.wrap_is_due {
                        return bytes;
                    }
                    continue;
                }
                self.screen.cursor.column = column + count;
                if let [byte, rest @ ..] = bytes
                    && table.step_right == Some(*byte)
                    && count + 1 < room
                {
                    self.screen.cursor.column += 1;
                    bytes = rest;
                    continue;
                }
            }
            if let Some((code, rest)) = bytes.split_first_chunk::<4>()
                && let Some((lead, layout)) = &table.short_move
                && code.starts_with(lead)
                && let Values { row, value: column, .. } = layout.values(|at| code[at % 4])
                && self.is_plain_address(Position::new(row, column))
            {
                self.screen.cursor = Position::new(row, column);
                bytes = rest;
            } else if let ([b'\r', b'\n', rest @ ..], true) = (bytes, table.has_usual_line_end) {
                self.new_line();
                bytes = rest;
            } else {
                return bytes;
            }
        }
    }
}
