//! The mouse. A program offers areas that stand for keys, so a click is recorded and replayed as
//! its keys.

use super::Machine;
use crate::hardware::{Key, Point, Position, Rect};
use std::ops::Range;

/// Where the user clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Click {
    /// A cell of a text screen.
    Cell(Position),
    /// A pixel in a graphics mode.
    Pixel(Point),
}

/// A part of the screen, and the keys that a click on it types. So a program reads only keys,
/// and a recording of them replays the clicks too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClickArea {
    shape: Shape,
    pub(crate) keys: Vec<Key>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Shape {
    Cells { rows: Range<usize>, columns: Range<usize> },
    Pixels(Rect),
}

impl ClickArea {
    /// Cells of a text screen, counted from 0.
    pub fn cells(rows: Range<usize>, columns: Range<usize>, keys: impl Into<Vec<Key>>) -> Self {
        Self { shape: Shape::Cells { rows, columns }, keys: keys.into() }
    }

    /// Pixels of a graphics mode.
    pub fn pixels(place: Rect, keys: impl Into<Vec<Key>>) -> Self {
        Self { shape: Shape::Pixels(place), keys: keys.into() }
    }

    fn contains(&self, click: Click) -> bool {
        match (&self.shape, click) {
            (Shape::Cells { rows, columns }, Click::Cell(at)) => {
                rows.contains(&at.row) && columns.contains(&at.column)
            }
            (Shape::Pixels(place), Click::Pixel(at)) => {
                (0..place.width).contains(&at.x.saturating_sub(place.x))
                    && (0..place.height).contains(&at.y.saturating_sub(place.y))
            }
            _ => false,
        }
    }
}

impl Machine {
    /// Replaces all that can be clicked. Where areas overlap, the first wins. While there are
    /// none, a terminal keeps its mouse for selecting text.
    pub fn offer_click_areas(&mut self, areas: impl IntoIterator<Item = ClickArea>) {
        self.keyboard.click_areas = areas.into_iter().collect();
        self.update_input_mode();
    }

    pub(super) fn keys_for(&self, click: Click) -> Vec<Key> {
        let area = self.keyboard.click_areas.iter().find(|area| area.contains(click));
        area.map_or(Vec::new(), |area| area.keys.clone())
    }
}
