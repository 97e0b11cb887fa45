//! The real file system.

use super::{
    Entry, FileDetails, Files, Lock, ROOM_FOR_A_SAVE, WriteBehind, file_uses, files::within_limit,
    folder_of, replacement::Replacement, write_behind::WriterThread,
};
use std::{
    ffi::OsString,
    fs::{self, File, TryLockError},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

pub(crate) struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        file_uses::note_read(path)?;
        let mut bytes = Vec::new();
        File::open(path)?.take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
        within_limit(bytes, limit)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        file_uses::note(path);
        let replacement = Replacement::begin(path)?;
        replacement.file().write_all(bytes)?;
        replacement.file().sync_all()?;
        replacement.finish().map(|()| sync_folder_of(path))
    }

    fn write_behind(&self, path: &Path) -> Option<Box<dyn WriteBehind>> {
        Some(Box::new(WriterThread::start(path.into()).ok()?))
    }

    fn check_room(&self, folder: &Path) -> io::Result<()> {
        self.create_folder(folder)?;
        Replacement::begin(&folder.join("trial"))?.file().write_all(&[0; ROOM_FOR_A_SAVE])
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        file_uses::note(to);
        fs::rename(from, to).map(|()| sync_folder_of(to))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        fs::create_dir_all(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, Entry)>> {
        let mut entries = fs::read_dir(folder)?
            .map(|entry| {
                entry.and_then(|entry| Ok((entry.file_name(), classify(entry.file_type()?))))
            })
            .collect::<io::Result<Vec<_>>>()?;
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(entries)
    }

    fn entry(&self, path: &Path) -> Option<Entry> {
        fs::symlink_metadata(path).ok().map(|metadata| classify(metadata.file_type()))
    }

    fn details(&self, path: &Path) -> io::Result<FileDetails> {
        let found = fs::metadata(path)?;
        Ok(FileDetails { size: found.len(), is_read_only: found.permissions().readonly() })
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        dunce::canonicalize(path)
    }

    fn home_folder(&self) -> Option<PathBuf> {
        etcetera::home_dir().ok()
    }

    fn lock(&self, path: &Path) -> io::Result<Lock> {
        let file = open_lock(path)?;
        file.lock()?;
        Ok(Lock::new(file))
    }

    fn lock_folder(&self, folder: &Path) -> io::Result<Lock> {
        let lock_file = folder.join(".glasstty.lock");
        #[cfg(windows)]
        return super::windows::lock_with_temporary_file(&lock_file);
        #[cfg(not(windows))]
        File::open(folder)
            .and_then(|itself| itself.lock().map(|()| Lock::new(itself)))
            .or_else(|_| self.lock(&lock_file))
    }

    fn try_lock(&self, path: &Path) -> io::Result<Option<Lock>> {
        let file = open_lock(path)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Lock::new(file))),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(cause)) => Err(cause),
        }
    }
}

/// Whether the name stands for a device or a pipe.
pub(crate) fn is_device(path: &Path) -> bool {
    #[cfg(windows)]
    return super::windows::is_device_name(path);
    #[cfg(not(windows))]
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// So that after a power cut a backup is there if the change that followed it is. Not every
/// system can do this.
fn sync_folder_of(path: &Path) {
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}

fn open_lock(path: &Path) -> io::Result<File> {
    File::options().create(true).truncate(false).write(true).open(path)
}

fn classify(kind: fs::FileType) -> Entry {
    match kind {
        _ if kind.is_symlink() => Entry::Link,
        _ if kind.is_dir() => Entry::Folder,
        _ if kind.is_file() => Entry::File,
        _ => Entry::Other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_up_to_the_limit_and_no_further() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        Disk.write(&path, b"12345").unwrap();
        assert_eq!(Disk.read(&path, 5).unwrap(), b"12345");
        assert_eq!(Disk.read(&path, 4).unwrap_err().kind(), io::ErrorKind::FileTooLarge);
        assert_eq!(Disk.list(folder.path()).unwrap(), [("file".into(), Entry::File)]);
    }

    #[test]
    fn a_lock_keeps_others_out_until_dropped() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("lock");
        let held = Disk.lock(&path).unwrap();
        assert!(Disk.try_lock(&path).unwrap().is_none());
        drop(held);
        drop(Disk.lock(&path).unwrap());
    }

    #[cfg(unix)]
    #[test]
    fn rewriting_keeps_the_mode() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        fs::write(&path, "old").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        Disk.write(&path, b"new").unwrap();
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
