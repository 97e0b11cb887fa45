//! The two ends of a patched terminal's line where there is no `poll`: a thread reads the keys.

use super::{keyboard::Arrival, sender::Outlet};
use crate::{
    Result,
    host::{
        serial::{Flow, Port},
        tty::RawTerminal,
        wait::Woken,
    },
    machine::ports::Watch,
};
use std::{
    io::{self, ErrorKind, IsTerminal, Read},
    num::NonZeroU32,
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

pub(super) fn open(
    port: Option<&Port>,
    stdin_is_taken: bool,
) -> io::Result<(Option<Inlet>, Outlet)> {
    let (mut input, output): (Box<dyn Read + Send>, Outlet) = match port {
        Some(port) => {
            let mut output = port.handle()?;
            // The terminal may hold the line up for as long as it likes.
            output.set_write_timeout(Duration::from_secs(24 * 60 * 60))?;
            (Box::new(port.handle()?), Box::new(output))
        }
        None if stdin_is_taken => return Ok((None, Box::new(io::stdout()))),
        None => (Box::new(io::stdin()), Box::new(io::stdout())),
    };
    let (arrived, arrivals) = mpsc::sync_channel(16);
    thread::Builder::new().spawn(move || {
        let mut bytes = [0; 256];
        loop {
            match input.read(&mut bytes).map_err(|cause| cause.kind()) {
                Ok(count @ 1..) if arrived.send(bytes[..count].to_vec()).is_ok() => {}
                Err(ErrorKind::TimedOut | ErrorKind::Interrupted) => {}
                _ => break,
            }
        }
    })?;
    let is_terminal = port.is_some() || io::stdin().is_terminal();
    Ok((Some(Inlet { arrivals, is_terminal }), output))
}

pub(super) struct Inlet {
    arrivals: Receiver<Vec<u8>>,
    is_terminal: bool,
}

impl Inlet {
    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub fn receive(&mut self, limit: Option<Duration>, _: Option<Watch>) -> Result<Arrival> {
        Ok(match self.arrivals.recv_timeout(limit.unwrap_or(Duration::MAX)) {
            Ok(bytes) => Arrival::Bytes(bytes),
            Err(RecvTimeoutError::Timeout) => Arrival::Nothing(Woken::Timeout),
            Err(RecvTimeoutError::Disconnected) => Arrival::End,
        })
    }
}

/// The console in raw mode, if standard input is one.
pub(super) struct Console {
    _keyboard: Option<RawTerminal>,
}

impl Console {
    pub fn take(keys_are_typed: bool, _: Option<Flow>) -> Result<Self> {
        let keyboard = keys_are_typed.then(|| RawTerminal::take(b"", b""));
        Ok(Self { _keyboard: keyboard.transpose()? })
    }

    pub fn baud(&self) -> Option<NonZeroU32> {
        None
    }

    pub fn abandon_output(&mut self) {}
}
