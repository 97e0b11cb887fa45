//! Decodes the bytes of a modern terminal's keyboard and mouse, and its bracketed pastes.
//!
//! crossterm's decoder is not used on Unix: it splits an arrow key that arrives in two reads,
//! merges two quick Escs, and spins once the terminal has hung up.

use crate::{
    hardware::{Key, KeyCode, Position},
    machine::{Click, Event},
};
use std::{collections::VecDeque, time::Duration};

const ESC: u8 = 0x1b;
/// A lone Esc is the key after this long.
const ESC_TIMEOUT: Duration = Duration::from_millis(35);
/// Nobody types the start of a sequence, so its rest is worth a longer wait.
const SEQUENCE_TIMEOUT: Duration = Duration::from_millis(500);
/// Longer than any key or answer.
const LONGEST_SEQUENCE: usize = 128;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// The rest of a paste that was cut short would run as commands, so a slow link gets longer still.
const PASTE_TIMEOUT: Duration = Duration::from_secs(3);
/// The rest of a longer paste is dropped. What is kept is still more than the machine accepts.
const MOST_PASTED_BYTES: usize = 256 << 10;

#[derive(Default)]
pub(crate) struct Decoder {
    pending: Vec<u8>,
    /// The text so far, between the brackets of a paste.
    pasted: Option<Vec<u8>>,
    events: VecDeque<Event>,
}

enum Parsed {
    Incomplete,
    /// So many bytes were a key, or something to ignore.
    Took(usize, Option<Key>),
    /// So many bytes were a report of the mouse.
    Mouse(usize, Option<Event>),
}

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8]) {
        // A terminal sends the two Escs of Alt with a function key in one piece.
        if self.pasted.is_none() && self.pending == [ESC] && bytes.first() == Some(&ESC) {
            self.give_up();
        }
        self.pending.extend_from_slice(bytes);
        let mut rest = &self.pending[..];
        loop {
            if let Some(pasted) = &mut self.pasted {
                let end = memchr::memmem::find(rest, PASTE_END);
                // The last few bytes may be the start of the closing bracket.
                let length = end.unwrap_or(rest.len().saturating_sub(PASTE_END.len() - 1));
                pasted.extend(&rest[..length.min(MOST_PASTED_BYTES - pasted.len())]);
                rest = &rest[length..];
                let Some(after) = rest.strip_prefix(PASTE_END) else { break };
                self.events.extend(self.pasted.take().map(paste));
                rest = after;
                continue;
            } else if let Some(after) = rest.strip_prefix(PASTE_START) {
                (self.pasted, rest) = (Some(Vec::new()), after);
                continue;
            }
            let (length, event) = match parse(rest) {
                Parsed::Took(length, key) => (length, key.map(Event::Key)),
                Parsed::Mouse(length, event) => (length, event),
                Parsed::Incomplete => break,
            };
            self.events.extend(event);
            rest = &rest[length..];
        }
        let keep = if rest.len() > LONGEST_SEQUENCE { 0 } else { rest.len() };
        self.pending.drain(..self.pending.len() - keep);
    }

    /// A click is on one of the terminal's own cells.
    pub fn next_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    /// How long to wait for the rest of what has begun, if anything has.
    pub fn timeout(&self) -> Option<Duration> {
        match self.pending[..] {
            _ if self.pasted.is_some() => Some(PASTE_TIMEOUT),
            [] => None,
            [ESC] => Some(ESC_TIMEOUT),
            _ => Some(SEQUENCE_TIMEOUT),
        }
    }

    /// The rest never came.
    pub fn give_up(&mut self) {
        if let Some(mut pasted) = self.pasted.take() {
            pasted.append(&mut self.pending);
            self.events.push_back(paste(pasted));
        }
        match self.pending[..] {
            [ESC] => self.events.push_back(Event::Key(Key::ESC)),
            [ESC, held @ b' '..=b'~'] => {
                self.events.push_back(Event::Key(Key::char(held as char).with_alt()))
            }
            _ => {}
        }
        self.pending.clear();
    }
}

fn paste(bytes: Vec<u8>) -> Event {
    Event::Paste(String::from_utf8_lossy(&bytes).into())
}

