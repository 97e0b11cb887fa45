//! What a program holds: its device, keys, clock, generator, speaker and files.

mod clock;
mod cover;
mod keyboard;
#[allow(dead_code, reason = "not every program uses it yet")]
pub(crate) mod line_editor;
mod local_time;
mod manners;
pub(crate) mod ports;
pub(crate) mod random;
pub(crate) mod script;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;

pub use local_time::LocalTime;
pub(crate) use manners::Manners;
pub use random::Random;

use crate::{
    Error, ErrorKind, Result,
    hardware::{
        adapter::Adapter,
        ansi_sys::AnsiSys,
        cp437,
        device::Device,
        frame::{Frame, Still},
        note::{BELL, Note},
    },
    storage::{Files, Folders},
};
use clock::Clock;
use ports::{Host, Observer};
use script::{Script, Step};
use std::{
    any::Any, collections::VecDeque, num::NonZeroU32, path::PathBuf, rc::Rc, time::Duration,
};

/// Everything that comes from outside, apart from the device and the host.
pub(crate) struct Setup {
    pub seed: u64,
    pub now: LocalTime,
    pub manners: Manners,
    pub script: Script,
    pub baud: Option<NonZeroU32>,
    /// Whether the display's own bell may ring.
    pub bell: bool,
    pub files: Rc<dyn Files>,
    pub folders: Folders,
    pub observers: Vec<Box<dyn Observer>>,
}

/// The computer that a program runs on.
///
/// Programs are straight-line code: they write to the device, and asking for a key shows the
/// frame and waits. When the user goes away that call returns an error, which unwinds through `?`.
pub struct Machine {
    device: Box<dyn Device>,
    host: Box<dyn Host>,
    observers: Vec<Box<dyn Observer>>,
    /// The script, then whatever was typed ahead.
    steps: VecDeque<Step>,
    clock: Clock,
    started: LocalTime,
    random: Random,
    manners: Manners,
    baud: Option<NonZeroU32>,
    bell: bool,
    files: Rc<dyn Files>,
    folders: Folders,
    /// The rows that the program is told of. They change only with a key, so that replays agree.
    rows: Option<usize>,
    host_rows: Option<usize>,
    pixels: bool,
    /// Which characters the program takes with Alt.
    alt_keys: fn(char) -> bool,
    prefers_backspace: bool,
    unshown: bool,
    /// Why the run is ending, and the screen at that moment.
    ending: Option<(Error, Still)>,
    farewells: Vec<String>,
}

impl Machine {
    pub(crate) fn new(device: Box<dyn Device>, host: Box<dyn Host>, setup: Setup) -> Self {
        let mut machine = Self {
            device,
            observers: setup.observers,
            steps: setup.script.steps,
            clock: Clock::new(host.has_virtual_time()),
            started: setup.now,
            random: Random::new(setup.seed),
            manners: setup.manners,
            baud: setup.baud,
            bell: setup.bell,
            files: setup.files,
            folders: setup.folders,
            rows: setup.script.rows.or(host.rows()),
            host_rows: host.rows(),
            pixels: host.shows_pixels() && setup.script.pixels != Some(false),
            alt_keys: |_| true,
            prefers_backspace: false,
            unshown: true,
            ending: None,
            farewells: Vec::new(),
            host,
        };
        let (rows, pixels) = (machine.rows.unwrap_or(usize::MAX), machine.pixels);
        machine.observers.iter_mut().for_each(|observer| observer.start(rows, pixels));
        machine
    }

