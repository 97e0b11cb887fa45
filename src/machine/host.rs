//! What a machine needs of the place where it is shown: a display, a keyboard and the time.

use super::{Button, Click, LocalTime};
use crate::{
    Result,
    hardware::{Description, Frame, Key, Phosphor, Point, Screen, face::Face},
    settings::Settings,
};
use std::{task::Waker, time::Duration};

/// Where frames go and keys come from. Dropping a host gives back whatever it took over.
///
/// Four methods are required. [`MachineBuilder`](super::MachineBuilder) puts a machine before one,
/// and `examples/host.rs` is a whole one.
pub trait Host {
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

    /// Waits for input, or until `limit` has passed. A limit of zero only looks for input. `frame`
    /// is there to redraw from. A closed window, a hang-up or a signal is [`Error::hang_up`].
    ///
    /// [`Error::hang_up`]: crate::Error::hang_up
    fn wait(&mut self, frame: &Frame, limit: Option<Duration>) -> Result<Event>;

    /// Ends the present or the next [`wait`](Self::wait), from any thread. Only a host that is to
    /// show a guest needs one.
    #[doc(hidden)]
    fn waker(&self) -> Waker {
        Waker::noop().clone()
    }

    /// What the graphics frames that follow show, as text for a screen reader. It is called only if
    /// the capabilities ask for descriptions, and only by a program that has them.
    fn describe_picture(&mut self, _text: &Screen) {}

    /// Replaces the buttons beside the picture. It is called only if the capabilities have `buttons`.
    fn show_buttons(&mut self, _buttons: &[Button]) {}

    /// Rings the display's own bell, if its capabilities say that it has one.
    fn ring(&mut self) {}

    /// Hands the user a copy of a file, such as a patched DOOM save. It is called only if the
    /// capabilities have `downloads`.
    fn download(&mut self, _name: &str, _bytes: &[u8]) {}

    /// Lets the user bring files from outside the storage, to open in place of the running program.
    /// It is called only if the capabilities have `downloads`.
    fn ask_for_files(&mut self) {}

    /// Says what a built-in function has started: a program's title, a file's name, or a CP/M
    /// program's path on its drive A. The menu's title is empty.
    fn set_title(&mut self, _title: &str) {}

    /// The program's bytes, for a host that sends those on in place of frames.
    fn transcribe(&mut self, _bytes: &[u8]) -> Result<()> {
        Ok(())
    }

    /// Leaves this text where the user can read it once the host is dropped, if there is such a place.
    #[doc(hidden)]
    fn leave_behind(&mut self, _text: &Screen) {}

    /// Keeps the line to a real terminal quiet for a while after the next bytes that it transcribes.
    #[doc(hidden)]
    fn rest_after_next_write(&mut self, _time: Duration) {}

    /// Takes a real terminal to be this one from now on, and sends it the program's bytes or frames.
    #[doc(hidden)]
    fn change_terminal(&mut self, _terminal: &Description, _passes_bytes: bool) {}

    /// How it shows frames at present. The user may change this without the machine.
    fn appearance(&self) -> Appearance {
        Appearance::default()
    }

    /// Takes effect with the next frame.
    fn set_appearance(&mut self, _appearance: Appearance) {}

    /// Says what the program wants of the keyboard and the mouse from now on.
    fn set_input_mode(&mut self, _mode: InputMode) {}
}

