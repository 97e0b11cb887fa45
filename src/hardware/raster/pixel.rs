//! The two kinds of pixel that frames are drawn in, and the loops that fill them.

use super::stamp::Stamp;
use crate::hardware::{colour::Rgb, font::CellSize};
#[cfg(target_arch = "x86_64")]
use {super::avx2, crate::hardware::vectors::Vectors};

/// A palette number (`u8`) or a colour as `0x00RRGGBB` (`u32`).
pub(super) trait Pixel: Copy + Default + PartialEq {
    fn of(number: u8, palette: &[Rgb; 256]) -> Self;

    /// As [`stamp`], for one width of cell.
    fn stamp<'a, const WIDTH: usize>(
        stamps: impl ExactSizeIterator<Item = Stamp<'a, Self>>,
        height: usize,
        band: &mut [Self],
        stride: usize,
    );

    /// Converts a run of palette numbers to as many pixels.
    fn convert(numbers: &[u8], palette: &[Rgb; 256], pixels: &mut [Self]);
}

/// Draws stamps side by side from the start of `band`, whose lines are `stride` apart.
/// The widths of the built-in faces have loops of their own.
pub(super) fn stamp<'a, P: Pixel>(
    stamps: impl ExactSizeIterator<Item = Stamp<'a, P>>,
    cell: CellSize,
    band: &mut [P],
    stride: usize,
) {
    match cell.width {
        7 => P::stamp::<7>(stamps, cell.height, band, stride),
        8 => P::stamp::<8>(stamps, cell.height, band, stride),
        9 => P::stamp::<9>(stamps, cell.height, band, stride),
        10 => P::stamp::<10>(stamps, cell.height, band, stride),
        14 => P::stamp::<14>(stamps, cell.height, band, stride),
        16 => P::stamp::<16>(stamps, cell.height, band, stride),
        _ => stamp_plainly(stamps, cell, band, stride),
    }
}

impl Pixel for u8 {
    #[inline]
    fn of(number: u8, _: &[Rgb; 256]) -> Self {
        number
    }

    /// Eight pixels at once, in an ordinary register that holds eight lines of their columns.
    fn stamp<'a, const WIDTH: usize>(
        stamps: impl ExactSizeIterator<Item = Stamp<'a, u8>>,
        height: usize,
        band: &mut [u8],
        stride: usize,
    ) {
        const EACH_BYTE: u64 = u64::from_ne_bytes([1; 8]);
        let (part, second) = (WIDTH.min(8), WIDTH.saturating_sub(8));
        for (place, stamp) in stamps.enumerate() {
            let [unlit, lit] = stamp.colours.map(u64::from);
            let top_line = |columns: u64| {
                ((unlit * EACH_BYTE) ^ ((columns & EACH_BYTE) * (unlit ^ lit))).to_le_bytes()
            };
            for top in (0..height).step_by(8) {
                let columns: [u8; 16] = std::array::from_fn(|x| (stamp.column(x) >> top) as u8);
                let [mut left, mut right] = [0, second]
                    .map(|x| u64::from_le_bytes(std::array::from_fn(|at| columns[x + at])));
                for y in top..height.min(top + 8) {
                    let line = &mut band[y * stride + place * WIDTH..][..WIDTH];
                    line[..part].copy_from_slice(&top_line(left)[..part]);
                    line[second..].copy_from_slice(&top_line(right)[..part]);
                    (left, right) = (left >> 1, right >> 1);
                }
            }
        }
    }

    fn convert(numbers: &[u8], _: &[Rgb; 256], pixels: &mut [u8]) {
        pixels.copy_from_slice(numbers);
    }
}

impl Pixel for u32 {
    #[inline]
    fn of(number: u8, palette: &[Rgb; 256]) -> Self {
        palette[usize::from(number)].0
    }

