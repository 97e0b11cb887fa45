//! Keeps a recording independent of stored files that its own run changes.
//!
//! A program notes what it took from such a file, and the recording holds that as
//! `<Stored NAME JSON>`. A replay hands it back at the same point, in place of the file.

use super::{KeySource, Machine, script::HostChange};
use serde::{Serialize, de::DeserializeOwned};

impl Machine {
    /// Where the last key came from.
    pub(crate) fn key_source(&self) -> KeySource {
        self.keyboard.queue.source_of_last_step()
    }

    /// Whether the key script is a recording of version 1. It may have run out.
    pub(crate) fn has_version_1_recording(&self) -> bool {
        self.keyboard.queue.has_version_1_recording()
    }

    /// Drops the rest of the script, and all that was typed ahead.
    pub(crate) fn drop_waiting_keys(&mut self) {
        self.keyboard.queue.clear();
    }

    /// The value that the key script holds under `name` before its next key.
    pub(crate) fn replayed_value<T: DeserializeOwned>(&mut self, name: &str) -> Option<T> {
        serde_json::from_str(&self.keyboard.queue.take_stored_value(name)?).ok()
    }

    /// Call this with the value in use, also if it was replayed.
    pub(crate) fn record_value(&mut self, name: &str, value: &impl Serialize) {
        if let Ok(json) = serde_json::to_string(value) {
            // A plain `>` would close the script's bracket.
            let json = json.replace('>', "\\u003e");
            self.announce(&HostChange::Stored { name: name.into(), json }.to_string(), None);
        }
    }
}
