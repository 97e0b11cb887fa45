//! What is asked of the window manager: a name, an icon, a size and the whole screen.

use super::Surface;
use crate::host::window::icon;
use std::ffi::{CStr, c_long, c_uint};
use x11_dl::xlib;

impl Surface {
    /// Task bars and window rules know a program by these.
    pub(super) fn set_class_and_icon(&self) {
        let name = c"glasstty".as_ptr().cast_mut();
        let mut hint = xlib::XClassHint { res_name: name, res_class: name };
        // Xlib takes 32-bit items as longs.
        let size = [icon::SIZE as c_long; 2];
        let icon =
            Vec::from_iter(size.into_iter().chain(icon::pixels().map(|pixel| pixel as c_long)));
        // SAFETY: the connection is open, and the names and the icon are only read.
        unsafe {
            (self.xlib.XSetClassHint)(self.display, self.id, &mut hint);
            (self.xlib.XChangeProperty)(
                self.display,
                self.id,
                self.atom(c"_NET_WM_ICON"),
                xlib::XA_CARDINAL,
                32,
                xlib::PropModeReplace,
                icon.as_ptr().cast(),
                icon.len() as i32,
            );
        }
    }

    pub fn resize(&mut self, (width, height): (usize, usize)) {
        // SAFETY: the connection is open.
        unsafe {
            (self.xlib.XResizeWindow)(self.display, self.id, width as c_uint, height as c_uint)
        };
    }

    pub fn set_full_screen(&mut self, wanted: bool) {
        const FROM_APPLICATION: c_long = 1;
        let state = self.atom(c"_NET_WM_STATE_FULLSCREEN") as c_long;
        let mut request = xlib::XEvent::from(xlib::XClientMessageEvent {
            type_: xlib::ClientMessage,
            serial: 0,
            send_event: xlib::True,
            display: self.display,
            window: self.id,
            message_type: self.atom(c"_NET_WM_STATE"),
            format: 32,
            data: [wanted.into(), state, 0, FROM_APPLICATION, 0].into(),
        });
        let listeners = xlib::SubstructureRedirectMask | xlib::SubstructureNotifyMask;
        // SAFETY: the connection is open, and the event is only read.
        unsafe {
            let root = (self.xlib.XDefaultRootWindow)(self.display);
            (self.xlib.XSendEvent)(self.display, root, xlib::False, listeners, &mut request);
        }
    }

    fn atom(&self, name: &CStr) -> xlib::Atom {
        // SAFETY: the connection is open, and the name is a C string.
        unsafe { (self.xlib.XInternAtom)(self.display, name.as_ptr(), xlib::False) }
    }
}
