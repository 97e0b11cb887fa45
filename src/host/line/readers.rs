//! What a serial line does to the bytes that cross it, for lines that do not do it themselves.

use std::{
    io::{self, Read},
    thread,
    time::{Duration, Instant},
};

/// How often a paced line delivers.
const PACE: Duration = Duration::from_millis(16);

/// Delivers no more than one byte in each `character_time`.
pub(super) struct Paced<R> {
    input: R,
    character_time: Option<Duration>,
    next_read: Instant,
}

impl<R> Paced<R> {
    pub fn new(input: R, character_time: Option<Duration>) -> Self {
        Self { input, character_time, next_read: Instant::now() }
    }
}

impl<R: Read> Read for Paced<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let Some(time) = self.character_time else { return self.input.read(bytes) };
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
