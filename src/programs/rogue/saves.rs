//! Saved games, and the locks that keep one game or running copy from overwriting another.

use super::{FOLDER, checkpoint, keys, rules::RogueGame, ui::Messages};
use crate::{
    Error, Machine, Result,
    machine::{Manners, checkpoint::in_use},
    storage::{DATA_LIMIT, Entry, Files, Format, Lock, folder_of},
};
use serde::{Deserialize, Serialize};
use std::{
    path::{Path, PathBuf},
    rc::Rc,
};

pub(super) const FORMAT: Format = Format { kind: "rogue-save", version: 2 };

/// A game as it stood before a command, and the keys typed since.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct RogueSave {
    /// The local time of saving.
    pub saved: String,
    /// In the notation of key scripts.
    pub typed: String,
    /// The manners that those keys were typed under. Version 1 had only the classic ones.
    #[serde(default = "classic")]
    pub manners: Manners,
    pub messages: Messages,
    pub game: RogueGame,
}

fn classic() -> Manners {
    Manners::Classic
}

impl RogueSave {
    pub fn of(game: RogueGame) -> Self {
        Self {
            saved: String::new(),
            typed: String::new(),
            manners: classic(),
            messages: Messages::default(),
            game,
        }
    }

    pub fn is_valid(&self) -> bool {
        /// Room for any complaint about a file, with its path.
        const LONGEST_MESSAGE: usize = 1 << 16;
        self.game.is_valid()
            && keys::parse(&self.typed).is_some()
            && self.messages.last.len() <= LONGEST_MESSAGE
    }
}

/// A save file, locked against other running copies until this is dropped.
pub(super) struct SaveFile {
    pub path: PathBuf,
    /// The same file with every link followed.
    target: PathBuf,
    /// The bytes read from it. If they change, the file must not be replaced or removed.
    contents: Option<Vec<u8>>,
    _lock: Option<Lock>,
}

impl SaveFile {
    /// `None` if no game was read from it.
    pub fn identity(&self) -> Option<SaveIdentity> {
        let checksum = crc32fast::hash(self.contents.as_ref()?);
        Some(SaveIdentity { path: self.target.to_string_lossy().into(), checksum })
    }
}

/// Which file a game was read from, and what that held then.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SaveIdentity {
    path: String,
    checksum: u32,
}

#[derive(Clone)]
pub(super) struct SaveFolder {
    pub files: Rc<dyn Files>,
    pub folder: PathBuf,
}

impl SaveFolder {
    pub fn new(machine: &Machine) -> Self {
        Self { files: machine.files(), folder: machine.data_folder(FOLDER) }
    }

    /// A name from the command line: a path, or failing that a save in the game's own folder.
    pub fn locate(&self, name: &Path) -> PathBuf {
        let shelved = self.folder.join(name);
        if !self.exists(name) && self.exists(&shelved) { shelved } else { name.into() }
    }

    pub fn exists(&self, path: &Path) -> bool {
        self.files.entry(path).is_some()
    }

    pub fn would_offer(&self, path: &Path) -> bool {
        let folder = self.target(folder_of(path));
        if folder == self.target(&self.folder) {
            return path.extension().is_some_and(|end| end.eq_ignore_ascii_case("sav"));
        }
        let header = format!("glasstty {} ", FORMAT.kind);
        let is_save = |bytes: Vec<u8>| bytes.starts_with(header.as_bytes());
        self.storage_root().is_some_and(|root| folder == self.target(root))
            && self.files.read(path, DATA_LIMIT).is_ok_and(is_save)
    }

    /// In a host's storage, a save under a typed name lands in the root. No command line can name
    /// it there, so it is offered too.
    fn storage_root(&self) -> Option<&Path> {
        self.folder.parent().filter(|home| home.as_os_str().is_empty())
    }

    /// Opens the saves in the folder one after another, but not those that other copies are playing.
    pub fn open_each(&self) -> impl Iterator<Item = Result<(RogueSave, SaveFile)>> {
        let folders = std::iter::once(self.folder.as_path()).chain(self.storage_root());
        let entries = folders.flat_map(|folder| {
            let entries = self.files.list(folder).unwrap_or_default().into_iter();
            entries.map(move |(name, entry)| (folder.join(name), entry))
        });
        entries.filter_map(|(path, entry)| {
            let is_save = matches!(entry, Entry::File | Entry::Link) && self.would_offer(&path);
            let mut file = is_save.then(|| self.claim(&path))?.ok()?;
            Some(self.read(&mut file).map(|save| (save, file)))
        })
    }

