//! The window on X11. minifb makes it and reads its keys; this adds, on the same connection, what
//! minifb lacks: sleeping until an event, sending only changed pixels, and outliving the server.
//!
//! The picture is kept in a pixmap that is the window's background, so that the server itself
//! repairs whatever is uncovered.

#![allow(unsafe_code)]

mod events;
mod manager;
mod watchdog;

use super::{
    cannot_open,
    keys::{KEYPAD_DELETE, Keyboard},
};
use crate::display::scaled::{Area, ScaledPicture};
use crate::{Result, host::wait::Source};
use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use std::{
    env,
    ffi::{c_int, c_uint, c_void},
    mem::{self, ManuallyDrop},
    ptr,
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};
use watchdog::Watchdog;
use x11_dl::xlib::{self, Display, Xlib};

/// The window has been destroyed, or its server has gone. Xlib's handlers belong to the process.
static LOST: AtomicBool = AtomicBool::new(false);

type ErrorHandler = Option<unsafe extern "C" fn(*mut Display, *mut xlib::XErrorEvent) -> c_int>;
type DisconnectionHandler = Option<unsafe extern "C" fn(*mut Display) -> c_int>;

pub(super) struct Surface {
    /// Leaked once lost, since tidying up would use the dead connection.
    pub window: ManuallyDrop<minifb::Window>,
    xlib: Xlib,
    /// Open for as long as `window` lives.
    display: *mut Display,
    id: xlib::Window,
    backing: Option<Backing>,
    input: Keyboard,
    /// The process's own, which are put back when the window closes.
    old_handlers: (ErrorHandler, DisconnectionHandler),
    watchdog: Option<Watchdog>,
}

struct Backing {
    pixmap: xlib::Pixmap,
    size: (usize, usize),
    place: Area,
}

impl Surface {
    /// `create` is told the size of the screen. The mouse's reports go to `input`.
    pub fn open(
        input: &Keyboard,
        create: impl FnOnce(Option<(usize, usize)>) -> minifb::Result<minifb::Window>,
    ) -> Result<Self> {
        let name = env::var_os("DISPLAY").filter(|name| !name.is_empty());
        let name = name.ok_or_else(|| {
            cannot_open(match env::var_os("WAYLAND_DISPLAY") {
                Some(_) => {
                    "on Wayland it needs XWayland, which is not running (DISPLAY is not set)"
                }
                None => "there is no display (DISPLAY is not set)",
            })
        })?;
        let xlib = Xlib::open().map_err(|_| cannot_open("libX11 is not installed"))?;
        // SAFETY: the first calls into Xlib, in the order that it asks for.
        let scout = unsafe {
            (xlib.XInitThreads)();
            (xlib.XOpenDisplay)(ptr::null())
        };
        if scout.is_null() {
            return Err(cannot_open(&format!("display {} does not answer", name.display())));
        }
        let screen = screen_size(&xlib, scout);
        let window = has_input_method(&xlib, scout).then(|| create(Some(screen)));
        // SAFETY: `scout` is not used again. It stayed open until now because a server resets
        // itself when its last client leaves.
        unsafe { (xlib.XCloseDisplay)(scout) };
        let refusal = "the input method that XMODIFIERS names is not running (unset it)";
        let window = window.ok_or_else(|| cannot_open(refusal))?.map_err(|cause| match cause {
            minifb::Error::WindowCreate(reason) if reason.contains("XCursor") => {
                cannot_open("libXcursor is not installed")
            }
            minifb::Error::WindowCreate(reason) => cannot_open(&reason),
            other => cannot_open(&other.to_string()),
        })?;

        let display = match window.display_handle().map(|handle| handle.as_raw()) {
            Ok(RawDisplayHandle::Xlib(handle)) => handle.display,
            _ => None,
        };
        let display =
            display.ok_or_else(|| cannot_open("it is not an X11 window"))?.as_ptr().cast();
        let id = window.get_window_handle() as xlib::Window;
        let mut surface = Self {
            window: ManuallyDrop::new(window),
            xlib,
            display,
            id,
            backing: None,
            input: input.clone(),
            old_handlers: (None, None),
            watchdog: None,
        };
        if surface.catch_errors() {
            surface.watchdog = surface.source().and_then(|socket| Watchdog::start(socket).ok());
        }
        surface.set_class_and_icon();
        surface.listen_to_mouse();
        surface.name_keypad_delete();
        Ok(surface)
    }

