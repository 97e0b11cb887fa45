//! All that a VT100 or an xterm keeps besides its screen: modes, tab stops and character sets.

use super::{
    character_sets::CharacterSets,
    command::{TerminalMode, VtCommand},
};
use crate::hardware::{Key, KeyCode, Position, terminal::Description};
use std::ops::Range;

#[derive(Clone)]
pub(crate) struct TerminalSettings {
    /// The rows that scroll. Never empty.
    pub region: Range<usize>,
    /// Addresses count from the top of the region, and stay inside it.
    pub origin: bool,
    pub wraps: bool,
    pub inserts: bool,
    pub new_line: bool,
    pub vt52: bool,
    application_arrows: bool,
    keyboard_locked: bool,
    pub sets: CharacterSets,
    tab_stops: [bool; 256],
    rows: usize,
}

impl TerminalSettings {
    pub fn new(rows: usize) -> Self {
        Self {
            region: 0..rows,
            origin: false,
            wraps: true,
            inserts: false,
            new_line: false,
            vt52: false,
            application_arrows: false,
            keyboard_locked: false,
            sets: CharacterSets::default(),
            tab_stops: std::array::from_fn(|column| column % 8 == 0),
            rows,
        }
    }

    /// Carries out a command that leaves the screen alone. `column` is the cursor's.
    pub fn obey(&mut self, command: VtCommand, column: usize) {
        match command {
            VtCommand::SetTabStop => self.tab_stops[column] = true,
            VtCommand::ClearTabStop => self.tab_stops[column] = false,
            VtCommand::ClearAllTabStops => self.tab_stops.fill(false),
            VtCommand::LoadSet(place, set) => self.sets.loaded[place] = set,
            VtCommand::UseSet(place) => self.sets.in_use = place,
            VtCommand::SingleShift => self.sets.next_is_ascii = true,
            _ => {}
        }
    }

    /// Notes a mode. The model itself makes any change that this causes on the screen.
    pub fn set_mode(&mut self, mode: TerminalMode, on: bool) {
        match mode {
            TerminalMode::KeyboardLocked => self.keyboard_locked = on,
            TerminalMode::Insert => self.inserts = on,
            TerminalMode::NewLine => self.new_line = on,
            TerminalMode::ApplicationArrows => self.application_arrows = on,
            TerminalMode::Ansi => self.vt52 = !on,
            TerminalMode::Origin => self.origin = on,
            TerminalMode::Wrap => self.wraps = on,
            _ => {}
        }
    }

    /// Sets the scrolling region. It returns false for a region of fewer than two rows, which is
    /// refused.
    pub fn set_region(&mut self, first: usize, last: Option<usize>) -> bool {
        let end = last.map_or(self.rows, |last| self.rows.min(last + 1));
        let is_valid = first + 1 < end;
        if is_valid {
            self.region = first..end;
        }
        is_valid
    }

    /// The screen's row for a row in an address.
    #[inline]
    pub fn addressed_row(&self, row: usize) -> usize {
        if self.origin {
            (self.region.start + row).min(self.region.end - 1)
        } else {
            row.min(self.rows - 1)
        }
    }

    /// Where a saved cursor comes back. As in xterm, only the bottom of the region stops it.
    pub fn restored_row(&self, row: usize) -> usize {
        if self.origin { row.min(self.region.end - 1) } else { row }
    }

    /// The address of a place on the screen.
    pub fn address_of(&self, at: Position) -> Position {
        let top = if self.origin { self.region.start } else { 0 };
        Position::new(at.row.saturating_sub(top), at.column)
    }

    /// Where moving up ends: the top of the region stops a cursor that is not yet above it.
    pub fn row_above(&self, row: usize, count: usize) -> usize {
        let limit = if row < self.region.start { 0 } else { self.region.start };
        row.saturating_sub(count).max(limit)
    }

    /// Where moving down ends: the bottom of the region stops a cursor that is not yet below it.
    #[inline]
    pub fn row_below(&self, row: usize, count: usize) -> usize {
        let end = if row < self.region.end { self.region.end } else { self.rows };
        (row + count).min(end - 1)
    }

    /// The next tab stop after `column`, or else the last column of a row this wide.
    pub fn next_tab_stop(&self, column: usize, width: usize) -> usize {
        (column + 1..width).find(|&column| self.tab_stops[column]).unwrap_or(width - 1)
    }

    /// Whether printable bytes can simply be copied into the row.
    pub fn prints_plainly(&self) -> bool {
        self.sets.are_plain() && !self.inserts
    }

    /// Appends what the keyboard sends for a key in the present modes.
    pub fn key_bytes(
        &self,
        description: &Description,
        key: Key,
        application_keypad: bool,
        bytes: &mut Vec<u8>,
    ) {
        if self.keyboard_locked {
            return;
        }
        let start = bytes.len();
        description.key_bytes(key, bytes);
        let is_described = bytes.len() > start && !key.keypad;
        if let Some(last) = keypad_code(key).filter(|_| application_keypad && !is_described) {
            bytes.truncate(start);
            return bytes.extend([0x1b, if self.vt52 { b'?' } else { b'O' }, last]);
        }
        match &mut bytes[start..] {
            [b'\r'] if self.new_line => bytes.push(b'\n'),
            [0x1b, b'[' | b'O', b'A'..=b'D' | b'P'..=b'S'] if self.vt52 => {
                bytes.remove(start + 1);
            }
            [0x1b, kind @ (b'[' | b'O'), b'A'..=b'D'] => {
                *kind = if self.application_arrows { b'O' } else { b'[' };
            }
            _ => {}
        }
    }
}

/// The last byte of what a key sends in the keypad's application mode.
fn keypad_code(key: Key) -> Option<u8> {
    match (key.code, key.keypad) {
        (KeyCode::Enter, true) => Some(b'M'),
        // A PC's keypad has a plus where the VT100's has a comma.
        (KeyCode::Char('+'), true) => Some(b'l'),
        (KeyCode::Char(label @ ('0'..='9' | ',' | '-' | '.')), true) => Some(label as u8 + 0x40),
        // The keys that terminfo calls F5 to F10: 4, 5, 6, comma, 7 and 8.
        (KeyCode::Function(number @ 5..=10), _) => Some(b"tuvlwx"[usize::from(number - 5)]),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hardware::AdapterKind;

    #[test]
    fn the_keypad_sends_digits_or_sequences() {
        let keypad =
            [Key::char('1'), Key::char('-'), Key::char('+'), Key::ENTER].map(Key::on_keypad);
        for (modes, sent) in [
            ("", "1-+\r1"),
            ("\x1b=", "\x1bOq\x1bOm\x1bOl\x1bOM1"),
            ("\x1b[?2l\x1b=", "\x1b?q\x1b?m\x1b?l\x1b?M1"),
            ("\x1b=\x1b>\x1b[20h", "1-+\r\n1"),
        ] {
            let mut terminal = Description::built_in("vt100").unwrap().device(AdapterKind::Vga);
            terminal.write(modes.as_bytes());
            let mut bytes = Vec::new();
            for key in keypad.into_iter().chain([Key::char('1')]) {
                terminal.key_bytes(key, &mut bytes);
            }
            assert_eq!(bytes, sent.as_bytes(), "{modes:?}");
        }
    }
}
