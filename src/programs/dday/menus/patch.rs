//! The patch menu: paging through games, and every command other than the editor.

use super::{
    LISTED, Menus,
    sheet::{self, PROMPT, PatchSheet},
};
use crate::{
    Result,
    hardware::{Key, Pen},
    programs::dday::{
        prompts::{LinePrompt, letter, with_plain_arrows},
        save::{HealthPatch, NOTE_LENGTH, PlayerPatch},
        store::{GameName, Store},
        ui::{DdayUi, at, is_printable, pens},
    },
};

const CTRL_D: Key = Key::char('d').with_ctrl();
/// What starts a search of the descriptions.
const IN_NOTES: char = '.';

const KEYS: [&str; 3] = [
    "<PG-UP/DN> file #   <CTL-D> Delete   <D>escription   <S>earch   <R>ename",
    "<E>dit   <M>ax   <P>layer   <C>lone   <ESC> Exit to Main menu",
    "Also: - and + for the file #, X to delete",
];

const NAME: LinePrompt = LinePrompt {
    blanks: |_| GameName::LENGTH,
    accept: |text, typed| {
        let typed = if typed == ' ' { '_' } else { typed.to_ascii_uppercase() };
        (GameName::allows(typed) && text.len() < GameName::LENGTH).then_some(typed)
    },
};

const NOTE: LinePrompt = LinePrompt {
    blanks: |_| NOTE_LENGTH,
    accept: |text, typed| {
        (is_printable(typed) && text.chars().count() < NOTE_LENGTH).then_some(typed)
    },
};

const SEARCH: LinePrompt = LinePrompt {
    blanks: |text| if text.starts_with(IN_NOTES) { 1 + NOTE_LENGTH } else { GameName::LENGTH },
    accept: |text, typed| match text.strip_prefix(IN_NOTES) {
        Some(wanted) => (NOTE.accept)(wanted, typed),
        None if text.is_empty() && typed == IN_NOTES => Some(typed),
        None => (NAME.accept)(text, typed),
    },
};

/// The games, and which one is shown.
pub(super) struct GameList {
    names: Vec<GameName>,
    index: usize,
    outcome: Option<WriteNotice>,
}

struct WriteNotice {
    message: String,
    pen: Pen,
    missing: usize,
}

impl GameList {
    fn name(&self) -> &GameName {
        &self.names[self.index]
    }

    fn listed(&self) -> usize {
        self.names.len().min(LISTED)
    }

    /// Shows the notice about the last write, once.
    pub fn draw_outcome(&mut self, ui: &mut DdayUi) {
        let Some(outcome) = self.outcome.take() else { return };
        let after = ui.put(PROMPT, &outcome.message, outcome.pen);
        ui.set_cursor(at(after.row, after.column + 1));
        if outcome.missing > 0 {
            ui.status_warning(&format!("{} files missing", outcome.missing));
        }
    }

    /// The current game, or why it is invalid.
    fn open(&self, store: &Store) -> std::result::Result<PatchSheet, String> {
        store.game(self.name()).map(|save| PatchSheet::new(self.name().clone(), save))
    }
}

