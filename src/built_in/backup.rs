//! Adding the files of a backup to the user's own. Where two differ, both are kept.

use super::start_on_dos;
use crate::{
    Error, Machine, Result,
    archive::DataFolder,
    machine::checkpoint::lock_file_of,
    programs::{
        cpm::{history_of, is_folder},
        menu::{ListPage, ListRow, Picked},
    },
    settings,
    storage::{Entry, Files, Folders, folder_of},
    text::{self, counted},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
    rc::Rc,
};

const MOST_LISTED: usize = 8;

/// Asks whether to add the files of a ZIP of a data folder to the machine's own, and does so. It
/// replaces none, and its report is left as [farewells](Machine::farewell).
///
/// # Errors
/// If the ZIP is [refused](DataFolder::from_zip), or a file cannot be written.
pub fn import_backup(machine: &mut Machine, name: &str, bytes: &[u8]) -> Result<()> {
    let DataFolder { files: incoming, left_out } = DataFolder::from_zip(name, bytes)?;
    let disputed = disputed_names(&Places::of(machine), &incoming);
    let Some(prefers_imported) = ask(machine, name, incoming.len(), &disputed)? else {
        return Ok(());
    };
    // The names are listed again, since another import may have run while the user was asked.
    let _lock = machine.files().create_and_lock_folder(&machine.folders().data)?;
    let mut places = Places::of(machine);
    let mut report = Report::default();
    let (mut new, mut clashing) = (Vec::new(), Vec::new());
    for (name, bytes) in &incoming {
        match places.standing_of(name, bytes) {
            Standing::Known => report.known += 1,
            Standing::InOtherHistory(history) => report.unmixed.extend([history.into()]),
            Standing::New => new.push((name, bytes)),
            Standing::Clashing => clashing.push((name, bytes)),
        }
    }
    let written = new.into_iter().chain(clashing).try_for_each(|(name, bytes)| {
        places.add(name, bytes, prefers_imported && disputed.contains(name), &mut report)
    });
    report.lines(&left_out).into_iter().for_each(|line| machine.farewell(line));
    written.map_err(|error| {
        Error::failure(format!(
            "{error}. Nothing that was here is lost; import {name} again to finish"
        ))
    })
}

/// The files of which the user must choose one copy to use.
fn disputed_names(places: &Places, incoming: &[(String, Vec<u8>)]) -> BTreeSet<String> {
    let is_disputed = |(name, bytes): &&(String, Vec<u8>)| {
        !is_game(name)
            && places.file_at(name).is_some()
            && places.standing_of(name, bytes) == Standing::Clashing
    };
    incoming.iter().filter(is_disputed).map(|(name, _)| name.clone()).collect()
}

/// Whether the imported copies of the disputed files are to be used. `None` imports nothing.
fn ask(
    machine: &mut Machine,
    name: &str,
    count: usize,
    disputed: &BTreeSet<String>,
) -> Result<Option<bool>> {
    let heading = format!("{name} is a backup of {}.", counted(count, "file"));
    let mut page = ListPage::new("Import", &heading);
    let mut choices = vec![("Add them to mine", Some(false)), ("Cancel", None)];
    if !disputed.is_empty() {
        page.notice = format!("Both copies are kept of those that differ: {}.", listed(disputed));
        choices[0].0 = "Add them, and go on using mine";
        choices.insert(1, ("Add them, and use the imported ones", Some(true)));
    }
    let rows = Vec::from_iter(choices.iter().map(|(label, _)| ListRow::new(label, "")));
    Ok(match page.pick(start_on_dos(machine), &rows)? {
        Picked::Row(row) => choices[row].1,
        _ => None,
    })
}

/// The games offer each of these, whatever its name.
fn is_game(name: &str) -> bool {
    is_checkpoint(name) || text::has_ending(name, &["sav", "save"]) && !name.starts_with("cpm/")
}

fn is_checkpoint(name: &str) -> bool {
    name.split_once('/').is_some_and(|(_, rest)| rest.starts_with("checkpoint-"))
}

