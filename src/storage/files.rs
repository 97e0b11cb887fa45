//! The file system as programs see it, so that a test can make any step fail.

use crate::{Error, Result, text};
use std::{
    any::Any,
    ffi::OsString,
    io,
    path::{Path, PathBuf},
};

/// The most that a key script, puzzle list, database or save may hold.
pub(crate) const DATA_LIMIT: u64 = 16 << 20;

/// More than a saved game takes.
pub(crate) const ROOM_FOR_A_SAVE: usize = 64 << 10;

/// What a name in a folder stands for. Links are not followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    File,
    Folder,
    Link,
    Other,
}

/// What can be known of a file without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FileDetails {
    pub size: u64,
    pub is_read_only: bool,
}

/// Keeps other running copies out until it is dropped.
#[must_use]
pub(crate) struct Lock {
    _held: Box<dyn Any>,
}

impl Lock {
    /// Dropping `held` must release the lock.
    pub fn new(held: impl Any) -> Self {
        Self { _held: Box::new(held) }
    }
}

/// Makes a file's bytes when they are needed. `None` leaves the file as it is.
pub(crate) type Contents = Box<dyn FnOnce() -> Option<Vec<u8>> + Send>;

/// Rewrites one file shortly after each change. Dropping it completes the last write.
pub(crate) trait WriteBehind {
    /// Takes the place of any contents that are still waiting.
    fn replace(&mut self, contents: Contents);
}

pub(crate) trait Files {
    /// The whole file; `FileTooLarge` if it holds more than `limit` bytes.
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>>;

    /// Writes the file whole or not at all, keeping its permissions. The folder must exist.
    /// A link at `path` is replaced, not written through.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// A way to write `path` often without waiting, if writing here is slow.
    fn write_behind(&self, _path: &Path) -> Option<Box<dyn WriteBehind>> {
        None
    }

    /// Creates the folder, and fails if a saved game could not be written in it now.
    fn check_room(&self, _folder: &Path) -> io::Result<()> {
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    fn remove(&self, path: &Path) -> io::Result<()>;

    /// Creates the folder and every missing level above it.
    fn create_folder(&self, path: &Path) -> io::Result<()>;

    /// The folder's entries, sorted by name.
    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, Entry)>>;

    /// What stands at `path`, if anything.
    fn entry(&self, path: &Path) -> Option<Entry>;

    fn details(&self, path: &Path) -> io::Result<FileDetails> {
        Ok(FileDetails { size: self.read(path, DATA_LIMIT)?.len() as u64, is_read_only: false })
    }

    /// The absolute path with every link followed.
    fn resolve(&self, path: &Path) -> io::Result<PathBuf>;

    /// What `~` stands for.
    fn home_folder(&self) -> Option<PathBuf> {
        None
    }

    /// Waits for the lock file at `path`, creating it if need be.
    fn lock(&self, path: &Path) -> io::Result<Lock>;

    /// Waits for a lock on a folder that is not ours, leaving no file in it where that can be done.
    fn lock_folder(&self, folder: &Path) -> io::Result<Lock> {
        self.lock(&folder.join(".glasstty.lock"))
    }

    /// Takes the lock file at `path`; `None` if another copy holds it.
    fn try_lock(&self, path: &Path) -> io::Result<Option<Lock>>;

    /// Like `lock_folder`, creating the folder first, with a message for the user.
    fn create_and_lock_folder(&self, folder: &Path) -> Result<Lock> {
        let locked = self.create_folder(folder).and_then(|()| self.lock_folder(folder));
        locked.map_err(|cause| Error::file("write in", folder, &cause))
    }

    /// Like `read`, with a message for the user.
    fn load(&self, path: &Path, limit: u64) -> Result<Vec<u8>> {
        self.read(path, limit).map_err(|cause| Error::file("read", path, &cause))
    }

    /// The text of a file that people edit, in a format that has no comments.
    fn load_text(&self, path: &Path, limit: u64) -> Result<String> {
        text::decode_file(&self.load(path, limit)?, path.display(), |line| line)
    }

    /// Like `write`, creating the folder first, with a message for the user.
    fn store(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let written = folder
            .map_or(Ok(()), |folder| self.create_folder(folder))
            .and_then(|()| self.write(path, bytes));
        written.map_err(|cause| Error::file("write", path, &cause))
    }
}

pub(super) fn within_limit(bytes: Vec<u8>, limit: u64) -> io::Result<Vec<u8>> {
    if bytes.len() as u64 <= limit {
        return Ok(bytes);
    }
    let size =
        if limit >= 1 << 20 { format!("{} MiB", limit >> 20) } else { format!("{limit} bytes") };
    Err(io::Error::new(
        io::ErrorKind::FileTooLarge,
        format!("it is larger than the limit of {size}"),
    ))
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
