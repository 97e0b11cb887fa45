//! What a terminal understands and sends, as read from its TOML description.

mod built_in;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod clashes;
mod face;
mod read;
mod source;
mod spelling;
mod terminfo_names;
#[cfg(test)]
mod tests;
mod values;

pub(crate) use source::{LARGEST_DESCRIPTION, Source};

use super::{
    action::{Action, Change, SWITCHES, styles_where},
    code::{Code, Field, Form, Piece, Values},
};
use crate::hardware::{Colour, Glyph, Key, KeyCode, Style, face::Face};
use source::Place;
use std::time::Duration;

/// The distance between the usual tab stops.
pub(super) const TAB_WIDTH: usize = 8;

/// A model written in code, for a terminal that codes alone cannot describe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Model {
    /// The model that the description's own codes drive.
    Described,
    Vt100,
    XtermColor,
    AnsiSys,
    AnsiBbs,
}

/// What printing in the last column does to the cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wrap {
    /// The description does not say. The model wraps at once, and the encoder assumes nothing.
    Unknown,
    Immediate,
    /// The cursor waits in the last column, and wraps when the next character comes.
    Deferred,
    /// The cursor stays in the last column.
    None,
}

/// Whether attribute codes take a cell ("magic cookies"), and how far one then reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cookies {
    None,
    Row,
    Screen,
}

/// What becomes of a row or column beyond the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OffScreen {
    Clamp,
    Modulo,
    /// Only the bits that a counter of that size has are kept; what is still too large gives 0.
    Zero,
    /// The cursor stays where it is.
    Ignore,
}

/// Where a tab goes when no stop is left on the row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LastTab {
    LastColumn,
    OneColumn,
    Stay,
}

/// What separates the parts of a screen that is sent, by its number in `set_delimiter`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Delimiter {
    /// It stands for a protected field that is left out.
    Field,
    Line,
    ProtectedStart,
    ProtectedEnd,
    End,
}

/// Each [`Delimiter`]'s key in a description, and its usual bytes.
const DELIMITERS: [(&str, &[u8]); 5] = [
    ("field", b"\x1c"),
    ("line", b"\x1f"),
    ("protected_start", b"\x1b)"),
    ("protected_end", b"\x1b("),
    ("end", b"\r"),
];

/// How long a terminal is busy after a code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Delay {
    pub fixed: Duration,
    /// A further delay for each row that the code moves or erases.
    pub per_row: Duration,
}

impl Delay {
    pub fn for_rows(self, rows: usize) -> Duration {
        self.fixed + self.per_row * rows as u32
    }
}

/// All that a description says about one action.
#[derive(Clone, Debug, Default, PartialEq)]
struct Entry {
    codes: Vec<Code>,
    delay: Delay,
    /// The delay on a line that does not stop when the terminal sends XOFF.
    delay_without_flow: Duration,
    /// The description set the code to `false`, which also takes away an implied code.
    removed: bool,
    never_sent: bool,
    place: Place,
}

/// One terminal: the codes that it obeys, how it behaves at its edges, and the keys that it sends.
///
/// A description drives both the model of the terminal ([`device`](Self::device)) and the
/// [`Encoder`](super::Encoder) that draws on one.
///
/// ```
/// use glasstty::hardware::{Description, Device, Terminal};
///
/// let zorba = Description::parse(r"
///     name = 'Telcon Zorba'
///     clear = '\EH\EE'
///     move = '\EY{row+32}{col+32}'
/// ")?;
/// let mut terminal = Terminal::new(&zorba);
/// terminal.write(b"\x1bY!#Hello");
/// assert_eq!(terminal.frame().screen().row_text(1), "   Hello");
/// # Ok::<(), glasstty::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Description {
    name: String,
    id: String,
    /// A terminfo entry that works on it, for a system that has none named `id`.
    pub(crate) terminfo: Option<String>,
    pub(crate) model: Model,
    rows: usize,
    columns: usize,
    /// How many screens its memory holds.
    pub(crate) pages: usize,
    pub(crate) wrap: Wrap,
    /// Left from the first column goes to the end of the row above.
    pub(crate) left_wraps: bool,
    /// Left from the top left corner goes to the last cell.
    pub(crate) left_wraps_at_home: bool,
    /// Right from the last column goes to the next row.
    pub(crate) right_wraps: bool,
    /// Up from the top row goes to the last.
    pub(crate) up_wraps: bool,
    /// A line feed that scrolls also goes to the first column.
    pub(crate) scroll_returns: bool,
    pub(crate) off_screen: OffScreen,
    /// A cursor address is taken modulo these sizes before `off_screen` applies.
    pub(crate) row_modulo: Option<usize>,
    pub(crate) column_modulo: Option<usize>,
    /// There is a stop at every eighth column at power-on.
    pub(crate) starts_with_tabs: bool,
    pub(crate) last_tab: LastTab,
    /// In protect mode, `set_tab` writes a column of protected blanks.
    pub(crate) set_tab_protects: bool,
    pub(crate) clear_ends_attributes: bool,
    /// A move to the row below the last writes on the status line.
    pub(crate) status_row: bool,
    /// With the cursor on the status line, `clear` clears only that line.
    pub(crate) status_clears_alone: bool,
    /// Control codes with no meaning print the graphics of the letters 60h above them.
    pub(crate) controls_print: bool,
    pub(crate) cookies: Cookies,
    /// A cookie is protected even outside protected text.
    pub(crate) cookies_protected: bool,
    /// Attributes that one cookie holds together, so that the code of one ends the others.
    pub(crate) shared_cookie: Style,
    /// Bytes from 80h up print as the 1984 Kaypro's blocks.
    pub(crate) block_graphics: bool,
    /// Bytes from 80h up print as code page 437.
    pub(crate) code_page_437: bool,
    /// It takes ANSI colour sequences.
    pub(crate) ansi_colour: bool,
    /// The value of each of [`SWITCHES`] in the `attribute` code, or 0.
    pub(crate) attribute_bits: [u8; SWITCHES.len()],
    /// What `text_colour` and `screen_colour` choose from.
    pub(crate) palette: Vec<Colour>,
    pub(crate) face: Face,
    /// The bytes of each [`Delimiter`] at power-on.
    pub(crate) delimiters: [Vec<u8>; DELIMITERS.len()],
    /// The `{char}` that names each function key in `program_key`, alone and with Shift.
    key_codes: [Vec<u8>; 2],
    graphics_codes: Vec<u8>,
    graphics_glyphs: Vec<Glyph>,
    entries: Vec<Entry>,
    keys: Vec<(Key, Vec<u8>, Place)>,
    replies: Vec<(Code, Code, Place)>,
}