fn parse(bytes: &[u8]) -> Parsed {
    match *bytes {
        [] | [ESC] | [ESC, b'O' | b'_'] | [ESC, b'[', b'['] => Parsed::Incomplete,
        // The Linux console's F1 to F5.
        [ESC, b'[', b'[', letter @ b'A'..=b'E', ..] => Parsed::Took(4, function(letter - b'A' + 1)),
        // The mouse, on a terminal that has only the oldest form.
        [ESC, b'[', b'M', button, x, y, ..] => {
            let [button, x, y] = [button, x, y].map(|byte| u32::from(byte.saturating_sub(b' ')));
            Parsed::Mouse(6, mouse(button, x, y))
        }
        [ESC, b'[', b'M', ..] => Parsed::Incomplete,
        [ESC, b'[', ..] | [ESC, b'O', b'0'..=b'9', ..] => sequence(bytes),
        // rxvt's Alt with a function key.
        [ESC, ESC, b'[', ..] => match sequence(&bytes[1..]) {
            Parsed::Took(length, Some(key @ Key { code: KeyCode::Function(_), .. })) => {
                Parsed::Took(length + 1, Some(key.with_alt()))
            }
            _ => Parsed::Took(1, Some(Key::ESC)),
        },
        [ESC, b'O', last @ 0x40..=0x7e, ..] => Parsed::Took(3, application_key(last)),
        // A late answer to the question about graphics.
        [ESC, b'_', b'G', ..] => match bytes.windows(2).position(|end| end == b"\x1b\\") {
            Some(end) => Parsed::Took(end + 2, None),
            None => Parsed::Incomplete,
        },
        // Esc before a control code is two keys typed quickly far more often than one with Alt.
        [ESC, ..=0x1f | 0x7f, ..] => Parsed::Took(1, Some(Key::ESC)),
        [ESC, ..] => match character(&bytes[1..]) {
            Parsed::Took(length, Some(key)) => Parsed::Took(length + 1, Some(key.with_alt())),
            Parsed::Incomplete => Parsed::Incomplete,
            _ => Parsed::Took(1, Some(Key::ESC)),
        },
        _ => character(bytes),
    }
}

/// One character of UTF-8. A stray byte is dropped alone.
fn character(bytes: &[u8]) -> Parsed {
    let start = &bytes[..bytes.len().min(4)];
    match start.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next()) {
        Some('\n') => Parsed::Took(1, Some(Key::LINE_FEED)),
        Some(typed) if typed.is_ascii() || !typed.is_control() => {
            Parsed::Took(typed.len_utf8(), Some(Key::from_ascii(typed)))
        }
        None if std::str::from_utf8(start).is_err_and(|fault| fault.error_len().is_none()) => {
            Parsed::Incomplete
        }
        _ => Parsed::Took(1, None),
    }
}

/// A press of the left button, or a step of the wheel. `x` and `y` count from 1.
fn mouse(button: u32, x: u32, y: u32) -> Option<Event> {
    const MODIFIERS: u32 = 0b11100;
    let at = Position::new(y.checked_sub(1)? as usize, x.checked_sub(1)? as usize);
    match button & !MODIFIERS {
        0 => Some(Event::Click(Click::Cell(at))),
        64 => Some(Event::Scroll { rows_back: Event::WHEEL_ROWS }),
        65 => Some(Event::Scroll { rows_back: -Event::WHEEL_ROWS }),
        _ => None,
    }
}

fn function(number: u8) -> Option<Key> {
    Some(Key::new(KeyCode::Function(number)))
}

fn lettered(last: u8) -> Option<Key> {
    match last {
        b'A' => Some(Key::UP),
        b'B' => Some(Key::DOWN),
        b'C' => Some(Key::RIGHT),
        b'D' => Some(Key::LEFT),
        b'H' => Some(Key::HOME),
        b'F' => Some(Key::END),
        b'P'..=b'S' => function(last - b'P' + 1),
        _ => None,
    }
}

fn application_key(last: u8) -> Option<Key> {
    match last {
        b'M' => Some(Key::ENTER.on_keypad()),
        b'a'..=b'd' => lettered(last.to_ascii_uppercase()).map(Key::with_ctrl),
        b'j'..=b'y' => Some(Key::char((last - 0x40) as char).on_keypad()),
        _ => lettered(last),
    }
}

