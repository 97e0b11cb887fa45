//! Refuses a command line that would write over one of its own inputs, before anything is opened.
//! [`file_uses`] guards the files that the run finds for itself.

use crate::{
    Error, Result,
    storage::{file_uses, folder_of, is_device},
};
use clap::ArgMatches;
use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
};

/// The options that name a file to write. Every other path is taken for an input.
#[rustfmt::skip]
const OUTPUTS: [&str; 9] = [
    "record_keys", "record", "record_sound", "dump_text", "dump_vram", "screenshot", "capture",
    "output", "pack",
];

pub(crate) fn check_arguments(matches: &ArgMatches) -> Result<()> {
    let (mut command, mut matches) = ("", matches);
    while let Some(inner) = matches.subcommand() {
        (command, matches) = inner;
    }
    let (mut inputs, mut outputs) = (vec![PathBuf::from("/dev/stdin")], Vec::new());
    for id in matches.ids().map(clap::Id::as_str) {
        let is_path = matches.try_get_many::<PathBuf>(id).is_ok()
            || matches.try_get_many::<OsString>(id).is_ok();
        let paths = matches.get_raw(id).into_iter().flatten().filter(|_| is_path);
        let list = if OUTPUTS.contains(&id) { &mut outputs } else { &mut inputs };
        list.extend(paths.map(PathBuf::from));
    }
    file_uses::start_run(inputs);
    // D-Day may patch a save in place, and backs it up first.
    if command == "patch" {
        return Ok(());
    }
    for (index, output) in outputs.iter().enumerate() {
        file_uses::check_unused(output)?;
        let own = place(output);
        if own.is_some() && outputs[..index].iter().any(|other| place(other) == own) {
            return Err(Error::usage(format!(
                "{} is named for two outputs; give the output another name",
                output.display()
            )));
        }
    }
    Ok(())
}

/// Where an ordinary file is or would be, with every link followed. `None` for a device or a pipe,
/// which any number may share.
fn place(path: &Path) -> Option<PathBuf> {
    match fs::canonicalize(path) {
        _ if path == "-" || is_device(path) => None,
        Ok(place) => place.is_file().then_some(place),
        Err(_) => Some(fs::canonicalize(folder_of(path)).ok()?.join(path.file_name()?)),
    }
}
