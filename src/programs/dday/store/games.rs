//! The games folder: each game, and the companions that must change with it.

use super::{
    Computer, FileResult, GameName,
    change::{FileChange, Locked},
    folder::{Folder, Listing},
};
use crate::{
    Error,
    programs::dday::save::{DoomSave, HealthPatch, PlayerPatch},
};
use std::{
    ffi::{OsStr, OsString},
    path::PathBuf,
};

/// What a patch did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PatchedGame {
    pub save: DoomSave,
    pub health: HealthPatch,
    /// How many companions were absent, damaged or of another game.
    pub missing: usize,
    pub backup: Option<PathBuf>,
}

/// The folder, locked, and what it holds.
pub(super) struct Games<'a> {
    pub locked: Locked<'a>,
    listing: Listing,
}

impl<'a> Games<'a> {
    /// `others` are locked with it.
    pub fn open(folder: Folder<'a>, others: &[&Folder]) -> FileResult<Self> {
        let locked = Locked::new(folder, others)?;
        Ok(Self { listing: locked.home.list()?, locked })
    }

    pub fn names(&self) -> Vec<GameName> {
        let mut names: Vec<_> = self.listing.names().filter_map(GameName::of_file).collect();
        names.sort();
        names.dedup();
        names.retain(|name| self.listing.file(name.as_str()).is_some());
        names
    }

    pub fn is_taken(&self, name: &GameName) -> bool {
        self.listing.find(name.as_str()).is_some()
    }

    pub fn read(&self, name: &GameName) -> FileResult<Vec<u8>> {
        let bytes = self.locked.home.read(&self.file_of(name))?;
        bytes.ok_or_else(|| changed_meanwhile(name).into())
    }

    /// The game as it is now, provided that it is still the one that the user was shown.
    pub fn reread(&self, name: &GameName, shown: &DoomSave) -> FileResult<DoomSave> {
        let save = DoomSave::parse(self.read(name)?).ok().filter(|save| save.is_same_moment(shown));
        save.ok_or_else(|| changed_meanwhile(name).into())
    }

    /// A computer's copy of `game` and its file's name, unless it is absent or does not fit.
    pub fn companion(
        &self,
        name: &GameName,
        game: &DoomSave,
        computer: Computer,
    ) -> FileResult<Option<(&OsStr, DoomSave)>> {
        let Some(file) = self.companion_files(name, computer).next() else { return Ok(None) };
        let save = self.locked.home.read(file)?.and_then(|bytes| DoomSave::parse(bytes).ok());
        Ok(save.filter(|save| save.is_same_moment(game)).map(|save| (file, save)))
    }

    /// Stores a game, in place of any of that name.
    pub fn add(&self, name: &GameName, mut save: DoomSave) -> FileResult<()> {
        let old = self.locked.home.read(&self.file_of(name))?;
        let same =
            old.and_then(|old| DoomSave::parse(old).ok()).filter(|old| old.is_same_game(&save));
        if let Some(note) = same.as_ref().and_then(DoomSave::note) {
            save.set_note(&note);
        }
        let mut steps = vec![self.write(name.as_str(), &save)];
        if same.is_none() {
            steps.extend(self.delete_companions(name));
        }
        self.locked.change(steps).map(drop)
    }

    pub fn put(&self, file: &str, save: &DoomSave) -> FileResult<()> {
        self.locked.change(vec![self.write(file, save)]).map(drop)
    }

    pub fn delete(&self, name: &GameName) -> FileResult<()> {
        let game = self.listing.file(name.as_str()).ok_or_else(|| changed_meanwhile(name))?;
        let steps = self.delete_companions(name).chain([(game.into(), None)]);
        self.locked.change(steps.collect()).map(drop)
    }

    /// `new` must not be taken. Companions that do not fit the game stay behind.
    pub fn rename(
        &self,
        old: &GameName,
        new: &GameName,
        mut game: DoomSave,
    ) -> FileResult<DoomSave> {
        game.set_title(new.as_str());
        let mut writes = vec![self.write(new.as_str(), &game)];
        let mut deletions = vec![(self.file_of(old), None)];
        for computer in Computer::all() {
            if let Some((_, mut companion)) = self.companion(old, &game, computer)? {
                companion.set_title(&new.companion(computer));
                writes.push(self.write(&new.companion(computer), &companion));
                deletions
                    .extend(self.companion_files(old, computer).map(|file| (file.into(), None)));
            }
        }
        let is_overwritten = |stray: &FileChange| writes.iter().any(|(file, _)| *file == stray.0);
        deletions.extend(self.delete_companions(new).filter(|stray| !is_overwritten(stray)));
        self.locked.change([writes, deletions].concat())?;
        Ok(game)
    }

    /// Patches a player in `game`, which is what `file` holds, and in its companions if it is
    /// named like a game.
    pub fn patch(
        &self,
        file: &OsStr,
        game: DoomSave,
        number: u8,
        patch: &PlayerPatch,
    ) -> FileResult<PatchedGame> {
        let mut patched = patch_alone(game, number, patch);
        let mut steps = vec![(file.into(), Some(patched.save.bytes().into()))];
        if let Some(name) = self.game_in(file) {
            for computer in Computer::in_game_of(patched.save.players().len()) {
                match self.companion(&name, &patched.save, computer)? {
                    Some((file, companion)) => {
                        let companion = patch_alone(companion, number, patch).save;
                        steps.push((file.into(), Some(companion.bytes().into())));
                    }
                    None => patched.missing += 1,
                }
            }
        }
        patched.backup = self.locked.change(steps)?;
        Ok(patched)
    }

    pub fn file_of(&self, name: &GameName) -> OsString {
        self.listing.spelling(name.as_str())
    }

    /// The game that `file` holds, unless the archive uses another spelling of that name.
    fn game_in(&self, file: &OsStr) -> Option<GameName> {
        GameName::of_file(file.to_str()?).filter(|name| self.file_of(name) == file)
    }

    fn write(&self, file: &str, save: &DoomSave) -> FileChange {
        (self.listing.spelling(file), Some(save.bytes().into()))
    }

    fn companion_files(
        &self,
        name: &GameName,
        computer: Computer,
    ) -> impl Iterator<Item = &OsStr> + use<'_> {
        let listing = &self.listing;
        name.companions(computer).into_iter().filter_map(|file| listing.file(&file))
    }

    fn delete_companions(&self, name: &GameName) -> impl Iterator<Item = FileChange> {
        let files = Computer::all().flat_map(|computer| self.companion_files(name, computer));
        files.map(|file| (file.into(), None))
    }
}

/// Patches one save in memory.
pub(super) fn patch_alone(mut save: DoomSave, number: u8, patch: &PlayerPatch) -> PatchedGame {
    let player = save.player(number);
    let health = player.map_or(HealthPatch::NotAsked, |player| save.apply(player, patch));
    PatchedGame { save, health, missing: 0, backup: None }
}

fn changed_meanwhile(name: &GameName) -> Error {
    Error::failure(format!(
        "{name} was replaced or deleted by another program, so nothing was written; \
         leave this menu and enter it again"
    ))
}
