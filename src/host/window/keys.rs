//! Makes keys out of the two things that minifb reports: keys going down and up, named as on a US
//! keyboard, and the characters that the user's layout makes of them.
//!
//! Text comes from the characters. Keys that have none, and what is held, come from the rest.

use crate::{
    display::MouseReport,
    hardware::key::{Key, KeyCode},
};
use minifb::Key as Cap;
use std::{cell::RefCell, collections::VecDeque, rc::Rc};

/// The Cyrillic letters on the keys from A to Z, so that Ctrl and Alt commands work there too.
const CYRILLIC: &str = "фисвуапршолдьтщзйкыегмцчня";

/// What X11 is told to type for the keypad's Del. With no Ctrl held, no other key types it.
pub(super) const KEYPAD_DELETE: char = '\x04';

/// What the user did, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WindowInput {
    Key(Key),
    Copy,
    Paste,
    Mouse(MouseReport),
}

#[derive(Clone, Default)]
pub(super) struct Keyboard(Rc<RefCell<Decoder>>);

impl Keyboard {
    /// No more events are on their way.
    pub fn settle(&self) {
        self.0.borrow_mut().settle();
    }

    /// The window has lost the keyboard, and will not hear of keys that come up.
    pub fn release_all(&self) {
        self.0.borrow_mut().held.clear();
    }

    /// Makes 1 to 9 of the keypad move with Num Lock on too. Its 5 is then `.`, for staying put.
    pub fn set_keypad_moves(&self, moves: bool) {
        self.0.borrow_mut().keypad_moves = moves;
    }

    pub fn is_empty(&self) -> bool {
        self.0.borrow().queue.is_empty()
    }

    /// The mouse shares the queue, so that a click keeps its place among the keys.
    pub fn push_mouse(&self, report: MouseReport) {
        self.settle();
        self.0.borrow_mut().queue.push_back(WindowInput::Mouse(report));
    }

    pub fn take(&self) -> Option<WindowInput> {
        self.0.borrow_mut().queue.pop_front()
    }
}

impl minifb::InputCallback for Keyboard {
    fn add_char(&mut self, code: u32) {
        if let Some(character) = char::from_u32(code) {
            self.0.borrow_mut().character(character);
        }
    }

    fn set_key_state(&mut self, cap: Cap, down: bool) {
        let mut decoder = self.0.borrow_mut();
        decoder.cap(cap, down);
        #[cfg(target_os = "macos")]
        if decoder.ctrl()
            && decoder.pressed.is_some()
            && let Some(letter) = super::macos::unmodified_character()
            && letter.is_ascii_alphabetic()
        {
            decoder.character(letter.to_ascii_lowercase());
        }
    }
}

#[derive(Default)]
struct Decoder {
    queue: VecDeque<WindowInput>,
    /// The modifiers that are down.
    held: Vec<Cap>,
    /// A key that has just gone down, whose character may be next.
    pressed: Option<Cap>,
    keypad_moves: bool,
}

impl Decoder {
    fn cap(&mut self, cap: Cap, down: bool) {
        use Cap::*;
        self.settle();
        match cap {
            LeftShift | RightShift | LeftCtrl | RightCtrl | LeftAlt | RightAlt => {
                self.set_held(cap, down)
            }
            LeftSuper | RightSuper if cfg!(target_os = "macos") => self.set_held(cap, down),
            _ => self.pressed = down.then_some(cap),
        }
    }

    fn set_held(&mut self, cap: Cap, down: bool) {
        self.held.retain(|&held| held != cap);
        self.held.extend(down.then_some(cap));
    }

    /// The key that went down has brought no character.
    fn settle(&mut self) {
        let Some(cap) = self.pressed.take() else { return };
        let command = latin(cap).filter(|_| self.ctrl() || self.alt()).map(KeyCode::Char);
        let centre = (self.keypad_moves && cap == Cap::NumPad5).then_some(KeyCode::Char('.'));
        if let Some(code) = named(cap).or(keypad(cap)).or(centre).or(command) {
            let key = self.held_with(code);
            self.push(Key { keypad: cap == Cap::NumPadEnter, ..key });
        }
    }

    fn character(&mut self, character: char) {
        // macOS gives its function keys characters in the private use area.
        let is_text = !character.is_control() && !('\u{f700}'..='\u{f8ff}').contains(&character);
        let is_move = |cap| place_in(cap, Cap::NumPad1, Cap::NumPad9).is_some();
        match self.pressed {
            Some(cap) if self.keypad_moves && is_move(cap) && character.is_ascii_digit() => {
                return self.settle();
            }
            Some(cap) if keypad(cap).is_some() && matches!(character, '0'..='9' | '.' | ',') => {}
            Some(cap) if named(cap).or(keypad(cap)).is_some() => {
                self.settle();
                // Text here is from another key, one that minifb has no name for.
                if !is_text {
                    return;
                }
            }
            _ => {}
        }
        let cap = self.pressed.take();
        let (ctrl, alt) = (self.ctrl(), self.alt());
        // AltGr is Ctrl with Alt on Windows. On macOS, Option types what a layout has no key for.
        let is_third_level = (cfg!(windows) && ctrl && alt)
            || (cfg!(target_os = "macos") && !ctrl && character.is_ascii());
        match character {
            _ if is_text && (is_third_level || !(ctrl || alt)) => {
                let keypad = cap.is_some_and(is_on_keypad);
                self.push(Key { keypad, ..Key::char(character) });
            }
            KEYPAD_DELETE if !ctrl => self.press(KeyCode::Delete),
            '\x01'..='\x1a' if ctrl => self.press(KeyCode::Char((character as u8 + 0x60) as char)),
            '\0'..='\x1f' | '\x7f' => {
                self.push(Key { alt, ..Key::from_ascii(character) });
            }
            ' '..='~' => self.press(KeyCode::Char(character)),
            _ if is_text => {
                let meant = cap.and_then(latin).or(under_cyrillic(character)).unwrap_or(character);
                self.press(KeyCode::Char(meant));
            }
            _ => {}
        }
    }