#[cfg_attr(not(feature = "cli"), allow(dead_code))]
impl Description {
    /// The terminal's own name, such as "TeleVideo 925".
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The short name: a built-in's terminfo name, or its file's name without the extension.
    pub(crate) fn id(&self) -> &str {
        &self.id
    }

    /// The height of its screen, without a status line.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width of its screen.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// What `TERM` should be for this terminal: its short name, in the letters that terminfo allows.
    pub(crate) fn terminfo_name(&self) -> String {
        let allowed =
            |c: char| if c.is_ascii_alphanumeric() || "+-._".contains(c) { c } else { '-' };
        let name: String = self.id().to_ascii_lowercase().chars().map(allowed).take(32).collect();
        let name = name.trim_start_matches(|c: char| !c.is_ascii_alphanumeric());
        if name.is_empty() { "glasstty" } else { name }.into()
    }

    /// The code to send for an action, if there is one.
    pub(crate) fn code(&self, action: Action) -> Option<&Code> {
        let entry = &self.entries[action as usize];
        entry.codes.first().filter(|_| !entry.never_sent)
    }

    /// Every code that the terminal takes for an action.
    pub(crate) fn codes(&self, action: Action) -> &[Code] {
        &self.entries[action as usize].codes
    }

    /// The delay after an action. The delays of `line_feed` and its reverse apply only when they
    /// scroll.
    pub(crate) fn delay(&self, action: Action) -> Delay {
        self.entries[action as usize].delay
    }

    /// Whether the terminal sends XOFF when it is busy, and is overrun if nothing heeds that.
    pub(crate) fn needs_flow_control(&self) -> bool {
        self.entries.iter().any(|entry| !entry.delay_without_flow.is_zero())
    }

    /// The same terminal, with the delays that it needs on a line with no flow control.
    pub(crate) fn without_flow_control(&self) -> Self {
        let mut slower = self.clone();
        for entry in &mut slower.entries {
            entry.delay.fixed = entry.delay.fixed.max(entry.delay_without_flow);
        }
        slower
    }

    /// The keys that it describes, with their bytes. If a key has two codes, the model sends the
    /// first.
    pub(crate) fn keys(&self) -> impl Iterator<Item = (Key, &[u8])> {
        self.keys.iter().map(|(key, bytes, _)| (*key, &bytes[..]))
    }

    /// Each function key that can be programmed, with the byte that names it.
    pub(super) fn programmable_keys(&self) -> impl Iterator<Item = (Key, u8)> {
        self.key_codes.iter().zip([false, true]).flat_map(|(codes, shift)| {
            let key = move |number| Key { shift, ..Key::new(KeyCode::Function(number)) };
            (1..=16).map(key).zip(codes.iter().copied())
        })
    }

    /// Questions, and what the terminal answers.
    pub(crate) fn replies(&self) -> impl Iterator<Item = (&Code, &Code)> {
        self.replies.iter().map(|(question, answer, _)| (question, answer))
    }

    /// Each byte that prints a line graphic after `graphics_on`, with its glyph.
    pub(crate) fn graphics(&self) -> impl Iterator<Item = (u8, Glyph)> {
        self.graphics_codes.iter().copied().zip(self.graphics_glyphs.iter().copied())
    }

