//! Fits a picture into any number of pixels, redoing only what has changed.
//!
//! Each pixel gets the mean of the light that falls on it. Whole multiples stay exact, and at any
//! other size every stroke carries the same light, wherever it stands.

use std::ops::Range;

/// A picture tube's width over its height.
pub(crate) const MONITOR_ASPECT: f64 = 4.0 / 3.0;

/// A rectangle of pixels, or of cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Area {
    pub x: Range<usize>,
    pub y: Range<usize>,
}

impl Area {
    pub fn whole(width: usize, height: usize) -> Self {
        Self { x: 0..width, y: 0..height }
    }

    /// The largest area of this `aspect` in the middle of `width` by `height`.
    pub fn letterbox(width: usize, height: usize, aspect: f64) -> Self {
        let fitted = |length: f64| (length.round() as usize).max(1);
        Self::centred(
            (fitted(height as f64 * aspect), fitted(width as f64 / aspect)),
            width,
            height,
        )
    }

    /// An area of `size`, or as much of it as fits, in the middle of `width` by `height`.
    pub fn centred(size: (usize, usize), width: usize, height: usize) -> Self {
        let middle = |wanted: usize, room: usize| {
            let length = wanted.min(room);
            (room - length) / 2..(room + length) / 2
        };
        Self { x: middle(size.0, width), y: middle(size.1, height) }
    }

    /// The same area, counted from the corner of `outer`.
    pub fn within(&self, outer: &Self) -> Self {
        let moved = |range: &Range<usize>, by: usize| range.start + by..range.end + by;
        Self { x: moved(&self.x, outer.x.start), y: moved(&self.y, outer.y.start) }
    }

    /// Its part of each row of a buffer that is `stride` pixels wide.
    pub fn rows<'a, T>(&self, pixels: &'a [T], stride: usize) -> impl Iterator<Item = &'a [T]> {
        self.y.clone().map(move |y| &pixels[y * stride..][self.x.clone()])
    }

    /// Adds `next` to areas that are listed from the top down, joining it to one that it touches.
    pub fn append(areas: &mut Vec<Self>, next: Self) {
        match areas.last_mut() {
            Some(last) if last.y.end >= next.y.start => {
                last.x = last.x.start.min(next.x.start)..last.x.end.max(next.x.end);
                last.y.end = last.y.end.max(next.y.end);
            }
            _ => areas.push(next),
        }
    }
}

/// A picture to be scaled, as `0x00RRGGBB`.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub pixels: &'a [u32],
    pub width: usize,
    pub height: usize,
}

/// Pixels as `0x00RRGGBB`, with a picture in the middle and black around it.
pub(crate) struct Scaler {
    width: usize,
    height: usize,
    pixels: Vec<u32>,
    place: Area,
    across: Axis,
    down: Axis,
    /// The picture at its new width and its own height.
    widened: Vec<u32>,
    gathered: Vec<u32>,
    light: Light,
    damage: Vec<Area>,
}

impl Scaler {
    /// `place` must lie within `width` by `height`, and not be empty.
    pub fn new(width: usize, height: usize, place: Area) -> Self {
        Self {
            width,
            height,
            pixels: vec![0; width * height],
            place,
            across: Axis::default(),
            down: Axis::default(),
            widened: Vec::new(),
            gathered: vec![0; width],
            light: Light([(); 3].map(|()| vec![0.0; width])),
            damage: Vec::new(),
        }
    }

    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// Where the picture is.
    pub fn place(&self) -> &Area {
        &self.place
    }

    /// What the last update may have changed, from the top down.
    pub fn damage(&self) -> &[Area] {
        &self.damage
    }

    /// `changed` lists, from the top down, where `source` differs from the last one of its size.
    pub fn update(&mut self, source: Source, changed: &[Area]) {
        let whole = [Area::whole(source.width, source.height)];
        let resized = (source.width, source.height) != (self.across.from, self.down.from);
        if resized {
            self.across = Axis::new(source.width, self.place.x.len());
            self.down = Axis::new(source.height, self.place.y.len());
            self.widened = vec![0; source.height * self.place.x.len()];
        }
        let mut damage = std::mem::take(&mut self.damage);
        damage.clear();
        for area in if resized { &whole } else { changed } {
            let x = self.across.reach(area.x.clone());
            area.y.clone().for_each(|y| self.widen(source, y, x.clone()));
            Area::append(&mut damage, Area { x, y: self.down.reach(area.y.clone()) });
        }
        for area in &mut damage {
            if !self.down.is_identity() {
                area.y.clone().for_each(|y| self.heighten(y, area.x.clone()));
            }
            *area = area.within(&self.place);
        }
        self.damage = damage;
    }

