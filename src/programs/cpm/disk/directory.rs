//! Which of the host's names each CP/M name stands for.
//!
//! A folder is listed once, and again only when another program has changed it. Paths are made only
//! from such a listing or from a name that [`FileName::is_safe`], and links are never followed.

use super::name::FileName;
use crate::storage::{Entry, FileStatus, FileVersion, Files};
use std::{
    collections::BTreeMap,
    io,
    ops::Bound,
    path::{Path, PathBuf},
    rc::Rc,
};

/// CP/M's commands stop at user 15, but its BDOS takes these.
pub(super) const USERS: u8 = 32;

/// A file on a drive, as CP/M names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FileId {
    pub user: u8,
    pub name: FileName,
}

/// A file on a drive, as the host names it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct HostName {
    pub user: u8,
    pub name: String,
}

impl HostName {
    pub fn path(&self, drive: &Path) -> PathBuf {
        user_folder(drive, self.user).join(&self.name)
    }

    /// Its path, once its user area has a folder.
    pub fn prepared_path(&self, files: &dyn Files, drive: &Path) -> io::Result<PathBuf> {
        if self.user != 0 {
            ensure_folder(files, &user_folder(drive, self.user))?;
        }
        Ok(self.path(drive))
    }
}

/// Creates a folder unless it is there. A link to one will not do.
pub(super) fn ensure_folder(files: &dyn Files, folder: &Path) -> io::Result<()> {
    match files.status(folder)? {
        None => files.create_folder(folder),
        Some(status) if status.entry == Entry::Folder => Ok(()),
        Some(_) => {
            let reason = format!("{} is not a folder", folder.display());
            Err(io::Error::new(io::ErrorKind::NotADirectory, reason))
        }
    }
}

pub(super) fn user_folder(drive: &Path, user: u8) -> PathBuf {
    if user == 0 { drive.into() } else { drive.join(user.to_string()) }
}

#[derive(Default)]
struct UserArea {
    /// A name stays when its file goes. An editor saves by renaming a new file to the old one's
    /// name, and `notes.txt` should not become `NOTES.TXT`.
    spellings: BTreeMap<FileName, String>,
    /// The folder's version when it was listed, if it has versions.
    version: Option<FileVersion>,
    is_listed: bool,
    /// A file or a link has the name of the area's folder.
    is_blocked: bool,
}

pub(super) struct Directory {
    files: Rc<dyn Files>,
    folder: PathBuf,
    /// The same folder, by a path with no links.
    pub resolved: PathBuf,
    areas: [UserArea; USERS as usize],
}

impl Directory {
    pub fn new(files: Rc<dyn Files>, folder: &Path) -> Self {
        let resolved = files.resolve(folder).unwrap_or_else(|_| folder.into());
        Self { files, folder: folder.into(), resolved, areas: Default::default() }
    }

    fn area(&mut self, user: u8) -> &mut UserArea {
        &mut self.areas[usize::from(user)]
    }

    fn folder_status(&self, user: u8) -> io::Result<Option<FileStatus>> {
        self.files.status(&user_folder(&self.resolved, user))
    }

    /// Lists the user's folder again if it has changed.
    pub fn refresh(&mut self, user: u8) -> io::Result<()> {
        let status = self.folder_status(user)?;
        let version = status.map(|status| status.version);
        if self.area(user).is_listed && self.area(user).version == version {
            return Ok(());
        }
        let is_blocked = status.is_some_and(|status| status.entry != Entry::Folder);
        let listing = match self.files.list(&user_folder(&self.folder, user)) {
            _ if is_blocked => Vec::new(),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Vec::new(),
            listing => listing?,
        };
        let area = self.area(user);
        // Of names that differ only in case, a file wins, then the one in use, then the first.
        let mut listed = BTreeMap::new();
        for (host, entry) in listing {
            let Some(name) = FileName::from_host(&host) else { continue };
            let host = host.to_string_lossy().into_owned();
            let rank = (entry == Entry::File, area.spellings.get(&name) == Some(&host));
            if listed.get(&name).is_none_or(|(best, _)| rank > *best) {
                listed.insert(name, (rank, host));
            }
        }
        area.spellings.extend(listed.into_iter().map(|(name, (_, host))| (name, host)));
        (area.version, area.is_listed, area.is_blocked) = (version, true, is_blocked);
        Ok(())
    }

    /// After a `refresh` and a change of our own, spares the next `refresh` a listing.
    pub fn note_own_change(&mut self, user: u8) {
        let status = self.folder_status(user).ok().flatten();
        self.area(user).version = status.map(|status| status.version);
    }

    pub fn list_again(&mut self, user: u8) {
        self.area(user).is_listed = false;
    }

    /// Folders that have no versions are listed again when they are next needed.
    pub fn expect_changes(&mut self) {
        self.areas.iter_mut().for_each(|area| area.is_listed &= area.version.is_some());
    }

    /// What has this name on the host, which need not be a file.
    pub fn status(&mut self, id: FileId) -> io::Result<Option<FileStatus>> {
        if !id.name.is_safe() {
            return Ok(None);
        }
        self.refresh(id.user)?;
        if self.area(id.user).is_blocked {
            return Ok(None);
        }
        let status = self.files.status(&self.path(id))?;
        if status.is_some() && !self.area(id.user).spellings.contains_key(&id.name) {
            self.add(id);
        }
        Ok(status)
    }

    /// Makes room for a file that the host does not have yet.
    pub fn add(&mut self, id: FileId) {
        self.area(id.user).spellings.entry(id.name).or_insert_with(|| id.name.to_string());
    }

    pub fn host_name(&self, id: FileId) -> HostName {
        let spelling = self.areas[usize::from(id.user)].spellings.get(&id.name);
        HostName { user: id.user, name: spelling.cloned().unwrap_or_else(|| id.name.to_string()) }
    }

    pub fn path(&self, id: FileId) -> PathBuf {
        self.host_name(id).path(&self.folder)
    }

    /// The next name that fits a pattern, as last listed. Its file may have gone.
    pub fn next_match(&self, pattern: FileId, after: Option<FileName>) -> Option<FileId> {
        let (first, last) = pattern.name.range();
        let start = match after {
            Some(after) if after >= last => return None,
            Some(after) if after >= first => Bound::Excluded(after),
            _ => Bound::Included(first),
        };
        let names = &self.areas[usize::from(pattern.user)].spellings;
        let mut names = names.range((start, Bound::Included(last))).map(|(&name, _)| name);
        names.find(|name| name.matches(&pattern.name)).map(|name| FileId { name, ..pattern })
    }
}
