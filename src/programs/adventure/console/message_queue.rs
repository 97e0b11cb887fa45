//! Holds messages until they are shown, and wraps them into lines.

use crate::text::{LongWords, wrap};

/// Messages that wait to be shown.
#[derive(Default)]
pub struct MessageQueue {
    messages: Vec<String>,
    /// Whether a message has gone out since the last line was typed.
    has_spoken: bool,
}

impl MessageQueue {
    pub fn push(&mut self, text: &str) {
        self.messages.push(crate::text::printable_lines(text));
    }

    /// Everything queued as lines of at most `width` characters, with an empty one between messages.
    pub fn take_lines(&mut self, width: usize, long_words: LongWords) -> Vec<String> {
        let mut lines = Vec::new();
        for message in self.messages.drain(..) {
            if std::mem::replace(&mut self.has_spoken, true) {
                lines.push(String::new());
            }
            let pieces = message.split('\n').flat_map(|line| wrap(line, width, long_words));
            lines.extend(pieces.map(String::from));
        }
        lines
    }

    /// Notes that a prompt comes next, and says whether an empty line should stand before it.
    pub fn end_reply(&mut self) -> bool {
        std::mem::take(&mut self.has_spoken)
    }
}
