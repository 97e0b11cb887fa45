//! Questions. Each is wiped once it is answered, and Esc cancels any of them.

use super::{
    clicks,
    ui::{DdayUi, WIDTH, at, pens},
};
use crate::{
    ClickArea, Result,
    hardware::{Key, Position},
    machine::line_editor::{LineEditor, LineFilter, LineKeys},
};

/// The classic editing keys. Left erases because on many terminals it is Backspace's code.
pub(super) const ERASE_AT_END: LineKeys =
    LineKeys::AtEnd { erase_character: &[Key::BACKSPACE, Key::DELETE, Key::LEFT], erase_line: &[] };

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
    pub accept: LineFilter,
}

impl LinePrompt {
    /// A number of one or two digits.
    pub const SMALL_NUMBER: Self = Self {
        blanks: |_| 2,
        accept: |text, typed| (typed.is_ascii_digit() && text.len() < 2).then_some(typed),
    };

    /// An empty line that takes what this prompt accepts.
    pub fn editor(&self, keys: LineKeys) -> LineEditor {
        LineEditor::with_keys(keys, usize::MAX).with_filter(self.accept)
    }

    /// A line that is too long for the row scrolls, so that its cursor shows.
    pub fn draw(&self, ui: &mut DdayUi, from: Position, line: &LineEditor) {
        let hidden = line.cursor().saturating_sub(WIDTH - 1 - from.column);
        let visible: String = line.text().chars().skip(hidden).collect();
        ui.put(from, &"_".repeat((self.blanks)(line.text())), pens::VALUE);
        ui.put(from, &visible, pens::VALUE);
        ui.set_cursor(at(from.row, from.column + line.cursor() - hidden));
    }
}

impl DdayUi<'_> {
    /// Shows a prompt and its `blanks` underscores, and takes one key. Only the prompt's own answers
    /// can be clicked.
    pub fn ask_key(&mut self, from: Position, prompt: &str, blanks: usize) -> Result<Key> {
        let any_key = clicks::answers(from, prompt).is_empty().then(ClickArea::go_on);
        self.ask_key_over(from, prompt, blanks, |_| false, Vec::from_iter(any_key))
    }

    /// Like `ask_key`, but the page's entries stay clickable if their keys are `kept`, and `buttons`
    /// are offered after them.
    fn ask_key_over(
        &mut self,
        from: Position,
        prompt: &str,
        blanks: usize,
        kept: fn(&[Key]) -> bool,
        buttons: Vec<ClickArea>,
    ) -> Result<Key> {
        self.overlay(|ui| {
            ui.clickable.retain(|entry| kept(&entry.keys));
            ui.clickable.splice(0..0, clicks::answers(from, prompt));
            ui.clickable.extend(buttons);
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
            // A slot's row can answer, but a menu's letter would be taken for a drive.
            let is_not_letter = |keys: &[Key]| matches!(keys, &[key] if key == Key::ESC || matches!(key.typed(), Some('1'..='8')));
            let buttons = vec![ClickArea::keyboard(), ClickArea::answer("Cancel", Key::ESC)];
            let key = self.ask_key_over(from, prompt, blanks, is_not_letter, buttons)?;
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
        let mut editor = entry.editor(ERASE_AT_END.if_classic(self.machine.manners()));
        self.machine.prefer_keys(|keys| keys.is_reading_line = true);
        let line = editor.read(|editor, _| {
            self.overlay(|ui| {
                let after = ui.put(from, prompt, pens::KEY);
                entry.draw(ui, after, editor);
                ui.clickable = ClickArea::for_line();
                ui.key()
            })
        });
        self.machine.prefer_keys(|keys| keys.is_reading_line = false);
        line
    }

    /// Waits for a menu's key.
    pub fn menu_choice(&mut self, from: Position) -> Result<Key> {
        self.ask_key_over(from, "Enter choice -> ", 1, |_| true, Vec::new())
    }

    /// Wipes `width` cells, for a prompt to take the place of a value.
    pub fn wipe(&mut self, from: Position, width: usize) {
        self.put(from, &" ".repeat(width), pens::TEXT);
    }
}
