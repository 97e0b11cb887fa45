//! What the menu's pages share: the logo, a frame with buttons in its lower edge, and the notice.
//!
//! Rows and columns count from 1 here, as the sequences do.

use crate::{
    Machine,
    hardware::{Cell, Colour::*, Key, ansi_sys::Sequences},
    machine::ClickArea,
    programs::colour_screen::{ColourScreen, colours_of},
    text::{self, LongWords},
};
use std::ops::Range;

pub(super) const LEFT: usize = 4;
/// The width inside the frame.
pub(super) const INSIDE: usize = 72;
/// The frame's lower edge.
pub(super) const BOTTOM: usize = 21;
pub(super) const HELP_ROW: usize = BOTTOM + 1;
pub(super) const NOTICE_ROWS: [usize; 2] = [23, 24];
/// The room for text outside the frame.
pub(super) const TEXT_WIDTH: usize = 78;

/// The picture of the first page. The logo is its top left corner.
pub(super) const DESK: &str = include_str!("../../../roms-free-data/pictures/menu.txt");
const LOGO_ROWS: usize = 4;
const LOGO_COLUMNS: usize = 44;

pub(super) struct Button<Label = &'static str> {
    pub key: Key,
    pub label: Label,
}

pub(super) fn draw_cells(out: &mut Sequences, top: usize, left: usize, rows: &[Vec<Cell>]) {
    for (row, cells) in (top..).zip(rows) {
        out.go(row, left);
        for run in cells.chunk_by(|one, next| one.pen() == next.pen()) {
            let (ink, paper) = colours_of(run[0].pen());
            out.say(ink, paper, &String::from_iter(run.iter().map(|cell| cell.glyph().to_char())));
        }
    }
}

pub(super) fn draw_logo(out: &mut Sequences, machine: &mut Machine, left: usize) {
    // Its darker colours would be left out of a monochrome picture.
    let lit = DESK.replace(|pixel: char| pixel.is_ascii_hexdigit(), "f");
    let screen = ColourScreen::of_pc(machine);
    let mut rows = screen.picture(if screen == ColourScreen::Pc { DESK } else { &lit });
    rows.truncate(LOGO_ROWS);
    rows.iter_mut().for_each(|row| row.truncate(LOGO_COLUMNS));
    draw_cells(out, 1, left, &rows);
}

/// Clears the screen and draws an empty frame from row `top` down. Returns the buttons' areas.
pub(super) fn draw_frame(
    out: &mut Sequences,
    top: usize,
    title: &str,
    buttons: &[Button],
    help: &str,
) -> Vec<ClickArea> {
    out.say(LightGrey, Black, "\x1b[2J");
    out.go(top, LEFT).say(LightCyan, Blue, &format!("╔{:═^INSIDE$}╗", format!(" {title} ")));
    for row in top + 1..BOTTOM {
        out.go(row, LEFT).say(LightCyan, Blue, &format!("║{:INSIDE$}║", ""));
    }
    out.go(BOTTOM, LEFT).say(LightCyan, Blue, &format!("╚{:═^INSIDE$}╝", ""));
    let mut column = LEFT + 3;
    let mut draw = |Button { key, label }: &Button| {
        let (start, text) = (column, format!(" {label} "));
        out.go(BOTTOM, start).say(Black, Cyan, &text);
        column += text.len() + 2;
        // A finger needs no key's name.
        let words = label.split_once(' ').map_or(*label, |(_, words)| words);
        area(BOTTOM..BOTTOM + 1, start..start + text.len(), vec![*key]).labelled(words)
    };
    let areas = buttons.iter().map(&mut draw).collect();
    out.go(HELP_ROW, 6).say(LightGrey, Black, help);
    areas
}

/// Writes a message under the frame, in place of the last.
pub(super) fn draw_notice(out: &mut Sequences, notice: &str) {
    let notice = text::printable(&notice.replace('\n', "  "));
    let mut lines = text::wrap(&notice, TEXT_WIDTH, LongWords::Cut);
    // A path must not be pushed off the screen just to keep words whole.
    let characters = Vec::from_iter(notice.chars());
    let pieces = Vec::from_iter(characters.chunks(TEXT_WIDTH).map(String::from_iter));
    if lines.len() > NOTICE_ROWS.len() && pieces.len() <= NOTICE_ROWS.len() {
        lines = pieces.iter().map(String::as_str).collect();
    }
    lines.resize(NOTICE_ROWS.len(), "");
    for (row, line) in NOTICE_ROWS.into_iter().zip(lines) {
        out.go(row, 2).say(LightGrey, Black, "\x1b[K").say(Yellow, Black, line);
    }
}

pub(super) fn area(rows: Range<usize>, columns: Range<usize>, keys: Vec<Key>) -> ClickArea {
    ClickArea::cells(rows.start - 1..rows.end - 1, columns.start - 1..columns.end - 1, keys)
}

/// Whole rows inside the frame.
pub(super) fn row_area(rows: Range<usize>, keys: Vec<Key>) -> ClickArea {
    area(rows, LEFT + 1..LEFT + 1 + INSIDE, keys)
}
