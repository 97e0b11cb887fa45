//! The full-screen editor, and the four options that change what its keys do.

use super::{
    Menus,
    patch::GameList,
    sheet::{PatchSheet, cell_of, draw_field},
};
use crate::{
    ClickArea, Result,
    hardware::Key,
    programs::dday::{
        prompts::{letter, with_plain_arrows},
        save::{FieldKind, MOST, PlayerField, Ratio, WALLS},
        store::EditOptions,
        ui::pens,
    },
};

/// One character more than the largest value needs, so that too much is clamped and not cut.
const LONGEST_ENTRY: usize = 6;
/// Erases where Backspace is the same code as Left.
const ERASE: Key = Key::char('#');

/// What a bare Enter repeats. It lasts until D-Day exits.
pub(super) struct LastEntries {
    number: i32,
    flag: i32,
}

impl Default for LastEntries {
    fn default() -> Self {
        Self { number: MOST, flag: 1 }
    }
}

/// Input that is not committed yet.
#[derive(Default)]
enum Typed {
    #[default]
    Nothing,
    Digits(String),
    /// A flag, or a setting of Thru walls.
    Choice(i32),
}

struct FieldEditor<'a> {
    sheet: &'a mut PatchSheet,
    options: EditOptions,
    ratio: Ratio,
    field: PlayerField,
    typed: Typed,
}

impl Menus<'_> {
    pub(super) fn edit(&mut self, games: &mut GameList, sheet: &mut PatchSheet) -> Result<()> {
        let (options, ratio) = (self.store.settings.options, self.store.settings.ratio);
        let mut editor = FieldEditor {
            sheet,
            options,
            ratio,
            field: PlayerField::Health,
            typed: Typed::Nothing,
        };
        loop {
            let is_typing = !matches!(editor.typed, Typed::Nothing);
            self.ui.machine.prefer_keys(|keys| {
                keys.has_unsaved_work = is_typing || !editor.sheet.edits.is_empty()
            });
            let keys = [
                editor.help(),
                if editor.sheet.is_net_game() {
                    "<ARROWS> Move   <BKSP> Erase   <C>lone   <ESC> Finish"
                } else {
                    "<ARROWS> Move   <BKSP> Erase   <ESC> Finish"
                },
                "Also: H J K L for the arrows, # to erase",
            ];
            self.draw_sheet(games, editor.sheet, keys);
            let key = self.ui.overlay(|ui| {
                games.draw_outcome(ui);
                ui.clickable.splice(0..0, editor.buttons());
                editor.sheet.offer_fields(ui, Some(editor.field));
                let pen = pens::INPUT;
                let cursor = draw_field(ui, editor.field, &editor.text(), pen, pen);
                ui.set_cursor(cursor);
                ui.key()
            })?;
            match with_plain_arrows(key) {
                Key::ESC if matches!(editor.typed, Typed::Nothing) => {
                    return self.offer_to_save(games, editor.sheet).map(drop);
                }
                Key::ESC => editor.typed = Typed::Nothing,
                key if letter(key) == Some('C') => self.clone_player(games, editor.sheet)?,
                key => editor.press(key, &mut self.last_entries),
            }
        }
    }
}

