//! The colour edition's pictures.
//!
//! The map is coloured from the symbols that a terminal would show and from nothing else, so it
//! cannot give away a mimic or a secret door. Each page takes the same keys as the plain one, so
//! that a save made at any prompt resumes in either edition.

mod map;
mod pages;
mod scenes;
mod status;

use super::ui::TEXT_WIDTH;
use crate::{
    hardware::{Cell, Pen, Position, Screen},
    programs::colour_screen::ColourScreen,
};

#[derive(Clone, Copy)]
pub(super) struct ColourPainter {
    pub device: ColourScreen,
    /// Whether the player can be shown the PC's glyphs for things, and not only their symbols.
    pub has_glyphs: bool,
}

impl ColourPainter {
    /// Writes text, and leaves the cursor after it.
    fn put(self, screen: &mut Screen, at: Position, text: &str, pen: Pen) {
        screen.put(at, text, self.device.adapt(pen));
        screen
            .set_cursor(Position::new(at.row, (at.column + text.chars().count()).min(TEXT_WIDTH)));
    }

    fn centre(self, screen: &mut Screen, row: usize, text: &str, pen: Pen) {
        let column = (TEXT_WIDTH + 1).saturating_sub(text.chars().count()) / 2;
        self.put(screen, Position::new(row, column), text, pen);
    }

    /// Clears the screen, and draws a picture at its top.
    fn put_picture(self, screen: &mut Screen, pixels: &str) {
        screen.fill(Cell::BLANK);
        for (row, cells) in self.device.picture(pixels).iter().enumerate() {
            screen.row_mut(row)[..cells.len()].copy_from_slice(cells);
        }
    }
}
