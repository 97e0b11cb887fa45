//! A colour xterm, as terminfo's `xterm-color` describes it, on the `vt100` crate.
//!
//! The crate keeps the cells, their colours and the alternate screen. The VT100's decoder and
//! settings stand in front of it and add what it lacks: character sets, tab stops, insert, origin
//! and new-line modes, wrap off, the reverse screen and reports. Text beyond ASCII is UTF-8.
//! Left out are the mouse, window titles, 132 columns, double-size lines and VT52 mode.

mod cells;
mod fast;
mod state;

use super::{
    Description, Reading,
    vt100::{command::Dialect, decoder::SequenceDecoder, words},
};
use crate::hardware::{Colouring, Device, Frame, Key, Screen, Traced};
use state::XtermState;

#[derive(Clone)]
pub(super) struct XtermColor {
    decoder: SequenceDecoder,
    state: XtermState,
    /// The bytes so far of a character beyond ASCII.
    utf8: Vec<u8>,
    shown: Screen,
    shown_is_stale: bool,
}

impl XtermColor {
    pub fn new(description: &Description) -> Self {
        let (rows, columns) = (description.rows(), description.columns());
        Self {
            decoder: SequenceDecoder::new(Dialect::Xterm),
            state: XtermState::new(description),
            utf8: Vec::new(),
            shown: Screen::new(rows, columns, Colouring::BrightBackgrounds),
            shown_is_stale: true,
        }
    }

    /// Takes a byte from 80h up, between sequences. A byte that is no part of a character is dropped.
    fn push_utf8(&mut self, byte: u8) -> Traced {
        let starts_character = byte >= 0xc0;
        if starts_character {
            self.utf8.clear();
        }
        self.utf8.push(byte);
        let traced = match std::str::from_utf8(&self.utf8) {
            Err(fault) if fault.error_len().is_none() => return Traced::Pending,
            Err(_) => Traced::Unknown("not UTF-8: dropped".into()),
            Ok(text) => {
                text.chars().for_each(|character| self.state.print(character));
                Traced::Text
            }
        };
        self.utf8.clear();
        traced
    }

    /// Interprets one byte, and says what kind of code it completed.
    pub fn read(&mut self, byte: u8) -> Reading {
        self.shown_is_stale = true;
        if self.is_utf8(byte) {
            return match self.push_utf8(byte) {
                Traced::Unknown(_) => Reading::Unknown,
                _ => Reading::Text,
            };
        }
        Reading::of_command(self.decoder.push(byte).inspect(|&command| self.state.obey(command)))
    }

    fn is_utf8(&mut self, byte: u8) -> bool {
        if byte.is_ascii() {
            self.utf8.clear();
        }
        !byte.is_ascii() && self.decoder.is_idle()
    }
}

impl Device for XtermColor {
    fn write(&mut self, mut bytes: &[u8]) {
        self.shown_is_stale |= !bytes.is_empty();
        loop {
            if self.decoder.is_idle() && self.utf8.is_empty() {
                bytes = self.write_fast(bytes);
            }
            let Some(&byte) = bytes.split_off_first() else { return };
            if self.is_utf8(byte) {
                self.push_utf8(byte);
            } else if let Some(command) = self.decoder.push(byte) {
                self.state.obey(command);
            }
        }
    }

    fn frame(&mut self) -> Frame<'_> {
        if std::mem::take(&mut self.shown_is_stale) {
            self.state.copy_to(&mut self.shown);
        }
        Frame::of_terminal(&self.shown, &self.state.description.face)
    }

    fn keep_history(&mut self, rows: usize) {
        self.state.keep_history(rows);
    }

    fn history(&mut self) -> Option<Screen> {
        Some(self.state.history())
    }

    fn take_bell(&mut self) -> bool {
        std::mem::take(&mut self.state.bell)
    }

    fn take_replies(&mut self, replies: &mut Vec<u8>) {
        replies.append(&mut self.state.replies);
    }

    fn key_bytes(&self, key: Key, bytes: &mut Vec<u8>) {
        // With Num Lock on, an xterm's keypad types digits in either mode.
        self.state.settings.key_bytes(&self.state.description, key, false, bytes);
    }

    fn trace(&mut self, byte: u8) -> Traced {
        self.shown_is_stale = true;
        if self.is_utf8(byte) {
            return self.push_utf8(byte);
        }
        let Some(command) = self.decoder.push(byte) else { return Traced::Pending };
        self.state.obey(command);
        words::of(command)
    }
}
