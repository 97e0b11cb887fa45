//! Drawing the line that is being typed, with only characters and backspaces, as any terminal can.

use super::{ClickArea, Machine, line_editor::LineEditor};
use crate::{
    Result,
    hardware::{Colouring, Key, cp437},
};
use std::iter::repeat_n;

const BACKSPACE: u8 = 0x08;

/// What the terminal shows of a line. One that is too long for it slides sideways.
pub(crate) struct InputField {
    width: usize,
    /// Whether the device shows the upper half of code page 437, which a terminal does not.
    has_code_page: bool,
    /// The first character of the line that is in view.
    first: usize,
    shown: Vec<u8>,
    cursor: usize,
}

impl InputField {
    pub fn new(width: usize) -> Self {
        Self { width: width.max(1), has_code_page: false, first: 0, shown: Vec::new(), cursor: 0 }
    }

    /// Lets the user edit a line in the field, starting with any key that was `typed_ahead`.
    pub fn read(
        &mut self,
        machine: &mut Machine,
        editor: &mut LineEditor,
        mut typed_ahead: Option<Key>,
    ) -> Result<Option<String>> {
        editor.read(|editor, was_refused| {
            if was_refused {
                machine.bell()?;
            }
            machine.write(&self.repaint(editor))?;
            typed_ahead.take().map_or_else(|| machine.key(), Ok)
        })
    }

    /// The bytes that bring the terminal up to date.
    fn repaint(&mut self, editor: &LineEditor) -> Vec<u8> {
        let shown_as = |code| match code {
            b' '..=b'~' => code,
            0x80.. if self.has_code_page => code,
            _ => b'?',
        };
        let (text, cursor) =
            (Vec::from_iter(cp437::encode(editor.text()).map(shown_as)), editor.cursor());
        if !(self.first..=self.first + self.width).contains(&cursor) {
            // Half a field at a time, or a slow line would be repainted at every key.
            self.first = cursor.saturating_sub(self.width / 2);
        }
        if text.len() <= self.width {
            self.first = 0;
        }
        let visible = &text[self.first..text.len().min(self.first + self.width)];
        let mut wanted = visible.to_vec();
        wanted.resize(visible.len().max(self.shown.len()), b' ');
        let differs = |&at: &usize| self.shown.get(at) != wanted.get(at);
        let changed = (0..wanted.len()).find(differs).map(|from| [from, wanted.len()]);
        let mut bytes = Vec::new();
        for stop in changed.into_iter().flatten().chain([cursor - self.first]) {
            match wanted.get(self.cursor..stop) {
                Some(passed) => bytes.extend(passed),
                None => bytes.extend(repeat_n(BACKSPACE, self.cursor - stop)),
            }
            self.cursor = stop;
        }
        self.shown = visible.to_vec();
        bytes
    }
}

impl Machine {
    /// Lets the user edit a line at the cursor, on any device. Enter [takes](LineEditor::take) the
    /// line and Esc gives `None`; either leaves the cursor where it was in the line. A line that is
    /// longer than the rest of the row slides sideways.
    ///
    /// # Errors
    /// As for [`key`](Self::key). The editor then still holds what was typed.
    pub fn read_line(&mut self, editor: &mut LineEditor) -> Result<Option<String>> {
        let screen = self.frame().screen();
        // Terminals disagree about what follows a character in the last column.
        let room = screen.columns() - screen.cursor().column - 1;
        let has_code_page = screen.colouring() != Colouring::Phosphor;
        let mut field = InputField { has_code_page, ..InputField::new(room) };
        self.prefer_keys(|keys| keys.is_reading_line = true);
        let areas = [ClickArea::for_line(), self.keyboard.offer.areas.clone()].concat();
        let line = self.offering(areas, |machine| field.read(machine, editor, None));
        self.prefer_keys(|keys| keys.is_reading_line = false);
        line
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
        let mut editor = LineEditor::new(160).with_history(2);
        for line in ["in", "a line that is far wider than the field"] {
            line.chars().for_each(|letter| _ = editor.press(Key::char(letter)));
            editor.take();
        }
        let (mut random, mut field) = (Random::new(5), InputField::new(12));
        let mut terminal = vt100::Parser::new(1.try_into().unwrap(), 40.try_into().unwrap(), 0);
        for _ in 0..20_000 {
            let letter = Key::char(*random.pick(&['a', 'b', 'c', ' ']).unwrap());
            editor.press(if random.chance(1, 2) { letter } else { *random.pick(&KEYS).unwrap() });
            terminal.process(&field.repaint(&editor));
            let column = usize::from(terminal.screen().cursor_position().1);
            let expected: String =
                editor.text()[editor.cursor() - column..].chars().take(12).collect();
            assert_eq!(terminal.screen().contents().trim_end(), expected.trim_end());
            assert!(column <= 12);
        }
    }

    #[test]
    fn typing_at_the_end_sends_one_byte_and_erasing_three() {
        let (mut editor, mut field) = (LineEditor::new(9), InputField::new(70));
        let sent = [Key::char('u'), Key::char('p'), Key::BACKSPACE].map(|key| {
            editor.press(key);
            field.repaint(&editor)
        });
        assert_eq!(sent, [&b"u"[..], b"p", b"\x08 \x08"]);
    }
}
