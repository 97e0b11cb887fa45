//! Choosing Xlib's own input method, which is a setting of the whole process.

#![allow(unsafe_code)]

use std::{env, ffi::OsString, fs, sync::OnceLock};

const MODIFIERS: &str = "XMODIFIERS";
static USERS_MODIFIERS: OnceLock<OsString> = OnceLock::new();

/// Makes X11 windows read keys through Xlib's own input method, with dead keys for any alphabet.
/// Otherwise a window would fail to open if the one that `XMODIFIERS` names were not running.
///
/// It changes the environment and the locale, so it does nothing once the process has a second
/// thread. Call it once, at the start.
pub(crate) fn use_xlib_input_method() {
    let has_one_thread =
        || fs::read_dir("/proc/self/task").is_ok_and(|threads| threads.count() == 1);
    if super::has_display() && has_one_thread() {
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
