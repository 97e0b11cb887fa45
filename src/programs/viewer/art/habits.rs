//! What a file's use of the screen tells of whether it moves, and of what it was made for.

use super::{
    animation::{CONSOLE_ROWS, has_colours},
    conventions::Conventions,
    encoding::Encoding,
    sheet::Sheet,
};
use crate::hardware::Position;

/// A still picture is drawn once, from the top down. These counts of doing otherwise are beyond
/// those of the still pictures in the Blocktronics packs.
const SEVERAL: usize = 20;
const MANY: usize = 100;

/// What was noticed while a file was drawn.
#[derive(Clone, Copy, Default)]
pub(super) struct Habits {
    pub lines: usize,
    /// Lines that fill their row exactly, so that a PC leaves an empty row after each.
    pub full_lines: usize,
    /// Some text runs on from a full row with no line end.
    pub leaves_rows_to_wrap: bool,
    pub has_music: bool,
    /// The cursor is brought back after a full line, as editors for the PC do.
    undoes_skipped_row: bool,
    moves: usize,
    /// Moves up by more than a row. An editor goes up by one to go on with a long line.
    returns: usize,
    /// Moves back to the top left corner.
    restarts: usize,
    addresses: usize,
    addresses_below_console: usize,
    /// `ESC [ m`, as terminfo has it. Editors for the PC write the 0.
    has_bare_reset: bool,
    /// Colours or commands that ANSI.SYS lacks, and later terminals have.
    has_modern_codes: bool,
    /// Line drawing, double-size rows, a scrolling region or scrolling backwards.
    has_dec_codes: bool,
}

impl Habits {
    /// `body` is what follows the Esc of a sequence that has no `[`.
    pub fn note_short_sequence(&mut self, body: &[u8]) {
        self.has_dec_codes |=
            matches!(body, [b'(' | b')', b'0', ..] | [b'#', b'3'..=b'6', ..] | [b'M', ..]);
    }

    pub fn note_control_sequence(&mut self, middle: &[u8], numbers: &[usize], last: u8) {
        match (last, numbers) {
            (b'm', _) => {
                self.has_bare_reset |= middle.is_empty();
                self.has_modern_codes |=
                    numbers.iter().any(|number| matches!(number, 38 | 39 | 48 | 49 | 90..=107));
            }
            (b't' | b'E' | b'F' | b'G' | b'X' | b'b' | b'd', _) => self.has_modern_codes = true,
            (b'r', [_, _]) => self.has_dec_codes = true,
            (b'H' | b'f', [row, ..]) => {
                self.addresses += 1;
                self.addresses_below_console += usize::from(*row > CONSOLE_ROWS);
            }
            _ => {}
        }
    }

    pub fn note_move(&mut self, from: Position, to: Position, has_just_skipped_row: bool) {
        let is_restart = to == Position::HOME && from.row > 0;
        self.undoes_skipped_row |= has_just_skipped_row && to.row + 1 == from.row;
        self.moves += 1;
        self.returns += usize::from(to.row + 1 < from.row);
        self.restarts += usize::from(is_restart);
    }

    /// `sheet` is what the file has drawn. A log whose progress bar rewrites a line is no animation.
    pub fn is_animation(&self, sheet: &Sheet) -> bool {
        let is_redrawn = |share: usize| sheet.overdrawn * share > sheet.characters();
        self.returns >= MANY
            || self.addresses >= MANY.max(10 * sheet.height())
            || self.restarts >= 2 && sheet.overdrawn >= 2
            || self.addresses >= SEVERAL && sheet.overdrawn >= SEVERAL && is_redrawn(100)
            || self.moves >= SEVERAL && sheet.overdrawn >= MANY && is_redrawn(4)
    }

    /// A VT100 has neither colours nor the PC's blocks. Some files have a few bytes of line noise.
    pub fn is_for_vt100(&self, text: &[u8], is_animation: bool) -> bool {
        (self.has_dec_codes || is_animation && !has_colours(text))
            && !self.has_modern_codes
            && text.iter().filter(|byte| !byte.is_ascii()).count() * 100 < text.len()
            && (text.is_ascii() || std::str::from_utf8(text).is_err())
    }

    /// Whether its full lines were made for a terminal that leaves no empty row after them.
    pub fn expects_late_wrap(&self, text: &[u8]) -> bool {
        let is_from_unix = text.is_ascii() && !text.contains(&b'\r');
        let is_mostly_full =
            self.full_lines >= 2 && self.full_lines * 2 > self.lines && !self.leaves_rows_to_wrap;
        self.full_lines > 0
            && !self.undoes_skipped_row
            && (self.has_modern_codes || self.has_bare_reset || is_from_unix || is_mostly_full)
    }

    /// Whether the driver has all that an animation needs. It would print a tune as text.
    pub fn suits_ansi_sys(&self, conventions: &Conventions) -> bool {
        conventions.encoding == Encoding::PC
            && conventions.wraps_at_once
            && conventions.columns <= u8::MAX.into()
            && !(self.has_modern_codes || self.has_music)
            && self.addresses_below_console * 20 <= self.addresses
    }
}
