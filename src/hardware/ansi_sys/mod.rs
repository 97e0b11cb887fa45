//! The console of MS-DOS 4.0 with its ANSI.SYS driver, on a display adapter.
//!
//! It follows what the driver did, not what its manual said: numbers wrap at 256, an unknown
//! command prints its last byte, the last column wraps at once, and a row past the screen cancels a
//! move. The one departure is that cursor down stops on the last row, where the driver went one
//! further. Not modelled: the driver's start-up switches and its IOCTL calls.

mod commands;
#[cfg(feature = "programs")]
mod dos_text;
mod fast;
mod keyboard;
mod parameters;
mod rendition;
#[cfg(feature = "programs")]
mod sequences;
#[cfg(test)]
mod tests;
mod trace;

#[cfg(feature = "programs")]
pub(crate) use dos_text::DosText;
#[cfg(feature = "programs")]
pub(crate) use sequences::Sequences;

use super::history::History;
use super::{
    adapter::{Adapter, AdapterKind},
    cell::{Cell, Glyph, Pen},
    device::{Device, Traced},
    frame::Frame,
    key::Key,
    screen::{Position, Screen},
};
use keyboard::DosKeyboard;
use parameters::Parameters;

const ESC: u8 = 0x1b;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ParserState {
    Text,
    Escape,
    Parameters,
    /// Inside a string that this byte ends.
    Quoted(u8),
}

/// The DOS console. Bytes go straight to the driver, as in DOS's raw mode.
///
/// ```
/// use glasstty::hardware::{AdapterKind, AnsiSys, Device, Position};
///
/// let mut console = AnsiSys::new(AdapterKind::Vga);
/// console.write(b"\x1b[2;3H\x1b[1;33;44mHello");
/// let screen = console.frame().screen();
/// assert_eq!(screen.row_text(1), "  Hello");
/// assert_eq!(screen.cell(Position::new(1, 2)).pen().attribute(), 0x1e);
/// ```
#[derive(Clone, Debug)]
pub struct AnsiSys {
    adapter: Adapter,
    /// Without the driver, Esc is a character like any other.
    driver: bool,
    state: ParserState,
    parameters: Parameters,
    attribute: u8,
    wrap: bool,
    saved_cursor: Position,
    keyboard: DosKeyboard,
    history: History,
    replies: Vec<u8>,
    bell: bool,
}

impl AnsiSys {
    /// A console as DOS starts it: 80x25, light grey on black.
    pub fn new(adapter: AdapterKind) -> Self {
        Self {
            adapter: Adapter::new(adapter),
            driver: true,
            state: ParserState::Text,
            parameters: Parameters::new(),
            attribute: Pen::PLAIN.attribute(),
            wrap: true,
            saved_cursor: Position::HOME,
            keyboard: DosKeyboard::default(),
            history: History::default(),
            replies: Vec::new(),
            bell: false,
        }
    }

    /// The console of a PC whose CONFIG.SYS does not load the driver.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn without_driver(adapter: AdapterKind) -> Self {
        Self { driver: false, ..Self::new(adapter) }
    }

    /// The display adapter under the console.
    pub fn adapter(&mut self) -> &mut Adapter {
        &mut self.adapter
    }

    /// All that was kept since the screen was last cleared, and the screen below it.
    pub(crate) fn whole_picture(&self) -> Screen {
        self.history.above(self.adapter.screen())
    }

    /// The plain twin of the fast path in `write`.
    fn step(&mut self, byte: u8) {
        match (self.state, byte) {
            (ParserState::Text | ParserState::Escape, ESC) if self.driver => {
                self.state = ParserState::Escape
            }
            (ParserState::Escape, b'[') => {
                self.state = ParserState::Parameters;
                self.parameters.clear();
            }
            (ParserState::Text | ParserState::Escape, _) => {
                self.state = ParserState::Text;
                self.output(byte);
            }
            (ParserState::Parameters, b'0'..=b'9') => self.parameters.digit(byte - b'0'),
            (ParserState::Parameters, b';') => self.parameters.next(),
            (ParserState::Parameters, b'=' | b'?') => {}
            (ParserState::Parameters, b'"' | b'\'') => self.state = ParserState::Quoted(byte),
            (ParserState::Parameters, _) => {
                self.state = ParserState::Text;
                self.command(byte);
            }
            (ParserState::Quoted(quote), _) if byte == quote => {
                self.state = ParserState::Parameters;
                self.parameters.close_quote();
            }
            (ParserState::Quoted(_), _) => self.parameters.quoted(byte),
        }
    }

    fn output(&mut self, byte: u8) {
        let screen = self.adapter.screen_mut();
        let at = screen.cursor;
        match byte {
            0x07 => self.bell = true,
            0x08 => screen.cursor.column = at.column.saturating_sub(1),
            b'\r' => screen.cursor.column = 0,
            b'\n' => self.line_feed(),
            _ => {
                self.put(
                    at,
                    Cell::new(Glyph::from_code(byte), Pen::from_attribute(self.attribute)),
                );
                self.advance_to(at.column + 1);
            }
        }
    }

    fn put(&mut self, at: Position, cell: Cell) {
        self.adapter.screen_mut().row_mut(at.row)[at.column] = cell;
        if self.adapter.mode().is_graphics() {
            self.adapter.draw_cell(at, cell.glyph().nearest_code(), cell.pen().attribute() & 0x0f);
        }
    }

    /// Moves the cursor past what was printed.
    #[inline(always)]
    fn advance_to(&mut self, column: usize) {
        let screen = self.adapter.screen_mut();
        if column < screen.columns() {
            screen.cursor.column = column;
        } else if self.wrap {
            screen.cursor.column = 0;
            self.line_feed();
        } else {
            screen.cursor.column = screen.columns() - 1;
        }
    }

    #[inline]
    fn line_feed(&mut self) {
        let blank = self.blank();
        let screen = self.adapter.screen_mut();
        if screen.cursor.row + 1 < screen.rows() {
            screen.cursor.row += 1;
            return;
        }
        self.history.keep_top_row(screen);
        screen.scroll_up(0, blank);
        if self.adapter.mode().is_graphics() {
            self.adapter.scroll_pixels();
        }
    }

    /// What erasing leaves: the current attribute in text, colour 0 in graphics.
    #[inline]
    fn blank(&self) -> Cell {
        let graphics = self.adapter.mode().is_graphics();
        if graphics {
            Cell::BLANK
        } else {
            Cell::new(Glyph::SPACE, Pen::from_attribute(self.attribute))
        }
    }
}

impl Device for AnsiSys {
    fn write(&mut self, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            if self.state == ParserState::Text && self.driver && !self.adapter.mode().is_graphics()
            {
                bytes = self.write_common(bytes);
            }
            if let Some((&byte, rest)) = bytes.split_first() {
                self.step(byte);
                bytes = rest;
            }
        }
    }

    fn frame(&mut self) -> Frame<'_> {
        self.adapter.frame()
    }

    fn keep_history(&mut self, rows: usize) {
        self.history.limit = rows;
    }

    fn history(&mut self) -> Option<Screen> {
        Some(self.whole_picture())
    }

    fn take_bell(&mut self) -> bool {
        std::mem::take(&mut self.bell)
    }

    fn take_replies(&mut self, replies: &mut Vec<u8>) {
        replies.append(&mut self.replies);
    }

    fn key_bytes(&self, key: Key, bytes: &mut Vec<u8>) {
        self.keyboard.key_bytes(key, bytes);
    }

    fn trace(&mut self, byte: u8) -> Traced {
        let before = self.state;
        self.step(byte);
        self.describe(before, byte)
    }
}
