//! Sixel graphics, as on the VT340: bands six pixels high, gone over once for each colour.

use super::{Abilities, Area, CellBlock, registers::ColourRegisters};
use crate::hardware::frame::Picture;
use std::{io::Write, ops::Range};

/// Sixels go when the cells under them are erased.
pub(super) const CLEAR: &[u8] = b"\x1b[2J";

const BAND: usize = 6;
/// Changes that lie fewer columns apart than this go as one image.
const GAP: usize = 4;

/// The rows to keep free below a picture. A terminal scrolls if an image, rounded up to whole
/// bands, leaves the cursor no row to land on.
pub(super) fn spare_rows(cell_height: usize) -> usize {
    1 + (BAND - 1).div_ceil(cell_height)
}

pub(super) struct Sixel {
    inks: ColourRegisters,
    /// Whether parts have been sent since the last whole picture.
    pub was_sent_in_parts: bool,
    /// For each register, its dots in every column of the current band.
    dots: Vec<u8>,
}

impl Sixel {
    pub fn new(abilities: &Abilities) -> Self {
        Self {
            inks: ColourRegisters::new(abilities.registers()),
            was_sent_in_parts: false,
            dots: Vec::new(),
        }
    }

    pub fn draw(&mut self, picture: &Picture, block: &mut CellBlock, out: &mut Vec<u8>) {
        if !block.changed.contains(&true) {
            return;
        }
        // On a real terminal, a new colour in a register also changes what is already drawn.
        if self.inks.choose_for(picture) {
            block.changed.fill(true);
        }
        self.was_sent_in_parts = block.changed.contains(&false);
        for cells in changed_regions(block) {
            block.move_to(&cells, out);
            self.encode(block, &block.pixels_of(&cells), out);
        }
    }

    fn encode(&mut self, block: &CellBlock, area: &Area, out: &mut Vec<u8>) {
        let width = area.x.len();
        // Square pixels; and the rest of a last, partial band is to be left as it is.
        let _ = write!(out, "\x1bP9;1q\"1;1;{width};{}", area.y.len());
        self.dots.resize(256 * width, 0);
        let mut defined = [false; 256];
        for top in area.y.clone().step_by(BAND) {
            if top > area.y.start {
                out.push(b'-');
            }
            let band = Area { x: area.x.clone(), y: top..(top + BAND).min(area.y.end) };
            let ends = self.separate(band.rows(&block.pixels, block.width()), width);
            for (nth, ink) in (0..=u8::MAX).filter(|&ink| ends[usize::from(ink)] > 0).enumerate() {
                if nth > 0 {
                    out.push(b'$');
                }
                if !std::mem::replace(&mut defined[usize::from(ink)], true) {
                    let percent = |level: u8| (u32::from(level) * 100 + 127) / 255;
                    let [red, green, blue] = self.inks.colour(ink).channels().map(percent);
                    let _ = write!(out, "#{ink};2;{red};{green};{blue}");
                }
                out.push(b'#');
                decimal(ink.into(), out);
                let dots = &mut self.dots[usize::from(ink) * width..][..ends[usize::from(ink)]];
                run_lengths(dots, out);
                dots.fill(0);
            }
        }
        out.extend(b"\x1b\\");
    }

    /// Sorts a band's pixels into `dots`, and returns where each register's last dot ends.
    fn separate<'a>(
        &mut self,
        rows: impl Iterator<Item = &'a [u32]>,
        width: usize,
    ) -> [usize; 256] {
        let mut ends = [0; 256];
        for (bit, row) in rows.enumerate() {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                let ink = usize::from(self.inks.nearest(run[0]));
                self.dots[ink * width + x..][..run.len()]
                    .iter_mut()
                    .for_each(|dots| *dots |= 1 << bit);
                x += run.len();
                ends[ink] = ends[ink].max(x);
            }
        }
        ends
    }
}

/// A few rectangles of cells that cover every change.
fn changed_regions(block: &CellBlock) -> Vec<Area> {
    let changed = |x: Range<usize>, y: Range<usize>| block.has_changed(&Area { x, y });
    let mut regions = Vec::new();
    for y in stretches(0..block.rows, 1, |row| changed(0..block.columns, row..row + 1)) {
        for x in stretches(0..block.columns, GAP, |column| changed(column..column + 1, y.clone())) {
            let rows = stretches(y.clone(), 1, |row| changed(x.clone(), row..row + 1));
            regions.extend(rows.into_iter().map(|y| Area { x: x.clone(), y }));
        }
    }
    regions
}

/// The runs of `wanted` places in `range`. Runs that are less than `gap` apart are joined.
fn stretches(range: Range<usize>, gap: usize, wanted: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    for at in range.filter(|&at| wanted(at)) {
        match found.last_mut() {
            Some(last) if at < last.end + gap => last.end = at + 1,
            _ => found.push(at..at + 1),
        }
    }
    found
}

fn run_lengths(dots: &[u8], out: &mut Vec<u8>) {
    for run in dots.chunk_by(|a, b| a == b) {
        let sixel = b'?' + run[0];
        if run.len() > 3 {
            out.push(b'!');
            decimal(run.len(), out);
            out.push(sixel);
        } else {
            out.extend(std::iter::repeat_n(sixel, run.len()));
        }
    }
}

fn decimal(number: usize, out: &mut Vec<u8>) {
    if number >= 10 {
        decimal(number / 10, out);
    }
    out.push(b'0' + (number % 10) as u8);
}
