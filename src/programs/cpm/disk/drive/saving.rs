//! The changes that a drive makes to its folder. Each leaves a file with its old contents or its
//! new ones, after the old ones have been kept.

use super::{DiskFault, DiskResult, Drive, Known, Removal};
use crate::{
    Result,
    programs::cpm::disk::{
        directory::FileId,
        draft::{Draft, LARGEST_UPDATE},
        fcb::RECORD,
        held_file::{HeldFile, record_of},
        history::ItemKind,
        messages::{list_of, undo_advice},
    },
    storage::{DATA_LIMIT, Entry, FileStatus, Piece},
};
use std::{io, path::Path};

/// How a program came to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// It went back to CP/M.
    Finished,
    /// The user left, or it crashed.
    CutShort,
}

impl Drive {
    /// Must come before the program starts.
    pub fn recover(&mut self) {
        self.killed_runs = self.history.recover_killed_runs();
    }

    pub fn close(&mut self, id: FileId) -> DiskResult<()> {
        if !self.has_changes(id) {
            return self.exists(id)?.then_some(()).ok_or(DiskFault::NoSuchFile);
        }
        // Some programs make a file, close it, and open it again to write. Until then, an empty
        // file is no better than an erasure.
        let replaces_a_file = self.known.get(&id).is_some_and(|known| known.version.is_some());
        let file = self.file(id)?;
        if let Some(draft) = &mut file.draft {
            draft.is_closed_by_end = true;
            if replaces_a_file && file.bytes.is_empty() && !file.is_cut && file.refused.is_empty() {
                return Ok(());
            }
        }
        self.save(id)
    }

    /// Gives the folder the program's changes to a file.
    pub(super) fn save(&mut self, id: FileId) -> DiskResult<()> {
        if !self.has_changes(id) {
            return Ok(());
        }
        let file = self.file(id)?;
        if !file.refused.is_empty() {
            file.is_abandoned = true;
            return Err(self
                .unsaved
                .get(&id)
                .map_or(DiskFault::NoSuchFile, |why| why.clone().into()));
        }
        let Some(mut draft) = file.draft.take() else { return Ok(()) };
        let mut file = std::mem::take(file);
        let saved = self.save_draft(id, &mut file, &mut draft);
        match saved {
            Ok(true) => {
                let version = self.known[&id].version;
                self.held.insert(id, HeldFile { bytes: file.bytes, version, ..HeldFile::default() })
            }
            Ok(false) => self.held.remove(&id),
            Err(_) => self.held.insert(id, HeldFile { draft: Some(draft), ..file }),
        };
        self.checked(id, "write", saved).map(drop)
    }

    /// False if the saved file has another program's changes too, which the held one lacks.
    fn save_draft(
        &mut self,
        id: FileId,
        file: &mut HeldFile,
        draft: &mut Draft,
    ) -> io::Result<bool> {
        let _lock = self.history.lock_files()?;
        if draft.is_update() {
            if let Some(status) = self.directory.status(id)?.filter(|it| it.entry == Entry::File) {
                return self.apply_update(id, file, draft, status);
            }
            // Another program has taken the file away, but all of it is in memory.
            let whole = self.begin_draft(id, ItemKind::Draft, &file.bytes)?;
            std::mem::replace(draft, whole).discard(&*self.files);
        }
        draft.file.flush()?;
        if file.is_cut {
            self.files.patch(&draft.item.path, &[], Some(file.bytes.len() as u64))?;
        }
        self.replace(id, &draft.item.path, true).map(|()| true)
    }

    /// Writes only the changed records, so that another program's changes to the rest stay.
    fn apply_update(
        &mut self,
        id: FileId,
        file: &HeldFile,
        draft: &mut Draft,
        status: FileStatus,
    ) -> io::Result<bool> {
        let path = self.directory.path(id);
        let is_up_to_date = file.version == Some(status.version);
        let mut unread = std::mem::take(&mut self.known.entry(id).or_default().unread);
        if !is_up_to_date {
            let present = self.files.read(&path, DATA_LIMIT)?;
            let records = present.len().max(file.bytes.len()).div_ceil(RECORD);
            unread.extend((0..records).filter(|&record| {
                let changed = draft.changed.get(&record);
                let before = changed.map_or(record_of(&file.bytes, record), |it| &it.before);
                record_of(&present, record) != before
            }));
        }
        let is_overwritten = |record: &usize| {
            draft.changed.contains_key(record) || file.is_cut && *record >= file.records()
        };
        let collides = unread.iter().any(is_overwritten);
        self.known.entry(id).or_default().unread = unread;
        if collides {
            self.keep_other_version(id)?;
        }
        draft.close_update(file.is_cut.then(|| file.records()))?;
        draft.file.flush()?;
        let pieces: Vec<Piece> = (draft.changed.keys())
            .map(|&record| ((record * RECORD) as u64, record_of(&file.bytes, record)))
            .collect();
        self.files.patch(&path, &pieces, file.is_cut.then_some(file.bytes.len() as u64))?;
        let unread = self.known.remove(&id).unwrap_or_default().unread;
        self.note_saved(id);
        self.known.entry(id).or_default().unread = unread;
        self.files.remove(&draft.item.path).map(|()| is_up_to_date)
    }

