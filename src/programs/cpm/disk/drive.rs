//! A host's folder as a drive.
//!
//! A file in use is held in memory, and written back whole. Paths are made only from the folder's
//! own listing or from a name that [`FileName::is_safe`], and links are never followed.

use super::{
    fcb::{Attributes, MOST_RECORDS, RECORD},
    name::FileName,
};
use crate::{
    Error,
    storage::{Entry, Files},
};
use std::{
    collections::BTreeMap,
    ffi::OsString,
    path::{Path, PathBuf},
    rc::Rc,
};

/// Fills the last record of a file that ends inside it.
const END_OF_TEXT: u8 = 0x1a;
const LARGEST_FILE: u64 = (MOST_RECORDS * RECORD) as u64;
/// Beyond this many files in memory, all are written back and forgotten.
const MOST_HELD: usize = 32;

/// Why a file function failed.
#[derive(Debug)]
pub(super) enum DiskFault {
    /// An everyday answer that programs handle themselves.
    NoSuchFile,
    /// Something that the user should be told.
    Refused(String),
}

impl From<Error> for DiskFault {
    fn from(error: Error) -> Self {
        Self::Refused(error.to_string())
    }
}

pub(super) type DiskResult<T> = Result<T, DiskFault>;

/// A file as the directory shows it.
pub(super) struct Listed {
    pub name: FileName,
    pub records: usize,
    pub attributes: Attributes,
}

/// A file's contents while a program uses it.
pub(super) struct HeldFile {
    path: PathBuf,
    bytes: Vec<u8>,
    is_changed: bool,
    is_read_only: bool,
}

impl HeldFile {
    pub fn records(&self) -> usize {
        self.bytes.len().div_ceil(RECORD)
    }

    pub fn read(&self, record: usize) -> Option<[u8; RECORD]> {
        let bytes = self.bytes.chunks(RECORD).nth(record)?;
        Some(std::array::from_fn(|place| bytes.get(place).copied().unwrap_or(END_OF_TEXT)))
    }

    /// Records that are skipped hold zeros.
    pub fn write(&mut self, record: usize, bytes: &[u8; RECORD]) {
        if record + 1 >= self.records() {
            self.bytes.resize(self.records() * RECORD, END_OF_TEXT);
            self.bytes.resize((record + 1) * RECORD, 0);
        }
        self.bytes[record * RECORD..][..RECORD].copy_from_slice(bytes);
        self.is_changed = true;
    }

    fn write_back(&mut self, files: &dyn Files) -> crate::Result<()> {
        if self.is_changed {
            let written = files.write(&self.path, &self.bytes);
            written.map_err(|cause| Error::file("write", &self.path, &cause))?;
            self.is_changed = false;
        }
        Ok(())
    }
}

pub(super) struct Drive {
    files: Rc<dyn Files>,
    folder: PathBuf,
    held: BTreeMap<FileName, HeldFile>,
    /// A host has nowhere to keep these, so they last for the run.
    attributes: BTreeMap<FileName, Attributes>,
    /// How files that have gone were spelt. An editor saves by renaming a new file to the old one's
    /// name, and `notes.txt` should not become `NOTES.TXT`.
    spellings: BTreeMap<FileName, PathBuf>,
}

impl Drive {
    pub fn new(files: Rc<dyn Files>, folder: &Path) -> Self {
        let (held, attributes, spellings) = Default::default();
        Self { files, folder: folder.into(), held, attributes, spellings }
    }

    /// The folder's entries that have a CP/M name.
    fn entries(&self) -> DiskResult<impl Iterator<Item = (FileName, OsString, Entry)>> {
        let entries = self.files.list(&self.folder);
        let entries = entries.map_err(|cause| Error::file("list", &self.folder, &cause))?;
        Ok(entries
            .into_iter()
            .filter_map(|(host, entry)| Some((FileName::from_host(&host)?, host, entry))))
    }

    /// The files that fit a pattern. Of names that differ only in case, the first is seen.
    fn paths(&self, pattern: &FileName) -> DiskResult<BTreeMap<FileName, PathBuf>> {
        let mut paths = BTreeMap::new();
        for (name, host, entry) in self.entries()? {
            if entry == Entry::File && name.matches(pattern) {
                paths.entry(name).or_insert_with(|| self.folder.join(host));
            }
        }
        Ok(paths)
    }

    fn path(&self, name: &FileName) -> DiskResult<PathBuf> {
        self.paths(name)?.remove(name).ok_or(DiskFault::NoSuchFile)
    }

    /// The files that fit a pattern, in the order of their names.
    pub fn list(&self, pattern: &FileName) -> DiskResult<Vec<Listed>> {
        let listed = self.paths(pattern)?.into_iter().filter_map(|(name, path)| {
            let details = self.files.details(&path).ok()?;
            let records = match self.held.get(&name) {
                Some(held) if held.is_changed => held.records(),
                _ => details.size.min(LARGEST_FILE).div_ceil(RECORD as u64) as usize,
            };
            let set = self.attributes.get(&name).copied().unwrap_or_default();
            let attributes = if details.is_read_only { set.with_read_only() } else { set };
            Some(Listed { name, records, attributes })
        });
        Ok(listed.collect())
    }

