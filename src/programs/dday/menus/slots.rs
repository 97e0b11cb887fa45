//! The save menu: archiving and deleting slots, and copying them to and from floppies.

use super::{Menus, QUESTION_ROW};
use crate::{
    Result,
    hardware::{Key, Pen, Position},
    programs::dday::{
        prompts::letter,
        store::{
            Computer, Contents, Drive, FileResult, GameName, Remote, SaveSlot, ShownGame,
            is_remote_title,
        },
        ui::{at, centred, pens, sentence},
    },
    text::counted,
};
use std::collections::BTreeMap;

const QUESTION: Position = at(QUESTION_ROW, 16);
const DRIVE_PROMPT: &str = "Drive (A/B) ";

/// What was last said at the end of each slot's row, and whether a floppy was finished.
#[derive(Default)]
struct Remarks {
    rows: BTreeMap<SaveSlot, (&'static str, Pen)>,
    done: bool,
    /// Why the slot that was last asked for is invalid.
    reason: Option<String>,
}

impl Remarks {
    fn set(&mut self, slot: SaveSlot, remark: &'static str, pen: Pen) {
        self.rows.insert(slot, (remark, pen));
    }
}

impl Menus<'_> {
    pub(super) fn slots(&mut self) -> Result<()> {
        let mut remarks = Remarks::default();
        loop {
            let drawn = self.draw_slots(&remarks);
            if self.report(drawn)?.is_none() {
                return Ok(());
            }
            let key = self.ui.menu_choice(QUESTION)?;
            let remarks = &mut remarks;
            (remarks.done, remarks.reason) = (false, None);
            match letter(key) {
                Some('A') => self.page.slots().try_for_each(|slot| self.archive(slot, remarks))?,
                Some('D') => self.delete_slot(remarks)?,
                Some('T') => self.for_each_slot_on_floppy(remarks, Self::transfer)?,
                Some('L') => self.for_each_slot_on_floppy(remarks, Self::load_all)?,
                _ if key == Key::ESC => return Ok(()),
                _ if self.turn_page(key) => {}
                other => {
                    if let Some(slot) = other.and_then(|digit| self.page.slot_for(digit)) {
                        self.archive(slot, remarks)?;
                    }
                }
            }
        }
    }

    fn draw_slots(&mut self, remarks: &Remarks) -> FileResult<()> {
        let slots =
            self.page.slots().map(|slot| self.store.slot(slot)).collect::<FileResult<Vec<_>>>()?;
        let ui = &mut self.ui;
        ui.open("** Save Game Sub-menu **");
        let bottom = slots.len() + 2;
        ui.frame(1..=bottom, 3, pens::LINE);
        if let Some(caption) = self.page.caption() {
            ui.put_keys(centred(bottom, &caption), &caption);
        }
        // Eight slots push the first commands down a row.
        let top = (bottom + 1).max(10);
        let by_number = match self.page.slot(0) {
            SaveSlot::FIRST => format!("<#> Slot number to save as game file (1-{})", slots.len()),
            _ => "<#> Last digit of the slot to save as game file".into(),
        };
        for (slot, contents) in self.page.slots().zip(slots) {
            let row = row_end(slot).row;
            let after = ui.put(at(row, 6), &format!("Slot {slot} - "), pens::TEXT);
            ui.on_click(at(row, 6), row_end(slot).column - 6, [Key::char(slot.digit())]);
            match contents {
                Contents::Empty if slot.is_crispy_only() => {
                    ui.put(after, "** Empty ** (Crispy Doom only)", pens::LINE)
                }
                Contents::Empty => ui.put(after, "** Empty **", pens::LINE),
                Contents::Invalid(_) => ui.put(after, "* Invalid *", pens::BAD),
                Contents::Save(save) => {
                    ui.put(after, &save.title(), pens::VALUE);
                    ui.put(at(row, 41), &counted(save.players().len(), "player"), pens::TEXT)
                }
            };
            if let Some(&(remark, pen)) = remarks.rows.get(&slot) {
                ui.put(row_end(slot), remark, pen);
            }
        }
        ui.heading(top + 4, "** Remote player operations **");
        for (row, choice) in [
            (top, by_number.as_str()),
            (top + 1, "<A> Save all slots as game files"),
            (top + 2, "<D>elete slot file"),
            (16, "<T>ransfer slots to floppy"),
            (17, "<L>oad all slots from floppy"),
            (19, "<ESC> Exit to Main menu"),
        ] {
            ui.put_keys(at(row, QUESTION.column), choice);
        }
        if remarks.done {
            ui.put(at(QUESTION.row, row_end(SaveSlot::FIRST).column), "** Done **", pens::GOOD);
        }
        match &remarks.reason {
            Some(reason) => ui.explain(reason),
            None => self.show_folders(),
        }
        Ok(())
    }

    /// Redraws with the slot's row free for a prompt, and reads the slot afresh.
    fn turn_to(&mut self, slot: SaveSlot, remarks: &mut Remarks) -> FileResult<Contents> {
        remarks.rows.remove(&slot);
        self.draw_slots(remarks)?;
        self.store.slot(slot)
    }

