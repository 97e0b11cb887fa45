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

use crate::{
    Machine, Result,
    machine::checkpoint::Checkpoint,
    programs::{ProgramEntry, UsualDevice},
};
use console::{LineConsole, PlainConsole, TeletypeConsole};
use run::AdventureRun;
use saves::SaveFolder;
use std::path::PathBuf;
use wizard::Preset;

/// The name of the folder for its saves and the wizard's settings.
pub(crate) const FOLDER: &str = "adventure";

pub(crate) const ENTRY: ProgramEntry = ProgramEntry {
    name: FOLDER,
    title: "Adventure",
    blurb: "Explore Colossal Cave, and bring out its treasure",
    keys: "one or two words: GO EAST, TAKE LAMP, HELP, SAVE, QUIT",
    device: UsualDevice::TerminalOfAnySize("adm31"),
    draws_graphics: false,
    settings: &[],
    scores: None,
    has_saved_game,
    play: |machine, _| play(machine, &Cave::built_in(), &AdventureOptions::of(machine)?),
};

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

impl AdventureOptions {
    /// What the machine's own options say: `hours` is `home` or `classic`.
    pub fn of(machine: &Machine) -> Result<Self> {
        Ok(Self { hours: machine.option("hours")?, ..Self::default() })
    }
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

fn has_saved_game(machine: &Machine) -> bool {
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
