//! Lines to guests and to real terminals.
//!
//! A serial port, a pseudo-terminal or standard input and output each give a pair of blocking
//! [`Ends`]. A [`Wire`] serves each end from a thread, so that nothing at the far end can hold up
//! the keyboard or a signal, on any platform.

mod incoming;
mod outgoing;
#[cfg(unix)]
mod polled;
#[cfg(unix)]
pub(crate) mod pty;
pub(crate) mod serial;
mod shared;
pub(crate) mod stdio;

pub(crate) use incoming::Incoming;
pub(crate) use outgoing::{Batch, Outgoing};
#[cfg(unix)]
pub(crate) use polled::{Closer, Draining};

use crate::machine::Line;
use std::{
    io::{self, Read, Write},
    task::Waker,
    time::Duration,
};

/// How long the last bytes may take to leave when a line is closed.
const CLOSING_TIME: Duration = Duration::from_millis(100);

/// The two directions of a line, which may block, and whatever keeps it open.
pub(crate) struct Ends {
    pub input: Box<dyn Read + Send>,
    /// Flushing waits until the bytes have left.
    pub output: Box<dyn Write + Send>,
    pub medium: Box<dyn Medium>,
}

/// What a line runs over. Dropping it hangs up, and must end any read or write that is blocked.
pub(crate) trait Medium {
    /// False if it has no break signal.
    fn send_break(&mut self) -> bool {
        false
    }
}

/// An open line. Dropping it hangs up.
pub(crate) struct Wire {
    incoming: Incoming,
    pub outgoing: Outgoing,
    medium: Box<dyn Medium>,
}

impl Wire {
    /// Bytes go out no faster than one in each `character_time`.
    pub fn new(ends: Ends, character_time: Duration) -> io::Result<Self> {
        Ok(Self {
            incoming: Incoming::start(ends.input)?,
            outgoing: Outgoing::start(ends.output, character_time)?,
            medium: ends.medium,
        })
    }
}

impl Line for Wire {
    fn is_ready(&mut self, waker: &Waker) -> bool {
        self.incoming.is_ready(waker)
    }

    fn receive(&mut self, bytes: &mut Vec<u8>) -> bool {
        self.incoming.receive(bytes).unwrap_or(false)
    }

    fn send(&mut self, bytes: &[u8]) {
        self.outgoing.send(Batch::from(bytes));
    }

    fn send_break(&mut self) -> bool {
        self.medium.send_break()
    }
}

impl Drop for Wire {
    fn drop(&mut self) {
        let _ = self.outgoing.is_idle_within(CLOSING_TIME);
    }
}
