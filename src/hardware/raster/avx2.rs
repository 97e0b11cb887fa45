//! The two inner loops for colour pixels, in the AVX2 instructions of x86-64 processors.
//! Their plain twins are in `pixel`.

#![allow(unsafe_code)]

use super::{pixel::convert_plainly, text::Stamp};
use crate::hardware::{colour::Rgb, font::MAX_HEIGHT};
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

/// A scan line at a time, because memory takes one run of stores faster than sixteen.
#[target_feature(enable = "avx2")]
fn stamp<const WIDTH: usize>(
    stamps: &[Stamp<u32>],
    height: usize,
    band: &mut [u32],
    stride: usize,
) {
    let lit_ninths = stamps.iter().fold(0, |lines, stamp| lines | stamp.ninth);
    for y in 0..height.min(MAX_HEIGHT) {
        let shifts = _mm256_add_epi32(cast([7, 6, 5, 4, 3, 2, 1, 0]), cast([y as i32 % 4 * 8; 8]));
        let draw_eight = |stamp: &Stamp<u32>, pixels: &mut [u32; WIDTH]| {
            let four_rows = _mm256_set1_epi32(i32::from_le_bytes(stamp.rows.as_chunks().0[y / 4]));
            // The two colours alternate along the vector, so only the lowest bit of a lane chooses.
            let colours = _mm256_set1_epi64x(cast(stamp.colours));
            let eight = _mm256_permutevar_ps(cast(colours), _mm256_srlv_epi32(four_rows, shifts));
            pixels[..8].copy_from_slice(&cast::<_, [u32; 8]>(eight));
        };
        let cells = stamps.iter().zip(band[y * stride..].as_chunks_mut::<WIDTH>().0);
        if WIDTH == 8 || lit_ninths >> y & 1 == 0 {
            for (stamp, pixels) in cells {
                pixels[WIDTH - 1] = stamp.colours[0];
                draw_eight(stamp, pixels);
            }
        } else {
            for (stamp, pixels) in cells {
                pixels[WIDTH - 1] = stamp.colours[stamp.ninth as usize >> y & 1];
                draw_eight(stamp, pixels);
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
        // Unpacking works within each half of a vector, so the halves are dealt alternate fours.
        let dealt = _mm256_permutevar8x32_epi32(cast(*run), cast([0, 2, 4, 6, 1, 3, 5, 7]));
        let blue = _mm256_shuffle_epi8(blues, dealt);
        let green = _mm256_shuffle_epi8(greens, dealt);
        let (red, zero) = (_mm256_shuffle_epi8(reds, dealt), _mm256_setzero_si256());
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
