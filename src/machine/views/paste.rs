//! Pasted text, which is typed as keys.

use super::{Opener, panel::Panel};
use crate::{Machine, Result, hardware::Key, text::counted};

/// In characters: ten times a walkthrough of Adventure, and half of what can be typed ahead.
const LONGEST_PASTE: usize = 1 << 15;

impl Machine {
    /// For a program whose every letter is a command: it gets a paste only if the user agrees.
    pub(crate) fn ask_before_pasting(&mut self) {
        self.key_preferences.asks_before_pasting = true;
    }

    pub(super) fn pasted_keys(&mut self, text: &str) -> Result<Vec<Key>> {
        let text = text.replace("\r\n", "\n");
        let keys = text.chars().filter_map(|character| match character {
            '\r' | '\n' => Some(Key::ENTER),
            '\t' => Some(Key::SPACE),
            _ => (!character.is_control()).then(|| Key::char(character)),
        });
        let keys: Vec<_> = keys.take(LONGEST_PASTE + 1).collect();
        let mut panel = Panel::new("Paste");
        let preferences = self.key_preferences;
        let stays_in_a_line = preferences.is_reading_line && !keys.contains(&Key::ENTER);
        if keys.len() > LONGEST_PASTE.min(self.input.room()) {
            panel.paragraph(&format!(
                "That is too long, so none of it was typed. Paste at most {LONGEST_PASTE} characters at a time."
            ));
            panel.line("").line("Press a key.").button(0..Panel::WIDTH, [Key::ESC]);
            return self.answer_to(&panel).map(|_| Vec::new());
        } else if keys.is_empty() || stays_in_a_line || !preferences.asks_before_pasting {
            return Ok(keys);
        }
        let count = counted(keys.len(), "character");
        panel.paragraph(&format!("Each key is a command here. Type the {count} all the same?"));
        panel.line("").line("Y types them.").button(0..Panel::WIDTH, [Key::char('y')]);
        panel.line("Any other key does not.").button(0..Panel::WIDTH, [Key::ESC]);
        let agrees = matches!(self.answer_to(&panel)?.typed(), Some('y' | 'Y'));
        Ok(if agrees { keys } else { Vec::new() })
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
