//! From colour numbers to light: sixteen palette registers, then the monitor or the VGA's DAC.

use super::Mode;
use crate::hardware::colour::{Rgb, STANDARD_COLOURS};

/// Red, green and blue, each from 0 to 63.
pub(super) type DacEntry = [u8; 3];

/// An EGA or Hercules has no DAC. Its entries then stand for the monitor, and cannot be changed.
#[derive(Clone, Debug)]
pub(super) struct Palette {
    pub registers: [u8; 16],
    /// Names a DAC entry, as the sixteen registers do.
    pub border: u8,
    pub dac: [DacEntry; 256],
}

impl Palette {
    /// The palette as the BIOS leaves it on entering `mode`.
    pub fn of(mode: Mode) -> Self {
        let registers = match mode {
            Mode::Cga320x200 => [0, 0x13, 0x15, 0x17, 2, 4, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23],
            Mode::Cga640x200 => black_then(0x17),
            Mode::Vga640x480Mono => black_then(0x3f),
            Mode::Hercules | Mode::MonoText => black_then(0x08),
            Mode::Ega640x350Mono => [0, 8, 0, 0, 0x18, 0x18, 0, 0, 0, 8, 0, 0, 0, 0x18, 0, 0],
            Mode::Ega320x200 | Mode::Ega640x200 => {
                [0, 1, 2, 3, 4, 5, 6, 7, 0x10, 0x11, 0x12, 0x13, 0x14, 0x15, 0x16, 0x17]
            }
            Mode::Vga320x200 => std::array::from_fn(|number| number as u8),
            _ => [0, 1, 2, 3, 4, 5, 0x14, 7, 0x38, 0x39, 0x3a, 0x3b, 0x3c, 0x3d, 0x3e, 0x3f],
        };
        let dac = std::array::from_fn(|index| match (mode, index as u8) {
            (Mode::Vga320x200, index) => default_of_256(index),
            (_, 64..) => [0; 3],
            (_, signal) if mode.is_monochrome() => monochrome_monitor(signal),
            (_, signal) if mode.has_200_lines() => colour_monitor(signal),
            (_, signal) => enhanced_monitor(signal),
        });
        Self { registers, border: 0, dac }
    }

    /// What a colour number looks like.
    pub fn colour(&self, mode: Mode, number: u8) -> Rgb {
        self.entry(match mode {
            Mode::Vga320x200 => number,
            _ => self.registers[usize::from(number & 15)],
        })
    }

    /// What a DAC entry looks like.
    pub fn entry(&self, index: u8) -> Rgb {
        Rgb::from_dac(self.dac[usize::from(index)])
    }
}

impl Rgb {
    /// The colour of the six bits that a VGA keeps of each level.
    pub(crate) fn from_dac(entry: DacEntry) -> Self {
        let [red, green, blue] = entry.map(|level| level << 2 | (level & 63) >> 4);
        Self::new(red, green, blue)
    }
}

fn black_then(lit: u8) -> [u8; 16] {
    std::array::from_fn(|number| if number == 0 { 0 } else { lit })
}

/// The monitor has two wires for each gun: the low three bits give two thirds, the next three one
/// third.
fn enhanced_monitor(signal: u8) -> DacEntry {
    [2, 1, 0].map(|gun| (signal >> gun & 1) * 42 + (signal >> (gun + 3) & 1) * 21)
}

/// At 200 lines the monitor behaves as a CGA's: one wire a gun, and bit 4 for brightness.
fn colour_monitor(signal: u8) -> DacEntry {
    standard(signal & 7 | signal >> 1 & 8)
}

/// Bit 3 is video, and bit 4 intensity.
fn monochrome_monitor(signal: u8) -> DacEntry {
    [[0, 42, 0, 63][usize::from(signal >> 3 & 3)]; 3]
}

fn standard(number: u8) -> DacEntry {
    STANDARD_COLOURS[usize::from(number)].channels().map(|level| level >> 2)
}

/// The sixteen colours, sixteen greys, then nine wheels of 24 hues.
fn default_of_256(index: u8) -> DacEntry {
    const GREYS: [u8; 16] = [0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63];
    const WHEELS: [[u8; 5]; 9] = [
        [0, 16, 31, 47, 63],
        [31, 39, 47, 55, 63],
        [45, 49, 54, 58, 63],
        [0, 7, 14, 21, 28],
        [14, 17, 21, 24, 28],
        [20, 22, 24, 26, 28],
        [0, 4, 8, 12, 16],
        [8, 10, 12, 14, 16],
        [11, 12, 13, 15, 16],
    ];
    match usize::from(index) {
        0..16 => standard(index),
        index @ 16..32 => [GREYS[index - 16]; 3],
        index @ 32..248 => {
            let (levels, hue) = (WHEELS[(index - 32) / 24], (index - 32) % 24);
            // Each gun rises, holds, falls and rests, a third of a turn apart from the others.
            [0, 16, 8].map(|lead| match (hue + lead) % 24 {
                step @ 0..4 => levels[step],
                4..12 => levels[4],
                step @ 12..16 => levels[16 - step],
                _ => levels[0],
            })
        }
        _ => [0; 3],
    }
}
