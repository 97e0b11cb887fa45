//! The fast path: handles printable ASCII, CR, LF and four-byte moves without the decoder.
//!
//! Its plain twin is the decoder, which takes a byte at a time and is all that tracing uses.

use super::{
    decoder::{FastCodes, ShortMove},
    state::TerminalState,
};
use crate::hardware::{Cell, Glyph, Pen, Position, Screen, fast_text::print_run};

impl TerminalState {
    /// Returns the bytes that are left to the decoder. The terminal must be in its plain state.
    pub fn write_fast<'a>(&mut self, mut bytes: &'a [u8], fast_codes: FastCodes) -> &'a [u8] {
        let pen = self.pen();
        let line_feed = fast_codes.line_feed && !self.description.scroll_returns;
        let has_modulo = self.description.row_modulo.or(self.description.column_modulo).is_some();
        let short_move = fast_codes.short_move.filter(|_| !has_modulo);
        let screen = &mut self.screen;
        let (rows, columns) = (screen.rows(), screen.columns());
        let Position { mut row, mut column } = screen.cursor;
        loop {
            // The last column is left to the decoder, since it wraps.
            let cells = &mut screen.row_mut(row)[column..columns - 1];
            let printed = print_run::<false>(cells, bytes, pen);
            (column, bytes) = (column + printed, &bytes[printed..]);
            let before = bytes.len();
            // Lines that scroll have a loop of their own, free of the tests below.
            if row + 1 == rows && line_feed && fast_codes.carriage_return {
                while let [b'\r', b'\n', rest @ ..] = bytes {
                    self.history.keep_top_row(screen);
                    screen.scroll_up(0, Cell::BLANK);
                    let last = screen.rows() - 1;
                    let cells = screen.row_mut(last);
                    let end = cells.len() - 1;
                    column = print_run::<false>(&mut cells[..end], rest, pen);
                    bytes = &rest[column..];
                }
            }
            if let ([b'\r', rest @ ..], true) = (bytes, fast_codes.carriage_return) {
                (column, bytes) = (0, rest);
            }
            if let ([b'\n', rest @ ..], true) = (bytes, line_feed) {
                if row + 1 < rows {
                    row += 1;
                } else {
                    self.history.keep_top_row(screen);
                    screen.scroll_up(0, Cell::BLANK);
                }
                bytes = rest;
            } else if let Some(form) = short_move {
                while let Some((to, rest)) = form.read(bytes, screen) {
                    let printed = print_few(&mut screen.row_mut(to.row)[to.column..], rest, pen);
                    (row, column, bytes) = (to.row, to.column + printed, &rest[printed..]);
                }
            }
            if bytes.len() == before {
                screen.cursor = Position::new(row, column);
                return bytes;
            }
        }
    }
}

impl ShortMove {
    /// If `bytes` start with a move to somewhere on the screen: where, and the bytes after it.
    #[inline(always)]
    fn read<'a>(self, bytes: &'a [u8], screen: &Screen) -> Option<(Position, &'a [u8])> {
        let (&[first, second, one, two], rest) = bytes.split_first_chunk()?;
        let (row, column) = if self.column_first { (two, one) } else { (one, two) };
        let row = usize::from(row.wrapping_sub(self.row_offset) & self.mask);
        let column = usize::from(column.wrapping_sub(self.column_offset) & self.mask);
        ([first, second] == self.lead && row < screen.rows() && column < screen.columns())
            .then_some((Position::new(row, column), rest))
    }
}

/// Prints up to four printable bytes short of the row's last cell, and says how many.
///
/// Games send a character or two after each move. The count is unpredictable, so this
/// chooses each cell without a branch.
#[inline(always)]
fn print_few(cells: &mut [Cell], bytes: &[u8], pen: Pen) -> usize {
    let (Some([cells @ .., _]), Some(bytes)) =
        (cells.first_chunk_mut::<5>(), bytes.first_chunk::<4>())
    else {
        return 0;
    };
    let (mut printing, mut printed) = (true, 0);
    for (cell, &byte) in cells.iter_mut().zip(bytes) {
        printing &= byte.wrapping_sub(0x20) < 0x5f;
        *cell = std::hint::select_unpredictable(
            printing,
            Cell::new(Glyph::from_code(byte), pen),
            *cell,
        );
        printed += usize::from(printing);
    }
    printed
}
