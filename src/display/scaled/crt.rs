//! The look of a picture tube: bowed scan lines with dark gaps, glowing behind rounded glass.
//!
//! The picture is scaled to straight scan lines as wide as the glass. Those are narrowed, their
//! glow is worked out, and each pixel then takes its light from the two lines nearest to it. Every
//! step redoes only what the one before it changed. The shadow mask and afterglow are not modelled.

use super::{
    Area, INSIDE_BORDER, Layout, Scaler, SourcePicture,
    glass::{Rim, TubeFace, half},
    glow::Glow,
    light::{self, FULL, Planes, SHIFTS},
};
use crate::hardware::vectors::Vectors;
use std::{iter::zip, ops::Range};

/// The share of the glass's width and height that the beam sweeps. The rest has room for the glow.
const SWEPT: f32 = 0.94;
/// Pixels that are worked out together. The curve is so gentle that they share their sources.
const BLOCK: usize = 8;

pub(super) struct Crt {
    glass: TubeFace,
    place: Area,
    /// The host's pixels, and how many are in a row.
    pixels: Vec<u32>,
    stride: usize,
    straight: Scaler,
    /// The scan lines, narrowed. They are a whole number of blocks wide.
    lines: Planes,
    glow: Glow,
    beam: Beam,
    /// [`TubeFace::lines_per_row`] for each column.
    lines_per_row: Vec<f32>,
    /// The stretches of each row of pixels.
    stretches: Vec<Vec<Stretch>>,
    rims: Vec<Rim>,
    /// A straight line's light with dark pixels at both ends.
    padded: [Vec<f32>; 3],
    /// For each pixel of a stretch, its shares of the upper line, the lower line and the lower glow.
    shares: [Vec<f32>; 3],
    vectors: Vectors,
    is_drawn: bool,
    /// The last update's changes: to the glow's patches, and to the host's pixels.
    patches: Vec<Area>,
    damage: Vec<Area>,
}

impl Crt {
    pub fn new(Layout { size, place, dots, sweep }: &Layout, vectors: Vectors) -> Self {
        let (width, height) = (place.x.len(), place.y.len());
        let filled = Area::whole(width, height).shrunk(SWEPT * INSIDE_BORDER);
        let real_lines = if sweep.doubled { 2 * dots.1 } else { dots.1 };
        let picture_lines = real_lines.min(filled.y.len());
        let margin = (picture_lines as f32 * (1.0 / (SWEPT * INSIDE_BORDER) - 1.0) / 2.0).round();
        let glass = TubeFace { width, height, lines: picture_lines + 2 * margin as usize };
        let picture = Area::centred((filled.x.len(), picture_lines), width, glass.lines);
        let straight = Scaler::new(width, glass.lines, picture)
            .with_border(&Area::whole(width, glass.lines).shrunk(SWEPT), sweep.border)
            .with_vectors(vectors);
        let blocks_wide = width.next_multiple_of(BLOCK);
        let glow = Glow::new(glass, blocks_wide);
        let lines_per_row: Vec<_> =
            (0..blocks_wide).map(|x| glass.lines_per_row(x as f32 + 0.5)).collect();
        let stretches = |y| Stretch::all_in_row(y, glass, &lines_per_row, glow.patches_per_line());
        Self {
            glass,
            place: place.clone(),
            pixels: vec![0; size.0 * size.1],
            stride: size.0,
            straight,
            lines: Planes::new(blocks_wide, glass.lines),
            stretches: (0..height).map(stretches).collect(),
            glow,
            beam: Beam::new(real_lines, glass.pitch()),
            lines_per_row,
            rims: (0..height).map(|y| glass.rim(y)).collect(),
            padded: [(); 3].map(|()| vec![0.0; width + 2 * padding(width)]),
            shares: [(); 3].map(|()| vec![0.0; blocks_wide]),
            vectors,
            is_drawn: false,
            patches: Vec::new(),
            damage: Vec::new(),
        }
    }

    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// The picture's pixel that a host's pixel shows.
    pub fn source_at(&self, x: usize, y: usize) -> Option<(usize, usize)> {
        let (x, y) = (x.checked_sub(self.place.x.start)?, y.checked_sub(self.place.y.start)?);
        let on_glass = x < self.glass.width && y < self.glass.height;
        let (x, line) = self.glass.straighten(x as f32 + 0.5, y as f32 + 0.5);
        self.straight.source_at(x, line).filter(|_| on_glass)
    }

    /// Follows the `changed` areas of `picture`, and gives the pixels that may have changed.
    pub fn update(&mut self, picture: SourcePicture, changed: &[Area]) -> &[Area] {
        self.straight.update(picture, changed);
        self.vectors.run(
            #[inline(always)]
            || self.redo(),
        );
        &self.damage
    }

