//! How fast the processor runs by the machine's clock, and how a fast one idles.

use crate::hardware::z80::{Memory, Registers, Z80};
use std::{str::FromStr, time::Duration};

/// The processor's clock rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Speed {
    kilohertz: u32,
}

impl Speed {
    /// That of a Z80A.
    pub const USUAL: Self = Self { kilohertz: 4_000 };
    /// About what the fastest hosts reach. Cycles still move the machine's clock, which lets a key
    /// script replay at this speed too, so recordings depend on this figure.
    pub const MAX: Self = Self { kilohertz: 10_000_000 };

    pub(super) fn time_of(self, cycles: u64) -> Duration {
        Duration::from_nanos((cycles * 1_000_000).div_ceil(self.kilohertz.into()))
    }

    /// How many cycles to run between looks at the clock: about half a millisecond's worth.
    pub(super) fn batch(self) -> u64 {
        (self.kilohertz / 2).clamp(1, 1 << 17).into()
    }
}

impl FromStr for Speed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse::<f64>() {
            Ok(megahertz @ 0.1..=10_000.0) => {
                Ok(Self { kilohertz: (megahertz * 1000.0).round() as u32 })
            }
            _ if text.eq_ignore_ascii_case("max") => Ok(Self::MAX),
            _ => Err("give a number from 0.1 to 10000, such as 2.5, or max"),
        }
    }
}

/// Polls that are closer together than this leave no room for work.
const TIGHT_LOOP_CYCLES: u64 = 600;
/// So many of those in a row make a loop, and not a look between two characters of output.
const TIGHT_LOOP_POLLS: u32 = 8;
/// A program that takes any key that it finds may do this much between polls and still only be
/// waiting, as Zork is while it stirs its random numbers. BASIC at work only asks for the status.
const TAKING_LOOP_CYCLES: u64 = 4000;
/// A loop that lasts this long, a second at 4 MHz, is a wait for a key and not a delay.
const ENDLESS_LOOP_CYCLES: u64 = 4_000_000;
/// To detect an idle loop, snapshot the state every 256 polls and compare it on the next 8.
const COPY_EVERY: u32 = 256;
const COMPARISONS: u32 = 8;

/// How a program looks for a key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Poll {
    ForStatus,
    /// With function 6, which reads the key if there is one.
    Taking,
}

/// Tells a program that only polls for a key from one that polls while it works, as BASIC does
/// between statements. The first is slowed to [`Speed::USUAL`], so that it leaves the host idle,
/// and it can be given pasted keys.
#[derive(Default)]
pub(super) struct IdleWatch {
    cycles_since_poll: u64,
    polls: u32,
    tight_polls: u32,
    cycles_in_loop: u64,
    earlier: Option<(Registers, Box<Memory>)>,
    /// The program came back to a state that it was in before, so only a key can move it on.
    repeats: bool,
}

impl IdleWatch {
    pub fn count(&mut self, cycles: u64) {
        self.cycles_since_poll += cycles;
    }

    /// The program has read, written or used a disk.
    pub fn note_work(&mut self) {
        (self.polls, self.tight_polls, self.repeats) = (0, 0, false);
        (self.earlier, self.cycles_in_loop) = (None, 0);
    }

    /// Whether there is no doubt that the program will do nothing until it gets a key.
    pub fn is_stuck(&self) -> bool {
        self.repeats || self.cycles_in_loop >= ENDLESS_LOOP_CYCLES
    }

    /// Notes a poll that found no key. Gives the cycles since the last, if they were idle ones.
    pub fn note_empty_poll(&mut self, processor: &Z80, poll: Poll) -> Option<u64> {
        let cycles = std::mem::take(&mut self.cycles_since_poll);
        self.tight_polls =
            if cycles < TIGHT_LOOP_CYCLES { self.tight_polls.saturating_add(1) } else { 0 };
        let longest_gap = if poll == Poll::Taking { TAKING_LOOP_CYCLES } else { TIGHT_LOOP_CYCLES };
        self.cycles_in_loop = if cycles < longest_gap { self.cycles_in_loop + cycles } else { 0 };
        self.polls = self.polls.wrapping_add(1);
        match (self.polls % COPY_EVERY, &self.earlier) {
            _ if self.repeats => {}
            (0, _) => {
                self.earlier =
                    Some((counting_registers(processor), processor.memory.clone().into()))
            }
            (..=COMPARISONS, Some((registers, memory))) => {
                self.repeats =
                    *registers == counting_registers(processor) && **memory == processor.memory;
            }
            _ => {}
        }
        (self.repeats || self.tight_polls >= TIGHT_LOOP_POLLS).then_some(cycles)
    }
}

/// The registers that a loop might count in. R always changes, so it is left out.
fn counting_registers(processor: &Z80) -> Registers {
    Registers { r: 0, ..processor.registers }
}