fn numbered(number: u32) -> Option<Key> {
    match number {
        1 | 7 => Some(Key::HOME),
        2 => Some(Key::INSERT),
        3 => Some(Key::DELETE),
        4 | 8 => Some(Key::END),
        5 => Some(Key::PAGE_UP),
        6 => Some(Key::PAGE_DOWN),
        11..=15 => function(number as u8 - 10),
        17..=21 => function(number as u8 - 11),
        23 | 24 => function(number as u8 - 12),
        _ => None,
    }
}

/// A key that is given by its character's number, as Ghostty gives Ctrl-[, Ctrl-I and Ctrl-M. It
/// becomes the key that other terminals deliver for it.
fn by_character(number: u32, with_ctrl: bool) -> Option<Key> {
    const KEYS_WITHOUT_CHARACTERS: std::ops::RangeInclusive<u32> = 0xe000..=0xf8ff;
    let typed = char::from_u32(number).filter(|_| !KEYS_WITHOUT_CHARACTERS.contains(&number))?;
    let control = Key::from_ascii(typed).with_ctrl().to_ascii().filter(|_| with_ctrl);
    match character(control.map_or(typed, char::from).encode_utf8(&mut [0; 4]).as_bytes()) {
        Parsed::Took(_, key) => key,
        _ => None,
    }
}

