//! The wire between the virtual terminal and its guest.
//!
//! A thread carries the bytes, so that the terminal has one thing to wait on and nothing that can
//! block it: not a guest that never reads, nor one that closes its terminal and lives on, nor one
//! that exits and leaves a child holding the line.

use crate::machine::ports::Watch;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use std::{
    collections::VecDeque,
    fs::File,
    io::{self, ErrorKind, PipeReader, Read, Write},
    net::Shutdown,
    os::{
        fd::{AsFd, BorrowedFd},
        unix::net::UnixStream,
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

const READ_SIZE: usize = 1 << 16;
/// What is kept of keys and replies that the guest does not read.
const UNREAD_LIMIT: usize = 1 << 20;
/// More than a pseudo-terminal holds: whatever follows is not the departed guest's.
const LAST_WORDS_LIMIT: usize = 1 << 17;
/// How often a paced line delivers.
const PACE: Duration = Duration::from_millis(16);

pub(crate) enum Received<'a> {
    Bytes(&'a mut [u8]),
    Nothing,
    /// The guest has gone, and all that it wrote has been received.
    End,
}

/// Dropping it hangs up.
pub(crate) struct Link {
    near: UnixStream,
    buffer: Vec<u8>,
    carrier: Option<JoinHandle<()>>,
}

impl Link {
    /// The link ends when `exit` closes or, without one, when `line` does. With a `character_time`
    /// the guest's output arrives no faster than that.
    pub fn new(
        line: File,
        exit: Option<PipeReader>,
        character_time: Option<Duration>,
    ) -> io::Result<Self> {
        let (near, far) = UnixStream::pair()?;
        far.set_nonblocking(true)?;
        rustix::io::ioctl_fionbio(&line, true)?;
        let carrier = Carrier {
            line,
            line_is_open: true,
            far,
            exit,
            last_words: None,
            character_time,
            next_read: Instant::now(),
            to_guest: VecDeque::new(),
            to_terminal: VecDeque::new(),
        };
        let carrier = thread::Builder::new().spawn(move || drop(carrier.run()))?;
        Ok(Self { near, buffer: vec![0; READ_SIZE], carrier: Some(carrier) })
    }

    pub fn watch(&self) -> Watch<'_> {
        self.near.as_fd()
    }

    /// The guest's next output, if any comes by `deadline`.
    pub fn receive(&mut self, deadline: Instant) -> Received<'_> {
        let limit = deadline.saturating_duration_since(Instant::now());
        if ready([(self.near.as_fd(), PollFlags::IN)], Some(limit)) == [false] {
            return Received::Nothing;
        }
        match self.near.read(&mut self.buffer) {
            Ok(count @ 1..) => Received::Bytes(&mut self.buffer[..count]),
            Err(cause) if is_passing(&cause) => Received::Nothing,
            _ => Received::End,
        }
    }

    /// Never waits for the guest. If it has gone, `receive` will say so.
    pub fn send(&mut self, bytes: &[u8]) {
        let _ = self.near.write_all(bytes);
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        let _ = self.near.shutdown(Shutdown::Write);
        if let Some(carrier) = self.carrier.take() {
            let _ = carrier.join();
        }
    }
}

struct Carrier {
    line: File,
    line_is_open: bool,
    far: UnixStream,
    exit: Option<PipeReader>,
    /// Once the guest has exited, how much more may be read.
    last_words: Option<usize>,
    character_time: Option<Duration>,
    next_read: Instant,
    to_guest: VecDeque<u8>,
    to_terminal: VecDeque<u8>,
}

