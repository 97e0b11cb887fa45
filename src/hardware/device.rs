//! What all devices have in common: bytes in, a frame out.

use super::{frame::Frame, key::Key, note::Note, screen::Screen};
use std::any::Any;

/// A terminal or console. It does no I/O and reads no clock.
///
/// One of your own needs only [`write`](Self::write) and [`frame`](Self::frame), as
/// `examples/device.rs` shows.
pub trait Device: Any {
    /// Interprets bytes. Any bytes are safe, and a sequence may be split across calls.
    fn write(&mut self, bytes: &[u8]);

    /// What it shows now. Cheap when nothing was written since the last call.
    fn frame(&mut self) -> Frame<'_>;

    /// Whether the bell has rung since the last call.
    fn take_bell(&mut self) -> bool {
        false
    }

    /// Appends the music that it has been sent since the last call.
    fn take_notes(&mut self, _notes: &mut Vec<Note>) {}

    /// Appends what the device has answered since the last call, such as cursor reports.
    /// Answers that nobody takes are dropped beyond a few kilobytes.
    fn take_replies(&mut self, _replies: &mut Vec<u8>) {}

    /// Appends the bytes that its keyboard sends for `key`: none, if it has no such key. The
    /// default is an ASCII keyboard.
    fn key_bytes(&self, key: Key, bytes: &mut Vec<u8>) {
        bytes.extend(key.to_ascii());
    }

    /// Interprets one byte as [`write`](Self::write) does, and says what it completed. The default
    /// calls every byte text.
    fn trace(&mut self, byte: u8) -> Traced {
        self.write(&[byte]);
        Traced::Text
    }

    /// From now on keeps what scrolls off the top, up to `rows` rows with those of the screen. A
    /// device need not.
    fn keep_history(&mut self, _rows: usize) {}

    /// The rows that were kept, with those of the screen below them.
    fn history(&mut self) -> Option<Screen> {
        None
    }
}

/// What one byte of a stream completed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Traced {
    /// Nothing yet: it is part of a longer sequence.
    Pending,
    /// It was printed.
    Text,
    /// It ended a command, given here in words.
    Command(String),
    /// It ended something that the device does not know; the words say what became of it.
    Unknown(String),
}

/// The most that a device keeps of answers that nobody takes.
pub(crate) const REPLY_LIMIT: usize = 4096;
