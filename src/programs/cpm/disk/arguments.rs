//! Refuses an argument that names one of the host's files while CP/M would take it for another,
//! or for none.

use super::{
    Disks,
    directory::{FileId, user_folder},
    drive::Drive,
    name::{DriveLetter, FileName},
};
use crate::{
    Error, Result,
    error::remedy,
    storage::{Entry, Files},
};
use std::path::Path;

const SHORT_NAMES: &str = "its names have up to eight characters, a dot and three more";

impl Disks {
    pub fn check_arguments(&mut self, files: &dyn Files, arguments: &[String]) -> Result<()> {
        check_words(arguments, |word| self.objection(files, word)).map_err(Error::usage)
    }

    /// For those of a command at the prompt, where the host's working folder means nothing.
    pub fn check_typed_arguments(
        &mut self,
        files: &dyn Files,
        arguments: &[String],
    ) -> std::result::Result<(), String> {
        let user = self.user;
        check_words(arguments, |word| {
            let (drive, text) = self.drive_of(word)?;
            objection_on_drive(files, drive, user, text)
        })
    }

    /// The drive that a word names or implies, and the rest of the word.
    fn drive_of<'w>(&mut self, word: &'w str) -> Option<(&mut Drive, &'w str)> {
        let (letter, text) = DriveLetter::split_off(word);
        Some((&mut self.drives[*self.letters.get(&letter.unwrap_or(self.current))?], text))
    }

    fn objection(&mut self, files: &dyn Files, word: &str) -> Option<String> {
        let (drive, text) = self.drive_of(word)?;
        if let Some(why) = objection_on_drive(files, drive, 0, text) {
            return Some(why);
        }
        // A shell completes names from the working folder, which need not be a drive.
        let is_plain = FileName::from_host(text.as_ref()).is_some();
        let is_in_a_subfolder = !is_plain && is_file(files, &drive.folder().join(text));
        if !is_in_a_subfolder && !is_file(files, word.as_ref()) {
            return None;
        } else if !is_plain {
            return Some(format!(
                "{SHORT_NAMES}, and no folder; put the file on a drive, and give such a name"
            ));
        }
        // A compiler is given PROG for PROG.C, and the host may have a program of that name.
        let name = FileName::from_argument(text);
        let pattern = FileId {
            user: 0,
            name: if text.contains('.') { name } else { name.with_any_extension() },
        };
        let is_on_a_drive = self
            .drives
            .iter_mut()
            .any(|drive| matches!(drive.next_file(pattern, None), Ok(Some(_))));
        let remedy = remedy!(
            format!("add --drive B=. and name it B:{word}"),
            else "open it together with the program".into()
        );
        (!is_on_a_drive).then(|| format!("it is not on a drive; {remedy}"))
    }
}

fn check_words(
    arguments: &[String],
    mut objection: impl FnMut(&str) -> Option<String>,
) -> std::result::Result<(), String> {
    // PIP and the linkers take several names in one argument.
    let words = arguments
        .iter()
        .flat_map(|whole| [&**whole].into_iter().chain(whole.split(['=', ',', '['])));
    for word in words.filter(|word| !word.is_empty()) {
        if let Some(why) = objection(word) {
            return Err(format!("CP/M cannot see {word}: {why}"));
        }
    }
    Ok(())
}

fn objection_on_drive(
    files: &dyn Files,
    drive: &mut Drive,
    user: u8,
    text: &str,
) -> Option<String> {
    let id = FileId { user, name: FileName::from_argument(text) };
    let folder = user_folder(drive.folder(), user);
    let path = folder.join(text);
    let seen = drive.exists(id).ok()?.then(|| drive.directory.host_name(id).name);
    if FileName::from_host(text.as_ref()).is_some() {
        let is_listed =
            || files.list(&folder).is_ok_and(|all| all.iter().any(|(name, _)| name == text));
        return match (files.entry(&path)?, seen) {
            (Entry::Link, _) => {
                Some("it is a link, and those are not followed; copy the file there".into())
            }
            // Where the host ignores case, both names are of one file, and only one is listed.
            (Entry::File, Some(seen)) if seen != text && is_listed() => Some(format!(
                "it takes that name for {seen}, which differs only in case; rename one of them"
            )),
            _ => None,
        };
    }
    if let Some(seen) = seen
        .filter(|seen| text.trim_end_matches('.').len() > seen.len() && !text.contains(ENDS_A_NAME))
    {
        return Some(format!(
            "{SHORT_NAMES}, so it would use {seen}; give the file a shorter name"
        ));
    }
    // A program adds its own extension to a bare name.
    let is_meant = |host: &str| {
        let stem = host.rsplit_once('.').map_or(host, |(stem, _)| stem);
        let is_mistaken = || {
            drive.directory.next_match(FileId { user, name: FileName::from_argument(host) }, None)
        };
        host.eq_ignore_ascii_case(text)
            || stem.eq_ignore_ascii_case(text) && is_mistaken().is_some()
    };
    let mut listing = files.list(&folder).ok()?.into_iter();
    let names_a_file =
        listing.any(|(host, entry)| entry != Entry::Folder && host.to_str().is_some_and(is_meant));
    names_a_file.then(|| format!("{SHORT_NAMES}; rename the file"))
}

/// What follows one of these is not a part of the name that was cut off, but an option or a name.
const ENDS_A_NAME: [char; 8] = ['=', ',', '[', '/', ';', ':', ' ', '$'];

fn is_file(files: &dyn Files, path: &Path) -> bool {
    files.resolve(path).is_ok_and(|path| files.entry(&path) == Some(Entry::File))
}
