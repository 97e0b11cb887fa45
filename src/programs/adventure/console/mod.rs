//! Text out and lines in: on a terminal, as plain lines, or from a script.

mod colour;
mod message_queue;
mod plain;
#[cfg(feature = "internals")]
mod scripted;
mod teletype;
mod transcript;

pub use plain::PlainConsole;
#[cfg(feature = "internals")]
pub use scripted::ScriptedConsole;
pub use teletype::TeletypeConsole;
pub use transcript::{TranscribingConsole, Transcript};

use crate::{ClickArea, LocalTime, Result, machine::Manners};

/// What a message is about. The colour edition has an ink for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    /// A remark about the line that was typed, and no part of the story.
    Aside,
    Room,
    Thing,
    Treasure,
    Danger,
    Player,
}

/// What the colour edition's status bar says.
pub struct Status {
    /// Empty if the place has no short description, or cannot be seen.
    pub place: String,
    pub score: i32,
    pub turns: u32,
}

/// Only waiting can fail, so a hang-up finds the game at a question or between commands.
pub trait LineConsole {
    /// Queues one message. A blank line will part it from the next.
    fn say(&mut self, tone: Tone, text: &str);

    /// Shows what is queued.
    fn flush(&mut self) -> Result<()>;

    /// Shows what is queued and the prompt, and waits for a line.
    fn read_line(&mut self, prompt: &str) -> Result<String>;

    /// A console with a status bar shows this at its next wait.
    fn show_status(&mut self, _status: &dyn Fn() -> Status) {}

    /// A console with buttons offers these for the lines that it reads from now on.
    fn suggest(&mut self, _buttons: &dyn Fn() -> Vec<ClickArea>) {}

    /// The place for a transcript, if this console can keep one.
    fn transcript(&mut self) -> Option<&mut Option<Transcript>> {
        None
    }

    fn now(&self) -> LocalTime;

    fn manners(&self) -> Manners;

    /// Whether a recording of version 1 typed the last line.
    fn line_is_from_version_1_recording(&self) -> bool {
        false
    }
}
