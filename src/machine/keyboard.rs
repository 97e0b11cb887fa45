//! Keys that mean different things to different programs, on keyboards that cannot tell them apart.

use super::{
    Capabilities, InputMode, Machine, click::ClickOffer, input::InputQueue, views::ReservedKeys,
};
use crate::hardware::Key;
use std::time::Duration;

/// Everything between the user's keys and the program.
pub(super) struct Keyboard {
    pub queue: InputQueue,
    pub preferences: KeyPreferences,
    pub reserved: ReservedKeys,
    pub offer: ClickOffer,
    /// Since when the program has polled for a key and got none.
    pub polling_since: Option<Duration>,
}

/// What the running program has said about its keys.
#[derive(Clone, Copy, Default)]
pub(crate) struct KeyPreferences {
    /// The only characters that mean something with Alt, if not all do. A terminal sends Alt-y as it
    /// sends Esc and `y` typed in one burst, so for all others the program gets those two keys.
    pub alt_keys: Option<fn(char) -> bool>,
    /// On a terminal whose Backspace and Left are one byte, that byte is Backspace.
    pub prefers_backspace: bool,
    /// The keypad gives arrows with Num Lock on too, on a host that can tell its digits from others.
    pub keypad_moves: bool,
    /// The wheel and a swipe type Up and Down, one for each row.
    pub wheel_is_arrows: bool,
    /// Those arrows come with Shift, so that the program can tell them from the keyboard's.
    pub wheel_adds_shift: bool,
    /// Ending the program now would lose what the user has entered.
    pub has_unsaved_work: bool,
    /// The key that makes the program look at its files again, for a host to send.
    pub refresh_key: Option<Key>,
    /// The keypad types digits, and a byte that is both Backspace and Left is Backspace.
    pub is_reading_line: bool,
    /// Every letter is a command, so the program gets a paste only if the user agrees.
    pub asks_before_pasting: bool,
    /// Ctrl-C, Ctrl-Z and Ctrl-J are keys like any other, and what the user types goes before the
    /// rest of a script, so that a guest can always be left.
    pub is_guest: bool,
}

impl KeyPreferences {
    /// What the user meant by a key that came from this host.
    pub(super) fn interpret(self, key: Key, host: &Capabilities) -> Vec<Key> {
        let key = Key { keypad: key.keypad && self.is_guest, ..key };
        let bare = Key { alt: false, ..key };
        let is_unexpected =
            bare.typed().zip(self.alt_keys).is_some_and(|(typed, is_expected)| !is_expected(typed));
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
    pub(crate) fn prefer_keys(&mut self, change: impl FnOnce(&mut KeyPreferences)) {
        change(&mut self.keyboard.preferences);
        self.update_input_mode();
    }

    pub(super) fn update_input_mode(&mut self) {
        let clicks = self.keyboard.offer.needs_mouse();
        let keys = self.keyboard.preferences;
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
