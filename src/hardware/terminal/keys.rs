//! A terminal's keyboard: the bytes that keys send, and the way back from bytes to keys.

use super::{Action, Description, code::Values};
use crate::hardware::{Key, KeyCode, cp437};

const EDITING_KEYS: [(&str, Key); 13] = [
    ("up", Key::UP),
    ("down", Key::DOWN),
    ("left", Key::LEFT),
    ("right", Key::RIGHT),
    ("home", Key::HOME),
    ("end", Key::END),
    ("page_up", Key::PAGE_UP),
    ("page_down", Key::PAGE_DOWN),
    ("insert", Key::INSERT),
    ("delete", Key::DELETE),
    ("backspace", Key::BACKSPACE),
    ("enter", Key::ENTER),
    ("back_tab", Key::TAB.with_shift()),
];

/// Period terminals have a key for each of these actions, which sends the action's own code.
const EDITING_ACTIONS: [Action; 7] = [
    Action::Home,
    Action::ClearEol,
    Action::ClearEos,
    Action::InsertLine,
    Action::DeleteLine,
    Action::InsertCharacter,
    Action::DeleteCharacter,
];

const CSI: &[u8] = b"\x1b[";

macro_rules! function_keys {
    ($($number:literal)*) => {
        [$(
            (concat!("f", $number), Key::new(KeyCode::Function($number))),
            (concat!("shift_f", $number), Key::new(KeyCode::Function($number)).with_shift()),
        )*]
    };
}

const FUNCTION_KEYS: [(&str, Key); 32] = function_keys!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16);

/// The keys that a description's `[keys]` table can name.
pub(crate) fn named_keys() -> impl Iterator<Item = (&'static str, Key)> {
    EDITING_KEYS.iter().chain(&FUNCTION_KEYS).copied()
}

impl Description {
    /// Appends what the terminal's keyboard sends for a key: nothing, if it has no such key.
    pub(crate) fn key_bytes(&self, key: Key, bytes: &mut Vec<u8>) {
        let described = |wanted| self.keys().find(|(key, _)| *key == wanted).map(|(_, sent)| sent);
        // Holding Shift, Ctrl or Alt changes nothing about an arrow on these keyboards.
        if let Some(sent) = described(key).or_else(|| described(Key::new(key.code))) {
            bytes.extend(sent);
        } else if let Some(byte) = key.to_ascii().or((key.code == KeyCode::Delete).then_some(0x7f))
        {
            // They have no Alt key either; software that wants one takes Esc first in its place.
            bytes.extend(key.alt.then_some(0x1b));
            bytes.push(byte);
        } else if self.code_page_437 {
            bytes.extend(key.typed().and_then(cp437::from_char).filter(|code| !code.is_ascii()));
        }
    }

    /// Whether Backspace and Left send the same byte, which is then read as Left.
    pub(crate) fn backspace_is_left(&self) -> bool {
        self.keys().any(|(key, bytes)| key == Key::LEFT && bytes == b"\x08")
    }
}

/// Turns the bytes that a terminal sends into keys.
///
/// Described keys win over control keys: on a TeleVideo `^L` is Right and `^H` is Left, while DEL
/// is Backspace.
#[derive(Clone, Debug)]
pub(crate) struct KeyDecoder {
    keys: Vec<(Key, Vec<u8>)>,
    /// What the editing keys send. No program has a use for them.
    editing_codes: Vec<Vec<u8>>,
    /// The terminal's keys send ANSI sequences, so the end of an undescribed key can be found.
    is_ansi: bool,
    mask: u8,
    code_page_437: bool,
    pending: Vec<u8>,
}

impl KeyDecoder {
    pub fn new(description: &Description) -> Self {
        let mut keys: Vec<_> =
            description.keys().map(|(key, bytes)| (key, bytes.to_vec())).collect();
        keys.sort_by_key(|(key, _)| named_keys().position(|(_, named)| named == *key));
        let eight_bits =
            description.code_page_437 || keys.iter().any(|(_, bytes)| !bytes.is_ascii());
        let mask = if eight_bits { 0xff } else { 0x7f };
        let editing_codes = (EDITING_ACTIONS.iter().flat_map(|&action| description.codes(action)))
            .map(|code| code.bytes(Values::NONE))
            .filter(|bytes| matches!(bytes[..], [0x1b, _]))
            .collect();
        Self {
            is_ansi: keys.iter().any(|(_, bytes)| bytes.starts_with(CSI)),
            keys,
            editing_codes,
            mask,
            code_page_437: description.code_page_437,
            pending: Vec::new(),
        }
    }

    /// From now on the bytes of a key that is not described each count as typed, for a guest that
    /// may know the key. Otherwise they are dropped, since their Esc would end a game.
    pub fn pass_unknown_keys(&mut self) {
        (self.editing_codes, self.is_ansi) = (Vec::new(), false);
    }

