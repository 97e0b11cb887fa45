//! D-Day's files: the slots, the archive of games, the floppies and the settings.
//!
//! Each operation opens what it needs, locks out other running copies, and leaves nothing open.

mod backups;
mod change;
mod folder;
mod games;
mod names;
pub(crate) mod scripted;
mod settings;
mod slots;
#[cfg(test)]
mod tests;

pub(crate) use folder::{FileFailure, FileResult};
pub(crate) use games::PatchedGame;
pub(crate) use names::{Computer, DosPath, Drive, GameName, is_remote_title};
pub(crate) use settings::{DdaySettings, EditOptions, Stored};
pub(crate) use slots::{SaveSlot, SlotPage};

use super::save::{DoomSave, PlayerPatch};
use crate::{
    Error,
    error::remedy,
    storage::{Files, Format},
};
use folder::Folder;
use games::Games;
use std::{
    path::{Path, PathBuf},
    rc::Rc,
};

/// The file in the archive that names the game last archived or patched.
const LAST_GAME: &str = "DDAY.LST";
const LAST_GAME_FORMAT: Format = Format { kind: "dday-last-game", version: 1 };

/// What a slot's file turned out to hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Contents {
    Empty,
    /// Why it cannot be used.
    Invalid(String),
    Save(Box<DoomSave>),
}

impl Contents {
    pub fn save(&self) -> Option<&DoomSave> {
        match self {
            Self::Save(save) => Some(save),
            _ => None,
        }
    }
}

/// The installation in one working folder.
pub(crate) struct Store {
    files: Rc<dyn Files>,
    working: PathBuf,
    pub settings: DdaySettings,
}

impl Store {
    pub fn new(files: Rc<dyn Files>, working: &Path, settings: DdaySettings) -> Self {
        Self { files, working: working.into(), settings }
    }

    /// Creates the games folder, and stores the settings.
    pub fn install(&mut self) -> FileResult<()> {
        self.slots_folder()?;
        self.games_folder()?.create()?;
        self.store_settings()?;
        self.settings.game_path = self.settings.games_path();
        Ok(())
    }

    pub fn store_settings(&self) -> FileResult<()> {
        self.settings.store(&*self.files, &self.working)
    }

    pub fn slot(&self, slot: SaveSlot) -> FileResult<Contents> {
        let folder = self.slots_folder()?;
        folder.list()?;
        // One unreadable file must not close the menu on the others.
        let contents = self.read_slot(&folder, slot);
        Ok(contents.unwrap_or_else(|failure| Contents::Invalid(failure.error.to_string())))
    }

    /// Copies a save over a slot.
    pub fn load_slot(&self, slot: SaveSlot, save: &DoomSave) -> FileResult<()> {
        self.put_slot(&self.slots_folder()?, slot, Some(save))
    }

    pub fn delete_slot(&self, slot: SaveSlot) -> FileResult<()> {
        self.put_slot(&self.slots_folder()?, slot, None)
    }

    pub fn check_floppy(&self, drive: Drive) -> FileResult<()> {
        self.floppy(drive).map(drop)
    }

    pub fn floppy_slot(&self, drive: Drive, slot: SaveSlot) -> FileResult<Contents> {
        self.read_slot(&self.floppy(drive)?, slot)
    }

    /// Copies a save to a floppy as a slot's file, or with `None` deletes that file.
    pub fn put_on_floppy(
        &self,
        drive: Drive,
        slot: SaveSlot,
        save: Option<&DoomSave>,
    ) -> FileResult<()> {
        self.put_slot(&self.floppy(drive)?, slot, save)
    }

    /// Every game, in order.
    pub fn game_names(&self) -> FileResult<Vec<GameName>> {
        let folder = self.games_folder()?;
        if folder.exists() { Ok(Games::open(folder, &[])?.names()) } else { Ok(Vec::new()) }
    }

    /// The game last archived or patched. It may have been deleted since.
    pub fn last_game(&self) -> FileResult<Option<GameName>> {
        let bytes = self.games_folder()?.read(LAST_GAME.as_ref())?;
        let name = bytes.map(|bytes| LAST_GAME_FORMAT.open::<String>(&bytes, LAST_GAME.as_ref()));
        Ok(name.transpose()?.and_then(|name| GameName::of_file(&name)))
    }

