//! Whatever follows a run without taking part in it: recorders, dumps and the loudspeaker.

use crate::{
    Machine, Result,
    hardware::{Frame, Key, Note, Screen},
};
use std::time::Duration;

/// Follows a run, to record it or to sound it. Times are since the start of the run.
///
/// Nothing here can fail until `finish`, so that a full disk never interrupts a game.
pub trait Observer {
    /// Bytes that the program sent to its device.
    fn bytes(&mut self, _bytes: &[u8]) {}

    /// A frame that differs, or may differ, from the last.
    fn frame(&mut self, _frame: &Frame, _at: Duration) {}

    /// A key handed to the program, and when it was pressed.
    fn key(&mut self, _key: Key, _at: Duration) {}

    /// Anything else that a replay needs, as a key script spells it: `<Rows 24>`, `<HangUp>`. With
    /// no time, it takes effect with the next key.
    fn directive(&mut self, _text: &str, _at: Option<Duration>) {}

    /// Whether the user wants to hear the notes.
    fn sound(&mut self, _is_on: bool) {}

    /// Notes to play one after another from now, in place of any still sounding. They come even
    /// while the sound is off, for recordings.
    fn notes(&mut self, _notes: &[Note], _at: Duration) {}

    /// Just before `finish`: the device's own last screen, whatever was laid over it.
    fn last_screen(&mut self, _screen: &Screen) {}

    /// The run is over; `last` is the frame that showed before any farewell.
    fn finish(&mut self, _last: &Frame, _at: Duration) -> Result<()> {
        Ok(())
    }
}

impl Machine {
    pub(super) fn announce(&mut self, directive: &str, at: Option<Duration>) {
        self.observers.iter_mut().for_each(|observer| observer.directive(directive, at));
    }
}
