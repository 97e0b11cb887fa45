//! What text is drawn on: a screen that grows downwards and never scrolls.

use super::{
    Parsed,
    colours::OwnColours,
    most_rows,
    palette::{self, ColourLosses},
    too_tall,
};
use crate::hardware::{Cell, Colouring, Glyph, Pen, Position, Screen, Style};
use std::{collections::BTreeMap, ops::Range};

/// What becomes of cells that were drawn with the blink attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Blink {
    /// The cells blink, by the top bit of the attribute byte.
    ByAttribute,
    /// The cells blink by their style, since the picture also has bright backgrounds.
    ByStyle,
    /// The cells get a bright background: iCE colours.
    Brightens,
}

/// One cell of a sheet. Its pen has sixteen backgrounds, and blinks by its style.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub cell: Cell,
    pub own_colours: OwnColours,
}

impl Mark {
    pub const BLANK: Self = Self { cell: Cell::BLANK, own_colours: [None; 2] };
}

pub(super) struct Sheet {
    columns: usize,
    /// Only the rows that were drawn on, so that moving far and clearing take no time.
    rows: BTreeMap<usize, Vec<Mark>>,
    /// How often a character has been replaced by another, or the sheet cleared.
    pub overdrawn: usize,
}

impl Sheet {
    pub fn new(columns: usize) -> Self {
        Self { columns, rows: BTreeMap::new(), overdrawn: 0 }
    }

    /// Down to the last row that was drawn on.
    pub fn height(&self) -> usize {
        self.rows.last_key_value().map_or(0, |(row, _)| row + 1)
    }

    /// Fills `count` cells from `at`, or as many as the row has left.
    pub fn fill(&mut self, at: Position, count: usize, mark: Mark) -> Parsed<()> {
        if at.row >= most_rows(self.columns) {
            return Err(too_tall(self.columns));
        }
        let end = (at.column + count).min(self.columns);
        let cells = self.rows.entry(at.row).or_default();
        cells.resize(cells.len().max(end), Mark::BLANK);
        let cells = &mut cells[at.column.min(end)..end];
        let is_replaced =
            |old: &Mark| ![Glyph::SPACE, mark.cell.glyph()].contains(&old.cell.glyph());
        self.overdrawn += usize::from(cells.first().is_some_and(is_replaced));
        cells.fill(mark);
        Ok(())
    }

    /// As [`fill`](Self::fill), but erasing to black does not make the picture taller.
    pub fn erase(&mut self, at: Position, count: usize, blank: Mark) -> Parsed<()> {
        let is_black = blank.cell.pen().attribute() >> 4 == 0
            && blank.own_colours[1].is_none_or(|paper| paper == [0; 3]);
        if is_black && !self.rows.contains_key(&at.row) {
            Ok(())
        } else {
            self.fill(at, count, blank)
        }
    }

    pub fn clear(&mut self) {
        self.overdrawn += usize::from(!self.rows.is_empty());
        self.rows.clear();
    }

    /// How many cells hold a character other than a space.
    pub fn characters(&self) -> usize {
        self.rows.values().flatten().filter(|mark| mark.cell.glyph() != Glyph::SPACE).count()
    }

    pub fn remove_rows_from(&mut self, row: usize) {
        self.rows.split_off(&row);
    }

    pub fn remove_rows_before(&mut self, row: usize) {
        self.rows = self.rows.split_off(&row);
    }

    pub fn blink(&self, ice_colours: bool) -> Blink {
        let is_bright = |mark: &Mark| mark.cell.pen().attribute() & 0x80 != 0;
        match ice_colours {
            true => Blink::Brightens,
            false if self.rows.values().flatten().any(is_bright) => Blink::ByStyle,
            false => Blink::ByAttribute,
        }
    }

    pub fn screen(&self, rows: Range<usize>, blink: Blink) -> (Screen, ColourLosses) {
        let colouring = match blink {
            Blink::ByAttribute => Colouring::Blinking,
            Blink::ByStyle | Blink::Brightens => Colouring::BrightBackgrounds,
        };
        let mut screen = Screen::new(rows.len(), self.columns, colouring);
        let mut has_own_colours = false;
        for (row, marks) in self.rows.range(rows.clone()) {
            for (cell, mark) in screen.row_mut(row - rows.start).iter_mut().zip(marks) {
                let drawn = mark.cell;
                has_own_colours |= mark.own_colours != [None; 2];
                *cell = match drawn.pen().style().has(Style::BLINK) && blink != Blink::ByStyle {
                    true => Cell::new(
                        drawn.glyph(),
                        Pen::from_attribute(drawn.pen().attribute() | 0x80),
                    ),
                    false => drawn,
                };
            }
        }
        let own_colours = |at: Position| {
            let mark = self.rows.get(&(rows.start + at.row)).and_then(|row| row.get(at.column));
            mark.map_or([None; 2], |mark| mark.own_colours)
        };
        let losses = has_own_colours.then(|| palette::add_many_colours(&mut screen, own_colours));
        (screen, losses.unwrap_or_default())
    }
}
