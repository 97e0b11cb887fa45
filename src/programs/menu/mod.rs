//! The menu of programs, on the ANSI.SYS console. It fits 24 rows, and knows no program itself.

mod drawing;
mod options;

pub(crate) use options::edit_options;

use crate::{
    Machine, Result,
    hardware::{Colour, Colour::*, Key, ansi_sys::Sequences},
    machine::{ClickArea, ViewCommand},
    programs::ProgramEntry,
    settings::{PlayOn, SettingName},
};
use drawing::{Button, FIRST_ROW, LEFT, area, backdrop, draw_notice, row_area};
use std::ops::Range;

const ENTRY_ROWS: usize = 3;
/// Where the button that chooses the terminal or the PC stands, in the frame's top edge.
const PLAY_ON_COLUMNS: Range<usize> = 53..74;
/// Looks for saved games and changed settings again.
const REFRESH: Key = Key::char('l').with_ctrl();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MenuChoice {
    /// The entry that is highlighted.
    Start,
    Options,
    MoveToWindow,
    Leave,
}

#[derive(Default)]
pub(crate) struct Menu {
    /// The highlighted entry.
    pub chosen: usize,
    /// What the last program had to say.
    pub notice: String,
    pub can_move_to_window: bool,
    /// For each entry.
    has_saved_game: Vec<bool>,
}

impl Menu {
    /// An entry starts by its number or by the first letter of its title.
    pub fn choose(
        &mut self,
        machine: &mut Machine,
        entries: &[&ProgramEntry],
    ) -> Result<MenuChoice> {
        machine.prefer_keys(|keys| keys.refresh_key = Some(REFRESH));
        let choice = self.read_choice(machine, entries);
        machine.prefer_keys(|keys| keys.refresh_key = None);
        choice
    }

    fn read_choice(
        &mut self,
        machine: &mut Machine,
        entries: &[&ProgramEntry],
    ) -> Result<MenuChoice> {
        let mut out = Sequences::default();
        let help = "A number or Enter starts.  Up, Down or k, j choose.  Esc or Q leaves.";
        let mut areas = backdrop(&mut out, "glasstty", &self.buttons(), help);
        draw_notice(&mut out, &self.notice);
        self.draw_entries(&mut out, machine, entries);
        areas.extend((0..entries.len()).filter_map(entry_area));
        areas.push(area(FIRST_ROW - 1..FIRST_ROW, PLAY_ON_COLUMNS, vec![Key::char('c')]));
        machine.offer_click_areas(areas);
        machine.reserve_keys(&[(Key::char('s'), ViewCommand::SetUp)]);
        loop {
            out.go(FIRST_ROW + self.chosen * ENTRY_ROWS, LEFT + 3);
            machine.print(&out.take())?;
            let key = machine.key()?;
            let typed = key.typed().map(|character| character.to_ascii_uppercase());
            let named = |(number, entry): (u32, &&ProgramEntry)| {
                typed.is_some_and(|typed| {
                    entry.title.starts_with(typed) || typed.to_digit(10) == Some(number)
                })
            };
            if let Some(index) = (1..).zip(entries).position(named) {
                self.chosen = index;
                return Ok(MenuChoice::Start);
            }
            let (before, count) = (self.chosen, entries.len());
            match (key, typed) {
                (Key::ENTER | Key::SPACE, _) => return Ok(MenuChoice::Start),
                (Key::ESC, _) | (_, Some('Q')) => return Ok(MenuChoice::Leave),
                (_, Some('O' | 'P' | 'C')) if machine.key_is_from_old_classic_recording() => {
                    continue;
                }
                (_, Some('O')) => return Ok(MenuChoice::Options),
                (_, Some('P')) => return Ok(MenuChoice::MoveToWindow),
                (_, Some('C')) => {
                    machine.step_setting(SettingName::PlayOn, true);
                    draw_play_on(&mut out, machine);
                    let place = match machine.settings().play_on {
                        PlayOn::Terminal => "a terminal",
                        PlayOn::Pc => "the PC",
                    };
                    let notice = format!(
                        "Adventure and Rogue now play on {place}. To keep that, press S and S again."
                    );
                    draw_notice(&mut out, &notice);
                }
                (REFRESH, _) => self.draw_entries(&mut out, machine, entries),
                (Key::UP, _) | (_, Some('K')) => self.chosen = (before + count - 1) % count,
                (Key::DOWN | Key::TAB, _) | (_, Some('J')) => self.chosen = (before + 1) % count,
                _ => continue,
            }
            [before, self.chosen]
                .into_iter()
                .for_each(|index| self.draw_entry(&mut out, entries, index));
        }
    }

    fn buttons(&self) -> Vec<Button> {
        let button = |key, label| Button { key: Key::char(key), label };
        let buttons = [
            Some(button('o', "O Options and scores")),
            Some(button('s', "S Set-Up")),
            self.can_move_to_window.then(|| button('p', "P Pixel window")),
            Some(button('q', "Q Quit")),
        ];
        buttons.into_iter().flatten().collect()
    }

    fn draw_entries(&mut self, out: &mut Sequences, machine: &Machine, entries: &[&ProgramEntry]) {
        draw_play_on(out, machine);
        self.has_saved_game = entries.iter().map(|entry| (entry.has_saved_game)(machine)).collect();
        (0..entries.len()).for_each(|index| self.draw_entry(out, entries, index));
    }

    fn draw_entry(&self, out: &mut Sequences, entries: &[&ProgramEntry], index: usize) {
        let ProgramEntry { title, blurb, keys, .. } = entries[index];
        let is_chosen = index == self.chosen;
        let ink = |usual: Colour| if is_chosen { Black } else { usual };
        let (paper, pointer) = if is_chosen { (LightGrey, '►') } else { (Blue, ' ') };
        let row = FIRST_ROW + index * ENTRY_ROWS;
        out.go(row, LEFT + 2).say(
            ink(Yellow),
            paper,
            &format!("{pointer}{} {title:13}", index + 1),
        );
        out.say(ink(White), paper, &format!("{blurb:54}"));
        let saved = if self.has_saved_game[index] { "saved game" } else { "" };
        out.go(row + 1, LEFT + 2).say(ink(LightGreen), paper, &format!("   {saved:13}"));
        out.say(ink(LightGrey), paper, &format!("{keys:54}"));
    }
}

fn draw_play_on(out: &mut Sequences, machine: &Machine) {
    let label = format!(" C Play on: {:8} ", machine.setting_text(SettingName::PlayOn));
    out.go(FIRST_ROW - 1, PLAY_ON_COLUMNS.start).say(Black, Cyan, &label);
}

fn entry_area(index: usize) -> Option<ClickArea> {
    let number = char::from_digit(index as u32 + 1, 10)?;
    let row = FIRST_ROW + index * ENTRY_ROWS;
    Some(row_area(row..row + 2, vec![Key::char(number)]))
}
