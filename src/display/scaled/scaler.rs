//! Fits a picture into any number of pixels, redoing only what has changed.
//!
//! Each pixel gets the mean of the light that falls on it. Whole multiples stay exact, and at any
//! other size every stroke carries the same light, wherever it stands.

use super::{
    Area,
    gather::gather,
    light::{self, Shares, Sums},
};
use crate::hardware::{colour::Rgb, vectors::Vectors};
use std::ops::Range;

/// A picture to be scaled, as `0x00RRGGBB`.
#[derive(Clone, Copy)]
pub(crate) struct SourcePicture<'a> {
    pub pixels: &'a [u32],
    pub width: usize,
    pub height: usize,
}

/// Pixels as `0x00RRGGBB`, with a picture in the middle and black around it.
pub(crate) struct Scaler {
    width: usize,
    pixels: Vec<u32>,
    place: Area,
    across: Resampling,
    down: Resampling,
    /// The picture at its new width and its own height.
    widened: Vec<u32>,
    gathered: [Vec<u32>; 2],
    light: Sums,
    vectors: Vectors,
    damage: Vec<Area>,
}

impl Scaler {
    /// `place` must lie within `width` by `height`, and not be empty.
    pub fn new(width: usize, height: usize, place: Area) -> Self {
        Self {
            width,
            pixels: vec![0; width * height],
            place,
            across: Resampling::default(),
            down: Resampling::default(),
            widened: Vec::new(),
            gathered: [vec![0; width], vec![0; width]],
            light: Sums::new(width),
            vectors: Vectors::widest(),
            damage: Vec::new(),
        }
    }

    pub(super) fn with_vectors(self, vectors: Vectors) -> Self {
        Self { vectors, ..self }
    }

    /// Paints `outer`, which holds the picture's place, before the first update.
    pub(super) fn with_border(mut self, outer: &Area, colour: Option<Rgb>) -> Self {
        if let Some(colour) = colour {
            for y in outer.y.clone() {
                self.pixels[y * self.width..][outer.x.clone()].fill(colour.0);
            }
        }
        self
    }

    /// The source's pixel at this point, if the point is on the picture.
    pub fn source_at(&self, x: f32, y: f32) -> Option<(usize, usize)> {
        let along = |at: f32, place: &Range<usize>, axis: &Resampling| {
            let source = (at - place.start as f32) / place.len() as f32 * axis.from as f32;
            (source >= 0.0 && source < axis.from as f32).then_some(source as usize)
        };
        along(x, &self.place.x, &self.across).zip(along(y, &self.place.y, &self.down))
    }

    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// What the last update may have changed, from the top down.
    pub fn damage(&self) -> &[Area] {
        &self.damage
    }

    /// `changed` lists, from the top down, where `source` differs from the last one of its size.
    pub fn update(&mut self, source: SourcePicture, changed: &[Area]) {
        self.vectors.run(
            #[inline(always)]
            || self.redo(source, changed),
        );
    }

    #[inline(always)]
    fn redo(&mut self, source: SourcePicture, changed: &[Area]) {
        let whole = [Area::whole(source.width, source.height)];
        let resized = (source.width, source.height) != (self.across.from, self.down.from);
        if resized {
            self.across = Resampling::new(source.width, self.place.x.len());
            self.down = Resampling::new(source.height, self.place.y.len());
            self.widened = vec![0; source.height * self.place.x.len()];
        }
        let mut damage = std::mem::take(&mut self.damage);
        damage.clear();
        for area in if resized { &whole } else { changed } {
            let x = self.across.reach(area.x.clone());
            for y in area.y.clone() {
                self.widen(source, y, x.clone());
            }
            Area::append(&mut damage, Area { x, y: self.down.reach(area.y.clone()) });
        }
        for area in &mut damage {
            if !self.down.is_identity() {
                for y in area.y.clone() {
                    self.heighten(y, area.x.clone());
                }
            }
            *area = area.within(&self.place);
        }
        self.damage = damage;
    }

    /// Works out columns `x` of the picture's row `y` at the new width.
    #[inline(always)]
    fn widen(&mut self, source: SourcePicture, y: usize, x: Range<usize>) {
        let row = &source.pixels[y * source.width..][..source.width];
        let out = if self.down.is_identity() {
            &mut self.pixels[(self.place.y.start + y) * self.width + self.place.x.start..]
                [x.clone()]
        } else {
            &mut self.widened[y * self.place.x.len()..][x.clone()]
        };
        if self.across.is_identity() {
            return out.copy_from_slice(&row[x]);
        }
        let [first, second] = &mut self.gathered;
        let (first, second) = (&mut first[..x.len()], &mut second[..x.len()]);
        match &self.across.taps[..] {
            [only] => gather(self.vectors, row, &only.sources[x], out),
            [left, right] => {
                gather(self.vectors, row, &left.sources[x.clone()], first);
                gather(self.vectors, row, &right.sources[x.clone()], second);
                light::mix(first, second, Shares::Each(&left.shares[x]), out);
            }
            taps => {
                for tap in taps {
                    gather(self.vectors, row, &tap.sources[x.clone()], first);
                    self.light.add(first, Shares::Each(&tap.shares[x.clone()]));
                }
                self.light.take(out);
            }
        }
    }

    /// Works out columns `x` of row `y` of the scaled picture.
    #[inline(always)]
    fn heighten(&mut self, y: usize, x: Range<usize>) {
        let out = &mut self.pixels[(self.place.y.start + y) * self.width + self.place.x.start..]
            [x.clone()];
        let row =
            |tap: &Tap| &self.widened[tap.sources[y] as usize * self.place.x.len()..][x.clone()];
        let share = |tap: &Tap| Shares::Same(tap.shares[y]);
        match &self.down.taps[..] {
            [only, ..] if only.shares[y] == 1.0 => out.copy_from_slice(row(only)),
            [upper, lower] => light::mix(row(upper), row(lower), share(upper), out),
            taps => {
                for tap in taps {
                    self.light.add(row(tap), share(tap));
                }
                self.light.take(out);
            }
        }
    }
}

/// How `from` pixels become `to` pixels in one direction.
#[derive(Default)]
struct Resampling {
    from: usize,
    to: usize,
    /// The first source of every new pixel, then the second, and so on.
    taps: Vec<Tap>,
}

struct Tap {
    sources: Vec<u32>,
    shares: Vec<f32>,
}

impl Resampling {
    fn new(from: usize, to: usize) -> Self {
        let mut axis = Self { from, to, taps: Vec::new() };
        let most = (0..to).map(|new| axis.sources(new..new + 1).len()).max().unwrap_or(0);
        for nth in 0..most {
            let tap = |new: usize| {
                let source = new * from / to + nth;
                let end = ((source + 1) * to).min((new + 1) * from);
                let overlap = end.saturating_sub((source * to).max(new * from));
                (source.min(from - 1) as u32, overlap as f32 / from as f32)
            };
            let (sources, shares) = (0..to).map(tap).unzip();
            axis.taps.push(Tap { sources, shares });
        }
        axis
    }

    fn is_identity(&self) -> bool {
        self.from == self.to
    }

    /// The scaled pixels that these source pixels fall on.
    fn reach(&self, old: Range<usize>) -> Range<usize> {
        old.start * self.to / self.from..(old.end * self.to).div_ceil(self.from)
    }

    /// The source pixels that fall on these scaled pixels.
    fn sources(&self, new: Range<usize>) -> Range<usize> {
        new.start * self.from / self.to..(new.end * self.from).div_ceil(self.to)
    }
}