    /// The file, if it still holds that very save.
    pub fn reopen(&self, identity: &SaveIdentity) -> Option<SaveFile> {
        let (_, file) = self.open(Path::new(&identity.path)).ok()?;
        (file.identity().as_ref() == Some(identity)).then_some(file)
    }

    pub fn open(&self, path: &Path) -> Result<(RogueSave, SaveFile)> {
        let mut file = self.claim(path)?;
        Ok((self.read(&mut file)?, file))
    }

    fn read(&self, file: &mut SaveFile) -> Result<RogueSave> {
        self.require_plain_file(file)?;
        let contents = file.contents.insert(self.files.load(&file.path, DATA_LIMIT)?);
        checkpoint::read_game(contents, &file.path)
    }

    /// Reading a pipe would hang, and writing a save would replace a device.
    pub fn require_plain_file(&self, file: &SaveFile) -> Result<()> {
        match self.files.entry(&file.target) {
            Some(Entry::Folder | Entry::Other) => Err(Error::failure(format!(
                "{} is not an ordinary file; give another name",
                file.path.display()
            ))),
            _ => Ok(()),
        }
    }

    fn target(&self, path: &Path) -> PathBuf {
        let in_real_folder =
            || Some(self.files.resolve(folder_of(path)).ok()?.join(path.file_name()?));
        self.files.resolve(path).ok().or_else(in_real_folder).unwrap_or_else(|| path.into())
    }

    pub fn is_same_file(&self, file: &SaveFile, path: &Path) -> bool {
        file.target == self.target(path)
    }

    /// Fails only if another copy has the file. The locks are kept in our own folder, so that
    /// none is left beside the user's files; where none can be made, the game goes on without.
    pub fn claim(&self, path: &Path) -> Result<SaveFile> {
        let locks = self.folder.join("locks");
        let made = self.files.create_folder(&locks);
        let target = self.target(path);
        let name = format!("{:08x}", crc32fast::hash(target.as_os_str().as_encoded_bytes()));
        match made.and_then(|()| self.files.try_lock(&locks.join(name))) {
            Ok(None) => Err(in_use(path)),
            lock => Ok(SaveFile {
                path: path.into(),
                target,
                contents: None,
                _lock: lock.ok().flatten(),
            }),
        }
    }

    /// The first of `ROGUE.SAV`, `ROGUE2.SAV`… that holds no game and that nobody has claimed.
    pub fn claim_unused(&self) -> SaveFile {
        let name = |number: u64| match number {
            1 => "ROGUE.SAV".into(),
            _ => format!("ROGUE{number}.SAV"),
        };
        let paths = (1..).map(|number| self.folder.join(name(number)));
        let mut claims = paths.filter(|path| !self.exists(path)).flat_map(|path| self.claim(&path));
        // Another copy may have saved there just before the claim.
        claims.find(|file| !self.exists(&file.path)).expect("the numbers outlast the files")
    }

    /// Whether the file holds what we read from it, or nothing.
    pub fn is_unchanged(&self, file: &SaveFile) -> bool {
        !self.exists(&file.target)
            || self.files.read(&file.target, DATA_LIMIT).ok() == file.contents
    }

    pub fn write(&self, file: &SaveFile, save: &RogueSave) -> Result<()> {
        let bytes = FORMAT.seal(save)?;
        let ours = file.path.starts_with(&self.folder);
        let folder = if ours { self.files.create_folder(&self.folder) } else { Ok(()) };
        let written = folder.and_then(|()| self.files.write(&file.target, &bytes));
        written.map_err(|cause| Error::file("write", &file.path, &cause))
    }

    /// Removes the save of a game that has ended or been saved elsewhere.
    pub fn discard(&self, file: SaveFile) -> Result<()> {
        if !self.exists(&file.target) || !self.is_unchanged(&file) {
            return Ok(());
        }
        self.files.remove(&file.target).map_err(|cause| Error::file("remove", &file.path, &cause))
    }
}
