//! Remembers what a buffer shows, so that only what differs is drawn again.

use super::{
    Changed,
    pixel::Pixel,
    rows,
    text::{Cursor, Generator, TextSettings},
};
use crate::hardware::{
    cell::{Cell, same_cells},
    colour::Rgb,
    font::CellSize,
    frame::{Frame, Picture},
    screen::RowSize,
};
use std::ops::Range;

/// What affects all pixels at once, apart from the generator's own settings.
#[derive(Clone, Debug, PartialEq)]
struct Basis {
    size: (usize, usize),
    is_text: bool,
    palette: [Rgb; 256],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tracker<P> {
    basis: Option<Basis>,
    generator: Generator<P>,
    cells: Vec<Cell>,
    sizes: Vec<RowSize>,
    spare_row: Vec<Cell>,
    /// For each row of text, whether it has blinking cells.
    blinking: Vec<bool>,
    blink_lit: bool,
    cursor: Option<Cursor>,
    numbers: Vec<u8>,
}

impl<P: Pixel> Tracker<P> {
    pub fn forget(&mut self) {
        self.basis = None;
    }

    pub fn has_blinking_text(&self) -> bool {
        self.blinking.contains(&true)
    }

    /// Whether everything must be drawn again.
    fn rebase(&mut self, basis: Basis) -> bool {
        let differs = self.basis.as_ref() != Some(&basis);
        if differs {
            self.basis = Some(basis);
            self.blinking.clear();
        }
        differs
    }

    pub fn draw_text(
        &mut self,
        frame: &Frame,
        settings: &TextSettings,
        pixels: &mut [P],
    ) -> Option<Changed> {
        let (rows, columns) = (rows::count(frame, settings.face), frame.screen.columns());
        let CellSize { width, height } = settings.cell;
        let basis = Basis { size: (columns, rows), is_text: true, palette: *settings.palette };
        let afresh = self.rebase(basis) | self.generator.prepare(settings);
        self.cells.resize(rows * columns, Cell::BLANK);
        self.sizes.resize(rows, RowSize::Single);
        self.blinking.resize(rows, false);
        let blinked = std::mem::replace(&mut self.blink_lit, settings.blink_lit) != self.blink_lit;
        if afresh || blinked {
            self.generator.renew_inks(settings);
        }
        let cursors = [std::mem::replace(&mut self.cursor, settings.cursor), settings.cursor];

        let mut changed = None;
        let bands = pixels.chunks_exact_mut(columns * width * height);
        for (row, (shown, band)) in self.cells.chunks_exact_mut(columns).zip(bands).enumerate() {
            let next = rows::get(frame, settings.face, row, &mut self.spare_row);
            let resized = std::mem::replace(&mut self.sizes[row], next.size) != next.size;
            let mut stale = match afresh || resized || (blinked && self.blinking[row]) {
                true => Some(0..columns),
                false if same_cells(shown, next.cells) => None,
                false => difference(shown, next.cells),
            };
            for Cursor { at, .. } in cursors.into_iter().flatten() {
                if at.row == row && at.column < columns && cursors[0] != cursors[1] {
                    stale = Some(hull(stale, at.column..at.column + 1));
                }
            }
            let Some(stale) = stale else { continue };
            let stale = if next.size == RowSize::Single { stale } else { 0..columns };
            shown.copy_from_slice(next.cells);
            let blinks = self.generator.draw(settings, &next, stale.clone(), band);
            // A row that has lost its blinking cells stays marked until the next blink redraws it.
            self.blinking[row] = blinks || (self.blinking[row] && stale.len() < columns);
            let columns = stale.start * width..stale.end * width;
            Changed::add(&mut changed, row * height..(row + 1) * height, columns);
        }
        changed
    }

    pub fn draw_graphics(
        &mut self,
        picture: &Picture,
        palette: &[Rgb; 256],
        pixels: &mut [P],
    ) -> Option<Changed> {
        let size @ (width, _) = (picture.width, picture.height);
        let afresh = self.rebase(Basis { size, is_text: false, palette: *palette });
        self.numbers.resize(picture.pixels.len(), 0);
        let mut changed = None;
        let lines = picture.pixels.chunks_exact(width).zip(pixels.chunks_exact_mut(width));
        for (y, (shown, (numbers, line))) in
            self.numbers.chunks_exact_mut(width).zip(lines).enumerate()
        {
            if afresh || shown != numbers {
                let columns = match &changed {
                    _ if afresh => 0..width,
                    Some(Changed { columns, .. }) => widen(columns, shown, numbers),
                    None => difference(shown, numbers).unwrap_or_default(),
                };
                shown.copy_from_slice(numbers);
                P::convert(numbers, palette, line);
                Changed::add(&mut changed, y..y + 1, columns);
            }
        }
        changed
    }
}

/// The range from the first index at which two slices differ to the last.
pub(crate) fn difference<T: PartialEq>(old: &[T], new: &[T]) -> Option<Range<usize>> {
    let differs = |(old, new): (&T, &T)| old != new;
    Some(old.iter().zip(new).position(differs)?..old.iter().zip(new).rposition(differs)? + 1)
}

/// Widens `known` to take in every other place where the two rows differ.
fn widen(known: &Range<usize>, old: &[u8], new: &[u8]) -> Range<usize> {
    // Comparing blocks is far quicker than searching them, and they are mostly equal.
    let search = |part: Range<usize>| {
        let (old, new) = (&old[part.clone()], &new[part]);
        if old != new { difference(old, new) } else { None }
    };
    let start = search(0..known.start).map_or(known.start, |found| found.start);
    start..known.end + search(known.end..new.len()).map_or(0, |found| found.end)
}

fn hull(range: Option<Range<usize>>, more: Range<usize>) -> Range<usize> {
    range.map_or(more.clone(), |range| range.start.min(more.start)..range.end.max(more.end))
}

impl Changed {
    pub(crate) fn add(changed: &mut Option<Self>, rows: Range<usize>, columns: Range<usize>) {
        let (old_rows, old_columns) = changed.take().map(|old| (old.rows, old.columns)).unzip();
        *changed = Some(Self { rows: hull(old_rows, rows), columns: hull(old_columns, columns) });
    }
}
