//! `glasstty terminal new`.

use crate::{
    Error, Machine, Result, convert,
    launch::{
        options::ScreenOptions,
        session::{self, ProgramNeeds, Session},
    },
    programs::installer::{Installer, Terminfo, unknown_terminal},
    settings::SettingName,
    storage::{DATA_LIMIT, Disk, Files},
};
use std::{collections::BTreeMap, path::PathBuf, process::ExitCode};

const TERMINFO: Terminfo = Terminfo { list: terminfo_entries, import: import_terminfo };
/// A compiled entry's header, and the most that its names take.
const START_OF_ENTRY: usize = 12 + 512;

/// Runs on the machine's own device.
pub(crate) fn on_model(machine: &mut Machine) -> Result<()> {
    Installer { real_line: None, terminfo: Some(TERMINFO) }.run(machine)
}

pub(crate) fn run(options: &ScreenOptions) -> Result<ExitCode> {
    let needs = ProgramNeeds {
        title: "New terminal",
        keeps_function_keys: true,
        ..ProgramNeeds::default()
    };
    if options.gives(SettingName::Emulate) || options.asks_for_window() || options.headless {
        return session::on_terminal(options, needs, "tvi925", |machine, _| on_model(machine));
    }
    if options.gives(SettingName::Patch) {
        return Err(Error::usage(
            "`terminal new` finds the patch itself, so leave out --patch; \
             to try one that you have, use `glasstty terminal test`",
        ));
    }
    let terminal = unknown_terminal();
    let needs = ProgramNeeds { real_terminal: Some(&terminal), sends_raw_codes: true, ..needs };
    let session = Session::prepare(options, needs)?;
    let line = [SettingName::Line, SettingName::Baud, SettingName::Format, SettingName::Flow];
    let line = line.map(|name| session.settings.get(name));
    let installer = Installer { real_line: Some(line.into()), terminfo: Some(TERMINFO) };
    session.run_on(&terminal, |machine| installer.run(machine))
}

/// The short and the long name of each entry, without those that are only fragments of others.
fn terminfo_entries() -> Vec<(String, String)> {
    let inside = |folder: PathBuf| {
        Disk.list(&folder).unwrap_or_default().into_iter().map(move |(name, _)| folder.join(name))
    };
    let files =
        terminfo_lean::locate::search_directories().into_iter().flat_map(inside).flat_map(inside);
    let starts = files
        .filter(|file| file.is_file())
        .filter_map(|file| Disk.read_start(&file, START_OF_ENTRY).ok());
    let mut entries = BTreeMap::new();
    for start in starts.filter(|start| convert::is_compiled_terminfo(start)) {
        if let Some((short, long)) = convert::terminfo_names(&start) {
            entries.entry(short).or_insert(long);
        }
    }
    entries.into_iter().filter(|(short, _)| !short.trim_end_matches('+').contains('+')).collect()
}

fn import_terminfo(name: &str) -> Result<String> {
    convert::from_terminfo(name, &Disk.load(&super::find_terminfo(name)?, DATA_LIMIT)?)
}