    /// Moves `source` to the file's name. A new version of that file takes over its permissions
    /// and its hard links.
    fn replace(&mut self, id: FileId, source: &Path, is_new_version: bool) -> io::Result<()> {
        let status = self.directory.status(id)?;
        let name = self.directory.host_name(id);
        let path = name.prepared_path(&*self.files, self.folder())?;
        match status {
            None => self.history.note_created(&name),
            Some(status) if status.entry != Entry::File => {
                return Err(io::ErrorKind::AlreadyExists.into());
            }
            Some(status) => {
                self.history.keep_original(&name)?;
                if self.is_changed_by_another(id, status) {
                    self.keep_other_version(id)?;
                }
                if is_new_version {
                    self.files.copy_permissions(&path, source);
                }
            }
        }
        if is_new_version && status.is_some_and(|status| status.has_hard_links) {
            self.write_through_links(id, source)?;
        } else {
            self.files.move_file(source, &path)?;
        }
        self.directory.add(id);
        self.directory.note_own_change(id.user);
        self.note_saved(id);
        Ok(())
    }

    /// Replaces the contents of the file itself, which all its names share.
    fn write_through_links(&mut self, id: FileId, source: &Path) -> io::Result<()> {
        let contents = self.files.read(source, LARGEST_UPDATE)?;
        let closed = self.history.new_item(ItemKind::Closed, &self.directory.host_name(id))?.path;
        self.files.move_file(source, &closed)?;
        let length = Some(contents.len() as u64);
        let written = self.files.patch(&self.directory.path(id), &[(0, &contents)], length);
        written.inspect_err(|_| drop(self.files.move_file(&closed, source)))?;
        self.files.remove(&closed)
    }

    fn note_saved(&mut self, id: FileId) {
        let status = self.files.status(&self.directory.path(id)).ok().flatten();
        let version = status.map(|status| status.version);
        self.known.insert(id, Known { version, is_own: true, ..Known::default() });
        self.removals.remove(&id);
        self.erased.remove(&id);
        self.unsaved.remove(&id);
    }

    fn is_changed_by_another(&self, id: FileId, present: FileStatus) -> bool {
        let known = self.known.get(&id);
        known.is_some_and(|it| it.version != Some(present.version) || !it.unread.is_empty())
    }

    /// Copies what another program wrote to a spare name, before this one writes over it.
    fn keep_other_version(&mut self, id: FileId) -> io::Result<()> {
        let name = self.directory.host_name(id);
        let copy = self.history.copy_of(&name)?;
        let spare = self.history.move_beside(&copy, &name)?;
        self.directory.list_again(id.user);
        self.known.entry(id).or_default().unread.clear();
        self.notes.push(format!(
            "another program changed {} while this one used it; that program's version is now {}",
            self.directory.path(id).display(),
            spare.display()
        ));
        Ok(())
    }

    /// The old name stays on a copy for now, unless it is a temporary file's.
    pub(super) fn give_new_name(&mut self, old: FileId, new: FileId) -> io::Result<()> {
        let _lock = self.history.lock_files()?;
        let name = self.directory.host_name(old);
        let present = self.directory.status(old)?.ok_or(io::ErrorKind::NotFound)?;
        let is_own = self.known[&old].is_own && !self.is_changed_by_another(old, present);
        let source = if old.name.is_temporary() && is_own {
            self.directory.path(old)
        } else {
            self.history.copy_of(&name)?
        };
        let is_new_version = old.name.is_temporary() || self.history.was_created(&name);
        self.replace(new, &source, is_new_version)?;
        self.known.entry(new).or_default().is_own = is_own;
        self.held.remove(&new);
        Ok(())
    }

