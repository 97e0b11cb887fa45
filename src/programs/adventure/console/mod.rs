//! Where the words go, and where commands come from.

mod field;
mod plain;
mod queue;
mod scripted;
mod teletype;

pub use plain::Plain;
pub use scripted::Scripted;
pub use teletype::Teletype;

use crate::{LocalTime, Result};

/// Only waiting can fail, so a hang-up finds the game at a question or between commands.
pub trait Console {
    /// Queues one message. A blank line will part it from the next.
    fn say(&mut self, text: &str);

    /// Shows what is queued.
    fn flush(&mut self) -> Result<()>;

    /// Shows what is queued and the prompt, and waits for a line.
    fn read_line(&mut self, prompt: &str) -> Result<String>;

    fn now(&self) -> LocalTime;
}
