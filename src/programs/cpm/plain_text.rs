//! A program's output as plain lines, for a pipe or a file.
//!
//! A terminal that nobody sees reads the output, so that its codes can be left out. Text that was
//! placed further along a row gets spaces before it, and text anywhere else starts a new line.

use crate::hardware::{Device, Position, Traced};

const NEW_LINE: &[u8] = b"\r\n";

pub(super) struct PlainText {
    terminal: Box<dyn Device>,
    /// Where the text so far ends. `None` while nothing but text has come since.
    end_of_text: Option<Position>,
    line_has_text: bool,
    is_in_code: bool,
}

impl PlainText {
    pub fn new(terminal: Box<dyn Device>) -> Self {
        Self { terminal, end_of_text: None, line_has_text: false, is_in_code: false }
    }

    pub fn terminal(&mut self) -> &mut dyn Device {
        &mut *self.terminal
    }

    pub fn line_has_text(&self) -> bool {
        self.line_has_text
    }

    pub fn replace_terminal(&mut self, terminal: Box<dyn Device>) {
        self.terminal = terminal;
    }

    pub fn convert(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut text = Vec::with_capacity(bytes.len());
        for &byte in bytes {
            let is_in_text = self.end_of_text.is_none() && (b' '..=b'~').contains(&byte);
            let before = (!is_in_text).then(|| self.cursor());
            let traced = self.terminal.trace(byte);
            let was_in_code = std::mem::replace(&mut self.is_in_code, traced == Traced::Pending);
            // Programs set the top bit as a mark of their own, and most terminals drop it.
            match (traced, byte & 0x7f) {
                (Traced::Text, character @ b' '..=b'~') => {
                    if let Some((end, start)) = self.end_of_text.take().zip(before) {
                        self.bridge(end, start, &mut text);
                    }
                    text.push(character);
                    self.line_has_text = true;
                }
                (Traced::Command(_), b'\n') if !was_in_code => {
                    text.extend(NEW_LINE);
                    (self.end_of_text, self.line_has_text) = (Some(self.cursor()), false);
                }
                (Traced::Command(_), b'\x08') if !was_in_code => {
                    text.pop_if(|last| *last != b'\n');
                    self.end_of_text = None;
                }
                _ => self.end_of_text = self.end_of_text.or(before).or_else(|| Some(self.cursor())),
            }
        }
        text
    }

    /// Ends the last line, if the program has not.
    pub fn finish(&mut self) -> &'static [u8] {
        if std::mem::take(&mut self.line_has_text) { NEW_LINE } else { b"" }
    }

    fn bridge(&self, end: Position, start: Position, text: &mut Vec<u8>) {
        let is_further_on = start.row == end.row && start.column >= end.column;
        if self.line_has_text && !is_further_on {
            text.extend(NEW_LINE);
        }
        let spaces = start.column - if is_further_on { end.column } else { 0 };
        text.resize(text.len() + spaces, b' ');
    }

    fn cursor(&mut self) -> Position {
        self.terminal.frame().screen().cursor()
    }
}
