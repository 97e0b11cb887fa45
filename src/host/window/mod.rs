//! The pixel window.

mod clipboard;
#[cfg(any(target_os = "linux", windows))]
mod icon;
pub(crate) mod input_method;
mod keys;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(not(any(target_os = "linux", windows)))]
mod portable;
mod snapshot;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

use super::{
    signals,
    wait::{Waiter, Wakeup},
};
use crate::{
    Error, LocalTime, Result,
    display::PixelDisplay,
    hardware::{
        frame::Frame,
        key::{Key, KeyCode},
        raster::{Moment, Rasteriser},
    },
    machine::{Appearance, Capabilities, Event, Host, InputMode},
};
use clipboard::Clipboard;
use keys::{Keyboard, WindowInput};
#[cfg(not(any(target_os = "linux", windows)))]
use portable::Surface;
use std::{task::Waker, time::Duration};
#[cfg(windows)]
use windows::Surface;
#[cfg(target_os = "linux")]
use x11::Surface;

/// The window at `--scale 1`.
pub(super) const UNIT: (usize, usize) = (640, 480);
const SCREENSHOT_KEY: Key = Key::new(KeyCode::Function(12));
const FULL_SCREEN_KEY: Key = Key::new(KeyCode::Function(11));
/// How long a notice stays in the title.
const NOTICE_TIME: Duration = Duration::from_secs(8);

pub(crate) struct Window {
    surface: Surface,
    keyboard: Keyboard,
    clipboard: Clipboard,
    input_mode: InputMode,
    display: PixelDisplay,
    title: String,
    waiter: Waiter,
    has_new_frame: bool,
    notice_ends: Option<Duration>,
    resize_is_due: bool,
    was_active: bool,
}

impl Window {
    pub fn open(title: String, rasteriser: Rasteriser, appearance: Appearance) -> Result<Self> {
        let keyboard = Keyboard::default();
        let mut surface = Surface::open(&keyboard, |screen| {
            let (width, height) = opening_size(appearance.scale, screen);
            let options = minifb::WindowOptions {
                resize: true,
                scale_mode: minifb::ScaleMode::UpperLeft,
                ..minifb::WindowOptions::default()
            };
            let mut window = minifb::Window::new(&title, width, height, options)?;
            // The machine keeps time, so minifb must not sleep.
            window.set_target_fps(0);
            // Polling for keys would lose quick taps; a callback gets every one, in order.
            window.set_input_callback(Box::new(keyboard.clone()));
            Ok(window)
        })?;
        if appearance.full_screen {
            surface.set_full_screen(true);
        }
        Ok(Self {
            surface,
            keyboard,
            clipboard: Clipboard::default(),
            input_mode: InputMode::default(),
            display: PixelDisplay::new(rasteriser, appearance),
            title,
            waiter: Waiter::new()?,
            has_new_frame: false,
            notice_ends: None,
            resize_is_due: false,
            was_active: false,
        })
    }

    /// Sends the whole picture again without drawing anything: the baseline of `glasstty bench`.
    pub fn present_again(&mut self) {
        if self.surface.is_open() {
            self.surface.present_whole(&self.display.scaled);
        }
    }

    /// Waits until the display has taken all that was presented.
    pub fn catch_up(&mut self) {
        if self.surface.is_open() {
            self.surface.catch_up();
        }
    }

    fn size(&self) -> (usize, usize) {
        let (width, height) = self.surface.window.get_size();
        (width.max(1), height.max(1))
    }

    fn paint(&mut self, frame: &Frame) {
        let (size, now) = (self.size(), self.time());
        self.display.draw(frame, size, Moment::At(now));
        self.surface.present(&self.display.scaled);
    }

    /// Takes in what has happened to the window, and does whatever has fallen due.
    fn handle_events(&mut self, frame: &Frame) -> Result<()> {
        self.surface.pump(&self.display.scaled);
        self.keyboard.settle();
        #[cfg(not(target_os = "macos"))]
        let is_active = self.surface.window.is_active();
        #[cfg(target_os = "macos")]
        let is_active = macos::has_keyboard(&self.surface.window);
        if std::mem::replace(&mut self.was_active, is_active) && !is_active {
            self.keyboard.release_all();
        }
        let now = self.time();
        if self.surface.is_open() {
            let is_due = std::mem::take(&mut self.has_new_frame)
                || self.display.next_draw().is_some_and(|due| due <= now);
            if is_due || self.size() != self.display.scaled.size() {
                self.paint(frame);
            }
            if self.notice_ends.take_if(|ends| *ends <= now).is_some() {
                self.surface.window.set_title(&self.title);
            }
        }
        // Keys typed just before the window closed still count.
        let ended = !self.surface.is_open() && self.keyboard.is_empty();
        if ended || signals::told_to_end() { Err(Error::hang_up()) } else { Ok(()) }
    }

    /// The next thing that the user did that is for the machine, and not for the window itself.
    fn take_event(&mut self, frame: &Frame) -> Option<Event> {
        loop {
            let event = match self.keyboard.take()? {
                WindowInput::Key(key) => self.on_key(key, frame),
                WindowInput::Mouse(report) => self.display.mouse(report, frame),
                WindowInput::Copy => {
                    self.copy(frame);
                    None
                }
                WindowInput::Paste => self.paste(),
            };
            if let Some(event) = event {
                self.display.clear_selection();
                return Some(event);
            }
        }
    }

