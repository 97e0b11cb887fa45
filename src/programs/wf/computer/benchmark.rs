//! Games between the three strengths, with no screen.

use super::{ComputerMove, Observation, Strength, choose_consonant, choose_move};
use crate::{
    Random,
    programs::wf::{
        PuzzleList,
        puzzle::{Category, Puzzle},
        rules::{Call, Contestant, MoveRefusal, ROUNDS, WfGame},
        wheel::{Angle, Spin},
    },
    text::counted,
};
use std::fmt;

/// A puzzle that is unsolved after this many moves is given up, as a person would with Alt-G.
const MOST_MOVES: usize = 200;
/// A game ends early once it has had this many puzzles.
const MOST_DEALS: usize = 2 * ROUNDS;
/// From a longer list, this many puzzles are taken at even steps.
const MOST_PUZZLES: usize = 10_000;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct StrengthResult {
    /// Ties are nobody's.
    pub games_won: u32,
    pub rounds_won: u32,
    pub banked: u64,
}

#[derive(Debug, Default)]
pub(crate) struct BenchmarkResult {
    games: u32,
    /// Each strength's result, in the order of [`Strength::ALL`].
    pub(super) by_strength: [StrengthResult; 3],
    pub(super) given_up: u32,
}

/// Plays games of one computer of each strength, seated at random.
pub(crate) fn benchmark(list: &PuzzleList, games: u32, random: &mut Random) -> BenchmarkResult {
    let spread = list.entries().step_by(list.len().div_ceil(MOST_PUZZLES));
    let puzzles: Vec<_> =
        spread.map(|(_, text)| Puzzle::of_board_text(Category::Miscellaneous, text)).collect();
    let deal = |random: &mut Random| puzzles[random.below(puzzles.len() as u32) as usize].clone();
    let mut result = BenchmarkResult { games, ..BenchmarkResult::default() };
    for _ in 0..games {
        let mut seats = Strength::ALL;
        random.shuffle(&mut seats);
        let contestants = (0..).zip(seats).map(|(at, strength)| Contestant::computer(at, strength));
        let mut game = WfGame::between(contestants.collect(), deal(random));
        for _ in 0..MOST_DEALS {
            let is_solved = (0..MOST_MOVES).any(|_| {
                make_move(seats[game.turn()], &mut game, random).expect("a move that is allowed");
                game.is_solved()
            });
            result.by_strength[seats[game.turn()] as usize].rounds_won += u32::from(is_solved);
            result.given_up += u32::from(!is_solved);
            if game.is_over() {
                break;
            }
            game.deal(deal(random));
        }
        for (seat, player) in game.players().iter().enumerate() {
            let totals = &mut result.by_strength[seats[seat] as usize];
            totals.banked += u64::from(player.bank);
            totals.games_won += u32::from(game.leaders() == [seat]);
        }
    }
    result
}

fn make_move(
    strength: Strength,
    game: &mut WfGame,
    random: &mut Random,
) -> Result<(), MoveRefusal> {
    let seen = Observation::of(game);
    match choose_move(strength, &seen, random) {
        ComputerMove::Spin => {
            game.begin_spin()?;
            if let Some(call) = game.land_on(Spin::throw(Angle::START, random).end().wedge()) {
                game.call(call, choose_consonant(strength, &seen, random))?;
            }
        }
        ComputerMove::Buy(vowel) => _ = game.call(Call::Vowel, vowel)?,
        ComputerMove::Answer(answer) => _ = game.answer(&answer),
        ComputerMove::Pass => game.pass(),
    }
    Ok(())
}

impl fmt::Display for BenchmarkResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Strength  Games won  Rounds won  Mean bank")?;
        for (strength, result) in Strength::ALL.into_iter().zip(self.by_strength) {
            let StrengthResult { games_won, rounds_won, banked } = result;
            let mean = banked / u64::from(self.games.max(1));
            writeln!(f, "{:8}  {games_won:9}  {rounds_won:10}  {mean:9}", strength.name())?;
        }
        let (games, given_up) = (counted(self.games, "game"), counted(self.given_up, "puzzle"));
        writeln!(f, "{games}; {given_up} given up")
    }
}
