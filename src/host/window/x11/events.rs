//! The mouse on X11, in order with the keys.
//!
//! minifb keeps only the buttons' latest state, which loses a quick click. So key and mouse events
//! are set aside as Xlib reads them, and the keys are then handed to minifb one at a time.

use super::Surface;
use crate::display::MouseReport;
use std::{cell::RefCell, collections::VecDeque, ffi::c_int, sync::OnceLock};
use x11_dl::xlib::{self, Display, XEvent, xEvent};

type Converter = unsafe extern "C" fn(*mut Display, *mut XEvent, *mut xEvent) -> c_int;

/// Xlib has one for all of these events.
static XLIB_CONVERTER: OnceLock<Option<Converter>> = OnceLock::new();

thread_local! {
    /// Xlib reads a connection only during calls that the window's own thread makes.
    static SET_ASIDE: RefCell<VecDeque<XEvent>> = RefCell::default();
}

unsafe extern "C" fn set_aside(display: *mut Display, to: *mut XEvent, wire: *mut xEvent) -> c_int {
    // SAFETY: the arguments are Xlib's own, and its converter fills in the event.
    unsafe {
        if XLIB_CONVERTER.wait().is_some_and(|convert| convert(display, to, wire) != 0) {
            SET_ASIDE.with_borrow_mut(|events| events.push_back(*to));
        }
    }
    xlib::False
}

impl Surface {
    pub(super) fn listen_to_mouse(&self) {
        SET_ASIDE.take();
        // SAFETY: the connection is open, and all zeros is a valid set of attributes.
        unsafe {
            for kind in xlib::KeyPress..=xlib::MotionNotify {
                let previous = (self.xlib.XESetWireToEvent)(self.display, kind, Some(set_aside));
                XLIB_CONVERTER.get_or_init(|| previous);
            }
            let mut attributes = std::mem::zeroed();
            (self.xlib.XGetWindowAttributes)(self.display, self.id, &mut attributes);
            let events = attributes.your_event_mask | xlib::Button1MotionMask;
            (self.xlib.XSelectInput)(self.display, self.id, events);
        }
    }

    /// Passes on the next event that was set aside, if there is one.
    pub(super) fn pass_on_input(&mut self) -> bool {
        let Some(mut event) = SET_ASIDE.with_borrow_mut(VecDeque::pop_front) else { return false };
        // A motion event has its kind and its place where a button's has them.
        let xlib::XButtonEvent { type_, button, x, y, .. } = event.into();
        self.input.push_mouse(match (type_, button) {
            (xlib::MotionNotify, _) => MouseReport::Drag(x, y),
            (xlib::ButtonPress, xlib::Button1) => MouseReport::Press(x, y),
            (xlib::ButtonRelease, xlib::Button1) => MouseReport::Release,
            (xlib::ButtonPress, xlib::Button4) => MouseReport::Wheel(1),
            (xlib::ButtonPress, xlib::Button5) => MouseReport::Wheel(-1),
            (xlib::ButtonPress | xlib::ButtonRelease, _) => return true,
            _ => {
                // SAFETY: the connection is open, and the event is copied.
                unsafe { (self.xlib.XPutBackEvent)(self.display, &mut event) };
                return true;
            }
        });
        true
    }

    /// Also sends any requests that are waiting.
    pub(super) fn has_events(&self) -> bool {
        self.has_events_for_minifb() || SET_ASIDE.with_borrow(|events| !events.is_empty())
    }

    pub(super) fn has_events_for_minifb(&self) -> bool {
        // SAFETY: the connection is open.
        unsafe { (self.xlib.XPending)(self.display) > 0 }
    }
}
