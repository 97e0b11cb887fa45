//! The patch screen: one game, one of its players, and the edits not yet saved.

use super::not_shown;
use crate::{
    hardware::{Key, Pen, Position},
    programs::dday::{
        clicks,
        save::{DoomSave, PlayerField, PlayerPatch, Ratio, SavedPlayer},
        store::{GameName, ShownGame},
        ui::{DdayUi, WIDTH, at, pens, sentence},
    },
};

/// Where prompts and messages go.
pub(super) const PROMPT: Position = at(21, 1);
const FIRST_ROW: usize = 6;
const KEYS_ROW: usize = 16;

/// Each column's first field, left edge and width.
const COLUMNS: [(PlayerField, usize, usize); 4] = [
    (PlayerField::Health, 1, 21),
    (PlayerField::Bullets, 24, 19),
    (PlayerField::Fist, 45, 17),
    (PlayerField::BlueCard, 64, 14),
];

/// A game that can be patched.
pub(super) struct PatchSheet {
    pub name: GameName,
    pub save: DoomSave,
    pub player: SavedPlayer,
    pub edits: PlayerPatch,
}

impl PatchSheet {
    pub fn new(name: GameName, save: DoomSave) -> Self {
        Self { name, player: save.players()[0], save, edits: PlayerPatch::default() }
    }

    pub fn shown(&self) -> ShownGame<'_> {
        ShownGame { name: &self.name, save: &self.save }
    }

    /// Takes the file as it was just written, keeping the player and the edits.
    pub fn refresh(&mut self, save: DoomSave) {
        self.player = save.player(self.player.number).unwrap_or(save.players()[0]);
        self.save = save;
    }

    pub fn is_net_game(&self) -> bool {
        self.save.players().len() > 1
    }

    /// What the screen shows for a field.
    pub fn value(&self, field: PlayerField) -> i32 {
        self.edits.get(field).unwrap_or(self.save.get(self.player, field))
    }

    /// Makes a click on a field lead there from the one being edited, or else start the editor.
    pub fn offer_fields(&self, ui: &mut DdayUi, editing: Option<PlayerField>) {
        let fields = Vec::from_iter(self.save.fields());
        let current = fields.iter().position(|&field| Some(field) == editing);
        for (index, &field) in fields.iter().enumerate() {
            let mut keys = Vec::from_iter(editing.is_none().then_some(Key::char('E')));
            keys.extend(clicks::arrows(current.unwrap_or(0), index, fields.len()));
            let (row, column) = cell_of(field);
            let (_, left, width) = COLUMNS[column];
            let area = clicks::area(at(FIRST_ROW + row, left), 0..width, keys);
            ui.clickable.push(area.labelled(field.label()));
        }
    }

    pub fn draw(&self, ui: &mut DdayUi, ratio: Ratio) {
        let header = self.save.header();
        let kind = match self.save.players().len() {
            1 => "Single player game".into(),
            count => format!("Net game {count} players"),
        };
        ui.put(at(3, 1), &kind, pens::TEXT);
        let (game_label, game) = match self.save.is_doom_2() && !ui.is_classic() {
            true => ("Game    -> ", "Doom II".into()),
            false => ("Episode -> ", header.episode.to_string()),
        };
        for (place, label, value) in [
            (at(4, 1), "Player -> ", self.player.number.to_string()),
            (at(2, 24), "Version -> ", header.version_name()),
            (at(3, 24), game_label, game),
            (at(4, 24), "Level   -> ", header.map.to_string()),
            (at(2, 45), "Skill -> ", header.skill_name().into()),
            (at(3, 45), "Time  -> ", header.time()),
        ] {
            ui.put_pair(place, label, &value);
        }
        if self.save.is_dead(self.player) {
            ui.put(at(4, 13), "(dead)", pens::BAD);
        }
        if !self.edits.is_empty() {
            ui.put(at(4, 45), "Changes not written yet", pens::GOOD);
        }
        for field in self.save.fields() {
            let value = self.value(field);
            let pen = match value {
                _ if self.edits.get(field).is_some() => pens::GOOD,
                0 => pens::LINE,
                _ => pens::VALUE,
            };
            draw_field(ui, field, &field.show(value, ratio), pens::TEXT, pen);
        }
        let note = self.save.note().unwrap_or("** No Description **".into());
        ui.status(&format!("{} - {note}", self.name));
    }
}

/// Starts the screen for the game at `index` of `total`.
pub(super) fn draw_frame(ui: &mut DdayUi, name: &GameName, index: usize, total: usize) {
    ui.open("** Patch Sub-menu **");
    ui.put_pair(at(2, 1), &format!("Game {} - ", index + 1), name.as_str());
    for row in [FIRST_ROW - 1, KEYS_ROW - 1, PROMPT.row - 1] {
        ui.rule(row);
    }
    if let Some(note) = not_shown(total) {
        ui.put(at(PROMPT.row - 1, WIDTH - 2 - note.len()), &note, pens::BAD);
    }
}

pub(super) fn draw_invalid(ui: &mut DdayUi, name: &GameName, why: &str) {
    let after = ui.put(at(2, 24), "Version -> ", pens::TEXT);
    ui.put(after, "* Invalid *", pens::BAD);
    ui.put_wrapped(at(FIRST_ROW + 3, 10), 60, 5, &sentence(why), pens::TEXT);
    ui.status(&format!("{name} - ** No Description **"));
}

/// Two lines of commands, and a line of other keys for them.
pub(super) fn draw_keys(ui: &mut DdayUi, [first, second, others]: [&str; 3]) {
    ui.put_keys(at(KEYS_ROW, 1), first);
    ui.put_keys(at(KEYS_ROW + 1, 1), second);
    ui.put(at(KEYS_ROW + 3, 1), others, pens::LINE);
}

/// Draws a field, and returns the position of its last character.
pub(super) fn draw_field(
    ui: &mut DdayUi,
    field: PlayerField,
    text: &str,
    label_pen: Pen,
    pen: Pen,
) -> Position {
    let (row, column) = cell_of(field);
    let (_, left, width) = COLUMNS[column];
    let label = ui.put(at(FIRST_ROW + row, left), field.label(), label_pen);
    let room = left + width - label.column;
    let text = if text.len() > room { &"*".repeat(room - 1) } else { text };
    let after = ui.put(label, &format!("{text:>room$}"), pen);
    at(after.row, after.column - 1)
}

/// A field's row and column among the fields.
pub(super) fn cell_of(field: PlayerField) -> (usize, usize) {
    let column = COLUMNS.iter().rposition(|&(first, ..)| first <= field).unwrap_or(0);
    (field as usize - COLUMNS[column].0 as usize, column)
}
