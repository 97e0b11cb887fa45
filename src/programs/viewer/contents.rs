//! The list of a pack's pictures, with their titles and artists.

use super::{
    pack::Pack,
    pager::NARROWEST_HOST,
    status_bar::{Command, StatusBar},
    text_page, wheel,
};
use crate::{
    ClickArea, Machine, Result,
    hardware::{Colour, Key, Pen, Position},
    text::end_of_name,
};

const NAME_WIDTH: usize = 24;
const TITLE_WIDTH: usize = 29;
const ARTIST_WIDTH: usize = 17;
const HEADING: Pen = Pen::coloured(Colour::Yellow, Colour::Black);
const SELECTED: Pen = Pen::coloured(Colour::Black, Colour::LightGrey);
const COMMANDS: [Command; 5] = [
    ("Back", "Page back", 'b'),
    ("Forward", "Page forward", 'f'),
    ("Slides", "Slideshow", 's'),
    ("Close", "Close", 'c'),
    ("Quit", "Leave", 'q'),
];

pub(super) enum Choice {
    Picture(usize),
    /// From this picture on.
    Slideshow(usize),
    Back,
    Leave,
}

/// Shows the list in so many rows, with one picture selected, until the user chooses.
pub(super) fn choose(
    machine: &mut Machine,
    pack: &Pack,
    mut selected: usize,
    rows: usize,
) -> Result<Choice> {
    // The heading and the status bar take a row each.
    let (room, last) = (rows - 2, pack.count() - 1);
    let last_top = pack.count().saturating_sub(room);
    let mut top = selected.saturating_sub(room / 2).min(last_top);
    loop {
        top = top.clamp((selected + 1).saturating_sub(room), selected);
        draw(machine, pack, top, selected, rows);
        let key = machine.key()?;
        let (page, wheel) = (room as isize, wheel::arrow_of(key));
        // How far the selection moves, and whether the list scrolls with it.
        let (step, scrolls) = match (wheel.unwrap_or(key), key.typed()) {
            (Key::UP, _) | (_, Some('k' | 'p')) => (-1, wheel.is_some()),
            (Key::DOWN, _) | (_, Some('j' | 'n')) => (1, wheel.is_some()),
            (Key::PAGE_UP, _) | (_, Some('b' | 'B')) => (-page, true),
            (Key::PAGE_DOWN, _) | (_, Some('f' | 'F' | ' ')) => (page, true),
            (Key::HOME, _) | (_, Some('g')) => (isize::MIN, true),
            (Key::END, _) | (_, Some('G')) => (isize::MAX, true),
            (Key::ENTER | Key::RIGHT, _) | (_, Some('l')) => return Ok(Choice::Picture(selected)),
            (_, Some('s' | 'S')) => return Ok(Choice::Slideshow(selected)),
            (Key::ESC | Key::TAB, _) | (_, Some('c' | 'C')) => return Ok(Choice::Back),
            (_, Some('q' | 'Q')) => return Ok(Choice::Leave),
            _ => (0, false),
        };
        selected = selected.saturating_add_signed(step).min(last);
        if scrolls {
            top = top.saturating_add_signed(step).min(last_top);
        }
    }
}

fn draw(machine: &mut Machine, pack: &Pack, top: usize, selected: usize, rows: usize) {
    let mut page = text_page::blank(rows);
    let bar = StatusBar::new(&page, false);
    let (mut areas, _) = bar.draw_commands(&mut page, 0, &COMMANDS);
    let sign = if top + rows - 2 < pack.count() { "  ▼ more" } else { "" };
    bar.write(&mut page, 1, &format!("{}/{}  Enter shows it{sign}", selected + 1, pack.count()));
    page.screen.put(Position::HOME, &line("", "File", "Title", "Artist"), HEADING);
    for (row, index) in (1..rows - 1).zip(top..pack.count()) {
        let (name, sauce) = (pack.short_name(index), pack.sauce(index));
        let number = format!("{}{}", if index == selected { ">" } else { "" }, index + 1);
        let text = line(&number, name, &sauce.title, &sauce.artist);
        page.screen.put(
            Position::new(row, 0),
            &text,
            if index == selected { SELECTED } else { Pen::PLAIN },
        );
        let keys = ClickArea::keys_to_row(selected, index, Key::ENTER);
        let label = format!("{} {}", index + 1, end_of_name(name, NAME_WIDTH));
        areas.push(ClickArea::cells(row..row + 1, 0..NARROWEST_HOST, keys).labelled(label));
    }
    machine.offer_click_areas(areas);
    machine.set_overlay(Some(page));
}

fn line(number: &str, name: &str, title: &str, artist: &str) -> String {
    let name = end_of_name(name, NAME_WIDTH);
    format!(
        "{number:>5} {name:NAME_WIDTH$}  {title:TITLE_WIDTH$.TITLE_WIDTH$}  {artist:ARTIST_WIDTH$.ARTIST_WIDTH$}"
    )
}
