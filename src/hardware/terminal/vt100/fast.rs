//! The fast path: runs of text, and commands that have come whole. Its plain twin takes a byte at a
//! time, and is all that tracing uses.

use super::{
    Vt100,
    command::{Dialect, VtCommand},
    decoder::{ESC, Sequence},
    state::Vt100State,
};
use crate::hardware::{Glyph, Position, fast_text::print_run};

impl Vt100 {
    /// Returns the bytes that are left to the plain twin. The decoder must be between sequences.
    pub(super) fn write_fast<'a, const IS_BBS: bool>(&mut self, mut bytes: &'a [u8]) -> &'a [u8] {
        let Self { state, decoder } = self;
        decoder.dialect = if IS_BBS { Dialect::Bbs } else { Dialect::Vt100 };
        while if IS_BBS { state.possible_tune.is_none() } else { !state.settings.vt52 } {
            while let [first @ 0x20..=0xff, ..] = *bytes
                && (IS_BBS || first < 0x7f)
                && state.settings.prints_plainly()
            {
                bytes = state.print_run::<IS_BBS>(bytes);
            }
            bytes = match *bytes {
                [ESC, b'[', ref rest @ ..] => {
                    let (mut attributes, mut has_long_colour) = (state.attributes, false);
                    let sequence = decoder.read_sequence(rest, |number| {
                        attributes = attributes.with(number);
                        has_long_colour |= matches!(number, 38 | 48);
                    });
                    let Some((sequence, rest)) = sequence else { break };
                    // A test for each of the commonest two is quicker than the jump for all.
                    if sequence.last == b'm' && !has_long_colour {
                        state.attributes = attributes;
                    } else if sequence.last == b'H' {
                        state.obey_inline(
                            decoder.control_sequence(Sequence { last: b'H', ..sequence }),
                        );
                    } else {
                        state.obey_in_fast_path::<IS_BBS>(decoder.control_sequence(sequence));
                    }
                    rest
                }
                [b'\r', b'\n', ref rest @ ..] => {
                    state.index(0);
                    rest
                }
                _ => {
                    let Some((command, rest)) = decoder.short_command(bytes) else { break };
                    state.obey_in_fast_path::<IS_BBS>(command);
                    rest
                }
            };
        }
        bytes
    }
}

impl Vt100State {
    /// Art is nearly all colours and moves, so `ansi-bbs` does without its own copies of `obey`.
    #[inline(always)]
    fn obey_in_fast_path<const IS_BBS: bool>(&mut self, command: VtCommand) {
        if IS_BBS { self.obey(command) } else { self.obey_inline(command) }
    }

    /// Prints as much text as the row holds, and returns the rest. The first byte must be printable.
    #[inline(always)]
    fn print_run<'a, const IS_BBS: bool>(&mut self, bytes: &'a [u8]) -> &'a [u8] {
        self.wrap_if_due();
        let Position { row, column } = self.screen.cursor;
        let width = self.width(row);
        let pen = if IS_BBS { self.attributes.pc_pen() } else { self.vt100_pen() };
        let printed = print_run::<IS_BBS>(&mut self.screen.row_mut(row)[column..width], bytes, pen);
        self.advance_to(column + printed, width);
        if IS_BBS {
            self.wrap_at_once();
        }
        self.last_printed = Some(Glyph::from_code(bytes[printed - 1]));
        &bytes[printed..]
    }
}
