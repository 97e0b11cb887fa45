//! Finding the whole sequences of a VT100 stream, so that the shim can look at each.

const MOST_PARAMETERS: usize = 16;
const ESC: u8 = 0x1b;

/// An escape sequence, or the part of one seen so far.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sequence {
    /// It began with `ESC [`.
    pub is_control: bool,
    /// Its private marker or intermediate byte, such as `?` or `(`.
    pub marker: Option<u8>,
    pub last: u8,
    /// No screen has more than 255 rows or columns, so larger numbers stop there.
    numbers: [u8; MOST_PARAMETERS],
    separators: usize,
}

impl Sequence {
    /// At least one; a missing parameter is 0.
    pub fn parameters(&self) -> &[u8] {
        &self.numbers[..(self.separators + 1).min(MOST_PARAMETERS)]
    }

    pub fn parameter(&self, index: usize) -> u8 {
        self.numbers[index]
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Token {
    Text(u8),
    Control(u8),
    Sequence(Sequence),
    /// The end of a title or other string, which a VT100 has no use for.
    String,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Scanner {
    #[default]
    Ground,
    Inside(Sequence),
    InString,
}

impl Scanner {
    pub fn push(&mut self, byte: u8) -> Option<Token> {
        let (next, token) = match (*self, byte) {
            (_, ESC) => (Self::Inside(Sequence::default()), None),
            (Self::InString, 0x07 | 0x18 | 0x1a) => (Self::Ground, Some(Token::String)),
            (Self::InString, _) => return None,
            (_, 0x18 | 0x1a) => (Self::Ground, Some(Token::Control(byte))),
            (_, ..0x20 | 0x7f) => return Some(Token::Control(byte)),
            (Self::Ground, _) => return Some(Token::Text(byte)),
            (Self::Inside(sequence), _) => Self::continue_with(sequence, byte),
        };
        *self = next;
        token
    }

    fn continue_with(mut sequence: Sequence, byte: u8) -> (Self, Option<Token>) {
        match (sequence.is_control, sequence.marker, byte) {
            (false, None, b'[') => sequence.is_control = true,
            (false, None, b']' | b'P' | b'X' | b'^' | b'_') => return (Self::InString, None),
            (false, None, b'\\') => return (Self::Ground, Some(Token::String)),
            (_, _, 0x20..0x30) | (true, _, b':' | b'<'..=b'?') => sequence.marker = Some(byte),
            (true, _, b';') => sequence.separators = (sequence.separators + 1).min(MOST_PARAMETERS),
            (true, _, b'0'..=b'9') => {
                if let Some(number) = sequence.numbers.get_mut(sequence.separators) {
                    *number = number.saturating_mul(10).saturating_add(byte - b'0');
                }
            }
            _ => return (Self::Ground, Some(Token::Sequence(Sequence { last: byte, ..sequence }))),
        }
        (Self::Inside(sequence), None)
    }
}
