//! Adventure: the 350-point game of Will Crowther and Don Woods (1976-77), with its wizard.

mod cave;
mod checkpoint;
mod console;
mod english;
mod game;
mod names;
mod narrator;
#[cfg(feature = "internals")]
pub(crate) mod probe;
mod run;
mod saves;
#[cfg(test)]
mod tests;
mod wizard;

pub(crate) use cave::Cave;
pub(crate) use wizard::Preset;

use crate::{Machine, Result, machine::checkpoint::Checkpoint};
use console::{LineConsole, PlainConsole, TeletypeConsole};
use run::AdventureRun;
use saves::SaveFolder;
use std::path::PathBuf;

/// The name of the folder for its saves and the wizard's settings.
pub(crate) const FOLDER: &str = "adventure";
/// The terminal that it plays on unless another is chosen.
pub(crate) const TERMINAL: &str = "adm31";

#[derive(Clone, Debug, Default)]
pub(crate) struct AdventureOptions {
    /// A saved game to resume.
    pub save: Option<PathBuf>,
    pub hours: Option<Preset>,
    /// The run is plain, and its input or output is no terminal, so it offers no waiting game.
    pub is_piped: bool,
    /// The run is plain, and its commands come from a file or a pipe.
    pub is_fed: bool,
}

pub(crate) fn play(machine: &mut Machine, cave: &Cave, options: &AdventureOptions) -> Result<()> {
    let mut run = AdventureRun::new(cave, options, save_folder(machine), machine.random().fork());
    if !options.is_piped {
        // Each is held while the next is looked for, so that none is found twice.
        run.abandoned = std::iter::from_fn(|| Checkpoint::abandoned(machine, FOLDER)).collect();
    }
    // Commands from a file can be given again, so they need no checkpoint.
    run.checkpoint = (!options.is_fed).then(|| Checkpoint::fresh(machine, FOLDER));
    let (outcome, farewell_was_read) = if machine.is_plain() {
        let mut console = PlainConsole::new(machine, options.is_fed);
        let outcome = run.start(&mut console).and_then(|()| console.flush());
        (outcome.clone(), outcome.is_ok())
    } else {
        let mut console = TeletypeConsole::new(machine);
        (run.start(&mut console).and_then(|()| console.wait_until_read()), false)
    };
    if let Some(farewell) = run.farewell.filter(|_| !farewell_was_read) {
        machine.farewell(farewell);
    }
    outcome
}

/// Plays with the built-in text, on whatever terminal the machine has.
pub(crate) fn play_from_menu(machine: &mut Machine) -> Result<()> {
    play(machine, &Cave::built_in(), &AdventureOptions::default())
}

pub(crate) fn has_saved_game(machine: &Machine) -> bool {
    !save_folder(machine).paths(false).is_empty()
        || Checkpoint::abandoned(machine, FOLDER).is_some()
}

fn save_folder(machine: &Machine) -> SaveFolder {
    SaveFolder {
        files: machine.files(),
        folder: machine.data_folder(FOLDER),
        is_throwaway: machine.folders().is_throwaway(),
    }
}
