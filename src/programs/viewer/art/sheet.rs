//! What text is drawn on: a screen that grows downwards and never scrolls.

use super::{Parsed, most_rows, too_tall};
use crate::hardware::{Cell, Colouring, Pen, Position, Screen, Style};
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

/// Its pens have sixteen backgrounds, and blink by their style.
pub(super) struct Sheet {
    columns: usize,
    /// Only the rows that were drawn on, so that moving far and clearing take no time.
    rows: BTreeMap<usize, Vec<Cell>>,
}

impl Sheet {
    pub fn new(columns: usize) -> Self {
        Self { columns, rows: BTreeMap::new() }
    }

    /// Down to the last row that was drawn on.
    pub fn height(&self) -> usize {
        self.rows.last_key_value().map_or(0, |(row, _)| row + 1)
    }

    /// Fills `count` cells from `at`, or as many as the row has left.
    pub fn fill(&mut self, at: Position, count: usize, cell: Cell) -> Parsed<()> {
        if at.row >= most_rows(self.columns) {
            return Err(too_tall(self.columns));
        }
        let end = (at.column + count).min(self.columns);
        let cells = self.rows.entry(at.row).or_default();
        cells.resize(cells.len().max(end), Cell::BLANK);
        cells[at.column.min(end)..end].fill(cell);
        Ok(())
    }

    /// As [`fill`](Self::fill), but erasing to black does not make the picture taller.
    pub fn erase(&mut self, at: Position, count: usize, blank: Cell) -> Parsed<()> {
        let is_black = blank.pen().attribute() >> 4 == 0;
        if is_black && !self.rows.contains_key(&at.row) {
            Ok(())
        } else {
            self.fill(at, count, blank)
        }
    }

    pub fn remove_rows_from(&mut self, row: usize) {
        self.rows.split_off(&row);
    }

    pub fn remove_rows_before(&mut self, row: usize) {
        self.rows = self.rows.split_off(&row);
    }

    pub fn blink(&self, ice_colours: bool) -> Blink {
        let is_bright = |cell: &Cell| cell.pen().attribute() & 0x80 != 0;
        match ice_colours {
            true => Blink::Brightens,
            false if self.rows.values().flatten().any(is_bright) => Blink::ByStyle,
            false => Blink::ByAttribute,
        }
    }

    pub fn screen(&self, rows: Range<usize>, blink: Blink) -> Screen {
        let colouring = match blink {
            Blink::ByAttribute => Colouring::Blinking,
            Blink::ByStyle | Blink::Brightens => Colouring::BrightBackgrounds,
        };
        let mut screen = Screen::new(rows.len(), self.columns, colouring);
        for (row, drawn) in self.rows.range(rows.clone()) {
            for (cell, drawn) in screen.row_mut(row - rows.start).iter_mut().zip(drawn) {
                *cell = match drawn.pen().style().has(Style::BLINK) && blink != Blink::ByStyle {
                    true => Cell::new(
                        drawn.glyph(),
                        Pen::from_attribute(drawn.pen().attribute() | 0x80),
                    ),
                    false => *drawn,
                };
            }
        }
        screen
    }
}
