//! The DEC VT100 with the advanced video option, and the VT102's editing codes.
//!
//! It follows DEC's user guide, and xterm where that is silent. It also takes the few later codes
//! that descriptions of other ANSI terminals send, colours among them. Left out are the set-up
//! screens, smooth scrolling, the keyboard's lamps, local echo and the printer.
//!
//! The `ansi-bbs` model is this one in another dialect, with a PC's characters, colours and music.
//! The `xterm-color` model shares the decoder, the settings, the reports and the words.

mod attributes;
mod character_sets;
pub(super) mod command;
pub(super) mod decoder;
mod editing;
mod fast;
mod music;
pub(super) mod reports;
pub(super) mod settings;
mod state;
pub(super) mod words;

pub(super) use character_sets::CharacterSets;

use super::{Description, Reading};
use crate::hardware::{Device, Frame, Key, Note, Screen, Traced};
use command::{Dialect, VtCommand, each_attribute};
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

    /// Interprets one byte, and gives the command that it completed. A VT100 drops its parity bit.
    fn step(&mut self, byte: u8) -> Option<VtCommand<'_>> {
        let (dialect, byte) = match (self.state.is_bbs, self.state.settings.vt52) {
            (true, _) if self.state.ends_tune(byte) => return Some(VtCommand::EndOfTune),
            (true, _) => (Dialect::Bbs, byte),
            (false, true) => (Dialect::Vt52, byte & 0x7f),
            (false, false) => (Dialect::Vt100, byte & 0x7f),
        };
        self.decoder.dialect = dialect;
        let command = self.decoder.push(byte)?;
        self.state.obey(command);
        Some(command)
    }

    /// Interprets one byte, and says what kind of code it completed.
    pub fn read(&mut self, byte: u8) -> Reading {
        let has_colours = self.state.description.ansi_colour;
        match self.step(byte) {
            Some(VtCommand::SetAttributes(numbers))
                if !has_colours && each_attribute(numbers).any(|it| (30..=49).contains(&it[0])) =>
            {
                Reading::Swallowed
            }
            command => Reading::of_command(command),
        }
    }
}

impl Device for Vt100 {
    fn write(&mut self, mut bytes: &[u8]) {
        loop {
            if self.decoder.is_idle() {
                bytes = match self.state.is_bbs {
                    true => self.write_fast::<true>(bytes),
                    false => self.write_fast::<false>(bytes),
                };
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

    fn take_notes(&mut self, notes: &mut Vec<Note>) {
        notes.append(&mut self.state.player.notes);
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
