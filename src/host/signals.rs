//! Signals, turned into flags and a pipe that wakes [`wait`](super::wait).
//!
//! Where there are no signals, none is ever reported.

/// Starts catching signals, so that they end the run through its next wait.
pub(crate) fn catch() {
    #[cfg(unix)]
    unix::caught();
}

/// Whether SIGTERM, SIGHUP, SIGINT or SIGQUIT has arrived. It stays true.
pub(crate) fn told_to_end() -> bool {
    #[cfg(unix)]
    return unix::told_to_end();
    #[cfg(not(unix))]
    false
}

#[cfg(unix)]
pub(crate) use unix::{
    catch_suspend, has_job_control, suspend, suspend_job, take_continued, take_resized,
    take_suspend,
};
#[cfg(unix)]
pub(super) use unix::{drain, wake};

#[cfg(unix)]
mod unix {
    use signal_hook::{consts::*, flag, low_level};
    use std::{
        io::{self, Read},
        os::{
            fd::{AsFd, BorrowedFd},
            unix::net::UnixStream,
        },
        sync::{
            Arc, OnceLock,
            atomic::{AtomicBool, Ordering},
        },
    };

    pub(super) struct Caught {
        end: Arc<AtomicBool>,
        resized: Arc<AtomicBool>,
        continued: Arc<AtomicBool>,
        suspend: Arc<AtomicBool>,
        wake: UnixStream,
        waker: UnixStream,
    }

    static CAUGHT: OnceLock<Option<Caught>> = OnceLock::new();

    pub(super) fn caught() -> Option<&'static Caught> {
        CAUGHT.get_or_init(|| install().ok()).as_ref()
    }

    fn installed() -> Option<&'static Caught> {
        CAUGHT.get()?.as_ref()
    }

    fn install() -> io::Result<Caught> {
        let (wake, waker) = UnixStream::pair()?;
        wake.set_nonblocking(true)?;
        let caught = Caught {
            end: Arc::default(),
            resized: Arc::default(),
            continued: Arc::default(),
            suspend: Arc::default(),
            wake,
            waker,
        };
        for signal in [SIGTERM, SIGHUP, SIGINT, SIGQUIT] {
            caught.route(signal, &caught.end)?;
        }
        caught.route(SIGWINCH, &caught.resized)?;
        caught.route(SIGCONT, &caught.continued)?;
        Ok(caught)
    }

    impl Caught {
        fn route(&self, signal: i32, to: &Arc<AtomicBool>) -> io::Result<()> {
            flag::register(signal, Arc::clone(to))?;
            low_level::pipe::register(signal, self.waker.try_clone()?).map(drop)
        }
    }

    pub(super) fn told_to_end() -> bool {
        installed().is_some_and(|caught| caught.end.load(Ordering::Relaxed))
    }

    /// Catches SIGTSTP too, for a host that must tidy up before it stops.
    pub(crate) fn catch_suspend() {
        if let Some(caught) = caught() {
            let _ = caught.route(SIGTSTP, &caught.suspend);
        }
    }

    /// Whether SIGTSTP has arrived since the last call.
    pub(crate) fn take_suspend() -> bool {
        installed().is_some_and(|caught| caught.suspend.swap(false, Ordering::Relaxed))
    }

    /// Whether the terminal was resized since the last call.
    pub(crate) fn take_resized() -> bool {
        installed().is_some_and(|caught| caught.resized.swap(false, Ordering::Relaxed))
    }

    /// Whether the process was continued since the last call.
    pub(crate) fn take_continued() -> bool {
        installed().is_some_and(|caught| caught.continued.swap(false, Ordering::Relaxed))
    }

    /// Whether a shell stands ready to continue us. None does if our job leads its session.
    pub(crate) fn has_job_control() -> bool {
        rustix::process::getsid(None).is_ok_and(|leader| leader != rustix::process::getpgrp())
    }

    /// Stops this process until it is continued.
    pub(crate) fn suspend() {
        let _ = low_level::raise(SIGSTOP);
        take_suspend();
    }

    /// Stops the whole job, as Ctrl-Z does outside raw mode.
    pub(crate) fn suspend_job() {
        let _ = rustix::process::kill_current_process_group(rustix::process::Signal::TSTP);
        suspend();
    }

    /// Readable once a signal has arrived.
    pub(in crate::host) fn wake() -> Option<BorrowedFd<'static>> {
        installed().map(|caught| caught.wake.as_fd())
    }

    pub(in crate::host) fn drain() {
        if let Some(caught) = installed() {
            while matches!((&caught.wake).read(&mut [0; 64]), Ok(1..)) {}
        }
    }
}
