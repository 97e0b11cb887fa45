//! The hidden folder of a drive, where each run keeps its unfinished work and the files that it
//! changed or erased.
//!
//! ```text
//! .glasstty-undo/7/old.1.0.letter.txt     run 7's first item: user 0's letter.txt as it was
//! .glasstty-undo/7/draft.2.0.letter.txt   its next contents, so far
//! .glasstty-undo/7.running                locked by the run, and left behind if that is killed
//! .glasstty-undo/displaced/1/letter.txt   what an undo took out of the way
//! ```

use super::{
    directory::{HostName, USERS, ensure_folder},
    name::FileName,
};
use crate::storage::{Entry, Files, Lock};
use std::{
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
    rc::Rc,
};

const HIDDEN_FOLDER: &str = ".glasstty-undo";
/// In the hidden folder, for what an undo took out of the way.
pub(super) const DISPLACED_FOLDER: &str = "displaced";
const RUNNING: &str = ".running";
/// So many runs are kept whatever their size.
const FEWEST_RUNS: usize = 10;
/// Older ones are kept while all of them stay within both of these.
const MOST_RUNS: usize = 50;
const MOST_BYTES: u64 = 64 << 20;

/// The hidden folder, if this path with `/` between its parts belongs to one of that folder's runs.
pub(crate) fn history_of(path: &str) -> Option<&str> {
    let (_, inside) = path.split_once(&format!("/{HIDDEN_FOLDER}/"))?;
    let is_displaced = inside.split_once('/').is_some_and(|(first, _)| first == DISPLACED_FOLDER);
    (!is_displaced).then(|| &path[..path.len() - inside.len() - 1])
}

/// What a file in a run's folder holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ItemKind {
    /// A file as it was before the run.
    Old,
    /// A copy that may not be complete.
    Copy,
    /// A file that has been made and not closed.
    Draft,
    /// A draft that was closed, and is being written into a file that has hard links.
    Closed,
    /// Records that were written to an existing file.
    Update,
}

const KIND_NAMES: [(ItemKind, &str); 5] = [
    (ItemKind::Old, "old"),
    (ItemKind::Copy, "copy"),
    (ItemKind::Draft, "draft"),
    (ItemKind::Closed, "closed"),
    (ItemKind::Update, "update"),
];

/// A file in a run's folder.
#[derive(Clone, Debug)]
pub(super) struct Item {
    pub kind: ItemKind,
    pub path: PathBuf,
    /// The drive's file that it belongs to.
    pub owner: HostName,
}

impl Item {
    /// The hidden folder may have come with a download, so its names are checked like a program's.
    pub fn at(path: PathBuf) -> Option<Self> {
        let parts: Vec<_> = path.file_name()?.to_str()?.splitn(4, '.').collect();
        let [kind, _, user, name] = parts[..] else { return None };
        let (kind, _) = KIND_NAMES.into_iter().find(|&(_, word)| word == kind)?;
        let user = user.parse().ok().filter(|&user| user < USERS)?;
        FileName::from_host(name.as_ref())?;
        Some(Self { kind, owner: HostName { user, name: name.into() }, path })
    }
}

/// The run that is going on, once it has begun to change the drive.
struct OwnRun {
    number: u64,
    _lock: Lock,
}

pub(super) struct History {
    pub files: Rc<dyn Files>,
    pub drive: PathBuf,
    own_run: Option<OwnRun>,
    items_named: u64,
    /// The files that need no keeping now, and whether each is one that this run created.
    accounted_for: BTreeMap<HostName, bool>,
}

impl History {
    pub fn new(files: Rc<dyn Files>, drive: &Path) -> Self {
        let accounted_for = BTreeMap::new();
        Self { files, drive: drive.into(), own_run: None, items_named: 0, accounted_for }
    }

    pub fn folder(&self) -> PathBuf {
        self.drive.join(HIDDEN_FOLDER)
    }

    pub fn run_folder(&self, run: u64) -> PathBuf {
        self.folder().join(run.to_string())
    }

    pub fn running_mark(&self, run: u64) -> PathBuf {
        self.folder().join(format!("{run}{RUNNING}"))
    }

    /// Each run's number, and whether it is marked as running.
    pub fn runs(&self) -> BTreeMap<u64, bool> {
        let mut runs = BTreeMap::new();
        for (name, entry) in self.entries(&self.folder()) {
            let (number, is_marked) = match (name.strip_suffix(RUNNING), entry) {
                (Some(number), Entry::File) => (number, true),
                (None, Entry::Folder) => (&*name, false),
                _ => continue,
            };
            if let Ok(number) = number.parse::<u32>() {
                *runs.entry(number.into()).or_default() |= is_marked;
            }
        }
        runs
    }

    /// There are none if the folder is a link, or another user's.
    pub fn entries(&self, folder: &Path) -> Vec<(String, Entry)> {
        let is_folder = self.files.entry(folder) == Some(Entry::Folder);
        let entries = is_folder.then(|| self.files.list(folder).ok()).flatten().unwrap_or_default();
        entries
            .into_iter()
            .filter_map(|(name, entry)| Some((name.into_string().ok()?, entry)))
            .collect()
    }

