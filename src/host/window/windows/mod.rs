//! The window on Windows. minifb opens it and reads its keys. Drawing in part, waiting, the size,
//! full screen and the icon are done here, and the mouse and Alt in [`messages`].

#![allow(unsafe_code)]

mod messages;

use super::{cannot_open, icon, keys::Keyboard};
use crate::{
    Result,
    display::scaled::{Area, ScaledPicture},
    host::wait::Source,
};
use messages::Handler;
use std::{ptr, rc::Rc, time::Duration};
use windows_sys::Win32::{
    Foundation::{HWND, LPARAM, RECT},
    Graphics::Gdi::{
        GdiFlush, GetMonitorInfoW, HMONITOR, InvalidateRect, MONITOR_DEFAULTTOPRIMARY, MONITORINFO,
        MonitorFromWindow, UpdateWindow,
    },
    UI::{
        HiDpi::{DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2, SetThreadDpiAwarenessContext},
        WindowsAndMessaging::*,
    },
};

/// The fields are dropped in this order, so the window goes before what it uses.
pub(super) struct Surface {
    pub window: minifb::Window,
    handle: HWND,
    handler: Rc<Handler>,
    icon: Icon,
    /// The last picture's size, and its place between the margins.
    layout: Option<((usize, usize), Area)>,
    /// Where to go back to, while the window fills the screen.
    windowed: Option<WINDOWPLACEMENT>,
}

impl Surface {
    pub fn open(
        input: &Keyboard,
        create: impl FnOnce(Option<(usize, usize)>) -> minifb::Result<minifb::Window>,
    ) -> Result<Self> {
        // Otherwise Windows would enlarge and blur the window on a screen that is set to 150%.
        // SAFETY: it takes one of the system's constants.
        unsafe { SetThreadDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2) };
        let screen = size_of_rectangle(monitor(ptr::null_mut()).rcWork);
        let window = create(Some(screen)).map_err(|cause| cannot_open(&cause.to_string()))?;
        let (handle, size) = (window.get_window_handle(), window.get_size());
        let (handler, icon) = (Rc::new(Handler::new(input.clone())), Icon::new());
        let mut surface = Self { window, handle, handler, icon, layout: None, windowed: None };
        // SAFETY: the window is this thread's, and the handler and the icon outlive it.
        unsafe {
            surface.handler.attach(handle);
            for kind in [ICON_SMALL, ICON_BIG] {
                SendMessageW(handle, WM_SETICON, kind as usize, surface.icon.0 as LPARAM);
            }
        }
        // minifb hears of no change of size before its first update.
        surface.window.update();
        surface.resize(size);
        Ok(surface)
    }

    pub fn is_open(&self) -> bool {
        !self.handler.is_closed()
    }

    pub fn source(&self) -> Option<Source<'_>> {
        Some(Source::Messages)
    }

    pub fn timeout(&self) -> Option<Duration> {
        None
    }

    pub fn pump(&mut self, scaled: &ScaledPicture) {
        self.handler.while_showing(scaled, || self.window.update());
    }

    pub fn present(&mut self, scaled: &ScaledPicture) {
        let (width, height) = scaled.size();
        let whole = [Area::whole(width, height)];
        let layout = Some((scaled.size(), scaled.place().clone()));
        let areas = if layout == self.layout { scaled.damage() } else { &whole };
        self.layout = layout;
        for Area { x, y } in areas {
            let [left, top, right, bottom] = [x.start, y.start, x.end, y.end].map(|at| at as i32);
            // SAFETY: the window is open, and the rectangle is only read.
            unsafe { InvalidateRect(self.handle, &RECT { left, top, right, bottom }, 0) };
        }
        self.handler.while_showing(scaled, || {
            // SAFETY: the window is open.
            unsafe { UpdateWindow(self.handle) };
        });
    }

    pub fn present_whole(&mut self, scaled: &ScaledPicture) {
        self.layout = None;
        self.present(scaled);
    }

    /// Waits until the system has carried out the drawing that it holds in a batch.
    pub fn catch_up(&mut self) {
        // SAFETY: it takes no arguments.
        unsafe { GdiFlush() };
    }

    /// The size of the screen, without the task bar.
    pub fn screen_size(&self) -> Option<(usize, usize)> {
        Some(size_of_rectangle(monitor(self.handle).rcWork))
    }

    /// Also centres the window, since a large one could otherwise hang over the screen's edge.
    pub fn resize(&mut self, (width, height): (usize, usize)) {
        let [mut outer, mut inner] = [RECT::default(); 2];
        // SAFETY: the window is open, and the rectangles are ours to fill.
        unsafe {
            if IsZoomed(self.handle) != 0 {
                ShowWindow(self.handle, SW_RESTORE);
            }
            GetWindowRect(self.handle, &mut outer);
            GetClientRect(self.handle, &mut inner);
        }
        let width = width as i32 + outer.right - outer.left - inner.right;
        let height = height as i32 + outer.bottom - outer.top - inner.bottom;
        let room = monitor(self.handle).rcWork;
        let left = room.left.max((room.left + room.right - width) / 2);
        let top = room.top.max((room.top + room.bottom - height) / 2);
        self.move_to(RECT { left, top, right: left + width, bottom: top + height });
    }

    /// Full screen is a window with no frame, as large as its monitor.
    pub fn set_full_screen(&mut self, wanted: bool) {
        self.handler.keep_full_screen(wanted);
        if wanted && self.windowed.is_none() {
            let length = size_of::<WINDOWPLACEMENT>() as u32;
            let placement = self.windowed.insert(WINDOWPLACEMENT { length, ..Default::default() });
            // SAFETY: the window is open, and the structure states its size.
            unsafe { GetWindowPlacement(self.handle, placement) };
            self.set_framed(false);
            self.move_to(monitor(self.handle).rcMonitor);
        } else if !wanted && let Some(placement) = self.windowed.take() {
            self.set_framed(true);
            // SAFETY: the window is open, and this is a placement that the system gave for it.
            unsafe { SetWindowPlacement(self.handle, &placement) };
        }
    }

    fn set_framed(&self, framed: bool) {
        let frame = WS_OVERLAPPEDWINDOW as i32;
        let frame_only = SWP_FRAMECHANGED | SWP_NOMOVE | SWP_NOSIZE | SWP_NOZORDER;
        // SAFETY: the window is open.
        unsafe {
            let style = GetWindowLongW(self.handle, GWL_STYLE);
            let style = if framed { style | frame } else { style & !frame };
            SetWindowLongW(self.handle, GWL_STYLE, style);
            SetWindowPos(self.handle, HWND_TOP, 0, 0, 0, 0, frame_only);
        }
    }

    fn move_to(&self, RECT { left, top, right, bottom }: RECT) {
        // SAFETY: the window is open.
        unsafe { SetWindowPos(self.handle, HWND_TOP, left, top, right - left, bottom - top, 0) };
    }
}

