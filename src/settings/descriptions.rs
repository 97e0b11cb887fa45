//! Finds the terminal description that a `NAME|FILE` argument means.
//!
//! A name is sought in the user's `terminals` folder, then among the built-ins, then as a file.

use super::Settings;
use crate::{
    Error, ErrorKind, Result,
    error::remedy,
    hardware::{
        face::{self, Face},
        font::{Font, LARGEST_FONT},
        terminal::{Description, LARGEST_DESCRIPTION, Source},
    },
    storage::{Entry, Files, Folders},
    text,
};
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

pub(crate) fn find(
    files: &dyn Files,
    wanted: impl AsRef<Path>,
    folders: &Folders,
) -> Result<Description> {
    let wanted = wanted.as_ref();
    read(files, source(files, wanted, folders)?, wanted, folders)
}

/// Reads a description that was found as `wanted`, with its bases and fonts.
pub(crate) fn read(
    files: &dyn Files,
    source: Source,
    wanted: &Path,
    folders: &Folders,
) -> Result<Description> {
    // A source's name is only text, which cannot spell every path.
    let path_of = |source: &str| -> PathBuf {
        if source == wanted.to_string_lossy() { wanted.into() } else { source.into() }
    };
    Description::read_with_fonts(
        source,
        &mut |base, asking| find_base(files, base, &path_of(asking), folders),
        &mut |font, asking| load_font(files, &path_of(asking).with_file_name(font)),
    )
}

/// The face that the settings name: the PC's, or that of a description.
pub(crate) fn chosen_face(
    settings: &Settings,
    files: &dyn Files,
    folders: &Folders,
) -> Result<Option<Face>> {
    let Some(wanted) = &settings.face else { return Ok(None) };
    if wanted.as_os_str().eq_ignore_ascii_case(face::PC) {
        return Ok(Some(Face::pc()));
    }
    find(files, wanted, folders).map(|description| Some(description.face)).map_err(|error| {
        match error.kind() {
            ErrorKind::Usage => {
                let face = remedy!("--face", else "`face`");
                Error::usage(format!("{face} takes `pc` or a terminal, and {error}"))
            }
            _ => error,
        }
    })
}

pub(crate) fn load_font(files: &dyn Files, path: &Path) -> Result<Font> {
    Font::from_file(path.display(), &files.load(path, LARGEST_FONT)?)
}

/// The description's text, unparsed.
pub(crate) fn source(files: &dyn Files, wanted: &Path, folders: &Folders) -> Result<Source> {
    let Some(name) = wanted.to_str().filter(|name| !is_path(name)) else {
        return load(files, wanted);
    };
    if let Some(path) = named_in(files, &folders.terminals(), name) {
        return load(files, &path);
    }
    match Source::built_in(name) {
        Some(source) => Ok(source),
        None if files.entry(wanted).is_some() => load(files, wanted),
        None => Err(unknown(files, name, folders)),
    }
}

/// The names of the built-in terminals and of the user's own, in order.
pub(crate) fn names(files: &dyn Files, folders: &Folders) -> Vec<String> {
    let own = in_folder(files, &folders.terminals()).into_iter().map(|(name, _)| name);
    let names = BTreeSet::from_iter(Description::built_in_names().map(String::from).chain(own));
    names.into_iter().collect()
}

/// The names and files of the descriptions in a folder.
pub(crate) fn in_folder(files: &dyn Files, folder: &Path) -> Vec<(String, PathBuf)> {
    let entries = files.list(folder).unwrap_or_default().into_iter();
    let paths =
        entries.filter(|(_, entry)| *entry != Entry::Folder).map(|(name, _)| folder.join(name));
    paths
        .filter(|path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml")))
        .filter_map(|path| Some((path.file_stem()?.to_str()?.to_owned(), path)))
        .collect()
}

fn find_base(
    files: &dyn Files,
    wanted: &str,
    asking: &Path,
    folders: &Folders,
) -> Result<Option<Source>> {
    let beside = asking.parent().unwrap_or(Path::new(""));
    let path = if is_path(wanted) {
        Some(beside.join(wanted))
    } else {
        // A built-in's name never means a file beside the description, so that a stray
        // `tvi925.toml` in a download folder changes nothing.
        let sibling = named_in(files, &Path::new(".").join(beside), wanted)
            .filter(|_| Source::built_in(wanted).is_none());
        sibling.or_else(|| named_in(files, &folders.terminals(), wanted))
    };
    // Cycles are found by name, so a file must have the same one however it is reached.
    let same = |path: &Path| {
        files.resolve(path).ok().is_some_and(|path| files.resolve(asking).ok() == Some(path))
    };
    let spelling = |path: PathBuf| {
        if same(&path) { asking.into() } else { files.resolve(&path).unwrap_or(path) }
    };
    path.map(|path| load(files, &spelling(path))).transpose()
}

fn is_path(wanted: &str) -> bool {
    wanted.contains(std::path::is_separator) || wanted.to_ascii_lowercase().ends_with(".toml")
}

fn named_in(files: &dyn Files, folder: &Path, wanted: &str) -> Option<PathBuf> {
    in_folder(files, folder)
        .into_iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(wanted))
        .map(|(_, path)| path)
}

fn load(files: &dyn Files, path: &Path) -> Result<Source> {
    Source::new(path.display().to_string(), &files.load(path, LARGEST_DESCRIPTION as u64)?)
}

/// The file of a terminfo entry, by its name as given or in lower case.
#[cfg(feature = "hosts")]
pub(crate) fn terminfo_file(name: &str) -> Option<PathBuf> {
    use terminfo_lean::locate::locate;
    locate(name).or_else(|_| locate(name.to_lowercase())).ok()
}

fn unknown(files: &dyn Files, wanted: &str, folders: &Folders) -> Error {
    #[cfg(feature = "hosts")]
    if terminfo_file(wanted).is_some() {
        return Error::usage(format!(
            "there is no terminal named `{wanted}`, but terminfo describes one; import it with \
             `glasstty terminal import {wanted} > {wanted}.toml`, then name {wanted}.toml"
        ));
    }
    let names = names(files, folders);
    let nearest = match text::nearest(wanted, names.iter().map(String::as_str))[..] {
        [] => String::new(),
        ref near => format!("the nearest names are {}; ", near.join(", ")),
    };
    let list = remedy!("`glasstty terminal list` shows them all", else "Set-Up offers them all");
    Error::usage(format!("there is no terminal named `{wanted}`; {nearest}{list}"))
}