    /// Left to itself Xlib would end the process, and an unsaved game with it. False if a lost
    /// connection still does.
    fn catch_errors(&mut self) -> bool {
        type ExitHandler = extern "C" fn(*mut Display, *mut c_void);
        type SetExitHandler = unsafe extern "C" fn(*mut Display, ExitHandler, *mut c_void);
        extern "C" fn stay(_: *mut Display, _: *mut c_void) {}
        extern "C" fn on_disconnection(_: *mut Display) -> c_int {
            LOST.store(true, Ordering::Relaxed);
            0
        }
        unsafe extern "C" fn on_error(_: *mut Display, error: *mut xlib::XErrorEvent) -> c_int {
            // SAFETY: Xlib passes a valid event.
            LOST.fetch_or(unsafe { (*error).error_code } == xlib::BadWindow, Ordering::Relaxed);
            0
        }

        LOST.store(false, Ordering::Relaxed);
        // SAFETY: the types are those in Xlib.h, and the handlers make no calls into Xlib.
        unsafe {
            self.old_handlers = (
                (self.xlib.XSetErrorHandler)(Some(on_error)),
                (self.xlib.XSetIOErrorHandler)(Some(on_disconnection)),
            );
            // x11-dl lacks this call, which is new in libX11 1.7. The library is loaded already.
            let Ok(x11) = libloading::Library::new("libX11.so.6") else { return false };
            let Ok(set) = x11.get::<SetExitHandler>("XSetIOErrorExitHandler") else { return false };
            set(self.display, stay, ptr::null_mut());
        }
        true
    }

    /// minifb has no name for that key where it also types a comma, so it is given a character.
    fn name_keypad_delete(&self) {
        let (key, text) = (x11_dl::keysym::XK_KP_Delete.into(), [KEYPAD_DELETE as u8]);
        // SAFETY: the connection is open, there are no modifiers to read, and the text is copied.
        unsafe {
            (self.xlib.XRebindKeysym)(self.display, key, ptr::null_mut(), 0, text.as_ptr(), 1)
        };
    }

    /// The width and height that a window may take.
    pub fn screen_size(&self) -> Option<(usize, usize)> {
        Some(screen_size(&self.xlib, self.display))
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open() && !LOST.load(Ordering::Relaxed)
    }