/// What a host can do. The default is a live screen of any size that shows only text: start from
/// it, and set what differs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Capabilities {
    /// How many rows it can show, if that is limited.
    pub rows: Option<usize>,
    /// It can show graphics modes.
    pub pixels: bool,
    /// It draws every pixel itself, and heeds all of an [`Appearance`].
    pub window: bool,
    /// It wants [descriptions](Host::describe_picture) of graphics.
    pub descriptions: bool,
    /// It [shows buttons](Host::show_buttons) for what can be clicked.
    pub buttons: bool,
    /// Other programs cannot reach its storage, so it offers [downloads](Host::download).
    pub downloads: bool,
    /// It can give text the colour of a phosphor.
    pub(crate) tints: bool,
    /// It shows colours from a palette of its own, if at all, so brown may be yellow.
    pub(crate) has_own_palette: bool,
    /// It has a bell of its own. Otherwise the speaker sounds the bell.
    pub bell: bool,
    /// It is a stream of plain lines, and not a screen.
    pub(crate) plain: bool,
    /// Nobody is watching, so pauses take no real time.
    pub virtual_time: bool,
    /// No further key will come from it.
    pub keys_have_ended: bool,
    /// Alt with a character arrives as Esc and that character do when typed in one burst.
    pub alt_is_escape: bool,
    /// Backspace and Left send the same byte, which arrives as Left.
    pub backspace_is_left: bool,
    /// The name of the real terminal, if it is a described one.
    pub(crate) terminal_name: Option<String>,
}

/// How a host shows frames. It heeds what it can of this. `None` is the device's or the host's own.
/// It also holds the face that the user chose, for a [`PixelDisplay`](crate::hosting::PixelDisplay).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Appearance {
    /// The colour of monochrome screens.
    pub phosphor: Option<Phosphor>,
    pub(crate) face: Option<Face>,
    /// Whether to draw scan lines and glow.
    pub crt: bool,
    /// The picture's size, in units of 640x480.
    pub scale: Option<u8>,
    /// Whether to fill the screen.
    pub full_screen: bool,
}

impl Appearance {
    pub(crate) fn of(settings: &Settings, face: Option<Face>) -> Self {
        let &Settings { phosphor, crt, scale, full_screen, .. } = settings;
        Self { phosphor, face, crt, scale, full_screen }
    }
}

/// What a program wants of the keyboard and the mouse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct InputMode {
    /// Every key is for a guest, Ctrl-C and Ctrl-Z too.
    pub guest: bool,
    /// The program has no use for F2 or F11.
    pub leaves_function_keys: bool,
    /// Some part of the screen is there to be clicked.
    pub clicks: bool,
    /// The keypad is wanted for moving, whatever Num Lock says.
    pub keypad_moves: bool,
    /// The program holds edits that it would lose if it were ended now, so ask the user first.
    pub has_unsaved_work: bool,
    /// The key to send when something else has changed the storage, if the screen depends on that.
    pub refresh_key: Option<Key>,
}

/// Why a wait ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A key was pressed.
    Key(Key),
    /// The mouse was clicked.
    Click(Click),
    /// A [`Button`] was pressed. One that is no longer on offer does nothing.
    Button {
        /// Its label.
        label: String,
        /// Where the finger or the mouse was, in units of about a quarter of a millimetre, such as
        /// CSS pixels. It serves to tell a double tap. `None` if a key pressed the button.
        at: Option<Point>,
    },
    /// Text was pasted. The machine types it.
    Paste(String),
    /// The wheel turned.
    Scroll {
        /// Negative to go forwards again.
        rows_back: isize,
    },
    /// Something else happened, such as a change of capabilities. The machine waits again.
    Woken,
    /// The limit has passed.
    Timeout,
}

impl Event {
    /// How far one step of the wheel scrolls.
    pub(crate) const WHEEL_ROWS: isize = 3;
}

impl super::Machine {
    /// How many rows a screen may have and still be seen whole, whatever the device's size. `None`
    /// if the host scales any screen to fit. It is at least 24.
    pub(crate) fn room_in_rows(&self) -> Option<usize> {
        // A recording writes the largest number that it can for no limit.
        self.rows.filter(|&rows| rows < u8::MAX.into()).map(|rows| rows.max(24))
    }

    /// Whether the host draws every pixel itself.
    #[cfg(feature = "programs")]
    pub(crate) fn is_in_window(&self) -> bool {
        self.host.capabilities().window
    }
}
