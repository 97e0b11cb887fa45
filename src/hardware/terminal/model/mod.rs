//! The model of any terminal that a description's codes can describe.

mod ansi;
mod appearance;
mod blocks;
mod code_table;
mod commands;
mod cursor;
mod decoder;
mod fast;
#[cfg_attr(not(feature = "programs"), allow(dead_code))]
mod keyboard;
mod pages;
mod reading;
mod sending;
mod state;
mod words;

use super::{Description, Reading, action::Action};
use crate::hardware::{Colouring, Device, Frame, Key, Screen, Traced};
use code_table::CodeTable;
use decoder::{Decoded, Decoder, Effect};
use state::TerminalState;

/// A cursor-addressed terminal, such as a TeleVideo 925, with only the behaviour that its
/// description gives.
#[derive(Clone, Debug)]
pub(crate) struct DescribedTerminal {
    decoder: Decoder,
    /// Reads the keys that go to the screen. Made when the first does.
    keyboard_decoder: Option<Decoder>,
    code_table: CodeTable,
    state: TerminalState,
    /// The screen with cookies and protection worked out, if it has ever had any.
    shown: Screen,
    shown_is_stale: bool,
}

impl DescribedTerminal {
    /// A terminal just switched on.
    pub fn new(description: &Description) -> Self {
        let decoder = Decoder::new(description);
        Self {
            code_table: CodeTable::new(&decoder),
            decoder,
            keyboard_decoder: None,
            state: TerminalState::new(description),
            shown: Screen::new(1, 1, Colouring::Phosphor),
            shown_is_stale: true,
        }
    }

    /// Interprets one byte, and says what kind of code it completed.
    pub fn read(&mut self, byte: u8) -> Reading {
        self.shown_is_stale = true;
        let mut last = Reading::Pending;
        self.step(byte, |event, state| last = reading::of(event, state));
        last
    }

    /// Interprets one byte with the decoder.
    fn step(&mut self, byte: u8, mut watch: impl FnMut(&Decoded, &TerminalState)) {
        if self.state.monitored.is_some() {
            watch(&Decoded::Byte(byte), &self.state);
            return self.state.monitor(byte & self.decoder.mask);
        }
        let mut has_status = false;
        self.decoder.push(byte, &mut |event| {
            watch(&event, &self.state);
            match event {
                Decoded::Byte(byte) => self.state.print_byte(byte),
                Decoded::Command(Effect::Act(Action::StatusText), _, text) => {
                    self.state.status_bytes.clear();
                    self.state.status_bytes.extend(text);
                    has_status = true;
                }
                Decoded::Command(Effect::Act(Action::AnsiAttributes), _, bytes) => {
                    self.state.change_attributes(ansi::change_in(bytes))
                }
                Decoded::Command(effect, values, bytes) => self.state.obey(effect, values, bytes),
                Decoded::Dropped => {}
            }
        });
        if has_status {
            self.state.load_status(&self.decoder);
        }
    }
}

impl Device for DescribedTerminal {
    fn write(&mut self, mut bytes: &[u8]) {
        self.shown_is_stale |= !bytes.is_empty();
        loop {
            if self.decoder.is_idle() {
                bytes = self.write_fast(bytes);
            }
            let Some((&byte, rest)) = bytes.split_first() else { return };
            self.step(byte, |_, _| {});
            bytes = rest;
        }
    }

    fn frame(&mut self) -> Frame<'_> {
        let TerminalState { screen, appearance, description, .. } = &self.state;
        if appearance.needs_resolving && std::mem::take(&mut self.shown_is_stale) {
            appearance.resolve(screen, description.cookies, &mut self.shown);
        }
        let screen = if appearance.needs_resolving { &self.shown } else { screen };
        Frame {
            indicators: self.state.indicators(),
            ..Frame::of_terminal(screen, &description.face)
        }
    }

    fn keep_history(&mut self, rows: usize) {
        self.state.history.limit = rows;
    }

    fn history(&mut self) -> Option<Screen> {
        let TerminalState { history, screen, appearance, description, .. } = &self.state;
        let mut shown = Screen::new(1, 1, Colouring::Phosphor);
        appearance.resolve(&history.above(screen), description.cookies, &mut shown);
        Some(shown)
    }

    fn take_bell(&mut self) -> bool {
        std::mem::take(&mut self.state.bell)
    }

    fn take_replies(&mut self, replies: &mut Vec<u8>) {
        replies.append(&mut self.state.replies);
    }

    fn key_bytes(&self, key: Key, bytes: &mut Vec<u8>) {
        match self.programmed(key) {
            _ if self.state.keyboard_locked => {}
            Some(programmed) => bytes.extend(&programmed.bytes),
            None => self.state.description.key_bytes(key, bytes),
        }
    }

    fn trace(&mut self, byte: u8) -> Traced {
        self.shown_is_stale = true;
        let mut traced = Traced::Pending;
        self.step(byte, |event, state| {
            traced = words::join(
                std::mem::replace(&mut traced, Traced::Pending),
                words::of(event, state),
            );
        });
        traced
    }
}
