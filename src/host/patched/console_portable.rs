//! The modes of a patched terminal that is standard input and output, where there is no termios.

use crate::{Result, host::tty::RawTerminal, settings::Flow};
use std::num::NonZeroU32;

/// The console in raw mode, if standard input is one.
pub(super) struct StdioModes {
    _keyboard: Option<RawTerminal>,
}

impl StdioModes {
    pub fn take(keys_are_typed: bool, _: Option<Flow>) -> Result<Self> {
        let keyboard = keys_are_typed.then(|| RawTerminal::take(b"", b""));
        Ok(Self { _keyboard: keyboard.transpose()? })
    }

    pub fn baud(&self) -> Option<NonZeroU32> {
        None
    }

    pub fn obeys_xoff(&self) -> bool {
        false
    }

    pub fn abandon_output(&mut self) {}
}
