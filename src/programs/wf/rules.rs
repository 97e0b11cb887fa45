//! The rules of the game, with no screen and no keys.

use super::{
    computer::Strength,
    puzzle::{Letter, Letters, Puzzle},
    scene::NAME_LIMIT,
    wheel::Wedge,
};
use serde::{Deserialize, Serialize};
use std::time::Duration;

pub(super) const ROUNDS: usize = 5;
pub(super) const MOST_PLAYERS: usize = 5;
pub(super) const VOWEL_PRICE: u32 = 500;
/// Removing players stops here, though a game may begin with one.
const FEWEST_LEFT: usize = 2;
/// How many wrong answers the computer players remember.
const MOST_WRONG_ANSWERS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Contestant {
    pub name: String,
    /// `None` for a person.
    pub computer: Option<Strength>,
    /// Won in this round, and kept only by solving it.
    pub points: u32,
    pub bank: u32,
    pub time_taken: Duration,
    pub keys_pressed: u32,
}

impl Contestant {
    /// The first, second or later computer of a game, counted from 0.
    pub fn computer(order: usize, strength: Strength) -> Self {
        const NAMES: [&str; MOST_PLAYERS - 1] = ["Chip", "Dot", "Meg", "Mac"];
        let name = format!("{} (PC)", NAMES[order % NAMES.len()]);
        Self { name, computer: Some(strength), ..Self::default() }
    }

    pub fn in_seat(seat: usize) -> Self {
        Self { name: format!("Player {}", seat + 1), ..Self::default() }
    }
}

/// Why something may not be done. A refusal costs nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MoveRefusal {
    OnlyVowelsLeft,
    NoVowelsLeft,
    TooFewPoints,
    AlreadyCalled(Letter),
    NotAConsonant(Letter),
    NotAVowel(Letter),
    TableFull,
    TooFewPlayers,
    InTurn,
}

/// The right to call one letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Call {
    /// After a spin, worth this much for each occurrence.
    Consonant(u32),
    Vowel,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct WfGame {
    players: Vec<Contestant>,
    turn: usize,
    /// The seat that had this round's first turn.
    opener: usize,
    round: usize,
    puzzle: Puzzle,
    called: Letters,
    /// The latest for this puzzle.
    wrong_answers: Vec<String>,
    solved: bool,
    begun: bool,
}

impl WfGame {
    /// A game for so many people, without names.
    pub fn new(players: usize, puzzle: Puzzle) -> Self {
        Self::between(
            (0..players.clamp(1, MOST_PLAYERS)).map(Contestant::in_seat).collect(),
            puzzle,
        )
    }

    /// There must be from one to five players.
    pub fn between(players: Vec<Contestant>, puzzle: Puzzle) -> Self {
        Self {
            players,
            wrong_answers: Vec::new(),
            turn: 0,
            opener: 0,
            round: 1,
            puzzle,
            called: Letters::NONE,
            solved: false,
            begun: false,
        }
    }

    pub fn players(&self) -> &[Contestant] {
        &self.players
    }

    /// The seat of the player in turn; once the puzzle is solved, of its solver.
    pub fn turn(&self) -> usize {
        self.turn
    }

    pub fn player(&self) -> &Contestant {
        &self.players[self.turn]
    }

