//! The look of a picture tube: dark gaps between scan lines, and light that spreads in the glass.
//!
//! The glow is smooth, so it is worked out on a coarse grid. Curvature, the shadow mask and
//! afterglow are not modelled.

use super::scaler::{Area, Scaler, Source, level};
use std::{f32::consts::TAU, ops::Range};

/// About how many cells the glow's grid has, across and down.
const GRID: (usize, usize) = (220, 165);
/// How light spreads from a cell: a tight core on a wide skirt.
const SPREAD: [f32; 11] =
    [0.002, 0.008, 0.024, 0.066, 0.21, 0.38, 0.21, 0.066, 0.024, 0.008, 0.002];
const REACH: usize = SPREAD.len() / 2;
/// The glow's strength, and the beam's at the middle of a scan line and between two.
const GLOW: f32 = 0.13;
const CREST: f32 = 1.24;
const TROUGH: f32 = 0.42;
const WHITE: f32 = 255.0 * 255.0;

#[derive(Default)]
pub(super) struct Crt {
    pixels: Vec<u32>,
    damage: Vec<Area>,
    across: Grid,
    down: Grid,
    /// The beam's strength in each row of pixels.
    beam: Vec<f32>,
    /// Each cell's blue, green and red light, spread sideways.
    light: Vec<[f32; 4]>,
    /// A row of cells, with dark ones at both ends.
    line: Vec<[f32; 4]>,
    /// The glow of each colour, for every row of cells and every column of pixels.
    glow: [Vec<f32>; 3],
}

impl Crt {
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    pub fn damage(&self) -> &[Area] {
        &self.damage
    }

    /// Follows `scaler`, which has just been given `picture` and keeps its size and place.
    pub fn update(&mut self, picture: Source, scaler: &Scaler) {
        let place = scaler.place();
        if (self.across.dots, self.down.dots) != (picture.width, picture.height) {
            self.resize(picture, scaler);
        }
        let mut damage = std::mem::take(&mut self.damage);
        damage.clear();
        for area in scaler.damage() {
            let columns = self.across.cells_under(&area.x, place.x.start);
            let rows = self.down.cells_under(&area.y, place.y.start);
            self.gather(picture, rows.clone());
            let (columns, rows) = (self.across.widened(columns), self.down.widened(rows));
            let (x, y) =
                (self.across.pixels_lit_by(columns), self.down.pixels_lit_by(rows.clone()));
            rows.for_each(|row| self.spread(row, x.clone()));
            Area::append(&mut damage, Area { x, y });
        }
        for area in &mut damage {
            area.y.clone().for_each(|y| self.compose(scaler, y, area.x.clone()));
            *area = area.within(place);
        }
        self.damage = damage;
    }

    fn resize(&mut self, picture: Source, scaler: &Scaler) {
        let (width, height) = (scaler.place().x.len(), scaler.place().y.len());
        self.pixels = vec![0; scaler.pixels().len()];
        self.across = Grid::new(picture.width, width, GRID.0);
        self.down = Grid::new(picture.height, height, GRID.1);
        self.beam = beam(picture.height, height);
        self.light = vec![[0.0; 4]; self.across.cells * self.down.cells];
        self.line = vec![[0.0; 4]; self.across.cells + 2 * REACH];
        self.glow = [(); 3].map(|()| vec![0.0; width * self.down.cells]);
    }

    /// Adds up the picture's light in these rows of cells, and spreads it sideways.
    fn gather(&mut self, picture: Source, rows: Range<usize>) {
        let share = GLOW / (self.across.block * self.down.block) as f32;
        let light_of =
            |dot: u32| dot.to_le_bytes().map(|level| f32::from(level) * f32::from(level));
        let bands = picture.pixels.chunks(picture.width * self.down.block);
        for (band, light) in
            bands.zip(self.light.chunks_mut(self.across.cells)).take(rows.end).skip(rows.start)
        {
            self.line.fill([0.0; 4]);
            for dots in band.chunks(picture.width) {
                for (cell, dots) in
                    self.line[REACH..].iter_mut().zip(dots.chunks(self.across.block))
                {
                    *cell = dots.iter().fold(*cell, |sum, &dot| add(sum, light_of(dot), share));
                }
            }
            for (cell, near) in light.iter_mut().zip(self.line.windows(SPREAD.len())) {
                *cell = near
                    .iter()
                    .zip(SPREAD)
                    .fold([0.0; 4], |sum, (&near, share)| add(sum, near, share));
            }
        }
    }

    /// Works out the glow of a row of cells at pixels `x`, from the rows above and below it.
    fn spread(&mut self, row: usize, x: Range<usize>) {
        self.line.fill([0.0; 4]);
        for near in self.down.widened(row..row + 1) {
            let light = &self.light[near * self.across.cells..][..self.across.cells];
            for (cell, &light) in self.line.iter_mut().zip(light) {
                *cell = add(*cell, light, SPREAD[near + REACH - row]);
            }
        }
        let width = self.across.between.len();
        let [blue, green, red] =
            self.glow.each_mut().map(|glow| &mut glow[row * width..][x.clone()]);
        for (((&(left, right, part), blue), green), red) in
            self.across.between[x].iter().zip(blue).zip(green).zip(red)
        {
            [*blue, *green, *red, _] =
                add(add([0.0; 4], self.line[left], 1.0 - part), self.line[right], part);
        }
    }