fn listed<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    let names = Vec::from_iter(names.into_iter().map(String::as_str));
    let (first, rest) = names.split_at(names.len().min(MOST_LISTED));
    let more = if rest.is_empty() { String::new() } else { format!(", and {} more", rest.len()) };
    text::printable(&(first.join(", ") + &more))
}

#[derive(Default)]
struct Report {
    added: usize,
    known: usize,
    renamed: Vec<String>,
    unmixed: BTreeSet<String>,
    has_new_settings: bool,
}

impl Report {
    fn lines(&self, left_out: &[String]) -> Vec<String> {
        let mut lines = vec![format!("Imported {}.", counted(self.added, "file"))];
        if self.known > 0 {
            lines[0] += &format!(" You had {} already.", self.known);
        }
        let unmixed = "Left out, since you have CP/M runs of your own to undo there";
        let lists = [
            ("Both copies are kept", listed(&self.renamed)),
            (unmixed, listed(&self.unmixed)),
            ("Left out, as links or as outside glasstty's folder", listed(left_out)),
        ];
        let lists = lists.into_iter().filter(|(_, list)| !list.is_empty());
        lines.extend(lists.map(|(what, list)| format!("{what}: {list}.")));
        lines.extend(
            self.has_new_settings.then(|| "The settings take effect at the next start.".into()),
        );
        lines
    }
}

/// How a file of the backup stands to the user's own.
#[derive(PartialEq)]
enum Standing<'a> {
    Known,
    /// It belongs to this folder of a CP/M drive's earlier versions, and the user has that folder
    /// too. Undoing would go wrong in a mixture of the two.
    InOtherHistory(&'a str),
    New,
    Clashing,
}

/// The names that are in use. CP/M and DOS take names that differ only in case for one.
struct Places {
    files: Rc<dyn Files>,
    folders: Folders,
    /// Each name in capitals, with its own spelling and what it stands for.
    taken: BTreeMap<String, (String, Entry)>,
}

impl Places {
    fn of(machine: &Machine) -> Self {
        let (files, folders) = (machine.files(), machine.folders().clone());
        let mut places = Self { files, folders, taken: BTreeMap::new() };
        let mut unlisted = vec![(String::new(), places.folders.data.clone())];
        if places.folders.settings != places.folders.data {
            unlisted.push((String::new(), places.folders.settings.clone()));
        }
        while let Some((prefix, folder)) = unlisted.pop() {
            for (last, entry) in places.files.list(&folder).unwrap_or_default() {
                let (name, path) = (format!("{prefix}{}", last.display()), folder.join(last));
                // A link is followed if it is one of the main folders, which cannot make a loop.
                let is_linked = prefix.is_empty() && is_folder(&*places.files, &path);
                let entry = if is_linked { Entry::Folder } else { entry };
                if entry == Entry::Folder {
                    unlisted.push((format!("{name}/"), path));
                }
                places.taken.insert(name.to_uppercase(), (name, entry));
            }
        }
        places
    }

    fn path_of(&self, name: &str) -> PathBuf {
        let is_setting = name.starts_with("terminals/") || name.starts_with("config");
        if is_setting { self.folders.settings.join(name) } else { self.folders.data.join(name) }
    }

    /// The stored file's own spelling of this name.
    fn file_at(&self, name: &str) -> Option<&str> {
        let (spelling, entry) = self.taken.get(&name.to_uppercase())?;
        (*entry != Entry::Folder).then_some(spelling)
    }

    fn is_folder(&self, name: &str) -> bool {
        self.taken.contains_key(&name.to_uppercase()) && self.file_at(name).is_none()
    }

