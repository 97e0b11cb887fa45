//! A console with no machine behind it, for tests, fuzzing and benchmarks.

use super::{LineConsole, Tone};
use crate::{Error, LocalTime, Result, machine::Manners};
use std::collections::VecDeque;

/// Its clock stands still, and its input ends in a hang-up.
pub struct ScriptedConsole {
    input: VecDeque<String>,
    /// What was said before the first line was read, and then after each.
    pub replies: Vec<String>,
    pub now: LocalTime,
    pub manners: Manners,
}

impl ScriptedConsole {
    pub fn new(lines: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let input = lines.into_iter().map(Into::into).collect();
        Self {
            input,
            replies: vec![String::new()],
            now: LocalTime::from_seconds(0),
            manners: Manners::default(),
        }
    }
}

impl LineConsole for ScriptedConsole {
    fn say(&mut self, _: Tone, text: &str) {
        if let Some(reply) = self.replies.last_mut() {
            reply.extend([text, "\n\n"]);
        }
    }

    fn flush(&mut self) -> Result<()> {
        Ok(())
    }

    fn read_line(&mut self, _: &str) -> Result<String> {
        let line = self.input.pop_front().ok_or_else(Error::hang_up)?;
        self.replies.push(String::new());
        Ok(line)
    }

    fn now(&self) -> LocalTime {
        self.now
    }

    fn manners(&self) -> Manners {
        self.manners
    }
}
