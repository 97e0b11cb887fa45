//! Computer players. They decide from an [`Observation`], which holds only what is on the screen
//! or has been said aloud, so they cannot know the solution.

mod benchmark;
mod estimate;
#[cfg(test)]
mod tests;
mod vocabulary;

pub(crate) use benchmark::benchmark;

use super::{
    puzzle::{BoardGrid, Letter, Letters},
    rules::{MoveRefusal, WfGame},
    scene::{self, BoardTile},
};
use crate::Random;
use estimate::{BoardEstimate, PerLetter, draw_weighted, index_of_largest};
use serde::{Deserialize, Serialize};
use std::str::FromStr;
use vocabulary::{VOCABULARY, WordGroup};

/// How sure of a solution a computer must be to answer when it has other moves.
const SURE: f64 = 0.6;
/// How sure of a vowel it must be to buy it, when it reasons about letters.
const SURE_OF_VOWEL: f64 = 0.8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Strength {
    Easy,
    #[default]
    Medium,
    Hard,
}

impl Strength {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }

    fn skills(self) -> Skills {
        let (last_group, share_to_solve, reasons_in_ten, plays_for_points) = match self {
            Self::Easy => (WordGroup::Everyday, 0.8, 0, false),
            Self::Medium => (WordGroup::Names, 0.65, 5, false),
            Self::Hard => (WordGroup::Names, 0.45, 10, true),
        };
        Skills { last_group, share_to_solve, reasons_in_ten, plays_for_points }
    }
}

/// Reads a strength by its name, its first letter or its number from 1, in either case.
impl FromStr for Strength {
    type Err = &'static str;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        match word.trim().to_ascii_lowercase().as_str() {
            "easy" | "e" | "1" => Ok(Self::Easy),
            "medium" | "m" | "2" => Ok(Self::Medium),
            "hard" | "h" | "3" => Ok(Self::Hard),
            _ => Err("the strengths are easy, medium and hard"),
        }
    }
}

/// All that differs between the strengths.
struct Skills {
    /// The computer knows every group of words up to this group.
    last_group: WordGroup,
    /// The computer does not recognise a puzzle until this share of the letter tiles shows.
    share_to_solve: f64,
    /// How often it picks a letter to suit the board. Otherwise common letters are just likelier.
    reasons_in_ten: u32,
    /// Whether it spins for more points when it knows the solution.
    plays_for_points: bool,
}

/// What the player in turn can see and has heard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Observation {
    tiles: BoardGrid<BoardTile>,
    called: Letters,
    points: u32,
    /// Any player can try these two moves, and is told why not at no cost.
    may_spin: Result<(), MoveRefusal>,
    may_buy: Result<(), MoveRefusal>,
    wrong_answers: Vec<String>,
}

impl Observation {
    pub fn of(game: &WfGame) -> Self {
        Self {
            tiles: scene::board(game.puzzle(), game.called()),
            called: game.called(),
            points: game.player().points,
            may_spin: game.may_spin(),
            may_buy: game.may_buy(),
            wrong_answers: game.wrong_answers().to_vec(),
        }
    }

    fn uncalled(&self, vowels: bool) -> Letters {
        let letters = Letter::all().filter(|it| it.is_vowel() == vowels && !self.called.has(*it));
        letters.fold(Letters::NONE, Letters::with)
    }

    fn estimate(&self, skills: &Skills) -> BoardEstimate {
        let possible = match (self.may_spin, self.may_buy) {
            (Err(_), _) => self.uncalled(true),
            (_, Err(MoveRefusal::NoVowelsLeft)) => self.uncalled(false),
            _ => Letters::ALL.without(self.called),
        };
        BoardEstimate::new(&self.tiles, possible, skills.last_group)
    }

