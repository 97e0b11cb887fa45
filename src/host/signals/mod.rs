//! The system's requests to end the run, which become a hang-up so that a game can save.
//!
//! They are caught only while a [`Catching`] lives, so a process that embeds glasstty gets its own
//! handlers back after each run.

#[cfg(unix)]
mod unix;

#[cfg(unix)]
pub(crate) use unix::{
    catch_suspend, has_job_control, survive_file_size_limit, suspend, suspend_job, take_continued,
    take_resized, take_suspend,
};
#[cfg(unix)]
pub(super) use unix::{clear_notice, end_pipe, notice_pipe};

use std::sync::{
    Mutex, PoisonError,
    atomic::{AtomicBool, Ordering},
};

static TOLD_TO_END: AtomicBool = AtomicBool::new(false);
/// Runs may overlap on several threads. The last to end puts the old handlers back.
static CATCHERS: Mutex<usize> = Mutex::new(0);

#[must_use]
pub(crate) struct Catching(());

pub(crate) fn catch() -> Catching {
    let mut catchers = CATCHERS.lock().unwrap_or_else(PoisonError::into_inner);
    #[cfg(unix)]
    if *catchers == 0 {
        unix::install();
    }
    *catchers += 1;
    Catching(())
}

impl Drop for Catching {
    fn drop(&mut self) {
        let mut catchers = CATCHERS.lock().unwrap_or_else(PoisonError::into_inner);
        *catchers -= 1;
        if *catchers == 0 {
            #[cfg(unix)]
            unix::restore();
            TOLD_TO_END.store(false, Ordering::Relaxed);
        }
    }
}

/// Whether SIGTERM, SIGHUP, SIGINT or SIGQUIT has arrived during this run.
pub(crate) fn told_to_end() -> bool {
    TOLD_TO_END.load(Ordering::Relaxed)
}
