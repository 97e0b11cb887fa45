//! The load menu: copying games into slots, and their companions onto floppies.

use super::{LISTED, Menus, not_shown};
use crate::{
    Result,
    hardware::{Key, Position},
    programs::dday::{
        prompts::{LinePrompt, letter, with_plain_arrows},
        store::{Computer, Contents, GameName, Remote, SaveSlot, ShownGame},
        ui::{at, centred, pens},
    },
};

const MOST_COLUMNS: usize = 4;
const MOST_ROWS: usize = LISTED / MOST_COLUMNS;
/// A new column is started for each this many games.
const GAMES_A_COLUMN: usize = 10;
const ENTRY_WIDTH: usize = "60-LONGNAME 4P".len();
const PROMPT_WIDTH: usize = "Game # for slot 1: ".len();

/// How far the user has got with a slot.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Progress {
    #[default]
    NotReached,
    Reached,
    /// With the game's place in the list.
    Loaded(usize),
}

impl Menus<'_> {
    pub(super) fn load(&mut self, names: Vec<GameName>) -> Result<()> {
        let listed = &names[..names.len().min(LISTED)];
        self.draw_list(listed, names.len());
        let mut progress = [Progress::NotReached; SaveSlot::COUNT];
        let (mut slot, mut typed) = (SaveSlot::FIRST, String::new());
        loop {
            if progress[slot.index()] == Progress::NotReached {
                progress[slot.index()] = Progress::Reached;
            }
            self.draw_prompts(listed, &progress, slot);
            let key = self.ui.overlay(|ui| {
                LinePrompt::SMALL_NUMBER.draw(ui, number_place(slot), &typed);
                ui.key()
            })?;
            let key = match letter(key) {
                Some('-') => Key::UP,
                Some('+' | '=') => Key::DOWN,
                _ => with_plain_arrows(key),
            };
            match key {
                Key::ESC if typed.is_empty() => return Ok(()),
                Key::ESC => {}
                Key::UP => slot = slot.previous(),
                Key::DOWN => slot = slot.next(),
                Key::ENTER if typed.is_empty() => slot = slot.next(),
                Key::ENTER => {
                    let index = typed.parse::<usize>().ok().and_then(|n| n.checked_sub(1));
                    if let Some(index) = index.filter(|&index| index < listed.len())
                        && self.load_game(&listed[index], index, slot)?
                    {
                        progress[slot.index()] = Progress::Loaded(index);
                        slot = slot.next();
                    }
                }
                _ => {
                    LinePrompt::SMALL_NUMBER.edit(&mut typed, key);
                    continue;
                }
            }
            typed.clear();
        }
    }

    fn draw_list(&mut self, listed: &[GameName], total: usize) {
        let ui = &mut self.ui;
        ui.open("** Load Game Sub-menu **");
        ui.frame(1..=MOST_ROWS + 2, 3, pens::LINE);
        for (index, (name, place)) in listed.iter().zip(places(listed.len())).enumerate() {
            let after = ui.put(place, &format!("{:>2}", index + 1), pens::KEY);
            let after = ui.put(after, "-", pens::TEXT);
            let players = self.store.game(name).ok().map(|save| save.players().len());
            let pen = if players.is_some() { pens::VALUE } else { pens::BAD };
            let after = ui.put(after, &format!("{name:<8} "), pen);
            if let Some(count @ 2..) = players {
                ui.put(after, &format!("{count}P"), pens::HEADING);
            }
        }
        if let Some(note) = not_shown(total) {
            ui.put(centred(MOST_ROWS + 2, &note), &note, pens::BAD);
        }
        let keys = "<ENTER> Load   <UP/DN> or <-/+> Change slot   <ESC> Exit to Main menu";
        ui.put_keys(centred(22, keys), keys);
    }

    fn draw_prompts(&mut self, listed: &[GameName], progress: &[Progress], current: SaveSlot) {
        for (slot, &progress) in SaveSlot::all().zip(progress) {
            if progress == Progress::NotReached {
                continue;
            }
            let pen = if slot == current { pens::KEY } else { pens::TEXT };
            let number = number_place(slot);
            let prompt = format!("Game # for slot {slot}: ");
            self.ui.put(at(number.row, number.column - PROMPT_WIDTH), &prompt, pen);
            self.ui.wipe(number, ENTRY_WIDTH);
            if let Progress::Loaded(index) = progress {
                self.ui.put(number, &format!("{:<2} {}", index + 1, listed[index]), pens::GOOD);
            }
        }
        // Loading does not ask before it overwrites, so show what the slot holds.
        let holds = match self.store.slot(current) {
            Ok(Contents::Empty) => "is empty".into(),
            Ok(Contents::Save(save)) => format!("holds {}", save.title()),
            Ok(Contents::Invalid(_)) | Err(_) => "cannot be read".into(),
        };
        self.ui.status(&format!("Slot {current} {holds}"));
    }

    /// Whether the slot was loaded.
    fn load_game(&mut self, name: &GameName, index: usize, slot: SaveSlot) -> Result<bool> {
        let number = number_place(slot);
        self.ui.wipe(number, ENTRY_WIDTH);
        let remark = self.ui.put(number, &format!("{:<2} ", index + 1), pens::VALUE);
        let save = match self.store.game(name) {
            Ok(save) => save,
            Err(why) => {
                return self.ui.alarm(remark, "* Invalid *", &why).map(|()| false);
            }
        };
        if self.report(self.store.load_slot(slot, &save))?.is_none() {
            return Ok(false);
        }
        let game = ShownGame { name, save: &save };
        for computer in Computer::in_game_of(save.players().len()) {
            let found = self.with_floppy_of(computer, remark, |store, drive| {
                store.send_companion(game, Remote { computer, drive, slot })
            })?;
            if found == Some(false) {
                let file = name.companion(computer);
                let reason = format!("{file} is missing, or is not a copy of this game.");
                self.ui.alarm(remark, "** No file **", &reason)?;
            }
        }
        Ok(true)
    }
}

/// Where each of `games` entries goes: down columns whose lengths differ by one at most.
fn places(games: usize) -> impl Iterator<Item = Position> {
    let columns = games.div_ceil(GAMES_A_COLUMN).clamp(1, MOST_COLUMNS);
    let pitch = if columns == MOST_COLUMNS { 18 } else { 24 };
    let left = (80 - (columns - 1) * pitch - ENTRY_WIDTH) / 2;
    let top = 2 + (MOST_ROWS - games.div_ceil(columns)) / 2;
    (0..columns).flat_map(move |column| {
        let rows = games / columns + usize::from(column < games % columns);
        (0..rows).map(move |row| at(top + row, left + column * pitch))
    })
}

fn number_place(slot: SaveSlot) -> Position {
    let (column, row) = (slot.index() / 3, slot.index() % 3);
    at(MOST_ROWS + 3 + row, 6 + 37 * column + PROMPT_WIDTH)
}
