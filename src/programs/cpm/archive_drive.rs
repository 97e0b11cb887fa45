//! An archive as a drive: its members, unpacked into a folder of their own among the user's data.
//!
//! The folder is known by the CRC-32 of the archive, so it is found again if that is moved or
//! renamed. A file that is in it is never replaced, and a member that is missing is unpacked again.

use super::{ComProgram, disk::FileName};
use crate::{
    Error, Result,
    archive::{self, Contents},
    storage::{Entry, Files, Folders},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    iter::zip,
    path::{Path, PathBuf},
};

/// Where archives are unpacked, in the data folder.
pub(crate) const ARCHIVES_FOLDER: &str = "cpm";

pub(super) struct ArchiveDrive {
    pub folder: PathBuf,
    /// The name in the folder of the program to start, if it is clear which that is.
    pub program: Option<String>,
    /// A sentence about each member that could not be unpacked.
    pub left_out: Vec<String>,
}

impl ArchiveDrive {
    pub fn contents(path: &Path, bytes: &[u8]) -> Result<Contents> {
        archive::unpack(bytes)
            .map_err(|fault| Error::failure(format!("{} {fault}", path.display())))
    }

    pub fn folder_for(files: &dyn Files, folders: &Folders, path: &Path, bytes: &[u8]) -> PathBuf {
        let (parent, ending) =
            (folders.data.join(ARCHIVES_FOLDER), format!("-{:08x}", crc32fast::hash(bytes)));
        let earlier = files.list(&parent).unwrap_or_default().into_iter().find(|(name, entry)| {
            *entry == Entry::Folder && name.to_string_lossy().ends_with(&ending)
        });
        let mut new = path.file_name().unwrap_or_default().to_owned();
        new.push(&ending);
        parent.join(earlier.map_or(new, |(name, _)| name))
    }

    pub fn unpack(files: &dyn Files, folders: &Folders, path: &Path, bytes: &[u8]) -> Result<Self> {
        let Contents { members, left_out } = Self::contents(path, bytes)?;
        let folder = Self::folder_for(files, folders, path, bytes);
        let _lock = files.create_and_lock_folder(&folder)?;
        // The members may be as private as their archive.
        let is_private = files.status(path).is_ok_and(|it| it.is_some_and(|it| it.is_private));
        let listing = files.list(&folder).map_err(|cause| Error::file("list", &folder, &cause))?;
        let present =
            BTreeMap::from_iter(listing.into_iter().filter_map(|(name, _)| {
                Some((FileName::from_host(&name)?, name.into_string().ok()?))
            }));
        let names = short_names(members.iter().map(|member| &*member.name));
        let name_in_folder =
            |name: &FileName| present.get(name).cloned().unwrap_or_else(|| name.to_string());
        let names = Vec::from_iter(names.iter().map(|name| (name, name_in_folder(name))));
        let missing = zip(&names, &members).filter(|((name, _), _)| !present.contains_key(name));
        let missing = Vec::from_iter(missing.map(|((_, name), it)| (&**name, &*it.bytes)));
        files
            .write_many(&folder, &missing, is_private.then_some(path))
            .map_err(|cause| Error::file("write in", &folder, &cause))?;
        let mut programs = Vec::new();
        for ((short_name, name), member) in zip(names, members) {
            let is_named_as_program = matches!(short_name.extension(), b"COM" | b"CPM");
            if is_named_as_program && ComProgram::new(&name, member.bytes, &[]).is_ok() {
                programs.push(name);
            }
        }
        // The program that was meant may be among those that were left out.
        let only = programs.first().filter(|_| programs.len() == 1 && left_out.is_empty());
        let program = only.or_else(|| named_like(path, &programs)).cloned();
        let sentence = |(name, fault)| format!("{name} in {} {fault}.", path.display());
        Ok(Self { folder, program, left_out: left_out.into_iter().map(sentence).collect() })
    }
}

/// Each member's own name if CP/M can spell it and no earlier one has it, or else a numbered one.
fn short_names<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Vec<FileName> {
    let own_name = |name: &str| FileName::from_host(name.as_ref());
    let reserved = BTreeSet::from_iter(names.clone().filter_map(own_name));
    let (mut given, mut numbers) = (BTreeSet::new(), 1..);
    let short_name = |name: &str| {
        own_name(name).filter(|&own| given.insert(own)).unwrap_or_else(|| {
            let mut numbered = numbers.by_ref().map(|number| FileName::numbered(name, number));
            numbered.find(|name| !reserved.contains(name)).expect("there are numbers to spare")
        })
    };
    names.map(short_name).collect()
}

/// `LADDER13.LBR` is named like `LADDER.COM`, and `MEX.ARC` like `MEX114.COM`.
fn named_like<'a>(archive: &Path, programs: &'a [String]) -> Option<&'a String> {
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().to_uppercase();
    let letters =
        |stem: &str| stem.chars().take_while(char::is_ascii_alphabetic).collect::<String>();
    let wanted = stem(archive);
    let stems = Vec::from_iter(programs.iter().map(|program| (stem(program.as_ref()), program)));
    let is_version = |rest: &str| !rest.starts_with(|it: char| it.is_ascii_alphabetic());
    let with_version =
        stems.iter().filter(|(stem, _)| wanted.strip_prefix(stem).is_some_and(is_version));
    let alike = Vec::from_iter(stems.iter().filter(|(stem, _)| letters(stem) == letters(&wanted)));
    let only_alike = alike.first().copied().filter(|_| alike.len() == 1);
    with_version.max_by_key(|(stem, _)| stem.len()).or(only_alike).map(|&(_, program)| program)
}
