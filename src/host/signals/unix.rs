//! Unix signals, turned into flags and into pipes that a wait can poll.
//!
//! This calls `sigaction` itself because the signal crates cannot put a previous handler back.

#![allow(unsafe_code)]

use super::TOLD_TO_END;
use crate::host::{tty, wait::WakePipe};
use libc::{
    SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ, c_int, c_void,
};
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

/// These report a crash, unless another process sent them.
const CRASHES: [c_int; 7] = [
    libc::SIGABRT,
    libc::SIGBUS,
    libc::SIGFPE,
    libc::SIGILL,
    libc::SIGSEGV,
    libc::SIGSYS,
    libc::SIGTRAP,
];

/// The rarer signals that end a process which does not handle them.
fn other_fatal_signals() -> impl Iterator<Item = c_int> {
    use libc::{SIGALRM, SIGPIPE, SIGPROF, SIGUSR1, SIGUSR2, SIGVTALRM, SIGXCPU};
    let signals = [SIGALRM, SIGPIPE, SIGPROF, SIGUSR1, SIGUSR2, SIGVTALRM, SIGXCPU].into_iter();
    #[cfg(target_os = "linux")]
    let signals = signals
        .chain([libc::SIGIO, libc::SIGPWR, libc::SIGSTKFLT])
        .chain(libc::SIGRTMIN()..=libc::SIGRTMAX());
    #[cfg(target_os = "macos")]
    let signals = signals.chain([libc::SIGEMT]);
    signals
}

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

type Handler = extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);

/// In a process that goes on, it may only do what is safe in a handler: atomic stores and `write`.
extern "C" fn on_signal(signal: c_int, info: *mut libc::siginfo_t, _: *mut c_void) {
    // SAFETY: the system passes a valid `siginfo_t` to a handler installed with SA_SIGINFO.
    if CRASHES.contains(&signal) && !is_from_another_process(unsafe { &*info }) {
        return on_crash(signal);
    }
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

fn is_from_another_process(info: &libc::siginfo_t) -> bool {
    // The codes of faults are small and positive, on Linux and on macOS.
    let is_fault = (1..0x10000).contains(&info.si_code);
    // SAFETY: a signal that is no fault has its sender there.
    !is_fault && ![0, process::getpid().as_raw_pid()].contains(&unsafe { info.si_pid() })
}

/// Nothing can be saved after a crash, so the checkpoint must serve. This gives the terminal back,
/// and leaves the signal to whoever had it before.
fn on_crash(signal: c_int) {
    tty::give_back_in_crash();
    let theirs = PREVIOUS.try_lock().ok().and_then(|previous| {
        previous.iter().find(|(handled, _)| *handled == signal).map(|&(_, theirs)| theirs)
    });
    // SAFETY: the action is one that the system gave, or all zeros, which is the default one.
    unsafe {
        libc::sigaction(signal, &theirs.unwrap_or(mem::zeroed()), ptr::null_mut());
        // A bad access happens again on returning, with the details that Rust's handler needs.
        if ![libc::SIGSEGV, libc::SIGBUS].contains(&signal) {
            libc::raise(signal);
        }
    }
}

fn has_default_action(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action nothing is changed.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_DFL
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
        ours.sa_sigaction = on_signal as Handler as libc::sighandler_t;
        ours.sa_flags = libc::SA_RESTART | libc::SA_SIGINFO | libc::SA_ONSTACK;
        if libc::sigaction(signal, &ours, &mut theirs) == 0 {
            previous.push((signal, theirs));
        }
    }
}

pub(super) fn install() {
    let open = || Some(Pipes { end: WakePipe::new().ok()?, notice: WakePipe::new().ok()? });
    if PIPES.get_or_init(open).is_some() {
        [SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGWINCH, SIGCONT, SIGXFSZ].into_iter().for_each(handle);
        CRASHES.into_iter().for_each(handle);
        // A program that embeds glasstty may have its own use for these, as a profiler has.
        other_fatal_signals().filter(|&signal| has_default_action(signal)).for_each(handle);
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