    #[inline(always)]
    fn redo(&mut self) {
        let glass = self.glass;
        let changed = match std::mem::replace(&mut self.is_drawn, true) {
            true => self.straight.damage().to_vec(),
            false => vec![Area::whole(glass.width, glass.lines)],
        };
        self.patches.clear();
        for Area { x, y } in changed {
            let area = Area { x: whole_blocks(glass.columns_showing(&x, &y)), y };
            for line in area.y.clone() {
                self.narrow(line, area.x.clone());
            }
            Area::append(&mut self.patches, self.glow.gather(&self.lines, &area));
        }
        let mut damage = std::mem::take(&mut self.damage);
        damage.clear();
        for patches in &self.patches {
            let Area { x, y: lines } = self.glow.spread(patches);
            let x = whole_blocks(x);
            Area::append(&mut damage, Area { y: glass.rows_showing(&x, &lines), x });
        }
        for area in &mut damage {
            area.x.end = area.x.end.min(glass.width);
            for y in area.y.clone() {
                self.compose(y, area.x.clone());
                self.shade_rim(y, area.x.clone());
            }
            *area = area.within(&self.place);
        }
        self.damage = damage;
    }

    /// Works out columns `x` of a narrowed scan line. Three pixels are blended by a bell curve, which
    /// is as soft at one offset as at another; blending two would leave sharp and blurred bands.
    #[inline(always)]
    fn narrow(&mut self, line: usize, x: Range<usize>) {
        let (width, padding) = (self.glass.width, padding(self.glass.width));
        let stretch = self.glass.stretch_of_line(line as f32 + 0.5);
        let source = |x: f32| half(width) + (x - half(width)) * stretch;
        let needed = (source(x.start as f32) - 3.0) as usize..(source(x.end as f32) + 3.0) as usize;
        let needed = needed.start.min(width)..needed.end.min(width);
        let pixels = &self.straight.pixels()[line * width..][needed.clone()];
        for (padded, shift) in self.padded.iter_mut().zip(SHIFTS) {
            for (light, &pixel) in padded[padding..][needed.clone()].iter_mut().zip(pixels) {
                *light = light::of(pixel, shift);
            }
        }
        let mut narrowed = self.lines.channels_mut(line);
        for left in x.step_by(BLOCK) {
            let first = source(left as i32 as f32 + half(BLOCK)) - half(BLOCK) + padding as f32;
            let nearest = (first + 0.5) as i32;
            let [mut before, mut middle, mut after] = [[0.0; BLOCK]; 3];
            for lane in 0..BLOCK {
                let drift = (lane as f32 + 0.5 - half(BLOCK)) * (stretch - 1.0);
                let offset = first - nearest as f32 + drift;
                before[lane] = (0.5 - offset).powi(2) * 0.5;
                middle[lane] = 0.75 - offset.powi(2);
                after[lane] = (0.5 + offset).powi(2) * 0.5;
            }
            for (narrowed, padded) in narrowed.iter_mut().zip(&self.padded) {
                let near = &padded[nearest as usize - 1..][..BLOCK + 2];
                let mut block = [0; BLOCK];
                for lane in 0..BLOCK {
                    block[lane] = light::stored(
                        near[lane] * before[lane]
                            + near[lane + 1] * middle[lane]
                            + near[lane + 2] * after[lane],
                    );
                }
                narrowed[left..][..BLOCK].copy_from_slice(&block);
            }
        }
    }

    /// Works out columns `x` of a row of pixels. The loops zip, since with an index to check the
    /// compiler leaves the last block of each stretch to scalar code.
    #[inline(always)]
    fn compose(&mut self, y: usize, x: Range<usize>) {
        let from_middle = y as f32 + 0.5 - half(self.glass.height);
        let (middle_line, per_patch) = (half(self.glass.lines), self.glow.patches_per_line());
        let (beam, lines, glow) = (self.beam, &self.lines, &self.glow.light);
        let [from_upper, from_lower, from_below] = &mut self.shares;
        let row = &mut self.pixels[(self.place.y.start + y) * self.stride + self.place.x.start..];
        for &Stretch { x: ref whole, upper, above } in &self.stretches[y] {
            let x = whole.start.max(x.start)..whole.end.min(x.end);
            if x.is_empty() {
                continue;
            }
            let (upper_middle, above_middle) = (upper as f32 + 0.5, above as f32 + 0.5);
            let shares = zip(zip(&mut *from_upper, &mut *from_lower), &mut *from_below);
            for (((upper, lower), below), lines_per_row) in
                zip(shares, &self.lines_per_row[x.clone()])
            {
                let line = middle_line + from_middle * lines_per_row;
                (*upper, *lower) = beam.shares(line - upper_middle);
                *below = unit(line * per_patch - above_middle);
            }
            let shares = zip(zip(&*from_upper, &*from_lower), &*from_below);
            let sources = zip(lines.pairs(upper, &x), glow.pairs(above, &x));
            for ((pixel, shares), (lines, glow)) in zip(zip(&mut row[x.clone()], shares), sources) {
                let ((from_upper, from_lower), from_below) = shares;
                *pixel = 0;
                for channel in 0..3 {
                    let ([upper, lower], [above, below]) = (lines[channel], glow[channel]);
                    let direct = upper * from_upper + lower * from_lower;
                    let light = direct + above + (below - above) * from_below;
                    *pixel |= light::level(at_most(light, FULL)) << SHIFTS[channel];
                }
            }
        }
    }

