//! Pages of words. They have the adapter's own font and colours, since a picture's may have no letters.

use super::pager::NARROWEST_HOST;
use crate::{
    hardware::{Colouring, CursorShape, Frame, Pen, Position, Screen, frame::Still},
    text::{self, LongWords},
};

/// What every host has room for.
pub(super) const SHORTEST_HOST: usize = 24;
const KEYS: [&str; 4] = [
    "Scroll    Space, arrows, PgUp, PgDn, Home, End; or h j k l, b f, g G",
    "Pictures  n for the next, p for the one before, r to replay an animation",
    "Pack      c or Tab for its contents, s for a slideshow",
    "Other     F2 for Set-Up, q or Esc to leave",
];

pub(super) fn blank(rows: usize) -> Still {
    let mut screen = Screen::new(rows, NARROWEST_HOST, Colouring::Blinking);
    screen.cursor_shape = CursorShape::Hidden;
    let mut page = Frame::of_text(&screen).to_still();
    page.scan.sweep.border = Some(Default::default());
    page
}

/// A heading, as many of `lines` as fit, and the keys. It leaves a row for the status bar.
pub(super) fn with_keys(heading: &str, lines: &[String]) -> Still {
    const MARGIN: usize = 2;
    let mut page = blank(SHORTEST_HOST - 1);
    let screen = &mut page.screen;
    screen.put(Position::new(0, MARGIN), heading, Pen::from_attribute(0x0f));
    let first_key_row = screen.rows() - KEYS.len();
    let wrapped =
        lines.iter().flat_map(|line| text::wrap(line, NARROWEST_HOST - 2 * MARGIN, LongWords::Cut));
    for (row, line) in (2..first_key_row - 1).zip(wrapped) {
        screen.put(Position::new(row, MARGIN), line, Pen::PLAIN);
    }
    for (row, line) in (first_key_row..).zip(KEYS) {
        screen.put(Position::new(row, MARGIN), line, Pen::from_attribute(0x03));
    }
    page
}
