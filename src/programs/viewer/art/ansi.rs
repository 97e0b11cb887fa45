//! Text and escape sequences, read as art editors read them and not as ANSI.SYS did.

use super::{
    Parsed,
    colours::ChosenColours,
    conventions::{Conventions, LoneReturn},
    encoding::{BYTE_ORDER_MARK, Encoding},
    habits::Habits,
    sheet::{Mark, Sheet},
};
use crate::{
    error::remedy,
    hardware::{Cell, Font, Glyph, Position},
    text::counted,
};
use unicode_width::UnicodeWidthChar;

/// Ctrl-Z.
pub(super) const END_MARK: u8 = 0x1a;
const ESC: u8 = 0x1b;
const BEL: u8 = 0x07;
/// Ctrl-N.
const END_OF_MUSIC: u8 = 0x0e;
/// Numbers stop growing here, far past the edge of any picture.
const LARGEST_NUMBER: usize = 99_999;
const MOST_PARAMETERS: usize = 64;
/// The modes of `h` and `l` that change a picture.
const WRAP: usize = 7;
const ICE_COLOURS: usize = 33;

/// The text, and whatever follows the mark that ends it.
pub(super) fn split_at_end_mark(bytes: &[u8]) -> (&[u8], &[u8]) {
    let end = bytes.iter().position(|&byte| byte == END_MARK);
    end.map_or((bytes, &[]), |end| (&bytes[..end], &bytes[end + 1..]))
}

pub(super) struct ArtInterpreter<'a> {
    text: &'a [u8],
    /// The offset of the next byte.
    offset: usize,
    conventions: Conventions,
    pub sheet: Sheet,
    /// Its column is the sheet's width while a full row waits to wrap.
    cursor: Position,
    saved_cursor: Position,
    wraps: bool,
    colours: ChosenColours,
    last_glyph: Glyph,
    parameters: Vec<usize>,
    /// Whether the file has turned iCE colours on. It turns them off again at its end.
    pub asks_for_ice: bool,
    /// The last row was filled, and the cursor has not moved since it wrapped.
    has_just_wrapped: bool,
    /// A line end came right after such a row, and the cursor has not moved since.
    has_just_skipped_row: bool,
    pub habits: Habits,
    departures: Departures,
}

/// What was met that does not show as it was meant to.
#[derive(Default)]
struct Departures {
    unknown_sequences: usize,
    missing_characters: usize,
    /// Lines that reached the last column and went on in a new row.
    wrapped_lines: usize,
    line_has_wrapped: bool,
}

