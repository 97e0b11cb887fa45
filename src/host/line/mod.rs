//! Lines to guests and to real terminals.
//!
//! A serial port, a socket, a pseudo-terminal or standard input and output each give a pair of
//! blocking [`Ends`]. A [`Wire`] serves each end from a thread, so that nothing at the far end can
//! hold up the keyboard or a signal, on any platform.

mod incoming;
mod outgoing;
#[cfg(unix)]
mod polled;
#[cfg(unix)]
pub(crate) mod pty;
mod readers;
pub(crate) mod serial;
mod shared;
mod socket;
pub(crate) mod stdio;
pub(crate) mod telnet;

pub(crate) use incoming::Incoming;
pub(crate) use outgoing::{Batch, Outgoing};
#[cfg(unix)]
pub(crate) use polled::{Closer, Draining};

use crate::{Result, machine::Line};
use readers::{DataBits, Paced};
use serial::{LineSettings, Port};
use socket::SocketAddress;
use std::{
    io::{self, Read, Write},
    num::NonZeroU32,
    path::Path,
    task::Waker,
    time::Duration,
};
use telnet::{FarEnd, TerminalIdentity};

/// How long the last bytes may take to leave when a line is closed.
const CLOSING_TIME: Duration = Duration::from_millis(100);

/// The two directions of a line, which may block, and whatever keeps it open.
pub(crate) struct Ends {
    pub input: Box<dyn Read + Send>,
    /// Flushing waits until the bytes have left.
    pub output: Box<dyn Write + Send>,
    pub medium: Box<dyn Medium>,
}

/// Opens the serial port or the `telnet://` or `tcp://` address that the user named. Gives its
/// speed too, if it has one.
pub(crate) fn open(
    name: &Path,
    settings: LineSettings,
    terminal: TerminalIdentity,
    far_end: FarEnd,
) -> Result<(Ends, Option<NonZeroU32>)> {
    let format = settings.format.unwrap_or_default();
    let (ends, baud) = match SocketAddress::parse(&name.to_string_lossy())? {
        Some(address) => {
            let ends = address.connect(terminal, far_end)?;
            let character_time = settings.baud.map(|baud| format.character_time(baud));
            (
                Ends {
                    input: Box::new(Paced::new(ends.input, readers::pace(character_time))),
                    ..ends
                },
                settings.baud,
            )
        }
        None => {
            let port = Port::open(name, settings)?;
            let baud = port.baud();
            (port.into_ends()?, Some(baud))
        }
    };
    Ok((
        Ends { input: Box::new(DataBits { input: ends.input, mask: format.mask() }), ..ends },
        baud,
    ))
}

/// What a line runs over. Dropping it hangs up, and must end any read or write that is blocked.
pub(crate) trait Medium {
    fn has_break(&self) -> bool {
        false
    }

    fn send_break(&mut self) {}

    /// Only a pseudo-terminal, whose speed is our own doing, heeds this.
    fn set_baud(&mut self, _baud: Option<NonZeroU32>) {}

    /// A sentence for the user, if the far end has gone and the medium knows how.
    fn why_ended(&self) -> Option<String> {
        None
    }
}

/// Rests after what is sent to a computer that would lose keys at a line's full speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TypingDelays {
    /// The delay after each key. The bytes of one key stay together.
    pub key: Duration,
    /// A further delay after each Enter or line feed.
    pub line: Duration,
}

/// An open line. Dropping it hangs up.
pub(crate) struct Wire {
    incoming: Incoming,
    pub outgoing: Outgoing,
    pub medium: Box<dyn Medium>,
    pub delays: TypingDelays,
}

impl Wire {
    /// Bytes go out no faster than one in each `character_time`.
    pub fn new(ends: Ends, character_time: Duration) -> io::Result<Self> {
        Ok(Self {
            incoming: Incoming::start(ends.input)?,
            outgoing: Outgoing::start(ends.output, character_time)?,
            medium: ends.medium,
            delays: TypingDelays::default(),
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
        let ends_line = matches!(bytes.last(), Some(b'\r' | b'\n'));
        let delay = self.delays.key + self.delays.line * u32::from(ends_line);
        let delays = if delay.is_zero() { Vec::new() } else { vec![(bytes.len(), delay)] };
        self.outgoing.send(Batch { delays, ..Batch::from(bytes) });
    }

    fn is_delaying(&mut self, waker: &Waker) -> bool {
        self.delays != TypingDelays::default() && self.outgoing.is_idle(waker) == Ok(false)
    }

    fn send_break(&mut self) {
        self.medium.send_break();
    }

    fn set_baud(&mut self, baud: Option<NonZeroU32>) {
        self.medium.set_baud(baud);
    }
}

impl Drop for Wire {
    fn drop(&mut self) {
        let _ = self.outgoing.is_idle_within(CLOSING_TIME);
    }
}