    fn on_key(&mut self, key: Key, frame: &Frame) -> Option<Event> {
        let is_alt_enter = key.code == KeyCode::Enter && key.alt;
        if is_alt_enter || key == FULL_SCREEN_KEY && self.input_mode.leaves_function_keys {
            let full_screen = !self.display.appearance().full_screen;
            self.set_appearance(Appearance { full_screen, ..self.appearance() });
            return None;
        }
        let saved = match key {
            SCREENSHOT_KEY => snapshot::of_frame(frame, &self.display.rasteriser),
            _ if key == SCREENSHOT_KEY.with_shift() => snapshot::of_scaled(&self.display.scaled),
            _ => return Some(Event::Key(key)),
        };
        self.notify(
            &saved
                .map_or_else(|error| error.to_string(), |path| format!("saved {}", path.display())),
        );
        None
    }

    fn copy(&mut self, frame: &Frame) {
        let text = self.display.selected_text(frame);
        match text.map(|text| self.clipboard.copy(text)) {
            Some(Ok(())) => self.notify("copied"),
            Some(Err(cause)) => self.notify(&format!("cannot copy: {cause}")),
            None => self.notify("drag over some text to copy it"),
        }
    }

    fn paste(&mut self) -> Option<Event> {
        let pasted = self.clipboard.paste();
        if pasted.is_err() {
            self.notify("the clipboard has no text");
        }
        pasted.ok().map(Event::Paste)
    }

    /// Says something in the title bar, for a while.
    fn notify(&mut self, notice: &str) {
        if self.surface.is_open() {
            let title = format!("{} - {}", self.title, crate::text::printable(notice));
            self.surface.window.set_title(&title);
            self.notice_ends = Some(self.time() + NOTICE_TIME);
        }
    }
}

impl Host for Window {
    fn capabilities(&self) -> Capabilities {
        Capabilities { pixels: true, window: true, ..Capabilities::default() }
    }

    fn time(&self) -> Duration {
        self.waiter.time()
    }

    fn local_time(&self) -> Option<LocalTime> {
        Some(super::clock::local_time())
    }

    fn appearance(&self) -> Appearance {
        self.display.appearance().clone()
    }

    fn set_appearance(&mut self, appearance: Appearance) {
        if appearance.full_screen != self.display.appearance().full_screen && self.surface.is_open()
        {
            self.surface.set_full_screen(appearance.full_screen);
        }
        // A scale chosen in full screen takes effect on leaving it.
        self.resize_is_due |= appearance.scale != self.display.appearance().scale;
        if !appearance.full_screen
            && std::mem::take(&mut self.resize_is_due)
            && self.surface.is_open()
        {
            self.surface.resize(opening_size(appearance.scale, self.surface.screen_size()));
        }
        self.display.set_appearance(appearance);
    }

    fn set_input_mode(&mut self, mode: InputMode) {
        self.input_mode = mode;
        self.keyboard.set_keypad_moves(mode.keypad_moves);
    }

    fn show(&mut self, frame: &Frame) -> Result<()> {
        self.has_new_frame = true;
        self.handle_events(frame)
    }

    fn wait(&mut self, frame: &Frame, limit: Option<Duration>) -> Result<Event> {
        let deadline = limit.and_then(|limit| self.time().checked_add(limit));
        loop {
            self.handle_events(frame)?;
            if let Some(event) = self.take_event(frame) {
                return Ok(event);
            }
            let now = self.time();
            let look_again = self.surface.timeout().map(|timeout| now + timeout);
            let wake = [deadline, self.display.next_draw(), self.notice_ends, look_again]
                .into_iter()
                .flatten()
                .min();
            let limit = wake.map(|wake| wake.saturating_sub(now));
            if self.waiter.wait(self.surface.source(), limit)? == Wakeup::Waker {
                return Ok(Event::Woken);
            }
            if deadline.is_some_and(|deadline| deadline <= self.time()) {
                return Ok(Event::Timeout);
            }
        }
    }

    fn waker(&self) -> Waker {
        self.waiter.waker()
    }
}

/// Whether a window is likely to open.
pub(crate) fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(target_os = "linux") { is_set("DISPLAY") } else { !is_set("SSH_CONNECTION") }
}

/// The size asked for, or the largest usual one that leaves room for a title bar and a panel.
fn opening_size(scale: Option<u8>, screen: Option<(usize, usize)>) -> (usize, usize) {
    const FURNITURE: usize = 110;
    const USUAL: [(usize, usize); 4] = [(1920, 1440), (1280, 960), (960, 720), (800, 600)];
    if let Some(scale) = scale {
        return (UNIT.0 * usize::from(scale), UNIT.1 * usize::from(scale));
    }
    let screen = screen.unwrap_or((1440, 900));
    let fits =
        |&(width, height): &(usize, usize)| width <= screen.0 && height + FURNITURE <= screen.1;
    USUAL.into_iter().find(fits).unwrap_or(UNIT)
}

fn cannot_open(reason: &str) -> Error {
    Error::failure(format!(
        "cannot open a window: {reason}; leave out --window to use this terminal"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_opens_at_a_size_that_suits_the_screen() {
        for (screen, size) in [
            ((800, 600), (640, 480)),
            ((1366, 768), (800, 600)),
            ((1920, 1080), (1280, 960)),
            ((1080, 1920), (960, 720)),
            ((3840, 2160), (1920, 1440)),
        ] {
            assert_eq!(opening_size(None, Some(screen)), size);
            assert_eq!(opening_size(Some(2), Some(screen)), (1280, 960));
        }
    }
}
