//! Finds the terminal description that a `NAME|FILE` argument means.
//!
//! A name is sought in the user's `terminals` folder, then among the built-ins, then as a file.

use crate::{
    Error, Result,
    hardware::terminal::{Description, LARGEST_DESCRIPTION, Source},
    storage::{Disk, Entry, Files, Folders},
    text,
};
use std::path::{Path, PathBuf};

pub(super) fn find(wanted: &str, folders: &Folders) -> Result<Description> {
    Description::read(source(wanted, folders)?, &mut |base, asking| {
        find_base(base, asking, folders)
    })
}

/// The description's text, unparsed.
pub(super) fn source(wanted: &str, folders: &Folders) -> Result<Source> {
    if is_path(wanted) {
        return load(Path::new(wanted));
    }
    if let Some(path) = named_in(&folders.terminals(), wanted) {
        return load(&path);
    }
    match Source::built_in(wanted) {
        Some(source) => Ok(source),
        None if Disk.entry(Path::new(wanted)).is_some() => load(Path::new(wanted)),
        None => Err(unknown(wanted, folders)),
    }
}

/// The names and files of the descriptions in a folder.
pub(super) fn in_folder(folder: &Path) -> Vec<(String, PathBuf)> {
    let entries = Disk.list(folder).unwrap_or_default().into_iter();
    let files =
        entries.filter(|(_, entry)| *entry != Entry::Folder).map(|(name, _)| folder.join(name));
    files
        .filter(|path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml")))
        .filter_map(|path| Some((path.file_stem()?.to_str()?.to_owned(), path)))
        .collect()
}

fn find_base(wanted: &str, asking: &str, folders: &Folders) -> Result<Option<Source>> {
    let beside = Path::new(asking).parent().unwrap_or(Path::new(""));
    let path = if is_path(wanted) {
        Some(beside.join(wanted))
    } else {
        // A stray `tvi925.toml` in a download folder must not change what `tvi925` means.
        let sibling = || {
            named_in(&Path::new(".").join(beside), wanted)
                .filter(|_| Source::built_in(wanted).is_none())
        };
        sibling().or_else(|| named_in(&folders.terminals(), wanted))
    };
    // Cycles are found by name, so a file must have the same one however it is reached.
    let same = |path: &Path| {
        Disk.resolve(path).ok().is_some_and(|path| Disk.resolve(asking.as_ref()).ok() == Some(path))
    };
    let spelling = |path: PathBuf| {
        if same(&path) { asking.into() } else { Disk.resolve(&path).unwrap_or(path) }
    };
    path.map(|path| load(&spelling(path))).transpose()
}

fn is_path(wanted: &str) -> bool {
    wanted.contains(std::path::is_separator) || wanted.to_ascii_lowercase().ends_with(".toml")
}

fn named_in(folder: &Path, wanted: &str) -> Option<PathBuf> {
    in_folder(folder)
        .into_iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(wanted))
        .map(|(_, path)| path)
}

fn load(path: &Path) -> Result<Source> {
    Source::new(path.display().to_string(), &Disk.load(path, LARGEST_DESCRIPTION as u64)?)
}

fn unknown(wanted: &str, folders: &Folders) -> Error {
    let own = in_folder(&folders.terminals());
    let mut names: Vec<&str> = Description::built_in_names().collect();
    names.extend(own.iter().map(|(name, _)| name.as_str()));
    let nearest = match text::nearest(wanted, names)[..] {
        [] => String::new(),
        ref near => format!("the nearest names are {}; ", near.join(", ")),
    };
    Error::usage(format!(
        "there is no terminal named `{wanted}`; {nearest}`glasstty terminal list` shows them all"
    ))
}
