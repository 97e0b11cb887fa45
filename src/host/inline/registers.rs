//! Chooses what a sixel terminal's few colour registers hold.

use crate::hardware::{colour::Rgb, frame::Picture};

/// The most shades between two colours, for the edges that scaling leaves.
const MOST_SHADES: usize = 3;
const CACHE_BITS: u32 = 12;

pub(super) struct ColourRegisters {
    registers: usize,
    palette: [Rgb; 256],
    /// The palette numbers that the registers were chosen for.
    seen: [bool; 256],
    colours: Vec<Rgb>,
    /// Recent answers of `nearest`.
    cache: Vec<Option<(u32, u8)>>,
}

impl ColourRegisters {
    pub fn new(registers: usize) -> Self {
        Self {
            registers: registers.clamp(2, 256),
            palette: [Rgb(0); 256],
            seen: [false; 256],
            colours: Vec::new(),
            cache: vec![None; 1 << CACHE_BITS],
        }
    }

    /// Chooses again if `picture` brings a new colour, and says whether that changed the registers.
    pub fn choose_for(&mut self, picture: &Picture) -> bool {
        let is_seen = |&number: &u8| self.seen[usize::from(number)];
        if picture.palette != self.palette {
            (self.palette, self.seen) = (picture.palette, [false; 256]);
        } else if picture.pixels.iter().all(is_seen) {
            return false;
        }
        let mut counts = [0_u64; 256];
        picture.pixels.iter().for_each(|&number| counts[usize::from(number)] += 1);
        self.seen = std::array::from_fn(|number| self.seen[number] || counts[number] > 0);

        let wanted = (0..256).filter(|&number| self.seen[number]);
        let wanted = wanted.map(|number| (self.palette[number], counts[number] + 1));
        // Black for the margin gets a register only after the picture's own colours.
        let mut colours = most_telling(wanted.collect(), self.registers);
        if colours.len() < self.registers && !colours.contains(&Rgb(0)) {
            colours.push(Rgb(0));
        }
        colours.sort_by_key(|colour| colour.0);
        add_shades(&mut colours, self.registers);
        self.cache.fill(None);
        std::mem::replace(&mut self.colours, colours) != self.colours
    }

    pub fn colour(&self, ink: u8) -> Rgb {
        self.colours[usize::from(ink)]
    }

    #[inline]
    pub fn nearest(&mut self, pixel: u32) -> u8 {
        let slot = &mut self.cache[(pixel.wrapping_mul(0x9e37_79b1) >> (32 - CACHE_BITS)) as usize];
        match *slot {
            Some((known, ink)) if known == pixel => ink,
            _ => {
                let inks = 0..self.colours.len();
                let ink = inks.min_by_key(|&ink| distance(self.colours[ink], Rgb(pixel)));
                slot.insert((pixel, ink.unwrap_or(0) as u8)).1
            }
        }
    }
}

/// Up to `limit` colours: each time the one whose pixels are worst served by those taken so far.
fn most_telling(wanted: Vec<(Rgb, u64)>, limit: usize) -> Vec<Rgb> {
    let mut errors = vec![u64::from(u32::MAX); wanted.len()];
    let mut taken = Vec::new();
    while taken.len() < limit {
        let unserved = (0..wanted.len()).filter(|&index| errors[index] > 0);
        let Some(worst) = unserved.max_by_key(|&index| errors[index] * wanted[index].1) else {
            break;
        };
        let (colour, _) = wanted[worst];
        taken.push(colour);
        for (error, &(other, _)) in errors.iter_mut().zip(&wanted) {
            *error = distance(colour, other).min(*error);
        }
    }
    taken
}

/// Fills spare registers with as many shades between every two colours as fit.
fn add_shades(colours: &mut Vec<Rgb>, registers: usize) {
    let count = colours.len();
    let pairs = (0..count).flat_map(|first| (0..first).map(move |second| (first, second)));
    let shades = ((registers - count) / pairs.clone().count().max(1)).min(MOST_SHADES);
    for (first, second) in pairs {
        let (first, second) = (colours[first].channels(), colours[second].channels());
        for shade in 1..=shades {
            let mix = |channel: usize| {
                let (first, second) = (usize::from(first[channel]), usize::from(second[channel]));
                ((first * shade + second * (shades + 1 - shade)) / (shades + 1)) as u8
            };
            colours.push(Rgb::new(mix(0), mix(1), mix(2)));
        }
    }
}

/// Hue counts for more than brightness, so that the edge of a grey letter does not turn brown.
fn distance(one: Rgb, other: Rgb) -> u64 {
    let (one, other) = (one.channels(), other.channels());
    let [red, green, blue] = [0, 1, 2].map(|at| i64::from(one[at]) - i64::from(other[at]));
    let brightness = 2 * red + 5 * green + blue;
    let (redness, blueness) = (8 * red - brightness, 8 * blue - brightness);
    (3 * brightness.pow(2) + 3 * redness.pow(2) + 2 * blueness.pow(2)) as u64
}
