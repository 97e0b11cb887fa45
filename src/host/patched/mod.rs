//! The patched host: a real terminal with a description's codes, on standard input and output or
//! on a serial port.
//!
//! One picture at most is ever on its way. Frames that come meanwhile replace each other, so a
//! slow line shows an animation with fewer steps, and never late.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "portable.rs")]
mod ends;
mod keyboard;
mod sender;

use super::{
    serial::{LineSettings, Port},
    signals,
    viewport::Viewport,
    wait::{Woken, wait},
};
use crate::{
    Error, Result,
    hardware::{
        Frame, Key, Position, Screen,
        terminal::{Action, Description, Encoder, Piece},
    },
    machine::ports::{Event, Host, Watch},
};
use ends::Console;
use keyboard::Keyboard;
use sender::{Batch, Sender};
use std::{
    io::{self, IsTerminal},
    mem,
    path::Path,
    time::{Duration, Instant},
};

/// How often a frame that waits for the line looks whether it is free.
const LINE_CHECK: Duration = Duration::from_millis(4);
/// How long the last picture may take once a signal or a second Ctrl-C has told us to end.
const LAST_CHANCE: Duration = Duration::from_secs(1);
/// How long a guest may go on after the last key that will ever come.
const GUEST_GRACE: Duration = Duration::from_secs(1);

pub(crate) struct Patched {
    description: Description,
    encoder: Encoder,
    viewport: Viewport,
    keyboard: Keyboard,
    sender: Sender,
    /// The newest frame, and whether it has yet to be sent.
    screen: Option<Screen>,
    is_stale: bool,
    bell_is_due: bool,
    /// A file or a pipe with no speed has no present to keep up with, and gets every frame.
    skips_frames: bool,
    /// The program's own bytes go out, in place of pictures.
    passes_bytes: bool,
    guest_has_job_control: bool,
    guest_deadline: Option<Instant>,
    console: Option<Console>,
    _port: Option<Port>,
}

impl Patched {
    /// On the port `line`, or else on standard input and output. If `stdin_is_taken` for data, keys
    /// come from the terminal itself, where there is one.
    pub fn open(
        description: &Description,
        line: Option<&Path>,
        settings: LineSettings,
        stdin_is_taken: bool,
    ) -> Result<Self> {
        let format = settings.format.unwrap_or_default();
        if format.mask() == 0x7f && description.needs_eight_bits() {
            return Err(Error::usage(format!(
                "the codes of {} need eight data bits, which {format} does not carry; \
                 use --format 8N1, at both ends of the line",
                description.name()
            )));
        }
        let port = line.map(|path| Port::open(path, settings)).transpose()?;
        let failed = |cause: io::Error| {
            Error::failure(format!("cannot use the line: {cause}; check that it is still open"))
        };
        let (inlet, outlet) = ends::open(port.as_ref(), stdin_is_taken).map_err(failed)?;
        let keys_are_typed = inlet.as_ref().is_some_and(ends::Inlet::is_terminal);
        let console = port.is_none().then(|| Console::take(keys_are_typed, settings.flow));
        let console = console.transpose()?;
        let baud = (port.as_ref().map(Port::baud))
            .or(settings.baud)
            .or_else(|| console.as_ref().and_then(Console::baud));
        let character_time = baud.map_or(Duration::ZERO, |baud| format.character_time(baud));

        let mut encoder = Encoder::new(description);
        if format.mask() == 0x7f {
            encoder.seven_bit();
        }
        if let Some(baud) = baud {
            encoder.pad_for(baud.get());
        }
        Ok(Self {
            description: description.clone(),
            encoder,
            viewport: Viewport::default(),
            keyboard: Keyboard::new(inlet, description, format.mask(), character_time),
            sender: Sender::start(outlet, character_time).map_err(failed)?,
            screen: None,
            is_stale: false,
            bell_is_due: false,
            skips_frames: baud.is_some() || io::stdout().is_terminal(),
            passes_bytes: false,
            guest_has_job_control: false,
            guest_deadline: None,
            console,
            _port: port,
        })
    }

    /// From now on the program's own bytes go out. A write that starts with a code gets its delay.
    pub fn pass_bytes_through(&mut self) {
        self.passes_bytes = true;
    }

    /// Sends the newest frame if the line is free.
    fn catch_up(&mut self) -> Result<()> {
        if self.is_stale && self.sender.is_idle_within(Duration::ZERO)? {
            self.send_picture();
        }
        Ok(())
    }

    fn send_picture(&mut self) {
        if !mem::take(&mut self.is_stale) {
            return;
        }
        let Some(screen) = &self.screen else { return };
        let (rows, columns) = (self.description.rows(), self.description.columns());
        let origin = self.viewport.follow(screen, rows, columns);
        let mut bytes = Vec::new();
        self.encoder.paint_from(screen, origin, &mut bytes);
        self.sender.send(Batch { bytes, rests: self.encoder.pauses().to_vec() });
        if mem::take(&mut self.bell_is_due) {
            self.send(Encoder::bell);
        }
    }

    fn send(&mut self, encode: fn(&mut Encoder, &mut Vec<u8>)) {
        let mut bytes = Vec::new();
        encode(&mut self.encoder, &mut bytes);
        self.sender.send(Batch { bytes, rests: self.encoder.pauses().to_vec() });
    }

    /// Completes the picture, and leaves the terminal fit for whatever uses it next.
    fn sign_off(&mut self) {
        let a_shell_follows = self.console.is_some() && io::stdout().is_terminal();
        if let Some(screen) = &mut self.screen {
            if a_shell_follows {
                park_cursor(screen, self.description.rows());
                self.is_stale = true;
            }
            self.send_picture();
            self.send(Encoder::finish);
        }
        let is_out = self.sender.drain_unless(|| self.keyboard.is_interrupting()).is_ok()
            || self.sender.is_idle_within(LAST_CHANCE) != Ok(false);
        if !is_out && let Some(console) = &mut self.console {
            console.abandon_output();
        }
    }

