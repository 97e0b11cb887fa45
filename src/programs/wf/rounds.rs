//! The course of a game: rounds, turns, and what is said and shown at each.

use super::{
    puzzle::{BoardGrid, COLUMNS, Letter, Letters, ROWS},
    resuming::PendingMove,
    rules::{Call, MoveRefusal, ROUNDS},
    runner::{GameRunner, Interruption, PlayResult},
    scene::{self, BoardTile, Mood, Page, Prompt, TypedLine},
    sounds,
    wheel::{Spin, Wedge},
};
use crate::{Result, hardware::Key};
use std::time::Duration;

/// Room for the longest puzzle, and some slips of the space bar.
const ANSWER_LIMIT: usize = 70;
pub(super) const CONFETTI_TIME: Duration = Duration::from_millis(5000);

const fn milliseconds(count: usize) -> Duration {
    Duration::from_millis(count as u64)
}

/// How a set of tiles is turned over, in milliseconds.
#[derive(Clone, Copy)]
struct RevealPace {
    /// From one tile's lighting up to the next; 0 leaves the lights out.
    lighting: usize,
    turning: usize,
}

impl RevealPace {
    const CALLED: Self = Self { lighting: 260, turning: 140 };
    const SOLUTION: Self = Self { lighting: 0, turning: 45 };
    const ONE_TURN: usize = 240;
}

