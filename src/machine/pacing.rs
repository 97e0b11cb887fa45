//! Keeping a program's output to the baud rate.

use super::Machine;
use crate::{Result, hardware::terminal::BITS_PER_BYTE};
use std::{num::NonZeroU32, time::Duration};

/// What keeps the program's bytes to the baud rate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pacing {
    ByMachine,
    /// A guest or its line, which follows changes to [`Machine::baud`].
    ByGuest,
    /// Something whose speed cannot be changed in mid-run, such as a real line.
    Fixed,
    /// Nothing, as in the menu. Set-Up still offers the speed, for the programs that follow.
    Skipped,
}

pub(crate) fn time_to_send(bytes: usize, baud: NonZeroU32) -> Duration {
    Duration::from_secs(u64::from(BITS_PER_BYTE) * bytes as u64) / baud.get()
}

/// How many bytes to send between one frame and the next, at 60 frames a second.
pub(crate) fn bytes_per_frame(baud: NonZeroU32) -> usize {
    (baud.get() / BITS_PER_BYTE / 60).max(1) as usize
}

impl Machine {
    /// Leaves pacing to something else for the rest of this program, and gives the present speed.
    pub(crate) fn set_pacing(&mut self, pacing: Pacing) -> Option<NonZeroU32> {
        self.pacing = pacing;
        self.settings().baud
    }

    pub(crate) fn baud(&self) -> Option<NonZeroU32> {
        self.settings().baud.filter(|_| self.pacing != Pacing::Fixed)
    }

    /// What a status line says of the line: its speed, and whether a guest is on it.
    pub(super) fn line_indicators(&self) -> (Option<NonZeroU32>, bool) {
        (self.port_baud.or(self.settings().baud), self.keyboard.preferences.is_guest)
    }

    /// Sends bytes to the device, at the line's speed if one was set.
    ///
    /// # Errors
    /// When the user leaves while paced bytes are going out.
    pub fn write(&mut self, mut bytes: &[u8]) -> Result<()> {
        // Set-Up may change the speed in any pause.
        while let (Some(baud), Pacing::ByMachine, None) = (self.baud(), self.pacing, &self.ending) {
            let length = bytes_per_frame(baud).min(bytes.len());
            let Some(piece @ [_, ..]) = bytes.split_off(..length) else { return Ok(()) };
            self.deliver(piece)?;
            if let Err(error) = self.pause(time_to_send(length, baud)) {
                // Half a sequence would garble whatever the program sends on its way out.
                self.deliver(bytes)?;
                return Err(error);
            }
        }
        self.deliver(bytes)
    }
}
