//! Storage that a host supplies as named byte strings, and the folders that programs see in it.

use super::{
    Entry, FileStatus, FileVersion, Files, GrowingFile, Lock, Piece, ROOM_FOR_A_SAVE,
    flat_pieces::GrowingStoredFile, put_piece, within_limit,
};
use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    ffi::OsString,
    io::{self, ErrorKind},
    path::{Component, Path, PathBuf},
    rc::Rc,
};

/// Where a host keeps saves, scores and settings.
///
/// A name is a relative path with `/` between its parts, such as `rogue/scores`. There are no
/// folders to create. Programs show an error's text to the user, and suggest freeing space if its
/// kind is [`StorageFull`](ErrorKind::StorageFull).
///
/// Storage that several machines can reach at once must also implement the three locking methods.
/// Locks have names of their own, and must not outlive a holder that crashes.
pub trait Storage {
    /// `None` if nothing has that name.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;

    /// Stores all of the bytes, or fails and leaves what was there.
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()>;

    /// Succeeds too if nothing has that name.
    fn remove(&self, name: &str) -> io::Result<()>;

    /// Every name in use, in any order.
    fn names(&self) -> io::Result<Vec<String>>;

    /// Enough names to tell whether `name` is a file or a folder. For `a/b` those are `a` and `a/b`
    /// if they are in use, and one that starts with `a/b/` if any does. Other names in use do no harm.
    ///
    /// The default gives every name. Each write asks, so implement this if there may be hundreds.
    fn names_around(&self, _name: &str) -> io::Result<Vec<String>> {
        self.names()
    }

    /// Puts each piece at its offset in what has that name, and then cuts that to any `length`. It
    /// does all of this or none. A gap holds zeros.
    ///
    /// The default rewrites the whole. Implement this and the next method if that is too slow for a
    /// CP/M program that makes many small changes to a large file.
    fn patch(&self, name: &str, pieces: &[(u64, &[u8])], length: Option<u64>) -> io::Result<()> {
        let mut contents = self.read(name)?.ok_or_else(not_found)?;
        pieces.iter().for_each(|&piece| put_piece(&mut contents, piece));
        contents.truncate(length.map_or(usize::MAX, |length| length as usize));
        self.write(name, &contents)
    }

    /// The size of what has that name, and a number that differs once its contents do.
    fn size_and_stamp(&self, name: &str) -> io::Result<Option<(u64, u64)>> {
        Ok(self.read(name)?.map(|bytes| (bytes.len() as u64, crc32fast::hash(&bytes).into())))
    }

    /// Waits for a lock. Its holder keeps it only for a few reads and writes.
    fn lock(&self, _name: &str) -> io::Result<()> {
        Ok(())
    }

    /// Takes a lock, unless another machine has it. It may be kept for a whole game.
    fn try_lock(&self, _name: &str) -> io::Result<bool> {
        Ok(true)
    }

    /// Gives back a lock that this machine took.
    fn unlock(&self, _name: &str) {}
}

/// A [`Storage`] as a file system. Its root is the home and the working folder too.
pub(crate) struct StorageFiles {
    storage: Rc<dyn Storage>,
    /// A folder that is empty exists only here, for the rest of the run.
    created: RefCell<BTreeSet<String>>,
    held: Rc<RefCell<BTreeSet<String>>>,
}

impl StorageFiles {
    pub fn new(storage: impl Storage + 'static) -> Self {
        Self { storage: Rc::new(storage), created: RefCell::default(), held: Rc::default() }
    }

    /// Adds the names of created folders, with a `/` after each.
    fn with_created_folders(&self, mut names: Vec<String>) -> Vec<String> {
        names.extend(self.created.borrow().iter().map(|folder| as_prefix(folder)));
        names
    }

    fn find(&self, name: &str) -> io::Result<Option<Entry>> {
        find_among(&self.with_created_folders(self.storage.names_around(name)?), name)
    }

    fn hold(&self, name: String) -> Lock {
        self.held.borrow_mut().insert(name.clone());
        Lock::new(HeldLock { name, storage: Rc::clone(&self.storage), held: Rc::clone(&self.held) })
    }
}