    /// Queues a key with whatever is held.
    fn press(&mut self, code: KeyCode) {
        self.push(self.held_with(code));
    }

    /// A `Key` cannot say that Shift was held with a letter, so copying and pasting are found here.
    fn push(&mut self, key: Key) {
        let shift = self.holds([Cap::LeftShift, Cap::RightShift]);
        // macOS gives a character for Cmd with a key, which is never meant as text.
        let command = self.holds([Cap::LeftSuper, Cap::RightSuper]);
        self.queue.push_back(match (key.code, key.ctrl, shift) {
            (KeyCode::Char('c'), ..) if command => WindowInput::Copy,
            (KeyCode::Char('v'), ..) if command => WindowInput::Paste,
            _ if command => return,
            (KeyCode::Char('c'), true, true) => WindowInput::Copy,
            (KeyCode::Char('v'), true, true) | (KeyCode::Insert, false, true) => WindowInput::Paste,
            _ => WindowInput::Key(key),
        });
    }

    fn held_with(&self, code: KeyCode) -> Key {
        let mut key = Key { alt: self.alt(), ..Key::new(code) };
        if self.ctrl() {
            key = key.with_ctrl();
        }
        if self.holds([Cap::LeftShift, Cap::RightShift]) {
            key = key.with_shift();
        }
        key
    }

    fn ctrl(&self) -> bool {
        self.holds([Cap::LeftCtrl, Cap::RightCtrl])
    }

    fn alt(&self) -> bool {
        self.holds([Cap::LeftAlt, Cap::RightAlt])
    }

    fn holds(&self, either: [Cap; 2]) -> bool {
        either.iter().any(|cap| self.held.contains(cap))
    }
}

fn named(cap: Cap) -> Option<KeyCode> {
    use Cap::*;
    Some(match cap {
        Enter | NumPadEnter => KeyCode::Enter,
        Escape => KeyCode::Esc,
        Tab => KeyCode::Tab,
        Backspace => KeyCode::Backspace,
        Up => KeyCode::Up,
        Down => KeyCode::Down,
        Left => KeyCode::Left,
        Right => KeyCode::Right,
        Home => KeyCode::Home,
        End => KeyCode::End,
        PageUp => KeyCode::PageUp,
        PageDown => KeyCode::PageDown,
        Insert => KeyCode::Insert,
        Delete => KeyCode::Delete,
        _ => KeyCode::Function(place_in(cap, F1, F12)? + 1),
    })
}

fn is_on_keypad(cap: Cap) -> bool {
    place_in(cap, Cap::NumPad0, Cap::NumPadEnter).is_some()
}

/// What a key of the keypad does when it types no digit.
fn keypad(cap: Cap) -> Option<KeyCode> {
    Some(match cap {
        Cap::NumPad0 => KeyCode::Insert,
        Cap::NumPad1 => KeyCode::End,
        Cap::NumPad2 => KeyCode::Down,
        Cap::NumPad3 => KeyCode::PageDown,
        Cap::NumPad4 => KeyCode::Left,
        Cap::NumPad6 => KeyCode::Right,
        Cap::NumPad7 => KeyCode::Home,
        Cap::NumPad8 => KeyCode::Up,
        Cap::NumPad9 => KeyCode::PageUp,
        Cap::NumPadDot => KeyCode::Delete,
        _ => return None,
    })
}

/// The character on a key, for commands where the layout gives none or a foreign one.
fn latin(cap: Cap) -> Option<char> {
    let letter = place_in(cap, Cap::A, Cap::Z).map(|place| b'a' + place);
    let digit = place_in(cap, Cap::Key0, Cap::Key9).map(|place| b'0' + place);
    letter.or(digit).map(char::from).or(match cap {
        Cap::Minus => Some('-'),
        Cap::Equal => Some('='),
        Cap::Space => Some(' '),
        Cap::LeftBracket => Some('['),
        Cap::Backslash => Some('\\'),
        Cap::RightBracket => Some(']'),
        _ => None,
    })
}

fn place_in(cap: Cap, first: Cap, last: Cap) -> Option<u8> {
    (first as u8..=last as u8).contains(&(cap as u8)).then(|| cap as u8 - first as u8)
}

