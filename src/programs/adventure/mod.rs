//! Adventure: the 350-point game of Will Crowther and Don Woods (1976-77), with its wizard.

mod buttons;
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
    hardware::Description,
    machine::checkpoint::CheckpointFile,
    programs::{ProgramEntry, UsualDevice, colour_screen::ColourScreen},
};
use console::{LineConsole, PlainConsole, TeletypeConsole};
use run::AdventureRun;
use saves::{SaveFolder, SavedAdventure};
use std::path::{Path, PathBuf};
use wizard::Preset;

/// The name of the folder for its saves and the wizard's settings.
pub(crate) const FOLDER: &str = "adventure";

pub(crate) const ENTRY: ProgramEntry = ProgramEntry {
    name: FOLDER,
    title: "Adventure",
    blurb: "Explore Colossal Cave for treasure",
    keys: ["One or two words: GO EAST,", "TAKE LAMP, HELP, SAVE, QUIT"],
    picture: include_str!("../../../roms-free-data/pictures/menu-adventure.txt"),
    device: UsualDevice::TerminalOfAnySize("adm31"),
    draws_graphics: false,
    settings: &[],
    scores: None,
    has_saved_game,
    play: |machine, device| {
        let options = AdventureOptions::of(machine, device)?;
        play(machine, &Cave::built_in(), &options)
    },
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
    /// `None` for the plain edition.
    pub colour: Option<ColourScreen>,
}

impl AdventureOptions {
    /// What the machine's own options say: `hours` is `home` or `classic`. `device` describes
    /// the machine's.
    pub fn of(machine: &mut Machine, device: &Description) -> Result<Self> {
        let colour = ColourScreen::of(machine, device);
        Ok(Self { hours: machine.option("hours")?, colour, ..Self::default() })
    }
}

pub(crate) fn play(machine: &mut Machine, cave: &Cave, options: &AdventureOptions) -> Result<()> {
    play_with(machine, cave, options, None)
}

/// Offers the game in these bytes, which hold a save or a checkpoint. `name` is for messages.
pub(crate) fn play_copy_of(
    machine: &mut Machine,
    device: &Description,
    name: &Path,
    bytes: &[u8],
) -> Result<()> {
    let cave = Cave::built_in();
    let brought = checkpoint::read_game(bytes, name, &cave)?;
    let options = AdventureOptions::of(machine, device)?;
    play_with(machine, &cave, &options, Some(brought))
}

fn play_with(
    machine: &mut Machine,
    cave: &Cave,
    options: &AdventureOptions,
    brought: Option<SavedAdventure>,
) -> Result<()> {
    let with_old_english = machine.has_version_1_recording().then(|| cave.with_version_1_english());
    let cave = with_old_english.as_ref().unwrap_or(cave);
    let mut run = AdventureRun::new(cave, options, save_folder(machine), machine.random().fork());
    run.brought = brought;
    // One of our own checkpoints is recovered like any other, so play goes on from a waiting game.
    if let Some(path) = &options.save
        && let Some(given) = CheckpointFile::at(machine, FOLDER, path)?
    {
        run.brought = Some(save_folder(machine).open(path, cave)?.0);
        run.abandoned.push(given);
    }
    if !options.is_piped {
        run.abandoned.extend(CheckpointFile::abandoned(machine, FOLDER));
    }
    // Commands from a file can be given again, so they need no checkpoint.
    run.checkpoint = (!options.is_fed).then(|| CheckpointFile::fresh(machine, FOLDER));
    let (outcome, farewell_was_read) = if machine.is_plain() {
        let mut console = PlainConsole::new(machine, options.is_fed);
        let outcome = run.start(&mut console).and_then(|()| console.flush());
        (outcome.clone(), outcome.is_ok())
    } else {
        let mut console = TeletypeConsole::new(machine, options.colour)?;
        (run.start(&mut console).and_then(|()| console.wait_until_read()), false)
    };
    if let Some(farewell) = run.farewell.filter(|_| !farewell_was_read) {
        machine.farewell(farewell);
    }
    outcome
}

fn has_saved_game(machine: &Machine) -> bool {
    !save_folder(machine).paths(false).is_empty()
        || !CheckpointFile::abandoned(machine, FOLDER).is_empty()
}

fn save_folder(machine: &Machine) -> SaveFolder {
    SaveFolder::new(machine.files(), machine.data_folder(FOLDER), machine.folders().is_throwaway())
}
