//! A host's folder as a drive: what a program sees of it.
//!
//! The program sees each of its changes at once. The folder gets a file's new contents when it is
//! closed, and loses a file only when the program has ended, since until then an erasure or a
//! renaming may be the first step of a save. `saving` makes those changes.

mod saving;

pub(crate) use saving::Ending;

use super::{
    directory::{Directory, FileId},
    draft::Draft,
    fcb::{Attributes, MOST_RECORDS, RECORD},
    held_file::{HeldFile, record_of},
    history::{History, ItemKind},
    name::FileName,
    recovery::KilledRun,
    text,
};
use crate::{
    Error,
    storage::{Entry, FileStatus, FileVersion, Files, within_limit},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    io,
    path::Path,
    rc::Rc,
};

const LARGEST_FILE: u64 = (MOST_RECORDS * RECORD) as u64;
/// Each time that this much has come into memory, files with no changes are forgotten.
const MEMORY_FOR_READING: usize = 64 << 20;
/// The most that files with changes may hold.
const MEMORY_FOR_WRITING: usize = 256 << 20;
/// After this many new drafts, all give back their descriptors.
const MOST_ACTIVE_DRAFTS: usize = 32;
/// Most files that are not text show it within this many bytes.
const TEXT_SAMPLE: usize = 512;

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
#[derive(Clone, Copy)]
pub(super) struct Listed {
    pub id: FileId,
    pub records: usize,
    pub attributes: Attributes,
}

/// What the program knows of a file, by which another program's change to it is noticed.
#[derive(Default)]
struct Known {
    /// `None` if there was no such file.
    version: Option<FileVersion>,
    /// Records that another program changed, and that this one has not read since.
    unread: BTreeSet<usize>,
    /// This run wrote that version, so it is never converted.
    is_own: bool,
}

/// Why a file that is still in the folder is hidden from the program.
#[derive(Clone, Copy)]
enum Removal {
    Erased,
    /// A copy of it has the new name, at this version.
    Renamed(FileId, Option<FileVersion>),
}

pub(super) struct Drive {
    files: Rc<dyn Files>,
    pub directory: Directory,
    history: History,
    converts_text: bool,
    held: BTreeMap<FileId, HeldFile>,
    bytes_taken_in: usize,
    drafts_begun: usize,
    known: BTreeMap<FileId, Known>,
    /// The records of files that were listed, which for text takes reading them.
    lengths: BTreeMap<FileId, (FileVersion, usize)>,
    removals: BTreeMap<FileId, Removal>,
    /// A host has nowhere to keep these, so they last for the run.
    attributes: BTreeMap<FileId, Attributes>,
    /// Files from before the run that have left the folder.
    erased: BTreeSet<FileId>,
    /// Why the latest contents of these files could not be saved.
    unsaved: BTreeMap<FileId, Error>,
    /// Whether the host has refused a change to this program.
    pub has_failed: bool,
    killed_runs: Vec<KilledRun>,
    /// What the user is told at the end.
    notes: Vec<String>,
}

