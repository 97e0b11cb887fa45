//! Questions. Each is wiped once it is answered, and Esc cancels any of them.

use super::ui::{DdayUi, WIDTH, pens};
use crate::{
    Result,
    hardware::{Key, Position},
};

/// The letter or other character of a menu key, in upper case.
pub(super) fn letter(key: Key) -> Option<char> {
    key.typed().map(|character| character.to_ascii_uppercase())
}

/// The key, with H, J, K and L standing for the arrows.
pub(super) fn with_plain_arrows(key: Key) -> Key {
    match letter(key) {
        Some('H') => Key::LEFT,
        Some('J') => Key::DOWN,
        Some('K') => Key::UP,
        Some('L') => Key::RIGHT,
        _ => key,
    }
}

/// A line of input.
pub(super) struct LinePrompt {
    /// How many underscores to show, given the text so far.
    pub blanks: fn(&str) -> usize,
    /// What a typed character adds to the text so far, if anything.
    pub accept: fn(&str, char) -> Option<char>,
}

impl LinePrompt {
    /// A number of one or two digits.
    pub const SMALL_NUMBER: Self = Self {
        blanks: |_| 2,
        accept: |text, typed| (typed.is_ascii_digit() && text.len() < 2).then_some(typed),
    };

    pub fn edit(&self, text: &mut String, key: Key) {
        match key {
            // On many terminals Backspace and Left are one code.
            Key::BACKSPACE | Key::DELETE | Key::LEFT => drop(text.pop()),
            _ => text.extend(key.typed().and_then(|typed| (self.accept)(text, typed))),
        }
    }

    pub fn draw(&self, ui: &mut DdayUi, from: Position, text: &str) {
        let hidden = text.chars().count().saturating_sub(WIDTH - 1 - from.column);
        let visible: String = text.chars().skip(hidden).collect();
        ui.put(from, &"_".repeat((self.blanks)(text)), pens::VALUE);
        let after = ui.put(from, &visible, pens::VALUE);
        ui.set_cursor(after);
    }
}

impl DdayUi<'_> {
    /// Shows a prompt and its `blanks` underscores, and takes one key.
    pub fn ask_key(&mut self, from: Position, prompt: &str, blanks: usize) -> Result<Key> {
        self.overlay(|ui| {
            let after = ui.put(from, prompt, pens::KEY);
            ui.put(after, &"_".repeat(blanks), pens::VALUE);
            ui.set_cursor(after);
            ui.key()
        })
    }

    /// Anything but Y is no.
    pub fn confirm(&mut self, from: Position, question: &str) -> Result<bool> {
        Ok(letter(self.ask_key(from, question, 1)?) == Some('Y'))
    }

    /// Waits for a key that `meaning` understands.
    pub fn choose<T>(
        &mut self,
        from: Position,
        prompt: &str,
        blanks: usize,
        meaning: impl Fn(char) -> Option<T>,
    ) -> Result<Option<T>> {
        loop {
            let key = self.ask_key(from, prompt, blanks)?;
            let choice = letter(key).and_then(&meaning);
            if choice.is_some() || key == Key::ESC {
                return Ok(choice);
            }
        }
    }

    /// Takes a line, up to Enter.
    pub fn ask(
        &mut self,
        from: Position,
        prompt: &str,
        entry: &LinePrompt,
    ) -> Result<Option<String>> {
        let mut text = String::new();
        loop {
            let key = self.overlay(|ui| {
                let after = ui.put(from, prompt, pens::KEY);
                entry.draw(ui, after, &text);
                ui.key()
            })?;
            match key {
                Key::ENTER => return Ok(Some(text)),
                Key::ESC => return Ok(None),
                _ => entry.edit(&mut text, key),
            }
        }
    }

    /// Waits for a menu's key.
    pub fn menu_choice(&mut self, from: Position) -> Result<Key> {
        self.ask_key(from, "Enter choice -> ", 1)
    }

    /// Wipes `width` cells, for a prompt to take the place of a value.
    pub fn wipe(&mut self, from: Position, width: usize) {
        self.put(from, &" ".repeat(width), pens::TEXT);
    }
}
