//! The VT100: the `vt100` crate, behind a shim for what the crate leaves out.
//!
//! The shim adds the line-drawing set, blink, tab stops, index and next line, wrap off, the reverse
//! screen, and answers. VT52 mode, 132 columns and double-size lines are left out.

mod sequence;
mod words;

use super::Description;
use crate::hardware::{
    Cell, Colour, Colouring, CursorShape, Device, Frame, Glyph, Key, Pen, Position, Screen, Style,
    Traced, device::REPLY_LIMIT,
};
use sequence::{Scanner, Sequence, Token};
use std::{io::Write, num::NonZeroU16};

/// What 5Fh to 7Eh show in the line-drawing set.
const LINE_DRAWING: &str = " ◆▒␉␌␍␊°±␤␋┘┐┌└┼⎺⎻─⎼⎽├┤┴┬│≤≥π≠£·";
/// "A VT100 with the advanced video option".
const IDENTITY: &[u8] = b"\x1b[?1;2c";

#[derive(Clone, Copy, Default)]
struct CharacterSets {
    draws_lines: [bool; 2],
    current: usize,
}

pub(super) struct Vt100 {
    description: Description,
    scanner: Scanner,
    core: ::vt100::Parser,
    sets: CharacterSets,
    saved_sets: CharacterSets,
    wraps: bool,
    reverse: bool,
    tab_stops: [bool; 256],
    bell: bool,
    replies: Vec<u8>,
    /// A sequence on its way to the core.
    scratch: Vec<u8>,
    shown: Screen,
    shown_is_stale: bool,
}

impl Vt100 {
    pub fn new(description: &Description) -> Self {
        let (rows, columns) = (description.rows(), description.columns());
        // The crate cannot wrap on a screen of one row.
        let size = |count: usize| NonZeroU16::MIN.saturating_add(count.max(2) as u16 - 1);
        let colouring =
            if description.ansi_colour { Colouring::Blinking } else { Colouring::Phosphor };
        Self {
            description: description.clone(),
            scanner: Scanner::default(),
            core: ::vt100::Parser::new(size(rows), size(columns), 0),
            sets: CharacterSets::default(),
            saved_sets: CharacterSets::default(),
            wraps: true,
            reverse: false,
            tab_stops: std::array::from_fn(|column| column % 8 == 0),
            bell: false,
            replies: Vec::new(),
            scratch: Vec::new(),
            shown: Screen::new(rows, columns, colouring),
            shown_is_stale: true,
        }
    }

    fn step(&mut self, byte: u8) -> Option<Token> {
        self.shown_is_stale = true;
        let token = self.scanner.push(byte & 0x7f)?;
        match token {
            Token::Text(byte) => self.print(byte),
            Token::Control(0x07) => self.bell = true,
            Token::Control(b'\t') => {
                let last = self.shown.columns() - 1;
                let stop = (self.cursor().column + 1..last).find(|&column| self.tab_stops[column]);
                self.go_to_column(stop.unwrap_or(last));
            }
            Token::Control(byte @ 0x08..=0x0d) => {
                self.cancel_wrap();
                self.core.process(&[byte]);
            }
            Token::Control(byte @ (0x0e | 0x0f)) => self.sets.current = usize::from(byte == 0x0e),
            Token::Sequence(sequence) if sequence.is_control => self.control_sequence(&sequence),
            Token::Sequence(sequence) => self.escape(&sequence),
            Token::Control(_) | Token::String => {}
        }
        Some(token)
    }

    fn print(&mut self, byte: u8) {
        if !self.wraps {
            self.cancel_wrap();
        }
        let drawn = byte.checked_sub(0x5f).filter(|_| self.sets.draws_lines[self.sets.current]);
        let character = drawn.and_then(|index| LINE_DRAWING.chars().nth(index.into()));
        self.core.process(character.unwrap_or(byte.into()).encode_utf8(&mut [0; 4]).as_bytes());
    }

    fn escape(&mut self, sequence: &Sequence) {
        match (sequence.marker, sequence.last) {
            (Some(b'('), set) => self.sets.draws_lines[0] = set == b'0',
            (Some(b')'), set) => self.sets.draws_lines[1] = set == b'0',
            (None, b'H') => self.tab_stops[self.cursor().column] = true,
            (None, b'Z') => self.reply(IDENTITY),
            (None, b'c') => {
                let replies = std::mem::take(&mut self.replies);
                *self = Self { replies, bell: self.bell, ..Self::new(&self.description) };
            }
            (None, b'7') => self.save_cursor(),
            (None, b'8') => self.restore_cursor(),
            (None, last @ (b'D' | b'E' | b'M')) => {
                self.cancel_wrap();
                self.core.process(match last {
                    b'D' => b"\n",
                    b'E' => b"\r\n",
                    _ => b"\x1bM",
                });
            }
            _ => {}
        }
    }

    fn control_sequence(&mut self, sequence: &Sequence) {
        match (sequence.marker, sequence.last, sequence.parameter(0)) {
            (None, b'c', 0) => self.reply(IDENTITY),
            (None, b'n', 5) => self.reply(b"\x1b[0n"),
            (None, b'n', 6) => {
                let Position { row, column } = self.cursor();
                self.reply(format!("\x1b[{};{}R", row + 1, column + 1).as_bytes());
            }
            (None, b'g', 0) => self.tab_stops[self.cursor().column] = false,
            (None, b'g', 3) => self.tab_stops.fill(false),
            (None, b's', _) => self.save_cursor(),
            (None, b'u', _) => self.restore_cursor(),
            (None, b'm', _) => self.set_attributes(sequence.parameters()),
            (
                None,
                last @ (b'@'..=b'H'
                | b'J'..=b'M'
                | b'P'
                | b'S'
                | b'T'
                | b'X'
                | b'`'
                | b'b'
                | b'd'
                | b'f'
                | b'r'),
                _,
            ) => {
                self.cancel_wrap();
                self.forward("", sequence.parameters(), last);
            }
            (Some(b'?'), last @ (b'h' | b'l'), _) => {
                for &mode in sequence.parameters() {
                    match mode {
                        5 => self.reverse = last == b'h',
                        7 => self.wraps = last == b'h',
                        1 | 6 | 25 => self.forward("?", &[mode], last),
                        _ => {}
                    }
                }
            }
            _ => {}
        }
    }

