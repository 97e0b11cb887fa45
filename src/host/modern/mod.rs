//! The terminal that the user is sitting at, whatever modern kind it is.

pub(crate) mod abilities;
#[cfg_attr(not(unix), allow(dead_code, reason = "Windows's console gives keys, and no bytes"))]
pub(crate) mod decoder;
mod output;
pub(crate) mod painter;
mod rendition;
#[cfg(test)]
mod tests;

#[cfg_attr(unix, path = "input_unix.rs")]
#[cfg_attr(not(unix), path = "input_windows.rs")]
mod input;

use super::{
    inline::{self, Inline, Probe, Protocol},
    stream,
    tty::{RawTerminal, Size},
};
use crate::{
    LocalTime, Result,
    hardware::{Frame, Phosphor, Picture, Screen},
    machine::{Appearance, Capabilities, Click, Event, Host, InputMode},
    settings::Graphics,
};
use abilities::Abilities;
use input::Input;
use painter::Painter;
use std::{
    task::Waker,
    time::{Duration, Instant},
};

pub(crate) use input::has_keyboard;

/// The alternate screen; no wrapping, so that the last cell never scrolls; and Esc for Alt, where
/// xterm would set the eighth bit and so type another letter. That last mode is saved first.
const ENTER: &[u8] = b"\x1b[?1049h\x1b[?7l\x1b[?1036s\x1b[?1036h";
/// The clear is for terminals that have no alternate screen.
const LEAVE: &[u8] = b"\x1b[?1036r\x1b[m\x1b[H\x1b[2J\x1b[0 q\x1b>\x1b[?25h\x1b[?7h\x1b[?1049l";
/// Bracketed paste. The Windows console reports keys as events, which have no place for the brackets.
const PASTE_ON: &[u8] = if cfg!(unix) { b"\x1b[?2004h" } else { b"" };
const PASTE_OFF: &[u8] = if cfg!(unix) { b"\x1b[?2004l" } else { b"" };
/// Reports of presses, in the form that has room for any column.
const MOUSE_ON: &[u8] = b"\x1b[?1000h\x1b[?1006h";
const MOUSE_OFF: &[u8] = b"\x1b[?1006l\x1b[?1000l";
const BACKDROP: &[u8] = b"\x1b[?25l\x1b[0;40m\x1b[H\x1b[2J";

enum Seen {
    Event(Event),
    /// A signal that does not end the run, or on Windows a change of the console's size.
    Disturbance,
}

pub(crate) struct Modern {
    terminal: RawTerminal,
    input: Input,
    painter: Painter,
    size: Size,
    /// What is still to be found out; asking is put off until a program cares.
    unasked: Option<Graphics>,
    inline: Option<Inline>,
    showing_pixels: bool,
    has_own_palette: bool,
    bell: bool,
    input_mode: InputMode,
    reports_mouse: bool,
    phosphor: Option<Phosphor>,
    unsent: Vec<u8>,
    /// Lines for the terminal's ordinary screen, once that is back.
    left_behind: Vec<u8>,
}

/// Whether the environment says that this terminal shows colours.
pub(crate) fn has_colours() -> bool {
    abilities::Abilities::of_environment().depth != abilities::Depth::None
}

impl Modern {
    pub fn open(graphics: Graphics) -> Result<Self> {
        abilities::check_speaks_ansi()?;
        let size = Size::of_terminal();
        Ok(Self {
            input: Input::open()?,
            terminal: RawTerminal::take(&[ENTER, PASTE_ON].concat(), &[PASTE_OFF, LEAVE].concat())?,
            painter: Painter::new(Abilities::of_environment(), size.rows, size.columns),
            size,
            unasked: Some(graphics),
            inline: None,
            showing_pixels: false,
            has_own_palette: matches!(
                abilities::Abilities::of_environment().depth,
                abilities::Depth::None | abilities::Depth::Sixteen
            ),
            bell: false,
            input_mode: InputMode::default(),
            reports_mouse: false,
            phosphor: None,
            unsent: Vec::new(),
            left_behind: Vec::new(),
        })
    }

    /// Asks the terminal about graphics, unless that has been done. If the user named a protocol
    /// that cannot work here, says why.
    pub fn find_graphics(&mut self) -> Result<Option<String>> {
        let named = match self.unasked.take() {
            None | Some(Graphics::Text) => return Ok(None),
            Some(Graphics::Auto) => None,
            Some(Graphics::Kitty) => Some(Protocol::Kitty),
            Some(Graphics::Sixel) => Some(Protocol::Sixel),
        };
        let multiplexer = abilities::multiplexer();
        let abilities = match multiplexer {
            None if !abilities::is_linux_console() => self.input.probe(Probe::QUERY)?,
            // One that can show sixels claims them whatever is outside it, so only the user knows.
            Some(_) if named == Some(Protocol::Sixel) => self.input.probe(b"\x1b[c")?,
            _ => inline::Abilities::default(),
        };
        if let Some(name) = multiplexer.filter(|_| named.is_some() && named != abilities.protocol())
        {
            return Ok(Some(format!(
                "--graphics was ignored, because {name} does not pass those pictures on; run outside it, or use --window."
            )));
        }
        self.inline =
            named.or(abilities.protocol()).map(|protocol| Inline::new(protocol, abilities));
        self.painter.reset(self.size.rows, self.size.columns);
        Ok(None)
    }

    /// Waits until the terminal has dealt with everything sent so far. False if it never says so.
    pub fn catch_up(&mut self) -> Result<bool> {
        self.input.catch_up()
    }

    pub fn has_room_for(&self, rows: usize, columns: usize) -> bool {
        self.size.rows >= rows && self.size.columns >= columns
    }

