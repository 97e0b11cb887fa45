//! Unix files as the ends of a line: blocking reads and writes that another thread can end.

use super::Medium;
use crate::host::wait::readable;
use rustix::{
    event::{PollFd, PollFlags, poll},
    io::Errno,
    termios,
};
use std::{
    io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write},
    os::fd::{AsFd, BorrowedFd, OwnedFd},
    sync::Arc,
};

/// Dropping it ends every read and write on the files that it has handed out.
pub(crate) struct Closer {
    closed: Arc<PipeReader>,
    _open: PipeWriter,
}

impl Closer {
    pub fn new() -> io::Result<Self> {
        io::pipe().map(|(closed, open)| Self { closed: Arc::new(closed), _open: open })
    }

    /// Another handle to `file`.
    pub fn share(&self, file: impl AsFd) -> io::Result<Polled> {
        Ok(Polled { file: file.as_fd().try_clone_to_owned()?, closed: Arc::clone(&self.closed) })
    }
}

impl Medium for Closer {}

/// It waits in `poll`, so the file may be blocking or not.
pub(crate) struct Polled {
    file: OwnedFd,
    closed: Arc<PipeReader>,
}

impl Polled {
    /// Like `read`, but once `end` is readable it waits no more, and gives only what is there.
    pub fn read_until(&self, end: Option<BorrowedFd>, bytes: &mut [u8]) -> io::Result<usize> {
        loop {
            let [is_closed, has_ended, _] =
                readable([Some(self.closed.as_fd()), end, Some(self.file.as_fd())], None)?;
            if is_closed {
                return Ok(0);
            }
            match rustix::io::read(&self.file, &mut *bytes) {
                Err(Errno::AGAIN) if has_ended => return Ok(0),
                Err(Errno::AGAIN) => {}
                read => return Ok(read?),
            }
        }
    }
}

impl Read for Polled {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.read_until(None, bytes)
    }
}

impl Write for Polled {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        loop {
            match rustix::io::write(&self.file, bytes) {
                Err(Errno::AGAIN) => {}
                written => return Ok(written?),
            }
            let mut polled =
                [PollFd::new(&self.closed, PollFlags::IN), PollFd::new(&self.file, PollFlags::OUT)];
            poll(&mut polled, None)?;
            if polled.iter().any(|file| !(file.revents() - PollFlags::OUT).is_empty()) {
                return Err(ErrorKind::BrokenPipe.into());
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl AsFd for Polled {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.file.as_fd()
    }
}

/// A terminal or a port, whose flush waits until the bytes have left it.
pub(crate) struct Draining(pub Polled);

impl Write for Draining {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        // Only a terminal can be drained. Any real failure shows in the next write.
        while termios::tcdrain(&self.0) == Err(Errno::INTR) {}
        Ok(())
    }
}
