//! The two kinds of pixel that frames are drawn in, and the plain loops that fill them.

use super::text::Stamp;
use crate::hardware::colour::Rgb;

/// A palette number (`u8`) or a colour as `0x00RRGGBB` (`u32`).
pub(super) trait Pixel: Copy + Default + PartialEq {
    fn of(number: u8, palette: &[Rgb; 256]) -> Self;

    /// Draws stamps side by side from the start of `band`, whose lines are `stride` apart.
    fn stamp(stamps: &[Stamp<Self>], width: usize, height: usize, band: &mut [Self], stride: usize);

    /// Converts a run of palette numbers.
    fn convert(numbers: &[u8], palette: &[Rgb; 256], pixels: &mut [Self]);
}

impl Pixel for u8 {
    fn of(number: u8, _: &[Rgb; 256]) -> Self {
        number
    }

    fn stamp(stamps: &[Stamp<u8>], width: usize, height: usize, band: &mut [u8], stride: usize) {
        stamp_plainly(stamps, width, height, band, stride);
    }

    fn convert(numbers: &[u8], _: &[Rgb; 256], pixels: &mut [u8]) {
        pixels.copy_from_slice(numbers);
    }
}

impl Pixel for u32 {
    fn of(number: u8, palette: &[Rgb; 256]) -> Self {
        palette[usize::from(number)].0
    }

    fn stamp(stamps: &[Stamp<u32>], width: usize, height: usize, band: &mut [u32], stride: usize) {
        stamp_plainly(stamps, width, height, band, stride);
    }

    fn convert(numbers: &[u8], palette: &[Rgb; 256], pixels: &mut [u32]) {
        for (pixel, &number) in pixels.iter_mut().zip(numbers) {
            *pixel = Self::of(number, palette);
        }
    }
}

fn stamp_plainly<P: Pixel>(
    stamps: &[Stamp<P>],
    width: usize,
    height: usize,
    band: &mut [P],
    stride: usize,
) {
    for y in 0..height {
        for (stamp, pixels) in stamps.iter().zip(band[y * stride..].chunks_exact_mut(width)) {
            let bits = u32::from(stamp.rows[y]) << 1 | stamp.ninth >> y & 1;
            for (x, pixel) in pixels.iter_mut().enumerate() {
                *pixel = if bits << x & 0x100 != 0 { stamp.foreground } else { stamp.background };
            }
        }
    }
}
