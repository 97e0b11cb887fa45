//! The patch menu: paging through games, and every command other than the editor.

use super::{
    LISTED, Menus,
    sheet::{self, PROMPT, Sheet},
};
use crate::{
    Result,
    hardware::{Key, Pen},
    programs::dday::{
        console::{Console, at, is_printable, pens},
        prompts::{Entry, letter, with_plain_arrows},
        save::{HealthPatch, NOTE_LENGTH, Patch},
        store::{GameName, Store},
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

const NAME: Entry = Entry {
    blanks: |_| GameName::LENGTH,
    accept: |text, typed| {
        let typed = if typed == ' ' { '_' } else { typed.to_ascii_uppercase() };
        (GameName::allows(typed) && text.len() < GameName::LENGTH).then_some(typed)
    },
};

const NOTE: Entry = Entry {
    blanks: |_| NOTE_LENGTH,
    accept: |text, typed| {
        (is_printable(typed) && text.chars().count() < NOTE_LENGTH).then_some(typed)
    },
};

const SEARCH: Entry = Entry {
    blanks: |text| if text.starts_with(IN_NOTES) { 1 + NOTE_LENGTH } else { GameName::LENGTH },
    accept: |text, typed| match text.strip_prefix(IN_NOTES) {
        Some(wanted) => (NOTE.accept)(wanted, typed),
        None if text.is_empty() && typed == IN_NOTES => Some(typed),
        None => (NAME.accept)(text, typed),
    },
};

/// The games, and which one is shown.
pub(super) struct Shelf {
    names: Vec<GameName>,
    index: usize,
    outcome: Option<Outcome>,
}

struct Outcome {
    message: String,
    pen: Pen,
    missing: usize,
}

impl Shelf {
    fn name(&self) -> &GameName {
        &self.names[self.index]
    }

    fn listed(&self) -> usize {
        self.names.len().min(LISTED)
    }

    /// Shows what the last write had to say, once.
    pub fn draw_outcome(&mut self, console: &mut Console) {
        let Some(outcome) = self.outcome.take() else { return };
        let after = console.put(PROMPT, &outcome.message, outcome.pen);
        console.park(at(after.row, after.column + 1));
        if outcome.missing > 0 {
            console.status_warning(&format!("{} files missing", outcome.missing));
        }
    }

    /// The current game, or why it is invalid.
    fn open(&self, store: &Store) -> std::result::Result<Sheet, String> {
        store.game(self.name()).map(|save| Sheet::new(self.name().clone(), save))
    }
}

impl Menus<'_> {
    pub(super) fn patch(&mut self, names: Vec<GameName>) -> Result<()> {
        let mut shelf = Shelf { names, index: 0, outcome: None };
        let mut game = shelf.open(&self.store);
        loop {
            match &game {
                Ok(sheet) => self.draw_sheet(&shelf, sheet, KEYS),
                Err(why) => {
                    let console = &mut self.console;
                    sheet::draw_frame(console, shelf.name(), shelf.index, shelf.names.len());
                    sheet::draw_invalid(console, shelf.name(), why);
                    sheet::draw_keys(console, KEYS);
                }
            }
            let key = self.console.overlay(|console| {
                console.park(PROMPT);
                shelf.draw_outcome(console);
                console.key()
            })?;
            let turn_to = match (self.command(key), &mut game) {
                (Key::PAGE_UP, _) => shelf.index.min(shelf.listed()).checked_sub(1),
                (Key::PAGE_DOWN, _) => Some(shelf.index + 1).filter(|&next| next < shelf.listed()),
                (CTRL_D, _) if self.delete(&mut shelf)? => {
                    if shelf.names.is_empty() {
                        self.draw_main();
                        return self.no_games();
                    }
                    Some(shelf.index.min(shelf.listed() - 1))
                }
                (Key::ESC, Ok(sheet)) if !sheet.edits.is_empty() => {
                    if !self.offer_to_save(&mut shelf, sheet)? {
                        return Ok(());
                    }
                    None
                }
                (Key::ESC, _) => return Ok(()),
                (key, _) if letter(key) == Some('S') => self.search(&shelf)?,
                (key, Ok(sheet)) => self.act_on(&mut shelf, sheet, key).map(|()| None)?,
                (_, Err(_)) => None,
            };
            if let Some(index) = turn_to {
                shelf.index = index;
                game = shelf.open(&self.store);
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
    fn act_on(&mut self, shelf: &mut Shelf, sheet: &mut Sheet, key: Key) -> Result<()> {
        match letter(key) {
            Some('E') => self.edit(shelf, sheet),
            Some('M') => {
                sheet.edits.maximise(&sheet.save);
                self.edit(shelf, sheet)
            }
            Some('P') => self.next_player(sheet),
            Some('C') => self.clone_player(shelf, sheet),
            Some('D') => self.describe(sheet),
            Some('R') => self.rename(shelf, sheet),
            _ => Ok(()),
        }
    }

    pub(super) fn draw_sheet(&mut self, shelf: &Shelf, sheet: &Sheet, keys: [&str; 3]) {
        let console = &mut self.console;
        sheet::draw_frame(console, shelf.name(), shelf.index, shelf.names.len());
        sheet.draw(console, self.store.settings.ratio);
        sheet::draw_keys(console, keys);
    }

    fn next_player(&mut self, sheet: &mut Sheet) -> Result<()> {
        if let Some(save) = self.report(self.store.reread_game(sheet.shown()))? {
            let current = sheet.player.number;
            *sheet = Sheet::new(sheet.name.clone(), save);
            let next = sheet.save.players().iter().find(|player| player.number > current);
            sheet.player = next.copied().unwrap_or(sheet.player);
        }
        Ok(())
    }

    /// Whether the answer was yes. Edits that could not be written stay on the screen.
    pub(super) fn offer_to_save(&mut self, shelf: &mut Shelf, sheet: &mut Sheet) -> Result<bool> {
        self.draw_sheet(shelf, sheet, KEYS);
        let yes = self.console.confirm(PROMPT, "Save modifications (y/N) -> ")?;
        let edits = sheet.edits.clone();
        if yes && !edits.is_empty() && self.write(shelf, sheet, sheet.player.number, &edits)? {
            sheet.edits = Patch::default();
        }
        Ok(yes)
    }

    pub(super) fn clone_player(&mut self, shelf: &mut Shelf, sheet: &mut Sheet) -> Result<()> {
        if !sheet.is_net_game() {
            return Ok(());
        }
        let source = sheet.player.number;
        let prompt = format!("Clone player {source} to player ");
        loop {
            let typed = self.console.ask(PROMPT, &prompt, &Entry::SMALL_NUMBER)?;
            let Some(Ok(target)) = typed.map(|typed| typed.parse()) else { return Ok(()) };
            if target != source && sheet.save.player(target).is_some() {
                let values = sheet.edits.completed(&sheet.save, sheet.player);
                return self.write(shelf, sheet, target, &values).map(drop);
            }
        }
    }

    /// Whether the patch was written.
    fn write(
        &mut self,
        shelf: &mut Shelf,
        sheet: &mut Sheet,
        player: u8,
        patch: &Patch,
    ) -> Result<bool> {
        let Some(patched) = self.report(self.store.patch_game(sheet.shown(), player, patch))?
        else {
            return Ok(false);
        };
        shelf.outcome = Some(Outcome {
            message: patched.health.message(player).unwrap_or("** Saved **".into()),
            pen: if patched.health == HealthPatch::Dead { pens::BAD } else { pens::GOOD },
            missing: patched.missing,
        });
        sheet.refresh(patched.save);
        Ok(true)
    }

    /// Whether the game went, and the list was read again.
    fn delete(&mut self, shelf: &mut Shelf) -> Result<bool> {
        if !self.console.confirm(PROMPT, "Delete game - are you sure (y/N) -> ")? {
            return Ok(false);
        }
        let deleted = self.store.delete_game(shelf.name()).and_then(|()| self.store.game_names());
        Ok(self.report(deleted)?.map(|names| shelf.names = names).is_some())
    }

    fn describe(&mut self, sheet: &mut Sheet) -> Result<()> {
        if let Some(note) = self.console.ask(PROMPT, "Game description: ", &NOTE)?
            && let Some(save) = self.report(self.store.describe_game(sheet.shown(), &note))?
        {
            sheet.refresh(save);
        }
        Ok(())
    }

    fn rename(&mut self, shelf: &mut Shelf, sheet: &mut Sheet) -> Result<()> {
        let typed = self.console.ask(PROMPT, "New name:", &NAME)?;
        let Some(new) = typed.as_deref().and_then(GameName::from_text) else { return Ok(()) };
        match self.report(self.store.rename_game(sheet.shown(), &new))? {
            None => {}
            Some(None) => self.console.flash(PROMPT, "* File Exists! *")?,
            Some(Some(save)) => {
                shelf.names = self.report(self.store.game_names())?.unwrap_or_default();
                shelf.index = shelf.names.binary_search(&new).unwrap_or_else(|index| {
                    shelf.names.insert(index, new.clone());
                    index
                });
                sheet.name = new;
                sheet.refresh(save);
            }
        }
        Ok(())
    }

    /// The place of the game found.
    fn search(&mut self, shelf: &Shelf) -> Result<Option<usize>> {
        let Some(typed) = self.console.ask(PROMPT, "Search for -> ", &SEARCH)? else {
            return Ok(None);
        };
        let first = if typed.is_empty() { shelf.index + 1 } else { 0 };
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
        let found = (first..shelf.listed()).find(|&index| matches(&shelf.names[index]));
        if found.is_none() {
            self.console.flash(PROMPT, "** Not found! **")?;
        }
        Ok(found)
    }
}
