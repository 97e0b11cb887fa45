//! The terminal on the CP/M computer's console port, and the computer's place in time.
//!
//! The processor runs a little ahead of the machine's clock, and then waits for it. Keys come in
//! only during those waits, and each wait ends at a time that the program alone decides, so a script
//! of timed keys replays a run exactly.
//!
//! A paste is handed over a key at a time, each when the program is waiting for one. BASIC polls
//! between statements and throws away what it finds, so a poll alone does not show that.
//!
//! In plain text, input is read only when the program cannot go on without it. So none is thrown
//! away, and a compiler never waits for it.

use super::{
    Speed,
    plain_text::PlainText,
    terminal_choice::{Redraw, TerminalChoice},
};
use crate::{
    Error, Machine, Result,
    error::remedy,
    hardware::{Description, Device, Key},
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

/// A byte for the program.
struct Received {
    byte: u8,
    /// The key whose first byte it is. The prompt reads these.
    key: Option<Key>,
}

pub(super) struct ConsolePort<'m> {
    pub machine: &'m mut Machine,
    keyboard: GuestKeyboard,
    pub speed: Speed,
    /// What the user switches to.
    other_speed: Speed,
    choice: TerminalChoice,
    /// The terminals that programs' output has chosen, as the user is told at the end.
    pub choices_made: Vec<String>,
    plain_text: Option<PlainText>,
    /// The computer's time, on the machine's clock.
    now: Duration,
    output: Vec<u8>,
    input: VecDeque<Received>,
    /// How long the program has been silent and asking for a key, and when it last asked.
    asking: Option<(Duration, Duration)>,
    last_key_at: Duration,
    /// The program found its last key by polling, as an editor does, and did not block for it.
    waits_by_polling: bool,
    /// Its polls are a loop that does nothing else.
    is_idle: bool,
}

impl<'m> ConsolePort<'m> {
    /// `terminal` describes the machine's device.
    pub fn new(
        machine: &'m mut Machine,
        terminal: &Description,
        keyboard: GuestKeyboard,
        speed: Speed,
    ) -> Self {
        keyboard.claim_keys(machine);
        machine.set_pacing(Pacing::ByGuest);
        machine.hold_pastes();
        Self {
            now: machine.elapsed(),
            last_key_at: machine.elapsed(),
            plain_text: machine.is_plain().then(|| {
                let mut device = terminal.device(machine.settings().adapter);
                keyboard.guard_sending(device.as_mut());
                PlainText::new(device)
            }),
            machine,
            keyboard,
            speed,
            other_speed: if speed == Speed::MAX { Speed::USUAL } else { Speed::MAX },
            choice: TerminalChoice::new(terminal.clone()),
            choices_made: Vec::new(),
            output: Vec::new(),
            input: VecDeque::new(),
            asking: None,
            waits_by_polling: false,
            is_idle: false,
        }
    }

    pub fn is_plain(&self) -> bool {
        self.plain_text.is_some()
    }

    /// Whether text that is sent now would join a line that has some.
    pub fn is_in_a_line(&mut self) -> Result<bool> {
        self.flush()?;
        Ok(self.machine.frame().screen().cursor().column > 0
            || self.plain_text.as_ref().is_some_and(PlainText::line_has_text))
    }

    pub fn escape_key(&self) -> Key {
        self.keyboard.escape()
    }

    /// Chooses a terminal afresh, for the program with this code.
    pub fn start_program(&mut self, code: &[u8]) -> Result<()> {
        self.flush()?;
        let redraw = self.choice.start_program(self.machine, code)?;
        self.redraw(redraw);
        Ok(())
    }

    pub fn end_program(&mut self, name: &str) -> Result<()> {
        let shown = self.flush();
        if let Some(terminal) = self.choice.end_program().filter(|_| self.plain_text.is_none()) {
            let model = terminal.name();
            let option = remedy!(format!(" (--emulate {})", terminal.id()));
            let note = format!("{name} was shown on the {model}, whose codes it sends{option}.");
            if !self.choices_made.contains(&note) {
                self.choices_made.push(note);
            }
        }
        shown
    }

    fn redraw(&mut self, redraw: Option<Redraw>) {
        let Some(Redraw { terminal, bytes }) = redraw else { return };
        let mut device = terminal.device(self.machine.settings().adapter);
        self.keyboard.guard_sending(device.as_mut());
        match &mut self.plain_text {
            Some(plain_text) => plain_text.replace_terminal(device),
            None => {
                self.machine.replace_device(device);
                self.keyboard.claim_keys(self.machine);
            }
        }
        let device = self.device();
        device.write(&bytes);
        // The time for these has passed.
        device.take_bell();
        device.take_replies(&mut Vec::new());
    }

