//! Saves, scores and settings, which the page keeps in the browser's database.

use crate::{
    messages::{FileVersion, Outcome, Question, Update},
    page,
};
use glasstty::hosting::Storage;
use serde::de::DeserializeOwned;
use std::{cell::Cell, io, rc::Rc};

pub struct BrowserStorage {
    /// While this is set, `config.toml` reads as empty, so that a machine starts in spite of it.
    pub hides_settings: Rc<Cell<bool>>,
}

fn ask<T: DeserializeOwned>(question: &Question, bytes: &[u8]) -> io::Result<T> {
    page::ask::<Outcome<T>>(question, bytes).0.into_result()
}

impl Storage for BrowserStorage {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        if self.hides_settings.get() && name == "config.toml" {
            return Ok(Some(Vec::new()));
        }
        let (exists, bytes) = page::ask::<Outcome<bool>>(&Question::Read { name }, &[]);
        Ok(exists.into_result()?.then_some(bytes))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        ask::<()>(&Question::Write { name }, bytes)?;
        // DOOM cannot reach the browser's storage, so what D-Day writes for it is handed out.
        if name.to_ascii_lowercase().ends_with(".dsg") && !name.starts_with("cpm/") {
            page::tell(&Update::Download { name }, bytes);
        }
        Ok(())
    }

    fn patch(&self, name: &str, pieces: &[(u64, &[u8])], length: Option<u64>) -> io::Result<()> {
        let places = pieces.iter().map(|&(offset, bytes)| (offset, bytes.len())).collect();
        let bytes = Vec::from_iter(pieces.iter().flat_map(|(_, bytes)| bytes.iter().copied()));
        ask(&Question::Patch { name, places, length }, &bytes)
    }

    fn size_and_stamp(&self, name: &str) -> io::Result<Option<(u64, u64)>> {
        let version: Option<FileVersion> = ask(&Question::Version { name }, &[])?;
        Ok(version.map(|version| (version.size, version.stamp)))
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        ask(&Question::Remove { name }, &[])
    }

    fn names(&self) -> io::Result<Vec<String>> {
        ask(&Question::Names, &[])
    }

    fn names_around(&self, name: &str) -> io::Result<Vec<String>> {
        ask(&Question::NamesAround { name }, &[])
    }

    fn lock(&self, name: &str) -> io::Result<()> {
        ask::<bool>(&Question::Lock { name, wait: true }, &[]).map(drop)
    }

    fn try_lock(&self, name: &str) -> io::Result<bool> {
        ask(&Question::Lock { name, wait: false }, &[])
    }

    fn unlock(&self, name: &str) {
        let _ = ask::<()>(&Question::Unlock { name }, &[]);
    }
}