    /// Readable when the server has something to say.
    pub fn source(&self) -> Option<Source<'_>> {
        // SAFETY: the connection, and so its socket, lives as long as `self`.
        Some(unsafe { Source::borrow_raw((self.xlib.XConnectionNumber)(self.display)) })
    }

    /// How long [`source`](Self::source) may be waited on: not at all, if Xlib has read ahead.
    pub fn timeout(&self) -> Option<Duration> {
        (!self.is_open() || self.has_events()).then_some(Duration::ZERO)
    }

    /// Handles the events that have arrived.
    pub fn pump(&mut self, _: &ScaledPicture) {
        // Keys that were typed just before the window closed still count.
        while !LOST.load(Ordering::Relaxed) {
            if self.has_events_for_minifb() {
                self.window.update();
            } else if !self.pass_on_input() {
                break;
            }
        }
    }

    /// Sends what the picture's last update changed.
    pub fn present(&mut self, scaled: &ScaledPicture) {
        self.send(scaled, scaled.damage());
    }

    pub fn present_whole(&mut self, scaled: &ScaledPicture) {
        self.send(scaled, std::slice::from_ref(scaled.place()));
    }

    /// Waits until the server has carried out every request.
    pub fn catch_up(&mut self) {
        // SAFETY: the connection is open.
        unsafe { (self.xlib.XSync)(self.display, xlib::False) };
    }

    /// `changed` must lie within the picture.
    fn send(&mut self, scaled: &ScaledPicture, changed: &[Area]) {
        let (size, place) = (scaled.size(), scaled.place());
        let whole = [Area::whole(size.0, size.1)];
        let (xlib, display) = (&self.xlib, self.display);
        // SAFETY: the connection is open. The image borrows the picture's pixels, which are as many
        // as it says and are only read, and every area lies within it. minifb has checked that the
        // default depth has 32 bits a pixel.
        unsafe {
            let screen = (xlib.XDefaultScreen)(display);
            let depth = (xlib.XDefaultDepth)(display, screen);
            let (pixmap, areas) = match &self.backing {
                Some(old) if old.size == size && old.place == *place => (old.pixmap, changed),
                _ => {
                    let (width, height) = (size.0 as c_uint, size.1 as c_uint);
                    let pixmap =
                        (xlib.XCreatePixmap)(display, self.id, width, height, depth as c_uint);
                    if let Some(old) =
                        self.backing.replace(Backing { pixmap, size, place: place.clone() })
                    {
                        (xlib.XFreePixmap)(display, old.pixmap);
                    }
                    (pixmap, &whole[..])
                }
            };
            if areas.is_empty() {
                return;
            }
            let order =
                if cfg!(target_endian = "little") { xlib::LSBFirst } else { xlib::MSBFirst };
            let mut image = xlib::XImage {
                width: size.0 as c_int,
                height: size.1 as c_int,
                format: xlib::ZPixmap,
                data: scaled.pixels()[..size.0 * size.1].as_ptr().cast_mut().cast(),
                byte_order: order,
                bitmap_unit: 32,
                bitmap_bit_order: order,
                bitmap_pad: 32,
                depth,
                bits_per_pixel: 32,
                ..mem::zeroed()
            };
            (xlib.XInitImage)(&mut image);
            let context = (xlib.XDefaultGC)(display, screen);
            let boxes = areas.iter().map(|Area { x, y }| {
                // Xlib copies parts of rows before it sends them, and whole rows it does not.
                let x = if x.len() > size.0 / 8 * 7 { &whole[0].x } else { x };
                (x.start as c_int, y.start as c_int, x.len() as c_uint, y.len() as c_uint)
            });
            for (x, y, width, height) in boxes.clone() {
                (xlib.XPutImage)(display, pixmap, context, &mut image, x, y, x, y, width, height);
            }
            // Named each time, because a server is allowed to have taken a copy.
            (xlib.XSetWindowBackgroundPixmap)(display, self.id, pixmap);
            for (x, y, width, height) in boxes {
                (xlib.XClearArea)(display, self.id, x, y, width, height, xlib::False);
            }
            (xlib.XFlush)(display);
        }
    }
}

/// Tries what minifb is about to do, since it crashes if no input method opens.
fn has_input_method(xlib: &Xlib, display: *mut Display) -> bool {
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

/// The size of the smallest monitor, so that the window fits whichever it opens on.
fn screen_size(xlib: &Xlib, display: *mut Display) -> (usize, usize) {
    // SAFETY: both callers pass an open connection. Xinerama's list is null or has `count` entries,
    // and x11-dl never unloads the library, which Xlib calls again when the connection closes.
    unsafe {
        let mut count = 0;
        let list = x11_dl::xinerama::Xlib::open()
            .map_or(ptr::null_mut(), |it| (it.XineramaQueryScreens)(display, &mut count));
        let monitors =
            (0..count as usize).filter(|_| !list.is_null()).map(|index| *list.add(index));
        let sizes = monitors.map(|monitor| (monitor.width as usize, monitor.height as usize));
        let smallest = sizes.reduce(|one, other| (one.0.min(other.0), one.1.min(other.1)));
        if !list.is_null() {
            (xlib.XFree)(list.cast());
        }
        let screen = (xlib.XDefaultScreen)(display);
        smallest.unwrap_or((
            (xlib.XDisplayWidth)(display, screen) as usize,
            (xlib.XDisplayHeight)(display, screen) as usize,
        ))
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        if !LOST.load(Ordering::Relaxed) {
            // SAFETY: the window is not used again. Its pixmap goes with the connection.
            unsafe { ManuallyDrop::drop(&mut self.window) };
        }
        // SAFETY: these are the handlers that Xlib gave.
        unsafe {
            (self.xlib.XSetErrorHandler)(self.old_handlers.0);
            (self.xlib.XSetIOErrorHandler)(self.old_handlers.1);
        }
    }
}
