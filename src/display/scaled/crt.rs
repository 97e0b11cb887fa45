//! The look of a picture tube: bowed scan lines with dark gaps, glowing behind rounded glass.
//!
//! The picture is scaled to straight scan lines as wide as the glass. Those are narrowed, their
//! glow is worked out, and each pixel then takes its light from the two lines nearest to it. Every
//! step redoes only what the one before it changed. The shadow mask and afterglow are not modelled.

use super::{
    Area, INSIDE_BORDER, Layout, Scaler, SourcePicture,
    block::{Block, for_blocks},
    glass::{Rim, TubeFace, half},
    glow::Glow,
    lanes::{LANES, Lanes},
    light::{self, FULL, Planes, each_channel},
};
use crate::hardware::vectors::Vectors;
use std::ops::Range;

/// The share of the glass's width and height that the beam sweeps. The rest has room for the glow.
const SWEPT: f32 = 0.94;
/// Pixels that are worked out together. The curve is so gentle that they share their sources.
const BLOCK: usize = LANES;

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
        let unpadded = padding + needed.start..padding + needed.end;
        for (channel, padded) in self.padded.iter_mut().enumerate() {
            let light = &mut padded[unpadded.clone()];
            for_blocks!(block in 0..pixels.len() => {
                block.store(light, light::of(block.load(pixels), channel).to_f32());
            });
        }
        let padded = each_channel!(channel => &self.padded[channel][..]);
        let narrowed = self.lines.channels_mut(line);
        let drift =
            (Lanes::new([0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5]) - half(BLOCK)) * (stretch - 1.0);
        for_blocks!(block in x => {
            let centre = source(block.start as i32 as f32 + half(BLOCK));
            let first = centre - half(BLOCK) + padding as f32;
            let nearest = (first + 0.5) as i32;
            let (offset, nearest) = (first - nearest as f32 + drift, nearest as usize);
            let before = (0.5 - offset).squared() * 0.5;
            let middle = 0.75 - offset.squared();
            let after = (0.5 + offset).squared() * 0.5;
            _ = each_channel!(channel => {
                let light = Lanes::new(Block::whole(nearest - 1).load(padded[channel])) * before
                    + Lanes::new(Block::whole(nearest).load(padded[channel])) * middle
                    + Lanes::new(Block::whole(nearest + 1).load(padded[channel])) * after;
                block.store(narrowed[channel], light.to_u16());
            });
        });
    }

    /// Works out columns `x` of a row of pixels.
    #[inline(always)]
    fn compose(&mut self, y: usize, x: Range<usize>) {
        let from_middle = y as f32 + 0.5 - half(self.glass.height);
        let (middle_line, per_patch) = (half(self.glass.lines), self.glow.patches_per_line());
        let (beam, lines_per_row) = (self.beam, self.lines_per_row.as_chunks().0);
        let (lines, glow, count) = (&self.lines, &self.glow.light, lines_per_row.len());
        let row = &mut self.pixels[(self.place.y.start + y) * self.stride + self.place.x.start..]
            [..x.end];
        for &Stretch { x: ref whole, upper, above } in &self.stretches[y] {
            let x = whole.start.max(x.start)..whole.end.min(x.end);
            if x.is_empty() {
                continue;
            }
            let (upper_middle, above_middle) = (upper as f32 + 0.5, above as f32 + 0.5);
            let [upper, lower] = [lines.blocks(upper, count), lines.blocks(upper + 1, count)];
            let [above, below] = [glow.blocks(above, count), glow.blocks(above + 1, count)];
            for_blocks!(block in x => {
                let nth = block.start / BLOCK;
                let line = middle_line + from_middle * Lanes::new(lines_per_row[nth]);
                let (from_upper, from_lower) = beam.shares(line - upper_middle);
                let from_below = (line * per_patch - above_middle).at_least(0.0).at_most(1.0);
                let light = each_channel!(channel => {
                    let direct = Lanes::from_u16(upper[channel][nth]) * from_upper
                        + Lanes::from_u16(lower[channel][nth]) * from_lower;
                    let above = Lanes::from_u16(above[channel][nth]);
                    let below = Lanes::from_u16(below[channel][nth]);
                    (direct + above + (below - above) * from_below).at_most(FULL)
                });
                block.store(row, light::pixels(light));
            });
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
        let depth = real_depth * if pitch > 2.0 { ((pitch - 1.4) / 1.6).min(1.0) } else { 0.0 };
        Self { crest: 1.0 + 0.35 * depth, trough: 1.0 - depth, pitch }
    }

    /// How much of two lines' light a pixel gets, `way` from the middle of one to that of the next.
    #[inline(always)]
    fn shares(self, way: Lanes) -> (Lanes, Lanes) {
        let from_gap = way - 0.5;
        // A cubic that is within 1% of a cosine, from 0 in the gap to 1 on a line.
        let (depth, distance) = (self.crest - self.trough, from_gap.abs().at_most(0.5));
        let strength = self.trough + distance * distance * (12.0 * depth - 16.0 * depth * distance);
        let lower = strength * (from_gap * self.pitch + 0.5).at_least(0.0).at_most(1.0);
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
