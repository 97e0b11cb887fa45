//! What the menu's pages share: the banner, and a frame with buttons in its lower edge.
//!
//! Rows and columns count from 1 here, as the sequences do.

use crate::{
    hardware::{Colour::*, Key, ansi_sys::Sequences},
    machine::ClickArea,
    text::{self, LongWords},
};
use std::ops::Range;

pub(super) const LEFT: usize = 4;
/// The width inside the frame.
pub(super) const INSIDE: usize = 72;
/// The first row inside the frame.
pub(super) const FIRST_ROW: usize = 7;
/// The frame's lower edge.
pub(super) const BOTTOM: usize = 21;
const NOTICE_ROWS: [usize; 2] = [23, 24];

const BANNER: [&str; 3] = [
    "▄▀▀▀▀ █     ▄▀▀▀▄ ▄▀▀▀▀ ▄▀▀▀▀ ▀▀█▀▀ ▀▀█▀▀ █   █",
    "█  ▀█ █     █▄▄▄█  ▀▀▀▄  ▀▀▀▄   █     █    ▀▄▀ ",
    "▀▄▄▄█ █▄▄▄▄ █   █ ▄▄▄▄▀ ▄▄▄▄▀   █     █     █  ",
];

pub(super) struct Button {
    pub key: Key,
    pub label: &'static str,
}

/// Clears the screen and draws an empty page. Returns the buttons' areas.
pub(super) fn backdrop(
    out: &mut Sequences,
    title: &str,
    buttons: &[Button],
    help: &str,
) -> Vec<ClickArea> {
    out.say(LightGrey, Black, "\x1b[2J");
    // Blocks are hard to read in ASCII, so the title is spelt out on the frame too.
    for ((row, line), ink) in (2..).zip(BANNER).zip([White, LightCyan, Cyan]) {
        out.go(row, 17).say(ink, Black, line);
    }
    let top = format!("╔{:═^INSIDE$}╗", format!(" {title} "));
    out.go(FIRST_ROW - 1, LEFT).say(LightCyan, Blue, &top);
    for row in FIRST_ROW..BOTTOM {
        out.go(row, LEFT).say(LightCyan, Blue, &format!("║{:INSIDE$}║", ""));
    }
    out.go(BOTTOM, LEFT).say(LightCyan, Blue, &format!("╚{:═^INSIDE$}╝", ""));
    let mut column = LEFT + 3;
    let mut draw = |Button { key, label }: &Button| {
        let (start, text) = (column, format!(" {label} "));
        out.go(BOTTOM, start).say(Black, Cyan, &text);
        column += text.len() + 2;
        area(BOTTOM..BOTTOM + 1, start..start + text.len(), vec![*key])
    };
    let areas = buttons.iter().map(&mut draw).collect();
    out.go(BOTTOM + 1, 6).say(LightGrey, Black, help);
    areas
}

/// Writes a message under the frame, in place of the last.
pub(super) fn draw_notice(out: &mut Sequences, notice: &str) {
    const WIDTH: usize = 78;
    let notice = text::printable(&notice.replace('\n', "  "));
    let mut lines = text::wrap(&notice, WIDTH, LongWords::Cut);
    // A path must not be pushed off the screen just to keep words whole.
    let characters = Vec::from_iter(notice.chars());
    let pieces = Vec::from_iter(characters.chunks(WIDTH).map(String::from_iter));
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