    /// The `{bits}` of the `attribute` code for a style.
    pub(crate) fn bits_of(&self, style: Style) -> usize {
        let bits = SWITCHES.iter().zip(self.attribute_bits);
        bits.filter(|(switch, _)| style.has(switch.style))
            .fold(0, |all, (_, bit)| all | usize::from(bit))
    }

    /// What the `attribute` code does with these `{bits}`.
    pub(super) fn change_of_bits(&self, bits: usize) -> Change {
        Change {
            off: styles_where(|index, _| self.attribute_bits[index] != 0),
            on: styles_where(|index, _| bits & usize::from(self.attribute_bits[index]) != 0),
        }
    }

    /// What a code does to the attributes. One code may be the switch of several.
    pub(super) fn change_of_code(&self, code: &Code) -> Change {
        let has = |action| self.codes(action).contains(code);
        Change {
            off: styles_where(|_, switch| has(switch.off) || has(Action::AttributesOff)),
            on: styles_where(|_, switch| has(switch.on)),
        }
    }

    /// Whether its codes are ANSI's, which start with `ESC [`.
    pub(crate) fn reads_ansi(&self) -> bool {
        let moves = self.code(Action::Move).map(|code| code.bytes(Values::NONE));
        moves.is_some_and(|bytes| matches!(bytes[..], [0x1b, b'[', ..] | [0x9b, ..]))
    }

    /// Whether some code starts with this byte. Such a byte cannot be printed.
    pub(crate) fn starts_a_code(&self, byte: u8) -> bool {
        let mut codes = self.entries.iter().flat_map(|entry| &entry.codes);
        codes.any(|code| code.pieces()[0] == Piece::Byte(byte))
    }

    /// Whether a tab goes to the next eighth column, once [`tab_setup`](Self::tab_setup) is sent.
    pub(crate) fn has_tab_stops(&self) -> bool {
        let has = |action| self.code(action).is_some();
        has(Action::Tab) && (self.starts_with_tabs || has(Action::SetTab))
    }

    /// The bytes that set a tab stop at every eighth column and go home, if the terminal starts
    /// with no stops.
    #[cfg_attr(not(all(unix, feature = "cli")), allow(dead_code, reason = "only `run` needs it"))]
    pub(crate) fn tab_setup(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        if let (Some(moves), Some(set_tab), false) =
            (self.code(Action::Move), self.code(Action::SetTab), self.starts_with_tabs)
        {
            for column in (0..self.columns).step_by(TAB_WIDTH).skip(1) {
                moves.write(Values::at(0, column), &mut bytes);
                set_tab.write(Values::NONE, &mut bytes);
            }
            moves.write(Values::NONE, &mut bytes);
        }
        bytes
    }

    /// Whether some code cannot cross a line of seven data bits.
    pub(crate) fn needs_eight_bits(&self) -> bool {
        let highest = |piece: &Piece| match *piece {
            Piece::Byte(byte) => byte.into(),
            Piece::Number { field, offset, form: Form::Byte } => {
                usize::from(offset) + self.largest(field)
            }
            _ => 0,
        };
        let drawing = Action::ALL.iter().filter(|action| !action.is_operating());
        let sent = drawing.flat_map(|&action| self.codes(action));
        sent.flat_map(Code::pieces).any(|piece| highest(piece) > 0x7f)
            || !self.graphics_codes.is_ascii()
    }

    /// The largest value that an encoder puts in a field.
    fn largest(&self, field: Field) -> usize {
        match field {
            Field::Row | Field::EndRow => self.rows - 1,
            Field::Column | Field::EndColumn => self.columns - 1,
            Field::Count => self.rows.max(self.columns) - 1,
            Field::Bits => self.attribute_bits.iter().fold(0, |all, bit| all | bit).into(),
            Field::Page => self.pages - 1,
            Field::Character | Field::Colour => 0,
        }
    }

    /// A copy that sends only clear, move, clear to end of line, BS, CR, LF and BEL, with no delays.
    pub(super) fn basic(&self) -> Self {
        let mut basic = Self { code_page_437: false, ansi_colour: false, ..self.clone() };
        for (&action, entry) in Action::ALL.iter().zip(&mut basic.entries) {
            entry.delay = Delay::default();
            let control = action.implied().map(|byte| Code::from_bytes(&[byte]));
            match entry.codes.iter().position(|code| Some(code) == control.as_ref()) {
                Some(index) => entry.codes.swap(0, index),
                None => {
                    entry.never_sent |=
                        !matches!(action, Action::Clear | Action::Move | Action::ClearEol)
                }
            }
        }
        basic
    }

    /// The bits of each received byte that the terminal looks at.
    pub(super) fn mask(&self) -> u8 {
        let prints_high_bytes = self.code_page_437 || self.block_graphics;
        if prints_high_bytes || self.needs_eight_bits() { 0xff } else { 0x7f }
    }
}
