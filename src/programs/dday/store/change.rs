//! Changing files so that nothing is lost.
//!
//! Under a lock, each file about to be replaced or deleted is backed up. A change to several files
//! then lists them in a journal, makes the changes, and removes the journal. Whoever finds a
//! journal, at once or after a power cut, puts the old files back.

use super::{FileResult, backups::Backups, folder::Folder};
use crate::{
    Error,
    storage::{Format, Lock},
};
use serde::{Deserialize, Serialize};
use std::{
    collections::BTreeMap,
    ffi::{OsStr, OsString},
    path::{Path, PathBuf},
};

const JOURNAL: &str = "DDAY.JNL";
const JOURNAL_FORMAT: Format = Format { kind: "dday-journal", version: 1 };

/// A file's name, and its new contents or `None` to delete it.
pub(super) type FileChange = (OsString, Option<Vec<u8>>);

/// How to take back one step.
#[derive(Serialize, Deserialize)]
struct Undo {
    file: String,
    /// The backup of what it held; `None` if it is new.
    backup: Option<String>,
    /// The checksum of what the step writes; `None` if it deletes.
    written: Option<u32>,
}

/// A folder that keeps backups, with other running copies shut out of it.
pub(super) struct Locked<'a> {
    pub home: Folder<'a>,
    _locks: Vec<Lock>,
}

impl<'a> Locked<'a> {
    /// Locks `home` and `others`, and takes back any change that was left half done.
    pub fn new(home: Folder<'a>, others: &[&Folder]) -> FileResult<Self> {
        // Every copy locks in the same order, so that no two wait for each other.
        let mut folders = BTreeMap::new();
        for &folder in others.iter().chain([&&home]) {
            folders.insert(folder.real_path()?, folder);
        }
        let locks = folders.iter().map(|(path, folder)| {
            folder.files.lock_folder(path).map_err(|cause| folder.failed("lock", path, &cause))
        });
        let locked = Self { _locks: locks.collect::<FileResult<_>>()?, home };
        locked.recover()?;
        Ok(locked)
    }

    /// Changes one file in any locked folder. Returns where its old contents went.
    pub fn change_one(&self, folder: &Folder, step: FileChange) -> FileResult<Option<PathBuf>> {
        let (name, new) = step;
        let old = folder.read(&name)?;
        let backup = self.back_up(folder, &name, old.as_deref())?;
        if old != new {
            folder.put(&name, new.as_deref())?;
        }
        let Some(backup) = backup else { return Ok(None) };
        let backups = Backups::under(&self.home)?;
        backups.prune(&label(folder, &name));
        Ok(Some(backups.0.path.join(backup)))
    }

    /// Changes files in `home`, all or none. Returns where the first one's old contents went.
    pub fn change(&self, steps: Vec<FileChange>) -> FileResult<Option<PathBuf>> {
        let home = &self.home;
        let steps = match <[FileChange; 1]>::try_from(steps) {
            Ok([only]) => return self.change_one(home, only),
            Err(steps) => steps,
        };
        let backups = Backups::under(home)?;
        let mut journal = Vec::new();
        for (name, new) in &steps {
            journal.push(Undo {
                file: name.to_string_lossy().into(),
                backup: self.back_up(home, name, home.read(name)?.as_deref())?,
                written: new.as_deref().map(crc32fast::hash),
            });
        }
        home.put(JOURNAL.as_ref(), Some(&JOURNAL_FORMAT.seal(&journal)?))?;
        let done = steps.iter().try_for_each(|(name, new)| home.put(name, new.as_deref()));
        if let Err(failure) = done.and_then(|()| home.put(JOURNAL.as_ref(), None)) {
            // If this fails as well the journal stays, and the next lock tries again.
            let _ = self.recover();
            return Err(failure);
        }
        steps.iter().for_each(|(name, _)| backups.prune(&label(home, name)));
        let first = journal.into_iter().next().and_then(|undo| undo.backup);
        Ok(first.map(|backup| backups.0.path.join(backup)))
    }

    fn back_up(
        &self,
        from: &Folder,
        name: &OsStr,
        old: Option<&[u8]>,
    ) -> FileResult<Option<String>> {
        old.map(|old| Backups::under(&self.home)?.keep(&label(from, name), old)).transpose()
    }

    fn recover(&self) -> FileResult<()> {
        let home = &self.home;
        let Some(sealed) = home.read(JOURNAL.as_ref())? else { return Ok(()) };
        let path = home.path.join(JOURNAL);
        let journal: Vec<Undo> = JOURNAL_FORMAT.open(&sealed, &path)?;
        let is_plain = |name: &String| Path::new(name).file_name() == Some(name.as_ref());
        if !journal.iter().all(|undo| is_plain(&undo.file) && undo.backup.iter().all(is_plain)) {
            return Err(Format::damaged(&path).into());
        }
        // Restore old files before deleting new ones, so that a renamed game always exists.
        let (replaced, created): (Vec<_>, _) =
            journal.iter().partition(|undo| undo.backup.is_some());
        replaced.into_iter().chain(created).try_for_each(|undo| self.take_back(undo, &path))?;
        home.put(JOURNAL.as_ref(), None)
    }

    fn take_back(&self, undo: &Undo, journal: &Path) -> FileResult<()> {
        let (home, file) = (&self.home, OsStr::new(&undo.file));
        let now = home.read(file)?;
        // Either the step never happened, or the user has put something else there since.
        if now.as_deref().map(crc32fast::hash) != undo.written {
            return Ok(());
        }
        let old = match &undo.backup {
            None => None,
            Some(name) => {
                let backups = Backups::under(home)?.0;
                Some(backups.read(name.as_ref())?.ok_or_else(|| {
                    Error::failure(format!(
                        "a change to {} was cut short, and its backup {} is gone; \
                         delete {} to keep the files as they are",
                        undo.file,
                        backups.path.join(name).display(),
                        journal.display()
                    ))
                })?)
            }
        };
        if old == now { Ok(()) } else { home.put(file, old.as_deref()) }
    }
}

/// What a file's backups are called. A floppy's slots are counted apart from the computer's.
fn label(folder: &Folder, name: &OsStr) -> String {
    let name = name.to_string_lossy().to_ascii_uppercase();
    folder.floppy.map_or(name.clone(), |drive| format!("{}-{name}", drive.letter()))
}
