//! From the browser's names for keys to glasstty's keys.

use glasstty::hardware::{Key, KeyCode};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct BrowserKey {
    /// As `KeyboardEvent.key` has it: a character, or a name such as `ArrowUp`.
    name: String,
    #[serde(default)]
    ctrl: bool,
    #[serde(default)]
    alt: bool,
    #[serde(default)]
    shift: bool,
    #[serde(default)]
    keypad: bool,
}

type Modifier = fn(Key) -> Key;

impl BrowserKey {
    /// `None` for a key that no terminal had.
    pub fn to_key(&self) -> Option<Key> {
        let code = code_of(&self.name)?;
        // A character has had Shift applied already.
        let shift = self.shift && !matches!(code, KeyCode::Char(_));
        let modifiers: [(bool, Modifier); 4] = [
            (self.ctrl, Key::with_ctrl),
            (self.alt, Key::with_alt),
            (shift, Key::with_shift),
            (self.keypad, Key::on_keypad),
        ];
        let held = modifiers.into_iter().filter(|(is_held, _)| *is_held);
        Some(held.fold(Key::new(code), |key, (_, modify)| modify(key)))
    }
}

fn code_of(name: &str) -> Option<KeyCode> {
    if let Ok(character) = name.parse::<char>() {
        return (!character.is_control()).then_some(KeyCode::Char(character));
    }
    Some(match name {
        "Enter" => KeyCode::Enter,
        "Escape" => KeyCode::Esc,
        "Tab" => KeyCode::Tab,
        "Backspace" => KeyCode::Backspace,
        "ArrowUp" => KeyCode::Up,
        "ArrowDown" => KeyCode::Down,
        "ArrowLeft" => KeyCode::Left,
        "ArrowRight" => KeyCode::Right,
        "Home" => KeyCode::Home,
        "End" => KeyCode::End,
        "PageUp" => KeyCode::PageUp,
        "PageDown" => KeyCode::PageDown,
        "Insert" => KeyCode::Insert,
        "Delete" => KeyCode::Delete,
        _ => KeyCode::Function(name.strip_prefix('F')?.parse().ok()?),
    })
}
