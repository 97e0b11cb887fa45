//! Editing one line with nothing but characters and backspaces, as any terminal can.

use crate::hardware::{Key, KeyCode};
use std::iter::repeat_n;

const LONGEST_LINE: usize = 160;
const BACKSPACE: u8 = 0x08;

pub struct Editor<'a> {
    text: Vec<u8>,
    cursor: usize,
    history: &'a [String],
    /// The entry on show; one past the last for the line being typed.
    recalled: usize,
    /// The line being typed, while an older one is on show.
    draft: Vec<u8>,
    field: Field,
}

/// What the terminal shows. A line too long for it slides sideways.
struct Field {
    width: usize,
    first: usize,
    shown: Vec<u8>,
    cursor: usize,
}

impl<'a> Editor<'a> {
    pub fn new(width: usize, history: &'a [String]) -> Self {
        let field = Field { width: width.max(1), first: 0, shown: Vec::new(), cursor: 0 };
        let (text, draft) = (Vec::new(), Vec::new());
        Self { text, cursor: 0, history, recalled: history.len(), draft, field }
    }

    pub fn into_line(self) -> String {
        self.text.into_iter().map(char::from).collect()
    }

    /// False if the key can do nothing here.
    pub fn press(&mut self, key: Key) -> bool {
        let (cursor, end) = (self.cursor, self.text.len());
        match (key.code, key.ctrl) {
            (KeyCode::Left, true) => self.move_to(Some(self.start_of_word())),
            (KeyCode::Left, _) | (KeyCode::Char('b'), true) => self.move_to(cursor.checked_sub(1)),
            (KeyCode::Right, _) | (KeyCode::Char('f'), true) => self.move_to(Some(cursor + 1)),
            (KeyCode::Home, _) | (KeyCode::Char('a'), true) => self.move_to(Some(0)),
            (KeyCode::End, _) | (KeyCode::Char('e'), true) => self.move_to(Some(end)),
            (KeyCode::Backspace, _) => self.erase(cursor.saturating_sub(1), cursor),
            (KeyCode::Delete, _) | (KeyCode::Char('d'), true) => {
                self.erase(cursor, end.min(cursor + 1))
            }
            (KeyCode::Char('w'), true) => self.erase(self.start_of_word(), cursor),
            (KeyCode::Char('k'), true) => self.erase(cursor, end),
            (KeyCode::Esc, _) | (KeyCode::Char('u' | 'x'), true) => self.erase(0, end),
            (KeyCode::Up, _) | (KeyCode::Char('p'), true) => {
                self.recall(self.recalled.checked_sub(1))
            }
            (KeyCode::Down, _) | (KeyCode::Char('n'), true) => self.recall(Some(self.recalled + 1)),
            (KeyCode::Tab, _) => self.insert(b' '),
            _ => key.typed().filter(char::is_ascii).is_some_and(|typed| self.insert(typed as u8)),
        }
    }

    fn start_of_word(&self) -> usize {
        let before = self.text[..self.cursor].trim_ascii_end();
        before.iter().rposition(|&byte| byte == b' ').map_or(0, |space| space + 1)
    }

    fn move_to(&mut self, place: Option<usize>) -> bool {
        let place = place.filter(|&place| place <= self.text.len());
        self.cursor = place.unwrap_or(self.cursor);
        place.is_some()
    }

    fn insert(&mut self, byte: u8) -> bool {
        let has_room = self.text.len() < LONGEST_LINE;
        if has_room {
            self.text.insert(self.cursor, byte);
            self.cursor += 1;
        }
        has_room
    }

    /// Erasing nothing is no mistake: people hold Backspace down.
    fn erase(&mut self, from: usize, to: usize) -> bool {
        self.text.drain(from..to);
        self.cursor = from;
        true
    }

    fn recall(&mut self, entry: Option<usize>) -> bool {
        let Some(entry) = entry.filter(|&entry| entry <= self.history.len()) else { return false };
        if self.recalled == self.history.len() {
            self.draft = std::mem::take(&mut self.text);
        }
        self.text = self.history.get(entry).map_or(&self.draft[..], String::as_bytes).to_vec();
        (self.recalled, self.cursor) = (entry, self.text.len());
        true
    }

    /// The bytes that bring the terminal up to date.
    pub fn repaint(&mut self) -> Vec<u8> {
        let field = &mut self.field;
        if !(field.first..=field.first + field.width).contains(&self.cursor) {
            // Half a field at a time, or a slow line would be repainted at every key.
            field.first = self.cursor.saturating_sub(field.width / 2);
        }
        if self.text.len() <= field.width {
            field.first = 0;
        }
        let visible = &self.text[field.first..self.text.len().min(field.first + field.width)];
        let mut wanted = visible.to_vec();
        wanted.resize(visible.len().max(field.shown.len()), b' ');
        let differs = |&at: &usize| field.shown.get(at) != wanted.get(at);
        let changed = (0..wanted.len()).find(differs).map(|from| [from, wanted.len()]);
        let mut bytes = Vec::new();
        for stop in changed.into_iter().flatten().chain([self.cursor - field.first]) {
            match wanted.get(field.cursor..stop) {
                Some(passed) => bytes.extend(passed),
                None => bytes.extend(repeat_n(BACKSPACE, field.cursor - stop)),
            }
            field.cursor = stop;
        }
        field.shown = visible.to_vec();
        bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    const KEYS: [Key; 9] = [
        Key::LEFT,
        Key::RIGHT,
        Key::HOME,
        Key::END,
        Key::BACKSPACE,
        Key::DELETE,
        Key::UP,
        Key::DOWN,
        Key::char('w').with_ctrl(),
    ];

    #[test]
    fn a_terminal_always_shows_the_text_around_the_cursor() {
        let history = ["in".to_owned(), "a line that is far wider than the field".to_owned()];
        let (mut random, mut editor) = (Random::new(5), Editor::new(12, &history));
        let mut terminal = vt100::Parser::new(1.try_into().unwrap(), 40.try_into().unwrap(), 0);
        for _ in 0..20_000 {
            let letter = Key::char(*random.pick(&['a', 'b', 'c', ' ']).unwrap());
            editor.press(if random.chance(1, 2) { letter } else { *random.pick(&KEYS).unwrap() });
            terminal.process(&editor.repaint());
            let column = usize::from(terminal.screen().cursor_position().1);
            let expected: String =
                editor.text[editor.cursor - column..].iter().take(12).map(|&b| b as char).collect();
            assert_eq!(terminal.screen().contents().trim_end(), expected.trim_end());
            assert!(column <= 12);
        }
    }

    #[test]
    fn typing_and_erasing_at_the_end_cost_what_they_did_on_paper() {
        let mut editor = Editor::new(70, &[]);
        let sent = [Key::char('u'), Key::char('p'), Key::BACKSPACE].map(|key| {
            editor.press(key);
            editor.repaint()
        });
        assert_eq!(sent, [&b"u"[..], b"p", b"\x08 \x08"]);
    }
}
