//! `--record-keys`: a key script that replays the run.

use crate::{
    LocalTime, Result,
    hardware::{Frame, Key},
    machine::{Manners, Observer},
    storage::OutputFile,
};
use std::time::Duration;

pub(crate) struct KeyRecording(Option<OutputFile>);

impl KeyRecording {
    pub fn new(file: OutputFile, seed: u64, now: LocalTime, manners: Manners) -> Self {
        let mut recording = Self(Some(file));
        let classic = if manners.is_classic() { "on" } else { "off" };
        recording.note(&format!("<Seed {seed}><Now {now}><Classic {classic}>"));
        recording
    }

    fn note(&mut self, text: &str) {
        self.0.iter_mut().for_each(|file| file.append(text.as_bytes()));
    }
}

impl Observer for KeyRecording {
    fn start(&mut self, rows: usize, pixels: bool) {
        self.rows(rows);
        self.note(if pixels { "<Graphics pixels>" } else { "<Graphics text>" });
    }

    fn key(&mut self, key: Key, at: Duration) {
        let key = if key == Key::ENTER { "\n".into() } else { key.to_string() };
        self.note(&format!("<At {}>{key}", at.as_millis()));
    }

    fn rows(&mut self, rows: usize) {
        self.note(&format!("<Rows {}>", rows.clamp(1, 255)));
    }

    fn finish(&mut self, _: &Frame, _: Duration) -> Result<()> {
        self.0.take().map_or(Ok(()), OutputFile::commit)
    }
}

impl Drop for KeyRecording {
    /// The keys that led to a panic are the best report of it.
    fn drop(&mut self) {
        if let Some(file) = self.0.take().filter(|_| std::thread::panicking()) {
            let _ = file.commit();
        }
    }
}