    fn stamp<'a, const WIDTH: usize>(
        stamps: impl ExactSizeIterator<Item = Stamp<'a, u32>>,
        height: usize,
        band: &mut [u32],
        stride: usize,
    ) {
        #[cfg(target_arch = "x86_64")]
        #[allow(unsafe_code)]
        if Vectors::widest().has_avx2() {
            // SAFETY: the function needs only AVX2.
            return unsafe { avx2::stamp::<WIDTH>(stamps, height, band, stride) };
        }
        stamp_plainly(stamps, CellSize { width: WIDTH, height }, band, stride);
    }

    fn convert(numbers: &[u8], palette: &[Rgb; 256], pixels: &mut [u32]) {
        #[cfg(target_arch = "x86_64")]
        #[allow(unsafe_code)]
        if Vectors::widest().has_avx2() {
            // SAFETY: the function needs only AVX2.
            return unsafe { avx2::convert(numbers, palette, pixels) };
        }
        convert_plainly(numbers, palette, pixels);
    }
}

#[inline(always)]
fn stamp_plainly<'a, P: Pixel>(
    stamps: impl Iterator<Item = Stamp<'a, P>>,
    cell: CellSize,
    band: &mut [P],
    stride: usize,
) {
    for (place, stamp) in stamps.enumerate() {
        let ([unlit, lit], columns) = (stamp.colours, stamp.dots.0.map(|dots| dots | stamp.bars));
        for y in 0..cell.height {
            let pixels = &mut band[y * stride + place * cell.width..][..cell.width];
            for (pixel, column) in pixels.iter_mut().zip(&columns) {
                *pixel = if column & 1 << y == 0 { unlit } else { lit };
            }
        }
    }
}

#[inline]
pub(super) fn convert_plainly(numbers: &[u8], palette: &[Rgb; 256], pixels: &mut [u32]) {
    for (pixel, &number) in pixels.iter_mut().zip(numbers) {
        *pixel = u32::of(number, palette);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Random, hardware::raster::stamp::DotColumns};

    fn word(random: &mut Random) -> u32 {
        random.below(1 << 16) << 16 | random.below(1 << 16)
    }

    fn stamps_agree<P: Pixel + std::fmt::Debug>(colour: fn(u32) -> P) {
        let random = &mut Random::new(1);
        for width in (1..=16).cycle().take(640) {
            let cell = CellSize { width, height: 1 + random.below(32) as usize };
            let glyphs: Vec<_> = (0..1 + random.below(9))
                .map(|_| DotColumns(std::array::from_fn(|_| word(random))))
                .collect();
            let stamp_of = |dots| Stamp {
                dots,
                bars: word(random) & word(random),
                colours: [word(random), word(random)].map(colour),
            };
            let stamps: Vec<_> = glyphs.iter().map(stamp_of).collect();
            let stride = stamps.len() * width + random.below(20) as usize;
            let [mut fast, mut plain] = [(); 2].map(|()| vec![colour(7); cell.height * stride]);
            stamp(stamps.iter().copied(), cell, &mut fast, stride);
            stamp_plainly(stamps.into_iter(), cell, &mut plain, stride);
            assert_eq!(fast, plain);
        }
    }

    #[test]
    fn fast_stamping_equals_plain_stamping() {
        stamps_agree(|word| word as u8);
        stamps_agree(|word| word);
    }

    #[test]
    fn fast_conversion_equals_plain_conversion() {
        let random = &mut Random::new(2);
        for colours in [2, 16, 17, 256].repeat(100) {
            let palette = std::array::from_fn(|_| Rgb(word(random) >> 8));
            let numbers: Vec<u8> =
                (0..random.below(200)).map(|_| random.below(colours) as u8).collect();
            let [mut fast, mut plain] = [(); 2].map(|()| vec![7; numbers.len()]);
            u32::convert(&numbers, &palette, &mut fast);
            convert_plainly(&numbers, &palette, &mut plain);
            assert_eq!(fast, plain);
        }
    }
}
