//! The main menu, and what the sub-menus share.

mod editor;
mod install;
mod load;
mod opened;
mod patch;
mod sheet;
mod slots;
#[cfg(test)]
mod tests;

use super::{
    prompts::letter,
    store::{Computer, Drive, FileFailure, FileResult, GameName, SlotPage, Store},
    ui::{DdayUi, WIDTH, at, centred, pens, shortened},
};
use crate::{
    Result,
    hardware::{Key, Position},
};

/// How many games the menus offer.
const LISTED: usize = 60;
/// Where the questions near the bottom start.
const QUESTION_ROW: usize = 21;

/// For a host whose files DOOM cannot reach.
const OPEN_A_SAVE: &str = "To patch a DOOM save (.DSG), choose it with Open, or drop it here.";

const LOGO: [&str; 5] = [
    "███████▄           ███████▄    ▄█████▄   ███   ███",
    "███  ▀███          ███  ▀███  ███▀ ▀███  ███▄ ▄███",
    "███   ███  ██████  ███   ███  ███▄▄▄███   ▀█████▀ ",
    "███  ▄███          ███  ▄███  ███▀▀▀███     ███   ",
    "███████▀           ███████▀   ███   ███     ███   ",
];

pub(super) struct Menus<'a> {
    ui: DdayUi<'a>,
    store: Store,
    last_entries: editor::LastEntries,
    last_search: Option<String>,
    /// The game last archived or patched in this run.
    last_game: Option<GameName>,
    /// The slots that the save and load menus show.
    page: SlotPage,
    opened: Option<opened::OpenedFile>,
}

impl<'a> Menus<'a> {
    pub fn new(ui: DdayUi<'a>, store: Store) -> Self {
        let page = if ui.is_classic() { SlotPage::Doom } else { SlotPage::Crispy(0) };
        let last_entries = Default::default();
        Self { ui, store, last_entries, last_search: None, last_game: None, page, opened: None }
    }

    pub fn close(&mut self, clear: bool) -> Result<()> {
        self.ui.close(clear)
    }

    /// `store_settings` first remembers what the command line changed.
    pub fn main(&mut self, store_settings: bool) -> Result<()> {
        if store_settings {
            self.draw_main();
            self.report(self.store.store_settings())?;
        }
        loop {
            self.draw_main();
            match letter(self.ui.menu_choice(at(QUESTION_ROW, 24))?) {
                Some('S') => self.slots()?,
                Some('L') => self.with_games(Self::load)?,
                Some('P') => self.with_games(Self::patch)?,
                Some('I') => self.install(None)?,
                Some('X') => {
                    let question = "Are you sure you want to exit (y/N) -> ";
                    if self.ui.confirm(centred(QUESTION_ROW, question), question)? {
                        return Ok(());
                    }
                }
                _ => {}
            }
        }
    }

    fn draw_main(&mut self) {
        let ui = &mut self.ui;
        ui.open("** Main-Menu **");
        let glow = [pens::VALUE, pens::KEY, pens::KEY, pens::BAD, pens::BAD];
        for (row, (line, pen)) in (3..).zip(LOGO.into_iter().zip(glow)) {
            ui.put(centred(row, line), line, pen);
        }
        ui.heading(9, "Archive, restore and patch DOOM's saved games");
        ui.frame(11..=19, 19, pens::LINE);
        for (row, choice) in (13..).zip([
            "<S>lot file management",
            "<L>oad saved games to slots",
            "<P>atch game features",
            "<I>nstall D-Day",
            "<X> Exit to DOS",
        ]) {
            ui.put_keys(at(row, 24), choice);
        }
        match self.ui.machine.host_with_downloads() {
            Some(_) => self.ui.status(OPEN_A_SAVE),
            None => self.show_folders(),
        }
    }

    fn show_folders(&mut self) {
        let settings = &self.store.settings;
        let [slots, games] = [
            settings.slot_path.on(settings.slot_drive),
            settings.games_path().on(settings.game_drive),
        ]
        .map(|path| shortened(&path, WIDTH / 2 - 10));
        self.ui.status(&format!("Slots: {slots}   Games: {games}"));
    }

    fn with_games(&mut self, menu: fn(&mut Self, Vec<GameName>) -> Result<()>) -> Result<()> {
        match self.report(self.store.game_names())? {
            Some(names) if names.is_empty() => self.no_games(),
            Some(names) => menu(self, names),
            None => Ok(()),
        }
    }

    /// Makes this the game that the patch and load menus open on.
    fn remember_game(&mut self, name: &GameName) {
        if !self.ui.is_classic() {
            self.last_game = Some(name.clone());
            // If it cannot be stored, only the next run is affected: it opens on another game.
            let _ = self.store.set_last_game(name);
        }
    }

    /// The place among `names` of the game last archived or patched.
    fn last_game_in(&self, names: &[GameName]) -> Option<usize> {
        if self.ui.is_classic() {
            return None;
        }
        let last = self.last_game.clone().or_else(|| self.store.last_game().ok().flatten())?;
        names.binary_search(&last).ok()
    }

    /// Turns the page of slots if `key` asks for that, and says whether it did.
    fn turn_page(&mut self, key: Key) -> bool {
        let turned = match key {
            Key::PAGE_UP => self.page.turned(-1),
            _ if key == Key::PAGE_DOWN || letter(key) == Some('P') => self.page.turned(1),
            _ => self.page,
        };
        std::mem::replace(&mut self.page, turned) != turned
    }

    fn no_games(&mut self) -> Result<()> {
        let message = "** No game files saved... Use slot file management first. **";
        let status =
            self.ui.machine.host_with_downloads().map_or("The archive is empty.", |_| OPEN_A_SAVE);
        self.ui.alarm(centred(QUESTION_ROW, message), message, status)
    }

    /// The outcome of a file operation; `None` once the user has been told that it failed.
    fn report<T>(&mut self, attempt: FileResult<T>) -> Result<Option<T>> {
        match attempt {
            Ok(value) => Ok(Some(value)),
            Err(failure) => self.ui.file_failure(&failure.error).map(|()| None),
        }
    }

    /// Asks for a drive and does `work` with it, asking again for as long as the floppy is at
    /// fault. `None` if the user gave up, or something else failed.
    fn with_floppy<T>(
        &mut self,
        from: Position,
        prompt: &str,
        mut work: impl FnMut(&mut Self, Drive) -> Result<FileResult<T>>,
    ) -> Result<Option<T>> {
        let floppy = |letter| Drive::new(letter).filter(|drive| Drive::FLOPPIES.contains(drive));
        while let Some(drive) = self.ui.choose(from, prompt, 2, floppy)? {
            match work(self, drive)? {
                Err(FileFailure { error, on_floppy: true }) => {
                    self.ui.alarm(from, "** Error **", &error.to_string())?;
                }
                outcome => return self.report(outcome),
            }
        }
        Ok(None)
    }

    /// Like `with_floppy`, for one computer of a net game.
    fn with_floppy_of(
        &mut self,
        computer: Computer,
        from: Position,
        work: impl Fn(&Store, Drive) -> FileResult<bool>,
    ) -> Result<Option<bool>> {
        self.ui.status(&format!(
            "Which drive holds computer {computer}'s floppy, A or B?   <ESC> skips that computer"
        ));
        let prompt = format!("NC# {computer} drv: ");
        self.with_floppy(from, &prompt, |menus, drive| Ok(work(&menus.store, drive)))
    }
}

/// The note for games beyond those listed.
fn not_shown(games: usize) -> Option<String> {
    (games > LISTED).then(|| format!(" {} more not shown ", games - LISTED))
}
