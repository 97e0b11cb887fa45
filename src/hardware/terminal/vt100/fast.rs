//! The fast path: printable runs, line ends, and whole attribute and move sequences, without the
//! decoder. Its plain twin is the decoder with [`Vt100State::obey`], which `trace` always uses.

use super::{
    decoder::{ESC, MOST_PARAMETERS},
    state::Vt100State,
};
use crate::hardware::{
    Glyph, Position,
    run::{print_run, short_number},
};

impl Vt100State {
    /// Interprets what is common, and returns the bytes from the first thing that is not.
    ///
    /// Only for ANSI mode, between sequences, while text prints plainly.
    pub(super) fn write_common<'a>(&mut self, mut bytes: &'a [u8]) -> &'a [u8] {
        loop {
            match *bytes {
                [ESC, b'[', ref rest @ ..] => match self.whole_sequence(rest) {
                    Some(rest) => bytes = rest,
                    None => return bytes,
                },
                [0x20..=0x7e, ..] => {
                    self.wrap_if_due();
                    let Position { row, column } = self.screen.cursor;
                    let (width, pen) = (self.width(row), self.pen());
                    let cells = &mut self.screen.row_mut(row)[column..width];
                    let printed = print_run::<false>(cells, bytes, pen);
                    self.advance_to(column + printed, width);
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

    /// Carries out `m` or `H` if `bytes` holds all of it, in numbers of up to two digits.
    #[inline(always)]
    fn whole_sequence<'a>(&mut self, mut bytes: &'a [u8]) -> Option<&'a [u8]> {
        let (mut attributes, mut previous, mut count) = (self.attributes, 0, 0);
        loop {
            let (value, digits) = short_number(bytes.first_chunk()?);
            let (&last, rest) = bytes[digits..].split_first()?;
            (attributes, bytes, count) = (attributes.with(value.into()), rest, count + 1);
            match last {
                // The numbers after 38 and 48 are no attributes.
                b';' if count < MOST_PARAMETERS && !matches!(value, 38 | 48) => previous = value,
                b'm' => {
                    self.attributes = attributes;
                    return Some(bytes);
                }
                b'H' if count == 2 => {
                    let [row, column] = [previous, value].map(|number| number.saturating_sub(1));
                    self.go_to_address(Position::new(row.into(), column.into()));
                    return Some(bytes);
                }
                _ => return None,
            }
        }
    }
}
