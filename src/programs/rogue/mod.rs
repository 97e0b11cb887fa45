//! Rogue, after David Goodenough's CP/M version 1.7.
//!
//! `rules` is the game without a screen. `ui` shows it, plainly or through `colour`. `commands` turns
//! keys into commands, and `session` runs one game from its first key to its save or its ending.

mod buttons;
mod checkpoint;
mod colour;
mod commands;
mod endings;
mod keys;
mod pages;
pub(crate) mod rules;
mod saves;
pub(crate) mod scores;
mod session;
mod sign_on;
#[cfg(test)]
mod tests;
mod ui;
mod waiting;

use crate::{
    Machine, Result,
    hardware::terminal::Description,
    programs::{ProgramEntry, UsualDevice},
    settings::SettingName,
    storage::StoredValue,
};
#[cfg(feature = "internals")]
use saves::RogueSave;
use saves::SaveFolder;
use session::{AfterGame, RogueSession};
use std::path::{Path, PathBuf};
use ui::RogueUi;
use waiting::{OpenGame, WaitingGames};

/// The name of the folder for its saves and scores.
pub(crate) const FOLDER: &str = "rogue";

pub(crate) const ENTRY: ProgramEntry = ProgramEntry {
    name: FOLDER,
    title: "Rogue",
    blurb: "Fetch the Amulet from the dungeon",
    keys: ["Arrows or h j k l move,", "? helps, S saves, Q quits"],
    picture: include_str!("../../../roms-free-data/pictures/menu-rogue.txt"),
    device: UsualDevice::Terminal("tvi925"),
    draws_graphics: false,
    settings: &[SettingName::RogueEasy],
    scores: Some(|files, folder| Ok(scores::ScoreTable::load(files, folder)?.lines())),
    has_saved_game,
    play: |machine, terminal| play(machine, terminal, &RogueOptions::of(machine)),
};

#[derive(Clone, Debug, Default)]
pub(crate) struct RogueOptions {
    /// The game to resume. Without one, any that are waiting are offered.
    pub save: Option<PathBuf>,
    /// Applies to a new game; a saved one stays as it began.
    pub easy: bool,
}

impl RogueOptions {
    /// What the machine's settings say.
    pub fn of(machine: &Machine) -> Self {
        Self { save: None, easy: machine.settings().rogue_easy }
    }
}

/// Plays on a machine whose device is the terminal described.
pub(crate) fn play(
    machine: &mut Machine,
    terminal: &Description,
    options: &RogueOptions,
) -> Result<()> {
    let saves = SaveFolder::new(machine);
    let start = match &options.save {
        Some(name) => Start::Resume(Box::new(OpenGame::named(machine, &saves, name)?)),
        None => Start::OfferAll { easy: options.easy },
    };
    play_from(machine, terminal, start)
}

/// Offers the game in these bytes, which hold a save or a checkpoint. `name` is for messages.
pub(crate) fn play_copy_of(
    machine: &mut Machine,
    terminal: &Description,
    name: &Path,
    bytes: &[u8],
) -> Result<()> {
    let save = checkpoint::read_game(bytes, name)?;
    let only = WaitingGames::only(machine, &SaveFolder::new(machine), save)?;
    play_from(machine, terminal, Start::Offer(only))
}

/// What follows the title.
enum Start {
    Resume(Box<OpenGame>),
    Offer(WaitingGames),
    OfferAll { easy: bool },
}

fn play_from(machine: &mut Machine, terminal: &Description, start: Start) -> Result<()> {
    let saves = SaveFolder::new(machine);
    let patch = machine.patch_name();
    let mut ui = RogueUi::new(machine, terminal)?;
    if !ui.manners.is_classic() {
        ui.machine.prefer_keys(|keys| keys.keypad_moves = true);
    }
    sign_on::greet(&mut ui, patch.as_deref().unwrap_or(terminal.name()))?;
    let easy = matches!(start, Start::OfferAll { easy: true });
    let resumed = match start {
        Start::Resume(named) => Some(sign_on::offer_checkpoint_of(&mut ui, *named)?),
        Start::Offer(games) => sign_on::offer_waiting_games(&mut ui, &saves, games)?,
        Start::OfferAll { .. } => {
            let games = WaitingGames::find(ui.machine, &saves);
            sign_on::offer_waiting_games(&mut ui, &saves, games)?
        }
    };
    let mut game = resumed.unwrap_or_else(|| OpenGame::new(ui.machine, easy));
    let easy = game.save.game.easy;
    while RogueSession::new(&mut ui, saves.clone(), game).run()? == AfterGame::PlayAgain {
        game = OpenGame::new(ui.machine, easy);
    }
    Ok(())
}

fn has_saved_game(machine: &Machine) -> bool {
    !WaitingGames::find(machine, &SaveFolder::new(machine)).games.is_empty()
}

/// Plays on from the JSON body of a save, as if its checksum had been right.
#[cfg(feature = "internals")]
pub(crate) fn play_unsealed(
    machine: &mut Machine,
    terminal: &Description,
    body: &[u8],
) -> Result<()> {
    let save = serde_json::from_slice(body).ok().filter(RogueSave::is_valid);
    let save = save.ok_or_else(|| crate::Error::failure("not a saved game"))?;
    let saves = SaveFolder::new(machine);
    let game = OpenGame { save, file: None, checkpoint: None };
    RogueSession::new(&mut RogueUi::new(machine, terminal)?, saves, game).run().map(drop)
}
