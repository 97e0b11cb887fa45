//! Refuses a command line that would write over one of its own inputs.

use crate::{
    Error, Result,
    storage::{folder_of, is_device},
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
    match matches.subcommand() {
        // D-Day may patch a save in place, and backs it up first.
        Some(("patch", _)) => return Ok(()),
        Some((_, matches)) => return check_arguments(matches),
        None => {}
    }
    let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
    for id in matches.ids().map(clap::Id::as_str) {
        let is_path = matches.try_get_many::<PathBuf>(id).is_ok()
            || matches.try_get_many::<OsString>(id).is_ok();
        let paths = matches.get_raw(id).into_iter().flatten().filter(|_| is_path).map(Path::new);
        if OUTPUTS.contains(&id) {
            outputs.extend(paths);
        } else {
            inputs
                .extend(paths.map(|path| if path == "-" { Path::new("/dev/stdin") } else { path }));
        }
    }
    check(&inputs, &outputs)
}

pub(crate) fn check(inputs: &[&Path], outputs: &[&Path]) -> Result<()> {
    for (index, &output) in outputs.iter().enumerate() {
        let Some(place) = place(output) else { continue };
        let is_there = |other: &&Path| self::place(other).as_ref() == Some(&place);
        let why = if place.exists() && inputs.iter().any(is_there) {
            "is also read by this command, and would be lost"
        } else if outputs[..index].iter().any(is_there) {
            "is named for two outputs"
        } else {
            continue;
        };
        return Err(Error::usage(format!(
            "{} {why}; give the output another name",
            output.display()
        )));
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
