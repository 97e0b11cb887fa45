//! Clearing up after a run, whether this one or one that was killed: its unfinished files are put
//! where the user can see them.

use super::{
    directory::HostName,
    draft::{LARGEST_UPDATE, StoredUpdate},
    history::{History, Item, ItemKind},
};
use crate::{
    Error,
    storage::{DATA_LIMIT, Entry, Lock, RESERVED_ROOM},
    text,
};
use std::{
    io,
    path::{Path, PathBuf},
};

/// A killed run whose files have been recovered. Its mark stays until the user has been told, and
/// holds what there is to tell, in case this run is killed too.
pub(super) struct KilledRun {
    number: u64,
    lock: Lock,
    notes: Vec<String>,
    is_cleared: bool,
    /// What it had erased by the time of the kill.
    pub erased: Vec<PathBuf>,
}

impl History {
    pub fn recover_killed_runs(&self) -> Vec<KilledRun> {
        if !self.runs().values().any(|&is_marked| is_marked) {
            return Vec::new();
        }
        let Ok(_lock) = self.files.lock_folder(&self.drive) else { return Vec::new() };
        let marked = self.runs().into_iter().filter(|&(_, is_marked)| is_marked);
        let recovered = marked.filter_map(|(number, _)| {
            let mark = self.running_mark(number);
            let lock = self.files.try_lock(&mark).ok()??;
            // Windows lets no second handle read a locked file.
            drop(lock);
            let untold = self.files.read(&mark, DATA_LIMIT).unwrap_or_default();
            let untold = text::printable_lines(&String::from_utf8_lossy(&untold));
            let mut notes: Vec<_> = untold.lines().map(String::from).collect();
            let mut failures = Vec::new();
            let is_cleared = self.clear_up(number, &mut notes, &mut failures);
            if !notes.is_empty() {
                let _ = self.files.write(&mark, notes.join("\n").as_bytes());
            }
            notes.append(&mut failures);
            let lock = self.files.try_lock(&mark).ok()??;
            let items = self.paths_in(number).into_iter().filter_map(Item::at);
            let originals = items.filter(|item| item.kind == ItemKind::Old);
            let paths = originals.map(|item| item.owner.path(&self.drive));
            let erased = paths.filter(|path| matches!(self.files.status(path), Ok(None))).collect();
            Some(KilledRun { number, lock, notes, is_cleared, erased })
        });
        recovered.collect()
    }

    /// Ends this run and the killed ones, and adds what the user should know to `notes`.
    pub fn finish(&mut self, killed: Vec<KilledRun>, notes: &mut Vec<String>) {
        if killed.is_empty() && !self.has_begun() {
            return;
        }
        let _lock = self.files.lock_folder(&self.drive);
        for run in killed {
            notes.extend(
                run.notes.iter().map(|note| format!("an earlier run was cut short: {note}")),
            );
            drop(run.lock);
            if run.is_cleared {
                self.forget_mark(run.number);
            } else {
                let _ = self.files.write(&self.running_mark(run.number), &[]);
            }
        }
        if let Some(run) = self.end() {
            let mut failures = Vec::new();
            if self.clear_up(run, notes, &mut failures) {
                self.forget_mark(run);
            }
            notes.append(&mut failures);
            self.prune();
        }
    }

    /// Leaves only the originals of files that have changed. False if something else had to stay.
    fn clear_up(&self, run: u64, notes: &mut Vec<String>, failures: &mut Vec<String>) -> bool {
        let (rooms, others): (Vec<_>, Vec<_>) = (self.paths_in(run).into_iter())
            .partition(|path| path.to_string_lossy().ends_with(RESERVED_ROOM));
        rooms.iter().for_each(|room| drop(self.files.remove(room)));
        let (originals, work): (Vec<_>, Vec<_>) =
            others.into_iter().filter_map(Item::at).partition(|item| item.kind == ItemKind::Old);
        for item in work {
            match self.rescue(&item) {
                Ok(note) => notes.extend(note),
                Err(cause) => failures.push(format!(
                    "{}. The next run on that folder will try again",
                    Error::file("recover", &item.path, &cause)
                )),
            }
        }
        if failures.is_empty() {
            let needless = originals.iter().filter(|item| self.is_unchanged(item));
            needless.for_each(|item| drop(self.files.remove(&item.path)));
        }
        failures.is_empty()
    }