    fn archive(&mut self, slot: SaveSlot, remarks: &mut Remarks) -> Result<()> {
        let contents = self.turn_to(slot, remarks);
        let save = match self.report(contents)? {
            Some(Contents::Save(save)) => save,
            Some(Contents::Invalid(why)) => {
                remarks.reason = Some(sentence(&format!("Slot {slot} is invalid: {why}")));
                return Ok(());
            }
            Some(Contents::Empty) | None => return Ok(()),
        };
        if is_remote_title(&save.title()) {
            remarks.set(slot, "* Skipped *", pens::HEADING);
            return Ok(());
        }
        let name = GameName::for_title(&save.title(), slot);
        let mut added = self.report(self.store.add_game(&name, &save, false))?;
        if added == Some(false) {
            self.ui.status(&format!("There is a game named {name} already."));
            if self.ui.confirm(row_end(slot), "Overwrite? (y/N) ")? {
                added = self.report(self.store.add_game(&name, &save, true))?;
            }
        }
        if added != Some(true) {
            return Ok(());
        }
        self.remember_game(&name);
        let game = ShownGame { name: &name, save: &save };
        for computer in Computer::in_game_of(save.players().len()) {
            let fits = self.with_floppy_of(computer, row_end(slot), |store, drive| {
                store.collect_companion(game, Remote { computer, drive, slot })
            })?;
            if fits == Some(false) {
                let reason = format!("The floppy's slot {slot} is not a copy of this save.");
                self.ui.alarm(row_end(slot), "** Size! **", &reason)?;
            }
        }
        remarks.set(slot, "** Saved **", pens::GOOD);
        Ok(())
    }

    fn delete_slot(&mut self, remarks: &mut Remarks) -> Result<()> {
        let page = self.page;
        let Some(slot) = self.ui.choose(QUESTION, "Slot # ", 1, |digit| page.slot_for(digit))?
        else {
            return Ok(());
        };
        let contents = self.turn_to(slot, remarks);
        // An empty slot is asked about too, so that typing ahead means the same for every slot.
        if self.report(contents)?.is_some() && self.ui.confirm(row_end(slot), "Delete? (y/N) ")? {
            self.report(self.store.delete_slot(slot))?;
        }
        Ok(())
    }

    /// Asks for a floppy, then does `step` to each slot in turn.
    fn for_each_slot_on_floppy(
        &mut self,
        remarks: &mut Remarks,
        step: SlotAction<Self>,
    ) -> Result<()> {
        let finished = self.with_floppy(QUESTION, DRIVE_PROMPT, |menus, drive| {
            *remarks = Remarks::default();
            let mut outcome = menus.store.check_floppy(drive);
            for slot in menus.page.slots() {
                outcome = match outcome.and_then(|()| menus.turn_to(slot, remarks)) {
                    Ok(_) => step(menus, drive, slot, remarks)?,
                    Err(failure) => return Ok(Err(failure)),
                };
            }
            Ok(outcome)
        })?;
        remarks.done = finished.is_some();
        Ok(())
    }

    fn transfer(
        &mut self,
        drive: Drive,
        slot: SaveSlot,
        remarks: &mut Remarks,
    ) -> Result<FileResult<()>> {
        // Players of DOS DOOM should get its six questions and no more.
        let is_empty = |contents| contents == Ok(Contents::Empty);
        if slot.is_crispy_only()
            && is_empty(self.store.slot(slot))
            && is_empty(self.store.floppy_slot(drive, slot))
        {
            return Ok(Ok(()));
        }
        self.ui.status("<Y> or <ENTER> copies this slot. Any other key takes it off the floppy.");
        let answer = self.ui.ask_key(row_end(slot), &format!("Slot {slot} (y/cr/N) "), 1)?;
        if answer != Key::ENTER && letter(answer) != Some('Y') {
            return Ok(self.store.put_on_floppy(drive, slot, None));
        }
        Ok(self.store.slot(slot).and_then(|contents| {
            let (remark, pen) = match contents {
                Contents::Save(_) => ("Transferred", pens::GOOD),
                Contents::Empty => ("* No File *", pens::HEADING),
                Contents::Invalid(_) => {
                    remarks.set(slot, "* Skipped *", pens::HEADING);
                    return Ok(());
                }
            };
            self.store.put_on_floppy(drive, slot, contents.save())?;
            remarks.set(slot, remark, pen);
            Ok(())
        }))
    }

    fn load_all(
        &mut self,
        drive: Drive,
        slot: SaveSlot,
        remarks: &mut Remarks,
    ) -> Result<FileResult<()>> {
        Ok(match self.store.floppy_slot(drive, slot) {
            Ok(Contents::Save(save)) => {
                let loaded = self.store.load_slot(slot, &save);
                loaded.map(|()| remarks.set(slot, "Slot Loaded", pens::GOOD))
            }
            Ok(Contents::Invalid(why)) => Ok(self.ui.alarm(row_end(slot), "* Version *", &why)?),
            other => other.map(drop),
        })
    }
}

/// What Transfer or Load all does to one slot. It can fail by a hang-up, or by a file.
type SlotAction<M> = fn(&mut M, Drive, SaveSlot, &mut Remarks) -> Result<FileResult<()>>;

/// Where a slot's prompts and messages go.
fn row_end(slot: SaveSlot) -> Position {
    at(2 + slot.index(), 52)
}