/// The monitor that the window is on, or the primary one if it is null.
fn monitor(window: HWND) -> MONITORINFO {
    // SAFETY: any window handle may be asked about.
    describe_monitor(unsafe { MonitorFromWindow(window, MONITOR_DEFAULTTOPRIMARY) })
}

fn describe_monitor(monitor: HMONITOR) -> MONITORINFO {
    let mut found = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..Default::default() };
    // SAFETY: any monitor handle may be asked about, and the structure states its size.
    unsafe { GetMonitorInfoW(monitor, &mut found) };
    found
}

fn size_of_rectangle(RECT { left, top, right, bottom }: RECT) -> (usize, usize) {
    (right.abs_diff(left) as usize, bottom.abs_diff(top) as usize)
}

struct Icon(HICON);

impl Icon {
    fn new() -> Self {
        let pixels = Vec::from_iter(icon::pixels());
        // The pixels' own alpha takes the place of this one-bit mask.
        let mask = vec![0; pixels.len() / 8];
        let (size, colours) = (icon::SIZE as i32, pixels.as_ptr().cast());
        // SAFETY: both buffers are as large as the size and their depths say, and are copied.
        Self(unsafe { CreateIcon(ptr::null_mut(), size, size, 1, 32, mask.as_ptr(), colours) })
    }
}

impl Drop for Icon {
    fn drop(&mut self) {
        // SAFETY: the icon is ours, and its window has gone.
        unsafe { DestroyIcon(self.0) };
    }
}
