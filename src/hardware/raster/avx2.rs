//! The two inner loops for colour pixels, in the AVX2 instructions of x86-64 processors.
//! Their plain twins are in `pixel`.

#![allow(unsafe_code)]

use super::{pixel::convert_plainly, text::Stamp};
use crate::hardware::{
    colour::Rgb,
    font::{CellDots, MAX_HEIGHT},
};
use bytemuck::cast;
use std::arch::x86_64::*;

/// Proof that this processor has AVX2.
#[derive(Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    #[inline]
    pub fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }

    pub fn stamp<const WIDTH: usize>(
        self,
        stamps: &[Stamp<u32>],
        height: usize,
        band: &mut [u32],
        stride: usize,
    ) {
        // SAFETY: the function needs only AVX2, which `self` proves.
        unsafe { stamp::<WIDTH>(stamps, height, band, stride) }
    }

    pub fn convert(self, numbers: &[u8], palette: &[Rgb; 256], pixels: &mut [u32]) {
        // SAFETY: the function needs only AVX2, which `self` proves.
        unsafe { convert(numbers, palette, pixels) }
    }
}

/// Draws a scan line at a time: stores to consecutive addresses are faster than scattered ones.
#[target_feature(enable = "avx2")]
fn stamp<const WIDTH: usize>(
    stamps: &[Stamp<u32>],
    height: usize,
    band: &mut [u32],
    stride: usize,
) {
    let Some((last, others)) = stamps.split_last() else { return };
    // For each scan line, the dots that any stamp lights.
    let mut lit = [_mm256_setzero_si256(); 2];
    for stamp in stamps.iter().filter(|_| WIDTH > 8) {
        let [upper, lower]: [__m256i; 2] = cast(stamp.rows);
        lit = [_mm256_or_si256(lit[0], upper), _mm256_or_si256(lit[1], lower)];
    }
    let lit: CellDots = cast(lit);
    for y in 0..height.min(MAX_HEIGHT) {
        let right = _mm256_add_epi32(cast([7, 6, 5, 4, 3, 2, 1, 0]), cast([y as i32 % 2 * 16; 8]));
        let left = _mm256_add_epi32(right, cast([8; 8]));
        let eight = |stamp: &Stamp<u32>, shifts| -> [u32; 8] {
            let two_rows = _mm256_set1_epi32(cast(stamp.rows.as_chunks::<2>().0[y / 2]));
            // The two colours alternate along the vector, so only the lowest bit of a lane chooses.
            let colours = _mm256_set1_epi64x(cast(stamp.colours));
            cast(_mm256_permutevar_ps(cast(colours), _mm256_srlv_epi32(two_rows, shifts)))
        };
        let line = &mut band[y * stride..][..stamps.len() * WIDTH];
        if WIDTH < 8 {
            // One whole store is quickest. What it spills, the next cell overwrites.
            for (place, stamp) in others.iter().enumerate() {
                line[place * WIDTH..][..8].copy_from_slice(&eight(stamp, left));
            }
            line[others.len() * WIDTH..].copy_from_slice(&eight(last, left)[..WIDTH]);
            continue;
        }
        let cells = stamps.iter().zip(line.as_chunks_mut::<WIDTH>().0);
        if lit[y] & 0xff == 0 {
            for (stamp, pixels) in cells {
                pixels[..8].copy_from_slice(&eight(stamp, left));
                pixels[8..].fill(stamp.colours[0]);
            }
        } else {
            for (stamp, pixels) in cells {
                let (first, rest) = pixels.split_at_mut(8);
                first.copy_from_slice(&eight(stamp, left));
                rest.copy_from_slice(&eight(stamp, right)[..rest.len()]);
            }
        }
    }
}

/// Sixteen colours fit a byte shuffle for each of blue, green and red.
#[target_feature(enable = "avx2")]
fn convert(numbers: &[u8], palette: &[Rgb; 256], pixels: &mut [u32]) {
    let mut guns = [[0_u8; 16]; 3];
    for (number, colour) in palette[..16].iter().enumerate() {
        [guns[2][number], guns[1][number], guns[0][number]] = colour.channels();
    }
    let [blues, greens, reds] = guns.map(|gun| cast::<_, __m256i>([gun; 2]));
    let (runs, last_numbers) = numbers.as_chunks::<32>();
    let (outputs, last_pixels) = pixels.as_chunks_mut::<32>();
    for (run, output) in runs.iter().zip(outputs) {
        if _mm256_testz_si256(cast(*run), cast([0xf0_u8; 32])) == 0 {
            convert_plainly(run, palette, output);
            continue;
        }
        // Unpacking works within each half of a vector, so alternate groups of four go to each half.
        let grouped = _mm256_permutevar8x32_epi32(cast(*run), cast([0, 2, 4, 6, 1, 3, 5, 7]));
        let blue = _mm256_shuffle_epi8(blues, grouped);
        let green = _mm256_shuffle_epi8(greens, grouped);
        let (red, zero) = (_mm256_shuffle_epi8(reds, grouped), _mm256_setzero_si256());
        let low = (_mm256_unpacklo_epi8(blue, green), _mm256_unpacklo_epi8(red, zero));
        let high = (_mm256_unpackhi_epi8(blue, green), _mm256_unpackhi_epi8(red, zero));
        *output = cast([
            _mm256_unpacklo_epi16(low.0, low.1),
            _mm256_unpackhi_epi16(low.0, low.1),
            _mm256_unpacklo_epi16(high.0, high.1),
            _mm256_unpackhi_epi16(high.0, high.1),
        ]);
    }
    convert_plainly(last_numbers, palette, last_pixels);
}
