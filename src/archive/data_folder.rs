//! A ZIP of glasstty's data folder: one that the page exported, or one that a user made.

use super::{
    Fault, Room,
    zip_file::{fault, member},
};
use crate::{Error, Result, storage::Format};
use std::{collections::BTreeSet, io::Cursor};
use zip::ZipArchive;

const MOST_BYTES: usize = 256 << 20;
const MOST_FILES: usize = 65_535;
const LARGEST_SAMPLED: usize = 64 << 10;
const LONGEST_PATH: usize = 1024;

/// A folder that holds one of these is a data folder.
const OWN_FOLDERS: [&str; 6] = ["adventure", "cpm", "master", "rogue", "terminals", "wf"];
const OWN_FILES: [&str; 2] = ["config.toml", "DDAY.DAT"];

/// The files of a data folder.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct DataFolder {
    /// Each file's name in a [`Storage`](crate::hosting::Storage), and its bytes.
    pub files: Vec<(String, Vec<u8>)>,
    /// The paths in the ZIP of links, and of files that are outside the data folder.
    pub left_out: Vec<String>,
}

impl DataFolder {
    /// Reads a ZIP that has the folder's contents, or has the folder at any depth. If it has the
    /// folder of the settings too, the two are joined.
    ///
    /// # Errors
    /// If it is damaged, has no data folder, has a path that leads out of it, or holds more than
    /// 256 MiB or 65,535 files. The message calls it `name`.
    pub fn from_zip(name: &str, bytes: &[u8]) -> Result<Self> {
        read(bytes).map_err(|why| Error::failure(format!("{name} {why}")))
    }

    /// Whether a ZIP that nobody has called a backup is one. Other software has folders of the same
    /// names, so it must also hold one of our stored files, or be named for glasstty.
    pub(crate) fn is_in_zip(name: &str, bytes: &[u8]) -> bool {
        let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) else { return false };
        let last_part = name.rsplit(['/', '\\']).next().unwrap_or(name);
        let is_named = last_part.to_ascii_lowercase().starts_with("glasstty");
        let paths = Vec::from_iter(
            archive.file_names_raw().map(|path| String::from_utf8_lossy(path).replace('\\', "/")),
        );
        paths.iter().enumerate().take(MOST_FILES).any(|(index, path)| {
            let Some(root) = root_of(path, b"") else { return false };
            let may_be_stored = !path[root.len()..].starts_with("cpm/");
            let mut is_stored = || {
                member(&mut archive, index, &mut Room(LARGEST_SAMPLED))
                    .is_ok_and(|bytes| Format::kind_of(&bytes).is_some())
            };
            is_named || root.ends_with("glasstty/") || may_be_stored && is_stored()
        })
    }
}

fn read(bytes: &[u8]) -> std::result::Result<DataFolder, String> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(fault).map_err(reason)?;
    if archive.len() > MOST_FILES {
        return Err(reason(Fault::TooLarge));
    }
    let (mut all, mut room) = (DataFolder::default(), Room(MOST_BYTES));
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(fault).map_err(reason)?;
        // Some of Windows' tools part folders with a backslash.
        let written = entry.name().map_err(fault).map_err(reason)?.replace('\\', "/");
        let is_link = entry.is_symlink();
        drop(entry);
        let path = safe_path(&written).ok_or_else(|| {
            format!("has the unsafe path {written:.80}; zip the data folder again from its parent")
        })?;
        if is_link {
            all.left_out.push(path);
        } else if !(written.ends_with('/') || is_litter(&path)) {
            all.files.push((path, member(&mut archive, index, &mut room).map_err(reason)?));
        }
    }
    let roots = all.files.iter().filter_map(|(path, bytes)| root_of(path, bytes));
    let roots = BTreeSet::from_iter(roots.map(String::from));
    if roots.is_empty() {
        return Err(
            "holds none of glasstty's saves or settings; check that it is the right file".into()
        );
    }
    let mut folder = DataFolder { files: Vec::new(), left_out: all.left_out };
    for (path, bytes) in all.files {
        let start = part_starts(&path).find(|&start| roots.contains(&path[..start]));
        match start {
            // On Windows, a colon could name a drive.
            Some(start) if !path[start..].contains(':') => {
                folder.files.push((path[start..].into(), bytes))
            }
            _ => folder.left_out.push(path),
        }
    }
    Ok(folder)
}

fn reason(fault: Fault) -> String {
    String::from(match fault {
        Fault::TooLarge => "holds more than the limit of 256 MiB or 65,535 files; zip it in parts",
        Fault::UnknownMethod => {
            "has a password, or is packed in an unknown way; zip it again plainly"
        }
        _ => "is damaged or is no ZIP; make it again",
    })
}

/// The path without its empty parts and its `.`. `None` if it could lead out of the folder.
fn safe_path(written: &str) -> Option<String> {
    let parts = Vec::from_iter(written.split('/').filter(|part| !matches!(*part, "" | ".")));
    let is_absolute = matches!(written.as_bytes(), [b'/', ..] | [_, b':', ..]);
    let is_odd = written.len() > LONGEST_PATH || written.contains(char::is_control);
    (!(is_absolute || is_odd || parts.contains(&".."))).then(|| parts.join("/"))
}

/// Locks, unfinished writes, and the notes that file managers leave.
fn is_litter(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    path.starts_with("__MACOSX/")
        || path.ends_with("adventure/lock")
        || matches!(name, "" | ".DS_Store" | ".room" | ".trial")
        || name.starts_with('.') && (name.ends_with(".lock") || name.ends_with(".tmp"))
}

fn part_starts(path: &str) -> impl Iterator<Item = usize> {
    std::iter::once(0).chain(path.match_indices('/').map(|(slash, _)| slash + 1))
}

/// The start of the path that is a data folder, if this file shows that.
fn root_of<'a>(path: &'a str, bytes: &[u8]) -> Option<&'a str> {
    let is_own = |&start: &usize| match path[start..].split_once('/') {
        Some((folder, _)) => OWN_FOLDERS.contains(&folder),
        None => OWN_FILES.contains(&&path[start..]) || Format::kind_of(bytes).is_some(),
    };
    part_starts(path).find(is_own).map(|start| &path[..start])
}
