//! Pegs, codes and scores.

use crate::Random;
use serde::{Deserialize, Serialize};

pub(super) const PEGS: usize = 4;
pub(super) const GUESSES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Peg {
    Black,
    Blue,
    Green,
    Red,
    Yellow,
    White,
    Cyan,
    Magenta,
}

impl Peg {
    const ALL: [Self; 8] = {
        use Peg::*;
        [Black, Blue, Green, Red, Yellow, White, Cyan, Magenta]
    };

    /// The one capital letter in the name is the peg's key.
    pub fn name(self) -> &'static str {
        ["Black", "bLue", "Green", "Red", "Yellow", "White", "Cyan", "Magenta"][self as usize]
    }

    pub fn letter(self) -> char {
        self.name().chars().find(char::is_ascii_uppercase).unwrap_or('?')
    }
}

pub(super) type PegCode = [Peg; PEGS];

/// The colours in play: the first so many of the eight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Colours(usize);

impl Colours {
    /// From 2 to 8; other counts are brought into that range.
    pub fn first(count: u8) -> Self {
        Self(usize::from(count).clamp(2, Peg::ALL.len()))
    }

    pub(super) fn is_valid(self) -> bool {
        (2..=Peg::ALL.len()).contains(&self.0)
    }

    pub(super) fn pegs(self) -> &'static [Peg] {
        &Peg::ALL[..self.0]
    }

    pub(super) fn peg_for(self, key: char) -> Option<Peg> {
        self.pegs().iter().copied().find(|peg| peg.letter().eq_ignore_ascii_case(&key))
    }

    pub(super) fn random_code(self, random: &mut Random) -> PegCode {
        [(); PEGS].map(|()| Peg::ALL[random.below(self.0 as u32) as usize])
    }

    /// Every code, in colour order.
    pub(super) fn codes(self) -> impl Iterator<Item = PegCode> {
        let digit = move |number: usize, place: usize| {
            number / self.0.pow((PEGS - 1 - place) as u32) % self.0
        };
        (0..self.0.pow(PEGS as u32))
            .map(move |number| std::array::from_fn(|place| Peg::ALL[digit(number, place)]))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct GuessScore {
    /// Right colours in the right place.
    pub black: usize,
    /// Further right colours in a wrong place.
    pub white: usize,
}

impl GuessScore {
    pub fn wins(self) -> bool {
        self.black == PEGS
    }
}

/// A code as two sets of bits, so that scoring is counting what two codes share.
#[derive(Clone, Copy)]
pub(super) struct CodeBits {
    /// A bit for each place and colour.
    placed: u32,
    /// A bit for the first, second, third and fourth peg of each colour.
    held: u32,
}

impl CodeBits {
    pub fn of(code: PegCode) -> Self {
        let mut print = Self { placed: 0, held: 0 };
        for (place, peg) in code.into_iter().enumerate() {
            let earlier = code[..place].iter().filter(|&&other| other == peg).count();
            print.placed |= 1 << (peg as usize * PEGS + place);
            print.held |= 1 << (peg as usize * PEGS + earlier);
        }
        print
    }

    pub fn score(self, other: Self) -> GuessScore {
        let black = (self.placed & other.placed).count_ones() as usize;
        GuessScore { black, white: (self.held & other.held).count_ones() as usize - black }
    }
}

pub(super) fn score(goal: PegCode, guess: PegCode) -> GuessScore {
    CodeBits::of(goal).score(CodeBits::of(guess))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code(letters: &str) -> PegCode {
        std::array::from_fn(|place| {
            Colours::first(8).peg_for(letters.as_bytes()[place] as char).unwrap()
        })
    }

    #[test]
    fn the_manuals_examples_score_as_it_says() {
        for (guess, black, white) in [("YBYB", 2, 2), ("GGLL", 0, 0), ("BBBY", 3, 0)] {
            assert_eq!(score(code("BBYY"), code(guess)), GuessScore { black, white }, "{guess}");
        }
    }

    #[test]
    fn scores_agree_with_counting_pegs() {
        let colours = Colours::first(4);
        for (goal, guess) in
            colours.codes().flat_map(|goal| colours.codes().map(move |guess| (goal, guess)))
        {
            let black = goal.iter().zip(guess).filter(|(a, b)| *a == b).count();
            let count = |code: PegCode, peg| code.iter().filter(|&&other| other == peg).count();
            let shared: usize =
                colours.pegs().iter().map(|&peg| count(goal, peg).min(count(guess, peg))).sum();
            assert_eq!(score(goal, guess), GuessScore { black, white: shared - black });
        }
    }

    #[test]
    fn every_goal_can_be_drawn() {
        let (colours, mut random) = (Colours::first(5), Random::new(1));
        let drawn: Vec<_> = (0..10_000).map(|_| colours.random_code(&mut random)).collect();
        assert_eq!(colours.codes().filter(|code| drawn.contains(code)).count(), 625);
    }
}