    /// Darkens the rim in columns `x` of a composed row, and makes what is off the glass black.
    fn shade_rim(&mut self, y: usize, x: Range<usize>) {
        let (Rim { outside, shades }, width) = (&self.rims[y], self.glass.width);
        let row = &mut self.pixels[(self.place.y.start + y) * self.stride + self.place.x.start..];
        for (from_edge, &shade) in (*outside..).zip(shades) {
            for column in [from_edge, width - 1 - from_edge].into_iter().filter(|at| x.contains(at))
            {
                let shaded = |level: u8| ((u16::from(level) * u16::from(shade)) >> 8) as u8;
                row[column] = u32::from_le_bytes(row[column].to_le_bytes().map(shaded));
            }
        }
        row[..*outside].fill(0);
        row[width - outside..width].fill(0);
    }
}

/// Whole blocks of a row of pixels that lie between the same two scan lines and rows of glow.
struct Stretch {
    x: Range<usize>,
    /// The scan line above them, and the row of glow.
    upper: usize,
    above: usize,
}

impl Stretch {
    fn all_in_row(y: usize, glass: TubeFace, lines_per_row: &[f32], per_patch: f32) -> Vec<Self> {
        let from_middle = y as f32 + 0.5 - half(glass.height);
        let mut stretches: Vec<Self> = Vec::new();
        for left in (0..lines_per_row.len()).step_by(BLOCK) {
            let line = half(glass.lines) + from_middle * lines_per_row[left + BLOCK / 2];
            let (upper, above) = (middle_before(line), middle_before(line * per_patch));
            match stretches.last_mut() {
                Some(last) if (last.upper, last.above) == (upper, above) => last.x.end += BLOCK,
                _ => stretches.push(Self { x: left..left + BLOCK, upper, above }),
            }
        }
        stretches
    }
}

/// How the beam's strength varies from one scan line to the next.
#[derive(Clone, Copy)]
struct Beam {
    /// The beam's strength in the middle of a scan line, and halfway between two lines.
    crest: f32,
    trough: f32,
    pitch: f32,
}

impl Beam {
    fn new(lines: usize, pitch: f32) -> Self {
        // The spot has one size, so the fewer the lines, the darker the gaps between them.
        let real_depth = (1.3 - lines as f32 / 600.0).clamp(0.3, 0.92);
        // Two rows of pixels are the fewest that can show a line and a gap, and they beat with it.
        let depth = real_depth * if pitch > 2.0 { unit((pitch - 1.4) / 1.6) } else { 0.0 };
        Self { crest: 1.0 + 0.35 * depth, trough: 1.0 - depth, pitch }
    }

    /// How much of two lines' light a pixel gets, `way` from the middle of one to that of the next.
    #[inline(always)]
    fn shares(self, way: f32) -> (f32, f32) {
        let from_gap = way - 0.5;
        // A cubic that is within 1% of a cosine, from 0 in the gap to 1 on a line.
        let (depth, distance) = (self.crest - self.trough, at_most(from_gap.abs(), 0.5));
        let strength = self.trough + distance * distance * (12.0 * depth - 16.0 * depth * distance);
        let lower = strength * unit(from_gap * self.pitch + 0.5);
        (strength - lower, lower)
    }
}

/// Enough dark pixels that the widest stretch of a line, to the end of its last block, stays in the
/// buffer.
fn padding(width: usize) -> usize {
    width / 32 + 2 * BLOCK
}

fn whole_blocks(x: Range<usize>) -> Range<usize> {
    x.start / BLOCK * BLOCK..x.end.next_multiple_of(BLOCK)
}

/// The last line or row whose middle comes before `at`, or the first of all.
#[inline(always)]
fn middle_before(at: f32) -> usize {
    (at - 0.5) as u32 as usize
}

/// One instruction, where `min` needs three to treat NaN as it promises.
#[inline(always)]
fn at_most(value: f32, limit: f32) -> f32 {
    if value < limit { value } else { limit }
}

/// Clamps to 0..=1.
#[inline(always)]
fn unit(value: f32) -> f32 {
    at_most(if value > 0.0 { value } else { 0.0 }, 1.0)
}
