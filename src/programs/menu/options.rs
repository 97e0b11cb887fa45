//! The menu's page of each program's own choices, and the tables of scores that it leads to.

use super::drawing::{BOTTOM, Button, FIRST_ROW, INSIDE, LEFT, area, backdrop, row_area};
use crate::{
    Machine, Result,
    hardware::{Colour::*, Key, ansi_sys::Sequences},
    text,
};
use std::iter;

/// Where the `<` before a value stands.
const VALUE_COLUMN: usize = LEFT + 42;
const BACK: [Button; 1] = [Button { key: Key::ESC, label: "Esc Back" }];

pub(crate) struct OptionRow {
    pub program: &'static str,
    pub label: &'static str,
    pub values: &'static [&'static str],
    pub chosen: usize,
}

impl OptionRow {
    pub fn value(&self) -> &'static str {
        self.values[self.chosen]
    }
}

pub(crate) struct ScorePage {
    pub program: &'static str,
    pub lines: fn(&Machine) -> Result<Vec<String>>,
}

/// Lets the user change the options and look at the scores, until Esc.
pub(crate) fn edit_options(
    machine: &mut Machine,
    options: &mut [&mut OptionRow],
    tables: &[ScorePage],
) -> Result<()> {
    let (mut selected, count) = (0, options.len() + tables.len());
    let (mut out, mut buttons) = (Sequences::default(), None);
    loop {
        let help = "Up, Down or k, j choose.  Left, Right or h, l change.  Enter shows.";
        let mut areas = buttons
            .get_or_insert_with(|| backdrop(&mut out, "Options and scores", &BACK, help))
            .clone();
        let settings =
            options.iter().map(|row| (row.program, row.label, format!("< {:^12} >", row.value())));
        let scores = tables.iter().map(|table| (table.program, "Scores", String::new()));
        let row_of = |index: usize| FIRST_ROW + 1 + index + usize::from(index >= options.len());
        for (index, (program, label, value)) in settings.chain(scores).enumerate() {
            let (row, is_selected) = (row_of(index), index == selected);
            let ink = |usual| if is_selected { Black } else { usual };
            let (paper, pointer) = if is_selected { (LightGrey, '►') } else { (Blue, ' ') };
            out.go(row, LEFT + 2).say(ink(Yellow), paper, &format!("{pointer} {program:10}"));
            out.say(ink(White), paper, &format!("{label:28}{value:30}"));
            let step = if index < selected { Key::UP } else { Key::DOWN };
            let then = |key| iter::repeat_n(step, index.abs_diff(selected)).chain([key]).collect();
            if !value.is_empty() {
                areas.push(area(row..row + 1, VALUE_COLUMN - 1..VALUE_COLUMN + 2, then(Key::LEFT)));
            }
            areas.push(row_area(row..row + 1, then(Key::ENTER)));
        }
        machine.offer_click_areas(areas);
        machine.print(&out.go(row_of(selected), LEFT + 3).take())?;
        let key = machine.key()?;
        let steps = match (key, key.typed().map(|typed| typed.to_ascii_lowercase())) {
            (Key::ESC, _) | (_, Some('q' | 'o')) => return Ok(()),
            (Key::UP, _) | (_, Some('k')) => {
                selected = (selected + count - 1) % count;
                continue;
            }
            (Key::DOWN | Key::TAB, _) | (_, Some('j')) => {
                selected = (selected + 1) % count;
                continue;
            }
            (Key::LEFT, _) | (_, Some('h')) => -1,
            (Key::RIGHT | Key::ENTER, _) | (_, Some('l' | ' ')) => 1,
            _ => continue,
        };
        if let Some(row) = options.get_mut(selected) {
            row.chosen =
                (row.chosen + row.values.len()).saturating_add_signed(steps) % row.values.len();
        } else if steps > 0 {
            show_scores(machine, &tables[selected - options.len()])?;
            buttons = None;
        }
    }
}

fn show_scores(machine: &mut Machine, table: &ScorePage) -> Result<()> {
    const WIDTH: usize = INSIDE + 6;
    let lines = (table.lines)(machine).unwrap_or_else(|error| {
        text::wrap(&error.to_string(), WIDTH, text::LongWords::Cut)
            .into_iter()
            .map(String::from)
            .collect()
    });
    let mut out = Sequences::default();
    out.say(LightGrey, Black, "\x1b[2J").go(2, 2).say(Yellow, Black, table.program);
    for (row, line) in (4..=BOTTOM).zip(lines) {
        out.go(row, 2).say(White, Black, &format!("{:.WIDTH$}", text::inert(&line)));
    }
    out.go(BOTTOM + 2, 2).say(LightGrey, Black, "Any key goes back. ");
    machine.offer_click_areas([area(1..BOTTOM + 5, 1..WIDTH + 3, vec![Key::SPACE])]);
    machine.print(&out.take())?;
    machine.key().map(drop)
}
