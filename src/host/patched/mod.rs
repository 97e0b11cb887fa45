//! The patched host: a real terminal with a description's codes, on standard input and output or
//! on a serial port or a socket.
//!
//! One picture at most is ever on its way. Frames that come meanwhile replace each other, so a
//! slow line shows an animation with fewer steps, and never late.

#[cfg_attr(unix, path = "console_unix.rs")]
#[cfg_attr(not(unix), path = "console_portable.rs")]
mod console;
mod keyboard;

#[cfg(unix)]
use super::signals;
use super::{
    line::{
        Batch, Wire,
        serial::LineSettings,
        stdio,
        telnet::{FarEnd, TerminalIdentity},
    },
    viewport::Viewport,
    wait::{Waiter, Wakeup},
};
use crate::{
    Error, LocalTime, Result,
    error::system_reason,
    hardware::{
        AdapterKind, Frame, Key, Position, Screen, Traced,
        terminal::{Action, Description, Encoder, Piece},
    },
    machine::{Capabilities, Event, Host, InputMode},
    settings::Flow,
};
use console::StdioModes;
use keyboard::PatchedKeyboard;
use std::{
    io::{self, IsTerminal, Write},
    mem,
    num::NonZeroU32,
    path::Path,
    task::Waker,
    time::Duration,
};

/// After Ctrl-C or a signal, a picture that would take longer than this is left unfinished.
const QUICK_PICTURE: Duration = Duration::from_millis(400);
/// How long the line may then be held up, before we leave without it.
const LAST_CHANCE: Duration = Duration::from_secs(1);

/// Whether the last key was Ctrl-C, and if so whether the picture then under way has been dealt with.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Interrupt {
    None,
    Pressed,
    Answered,
}

/// What the line asks of any terminal's codes.
struct LineLimits {
    baud: Option<NonZeroU32>,
    has_flow_control: bool,
    is_seven_bit: bool,
}

impl LineLimits {
    /// The terminal with the delays that it needs on this line, and an encoder for it.
    fn fit(&self, terminal: &Description) -> (Description, Encoder) {
        // With no known speed it is a file, a pipe or an emulator, and nothing is overrun.
        let may_overrun = self.baud.is_some() && !self.has_flow_control;
        let terminal = if may_overrun { terminal.without_flow_control() } else { terminal.clone() };
        let mut encoder = Encoder::new(&terminal);
        if self.is_seven_bit {
            encoder.seven_bit();
        }
        if let Some(baud) = self.baud {
            encoder.pad_for(baud.get());
        }
        (terminal, encoder)
    }
}

pub(crate) struct Patched {
    description: Description,
    encoder: Encoder,
    line_limits: LineLimits,
    viewport: Viewport,
    keyboard: PatchedKeyboard,
    line: Wire,
    waiter: Waiter,
    /// The newest frame, and whether it has yet to be sent.
    screen: Option<Screen>,
    is_stale: bool,
    bell_is_due: bool,
    /// Output to a file or a pipe with no speed is never late, so it gets every frame.
    skips_frames: bool,
    /// The program's own bytes go out, in place of pictures.
    passes_bytes: bool,
    /// The delay that the program has asked for after its next bytes.
    rest: Option<Duration>,
    character_time: Duration,
    interrupt: Interrupt,
    input_mode: InputMode,
    console: Option<StdioModes>,
}

