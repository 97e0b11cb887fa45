//! Whatever follows a run without taking part in it: recorders, dumps and the loudspeaker.

use super::{choice::Choice, script::Setting};
use crate::{
    Result,
    hardware::{Frame, Key, Note, Screen},
};
use std::time::Duration;

/// Follows a run, to record it or to sound it. Times are since the start of the run.
///
/// Nothing here can fail until `finish`, so that a full disk never interrupts a game.
pub(crate) trait Observer {
    /// The run begins, on a display with so many rows that does or does not show pixels.
    fn start(&mut self, _rows: usize, _pixels: bool) {}

    /// Bytes that the program sent to its device.
    fn bytes(&mut self, _bytes: &[u8]) {}

    /// A frame that differs, or may differ, from the last.
    fn frame(&mut self, _frame: &Frame, _at: Duration) {}

    /// A key handed to the program, and when it was pressed.
    fn key(&mut self, _key: Key, _at: Duration) {}

    /// Something that changes with the next key.
    fn setting(&mut self, _setting: Setting) {}

    /// Something that a program can tell was changed in Set-Up.
    fn choice(&mut self, _choice: &Choice, _at: Duration) {}

    /// Whether the user wants to hear the notes.
    fn sound(&mut self, _is_on: bool) {}

    /// The user or the line went away. The end of a headless run's script does not count.
    fn hang_up(&mut self, _at: Duration) {}

    /// Notes to play one after another from now, in place of any still sounding.
    fn notes(&mut self, _notes: &[Note], _at: Duration) {}

    /// Just before `finish`: the device's own last screen, whatever was laid over it.
    fn last_screen(&mut self, _screen: &Screen) {}

    /// The run is over; `last` is the frame that showed before any farewell.
    fn finish(&mut self, _last: &Frame, _at: Duration) -> Result<()> {
        Ok(())
    }
}
