//! A copy of the game in play, for when the process is killed or the power fails.
//!
//! Each running game holds the lock of one numbered checkpoint in its program's folder. So a
//! checkpoint whose lock is free was left by a run that never ended.

use super::Machine;
use crate::{
    Error, Result,
    storage::{Contents, Files, Lock, WriteBehind, folder_of},
};
use std::{
    ffi::OsStr,
    io,
    path::{Path, PathBuf},
    rc::Rc,
};

const NAME: &str = "checkpoint-";

/// One game's checkpoint. Dropping it leaves the file for the next start, so call
/// [`discard`](Self::discard) once the game is over or has been saved.
pub(crate) struct CheckpointFile {
    files: Rc<dyn Files>,
    path: PathBuf,
    /// Before the lock, so that the last write ends while that is held.
    writer: Option<Box<dyn WriteBehind>>,
    /// `None` in a home that goes with the run, where nothing is kept.
    lock: Option<Lock>,
}

impl CheckpointFile {
    /// Those that earlier runs of `program` left, the latest first. Play may go on in them.
    pub fn abandoned(machine: &Machine, program: &str) -> Vec<Self> {
        let (files, folder) = (machine.files(), machine.data_folder(program));
        let lock = |number| Self::lock(&files, &folder, number).ok()?.filter(Self::exists);
        numbers_in(&*files, &folder).into_iter().rev().filter_map(lock).collect()
    }

    /// The checkpoint at a path that the user gave, if that is one of `program`'s own. It fails if
    /// its game is running.
    pub fn at(machine: &Machine, program: &str, path: &Path) -> Result<Option<Self>> {
        let (files, folder) = (machine.files(), machine.data_folder(program));
        let target = files.resolve(path).ok();
        let own = target.filter(|it| files.resolve(&folder).is_ok_and(|own| own == folder_of(it)));
        let Some(number) = own.and_then(|own| number_of(own.file_name()?)) else { return Ok(None) };
        let locked = Self::lock(&files, &folder, number);
        let locked = locked.map_err(|cause| Error::file("write in", &folder, &cause))?;
        locked.map(Some).ok_or_else(|| in_use(path))
    }

    /// An empty one for a game that is about to start. It fails if the folder could not take a
    /// save, which the player must hear before playing.
    pub fn fresh(machine: &Machine, program: &str) -> Result<Self> {
        let (files, folder) = (machine.files(), machine.data_folder(program));
        if machine.folders().is_throwaway() {
            return Ok(Self { files, path: folder, writer: None, lock: None });
        }
        machine.check_data_folder(program)?;
        let mut number = numbers_in(&*files, &folder).last().copied().unwrap_or(0);
        loop {
            number = number.wrapping_add(1);
            let locked = Self::lock(&files, &folder, number);
            let locked = locked.map_err(|cause| Error::file("write in", &folder, &cause))?;
            if let Some(unused) = locked.filter(|checkpoint| !checkpoint.exists()) {
                return Ok(unused);
            }
        }
    }

    /// Moves an abandoned checkpoint to the highest number, if it can.
    pub fn renumbered_as_latest(self, machine: &Machine, program: &str) -> Self {
        let highest = numbers_in(&*self.files, folder_of(&self.path)).pop();
        if highest == self.path.file_name().and_then(number_of) {
            return self;
        }
        let fresh = Self::fresh(machine, program).ok();
        fresh.filter(|fresh| self.files.rename(&self.path, &fresh.path).is_ok()).unwrap_or(self)
    }

    fn lock(files: &Rc<dyn Files>, folder: &Path, number: u32) -> io::Result<Option<Self>> {
        let path = folder.join(format!("{NAME}{number}"));
        let lock = files.try_lock(&lock_file_of(&path))?;
        let files = Rc::clone(files);
        Ok(lock.map(|lock| Self { files, path, writer: None, lock: Some(lock) }))
    }

    fn exists(&self) -> bool {
        self.files.entry(&self.path).is_some()
    }

