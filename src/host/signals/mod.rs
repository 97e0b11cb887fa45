//! The system's requests to end the run, which become a hang-up so that a game can save.
//!
//! They are caught only while a [`Catching`] lives, so a process that embeds glasstty gets its own
//! handlers back after each run.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

#[cfg(windows)]
pub(super) use system::end_event;
#[cfg(unix)]
pub(crate) use system::{
    catch_suspend, has_job_control, survive_file_size_limit, suspend, suspend_job, take_continued,
    take_resized, take_suspend,
};
#[cfg(unix)]
pub(super) use system::{clear_notice, end_pipe, notice_pipe};

use std::sync::{
    Mutex, MutexGuard, PoisonError,
    atomic::{AtomicBool, Ordering},
};

static TOLD_TO_END: AtomicBool = AtomicBool::new(false);
/// Runs may overlap on several threads. The last to end puts the old handlers back.
static CATCHERS: Mutex<usize> = Mutex::new(0);

fn catchers() -> MutexGuard<'static, usize> {
    CATCHERS.lock().unwrap_or_else(PoisonError::into_inner)
}

#[must_use]
pub(crate) struct Catching(());

pub(crate) fn catch() -> Catching {
    let mut catchers = catchers();
    if *catchers == 0 {
        system::install();
    }
    *catchers += 1;
    Catching(())
}

impl Drop for Catching {
    fn drop(&mut self) {
        let mut catchers = catchers();
        *catchers -= 1;
        if *catchers == 0 {
            system::restore();
            TOLD_TO_END.store(false, Ordering::Relaxed);
        }
    }
}

/// Whether a fatal signal or a Windows console event has arrived during this run.
pub(crate) fn told_to_end() -> bool {
    TOLD_TO_END.load(Ordering::Relaxed)
}