    fn compose(&mut self, scaler: &Scaler, y: usize, x: Range<usize>) {
        let (place, count) = (scaler.place(), x.len());
        let start = (place.y.start + y) * scaler.size().0 + place.x.start + x.start;
        let (sharp, out) = (&scaler.pixels()[start..][..count], &mut self.pixels[start..][..count]);
        let (beam, (above, below, part)) = (self.beam[y], self.down.between[y]);
        let rows = |row: usize| {
            self.glow.each_ref().map(|glow| &glow[row * place.x.len() + x.start..][..count])
        };
        let (above, below) = (rows(above), rows(below));
        for at in 0..count {
            let channel = |channel: usize| {
                let direct = (sharp[at] >> (8 * channel) & 0xff) as f32;
                let glow = above[channel][at] * (1.0 - part) + below[channel][at] * part;
                let light = direct * direct * beam + glow;
                level(if light < WHITE { light } else { WHITE }) << (8 * channel)
            };
            out[at] = channel(0) | channel(1) | channel(2);
        }
    }
}

#[inline]
fn add(sum: [f32; 4], light: [f32; 4], share: f32) -> [f32; 4] {
    std::array::from_fn(|channel| sum[channel] + light[channel] * share)
}

/// The beam's strength in each of `height` rows of pixels that show `lines` scan lines.
fn beam(lines: usize, height: usize) -> Vec<f32> {
    let pitch = height as f32 / lines as f32;
    let strength = |y: usize| {
        // Lines that are too close together would beat against the pixels, so alternate rows stand
        // in for them, and more faintly where one row is most of a line.
        let (turn, depth) = if pitch < 2.2 {
            (y as f32 / 2.0, (pitch / 2.0).min(1.0).powi(2))
        } else {
            ((y as f32 + 0.5) / pitch - 0.5, 1.0)
        };
        (CREST + TROUGH) / 2.0 + depth * (CREST - TROUGH) / 2.0 * (turn * TAU).cos()
    };
    (0..height).map(strength).collect()
}

/// The glow's cells in one direction, between the picture's dots and the window's pixels.
#[derive(Default)]
struct Grid {
    dots: usize,
    /// Dots in a cell.
    block: usize,
    cells: usize,
    /// For each pixel, the cells on either side and how far it is towards the second.
    between: Vec<(usize, usize, f32)>,
}

impl Grid {
    fn new(dots: usize, pixels: usize, wanted: usize) -> Self {
        let block = ((dots + wanted / 2) / wanted).max(1);
        let cells = dots.div_ceil(block);
        let between = |pixel: usize| {
            let at = ((pixel as f32 + 0.5) * dots as f32 / (pixels * block) as f32 - 0.5).max(0.0);
            (at as usize, (at as usize + 1).min(cells - 1), at.fract())
        };
        Self { dots, block, cells, between: (0..pixels).map(between).collect() }
    }

    fn cells_under(&self, pixels: &Range<usize>, origin: usize) -> Range<usize> {
        let size = self.between.len() * self.block;
        (pixels.start - origin) * self.dots / size
            ..((pixels.end - origin) * self.dots).div_ceil(size)
    }

    /// These cells and all that their light reaches.
    fn widened(&self, cells: Range<usize>) -> Range<usize> {
        cells.start.saturating_sub(REACH)..(cells.end + REACH).min(self.cells)
    }

    fn pixels_lit_by(&self, cells: Range<usize>) -> Range<usize> {
        let start = self.between.partition_point(|&(_, second, _)| second < cells.start);
        start..self.between.partition_point(|&(first, _, _)| first < cells.end)
    }
}

#[cfg(test)]
mod tests {
    use super::super::scaler::scribble::{self, Display};
    use crate::Random;

    #[test]
    fn following_changes_gives_the_same_as_starting_afresh() {
        let mut random = Random::new(5);
        for size in [(200, 150), (333, 170), (90, 200), (3, 2)] {
            let mut display = Display::new(true);
            for (columns, rows) in [(100, 75), (451, 251), (2, 1)] {
                let mut picture = scribble::blank(columns, rows);
                // What a display would hold that was sent only the damage.
                let mut copy = display.show(&picture, size).pixels().to_vec();
                for _ in 0..4 {
                    (0..3).for_each(|_| scribble::on(&mut picture, &mut random));
                    let scaled = display.show(&picture, size);
                    for area in scaled.damage() {
                        for (y, row) in area.y.clone().zip(area.rows(scaled.pixels(), size.0)) {
                            copy[y * size.0..][area.x.clone()].copy_from_slice(row);
                        }
                    }
                }
                let mut fresh = Display::new(true);
                assert!(
                    copy == fresh.show(&picture, size).pixels(),
                    "{columns}x{rows} in {size:?}"
                );
            }
        }
    }

    #[test]
    fn each_scan_line_shows_and_light_spills_a_little_way() {
        let mut picture = scribble::blank(80, 50);
        picture.pixels.chunks_mut(80).for_each(|row| row[..40].fill(2));
        let mut display = Display::new(true);
        let scaled = display.show(&picture, (200, 150));
        let column: Vec<u32> = scaled.pixels().iter().skip(50).step_by(200).copied().collect();
        assert_eq!(column.windows(3).filter(|rows| rows[1] > rows[0].max(rows[2])).count(), 50);
        let row = &scaled.pixels()[75 * 200..][..200];
        assert!(row[99] > row[101] && row[101] > row[108] && row[108] > 0 && row[120] == 0);
        assert!(scaled.pixels().iter().all(|pixel| pixel & 0xff_00ff == 0), "green stays green");
    }
}
