//! The games that can be resumed: saves, and the checkpoints of runs that were killed.

use super::{
    FOLDER,
    checkpoint::GameCheckpoint,
    rules::RogueGame,
    saves::{RogueSave, SaveFile, SaveFolder},
};
use crate::{Error, Machine, Result, machine::checkpoint::CheckpointFile};
use std::path::{Path, PathBuf};

/// A game that is about to be played, with the files that it has so far.
pub(super) struct OpenGame {
    pub save: RogueSave,
    pub file: Option<SaveFile>,
    pub checkpoint: Option<GameCheckpoint>,
}

impl OpenGame {
    pub fn new(machine: &mut Machine, easy: bool) -> Self {
        let save = RogueSave::of(RogueGame::new(machine.random().fork(), easy));
        Self { save, file: None, checkpoint: None }
    }

    /// The game that the command line names: a save, a checkpoint, or a copy of either.
    pub fn named(machine: &Machine, saves: &SaveFolder, name: &Path) -> Result<Self> {
        let path = saves.locate(name);
        match CheckpointFile::at(machine, FOLDER, &path)? {
            Some(file) => {
                WaitingGame::Interrupted(GameCheckpoint::read(machine, file)?).open(saves)
            }
            None => Self::from_save(saves, &path),
        }
    }

    fn from_save(saves: &SaveFolder, path: &Path) -> Result<Self> {
        saves.open(path).map(|(save, file)| Self { save, file: Some(file), checkpoint: None })
    }
}

pub(super) enum WaitingGame {
    Saved(PathBuf, Box<RogueSave>),
    Interrupted(GameCheckpoint),
}

impl WaitingGame {
    pub fn save(&self) -> &RogueSave {
        match self {
            Self::Saved(_, save) => save,
            Self::Interrupted(checkpoint) => checkpoint.save(),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Saved(path, _) => path.file_name().unwrap_or_default().display().to_string(),
            Self::Interrupted(_) => "checkpoint".into(),
        }
    }

    /// Fails if another copy has taken the save since it was listed.
    pub fn open(self, saves: &SaveFolder) -> Result<OpenGame> {
        match self {
            Self::Saved(path, _) => OpenGame::from_save(saves, &path),
            Self::Interrupted(checkpoint) => Ok(OpenGame {
                save: checkpoint.save().clone(),
                file: checkpoint.resumed_from.as_ref().and_then(|older| saves.reopen(older)),
                checkpoint: Some(checkpoint),
            }),
        }
    }
}

#[derive(Default)]
pub(super) struct WaitingGames {
    /// The latest first, without those that another copy is playing.
    pub games: Vec<WaitingGame>,
    /// Why each of the rest cannot be resumed.
    pub refusals: Vec<Error>,
}

impl WaitingGames {
    pub fn find(machine: &Machine, saves: &SaveFolder) -> Self {
        let mut waiting = Self::default();
        let mut superseded = Vec::new();
        for checkpoint in GameCheckpoint::abandoned(machine) {
            match checkpoint {
                Ok(checkpoint) => {
                    superseded.extend(checkpoint.resumed_from.clone());
                    waiting.games.push(WaitingGame::Interrupted(checkpoint));
                }
                Err(refusal) => waiting.refusals.push(refusal),
            }
        }
        for opened in saves.open_each() {
            match opened {
                // Hide a save that a checkpoint supersedes, so that death cannot be undone.
                Ok((_, file)) if file.identity().is_some_and(|it| superseded.contains(&it)) => {}
                Ok((save, file)) => waiting.games.push(WaitingGame::Saved(file.path, save.into())),
                Err(refusal) => waiting.refusals.push(refusal),
            }
        }
        waiting.games.sort_by(|a, b| b.save().saved.cmp(&a.save().saved));
        waiting
    }

    /// Just this game, which is saved in the folder unless it is waiting there already.
    pub fn only(machine: &Machine, saves: &SaveFolder, save: RogueSave) -> Result<Self> {
        let found = Self::find(machine, saves).games.into_iter().find(|game| *game.save() == save);
        let game = match found {
            Some(game) => game,
            None => {
                let file = saves.claim_unused();
                saves.write(&file, &save)?;
                WaitingGame::Saved(file.path, save.into())
            }
        };
        Ok(Self { games: vec![game], refusals: Vec::new() })
    }
}