impl GameRunner<'_> {
    /// Plays until the players leave.
    pub fn run(&mut self) -> Result<()> {
        let mut flow = if self.game.has_begun() { self.resume() } else { self.play_puzzle() };
        let error = loop {
            flow = match flow {
                Err(Interruption::GiveUp) if !self.game.is_solved() => self.give_up(),
                Ok(()) | Err(Interruption::GiveUp | Interruption::NewPuzzle) => {
                    let puzzle = self.next_puzzle();
                    self.game.deal(puzzle);
                    self.play_puzzle()
                }
                Err(Interruption::Reset) => {
                    self.abandon_game();
                    let puzzle = self.next_puzzle();
                    self.game.restart(puzzle);
                    self.result = None;
                    self.play_puzzle()
                }
                Err(Interruption::Quit) => {
                    self.abandon_game();
                    return Ok(());
                }
                Err(Interruption::Stop(error)) => break error,
            };
        };
        if !self.game.is_over() {
            // The game may never be resumed, so it is entered as it stands.
            self.enter_in_totals();
            self.keep_game();
            self.checkpoint.close(self.frontend.machine);
        }
        Err(error)
    }

    /// A finished game was ended when its last puzzle was solved.
    fn abandon_game(&mut self) {
        if !self.game.is_over() {
            self.end_game();
        }
    }

    /// Goes on from a checkpoint, whose board is showing. It returns when a new puzzle is due.
    fn resume(&mut self) -> PlayResult {
        if self.game.is_solved() {
            return Ok(());
        }
        self.frontend.say(Mood::Plain, format!("Round {} goes on.", self.game.round()));
        self.frontend.scene.prompt = Prompt::Busy;
        match self.pending.clone() {
            Some(PendingMove::GiveUp) => return Ok(()),
            Some(PendingMove::Spin(stop)) => {
                self.frontend.scene.wheel = stop;
                self.obey_wheel()?;
            }
            Some(PendingMove::ComputerCall(call, letter)) => self.computer_call(call, letter)?,
            Some(PendingMove::ComputerAnswer(answer)) => self.computer_answer(&answer)?,
            None => {}
        }
        self.play_moves()
    }

    /// Plays the puzzle that has just been dealt.
    fn play_puzzle(&mut self) -> PlayResult {
        self.show_new_puzzle()?;
        self.play_moves()
    }

    /// Plays until the puzzle is solved, and then the game's ending if it was the last.
    fn play_moves(&mut self) -> PlayResult {
        while !self.game.is_solved() {
            match self.game.player().computer {
                Some(strength) => self.computer_move(strength)?,
                None => self.persons_move()?,
            }
        }
        self.result = self.game.is_over().then(|| self.game.clone());
        self.announce_solver()?;
        if self.game.is_over() { self.show_winners() } else { Ok(()) }
    }

    fn persons_move(&mut self) -> PlayResult {
        match self.ask(Prompt::Move)?.typed().map(|typed| typed.to_ascii_uppercase()) {
            Some('A') => self.answer()?,
            Some('B') => self.buy()?,
            Some('P') => self.pass(),
            Some('S') => self.spin()?,
            _ => {}
        }
        Ok(())
    }

    pub fn pass(&mut self) {
        self.frontend.say(Mood::Plain, format!("{} passes.", self.game.player().name));
        self.game.pass();
    }

    fn show_new_puzzle(&mut self) -> PlayResult {
        const MS_PER_COLUMN: usize = 45;
        let board = scene::board(self.game.puzzle(), Letters::NONE);
        let round = match self.game.round() {
            ROUNDS => "The last round!".into(),
            round => format!("Round {round}."),
        };
        self.frontend.say(Mood::Plain, format!("{round} {} begins.", self.game.player().name));
        self.mention_vowels();
        (self.frontend.scene.page, self.frontend.scene.prompt) = (Page::Board, Prompt::Busy);
        self.frontend.play(sounds::NEW_PUZZLE);
        self.animate(milliseconds(COLUMNS * MS_PER_COLUMN), |scene, time| {
            let columns = time.as_millis() as usize / MS_PER_COLUMN;
            scene.tiles = board;
            scene.tiles.iter_mut().for_each(|row| row[columns..].fill(BoardTile::Unused));
            None
        })
    }

    fn mention_vowels(&mut self) {
        if self.game.may_spin() == Err(MoveRefusal::OnlyVowelsLeft) && !self.game.is_solved() {
            self.frontend.scene.notice.text += " Only vowels are left.";
        }
    }

    pub fn spin(&mut self) -> PlayResult {
        if let Err(refusal) = self.game.begin_spin() {
            self.refuse(refusal);
            return Ok(());
        }
        let spin = Spin::throw(self.frontend.scene.wheel, self.frontend.machine.random());
        self.frontend.say(Mood::Plain, format!("{} spins...", self.game.player().name));
        self.pending = Some(PendingMove::Spin(spin.end()));
        self.turn_wheel(spin)?;
        self.obey_wheel()
    }

    fn obey_wheel(&mut self) -> PlayResult {
        let (wedge, player) = (self.frontend.scene.wheel.wedge(), self.game.player().clone());
        if let Some(call) = self.game.land_on(wedge) {
            self.frontend.say(Mood::Good, format!("The wheel stops on {}.", wedge.label()));
            return match player.computer {
                Some(strength) => self.computer_consonant(strength, call),
                None => self.call_letter(call),
            };
        }
        self.pending = None;
        let (notes, words) = match (wedge, player.points) {
            (Wedge::Bankrupt, 0) => {
                (sounds::BANKRUPT, format!("BANKRUPT! {} had nothing to lose.", player.name))
            }
            (Wedge::Bankrupt, lost) => {
                (sounds::BANKRUPT, format!("BANKRUPT! {} loses {lost}.", player.name))
            }
            _ => (sounds::LOSE_TURN, format!("LOSE TURN! Bad luck, {}.", player.name)),
        };
        self.frontend.say(Mood::Bad, words);
        self.frontend.play(notes);
        // Time to read the notice. A consonant typed too early only ends this pause.
        self.animate(milliseconds(1100), |_, _| None)
    }

    fn buy(&mut self) -> PlayResult {
        if let Err(refusal) = self.game.may_buy() {
            self.refuse(refusal);
            return Ok(());
        }
        self.frontend.say(Mood::Plain, MoveRefusal::TooFewPoints.words());
        self.call_letter(Call::Vowel)
    }

    fn call_letter(&mut self, call: Call) -> PlayResult {
        let prompt = match call {
            Call::Consonant(value) => Prompt::Consonant(value),
            Call::Vowel => Prompt::Vowel,
        };
        let (letter, count) = loop {
            let key = self.ask(prompt.clone())?;
            if key == Key::ESC && call == Call::Vowel {
                return Ok(());
            }
            let Some(letter) = key.typed().and_then(Letter::of) else { continue };
            match self.game.call(call, letter) {
                Ok(count) => break (letter, count),
                Err(refusal) => self.refuse(refusal),
            }
        };
        self.show_called(call, letter, count)
    }

    /// Says how often a called letter occurs, and turns its tiles.
    pub fn show_called(&mut self, call: Call, letter: Letter, count: u32) -> PlayResult {
        self.pending = None;
        if count == 0 {
            self.frontend.say(Mood::Bad, format!("Sorry, there is no {letter}."));
            self.frontend.play(sounds::MISS);
            return Ok(());
        }
        self.record_if_over();
        let found = match count {
            1 => format!("There is one {letter}"),
            _ => format!("There are {count} {letter}'s"),
        };
        let words = match call {
            Call::Consonant(value) => format!("{found}, for {}!", value * count),
            Call::Vowel => format!("{found}!"),
        };
        self.frontend.say(Mood::Good, words);
        self.mention_vowels();
        self.frontend.play(sounds::HIT);
        self.turn_tiles(self.game.called(), RevealPace::CALLED)
    }

    pub fn announce_answer(&mut self) {
        self.frontend
            .say(Mood::Plain, format!("{} will solve the puzzle.", self.game.player().name));
    }

    fn answer(&mut self) -> PlayResult {
        self.announce_answer();
        let mut line = self.frontend.line_editor(ANSWER_LIMIT);
        let typed =
            line.read(|line, _| self.ask(Prompt::Answer(TypedLine::of(line).in_capitals())))?;
        match typed.filter(|answer| !answer.trim().is_empty()) {
            Some(answer) => self.judge_answer(&answer),
            None => self.frontend.say(Mood::Plain, "No answer, and no harm done."),
        }
        Ok(())
    }

    pub fn judge_answer(&mut self, answer: &str) {
        self.pending = None;
        if self.game.answer(answer) {
            self.record_if_over();
        } else {
            self.frontend.say(Mood::Bad, "Sorry, that is not it.");
            self.frontend.play(sounds::MISS);
        }
    }

    /// Call this before any animation, in which a command could remove a player or quit.
    fn record_if_over(&mut self) {
        if self.game.is_over() {
            self.end_game();
            self.record_best();
        }
    }

    /// Turns over, one by one, the tiles that still hide any of these letters.
    fn turn_tiles(&mut self, letters: Letters, pace: RevealPace) -> PlayResult {
        let board: BoardGrid<BoardTile> = scene::board(self.game.puzzle(), letters);
        let places = (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (row, column)));
        let hidden = places.filter_map(|(row, column)| match board[row][column] {
            tile if tile == self.frontend.scene.tiles[row][column] => None,
            BoardTile::Shown(character) => Some((row, column, character)),
            _ => None,
        });
        let hidden: Vec<_> = hidden.collect();
        let all_lit = hidden.len() * pace.lighting;
        let length = all_lit + hidden.len() * pace.turning + RevealPace::ONE_TURN;
        let mut lit = 1;
        self.animate(milliseconds(length), |scene, time| {
            let time = time.as_millis() as usize;
            (scene.tiles, scene.animation_ms) = (board, time as u32);
            for (order, &(row, column, character)) in hidden.iter().enumerate() {
                scene.tiles[row][column] = match time.checked_sub(all_lit + order * pace.turning) {
                    Some(RevealPace::ONE_TURN..) => continue,
                    Some(turned) => {
                        BoardTile::Turning(character, (turned * 100 / RevealPace::ONE_TURN) as u8)
                    }
                    None if pace.lighting > 0 && time >= order * pace.lighting => BoardTile::Lit,
                    None => BoardTile::Hidden,
                };
            }
            let rings = time < all_lit && time >= lit * pace.lighting;
            lit += usize::from(rings);
            rings.then_some(sounds::HIT)
        })
    }

    fn show_solution(&mut self) -> PlayResult {
        self.frontend.scene.prompt = Prompt::Busy;
        self.turn_tiles(self.game.puzzle().letters(), RevealPace::SOLUTION)?;
        self.wait_to_go_on()
    }

    fn announce_solver(&mut self) -> PlayResult {
        let solver = self.game.player();
        self.frontend
            .say(Mood::Good, format!("{} solves it and banks {}!", solver.name, solver.points));
        self.frontend.play(sounds::SOLVED);
        self.show_solution()
    }

    fn give_up(&mut self) -> PlayResult {
        self.pending = Some(PendingMove::GiveUp);
        self.frontend.say(Mood::Plain, "Here is the solution. A new puzzle follows.");
        self.show_solution()
    }

    fn show_winners(&mut self) -> PlayResult {
        self.frontend.scene.page = Page::Winners;
        self.frontend.say(Mood::Good, self.new_best.as_deref().unwrap_or("Thank you for playing!"));
        self.frontend.play(sounds::WINNER);
        self.animate(CONFETTI_TIME, |scene, time| {
            scene.animation_ms = time.as_millis() as u32;
            None
        })?;
        loop {
            match self.ask(Prompt::Again)?.typed() {
                Some('y' | 'Y') => return Err(Interruption::Reset),
                Some('n' | 'N') => return Err(Interruption::Quit),
                _ => {}
            }
        }
    }
}