    /// Whether the drive still has the file that is kept here.
    pub fn is_unchanged(&self, original: &Item) -> bool {
        let paths = [original.path.clone(), original.owner.path(&self.drive)];
        let [kept, present] = paths.each_ref().map(|path| {
            let status = self.files.status(path).ok()??;
            (status.entry == Entry::File).then_some(status.version.size)
        });
        let read = |path| self.files.read(path, DATA_LIMIT).ok();
        kept == present && read(&paths[0]).is_some_and(|kept| Some(kept) == read(&paths[1]))
    }

    /// Takes unfinished work out of a run's folder, and says where it went.
    pub fn rescue(&self, item: &Item) -> io::Result<Option<String>> {
        let is_empty = self.files.status(&item.path)?.is_none_or(|status| status.version.size == 0);
        if item.kind == ItemKind::Copy || is_empty {
            return self.files.remove(&item.path).map(|()| None);
        }
        let path = item.owner.prepared_path(&*self.files, &self.drive)?;
        let exists = self.files.status(&path)?.is_some_and(|status| status.entry == Entry::File);
        let unfinished = |spare: PathBuf| {
            let outcome = if exists { "is as it was" } else { "was not saved" };
            format!("{} {outcome}, and the unfinished file is {}", path.display(), spare.display())
        };
        if item.kind == ItemKind::Draft {
            return Ok(Some(unfinished(self.move_beside(&item.path, &item.owner)?)));
        }
        let stored = self.files.read(&item.path, LARGEST_UPDATE)?;
        let present = if exists { self.files.read(&path, DATA_LIMIT)? } else { Vec::new() };
        let (contents, is_closed) = if item.kind == ItemKind::Closed {
            (stored, true)
        } else {
            let reason = "it is damaged, or comes from a newer glasstty";
            let update = StoredUpdate::parse(&stored).ok_or_else(|| io::Error::other(reason))?;
            (update.applied_to(present.clone()), update.is_closed())
        };
        let note = if contents == present {
            None
        } else if is_closed && exists {
            // The file is half written, unless somebody has changed it since.
            let spare = self.write_beside(item, &present)?;
            self.files.patch(&path, &[(0, &contents)], Some(contents.len() as u64))?;
            let (path, spare) = (path.display(), spare.display());
            Some(format!(
                "the saving of {path} has been completed, and what it held is now {spare}"
            ))
        } else {
            Some(unfinished(self.write_beside(item, &contents)?))
        };
        self.files.remove(&item.path).map(|()| note)
    }

    /// Gives `contents` a spare name beside the item's owner.
    fn write_beside(&self, item: &Item, contents: &[u8]) -> io::Result<PathBuf> {
        let copy = item.path.with_file_name(format!("copy.0.0.{}", item.owner.name));
        self.files.write(&copy, contents)?;
        self.move_beside(&copy, &item.owner)
    }

    /// Moves a file beside `owner`, as private as that is and under a name that CP/M can see:
    /// `LETTER.U01` for `LETTER.TXT`.
    pub fn move_beside(&self, file: &Path, owner: &HostName) -> io::Result<PathBuf> {
        let path = owner.prepared_path(&*self.files, &self.drive)?;
        for number in 1..1000 {
            let spare = path.with_extension(format!("{:U>3}", format!("{number:02}")));
            if self.files.status(&spare)?.is_none() {
                self.files.copy_permissions(&path, file);
                return self.files.move_file(file, &spare).map(|()| spare);
            }
        }
        Err(io::Error::other("the names from .U01 to .999 are all in use"))
    }
}
