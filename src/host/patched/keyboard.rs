//! A patched terminal's keyboard: bytes off the line, and the wait that tells Esc from a key that
//! starts with it.

use crate::{
    hardware::{
        Key,
        terminal::{Description, KeyDecoder},
    },
    machine::Line,
};
use std::{
    collections::VecDeque,
    task::Waker,
    time::{Duration, Instant},
};

/// The longest gap inside one key's bytes, on top of the time that they take on the wire.
const KEY_GAP: Duration = Duration::from_millis(60);

pub(super) struct PatchedKeyboard {
    /// Somebody is typing, as against a pipe or a file.
    is_terminal: bool,
    is_open: bool,
    decoder: KeyDecoder,
    mask: u8,
    gap: Duration,
    last_byte: Instant,
    keys: VecDeque<Key>,
}

impl PatchedKeyboard {
    pub fn new(
        is_terminal: bool,
        description: &Description,
        mask: u8,
        character_time: Duration,
    ) -> Self {
        Self {
            is_terminal,
            is_open: true,
            decoder: KeyDecoder::new(description),
            mask,
            gap: KEY_GAP + 2 * character_time,
            last_byte: Instant::now(),
            keys: VecDeque::new(),
        }
    }

    /// The next key, if it has come. If not, `waker` is called when more bytes have.
    pub fn next_key(&mut self, line: &mut dyn Line, waker: &Waker) -> Option<Key> {
        while self.keys.is_empty() && self.read(line, waker) {}
        self.keys.pop_front()
    }

    pub fn change_terminal(&mut self, description: &Description) {
        self.decoder.flush(&mut self.keys);
        self.decoder = KeyDecoder::new(description);
    }

    pub fn pass_unknown_keys(&mut self) {
        self.decoder.pass_unknown_keys();
    }

    /// Whether somebody has pressed a Ctrl-C that is still to be taken. Other keys are kept.
    pub fn is_interrupting(&mut self, line: &mut dyn Line, waker: &Waker) -> bool {
        while self.is_terminal && self.read(line, waker) {}
        self.is_terminal && self.keys.contains(&Key::CTRL_C)
    }

    /// Whether the last key has been taken.
    pub fn has_ended(&self) -> bool {
        !self.is_open && self.keys.is_empty()
    }

    /// A pipe that ends has only run out of keys. A terminal that ends has gone, screen and all.
    pub fn has_hung_up(&self) -> bool {
        self.has_ended() && self.is_terminal
    }

    /// How long the rest of a key that has begun may still take.
    pub fn timeout(&self) -> Option<Duration> {
        self.decoder.is_pending().then(|| self.gap.saturating_sub(self.last_byte.elapsed()))
    }

    /// Decodes what has arrived. False if that was nothing.
    fn read(&mut self, line: &mut dyn Line, waker: &Waker) -> bool {
        let is_ready = self.is_open && line.is_ready(waker);
        if is_ready {
            let mut bytes = Vec::new();
            self.is_open = line.receive(&mut bytes);
            bytes.iter_mut().for_each(|byte| *byte &= self.mask);
            self.decoder.feed(&bytes, &mut self.keys);
            self.last_byte = Instant::now();
        }
        if !self.is_open || self.timeout() == Some(Duration::ZERO) {
            self.decoder.flush(&mut self.keys);
        }
        is_ready
    }
}
