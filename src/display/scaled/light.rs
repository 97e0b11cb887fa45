//! Arithmetic on light, which is taken as the square of a channel's value. That is close to a
//! monitor's curve, and lets these loops become vector instructions.

use std::{iter::zip, ops::Range};

/// The light of a channel at its brightest.
pub(super) const FULL: f32 = 255.0 * 255.0;
/// Where blue, green and red lie in a pixel.
pub(super) const SHIFTS: [u32; 3] = [0, 8, 16];
/// Adding 2^23 leaves the rounded number in the low bits, without a cast's range checks.
const ROUND: f32 = 8_388_608.0;

/// The light in one channel of a pixel.
#[inline(always)]
pub(super) fn of(pixel: u32, shift: u32) -> f32 {
    let level = (pixel >> shift & 0xff) as f32;
    level * level
}

/// The channel value that gives this much light, up to [`FULL`].
#[inline(always)]
pub(super) fn level(light: f32) -> u32 {
    (light.sqrt() + ROUND).to_bits() & 0xff
}

/// Gives each pixel its share of the light of `first`, and the rest from `second`.
#[inline(always)]
pub(super) fn mix(
    first: &[u32],
    second: &[u32],
    shares: impl Iterator<Item = f32>,
    out: &mut [u32],
) {
    for (((pixel, &first), &second), share) in out.iter_mut().zip(first).zip(second).zip(shares) {
        *pixel = 0;
        for shift in SHIFTS {
            *pixel |= level(of(first, shift) * share + of(second, shift) * (1.0 - share)) << shift;
        }
    }
}

/// Sums of blue, green and red light along a row.
pub(super) struct Sums([Vec<f32>; 3]);

impl Sums {
    pub fn new(width: usize) -> Self {
        Self([(); 3].map(|()| vec![0.0; width]))
    }

    #[inline(always)]
    pub fn add(&mut self, pixels: &[u32], shares: impl Iterator<Item = f32> + Clone) {
        for (sums, shift) in self.0.iter_mut().zip(SHIFTS) {
            for ((sum, &pixel), share) in sums.iter_mut().zip(pixels).zip(shares.clone()) {
                *sum += of(pixel, shift) * share;
            }
        }
    }

    /// Turns the sums into pixels, and sets them back to zero.
    #[inline(always)]
    pub fn take(&mut self, pixels: &mut [u32]) {
        let [blue, green, red] = self.0.each_mut().map(|sums| &mut sums[..pixels.len()]);
        for (((pixel, blue), green), red) in pixels.iter_mut().zip(&*blue).zip(&*green).zip(&*red) {
            *pixel = level(*red) << 16 | level(*green) << 8 | level(*blue);
        }
        [blue, green, red].into_iter().for_each(|sums| sums.fill(0.0));
    }
}

/// Light as it is kept: in half the room of a float.
#[inline(always)]
pub(super) fn stored(light: f32) -> u16 {
    (light + ROUND).to_bits() as u16
}

/// Rows of light, each with its blue, green and red apart.
pub(super) struct Planes {
    width: usize,
    pub rows: usize,
    light: Vec<u16>,
}

impl Planes {
    pub fn new(width: usize, rows: usize) -> Self {
        Self { width, rows, light: vec![0; width * rows * 3] }
    }

    #[inline(always)]
    pub fn row(&self, row: usize, channel: usize) -> &[u16] {
        &self.light[(row * 3 + channel) * self.width..][..self.width]
    }

    /// For each of columns `x` and each channel, the light in a row and in the next. Past the last
    /// row, that one repeats.
    #[inline(always)]
    pub fn pairs(&self, row: usize, x: &Range<usize>) -> impl Iterator<Item = [[f32; 2]; 3]> {
        let [row, next] = [row.min(self.rows - 1), (row + 1).min(self.rows - 1)];
        let blue = zip(&self.row(row, 0)[x.clone()], &self.row(next, 0)[x.clone()]);
        let green = zip(&self.row(row, 1)[x.clone()], &self.row(next, 1)[x.clone()]);
        let red = zip(&self.row(row, 2)[x.clone()], &self.row(next, 2)[x.clone()]);
        let light = |(&one, &next): (&u16, &u16)| [f32::from(one), f32::from(next)];
        zip(zip(blue, green), red)
            .map(move |((blue, green), red)| [light(blue), light(green), light(red)])
    }

    #[inline(always)]
    pub fn channels_mut(&mut self, row: usize) -> [&mut [u16]; 3] {
        let (blue, rest) = self.light[row * 3 * self.width..].split_at_mut(self.width);
        let (green, rest) = rest.split_at_mut(self.width);
        [blue, green, &mut rest[..self.width]]
    }
}
