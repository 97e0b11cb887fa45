//! A patched terminal's keyboard: bytes off the line, and the wait that tells Esc from a key that
//! starts with it.

use super::ends::Inlet;
use crate::{
    Result,
    hardware::{
        Key,
        terminal::{Description, KeyDecoder},
    },
    host::wait::Woken,
    machine::ports::Watch,
};
use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

/// The longest gap inside one key's bytes, on top of the time that they take on the wire.
const KEY_GAP: Duration = Duration::from_millis(60);

pub(super) enum Arrival {
    Bytes(Vec<u8>),
    Nothing(Woken),
    End,
}

pub(super) struct Keyboard {
    /// `None` once the input has ended.
    inlet: Option<Inlet>,
    is_terminal: bool,
    decoder: KeyDecoder,
    mask: u8,
    gap: Duration,
    last_byte: Instant,
    keys: VecDeque<Key>,
}

impl Keyboard {
    pub fn new(
        inlet: Option<Inlet>,
        description: &Description,
        mask: u8,
        character_time: Duration,
    ) -> Self {
        Self {
            is_terminal: inlet.as_ref().is_some_and(Inlet::is_terminal),
            inlet,
            decoder: KeyDecoder::new(description),
            mask,
            gap: KEY_GAP + 2 * character_time,
            last_byte: Instant::now(),
            keys: VecDeque::new(),
        }
    }

    pub fn next_key(&mut self) -> Option<Key> {
        self.keys.pop_front()
    }

    pub fn pass_unknown_keys(&mut self) {
        self.decoder.pass_unknown_keys();
    }

    /// Whether somebody has pressed a Ctrl-C that is still to be taken. Other keys are kept.
    pub fn is_interrupting(&mut self) -> bool {
        self.is_terminal
            && self.listen(Some(Duration::ZERO), None).is_ok()
            && self.keys.contains(&Key::CTRL_C)
    }

    /// Whether the last key has been taken.
    pub fn has_ended(&self) -> bool {
        self.inlet.is_none() && self.keys.is_empty()
    }

    /// A pipe that ends has only run out of keys. A terminal that ends has gone, screen and all.
    pub fn has_hung_up(&self) -> bool {
        self.has_ended() && self.is_terminal
    }

    /// Waits for bytes, for the guest or for the limit. It may return early.
    pub fn listen(&mut self, limit: Option<Duration>, guest: Option<Watch>) -> Result<Woken> {
        let Some(inlet) = &mut self.inlet else { return Ok(Woken::Input) };
        let gap_left = self.gap.saturating_sub(self.last_byte.elapsed());
        let patience = self.decoder.is_pending().then_some(gap_left);
        match inlet.receive([limit, patience].into_iter().flatten().min(), guest)? {
            Arrival::Bytes(mut bytes) => {
                bytes.iter_mut().for_each(|byte| *byte &= self.mask);
                self.decoder.feed(&bytes, &mut self.keys);
                self.last_byte = Instant::now();
            }
            Arrival::Nothing(woken) => {
                if woken != Woken::Signal && self.last_byte.elapsed() >= self.gap {
                    self.decoder.flush(&mut self.keys);
                }
                return Ok(woken);
            }
            Arrival::End => {
                self.decoder.flush(&mut self.keys);
                self.inlet = None;
            }
        }
        Ok(Woken::Input)
    }
}
