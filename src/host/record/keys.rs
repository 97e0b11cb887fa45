//! `--record-keys`: a key script that replays the run. It is in its place from the first key, and
//! grows with each, so that it outlives a panic or a kill.

use crate::{
    LocalTime, Result,
    hardware::{Frame, Key},
    machine::{Manners, Observer, script::RECORDING_VERSION},
    storage::OutputFile,
};
use std::time::Duration;

pub(crate) struct KeyRecording(OutputFile);

impl KeyRecording {
    pub fn new(
        mut file: OutputFile,
        seed: u64,
        now: LocalTime,
        manners: Manners,
        program: &str,
    ) -> Self {
        let classic = if manners.is_classic() { "on" } else { "off" };
        file.append(format!("<Seed {seed}><Now {now}><Classic {classic}>").as_bytes());
        file.append(format!("<Recording {RECORDING_VERSION}>").as_bytes());
        if !program.is_empty() {
            file.append(format!("<Program {program}>").as_bytes());
        }
        Self(file)
    }

    fn note_at(&mut self, at: Duration, text: &str) {
        self.0.append(format!("<At {}>{text}", at.as_millis()).as_bytes());
        self.0.publish(b"<Seed ");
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
            None => self.0.append(text.as_bytes()),
        }
    }

    fn finish(&mut self, _: &Frame, _: Duration) -> Result<()> {
        self.0.commit()
    }
}

impl Drop for KeyRecording {
    /// Standard output and pipes get their bytes only from a commit.
    fn drop(&mut self) {
        if std::thread::panicking() {
            let _ = self.0.commit();
        }
    }
}
