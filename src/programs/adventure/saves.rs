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
    /// The lines typed since, if a hang-up came in the middle of a command.
    pub typed: Vec<String>,
}

impl SavedAdventure {
    pub fn time(&self) -> LocalTime {
        LocalTime::from_seconds(self.saved_at)
    }

    fn progress(&self) -> (u32, usize) {
        (self.state.turns, self.typed.len())
    }
}

/// The file that a game came from.
#[derive(Clone, Debug)]
pub struct SaveFile {
    pub path: PathBuf,
    contents: Vec<u8>,
    progress: (u32, usize),
    /// The player named it, so it stays in place when the game ends.
    is_named: bool,
}

pub struct SaveFolder {
    pub files: Rc<dyn Files>,
    pub folder: PathBuf,
}

impl SaveFolder {
    pub fn open_named(&self, path: &Path, cave: &Cave) -> Result<(SavedAdventure, SaveFile)> {
        let (save, origin) = self.open(path, cave)?;
        // A link is followed, or saving would replace it.
        let path = self.files.resolve(path).unwrap_or(origin.path);
        Ok((save, SaveFile { path, is_named: true, ..origin }))
    }

    fn open(&self, path: &Path, cave: &Cave) -> Result<(SavedAdventure, SaveFile)> {
        let contents = self.files.load(path, DATA_LIMIT)?;
        let save: SavedAdventure = FORMAT.open(&contents, path)?;
        if !save.state.is_valid(cave) {
            return Err(Format::damaged(path));
        }
        let origin =
            SaveFile { path: path.into(), contents, progress: save.progress(), is_named: false };
        Ok((save, origin))
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        let is_game = |name: &str| name.starts_with("game-") && name.ends_with(".save");
        let names =
            self.files.list(&self.folder).unwrap_or_default().into_iter().map(|entry| entry.0);
        names
            .filter(|name| name.to_str().is_some_and(is_game))
            .map(|name| self.folder.join(name))
            .collect()
    }

    /// The games that wait, the latest first, and what is wrong with any that cannot be opened.
    pub fn waiting(&self, cave: &Cave) -> (Vec<(SavedAdventure, SaveFile)>, Vec<Error>) {
        let (mut games, mut faults) = (Vec::new(), Vec::new());
        for path in self.paths().iter().rev() {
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
        if !origin.is_named {
            let _lock = self.lock();
            if self.is_unchanged(origin) {
                let _ = self.files.rename(&origin.path, &self.folder.join(FINISHED));
            }
        }
    }

    /// Whether the game has not moved since it was resumed, and its file is still there.
    pub fn holds(&self, save: &SavedAdventure, origin: &SaveFile) -> bool {
        save.progress() == origin.progress && self.is_unchanged(origin)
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