    pub fn set_last_game(&self, name: &GameName) -> FileResult<()> {
        // A damaged or newer file is left as it is.
        self.last_game()?;
        let bytes = LAST_GAME_FORMAT.seal(&name.as_str())?;
        self.games_folder()?.put(LAST_GAME.as_ref(), Some(&bytes))
    }

    /// The game, or why it cannot be used.
    pub fn game(&self, name: &GameName) -> Result<DoomSave, String> {
        let games = self.games_folder().and_then(|folder| Games::open(folder, &[]));
        let bytes = games.and_then(|games| games.read(name));
        self.accept(bytes.map_err(|failure| failure.error.to_string())?)
    }

    pub fn reread_game(&self, game: ShownGame) -> FileResult<DoomSave> {
        self.games(&[])?.reread(game.name, game.save)
    }

    /// Archives a save. False if the name is taken and `overwrite` is not given.
    pub fn add_game(&self, name: &GameName, save: &DoomSave, overwrite: bool) -> FileResult<bool> {
        let games = self.games(&[])?;
        if games.is_taken(name) && !overwrite {
            return Ok(false);
        }
        games.add(name, save.clone()).map(|()| true)
    }

    /// Archives a save under its title, with a number after that if another game has the name.
    pub fn add_game_under_free_name(&self, save: &DoomSave) -> FileResult<GameName> {
        let games = self.games(&[])?;
        let title = GameName::for_title(&save.title(), SaveSlot::FIRST);
        let (mut name, mut number) = (title.clone(), 1);
        while games.is_taken(&name) && !games.read(&name).is_ok_and(|bytes| bytes == save.bytes()) {
            number += 1;
            name = title.numbered(number);
        }
        games.add(&name, save.clone()).map(|()| name)
    }

    /// Copies a save over any file.
    pub fn put_file(&self, path: &Path, save: &DoomSave) -> FileResult<()> {
        let (folder, name) = scripted::split(&*self.files, path)?;
        self.games(&[&folder])?
            .locked
            .change_one(&folder, (name, Some(save.bytes().into())))
            .map(drop)
    }

    /// Takes a floppy's copy of `slot` as a companion. False if it is of another game.
    pub fn collect_companion(&self, game: ShownGame, from: Remote) -> FileResult<bool> {
        let copy = self.floppy_slot(from.drive, from.slot)?;
        if copy == Contents::Empty {
            let (drive, file) = (from.drive, from.slot.file().to_ascii_uppercase());
            let error =
                Error::failure(format!("{drive} holds no {file}; transfer that slot first"));
            return Err(FileFailure { error, on_floppy: true });
        }
        let Some(copy) = copy.save().filter(|copy| copy.is_same_moment(game.save)) else {
            return Ok(false);
        };
        let games = self.games(&[])?;
        games.reread(game.name, game.save)?;
        games.put(&game.name.companion(from.computer), copy).map(|()| true)
    }

    /// Writes a companion to a floppy as a slot's file. False if there is none that fits.
    pub fn send_companion(&self, game: ShownGame, to: Remote) -> FileResult<bool> {
        let companion = {
            let games = self.games(&[])?;
            games.companion(game.name, game.save, to.computer)?.map(|(_, save)| save)
        };
        let Some(mut companion) = companion else { return Ok(false) };
        // The title marks it as archived, and not played since.
        companion.set_title(&game.name.companion(to.computer));
        self.put_on_floppy(to.drive, to.slot, Some(&companion)).map(|()| true)
    }

    pub fn delete_game(&self, name: &GameName) -> FileResult<()> {
        self.games(&[])?.delete(name)
    }

    /// The game under its new name; `None` if that name is taken.
    pub fn rename_game(&self, game: ShownGame, new: &GameName) -> FileResult<Option<DoomSave>> {
        let games = self.games(&[])?;
        if games.is_taken(new) {
            return Ok(None);
        }
        games.rename(game.name, new, games.reread(game.name, game.save)?).map(Some)
    }

