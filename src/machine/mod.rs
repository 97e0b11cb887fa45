//! What a program holds: its device, keys, clock, generator, speaker and files.

mod builder;
mod buttons;
pub(crate) mod checkpoint;
mod click;
mod clock;
mod demonstration;
mod double_click;
mod host;
mod input;
pub(crate) mod input_field;
mod keyboard;
mod line;
pub(crate) mod line_editor;
mod local_time;
mod manners;
mod observer;
mod own_options;
pub(crate) mod pacing;
pub(crate) mod random;
mod replay;
mod resuming;
mod saves;
pub(crate) mod script;
mod settings;
mod sound;
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod views;
mod waiting;

pub use builder::MachineBuilder;
pub use buttons::{Button, ButtonKind};
pub use click::{Click, ClickArea};
pub use host::{Appearance, Capabilities, Event, Host, InputMode};
pub(crate) use input::KeySource;
pub(crate) use line::{GUEST_DONE, GUEST_READY, Line};
pub use local_time::LocalTime;
pub(crate) use manners::Manners;
pub use observer::Observer;
pub(crate) use own_options::OwnOption;
pub(crate) use pacing::Pacing;
pub use random::Random;
pub use resuming::{Checkpoint, WaitingGame};
pub use saves::{Saved, Saves};
pub(crate) use views::ViewCommand;

use crate::{
    Error, ErrorKind, Result,
    error::remedy,
    hardware::{
        adapter::Adapter,
        ansi_sys::AnsiSys,
        cp437,
        device::Device,
        frame::{Frame, Still},
        screen::Screen,
    },
    storage::{Files, Folders},
};
use clock::Clock;
use keyboard::Keyboard;
use line::LineTimes;
use settings::RunSettings;
use std::{any::Any, path::PathBuf, rc::Rc, time::Duration};

/// The computer that a program runs on.
///
/// Programs are straight-line code: they write to the device, and asking for a key shows the
/// frame and waits. When the user goes away that call returns an error, which unwinds through `?`.
pub struct Machine {
    device: Box<dyn Device>,
    host: Box<dyn Host>,
    observers: Vec<Box<dyn Observer>>,
    own_options: Vec<OwnOption>,
    overlay: Option<Still>,
    /// What the program last said that its graphics show.
    picture_description: Option<Screen>,
    keyboard: Keyboard,
    has_scrollback: bool,
    settings: RunSettings,
    clock: Clock,
    line_times: LineTimes,
    started: LocalTime,
    random: Random,
    /// The running program's. The settings have those of the next.
    manners: Manners,
    pacing: Pacing,
    /// The speed of a guest's serial port, which it has even if no setting gives one.
    pub(crate) port_baud: Option<std::num::NonZeroU32>,
    /// When the last notes end.
    silent_from: Duration,
    last_notes: Vec<crate::hardware::Note>,
    files: Rc<dyn Files>,
    folders: Folders,
    /// The rows that the program is told of. They change only with a key, so that replays agree.
    rows: Option<usize>,
    host_rows: Option<usize>,
    pixels: bool,
    unshown: bool,
    ending: Option<Ending>,
    hang_up_is_scripted: bool,
    farewells: Vec<String>,
}

/// Why the run is ending, and what showed at that moment.
struct Ending {
    reason: Error,
    shown: Still,
    device_screen: Screen,
}

impl Machine {
    fn deliver(&mut self, bytes: &[u8]) -> Result<()> {
        self.observers.iter_mut().for_each(|observer| observer.bytes(bytes));
        self.device.write(bytes);
        self.unshown = true;
        self.host.transcribe(bytes).map_err(|error| self.stop(error))
    }

    /// Sends text in code page 437. Control codes pass as they are.
    ///
    /// # Errors
    /// As for [`write`](Self::write).
    pub fn print(&mut self, text: &str) -> Result<()> {
        if text.is_ascii() {
            return self.write(text.as_bytes());
        }
        self.write(&cp437::encode(text).collect::<Vec<_>>())
    }

    /// Rings the device's bell.
    ///
    /// # Errors
    /// As for [`write`](Self::write).
    pub fn bell(&mut self) -> Result<()> {
        self.write(b"\x07")
    }

    /// Brings the display up to date without waiting. Every wait does this first.
    ///
    /// # Errors
    /// When the user has gone.
    pub fn show(&mut self) -> Result<()> {
        match &self.ending {
            Some(ending) => Err(ending.reason.clone()),
            None => self.present().map_err(|error| self.stop(error)),
        }
    }

