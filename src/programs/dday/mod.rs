//! D-Day: archives, restores and patches DOOM's saved games.
//!
//! `save` knows the bytes of a save, `store` the folders, and `menus` the screens.

mod clicks;
mod menus;
mod prompts;
#[cfg(test)]
mod samples;
pub(crate) mod save;
pub(crate) mod store;
mod ui;

use crate::{
    Machine, Result,
    programs::{ProgramEntry, UsualDevice},
};
use menus::Menus;
use save::DoomSave;
use std::path::Path;
use store::{DdaySettings, Drive, Store, Stored};
use ui::DdayUi;

pub(crate) const ENTRY: ProgramEntry = ProgramEntry {
    name: "dday",
    title: "D-Day",
    blurb: "Archive and patch DOOM's saves",
    keys: ["The letters in <brackets>,", "Esc goes back, X exits"],
    picture: include_str!("../../../roms-free-data/pictures/menu-dday.txt"),
    device: UsualDevice::Pc,
    draws_graphics: false,
    settings: &[],
    scores: None,
    has_saved_game: |_| false,
    play: |machine, _| run(machine, Path::new("."), &[]),
};

/// Runs the menus on the installation in `working`, first giving `drives` their folders.
pub(crate) fn run(machine: &mut Machine, working: &Path, drives: &[(Drive, String)]) -> Result<()> {
    run_with(machine, working, drives, None)
}

/// Runs in the folder `working`, from the patch screen of this save. It installs with the defaults
/// if need be.
pub(crate) fn play_with_save(machine: &mut Machine, working: &Path, path: &Path) -> Result<()> {
    let save = store::scripted::read(&*machine.files(), path)?;
    run_with(machine, working, &[], Some((path, &save)))
}

fn run_with(
    machine: &mut Machine,
    working: &Path,
    drives: &[(Drive, String)],
    opened: Option<(&Path, &DoomSave)>,
) -> Result<()> {
    machine.prefer_keys(|keys| keys.alt_keys = Some(|character| character == '9'));
    let files = machine.files();
    let (mut settings, installed, notice) = match DdaySettings::load(&*files, working)? {
        Stored::Settings(settings) => (settings, true, None),
        Stored::Nothing => (DdaySettings::default(), false, None),
        Stored::Damaged(mistake) => {
            // If it cannot be moved now, storing the settings tries again.
            let kept = DdaySettings::set_aside(&*files, working).ok();
            let kept = kept.map(|name| format!(" The file is kept as {name}.")).unwrap_or_default();
            (DdaySettings::default(), false, Some(format!("{}{kept}", ui::sentence(&mistake))))
        }
    };
    let remembered = settings.drives.clone();
    settings.drives.extend(drives.iter().cloned());
    let drives_changed = settings.drives != remembered;
    let mut store = Store::new(files, working, settings);
    // A host that offers downloads has no drives or folders to choose between.
    let has_no_choice = opened.is_some() || machine.host_with_downloads().is_some();
    let takes_defaults = !installed && notice.is_none() && has_no_choice;
    if takes_defaults {
        store.install()?;
    }
    let mut menus = Menus::new(DdayUi::new(machine), store);
    let outcome = if installed || takes_defaults { Ok(()) } else { menus.install(notice) }
        .and_then(|()| opened.map_or(Ok(()), |(path, save)| menus.open(path, save)))
        .and_then(|()| menus.main(installed && drives_changed));
    let closed = menus.close(outcome.is_ok());
    outcome.and(closed)
}