    /// The crate has no blink and the VT100 no italics, so one is kept as the other.
    fn set_attributes(&mut self, mut parameters: &[u8]) {
        while let [first, rest @ ..] = parameters {
            parameters = match (first, rest) {
                (38 | 48, [5, _, rest @ ..] | [2, _, _, _, rest @ ..]) | (3 | 23, rest) => rest,
                (5 | 25, _) => {
                    self.forward("", &[first - 2], b'm');
                    rest
                }
                _ => {
                    self.forward("", &[*first], b'm');
                    rest
                }
            };
        }
    }

    fn forward(&mut self, marker: &str, parameters: &[u8], last: u8) {
        self.scratch.clear();
        self.scratch.extend(b"\x1b[".iter().chain(marker.as_bytes()));
        for parameter in parameters {
            write!(self.scratch, "{parameter};").expect("a vector takes any write");
        }
        self.scratch.pop();
        self.scratch.push(last);
        self.core.process(&self.scratch);
    }

    fn save_cursor(&mut self) {
        self.saved_sets = self.sets;
        self.core.process(b"\x1b7");
    }

    fn restore_cursor(&mut self) {
        self.sets = self.saved_sets;
        self.core.process(b"\x1b8");
    }

    /// The crate keeps a due wrap as a cursor beyond the last column; a VT100 acts from the last.
    fn cancel_wrap(&mut self) {
        if usize::from(self.core.screen().cursor_position().1) >= self.shown.columns() {
            self.go_to_column(self.shown.columns() - 1);
        }
    }

    fn go_to_column(&mut self, column: usize) {
        self.forward("", &[column as u8 + 1], b'G');
    }

    fn cursor(&self) -> Position {
        let (row, column) = self.core.screen().cursor_position();
        Position::new(row.into(), usize::from(column).min(self.shown.columns() - 1))
    }

    fn reply(&mut self, answer: &[u8]) {
        if self.replies.len() < REPLY_LIMIT {
            self.replies.extend(answer);
        }
    }

    fn convert(&self, cell: &::vt100::Cell) -> Cell {
        let colour = |colour, default| match colour {
            // Exchanging red and blue goes both ways.
            ::vt100::Color::Idx(index @ ..16) if self.description.ansi_colour => {
                Colour::from_number(Colour::from_number(index).ansi_digit() | index & 8)
            }
            _ => default,
        };
        let mut foreground = colour(cell.fgcolor(), Colour::LightGrey);
        let background = Colour::from_number(colour(cell.bgcolor(), Colour::Black).number() & 7);
        let brightens = cell.bold() && self.description.ansi_colour;
        if brightens {
            foreground = Colour::from_number(foreground.number() | 8);
        }
        let style = Style::BOLD.when(cell.bold() && !brightens)
            | Style::DIM.when(cell.dim())
            | Style::UNDERLINE.when(cell.underline())
            | Style::BLINK.when(cell.italic())
            | Style::REVERSE.when(cell.inverse() != self.reverse);
        let glyph = cell.contents().chars().next().map_or(Glyph::SPACE, Glyph::from_char);
        Cell::new(glyph, Pen::coloured(foreground, background).styled(style))
    }
}

impl Device for Vt100 {
    fn write(&mut self, mut bytes: &[u8]) {
        while let Some((&byte, rest)) = bytes.split_first() {
            bytes = rest;
            // One plain character shows that the shim has no part in those that follow it.
            if let Some(Token::Text(_)) = self.step(byte)
                && self.wraps
                && !self.sets.draws_lines[self.sets.current]
            {
                let length = bytes.iter().take_while(|byte| matches!(byte, b' '..=b'~')).count();
                self.core.process(&bytes[..length]);
                bytes = &bytes[length..];
            }
        }
    }

    fn frame(&mut self) -> Frame<'_> {
        if std::mem::take(&mut self.shown_is_stale) {
            for row in 0..self.shown.rows() {
                for column in 0..self.shown.columns() {
                    let cell = self.core.screen().cell(row as u16, column as u16);
                    self.shown.row_mut(row)[column] =
                        cell.map_or(Cell::BLANK, |cell| self.convert(cell));
                }
            }
            self.shown.set_cursor(self.cursor());
            let hidden = self.core.screen().hide_cursor();
            self.shown.cursor_shape =
                if hidden { CursorShape::Hidden } else { CursorShape::BlinkingBlock };
        }
        Frame::of_text(&self.shown)
    }

    fn take_bell(&mut self) -> bool {
        std::mem::take(&mut self.bell)
    }

    fn take_replies(&mut self, replies: &mut Vec<u8>) {
        replies.append(&mut self.replies);
    }

    fn key_bytes(&self, key: Key, bytes: &mut Vec<u8>) {
        let start = bytes.len();
        self.description.key_bytes(key, bytes);
        if let [0x1b, kind @ (b'[' | b'O'), b'A'..=b'D'] = &mut bytes[start..] {
            *kind = if self.core.screen().application_cursor() { b'O' } else { b'[' };
        }
    }

    fn trace(&mut self, byte: u8) -> Traced {
        self.step(byte).map_or(Traced::Pending, words::of)
    }
}
