//! Unix signals, turned into flags and into pipes that a wait can poll.
//!
//! This calls `sigaction` itself because the signal crates cannot put a previous handler back.

#![allow(unsafe_code)]

use super::TOLD_TO_END;
use crate::host::wait::WakePipe;
use libc::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ, c_int};
use rustix::process;
use std::{
    mem,
    os::fd::BorrowedFd,
    ptr,
    sync::{
        Mutex, MutexGuard, OnceLock, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
};

static RESIZED: AtomicBool = AtomicBool::new(false);
static CONTINUED: AtomicBool = AtomicBool::new(false);
static SUSPEND: AtomicBool = AtomicBool::new(false);
/// Never closed, since a handler may be running on another thread.
static PIPES: OnceLock<Option<Pipes>> = OnceLock::new();
static PREVIOUS: Mutex<Vec<(c_int, libc::sigaction)>> = Mutex::new(Vec::new());

struct Pipes {
    end: WakePipe,
    notice: WakePipe,
}

fn pipes() -> Option<&'static Pipes> {
    PIPES.get()?.as_ref()
}

fn previous() -> MutexGuard<'static, Vec<(c_int, libc::sigaction)>> {
    PREVIOUS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// It may only do what is safe in a handler: atomic stores and `write`.
extern "C" fn on_signal(signal: c_int) {
    let Some(pipes) = pipes() else { return };
    let (flag, pipe) = match signal {
        SIGWINCH => (&RESIZED, &pipes.notice),
        SIGCONT => (&CONTINUED, &pipes.notice),
        SIGTSTP => (&SUSPEND, &pipes.notice),
        // The write that caused it fails, which is all that is needed.
        SIGXFSZ => return,
        _ => (&TOLD_TO_END, &pipes.end),
    };
    // One byte for each raising of a flag never fills the pipe, so `errno` is left alone.
    if !flag.swap(true, Ordering::Relaxed) {
        pipe.fill();
    }
}

fn handle(signal: c_int) {
    let mut previous = previous();
    if previous.iter().any(|(handled, _)| *handled == signal) {
        return;
    }
    // SAFETY: all zeros is a valid `sigaction`, and `on_signal` has a handler's type.
    unsafe {
        let (mut ours, mut theirs): (libc::sigaction, libc::sigaction) = mem::zeroed();
        ours.sa_sigaction = on_signal as extern "C" fn(c_int) as libc::sighandler_t;
        ours.sa_flags = libc::SA_RESTART;
        if libc::sigaction(signal, &ours, &mut theirs) == 0 {
            previous.push((signal, theirs));
        }
    }
}

pub(super) fn install() {
    let open = || Some(Pipes { end: WakePipe::new().ok()?, notice: WakePipe::new().ok()? });
    if PIPES.get_or_init(open).is_some() {
        [SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGWINCH, SIGCONT, SIGXFSZ].into_iter().for_each(handle);
    }
}

/// For the rest of the process, a limit on the size of files fails a write and does not kill.
pub(crate) fn survive_file_size_limit() {
    handle(SIGXFSZ);
    previous().retain(|(signal, _)| *signal != SIGXFSZ);
}

pub(super) fn restore() {
    for (signal, theirs) in previous().drain(..) {
        // SAFETY: this is the action that the system gave for this signal.
        unsafe { libc::sigaction(signal, &theirs, ptr::null_mut()) };
    }
    pipes().into_iter().flat_map(|pipes| [&pipes.end, &pipes.notice]).for_each(WakePipe::empty);
    [&RESIZED, &CONTINUED, &SUSPEND]
        .into_iter()
        .for_each(|flag| flag.store(false, Ordering::Relaxed));
}

/// Catches SIGTSTP too for the rest of the run, for a host that must tidy up before it stops.
pub(crate) fn catch_suspend() {
    if pipes().is_some() {
        handle(SIGTSTP);
    }
}

/// Whether SIGTSTP has arrived since the last call.
pub(crate) fn take_suspend() -> bool {
    SUSPEND.swap(false, Ordering::Relaxed)
}

/// Whether the terminal was resized since the last call.
pub(crate) fn take_resized() -> bool {
    RESIZED.swap(false, Ordering::Relaxed)
}

/// Whether the process was continued since the last call.
pub(crate) fn take_continued() -> bool {
    CONTINUED.swap(false, Ordering::Relaxed)
}

/// Whether a shell stands ready to continue us. None does if our job leads its session.
pub(crate) fn has_job_control() -> bool {
    process::getsid(None).is_ok_and(|leader| leader != process::getpgrp())
}

/// Stops this process until it is continued.
pub(crate) fn suspend() {
    // SAFETY: it takes no pointer, and SIGSTOP runs no handler.
    unsafe { libc::raise(SIGSTOP) };
    take_suspend();
}

/// Stops the whole job, as Ctrl-Z does outside raw mode.
pub(crate) fn suspend_job() {
    let _ = process::kill_current_process_group(process::Signal::TSTP);
    suspend();
}

/// Readable from the moment that the run is told to end.
pub(in crate::host) fn end_pipe() -> Option<BorrowedFd<'static>> {
    pipes().map(|pipes| pipes.end.readable())
}

/// Readable after any other signal, until [`clear_notice`].
pub(in crate::host) fn notice_pipe() -> Option<BorrowedFd<'static>> {
    pipes().map(|pipes| pipes.notice.readable())
}

pub(in crate::host) fn clear_notice() {
    pipes().into_iter().for_each(|pipes| pipes.notice.empty());
}
