//! The two ways that a machine reaches the outside: its host, and whatever observes the run.

use crate::{
    Result,
    hardware::{frame::Frame, key::Key, note::Note},
};
use std::time::Duration;

/// A guest's output, to wait on beside the keyboard.
#[cfg(unix)]
pub(crate) type Watch<'a> = std::os::fd::BorrowedFd<'a>;
/// Nothing can be watched on this platform.
#[cfg(not(unix))]
pub(crate) type Watch<'a> = &'a std::convert::Infallible;

/// Why a wait ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Key(Key),
    /// The guest has output, or has closed it.
    Guest,
    Timeout,
}

/// Where frames go and keys come from. Dropping a host gives back whatever it took over.
pub(crate) trait Host {
    /// Brings the display up to date.
    fn show(&mut self, frame: &Frame) -> Result<()>;

    /// Waits for a key, for the guest, or for the time limit. `frame` has been shown already, and
    /// is there to redraw from. A closed window, a hang-up or a signal is [`Error::hang_up`].
    ///
    /// [`Error::hang_up`]: crate::Error::hang_up
    fn wait(
        &mut self,
        frame: &Frame,
        limit: Option<Duration>,
        guest: Option<Watch>,
    ) -> Result<Event>;

    /// Rings the display's own bell. False if it has none, and the speaker should.
    fn ring(&mut self) -> bool {
        false
    }

    /// How many rows it can show, if that is limited.
    fn rows(&self) -> Option<usize> {
        None
    }

    /// Whether it can show graphics modes.
    fn shows_pixels(&self) -> bool {
        false
    }

    /// Whether Alt with a character looks the same as Esc before it.
    fn sends_alt_as_escape(&self) -> bool {
        false
    }

    /// Whether its input has come to an end, and every key has been handed over.
    fn input_has_ended(&self) -> bool {
        false
    }

    /// The name of the real terminal, if it is a described one.
    fn terminal_name(&self) -> Option<&str> {
        None
    }

    /// Whether its Backspace and Left keys send the same byte, which arrives as Left.
    fn backspace_is_left(&self) -> bool {
        false
    }

    /// Whether time only passes on the machine's own clock.
    fn has_virtual_time(&self) -> bool {
        false
    }

    /// Whether it is a stream of plain lines and not a screen.
    fn is_plain(&self) -> bool {
        false
    }

    /// The program's bytes, for the plain host, which has no use for frames.
    fn transcribe(&mut self, _bytes: &[u8]) -> Result<()> {
        Ok(())
    }

    /// From now on Ctrl-Z is a key like any other, because a guest wants it.
    fn leave_job_control_to_guest(&mut self) {}
}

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

    /// The number of visible rows changed.
    fn rows(&mut self, _rows: usize) {}

    /// Notes to play one after another from now, in place of any still sounding.
    fn notes(&mut self, _notes: &[Note], _at: Duration) {}

    /// From now on frames show a view laid over the device, whose own screen is this.
    fn covered(&mut self, _own: &Frame) {}

    /// The run is over; `last` is the screen as it stood before any farewell.
    fn finish(&mut self, _last: &Frame, _at: Duration) -> Result<()> {
        Ok(())
    }
}
