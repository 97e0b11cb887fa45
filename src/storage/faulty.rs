//! A file system for tests that fails at a chosen step.

use super::{Disk, Entry, FileStatus, Files, GrowingFile, Lock, Piece};
use std::{
    cell::Cell,
    ffi::OsString,
    io,
    ops::Range,
    path::{Path, PathBuf},
    rc::Rc,
};

/// The real disk, except that the changes numbered in a range (from 0) fail and change nothing.
#[derive(Clone)]
pub struct Faulty {
    failing: Range<usize>,
    changes: Rc<Cell<usize>>,
}

impl Faulty {
    pub fn new(failing: Range<usize>) -> Self {
        Self { failing, changes: Rc::default() }
    }

    /// How many writes, renames, removals and new folders were tried.
    pub fn changes(&self) -> usize {
        self.changes.get()
    }

    fn change(&self) -> io::Result<()> {
        let number = self.changes.replace(self.changes.get() + 1);
        if self.failing.contains(&number) { Err(io::ErrorKind::StorageFull.into()) } else { Ok(()) }
    }
}

impl Files for Faulty {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        Disk.read(path, limit)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.change().and_then(|()| Disk.write(path, bytes))
    }

    fn check_room(&self, folder: &Path) -> io::Result<()> {
        Disk.check_room(folder)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.change().and_then(|()| Disk.rename(from, to))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.change().and_then(|()| Disk.remove(path))
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        self.change().and_then(|()| Disk.create_folder(path))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, Entry)>> {
        Disk.list(folder)
    }

    fn entry(&self, path: &Path) -> Option<Entry> {
        Disk.entry(path)
    }

    fn status(&self, path: &Path) -> io::Result<Option<FileStatus>> {
        Disk.status(path)
    }

    fn create_file(&self, path: &Path) -> io::Result<Box<dyn GrowingFile>> {
        let file = self.change().and_then(|()| Disk.create_file(path))?;
        Ok(Box::new(FaultyFile { faults: self.clone(), file }))
    }

    fn patch(&self, path: &Path, pieces: &[Piece], length: Option<u64>) -> io::Result<()> {
        self.change().and_then(|()| Disk.patch(path, pieces, length))
    }

    fn copy(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.change().and_then(|()| Disk.copy(from, to))
    }

    fn move_file(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.change().and_then(|()| Disk.move_file(from, to))
    }

    fn remove_empty_folder(&self, path: &Path) {
        Disk.remove_empty_folder(path);
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        Disk.resolve(path)
    }

    fn lock(&self, path: &Path) -> io::Result<Lock> {
        Disk.lock(path)
    }

    fn lock_folder(&self, folder: &Path) -> io::Result<Lock> {
        Disk.lock_folder(folder)
    }

    fn try_lock(&self, path: &Path) -> io::Result<Option<Lock>> {
        Disk.try_lock(path)
    }
}

struct FaultyFile {
    faults: Faulty,
    file: Box<dyn GrowingFile>,
}

impl GrowingFile for FaultyFile {
    fn write_at(&mut self, piece: Piece) -> io::Result<()> {
        self.faults.change().and_then(|()| self.file.write_at(piece))
    }

    fn reserve(&mut self, piece: Piece) -> io::Result<()> {
        self.faults.change().and_then(|()| self.file.reserve(piece))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.faults.change().and_then(|()| self.file.flush())
    }
}
