//! Choosing Xlib's own input method, which is a setting of the whole process.

#![allow(unsafe_code)]

use std::{env, ffi::OsString, sync::OnceLock};

const MODIFIERS: &str = "XMODIFIERS";
static USERS_MODIFIERS: OnceLock<OsString> = OnceLock::new();

/// Makes X11 windows read keys through Xlib's own input method, with dead keys for any alphabet.
///
/// Without this a window uses the input method that `XMODIFIERS` names, and fails to open if that is
/// not running. It removes that variable and sets the C library's `LC_CTYPE` to UTF-8. Where there
/// is no X11 display it does nothing.
///
/// # Safety
/// The process must have no other thread, so call it at the start of `main`.
pub unsafe fn use_xlib_input_method() {
    if cfg!(target_os = "linux") && super::has_display() {
        let _ = env::var_os(MODIFIERS).map(|value| USERS_MODIFIERS.set(value));
        // SAFETY: no other thread can be reading the environment or the locale.
        unsafe {
            env::remove_var(MODIFIERS);
            #[cfg(unix)]
            libc::setlocale(libc::LC_CTYPE, c"C.UTF-8".as_ptr());
        }
    }
}

/// The variable that was removed, for the programs that glasstty starts.
#[cfg(unix)]
pub(crate) fn removed_variable() -> Option<(&'static str, &'static OsString)> {
    Some((MODIFIERS, USERS_MODIFIERS.get()?))
}