fn under_cyrillic(letter: char) -> Option<char> {
    let letter = letter.to_lowercase().next()?;
    CYRILLIC
        .chars()
        .zip('a'..='z')
        .find(|&(cyrillic, _)| cyrillic == letter)
        .map(|(_, latin)| latin)
}

#[cfg(test)]
mod tests {
    use super::*;
    use Report::*;

    #[derive(Clone, Copy)]
    enum Report {
        Down(Cap),
        Up(Cap),
        Text(char),
    }

    /// The keys as a script would spell them.
    fn decode(reports: &[Report]) -> String {
        decode_with(Decoder::default(), reports)
    }

    fn decode_with(mut decoder: Decoder, reports: &[Report]) -> String {
        for report in reports {
            match *report {
                Down(cap) => decoder.cap(cap, true),
                Up(cap) => decoder.cap(cap, false),
                Text(character) => decoder.character(character),
            }
        }
        decoder.settle();
        let spelt = |input: &WindowInput| match input {
            WindowInput::Key(key) => key.to_string(),
            other => format!("{other:?}"),
        };
        decoder.queue.iter().map(spelt).collect()
    }

    #[test]
    fn text_follows_the_layout_and_not_the_key() {
        assert_eq!(
            decode(&[Down(Cap::Y), Text('z'), Text('ж'), Down(Cap::Key1), Text('&')]),
            "zж&"
        );
        assert_eq!(decode(&[Down(Cap::Equal), Up(Cap::Equal), Down(Cap::E), Text('é')]), "é");
        assert_eq!(
            decode(&[Down(Cap::Left), Text('ж'), Down(Cap::NumPad8), Text('ß')]),
            "<Left>ж<Up>ß"
        );
    }

    #[test]
    fn a_named_key_counts_once_with_or_without_a_character() {
        assert_eq!(decode(&[Down(Cap::Enter), Text('\r'), Down(Cap::Enter)]), "<Enter><Enter>");
        assert_eq!(
            decode(&[Down(Cap::Up), Text('\u{f700}'), Down(Cap::F1), Down(Cap::F12)]),
            "<Up><F1><F12>"
        );
        assert_eq!(decode(&[Down(Cap::Delete), Text('\x7f')]), "<Del>");
    }

    #[test]
    fn the_keypad_types_or_moves_as_num_lock_says() {
        let reports =
            [Down(Cap::NumPad7), Text('7'), Down(Cap::NumPad7), Down(Cap::NumPadDot), Text('\x7f')];
        assert_eq!(decode(&reports), "<Keypad-7><Home><Del>");
    }

    #[test]
    fn a_program_can_have_the_keypad_move_with_num_lock_on() {
        let caps = [Cap::NumPad1, Cap::NumPad5, Cap::NumPad9, Cap::NumPad0, Cap::Key2];
        let pairs = caps.into_iter().zip("15902".chars());
        let mut reports = Vec::from_iter(pairs.flat_map(|(cap, digit)| [Down(cap), Text(digit)]));
        reports.extend([Down(Cap::NumPad5), Down(Cap::LeftShift), Down(Cap::NumPad6), Text('6')]);
        let decoder = Decoder { keypad_moves: true, ..Decoder::default() };
        assert_eq!(decode_with(decoder, &reports), "<End>.<PgUp><Keypad-0>2.<Shift-Right>");
    }

    #[test]
    fn cmd_copies_and_pastes_and_types_nothing() {
        let decoder = Decoder { held: vec![Cap::LeftSuper], ..Decoder::default() };
        let reports = [Down(Cap::W), Text('w'), Down(Cap::C), Text('c'), Down(Cap::V), Text('v')];
        assert_eq!(decode_with(decoder, &reports), "CopyPaste");
    }

    #[test]
    fn commands_work_whatever_character_comes_with_them() {
        for (held, rest, expected) in [
            (Cap::LeftCtrl, &[Down(Cap::H), Text('\x08')][..], "<Ctrl-h>"),
            (Cap::LeftCtrl, &[Down(Cap::C)], "<Ctrl-c>"),
            (Cap::RightCtrl, &[Text('с')], "<Ctrl-c>"),
            (Cap::LeftCtrl, &[Down(Cap::RightBracket), Text('\x1d')], "<Ctrl-]>"),
            (Cap::LeftAlt, &[Down(Cap::X), Text('≈')], "<Alt-x>"),
            (Cap::LeftAlt, &[Text('ч')], "<Alt-x>"),
            (
                Cap::LeftAlt,
                &[Down(Cap::Minus), Up(Cap::LeftAlt), Down(Cap::S), Text('s')],
                "<Alt-->s",
            ),
            (Cap::LeftShift, &[Down(Cap::Left), Down(Cap::A), Text('A')], "<Shift-Left>A"),
            (Cap::LeftAlt, &[Down(Cap::RightAlt), Up(Cap::LeftAlt), Down(Cap::Key1)], "<Alt-1>"),
        ] {
            let reports: Vec<_> = std::iter::once(Down(held)).chain(rest.iter().copied()).collect();
            assert_eq!(decode(&reports), expected);
        }
    }
}
