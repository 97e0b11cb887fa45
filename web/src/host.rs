//! The page as a host: its canvas, keyboard, mouse and clock.

use crate::{
    messages::{Input, PageButton, Question, Update, View},
    page,
};
use glasstty::{
    Error, LocalTime, Result,
    built_in::FileKind,
    hardware::{Frame, Key, Moment, Point, Rendered, Screen},
    hosting::{
        Appearance, Button, ButtonKind, Capabilities, DataFolder, Event, Host, InputMode,
        MouseReport, PixelDisplay,
    },
};
use std::{cell::Cell, rc::Rc, time::Duration};

/// Whether the user has asked to run something in place of the present program.
pub type JobWaits = Rc<Cell<bool>>;

pub struct Browser {
    display: PixelDisplay,
    view: View,
    job_waits: JobWaits,
    /// What the graphics frames show, in words.
    description: String,
    refresh_key: Option<Key>,
    rgba: Vec<u8>,
    has_new_frame: bool,
    /// Until then, a program that is behind its time gets no picture.
    catching_up_until: Duration,
}

impl Browser {
    pub fn new(view: View, job_waits: JobWaits) -> Self {
        let (display, description, refresh_key, rgba, has_new_frame, catching_up_until) =
            Default::default();
        Self {
            display,
            view,
            job_waits,
            description,
            refresh_key,
            rgba,
            has_new_frame,
            catching_up_until,
        }
    }

    /// The browser shows nothing until the module waits, so that is the time to draw. A slow device
    /// drops frames of an animation, so that it keeps its pace.
    fn paint_if_due(&mut self, frame: &Frame, is_late: bool) {
        let start = self.time();
        let is_due = self.has_new_frame || self.display.next_draw().is_some_and(|due| due <= start);
        if is_due && !(is_late && start < self.catching_up_until) {
            self.has_new_frame = false;
            self.paint(frame);
            page::tell(&Update::Cursor { place: self.display.cursor_place(frame) }, &[]);
            let end = self.time();
            self.catching_up_until = end + (end - start);
        }
    }

    fn paint(&mut self, frame: &Frame) {
        let moment = if self.view.blinks { Moment::At(self.time()) } else { Moment::Lit };
        let Rendered { pixels, width, height, changed, .. } =
            self.display.draw(frame, self.view.size, moment);
        let Some(changed) = changed else { return };
        self.rgba.resize(4 * changed.rows.len() * changed.columns.len(), 0);
        let rows = pixels.chunks_exact(width).skip(changed.rows.start);
        for (to, from) in self.rgba.chunks_exact_mut(4 * changed.columns.len()).zip(rows) {
            for (to, from) in to.as_chunks_mut().0.iter_mut().zip(&from[changed.columns.clone()]) {
                *to = (from << 8 | 0xff).to_be_bytes();
            }
        }
        let (left, top) = (changed.columns.start, changed.rows.start);
        let place =
            Update::Picture { size: (width, height), left, top, width: changed.columns.len() };
        page::tell(&place, &self.rgba);
    }

    /// The event for the machine, unless the input was only for the display.
    fn take(&mut self, input: Input, bytes: &[u8], frame: &Frame) -> Result<Option<Event>> {
        let report = match input {
            Input::Key { key } => return Ok(key.to_key().map(Event::Key)),
            Input::Paste { text } => return Ok(Some(Event::Paste(text))),
            Input::Button { label, at } => {
                return Ok(Some(Event::Button { label, at: at.map(|(x, y)| Point::new(x, y)) }));
            }
            Input::Press { x, y } => MouseReport::Press(x, y),
            Input::Drag { x, y } => MouseReport::Drag(x, y),
            Input::Release => MouseReport::Release,
            Input::Wheel { steps } => MouseReport::Wheel(steps),
            Input::View { view } => {
                self.change_view(view);
                self.has_new_frame = true;
                return Ok(None);
            }
            Input::Check { name, is_backup } => {
                let kind = match is_backup {
                    true => DataFolder::from_zip(&name, bytes).map(|_| FileKind::Backup),
                    false => FileKind::of(&name, bytes),
                };
                let (role, refusal) = match kind {
                    Ok(kind) => (Some(kind.into()), None),
                    Err(refusal) => (None, Some(refusal.to_string())),
                };
                page::tell(&Update::Verdict { role, refusal }, &[]);
                return Ok(None);
            }
            Input::MakeWay => {
                self.job_waits.set(true);
                return Err(Error::interrupted());
            }
            Input::FilesChanged => return Ok(self.refresh_key.map(Event::Key)),
            Input::HangUp => return Err(Error::hang_up()),
            Input::Timeout => return Ok(None),
        };
        let event = self.display.mouse(report, frame);
        page::tell(&Update::Selection { text: self.display.selected_text(frame) }, &[]);
        Ok(event)
    }

