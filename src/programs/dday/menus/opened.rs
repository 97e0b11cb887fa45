//! A save that D-Day was started with. It is patched without going through the slots.

use super::Menus;
use crate::{
    Result,
    programs::dday::{
        save::DoomSave,
        store::{GameName, SaveSlot},
    },
};
use std::path::{Path, PathBuf};

/// The file, and the game that it was archived as.
pub(super) struct OpenedFile {
    path: PathBuf,
    pub game: GameName,
}

impl Menus<'_> {
    /// Archives the save, and shows it in the patch menu until the user leaves that.
    pub fn open(&mut self, path: &Path, save: &DoomSave) -> Result<()> {
        let game = self.store.add_game_under_free_name(save)?;
        let names = self.store.game_names()?;
        let index = names.binary_search(&game).unwrap_or_default();
        self.remember_game(&game);
        self.opened = Some(OpenedFile { path: path.into(), game });
        self.patch_from(names, index)
    }

    /// Writes a patched game back to its file, if it came from one. Any other game goes to a host
    /// that offers downloads.
    pub(super) fn write_back(&mut self, game: &GameName, save: &DoomSave) -> Result<()> {
        match &self.opened {
            Some(opened) if opened.game == *game => {
                self.report(self.store.put_file(&opened.path, save)).map(drop)
            }
            _ => {
                self.offer_download(save);
                Ok(())
            }
        }
    }

    /// DOOM opens only files that are named for a slot, so the download is named for the slot that
    /// holds this game, or else for the first.
    fn offer_download(&mut self, save: &DoomSave) {
        let Some(host) = self.ui.machine.host_with_downloads() else { return };
        let holds_game = |&slot: &SaveSlot| {
            let contents = self.store.slot(slot);
            contents.is_ok_and(|it| it.save().is_some_and(|held| held.is_same_moment(save)))
        };
        let slot = self.page.slots().find(holds_game).unwrap_or(SaveSlot::FIRST);
        host.download(&slot.file(), save.bytes());
    }
}
