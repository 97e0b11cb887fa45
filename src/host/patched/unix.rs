//! The two ends of a patched terminal's line on Unix.

use super::{keyboard::Arrival, sender::Outlet};
use crate::{
    Result,
    host::{
        serial::{Flow, Port},
        signals,
        tty::{Draining, RawTerminal},
        wait::{Woken, wait},
    },
    machine::ports::Watch,
};
use rustix::termios::{
    self, ControlModes, InputModes, OptionalActions, OutputModes, QueueSelector, Termios,
};
use std::{
    fs::File,
    io::{self, IsTerminal, Read},
    num::NonZeroU32,
    os::fd::AsFd,
    time::Duration,
};

/// What every pseudo-terminal claims, however fast it is.
const NOMINAL_BAUD: u32 = 38400;

pub(super) fn open(
    port: Option<&Port>,
    stdin_is_taken: bool,
) -> io::Result<(Option<Inlet>, Outlet)> {
    if let Some(port) = port {
        return Ok((Some(Inlet(port.handle()?)), Box::new(Draining(port.handle()?))));
    }
    let input = if stdin_is_taken {
        io::stdout().is_terminal().then(|| File::open("/dev/tty").ok()).flatten()
    } else {
        Some(io::stdin().as_fd().try_clone_to_owned()?.into())
    };
    let output: File = io::stdout().as_fd().try_clone_to_owned()?.into();
    Ok((input.map(Inlet), Box::new(Draining(output))))
}

pub(super) struct Inlet(File);

impl Inlet {
    pub fn is_terminal(&self) -> bool {
        self.0.is_terminal()
    }

    pub fn receive(&mut self, limit: Option<Duration>, guest: Option<Watch>) -> Result<Arrival> {
        let woken = wait(Some(self.0.as_fd()), guest, limit)?;
        if woken != Woken::Input {
            return Ok(Arrival::Nothing(woken));
        }
        let mut bytes = [0; 256];
        Ok(match self.0.read(&mut bytes).map_err(|cause| cause.kind()) {
            Ok(count @ 1..) => Arrival::Bytes(bytes[..count].into()),
            Err(io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {
                Arrival::Nothing(Woken::Input)
            }
            _ => Arrival::End,
        })
    }
}

/// Standard input and output, set to pass every byte as it is wherever they are terminals.
pub(super) struct Console {
    keyboard: Option<RawTerminal>,
    /// The screen's modes as they were. It need not be the terminal that has the keyboard.
    screen: Option<Termios>,
    flow: Option<Flow>,
}

impl Console {
    pub fn take(keys_are_typed: bool, flow: Option<Flow>) -> Result<Self> {
        let screen = termios::tcgetattr(io::stdout()).ok();
        let keyboard = keys_are_typed.then(|| RawTerminal::take(b"", b"")).transpose()?;
        if keyboard.is_none() && screen.is_some() {
            signals::catch_suspend();
        }
        let console = Self { keyboard, screen, flow };
        console.set_screen_modes();
        Ok(console)
    }

    /// The speed of the serial line that the user has logged in on, if that is the case.
    pub fn baud(&self) -> Option<NonZeroU32> {
        let speed = self.screen.as_ref()?.output_speed();
        NonZeroU32::new(speed).filter(|_| speed < NOMINAL_BAUD)
    }

    fn set_screen_modes(&self) {
        let (Some(before), Ok(mut modes)) = (&self.screen, termios::tcgetattr(io::stdout())) else {
            return;
        };
        modes.output_modes -= OutputModes::OPOST;
        // Raw mode turns XON/XOFF off, but a real terminal is overrun without it.
        let xon = before.input_modes.contains(InputModes::IXON);
        modes.input_modes.set(InputModes::IXON, self.flow.map_or(xon, |flow| flow == Flow::Xon));
        modes.input_modes |= before.input_modes & InputModes::ISTRIP;
        modes.control_modes = before.control_modes;
        if let Some(flow) = self.flow {
            modes.control_modes.set(ControlModes::CRTSCTS, flow == Flow::Rts);
        }
        let _ = termios::tcsetattr(io::stdout(), OptionalActions::Now, &modes);
    }

    fn restore_screen_modes(&self) {
        if let Some(before) = &self.screen {
            let _ = termios::tcsetattr(io::stdout(), OptionalActions::Now, before);
        }
    }

    /// Whether Ctrl-Z reaches us as a key, where it would otherwise have stopped the job.
    pub fn can_suspend(&self) -> bool {
        self.keyboard.is_some() && signals::has_job_control()
    }

    /// Stops until `fg`: the whole job for a key, this process for a signal.
    pub fn suspend(&mut self, by_key: bool) -> Result<()> {
        self.restore_screen_modes();
        match &mut self.keyboard {
            Some(keyboard) if by_key => keyboard.suspend()?,
            Some(keyboard) => keyboard.lend(signals::suspend)?,
            None => signals::suspend(),
        }
        self.set_screen_modes();
        Ok(())
    }

    /// After a stop that came without warning. A shell may have had the terminal meanwhile.
    pub fn resume(&mut self) -> Result<()> {
        if let Some(keyboard) = &mut self.keyboard {
            keyboard.lend(|| {})?;
        }
        self.set_screen_modes();
        Ok(())
    }

    /// Drops unsent output and lifts an XOFF, so that nothing else blocks on the way out.
    pub fn abandon_output(&mut self) {
        let _ = termios::tcflush(io::stdout(), QueueSelector::OFlush);
        self.flow = Some(Flow::None);
        self.set_screen_modes();
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.keyboard = None;
        self.restore_screen_modes();
    }
}
