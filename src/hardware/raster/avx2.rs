//! The two inner loops for colour pixels, in the AVX2 instructions of x86-64 processors.
//! Their plain twins are in `pixel`.

#![allow(unsafe_code)]

use super::{pixel::convert_plainly, stamp::Stamp};
use crate::hardware::colour::Rgb;
use bytemuck::cast;
use std::arch::x86_64::*;

/// Draws a cell at a time, from registers alone.
#[target_feature(enable = "avx2")]
pub(super) fn stamp<'a, const WIDTH: usize>(
    stamps: impl ExactSizeIterator<Item = Stamp<'a, u32>>,
    height: usize,
    band: &mut [u32],
    stride: usize,
) {
    let count = stamps.len();
    let end = height.strict_sub(1).strict_mul(stride).strict_add(count.strict_mul(WIDTH));
    let band = band[..end].as_mut_ptr();
    for (place, stamp) in (0..count).zip(stamps) {
        // SAFETY: `count` cells end within `band` on each of its lines, and only those before the
        // last store more than their width. Checks on each line would double its instructions.
        unsafe {
            let corner = band.add(place * WIDTH);
            if WIDTH == 7 && place + 1 < count {
                // One whole store is quickest. What it spills, the next cell overwrites.
                stamp_one::<8>(stamp, height, corner, stride);
            } else {
                stamp_one::<WIDTH>(stamp, height, corner, stride);
            }
        }
    }
}

/// # Safety
///
/// `WIDTH` pixels must be writable on each of `height` lines from `corner`.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn stamp_one<const WIDTH: usize>(
    stamp: Stamp<u32>,
    height: usize,
    corner: *mut u32,
    stride: usize,
) {
    // Past 12 columns, two whole vectors that overlap take the fewest stores.
    let second = if WIDTH > 12 { WIDTH - 8 } else { 8 };
    let eight_from = |x: usize| {
        let columns: [u32; 8] = stamp.dots.0[x..x + 8].try_into().expect("they are eight");
        _mm256_or_si256(cast(columns), _mm256_set1_epi32(cast(stamp.bars)))
    };
    // The two colours alternate along the vector, so only the lowest bit of a lane chooses.
    let colours = _mm256_set1_epi64x(cast(stamp.colours));
    let top_line = |columns| -> [u32; 8] { cast(_mm256_permutevar_ps(cast(colours), columns)) };
    let (mut left, mut right) = (eight_from(0), eight_from(second));
    for y in 0..height {
        // SAFETY: the caller promises this line.
        let line = unsafe { &mut *corner.add(y * stride).cast::<[u32; WIDTH]>() };
        line[..WIDTH.min(8)].copy_from_slice(&top_line(left)[..WIDTH.min(8)]);
        if WIDTH > 8 {
            line[second..].copy_from_slice(&top_line(right)[..WIDTH - second]);
        }
        (left, right) = (_mm256_srli_epi32::<1>(left), _mm256_srli_epi32::<1>(right));
    }
}

/// Sixteen colours fit a byte shuffle for each of blue, green and red.
#[target_feature(enable = "avx2")]
pub(super) fn convert(numbers: &[u8], palette: &[Rgb; 256], pixels: &mut [u32]) {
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
