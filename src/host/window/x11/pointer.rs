//! The mouse on X11.
//!
//! minifb keeps only the buttons' latest state, which loses a quick click. But it offers every event
//! to Xlib's filters, so a filter gets each press and release, in order with the keys.

use super::{LIBRARY, Surface};
use crate::{display::MouseReport, host::window::keys::Keyboard};
use std::ffi::{c_int, c_void};
use x11_dl::xlib::{self, Display, XEvent};

type Filter = unsafe extern "C" fn(*mut Display, xlib::Window, *mut XEvent, *mut c_void) -> c_int;
type Register =
    unsafe extern "C" fn(*mut Display, xlib::Window, c_int, c_int, Filter, *const c_void);

impl Surface {
    /// Sends the mouse's reports to `self.input` from now on.
    pub(super) fn listen_to_mouse(&self) {
        // SAFETY: the type is that in Xlcint.h. The connection is open, and `input` is boxed and
        // outlives it.
        unsafe {
            let register =
                LIBRARY.as_ref().map(|x11| x11.get::<Register>("_XRegisterFilterByType"));
            let Some(Ok(register)) = register else { return };
            let input = (&raw const *self.input).cast();
            register(self.display, self.id, xlib::ButtonPress, xlib::MotionNotify, on_event, input);
            let mut attributes = std::mem::zeroed();
            (self.xlib.XGetWindowAttributes)(self.display, self.id, &mut attributes);
            let events = attributes.your_event_mask | xlib::Button1MotionMask;
            (self.xlib.XSelectInput)(self.display, self.id, events);
        }
    }
}

unsafe extern "C" fn on_event(
    _: *mut Display,
    _: xlib::Window,
    event: *mut XEvent,
    input: *mut c_void,
) -> c_int {
    // SAFETY: Xlib passes one of the three kinds of event that were asked for, and the pointer that
    // it was given. A motion event has its kind and its place where a button's has them.
    let (event, input) = unsafe { ((*event).button, &*input.cast::<Keyboard>()) };
    input.push_mouse(match (event.type_, event.button) {
        (xlib::MotionNotify, _) => MouseReport::Drag(event.x, event.y),
        (xlib::ButtonPress, xlib::Button1) => MouseReport::Press(event.x, event.y),
        (xlib::ButtonRelease, xlib::Button1) => MouseReport::Release,
        (xlib::ButtonPress, xlib::Button4) => MouseReport::Wheel(1),
        (xlib::ButtonPress, xlib::Button5) => MouseReport::Wheel(-1),
        _ => return xlib::True,
    });
    xlib::True
}
