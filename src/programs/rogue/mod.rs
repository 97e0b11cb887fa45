//! Rogue, after David Goodenough's CP/M version 1.7.
//!
//! `rules` is the game without a screen. `console` shows it on a terminal, `commands` turns keys
//! into commands, and `session` runs one game from its first key to its save or its ending.

mod commands;
mod console;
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

use crate::{Machine, Result, hardware::terminal::Description};
use console::Console;
use rules::Game;
use saves::{Save, Shelf};
use session::Session;
use std::path::PathBuf;

/// The name of the folder for its saves and scores.
pub(crate) const FOLDER: &str = "rogue";
/// The terminal that it was written for.
pub(crate) const TERMINAL: &str = "tvi925";

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    /// The game to resume. Without one, any that are waiting are offered.
    pub save: Option<PathBuf>,
    /// Applies to a new game; a saved one stays as it began.
    pub easy: bool,
}

/// Plays one game on a machine whose device is the terminal described.
pub(crate) fn play(machine: &mut Machine, terminal: &Description, options: &Options) -> Result<()> {
    let shelf = Shelf::new(machine);
    let named = options.save.as_deref().map(|name| shelf.open(&shelf.locate(name))).transpose()?;
    let patch = machine.patch_name();
    let mut console = Console::new(machine, terminal)?;
    sign_on::greet(&mut console, patch.as_deref().unwrap_or(terminal.name()))?;
    let resumed = match named {
        Some(named) => Some(named),
        None => sign_on::offer_waiting_games(&mut console, &shelf)?,
    };
    let (save, file) = match resumed {
        Some((save, file)) => (save, Some(file)),
        None => (Save::of(Game::new(console.machine.random().fork(), options.easy)), None),
    };
    Session::new(console, shelf, save, file).run()
}

pub(crate) fn play_from_menu(machine: &mut Machine, terminal: &Description) -> Result<()> {
    play(machine, terminal, &Options::default())
}

pub(crate) fn has_saved_game(machine: &Machine) -> bool {
    !Shelf::new(machine).waiting().games.is_empty()
}

/// Plays on from the JSON body of a save, as if its checksum had been right.
pub(crate) fn play_unsealed(
    machine: &mut Machine,
    terminal: &Description,
    body: &[u8],
) -> Result<()> {
    let save = serde_json::from_slice(body).ok().filter(Save::is_sound);
    let save = save.ok_or_else(|| crate::Error::failure("not a saved game"))?;
    let shelf = Shelf::new(machine);
    Session::new(Console::new(machine, terminal)?, shelf, save, None).run()
}
