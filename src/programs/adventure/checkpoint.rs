//! Keeping the game in the machine's checkpoint, and recovering what a killed run left there.
//!
//! A recovered checkpoint becomes the waiting game that a hang-up would have saved, so it is
//! offered, declined and subject to the wizard like any other.

use super::{
    cave::Cave,
    saves::{self, Fingerprint, Loaded, SaveFile, SaveFolder, SavedAdventure},
};
use crate::{
    LocalTime, Result,
    machine::checkpoint::CheckpointFile,
    storage::{DATA_LIMIT, Format},
};
use serde::{Deserialize, Serialize};
use std::path::Path;

const FORMAT: Format = Format { kind: "adventure-checkpoint", version: 1 };

#[derive(Serialize, Deserialize)]
struct StoredCheckpoint {
    save: SavedAdventure,
    /// The waiting game that this one was resumed from.
    replaces: Option<Fingerprint>,
}

/// The game in a file that holds a save or a checkpoint. `path` only names it in messages.
pub fn read_game(bytes: &[u8], path: &Path, cave: &Cave) -> Result<SavedAdventure> {
    let save = match Format::kind_of(bytes) == Some(FORMAT.kind) {
        true => FORMAT.open::<StoredCheckpoint>(bytes, path)?.save,
        false => saves::FORMAT.open(bytes, path)?,
    };
    if save.state.is_valid(cave) { Ok(save) } else { Err(Format::damaged(path)) }
}

pub struct AdventureCheckpoint {
    file: CheckpointFile,
    /// The game at its last prompt. `None` while there is nothing to keep.
    position: Option<SavedAdventure>,
    /// The game as it is stored already, here or in the file that it came from.
    stored: Option<SavedAdventure>,
    replaces: Option<Fingerprint>,
}

impl AdventureCheckpoint {
    pub fn new(file: CheckpointFile) -> Self {
        Self { file, position: None, stored: None, replaces: None }
    }

    /// Starts on another game. Until it moves on from `origin` nothing is written, because that
    /// would start the wizard's wait afresh.
    pub fn begin(&mut self, origin: Option<&SaveFile>) {
        self.discard();
        self.stored = origin.map(|origin| origin.save.clone());
        self.replaces = origin.and_then(SaveFile::fingerprint);
    }

    pub fn set_position(&mut self, position: Option<SavedAdventure>) {
        match position {
            Some(_) => self.position = position,
            None => self.discard(),
        }
    }

    /// Called before each wait, with what has been typed since the prompt.
    pub fn keep(&mut self, typed: Vec<String>, now: LocalTime) {
        let Some(position) = self.position.clone() else { return };
        let save = SavedAdventure { typed, saved_at: now.seconds(), ..position };
        if !self.stored.as_ref().is_some_and(|stored| stored.is_same_position(&save)) {
            self.stored = Some(save.clone());
            let contents = StoredCheckpoint { save, replaces: self.replaces.clone() };
            self.file.keep(move || FORMAT.seal(&contents));
        }
    }

    /// For when the game has ended or been saved.
    pub fn discard(&mut self) {
        (self.position, self.stored) = (None, None);
        self.file.discard();
    }
}

/// Turns an abandoned checkpoint into a waiting game. After an error it is left as it is.
pub fn recover(checkpoint: &mut CheckpointFile, saves: &SaveFolder, cave: &Cave) -> Result<Loaded> {
    let path = checkpoint.path();
    let StoredCheckpoint { save, replaces } =
        FORMAT.open(&saves.files.load(path, DATA_LIMIT)?, path)?;
    if !save.state.is_valid(cave) {
        return Err(Format::damaged(path));
    }
    let mut older = saves.list(cave, false).0.into_iter().map(|(_, file)| file);
    let stored = saves.store(&save, older.find(|file| file.fingerprint() == replaces).as_ref())?;
    checkpoint.discard();
    saves.open(&stored, cave)
}
