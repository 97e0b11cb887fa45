//! The load menu: copying games into slots, and their companions onto floppies.

use super::{LISTED, Menus, not_shown};
use crate::{
    Result,
    hardware::{Key, Position},
    machine::line_editor::{LineEditor, LineEvent},
    programs::dday::{
        clicks,
        prompts::{ERASE_AT_END, LinePrompt, letter, with_plain_arrows},
        store::{Computer, Contents, GameName, Remote, SaveSlot, ShownGame, SlotPage},
        ui::{at, centred, pens},
    },
};
use std::collections::BTreeMap;

const MOST_COLUMNS: usize = 4;
const MOST_ROWS: usize = LISTED / MOST_COLUMNS;
/// A new column is started for each this many games.
const GAMES_A_COLUMN: usize = 10;
const ENTRY_WIDTH: usize = "60-LONGNAME 4P".len();
const FIRST_PROMPT_ROW: usize = MOST_ROWS + 3;
const KEYS_ROW: usize = 22;

/// The state of the load menu.
struct Loading {
    names: Vec<GameName>,
    /// The slot that a game would be loaded into.
    slot: SaveSlot,
    /// The slots that the user has been to, each with the place in `names` of the game loaded there.
    reached: BTreeMap<SaveSlot, Option<usize>>,
    number: LineEditor,
    /// The game that a bare Enter loads, until the user types a number or erases it.
    offered: Option<usize>,
}

impl Loading {
    fn listed(&self) -> &[GameName] {
        &self.names[..self.names.len().min(LISTED)]
    }

    fn typed_game(&self) -> Option<usize> {
        let index = self.number.text().parse::<usize>().ok()?.checked_sub(1)?;
        (index < self.listed().len()).then_some(index)
    }

    fn number_and_name(&self, index: usize) -> String {
        format!("{:<2} {}", index + 1, self.names[index])
    }
}

