//! Text out and lines in: on a terminal, as plain lines, or from a script.

mod message_queue;
mod plain;
#[cfg(feature = "internals")]
mod scripted;
mod teletype;

pub use plain::PlainConsole;
#[cfg(feature = "internals")]
pub use scripted::ScriptedConsole;
pub use teletype::TeletypeConsole;

use crate::{LocalTime, Result, machine::Manners};

/// Only waiting can fail, so a hang-up finds the game at a question or between commands.
pub trait LineConsole {
    /// Queues one message. A blank line will part it from the next.
    fn say(&mut self, text: &str);

    /// Shows what is queued.
    fn flush(&mut self) -> Result<()>;

    /// Shows what is queued and the prompt, and waits for a line.
    fn read_line(&mut self, prompt: &str) -> Result<String>;

    fn now(&self) -> LocalTime;

    fn manners(&self) -> Manners;
}
