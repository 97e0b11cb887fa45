//! The user's terminal in raw mode, and the promise to give it back as it was.

use super::{
    signals,
    stream::{self, send},
};
use crate::{Error, Result, error::system_reason};
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
use std::{
    panic,
    sync::{Mutex, Once, PoisonError},
};

/// What to send on leaving, while the terminal is ours. Global, so that a panic can reach it.
static TAKEN: Mutex<Option<Vec<u8>>> = Mutex::new(None);

/// Holds the terminal in raw mode. It is given back on drop, on a panic and for a suspension.
pub(crate) struct RawTerminal {
    enter: Vec<u8>,
    leave: Vec<u8>,
    _catching: signals::Catching,
}

impl RawTerminal {
    /// `enter` goes to standard output now and after each suspension, `leave` before each.
    pub fn take(enter: &[u8], leave: &[u8]) -> Result<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            // First, so that the message lands on the ordinary screen, where it can be read.
            let report = panic::take_hook();
            panic::set_hook(Box::new(move |panic| {
                give_back();
                report(panic);
            }));
        });
        let catching = signals::catch();
        #[cfg(unix)]
        signals::catch_suspend();
        let terminal = Self { enter: enter.to_vec(), leave: leave.to_vec(), _catching: catching };
        terminal.seize()?;
        Ok(terminal)
    }

    /// Changes what is sent on leaving.
    pub fn set_leave(&mut self, leave: &[u8]) {
        self.leave = leave.to_vec();
        if let Some(taken) = taken().as_mut() {
            taken.clone_from(&self.leave);
        }
    }

    fn seize(&self) -> Result<()> {
        enable_raw_mode().map_err(|cause| {
            let cause = system_reason(&cause);
            Error::failure(format!(
                "cannot take over this terminal: {cause}; try --window or --headless"
            ))
        })?;
        *taken() = Some(self.leave.clone());
        send(&self.enter)
    }

    /// Ctrl-Z: stops the job until `fg`. The caller must then repaint everything.
    #[cfg(unix)]
    pub fn suspend(&mut self) -> Result<()> {
        if signals::has_job_control() { self.lend(signals::suspend_job) } else { Ok(()) }
    }

    /// Acts on a signal that ended a wait. True if everything must be repainted.
    #[cfg(unix)]
    pub fn attend_to_signals(&mut self) -> Result<bool> {
        if signals::take_suspend() {
            self.lend(signals::suspend)?;
        } else if signals::take_continued() {
            // Stopped without warning: a shell may have had the terminal meanwhile.
            self.lend(|| {})?;
        } else {
            return Ok(signals::take_resized());
        }
        Ok(true)
    }

    /// Gives the terminal back for the time of `meanwhile`.
    #[cfg(unix)]
    pub fn lend(&mut self, meanwhile: fn()) -> Result<()> {
        give_back();
        meanwhile();
        signals::take_continued();
        // `kill %1` wakes us in the background, where touching the terminal would stop us again.
        if signals::told_to_end() { Err(Error::hang_up()) } else { self.seize() }
    }
}

impl Drop for RawTerminal {
    fn drop(&mut self) {
        give_back();
        stream::release();
    }
}

fn taken() -> std::sync::MutexGuard<'static, Option<Vec<u8>>> {
    TAKEN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn give_back() {
    if let Some(leave) = taken().take() {
        // After a hang-up there is nothing left to restore.
        let _ = send(&leave);
        let _ = disable_raw_mode();
    }
}

/// Like [`give_back`], for a signal handler: it neither waits for a lock nor frees memory.
#[cfg(unix)]
pub(super) fn give_back_in_crash() {
    if let Ok(mut taken) = TAKEN.try_lock()
        && let Some(leave) = taken.take().map(Vec::leak)
    {
        let _ = disable_raw_mode();
        let _ = rustix::io::write(std::io::stdout(), leave);
    }
}

/// The terminal's keyboard, for when standard input carries something else.
#[cfg(unix)]
pub(super) fn open_keyboard() -> std::io::Result<std::os::fd::OwnedFd> {
    use rustix::fs::{Mode, OFlags, open};
    // macOS cannot poll /dev/tty, but can poll the same terminal under its own name.
    let name = if cfg!(target_os = "macos") {
        rustix::termios::ttyname(std::io::stdout(), Vec::new())?
    } else {
        c"/dev/tty".into()
    };
    Ok(open(name, OFlags::RDONLY | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty())?)
}

/// The size of the terminal on standard output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub rows: usize,
    pub columns: usize,
    /// The width in pixels, or 0 if the terminal does not tell.
    pub width: usize,
    pub height: usize,
}

impl Size {
    /// 80x24 if the terminal does not say, as a serial line does not.
    pub fn of_terminal() -> Self {
        #[cfg(unix)]
        let told = rustix::termios::tcgetwinsize(std::io::stdout())
            .map(|size| [size.ws_row, size.ws_col, size.ws_xpixel, size.ws_ypixel]);
        #[cfg(not(unix))]
        let told = crossterm::terminal::size().map(|(columns, rows)| [rows, columns, 0, 0]);
        match told.unwrap_or_default().map(usize::from) {
            [rows, columns, width, height] if rows > 0 && columns > 0 => {
                Self { rows, columns, width, height }
            }
            _ => Self { rows: 24, columns: 80, width: 0, height: 0 },
        }
    }
}