impl Drive {
    pub fn new(files: Rc<dyn Files>, folder: &Path, converts_text: bool) -> Self {
        Self {
            directory: Directory::new(files.clone(), folder),
            history: History::new(files.clone(), folder),
            files,
            converts_text,
            held: BTreeMap::new(),
            bytes_taken_in: 0,
            drafts_begun: 0,
            known: BTreeMap::new(),
            lengths: BTreeMap::new(),
            removals: BTreeMap::new(),
            attributes: BTreeMap::new(),
            erased: BTreeSet::new(),
            unsaved: BTreeMap::new(),
            has_failed: false,
            killed_runs: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub fn folder(&self) -> &Path {
        &self.history.drive
    }

    /// Takes notice of files that other programs have added.
    pub fn refresh(&mut self, user: u8) -> DiskResult<()> {
        let listed = self.directory.refresh(user);
        Ok(listed.map_err(|cause| Error::file("list", self.folder(), &cause))?)
    }

    /// What the folder has under this name, even if the program has erased it.
    pub fn host_status(&mut self, id: FileId) -> DiskResult<Option<FileStatus>> {
        let status = self.directory.status(id);
        Ok(status.map_err(|cause| Error::file("read", &self.directory.path(id), &cause))?)
    }

    /// The folder's file, if the program can see it.
    fn visible_status(&mut self, id: FileId) -> DiskResult<Option<FileStatus>> {
        if self.removals.contains_key(&id) {
            return Ok(None);
        }
        Ok(self.host_status(id)?.filter(|status| status.entry == Entry::File))
    }

    pub fn has_changes(&self, id: FileId) -> bool {
        self.held.get(&id).is_some_and(HeldFile::has_changes)
    }

    /// Whether this run wrote the file last.
    pub fn has_written(&self, id: FileId) -> bool {
        self.known.get(&id).is_some_and(|known| known.is_own)
    }

    /// What earlier programs only read is no concern of the next. A file that the run has changed
    /// is still watched, since no further copy of it would be kept.
    pub fn begin_program(&mut self) {
        self.held.retain(|_, file| file.has_changes());
        self.known.retain(|&id, _| {
            self.held.contains_key(&id)
                || self.history.is_accounted_for(&self.directory.host_name(id))
        });
    }

    pub fn exists(&mut self, id: FileId) -> DiskResult<bool> {
        Ok(self.has_changes(id) || self.visible_status(id)?.is_some())
    }

    /// The next file that fits a pattern, in the order of their names.
    pub fn next_file(
        &mut self,
        pattern: FileId,
        mut after: Option<FileName>,
    ) -> DiskResult<Option<FileId>> {
        if after.is_none() {
            if pattern.name.is_safe() {
                return Ok(self.exists(pattern)?.then_some(pattern));
            }
            self.refresh(pattern.user)?;
        }
        while let Some(id) = self.directory.next_match(pattern, after) {
            if self.exists(id)? {
                return Ok(Some(id));
            }
            after = Some(id.name);
        }
        Ok(None)
    }

    pub fn all_files(&mut self, pattern: FileId) -> DiskResult<Vec<FileId>> {
        let mut found: Vec<FileId> = Vec::new();
        while let Some(id) = self.next_file(pattern, found.last().map(|id| id.name))? {
            found.push(id);
        }
        if found.is_empty() { Err(DiskFault::NoSuchFile) } else { Ok(found) }
    }

    pub fn listed(&mut self, id: FileId) -> DiskResult<Listed> {
        let set = self.attributes.get(&id).copied().unwrap_or_default();
        if let Some(file) = self.held.get(&id).filter(|file| file.has_changes()) {
            return Ok(Listed { id, records: file.records(), attributes: set });
        }
        let status = self.visible_status(id)?.ok_or(DiskFault::NoSuchFile)?;
        let records = match (self.held.get(&id), self.lengths.get(&id)) {
            (Some(file), _) if file.version == Some(status.version) => file.records(),
            (_, Some(&(version, records))) if version == status.version => records,
            _ => {
                let size = self.converted_size(id, status).unwrap_or(status.version.size);
                let records = size.min(LARGEST_FILE).div_ceil(RECORD as u64) as usize;
                self.lengths.insert(id, (status.version, records));
                records
            }
        };
        let attributes = if status.is_read_only { set.with_read_only() } else { set };
        Ok(Listed { id, records, attributes })
    }

    fn may_convert(&self, id: FileId, status: FileStatus) -> bool {
        let is_own = |known: &Known| known.is_own && known.version == Some(status.version);
        self.converts_text && !self.known.get(&id).is_some_and(is_own)
    }

    fn converted_size(&self, id: FileId, status: FileStatus) -> Option<u64> {
        if !(1..=LARGEST_FILE).contains(&status.version.size) || !self.may_convert(id, status) {
            return None;
        }
        let path = self.directory.path(id);
        let mut bytes = self.files.read_start(&path, TEXT_SAMPLE).ok()?;
        if status.version.size > TEXT_SAMPLE as u64 && text::could_be_lf_text(&bytes) {
            bytes = self.files.read_start(&path, status.version.size as usize).ok()?;
        }
        Some(text::with_cr_lf(&bytes)?.len() as u64)
    }

    /// Reads the file afresh if the host's has changed, unless the program has changes to it.
    pub fn open(&mut self, id: FileId) -> DiskResult<()> {
        if self.held.get(&id).is_some_and(|file| file.is_abandoned) {
            self.set_aside(id);
        }
        if self.has_changes(id) {
            return Ok(());
        }
        let status = self.visible_status(id)?.ok_or(DiskFault::NoSuchFile)?;
        match self.held.get_mut(&id) {
            Some(file) if file.version == Some(status.version) => {
                file.is_read_only = status.is_read_only
            }
            _ => {
                let loaded = self.load(id, status);
                loaded.map_err(|cause| Error::file("read", &self.directory.path(id), &cause))?;
            }
        }
        Ok(())
    }

    fn load(&mut self, id: FileId, status: FileStatus) -> io::Result<()> {
        let stored = self.files.read(&self.directory.path(id), LARGEST_FILE)?;
        let converted = self.may_convert(id, status).then(|| text::with_cr_lf(&stored)).flatten();
        let file = HeldFile {
            is_converted: converted.is_some(),
            bytes: within_limit(converted.unwrap_or(stored), LARGEST_FILE)?,
            version: Some(status.version),
            is_read_only: status.is_read_only,
            ..HeldFile::default()
        };
        let before = self.held.remove(&id).unwrap_or_default().bytes;
        let known =
            self.known.entry(id).or_insert(Known { version: file.version, ..Known::default() });
        if known.version != file.version {
            let differs =
                |&record: &usize| record_of(&before, record) != record_of(&file.bytes, record);
            known.unread.retain(|&record| record < file.records());
            known.unread.extend((0..file.records()).filter(differs));
            (known.version, known.is_own) = (file.version, false);
        }
        self.take_in(id, file.bytes.len())?;
        self.held.insert(id, file);
        Ok(())
    }

    /// Makes room in memory for more bytes of this file.
    fn take_in(&mut self, id: FileId, bytes: usize) -> io::Result<()> {
        self.bytes_taken_in += bytes;
        if self.bytes_taken_in > MEMORY_FOR_READING {
            self.held.retain(|&other, file| other == id || file.has_changes());
            if self.held.values().map(|file| file.bytes.len()).sum::<usize>() > MEMORY_FOR_WRITING {
                return Err(io::Error::other("the program has left 256 MiB of files unclosed"));
            }
            self.bytes_taken_in = 0;
        }
        Ok(())
    }

    /// A program need not open a file before it uses it.
    pub fn file(&mut self, id: FileId) -> DiskResult<&mut HeldFile> {
        if !self.held.contains_key(&id) {
            self.open(id)?;
        }
        self.held.get_mut(&id).ok_or(DiskFault::NoSuchFile)
    }

    /// Gives the record, if there is one, and the file's length in records.
    pub fn read(&mut self, id: FileId, record: usize) -> DiskResult<(Option<[u8; RECORD]>, usize)> {
        let file = self.file(id)?;
        let outcome = (file.read(record), file.records());
        self.known.entry(id).and_modify(|known| _ = known.unread.remove(&record));
        Ok(outcome)
    }

    /// Gives the file's length in records.
    pub fn write(&mut self, id: FileId, record: usize, bytes: &[u8; RECORD]) -> DiskResult<usize> {
        let growth = ((record + 1) * RECORD).saturating_sub(self.file_to_change(id)?.bytes.len());
        let ready = self.take_in(id, growth).and_then(|()| self.begin_update(id));
        let file = self.file(id)?;
        let written = ready.and_then(|()| file.write(record, bytes));
        if written.is_err() {
            file.refused.entry(record).or_insert(*bytes);
        } else if file.refused.get(&record) == Some(bytes) {
            file.refused.remove(&record);
        }
        let records = file.records();
        self.checked(id, "write", written).map(|()| records)
    }

    /// Drops the records from this one on, as the first step of closing the file.
    pub fn cut(&mut self, id: FileId, records: usize) -> DiskResult<()> {
        self.file_to_change(id)?;
        let ready = self.begin_update(id);
        self.checked(id, "write", ready)?;
        let file = self.file(id)?;
        file.bytes.truncate(records * RECORD);
        file.is_cut = true;
        Ok(())
    }

    fn file_to_change(&mut self, id: FileId) -> DiskResult<&mut HeldFile> {
        if self.file(id)?.is_read_only || self.is_protected(id) {
            return Err(self.read_only(id));
        }
        self.file(id)
    }

    /// Gives a held file a draft, unless it has one.
    fn begin_update(&mut self, id: FileId) -> io::Result<()> {
        let Some(file) = self.held.get(&id).filter(|file| file.draft.is_none()) else {
            return Ok(());
        };
        // Converted text has its records at other offsets, so it is replaced whole.
        let (kind, contents) = if file.is_converted {
            (ItemKind::Draft, file.bytes.clone())
        } else {
            (ItemKind::Update, Vec::new())
        };
        let draft = self.begin_draft(id, kind, &contents)?;
        self.held.entry(id).or_default().draft = Some(draft);
        Ok(())
    }

    /// Keeps the original now, so that closing needs no more room.
    fn begin_draft(&mut self, id: FileId, kind: ItemKind, contents: &[u8]) -> io::Result<Draft> {
        self.drafts_begun += 1;
        if self.drafts_begun.is_multiple_of(MOST_ACTIVE_DRAFTS) {
            let drafts = self.held.values_mut().filter_map(|file| file.draft.as_mut());
            drafts.for_each(|draft| draft.file.rest());
        }
        let name = self.directory.host_name(id);
        if !self.history.is_accounted_for(&name) && self.directory.status(id)?.is_some() {
            self.history.keep_original(&name)?;
        }
        Draft::begin(&*self.files, self.history.new_item(kind, &name)?, contents)
    }

    /// Starts an empty file. One that has the name already stays until this one is closed.
    pub fn create(&mut self, id: FileId) -> DiskResult<()> {
        let old = self.check_name(id)?;
        if self.exists(id)? {
            self.check_writable(id)?;
        }
        self.drop_changes(id);
        let folder = self.directory.host_name(id).prepared_path(&*self.files, self.folder());
        let begun = folder.and_then(|_| self.begin_draft(id, ItemKind::Draft, &[]));
        if begun.is_err()
            && let Ok(file) = self.file(id)
        {
            // A program that writes all the same must not mix its records with the old ones.
            file.refused.insert(MOST_RECORDS, [0; RECORD]);
            file.is_abandoned = true;
        }
        let mut draft = self.checked(id, "create", begun)?;
        draft.is_closed_by_end = old.is_none();
        self.note_version(id, old);
        self.directory.add(id);
        if old.is_none() {
            self.share_privacy(id, &draft.item.path);
        }
        self.removals.remove(&id);
        self.held.insert(id, HeldFile { draft: Some(draft), ..HeldFile::default() });
        Ok(())
    }

    /// An editor writes the text of a private `LETTER.TXT` to `LETTER.$$$`, which must not show it.
    fn share_privacy(&mut self, id: FileId, draft: &Path) {
        let (pattern, mut after) = (FileId { name: id.name.with_any_extension(), ..id }, None);
        while let Some(other) = self.directory.next_match(pattern, after) {
            let status = self.directory.status(other).ok().flatten();
            if status.is_some_and(|it| it.entry == Entry::File && it.is_private && !it.is_read_only)
            {
                return self.files.copy_permissions(&self.directory.path(other), draft);
            }
            after = Some(other.name);
        }
    }

    /// If one of the files is read-only, none is deleted.
    pub fn delete(&mut self, pattern: FileId) -> DiskResult<()> {
        let ids = self.all_files(pattern)?;
        ids.iter().try_for_each(|&id| self.check_writable(id))?;
        let begun = self.history.begin();
        self.checked(ids[0], "delete", begun)?;
        for id in ids {
            // Erasing a save that failed must not take the old file with it.
            let has_failed = self.held.get(&id).is_some_and(|file| !file.refused.is_empty());
            self.drop_changes(id);
            if !has_failed {
                self.hide(id, Removal::Erased)?;
            }
        }
        Ok(())
    }

    /// Never replaces a file that the program can see.
    pub fn rename(&mut self, old: FileId, new: FileId) -> DiskResult<()> {
        let old = self
            .next_file(old, None)?
            .filter(|&found| found == old)
            .ok_or(DiskFault::NoSuchFile)?;
        self.check_writable(old)?;
        if old == new {
            return Ok(());
        }
        let replaced = self.check_name(new)?;
        if self.exists(new)? {
            return Err(self.bad_name(new, "a file, link or folder has that name"));
        }
        self.save(old)?;
        let source = self.host_status(old)?;
        self.note_version(old, source);
        self.note_version(new, replaced);
        let renamed = self.give_new_name(old, new);
        self.checked(old, "rename", renamed)?;
        self.hide(old, Removal::Renamed(new, self.known[&new].version))
    }

    /// Takes a file out of the program's sight. Only a temporary one leaves the folder at once.
    fn hide(&mut self, id: FileId, removal: Removal) -> DiskResult<()> {
        self.held.remove(&id);
        self.attributes.remove(&id);
        let status = self.host_status(id)?;
        if status.is_none() {
            self.known.remove(&id);
            return Ok(());
        }
        self.note_version(id, status);
        if !(id.name.is_temporary() && self.remove(id, removal).unwrap_or(false)) {
            self.removals.insert(id, removal);
        }
        Ok(())
    }

    pub fn set_attributes(&mut self, pattern: FileId, set: Attributes) -> DiskResult<()> {
        let ids = self.all_files(pattern)?;
        self.attributes.extend(ids.into_iter().map(|id| (id, set)));
        Ok(())
    }

    /// Remembers how a file stood when the program first touched it.
    fn note_version(&mut self, id: FileId, status: Option<FileStatus>) {
        let version = status.map(|status| status.version);
        self.known.entry(id).or_insert(Known { version, ..Known::default() });
    }

    /// Checks that a file can have this name, and gives the one that has it now.
    fn check_name(&mut self, id: FileId) -> DiskResult<Option<FileStatus>> {
        if !id.name.is_safe() {
            return Err(self.bad_name(id, "a file cannot have that name"));
        }
        match self.host_status(id)? {
            Some(status) if status.entry != Entry::File => {
                Err(self.bad_name(id, "a file, link or folder has that name"))
            }
            status => Ok(status),
        }
    }

    fn bad_name(&self, id: FileId, why: &str) -> DiskFault {
        let (name, folder) = (id.name, self.folder().display());
        DiskFault::Refused(format!("cannot create {name} in {folder}: {why}; use another name"))
    }

    fn check_writable(&mut self, id: FileId) -> DiskResult<()> {
        let is_read_only = self.visible_status(id)?.is_some_and(|status| status.is_read_only);
        if is_read_only || self.is_protected(id) { Err(self.read_only(id)) } else { Ok(()) }
    }

    /// Whether the program itself has made the file read-only.
    fn is_protected(&self, id: FileId) -> bool {
        self.attributes.get(&id).is_some_and(|set| set.is_read_only())
    }

    fn read_only(&self, id: FileId) -> DiskFault {
        DiskFault::Refused(format!(
            "cannot change {}: it is read-only; make it writable, or use another name",
            self.directory.path(id).display()
        ))
    }

    /// Takes note of a change that the host refused.
    fn checked<T>(&mut self, id: FileId, action: &str, outcome: io::Result<T>) -> DiskResult<T> {
        use io::ErrorKind::{PermissionDenied, ReadOnlyFilesystem};
        outcome.map_err(|cause| {
            let is_forbidden = matches!(cause.kind(), PermissionDenied | ReadOnlyFilesystem);
            let action = if cause.kind() == io::ErrorKind::FileTooLarge { "write" } else { action };
            let error = Error::file(action, &self.directory.path(id), &cause);
            self.has_failed = true;
            if !is_forbidden || action == "write" {
                self.unsaved.insert(id, error.clone());
            }
            error.into()
        })
    }
}
