//! The menu of programs, on the ANSI.SYS console. It fits 24 rows, and knows no program itself.

mod drawing;
mod options;

pub(crate) use options::{OptionRow, ScorePage, edit_options};

use crate::{
    Machine, Result,
    hardware::{Colour, Colour::*, Key, ansi_sys::Sequences},
    machine::{ClickArea, ViewCommand},
    text::{self, LongWords},
};
use drawing::{Button, FIRST_ROW, LEFT, backdrop, row_area};

const ENTRY_ROWS: usize = 3;
const NOTICE_ROWS: [usize; 2] = [23, 24];

pub(crate) struct MenuEntry {
    /// Its first letter starts it.
    pub name: &'static str,
    pub about: &'static str,
    pub keys: &'static str,
    pub saved_game: bool,
}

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
}

impl Menu {
    pub fn choose(&mut self, machine: &mut Machine, entries: &[MenuEntry]) -> Result<MenuChoice> {
        let mut out = Sequences::default();
        let help = "A number or Enter starts.  Up, Down or k, j choose.  Esc or Q leaves.";
        let mut areas = backdrop(&mut out, "glasstty", &self.buttons(), help);
        self.draw_notice(&mut out);
        for index in 0..entries.len() {
            self.draw_entry(&mut out, entries, index);
            areas.extend(entry_area(index));
        }
        machine.offer_click_areas(areas);
        machine.reserve_keys(&[(Key::char('s'), ViewCommand::SetUp)]);
        loop {
            out.go(FIRST_ROW + self.chosen * ENTRY_ROWS, LEFT + 3);
            machine.print(&out.take())?;
            let key = machine.key()?;
            let typed = key.typed().map(|character| character.to_ascii_uppercase());
            let named = |(number, entry): (u32, &MenuEntry)| {
                typed.is_some_and(|typed| {
                    entry.name.starts_with(typed) || typed.to_digit(10) == Some(number)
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
                (_, Some('O' | 'P')) if machine.key_is_from_old_classic_recording() => continue,
                (_, Some('O')) => return Ok(MenuChoice::Options),
                (_, Some('P')) => return Ok(MenuChoice::MoveToWindow),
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

    fn draw_notice(&self, out: &mut Sequences) {
        const WIDTH: usize = 78;
        let notice = text::inert(&self.notice.replace('\n', "  "));
        let mut lines = text::wrap(&notice, WIDTH, LongWords::Cut);
        // A path must not be pushed off the screen just to keep words whole.
        let characters = Vec::from_iter(notice.chars());
        let pieces = Vec::from_iter(characters.chunks(WIDTH).map(String::from_iter));
        if lines.len() > NOTICE_ROWS.len() && pieces.len() <= NOTICE_ROWS.len() {
            lines = pieces.iter().map(String::as_str).collect();
        }
        for (row, line) in NOTICE_ROWS.into_iter().zip(lines) {
            out.go(row, 2).say(Yellow, Black, line);
        }
    }

    fn draw_entry(&self, out: &mut Sequences, entries: &[MenuEntry], index: usize) {
        let MenuEntry { name, about, keys, saved_game } = entries[index];
        let is_chosen = index == self.chosen;
        let ink = |usual: Colour| if is_chosen { Black } else { usual };
        let (paper, pointer) = if is_chosen { (LightGrey, '►') } else { (Blue, ' ') };
        let row = FIRST_ROW + index * ENTRY_ROWS;
        out.go(row, LEFT + 2).say(ink(Yellow), paper, &format!("{pointer}{} {name:13}", index + 1));
        out.say(ink(White), paper, &format!("{about:54}"));
        let saved = if saved_game { "saved game" } else { "" };
        out.go(row + 1, LEFT + 2).say(ink(LightGreen), paper, &format!("   {saved:13}"));
        out.say(ink(LightGrey), paper, &format!("{keys:54}"));
    }
}

fn entry_area(index: usize) -> Option<ClickArea> {
    let number = char::from_digit(index as u32 + 1, 10)?;
    let row = FIRST_ROW + index * ENTRY_ROWS;
    Some(row_area(row..row + 2, vec![Key::char(number)]))
}
