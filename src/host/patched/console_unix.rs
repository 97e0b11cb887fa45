//! The modes of a patched terminal that is standard input and output, on Unix.

use crate::{
    Result,
    host::{signals, tty::RawTerminal},
    settings::Flow,
};
use rustix::termios::{
    self, ControlModes, InputModes, OptionalActions, OutputModes, QueueSelector, Termios,
};
use std::{io, num::NonZeroU32};

/// What every pseudo-terminal claims, however fast it is.
const NOMINAL_BAUD: u32 = 38400;

/// Standard input and output, set to pass every byte as it is wherever they are terminals.
pub(super) struct StdioModes {
    keyboard: Option<RawTerminal>,
    /// The screen's modes as they were. It need not be the terminal that has the keyboard.
    screen: Option<Termios>,
    flow: Option<Flow>,
}

impl StdioModes {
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

    /// Whether the line that the user has logged in on was set to stop at XOFF.
    pub fn obeys_xoff(&self) -> bool {
        self.screen.as_ref().is_some_and(|modes| modes.input_modes.contains(InputModes::IXON))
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

impl Drop for StdioModes {
    fn drop(&mut self) {
        self.keyboard = None;
        self.restore_screen_modes();
    }
}
