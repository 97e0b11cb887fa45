//! VT100 commands in plain words, for tracing a stream.

use super::sequence::{Sequence, Token};
use crate::hardware::Traced;

pub(super) fn of(token: Token) -> Traced {
    let words = match token {
        Token::Text(_) => return Traced::Text,
        Token::String => None,
        Token::Control(byte) => control(byte).map(str::to_owned),
        Token::Sequence(sequence) if sequence.is_control => control_sequence(&sequence),
        Token::Sequence(sequence) => escape(&sequence).map(str::to_owned),
    };
    words.map_or_else(
        || Traced::Unknown("not a code of this model: ignored".into()),
        Traced::Command,
    )
}

fn control(byte: u8) -> Option<&'static str> {
    Some(match byte {
        0x00 | 0x7f => "padding",
        0x07 => "ring the bell",
        0x08 => "cursor left",
        b'\t' => "tab",
        b'\n' | 0x0b | 0x0c => "line feed",
        b'\r' => "carriage return",
        0x0e => "print from the second character set",
        0x0f => "print from the first character set",
        0x18 | 0x1a => "cancel the sequence",
        _ => return None,
    })
}

fn escape(sequence: &Sequence) -> Option<&'static str> {
    Some(match (sequence.marker, sequence.last) {
        (Some(b'('), b'0') => "make line graphics the first character set",
        (Some(b'('), _) => "make ASCII the first character set",
        (Some(b')'), b'0') => "make line graphics the second character set",
        (Some(b')'), _) => "make ASCII the second character set",
        (None, b'7') => "remember the cursor's place and attributes",
        (None, b'8') => "go back to the remembered place and attributes",
        (None, b'=') => "keypad sends sequences",
        (None, b'>') => "keypad sends digits",
        (None, b'<') => "use ANSI codes",
        (None, b'D') => "line feed",
        (None, b'E') => "new line",
        (None, b'H') => "set a tab stop",
        (None, b'M') => "reverse line feed",
        (None, b'Z') => "a question: which terminal is this?",
        (None, b'c') => "reset the terminal",
        _ => return None,
    })
}

fn control_sequence(sequence: &Sequence) -> Option<String> {
    let first = sequence.parameter(0);
    let (count, second) = (first.max(1), sequence.parameter(1));
    let all = || sequence.parameters().iter().map(u8::to_string).collect::<Vec<_>>().join(", ");
    let part = ["to the end of the", "from the start of the", "the whole"].get(usize::from(first));
    Some(match (sequence.marker, sequence.last) {
        (None, b'A') => format!("cursor up by {count}"),
        (None, b'B') => format!("cursor down by {count}"),
        (None, b'C') => format!("cursor right by {count}"),
        (None, b'D') => format!("cursor left by {count}"),
        (None, b'E') => format!("to the start of the row {count} below"),
        (None, b'F') => format!("to the start of the row {count} above"),
        (None, b'G' | b'`') => format!("move to column {}", count - 1),
        (None, b'd') => format!("move to row {}", count - 1),
        (None, b'H' | b'f') => format!("move to row {}, column {}", count - 1, second.max(1) - 1),
        (None, b'J') => format!("clear {} screen", part?),
        (None, b'K') => format!("clear {} line", part?),
        (None, b'L') => format!("insert lines: {count}"),
        (None, b'M') => format!("delete lines: {count}"),
        (None, b'@') => format!("insert blanks: {count}"),
        (None, b'P') => format!("delete characters: {count}"),
        (None, b'X') => format!("clear characters: {count}"),
        (None, b'b') => format!("repeat the last character: {count}"),
        (None, b'S') => format!("scroll up by {count}"),
        (None, b'T') => format!("scroll down by {count}"),
        (None, b'c') => "a question: which terminal is this?".into(),
        (None, b'n') if first == 5 => "a question: is all well?".into(),
        (None, b'n') if first == 6 => "a question: where is the cursor?".into(),
        (None, b'g') if first == 0 => "clear a tab stop".into(),
        (None, b'g') if first == 3 => "clear all tab stops".into(),
        (None, b'm') => format!("set the attributes: {}", all()),
        (None, b'r') if second == 0 => format!("scroll from row {} down", count - 1),
        (None, b'r') => format!("scroll only rows {} to {}", count - 1, second - 1),
        (None, b's') => "remember the cursor's place".into(),
        (None, b'u') => "go back to the remembered place".into(),
        (Some(b'?'), b'h' | b'l') => {
            let name = |mode: &u8| match mode {
                1 => Some("application arrow keys"),
                5 => Some("reverse screen"),
                6 => Some("addresses within the scrolling rows"),
                7 => Some("wrap"),
                25 => Some("cursor"),
                _ => None,
            };
            let names: Vec<_> = sequence.parameters().iter().filter_map(name).collect();
            names.first()?;
            format!("{} {}", names.join(", "), if sequence.last == b'h' { "on" } else { "off" })
        }
        _ => return None,
    })
}