    /// The first of a name's folders at which a file is in the way.
    fn blocked_folder<'a>(&self, name: &'a str) -> Option<&'a str> {
        folders_of(name).find(|folder| self.file_at(folder).is_some())
    }

    fn is_free(&self, name: &str) -> bool {
        !self.taken.contains_key(&name.to_uppercase()) && self.blocked_folder(name).is_none()
    }

    fn holds(&self, name: &str, bytes: &[u8]) -> bool {
        let read = |file| self.files.read(&self.path_of(file), bytes.len() as u64).ok();
        self.file_at(name).and_then(read).is_some_and(|stored| stored == bytes)
    }

    fn standing_of<'a>(&self, name: &'a str, bytes: &[u8]) -> Standing<'a> {
        match history_of(name) {
            _ if self.holds(name, bytes) => Standing::Known,
            Some(history) if self.is_folder(history) => Standing::InOtherHistory(history),
            _ if self.is_free(name) => Standing::New,
            _ => Standing::Clashing,
        }
    }

    fn add(&mut self, name: &str, bytes: &[u8], replaces: bool, report: &mut Report) -> Result<()> {
        let mut stored_as = name.to_owned();
        if let Some(own) = self.file_at(name).filter(|_| replaces).map(String::from) {
            let old = self.files.load(&self.path_of(&own), u64::MAX)?;
            let (spare, _) = self.keep_beside(&own, &old)?;
            self.files.store(&self.path_of(&own), bytes)?;
            report.renamed.push(format!("your {own} is now {spare}"));
        } else if !self.write_if_free(name, bytes)? {
            let (spare, is_new) = self.keep_beside(name, bytes)?;
            if !is_new {
                report.known += 1;
                return Ok(());
            }
            report.renamed.push(format!("the imported {name} is {spare}"));
            stored_as = spare;
        }
        report.added += 1;
        report.has_new_settings |= stored_as == settings::file::NAME;
        Ok(())
    }

    /// Stores the bytes under this name with a number, and says whether they were not there already.
    fn keep_beside(&mut self, name: &str, bytes: &[u8]) -> Result<(String, bool)> {
        let (blocked, rest) = name.split_at(self.blocked_folder(name).unwrap_or(name).len());
        let mut number = 1;
        loop {
            number += 1;
            let spare = numbered(blocked, number) + rest;
            if self.holds(&spare, bytes) {
                return Ok((spare, false));
            } else if self.write_if_free(&spare, bytes)? {
                return Ok((spare, true));
            }
        }
    }

    fn write_if_free(&mut self, name: &str, bytes: &[u8]) -> Result<bool> {
        if !self.is_free(name) {
            return Ok(false);
        }
        let path = self.path_of(name);
        let folder = folder_of(&path);
        let refusal = |cause| Error::file("write", &path, &cause);
        if folders_of(name).last().is_none_or(|folder| !self.is_folder(folder)) {
            self.files.create_folder(folder).map_err(refusal)?;
        }
        // A game that is running elsewhere locks its checkpoint before it has written it.
        let lock =
            is_checkpoint(name).then(|| self.files.try_lock(&lock_file_of(&path))).transpose();
        let lock = lock.map_err(refusal)?;
        // A game or a CP/M program may also have written the file since the names were listed.
        if matches!(lock, Some(None)) || self.files.status(&path).map_err(refusal)?.is_some() {
            return Ok(false);
        }
        self.files.write(&path, bytes).map_err(refusal)?;
        let entries =
            folders_of(name).map(|folder| (folder, Entry::Folder)).chain([(name, Entry::File)]);
        self.taken.extend(entries.map(|(name, entry)| (name.to_uppercase(), (name.into(), entry))));
        Ok(true)
    }
}

fn folders_of(name: &str) -> impl Iterator<Item = &str> {
    name.match_indices('/').map(|(slash, _)| &name[..slash])
}

/// `ROGUE.SAV` becomes `ROGUE-2.SAV`, and `checkpoint-1` becomes `checkpoint-2`.
fn numbered(name: &str, number: usize) -> String {
    let (folder, last) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
    let (stem, ending) =
        last.split_at(last.rfind('.').filter(|&dot| dot > 0).unwrap_or(last.len()));
    let old_number = stem.rsplit_once('-').filter(|(_, digits)| digits.parse::<u32>().is_ok());
    let (stem, mark) = (old_number.map_or(stem, |(stem, _)| stem), format!("-{number}"));
    // CP/M sees only names of up to eight characters.
    let room = if name.starts_with("cpm/") { 8 - mark.len() } else { stem.len() };
    format!("{folder}{stem:.room$}{mark}{ending}")
}
