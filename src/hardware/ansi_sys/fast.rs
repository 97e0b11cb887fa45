//! The fast path for a text mode: printable runs, line ends, and whole colour and move sequences.

use super::{AnsiSys, ESC, rendition};
use crate::hardware::{
    Pen,
    run::{print_run, short_number},
};

impl AnsiSys {
    /// Interprets text, CR LF, `m` and `H`, and returns the bytes from the first thing that is none.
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

    /// Carries out `m` or `H` if `bytes` holds all of it, in numbers of up to two digits.
    #[inline(always)]
    fn whole_sequence<'a>(&mut self, mut bytes: &'a [u8]) -> Option<&'a [u8]> {
        let (mut attribute, mut previous, mut count) = (self.attribute, 0, 0);
        loop {
            let (value, digits) = short_number(bytes.first_chunk()?);
            let (&last, rest) = bytes[digits..].split_first()?;
            (attribute, bytes, count) = (rendition::apply(attribute, value), rest, count + 1);
            match last {
                b';' if count < 16 => previous = value,
                b'm' => {
                    self.attribute = attribute;
                    return Some(bytes);
                }
                b'H' if count == 2 => {
                    self.position(previous, value);
                    return Some(bytes);
                }
                _ => return None,
            }
        }
    }
}
