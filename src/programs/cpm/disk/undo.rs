//! Putting back what a run erased or changed.

use super::{
    directory::ensure_folder,
    history::{DISPLACED_FOLDER, History, Item, ItemKind},
    messages::list_of,
};
use crate::{
    Error, Result,
    storage::{Entry, Files},
};
use std::{
    io,
    path::{Path, PathBuf},
    rc::Rc,
};

/// Undoes the latest run that changed the folder's files and has not been undone, and says what
/// was done. Files that the run created stay.
pub(crate) fn undo(files: Rc<dyn Files>, folder: &Path) -> Result<String> {
    let failure = |cause| Error::file("undo the last run in", folder, &cause);
    files.list(folder).map_err(failure)?;
    let mut history = History::new(files.clone(), folder);
    let mut notes = Vec::new();
    history.finish(history.recover_killed_runs(), &mut notes);
    let refusal =
        |notes: Vec<String>, why: String| Error::failure([notes, vec![why]].concat().join("\n"));
    let _lock = files.lock_folder(folder).map_err(failure)?;
    for (run, is_marked) in history.runs().into_iter().rev() {
        if is_marked && files.try_lock(&history.running_mark(run)).map_err(failure)?.is_none() {
            let folder = folder.display();
            return Err(refusal(
                notes,
                format!("a program is still changing {folder}; end it first"),
            ));
        }
        let items = history.paths_in(run).into_iter().filter_map(Item::at);
        let (unchanged, originals): (Vec<_>, Vec<_>) = items
            .filter(|item| item.kind == ItemKind::Old)
            .partition(|item| history.is_unchanged(item));
        let mut displaced = None;
        for original in &originals {
            put_back(&history, original, &mut displaced)
                .map_err(|cause| Error::file("put back", &original.owner.path(folder), &cause))?;
        }
        unchanged.iter().for_each(|item| drop(files.remove(&item.path)));
        files.remove_empty_folder(&history.run_folder(run));
        if !originals.is_empty() {
            files.remove_empty_folder(&history.folder());
            let paths = originals.iter().map(|item| item.owner.path(folder));
            notes.push(format!("Put back {}.", list_of(paths)));
            notes.extend(
                displaced.map(|place| format!("What that displaced is in {}.", place.display())),
            );
            return Ok(notes.join("\n"));
        }
    }
    let why = "no run has erased or changed a file there, or all have been undone";
    Err(refusal(notes, format!("there is nothing to undo in {}: {why}", folder.display())))
}

/// `displaced` is the folder for files that are in the way, once there is one.
fn put_back(history: &History, original: &Item, displaced: &mut Option<PathBuf>) -> io::Result<()> {
    let files = &*history.files;
    let path = original.owner.prepared_path(files, &history.drive)?;
    if let Some(present) = files.status(&path)? {
        if present.entry != Entry::File {
            return Err(io::Error::other("a link or a folder has its name"));
        }
        let folder = displaced.take().map_or_else(|| folder_for_displaced(history), Ok)?;
        files.copy(&path, &original.owner.prepared_path(files, displaced.insert(folder))?)?;
        if present.has_hard_links {
            let contents = files.read(&original.path, u64::MAX)?;
            files.patch(&path, &[(0, &contents)], Some(contents.len() as u64))?;
            return files.remove(&original.path);
        }
    }
    files.move_file(&original.path, &path)
}

fn folder_for_displaced(history: &History) -> io::Result<PathBuf> {
    let all = history.folder().join(DISPLACED_FOLDER);
    ensure_folder(&*history.files, &all)?;
    history.files.copy_permissions(&history.folder(), &all);
    let numbers =
        history.entries(&all).into_iter().filter_map(|(name, _)| name.parse::<u32>().ok());
    let folder = all.join(numbers.max().map_or(1, |last| u64::from(last) + 1).to_string());
    history.files.create_private_folder(&folder).map(|()| folder)
}
