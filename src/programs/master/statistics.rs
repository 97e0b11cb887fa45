//! The player's record: wins, streak and how many guesses the wins took.

use super::rules::{Colours, GUESSES};
use crate::storage::{Format, StoredValue};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const LONGEST_BAR: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GameResult {
    Won { guesses: usize, hinted: bool },
    OutOfGuesses,
    GivenUp,
}

/// The games played with one number of colours.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Tally {
    /// How many games were won at the first guess, at the second, and so on.
    wins: [u32; GUESSES],
    /// How many of those wins used a hint.
    hinted: u32,
    losses: u32,
    streak: u32,
    best_streak: u32,
}

impl Tally {
    fn add(&mut self, result: GameResult) {
        let count = |games: &mut u32| *games = games.saturating_add(1);
        if let GameResult::Won { guesses, hinted } = result {
            count(&mut self.wins[guesses - 1]);
            count(&mut self.streak);
            self.hinted = self.hinted.saturating_add(hinted.into());
            self.best_streak = self.best_streak.max(self.streak);
        } else {
            count(&mut self.losses);
            self.streak = 0;
        }
    }

    pub fn summary(&self) -> [String; 3] {
        let won: u64 = self.wins.iter().copied().map(u64::from).sum();
        [
            format!("Won {won} of {}", won + u64::from(self.losses)),
            format!("{} with hints", self.hinted),
            format!("Streak {}, best {}", self.streak, self.best_streak),
        ]
    }

    /// The wins in each number of guesses, each with the length of its bar.
    pub fn bars(&self, longest: usize) -> impl Iterator<Item = (u32, usize)> {
        let most = u64::from(self.wins.iter().copied().fold(1, u32::max));
        let length = move |wins| (u64::from(wins) * longest as u64).div_ceil(most) as usize;
        self.wins.into_iter().map(move |wins| (wins, length(wins)))
    }

    /// A line for each number of guesses, with a bar drawn in `block`.
    pub fn spread(&self, block: &str) -> Vec<String> {
        let line = |(guesses, (wins, length)): (usize, (u32, usize))| match wins {
            0 => format!("{guesses:2}"),
            _ => format!("{guesses:2} {} {wins}", block.repeat(length)),
        };
        (1..).zip(self.bars(LONGEST_BAR)).map(line).collect()
    }
}

/// A tally for each number of colours, since more colours make a harder game.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Statistics {
    by_colours: BTreeMap<usize, Tally>,
}

impl StoredValue for Statistics {
    const FILE: &str = "statistics";
    const FORMAT: Format = Format { kind: "master-statistics", version: 1 };
}

impl Statistics {
    /// Adds a game, and returns the tally for its number of colours.
    pub(super) fn enter(&mut self, colours: Colours, result: GameResult) -> Tally {
        let tally = self.by_colours.entry(colours.pegs().len()).or_default();
        tally.add(result);
        tally.clone()
    }

    pub fn to_text(&self) -> String {
        if self.by_colours.is_empty() {
            return "No game of MASTER has ended yet.\n".into();
        }
        let section = |(colours, tally): (&usize, &Tally)| {
            let (summary, spread) = (tally.summary().join("\n"), tally.spread("#").join("\n"));
            format!("With {colours} colours\n{summary}\nGuesses to win\n{spread}\n")
        };
        self.by_colours.iter().map(section).collect::<Vec<_>>().join("\n")
    }
}
