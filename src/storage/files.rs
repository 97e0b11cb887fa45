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

/// What can be known of a file, link or folder without opening it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FileStatus {
    pub entry: Entry,
    pub version: FileVersion,
    pub is_read_only: bool,
    /// Only its owner may use it.
    pub is_private: bool,
    pub has_hard_links: bool,
}

/// Differs once a file has been written or replaced, or a folder has gained or lost a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FileVersion {
    pub size: u64,
    /// Of the time of the last change, or else of the contents.
    pub(super) hash: u64,
}

/// Bytes, and the offset in a file at which they belong.
pub(crate) type Piece<'b> = (u64, &'b [u8]);

/// A new file that is written in pieces. A piece for which there is no room fails at once.
pub(crate) trait GrowingFile {
    /// A gap before the piece holds zeros.
    fn write_at(&mut self, piece: Piece) -> io::Result<()>;

    /// Holds the room that another file will need for this piece, until the next `flush`.
    fn reserve(&mut self, piece: Piece) -> io::Result<()>;

    /// Stores all that was written, and gives back the reserved room. More may be written later.
    fn flush(&mut self) -> io::Result<()>;

    /// Gives back what a system has few of, such as a descriptor, until the next write.
    fn rest(&mut self) {}
}

/// Ends the name of the file that holds a [`GrowingFile`]'s reserved room. A kill leaves it behind.
pub(crate) const RESERVED_ROOM: &str = ".room";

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

    /// Like `write` for each of these names in the folder, and quicker where that waits for a disk.
    /// They get the permissions of any `model`. A failure may leave some of them written.
    fn write_many(
        &self,
        folder: &Path,
        files: &[(&str, &[u8])],
        model: Option<&Path>,
    ) -> io::Result<()> {
        files.iter().try_for_each(|(name, bytes)| {
            self.write(&folder.join(name), bytes)?;
            model.inspect(|model| self.copy_permissions(model, &folder.join(name)));
            Ok(())
        })
    }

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

    /// `None` if nothing is there. Links are not followed. Storage without real folders gives
    /// `None` for a folder too.
    fn status(&self, path: &Path) -> io::Result<Option<FileStatus>>;

    /// The first `length` bytes, or all of a shorter file. This does not count as using the file.
    fn read_start(&self, path: &Path, length: usize) -> io::Result<Vec<u8>> {
        self.read(path, u64::MAX).map(|bytes| bytes[..length.min(bytes.len())].into())
    }

    /// Starts a file under a name that is not in use.
    fn create_file(&self, path: &Path) -> io::Result<Box<dyn GrowingFile>>;

    /// Writes pieces, which are in order, into the file itself, and then cuts it to `length`.
    /// If that fails, the file is put back as it was.
    fn patch(&self, path: &Path, pieces: &[Piece], length: Option<u64>) -> io::Result<()>;

    /// Copies a file to a name that is not in use, with its permissions and its time.
    fn copy(&self, from: &Path, to: &Path) -> io::Result<()>;

    /// Like `rename`, but its time does not depend on the folder, and it waits for the disk only
    /// if it replaces a file. No folder may stand at `to`.
    fn move_file(&self, from: &Path, to: &Path) -> io::Result<()>;

    /// Gives `to` the owner and permissions of `from`, where the system allows that.
    fn copy_permissions(&self, _from: &Path, _to: &Path) {}

    /// Creates one folder, which only its owner may enter.
    fn create_private_folder(&self, path: &Path) -> io::Result<()> {
        self.create_folder(path)
    }

    /// Removes the folder if it is empty.
    fn remove_empty_folder(&self, path: &Path);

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

/// Writes a piece into a file's contents. A gap before it holds zeros.
pub(crate) fn put_piece(contents: &mut Vec<u8>, (offset, bytes): Piece) {
    let (start, end) = (offset as usize, offset as usize + bytes.len());
    contents.resize(contents.len().max(end), 0);
    contents[start..end].copy_from_slice(bytes);
}

pub(crate) fn within_limit<B: AsRef<[u8]>>(bytes: B, limit: u64) -> io::Result<B> {
    if bytes.as_ref().len() as u64 <= limit {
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