    fn was_wrong(&self, answer: &str) -> bool {
        let letters = |text: &str| text.chars().filter_map(Letter::of).collect::<Vec<_>>();
        self.wrong_answers.iter().any(|wrong| letters(wrong) == letters(answer))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum ComputerMove {
    Spin,
    Buy(Letter),
    Answer(String),
    Pass,
}

/// A move that the rules allow.
pub(super) fn choose_move(
    strength: Strength,
    seen: &Observation,
    random: &mut Random,
) -> ComputerMove {
    let skills = strength.skills();
    let estimate = seen.estimate(&skills);
    let guess = new_guess(&estimate, seen, random);
    let may_spin = seen.may_spin.is_ok();
    if let Some((answer, SURE..)) = &guess
        && (estimate.share_shown() >= skills.share_to_solve || !may_spin)
    {
        let spins_on = may_spin && skills.plays_for_points && is_worth_a_spin(answer, seen);
        return if spins_on { ComputerMove::Spin } else { ComputerMove::Answer(answer.clone()) };
    }
    if seen.may_buy.is_ok() {
        let (vowel, wants_it) = if random.chance(skills.reasons_in_ten, 10) {
            let occurs = only(seen.uncalled(true), estimate.letter_odds().0);
            let vowel = index_of_largest(&occurs);
            (Letter::at(vowel), occurs[vowel] >= SURE_OF_VOWEL)
        } else {
            (common_letter(seen.uncalled(true), random), random.chance(1, 3))
        };
        if wants_it || !may_spin {
            return ComputerMove::Buy(vowel);
        }
    }
    match guess {
        _ if may_spin => ComputerMove::Spin,
        Some((answer, _)) => ComputerMove::Answer(answer),
        None => ComputerMove::Pass,
    }
}

/// A consonant that has not been called.
pub(super) fn choose_consonant(
    strength: Strength,
    seen: &Observation,
    random: &mut Random,
) -> Letter {
    let skills = strength.skills();
    if !random.chance(skills.reasons_in_ten, 10) {
        return common_letter(seen.uncalled(false), random);
    }
    // Keeping the turn matters most, and then how many tiles pay.
    let (occurs, expected) = seen.estimate(&skills).letter_odds();
    let worth = std::array::from_fn(|letter| occurs[letter] + expected[letter] / 4.0);
    Letter::at(index_of_largest(&only(seen.uncalled(false), worth)))
}

/// The likeliest solution that has not been tried, as far as a few draws can find one.
fn new_guess(
    estimate: &BoardEstimate,
    seen: &Observation,
    random: &mut Random,
) -> Option<(String, f64)> {
    const DRAWS: usize = 30;
    let others = (0..DRAWS).map(|_| estimate.random_guess(random));
    [estimate.best_guess()].into_iter().chain(others).find(|(answer, _)| !seen.was_wrong(answer))
}

/// Whether a spin for the answer's commonest hidden consonant is likely to win more than it risks.
fn is_worth_a_spin(answer: &str, seen: &Observation) -> bool {
    /// About what a wedge with points is worth.
    const WEDGE_VALUE: u32 = 480;
    /// For each Bankrupt or Lose Turn, the wheel has this many wedges with points.
    const SAFE_WEDGES: u32 = 7;
    /// About what a rival banks who takes the round.
    const RIVALS_GAIN: u32 = 2000;
    let mut counts = [0; Letter::COUNT];
    let hidden = answer.chars().filter_map(Letter::of).filter(|&it| seen.uncalled(false).has(it));
    hidden.for_each(|letter| counts[letter.index()] += 1);
    let most = counts.into_iter().max().unwrap_or(0);
    SAFE_WEDGES * WEDGE_VALUE * most > seen.points.saturating_add(RIVALS_GAIN)
}

/// The weights of these letters, with a negative one for all others so that none is chosen.
fn only(letters: Letters, weights: PerLetter) -> PerLetter {
    std::array::from_fn(|at| if letters.has(Letter::at(at)) { weights[at] } else { -1.0 })
}

/// One of these letters, each as likely as it is common in English.
fn common_letter(letters: Letters, random: &mut Random) -> Letter {
    let weights = only(letters, VOCABULARY.letter_counts).map(|weight| weight.max(0.0));
    Letter::at(draw_weighted(&weights, random))
}
