//! The game in play, kept on disk in case the process is killed.
//!
//! A checkpoint holds what a hang-up would have saved. It is a file of its own, so no save is
//! touched until the player saves or the game ends.

use super::{
    FOLDER,
    saves::{self, RogueSave, SaveIdentity},
};
use crate::{
    LocalTime, Machine, Result,
    machine::checkpoint::CheckpointFile,
    storage::{DATA_LIMIT, Format},
};
use serde::{Deserialize, Serialize};
use std::{path::Path, sync::Arc};

const FORMAT: Format = Format { kind: "rogue-checkpoint", version: 1 };

#[derive(Serialize, Deserialize)]
struct StoredCheckpoint {
    resumed_from: Option<SaveIdentity>,
    save: RogueSave,
}

/// The game in a file that holds a save or a checkpoint. `path` only names it in messages.
pub(super) fn read_game(bytes: &[u8], path: &Path) -> Result<RogueSave> {
    let save = match Format::kind_of(bytes) == Some(FORMAT.kind) {
        true => FORMAT.open::<StoredCheckpoint>(bytes, path)?.save,
        false => saves::FORMAT.open(bytes, path)?,
    };
    if save.is_valid() { Ok(save) } else { Err(Format::damaged(path)) }
}

pub(super) struct GameCheckpoint {
    file: CheckpointFile,
    /// The older save of the same game, which must go when the game ends.
    pub resumed_from: Option<SaveIdentity>,
    /// Shared with the thread that writes the file.
    before_command: Arc<RogueSave>,
}

impl GameCheckpoint {
    /// `None` if the folder cannot be written, which the title screen has said.
    pub fn fresh(
        machine: &Machine,
        save: &RogueSave,
        resumed_from: Option<SaveIdentity>,
    ) -> Option<Self> {
        let file = CheckpointFile::fresh(machine, FOLDER).ok()?;
        Some(Self { file, resumed_from, before_command: Arc::new(save.clone()) })
    }

    /// Those that killed runs have left, or why each cannot be read.
    pub fn abandoned(machine: &Machine) -> Vec<Result<Self>> {
        let files = CheckpointFile::abandoned(machine, FOLDER);
        files.into_iter().map(|file| Self::read(machine, file)).collect()
    }

    pub fn read(machine: &Machine, file: CheckpointFile) -> Result<Self> {
        let bytes = machine.files().load(file.path(), DATA_LIMIT)?;
        let StoredCheckpoint { resumed_from, save } = FORMAT.open(&bytes, file.path())?;
        match save.is_valid() {
            true => Ok(Self { file, resumed_from, before_command: Arc::new(save) }),
            false => Err(Format::damaged(file.path())),
        }
    }

    /// Of an abandoned checkpoint, the game as it was left.
    pub fn save(&self) -> &RogueSave {
        &self.before_command
    }

    pub fn begin_command(&mut self, before_command: &RogueSave) {
        self.before_command = Arc::new(before_command.clone());
    }

    /// `typed` has the keys of the command so far. Playing them again leads to the present.
    pub fn keep(&mut self, typed: &str, now: LocalTime) {
        let (before_command, typed) = (Arc::clone(&self.before_command), typed.to_owned());
        let resumed_from = self.resumed_from.clone();
        self.file.keep(move || {
            let save = Arc::unwrap_or_clone(before_command);
            let save = RogueSave { typed, saved: now.to_string(), ..save };
            FORMAT.seal(&StoredCheckpoint { resumed_from, save })
        });
    }

    pub fn discard(mut self) {
        self.file.discard();
    }
}