    /// Sends bytes to the device, at the line's speed if one was set.
    ///
    /// # Errors
    /// When the user leaves while paced bytes are going out.
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        /// A start bit, eight of data and a stop bit.
        const BITS_A_BYTE: u32 = 10;
        const FRAMES_A_SECOND: u32 = 60;
        let Some(baud) = self.baud.filter(|_| self.ending.is_none()) else {
            return self.deliver(bytes);
        };
        let bytes_a_frame = (baud.get() / BITS_A_BYTE / FRAMES_A_SECOND).max(1) as usize;
        let mut pieces = bytes.chunks(bytes_a_frame);
        while let Some(piece) = pieces.next() {
            self.deliver(piece)?;
            let bits = u64::from(BITS_A_BYTE) * piece.len() as u64;
            if let Err(error) = self.pause(Duration::from_secs(bits) / baud.get()) {
                // Half a sequence would garble whatever the program sends on its way out.
                pieces.try_for_each(|piece| self.deliver(piece))?;
                return Err(error);
            }
        }
        Ok(())
    }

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

    /// Starts notes on the speaker in place of any still sounding, and returns at once.
    pub fn play(&mut self, notes: &[Note]) {
        let at = self.clock.elapsed();
        self.observers.iter_mut().for_each(|observer| observer.notes(notes, at));
    }

    /// Brings the display up to date without waiting. Every wait does this first.
    ///
    /// # Errors
    /// When the user has gone.
    pub fn show(&mut self) -> Result<()> {
        match &self.ending {
            Some((error, _)) => Err(error.clone()),
            None => self.present().map_err(|error| self.stop(error)),
        }
    }

    fn present(&mut self) -> Result<()> {
        if !std::mem::take(&mut self.unshown) {
            return Ok(());
        }
        if self.device.take_bell() && !(self.bell && self.host.ring()) {
            self.play(&[BELL]);
        }
        let (frame, at) = (self.device.frame(), self.clock.elapsed());
        self.observers.iter_mut().for_each(|observer| observer.frame(&frame, at));
        self.host.show(&frame)
    }

    /// Notes the first reason for ending, and the screen as it stands.
    fn stop(&mut self, error: Error) -> Error {
        if self.ending.is_none() {
            self.ending = Some((error.clone(), self.device.frame().to_still()));
        }
        error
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
        console
            .map(AnsiSys::adapter)
            .ok_or_else(|| Error::usage("a terminal has no display adapter; leave out --emulate"))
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

    /// Whether output is a stream of plain lines. Keys then arrive a line at a time, already
    /// echoed and edited, and nothing should pause.
    pub(crate) fn is_plain(&self) -> bool {
        self.host.is_plain()
    }

    /// Whether the comforts are on.
    #[allow(dead_code, reason = "no program has comforts yet")]
    pub(crate) fn manners(&self) -> Manners {
        self.manners
    }

    /// The name of the real terminal that a patch describes, if the user is at one.
    pub(crate) fn patch_name(&self) -> Option<String> {
        self.host.terminal_name().map(String::from)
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
        (self.unshown, self.alt_keys, self.prefers_backspace) = (true, |_| true, false);
        std::mem::replace(&mut self.device, device)
    }

    pub(crate) fn leave_job_control_to_guest(&mut self) {
        self.host.leave_job_control_to_guest();
    }

    /// Stops pacing, and gives the speed to a caller that paces by itself.
    pub(crate) fn take_baud(&mut self) -> Option<NonZeroU32> {
        self.baud.take()
    }

    /// Names the characters that mean something with Alt. A terminal sends Alt-y as it sends Esc
    /// and `y` typed in one burst, so for all others the program gets those two keys.
    pub(crate) fn expect_alt_with(&mut self, characters: fn(char) -> bool) {
        self.alt_keys = characters;
    }

    /// On a terminal whose Backspace and Left are one byte, that byte is Backspace from now on.
    pub(crate) fn prefer_backspace_to_left(&mut self) {
        self.prefers_backspace = true;
    }

    /// Lets the run go on after Ctrl-C ended one program of several.
    pub(crate) fn forget_interrupt(&mut self) {
        self.ending.take_if(|(error, _)| error.kind() == ErrorKind::Interrupted);
    }

    pub(crate) fn take_farewells(&mut self) -> Vec<String> {
        std::mem::take(&mut self.farewells)
    }

    /// Shows the last frame, gives the host back and completes dumps and recordings.
    pub(crate) fn finish(mut self) -> Result<()> {
        // The host may be gone by now, which is no reason to lose the dumps.
        let _ = self.present();
        let last = match self.ending {
            Some((_, still)) => still,
            None => self.device.frame().to_still(),
        };
        drop(self.host);
        let at = self.clock.elapsed();
        let outcomes: Vec<_> =
            self.observers.iter_mut().map(|observer| observer.finish(&last.frame(), at)).collect();
        outcomes.into_iter().collect()
    }
}