    fn present(&mut self) -> Result<()> {
        if !std::mem::take(&mut self.unshown) {
            return Ok(());
        }
        // Labels come from the text on the screen.
        self.keyboard.offer.are_buttons_stale = true;
        if self.device.take_bell() {
            self.sound_bell();
        }
        self.play_music();
        let line = self.line_indicators();
        let mut frame = self.overlay.as_ref().map_or_else(|| self.device.frame(), Still::frame);
        (frame.indicators.baud, frame.indicators.has_guest) = line;
        let at = self.clock.elapsed();
        self.observers.iter_mut().for_each(|observer| observer.frame(&frame, at));
        self.host.show(&frame)
    }

    /// Notes the first reason for ending, and the screen as it stands.
    fn stop(&mut self, error: Error) -> Error {
        if self.ending.is_none() {
            self.ending = Some(self.ending_for(error.clone()));
        }
        error
    }

    fn ending_for(&mut self, reason: Error) -> Ending {
        let line = self.line_indicators();
        let own = self.device.frame();
        let mut shown = self.overlay.clone().unwrap_or_else(|| own.to_still());
        (shown.indicators.baud, shown.indicators.has_guest) = line;
        Ending { reason, shown, device_screen: own.screen().clone() }
    }

    /// What the device shows now.
    pub fn frame(&mut self) -> Frame<'_> {
        self.device.frame()
    }

    /// The PC's display adapter, to set modes and draw on.
    ///
    /// # Errors
    /// If the device is a terminal, which has none.
    pub fn adapter(&mut self) -> Result<&mut Adapter> {
        let console = self.device_as::<AnsiSys>();
        let remedy = remedy!("leave out --emulate", else "play on the PC");
        console
            .map(AnsiSys::adapter)
            .ok_or_else(|| Error::usage(format!("a terminal has no display adapter; {remedy}")))
    }

    /// How many of the device's rows the user can see. A program should fit into 24 when told so.
    pub fn visible_rows(&mut self) -> usize {
        let rows = self.device.frame().screen().rows();
        self.rows.map_or(rows, |visible| visible.max(24).min(rows))
    }

    /// Whether the user can see graphics modes. If not, a program should stay in a text mode.
    pub fn shows_pixels(&self) -> bool {
        self.pixels
    }

    /// Gives the host what a graphics mode shows as a screen of text, if it has a use for that.
    pub(crate) fn describe_picture(&mut self, describe: impl FnOnce() -> Screen) {
        if self.host.capabilities().descriptions {
            self.host.describe_picture(self.picture_description.insert(describe()));
        }
    }

    /// The text that stands for `shown`, if that is graphics and the host wants them described.
    fn words_for_picture(&self, shown: &Still) -> Option<Screen> {
        let is_described = shown.graphics.is_some() && self.host.capabilities().descriptions;
        is_described.then(|| self.picture_description.as_ref().unwrap_or(&shown.screen).clone())
    }

    /// Whether output is a stream of plain lines. Keys then arrive a line at a time, already
    /// echoed and edited, and nothing should pause.
    pub(crate) fn is_plain(&self) -> bool {
        self.host.capabilities().plain
    }

    /// False at a terminal that has no colours.
    pub(crate) fn shows_colours(&self) -> bool {
        let host = self.host.capabilities();
        match &self.settings().patch {
            Some(patch) => crate::settings::descriptions::find(&*self.files, patch, &self.folders)
                .is_ok_and(|it| it.ansi_colour),
            None => host.tints || !host.has_own_palette,
        }
    }

    /// Whether the user sees the adapter's own colours.
    pub(crate) fn shows_exact_colours(&self) -> bool {
        let host = self.host.capabilities();
        !host.has_own_palette && host.terminal_name.is_none()
    }

    /// Whether the comforts are on.
    pub(crate) fn manners(&self) -> Manners {
        self.manners
    }

    /// The name of the real terminal that a patch describes, if the user is at one.
    pub(crate) fn patch_name(&self) -> Option<String> {
        self.host.capabilities().terminal_name
    }

    /// The local time.
    pub fn now(&self) -> LocalTime {
        self.started.after(self.clock.elapsed())
    }

    /// The time since the run began. It moves only while the program waits.
    pub fn elapsed(&self) -> Duration {
        self.clock.elapsed()
    }

    /// The generator.
    pub fn random(&mut self) -> &mut Random {
        &mut self.random
    }

    /// Leaves a line for the user to read once the screen is gone, such as where a game was saved.
    pub fn farewell(&mut self, message: impl Into<String>) {
        self.farewells.push(message.into());
    }

    /// Has the screen as it is now, below its scrollback, stay in the user's terminal after the run.
    pub(crate) fn leave_screen_behind(&mut self) {
        let text = self.device.history().unwrap_or_else(|| self.device.frame().screen().clone());
        self.host.leave_behind(&text);
    }

    #[cfg(feature = "cli")]
    pub(crate) fn host(&mut self) -> &mut dyn Host {
        self.host.as_mut()
    }

    /// The host, if the user can get a file only as a download from it.
    pub(crate) fn host_with_downloads(&mut self) -> Option<&mut Box<dyn Host>> {
        self.host.capabilities().downloads.then_some(&mut self.host)
    }

    /// Has a host whose storage is its own ask the user for files from outside it.
    pub(crate) fn ask_host_for_files(&mut self) {
        self.host.ask_for_files();
    }

    pub(crate) fn set_title(&mut self, title: &str) {
        self.host.set_title(title);
    }

    /// Adds an observer for the rest of the run. It is not told of the start.
    pub(crate) fn observe(&mut self, observer: Box<dyn Observer>) {
        self.observers.push(observer);
    }

    pub(crate) fn files(&self) -> Rc<dyn Files> {
        Rc::clone(&self.files)
    }

    /// Where `program` keeps its saves and scores. It may not exist yet.
    pub(crate) fn data_folder(&self, program: &str) -> PathBuf {
        self.folders.data.join(program)
    }

    pub(crate) fn folders(&self) -> &Folders {
        &self.folders
    }

    /// The device, to reach its keyboard and replies.
    pub(crate) fn device(&mut self) -> &mut dyn Device {
        self.device.as_mut()
    }

    /// The device, if it is a `D`.
    pub(crate) fn device_as<D: Device>(&mut self) -> Option<&mut D> {
        self.unshown = true;
        (self.device.as_mut() as &mut dyn Any).downcast_mut()
    }

    /// Puts another device before the same host, and returns the old one.
    pub(crate) fn replace_device(&mut self, device: Box<dyn Device>) -> Box<dyn Device> {
        (self.keyboard.preferences, self.keyboard.reserved, self.has_scrollback) =
            Default::default();
        self.offer_click_areas([]);
        self.update_input_mode();
        self.set_overlay(None);
        self.picture_description = None;
        std::mem::replace(&mut self.device, device)
    }

    /// Like `replace_device`, for another program, which gets the manners chosen for the next one.
    /// The run goes on even if Ctrl-C ended the last.
    pub(crate) fn start_program(&mut self, device: Box<dyn Device>) {
        self.ending.take_if(|ending| ending.reason.kind() == ErrorKind::Interrupted);
        (self.manners, self.pacing) =
            (Manners::classic_if(self.settings().classic), Pacing::ByMachine);
        self.replace_device(device);
    }

    /// Whether the user is at a terminal of their own kind, and not a window or a described one.
    pub(crate) fn is_in_modern_terminal(&self) -> bool {
        let host = self.host.capabilities();
        !(host.window || host.plain || host.virtual_time || host.terminal_name.is_some())
    }

    /// Goes on before another host, whose time must continue the old one's.
    pub(crate) fn replace_host(&mut self, host: Box<dyn Host>) {
        (self.host, self.unshown) = (host, true);
        self.keyboard.offer.shown_buttons.clear();
        self.update_input_mode();
        self.allow_pixels(self.host.capabilities().pixels);
    }

    /// The [farewells](Self::farewell) that have not been shown. A host of your own should show
    /// them when the program has returned.
    pub fn take_farewells(&mut self) -> Vec<String> {
        std::mem::take(&mut self.farewells)
    }

    /// Ends a run on a host of your own: shows the last frame, drops the host, and lets each
    /// observer finish.
    ///
    /// # Errors
    /// The first that an observer gave.
    pub fn finish(mut self) -> Result<()> {
        // The host may be gone by now, which is no reason to lose the dumps.
        let _ = self.present();
        let has_hung_up =
            self.ending.as_ref().is_some_and(|ending| ending.reason.kind() == ErrorKind::HangUp);
        if has_hung_up && (self.hang_up_is_scripted || !self.clock.is_virtual()) {
            let at = clock::whole_milliseconds(self.clock.elapsed());
            self.announce("<HangUp>", Some(at));
        }
        let ending = self.ending.take().unwrap_or_else(|| self.ending_for(Error::hang_up()));
        drop(self.host);
        let at = self.clock.elapsed();
        let finish = |observer: &mut Box<dyn Observer>| {
            observer.last_screen(&ending.device_screen);
            observer.finish(&ending.shown.frame(), at)
        };
        // All of them finish, even after one has failed.
        let outcomes: Vec<_> = self.observers.iter_mut().map(finish).collect();
        outcomes.into_iter().collect()
    }
}