    /// Takes a file out of the folder. False if it stays, since another program has changed it.
    pub(super) fn remove(&mut self, id: FileId, removal: Removal) -> io::Result<bool> {
        let _lock = self.history.lock_files()?;
        let Some(status) = self.directory.status(id)? else { return Ok(true) };
        if self.is_changed_by_another(id, status) {
            return Ok(false);
        }
        let name = self.directory.host_name(id);
        match removal {
            // The new name gets the file itself in place of its copy, and so its links.
            Removal::Renamed(new, version)
                if status.has_hard_links
                    && self.directory.status(new)?.map(|it| it.version) == version =>
            {
                self.history.keep_original(&name)?;
                self.files.move_file(&self.directory.path(id), &self.directory.path(new))?;
                self.note_saved(new);
            }
            _ => self.history.remove(&name)?,
        }
        if matches!(removal, Removal::Erased) && !self.history.was_created(&name) {
            self.erased.insert(id);
        }
        self.known.remove(&id);
        self.directory.note_own_change(id.user);
        Ok(true)
    }

    /// Forgets the program's changes to a file, which it has erased or made afresh.
    pub(super) fn drop_changes(&mut self, id: FileId) {
        if let Some(draft) = self.held.remove(&id).and_then(|file| file.draft) {
            draft.discard(&*self.files);
        }
    }

    /// Gives a file's unfinished contents a spare name. If that fails, it is tried again at the end.
    pub(super) fn set_aside(&mut self, id: FileId) {
        if let Some(mut draft) = self.held.remove(&id).and_then(|file| file.draft) {
            let _ = draft.file.flush();
            self.notes.extend(self.history.rescue(&draft.item).ok().flatten());
            self.directory.list_again(id.user);
        }
    }

    /// Deals with the files that a program has not closed.
    pub fn close_all(&mut self, ending: Ending) {
        let changed: Vec<_> =
            self.held.keys().copied().filter(|&id| self.has_changes(id)).collect();
        for id in changed {
            let file = &self.held[&id];
            let is_finished = ending == Ending::Finished
                && file.draft.as_ref().is_some_and(|it| it.is_closed_by_end);
            // A new file takes nothing's place, so it can have its own name however far it got.
            let is_new = !file.bytes.is_empty() && self.known[&id].version.is_none();
            if !is_finished && file.bytes.is_empty() && self.known[&id].version.is_some() {
                let path = self.directory.path(id);
                self.notes.push(format!(
                    "{} is as it was, since nothing was written in its place",
                    path.display()
                ));
            }
            if !(is_finished || is_new) || self.save(id).is_err() {
                self.set_aside(id);
            } else if !is_finished {
                let path = self.directory.path(id);
                self.notes
                    .push(format!("{} was not closed, so it may be incomplete", path.display()));
            }
        }
    }

    /// Carries out the program's erasures and renamings, unless there is a reason to keep the files.
    pub fn settle_removals(&mut self, reason_to_keep: Option<&str>) {
        let (mut kept, mut changed) = (Vec::new(), Vec::new());
        for (id, removal) in std::mem::take(&mut self.removals) {
            let path = self.directory.path(id);
            if reason_to_keep.is_some() {
                kept.push(path);
                continue;
            }
            let removed = self.remove(id, removal);
            if self.checked(id, "delete", removed).is_ok_and(|is_removed| !is_removed) {
                changed.push(path);
            }
        }
        for (paths, reason) in
            [(kept, reason_to_keep), (changed, Some("another program has changed it"))]
        {
            if let Some(reason) = reason.filter(|_| !paths.is_empty()) {
                let paths = list_of(paths.into_iter());
                self.notes.push(format!(
                    "kept {paths}, which the program had erased or renamed, because {reason}"
                ));
            }
        }
        self.has_failed = false;
    }

    /// Ends the run, and adds what the user should know to `notes`. Fails if a file is unsaved.
    pub fn finish(&mut self, notes: &mut Vec<String>) -> Result<()> {
        notes.append(&mut self.notes);
        for run in self.killed_runs.iter().filter(|run| !run.erased.is_empty()) {
            let (paths, advice) = (list_of(run.erased.iter().cloned()), undo_advice(self.folder()));
            notes.push(format!("an earlier run was cut short after it erased {paths}. {advice}"));
        }
        self.history.finish(std::mem::take(&mut self.killed_runs), notes);
        if !self.erased.is_empty() {
            let paths = list_of(self.erased.iter().map(|&id| self.directory.path(id)));
            notes.push(format!("erased {paths}. {}", undo_advice(self.folder())));
        }
        self.unsaved.pop_first().map_or(Ok(()), |(_, error)| Err(error))
    }
}