impl<'a> ArtInterpreter<'a> {
    pub fn new(text: &'a [u8], conventions: Conventions) -> Self {
        Self {
            text: text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text),
            offset: 0,
            conventions,
            sheet: Sheet::new(conventions.columns),
            cursor: Position::HOME,
            saved_cursor: Position::HOME,
            wraps: true,
            colours: ChosenColours::default(),
            last_glyph: Glyph::SPACE,
            parameters: Vec::new(),
            asks_for_ice: false,
            has_just_wrapped: false,
            has_just_skipped_row: false,
            habits: Habits::default(),
            departures: Departures::default(),
        }
    }

    pub fn length(&self) -> usize {
        self.text.len()
    }

    /// Draws everything that starts before this byte of the text.
    pub fn run_to(&mut self, end: usize) -> Parsed<()> {
        while self.offset < end.min(self.text.len()) {
            if self.conventions.wraps_at_once {
                self.wrap_if_full();
            }
            self.offset += self.step(&self.text[self.offset..])?;
        }
        Ok(())
    }

    pub fn notes(&self, width_is_stated: bool) -> Vec<String> {
        let Departures { unknown_sequences, missing_characters, wrapped_lines, .. } =
            self.departures;
        let Habits { has_music, lines, .. } = self.habits;
        let columns = self.conventions.columns;
        // A drawing may leave its rows to wrap, and then has few line ends or none.
        let seems_wider = !width_is_stated
            && wrapped_lines > 0
            && (self.conventions.has_tab_stops || lines > 3 && wrapped_lines * 10 > lines * 9);
        let mut notes = Vec::new();
        if has_music {
            notes.push("its music is not played".into());
        }
        if unknown_sequences > 0 {
            let sequences = counted(unknown_sequences, "unknown escape sequence");
            notes.push(format!("{sequences} had no effect"));
        }
        if missing_characters > 0 {
            let characters = counted(missing_characters, "character");
            notes.push(format!("the PC's font has no picture for {characters}"));
        }
        if seems_wider {
            notes.push(format!(
                "it does not say how wide it is, and {} wrapped at {columns} columns{}",
                counted(wrapped_lines, "line"),
                remedy!("; --columns sets another width")
            ));
        }
        notes
    }

    /// Acts on the character or sequence that `rest` starts with, and gives its length.
    fn step(&mut self, rest: &[u8]) -> Parsed<usize> {
        match *rest {
            [b'\r', b'\n', ..] => self.cursor.column = 0,
            [b'\r', ..] => match self.conventions.lone_return {
                LoneReturn::ReturnsToMargin => self.cursor.column = 0,
                LoneReturn::StartsLine => self.start_line(),
                LoneReturn::IsIgnored => {}
            },
            [b'\n', ..] => self.start_line(),
            [b'\t', ..] if self.conventions.has_tab_stops => {
                self.cursor.column =
                    (self.cursor.column + 1).next_multiple_of(8).min(self.conventions.columns);
            }
            [ESC, b'[', ref body @ ..] => return Ok(2 + self.control_sequence(body)?),
            [ESC, ref body @ ..] if let Some(length) = other_sequence(body) => {
                self.departures.unknown_sequences += 1;
                self.habits.note_short_sequence(body);
                return Ok(1 + length);
            }
            [0x80..=0xff, ..] if self.conventions.encoding == Encoding::Utf8 => {
                let start = rest[..rest.len().min(4)].utf8_chunks().next();
                let character = start.and_then(|start| start.valid().chars().next());
                self.print_character(character.unwrap_or(char::REPLACEMENT_CHARACTER))?;
                return Ok(character.map_or(1, char::len_utf8));
            }
            [code, ..] if let Some(character) = self.conventions.encoding.character(code) => {
                self.print_character(character)?
            }
            [code, ..] => self.print(Glyph::from_code(code))?,
            [] => {}
        }
        Ok(1)
    }

    fn start_line(&mut self) {
        self.cursor = Position::new(self.cursor.row + 1, 0);
        self.has_just_skipped_row = std::mem::take(&mut self.has_just_wrapped);
        self.habits.full_lines += usize::from(self.has_just_skipped_row);
        self.habits.lines += 1;
        self.departures.line_has_wrapped = false;
    }

    fn wrap_if_full(&mut self) {
        if self.cursor.column >= self.conventions.columns {
            self.cursor = match self.wraps {
                true => Position::new(self.cursor.row + 1, 0),
                false => Position::new(self.cursor.row, self.conventions.columns - 1),
            };
            self.has_just_wrapped = self.wraps;
            let is_first = !std::mem::replace(&mut self.departures.line_has_wrapped, true);
            self.departures.wrapped_lines += usize::from(is_first);
        }
    }

    fn print(&mut self, glyph: Glyph) -> Parsed<()> {
        self.wrap_if_full();
        self.habits.leaves_rows_to_wrap |= std::mem::take(&mut self.has_just_wrapped);
        self.has_just_skipped_row = false;
        self.sheet.fill(self.cursor, 1, self.mark(glyph))?;
        self.cursor.column += 1;
        self.last_glyph = glyph;
        Ok(())
    }

    fn mark(&self, glyph: Glyph) -> Mark {
        Mark { cell: Cell::new(glyph, self.colours.pen()), own_colours: self.colours.own() }
    }

    /// Keeps the columns after it where a terminal would have them.
    fn print_character(&mut self, character: char) -> Parsed<()> {
        let (font, unknown) = (Font::built_in_8x16(), Glyph::from_code(b'?'));
        let width = character.width().unwrap_or(1);
        let glyph = if width == 1 { Glyph::from_char(character) } else { unknown };
        self.departures.missing_characters += usize::from(font.rows(glyph) == font.rows(unknown));
        (0..width).try_for_each(|_| self.print(glyph))
    }

    /// Carries out the sequence whose `ESC [` comes before `body`, and gives the length of the rest.
    fn control_sequence(&mut self, body: &[u8]) -> Parsed<usize> {
        if let Some(length) = music(body) {
            self.habits.has_music = true;
            return Ok(length);
        }
        let middle = &body[..body.iter().take_while(|byte| matches!(byte, b' '..=b'?')).count()];
        let Some(&last @ b'@'..=b'~') = body.get(middle.len()) else {
            self.departures.unknown_sequences += 1;
            return Ok(middle.len());
        };
        let is_mode = matches!(last, b'h' | b'l');
        let numbers = if let [b'?' | b'=', numbers @ ..] = middle
            && is_mode
        {
            numbers
        } else {
            middle
        };
        let before = self.cursor;
        if !(self.read_parameters(numbers) && self.command(last)?) {
            self.departures.unknown_sequences += 1;
        }
        self.habits.note_control_sequence(middle, &self.parameters, last);
        if self.cursor != before {
            self.habits.note_move(before, self.cursor, self.has_just_skipped_row);
            (self.has_just_wrapped, self.has_just_skipped_row) = (false, false);
        }
        Ok(middle.len() + 1)
    }

    /// False if there is anything but numbers. A missing one is 0.
    fn read_parameters(&mut self, numbers: &[u8]) -> bool {
        let number = |digits: &[u8]| {
            digits
                .iter()
                .fold(0, |value, digit| (value * 10 + usize::from(digit & 15)).min(LARGEST_NUMBER))
        };
        self.parameters.clear();
        for parameter in numbers.split(|&byte| byte == b';').take(MOST_PARAMETERS) {
            // `38:2::R:G:B` leaves out a colour space that `38;2;R;G;B` has no place for.
            let parts = parameter.split(|&byte| byte == b':').take(MOST_PARAMETERS);
            self.parameters
                .extend(parts.filter(|part| !part.is_empty() || parameter.is_empty()).map(number));
        }
        !self.parameters.is_empty() && numbers.iter().all(|byte| matches!(byte, b'0'..=b';'))
    }

    /// False if there is no such command.
    fn command(&mut self, last: u8) -> Parsed<bool> {
        let (Position { row, column }, columns) = (self.cursor, self.conventions.columns);
        let count = self.parameters[0].max(1);
        let place =
            |row: usize, column: usize| Position::new(row - 1, column.clamp(1, columns) - 1);
        let blank = self.mark(Glyph::SPACE);
        match (last, &self.parameters[..]) {
            (b'A', _) => self.cursor.row = row.saturating_sub(count),
            (b'B', _) => self.cursor.row += count,
            (b'C', _) => self.cursor.column = (column + count).min(columns),
            (b'D', _) => self.cursor.column = column.min(columns - 1).saturating_sub(count),
            (b'E', _) => self.cursor = Position::new(row + count, 0),
            (b'F', _) => self.cursor = Position::new(row.saturating_sub(count), 0),
            (b'G', _) => self.cursor = place(row + 1, count),
            (b'd', _) => self.cursor = place(count, column + 1),
            (b'H' | b'f', numbers) => {
                self.cursor = place(count, numbers.get(1).copied().unwrap_or(1))
            }
            (b's', _) => self.saved_cursor = self.cursor,
            (b'u', _) => self.cursor = self.saved_cursor,
            (b'J', [0]) => {
                self.sheet.remove_rows_from(row + 1);
                self.sheet.erase(self.cursor, columns, Mark::BLANK)?;
            }
            (b'J', [1]) => {
                self.sheet.remove_rows_before(row);
                self.sheet.erase(Position::new(row, 0), column + 1, Mark::BLANK)?;
            }
            (b'J', _) => {
                self.sheet.clear();
                self.cursor = Position::HOME;
            }
            (b'K', [0]) => self.sheet.erase(self.cursor, columns, blank)?,
            (b'K', [1]) => self.sheet.erase(Position::new(row, 0), column + 1, blank)?,
            (b'K', _) => self.sheet.erase(Position::new(row, 0), columns, blank)?,
            (b'X', _) => self.sheet.erase(self.cursor, count, blank)?,
            (b'b', _) => {
                self.sheet.fill(self.cursor, count, self.mark(self.last_glyph))?;
                self.cursor.column = (column + count).min(columns);
            }
            (b'm', numbers) => self.colours.select(numbers),
            (b't', &[layer @ (0 | 1), red, green, blue]) => {
                self.colours.select_24_bit(layer == 1, [red, green, blue])
            }
            (b'h' | b'l', [WRAP]) => self.wraps = last == b'h',
            (b'h', [ICE_COLOURS]) => self.asks_for_ice = true,
            // Other modes, questions and key settings leave no mark on a picture.
            (b'h' | b'l' | b'n' | b'c' | b'p', _) => {}
            _ => return Ok(false),
        }
        Ok(true)
    }
}

