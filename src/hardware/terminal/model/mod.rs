//! The model of any terminal that a description's codes can describe.

mod commands;
mod cursor;
mod decoder;
mod glass;
mod hurry;
mod looks;
mod words;

use super::{Description, action::Action};
use crate::hardware::{Colouring, Device, Frame, Key, Screen, Traced};
use decoder::{Decoder, Effect, Event, Shortcuts};
use glass::Glass;

/// A cursor-addressed terminal, such as a TeleVideo 925, that obeys the codes of a [`Description`].
///
/// It knows no more than the codes say. [`Description::device`] also gives the full models of the
/// VT100 and ANSI.SYS.
#[derive(Clone, Debug)]
pub struct Terminal {
    decoder: Decoder,
    shortcuts: Option<Shortcuts>,
    glass: Glass,
    /// The screen with cookies and protection worked out, if it has ever had any.
    shown: Screen,
    shown_is_stale: bool,
}

impl Terminal {
    /// A terminal just switched on.
    pub fn new(description: &Description) -> Self {
        let decoder = Decoder::new(description);
        Self {
            shortcuts: decoder.shortcuts(),
            decoder,
            glass: Glass::new(description),
            shown: Screen::new(1, 1, Colouring::Phosphor),
            shown_is_stale: true,
        }
    }

    /// Interprets one byte, by the rules alone.
    fn step(&mut self, byte: u8, mut watch: impl FnMut(&Event, &Glass)) {
        let mut has_status = false;
        self.decoder.push(byte, &mut |event| {
            watch(&event, &self.glass);
            match event {
                Event::Byte(byte) => self.glass.print_byte(byte),
                Event::Command(Effect::Act(Action::StatusText), _, text) => {
                    self.glass.status_bytes.clear();
                    self.glass.status_bytes.extend(text);
                    has_status = true;
                }
                Event::Command(effect, values, _) => self.glass.obey(effect, values),
                Event::Dropped => {}
            }
        });
        if has_status {
            self.glass.load_status(&self.decoder);
        }
    }
}

impl Device for Terminal {
    fn write(&mut self, mut bytes: &[u8]) {
        self.shown_is_stale |= !bytes.is_empty();
        loop {
            if let Some(shortcuts) = self.shortcuts
                && self.decoder.is_idle()
                && self.glass.is_plain()
            {
                bytes = self.glass.hurry(bytes, shortcuts);
            }
            let Some((&byte, rest)) = bytes.split_first() else { return };
            self.step(byte, |_, _| {});
            bytes = rest;
        }
    }

    fn frame(&mut self) -> Frame<'_> {
        if !self.glass.looks.matter {
            return Frame::of_text(&self.glass.screen);
        }
        if std::mem::take(&mut self.shown_is_stale) {
            self.glass.looks.resolve(
                &self.glass.screen,
                self.glass.description.cookies,
                &mut self.shown,
            );
        }
        Frame::of_text(&self.shown)
    }

    fn take_bell(&mut self) -> bool {
        std::mem::take(&mut self.glass.bell)
    }

    fn take_replies(&mut self, replies: &mut Vec<u8>) {
        replies.append(&mut self.glass.replies);
    }

    fn key_bytes(&self, key: Key, bytes: &mut Vec<u8>) {
        if !self.glass.keyboard_locked {
            self.glass.description.key_bytes(key, bytes);
        }
    }

    fn trace(&mut self, byte: u8) -> Traced {
        self.shown_is_stale = true;
        let mut traced = Traced::Pending;
        self.step(byte, |event, glass| {
            traced = words::join(
                std::mem::replace(&mut traced, Traced::Pending),
                words::of(event, glass),
            );
        });
        traced
    }
}
