//! Each command, as the sequences that make the crate do it.

use super::cells;
use crate::hardware::{
    Cell, Colouring, CursorShape, Position, Screen,
    terminal::{
        Description,
        vt100::{
            CharacterSets,
            command::{TerminalMode, VtCommand, each_attribute},
            reports,
            settings::TerminalSettings,
        },
    },
};
use std::num::NonZeroU16;

/// It makes the character before it two columns wide.
pub(super) const EMOJI_SELECTOR: char = '\u{fe0f}';

pub(super) struct XtermState {
    pub description: Description,
    /// The crate's terminal. It is never put in origin mode, but is given the screen's own rows.
    core: ::vt100::Parser,
    pub settings: TerminalSettings,
    /// The part of a saved cursor that the crate does not keep: the sets and origin mode.
    saved: (CharacterSets, bool),
    reverse_screen: bool,
    cursor_shape: CursorShape,
    cursor_is_visible: bool,
    pub bell: bool,
    pub replies: Vec<u8>,
    /// A sequence on its way to the crate.
    sequence: Vec<u8>,
}

impl Clone for XtermState {
    fn clone(&self) -> Self {
        // The crate's parser cannot be cloned. It is given only whole sequences, so its screen is
        // all of its state.
        let mut core = ::vt100::Parser::default();
        core.screen_mut().clone_from(self.core.screen());
        let (description, settings) = (self.description.clone(), self.settings.clone());
        Self {
            description,
            core,
            settings,
            replies: self.replies.clone(),
            sequence: Vec::new(),
            ..*self
        }
    }
}

impl XtermState {
    pub fn new(description: &Description) -> Self {
        // The crate cannot wrap on a screen of one row.
        let size = |count: usize| NonZeroU16::MIN.saturating_add(count.max(2) as u16 - 1);
        Self {
            description: description.clone(),
            core: ::vt100::Parser::new(size(description.rows()), size(description.columns()), 0),
            settings: TerminalSettings::new(description.rows()),
            saved: Default::default(),
            reverse_screen: false,
            cursor_shape: description.face.cursor,
            cursor_is_visible: true,
            bell: false,
            replies: Vec::new(),
            sequence: Vec::new(),
        }
    }

    /// The crate takes its limit only when it is made, so this must come before any output.
    pub fn keep_history(&mut self, rows: usize) {
        let (height, width) = self.core.screen().size();
        self.core = ::vt100::Parser::new(height, width, rows.saturating_sub(height.get().into()));
    }

    pub fn history(&mut self) -> Screen {
        let (rows, columns) = (self.description.rows(), self.description.columns());
        let screen = self.core.screen_mut();
        let kept = screen.scrollback_len();
        let mut whole = Screen::new(kept + rows, columns, Colouring::BrightBackgrounds);
        for row in 0..kept + rows {
            screen.set_scrollback(kept.saturating_sub(row));
            for (column, cell) in (0..).zip(whole.row_mut(row)) {
                let theirs = screen.cell(row.saturating_sub(kept) as u16, column);
                *cell = theirs
                    .map_or(Cell::BLANK, |theirs| cells::convert(theirs, self.reverse_screen));
            }
        }
        whole
    }

