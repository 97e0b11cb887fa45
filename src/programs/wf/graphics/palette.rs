//! WF's sixteen colours, and the patterns that stand for them on a Hercules card.

use crate::hardware::adapter::{Adapter, AdapterKind, Paint};
use std::{array, sync::LazyLock};

/// A colour number in the two colour modes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PaletteColour {
    Black,
    Night,
    Navy,
    Blue,
    Sky,
    Forest,
    Green,
    Red,
    Orange,
    Bronze,
    Yellow,
    Purple,
    Pink,
    Slate,
    Silver,
    White,
}

/// For each ink: its DAC levels on a VGA, and its levels of 0 to 3 on an EGA.
const LEVELS: [([u8; 3], [u8; 3]); 16] = [
    ([0, 0, 0], [0, 0, 0]),
    ([3, 2, 17], [0, 0, 1]),
    ([7, 9, 36], [0, 0, 2]),
    ([10, 27, 60], [0, 1, 3]),
    ([22, 52, 63], [1, 3, 3]),
    ([0, 26, 19], [0, 1, 0]),
    ([8, 48, 24], [0, 2, 1]),
    ([58, 9, 11], [3, 0, 0]),
    ([63, 38, 4], [3, 2, 0]),
    ([36, 17, 3], [2, 1, 0]),
    ([63, 57, 14], [3, 3, 1]),
    ([32, 11, 47], [1, 0, 2]),
    ([63, 33, 48], [3, 1, 2]),
    ([21, 22, 30], [1, 1, 1]),
    ([43, 45, 51], [2, 2, 2]),
    ([63, 63, 63], [3, 3, 3]),
];

pub(super) fn load_palette(adapter: &mut Adapter) {
    adapter.set_dac(0, &LEVELS.map(|(vga, _)| vga));
    for (number, (_, [red, green, blue])) in (0..).zip(LEVELS) {
        // The EGA has a strong and a weak signal for each gun.
        let signals = |level: u8| level >> 1 | (level & 1) << 3;
        let ega = signals(red) << 2 | signals(green) << 1 | signals(blue);
        let value = if adapter.kind() == AdapterKind::Vga { number } else { ega };
        adapter.set_palette_register(number, value);
    }
}

impl PaletteColour {
    /// Whether a line or a letter in this ink is lit on a monochrome screen.
    pub const fn is_light(self) -> bool {
        use PaletteColour::*;
        !matches!(self, Black | Night | Navy | Forest | Bronze | Purple | Slate)
    }

    /// What fills an area of this ink on a monochrome screen.
    pub const fn pattern(self) -> Paint {
        use PaletteColour::*;
        let rows = match self {
            Black | Night => [0; 8],
            Navy => [0x80, 0, 0, 0, 0x08, 0, 0, 0],
            Forest => [0x88, 0, 0x22, 0, 0x88, 0, 0x22, 0],
            Purple => [0x11, 0x22, 0x44, 0x88, 0x11, 0x22, 0x44, 0x88],
            Blue | Slate => [0x88, 0x22, 0x88, 0x22, 0x88, 0x22, 0x88, 0x22],
            Bronze | Red => [0xaa, 0x55, 0xaa, 0x55, 0xaa, 0x55, 0xaa, 0x55],
            Green => [0xee, 0xdd, 0xbb, 0x77, 0xee, 0xdd, 0xbb, 0x77],
            Orange | Silver => [0x77, 0xdd, 0x77, 0xdd, 0x77, 0xdd, 0x77, 0xdd],
            Pink => [0xff, 0xaa, 0xff, 0xaa, 0xff, 0xaa, 0xff, 0xaa],
            Sky => [0xff, 0xee, 0xff, 0xbb, 0xff, 0xee, 0xff, 0xbb],
            Yellow | White => [0xff; 8],
        };
        Paint::pattern(rows, 1, 0)
    }

    /// The colour number nearest to a mix of `thirds` (1 or 2) of this ink with colour `under`.
    pub fn over(self, under: u8, thirds: usize) -> u8 {
        MIXES[thirds - 1][self as usize][usize::from(under & 15)]
    }
}

/// The nearest colour to each mix of two, for smoothing the edges of letters.
static MIXES: LazyLock<[[[u8; 16]; 16]; 2]> = LazyLock::new(|| {
    [1, 2]
        .map(|thirds| array::from_fn(|ink| array::from_fn(|under| nearest_mix(ink, under, thirds))))
});

fn nearest_mix(ink: usize, under: usize, thirds: i32) -> u8 {
    let level = |colour: usize, gun: usize| i32::from(LEVELS[colour].0[gun]);
    let mix = |gun| level(ink, gun) * thirds + level(under, gun) * (3 - thirds);
    let distance = |&candidate: &u8| {
        let [red, green, blue] = [0, 1, 2].map(|gun| mix(gun) - 3 * level(candidate.into(), gun));
        // In one pixel the eye sees brightness before hue.
        let brightness = 3 * red + 6 * green + blue;
        red * red + green * green + blue * blue + brightness * brightness / 25
    };
    (0..16).min_by_key(distance).unwrap_or(0)
}

/// An ordered dither with `sixteenths` of its pixels set.
pub(super) fn dither(sixteenths: i32) -> [u8; 8] {
    const ORDER: [[i32; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    array::from_fn(|row| {
        ORDER[row % 4].iter().fold(0, |bits, &rank| bits << 1 | u8::from(rank < sixteenths)) * 0x11
    })
}