    fn change_view(&mut self, view: View) {
        // Until the browser has obeyed, a wish for the full screen stands.
        if std::mem::replace(&mut self.view, view).full_screen != view.full_screen {
            let mut appearance = self.appearance();
            appearance.full_screen = view.full_screen;
            self.set_appearance(appearance);
        }
    }
}

impl Host for Browser {
    fn capabilities(&self) -> Capabilities {
        let mut it = Capabilities::default();
        (it.pixels, it.window, it.descriptions, it.downloads) = (true, true, true, true);
        it.buttons = true;
        it
    }

    fn time(&self) -> Duration {
        Duration::from_secs_f64(page::time() / 1000.0)
    }

    fn local_time(&self) -> Option<LocalTime> {
        Some(LocalTime::from_seconds(page::local_time() as i64))
    }

    fn show(&mut self, frame: &Frame) -> Result<()> {
        self.has_new_frame = true;
        match frame.graphics() {
            Some(_) => page::tell(&Update::Text { text: &self.description }, &[]),
            None => page::tell(&Update::Text { text: &frame.screen().text() }, &[]),
        }
        Ok(())
    }

    fn wait(&mut self, frame: &Frame, limit: Option<Duration>) -> Result<Event> {
        let deadline = limit.and_then(|limit| self.time().checked_add(limit));
        // The menu, which a program returns to, must make way as well.
        while !self.job_waits.get() {
            self.paint_if_due(frame, limit == Some(Duration::ZERO));
            let wake = deadline.into_iter().chain(self.display.next_draw()).min();
            let milliseconds =
                wake.map(|wake| wake.saturating_sub(self.time()).as_secs_f64() * 1000.0);
            let (input, bytes) =
                page::ask(&Question::Input { milliseconds, is_idle: limit.is_none() }, &[]);
            if let Some(event) = self.take(input, &bytes, frame)? {
                self.display.clear_selection();
                page::tell(&Update::Selection { text: None }, &[]);
                return Ok(event);
            }
            if deadline.is_some_and(|deadline| deadline <= self.time()) {
                return Ok(Event::Timeout);
            }
        }
        Err(Error::interrupted())
    }

    fn describe_picture(&mut self, text: &Screen) {
        self.description = text.text();
    }

    fn show_buttons(&mut self, buttons: &[Button]) {
        let buttons = buttons.iter().map(|button| PageButton {
            label: &button.label,
            is_enabled: button.is_enabled,
            is_keyboard: button.kind == ButtonKind::Keyboard,
            on_pad: match button.kind {
                ButtonKind::OnPad { across, down } => Some((across, down)),
                _ => None,
            },
        });
        page::tell(&Update::Buttons { buttons: buttons.collect() }, &[]);
    }

    fn download(&mut self, name: &str, bytes: &[u8]) {
        page::tell(&Update::Download { name }, bytes);
    }

    fn ask_for_files(&mut self) {
        page::tell(&Update::AskForFiles, &[]);
    }

    fn set_title(&mut self, text: &str) {
        page::tell(&Update::Title { text }, &[]);
    }

    fn appearance(&self) -> Appearance {
        self.display.appearance().clone()
    }

    fn set_appearance(&mut self, appearance: Appearance) {
        let Appearance { scale, full_screen, .. } = appearance;
        page::tell(&Update::Appearance { scale, full_screen }, &[]);
        self.display.set_appearance(appearance);
    }

    fn set_input_mode(&mut self, mode: InputMode) {
        let InputMode { guest, clicks, keypad_moves, has_unsaved_work, .. } = mode;
        self.refresh_key = mode.refresh_key;
        page::tell(&Update::InputMode { guest, clicks, keypad_moves, has_unsaved_work }, &[]);
    }
}
