//! A program's own saves, scores and settings, by name.

use super::Machine;
use crate::{
    Error, Result,
    storage::{Entry, Files, Format},
};
use std::{io, path::PathBuf, rc::Rc};

/// Keeps other people's programs apart from the built-in ones, present and future.
const FOLDER: &str = "programs";
/// In a program's folder. No save can have this name.
const CHECKPOINTS: &str = "_checkpoints";
const LONGEST_NAME: usize = 64;

/// A program's own folder of saves, from [`Machine::saves`].
///
/// Each save is a text of up to 16 MiB. It is written whole or not at all, with a checksum and the
/// version of the program's format. One that is damaged, or of a later version, is refused by name
/// and left as it is. A name is up to 64 letters, digits, `-`, `_` and `.`, and starts with a letter
/// or a digit.
///
/// ```
/// # use glasstty::{hardware::*, testing::Rig};
/// # let machine = Rig::new("").build(Box::new(AnsiSys::new(AdapterKind::Vga)));
/// let saves = machine.saves("dice", 1);
/// saves.store("game", "3 5 6")?;
/// assert_eq!(saves.load("game")?.unwrap().text, "3 5 6");
/// # glasstty::Result::Ok(())
/// ```
#[derive(Clone)]
pub struct Saves {
    files: Rc<dyn Files>,
    program: String,
    folder: PathBuf,
    /// From the data folder.
    checkpoint_folder: String,
    pub(super) format: Format,
}

/// What a save holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Saved {
    /// The version of the format that it was stored under: the present one, or an earlier one.
    pub version: u32,
    /// What was stored.
    pub text: String,
}

impl Machine {
    /// The saves of `program`, whose format is at `version`. Start at 1, and raise it whenever an
    /// earlier release of the program could not read what this one stores.
    pub fn saves(&self, program: &str, version: u32) -> Saves {
        Saves {
            files: self.files(),
            program: program.into(),
            folder: self.data_folder(FOLDER).join(program),
            checkpoint_folder: format!("{FOLDER}/{program}/{CHECKPOINTS}"),
            format: Format { kind: "program-save", version: version.max(1) },
        }
    }

    /// The same for a built-in program, which has a folder and a kind of file to itself.
    pub(crate) fn built_in_saves(&self, program: &str, format: Format) -> Saves {
        let (folder, checkpoint_folder) = (self.data_folder(program), program.into());
        Saves { folder, checkpoint_folder, format, ..self.saves(program, format.version) }
    }
}

impl Saves {
    /// `None` if there is no such save.
    pub fn load(&self, name: &str) -> Result<Option<Saved>> {
        let stored = self.format.load_with_version(&*self.files, &self.path(name)?)?;
        Ok(stored.map(|(version, text)| Saved { version, text }))
    }

    /// Stores a text, in place of any that has the name.
    pub fn store(&self, name: &str, text: &str) -> Result<()> {
        self.update(name, |_| text.into()).map(drop)
    }

    /// Replaces a save with what `change` makes of it, and returns that. Other running copies wait
    /// meanwhile, so use this for whatever they share, such as a table of scores. `change` must
    /// not store or remove a save itself.
    pub fn update(
        &self,
        name: &str,
        change: impl FnOnce(Option<Saved>) -> String,
    ) -> Result<String> {
        self.format.update(&*self.files, &self.path(name)?, |old| {
            let text = change(old.map(|(version, text)| Saved { version, text }));
            (text.clone(), text)
        })
    }

    /// Deletes a save, even a damaged one. It succeeds too if there is none.
    pub fn remove(&self, name: &str) -> Result<()> {
        let (path, _lock) = (self.path(name)?, self.files.create_and_lock_folder(&self.folder)?);
        match self.files.remove(&path) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                Err(Error::file("delete", &path, &cause))
            }
            _ => Ok(()),
        }
    }

    /// The names of the saves, in order.
    pub fn names(&self) -> Result<Vec<String>> {
        check_name(&self.program)?;
        let entries = match self.files.list(&self.folder) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Vec::new(),
            entries => entries.map_err(|cause| Error::file("read", &self.folder, &cause))?,
        };
        let files = entries.into_iter().filter(|(_, entry)| *entry != Entry::Folder);
        let names = files.filter_map(|(name, _)| name.into_string().ok());
        Ok(names.filter(|name| check_name(name).is_ok()).collect())
    }

    pub(super) fn checkpoint_folder(&self) -> Result<&str> {
        check_name(&self.program).map(|()| &*self.checkpoint_folder)
    }

    fn path(&self, name: &str) -> Result<PathBuf> {
        check_name(&self.program).and(check_name(name)).map(|()| self.folder.join(name))
    }
}

fn check_name(name: &str) -> Result<()> {
    let is_allowed = |it: char| it.is_alphanumeric() || "-_.".contains(it);
    if name.starts_with(char::is_alphanumeric)
        && name.chars().all(is_allowed)
        && name.chars().count() <= LONGEST_NAME
    {
        return Ok(());
    }
    Err(Error::failure(format!(
        "`{name}` cannot name a save; use up to {LONGEST_NAME} letters, digits, -, _ and ., starting with a letter or a digit"
    )))
}
