//! The two kinds of pixel that frames are drawn in, and the loops that fill them.

#[cfg(target_arch = "x86_64")]
use super::avx2::Avx2;
use super::text::Stamp;
use crate::hardware::{colour::Rgb, font::CellSize};

/// A palette number (`u8`) or a colour as `0x00RRGGBB` (`u32`).
pub(super) trait Pixel: Copy + Default + PartialEq {
    fn of(number: u8, palette: &[Rgb; 256]) -> Self;

    /// As [`stamp`], for one width of cell.
    fn stamp<const WIDTH: usize>(
        stamps: &[Stamp<Self>],
        height: usize,
        band: &mut [Self],
        stride: usize,
    );

    /// Converts a run of palette numbers to as many pixels.
    fn convert(numbers: &[u8], palette: &[Rgb; 256], pixels: &mut [Self]);
}

/// Draws stamps side by side from the start of `band`, whose lines are `stride` apart.
/// The widths of the built-in faces have loops of their own.
pub(super) fn stamp<P: Pixel>(stamps: &[Stamp<P>], cell: CellSize, band: &mut [P], stride: usize) {
    let draw = match cell.width {
        7 => P::stamp::<7>,
        8 => P::stamp::<8>,
        9 => P::stamp::<9>,
        10 => P::stamp::<10>,
        14 => P::stamp::<14>,
        16 => P::stamp::<16>,
        _ => return stamp_plainly(stamps, cell, band, stride),
    };
    draw(stamps, cell.height, band, stride);
}

/// For each eight dots, a byte of ones for each that is lit, leftmost in the lowest byte.
static MASKS: [u64; 256] = {
    let (mut masks, mut index) = ([0; 256], 0);
    while index < 256 * 8 {
        let (row, x) = (index / 8, index % 8);
        masks[row] |= ((row as u64 >> (7 - x) & 1) * 0xff) << (8 * x);
        index += 1;
    }
    masks
};

impl Pixel for u8 {
    #[inline]
    fn of(number: u8, _: &[Rgb; 256]) -> Self {
        number
    }

    /// Eight pixels at once, in an ordinary register.
    fn stamp<const WIDTH: usize>(
        stamps: &[Stamp<u8>],
        height: usize,
        band: &mut [u8],
        stride: usize,
    ) {
        for (place, stamp) in stamps.iter().enumerate() {
            let [unlit, lit] = stamp.colours.map(|colour| u64::from_le_bytes([colour; 8]));
            let eight = |dots: u8| (unlit ^ (unlit ^ lit) & MASKS[usize::from(dots)]).to_le_bytes();
            for (y, row) in stamp.rows[..height].iter().enumerate() {
                let sixteen = row.to_be_bytes().map(eight);
                band[y * stride + place * WIDTH..][..WIDTH]
                    .copy_from_slice(&sixteen.as_flattened()[..WIDTH]);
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

    fn stamp<const WIDTH: usize>(
        stamps: &[Stamp<u32>],
        height: usize,
        band: &mut [u32],
        stride: usize,
    ) {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Avx2::detect() {
            return avx2.stamp::<WIDTH>(stamps, height, band, stride);
        }
        stamp_plainly(stamps, CellSize { width: WIDTH, height }, band, stride);
    }

    fn convert(numbers: &[u8], palette: &[Rgb; 256], pixels: &mut [u32]) {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Avx2::detect() {
            return avx2.convert(numbers, palette, pixels);
        }
        convert_plainly(numbers, palette, pixels);
    }
}

#[inline]
fn stamp_plainly<P: Pixel>(stamps: &[Stamp<P>], cell: CellSize, band: &mut [P], stride: usize) {
    for y in 0..cell.height {
        for (stamp, pixels) in stamps.iter().zip(band[y * stride..].chunks_exact_mut(cell.width)) {
            let [unlit, lit] = stamp.colours;
            for (x, pixel) in pixels.iter_mut().enumerate() {
                *pixel = if stamp.rows[y] & 0x8000 >> x == 0 { unlit } else { lit };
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
    use crate::Random;

    fn word(random: &mut Random) -> u32 {
        random.below(1 << 16) << 16 | random.below(1 << 16)
    }

    fn stamps_agree<P: Pixel + std::fmt::Debug>(colour: fn(u32) -> P) {
        let random = &mut Random::new(1);
        for width in (1..=16).cycle().take(640) {
            let cell = CellSize { width, height: 1 + random.below(32) as usize };
            // Some lines are dark past the eighth dot, which has a loop of its own.
            let masks: [u16; 32] = std::array::from_fn(|_| [0xff00, !0][random.below(2) as usize]);
            let stamps: Vec<_> = (0..1 + random.below(9))
                .map(|_| Stamp {
                    rows: masks.map(|mask| word(random) as u16 & mask & cell.full_row()),
                    colours: [word(random), word(random)].map(colour),
                })
                .collect();
            let stride = stamps.len() * width + random.below(20) as usize;
            let [mut fast, mut plain] = [(); 2].map(|()| vec![colour(7); cell.height * stride]);
            stamp(&stamps, cell, &mut fast, stride);
            stamp_plainly(&stamps, cell, &mut plain, stride);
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