impl Carrier {
    fn run(mut self) -> io::Result<()> {
        let mut buffer = vec![0; READ_SIZE];
        while self.line_is_open || self.exit.is_some() || !self.to_terminal.is_empty() {
            if self.wait() {
                self.exit = None;
                self.last_words = Some(LAST_WORDS_LIMIT);
            }
            match self.far.read(&mut buffer) {
                Ok(0) => break,
                Ok(count) if self.to_guest.len() < UNREAD_LIMIT => {
                    self.to_guest.extend(&buffer[..count]);
                }
                Err(cause) if !is_passing(&cause) => return Err(cause),
                _ => {}
            }
            if !self.line_is_open || pass_on(&mut self.to_guest, &self.line).is_err() {
                self.to_guest.clear();
            }
            if self.has_room() && Instant::now() >= self.next_read {
                self.read_line(&mut buffer);
            }
            pass_on(&mut self.to_terminal, &self.far)?;
        }
        Ok(())
    }

    fn has_room(&self) -> bool {
        self.line_is_open && self.to_terminal.is_empty()
    }

    /// Sleeps until there may be something to carry. True if the guest has just exited.
    fn wait(&self) -> bool {
        let when = |condition, flags| if condition { flags } else { PollFlags::empty() };
        let pause = self.next_read.saturating_duration_since(Instant::now());
        let line = when(self.has_room() && pause.is_zero(), PollFlags::IN)
            | when(!self.to_guest.is_empty(), PollFlags::OUT);
        let far = PollFlags::IN | when(!self.to_terminal.is_empty(), PollFlags::OUT);
        let exit = match &self.exit {
            Some(exit) => (exit.as_fd(), PollFlags::IN),
            None => (self.far.as_fd(), PollFlags::empty()),
        };
        let is_timed = self.has_room() && (!pause.is_zero() || self.last_words.is_some());
        let sources = [(self.line.as_fd(), line), (self.far.as_fd(), far), exit];
        ready(sources, is_timed.then_some(pause))[2]
    }

    fn read_line(&mut self, buffer: &mut [u8]) {
        let most = self
            .character_time
            .map_or(READ_SIZE, |time| (PACE.div_duration_f64(time) as usize).clamp(1, READ_SIZE));
        match self.line.read(&mut buffer[..most]) {
            Ok(count @ 1..) => {
                self.to_terminal.extend(&buffer[..count]);
                if let Some(time) = self.character_time {
                    let earliest = Instant::now().checked_sub(PACE).unwrap_or(self.next_read);
                    self.next_read = self.next_read.max(earliest) + time * count as u32;
                }
                if let Some(left) = &mut self.last_words {
                    *left = left.saturating_sub(count);
                    self.line_is_open = *left > 0;
                }
            }
            Err(cause) if is_passing(&cause) && self.last_words.is_none() => {}
            _ => self.line_is_open = false,
        }
    }
}

/// Writes as much of the queue as can go without waiting.
fn pass_on(queue: &mut VecDeque<u8>, mut to: impl Write) -> io::Result<()> {
    if !queue.is_empty() {
        match to.write(queue.as_slices().0) {
            Ok(count) => drop(queue.drain(..count)),
            Err(cause) if is_passing(&cause) => {}
            Err(cause) => return Err(cause),
        }
    }
    Ok(())
}

fn is_passing(cause: &io::Error) -> bool {
    matches!(cause.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

/// Which sources are ready. One that asks for nothing is left out, or its closing would end
/// every wait.
fn ready<const N: usize>(
    sources: [(BorrowedFd, PollFlags); N],
    limit: Option<Duration>,
) -> [bool; N] {
    let wanted = sources.iter().filter(|(_, flags)| !flags.is_empty());
    let mut polled: Vec<_> = wanted.map(|(source, flags)| PollFd::new(source, *flags)).collect();
    let limit = limit.and_then(|limit| Timespec::try_from(limit).ok());
    // An interrupted wait reports nothing as ready, and every caller comes round again.
    let _ = poll(&mut polled, limit.as_ref());
    let mut answers = polled.iter().map(|source| !source.revents().is_empty());
    sources.map(|(_, flags)| !flags.is_empty() && answers.next() == Some(true))
}
