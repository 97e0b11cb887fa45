//! Holds messages until they are shown, and wraps them into lines.

use super::Tone;
use crate::text::{LongWords, wrap};

/// Messages that wait to be shown.
#[derive(Default)]
pub struct MessageQueue {
    messages: Vec<(Tone, String)>,
    /// Whether a message has gone out since the last line was typed.
    has_spoken: bool,
}

impl MessageQueue {
    pub fn push(&mut self, tone: Tone, text: &str) {
        self.messages.push((tone, crate::text::printable_lines(text)));
    }

    /// Everything queued as lines of at most `width` characters, with an empty one between messages.
    pub fn take_lines(&mut self, width: usize, long_words: LongWords) -> Vec<(Tone, String)> {
        let mut lines = Vec::new();
        for (tone, message) in self.messages.drain(..) {
            if std::mem::replace(&mut self.has_spoken, true) {
                lines.push((Tone::Plain, String::new()));
            }
            let pieces = message.split('\n').flat_map(|line| wrap(line, width, long_words));
            lines.extend(pieces.map(|piece| (tone, piece.into())));
        }
        lines
    }

    /// Notes that a prompt comes next, and says whether an empty line should stand before it.
    pub fn end_reply(&mut self) -> bool {
        std::mem::take(&mut self.has_spoken)
    }
}
