//! What a machine needs of the place where it is shown: a display, a keyboard and the time.

use super::{Click, LocalTime, choice::Appearance};
use crate::{
    Result,
    hardware::{Frame, Key},
};
use std::{task::Waker, time::Duration};

/// Where frames go and keys come from. Dropping a host gives back whatever it took over.
pub(crate) trait Host {
    /// What it can do at this moment.
    fn capabilities(&self) -> Capabilities;

    /// The real time since some fixed moment. It never goes back.
    fn time(&self) -> Duration;

    /// What the clock on the wall says, which may jump. `None` if the run is not to follow it.
    fn local_time(&self) -> Option<LocalTime> {
        None
    }

    /// Brings the display up to date.
    fn show(&mut self, frame: &Frame) -> Result<()>;

    /// Waits for input, for the [`waker`](Self::waker), or for the time limit. `frame` is there to
    /// redraw from. A closed window, a hang-up or a signal is [`Error::hang_up`].
    ///
    /// [`Error::hang_up`]: crate::Error::hang_up
    fn wait(&mut self, frame: &Frame, limit: Option<Duration>) -> Result<Event>;

    /// Ends the present or the next [`wait`](Self::wait), from any thread. Only a host that is to
    /// show a guest needs one.
    fn waker(&self) -> Waker {
        Waker::noop().clone()
    }

    /// Rings the display's own bell, if its capabilities say that it has one.
    fn ring(&mut self) {}

    /// The program's bytes, for a host that sends those on in place of frames.
    fn transcribe(&mut self, _bytes: &[u8]) -> Result<()> {
        Ok(())
    }

    /// How it shows frames at present. The user may change this without the machine.
    fn appearance(&self) -> Appearance {
        Appearance::default()
    }

    /// Takes effect with the next frame.
    fn set_appearance(&mut self, _appearance: Appearance) {}

    /// Says what the program wants of the keyboard and the mouse from now on.
    fn set_input_mode(&mut self, _mode: InputMode) {}
}

/// What a host can do. The default is a live screen of any size that shows only text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Capabilities {
    /// How many rows it can show, if that is limited.
    pub rows: Option<usize>,
    /// It can show graphics modes.
    pub pixels: bool,
    /// It draws every pixel itself, and heeds all of an [`Appearance`].
    pub window: bool,
    /// It can give text the colour of a phosphor.
    pub tints: bool,
    /// It has a bell of its own. Otherwise the speaker sounds the bell.
    pub bell: bool,
    /// It is a stream of plain lines, and not a screen.
    pub plain: bool,
    /// Nobody is watching, so pauses take no real time.
    pub virtual_time: bool,
    /// No further key will come from it.
    pub keys_have_ended: bool,
    /// Alt with a character arrives as Esc and that character do when typed in one burst.
    pub alt_is_escape: bool,
    /// Backspace and Left send the same byte, which arrives as Left.
    pub backspace_is_left: bool,
    /// The name of the real terminal, if it is a described one.
    pub terminal_name: Option<String>,
}

/// What a program wants of the keyboard and the mouse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct InputMode {
    /// Every key is for a guest, Ctrl-C and Ctrl-Z too.
    pub guest: bool,
    /// The program has no use for F2 or F11.
    pub leaves_function_keys: bool,
    /// There is something to click.
    pub clicks: bool,
    /// The keypad is wanted for moving, whatever Num Lock says.
    pub keypad_moves: bool,
}

/// Why a wait ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Key(Key),
    Click(Click),
    Paste(String),
    /// The wheel turned. It goes forwards again with a negative number.
    Scroll {
        rows_back: isize,
    },
    /// The waker was called, or the capabilities changed.
    Woken,
    Timeout,
}

impl Event {
    /// How far one step of the wheel scrolls.
    pub const WHEEL_ROWS: isize = 3;
}
