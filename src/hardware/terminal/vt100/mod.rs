//! The DEC VT100 with the advanced video option, and the VT102's editing codes.
//!
//! It follows DEC's user guide, and xterm where that is silent. It also takes the few later codes
//! that descriptions of other ANSI terminals send, colours among them. Left out are the set-up
//! screens, smooth scrolling, the keyboard's lamps, local echo and the printer.
//!
//! The `xterm-color` model shares the decoder, the settings, the reports and the words.

mod attributes;
mod character_sets;
pub(super) mod command;
pub(super) mod decoder;
mod editing;
mod fast;
pub(super) mod reports;
pub(super) mod settings;
mod state;
pub(super) mod words;

pub(super) use character_sets::CharacterSets;

use super::Description;
use crate::hardware::{Device, Frame, Key, Screen, Traced};
use command::{Dialect, VtCommand};
use decoder::SequenceDecoder;
use state::Vt100State;

#[derive(Clone)]
pub(super) struct Vt100 {
    decoder: SequenceDecoder,
    state: Vt100State,
}

impl Vt100 {
    pub fn new(description: &Description) -> Self {
        Self { decoder: SequenceDecoder::new(Dialect::Vt100), state: Vt100State::new(description) }
    }

    /// Interprets one byte, less its parity bit, and gives the command that it completed.
    pub fn step(&mut self, byte: u8) -> Option<VtCommand<'_>> {
        self.decoder.dialect =
            if self.state.settings.vt52 { Dialect::Vt52 } else { Dialect::Vt100 };
        let command = self.decoder.push(byte & 0x7f)?;
        self.state.obey(command);
        Some(command)
    }
}

impl Device for Vt100 {
    fn write(&mut self, mut bytes: &[u8]) {
        loop {
            let settings = &self.state.settings;
            if self.decoder.is_idle() && !settings.vt52 && settings.prints_plainly() {
                bytes = self.state.write_common(bytes);
            }
            let Some(&byte) = bytes.split_off_first() else { return };
            self.step(byte);
        }
    }

    fn frame(&mut self) -> Frame<'_> {
        Frame::of_terminal(&self.state.screen, &self.state.description.face)
    }

    fn keep_history(&mut self, rows: usize) {
        self.state.history.limit = rows;
    }

    fn history(&mut self) -> Option<Screen> {
        Some(self.state.history.above(&self.state.screen))
    }

    fn take_bell(&mut self) -> bool {
        std::mem::take(&mut self.state.bell)
    }

    fn take_replies(&mut self, replies: &mut Vec<u8>) {
        replies.append(&mut self.state.replies);
    }

    fn key_bytes(&self, key: Key, bytes: &mut Vec<u8>) {
        let Vt100State { settings, description, screen, .. } = &self.state;
        settings.key_bytes(description, key, screen.application_keypad, bytes);
    }

    fn trace(&mut self, byte: u8) -> Traced {
        self.step(byte).map_or(Traced::Pending, words::of)
    }
}
