//! Arithmetic on light, which is taken as the square of a channel's value. That is close to a
//! monitor's curve, and lets these loops become vector instructions.

use super::{
    block::{Block, for_blocks},
    lanes::{LANES, Lanes},
};

/// The light of a channel at its brightest.
pub(super) const FULL: f32 = 255.0 * 255.0;

/// An array of a value for each of blue, green and red, which are channels 0 to 2. A build for size
/// would unroll neither a loop nor `map`.
macro_rules! each_channel {
    ($channel:ident => $value:expr) => {
        [
            {
                let $channel = 0;
                $value
            },
            {
                let $channel = 1;
                $value
            },
            {
                let $channel = 2;
                $value
            },
        ]
    };
}
pub(super) use each_channel;

/// The light in one channel of some pixels.
#[inline(always)]
pub(super) fn of(pixels: [u32; LANES], channel: usize) -> Lanes {
    Lanes::from_channel(pixels, 8 * channel as u32).squared()
}

/// The pixels that give this much light in each channel, up to [`FULL`].
#[inline(always)]
pub(super) fn pixels(light: [Lanes; 3]) -> [u32; LANES] {
    Lanes::to_pixels(each_channel!(channel => light[channel].sqrt()))
}

/// The share of some light that each pixel of a row takes.
#[derive(Clone, Copy)]
pub(super) enum Shares<'a> {
    Same(f32),
    Each(&'a [f32]),
}

impl Shares<'_> {
    #[inline(always)]
    fn of(self, block: Block) -> Lanes {
        match self {
            Self::Same(share) => Lanes::splat(share),
            Self::Each(shares) => Lanes::new(block.load(shares)),
        }
    }
}

/// Gives each pixel its share of the light of `first`, and the rest from `second`.
#[inline(always)]
pub(super) fn mix(first: &[u32], second: &[u32], shares: Shares, out: &mut [u32]) {
    for_blocks!(block in 0..out.len() => {
        let (first, second, share) = (block.load(first), block.load(second), shares.of(block));
        let light = each_channel!(channel => {
            of(first, channel) * share + of(second, channel) * (1.0 - share)
        });
        block.store(out, pixels(light));
    });
}

/// Sums of blue, green and red light along a row.
pub(super) struct Sums(Vec<[Lanes; 3]>);

impl Sums {
    pub fn new(width: usize) -> Self {
        Self(vec![[Lanes::splat(0.0); 3]; width.div_ceil(LANES)])
    }

    #[inline(always)]
    pub fn add(&mut self, pixels: &[u32], shares: Shares) {
        let blocks = &mut self.0[..];
        for_blocks!(block in 0..pixels.len() => {
            let (pixels, share, sums) = (block.load(pixels), shares.of(block), &mut blocks[block.start / LANES]);
            *sums = each_channel!(channel => sums[channel] + of(pixels, channel) * share);
        });
    }

    /// Turns the sums into pixels, and sets them back to zero.
    #[inline(always)]
    pub fn take(&mut self, out: &mut [u32]) {
        let blocks = &mut self.0[..];
        for_blocks!(block in 0..out.len() => {
            block.store(out, pixels(blocks[block.start / LANES]));
            blocks[block.start / LANES] = [Lanes::splat(0.0); 3];
        });
    }
}

/// Rows of light, each with its blue, green and red apart. Light is kept in half the room of a float.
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
        &self.light.as_slice()[(row * 3 + channel) * self.width..][..self.width]
    }

    /// Each channel of a row, which must be `count` blocks wide. Past the last row, that one repeats.
    #[inline(always)]
    pub fn blocks(&self, row: usize, count: usize) -> [&[[u16; LANES]]; 3] {
        let all = self.light.as_chunks().0;
        let (blue, rest) = all[row.min(self.rows - 1) * 3 * count..][..3 * count].split_at(count);
        let (green, red) = rest.split_at(count);
        // With equal lengths, one check of an index serves for every row and channel.
        assert!(blue.len() == count && green.len() == count && red.len() == count);
        [blue, green, red]
    }

    #[inline(always)]
    pub fn channels_mut(&mut self, row: usize) -> [&mut [u16]; 3] {
        let (blue, rest) = self.light[row * 3 * self.width..].split_at_mut(self.width);
        let (green, rest) = rest.split_at_mut(self.width);
        [blue, green, &mut rest[..self.width]]
    }
}
