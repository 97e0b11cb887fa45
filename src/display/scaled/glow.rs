//! Light that spreads in the glass. It is smooth, so it is worked out on a coarse grid of patches.

use super::{
    Area,
    block::{Block, for_blocks},
    glass::TubeFace,
    lanes::{LANES, Lanes},
    light::Planes,
};
use std::ops::Range;

/// About how many patches the face's longer side has.
const PATCHES: f32 = 210.0;
/// How light spreads from a patch: a tight core on a wide skirt.
const SPREAD: [f32; 11] =
    [0.002, 0.008, 0.024, 0.066, 0.21, 0.38, 0.21, 0.066, 0.024, 0.008, 0.002];
const REACH: usize = SPREAD.len() / 2;
/// The share of the beam's light that is spread.
const STRENGTH: f32 = 0.13;
/// Room light on unlit glass, which is what shows its outline.
const AMBIENT: f32 = 15.0 * 15.0;

pub(super) struct Glow {
    /// A patch's width in pixels.
    patch_width: usize,
    /// A patch's height in scan lines.
    patch_height: usize,
    columns: usize,
    rows: usize,
    /// The light that falls on each patch. Each row has `REACH` dark patches at both ends.
    patches: Planes,
    /// The glow in each row of patches, for every column of pixels.
    pub light: Planes,
    width: usize,
    /// Across a patch, each pixel's share of the patch before it and of the one after it.
    ramps: Vec<[Lanes; 2]>,
    scratch: [Vec<f32>; 2],
    /// A row of glow in the making, with room for what its last patch spills.
    ramped: Vec<u16>,
}

impl Glow {
    /// `width` is that of the lines that it will be given.
    pub fn new(glass: TubeFace, width: usize) -> Self {
        let side = glass.width.max(glass.height) as f32 / PATCHES;
        let [patch_width, patch_height] =
            [side, side / glass.pitch()].map(|size| (size.round() as usize).max(1));
        let (columns, rows) = (width.div_ceil(patch_width), glass.lines.div_ceil(patch_height));
        let ramps = |start: usize| {
            let from_middle =
                |lane: usize| ((start + lane) as f32 + 0.5) / patch_width as f32 - 0.5;
            [-1.0, 1.0]
                .map(|side| (side * Lanes::new(std::array::from_fn(from_middle))).at_least(0.0))
        };
        Self {
            patch_width,
            patch_height,
            columns,
            rows,
            patches: Planes::new(columns + 2 * REACH, rows),
            light: Planes::new(width, rows),
            width,
            ramps: (0..patch_width).step_by(LANES).map(ramps).collect(),
            scratch: [(); 2].map(|()| vec![0.0; width + 2 * REACH]),
            ramped: vec![0; columns * patch_width + LANES],
        }
    }

    pub fn patches_per_line(&self) -> f32 {
        1.0 / self.patch_height as f32
    }

    /// Takes in a changed area of the scan lines, and gives the patches whose glow changes.
    #[inline(always)]
    pub fn gather(&mut self, lines: &Planes, area: &Area) -> Area {
        let (width, height) = (self.patch_width, self.patch_height);
        let columns = area.x.start / width..area.x.end.div_ceil(width);
        let rows = area.y.start / height..area.y.end.div_ceil(height);
        let x = columns.start * width..(columns.end * width).min(self.width);
        let share = STRENGTH / (width * height) as f32;
        let [sums, totals] = &mut self.scratch;
        let (sums, totals) = (&mut sums[..x.len()], &mut totals[..columns.len()]);
        for row in rows.clone() {
            for channel in 0..3 {
                sums.fill(0.0);
                for line in row * height..((row + 1) * height).min(lines.rows) {
                    add(sums, &lines.row(line, channel)[x.start..], share);
                }
                add_up_patches(sums, width, totals);
                let patches =
                    &mut self.patches.channels_mut(row)[channel][REACH..][columns.clone()];
                for_blocks!(block in 0..patches.len() => {
                    block.store(patches, Lanes::new(block.load(totals)).to_u16());
                });
            }
        }
        Area { x: widened(columns, REACH, self.columns), y: widened(rows, REACH, self.rows) }
    }

    /// Works out the glow of these patches, and gives the pixels and scan lines that show it.
    #[inline(always)]
    pub fn spread(&mut self, patches: &Area) -> Area {
        // A pixel lies between the middles of two patches, so it shows a neighbour's glow too.
        let lit = widened(patches.x.clone(), 1, self.columns);
        let x = lit.start * self.patch_width..(lit.end * self.patch_width).min(self.width);
        let columns = widened(lit.clone(), 1, self.columns);
        let [down, across] = &mut self.scratch;
        for row in patches.y.clone() {
            for channel in 0..3 {
                let down = &mut down[..columns.len() + 2 * REACH];
                down.fill(0.0);
                for near in widened(row..row + 1, REACH, self.rows) {
                    let light = &self.patches.row(near, channel)[columns.start..];
                    add(down, light, SPREAD[near + REACH - row]);
                }
                // Shifted by one, so that the first patch has a dark neighbour.
                let spread = &mut across[1..][columns.clone()];
                for_blocks!(block in 0..spread.len() => {
                    let mut sum = Lanes::splat(AMBIENT);
                    #[allow(clippy::needless_range_loop, reason = "`enumerate` is a call in the page")]
                    for offset in 0..SPREAD.len() {
                        sum = sum + Lanes::new(block.shifted(offset).load(down)) * SPREAD[offset];
                    }
                    block.store(spread, sum.to_f32());
                });
                // Each patch is written as whole vectors. The next patch's first overwrites the excess.
                let (near, ramped) = (&across[lit.start..lit.end + 2], &mut self.ramped[..]);
                for (nth, &[before, after]) in self.ramps.iter().enumerate().rev() {
                    for patch in 0..lit.len() {
                        let (left, own, right) = (near[patch], near[patch + 1], near[patch + 2]);
                        let light = own + (left - own) * before + (right - own) * after;
                        Block::whole(patch * self.patch_width + nth * LANES)
                            .store(ramped, light.to_u16());
                    }
                }
                self.light.channels_mut(row)[channel][x.clone()]
                    .copy_from_slice(&self.ramped[..x.len()]);
            }
        }
        let rows = widened(patches.y.clone(), 1, self.rows);
        Area { x, y: rows.start * self.patch_height..rows.end * self.patch_height }
    }
}

#[inline(always)]
fn add(sums: &mut [f32], light: &[u16], share: f32) {
    for_blocks!(block in 0..sums.len() => {
        let sum = Lanes::new(block.load(sums)) + Lanes::from_u16(block.load(light)) * share;
        block.store(sums, sum.to_f32());
    });
}

/// Iterators would be calls here in a build for size.
#[inline(always)]
fn add_up_patches(light: &[f32], width: usize, totals: &mut [f32]) {
    let (mut x, mut patch) = (0, 0);
    while patch < totals.len() {
        let end = if x + width < light.len() { x + width } else { light.len() };
        let mut total = 0.0;
        while x < end {
            total += light[x];
            x += 1;
        }
        totals[patch] = total;
        patch += 1;
    }
}

fn widened(range: Range<usize>, by: usize, limit: usize) -> Range<usize> {
    range.start.saturating_sub(by)..(range.end + by).min(limit)
}
