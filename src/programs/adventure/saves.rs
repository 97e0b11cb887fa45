//! Saved games, and the folder that holds them.
//!
//! A game writes only over the very bytes that it read or last wrote. If another running copy has
//! put something else there meanwhile, it takes a new file, or for a named save asks first.

use super::{cave::Cave, checkpoint, game::GameState};
use crate::{
    Error, LocalTime, Result,
    machine::checkpoint::in_use,
    storage::{DATA_LIMIT, Files, Format, Lock},
};
use serde::{Deserialize, Serialize};
use std::{
    collections::HashMap,
    fmt, io,
    path::{Path, PathBuf},
    rc::Rc,
};

pub const FORMAT: Format = Format { kind: "adventure-save", version: 1 };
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
    /// The waiting game that this run is playing, and the lock that closes it to other copies.
    claimed: Option<(PathBuf, Lock)>,
    /// The bytes of each named save as this run last wrote or restored it.
    own_named: HashMap<PathBuf, Vec<u8>>,
}

impl SaveFolder {
    pub fn new(files: Rc<dyn Files>, folder: PathBuf, is_throwaway: bool) -> Self {
        Self { files, folder, is_throwaway, claimed: None, own_named: HashMap::new() }
    }

    /// Closes the waiting game that is about to be played to other copies, and frees the last one.
    pub fn claim(&mut self, origin: Option<&SaveFile>) {
        self.claimed = None;
        let path = origin.filter(|origin| !origin.is_given).map(|origin| origin.path.clone());
        self.claimed = path.and_then(|path| self.try_lock(&path).ok()?.map(|lock| (path, lock)));
    }

    /// Fails if another running copy is playing the waiting game at `path`.
    pub fn check_free(&self, path: &Path) -> Result<()> {
        let is_ours = self.claimed.as_ref().is_some_and(|(claimed, _)| claimed == path);
        if !is_ours && matches!(self.try_lock(path), Ok(None)) { Err(in_use(path)) } else { Ok(()) }
    }

    fn try_lock(&self, path: &Path) -> io::Result<Option<Lock>> {
        let name = path.file_stem().unwrap_or_default().display();
        self.files.try_lock(&self.folder.join(format!(".{name}.lock")))
    }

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

    /// Lets [`store_as`](Self::store_as) replace this named save for as long as it is unchanged.
    pub fn adopt(&mut self, named: SaveFile) {
        self.own_named.insert(named.path, named.contents);
    }

    /// False, with nothing stored, if that would replace another run's game without permission.
    pub fn store_as(
        &mut self,
        save: &SavedAdventure,
        name: &SaveName,
        may_replace: bool,
    ) -> Result<bool> {
        let (path, contents) = (self.path_of(name), FORMAT.seal(save)?);
        let _lock = self.lock();
        let is_own = self.own_named.get(&path).is_some_and(|own| self.file_holds(&path, own));
        if self.has(name) && !is_own && !may_replace {
            return Ok(false);
        }
        self.files.store(&path, &contents)?;
        self.own_named.insert(path, contents);
        Ok(true)
    }

    fn path_of(&self, name: &SaveName) -> PathBuf {
        self.folder.join(format!("named-{name}.save"))
    }

    pub fn open(&self, path: &Path, cave: &Cave) -> Result<Loaded> {
        let contents = self.files.load(path, DATA_LIMIT)?;
        let save = checkpoint::read_game(&contents, path, cave)?;
        let origin = SaveFile { path: path.into(), contents, save: save.clone(), is_given: false };
        Ok((save, origin))
    }

    /// The waiting game that equals `save`, which is stored first if there is none.
    pub fn find_or_store(&self, save: &SavedAdventure, cave: &Cave) -> Result<Loaded> {
        let found = self.list(cave, false).0.into_iter().find(|game| game.0.is_same_position(save));
        found.map_or_else(|| self.open(&self.store(save, None)?, cave), Ok)
    }

    /// The paths of the waiting games that no other copy is playing, and if asked of the named saves.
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
            .filter(|path| self.check_free(path).is_ok())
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
        self.file_holds(&origin.path, &origin.contents)
    }

    fn file_holds(&self, path: &Path, expected: &[u8]) -> bool {
        self.files.read(path, DATA_LIMIT).is_ok_and(|contents| contents == expected)
    }

    /// `None` on a disk that cannot lock, where saving goes ahead without it.
    fn lock(&self) -> Option<Lock> {
        self.files.create_folder(&self.folder).ok()?;
        self.files.lock(&self.folder.join("lock")).ok()
    }
}
