//! Standard output and standard error during a run.
//!
//! A terminal can stop reading for good: a dead connection, or Ctrl-S. So a thread does the writing,
//! and a signal to end does not wait for it.

use super::line::{Batch, Outgoing};
use crate::{Error, Result};
use std::{
    io::{self, Write},
    sync::{Mutex, PoisonError},
    time::Duration,
};

/// Global, so that a panic can reach it.
static OUTPUT: Mutex<Option<Outgoing>> = Mutex::new(None);

/// Sends bytes to standard output in one write, if the system takes them so, and waits for that.
pub(crate) fn send(bytes: &[u8]) -> Result<()> {
    if bytes.is_empty() {
        return Ok(());
    }
    let mut output = OUTPUT.lock().unwrap_or_else(PoisonError::into_inner);
    let output = match &mut *output {
        Some(output) => output,
        None => output.insert(start(unbuffered_output())?),
    };
    output.send(Batch::from(bytes));
    output.drain()
}

/// Ends the thread that writes to standard output. The next [`send`] starts another.
pub(crate) fn release() {
    OUTPUT.lock().unwrap_or_else(PoisonError::into_inner).take();
}

/// Sends bytes to standard error, if that is still there.
pub(crate) fn send_to_errors(bytes: &[u8]) {
    if let Ok(errors) = start(Ok(io::stderr())) {
        errors.send(Batch::from(bytes));
        let _ = errors.drain();
    }
}

fn start(output: io::Result<impl Write + Send + 'static>) -> Result<Outgoing> {
    let started = output.and_then(|output| Outgoing::start(output, Duration::ZERO));
    started.map_err(|cause| Error::file("write", "standard output".as_ref(), &cause))
}

/// The standard library's would cut a frame at its last line feed.
#[cfg(unix)]
fn unbuffered_output() -> io::Result<impl Write + Send> {
    use rustix::{
        event::{PollFd, PollFlags, poll},
        io::Errno,
    };

    struct Unbuffered;

    impl Write for Unbuffered {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            loop {
                match rustix::io::write(io::stdout(), bytes) {
                    Err(Errno::AGAIN) => {
                        poll(&mut [PollFd::new(&io::stdout(), PollFlags::OUT)], None)?
                    }
                    written => return Ok(written?),
                };
            }
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    io::stdout().flush().map(|()| Unbuffered)
}

#[cfg(not(unix))]
fn unbuffered_output() -> io::Result<impl Write + Send> {
    Ok(io::stdout())
}
