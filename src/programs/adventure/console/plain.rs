//! Plain lines, with no editing and no pauses.

use super::{LineConsole, Tone, message_queue::MessageQueue};
use crate::{
    LocalTime, Machine, Result, hardware::Key, machine::KeySource, machine::Manners,
    programs::adventure::english, text::LongWords,
};

const WIDTH: usize = 80;
/// Bytes of a line that are kept: enough for the interpreter to tell that it is too long.
const LONGEST_LINE: usize = english::LONGEST_LINE + 1;

pub struct PlainConsole<'a> {
    machine: &'a mut Machine,
    queue: MessageQueue,
    /// No terminal shows what is typed, so it is copied out to make a transcript.
    echoes: bool,
}

impl<'a> PlainConsole<'a> {
    pub fn new(machine: &'a mut Machine, echoes: bool) -> Self {
        Self { machine, queue: MessageQueue::default(), echoes }
    }

    fn collect_line(&mut self) -> Result<String> {
        let mut line = String::new();
        loop {
            let key = self.machine.key()?;
            match key.typed() {
                _ if key == Key::ENTER => return Ok(line),
                // A long run of blanks must not use up the room for the words.
                Some(' ') if line.len() > LONGEST_LINE / 2 && line.ends_with(' ') => {}
                Some(character) if line.len() < LONGEST_LINE => line.push(character),
                _ => {}
            }
        }
    }
}

impl LineConsole for PlainConsole<'_> {
    fn say(&mut self, tone: Tone, text: &str) {
        self.queue.push(tone, text);
    }

    fn flush(&mut self) -> Result<()> {
        let lines = self.queue.take_lines(WIDTH, LongWords::Keep);
        self.machine.print(&lines.iter().flat_map(|(_, line)| [line, "\r\n"]).collect::<String>())
    }

    fn read_line(&mut self, prompt: &str) -> Result<String> {
        self.flush()?;
        let gap = if self.queue.end_reply() { "\r\n" } else { "" };
        self.machine.print(&format!("{gap}{prompt}"))?;
        let line = self.collect_line();
        match &line {
            Ok(line) if self.echoes => {
                self.machine.print(&(crate::text::printable(line) + "\r\n"))?
            }
            Ok(_) => {}
            // The shell's prompt should not land beside ours.
            Err(_) => self.machine.print("\r\n")?,
        }
        line
    }

    fn now(&self) -> LocalTime {
        self.machine.now()
    }

    fn manners(&self) -> Manners {
        self.machine.manners()
    }

    fn line_is_from_version_1_recording(&self) -> bool {
        self.machine.key_source() == KeySource::OldRecording
    }
}