    fn draw(&mut self, picture: &Picture) {
        let Some(inline) = &mut self.inline else { return };
        let first = !std::mem::replace(&mut self.showing_pixels, true);
        if first {
            self.unsent.extend(BACKDROP);
            inline.forget();
        }
        inline.draw(picture, self.size, &mut self.unsent);
        if first {
            self.note_how_to_leave();
        }
    }

    fn note_how_to_leave(&mut self) {
        let pictures =
            self.inline.as_ref().filter(|_| self.showing_pixels).map(Inline::cleanup_bytes);
        let mouse = self.reports_mouse.then_some(MOUSE_OFF);
        self.terminal.set_leave(
            &Vec::from_iter(
                [mouse, pictures, Some(PASTE_OFF), Some(LEAVE), Some(&self.left_behind)]
                    .into_iter()
                    .flatten(),
            )
            .concat(),
        );
    }

    /// While there is nothing to click, the terminal keeps its mouse for selecting text.
    fn update_mouse(&mut self) {
        if self.reports_mouse != self.input_mode.clicks {
            self.reports_mouse = self.input_mode.clicks;
            self.note_how_to_leave();
            self.input.report_mouse(self.reports_mouse);
            self.unsent.extend(if self.reports_mouse { MOUSE_ON } else { MOUSE_OFF });
        }
    }

    /// What a click on one of the terminal's cells is on, in the frame.
    fn place_in_frame(&self, click: Click) -> Option<Click> {
        let Click::Cell(at) = click else { return None };
        match self.inline.as_ref().filter(|_| self.showing_pixels) {
            Some(inline) => inline.pixel_at(at).map(Click::Pixel),
            None => self.painter.cell_at(at).map(Click::Cell),
        }
    }

    /// Forgets what is on the terminal, so that the next frame is drawn whole.
    fn forget_screen(&mut self) {
        if let Some(inline) = self.inline.as_mut().filter(|_| self.showing_pixels) {
            inline.erase(&mut self.unsent);
        }
        (self.showing_pixels, self.size) = (false, Size::of_terminal());
        self.unsent.extend(if self.reports_mouse { MOUSE_ON } else { b"" });
        self.painter.reset(self.size.rows, self.size.columns);
    }
}

impl Drop for Modern {
    fn drop(&mut self) {
        if self.reports_mouse {
            self.input.report_mouse(false);
        }
    }
}

impl Host for Modern {
    fn capabilities(&self) -> Capabilities {
        Capabilities {
            rows: Some(self.size.rows),
            pixels: self.inline.is_some(),
            has_own_palette: self.has_own_palette,
            tints: self.painter.has_colours(),
            bell: true,
            alt_is_escape: cfg!(unix),
            ..Capabilities::default()
        }
    }

    fn time(&self) -> Duration {
        self.input.waiter.time()
    }

    fn local_time(&self) -> Option<LocalTime> {
        Some(super::clock::local_time())
    }

    fn show(&mut self, frame: &Frame) -> Result<()> {
        self.update_mouse();
        if frame.graphics.is_some() {
            self.find_graphics()?;
        }
        if let Some(picture) = frame.graphics.filter(|_| self.inline.is_some()) {
            self.draw(picture);
        } else {
            if self.showing_pixels {
                self.forget_screen();
            }
            self.unsent.extend(self.painter.paint(frame));
        }
        self.unsent.extend(std::mem::take(&mut self.bell).then_some(0x07));
        let sent = stream::send(&self.unsent);
        self.unsent.clear();
        sent
    }

    fn wait(&mut self, frame: &Frame, limit: Option<Duration>) -> Result<Event> {
        if self.reports_mouse != self.input_mode.clicks {
            self.show(frame)?;
        }
        let deadline = limit.and_then(|limit| Instant::now().checked_add(limit));
        loop {
            // A picture that was sent in patches is sent whole once it has come to rest.
            let in_parts = self.inline.as_mut().filter(|inline| inline.was_sent_in_parts());
            let rest = Instant::now() + Duration::from_millis(400);
            let in_parts = in_parts.filter(|_| deadline.is_none_or(|deadline| rest < deadline));
            let seen = self.input.next(if in_parts.is_some() { Some(rest) } else { deadline })?;
            if let (Some(inline), Seen::Event(Event::Timeout)) = (in_parts, &seen) {
                inline.forget();
                self.show(frame)?;
                continue;
            }
            let disturbed = match seen {
                #[cfg(unix)]
                Seen::Event(Event::Key(key))
                    if key == crate::hardware::Key::char('z').with_ctrl()
                        && !self.input_mode.guest =>
                {
                    self.terminal.suspend().map(|()| true)?
                }
                Seen::Event(Event::Click(click)) => match self.place_in_frame(click) {
                    Some(click) => return Ok(Event::Click(click)),
                    None => false,
                },
                Seen::Event(event) => return Ok(event),
                #[cfg(unix)]
                Seen::Disturbance => self.terminal.attend_to_signals()?,
                #[cfg(not(unix))]
                Seen::Disturbance => true,
            };
            if disturbed {
                self.forget_screen();
                self.show(frame)?;
            }
        }
    }

    fn waker(&self) -> Waker {
        self.input.waiter.waker()
    }

    fn ring(&mut self) {
        self.bell = true;
    }

    fn leave_behind(&mut self, text: &Screen) {
        self.left_behind = self.painter.lines(&text.at_single_size());
        self.note_how_to_leave();
    }

    fn appearance(&self) -> Appearance {
        Appearance { phosphor: self.phosphor, ..Appearance::default() }
    }

    fn set_appearance(&mut self, appearance: Appearance) {
        self.phosphor = appearance.phosphor;
        self.painter.set_tint(self.phosphor);
    }

    fn set_input_mode(&mut self, mode: InputMode) {
        self.input_mode = mode;
    }
}