    pub fn paths_in(&self, run: u64) -> Vec<PathBuf> {
        let folder = self.run_folder(run);
        let files = self.entries(&folder).into_iter().filter(|&(_, entry)| entry == Entry::File);
        files.map(|(name, _)| folder.join(name)).collect()
    }

    /// Gives this run a folder, unless it has one.
    pub fn begin(&mut self) -> io::Result<u64> {
        if let Some(run) = &self.own_run {
            return Ok(run.number);
        }
        let _lock = self.files.lock_folder(&self.drive)?;
        let is_new = self.files.status(&self.folder())?.is_none();
        ensure_folder(&*self.files, &self.folder())?;
        if is_new {
            // All who share the drive need it. Each run's own folder is private.
            self.files.copy_permissions(&self.drive, &self.folder());
        }
        let number = self.runs().last_key_value().map_or(1, |(last, _)| last + 1);
        let mark = self.running_mark(number);
        let created = self.files.create_file(&mark).map(drop).and_then(|()| {
            self.files.create_private_folder(&self.run_folder(number))?;
            self.files.try_lock(&mark)?.ok_or(io::ErrorKind::ResourceBusy.into())
        });
        let lock = created.inspect_err(|_| self.forget_mark(number))?;
        self.own_run = Some(OwnRun { number, _lock: lock });
        Ok(number)
    }

    /// Lets go of this run's folder, and gives its number.
    pub fn end(&mut self) -> Option<u64> {
        self.own_run.take().map(|run| run.number)
    }

    pub fn has_begun(&self) -> bool {
        self.own_run.is_some()
    }

    /// Keeps other runs from changing the drive's files.
    pub fn lock_files(&mut self) -> io::Result<Lock> {
        self.begin()?;
        self.files.lock_folder(&self.folder())
    }

    /// An unused name in this run's folder.
    pub fn new_item(&mut self, kind: ItemKind, owner: &HostName) -> io::Result<Item> {
        let run = self.begin()?;
        self.items_named += 1;
        let (_, word) = KIND_NAMES[kind as usize];
        let name = format!("{word}.{}.{}.{}", self.items_named, owner.user, owner.name);
        Ok(Item { kind, path: self.run_folder(run).join(name), owner: owner.clone() })
    }

    /// Copies one of the drive's files into this run's folder.
    pub fn copy_of(&mut self, file: &HostName) -> io::Result<PathBuf> {
        let copy = self.new_item(ItemKind::Copy, file)?.path;
        let copied = self.files.copy(&file.path(&self.drive), &copy);
        copied.inspect_err(|_| drop(self.files.remove(&copy))).map(|()| copy)
    }

    /// Must come before any change to an existing file.
    pub fn keep_original(&mut self, file: &HostName) -> io::Result<()> {
        if !self.is_accounted_for(file) {
            let (copy, old) = (self.copy_of(file)?, self.new_item(ItemKind::Old, file)?);
            self.files.move_file(&copy, &old.path)?;
            self.accounted_for.insert(file.clone(), false);
        }
        Ok(())
    }

    /// Takes a file off the drive, and keeps it unless its original is kept already.
    pub fn remove(&mut self, file: &HostName) -> io::Result<()> {
        let path = file.path(&self.drive);
        if self.is_accounted_for(file) {
            return self.files.remove(&path);
        }
        let old = self.new_item(ItemKind::Old, file)?;
        self.files.move_file(&path, &old.path)?;
        self.accounted_for.insert(file.clone(), false);
        Ok(())
    }

    pub fn note_created(&mut self, file: &HostName) {
        self.accounted_for.entry(file.clone()).or_insert(true);
    }

    pub fn is_accounted_for(&self, file: &HostName) -> bool {
        self.accounted_for.contains_key(file)
    }

    pub fn was_created(&self, file: &HostName) -> bool {
        self.accounted_for.get(file) == Some(&true)
    }

    /// Marks a run as over, and leaves no trace of it if it kept nothing.
    pub fn forget_mark(&self, run: u64) {
        let _ = self.files.remove(&self.running_mark(run));
        self.files.remove_empty_folder(&self.run_folder(run));
        self.files.remove_empty_folder(&self.folder());
    }

    /// Drops the oldest runs that are over, beyond the limits.
    pub fn prune(&self) {
        let runs = self.runs();
        if runs.len() <= FEWEST_RUNS {
            return;
        }
        let size = |path: &PathBuf| Some(self.files.status(path).ok()??.version.size);
        let (mut count, mut bytes) = (0, 0);
        for (&run, _) in runs.iter().rev().filter(|&(_, &is_marked)| !is_marked) {
            let paths = self.paths_in(run);
            count += usize::from(!paths.is_empty());
            bytes += paths.iter().filter_map(size).sum::<u64>();
            if count > MOST_RUNS || count > FEWEST_RUNS && bytes > MOST_BYTES {
                let items = paths.into_iter().filter_map(Item::at);
                items.for_each(|item| drop(self.files.remove(&item.path)));
                self.files.remove_empty_folder(&self.run_folder(run));
            }
        }
    }
}
