//! The menu's first page: a terminal on a desk, whose screen shows the highlighted program and whose
//! keyboard has the other choices. Where there are no colours, the words stand alone.

use super::drawing::{Button, DESK, HELP_ROW, area, draw_cells, draw_logo, draw_notice};
use crate::{
    Machine,
    hardware::{Colour, Colour::*, Key, ansi_sys::Sequences},
    machine::ClickArea,
    programs::{ProgramEntry, colour_screen::ColourScreen},
};

const LIST_TOP: usize = 6;
const LIST_LEFT: usize = 2;
const LIST_WIDTH: usize = 41;
const ENTRY_ROWS: usize = 2;
/// The terminal's screen, which has a picture and then two rows of text.
const SCREEN_TOP: usize = 3;
const SCREEN_LEFT: usize = 48;
const SCREEN_WIDTH: usize = 30;
const HINT_TOP: usize = 12;
const KEY_ROWS: [(usize, Colour); 2] = [(18, Blue), (20, Black)];
const KEYBOARD_LEFT: usize = 4;
const KEYBOARD_WIDTH: usize = 75;

pub(super) struct Desk {
    pub out: Sequences,
    has_picture: bool,
}

impl Desk {
    pub fn new(machine: &mut Machine, notice: &str) -> Self {
        let (mut out, has_picture) =
            (Sequences::default(), ColourScreen::of_pc(machine) == ColourScreen::Pc);
        out.say(LightGrey, Black, "\x1b[2J");
        if has_picture {
            draw_cells(&mut out, 1, 1, &ColourScreen::Pc.picture(DESK));
            out.go(14, SCREEN_LEFT).say(Black, LightGrey, "glasstty");
        } else {
            draw_logo(&mut out, machine, 1);
            out.go(SCREEN_TOP, SCREEN_LEFT).say(White, Black, "glasstty");
        }
        let help = "A number or Enter starts.  Up, Down or k, j choose.  Esc or Q leaves.";
        out.go(HELP_ROW, 6).say(LightGrey, Black, help);
        draw_notice(&mut out, notice);
        Self { out, has_picture }
    }

    pub fn draw_entry(
        &mut self,
        index: usize,
        entry: &ProgramEntry,
        is_chosen: bool,
        is_saved: bool,
    ) {
        let ink = |usual: Colour| if is_chosen { Black } else { usual };
        let wall = if self.has_picture { Blue } else { Black };
        let (paper, pointer) = if is_chosen { (LightGrey, '►') } else { (wall, ' ') };
        let (row, saved) = (entry_row(index), if is_saved { "saved game " } else { "" });
        let title = format!("{pointer}{} {:16}", index + 1, entry.title);
        self.out.go(row, LIST_LEFT).say(ink(Yellow), paper, &title);
        self.out.say(ink(LightGreen), paper, &format!("{saved:>0$}", LIST_WIDTH - 19));
        let blurb = format!("   {:1$}", entry.blurb, LIST_WIDTH - 3);
        self.out.go(row + 1, LIST_LEFT).say(ink(LightGrey), paper, &blurb);
    }

    pub fn draw_screen(&mut self, entry: &ProgramEntry) {
        if self.has_picture {
            let picture = ColourScreen::Pc.picture(entry.picture);
            draw_cells(&mut self.out, SCREEN_TOP, SCREEN_LEFT, &picture);
        }
        for (row, line) in (HINT_TOP..).zip(entry.keys) {
            self.out.go(row, SCREEN_LEFT).say(LightGreen, Black, &format!("{line:SCREEN_WIDTH$}"));
        }
    }

    /// Each row's keys share the keyboard's width. Returns their areas.
    pub fn draw_keys(&mut self, rows: [&[Button<String>]; 2]) -> Vec<ClickArea> {
        let mut areas = Vec::new();
        for (keys, (row, cap)) in rows.into_iter().zip(KEY_ROWS) {
            let labels_width: usize = keys.iter().map(|key| key.label.len() + 1).sum();
            let (spare, mut column) = (KEYBOARD_WIDTH + 1 - labels_width, KEYBOARD_LEFT - 1);
            for (place, Button { key, label }) in keys.iter().enumerate() {
                let padding = (spare + keys.len() - 1 - place) / keys.len();
                let width = label.len() + padding;
                let face = format!("{label:^width$}");
                let (letter, name) = face.split_at(padding / 2 + 1);
                if self.has_picture {
                    self.out.go(row + 1, column).say(DarkGrey, LightGrey, &"▀".repeat(width));
                    self.out.go(row, column).say(Yellow, cap, letter).say(White, cap, name);
                } else {
                    self.out.go(row, column).say(Black, LightGrey, &face);
                }
                let place = area(row..row + 2, column..column + width, vec![*key]);
                areas.push(place.labelled(label[2..].trim_end()));
                column += width + 1;
            }
        }
        areas
    }

    pub fn place_cursor(&mut self, index: usize) {
        self.out.go(entry_row(index), LIST_LEFT + 1);
    }
}

fn entry_row(index: usize) -> usize {
    LIST_TOP + index * ENTRY_ROWS
}

pub(super) fn entry_area(index: usize, entry: &ProgramEntry) -> Option<ClickArea> {
    let (row, number) = (entry_row(index), char::from_digit(index as u32 + 1, 10)?);
    let keys = vec![Key::char(number)];
    Some(area(row..row + ENTRY_ROWS, LIST_LEFT..LIST_LEFT + LIST_WIDTH, keys).labelled(entry.title))
}