    pub fn describe_game(&self, game: ShownGame, note: &str) -> FileResult<DoomSave> {
        let games = self.games(&[])?;
        let mut save = games.reread(game.name, game.save)?;
        save.set_note(note);
        games.put(game.name.as_str(), &save).map(|()| save)
    }

    /// Patches a player in a game and in every companion.
    pub fn patch_game(
        &self,
        game: ShownGame,
        player: u8,
        patch: &PlayerPatch,
    ) -> FileResult<PatchedGame> {
        let games = self.games(&[])?;
        games.patch(&games.file_of(game.name), games.reread(game.name, game.save)?, player, patch)
    }

    fn read_slot(&self, folder: &Folder, slot: SaveSlot) -> FileResult<Contents> {
        let bytes = folder.read(&folder.list()?.spelling(&slot.file()))?;
        Ok(match bytes.map(|bytes| self.accept(bytes)) {
            None => Contents::Empty,
            Some(Ok(save)) => Contents::Save(Box::new(save)),
            Some(Err(why)) => Contents::Invalid(why),
        })
    }

    fn accept(&self, bytes: Vec<u8>) -> Result<DoomSave, String> {
        let save = DoomSave::parse(bytes)?;
        match self.settings.version {
            Some(only) if save.header().version != Some(only) => Err(format!(
                "it is version {}, and the install menu allows only {only}",
                save.header().version_name()
            )),
            _ => Ok(save),
        }
    }

    fn put_slot(&self, folder: &Folder, slot: SaveSlot, save: Option<&DoomSave>) -> FileResult<()> {
        let games = self.games(&[folder])?;
        let step = (folder.list()?.spelling(&slot.file()), save.map(|save| save.bytes().into()));
        games.locked.change_one(folder, step).map(drop)
    }

    fn games(&self, others: &[&Folder]) -> FileResult<Games<'_>> {
        let folder = self.games_folder()?;
        folder.create()?;
        Games::open(folder, others)
    }

    fn slots_folder(&self) -> FileResult<Folder<'_>> {
        self.folder(self.settings.slot_drive, &self.settings.slot_path)
    }

    fn games_folder(&self) -> FileResult<Folder<'_>> {
        self.folder(self.settings.game_drive, &self.settings.games_path())
    }

    /// A folder on a drive. The drive must be there, the folder need not.
    fn folder(&self, drive: Drive, path: &DosPath) -> FileResult<Folder<'_>> {
        let Some(root) = self.settings.drives.get(&drive) else {
            let remedy = remedy!(
                format!("start D-Day with --drive {}=FOLDER", drive.letter()),
                else "only drive C: has one here".into()
            );
            return Err(Error::failure(format!("drive {drive} has no folder; {remedy}")).into());
        };
        let path_of_root: PathBuf = self.working.join(root).components().collect();
        let root = Folder::new(&*self.files, &path_of_root);
        root.list()?;
        path.levels().iter().try_fold(root, |folder, level| folder.child(level))
    }

    fn floppy(&self, drive: Drive) -> FileResult<Folder<'_>> {
        let root = self.folder(drive, &DosPath::default());
        let root = root.map_err(|failure| FileFailure { on_floppy: true, ..failure })?;
        let floppy = Folder { floppy: Some(drive), ..root };
        let real = floppy.real_path()?;
        for (name, own) in [("slot", self.slots_folder()?), ("games", self.games_folder()?)] {
            if own.real_path().is_ok_and(|own| own == real) {
                return Err(floppy.failure(Error::failure(format!(
                    "{drive} is the {name} folder itself; {}",
                    remedy!("give it another with --drive", else "choose another drive")
                ))));
            }
        }
        Ok(floppy)
    }
}

/// A game as the user last saw it. Another running copy may have replaced it since.
#[derive(Clone, Copy)]
pub(crate) struct ShownGame<'a> {
    pub name: &'a GameName,
    pub save: &'a DoomSave,
}

/// One slot of another computer, reached by floppy.
#[derive(Clone, Copy)]
pub(crate) struct Remote {
    pub computer: Computer,
    pub drive: Drive,
    pub slot: SaveSlot,
}
