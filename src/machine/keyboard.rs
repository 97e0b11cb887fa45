//! Keys that mean different things to different programs, on keyboards that cannot tell them apart.

use super::{Capabilities, InputMode, Machine};
use crate::hardware::Key;

/// What the running program has said about its keys.
#[derive(Clone, Copy)]
pub(super) struct KeyPreferences {
    /// Which characters it takes with Alt.
    alt_keys: fn(char) -> bool,
    prefers_backspace: bool,
    keypad_moves: bool,
    has_unsaved_work: bool,
    refresh_key: Option<Key>,
    pub is_reading_line: bool,
    pub asks_before_pasting: bool,
    pub is_guest: bool,
}

impl Default for KeyPreferences {
    fn default() -> Self {
        Self {
            alt_keys: |_| true,
            prefers_backspace: false,
            keypad_moves: false,
            has_unsaved_work: false,
            refresh_key: None,
            is_reading_line: false,
            asks_before_pasting: false,
            is_guest: false,
        }
    }
}

impl KeyPreferences {
    /// What the user meant by a key that came from this host.
    pub fn interpret(self, key: Key, host: &Capabilities) -> Vec<Key> {
        let key = Key { keypad: key.keypad && self.is_guest, ..key };
        let bare = Key { alt: false, ..key };
        let is_unexpected = bare.typed().is_some_and(|character| !(self.alt_keys)(character));
        let erases = self.prefers_backspace || self.is_reading_line;
        match key {
            _ if key.alt && is_unexpected && host.alt_is_escape => vec![Key::ESC, bare],
            Key::LEFT if erases && host.backspace_is_left => vec![Key::BACKSPACE],
            Key::LINE_FEED if !self.is_guest => vec![Key::ENTER],
            _ => vec![key],
        }
    }
}

impl Machine {
    /// Names the characters that mean something with Alt. A terminal sends Alt-y as it sends Esc
    /// and `y` typed in one burst, so for all others the program gets those two keys.
    pub(crate) fn expect_alt_with(&mut self, characters: fn(char) -> bool) {
        self.key_preferences.alt_keys = characters;
    }

    /// On a terminal whose Backspace and Left are one byte, that byte is Backspace from now on.
    pub(crate) fn prefer_backspace_to_left(&mut self) {
        self.key_preferences.prefers_backspace = true;
    }

    /// From now on the keypad gives arrows and their neighbours with Num Lock on too, on a host that
    /// can tell its digits from the others.
    pub(crate) fn use_keypad_to_move(&mut self) {
        self.key_preferences.keypad_moves = true;
        self.update_input_mode();
    }

    /// Tells the host whether ending the program now would lose what the user has entered.
    pub(crate) fn set_unsaved_work(&mut self, has_unsaved_work: bool) {
        self.key_preferences.has_unsaved_work = has_unsaved_work;
        self.update_input_mode();
    }

    /// Names the key that makes the program look at its files again, for a host to send.
    pub(crate) fn set_refresh_key(&mut self, key: Option<Key>) {
        self.key_preferences.refresh_key = key;
        self.update_input_mode();
    }

    /// While a line is read, the keypad types digits, and a byte that is both Backspace and Left is
    /// Backspace.
    pub(crate) fn set_reading_line(&mut self, is_reading: bool) {
        self.key_preferences.is_reading_line = is_reading;
        self.update_input_mode();
    }

    /// From now on Ctrl-C, Ctrl-Z and Ctrl-J are keys like any other, and what the user
    /// types goes before the rest of a script, so that a guest can always be left.
    pub(crate) fn give_keys_to_guest(&mut self) {
        self.key_preferences.is_guest = true;
        self.update_input_mode();
    }

    pub(super) fn update_input_mode(&mut self) {
        let clicks = !self.click_areas.is_empty();
        let keys = self.key_preferences;
        let keypad_moves = keys.keypad_moves && !keys.is_reading_line;
        let leaves_function_keys = self.has_set_up_key();
        self.host.set_input_mode(InputMode {
            guest: keys.is_guest,
            leaves_function_keys,
            clicks,
            keypad_moves,
            has_unsaved_work: keys.has_unsaved_work,
            refresh_key: keys.refresh_key,
        });
    }
}