    /// Lends the terminal out, and paints it afresh.
    #[cfg(unix)]
    fn lend(&mut self, lend: impl FnOnce(&mut Console) -> Result<()>) -> Result<()> {
        let screen = self.screen.clone();
        self.sign_off();
        self.console.as_mut().map_or(Ok(()), lend)?;
        self.encoder.forget();
        self.is_stale = screen.is_some();
        self.screen = screen;
        Ok(())
    }

    #[cfg(unix)]
    fn attend_to_signals(&mut self) -> Result<()> {
        if signals::take_suspend() {
            self.lend(|console| console.suspend(false))
        } else if signals::take_continued() {
            self.lend(Console::resume)
        } else {
            Ok(())
        }
    }

    #[cfg(unix)]
    fn suspends(&self, key: Key) -> bool {
        key == Key::char('z').with_ctrl()
            && !self.guest_has_job_control
            && self.console.as_ref().is_some_and(Console::can_suspend)
    }

    /// Waits when no key can come any more. Pauses still run their course, so that the keys that
    /// the program has yet to take are not lost.
    fn wait_without_keys(
        &mut self,
        has_limit: bool,
        step: Option<Duration>,
        guest: Option<Watch>,
    ) -> Result<Woken> {
        if has_limit {
            return wait(None, guest, step);
        }
        let deadline = *self.guest_deadline.get_or_insert_with(|| Instant::now() + GUEST_GRACE);
        let left = deadline.saturating_duration_since(Instant::now());
        if guest.is_none() || left.is_zero() {
            return Err(Error::hang_up());
        }
        wait(None, guest, Some(step.map_or(left, |step| step.min(left))))
    }
}

impl Host for Patched {
    fn show(&mut self, frame: &Frame) -> Result<()> {
        if self.passes_bytes {
            return Ok(());
        }
        self.screen = Some(frame.screen().clone());
        self.is_stale = true;
        if !self.skips_frames {
            self.sender.drain()?;
        }
        self.catch_up()
    }

    fn wait(&mut self, _: &Frame, limit: Option<Duration>, guest: Option<Watch>) -> Result<Event> {
        let start = Instant::now();
        let mut timed_out = false;
        loop {
            #[cfg(unix)]
            self.attend_to_signals()?;
            self.catch_up()?;
            match self.keyboard.next_key() {
                #[cfg(unix)]
                Some(key) if self.suspends(key) => {
                    self.lend(|console| console.suspend(true))?;
                    continue;
                }
                Some(key) => return Ok(Event::Key(key)),
                None if self.keyboard.has_hung_up() => return Err(Error::hang_up()),
                None if timed_out => return Ok(Event::Timeout),
                None => {}
            }
            let left = limit.map(|limit| limit.saturating_sub(start.elapsed()));
            let step = [left, self.is_stale.then_some(LINE_CHECK)].into_iter().flatten().min();
            let woken = if self.keyboard.has_ended() {
                self.wait_without_keys(limit.is_some(), step, guest)?
            } else {
                self.keyboard.listen(step, guest)?
            };
            if woken == Woken::Guest {
                return Ok(Event::Guest);
            }
            timed_out = limit.is_some_and(|limit| start.elapsed() >= limit);
        }
    }

    fn ring(&mut self) -> bool {
        self.bell_is_due = true;
        self.description.code(Action::Bell).is_some()
    }

    fn rows(&self) -> Option<usize> {
        Some(self.description.rows())
    }

    fn terminal_name(&self) -> Option<&str> {
        Some(self.description.name())
    }

    fn backspace_is_left(&self) -> bool {
        self.description.backspace_is_left()
    }

    fn input_has_ended(&self) -> bool {
        self.keyboard.has_ended()
    }

    fn transcribe(&mut self, bytes: &[u8]) -> Result<()> {
        if self.passes_bytes {
            let is_sent = |action: &&Action| {
                self.description.code(**action).is_some_and(|code| {
                    let fixed =
                        code.pieces().iter().take_while(|piece| matches!(piece, Piece::Byte(_)));
                    fixed.zip(bytes).all(|(&piece, &byte)| piece == Piece::Byte(byte))
                })
            };
            let delays =
                Action::ALL.iter().filter(is_sent).map(|&action| self.description.delay(action));
            let rest = delays.map(|delay| delay.for_rows(self.description.rows())).max();
            let rests = rest.map(|rest| (bytes.len(), rest)).into_iter().collect();
            self.sender.send(Batch { bytes: bytes.into(), rests });
        }
        Ok(())
    }

    fn leave_job_control_to_guest(&mut self) {
        self.guest_has_job_control = true;
        self.keyboard.pass_unknown_keys();
    }
}

impl Drop for Patched {
    fn drop(&mut self) {
        if std::thread::panicking() {
            // The panic's message is on the screen by now, and must not be painted over.
            self.screen = None;
            self.send(Encoder::finish);
        }
        self.sign_off();
    }
}

/// Puts the cursor below the picture, or failing that after it, where a prompt harms least.
fn park_cursor(screen: &mut Screen, visible_rows: usize) {
    let last_visible = visible_rows.min(screen.rows()).max(screen.cursor().row + 1) - 1;
    let last_used = (0..=last_visible).rfind(|&row| !screen.row_text(row).is_empty());
    screen.set_cursor(match last_used {
        Some(row) if row == last_visible => {
            Position::new(row, screen.row_text(row).chars().count())
        }
        Some(row) => Position::new(row + 1, 0),
        None => Position::HOME,
    });
}