impl Files for StorageFiles {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let name = name_of(path);
        match self.storage.read(&name)? {
            Some(bytes) => within_limit(bytes, limit),
            None if self.find(&name)?.is_some() => Err(ErrorKind::IsADirectory.into()),
            None => Err(not_found()),
        }
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let name = name_of(path);
        match self.find(&name)? {
            Some(Entry::Folder) => Err(ErrorKind::IsADirectory.into()),
            _ => self.storage.write(&name, bytes),
        }
    }

    fn check_room(&self, folder: &Path) -> io::Result<()> {
        let trial = folder.join(".trial");
        self.create_folder(folder)?;
        self.write(&trial, &vec![0; ROOM_FOR_A_SAVE])?;
        self.storage.remove(&name_of(&trial))
    }

    /// Cut short, it leaves the file under both names.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let bytes = self.read(from, u64::MAX)?;
        if name_of(from) == name_of(to) {
            return Ok(());
        }
        self.write(to, &bytes).and_then(|()| self.storage.remove(&name_of(from)))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        let name = name_of(path);
        // Asking for the one file is quicker than listing them all.
        if self.storage.size_and_stamp(&name)?.is_some() {
            return self.storage.remove(&name);
        }
        Err(self.find(&name)?.map_or_else(not_found, |_| ErrorKind::IsADirectory.into()))
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        let name = name_of(path);
        if self.created.borrow().contains(&name) {
            return Ok(());
        } else if self.find(&name)? == Some(Entry::File) {
            return Err(ErrorKind::AlreadyExists.into());
        }
        if !name.is_empty() {
            self.created.borrow_mut().insert(name);
        }
        Ok(())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, Entry)>> {
        let (name, names) = (name_of(folder), self.with_created_folders(self.storage.names()?));
        if find_among(&names, &name)?.ok_or_else(not_found)? != Entry::Folder {
            return Err(ErrorKind::NotADirectory.into());
        }
        let prefix = as_prefix(&name);
        let inside = names.iter().filter_map(|name| name.strip_prefix(&prefix));
        let entry = |rest: &str| match rest.split_once('/') {
            Some((folder, _)) => (OsString::from(folder), Entry::Folder),
            None => (rest.into(), Entry::File),
        };
        Ok(Vec::from_iter(BTreeMap::from_iter(inside.filter(|rest| !rest.is_empty()).map(entry))))
    }

    fn entry(&self, path: &Path) -> Option<Entry> {
        self.find(&name_of(path)).ok()?
    }

    fn status(&self, path: &Path) -> io::Result<Option<FileStatus>> {
        Ok(self.storage.size_and_stamp(&name_of(path))?.map(|(size, hash)| FileStatus {
            entry: Entry::File,
            version: FileVersion { size, hash },
            is_read_only: false,
            is_private: false,
            has_hard_links: false,
        }))
    }

    fn create_file(&self, path: &Path) -> io::Result<Box<dyn GrowingFile>> {
        Ok(Box::new(GrowingStoredFile::create(Rc::clone(&self.storage), name_of(path))?))
    }

    fn patch(&self, path: &Path, pieces: &[Piece], length: Option<u64>) -> io::Result<()> {
        self.storage.patch(&name_of(path), pieces, length)
    }

    fn copy(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.storage.write(&name_of(to), &self.read(from, u64::MAX)?)
    }

    fn move_file(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.copy(from, to).and_then(|()| self.storage.remove(&name_of(from)))
    }

    fn remove_empty_folder(&self, path: &Path) {
        self.created.borrow_mut().remove(&name_of(path));
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        let name = name_of(path);
        self.find(&name)?.map(|_| name.into()).ok_or_else(not_found)
    }

    fn lock(&self, path: &Path) -> io::Result<Lock> {
        let name = name_of(path);
        if self.held.borrow().contains(&name) {
            return Err(ErrorKind::Deadlock.into());
        }
        self.storage.lock(&name).map(|()| self.hold(name))
    }

    fn try_lock(&self, path: &Path) -> io::Result<Option<Lock>> {
        let name = name_of(path);
        let is_free = !self.held.borrow().contains(&name) && self.storage.try_lock(&name)?;
        Ok(is_free.then(|| self.hold(name)))
    }
}

struct HeldLock {
    name: String,
    storage: Rc<dyn Storage>,
    held: Rc<RefCell<BTreeSet<String>>>,
}

impl Drop for HeldLock {
    fn drop(&mut self) {
        self.held.borrow_mut().remove(&self.name);
        self.storage.unlock(&self.name);
    }
}

