//! Keys as programs see them: decoded, and the same from every host.

use std::fmt;

/// A key of the keyboard, apart from what was held with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names are the description")]
pub enum KeyCode {
    /// A printable character, Shift already applied.
    Char(char),
    Enter,
    Esc,
    Tab,
    Backspace,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
    Insert,
    Delete,
    /// F1 is `Function(1)`.
    Function(u8),
}

/// The names that key scripts use.
pub(crate) const KEY_NAMES: [(&str, KeyCode); 16] = [
    ("Enter", KeyCode::Enter),
    ("Esc", KeyCode::Esc),
    ("Tab", KeyCode::Tab),
    ("Backspace", KeyCode::Backspace),
    ("Space", KeyCode::Char(' ')),
    ("lt", KeyCode::Char('<')),
    ("Up", KeyCode::Up),
    ("Down", KeyCode::Down),
    ("Left", KeyCode::Left),
    ("Right", KeyCode::Right),
    ("Home", KeyCode::Home),
    ("End", KeyCode::End),
    ("PgUp", KeyCode::PageUp),
    ("PgDn", KeyCode::PageDown),
    ("Ins", KeyCode::Insert),
    ("Del", KeyCode::Delete),
];

/// One key press. The constants can stand in patterns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Key {
    /// Which key.
    pub code: KeyCode,
    /// Ctrl was held. A letter is then in lower case.
    pub ctrl: bool,
    /// Alt was held.
    pub alt: bool,
    /// Shift was held. Never set for a character.
    pub shift: bool,
    /// It is on the numeric keypad. Only a guest's terminal is told so.
    pub(crate) keypad: bool,
}

#[allow(missing_docs, reason = "the names are the description")]
impl Key {
    pub const ENTER: Self = Self::new(KeyCode::Enter);
    pub const ESC: Self = Self::new(KeyCode::Esc);
    pub const TAB: Self = Self::new(KeyCode::Tab);
    pub const BACKSPACE: Self = Self::new(KeyCode::Backspace);
    pub const SPACE: Self = Self::char(' ');
    pub const UP: Self = Self::new(KeyCode::Up);
    pub const DOWN: Self = Self::new(KeyCode::Down);
    pub const LEFT: Self = Self::new(KeyCode::Left);
    pub const RIGHT: Self = Self::new(KeyCode::Right);
    pub const HOME: Self = Self::new(KeyCode::Home);
    pub const END: Self = Self::new(KeyCode::End);
    pub const PAGE_UP: Self = Self::new(KeyCode::PageUp);
    pub const PAGE_DOWN: Self = Self::new(KeyCode::PageDown);
    pub const INSERT: Self = Self::new(KeyCode::Insert);
    pub const DELETE: Self = Self::new(KeyCode::Delete);
    pub const F1: Self = Self::new(KeyCode::Function(1));
    pub const CTRL_C: Self = Self::char('c').with_ctrl();
}

impl Key {
    #[cfg_attr(not(feature = "machine"), allow(dead_code))]
    pub(crate) const LINE_FEED: Self = Self::char('j').with_ctrl();

    /// The key alone.
    pub const fn new(code: KeyCode) -> Self {
        Self { code, ctrl: false, alt: false, shift: false, keypad: false }
    }

    /// The key that types a printable character.
    pub const fn char(character: char) -> Self {
        Self::new(KeyCode::Char(character))
    }

    /// The key that sends this character on an ASCII keyboard, control codes included.
    pub const fn from_ascii(character: char) -> Self {
        match character {
            '\r' | '\n' => Self::ENTER,
            '\t' => Self::TAB,
            '\x1b' => Self::ESC,
            '\x08' | '\x7f' => Self::BACKSPACE,
            '\0'..='\x1f' => Self::char((character as u8 + 0x40) as char).with_ctrl(),
            _ => Self::char(character),
        }
    }

    /// The same key with Ctrl held.
    pub const fn with_ctrl(mut self) -> Self {
        if let KeyCode::Char(character) = self.code {
            self.code = KeyCode::Char(character.to_ascii_lowercase());
        }
        self.ctrl = true;
        self
    }

    /// The same key with Alt held.
    pub const fn with_alt(mut self) -> Self {
        self.alt = true;
        self
    }

    /// The same key with Shift held.
    pub const fn with_shift(mut self) -> Self {
        match self.code {
            KeyCode::Char(_) if self.ctrl => {}
            KeyCode::Char(character) => self.code = KeyCode::Char(character.to_ascii_uppercase()),
            _ => self.shift = true,
        }
        self
    }

    /// The same key on the numeric keypad, for a host to report. Only a guest's terminal is told so.
    pub const fn on_keypad(mut self) -> Self {
        self.keypad = true;
        self
    }

    /// The character it types, if neither Ctrl nor Alt was held.
    pub const fn typed(self) -> Option<char> {
        match self.code {
            KeyCode::Char(character) if !self.ctrl && !self.alt => Some(character),
            _ => None,
        }
    }

    /// The byte that an ASCII keyboard sends for it, whatever Alt does. Backspace is BS.
    pub const fn to_ascii(self) -> Option<u8> {
        match self.code {
            KeyCode::Enter => Some(b'\r'),
            KeyCode::Esc => Some(0x1b),
            KeyCode::Tab => Some(b'\t'),
            KeyCode::Backspace => Some(0x08),
            KeyCode::Char(held @ (' ' | '@'..='_' | 'a'..='z')) if self.ctrl => {
                Some(held as u8 & 0x1f)
            }
            KeyCode::Char(character @ ' '..='~') => Some(character as u8),
            _ => None,
        }
    }
}

impl fmt::Display for Key {
    /// As a key script spells it: `x`, `<Up>`, `<Alt-x>`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(character) = self.typed().filter(|&character| character != '<' && !self.keypad)
        {
            return write!(f, "{character}");
        }
        f.write_str("<")?;
        let shift = self.shift || matches!(self.code, KeyCode::Char('A'..='Z'));
        for (held, name) in
            [(self.ctrl, "Ctrl-"), (self.alt, "Alt-"), (shift, "Shift-"), (self.keypad, "Keypad-")]
        {
            if held {
                f.write_str(name)?;
            }
        }
        match (KEY_NAMES.iter().find(|(_, code)| *code == self.code), self.code) {
            (Some((name, _)), _) => write!(f, "{name}>"),
            (None, KeyCode::Char(character)) => write!(f, "{character}>"),
            (None, KeyCode::Function(number)) => write!(f, "F{number}>"),
            (None, other) => write!(f, "{other:?}>"),
        }
    }
}