    /// The terminal that reads the program's codes.
    fn device(&mut self) -> &mut dyn Device {
        match &mut self.plain_text {
            Some(plain_text) => plain_text.terminal(),
            None => self.machine.device(),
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
        self.input.front().map(|received| received.byte)
    }

    /// Whether a byte waits for the program, which is asking.
    pub fn poll(&mut self) -> Result<bool> {
        self.flush()?;
        self.asking = self.input.is_empty().then(|| {
            let (so_far, last) = self.asking.unwrap_or((Duration::ZERO, self.now));
            (so_far + self.now.saturating_sub(last).min(LONGEST_GAP), self.now)
        });
        self.waits_by_polling |= !self.input.is_empty();
        Ok(!self.input.is_empty())
    }

    /// Waits for a byte.
    pub fn read(&mut self) -> Result<u8> {
        self.wait_for_input()?;
        Ok(self.input.pop_front().expect("a byte has come").byte)
    }

    pub fn wait_for_input(&mut self) -> Result<()> {
        self.flush()?;
        while self.input.is_empty() {
            let key = self.wait_for_key()?;
            self.press(key)?;
        }
        Ok(())
    }

    /// Waits for a key, and gives it as it is and not as the terminal would send it.
    pub fn read_whole_key(&mut self) -> Result<Key> {
        self.flush()?;
        loop {
            let key = match self.input.pop_front() {
                Some(Received { key: Some(key), .. }) => key,
                Some(_) => continue,
                None => {
                    let key = self.wait_for_key()?;
                    if self.keyboard.awaits_command() || key == self.keyboard.escape() {
                        self.press(key)?;
                        continue;
                    }
                    (self.last_key_at, self.asking) = (self.machine.elapsed(), None);
                    key
                }
            };
            return Ok(if key == Key::LINE_FEED {
                Key::ENTER
            } else {
                Key { keypad: false, ..key }
            });
        }
    }

    /// Whether Ctrl-C is among the keys that wait. If so, they are dropped.
    pub fn take_interrupt(&mut self) -> bool {
        let is_there = self.input.iter().any(|received| received.key == Some(Key::CTRL_C));
        self.input.retain(|_| !is_there);
        is_there
    }

    fn wait_for_key(&mut self) -> Result<Key> {
        self.waits_by_polling = false;
        loop {
            let ready_at = self.now.saturating_add(GUEST_READY.saturating_sub(self.time_asking()));
            let untimed_at =
                if self.is_plain() { Duration::ZERO } else { self.escape_time().min(ready_at) };
            if let Some(key) = self.machine.guest_key(None, untimed_at, Some(self.now))? {
                self.now = self.now.max(self.machine.elapsed());
                return Ok(key);
            }
        }
    }

    /// Shows the screen, and takes in keys until the machine's clock has caught up.
    pub fn catch_up(&mut self) -> Result<()> {
        self.flush()?;
        if self.is_plain() {
            let is_paced = self.speed != Speed::MAX || self.machine.baud().is_some();
            let lead = self.now.saturating_sub(self.machine.elapsed());
            // The shortest pause still lets the host notice a signal.
            self.machine.pause(if is_paced { lead } else { Duration::from_nanos(1) })?;
            self.now = self.machine.elapsed();
            return Ok(());
        }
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
            let redraw = self.choice.judge(&self.output);
            self.redraw(redraw);
            let written = match &mut self.plain_text {
                Some(plain_text) => self.machine.write(&plain_text.convert(&self.output)),
                None => self.machine.write(&self.output),
            };
            self.output.clear();
            written?;
            let mut replies = Vec::new();
            self.device().take_replies(&mut replies);
            self.receive(&replies, None);
        }
        Ok(())
    }

    /// Gives the machine the last of the output.
    pub fn finish(&mut self) -> Result<()> {
        self.machine.set_overlay(None);
        self.flush()?;
        self.plain_text
            .as_mut()
            .map_or(Ok(()), |plain_text| self.machine.write(plain_text.finish()))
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
        let was_escaped = self.keyboard.awaits_command();
        match self.keyboard.press(self.machine, key) {
            Pressed::Bytes(bytes) => self.receive(&bytes, Some(key).filter(|_| !was_escaped)),
            Pressed::SwitchSpeed => std::mem::swap(&mut self.speed, &mut self.other_speed),
            Pressed::Break => {}
            Pressed::Leave => return Err(Error::hang_up()),
        }
        Ok(())
    }

    fn receive(&mut self, bytes: &[u8], mut key: Option<Key>) {
        if self.input.len() < MOST_UNREAD {
            self.input.extend(bytes.iter().map(|&byte| Received { byte, key: key.take() }));
        }
    }
}
