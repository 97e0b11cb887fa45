//! Saved games, and the folder that holds them.
//!
//! A game writes only over the very bytes that it read or last wrote. If another running copy has
//! put something else there meanwhile, it takes a new file.

use super::{cave::Cave, game::GameState};
use crate::{
    Error, LocalTime, Result,
    storage::{DATA_LIMIT, Files, Format},
};
use serde::{Deserialize, Serialize};
use std::{
    fmt,
    path::{Path, PathBuf},
    rc::Rc,
};

const FORMAT: Format = Format { kind: "adventure-save", version: 1 };
/// Where the last save of the last game to end is kept, in case the player wants it back.
const FINISHED: &str = "finished.save";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedAdventure {
    /// The text that it was played with.
    pub text: String,
    /// Local time, in seconds since 1970.
    pub saved_at: i64,
    /// As it stood at a prompt.
    pub state: GameState,
    /// The commands and answers since, if a hang-up came in the middle of a command. They are in
    /// the original's words, so they mean the same under either manners.
    pub typed: Vec<String>,
    /// For the final score to mention.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub used_undo: bool,
}

impl SavedAdventure {
    pub fn time(&self) -> LocalTime {
        LocalTime::from_seconds(self.saved_at)
    }

    /// Whether the two differ only in when, and with what text, they were saved.
    pub fn is_same_position(&self, other: &Self) -> bool {
        (&self.state, &self.typed, self.used_undo) == (&other.state, &other.typed, other.used_undo)
    }
}

/// What the player calls a save, in lower case. It is safe as part of a file's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaveName(String);

impl SaveName {
    pub const LONGEST: usize = 40;

    pub fn new(typed: &str) -> Option<Self> {
        let is_allowed = |it: char| it.is_alphanumeric() || matches!(it, '.' | '-' | '_');
        let fits = (1..=Self::LONGEST).contains(&typed.chars().count());
        (fits && typed.chars().all(is_allowed)).then(|| Self(typed.to_lowercase()))
    }

    fn of_file(file_name: &str) -> Option<Self> {
        Self::new(file_name.strip_prefix("named-")?.strip_suffix(".save")?)
    }
}

impl fmt::Display for SaveName {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// A saved game, and its file.
pub type Loaded = (SavedAdventure, SaveFile);

/// The file that a game came from.
#[derive(Clone, Debug)]
pub struct SaveFile {
    pub path: PathBuf,
    contents: Vec<u8>,
    pub save: SavedAdventure,
    /// It was given on the command line, so it stays in place when the game ends.
    is_given: bool,
}

/// The name and the checksum of a waiting game's file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(String, u32);

impl SaveFile {
    /// `None` for a file that was given on the command line.
    pub fn fingerprint(&self) -> Option<Fingerprint> {
        let name = self.path.file_name()?.to_str().filter(|_| !self.is_given)?;
        Some(Fingerprint(name.into(), crc32fast::hash(&self.contents)))
    }

    /// `None` for a waiting game, which has only a number.
    pub fn name(&self) -> Option<SaveName> {
        SaveName::of_file(self.path.file_name()?.to_str()?)
    }
}

pub struct SaveFolder {
    pub files: Rc<dyn Files>,
    pub folder: PathBuf,
    /// The folder is deleted when the run ends.
    pub is_throwaway: bool,
}

impl SaveFolder {
    /// A file that was given on the command line.
    pub fn open_given(&self, path: &Path, cave: &Cave) -> Result<Loaded> {
        let (save, origin) = self.open(path, cave)?;
        // A link is followed, or saving would replace it.
        let path = self.files.resolve(path).unwrap_or(origin.path);
        Ok((save, SaveFile { path, is_given: true, ..origin }))
    }

    pub fn open_by_name(&self, name: &SaveName, cave: &Cave) -> Result<Loaded> {
        self.open(&self.path_of(name), cave)
    }

    pub fn has(&self, name: &SaveName) -> bool {
        self.files.entry(&self.path_of(name)).is_some()
    }

    pub fn store_as(&self, save: &SavedAdventure, name: &SaveName) -> Result<()> {
        FORMAT.store(&*self.files, &self.path_of(name), save)
    }

    fn path_of(&self, name: &SaveName) -> PathBuf {
        self.folder.join(format!("named-{name}.save"))
    }

    pub fn open(&self, path: &Path, cave: &Cave) -> Result<Loaded> {
        let contents = self.files.load(path, DATA_LIMIT)?;
        let save: SavedAdventure = FORMAT.open(&contents, path)?;
        if !save.state.is_valid(cave) {
            return Err(Format::damaged(path));
        }
        let origin = SaveFile { path: path.into(), contents, save: save.clone(), is_given: false };
        Ok((save, origin))
    }

    /// Those of the waiting games, and if asked those of the named saves too.
    pub fn paths(&self, with_named: bool) -> Vec<PathBuf> {
        let is_game = |name: &str| {
            name.starts_with("game-") && name.ends_with(".save")
                || with_named && SaveName::of_file(name).is_some()
        };
        let names =
            self.files.list(&self.folder).unwrap_or_default().into_iter().map(|entry| entry.0);
        names
            .filter(|name| name.to_str().is_some_and(is_game))
            .map(|name| self.folder.join(name))
            .collect()
    }

    /// The games at those paths, the latest first, and what is wrong with any that cannot be opened.
    pub fn list(&self, cave: &Cave, with_named: bool) -> (Vec<Loaded>, Vec<Error>) {
        let (mut games, mut faults) = (Vec::new(), Vec::new());
        for path in self.paths(with_named).iter().rev() {
            match self.open(path, cave) {
                Ok(game) => games.push(game),
                Err(fault) => faults.push(fault),
            }
        }
        games.sort_by_key(|(save, _)| std::cmp::Reverse(save.saved_at));
        (games, faults)
    }

    /// Stores the game where it came from if it can, or else in a new file, and says where.
    pub fn store(&self, save: &SavedAdventure, origin: Option<&SaveFile>) -> Result<PathBuf> {
        let contents = FORMAT.seal(save)?;
        let _lock = self.lock();
        if let Some(origin) = origin.filter(|origin| self.is_unchanged(origin))
            && self.files.store(&origin.path, &contents).is_ok()
        {
            return Ok(origin.path.clone());
        }
        let mut paths = (1..).map(|number| self.folder.join(format!("game-{number}.save")));
        let path = paths.find(|path| self.files.entry(path).is_none()).unwrap_or_default();
        self.files.store(&path, &contents).map(|()| path)
    }

    /// Stops offering a game that has ended. If that fails it is merely offered again.
    pub fn mark_finished(&self, origin: &SaveFile) {
        if !origin.is_given {
            let _lock = self.lock();
            if self.is_unchanged(origin) {
                let _ = self.files.rename(&origin.path, &self.folder.join(FINISHED));
            }
        }
    }

    /// Whether the game has not moved since it was resumed, and its file is still there.
    pub fn holds(&self, save: &SavedAdventure, origin: &SaveFile) -> bool {
        save.is_same_position(&origin.save) && self.is_unchanged(origin)
    }

    fn is_unchanged(&self, origin: &SaveFile) -> bool {
        self.files.read(&origin.path, DATA_LIMIT).is_ok_and(|contents| contents == origin.contents)
    }

    /// `None` on a disk that cannot lock, where saving goes ahead without it.
    fn lock(&self) -> Option<impl Sized> {
        self.files.create_folder(&self.folder).ok()?;
        self.files.lock(&self.folder.join("lock")).ok()
    }
}
