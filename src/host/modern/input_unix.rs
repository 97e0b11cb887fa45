//! Reads the terminal's keyboard, and its answers to questions.

use super::{Seen, decoder::Decoder};
use crate::{
    Error, Result,
    host::{
        inline::{Abilities, Probe},
        stream, tty,
        wait::{Waiter, Wakeup},
    },
    machine::Event,
};
use rustix::io::Errno;
use std::{
    io::{self, IsTerminal},
    os::fd::{AsFd, OwnedFd},
    time::{Duration, Instant},
};

/// A terminal that has not said what graphics it has by now is taken to have none.
const PROBE_TIMEOUT: Duration = Duration::from_millis(500);
/// A slow terminal may have a good deal to get through before it reports its cursor.
const REPORT_TIMEOUT: Duration = Duration::from_secs(5);

pub(super) struct Input {
    pub waiter: Waiter,
    keyboard: OwnedFd,
    decoder: Decoder,
    last_read: Instant,
    /// A signal woke a wait for an answer, and has yet to be attended to.
    disturbed: bool,
}

/// Whether keys can be read when standard input carries something else.
pub(crate) fn has_keyboard() -> bool {
    keyboard().is_ok()
}

fn keyboard() -> io::Result<OwnedFd> {
    if io::stdin().is_terminal() {
        io::stdin().as_fd().try_clone_to_owned()
    } else {
        tty::open_keyboard()
    }
}

impl Input {
    pub fn open() -> Result<Self> {
        let keyboard = keyboard().map_err(|cause| {
            Error::failure(format!("cannot read the keyboard: {cause}; try --window or --headless"))
        })?;
        Ok(Self {
            waiter: Waiter::new()?,
            keyboard,
            decoder: Decoder::default(),
            last_read: Instant::now(),
            disturbed: false,
        })
    }

    pub fn next(&mut self, deadline: Option<Instant>) -> Result<Seen> {
        if std::mem::take(&mut self.disturbed) {
            return Ok(Seen::Disturbance);
        }
        loop {
            if let Some(event) = self.decoder.next_event() {
                return Ok(Seen::Event(event));
            }
            let give_up = self.decoder.timeout().map(|timeout| self.last_read + timeout);
            let limit = [deadline, give_up].into_iter().flatten().min();
            let limit = limit.map(|limit| limit.saturating_duration_since(Instant::now()));
            match self.waiter.wait(Some(self.keyboard.as_fd()), limit)? {
                Wakeup::Input => {
                    let mut buffer = [0; 1024];
                    let bytes = self.read(&mut buffer)?;
                    self.decoder.feed(bytes);
                }
                Wakeup::Signal => return Ok(Seen::Disturbance),
                Wakeup::Waker => return Ok(Seen::Event(Event::Woken)),
                _ if give_up.is_some_and(|time| time <= Instant::now()) => self.decoder.give_up(),
                Wakeup::Timeout => return Ok(Seen::Event(Event::Timeout)),
            }
        }
    }

    fn read<'a>(&mut self, buffer: &'a mut [u8]) -> Result<&'a [u8]> {
        self.last_read = Instant::now();
        match rustix::io::read(&self.keyboard, &mut *buffer) {
            Ok(count @ 1..) => Ok(&buffer[..count]),
            Err(Errno::INTR | Errno::AGAIN) => Ok(&[]),
            Ok(0) | Err(_) => Err(Error::hang_up()),
        }
    }

    /// Sends a question and hands what arrives to `answered` until it is content. False if it never is.
    fn ask(
        &mut self,
        question: &[u8],
        timeout: Duration,
        mut answered: impl FnMut(&[u8]) -> bool,
    ) -> Result<bool> {
        stream::send(question)?;
        let deadline = Instant::now() + timeout;
        while let Some(limit) = deadline.checked_duration_since(Instant::now()) {
            match self.waiter.wait(Some(self.keyboard.as_fd()), Some(limit))? {
                Wakeup::Input if answered(self.read(&mut [0; 1024])?) => return Ok(true),
                woken => self.disturbed |= woken == Wakeup::Signal,
            }
        }
        Ok(false)
    }

    /// `question` is all or part of [`Probe::QUERY`].
    pub fn probe(&mut self, question: &[u8]) -> Result<Abilities> {
        let (mut probe, mut typed) = (Probe::default(), Vec::new());
        self.ask(question, PROBE_TIMEOUT, |bytes| {
            probe.feed(bytes, &mut typed);
            probe.is_done()
        })?;
        let abilities = probe.finish(&mut typed);
        self.decoder.feed(&typed);
        Ok(abilities)
    }

    /// The codes that the host sends are all that it takes.
    pub fn report_mouse(&mut self, _wanted: bool) {}

    /// Keys typed meanwhile are dropped, all but Ctrl-C.
    pub fn catch_up(&mut self) -> Result<bool> {
        let mut interrupted = false;
        let answered = self.ask(b"\x1b[6n", REPORT_TIMEOUT, |bytes| {
            interrupted |= bytes.contains(&0x03);
            bytes.contains(&b'R')
        })?;
        if interrupted { Err(Error::interrupted()) } else { Ok(answered) }
    }
}
