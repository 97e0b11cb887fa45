//! Sees the window's messages before minifb, which knows no Alt, and only polls the mouse.

use super::describe_monitor;
use crate::display::scaled::ScaledPicture;
use crate::{display::MouseReport, host::window::keys::Keyboard};
use minifb::{InputCallback, Key as Cap};
use std::{cell::Cell, ptr};
use windows_sys::Win32::{
    Foundation::{HWND, LPARAM, LRESULT, RECT, WPARAM},
    Graphics::Gdi::{
        BITMAPINFO, BITMAPINFOHEADER, BLACKNESS, BeginPaint, DIB_RGB_COLORS, EndPaint,
        MONITOR_DEFAULTTONEAREST, MonitorFromRect, PAINTSTRUCT, PatBlt, SetDIBitsToDevice,
    },
    UI::{
        Input::KeyboardAndMouse::*,
        Shell::{DefSubclassProc, SetWindowSubclass},
        WindowsAndMessaging::*,
    },
};

/// Messages can arrive while another is being handled, so it is only ever shared.
pub(super) struct Handler {
    input: Keyboard,
    /// Null except during [`while_showing`](Self::while_showing).
    picture: Cell<*const ScaledPicture>,
    is_closed: Cell<bool>,
    is_full_screen: Cell<bool>,
    /// How far the wheel has turned beyond a whole step. A touchpad sends fractions.
    wheel: Cell<isize>,
}

impl Handler {
    pub fn new(input: Keyboard) -> Self {
        Self {
            input,
            picture: Cell::default(),
            is_closed: false.into(),
            is_full_screen: false.into(),
            wheel: 0.into(),
        }
    }

    /// # Safety
    ///
    /// The window must be this thread's, and the handler must stay where it is until that has gone.
    pub unsafe fn attach(&self, window: HWND) {
        // SAFETY: as the caller promises.
        unsafe { SetWindowSubclass(window, Some(on_message), 0, ptr::from_ref(self) as usize) };
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed.get()
    }

    /// While this is on, any move or change of size ends with the window filling a monitor.
    pub fn keep_full_screen(&self, wanted: bool) {
        self.is_full_screen.set(wanted);
    }

    /// Paints from this picture, if Windows asks for that during `action`.
    pub fn while_showing(&self, picture: &ScaledPicture, action: impl FnOnce()) {
        self.picture.set(picture);
        action();
        self.picture.set(ptr::null());
    }

    /// Handles a message. Returning false leaves the message to minifb.
    fn handle(&self, window: HWND, message: u32, wparam: WPARAM, lparam: LPARAM) -> bool {
        let (x, y) = (i32::from(lparam as i16), i32::from((lparam >> 16) as i16));
        match (message, wparam as VIRTUAL_KEY) {
            (WM_CLOSE, _) => self.is_closed.set(true),
            (WM_SYSKEYDOWN, VK_F4) if is_down(VK_MENU) => self.is_closed.set(true),
            // With Alt, these digits spell the number of a character, which follows.
            (WM_SYSKEYDOWN, VK_NUMPAD0..=VK_NUMPAD9) => {}
            (WM_KEYDOWN | WM_KEYUP | WM_SYSKEYDOWN | WM_SYSKEYUP, _) => {
                self.report_modifiers();
                return false;
            }
            (WM_LBUTTONDOWN, _) => {
                // SAFETY: the window is open. It now hears of a release outside it too.
                unsafe { SetCapture(window) };
                self.input.push_mouse(MouseReport::Press(x, y));
            }
            // SAFETY: it takes no arguments.
            (WM_MOUSEMOVE, _) if unsafe { GetCapture() } == window => {
                self.input.push_mouse(MouseReport::Drag(x, y));
            }
            (WM_LBUTTONUP, _) => {
                // SAFETY: it takes no arguments.
                unsafe { ReleaseCapture() };
                self.input.push_mouse(MouseReport::Release);
            }
            (WM_MOUSEWHEEL, _) => self.turn_wheel(((wparam >> 16) as i16).into()),
            (WM_WINDOWPOSCHANGING, _) if self.is_full_screen.get() => {
                // SAFETY: with this message the system lends a structure for us to change.
                fill_monitor(window, unsafe { &mut *(lparam as *mut WINDOWPOS) });
            }
            (WM_PAINT, _) => return self.paint(window),
            _ => return false,
        }
        true
    }

