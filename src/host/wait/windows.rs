//! Waiting for Windows's events, console input and window messages.

#![allow(unsafe_code)]

use super::Wakeup;
use crate::host::signals;
use std::{
    io,
    os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, HandleOrNull, OwnedHandle},
    ptr,
    sync::Arc,
    task::Wake,
    time::{Duration, Instant},
};
use windows_sys::Win32::{
    Foundation::WAIT_TIMEOUT,
    System::Threading::{CreateEventW, INFINITE, ResetEvent, SetEvent, WaitForMultipleObjects},
    UI::WindowsAndMessaging::{MWMO_INPUTAVAILABLE, MsgWaitForMultipleObjectsEx, QS_ALLINPUT},
};

/// A host's own input.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Console(BorrowedHandle<'a>),
    /// The messages for this thread's windows.
    Messages,
}

pub(super) struct Alarm(WakeEvent);

impl Alarm {
    pub fn new() -> io::Result<Self> {
        WakeEvent::new().map(Self)
    }

    pub fn wait(&self, source: Option<Source>, limit: Option<Duration>) -> Wakeup {
        let console =
            if let Some(Source::Console(console)) = source { Some(console) } else { None };
        // If several handles are ready, Windows names the first.
        let (handles, wakeups): (Vec<_>, Vec<_>) = [
            (signals::end_event(), Wakeup::Signal),
            (console, Wakeup::Input),
            (Some(self.0.as_handle()), Wakeup::Waker),
        ]
        .into_iter()
        .filter_map(|(handle, wakeup)| Some((handle?, wakeup)))
        .unzip();
        let deadline = limit.and_then(|limit| Instant::now().checked_add(limit));
        loop {
            match first_ready(&handles, matches!(source, Some(Source::Messages)), deadline) {
                Some(index) => {
                    let wakeup = wakeups.get(index).copied().unwrap_or(Wakeup::Input);
                    if wakeup == Wakeup::Waker {
                        self.0.reset();
                    }
                    return wakeup;
                }
                // A wait can end up to one tick of the system's clock early.
                None if deadline.is_some_and(|deadline| Instant::now() < deadline) => {}
                None => return Wakeup::Timeout,
            }
        }
    }
}

impl Wake for Alarm {
    fn wake(self: Arc<Self>) {
        self.0.set();
    }
}

/// The index of a handle that is ready, or a larger number for a message or a failure.
fn first_ready(
    handles: &[BorrowedHandle],
    or_message: bool,
    deadline: Option<Instant>,
) -> Option<usize> {
    let milliseconds = deadline.map_or(INFINITE, |deadline| {
        let left = deadline.saturating_duration_since(Instant::now());
        left.as_nanos().div_ceil(1_000_000).min(u128::from(INFINITE - 1)) as u32
    });
    let (count, handles) = (handles.len() as u32, handles.as_ptr().cast());
    // SAFETY: the handles are open, and a `BorrowedHandle` is laid out as a bare one.
    let outcome = unsafe {
        if or_message {
            let (kinds, flags) = (QS_ALLINPUT, MWMO_INPUTAVAILABLE);
            MsgWaitForMultipleObjectsEx(count, handles, milliseconds, kinds, flags)
        } else {
            WaitForMultipleObjects(count, handles, false.into(), milliseconds)
        }
    };
    (outcome != WAIT_TIMEOUT).then_some(outcome as usize)
}

/// A flag that can be waited for. It stays set until it is reset.
pub(in crate::host) struct WakeEvent(OwnedHandle);

impl WakeEvent {
    pub fn new() -> io::Result<Self> {
        // SAFETY: both pointers may be null, and the new handle has no other owner.
        let event = unsafe {
            let event = CreateEventW(ptr::null(), true.into(), false.into(), ptr::null());
            HandleOrNull::from_raw_handle(event)
        };
        event.try_into().map(Self).map_err(|_| io::Error::last_os_error())
    }

    pub fn set(&self) {
        // SAFETY: the handle is an open event.
        unsafe { SetEvent(self.0.as_raw_handle()) };
    }

    pub fn reset(&self) {
        // SAFETY: the handle is an open event.
        unsafe { ResetEvent(self.0.as_raw_handle()) };
    }
}

impl AsHandle for WakeEvent {
    fn as_handle(&self) -> BorrowedHandle<'_> {
        self.0.as_handle()
    }
}