/// `ESC [`, parameters and a final byte, as xterm, rxvt and the Linux console send them. Konsole
/// has `ESC O` and the modifiers alone for F1 to F4.
fn sequence(bytes: &[u8]) -> Parsed {
    let Some(count) = bytes[2..].iter().position(|byte| !(0x30..=0x3f).contains(byte)) else {
        return Parsed::Incomplete;
    };
    let (parameters, last) = (&bytes[2..2 + count], bytes[2 + count]);
    if !(0x20..0x7f).contains(&last) {
        return Parsed::Took(2 + count, None);
    }
    let mut numbers = parameters
        .strip_prefix(b"<")
        .unwrap_or(parameters)
        .split(|&byte| byte == b';')
        .map(|digits| std::str::from_utf8(digits).ok()?.parse::<u32>().ok());
    let (number, held) =
        (numbers.next().flatten().unwrap_or(1), numbers.next().flatten().unwrap_or(1));
    if parameters.starts_with(b"<") {
        let y = numbers.next().flatten().filter(|_| last == b'M');
        return Parsed::Mouse(3 + count, y.and_then(|y| mouse(number, held, y)));
    }
    let held = if bytes[1] == b'O' { held.max(number) } else { held };
    let held = held.saturating_sub(1);
    let character = match (last, number) {
        _ if parameters.starts_with(b"?") => None,
        (b'u', _) => Some(number).filter(|_| parameters.first().is_some_and(u8::is_ascii_digit)),
        (b'~', 27) => numbers.next().flatten(),
        _ => None,
    };
    if let Some(character) = character {
        let key =
            by_character(character, held & 4 != 0).map(|key| Key { alt: held & 2 != 0, ..key });
        let shifts = |key: Key| held & 1 != 0 && (key.typed().is_some() || key == Key::TAB);
        return Parsed::Took(
            3 + count,
            key.map(|key| if shifts(key) { key.with_shift() } else { key }),
        );
    }
    let key = match last {
        _ if parameters.starts_with(b"?") => None,
        b'~' => numbered(number),
        b'$' => numbered(number).map(Key::with_shift),
        b'^' => numbered(number).map(Key::with_ctrl),
        b'a'..=b'd' => lettered(last.to_ascii_uppercase()).map(Key::with_shift),
        b'Z' => Some(Key::TAB.with_shift()),
        _ => lettered(last),
    };
    let key = key.map(|key| Key {
        shift: key.shift || held & 1 != 0,
        alt: held & 2 != 0,
        ctrl: key.ctrl || held & 4 != 0,
        ..key
    });
    Parsed::Took(3 + count, key)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The keys as a script would spell them.
    fn decode(reads: &[&[u8]]) -> String {
        let mut decoder = Decoder::default();
        reads.iter().for_each(|read| decoder.feed(read));
        decoder.give_up();
        let spelt = |event| match event {
            Event::Key(key) => key.to_string(),
            Event::Click(Click::Cell(at)) => format!("({},{})", at.row, at.column),
            other => format!("{other:?}"),
        };
        std::iter::from_fn(|| decoder.next_event()).map(spelt).collect()
    }

    #[test]
    fn keys_survive_a_cut_anywhere() {
        let bytes =
            "\x1b[A\x1bOB\x1b[1;2C\x1b[5~\x1b[15;5~\x1b[[A\x1b[Zé\x1bx\x7f\x04\r".as_bytes();
        for cut in 0..bytes.len() {
            assert_eq!(
                decode(&[&bytes[..cut], &bytes[cut..]]),
                "<Up><Down><Shift-Right><PgUp><Ctrl-F5><F1><Shift-Tab>é<Alt-x><Backspace><Ctrl-d><Enter>"
            );
        }
    }

    #[test]
    fn the_keypad_is_told_apart_in_application_mode() {
        assert_eq!(decode(&[b"\x1bOq1\x1bOM"]), "<Keypad-1>1<Keypad-Enter>");
    }

    #[test]
    fn konsole_and_rxvt_send_function_keys_with_modifiers_their_own_way() {
        assert_eq!(decode(&[b"\x1bO5Q\x1bO3", b"P\x1bO1;2S"]), "<Ctrl-F2><Alt-F1><Shift-F4>");
        assert_eq!(decode(&[b"\x1b\x1b[21~"]), "<Alt-F10>");
        assert_eq!(decode(&[b"\x1b", b"\x1b[21~"]), "<Esc><F10>");
    }

    #[test]
    fn keys_that_are_given_by_their_characters_are_the_usual_keys() {
        assert_eq!(
            decode(&[b"\x1b[91;5u\x1b[105;5u\x1b[109;5u\x1b[97;5u"]),
            "<Esc><Tab><Enter><Ctrl-a>"
        );
        assert_eq!(decode(&[b"\x1b[27;2;13~\x1b[27;2;9~\x1b[120;3u"]), "<Enter><Shift-Tab><Alt-x>");
        assert_eq!(decode(&[b"\x1b[?1u\x1b[57441;2u\x1b[u"]), "");
    }

    #[test]
    fn only_a_press_of_the_left_button_is_a_click() {
        let bytes = b"\x1b[<0;5;3M\x1b[<0;5;3m\x1b[<2;1;1M\x1b[M !\"\x1b[M#!!a";
        for cut in 0..bytes.len() {
            assert_eq!(decode(&[&bytes[..cut], &bytes[cut..]]), "(2,4)(1,0)a");
        }
    }

    #[test]
    fn a_paste_is_one_event_wherever_it_is_cut() {
        let bytes = "a\x1b[200~é\r\x1b\x1b[A\x03\x1b[201~b".as_bytes();
        for cut in 0..bytes.len() {
            assert_eq!(
                decode(&[&bytes[..cut], &bytes[cut..]]),
                r#"aPaste("é\r\u{1b}\u{1b}[A\u{3}")b"#
            );
        }
        assert_eq!(decode(&[b"\x1b[200~never closed"]), r#"Paste("never closed")"#);
    }

    #[test]
    fn none_of_a_huge_paste_becomes_keys() {
        let decoded = decode(&[PASTE_START, &[b'x'; 1 << 20], b"yyyyyyyy", PASTE_END, b"z"]);
        assert!(decoded == format!("Paste({:?})z", "x".repeat(MOST_PASTED_BYTES)));
    }

    #[test]
    fn quick_escapes_stay_apart() {
        assert_eq!(
            decode(&[b"\x1b\x1b\x1b\r\x1b\x1b[A\x1b"]),
            "<Esc><Esc><Esc><Enter><Esc><Up><Esc>"
        );
    }

    #[test]
    fn a_stray_byte_eats_no_key() {
        assert_eq!(decode(&[b"\xe9a\xffb\xc3\x1b[Ac"]), "ab<Up>c");
    }

    #[test]
    fn late_answers_are_not_keys() {
        assert_eq!(
            decode(&[b"a\x1b_Gi=31;OK\x1b\\\x1b[?62;4c\x1b[4;480;640t\x1b[?2;0;1000;1000Sb"]),
            "ab"
        );
    }

    #[test]
    fn a_lone_escape_is_answered_within_50_ms() {
        let mut decoder = Decoder::default();
        decoder.feed(b"\x1b");
        assert!(decoder.timeout().unwrap() < Duration::from_millis(50));
    }
}