impl Menus<'_> {
    pub(super) fn load(&mut self, names: Vec<GameName>) -> Result<()> {
        let offered = self.last_game_in(&names);
        let origin = offered.and_then(|index| self.origin_of(&names[index]));
        let slot;
        (self.page, slot) = origin.unwrap_or((self.page, self.page.slot(0)));
        let number = LinePrompt::SMALL_NUMBER.editor(ERASE_AT_END);
        let mut menu = Loading { names, slot, reached: BTreeMap::new(), number, offered };
        self.draw_list(&menu);
        loop {
            menu.reached.entry(menu.slot).or_default();
            let key = self.load_key(&menu)?;
            let (index, is_blank) = (menu.slot.index(), menu.number.text().is_empty());
            match key {
                Key::ESC if is_blank => return Ok(()),
                Key::ESC => {}
                Key::UP => menu.slot = self.page.slot(index + self.page.slot_count() - 1),
                Key::DOWN => menu.slot = self.page.slot(index + 1),
                Key::ENTER if is_blank && menu.offered.is_none() => {
                    menu.slot = self.page.slot(index + 1);
                }
                Key::ENTER => {
                    if let Some(game) = menu.offered.take().or(menu.typed_game())
                        && self.load_game(&menu.names[game], game, menu.slot)?
                    {
                        menu.reached.insert(menu.slot, Some(game));
                        menu.slot = self.page.slot(index + 1);
                    }
                }
                _ if self.turn_page(key) => {
                    menu.slot = self.page.slot(index);
                    self.draw_list(&menu);
                }
                _ => {
                    if menu.number.press(key) == LineEvent::Edited {
                        menu.offered = None;
                    }
                    continue;
                }
            }
            menu.number.clear();
        }
    }

    /// The slot that a game was archived from, if one still holds that save or a later one of the
    /// same name.
    fn origin_of(&self, name: &GameName) -> Option<(SlotPage, SaveSlot)> {
        let game = self.store.game(name).ok()?;
        let slots = self.page.all().flat_map(|page| page.slots().map(move |slot| (page, slot)));
        let likeness = slots.filter_map(|(page, slot)| {
            let contents = self.store.slot(slot).ok()?;
            let save = contents.save()?;
            let same_name = GameName::for_title(&save.title(), slot) == *name;
            let same_moment = save.is_same_moment(&game);
            (same_name || same_moment).then_some(((!same_name, !same_moment), page, slot))
        });
        likeness.min_by_key(|&(differences, ..)| differences).map(|(_, page, slot)| (page, slot))
    }

    /// Shows the prompts and waits for a key, with the plain keys for the arrows resolved.
    fn load_key(&mut self, menu: &Loading) -> Result<Key> {
        self.draw_prompts(menu);
        let place = self.number_place(menu.slot);
        let prompts = Vec::from_iter(self.page.slots().map(|slot| self.prompt_place(slot)));
        let key = self.ui.overlay(|ui| {
            for (index, &start) in prompts.iter().enumerate() {
                // Changing slot drops the number, so the click types it again.
                let mut keys = clicks::arrows(menu.slot.index(), index, prompts.len());
                if !keys.is_empty() {
                    keys.extend(menu.number.text().chars().map(Key::char));
                }
                ui.on_click(start, prompt(menu.slot).len() + ENTRY_WIDTH, keys);
            }
            LinePrompt::SMALL_NUMBER.draw(ui, place, &menu.number);
            if let Some(index) = menu.offered {
                ui.put(place, &menu.number_and_name(index), pens::INPUT);
            }
            ui.key()
        })?;
        Ok(match letter(key) {
            Some('-') => Key::UP,
            Some('+' | '=') => Key::DOWN,
            _ => with_plain_arrows(key),
        })
    }

    fn draw_list(&mut self, menu: &Loading) {
        let (ui, listed) = (&mut self.ui, menu.listed());
        ui.open("** Load Game Sub-menu **");
        ui.frame(1..=MOST_ROWS + 2, 3, pens::LINE);
        for (index, (name, place)) in listed.iter().zip(places(listed.len())).enumerate() {
            // A click only fills in the number, since loading overwrites without a question.
            let digits = (index + 1).to_string();
            let keys = [Key::BACKSPACE; 2].into_iter().chain(digits.chars().map(Key::char));
            ui.on_click(place, ENTRY_WIDTH, Vec::from_iter(keys));
            let after = ui.put(place, &format!("{:>2}", index + 1), pens::KEY);
            let after = ui.put(after, "-", pens::TEXT);
            let players = self.store.game(name).ok().map(|save| save.players().len());
            let pen = if players.is_some() { pens::VALUE } else { pens::BAD };
            let after = ui.put(after, &format!("{name:<8} "), pen);
            if let Some(count @ 2..) = players {
                ui.put(after, &format!("{count}P"), pens::HEADING);
            }
        }
        if let Some(note) = not_shown(menu.names.len()) {
            ui.put(centred(MOST_ROWS + 2, &note), &note, pens::BAD);
        }
        if let Some(caption) = self.page.caption() {
            ui.put_keys(at(MOST_ROWS + 2, 5), &caption);
        }
        let keys = "<ENTER> Load   <UP/DN> or <-/+> Change slot   <ESC> Exit to Main menu";
        ui.put_keys(centred(KEYS_ROW, keys), keys);
    }

    fn draw_prompts(&mut self, menu: &Loading) {
        for slot in self.page.slots() {
            let loaded = menu.reached.get(&slot);
            if loaded.is_none() && self.ui.is_classic() {
                continue;
            }
            let pen = if slot == menu.slot { pens::KEY } else { pens::TEXT };
            let number = self.ui.put(self.prompt_place(slot), &prompt(slot), pen);
            self.ui.wipe(number, ENTRY_WIDTH);
            if let Some(&Some(index)) = loaded {
                self.ui.put(number, &menu.number_and_name(index), pens::GOOD);
            }
        }
        // Loading does not ask before it overwrites, so show what the slot holds.
        let holds = match self.store.slot(menu.slot) {
            Ok(Contents::Empty) if menu.slot.is_crispy_only() => {
                "is empty (Crispy Doom only)".into()
            }
            Ok(Contents::Empty) => "is empty".into(),
            Ok(Contents::Save(save)) => format!("holds {}", save.title()),
            Ok(Contents::Invalid(_)) | Err(_) => "cannot be read".into(),
        };
        let offer =
            menu.offered.map(|index| format!("   <ENTER> puts {} there", menu.names[index]));
        self.ui.status(&format!("Slot {} {holds}{}", menu.slot, offer.unwrap_or_default()));
    }

    /// The prompts run down two columns.
    fn prompt_place(&self, slot: SaveSlot) -> Position {
        let rows = self.page.slot_count() / 2;
        at(FIRST_PROMPT_ROW + slot.index() % rows, 6 + 37 * (slot.index() / rows))
    }

    fn number_place(&self, slot: SaveSlot) -> Position {
        let start = self.prompt_place(slot);
        at(start.row, start.column + prompt(slot).len())
    }

    /// Whether the slot was loaded.
    fn load_game(&mut self, name: &GameName, index: usize, slot: SaveSlot) -> Result<bool> {
        let number = self.number_place(slot);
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

fn prompt(slot: SaveSlot) -> String {
    format!("Game # for slot {slot}: ")
}
