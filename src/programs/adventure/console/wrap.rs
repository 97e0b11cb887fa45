//! Breaking messages into lines.

/// What becomes of a word that is wider than a line, such as a file's path.
#[derive(Clone, Copy)]
pub enum LongWords {
    Cut,
    Keep,
}

/// Messages that wait to be shown.
#[derive(Default)]
pub struct Queue {
    messages: Vec<String>,
    /// Whether a message has gone out since the last line was typed.
    has_spoken: bool,
}

impl Queue {
    pub fn push(&mut self, text: &str) {
        self.messages.push(crate::text::inert_lines(text));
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

/// Breaks at spaces where it can. A line that fits is left exactly as it is.
fn wrap(line: &str, width: usize, long_words: LongWords) -> Vec<&str> {
    let (mut pieces, mut rest) = (Vec::new(), line.trim_end());
    while let Some((edge, beyond)) = rest.char_indices().nth(width.max(1)) {
        let space = if beyond == ' ' { Some(edge) } else { rest[..edge].rfind(' ') };
        let end = match (space, long_words) {
            (Some(space @ 1..), _) => space,
            (_, LongWords::Cut) => edge,
            (_, LongWords::Keep) => match rest[edge..].find(' ') {
                Some(beyond) => edge + beyond,
                None => break,
            },
        };
        let (piece, after) = rest.split_at(end);
        pieces.push(piece.trim_end());
        rest = after.trim_start();
    }
    pieces.push(rest);
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn breaks_at_spaces_and_cuts_only_what_cannot_fit() {
        assert_eq!(wrap("a bcdefg h ijklm", 3, LongWords::Keep), ["a", "bcdefg", "h", "ijklm"]);
        let wrap = |line, width| wrap(line, width, LongWords::Cut);
        assert_eq!(wrap("  a  b", 6), ["  a  b"]);
        assert_eq!(wrap("one two three", 7), ["one two", "three"]);
        assert_eq!(wrap("one two.  three", 6), ["one", "two.", "three"]);
        assert_eq!(wrap("a ééééééé", 3), ["a", "ééé", "ééé", "é"]);
        assert_eq!(wrap("", 3), [""]);
    }
}
