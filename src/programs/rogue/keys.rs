//! The keys that the game tells apart.

use super::rules::Direction;
use crate::{
    hardware::{Key, KeyCode},
    machine::script::{Script, Step},
};
use std::collections::VecDeque;

pub(super) const REDRAW: Key = Key::char('l').with_ctrl();
pub(super) const RECALL: Key = Key::char('r').with_ctrl();
/// Stands for every key that means nothing to the game.
const MEANINGLESS: Key = Key::INSERT;

const MOVES: [(char, KeyCode, Direction); 8] = [
    ('h', KeyCode::Left, Direction::LEFT),
    ('j', KeyCode::Down, Direction::DOWN),
    ('k', KeyCode::Up, Direction::UP),
    ('l', KeyCode::Right, Direction::RIGHT),
    ('y', KeyCode::Home, Direction::UP_LEFT),
    ('u', KeyCode::PageUp, Direction::UP_RIGHT),
    ('b', KeyCode::End, Direction::DOWN_LEFT),
    ('n', KeyCode::PageDown, Direction::DOWN_RIGHT),
];

/// The direction of a move key, shifted or not.
pub(super) fn direction(key: Key) -> Option<Direction> {
    let answer = answer(key);
    let found = MOVES.iter().find(|&&(letter, code, _)| answer == Some(letter) || key.code == code);
    found.map(|&(_, _, direction)| direction)
}

pub(super) fn is_shifted(key: Key) -> bool {
    key.shift || key.typed().is_some_and(|letter| letter.is_ascii_uppercase())
}

pub(super) fn passes_more(key: Key) -> bool {
    matches!(key, Key::SPACE | Key::ENTER | Key::ESC)
}

/// The key as an answer to a prompt, where case does not count.
pub(super) fn answer(key: Key) -> Option<char> {
    key.typed().map(|character| character.to_ascii_lowercase())
}

/// Replaces a key that the game does not use, so that every key in a save can be read back.
pub(super) fn narrowed(key: Key) -> Key {
    let known = match key.code {
        _ if key.alt => false,
        code if key.ctrl => matches!(code, KeyCode::Char('a'..='z')),
        KeyCode::Char(character) => matches!(character, ' '..='~'),
        KeyCode::Enter
        | KeyCode::Esc
        | KeyCode::Backspace
        | KeyCode::Delete
        | KeyCode::Function(1) => {
            return Key::new(key.code);
        }
        _ => direction(key).is_some(),
    };
    if known { key } else { MEANINGLESS }
}

/// Reads keys in the notation of key scripts; `None` if there is anything else in it.
pub(super) fn parse(typed: &str) -> Option<VecDeque<Key>> {
    let key = |step| match step {
        Step::Key(key, None) => Some(narrowed(key)),
        _ => None,
    };
    Script::parse(typed, "").ok()?.steps.map(key).collect()
}