    pub fn obey(&mut self, command: VtCommand) {
        let Position { row, column } = self.cursor();
        match command {
            VtCommand::Print(byte) => {
                let character = self.settings.sets.translate(byte);
                self.print(character);
            }
            VtCommand::Repeat(count) => self.send([count], b'b'),
            VtCommand::Bell => self.bell = true,

            VtCommand::Up(count) => self.go(self.settings.row_above(row, count), column),
            VtCommand::Down(count) => self.go(self.settings.row_below(row, count), column),
            VtCommand::Left(count) => self.go(row, column.saturating_sub(count)),
            VtCommand::Right(count) => self.go(row, column + count),
            VtCommand::Move(to) => self.go(self.settings.addressed_row(to.row), to.column),
            VtCommand::MoveToRow(row) => self.go(self.settings.addressed_row(row), column),
            VtCommand::MoveToColumn(column) => self.go(row, column),
            VtCommand::UpToRowStart(count) => self.go(self.settings.row_above(row, count), 0),
            VtCommand::DownToRowStart(count) => self.go(self.settings.row_below(row, count), 0),
            VtCommand::CarriageReturn => self.core.process(b"\r"),
            VtCommand::LineFeed if self.settings.new_line => self.core.process(b"\r\n"),
            VtCommand::NextLine => self.core.process(b"\r\n"),
            VtCommand::LineFeed | VtCommand::Index => {
                self.cancel_wrap();
                self.core.process(b"\n");
            }
            VtCommand::ReverseIndex => {
                if row == self.settings.region.start {
                    self.send([1], b'T');
                }
                self.go(self.settings.row_above(row, 1), column);
            }
            VtCommand::Tab => {
                let stop = self.settings.next_tab_stop(column, self.description.columns());
                // A tab in the last column leaves a wrap due.
                if stop != column {
                    self.go(row, stop);
                }
            }
            VtCommand::SaveCursor => self.save_cursor(),
            VtCommand::RestoreCursor => self.restore_cursor(),
            VtCommand::SetCursorShape(shape) => self.cursor_shape = shape,

            VtCommand::EraseScreen(extent) => self.edit(extent as usize, b'J'),
            VtCommand::EraseLine(extent) => self.edit(extent as usize, b'K'),
            VtCommand::EraseCharacters(count) => self.edit(count, b'X'),
            VtCommand::InsertBlanks(count) => self.edit(count, b'@'),
            VtCommand::DeleteCharacters(count) => self.edit(count, b'P'),
            VtCommand::InsertLines(count) => self.edit_lines(count, b'L'),
            VtCommand::DeleteLines(count) => self.edit_lines(count, b'M'),
            VtCommand::ScrollUp(count) => self.edit(count, b'S'),
            VtCommand::ScrollDown(count) => self.edit(count, b'T'),
            VtCommand::SetRegion { first, last } => {
                if self.settings.set_region(first, last) {
                    self.send_region();
                    self.go(self.settings.addressed_row(0), 0);
                }
            }

            VtCommand::SetAttributes(numbers) => self.set_attributes(numbers),
            VtCommand::SetModes(modes, on) => {
                modes.iter().for_each(|&mode| self.set_mode(mode, on))
            }
            VtCommand::Ask(question) => {
                let address = self.settings.address_of(self.cursor());
                reports::answer(question, address, &self.description, &mut self.replies);
            }
            VtCommand::Reset => {
                let replies = std::mem::take(&mut self.replies);
                let kept = self.core.screen().scrollback_capacity();
                *self = Self { replies, bell: self.bell, ..Self::new(&self.description) };
                self.keep_history(kept + self.description.rows());
            }
            _ => self.settings.obey(command, column),
        }
    }

    pub fn print(&mut self, character: char) {
        // If widening a character scrolls, the crate leaves half of it behind, and later panics.
        if character == EMOJI_SELECTOR && self.wrap_is_due() {
            let row = self.cursor().row;
            if self.settings.row_below(row, 1) == row {
                return;
            }
        }
        if !self.settings.wraps {
            self.cancel_wrap();
        }
        if self.settings.inserts {
            if self.wrap_is_due() {
                self.core.process(b"\r\n");
            }
            self.send([1], b'@');
        }
        self.core.process(character.encode_utf8(&mut [0; 4]).as_bytes());
    }

    /// Whether the crate lacks nothing that text and moves need. Its screen is never under 2 by 2.
    pub fn has_usual_modes(&self) -> bool {
        let Self { settings, description, .. } = self;
        settings.wraps
            && settings.prints_plainly()
            && !settings.origin
            && !settings.new_line
            && description.rows().min(description.columns()) >= 2
    }

    /// Whether the command's own bytes would do for the crate, with the cursor where it now is.
    pub fn crate_obeys_alike(&self, command: VtCommand) -> bool {
        use VtCommand::*;
        self.has_usual_modes()
            && match command {
                InsertLines(_) | DeleteLines(_) => self.cursor().column == 0,
                LineFeed
                | Left(_)
                | Right(_)
                | EraseScreen(_)
                | EraseLine(_)
                | EraseCharacters(..=255)
                | InsertBlanks(..=255)
                | DeleteCharacters(..=255) => !self.wrap_is_due(),
                _ => false,
            }
    }

    /// Gives the crate whole characters and sequences as they came.
    pub fn pass_on(&mut self, bytes: &[u8]) {
        self.core.process(bytes);
    }