    /// Takes bytes as they arrive, and adds the keys that they complete.
    pub fn feed(&mut self, bytes: &[u8], keys: &mut impl Extend<Key>) {
        for byte in bytes {
            self.pending.push(byte & self.mask);
            while self.is_pending() && !self.may_grow() {
                keys.extend(self.take_key());
            }
        }
    }

    /// Whether it holds bytes that may be the start of a key, or may be Esc or Ctrl-A alone.
    pub fn is_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    /// Decodes the held bytes without waiting for more. Call it when nothing more has come for a while.
    pub fn flush(&mut self, keys: &mut impl Extend<Key>) {
        while self.is_pending() {
            keys.extend(self.take_key());
        }
    }

    fn may_grow(&self) -> bool {
        let longer =
            |bytes: &[u8]| bytes.len() > self.pending.len() && bytes.starts_with(&self.pending);
        let sequence = self.pending.strip_prefix(CSI).filter(|_| self.is_ansi);
        self.keys.iter().map(|(_, bytes)| bytes).chain(&self.editing_codes).any(|code| longer(code))
            || sequence.is_some_and(|rest| rest.len() < 16 && rest.iter().all(is_parameter))
    }

    /// The length of the whole key, not described, that the held bytes start with.
    fn unknown_key(&self) -> Option<usize> {
        if let Some(rest) = self.pending.strip_prefix(CSI).filter(|_| self.is_ansi) {
            let parameters = rest.iter().position(|byte| !is_parameter(byte))?;
            return rest[parameters].is_ascii_graphic().then_some(CSI.len() + parameters + 1);
        }
        self.editing_codes.iter().find(|code| self.pending.starts_with(code)).map(Vec::len)
    }

    fn take_key(&mut self) -> Option<Key> {
        let matching = self.keys.iter().filter(|(_, bytes)| self.pending.starts_with(bytes));
        let (key, length) =
            match (matching.rev().max_by_key(|(_, bytes)| bytes.len()), &self.pending[..]) {
                (Some((key, bytes)), _) => (Some(*key), bytes.len()),
                _ if let Some(length) = self.unknown_key() => (None, length),
                // A PC sends a zero and a scan code, which must not pass for a letter.
                (None, [0, _, ..]) if self.code_page_437 => (None, 2),
                (None, [0, ..] | []) => (None, 1),
                (None, &[byte @ 0x80..=0xff, ..]) => {
                    (self.code_page_437.then(|| Key::char(cp437::to_char(byte))), 1)
                }
                (None, &[byte, ..]) => (Some(Key::from_ascii(byte.into())), 1),
            };
        self.pending.drain(..length);
        key
    }
}

fn is_parameter(byte: &u8) -> bool {
    (b'0'..=b'?').contains(byte)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(name: &str, bytes: &[u8]) -> (String, bool) {
        let mut decoder = KeyDecoder::new(&Description::built_in(name).unwrap());
        let mut keys: Vec<Key> = Vec::new();
        bytes.chunks(1).for_each(|byte| decoder.feed(byte, &mut keys));
        let waited = decoder.is_pending();
        decoder.flush(&mut keys);
        (keys.iter().map(Key::to_string).collect(), waited)
    }

    #[test]
    fn arrows_win_over_control_keys_and_del_erases() {
        let (keys, _) = decode("tvi925", b"\x0b\x16\x08\x0c\x7f\x12\r");
        assert_eq!(keys, "<Up><Down><Left><Right><Backspace><Ctrl-r><Enter>");
        assert_eq!(decode("adm31", b"\n\x011\r").0, "<Down><F1>");
        assert_eq!(decode("vt100", b"\x08\x1bOA\x1b[A").0, "<Backspace><Up><Up>");
    }

    #[test]
    fn the_start_of_a_key_waits_and_is_then_itself() {
        assert_eq!(decode("tvi925", b"\x1b"), ("<Esc>".into(), true));
        assert_eq!(decode("tvi925", b"\x01@"), ("<Ctrl-a>@".into(), true));
        assert_eq!(decode("tvi925", b"\x1b\x1bx"), ("<Esc><Esc>x".into(), false));
    }

    #[test]
    fn parity_padding_and_unknown_scan_codes_are_not_keys() {
        assert_eq!(decode("adm3a", b"\xe1\0b").0, "ab");
        assert_eq!(decode("ansi.sys", b"\0H\0w\x82").0, "<Up>é");
    }

    #[test]
    fn a_key_that_is_not_described_is_no_esc() {
        assert_eq!(decode("vt100", b"a\x1b[3~\x1b[1;5Hb\x1b[\r").0, "ab<Esc>[<Enter>");
        assert_eq!(decode("wy50", b"a\x1bT\x1bRb").0, "ab");
    }

    #[test]
    fn every_described_key_comes_back_as_itself() {
        for name in Description::built_in_names() {
            let description = Description::built_in(name).unwrap();
            for (key, bytes) in description.keys() {
                let shared = bytes == b"\x08" && description.backspace_is_left();
                let expected = if shared { Key::LEFT } else { key };
                assert_eq!(decode(name, bytes).0, expected.to_string(), "{name}");
            }
        }
    }
}