    /// From 1.
    pub fn round(&self) -> usize {
        self.round
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn called(&self) -> Letters {
        self.called
    }

    pub fn wrong_answers(&self) -> &[String] {
        &self.wrong_answers
    }

    pub fn is_solved(&self) -> bool {
        self.solved
    }

    pub fn is_over(&self) -> bool {
        self.solved && self.round == ROUNDS
    }

    /// Whether anyone has made a move.
    pub fn has_begun(&self) -> bool {
        self.begun
    }

    /// Whether a game that was read from a file is one that play could have left unfinished.
    pub fn can_go_on(&self) -> bool {
        let has_name = |player: &Contestant| player.name.chars().count() <= NAME_LIMIT;
        self.players.len() <= MOST_PLAYERS
            && self.players.iter().all(has_name)
            && self.turn.max(self.opener) < self.players.len()
            && (1..=ROUNDS).contains(&self.round)
            && self.wrong_answers.len() <= MOST_WRONG_ANSWERS
            && self.begun
            && !self.is_over()
    }

    fn hidden(&self) -> Letters {
        self.puzzle.letters().without(self.called)
    }

    pub fn may_spin(&self) -> Result<(), MoveRefusal> {
        refuse_if(self.hidden().without(Letters::VOWELS).is_empty(), MoveRefusal::OnlyVowelsLeft)
    }

    pub fn may_buy(&self) -> Result<(), MoveRefusal> {
        refuse_if(
            self.hidden().without(Letters::CONSONANTS).is_empty(),
            MoveRefusal::NoVowelsLeft,
        )?;
        refuse_if(self.player().points < VOWEL_PRICE, MoveRefusal::TooFewPoints)
    }

    /// Throwing the wheel is a move, even if the game is left before it stops.
    pub fn begin_spin(&mut self) -> Result<(), MoveRefusal> {
        self.may_spin()?;
        self.begun = true;
        Ok(())
    }

    /// The wheel has stopped. `None` if that ends the turn.
    pub fn land_on(&mut self, wedge: Wedge) -> Option<Call> {
        match wedge {
            Wedge::Points(value) => return Some(Call::Consonant(value)),
            Wedge::Bankrupt => self.players[self.turn].points = 0,
            Wedge::LoseTurn => {}
        }
        self.pass();
        None
    }

    /// Returns how often the letter occurs. Showing the last hidden letter solves the puzzle.
    pub fn call(&mut self, call: Call, letter: Letter) -> Result<u32, MoveRefusal> {
        match call {
            Call::Consonant(_) => refuse_if(letter.is_vowel(), MoveRefusal::NotAConsonant(letter))?,
            Call::Vowel => {
                self.may_buy()?;
                refuse_if(!letter.is_vowel(), MoveRefusal::NotAVowel(letter))?;
            }
        }
        refuse_if(self.called.has(letter), MoveRefusal::AlreadyCalled(letter))?;
        self.called = self.called.with(letter);
        let count = self.puzzle.count(letter);
        let points = &mut self.players[self.turn].points;
        *points = match call {
            Call::Consonant(value) => points.saturating_add(value * count),
            Call::Vowel => *points - VOWEL_PRICE,
        };
        if count == 0 {
            self.pass();
        } else if self.hidden().is_empty() {
            self.solve();
        }
        Ok(count)
    }

    /// Whether the answer was right.
    pub fn answer(&mut self, answer: &str) -> bool {
        if self.puzzle.is_answered_by(answer) {
            self.solve();
        } else {
            self.wrong_answers.push(answer.into());
            self.wrong_answers.drain(..self.wrong_answers.len().saturating_sub(MOST_WRONG_ANSWERS));
            self.pass();
        }
        self.solved
    }

    pub fn pass(&mut self) {
        self.begun = true;
        self.turn = (self.turn + 1) % self.players.len();
    }

    /// The solver's points stay in view until the next deal.
    fn solve(&mut self) {
        (self.solved, self.begun) = (true, true);
        for (seat, player) in self.players.iter_mut().enumerate() {
            if seat == self.turn {
                player.bank = player.bank.saturating_add(player.points);
            } else {
                player.points = 0;
            }
        }
    }

    /// Puts up a new puzzle: for the next round if the last was solved, else for the same one.
    pub fn deal(&mut self, puzzle: Puzzle) {
        if std::mem::take(&mut self.solved) {
            self.players[self.turn].points = 0;
            self.round += 1;
            self.opener = (self.opener + 1) % self.players.len();
            self.turn = self.opener;
        }
        (self.puzzle, self.called) = (puzzle, Letters::NONE);
        self.wrong_answers.clear();
    }

    /// A new game for the same people.
    pub fn restart(&mut self, puzzle: Puzzle) {
        let named = |player: Contestant| Contestant {
            name: player.name,
            computer: player.computer,
            ..Contestant::default()
        };
        let players = self.players.drain(..).map(named).collect();
        *self = Self::between(players, puzzle);
    }

    /// The seats of all who share the highest bank.
    pub fn leaders(&self) -> Vec<usize> {
        let best = self.players.iter().map(|player| player.bank).max();
        (0..self.players.len()).filter(|&seat| Some(self.players[seat].bank) == best).collect()
    }

    pub fn add_player(&mut self) -> Result<(), MoveRefusal> {
        refuse_if(self.players.len() == MOST_PLAYERS, MoveRefusal::TableFull)?;
        self.players.push(Contestant::in_seat(self.players.len()));
        Ok(())
    }

    pub fn may_remove_player(&self) -> Result<(), MoveRefusal> {
        refuse_if(self.players.len() <= FEWEST_LEFT, MoveRefusal::TooFewPlayers)?;
        refuse_if(self.turn == self.players.len() - 1, MoveRefusal::InTurn)
    }

    pub fn remove_player(&mut self) -> Result<Contestant, MoveRefusal> {
        self.may_remove_player()?;
        let last = self.players.len() - 1;
        // If the leaver opened this round, the next still opens with the first seat.
        self.opener = self.opener.min(last - 1);
        Ok(self.players.remove(last))
    }

    pub fn rename(&mut self, seat: usize, name: String) {
        self.players[seat].name = name;
    }

    /// Counts time and keys for the player in turn, except between rounds.
    pub fn add_time_and_keys(&mut self, time: Duration, keys: u32) {
        if !self.solved {
            let player = &mut self.players[self.turn];
            player.time_taken = player.time_taken.saturating_add(time);
            player.keys_pressed = player.keys_pressed.saturating_add(keys);
        }
    }
}

fn refuse_if(condition: bool, refusal: MoveRefusal) -> Result<(), MoveRefusal> {
    if condition { Err(refusal) } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use super::{super::puzzle::Category, *};

    fn puzzle() -> Puzzle {
        Puzzle::new(Category::Thing, "Tasty tomato").unwrap()
    }

    fn letter(character: char) -> Letter {
        Letter::of(character).unwrap()
    }

    fn spin(game: &mut WfGame, value: u32, character: char) -> Result<u32, MoveRefusal> {
        game.begin_spin()?;
        let call = game.land_on(Wedge::Points(value)).unwrap();
        game.call(call, letter(character))
    }

    fn scores(game: &WfGame) -> Vec<(u32, u32)> {
        game.players().iter().map(|player| (player.points, player.bank)).collect()
    }

    #[test]
    fn each_occurrence_earns_the_value_and_a_miss_ends_the_turn() {
        let mut game = WfGame::new(2, puzzle());
        assert_eq!(spin(&mut game, 300, 't'), Ok(4));
        assert_eq!(spin(&mut game, 100, 'y'), Ok(1));
        assert_eq!((game.turn(), scores(&game)[0]), (0, (1300, 0)));
        assert_eq!(spin(&mut game, 900, 'z'), Ok(0));
        assert_eq!((game.turn(), scores(&game)[0]), (1, (1300, 0)));
    }

    #[test]
    fn a_vowel_needs_500_of_this_round_and_costs_it_once() {
        let mut game = WfGame::new(2, puzzle());
        game.players[0].bank = 9000;
        spin(&mut game, 100, 't').unwrap();
        assert_eq!(game.call(Call::Vowel, letter('a')), Err(MoveRefusal::TooFewPoints));
        spin(&mut game, 100, 's').unwrap();
        assert_eq!(game.player().points, 500);
        assert_eq!(game.call(Call::Vowel, letter('a')), Ok(2));
        assert_eq!((game.turn(), scores(&game)[0]), (0, (0, 9000)));
    }

    #[test]
    fn a_missing_vowel_is_paid_for_and_ends_the_turn() {
        let mut game = WfGame::new(2, puzzle());
        spin(&mut game, 200, 't').unwrap();
        assert_eq!(game.call(Call::Vowel, letter('e')), Ok(0));
        assert_eq!((game.turn(), scores(&game)[0]), (1, (300, 0)));
    }

    #[test]
    fn called_letters_and_the_wrong_kind_are_refused_at_no_cost() {
        let mut game = WfGame::new(2, puzzle());
        spin(&mut game, 1000, 't').unwrap();
        game.call(Call::Vowel, letter('a')).unwrap();
        let before = game.clone();
        assert_eq!(spin(&mut game, 100, 't'), Err(MoveRefusal::AlreadyCalled(letter('t'))));
        assert_eq!(spin(&mut game, 100, 'o'), Err(MoveRefusal::NotAConsonant(letter('o'))));
        assert_eq!(game.call(Call::Vowel, letter('y')), Err(MoveRefusal::NotAVowel(letter('y'))));
        assert_eq!(
            game.call(Call::Vowel, letter('a')),
            Err(MoveRefusal::AlreadyCalled(letter('a')))
        );
        assert_eq!(game, before);
    }

    #[test]
    fn bankrupt_empties_the_round_and_lose_turn_only_passes() {
        let mut game = WfGame::new(2, puzzle());
        game.players[0].bank = 700;
        spin(&mut game, 100, 't').unwrap();
        assert_eq!(game.land_on(Wedge::LoseTurn), None);
        assert_eq!((game.turn(), scores(&game)[0]), (1, (400, 700)));
        game.pass();
        assert_eq!(game.land_on(Wedge::Bankrupt), None);
        assert_eq!((game.turn(), scores(&game)[0]), (1, (0, 700)));
    }

    #[test]
    fn no_spin_with_only_vowels_left_and_no_sale_with_none() {
        let (mut vowels, mut consonants) = (WfGame::new(1, puzzle()), WfGame::new(1, puzzle()));
        "tsym".chars().for_each(|letter| assert!(spin(&mut vowels, 500, letter).is_ok()));
        assert_eq!(
            (vowels.begin_spin(), vowels.may_buy()),
            (Err(MoveRefusal::OnlyVowelsLeft), Ok(()))
        );
        spin(&mut consonants, 500, 't').unwrap();
        "ao".chars().for_each(|vowel| assert!(consonants.call(Call::Vowel, letter(vowel)).is_ok()));
        assert_eq!(
            (consonants.may_spin(), consonants.may_buy()),
            (Ok(()), Err(MoveRefusal::NoVowelsLeft))
        );
    }

    #[test]
    fn showing_the_last_letter_solves_the_puzzle() {
        let mut game = WfGame::new(1, puzzle());
        "tsym".chars().for_each(|letter| assert!(spin(&mut game, 500, letter).is_ok()));
        "ao".chars().for_each(|vowel| assert!(game.call(Call::Vowel, letter(vowel)).is_ok()));
        assert!(game.is_solved());
        assert_eq!(game.player().bank, 2500);
    }

    #[test]
    fn only_the_solver_banks() {
        let mut game = WfGame::new(3, puzzle());
        spin(&mut game, 1000, 't').unwrap();
        assert!(!game.answer("tasty potato"));
        spin(&mut game, 200, 's').unwrap();
        assert!(game.answer("tasty tomato"));
        game.deal(puzzle());
        assert_eq!(scores(&game), [(0, 0), (0, 200), (0, 0)]);
        assert!(game.called().is_empty());
    }

    #[test]
    fn five_rounds_open_one_seat_on_and_a_tie_has_several_leaders() {
        let mut game = WfGame::new(3, puzzle());
        for (round, opener, value) in
            [(1, 0, 100), (2, 1, 150), (3, 2, 500), (4, 0, 400), (5, 1, 100)]
        {
            assert_eq!((game.round(), game.turn(), game.is_over()), (round, opener, false));
            spin(&mut game, value, 's').unwrap();
            game.answer("tastytomato");
            if round < ROUNDS {
                game.deal(puzzle());
            }
        }
        assert!(game.is_over());
        assert_eq!(game.leaders(), [0, 2]);
    }

    #[test]
    fn players_come_and_go_within_the_limits() {
        let mut game = WfGame::new(1, puzzle());
        assert_eq!(game.remove_player(), Err(MoveRefusal::TooFewPlayers));
        (0..4).for_each(|_| game.add_player().unwrap());
        assert_eq!(game.add_player(), Err(MoveRefusal::TableFull));
        (0..4).for_each(|_| game.pass());
        assert_eq!(game.remove_player(), Err(MoveRefusal::InTurn));
        game.pass();
        (0..3).for_each(|_| drop(game.remove_player().unwrap()));
        assert_eq!(game.remove_player(), Err(MoveRefusal::TooFewPlayers));
    }

    #[test]
    fn the_first_seat_opens_after_an_opener_who_left() {
        let mut game = WfGame::new(3, puzzle());
        for _ in 0..2 {
            game.answer("tasty tomato");
            game.deal(puzzle());
        }
        game.pass();
        game.remove_player().unwrap();
        game.answer("tasty tomato");
        game.deal(puzzle());
        assert_eq!(game.turn(), 0);
    }
}
