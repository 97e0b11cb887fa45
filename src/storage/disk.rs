//! The real file system.

use super::{
    Entry, FileStatus, FileVersion, Files, GrowingFile, Lock, Piece, ROOM_FOR_A_SAVE, WriteBehind,
    disk_pieces, file_uses, files::within_limit, folder_of, replacement::Replacement,
    write_behind::WriterThread,
};
use std::{
    ffi::OsString,
    fs::{self, File, TryLockError},
    hash::{DefaultHasher, Hash, Hasher},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, MetadataExt};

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

    fn write_many(
        &self,
        folder: &Path,
        files: &[(&str, &[u8])],
        model: Option<&Path>,
    ) -> io::Result<()> {
        // Each holds a descriptor, and macOS allows a process 256.
        const MOST_OPEN: usize = 64;
        for batch in files.chunks(MOST_OPEN) {
            let begin = |(name, bytes): &(&str, &[u8])| {
                file_uses::note(&folder.join(name));
                let replacement = Replacement::begin(&folder.join(name))?;
                model.inspect(|model| self.copy_permissions(model, replacement.temporary_path()));
                replacement.file().write_all(bytes).map(|()| replacement)
            };
            let replacements = batch.iter().map(begin).collect::<io::Result<Vec<_>>>()?;
            // The first wait stores what the system has noted of all of them.
            replacements.iter().try_for_each(|replacement| replacement.file().sync_all())?;
            replacements.into_iter().try_for_each(Replacement::finish)?;
        }
        files.first().inspect(|(name, _)| sync_folder_of(&folder.join(name)));
        Ok(())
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

    fn status(&self, path: &Path) -> io::Result<Option<FileStatus>> {
        use io::ErrorKind::{NotADirectory, NotFound};
        let found = match fs::symlink_metadata(path) {
            Err(cause) if matches!(cause.kind(), NotFound | NotADirectory) => return Ok(None),
            found => found?,
        };
        #[cfg(unix)]
        let (inode, is_private, has_hard_links) =
            (found.ino(), found.mode() & 0o077 == 0, found.nlink() > 1);
        #[cfg(not(unix))]
        let (inode, is_private, has_hard_links) = (0, false, false);
        let mut hasher = DefaultHasher::new();
        (inode, found.modified().ok()).hash(&mut hasher);
        Ok(Some(FileStatus {
            entry: classify(found.file_type()),
            version: FileVersion { size: found.len(), hash: hasher.finish() },
            is_read_only: found.permissions().readonly(),
            is_private,
            has_hard_links,
        }))
    }

    fn read_start(&self, path: &Path, length: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(length);
        File::open(path)?.take(length as u64).read_to_end(&mut bytes).map(|_| bytes)
    }

    fn create_file(&self, path: &Path) -> io::Result<Box<dyn GrowingFile>> {
        Ok(Box::new(disk_pieces::GrowingDiskFile::create(path)?))
    }

    fn patch(&self, path: &Path, pieces: &[Piece], length: Option<u64>) -> io::Result<()> {
        file_uses::note(path);
        disk_pieces::patch(path, pieces, length)
    }

    fn copy(&self, from: &Path, to: &Path) -> io::Result<()> {
        file_uses::note(from);
        let (mut source, mut copy) = (File::open(from)?, File::create_new(to)?);
        self.copy_permissions(from, to);
        io::copy(&mut source, &mut copy)?;
        let _ = source.metadata().and_then(|found| copy.set_modified(found.modified()?));
        copy.sync_all()
    }

    fn move_file(&self, from: &Path, to: &Path) -> io::Result<()> {
        file_uses::note(to);
        // Otherwise a power cut could leave neither file. A read-only one was not just written.
        if self.entry(to).is_some()
            && let Ok(file) = File::options().write(true).open(from)
        {
            file.sync_all()?;
        }
        fs::rename(from, to)
    }

    fn copy_permissions(&self, from: &Path, to: &Path) {
        let Ok(model) = fs::metadata(from) else { return };
        #[cfg(unix)]
        let _ = std::os::unix::fs::chown(to, Some(model.uid()), Some(model.gid()))
            .or_else(|_| std::os::unix::fs::chown(to, None, Some(model.gid())));
        let _ = fs::set_permissions(to, model.permissions());
    }

    #[cfg(unix)]
    fn create_private_folder(&self, path: &Path) -> io::Result<()> {
        fs::DirBuilder::new().mode(0o700).create(path)
    }

    fn remove_empty_folder(&self, path: &Path) {
        let _ = fs::remove_dir(path);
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