fn find_among(names: &[String], name: &str) -> io::Result<Option<Entry>> {
    let prefix = as_prefix(name);
    if names.iter().any(|file| prefix.starts_with(&as_prefix(file)) && file != name) {
        return Err(ErrorKind::NotADirectory.into());
    }
    Ok(if name.is_empty() || names.iter().any(|other| other.starts_with(&prefix)) {
        Some(Entry::Folder)
    } else {
        names.iter().any(|file| file == name).then_some(Entry::File)
    })
}

/// No path leads out of the root, whose own name is empty.
fn name_of(path: &Path) -> String {
    let mut parts = Vec::new();
    for component in path.components() {
        match component {
            Component::Normal(part) => parts.push(part.to_string_lossy()),
            Component::ParentDir => drop(parts.pop()),
            Component::CurDir | Component::RootDir | Component::Prefix(_) => {}
        }
    }
    parts.join("/")
}

/// What the names inside a folder start with.
fn as_prefix(folder: &str) -> String {
    if folder.is_empty() { String::new() } else { format!("{folder}/") }
}

fn not_found() -> io::Error {
    io::Error::new(ErrorKind::NotFound, "No such file or directory")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Random,
        storage::{Disk, MemoryStorage, folder_of},
    };

    #[test]
    fn it_answers_as_the_disk_does() {
        const PATHS: [&str; 7] = ["a", "a/b", "./a/b/c", "a/bc", "ab", "d/e", "d"];
        let mut random = Random::new(3);
        for _ in 0..40 {
            let (root, flat) =
                (tempfile::tempdir().unwrap(), StorageFiles::new(MemoryStorage::default()));
            for step in 0..25_u8 {
                let [one, other] = [(); 2].map(|()| *random.pick(&PATHS).unwrap());
                let action = random.between(0..=3);
                let act = |files: &dyn Files, root: &Path| {
                    let (one, other) = (root.join(one), root.join(other));
                    let is_done = match action {
                        0 => files.store(&one, &[step]).is_ok(),
                        1 => files.remove(&one).is_ok(),
                        2 if files.entry(&one) != Some(Entry::Folder) => {
                            let made = files.create_folder(folder_of(&other));
                            made.and_then(|()| files.rename(&one, &other)).is_ok()
                        }
                        _ => files.create_folder(&one).is_ok(),
                    };
                    let look = |path| {
                        let path = root.join(path);
                        (files.entry(&path), files.read(&path, 9).ok(), files.list(&path).ok())
                    };
                    (is_done, PATHS.map(look), files.list(root).unwrap())
                };
                assert_eq!(
                    act(&flat, Path::new(".")),
                    act(&Disk, root.path()),
                    "{action} {one} {other}"
                );
            }
        }
    }

    #[test]
    fn a_few_names_around_one_tell_what_all_names_do() {
        let storage = MemoryStorage::default();
        let others = (0..100).map(|number| format!("a/b/{number}"));
        for name in others.chain(["a/b.c", "a/b0", "a.b", "d"].map(String::from)) {
            storage.write(&name, b"").unwrap();
        }
        for name in ["", "a", "a/b", "a/b/7", "a/b/7/8", "a/b/new", "a/b.", "d", "d/e/f", "z"] {
            let (few, all) = (storage.names_around(name).unwrap(), storage.names().unwrap());
            assert!(few.len() <= 2, "{name}");
            assert_eq!(find_among(&few, name).ok(), find_among(&all, name).ok(), "{name}");
        }
    }

    #[test]
    fn no_path_leads_out_of_the_storage() {
        for (path, name) in [("../../x", "x"), ("/etc/x", "etc/x"), ("a/../b/./c", "b/c")] {
            assert_eq!(name_of(path.as_ref()), name);
        }
    }

    #[test]
    fn a_lock_keeps_out_this_machine_and_others_until_it_is_dropped() {
        let storage = MemoryStorage::default();
        let [one, other] = [storage.clone(), storage].map(StorageFiles::new);
        let path = Path::new("game/lock");
        let held = one.lock(path).unwrap();
        assert!(one.try_lock(path).unwrap().is_none() && other.try_lock(path).unwrap().is_none());
        drop(held);
        assert!(other.try_lock(path).unwrap().is_some());
    }
}
