//! What a serial line does to the bytes that cross it, for lines that do not do it themselves.

use super::shared::Shared;
use std::{
    io::{self, Read},
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

/// How often a paced line delivers.
const PACE: Duration = Duration::from_millis(16);

/// The time that a character takes, if there is a limit. It may change while the line is open.
pub(super) type Pace = Arc<Shared<Option<Duration>>>;

pub(super) fn pace(character_time: Option<Duration>) -> Pace {
    let pace = Pace::default();
    *pace.lock() = character_time;
    pace
}

/// Delivers no faster than its pace.
pub(super) struct Paced<R> {
    input: R,
    pace: Pace,
    next_read: Instant,
}

impl<R> Paced<R> {
    pub fn new(input: R, pace: Pace) -> Self {
        Self { input, pace, next_read: Instant::now() }
    }
}

impl<R: Read> Read for Paced<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let Some(time) = *self.pace.lock() else { return self.input.read(bytes) };
        let most = (PACE.div_duration_f64(time) as usize).max(1).min(bytes.len());
        thread::sleep(self.next_read.saturating_duration_since(Instant::now()));
        let count = self.input.read(&mut bytes[..most])?;
        let earliest = Instant::now().checked_sub(PACE).unwrap_or(self.next_read);
        self.next_read = self.next_read.max(earliest) + time * count as u32;
        Ok(count)
    }
}

/// Clears the parity bit, which some adapters and emulators leave in a seven-bit character.
pub(super) struct DataBits<R> {
    pub input: R,
    pub mask: u8,
}

impl<R: Read> Read for DataBits<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(bytes)?;
        bytes[..count].iter_mut().for_each(|byte| *byte &= self.mask);
        Ok(count)
    }
}