impl Patched {
    /// On the port or address `line`, or else on standard input and output. If `stdin_is_taken` for data, keys
    /// come from the terminal itself, where there is one.
    pub fn open(
        description: &Description,
        line: Option<&Path>,
        mut settings: LineSettings,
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
        if line.is_some() && description.needs_flow_control() {
            settings.flow.get_or_insert(Flow::Xon);
        }
        let failed = |cause: io::Error| {
            let cause = system_reason(&cause);
            Error::failure(format!("cannot use the line: {cause}; check that it is still open"))
        };
        let identity = TerminalIdentity::new(description.terminfo_name(), description);
        let opened = line.map(|name| super::line::open(name, settings, identity, FarEnd::Terminal));
        let ((ends, keys_are_typed), port_baud) = match opened.transpose()? {
            Some((ends, baud)) => ((ends, true), baud),
            None => (stdio::ends(stdin_is_taken).map_err(failed)?, None),
        };
        let console = line.is_none().then(|| StdioModes::take(keys_are_typed, settings.flow));
        let console = console.transpose()?;
        let baud =
            port_baud.or(settings.baud).or_else(|| console.as_ref().and_then(StdioModes::baud));
        let character_time = baud.map_or(Duration::ZERO, |baud| format.character_time(baud));

        let has_flow_control = match settings.flow {
            Some(flow) => flow != Flow::None,
            None => console.as_ref().is_some_and(StdioModes::obeys_xoff),
        };
        let line_limits =
            LineLimits { baud, has_flow_control, is_seven_bit: format.mask() == 0x7f };
        let (description, encoder) = line_limits.fit(description);
        Ok(Self {
            encoder,
            line_limits,
            viewport: Viewport::default(),
            keyboard: PatchedKeyboard::new(
                keys_are_typed,
                &description,
                format.mask(),
                character_time,
            ),
            description,
            line: Wire::new(ends, character_time).map_err(failed)?,
            waiter: Waiter::new()?,
            screen: None,
            is_stale: false,
            bell_is_due: false,
            skips_frames: baud.is_some() || line.is_some() || io::stdout().is_terminal(),
            passes_bytes: false,
            rest: None,
            character_time,
            interrupt: Interrupt::None,
            input_mode: InputMode::default(),
            console,
        })
    }

    /// From now on the program's own bytes go out. A write that starts with a code gets its delay.
    pub fn pass_bytes_through(&mut self) {
        self.passes_bytes = true;
    }

    /// Sends the newest frame if the line is free.
    fn catch_up(&mut self) -> Result<()> {
        if self.is_stale && self.line.outgoing.is_idle(&self.waiter.waker())? {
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
        self.line.outgoing.send(Batch { bytes, delays: self.encoder.pauses().to_vec() });
        if mem::take(&mut self.bell_is_due) {
            self.send(Encoder::bell);
        }
    }

    fn send(&mut self, encode: fn(&mut Encoder, &mut Vec<u8>)) {
        let mut bytes = Vec::new();
        encode(&mut self.encoder, &mut bytes);
        self.line.outgoing.send(Batch { bytes, delays: self.encoder.pauses().to_vec() });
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
        }
        if self.interrupt != Interrupt::None || self.drain().is_err() {
            self.abandon_slow_picture();
        }
        if self.screen.is_some() {
            self.send(Encoder::finish);
        }
        let is_out =
            self.drain().is_ok() || self.line.outgoing.is_idle_within(LAST_CHANCE) != Ok(false);
        if !is_out && let Some(console) = &mut self.console {
            console.abandon_output();
        }
    }

    fn time_to_send(&self) -> Duration {
        self.character_time * self.line.outgoing.unsent() as u32
    }

    /// Stops a picture that would keep the user waiting, at the end of a code.
    fn abandon_slow_picture(&mut self) {
        if self.passes_bytes || self.time_to_send() <= QUICK_PICTURE {
            return;
        }
        let mut model = self.description.device(AdapterKind::Vga);
        self.line.outgoing.cut_short(|bytes, sent| {
            let ends = (1..).zip(bytes).filter(|&(_, &byte)| model.trace(byte) != Traced::Pending);
            ends.map(|(end, _)| end).find(|&end| end >= sent).unwrap_or(bytes.len())
        });
        self.send(Encoder::recover);
        self.is_stale = self.screen.is_some();
    }

    /// Waits until all has been sent. Ctrl-C or a signal ends the wait.
    fn drain(&mut self) -> Result<()> {
        let waker = self.waiter.waker();
        while !self.line.outgoing.is_idle(&waker)? {
            if self.keyboard.is_interrupting(&mut self.line, &waker) {
                return Err(Error::interrupted());
            }
            self.waiter.wait(None, None)?;
        }
        Ok(())
    }

    /// Lends the terminal out, and paints it afresh.
    #[cfg(unix)]
    fn lend(&mut self, lend: impl FnOnce(&mut StdioModes) -> Result<()>) -> Result<()> {
        let screen = self.screen.clone();
        self.sign_off();
        self.console.as_mut().map_or(Ok(()), lend)?;
        self.encoder.forget();
        self.is_stale = screen.is_some();
        self.screen = screen;
        Ok(())
    }

