//! The fast path for a text mode: printable runs, line ends, and whole colour and move sequences.

use super::{AnsiSys, ESC, rendition};
use crate::hardware::{
    Pen,
    fast_text::{CommonSequence, common_sequence, print_run},
};

impl AnsiSys {
    /// Interprets text, CR LF, `m` and `H`, and returns the bytes from the first code that is none
    /// of those.
    pub(super) fn write_common<'a>(&mut self, mut bytes: &'a [u8]) -> &'a [u8] {
        loop {
            match *bytes {
                [ESC, b'[', ref rest @ ..] => match self.whole_sequence(rest) {
                    Some(rest) => bytes = rest,
                    None => return bytes,
                },
                [0x20..=0xff, ..] => {
                    let screen = self.adapter.screen_mut();
                    let at = screen.cursor;
                    let cells = &mut screen.row_mut(at.row)[at.column..];
                    let printed =
                        print_run::<true>(cells, bytes, Pen::from_attribute(self.attribute));
                    self.advance_to(at.column + printed);
                    bytes = &bytes[printed..];
                }
                [b'\r', b'\n', ref rest @ ..] => {
                    self.adapter.screen_mut().cursor.column = 0;
                    self.line_feed();
                    bytes = rest;
                }
                _ => return bytes,
            }
        }
    }

    #[inline(always)]
    fn whole_sequence<'a>(&mut self, bytes: &'a [u8]) -> Option<&'a [u8]> {
        let (sequence, rest) = common_sequence(bytes, 16, self.attribute, rendition::apply)?;
        match sequence {
            CommonSequence::Attributes(attribute) => self.attribute = attribute,
            CommonSequence::Move { row, column } => self.position(row, column),
        }
        Some(rest)
    }
}
