//! The random generator. Ranges are worked out here, so that no update of a crate can change a replay.

use rand_pcg::{Pcg32, rand_core::Rng};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// A seeded source of chance that gives the same numbers on every platform.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Random(Pcg32);

impl Random {
    /// The sequence for this seed.
    pub fn new(seed: u64) -> Self {
        const STREAM: u64 = 0x676c_6173_7374_7479;
        Self(Pcg32::new(seed, STREAM))
    }

    /// One of `0..bound`, each as likely; 0 if the bound is 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        // Lemire's method: the few values that would favour low results are drawn again.
        loop {
            let product = u64::from(self.0.next_u32()) * u64::from(bound);
            if product as u32 >= bound || product as u32 >= bound.wrapping_neg() % bound {
                return (product >> 32) as u32;
            }
        }
    }

    /// A number in the range, both ends included; its start, if it is empty.
    pub fn between(&mut self, range: RangeInclusive<i32>) -> i32 {
        let (low, high) = range.into_inner();
        let count = high.max(low).abs_diff(low).saturating_add(1);
        low.wrapping_add_unsigned(self.below(count))
    }

    /// True `times` times in `out_of`.
    pub fn chance(&mut self, times: u32, out_of: u32) -> bool {
        self.below(out_of) < times
    }

    /// One of the items; `None` if there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }

    /// A new generator seeded from this one, for a game to keep and save.
    pub fn fork(&mut self) -> Self {
        Self::new(self.0.next_u64())
    }
}

/// Lets a save hold a generator: `#[serde(with = "crate::machine::random::stored")]`.
pub(crate) mod stored {
    use super::*;

    pub fn serialize<S: serde::Serializer>(random: &Random, to: S) -> Result<S::Ok, S::Error> {
        random.0.serialize(to)
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Random, D::Error> {
        Pcg32::deserialize(from).map(Random)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_are_even_and_include_both_ends() {
        let mut random = Random::new(1);
        let mut counts = [0; 6];
        for _ in 0..60_000 {
            counts[(random.between(-2..=3) + 2) as usize] += 1;
        }
        assert!(counts.iter().all(|count| (9_600..10_400).contains(count)), "{counts:?}");
        assert_eq!(random.below(0), 0);
        assert_eq!(random.pick::<u8>(&[]), None);
    }
}
