//! Gets the game away from an X server that has stopped answering.
//!
//! Xlib blocks until the server reads, and no signal ends that wait. Shutting the socket does, and
//! the window then takes it for a lost server.

use crate::host::{
    signals::{self, Catching},
    wait::readable,
};
use std::{
    io::{self, PipeReader, PipeWriter},
    net::Shutdown,
    os::{
        fd::{AsFd, BorrowedFd},
        unix::net::UnixStream,
    },
    thread,
    time::Duration,
};

/// How long the window may outlive a signal to end.
const GRACE: Duration = Duration::from_millis(600);

/// Dropping it ends the watch.
pub(super) struct Watchdog {
    _watching: PipeWriter,
    _catching: Catching,
}

impl Watchdog {
    pub fn start(connection: BorrowedFd) -> io::Result<Self> {
        let socket = UnixStream::from(connection.try_clone_to_owned()?);
        let (dropped, watching) = io::pipe()?;
        let catching = signals::catch();
        let watch = move || {
            if outlives_the_signal(&dropped) {
                let _ = socket.shutdown(Shutdown::Both);
            }
        };
        thread::Builder::new().name("watchdog".into()).spawn(watch)?;
        Ok(Self { _watching: watching, _catching: catching })
    }
}

fn outlives_the_signal(dropped: &PipeReader) -> bool {
    let dropped = Some(dropped.as_fd());
    // A wait fails when a signal interrupts it, and is then simply made again.
    while readable([dropped, signals::end_pipe()], None).is_err() {}
    std::iter::repeat_with(|| readable([dropped], Some(GRACE))).find_map(Result::ok)
        == Some([false])
}