    /// Works out columns `x` of the picture's row `y` at the new width.
    fn widen(&mut self, source: Source, y: usize, x: Range<usize>) {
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
        if let [only] = &self.across.taps[..] {
            return gather(row, &only.sources[x], out);
        }
        let gathered = &mut self.gathered[..x.len()];
        for tap in &self.across.taps {
            gather(row, &tap.sources[x.clone()], gathered);
            self.light.add(gathered, tap.shares[x.clone()].iter().copied());
        }
        self.light.take(out);
    }

    /// Works out columns `x` of row `y` of the scaled picture.
    fn heighten(&mut self, y: usize, x: Range<usize>) {
        let out = &mut self.pixels[(self.place.y.start + y) * self.width + self.place.x.start..]
            [x.clone()];
        for tap in &self.down.taps {
            let row = &self.widened[tap.sources[y] as usize * self.place.x.len()..][x.clone()];
            match tap.shares[y] {
                1.0 => return out.copy_from_slice(row),
                0.0 => {}
                share => self.light.add(row, std::iter::repeat_n(share, row.len())),
            }
        }
        self.light.take(out);
    }
}

fn gather(colours: &[u32], sources: &[u32], out: &mut [u32]) {
    for (pixel, &source) in out.iter_mut().zip(sources) {
        *pixel = colours[source as usize];
    }
}

/// How `from` pixels become `to` pixels in one direction.
#[derive(Default)]
struct Axis {
    from: usize,
    to: usize,
    /// The first source of every new pixel, then the second, and so on.
    taps: Vec<Tap>,
}

struct Tap {
    sources: Vec<u32>,
    shares: Vec<f32>,
}

impl Axis {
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

    /// The new pixels that these old ones fall on.
    fn reach(&self, old: Range<usize>) -> Range<usize> {
        old.start * self.to / self.from..(old.end * self.to).div_ceil(self.from)
    }

    /// The old pixels that fall on these new ones.
    fn sources(&self, new: Range<usize>) -> Range<usize> {
        new.start * self.from / self.to..(new.end * self.from).div_ceil(self.to)
    }
}

/// Sums of blue, green and red light along a row. Light is taken as the square of a channel, which
/// is close to a monitor's curve and lets these loops become vector instructions.
struct Light([Vec<f32>; 3]);

impl Light {
    fn add(&mut self, pixels: &[u32], shares: impl Iterator<Item = f32> + Clone) {
        for (sums, shift) in self.0.iter_mut().zip([0, 8, 16]) {
            for ((sum, pixel), share) in sums.iter_mut().zip(pixels).zip(shares.clone()) {
                let level = (pixel >> shift & 0xff) as f32;
                *sum += level * level * share;
            }
        }
    }

    /// Turns the sums into pixels, and starts again from darkness.
    fn take(&mut self, pixels: &mut [u32]) {
        let [blue, green, red] = self.0.each_mut().map(|sums| &mut sums[..pixels.len()]);
        for (((pixel, blue), green), red) in pixels.iter_mut().zip(&*blue).zip(&*green).zip(&*red) {
            *pixel = level(*red) << 16 | level(*green) << 8 | level(*blue);
        }
        [blue, green, red].into_iter().for_each(|sums| sums.fill(0.0));
    }
}

/// The channel value that gives this much light, up to 255 squared.
#[inline]
pub(super) fn level(light: f32) -> u32 {
    /// Adding 2^23 leaves the rounded number in the low bits, without a cast's range checks.
    const ROUND: f32 = 8_388_608.0;
    (light.sqrt() + ROUND).to_bits() & 0xff
}

/// Random changes to a picture, for tests of what is redrawn.
#[cfg(test)]
pub(crate) mod scribble {
    use crate::{
        Random,
        hardware::{
            Colouring, Frame, Picture, Screen,
            colour::STANDARD_COLOURS,
            raster::{Moment, Rasteriser},
        },
        host::scaled::ScaledPicture,
    };

    /// A scaled picture and what feeds it.
    pub struct Display(pub ScaledPicture, Rasteriser);

    impl Display {
        pub fn new(crt: bool) -> Self {
            Self(ScaledPicture::new(crt), Rasteriser::default())
        }

        pub fn show(&mut self, picture: &Picture, size: (usize, usize)) -> &ScaledPicture {
            let screen = Screen::new(1, 1, Colouring::Blinking);
            let frame = Frame { graphics: Some(picture), ..Frame::of_text(&screen) };
            self.0.update(&self.1.render(&frame, Moment::Lit), size, super::MONITOR_ASPECT);
            &self.0
        }
    }

