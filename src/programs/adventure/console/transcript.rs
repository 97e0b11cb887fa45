//! A comfort: SCRIPT keeps all that is said and typed in a text file.

use super::{LineConsole, Status, Tone, message_queue::MessageQueue};
use crate::{
    Error, LocalTime, Result,
    machine::Manners,
    storage::Files,
    text::{self, LongWords},
};
use std::{
    path::{Path, PathBuf},
    rc::Rc,
};

const WIDTH: usize = 80;

pub struct Transcript {
    files: Rc<dyn Files>,
    path: PathBuf,
    queue: MessageQueue,
    length: u64,
}

impl Transcript {
    /// Makes `transcript-N.txt` in the folder, with the first number that is free.
    pub fn start(files: Rc<dyn Files>, folder: &Path) -> Result<Self> {
        let _lock = files.create_and_lock_folder(folder)?;
        let mut paths =
            (1..=u64::MAX).map(|number| folder.join(format!("transcript-{number}.txt")));
        let path = paths.find(|path| files.entry(path).is_none()).expect("some number is free");
        files.store(&path, b"")?;
        Ok(Self { files, path, queue: MessageQueue::default(), length: 0 })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Adds what is queued to the end of the file, and then any line that was typed.
    fn write(&mut self, typed: Option<&str>) -> Result<()> {
        let lines = self.queue.take_lines(WIDTH, LongWords::Keep);
        let mut added = String::from_iter(lines.into_iter().map(|(_, line)| line + "\n"));
        if let Some(typed) = typed {
            let gap = if self.queue.end_reply() { "\n" } else { "" };
            added += &format!("{gap}{}\n", text::printable(typed));
        }
        if !added.is_empty() {
            let written = self.files.patch(&self.path, &[(self.length, added.as_bytes())], None);
            written.map_err(|cause| Error::file("write", &self.path, &cause))?;
            self.length += added.len() as u64;
        }
        Ok(())
    }
}

impl Drop for Transcript {
    /// The last words of a run are followed by no wait.
    fn drop(&mut self) {
        let _ = self.write(None);
    }
}

/// A console that can keep a transcript of another.
pub struct TranscribingConsole<'a> {
    console: &'a mut dyn LineConsole,
    transcript: Option<Transcript>,
}

impl<'a> TranscribingConsole<'a> {
    pub fn new(console: &'a mut dyn LineConsole) -> Self {
        Self { console, transcript: None }
    }

    fn write(&mut self, typed: Option<&str>) {
        if let Some(Err(fault)) = self.transcript.as_mut().map(|it| it.write(typed)) {
            self.transcript = None;
            self.console.say(Tone::Danger, &format!("The transcript has stopped: {fault}."));
        }
    }
}

impl LineConsole for TranscribingConsole<'_> {
    fn say(&mut self, tone: Tone, text: &str) {
        self.transcript.iter_mut().for_each(|transcript| transcript.queue.push(tone, text));
        self.console.say(tone, text);
    }

    fn flush(&mut self) -> Result<()> {
        self.write(None);
        self.console.flush()
    }

    fn read_line(&mut self, prompt: &str) -> Result<String> {
        self.write(None);
        let line = self.console.read_line(prompt)?;
        self.write(Some(&format!("{prompt}{line}")));
        Ok(line)
    }

    fn show_status(&mut self, status: &dyn Fn() -> Status) {
        self.console.show_status(status);
    }

    fn suggest(&mut self, buttons: &dyn Fn() -> Vec<crate::ClickArea>) {
        self.console.suggest(buttons);
    }

    fn transcript(&mut self) -> Option<&mut Option<Transcript>> {
        Some(&mut self.transcript)
    }

    fn now(&self) -> LocalTime {
        self.console.now()
    }

    fn manners(&self) -> Manners {
        self.console.manners()
    }

    fn line_is_from_version_1_recording(&self) -> bool {
        self.console.line_is_from_version_1_recording()
    }
}