impl FieldEditor<'_> {
    /// The same for every field, so that the buttons after them keep their places.
    fn buttons(&self) -> [ClickArea; 5] {
        let for_kind = |kind, label, key| {
            let keys = (self.field.kind() == kind).then_some(Key::char(key));
            ClickArea::button(label, Vec::from_iter(keys))
        };
        [
            ClickArea::keyboard(),
            ClickArea::button("Enter", [Key::ENTER]),
            for_kind(FieldKind::Flag, "Yes", 'y'),
            for_kind(FieldKind::Flag, "No", 'n'),
            for_kind(FieldKind::Walls, "Next setting", ' '),
        ]
    }

    fn press(&mut self, key: Key, last: &mut LastEntries) {
        let (options, kind) = (self.options, self.field.kind());
        match key {
            Key::ENTER => {
                let repeated = match kind {
                    FieldKind::Number if options.arrows_enter => Some(last.number),
                    FieldKind::Flag if options.arrows_enter && options.hot_edit => Some(last.flag),
                    _ => None,
                };
                self.commit(self.typed_value().or(repeated), last);
                self.step(Key::DOWN);
            }
            Key::UP | Key::DOWN | Key::LEFT | Key::RIGHT => {
                if options.arrows_enter && kind != FieldKind::Timer {
                    self.commit(self.typed_value(), last);
                }
                self.step(key);
            }
            Key::BACKSPACE | Key::DELETE | ERASE => match &mut self.typed {
                Typed::Digits(digits) if digits.len() > 1 => drop(digits.pop()),
                typed => *typed = Typed::Nothing,
            },
            _ => match (kind, letter(key)) {
                (FieldKind::Number | FieldKind::Timer, Some(character)) => {
                    self.type_digit(character)
                }
                (FieldKind::Flag, Some(answer @ ('Y' | 'N'))) => {
                    self.typed = Typed::Choice((answer == 'Y').into());
                    if options.hot_keys {
                        self.press(Key::ENTER, last);
                    }
                }
                (FieldKind::Flag, Some(' ')) if options.space_toggles => self.cycle(2),
                (FieldKind::Walls, Some(' ')) => self.cycle(WALLS.len() as i32),
                _ => {}
            },
        }
    }

    fn type_digit(&mut self, character: char) {
        let so_far = if let Typed::Digits(digits) = &self.typed { digits.as_str() } else { "" };
        let decimals = so_far.split_once('.').map(|(_, decimals)| decimals.len());
        let suits = match character {
            '0'..='9' => decimals.is_none_or(|count| count == 0),
            '.' => self.field.kind() == FieldKind::Timer && decimals.is_none(),
            _ => false,
        };
        if suits && so_far.len() < LONGEST_ENTRY {
            // Leading zeros would use up the room.
            let so_far = if so_far == "0" && character != '.' { "" } else { so_far };
            self.typed = Typed::Digits(format!("{so_far}{character}"));
        }
    }

    fn cycle(&mut self, choices: i32) {
        let shown = self.typed_value().unwrap_or(self.sheet.value(self.field));
        self.typed = Typed::Choice((shown + 1) % choices);
    }

    fn typed_value(&self) -> Option<i32> {
        match &self.typed {
            Typed::Nothing => None,
            Typed::Choice(choice) => Some(*choice),
            Typed::Digits(digits) if self.field.kind() == FieldKind::Timer => {
                digits.parse().ok().map(|minutes| self.ratio.tics(minutes))
            }
            Typed::Digits(digits) => digits.parse().ok(),
        }
    }

    fn commit(&mut self, value: Option<i32>, last: &mut LastEntries) {
        let Some(value) = value else { return };
        self.sheet.edits.set(self.field, value);
        match self.field.kind() {
            FieldKind::Number => last.number = value.min(MOST),
            FieldKind::Flag => last.flag = value,
            FieldKind::Timer | FieldKind::Walls => {}
        }
    }

    /// Up and Down go through every field in turn, Left and Right through those of the row.
    fn step(&mut self, arrow: Key) {
        let (row, _) = cell_of(self.field);
        let sideways = matches!(arrow, Key::LEFT | Key::RIGHT);
        let mut ring: Vec<_> = self.sheet.save.fields().collect();
        ring.retain(|&field| !sideways || cell_of(field).0 == row);
        if matches!(arrow, Key::UP | Key::LEFT) {
            ring.reverse();
        }
        let after = ring.iter().skip_while(|&&field| field != self.field).nth(1);
        self.field = *after.unwrap_or(&ring[0]);
        self.typed = Typed::Nothing;
    }

    /// What the current field shows.
    fn text(&self) -> String {
        match &self.typed {
            Typed::Nothing => self.field.show(self.sheet.value(self.field), self.ratio),
            Typed::Digits(digits) => digits.clone(),
            Typed::Choice(choice) => self.field.show(*choice, self.ratio),
        }
    }

    fn help(&self) -> &'static str {
        match self.field.kind() {
            FieldKind::Number if self.options.arrows_enter => {
                "Type a number up to 65535. <ENTER> alone repeats the last, or gives 65535."
            }
            FieldKind::Number => "Type a number up to 65535, and <ENTER>.",
            FieldKind::Timer if self.field == PlayerField::Berserk => {
                "Type any time above 0, and <ENTER>. Berserk lasts the whole level."
            }
            FieldKind::Timer => "Type minutes and tenths, such as 2.5, and <ENTER>.",
            FieldKind::Flag if self.options.hot_keys => "Press <Y> or <N>.",
            FieldKind::Flag if self.options.space_toggles => {
                "Press <Y>, <N> or <SPACE>, and <ENTER>."
            }
            FieldKind::Flag => "Press <Y> or <N>, and <ENTER>.",
            FieldKind::Walls => "Press <SPACE> for the next setting, and <ENTER>.",
        }
    }
}
