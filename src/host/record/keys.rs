//! `--record-keys`: a key script that replays the run. It is in its place from the first key, and
//! grows with each, so that it outlives a panic or a kill.

use crate::{
    LocalTime, Result,
    hardware::{Frame, Key},
    machine::{Manners, Observer, script::RECORDING_VERSION},
    storage::OutputFile,
};
use std::time::Duration;

pub(crate) struct KeyRecording(Option<OutputFile>);

impl KeyRecording {
    pub fn new(file: OutputFile, seed: u64, now: LocalTime, manners: Manners) -> Self {
        let mut recording = Self(Some(file));
        let classic = if manners.is_classic() { "on" } else { "off" };
        recording.note(&format!("<Seed {seed}><Now {now}><Classic {classic}>"));
        recording.note(&format!("<Recording {RECORDING_VERSION}>"));
        recording
    }

    fn note_at(&mut self, at: Duration, text: &str) {
        self.note(&format!("<At {}>{text}", at.as_millis()));
        self.0.iter_mut().for_each(|file| file.publish(b"<Seed "));
    }

    fn note(&mut self, text: &str) {
        self.0.iter_mut().for_each(|file| file.append(text.as_bytes()));
    }
}

impl Observer for KeyRecording {
    fn key(&mut self, key: Key, at: Duration) {
        let key = if key == Key::ENTER { "\n".into() } else { key.to_string() };
        self.note_at(at, &key);
    }

    fn directive(&mut self, text: &str, at: Option<Duration>) {
        match at {
            Some(at) => self.note_at(at, text),
            None => self.note(text),
        }
    }

    fn finish(&mut self, _: &Frame, _: Duration) -> Result<()> {
        self.0.take().map_or(Ok(()), OutputFile::commit)
    }
}

impl Drop for KeyRecording {
    /// Standard output and pipes get their bytes only from a commit.
    fn drop(&mut self) {
        if let Some(file) = self.0.take().filter(|_| std::thread::panicking()) {
            let _ = file.commit();
        }
    }
}
