//! Waiting with `poll`.

use super::Wakeup;
use crate::host::signals;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use std::{
    io::{self, Read, Write},
    os::{
        fd::{AsFd, BorrowedFd},
        unix::net::UnixStream,
    },
    sync::Arc,
    task::Wake,
    time::Duration,
};

/// A host's own input, such as a terminal or the connection to an X server.
pub(crate) type Source<'a> = BorrowedFd<'a>;

pub(super) struct Alarm(WakePipe);

impl Alarm {
    pub fn new() -> io::Result<Self> {
        WakePipe::new().map(Self)
    }

    pub fn wait(&self, source: Option<Source>, limit: Option<Duration>) -> Wakeup {
        let sources =
            [signals::end_pipe(), signals::notice_pipe(), source, Some(self.0.readable())];
        match readable(sources, limit) {
            Ok([false, false, true, _]) => Wakeup::Input,
            Ok([false, false, false, true]) => {
                self.0.empty();
                Wakeup::Waker
            }
            Ok([false, false, false, false]) => Wakeup::Timeout,
            _ => {
                signals::clear_notice();
                Wakeup::Signal
            }
        }
    }
}

impl Wake for Alarm {
    fn wake(self: Arc<Self>) {
        self.0.fill();
    }
}

/// Waits until some of the sources can be read or have closed, and says which. A signal is an error.
pub(in crate::host) fn readable<const N: usize>(
    sources: [Option<BorrowedFd>; N],
    limit: Option<Duration>,
) -> io::Result<[bool; N]> {
    let present = sources.iter().flatten();
    let mut polled: Vec<_> = present.map(|source| PollFd::new(source, PollFlags::IN)).collect();
    poll(&mut polled, limit.and_then(|limit| Timespec::try_from(limit).ok()).as_ref())?;
    let mut answers = polled.iter().map(|source| !source.revents().is_empty());
    Ok(sources.map(|source| source.is_some() && answers.next() == Some(true)))
}

/// A flag that `poll` can wait for. Nothing here blocks.
pub(in crate::host) struct WakePipe {
    reader: UnixStream,
    writer: UnixStream,
}

impl WakePipe {
    pub fn new() -> io::Result<Self> {
        let (reader, writer) = UnixStream::pair()?;
        reader.set_nonblocking(true)?;
        writer.set_nonblocking(true)?;
        Ok(Self { reader, writer })
    }

    pub fn readable(&self) -> BorrowedFd<'_> {
        self.reader.as_fd()
    }

    pub fn fill(&self) {
        // The write fails only when a wake-up is already waiting.
        let _ = (&self.writer).write(&[0]);
    }

    pub fn empty(&self) {
        while matches!((&self.reader).read(&mut [0; 64]), Ok(64)) {}
    }
}
