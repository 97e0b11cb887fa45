//! Dice and other random choices.

use crate::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dice {
    count: i32,
    sides: i32,
}

/// `d(2, 6)` is 2d6.
pub(super) const fn d(count: i32, sides: i32) -> Dice {
    Dice { count, sides }
}

pub(super) trait Rolls {
    fn roll(&mut self, dice: Dice) -> i32;

    fn percent(&mut self, chance: i32) -> bool;

    /// Whether d20 + `bonus` reaches `target`. A 1 always fails and a 20 always succeeds.
    fn d20_test(&mut self, bonus: i32, target: i32) -> bool;

    /// Any entry of a table, which must not be empty.
    fn one_of<T: Copy>(&mut self, table: &[T]) -> T;

    /// An entry of a table, as likely as its weight.
    fn weighted<T: Copy>(&mut self, table: &[T], weight: impl Fn(T) -> u32) -> T;
}

impl Rolls for Random {
    fn roll(&mut self, dice: Dice) -> i32 {
        (0..dice.count).map(|_| self.between(1..=dice.sides)).sum()
    }

    fn percent(&mut self, chance: i32) -> bool {
        self.between(1..=100) <= chance
    }

    fn d20_test(&mut self, bonus: i32, target: i32) -> bool {
        self.between(1..=20) >= (target - bonus).clamp(2, 20)
    }

    fn one_of<T: Copy>(&mut self, table: &[T]) -> T {
        table[self.below(table.len() as u32) as usize]
    }

    fn weighted<T: Copy>(&mut self, table: &[T], weight: impl Fn(T) -> u32) -> T {
        let mut ticket = self.below(table.iter().map(|&entry| weight(entry)).sum());
        for &entry in table {
            match ticket.checked_sub(weight(entry)) {
                Some(rest) => ticket = rest,
                None => return entry,
            }
        }
        unreachable!("the ticket is below the sum of the weights")
    }
}
