//! The game in play, kept on disk in case the process is killed.
//!
//! A checkpoint holds what a hang-up would have saved. It is a file of its own, so no save is
//! touched until the player saves or the game ends.

use super::{
    FOLDER,
    saves::{RogueSave, SaveIdentity},
};
use crate::{
    LocalTime, Machine, Result,
    machine::checkpoint::Checkpoint,
    storage::{DATA_LIMIT, Format},
};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const FORMAT: Format = Format { kind: "rogue-checkpoint", version: 1 };

#[derive(Serialize, Deserialize)]
struct StoredCheckpoint {
    resumed_from: Option<SaveIdentity>,
    save: RogueSave,
}

pub(super) struct GameCheckpoint {
    file: Checkpoint,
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
        let file = Checkpoint::fresh(machine, FOLDER).ok()?;
        Some(Self { file, resumed_from, before_command: Arc::new(save.clone()) })
    }

    /// Those that killed runs have left, or why each cannot be read.
    pub fn abandoned(machine: &Machine) -> Vec<Result<Self>> {
        // All are held until the last is found, or the same one would be found again.
        let files = Vec::from_iter(std::iter::from_fn(|| Checkpoint::abandoned(machine, FOLDER)));
        let read = |file: Checkpoint| {
            let bytes = machine.files().load(file.path(), DATA_LIMIT)?;
            let StoredCheckpoint { resumed_from, save } = FORMAT.open(&bytes, file.path())?;
            match save.is_valid() {
                true => Ok(Self { file, resumed_from, before_command: Arc::new(save) }),
                false => Err(Format::damaged(file.path())),
            }
        };
        files.into_iter().map(read).collect()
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