    /// Reads the file afresh, unless the program has changes to it.
    pub fn open(&mut self, name: &FileName) -> DiskResult<()> {
        self.held.retain(|held, file| held != name || file.is_changed);
        self.file(name).map(drop)
    }

    pub fn file(&mut self, name: &FileName) -> DiskResult<&mut HeldFile> {
        if !self.held.contains_key(name) {
            let path = self.path(name)?;
            if self.held.len() >= MOST_HELD {
                self.write_back()?;
                self.held.clear();
            }
            let bytes = self.files.load(&path, LARGEST_FILE)?;
            let is_read_only = self.is_read_only_on_host(&path);
            self.held.insert(*name, HeldFile { path, bytes, is_changed: false, is_read_only });
        }
        self.held.get_mut(name).ok_or(DiskFault::NoSuchFile)
    }

    pub fn file_to_write(&mut self, name: &FileName) -> DiskResult<&mut HeldFile> {
        let is_protected = self.is_protected(name);
        let file = self.file(name)?;
        if is_protected || file.is_read_only { Err(read_only(&file.path)) } else { Ok(file) }
    }

    pub fn close(&mut self, name: &FileName) -> DiskResult<()> {
        match self.held.get_mut(name) {
            Some(file) => Ok(file.write_back(&*self.files)?),
            None => self.path(name).map(drop),
        }
    }

    /// Writes every changed file, going on past one that fails.
    pub fn write_back(&mut self) -> crate::Result<()> {
        let outcomes: Vec<_> =
            self.held.values_mut().map(|file| file.write_back(&*self.files)).collect();
        outcomes.into_iter().collect()
    }

    /// Starts an empty file. One that has the name already stays on disk until this one is closed.
    pub fn create(&mut self, name: &FileName) -> DiskResult<()> {
        if self.path(name).is_ok() {
            let file = self.file_to_write(name)?;
            (file.bytes, file.is_changed) = (Vec::new(), true);
            return Ok(());
        }
        let path = self.unused_path(name)?;
        self.held.remove(name);
        Ok(self.files.write(&path, &[]).map_err(|cause| Error::file("create", &path, &cause))?)
    }

    /// If one of the files is read-only, none is deleted.
    pub fn delete(&mut self, pattern: &FileName) -> DiskResult<()> {
        let paths = self.paths(pattern)?;
        if paths.is_empty() {
            return Err(DiskFault::NoSuchFile);
        }
        paths.iter().try_for_each(|(name, path)| self.check_writable(name, path))?;
        for (name, path) in paths {
            self.files.remove(&path).map_err(|cause| Error::file("delete", &path, &cause))?;
            self.forget(&name, path);
        }
        Ok(())
    }

    /// Never replaces a file.
    pub fn rename(&mut self, old: &FileName, new: &FileName) -> DiskResult<()> {
        let from = self.path(old)?;
        self.check_writable(old, &from)?;
        if old == new {
            return Ok(());
        }
        let to = self.unused_path(new)?;
        self.close(old)?;
        self.files.rename(&from, &to).map_err(|cause| Error::file("rename", &from, &cause))?;
        self.held.remove(new);
        self.forget(old, from);
        Ok(())
    }

    pub fn set_attributes(&mut self, pattern: &FileName, set: Attributes) -> DiskResult<()> {
        let names = self.paths(pattern)?;
        self.attributes.extend(names.keys().map(|&name| (name, set)));
        if names.is_empty() { Err(DiskFault::NoSuchFile) } else { Ok(()) }
    }

    fn forget(&mut self, name: &FileName, path: PathBuf) {
        self.held.remove(name);
        self.attributes.remove(name);
        if !path.ends_with(name.to_string()) {
            self.spellings.insert(*name, path);
        }
    }

    /// Where a new file goes, if no file, link or folder has its name in any case.
    fn unused_path(&self, name: &FileName) -> DiskResult<PathBuf> {
        let refused = |why| {
            let folder = self.folder.display();
            Err(DiskFault::Refused(format!(
                "cannot create {name} in {folder}: {why}; use another name"
            )))
        };
        if !name.is_safe() {
            return refused("a file cannot have that name");
        } else if self.entries()?.any(|(taken, ..)| taken == *name) {
            return refused("a file, link or folder has that name");
        }
        Ok(self.spellings.get(name).cloned().unwrap_or_else(|| self.folder.join(name.to_string())))
    }

    fn check_writable(&self, name: &FileName, path: &Path) -> DiskResult<()> {
        let is_read_only = self.is_protected(name) || self.is_read_only_on_host(path);
        if is_read_only { Err(read_only(path)) } else { Ok(()) }
    }

    /// Whether the program itself has made the file read-only.
    fn is_protected(&self, name: &FileName) -> bool {
        self.attributes.get(name).is_some_and(|set| set.is_read_only())
    }

    fn is_read_only_on_host(&self, path: &Path) -> bool {
        self.files.details(path).is_ok_and(|details| details.is_read_only)
    }
}

fn read_only(path: &Path) -> DiskFault {
    DiskFault::Refused(format!(
        "cannot change {}: it is read-only; make it writable, or use another name",
        path.display()
    ))
}
