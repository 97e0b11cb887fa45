//! Pasted text, which is typed as keys.

use super::{Opener, panel::Panel};
use crate::{ClickArea, Machine, Result, hardware::Key, machine::input::HeldPaste, text::counted};
use std::time::Duration;

/// In characters: ten times a walkthrough of Adventure, and half of what can be typed ahead.
const LONGEST_PASTE: usize = 1 << 15;
/// Once a guest has taken no pasted key for this long, typed keys no longer wait behind the rest.
const STALLED_AFTER: Duration = Duration::from_secs(1);

impl Machine {
    pub(super) fn pasted_keys(&mut self, text: &str) -> Result<Vec<Key>> {
        let text = text.replace("\r\n", "\n");
        let held = self.keyboard.queue.held_paste.as_ref().map_or(0, |paste| paste.keys.len());
        if text.chars().count() > LONGEST_PASTE.min(self.keyboard.queue.room().saturating_sub(held))
        {
            let mut panel = Panel::new("Paste");
            panel.paragraph(&format!(
                "That is too long, so none of it was typed. Paste at most {LONGEST_PASTE} characters at a time."
            ));
            panel.line("").line("Press a key.").button(0..Panel::WIDTH, [Key::ESC]);
            panel.choices.push(ClickArea::go_on());
            return self.answer_to(&panel).map(|_| Vec::new());
        }
        let preferences = self.keyboard.preferences;
        let mut keys = Vec::from_iter(text.chars().filter_map(|character| match character {
            '\r' | '\n' => Some(Key::ENTER),
            '\t' => Some(if preferences.is_guest { Key::TAB } else { Key::SPACE }),
            _ => (!character.is_control()).then(|| Key::char(character)),
        }));
        let stays_in_a_line = preferences.is_reading_line && !keys.contains(&Key::ENTER);
        let question = if preferences.is_guest {
            self.replace_missing_keys(&mut keys)
        } else if preferences.asks_before_pasting && !stays_in_a_line && !keys.is_empty() {
            let count = counted(keys.len(), "character");
            Some(format!("Each key is a command here. Type the {count} all the same?"))
        } else {
            None
        };
        if let Some(question) = question {
            let mut panel = Panel::new("Paste");
            panel.paragraph(&question);
            panel.line("").line("Y types them.").button(0..Panel::WIDTH, [Key::char('y')]);
            panel.line("Any other key does not.").button(0..Panel::WIDTH, [Key::ESC]);
            panel.choices = ClickArea::yes_and_no();
            if !matches!(self.answer_to(&panel)?.typed(), Some('y' | 'Y')) {
                return Ok(Vec::new());
            }
        }
        Ok(self.hold_paste(keys))
    }

    /// Puts `?` for each character that the guest's terminal cannot send. If there are any, gives
    /// the question to ask about them.
    fn replace_missing_keys(&self, keys: &mut [Key]) -> Option<String> {
        let is_missing = |key: Key| {
            let mut sent = Vec::new();
            self.device.key_bytes(key, &mut sent);
            sent.is_empty() && key.to_ascii().is_none()
        };
        let first = keys.iter().position(|&key| is_missing(key))?;
        let line = 1 + keys[..first].iter().filter(|&&key| key == Key::ENTER).count();
        let missing = keys.iter_mut().filter(|key| is_missing(**key));
        let count = counted(missing.map(|key| *key = Key::char('?')).count(), "character");
        Some(format!(
            "This terminal has no key for {count} of that text, the first on line {line}. \
             Type the lines with a question mark for each?"
        ))
    }

    /// For the rest of this guest's run, pasted keys come only when
    /// [`guest_key`](Self::guest_key) asks for one.
    pub(crate) fn hold_pastes(&mut self) {
        self.keyboard.queue.held_paste = Some(HeldPaste::default());
    }

    /// Holds the keys of a paste if the guest asked for that, and otherwise returns them.
    fn hold_paste(&mut self, keys: Vec<Key>) -> Vec<Key> {
        let is_guest = self.keyboard.preferences.is_guest;
        let Some(paste) = self.keyboard.queue.held_paste.as_mut().filter(|_| is_guest) else {
            return keys;
        };
        paste.keys.extend(keys);
        paste.moved_at = self.clock.elapsed();
        Vec::new()
    }

    /// Puts typed keys behind a paste that is going in, and returns those that must not wait.
    /// Ctrl-C and the guest's escape key drop the rest of the paste.
    pub(in crate::machine) fn keys_ahead_of_paste(&mut self, keys: Vec<Key>) -> Vec<Key> {
        let cancels = |&key: &Key| key == Key::CTRL_C || Some(key) == self.keyboard.reserved.prefix;
        match self.keyboard.queue.held_paste.as_mut().filter(|paste| !paste.keys.is_empty()) {
            Some(paste) if !self.keyboard.preferences.is_guest || keys.iter().any(cancels) => {
                paste.keys.clear();
            }
            Some(paste) if self.clock.elapsed() < paste.moved_at + STALLED_AFTER => {
                paste.keys.extend(keys);
                return Vec::new();
            }
            _ => {}
        }
        keys
    }

    fn answer_to(&mut self, panel: &Panel) -> Result<Key> {
        self.with_view(|machine, under| {
            loop {
                if let Some(&key) = machine.panel_keys(panel, under, Opener::User)?.first() {
                    return Ok(key);
                }
            }
        })
    }
}
