//! The two kinds of pixel that frames are drawn in, and the loops that fill them.

#[cfg(target_arch = "x86_64")]
use super::avx2::Avx2;
use super::text::Stamp;
use crate::hardware::colour::Rgb;

/// A palette number (`u8`) or a colour as `0x00RRGGBB` (`u32`).
pub(super) trait Pixel: Copy + Default + PartialEq {
    fn of(number: u8, palette: &[Rgb; 256]) -> Self;

    /// Draws stamps 8 or 9 wide side by side from the start of `band`, whose lines are `stride` apart.
    fn stamp<const WIDTH: usize>(
        stamps: &[Stamp<Self>],
        height: usize,
        band: &mut [Self],
        stride: usize,
    );

    /// Converts a run of palette numbers to as many pixels.
    fn convert(numbers: &[u8], palette: &[Rgb; 256], pixels: &mut [Self]);
}

/// For each row of a glyph, a byte of ones for each lit pixel, leftmost in the lowest byte.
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
            for (y, &row) in stamp.rows[..height].iter().enumerate() {
                let pixels = &mut band[y * stride + place * WIDTH..][..WIDTH];
                let eight = unlit ^ (unlit ^ lit) & MASKS[usize::from(row)];
                pixels[..8].copy_from_slice(&eight.to_le_bytes());
                if WIDTH == 9 {
                    pixels[8] = stamp.colours[stamp.ninth as usize >> y & 1];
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
        stamp_plainly::<_, WIDTH>(stamps, height, band, stride);
    }

    fn convert(numbers: &[u8], palette: &[Rgb; 256], pixels: &mut [u32]) {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Avx2::detect() {
            return avx2.convert(numbers, palette, pixels);
        }
        convert_plainly(numbers, palette, pixels);
    }
}

fn stamp_plainly<P: Pixel, const WIDTH: usize>(
    stamps: &[Stamp<P>],
    height: usize,
    band: &mut [P],
    stride: usize,
) {
    for y in 0..height {
        for (stamp, pixels) in stamps.iter().zip(band[y * stride..].as_chunks_mut::<WIDTH>().0) {
            let bits = u32::from(stamp.rows[y]) << 1 | stamp.ninth >> y & 1;
            let [unlit, lit] = stamp.colours;
            *pixels = std::array::from_fn(|x| if bits & 0x100 >> x == 0 { unlit } else { lit });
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

    fn stamps_agree<P: Pixel + std::fmt::Debug, const WIDTH: usize>(colour: fn(u32) -> P) {
        let random = &mut Random::new(1);
        for _ in 0..200 {
            let stamps: Vec<_> = (0..1 + random.below(9))
                .map(|_| Stamp {
                    rows: std::array::from_fn(|_| word(random) as u8),
                    ninth: word(random),
                    colours: [word(random), word(random)].map(colour),
                })
                .collect();
            let (height, stride) =
                (1 + random.below(32) as usize, stamps.len() * WIDTH + random.below(20) as usize);
            let [mut fast, mut plain] = [(); 2].map(|()| vec![colour(7); height * stride]);
            P::stamp::<WIDTH>(&stamps, height, &mut fast, stride);
            stamp_plainly::<P, WIDTH>(&stamps, height, &mut plain, stride);
            assert_eq!(fast, plain);
        }
    }

    #[test]
    fn fast_stamping_equals_plain_stamping() {
        stamps_agree::<u8, 8>(|word| word as u8);
        stamps_agree::<u8, 9>(|word| word as u8);
        stamps_agree::<u32, 8>(|word| word);
        stamps_agree::<u32, 9>(|word| word);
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