/// The length of the tune that `body` starts with: `M`, `N` or `|`, BASIC's notes, and Ctrl-N.
fn music(body: &[u8]) -> Option<usize> {
    let [b'M' | b'N' | b'|', notes @ ..] = body else { return None };
    let is_note = |byte: &&u8| byte.is_ascii_alphanumeric() || b"#+-.<>;, \r\n".contains(byte);
    let length = notes.iter().take_while(is_note).count();
    (notes.get(length) == Some(&END_OF_MUSIC)).then_some(length + 2)
}

/// The length of a sequence that has no `[` after its Esc. `None` if that Esc is a glyph, an arrow.
fn other_sequence(body: &[u8]) -> Option<usize> {
    match body {
        // A string, such as a window's title or a sixel picture.
        [b']' | b'P' | b'_' | b'^', string @ ..] => {
            let length = string.iter().position(|&byte| byte == BEL || byte == ESC);
            Some(length.map_or(1, |length| match string[length..] {
                [BEL, ..] => length + 2,
                [ESC, b'\\', ..] => length + 3,
                _ => 1,
            }))
        }
        [b'(' | b')' | b'#' | b'%', b'0'..=b'~', ..] => Some(2),
        [b'0'..=b'~', ..] => Some(1),
        [] => Some(0),
        _ => None,
    }
}
