//! A folder of the host, seen as DOS would see it: names match in any case.

use super::Drive;
use crate::{
    Error,
    storage::{DATA_LIMIT, Entry, Files},
};
use std::{
    ffi::{OsStr, OsString},
    io,
    path::{Path, PathBuf},
};

/// A file operation that failed. The menus tell the user and go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FileFailure {
    pub error: Error,
    /// Whether the floppy is at fault, so that the user should be asked for a drive again.
    pub on_floppy: bool,
}

pub(crate) type FileResult<T> = Result<T, FileFailure>;

impl From<Error> for FileFailure {
    fn from(error: Error) -> Self {
        Self { error, on_floppy: false }
    }
}

impl From<FileFailure> for Error {
    fn from(failure: FileFailure) -> Self {
        failure.error
    }
}

#[derive(Clone)]
pub(super) struct Folder<'a> {
    pub files: &'a dyn Files,
    pub path: PathBuf,
    pub floppy: Option<Drive>,
}

impl<'a> Folder<'a> {
    pub fn new(files: &'a dyn Files, path: &Path) -> Self {
        Self { files, path: path.into(), floppy: None }
    }

    pub fn list(&self) -> FileResult<Listing> {
        let entries = self.files.list(&self.path);
        entries.map(Listing).map_err(|cause| self.failed("open", &self.path, &cause))
    }

    /// The folder of this name inside it, in any case. It need not exist.
    pub fn child(&self, name: &str) -> FileResult<Self> {
        let spelling = if self.exists() { self.list()?.spelling(name) } else { name.into() };
        Ok(Self { path: self.path.join(spelling), ..*self })
    }

    pub fn exists(&self) -> bool {
        self.files.entry(&self.path).is_some()
    }

    pub fn create(&self) -> FileResult<()> {
        if self.exists() {
            return self.list().map(drop);
        }
        let created = self.files.create_folder(&self.path);
        created.map_err(|cause| self.failed("create", &self.path, &cause))
    }

    /// The path with every link followed, which tells whether two folders are one.
    pub fn real_path(&self) -> FileResult<PathBuf> {
        self.files.resolve(&self.path).map_err(|cause| self.failed("open", &self.path, &cause))
    }

    /// The file of exactly this name, if there is one. Links and devices are refused.
    pub fn read(&self, name: &OsStr) -> FileResult<Option<Vec<u8>>> {
        let path = self.path.join(name);
        if self.files.entry(&path).is_some_and(|entry| entry != Entry::File) {
            return Err(self.failure(Error::failure(format!(
                "{} is not a plain file, so it is left as it is; move it away, or use another name",
                path.display()
            ))));
        }
        match self.files.read(&path, DATA_LIMIT) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(self.failed("read", &path, &cause)),
        }
    }

    /// Gives a file these contents, or with `None` removes it.
    pub fn put(&self, name: &OsStr, contents: Option<&[u8]>) -> FileResult<()> {
        let path = self.path.join(name);
        let (action, outcome) = match contents {
            Some(bytes) => ("write", self.files.write(&path, bytes)),
            None => ("delete", self.files.remove(&path)),
        };
        outcome.map_err(|cause| self.failed(action, &path, &cause))
    }

    pub fn failed(&self, action: &str, path: &Path, cause: &io::Error) -> FileFailure {
        self.failure(Error::file(action, path, cause))
    }

    pub fn failure(&self, error: Error) -> FileFailure {
        FileFailure { error, on_floppy: self.floppy.is_some() }
    }
}

/// What a folder held at one moment, in byte order.
pub(super) struct Listing(Vec<(OsString, Entry)>);

impl Listing {
    /// The entry called `name`, or else the first whose name differs only in letter case.
    pub fn find(&self, name: &str) -> Option<(&OsStr, Entry)> {
        let alike = self.0.iter().filter(|(other, _)| other.eq_ignore_ascii_case(name));
        alike.min_by_key(|(other, _)| other != name).map(|(other, entry)| (&**other, *entry))
    }

    /// How to spell `name`: as the folder has it, or as it stands if it is new.
    pub fn spelling(&self, name: &str) -> OsString {
        self.find(name).map_or(name.as_ref(), |(spelling, _)| spelling).into()
    }

    /// The spelling of `name`, if it is a plain file.
    pub fn file(&self, name: &str) -> Option<&OsStr> {
        self.find(name).filter(|(_, entry)| *entry == Entry::File).map(|(spelling, _)| spelling)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|(name, _)| name.to_str())
    }
}