impl Menus<'_> {
    pub(super) fn patch(&mut self, names: Vec<GameName>) -> Result<()> {
        let index = self.last_game_in(&names).unwrap_or(0);
        self.patch_from(names, index)
    }

    pub(super) fn patch_from(&mut self, names: Vec<GameName>, index: usize) -> Result<()> {
        let outcome = self.page_through(GameList { names, index, outcome: None });
        self.ui.machine.prefer_keys(|keys| keys.has_unsaved_work = false);
        outcome
    }

    fn page_through(&mut self, mut games: GameList) -> Result<()> {
        let mut game = games.open(&self.store);
        loop {
            let has_edits = game.as_ref().is_ok_and(|sheet| !sheet.edits.is_empty());
            self.ui.machine.prefer_keys(|keys| keys.has_unsaved_work = has_edits);
            match &game {
                Ok(sheet) => self.draw_sheet(&games, sheet, KEYS),
                Err(why) => {
                    let ui = &mut self.ui;
                    sheet::draw_frame(ui, games.name(), games.index, games.names.len());
                    sheet::draw_invalid(ui, games.name(), why);
                    sheet::draw_keys(ui, KEYS);
                }
            }
            let key = self.ui.overlay(|ui| {
                ui.set_cursor(PROMPT);
                games.draw_outcome(ui);
                if let Ok(sheet) = &game {
                    sheet.offer_fields(ui, None);
                }
                ui.key()
            })?;
            let turn_to = match (self.command(key), &mut game) {
                (Key::PAGE_UP, _) => games.index.min(games.listed()).checked_sub(1),
                (Key::PAGE_DOWN, _) => Some(games.index + 1).filter(|&next| next < games.listed()),
                (CTRL_D, _) if self.delete(&mut games)? => {
                    if games.names.is_empty() {
                        self.draw_main();
                        return self.no_games();
                    }
                    Some(games.index.min(games.listed() - 1))
                }
                (Key::ESC, Ok(sheet)) if !sheet.edits.is_empty() => {
                    if !self.offer_to_save(&mut games, sheet)? {
                        return Ok(());
                    }
                    None
                }
                (Key::ESC, _) => return Ok(()),
                (key, _) if letter(key) == Some('S') => self.search(&games)?,
                (key, Ok(sheet)) => self.act_on(&mut games, sheet, key).map(|()| None)?,
                (_, Err(_)) => None,
            };
            if let Some(index) = turn_to {
                games.index = index;
                game = games.open(&self.store);
            }
        }
    }

    /// The usual key for the command that `key` gives.
    fn command(&self, key: Key) -> Key {
        let hot = self.store.settings.options.hot_edit;
        match (with_plain_arrows(key), letter(key)) {
            (Key::UP, _) if hot => Key::PAGE_UP,
            (Key::DOWN, _) if hot => Key::PAGE_DOWN,
            (Key::RIGHT, _) if hot => Key::char('E'),
            (_, Some('-')) => Key::PAGE_UP,
            (_, Some('+' | '=')) => Key::PAGE_DOWN,
            (_, Some('X')) => CTRL_D,
            _ => key,
        }
    }

    /// The commands that need a valid game.
    fn act_on(&mut self, games: &mut GameList, sheet: &mut PatchSheet, key: Key) -> Result<()> {
        match letter(key) {
            Some('E') => self.edit(games, sheet),
            Some('M') => {
                sheet.edits.maximise(&sheet.save);
                self.edit(games, sheet)
            }
            Some('P') => self.next_player(sheet),
            Some('C') => self.clone_player(games, sheet),
            Some('D') => self.describe(sheet),
            Some('R') => self.rename(games, sheet),
            _ => Ok(()),
        }
    }

    pub(super) fn draw_sheet(&mut self, games: &GameList, sheet: &PatchSheet, keys: [&str; 3]) {
        let ui = &mut self.ui;
        sheet::draw_frame(ui, games.name(), games.index, games.names.len());
        sheet.draw(ui, self.store.settings.ratio);
        sheet::draw_keys(ui, keys);
    }

    fn next_player(&mut self, sheet: &mut PatchSheet) -> Result<()> {
        if let Some(save) = self.report(self.store.reread_game(sheet.shown()))? {
            let current = sheet.player.number;
            *sheet = PatchSheet::new(sheet.name.clone(), save);
            let next = sheet.save.players().iter().find(|player| player.number > current);
            sheet.player = next.copied().unwrap_or(sheet.player);
        }
        Ok(())
    }

    /// Whether the answer was yes. Edits that could not be written stay on the screen.
    pub(super) fn offer_to_save(
        &mut self,
        games: &mut GameList,
        sheet: &mut PatchSheet,
    ) -> Result<bool> {
        self.draw_sheet(games, sheet, KEYS);
        let yes = self.ui.confirm(PROMPT, "Save modifications (y/N) -> ")?;
        let edits = sheet.edits.clone();
        if yes && !edits.is_empty() && self.write(games, sheet, sheet.player.number, &edits)? {
            sheet.edits = PlayerPatch::default();
        }
        Ok(yes)
    }

    pub(super) fn clone_player(
        &mut self,
        games: &mut GameList,
        sheet: &mut PatchSheet,
    ) -> Result<()> {
        if !sheet.is_net_game() {
            return Ok(());
        }
        let source = sheet.player.number;
        let prompt = format!("Clone player {source} to player ");
        loop {
            let typed = self.ui.ask(PROMPT, &prompt, &LinePrompt::SMALL_NUMBER)?;
            let Some(Ok(target)) = typed.map(|typed| typed.parse()) else { return Ok(()) };
            if target != source && sheet.save.player(target).is_some() {
                let values = sheet.edits.completed(&sheet.save, sheet.player);
                return self.write(games, sheet, target, &values).map(drop);
            }
        }
    }

    /// Whether the patch was written.
    fn write(
        &mut self,
        games: &mut GameList,
        sheet: &mut PatchSheet,
        player: u8,
        patch: &PlayerPatch,
    ) -> Result<bool> {
        let Some(patched) = self.report(self.store.patch_game(sheet.shown(), player, patch))?
        else {
            return Ok(false);
        };
        games.outcome = Some(WriteNotice {
            message: patched.health.message(player).unwrap_or("** Saved **".into()),
            pen: if patched.health == HealthPatch::Dead { pens::BAD } else { pens::GOOD },
            missing: patched.missing,
        });
        self.write_back(&sheet.name, &patched.save)?;
        sheet.refresh(patched.save);
        self.remember_game(&sheet.name);
        Ok(true)
    }

    /// Whether the game was deleted and the list read again.
    fn delete(&mut self, games: &mut GameList) -> Result<bool> {
        if !self.ui.confirm(PROMPT, "Delete game - are you sure (y/N) -> ")? {
            return Ok(false);
        }
        let deleted = self.store.delete_game(games.name()).and_then(|()| self.store.game_names());
        Ok(self.report(deleted)?.map(|names| games.names = names).is_some())
    }

    fn describe(&mut self, sheet: &mut PatchSheet) -> Result<()> {
        if let Some(note) = self.ui.ask(PROMPT, "Game description: ", &NOTE)?
            && let Some(save) = self.report(self.store.describe_game(sheet.shown(), &note))?
        {
            sheet.refresh(save);
        }
        Ok(())
    }

    fn rename(&mut self, games: &mut GameList, sheet: &mut PatchSheet) -> Result<()> {
        let typed = self.ui.ask(PROMPT, "New name:", &NAME)?;
        let Some(new) = typed.as_deref().and_then(GameName::from_text) else { return Ok(()) };
        match self.report(self.store.rename_game(sheet.shown(), &new))? {
            None => {}
            Some(None) => self.ui.flash(PROMPT, "* File Exists! *")?,
            Some(Some(save)) => {
                games.names = self.report(self.store.game_names())?.unwrap_or_default();
                games.index = games.names.binary_search(&new).unwrap_or_else(|index| {
                    games.names.insert(index, new.clone());
                    index
                });
                self.remember_game(&new);
                if let Some(opened) =
                    self.opened.as_mut().filter(|opened| opened.game == sheet.name)
                {
                    opened.game = new.clone();
                }
                sheet.name = new;
                sheet.refresh(save);
            }
        }
        Ok(())
    }

    /// The place of the game found.
    fn search(&mut self, games: &GameList) -> Result<Option<usize>> {
        let Some(typed) = self.ui.ask(PROMPT, "Search for -> ", &SEARCH)? else {
            return Ok(None);
        };
        let first = if typed.is_empty() { games.index + 1 } else { 0 };
        if !typed.is_empty() {
            self.last_search = Some(typed.to_uppercase());
        }
        let Some(wanted) = &self.last_search else { return Ok(None) };
        let matches = |name: &GameName| match wanted.strip_prefix(IN_NOTES) {
            None => name.as_str().contains(wanted),
            Some(wanted) => {
                let note = self.store.game(name).ok().and_then(|save| save.note());
                note.is_some_and(|note| note.to_uppercase().contains(wanted))
            }
        };
        let found = (first..games.listed()).find(|&index| matches(&games.names[index]));
        if found.is_none() {
            self.ui.flash(PROMPT, "** Not found! **")?;
        }
        Ok(found)
    }
}