    /// Windows knows what was held when this key moved, even if it went down in another window.
    fn report_modifiers(&self) {
        // AltGr comes as the right Alt with a false left Ctrl. It makes characters, not commands.
        let is_alt_gr = is_down(VK_RMENU) && is_down(VK_LCONTROL);
        for (cap, down) in [
            (Cap::LeftShift, is_down(VK_LSHIFT)),
            (Cap::RightShift, is_down(VK_RSHIFT)),
            (Cap::LeftCtrl, is_down(VK_LCONTROL) && !is_alt_gr),
            (Cap::RightCtrl, is_down(VK_RCONTROL)),
            (Cap::LeftAlt, is_down(VK_LMENU)),
            (Cap::RightAlt, is_down(VK_RMENU) && !is_alt_gr),
        ] {
            self.input.clone().set_key_state(cap, down);
        }
    }

    fn turn_wheel(&self, by: isize) {
        let (turned, step) = (self.wheel.get() + by, WHEEL_DELTA as isize);
        self.wheel.set(turned % step);
        if turned / step != 0 {
            self.input.push_mouse(MouseReport::Wheel(turned / step));
        }
    }

    fn paint(&self, window: HWND) -> bool {
        // SAFETY: `while_showing` holds a borrow of the picture for as long as this is not null.
        let Some(picture) = (unsafe { self.picture.get().as_ref() }) else { return false };
        let (width, height) = picture.size();
        let header = BITMAPINFOHEADER {
            biSize: size_of::<BITMAPINFOHEADER>() as u32,
            biWidth: width as i32,
            // Negative for the top row first.
            biHeight: -(height as i32),
            biPlanes: 1,
            biBitCount: 32,
            ..Default::default()
        };
        let format = BITMAPINFO { bmiHeader: header, ..Default::default() };
        let pixels = picture.pixels()[..width * height].as_ptr().cast();
        let (width, height) = (width as u32, height as u32);
        let mut painting = PAINTSTRUCT::default();
        // SAFETY: the window is open, and the pixels are as many as the format says.
        unsafe {
            // It is clipped to what needs painting.
            let canvas = BeginPaint(window, &mut painting);
            SetDIBitsToDevice(
                canvas,
                0,
                0,
                width,
                height,
                0,
                0,
                0,
                height,
                pixels,
                &format,
                DIB_RGB_COLORS,
            );
            // While its edge is being dragged, the window can be larger than the picture.
            let RECT { right, bottom, .. } = painting.rcPaint;
            PatBlt(canvas, width as i32, 0, right, bottom, BLACKNESS);
            PatBlt(canvas, 0, height as i32, right, bottom, BLACKNESS);
            EndPaint(window, &painting);
        }
        true
    }
}

/// Turns a coming move into one that fills the nearest monitor. A window manager may answer the loss
/// of the frame with the old size, after the window has been enlarged.
fn fill_monitor(window: HWND, coming: &mut WINDOWPOS) {
    let unmoved = SWP_NOMOVE | SWP_NOSIZE;
    let mut present = RECT::default();
    // SAFETY: the window is open, and the rectangle is ours to fill.
    let is_minimised = unsafe {
        GetWindowRect(window, &mut present);
        IsIconic(window) != 0
    };
    if is_minimised || coming.flags & unmoved == unmoved {
        return;
    }
    let WINDOWPOS { x, y, cx, cy, flags, .. } = *coming;
    let moved = RECT { left: x, top: y, right: x + cx, bottom: y + cy };
    let place = if flags & unmoved == 0 { moved } else { present };
    // SAFETY: the rectangle is only read.
    let monitor = unsafe { MonitorFromRect(&place, MONITOR_DEFAULTTONEAREST) };
    let RECT { left, top, right, bottom } = describe_monitor(monitor).rcMonitor;
    let (cx, cy, flags) = (right - left, bottom - top, flags & !unmoved);
    *coming = WINDOWPOS { x: left, y: top, cx, cy, flags, ..*coming };
}

fn is_down(key: VIRTUAL_KEY) -> bool {
    // SAFETY: it takes only a number.
    unsafe { GetKeyState(key.into()) < 0 }
}

unsafe extern "system" fn on_message(
    window: HWND,
    message: u32,
    wparam: WPARAM,
    lparam: LPARAM,
    _: usize,
    handler: usize,
) -> LRESULT {
    // SAFETY: `attach` gave this address, and the message is passed on as it came.
    unsafe {
        if (*(handler as *const Handler)).handle(window, message, wparam, lparam) {
            0
        } else {
            DefSubclassProc(window, message, wparam, lparam)
        }
    }
}
