//! The wheel: what is on it, and how it turns.

use crate::Random;
use serde::{Deserialize, Serialize};
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wedge {
    Points(u32),
    LoseTurn,
    Bankrupt,
}

impl Wedge {
    pub fn label(self) -> String {
        match self {
            Self::Points(points) => points.to_string(),
            Self::LoseTurn => "LOSE TURN".into(),
            Self::Bankrupt => "BANKRUPT".into(),
        }
    }
}

/// In the order in which they pass the pointer. The richest lies next to a Bankrupt.
#[rustfmt::skip]
pub(super) const WEDGES: [Wedge; 24] = {
    use Wedge::*;
    [
        Points(1000), Bankrupt, Points(300), Points(600), Points(150), Points(800),
        Points(400), Points(250), LoseTurn, Points(700), Points(200), Points(500),
        Points(900), Points(100), Bankrupt, Points(650), Points(350), Points(500),
        Points(200), Points(750), Points(450), Points(300), Points(550), Points(400),
    ]
};

/// How far the wheel has turned, in steps. Whole numbers keep a replay exact everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Angle(u32);

impl Angle {
    const STEPS_PER_WEDGE: u32 = 1024;
    const STEPS_PER_TURN: u32 = Self::STEPS_PER_WEDGE * WEDGES.len() as u32;
    /// The middle of the first wedge is under the pointer.
    pub const START: Self = Self(Self::STEPS_PER_WEDGE / 2);

    pub fn is_valid(self) -> bool {
        self.0 < Self::STEPS_PER_TURN
    }

    /// The place in [`WEDGES`] of the wedge under the pointer.
    pub fn index(self) -> usize {
        (self.0 / Self::STEPS_PER_WEDGE) as usize
    }

    pub fn wedge(self) -> Wedge {
        WEDGES[self.index()]
    }

    /// The angle in wedges, from 0 up to 24.
    pub fn in_wedges(self) -> f32 {
        self.0 as f32 / Self::STEPS_PER_WEDGE as f32
    }
}

/// One throw, settled before the wheel moves, so that skipping the animation changes nothing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spin {
    from: Angle,
    steps: u32,
}

impl Spin {
    pub const TIME: Duration = Duration::from_millis(3600);

    pub fn throw(from: Angle, random: &mut Random) -> Self {
        const WEDGE: u32 = Angle::STEPS_PER_WEDGE;
        const TURN: u32 = Angle::STEPS_PER_TURN;
        // It stops in the middle half of a wedge, so that the result is plain to see.
        let within = WEDGE / 4 + random.below(WEDGE / 2);
        let to = random.below(WEDGES.len() as u32) * WEDGE + within;
        Self { from, steps: TURN + (TURN + to - from.0) % TURN }
    }

    /// Where the wheel stands after `time`. It slows evenly at first, then creeps to its stop.
    pub fn at(self, time: Duration) -> Angle {
        let (whole, left) = (Self::TIME.as_millis(), Self::TIME.saturating_sub(time).as_millis());
        let to_go = u128::from(self.steps) * left * left * (whole + left) / (2 * whole.pow(3));
        Angle((self.from.0 + self.steps - to_go as u32) % Angle::STEPS_PER_TURN)
    }

    pub fn end(self) -> Angle {
        self.at(Self::TIME)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn has_two_bankrupts_one_lose_turn_and_points_from_100_to_1000() {
        let count = |wanted| WEDGES.iter().filter(|&&wedge| wedge == wanted).count();
        assert_eq!((count(Wedge::Bankrupt), count(Wedge::LoseTurn)), (2, 1));
        assert_eq!(WEDGES.iter().filter(|w| matches!(w, Wedge::Points(100..=1000))).count(), 21);
    }

    #[test]
    fn wedges_come_up_evenly_and_whatever_came_before() {
        let (mut random, mut angle) = (Random::new(3), Angle::START);
        let (mut landed, mut moved) = ([0.0; 24], [0.0; 24]);
        for _ in 0..48_000 {
            let end = Spin::throw(angle, &mut random).end();
            landed[end.index()] += 1.0;
            moved[(24 + end.index() - angle.index()) % 24] += 1.0;
            angle = end;
        }
        for counts in [landed, moved] {
            let chi_squared: f64 =
                counts.iter().map(|n| (n - 2000.0) * (n - 2000.0) / 2000.0).sum();
            // A fair wheel, with 23 degrees of freedom, exceeds this once in a thousand.
            assert!(chi_squared < 49.7, "{counts:?}");
        }
    }

    #[test]
    fn a_spin_starts_where_it_stood_slows_and_never_skips_a_wedge() {
        let (mut random, mut angle) = (Random::new(4), Angle::START);
        for _ in 0..200 {
            let spin = Spin::throw(angle, &mut random);
            assert_eq!(spin.at(Duration::ZERO), angle);
            let mut speed = Angle::STEPS_PER_WEDGE - 2;
            // At the slowest display's rate, so that each wedge gets its click.
            for frame in 1..=180 {
                let next = spin.at(Duration::from_millis(20 * frame));
                let step = (Angle::STEPS_PER_TURN + next.0 - angle.0) % Angle::STEPS_PER_TURN;
                assert!(step <= speed + 1, "{step} after {speed}");
                (angle, speed) = (next, step);
            }
            assert_eq!(angle, spin.end());
            assert!(speed <= 1);
        }
    }
}
