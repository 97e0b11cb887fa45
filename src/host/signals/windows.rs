//! Ctrl-C, Ctrl-Break and the closing of the console, turned into an event that a wait can watch.

#![allow(unsafe_code)]

use super::{TOLD_TO_END, catchers};
use crate::host::wait::WakeEvent;
use std::{
    os::windows::io::{AsHandle, BorrowedHandle},
    sync::{OnceLock, atomic::Ordering},
    thread,
};
use windows_sys::{
    Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler},
    core::BOOL,
};

static END: OnceLock<Option<WakeEvent>> = OnceLock::new();

fn end() -> Option<&'static WakeEvent> {
    END.get()?.as_ref()
}

/// Windows calls this on a new thread. False passes the event on to the next handler.
extern "system" fn on_console_event(event: u32) -> BOOL {
    let catchers = catchers();
    let Some(end) = end().filter(|_| *catchers > 0) else { return false.into() };
    TOLD_TO_END.store(true, Ordering::Relaxed);
    end.set();
    drop(catchers);
    if matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT) {
        return true.into();
    }
    // The console is closing, and a return would end the process at once. This way it saves and
    // exits by itself, within the five seconds that Windows allows.
    loop {
        thread::park();
    }
}

/// The handler stays for good, because removing one waits for it to return.
pub(super) fn install() {
    END.get_or_init(|| {
        let end = WakeEvent::new().ok()?;
        // SAFETY: the handler has the right type, and may run on any thread.
        unsafe { SetConsoleCtrlHandler(Some(on_console_event), true.into()) };
        Some(end)
    });
}

pub(super) fn restore() {
    end().into_iter().for_each(WakeEvent::reset);
}

/// Set from the moment that the run is told to end.
pub(in crate::host) fn end_event() -> Option<BorrowedHandle<'static>> {
    end().map(WakeEvent::as_handle)
}
