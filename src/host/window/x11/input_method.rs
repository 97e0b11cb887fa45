//! Getting minifb a way of reading keys that works.
//!
//! It crashes if `XMODIFIERS` names an input method that is not running, and in the C locale its
//! dead keys know only Latin-1. Both belong to the process, and may only be changed while that has
//! a single thread.

use crate::{Result, host::window::cannot_open};
use std::{
    env,
    ffi::{CStr, CString},
    fs, ptr,
};
use x11_dl::xlib::{Display, Xlib};

const MODIFIERS: &str = "XMODIFIERS";

/// Calls `create` with Xlib's own input method, which handles dead keys and the compose key.
pub(super) fn with_own_method<T>(
    xlib: &Xlib,
    display: *mut Display,
    create: impl FnOnce() -> T,
) -> Result<T> {
    if !is_only_thread() {
        let refusal = "the input method that XMODIFIERS names is not running (unset it)";
        return opens(xlib, display).then(create).ok_or_else(|| cannot_open(refusal));
    }
    let modifiers = env::var_os(MODIFIERS);
    // SAFETY: no other thread can be reading the environment or the locale. The locale's name is
    // copied before the next call can change it.
    let locale = unsafe {
        env::remove_var(MODIFIERS);
        let locale = CString::from(CStr::from_ptr(libc::setlocale(libc::LC_CTYPE, ptr::null())));
        libc::setlocale(libc::LC_CTYPE, c"C.UTF-8".as_ptr());
        if (xlib.XSupportsLocale)() == 0 {
            libc::setlocale(libc::LC_CTYPE, locale.as_ptr());
        }
        locale
    };
    let created = create();
    if is_only_thread() {
        // SAFETY: as above.
        unsafe {
            libc::setlocale(libc::LC_CTYPE, locale.as_ptr());
            modifiers.into_iter().for_each(|value| env::set_var(MODIFIERS, value));
        }
    }
    Ok(created)
}

fn is_only_thread() -> bool {
    fs::read_dir("/proc/self/task").is_ok_and(|threads| threads.count() == 1)
}

/// Tries what minifb is about to do.
fn opens(xlib: &Xlib, display: *mut Display) -> bool {
    // SAFETY: the display is open, null names ask for the defaults, and the method is not kept.
    unsafe {
        (xlib.XSetLocaleModifiers)(c"".as_ptr());
        let method = (xlib.XOpenIM)(display, ptr::null_mut(), ptr::null_mut(), ptr::null_mut());
        if !method.is_null() {
            (xlib.XCloseIM)(method);
        }
        !method.is_null()
    }
}