    pub fn copy_to(&self, screen: &mut Screen) {
        for row in 0..screen.rows() {
            for (column, cell) in screen.row_mut(row).iter_mut().enumerate() {
                let kept = self.core.screen().cell(row as u16, column as u16);
                *cell = kept.map_or(Cell::BLANK, |kept| cells::convert(kept, self.reverse_screen));
            }
        }
        screen.set_cursor(self.cursor());
        screen.cursor_shape =
            if self.cursor_is_visible { self.cursor_shape } else { CursorShape::Hidden };
    }

    fn cursor(&self) -> Position {
        let (row, column) = self.core.screen().cursor_position();
        Position::new(row.into(), usize::from(column).min(self.description.columns() - 1))
    }

    /// Sends `ESC [`, the numbers and a last byte.
    fn send(&mut self, numbers: impl IntoIterator<Item = usize>, last: u8) {
        self.sequence.clear();
        self.sequence.extend(b"\x1b[");
        for number in numbers {
            push_digits(&mut self.sequence, number);
            self.sequence.push(b';');
        }
        self.sequence.pop();
        self.sequence.push(last);
        self.core.process(&self.sequence);
    }

    fn go(&mut self, row: usize, column: usize) {
        self.send([row + 1, column + 1], b'H');
    }

    /// The crate keeps a due wrap as a cursor beyond the last column.
    fn wrap_is_due(&self) -> bool {
        usize::from(self.core.screen().cursor_position().1) >= self.description.columns()
    }

    fn cancel_wrap(&mut self) {
        if self.wrap_is_due() {
            self.send([self.description.columns()], b'G');
        }
    }

    fn edit(&mut self, number: usize, last: u8) {
        self.cancel_wrap();
        // No screen is larger, and the crate takes time in proportion to the count.
        self.send([number.min(255)], last);
    }

    fn edit_lines(&mut self, count: usize, last: u8) {
        if self.settings.region.contains(&self.cursor().row) {
            self.core.process(b"\r");
            self.edit(count, last);
        }
    }

    /// The crate then moves the cursor.
    fn send_region(&mut self) {
        self.send([self.settings.region.start + 1, self.settings.region.end], b'r');
    }

    fn set_attributes(&mut self, numbers: &[u16]) {
        for attribute in each_attribute(numbers) {
            match attribute {
                // Italics are dropped, so that the crate can keep blink in their place.
                [3 | 23] => {}
                [5] => self.send([3], b'm'),
                [25] => self.send([23], b'm'),
                _ => self.send(attribute.iter().map(|&number| number.into()), b'm'),
            }
        }
    }

    fn save_cursor(&mut self) {
        self.saved = (self.settings.sets, self.settings.origin);
        self.core.process(b"\x1b7");
    }

    fn restore_cursor(&mut self) {
        (self.settings.sets, self.settings.origin) = self.saved;
        self.core.process(b"\x1b8");
        let at = self.cursor();
        let row = self.settings.restored_row(at.row);
        if row != at.row {
            self.go(row, at.column);
        }
    }

    fn set_mode(&mut self, mode: TerminalMode, on: bool) {
        self.settings.set_mode(mode, on);
        match mode {
            TerminalMode::ReverseScreen => self.reverse_screen = on,
            TerminalMode::Origin => self.go(self.settings.addressed_row(0), 0),
            TerminalMode::CursorVisible => self.cursor_is_visible = on,
            TerminalMode::AlternateScreen => self.switch_screens(on),
            TerminalMode::FreshAlternateScreen if on => {
                self.save_cursor();
                self.switch_screens(true);
                self.edit(2, b'J');
            }
            TerminalMode::FreshAlternateScreen => {
                self.switch_screens(false);
                self.restore_cursor();
            }
            _ => {}
        }
    }

    /// Each of the crate's screens has a region and a cursor of its own; an xterm's share them.
    fn switch_screens(&mut self, to_alternate: bool) {
        let at = self.cursor();
        self.core.process(if to_alternate { b"\x1b[?47h" } else { b"\x1b[?47l" });
        self.send_region();
        self.go(at.row, at.column);
    }
}

/// Appends a number in decimal, in a fraction of the time that `write!` takes.
fn push_digits(bytes: &mut Vec<u8>, number: usize) {
    if number >= 10 {
        push_digits(bytes, number / 10);
    }
    bytes.push(b'0' + (number % 10) as u8);
}
