//! The terminal on the CP/M computer's console port, and the computer's place in time.
//!
//! The processor runs a little ahead of the machine's clock, and then waits for it. Keys come in
//! only during those waits, and each wait ends at a time that the program alone decides, so a script
//! of timed keys replays a run exactly.
//!
//! A paste is handed over a key at a time, each when the program is waiting for one. BASIC polls
//! between statements and throws away what it finds, so a poll alone does not show that.

use crate::{
    Error, Machine, Result,
    hardware::Key,
    machine::{GUEST_DONE, GUEST_READY, Pacing, pacing},
    programs::guest::{GuestKeyboard, Pressed},
};
use std::{collections::VecDeque, time::Duration};

/// How far the processor runs ahead.
const SLICE: Duration = Duration::from_millis(10);
/// The most that the time between two polls counts as asking for a key. A longer gap is work.
const LONGEST_GAP: Duration = Duration::from_millis(50);
/// Bytes that wait for the program beyond this many are dropped.
const MOST_UNREAD: usize = 1 << 16;
const NEVER: Duration = Duration::from_secs(1 << 40);

pub(super) struct ConsolePort<'m> {
    pub machine: &'m mut Machine,
    keyboard: GuestKeyboard,
    /// The computer's time, on the machine's clock.
    now: Duration,
    output: Vec<u8>,
    input: VecDeque<u8>,
    /// How long the program has been silent and asking for a key, and when it last asked.
    asking: Option<(Duration, Duration)>,
    last_key_at: Duration,
    /// The program found its last key by polling, as an editor does, and did not block for it.
    waits_by_polling: bool,
    /// Its polls are a loop that does nothing else.
    is_idle: bool,
}

impl<'m> ConsolePort<'m> {
    pub fn new(machine: &'m mut Machine, keyboard: GuestKeyboard) -> Self {
        machine.set_pacing(Pacing::ByGuest);
        machine.hold_pastes();
        Self {
            now: machine.elapsed(),
            last_key_at: machine.elapsed(),
            machine,
            keyboard,
            output: Vec::new(),
            input: VecDeque::new(),
            asking: None,
            waits_by_polling: false,
            is_idle: false,
        }
    }

    pub fn pass(&mut self, time: Duration) {
        self.now = self.now.saturating_add(time);
    }

    pub fn is_far_ahead(&self) -> bool {
        self.now.saturating_sub(self.machine.elapsed()) >= SLICE
    }

    /// The program is not merely waiting for a key.
    pub fn note_work(&mut self) {
        (self.asking, self.is_idle) = (None, false);
    }

    /// The program does nothing but poll for a key.
    pub fn note_idle(&mut self) {
        self.is_idle = true;
    }

    pub fn send(&mut self, byte: u8) {
        self.output.push(byte);
        if let Some(baud) = self.machine.baud() {
            self.pass(pacing::time_to_send(1, baud));
        }
    }

    /// The next byte for the program, which is not asking for one.
    pub fn waiting_byte(&self) -> Option<u8> {
        self.input.front().copied()
    }

    /// Whether a byte waits for the program, which is asking.
    pub fn poll(&mut self) -> Result<bool> {
        self.flush()?;
        self.asking = self.input.is_empty().then(|| {
            let (so_far, last) = self.asking.unwrap_or((Duration::ZERO, self.now));
            (so_far + (self.now - last).min(LONGEST_GAP), self.now)
        });
        self.waits_by_polling |= !self.input.is_empty();
        Ok(!self.input.is_empty())
    }

    /// Waits for a byte.
    pub fn read(&mut self) -> Result<u8> {
        self.flush()?;
        loop {
            if let Some(byte) = self.input.pop_front() {
                return Ok(byte);
            }
            self.waits_by_polling = false;
            let ready_at = self.now.saturating_add(GUEST_READY.saturating_sub(self.time_asking()));
            let untimed_at = self.escape_time().min(ready_at);
            if let Some(key) = self.machine.guest_key(None, untimed_at, Some(self.now))? {
                self.now = self.now.max(self.machine.elapsed());
                self.press(key)?;
            }
        }
    }

    /// Shows the screen, and takes in keys until the machine's clock has caught up.
    pub fn catch_up(&mut self) -> Result<()> {
        self.flush()?;
        loop {
            let start = self.machine.elapsed();
            let is_asking = self.asking.is_some_and(|(_, last)| last >= start);
            let is_ready = is_asking && self.time_asking() >= GUEST_READY;
            let is_waiting =
                self.is_idle || self.waits_by_polling && self.time_asking() >= SLICE / 2;
            let pasted_at = (is_asking && is_waiting).then_some(start);
            let untimed_at = if is_ready { start } else { self.escape_time() };
            match self.machine.guest_key(Some(self.now), untimed_at, pasted_at)? {
                Some(key) => self.press(key)?,
                None if self.machine.elapsed() >= self.now => break,
                None => {}
            }
        }
        let is_done = self.time_asking() >= GUEST_DONE && self.machine.keys_have_ended();
        if is_done { Err(Error::hang_up()) } else { Ok(()) }
    }

    /// Gives the device what the program has written, and the program the device's answers.
    pub fn flush(&mut self) -> Result<()> {
        if !self.output.is_empty() {
            self.machine.write(&self.output)?;
            self.output.clear();
            let mut replies = Vec::new();
            self.machine.device().take_replies(&mut replies);
            self.receive(&replies);
        }
        Ok(())
    }

    fn time_asking(&self) -> Duration {
        self.asking.map_or(Duration::ZERO, |(so_far, _)| so_far)
    }

    /// When a script's next key is pressed even if the program never asks. That is so only for the
    /// escape key and the key after it, so that a script can leave an endless loop.
    fn escape_time(&mut self) -> Duration {
        if self.keyboard.awaits_command() {
            self.machine.elapsed()
        } else if self.machine.upcoming_key() == Some(self.keyboard.escape()) {
            self.last_key_at.saturating_add(GUEST_DONE)
        } else {
            NEVER
        }
    }

    fn press(&mut self, key: Key) -> Result<()> {
        (self.last_key_at, self.asking) = (self.machine.elapsed(), None);
        match self.keyboard.press(self.machine, key) {
            Pressed::Bytes(bytes) => self.receive(&bytes),
            Pressed::Break => {}
            Pressed::Leave => return Err(Error::hang_up()),
        }
        Ok(())
    }

    fn receive(&mut self, bytes: &[u8]) {
        if self.input.len() < MOST_UNREAD {
            self.input.extend(bytes);
        }
    }
}