    /// True if the terminal was lent out.
    #[cfg(unix)]
    fn attend_to_signals(&mut self) -> Result<bool> {
        if signals::take_suspend() {
            self.lend(|console| console.suspend(false))?;
        } else if signals::take_continued() {
            self.lend(StdioModes::resume)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    #[cfg(unix)]
    fn suspends(&self, key: Key) -> bool {
        key == Key::char('z').with_ctrl()
            && !self.input_mode.guest
            && self.console.as_ref().is_some_and(StdioModes::can_suspend)
    }
}

impl Host for Patched {
    fn capabilities(&self) -> Capabilities {
        Capabilities {
            rows: Some(self.description.rows()),
            bell: self.description.code(Action::Bell).is_some(),
            keys_have_ended: self.keyboard.has_ended(),
            backspace_is_left: self.description.backspace_is_left(),
            terminal_name: Some(self.description.name().into()),
            ..Capabilities::default()
        }
    }

    fn time(&self) -> Duration {
        self.waiter.time()
    }

    fn local_time(&self) -> Option<LocalTime> {
        Some(super::clock::local_time())
    }

    fn show(&mut self, frame: &Frame) -> Result<()> {
        if self.passes_bytes {
            return Ok(());
        }
        self.screen = Some(frame.screen().at_single_size().into_owned());
        self.is_stale = true;
        if !self.skips_frames {
            self.line.outgoing.drain()?;
        }
        self.catch_up()
    }

    fn wait(&mut self, _: &Frame, limit: Option<Duration>) -> Result<Event> {
        let deadline = limit.map(|limit| self.time().saturating_add(limit));
        // The run has outlived a Ctrl-C, so it has something else to show.
        if self.interrupt == Interrupt::Pressed {
            self.interrupt = Interrupt::Answered;
            self.abandon_slow_picture();
        }
        let had_keys = !self.keyboard.has_ended();
        let mut outcome = None;
        loop {
            #[cfg(unix)]
            if self.attend_to_signals()? {
                outcome = Some(Event::Woken);
            }
            self.catch_up()?;
            match self.keyboard.next_key(&mut self.line, &self.waiter.waker()) {
                #[cfg(unix)]
                Some(key) if self.suspends(key) => {
                    self.lend(|console| console.suspend(true))?;
                    // The waker may have been called meanwhile.
                    return Ok(Event::Woken);
                }
                Some(key) => {
                    self.interrupt =
                        if key == Key::CTRL_C { Interrupt::Pressed } else { Interrupt::None };
                    return Ok(Event::Key(key));
                }
                None if self.keyboard.has_hung_up() => return Err(Error::hang_up()),
                None if had_keys && self.keyboard.has_ended() => return Ok(Event::Woken),
                None => {}
            }
            if let Some(event) = outcome {
                return Ok(event);
            }
            let left = deadline.map(|deadline| deadline.saturating_sub(self.time()));
            let limit = [left, self.keyboard.timeout()].into_iter().flatten().min();
            outcome = match self.waiter.wait(None, limit)? {
                _ if deadline.is_some_and(|deadline| deadline <= self.time()) => {
                    Some(Event::Timeout)
                }
                Wakeup::Waker => Some(Event::Woken),
                _ => None,
            };
        }
    }

    fn waker(&self) -> Waker {
        self.waiter.waker()
    }

    fn ring(&mut self) {
        self.bell_is_due = true;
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
            let longest = delays.map(|delay| delay.for_rows(self.description.rows())).max();
            let longest = self.rest.take().or(longest);
            let delays = longest.map(|longest| (bytes.len(), longest)).into_iter().collect();
            self.line.outgoing.send(Batch { bytes: bytes.into(), delays });
        }
        Ok(())
    }

    fn rest_after_next_write(&mut self, time: Duration) {
        self.rest = Some(time);
    }

    fn change_terminal(&mut self, terminal: &Description, passes_bytes: bool) {
        (self.description, self.encoder) = self.line_limits.fit(terminal);
        self.keyboard.change_terminal(terminal);
        (self.passes_bytes, self.bell_is_due) = (passes_bytes, false);
    }

    fn set_input_mode(&mut self, mode: InputMode) {
        self.input_mode = mode;
        if mode.guest {
            self.keyboard.pass_unknown_keys();
        }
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
        // Only a socket has a reason to give, and then standard error is not the terminal's.
        if let Some(why) = self.line.medium.why_ended() {
            let _ = writeln!(io::stderr(), "{}", crate::text::printable(&why));
        }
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
