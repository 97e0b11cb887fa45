//! The fast path: printable runs, line ends, and whole attribute and move sequences, without the
//! decoder. Its plain twin is the decoder with [`Vt100State::obey`], which `trace` always uses.

use super::{
    decoder::{ESC, MOST_PARAMETERS},
    state::Vt100State,
};
use crate::hardware::{
    Glyph, Position,
    fast_text::{CommonSequence, common_sequence, print_run},
};

impl Vt100State {
    /// Interprets text and the common codes, and returns the bytes from the first other code on.
    ///
    /// Only for ANSI mode, between sequences, while text prints plainly.
    pub(super) fn write_common<'a, const IS_BBS: bool>(&mut self, mut bytes: &'a [u8]) -> &'a [u8] {
        loop {
            match *bytes {
                [ESC, b'[', ref rest @ ..] => match self.whole_sequence(rest) {
                    Some(rest) => bytes = rest,
                    None => return bytes,
                },
                [first @ 0x20..=0xff, ..] if IS_BBS || first < 0x7f => {
                    self.wrap_if_due();
                    let Position { row, column } = self.screen.cursor;
                    let width = self.width(row);
                    let pen = if IS_BBS { self.attributes.pc_pen() } else { self.vt100_pen() };
                    let cells = &mut self.screen.row_mut(row)[column..width];
                    let printed = print_run::<IS_BBS>(cells, bytes, pen);
                    self.advance_to(column + printed, width);
                    if IS_BBS {
                        self.wrap_at_once();
                    }
                    self.last_printed = Some(Glyph::from_code(bytes[printed - 1]));
                    bytes = &bytes[printed..];
                }
                [b'\r', b'\n', ref rest @ ..] => {
                    self.index(0);
                    bytes = rest;
                }
                _ => return bytes,
            }
        }
    }

    #[inline(always)]
    fn whole_sequence<'a>(&mut self, bytes: &'a [u8]) -> Option<&'a [u8]> {
        let (sequence, rest) = common_sequence(
            bytes,
            MOST_PARAMETERS,
            self.attributes,
            |attributes, number| attributes.with(number.into()),
            // The numbers after 38 or 48 give a colour, and are not attributes.
            |number| matches!(number, 38 | 48),
        )?;
        match sequence {
            CommonSequence::Attributes(attributes) => self.attributes = attributes,
            CommonSequence::Move { row, column } => {
                let [row, column] = [row, column].map(|number| number.saturating_sub(1));
                self.go_to_address(Position::new(row.into(), column.into()));
            }
        }
        Some(rest)
    }
}
