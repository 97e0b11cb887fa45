//! The menu's page of each program's own choices, and the tables of scores that it leads to.

use super::drawing::{Button, LEFT, area, draw_frame, draw_logo, draw_notice, row_area};
use super::reading::{show_lines, wrapped};
use crate::{
    ClickArea, Machine, Result,
    hardware::{Colour::*, Key, ansi_sys::Sequences},
    programs::{ProgramEntry, ReadScores},
};

/// The first row inside the frame.
const FIRST_ROW: usize = 7;
/// Where the `<` before a value stands.
const VALUE_COLUMN: usize = LEFT + 42;
const BUTTONS: [Button; 2] = [
    Button { key: Key::char('s'), label: "S Save for later visits" },
    Button { key: Key::ESC, label: "Esc Back" },
];

/// Lets the user change the programs' settings and look at their scores, until Esc.
pub(crate) fn edit_options(machine: &mut Machine, entries: &[&ProgramEntry]) -> Result<()> {
    let options =
        entries.iter().flat_map(|entry| entry.settings.iter().map(|&name| (entry.title, name)));
    let options = Vec::from_iter(options);
    let tables = Vec::from_iter(entries.iter().filter_map(|&entry| Some((entry, entry.scores?))));
    let (mut selected, count) = (0, options.len() + tables.len());
    let (mut out, mut buttons) = (Sequences::default(), None);
    // Here S saves, and does not open Set-Up.
    machine.reserve_keys(&[]);
    loop {
        let help = "Up, Down or k, j choose.  Left, Right or h, l change.  Enter shows.";
        let draw_page = || {
            let areas = draw_frame(&mut out, FIRST_ROW - 1, "Options and scores", &BUTTONS, help);
            draw_logo(&mut out, machine, 19);
            areas
        };
        let mut areas = buttons.get_or_insert_with(draw_page).clone();
        let settings = options.iter().map(|&(program, name)| {
            let label = name.definition().field.map_or("", |field| field.label);
            (program, label, format!("< {:^12} >", machine.setting_text(name)))
        });
        let scores = tables.iter().map(|(entry, _)| (entry.title, "Scores", String::new()));
        let row_of = |index: usize| FIRST_ROW + 1 + index + usize::from(index >= options.len());
        for (index, (program, label, value)) in settings.chain(scores).enumerate() {
            let (row, is_selected) = (row_of(index), index == selected);
            let ink = |usual| if is_selected { Black } else { usual };
            let (paper, pointer) = if is_selected { (LightGrey, '►') } else { (Blue, ' ') };
            out.go(row, LEFT + 2).say(ink(Yellow), paper, &format!("{pointer} {program:10}"));
            out.say(ink(White), paper, &format!("{label:28}{value:30}"));
            let then = |key| ClickArea::keys_to_row(selected, index, key);
            if !value.is_empty() {
                let arrow = area(row..row + 1, VALUE_COLUMN - 1..VALUE_COLUMN + 2, then(Key::LEFT));
                areas.push(arrow.labelled(format!("{program}: {label}, back")));
            }
            let words = format!("{program}: {label} {}", value.trim_matches(['<', ' ', '>']));
            areas.push(row_area(row..row + 1, then(Key::ENTER)).labelled(words.trim_end()));
        }
        machine.offer_click_areas(areas);
        machine.print(&out.go(row_of(selected), LEFT + 3).take())?;
        let key = machine.key()?;
        draw_notice(&mut out, "");
        match (key, key.typed().map(|typed| typed.to_ascii_lowercase()), options.get(selected)) {
            (Key::ESC, ..) | (_, Some('q' | 'o'), _) => return Ok(()),
            (_, Some('s'), _) => draw_notice(&mut out, &machine.save_settings()),
            (Key::UP, ..) | (_, Some('k'), _) => selected = (selected + count - 1) % count,
            (Key::DOWN | Key::TAB, ..) | (_, Some('j'), _) => selected = (selected + 1) % count,
            (Key::LEFT, _, Some(&(_, name))) | (_, Some('h'), Some(&(_, name))) => {
                machine.step_setting(name, false)
            }
            (Key::RIGHT | Key::ENTER, _, option) | (_, Some('l' | ' '), option) => match option {
                Some(&(_, name)) => machine.step_setting(name, true),
                None => {
                    let (entry, read_scores) = tables[selected - options.len()];
                    show_scores(machine, entry, read_scores)?;
                    buttons = None;
                }
            },
            _ => {}
        }
    }
}

fn show_scores(machine: &mut Machine, entry: &ProgramEntry, read_scores: ReadScores) -> Result<()> {
    let lines = read_scores(&*machine.files(), &machine.data_folder(entry.name));
    let lines = lines.unwrap_or_else(|error| wrapped(&error.to_string()));
    show_lines(machine, &[vec![entry.title.into(), String::new()], lines].concat())
}
