//! The last step of the wizard's test: four letters, and the reply that is worked out from them.

use crate::{LocalTime, Random};

const ALPHABET: u32 = 26;

/// Four letters, each counted from 0 for A.
#[derive(Clone, Copy)]
pub struct Challenge([u8; 4]);

impl Challenge {
    pub fn new(random: &mut Random) -> Self {
        Self(std::array::from_fn(|_| random.below(ALPHABET) as u8))
    }

    pub fn reply(self, magic_number: [u8; 4], at: LocalTime) -> Self {
        let (hour, minute, _) = at.time();
        let time = [hour / 10, hour % 10, minute / 10, 0];
        Self(std::array::from_fn(|place| {
            let step = self.0[place].abs_diff(self.0[(place + 3) % 4]);
            let sum = u32::from(step) * u32::from(magic_number[place]) + u32::from(time[place]);
            (sum % ALPHABET) as u8
        }))
    }

    pub fn spelt(self) -> String {
        self.0.iter().map(|letter| char::from(b'A' + letter)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn replies_as_worked_out_on_paper() {
        for (letters, time, number, reply) in [
            (b"RVGI", "10:33", [1, 1, 1, 1], "KESC"),
            (b"AZAZ", "23:59", [9, 9, 9, 9], "TUWR"),
            (b"MMMM", "00:09", [1, 1, 1, 1], "AAAA"),
            (b"RVGI", "14:00", [0, 2, 0, 3], "BMAG"),
        ] {
            let challenge = Challenge(letters.map(|letter| letter - b'A'));
            let at = format!("2026-12-25T{time}").parse().unwrap();
            assert_eq!(challenge.reply(number, at).spelt(), reply);
        }
    }
}