    pub fn blank(width: usize, height: usize) -> Picture {
        let mut picture = Picture::new(width, height);
        picture.palette[..16].copy_from_slice(&STANDARD_COLOURS);
        picture
    }

    /// Fills a small rectangle with noise, or now and then changes the palette.
    pub fn on(picture: &mut Picture, random: &mut Random) {
        let mut below = |limit: usize| random.below(limit as u32) as usize;
        if below(12) == 0 {
            return picture.palette.swap(below(16), below(16));
        }
        let (left, top) = (below(picture.width), below(picture.height));
        let right = (left + 1 + below(30)).min(picture.width);
        for y in top..(top + 1 + below(20)).min(picture.height) {
            picture.pixels[y * picture.width..][left..right].fill_with(|| below(16) as u8);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{scribble::Display, *};
    use crate::{Random, hardware::Picture};

    /// One channel of one pixel of the scaled picture, straight from the definition.
    fn plain(picture: &Picture, place: &Area, x: usize, y: usize, shift: u32) -> f64 {
        let covered = |new: usize, to: usize, from: usize| {
            let edge = |at: usize| (at * from) as f64 / to as f64;
            let (start, end) = (edge(new), edge(new + 1));
            (start as usize..end.ceil() as usize).map(move |old| {
                (old, (end.min(old as f64 + 1.0) - start.max(old as f64)) / (end - start))
            })
        };
        let mut light = 0.0;
        for (row, tall) in covered(y, place.y.len(), picture.height) {
            for (column, wide) in covered(x, place.x.len(), picture.width) {
                let colour = picture.palette[picture.pixels[row * picture.width + column] as usize];
                light += f64::from(colour.0 >> shift & 0xff).powi(2) * tall * wide;
            }
        }
        light.sqrt()
    }

    #[test]
    fn changes_give_the_mean_light_and_stay_inside_the_damage() {
        let mut random = Random::new(1);
        let sizes = [(64, 48), (128, 96), (64, 90), (101, 70), (150, 48), (23, 31), (1, 1), (2, 9)];
        for (width, height) in sizes {
            let mut display = Display::new(false);
            display.show(&scribble::blank(1, 1), (width, height));
            for (columns, rows) in [(64, 48), (75, 40), (32, 48), (64, 20), (1, 1)] {
                let mut picture = scribble::blank(columns, rows);
                for _ in 0..12 {
                    scribble::on(&mut picture, &mut random);
                    let before = display.0.pixels().to_vec();
                    let scaled = display.show(&picture, (width, height));
                    for (at, _) in
                        before.iter().enumerate().filter(|&(at, &old)| scaled.pixels()[at] != old)
                    {
                        let holds = |area: &Area| {
                            area.x.contains(&(at % width)) && area.y.contains(&(at / width))
                        };
                        assert!(scaled.damage().iter().any(holds));
                    }
                }
                let place = display.0.place();
                for (y, row) in place.rows(display.0.pixels(), width).enumerate() {
                    for (x, pixel) in row.iter().enumerate() {
                        for shift in [0, 8, 16] {
                            let expected = plain(&picture, place, x, y, shift);
                            assert!((f64::from(pixel >> shift & 0xff) - expected).abs() < 1.01);
                        }
                    }
                }
            }
        }
    }

    #[test]
    fn every_stroke_carries_the_same_light_at_a_fractional_size() {
        let mut picture = scribble::blank(720, 4);
        picture.pixels.iter_mut().skip(4).step_by(9).for_each(|pixel| *pixel = 15);
        let mut display = Display::new(false);
        let row = &display.show(&picture, (1000, 750)).pixels()[..1000];
        let strokes = row.split(|&pixel| pixel == 0).filter(|run| !run.is_empty());
        let light = |pixel: &u32| (f64::from(pixel & 0xff) / 255.0).powi(2);
        let widths: Vec<f64> = strokes.map(|run| run.iter().map(light).sum()).collect();
        assert_eq!(widths.len(), 80);
        assert!(widths.iter().all(|width| (width - 1000.0 / 720.0).abs() < 0.01), "{widths:?}");
    }

    #[test]
    fn a_small_change_does_small_damage() {
        let mut picture = scribble::blank(640, 480);
        let mut display = Display::new(false);
        let mut damage = |picture: &Picture| display.show(picture, (1480, 960)).damage().to_vec();
        assert_eq!(damage(&picture), [Area { x: 100..1380, y: 0..960 }]);
        assert_eq!(damage(&picture), []);
        picture.pixels[10 * 640 + 17] = 1;
        let [Area { x, y }] = &damage(&picture)[..] else { panic!("one change is one area") };
        assert!(x.contains(&134) && *y == (20..22));
    }
}
