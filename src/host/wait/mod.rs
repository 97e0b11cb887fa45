//! The one place where hosts block: on their input, a waker, a signal or the time.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub(crate) use system::Source;
#[cfg(windows)]
pub(super) use system::WakeEvent;
#[cfg(unix)]
pub(super) use system::{WakePipe, readable};

use super::signals;
use crate::{Error, Result, error::system_reason};
use std::{
    sync::{Arc, LazyLock},
    task::Waker,
    time::{Duration, Instant},
};

/// Why a wait ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wakeup {
    /// The source can be read, or has closed.
    Input,
    Waker,
    /// A signal that does not end the run: look at the flags in [`signals`].
    Signal,
    Timeout,
}

/// A host's clock, and its way to sleep.
pub(crate) struct Waiter {
    alarm: Arc<system::Alarm>,
}

impl Waiter {
    pub fn new() -> Result<Self> {
        let alarm = system::Alarm::new().map_err(|cause| {
            let cause = system_reason(&cause);
            Error::failure(format!("cannot start: {cause}; close some programs and try again"))
        })?;
        Ok(Self { alarm: Arc::new(alarm) })
    }

    /// The time is the same for every host, so that a run can move from one to another.
    pub fn time(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    pub fn waker(&self) -> Waker {
        Arc::clone(&self.alarm).into()
    }

    /// Sleeps without waking until something happens. A signal that ends the run is a hang-up.
    pub fn wait(&self, source: Option<Source>, limit: Option<Duration>) -> Result<Wakeup> {
        let wakeup = (!signals::told_to_end()).then(|| self.alarm.wait(source, limit));
        wakeup.filter(|_| !signals::told_to_end()).ok_or_else(Error::hang_up)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_waker_ends_one_wait_from_any_thread() {
        let waiter = Waiter::new().unwrap();
        let waker = waiter.waker();
        let other = std::thread::spawn(move || waker.wake());
        let wait = |limit| loop {
            // Other tests' children may signal this process.
            match waiter.wait(None, limit).unwrap() {
                Wakeup::Signal => {}
                wakeup => break wakeup,
            }
        };
        assert_eq!(wait(None), Wakeup::Waker);
        other.join().unwrap();
        assert_eq!(wait(Some(Duration::ZERO)), Wakeup::Timeout);
    }
}
