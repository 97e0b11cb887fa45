//! One game as it stands, which is also what its checkpoint holds.

use super::{
    FOLDER,
    rules::{self, Colours, GUESSES, GuessScore, PEGS, Peg, PegCode},
};
use crate::{Machine, Result, Saved, Saves, storage::Format};
use serde::{Deserialize, Serialize};
use std::path::Path;

const FORMAT: Format = Format { kind: "master-checkpoint", version: 1 };

#[derive(Serialize, Deserialize)]
pub(super) struct MasterGame {
    pub colours: Colours,
    pub goal: PegCode,
    pub guesses: Vec<PegCode>,
    /// The pegs placed so far for the next guess.
    pub pegs: Vec<Peg>,
    pub hinted: bool,
    /// Whether it enters the statistics. That is settled when it begins, so that resuming under
    /// classic manners cannot hide a loss.
    pub is_counted: bool,
}

impl MasterGame {
    pub fn new(colours: Colours, goal: PegCode, is_counted: bool) -> Self {
        Self { colours, goal, guesses: Vec::new(), pegs: Vec::new(), hinted: false, is_counted }
    }

    /// `None` unless the checkpoint holds a game that can be played on.
    pub fn read(saved: &Saved) -> Option<Self> {
        let game: Self = serde_json::from_str(&saved.text).ok()?;
        let mut pegs = game.guesses.iter().flatten().chain(&game.goal).chain(&game.pegs);
        let is_valid = game.colours.is_valid()
            && pegs.all(|peg| game.colours.pegs().contains(peg))
            && game.guesses.len() < GUESSES
            && !game.guesses.contains(&game.goal)
            && game.pegs.len() <= PEGS;
        is_valid.then_some(game)
    }

    pub fn to_text(&self) -> String {
        serde_json::to_string(self).expect("a game is plain data")
    }

    pub fn scored(&self) -> Vec<(PegCode, GuessScore)> {
        self.guesses.iter().map(|&guess| (guess, rules::score(self.goal, guess))).collect()
    }
}

pub(crate) fn saves(machine: &Machine) -> Saves {
    machine.built_in_saves(FOLDER, FORMAT)
}

pub(crate) fn has_saved_game(machine: &Machine) -> bool {
    !machine.abandoned_checkpoints(&saves(machine)).is_empty()
}

/// Makes a copy of a checkpoint the game that the next start offers.
pub(crate) fn add_waiting_game(machine: &Machine, name: &Path, bytes: &[u8]) -> Result<()> {
    machine.add_waiting_game(&saves(machine), name, bytes, MasterGame::read)
}