    /// Where to read an abandoned one.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Call this whenever the game has changed. On a disk, `contents` is called on another thread
    /// within about a second, unless a later call has replaced it. A failed write is passed over,
    /// since the next may work and the game must go on.
    pub fn keep(&mut self, contents: impl FnOnce() -> Result<Vec<u8>> + Send + 'static) {
        if self.lock.is_none() {
            return;
        }
        if self.writer.is_none() {
            self.writer = self.files.write_behind(&self.path);
        }
        let contents: Contents = Box::new(|| contents().ok());
        if let Some(writer) = &mut self.writer {
            writer.replace(contents);
        } else if let Some(bytes) = contents() {
            let _ = self.files.write(&self.path, &bytes);
        }
    }

    /// Drops any write that is still waiting, and waits for one that is under way.
    pub fn stop_writing(&mut self) {
        if let Some(mut writer) = self.writer.take() {
            writer.replace(Box::new(|| None));
        }
    }

    /// Removes the file at once. A later [`keep`](Self::keep) starts it again.
    pub fn discard(&mut self) {
        self.stop_writing();
        if self.lock.is_some() && self.exists() {
            let _ = self.files.remove(&self.path);
        }
    }
}

fn number_of(file_name: &OsStr) -> Option<u32> {
    file_name.to_str()?.strip_prefix(NAME)?.parse().ok()
}

/// The file that a running game locks to keep this checkpoint for itself.
pub(crate) fn lock_file_of(checkpoint: &Path) -> PathBuf {
    let name = checkpoint.file_name().unwrap_or_default();
    checkpoint.with_file_name(format!(".{}.lock", name.display()))
}

fn numbers_in(files: &dyn Files, folder: &Path) -> Vec<u32> {
    let entries = files.list(folder).unwrap_or_default();
    let mut numbers = Vec::from_iter(entries.iter().filter_map(|(name, _)| number_of(name)));
    numbers.sort_unstable();
    numbers
}

/// The refusal of a saved game that another running copy is playing.
pub(crate) fn in_use(path: &Path) -> Error {
    Error::failure(format!(
        "{} is in use by another glasstty; leave that game first",
        path.display()
    ))
}

impl Machine {
    /// Fails if `program` could not store a file now: its folder is not writable, or has no room.
    pub(crate) fn check_data_folder(&self, program: &str) -> Result<()> {
        let folder = self.data_folder(program);
        self.files.check_room(&folder).map_err(|cause| Error::file("write in", &folder, &cause))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        hardware::{AdapterKind, AnsiSys},
        machine::testing::Rig,
    };
    use std::fs;

    fn machine(home: &Path) -> Machine {
        Rig::new("").home(home).build(Box::new(AnsiSys::new(AdapterKind::Vga)))
    }

    #[test]
    fn only_the_checkpoint_of_a_run_that_has_gone_is_offered() {
        let home = tempfile::tempdir().unwrap();
        let machine = machine(home.path());
        let [mut killed, mut running] =
            [(); 2].map(|()| CheckpointFile::fresh(&machine, "game").unwrap());
        killed.keep(|| Ok(b"old".into()));
        killed.keep(|| Ok(b"new".into()));
        fs::write(running.path(), "running").unwrap();
        assert!(CheckpointFile::abandoned(&machine, "game").is_empty());

        let path = killed.path().to_owned();
        drop(killed);
        assert_ne!(CheckpointFile::fresh(&machine, "game").unwrap().path(), path);
        assert_eq!(fs::read(&path).unwrap(), b"new");
        // A process that another test is starting may hold a copy of the lock for a moment.
        let mut offered = std::iter::repeat_with(|| CheckpointFile::abandoned(&machine, "game"));
        assert_eq!(offered.by_ref().take(100_000).flatten().next().unwrap().path(), path);

        running.keep(|| Ok(b"dead".into()));
        running.discard();
        assert!(!running.path().exists());
    }

    #[test]
    fn a_home_that_cannot_be_written_is_reported_at_the_start() {
        let home = tempfile::NamedTempFile::new().unwrap();
        let error = CheckpointFile::fresh(&machine(home.path()), "game").err().unwrap();
        assert!(error.to_string().starts_with("cannot write in "), "{error}");
    }
}
