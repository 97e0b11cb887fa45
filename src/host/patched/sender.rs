//! Sends to the terminal from a thread, so that a slow or stopped line holds up neither the
//! keyboard nor a signal.

use crate::{Error, Result, host::signals};
use std::{
    io::{self, Write},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

/// How often a wait for the line looks for a signal.
const SIGNAL_CHECK: Duration = Duration::from_millis(50);

/// Bytes for the terminal, and the rests that it needs among them.
#[derive(Debug, Default)]
pub(super) struct Batch {
    pub bytes: Vec<u8>,
    /// How many bytes come before each rest, and its length.
    pub rests: Vec<(usize, Duration)>,
}

/// The way out to a terminal. Flushing waits until the bytes have left.
pub(super) type Outlet = Box<dyn Write + Send>;

pub(super) struct Sender {
    batches: mpsc::Sender<Batch>,
    outcomes: mpsc::Receiver<io::Result<()>>,
    unfinished: usize,
}

impl Sender {
    /// Buffers on the way can hide how slow a line is, so a `character_time` is kept to as well.
    pub fn start(mut outlet: Outlet, character_time: Duration) -> io::Result<Self> {
        let (batches, inbox) = mpsc::channel();
        let (report, outcomes) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            for batch in inbox {
                let _ = report.send(transmit(&batch, &mut outlet, character_time));
            }
        })?;
        Ok(Self { batches, outcomes, unfinished: 0 })
    }

    pub fn send(&mut self, batch: Batch) {
        if !batch.bytes.is_empty() && self.batches.send(batch).is_ok() {
            self.unfinished += 1;
        }
    }

    /// Whether everything has gone out, or does within `limit`.
    pub fn is_idle_within(&mut self, limit: Duration) -> Result<bool> {
        let start = Instant::now();
        while self.unfinished > 0 {
            match self.outcomes.recv_timeout(limit.saturating_sub(start.elapsed())) {
                Err(RecvTimeoutError::Timeout) => return Ok(false),
                Err(RecvTimeoutError::Disconnected) => return Err(Error::hang_up()),
                Ok(outcome) => {
                    self.unfinished -= 1;
                    outcome.map_err(lost)?;
                }
            }
        }
        Ok(true)
    }

    /// Waits until everything has gone out. A signal to end is a hang-up.
    pub fn drain(&mut self) -> Result<()> {
        self.drain_unless(|| false)
    }

    /// The same, with a further reason to give up.
    pub fn drain_unless(&mut self, mut is_abandoned: impl FnMut() -> bool) -> Result<()> {
        while !self.is_idle_within(SIGNAL_CHECK)? {
            if signals::told_to_end() || is_abandoned() {
                return Err(Error::hang_up());
            }
        }
        Ok(())
    }
}

fn lost(cause: io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
            Error::file("write", "standard output".as_ref(), &cause)
        }
        _ => Error::hang_up(),
    }
}

fn transmit(batch: &Batch, outlet: &mut Outlet, character_time: Duration) -> io::Result<()> {
    let mut from = 0;
    for &(to, rest) in batch.rests.iter().chain([&(batch.bytes.len(), Duration::ZERO)]) {
        let start = Instant::now();
        outlet.write_all(&batch.bytes[from..to])?;
        outlet.flush()?;
        let on_the_wire = character_time * (to - from) as u32;
        thread::sleep(on_the_wire.saturating_sub(start.elapsed()) + rest);
        from = to;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Reports each write and its time.
    struct Tap(mpsc::Sender<(Vec<u8>, Instant)>);

    impl Write for Tap {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.send((bytes.to_vec(), Instant::now())).map_err(io::Error::other)?;
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    #[test]
    fn a_rest_begins_once_the_code_has_crossed_the_line() {
        let (tap, writes) = mpsc::channel();
        let mut sender = Sender::start(Box::new(Tap(tap)), Duration::from_millis(5)).unwrap();
        let start = Instant::now();
        sender
            .send(Batch { bytes: b"\x1b*ab".into(), rests: vec![(2, Duration::from_millis(30))] });
        sender.drain().unwrap();
        let [(code, _), (text, at)] = &writes.try_iter().collect::<Vec<_>>()[..] else { panic!() };
        assert_eq!((&code[..], &text[..]), (&b"\x1b*"[..], &b"ab"[..]));
        assert!(*at - start >= Duration::from_millis(40));
    }

    #[test]
    fn a_closed_line_is_a_hang_up() {
        let mut sender = Sender::start(Box::new(Tap(mpsc::channel().0)), Duration::ZERO).unwrap();
        sender.send(Batch { bytes: b"x".into(), rests: Vec::new() });
        assert!(sender.drain().unwrap_err().is_hang_up());
    }
}
