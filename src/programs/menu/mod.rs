//! The menu and its pages, on the ANSI.SYS console. They fit 24 rows, and start nothing themselves.

mod chooser;
mod desk;
mod drawing;
mod list;
mod options;
mod reading;
mod recent;

pub(crate) use chooser::{Wanted, choose};
pub(crate) use list::{ListPage, ListRow, Picked};
pub(crate) use options::edit_options;
pub(crate) use reading::{show_lines, show_long_farewells};
pub(crate) use recent::{Chosen, note_recent};

use crate::{
    Machine, Result,
    hardware::Key,
    machine::{KeySource, Pacing, ViewCommand},
    programs::ProgramEntry,
    settings::{PlayOn, SettingName},
};
use desk::{Desk, entry_area};
use drawing::{Button, draw_notice};

/// Looks for saved games and changed settings again.
const REFRESH: Key = Key::char('l').with_ctrl();

/// What only some hosts can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Shell,
    Connect,
    NewTerminal,
    Bench,
    Window,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MenuChoice {
    /// The entry that is highlighted.
    Start,
    Open(Wanted),
    Tool(Tool),
    Options,
    Leave,
}

/// The keyboard's upper row. Each label starts with its key.
const UPPER_KEYS: [(&str, MenuChoice); 7] = [
    ("F Files", MenuChoice::Open(Wanted::AnyFile)),
    ("6 CP/M", MenuChoice::Open(Wanted::Cpm)),
    ("7 Art", MenuChoice::Open(Wanted::Art)),
    ("8 Shell", MenuChoice::Tool(Tool::Shell)),
    ("9 Connect", MenuChoice::Tool(Tool::Connect)),
    ("T New terminal", MenuChoice::Tool(Tool::NewTerminal)),
    ("B Bench", MenuChoice::Tool(Tool::Bench)),
];

#[derive(Default)]
pub(crate) struct Menu {
    /// The highlighted entry.
    pub chosen: usize,
    /// What the last program had to say.
    pub notice: String,
    /// Those that the host has.
    pub tools: Vec<Tool>,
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
        // A slow line is for the programs. It would take the picture minutes.
        machine.set_pacing(Pacing::Skipped);
        machine.prefer_keys(|keys| {
            (keys.refresh_key, keys.asks_before_pasting) = (Some(REFRESH), true)
        });
        let choice = self.read_choice(machine, entries);
        machine.prefer_keys(|keys| (keys.refresh_key, keys.asks_before_pasting) = (None, false));
        choice
    }

    fn read_choice(
        &mut self,
        machine: &mut Machine,
        entries: &[&ProgramEntry],
    ) -> Result<MenuChoice> {
        let mut desk = Desk::new(machine, &self.notice);
        self.draw_choices(&mut desk, machine, entries);
        desk.draw_screen(entries[self.chosen]);
        machine.reserve_keys(&[(Key::char('s'), ViewCommand::SetUp)]);
        loop {
            desk.place_cursor(self.chosen);
            machine.print(&desk.out.take())?;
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
            let upper = self.upper_keys().find(|(label, _)| label.chars().next() == typed);
            // The menu ignored these keys when recordings had version 1.
            if let Some((_, choice)) =
                upper.filter(|_| machine.key_source() != KeySource::OldRecording)
            {
                return Ok(choice);
            }
            let (before, count) = (self.chosen, entries.len());
            match (key, typed) {
                (Key::ENTER | Key::SPACE, _) => return Ok(MenuChoice::Start),
                (Key::ESC, _) | (_, Some('Q')) => return Ok(MenuChoice::Leave),
                (_, Some('O' | 'P' | 'C')) if machine.key_is_from_old_classic_recording() => {}
                (_, Some('O')) => return Ok(MenuChoice::Options),
                (_, Some('P')) => return Ok(MenuChoice::Tool(Tool::Window)),
                (_, Some('C')) => {
                    machine.step_setting(SettingName::PlayOn, true);
                    self.draw_choices(&mut desk, machine, entries);
                    let place = match machine.settings().play_on {
                        PlayOn::Terminal => "a terminal",
                        PlayOn::Pc => "the PC",
                    };
                    let notice = format!(
                        "Adventure and Rogue now play on {place}. To keep that, press S and S again."
                    );
                    draw_notice(&mut desk.out, &notice);
                }
                (REFRESH, _) => self.draw_choices(&mut desk, machine, entries),
                (Key::UP, _) | (_, Some('K')) => self.chosen = (before + count - 1) % count,
                (Key::DOWN | Key::TAB, _) | (_, Some('J')) => self.chosen = (before + 1) % count,
                _ => {}
            }
            if before != self.chosen {
                self.draw_entry(&mut desk, entries, before);
                self.draw_entry(&mut desk, entries, self.chosen);
                desk.draw_screen(entries[self.chosen]);
            }
        }
    }

    fn upper_keys(&self) -> impl Iterator<Item = (&'static str, MenuChoice)> {
        UPPER_KEYS.into_iter().filter(|(_, choice)| match choice {
            MenuChoice::Tool(tool) => self.tools.contains(tool),
            _ => true,
        })
    }

    /// Draws the entries and the keyboard, and offers them to the mouse.
    fn draw_choices(&mut self, desk: &mut Desk, machine: &mut Machine, entries: &[&ProgramEntry]) {
        self.has_saved_game = entries.iter().map(|entry| (entry.has_saved_game)(machine)).collect();
        (0..entries.len()).for_each(|index| self.draw_entry(desk, entries, index));
        let button = |label: &str| Button {
            key: Key::char(char::from(label.as_bytes()[0].to_ascii_lowercase())),
            label: label.into(),
        };
        let play_on = format!("C Play on: {:8}", machine.setting_text(SettingName::PlayOn));
        let lower = [
            Some("O Options and scores"),
            Some("S Set-Up"),
            Some(&play_on),
            self.tools.contains(&Tool::Window).then_some("P Window"),
            Some("Q Quit"),
        ];
        let upper = Vec::from_iter(self.upper_keys().map(|(label, _)| button(label)));
        let keys =
            desk.draw_keys([&upper, &Vec::from_iter(lower.into_iter().flatten().map(button))]);
        let areas =
            entries.iter().enumerate().filter_map(|(index, entry)| entry_area(index, entry));
        machine.offer_click_areas(areas.chain(keys));
    }

    fn draw_entry(&self, desk: &mut Desk, entries: &[&ProgramEntry], index: usize) {
        desk.draw_entry(index, entries[index], index == self.chosen, self.has_saved_game[index]);
    }
}
