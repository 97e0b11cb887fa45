//! The course of a game: rounds, turns, and what is said and shown at each.

use super::{
    puzzle::{COLUMNS, Grid, Letter, Letters, ROWS},
    rules::{Call, ROUNDS, Refusal},
    scene::{self, Mood, Page, Prompt, Tile},
    sounds,
    table::{Break, Edit, Flow, Table, edit},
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
struct Pace {
    /// From one tile's lighting up to the next; 0 leaves the lights out.
    lighting: usize,
    turning: usize,
}

impl Pace {
    const CALLED: Self = Self { lighting: 260, turning: 140 };
    const SOLUTION: Self = Self { lighting: 0, turning: 45 };
    const ONE_TURN: usize = 240;
}

impl Table<'_> {
    /// Plays until the players leave.
    pub fn host(&mut self) -> Result<()> {
        let mut flow = self.play_on();
        let ending = loop {
            flow = match flow {
                Err(Break::GiveUp) if !self.game.is_solved() => self.give_up(),
                Ok(()) | Err(Break::GiveUp | Break::NewPuzzle) => {
                    let puzzle = self.next_puzzle();
                    self.game.deal(puzzle);
                    self.play_on()
                }
                Err(Break::Reset) => {
                    self.record_if_unfinished();
                    let puzzle = self.next_puzzle();
                    self.game.restart(puzzle);
                    self.result = None;
                    self.play_on()
                }
                Err(Break::Quit) => break Ok(()),
                Err(Break::Stop(error)) => break Err(error),
            };
        };
        self.record_if_unfinished();
        ending
    }

    /// A finished game was recorded as its last puzzle fell.
    fn record_if_unfinished(&mut self) {
        if !self.game.is_over() {
            self.record();
        }
    }

    /// Plays the puzzle that has just been dealt, and the game's ending if it is the last.
    fn play_on(&mut self) -> Flow {
        self.put_up_puzzle()?;
        while !self.game.is_solved() {
            match self.ask(Prompt::Move)?.typed().map(|typed| typed.to_ascii_uppercase()) {
                Some('A') => self.answer()?,
                Some('B') => self.buy()?,
                Some('P') => {
                    self.studio.say(Mood::Plain, format!("{} passes.", self.game.player().name));
                    self.game.pass();
                }
                Some('S') => self.spin()?,
                _ => {}
            }
        }
        self.result = self.game.is_over().then(|| self.game.clone());
        self.celebrate()?;
        if self.game.is_over() { self.crown() } else { Ok(()) }
    }

    fn put_up_puzzle(&mut self) -> Flow {
        const A_COLUMN: usize = 45;
        let board = scene::board(self.game.puzzle(), Letters::NONE);
        let round = match self.game.round() {
            ROUNDS => "The last round!".into(),
            round => format!("Round {round}."),
        };
        self.studio.say(Mood::Plain, format!("{round} {} begins.", self.game.player().name));
        self.mention_vowels();
        (self.studio.scene.page, self.studio.scene.prompt) = (Page::Board, Prompt::Busy);
        self.studio.play(sounds::NEW_PUZZLE);
        self.animate(milliseconds(COLUMNS * A_COLUMN), |scene, time| {
            let columns = time.as_millis() as usize / A_COLUMN;
            scene.tiles = board;
            scene.tiles.iter_mut().for_each(|row| row[columns..].fill(Tile::Unused));
            None
        })
    }

    fn mention_vowels(&mut self) {
        if self.game.may_spin() == Err(Refusal::OnlyVowelsLeft) && !self.game.is_solved() {
            self.studio.scene.notice.text += " Only vowels are left.";
        }
    }

    fn spin(&mut self) -> Flow {
        if let Err(refusal) = self.game.begin_spin() {
            self.refuse(refusal);
            return Ok(());
        }
        let spin = Spin::throw(self.studio.scene.wheel, self.studio.machine.random());
        self.studio.say(Mood::Plain, format!("{} spins...", self.game.player().name));
        self.turn_wheel(spin)?;
        let (wedge, player) = (self.studio.scene.wheel.wedge(), self.game.player().clone());
        if let Some(call) = self.game.land_on(wedge) {
            self.studio.say(Mood::Good, format!("The wheel stops on {}.", wedge.label()));
            return self.call_letter(call);
        }
        let (notes, words) = match (wedge, player.points) {
            (Wedge::Bankrupt, 0) => {
                (sounds::BANKRUPT, format!("BANKRUPT! {} had nothing to lose.", player.name))
            }
            (Wedge::Bankrupt, lost) => {
                (sounds::BANKRUPT, format!("BANKRUPT! {} loses {lost}.", player.name))
            }
            _ => (sounds::LOSE_TURN, format!("LOSE TURN! Bad luck, {}.", player.name)),
        };
        self.studio.say(Mood::Bad, words);
        self.studio.play(notes);
        // A pause for the groans. It also swallows a consonant typed in hope.
        self.animate(milliseconds(1100), |_, _| None)
    }

    fn buy(&mut self) -> Flow {
        if let Err(refusal) = self.game.may_buy() {
            self.refuse(refusal);
            return Ok(());
        }
        self.studio.say(Mood::Plain, Refusal::TooFewPoints.words());
        self.call_letter(Call::Vowel)
    }

    fn call_letter(&mut self, call: Call) -> Flow {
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
        if count == 0 {
            self.studio.say(Mood::Bad, format!("Sorry, there is no {letter}."));
            self.studio.play(sounds::MISS);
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
        self.studio.say(Mood::Good, words);
        self.mention_vowels();
        self.studio.play(sounds::HIT);
        self.turn_tiles(self.game.called(), Pace::CALLED)
    }

    fn answer(&mut self) -> Flow {
        self.studio.say(Mood::Plain, format!("{} will solve the puzzle.", self.game.player().name));
        let mut typed = String::new();
        loop {
            let key = self.ask(Prompt::Answer(typed.to_uppercase()))?;
            match edit(&mut typed, key, ANSWER_LIMIT) {
                Edit::Going => {}
                Edit::Entered => break,
                Edit::Dropped => {
                    self.studio.say(Mood::Plain, "No answer, and no harm done.");
                    return Ok(());
                }
            }
        }
        if self.game.answer(&typed) {
            self.record_if_over();
        } else {
            self.studio.say(Mood::Bad, "Sorry, that is not it.");
            self.studio.play(sounds::MISS);
        }
        Ok(())
    }

    /// Called before any show, in which a command could change the table or end the run.
    fn record_if_over(&mut self) {
        if self.game.is_over() {
            self.record();
        }
    }

    /// Turns over, one by one, the tiles that still hide any of these letters.
    fn turn_tiles(&mut self, letters: Letters, pace: Pace) -> Flow {
        let board: Grid<Tile> = scene::board(self.game.puzzle(), letters);
        let places = (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (row, column)));
        let hidden = places.filter_map(|(row, column)| match board[row][column] {
            tile if tile == self.studio.scene.tiles[row][column] => None,
            Tile::Shown(character) => Some((row, column, character)),
            _ => None,
        });
        let hidden: Vec<_> = hidden.collect();
        let all_lit = hidden.len() * pace.lighting;
        let length = all_lit + hidden.len() * pace.turning + Pace::ONE_TURN;
        let mut lit = 1;
        self.animate(milliseconds(length), |scene, time| {
            let time = time.as_millis() as usize;
            (scene.tiles, scene.sparkle) = (board, time as u32);
            for (order, &(row, column, character)) in hidden.iter().enumerate() {
                scene.tiles[row][column] = match time.checked_sub(all_lit + order * pace.turning) {
                    Some(Pace::ONE_TURN..) => continue,
                    Some(turned) => Tile::Turning(character, (turned * 100 / Pace::ONE_TURN) as u8),
                    None if pace.lighting > 0 && time >= order * pace.lighting => Tile::Lit,
                    None => Tile::Hidden,
                };
            }
            let rings = time < all_lit && time >= lit * pace.lighting;
            lit += usize::from(rings);
            rings.then_some(sounds::HIT)
        })
    }

    fn show_solution(&mut self) -> Flow {
        self.studio.scene.prompt = Prompt::Busy;
        self.turn_tiles(self.game.puzzle().letters(), Pace::SOLUTION)?;
        self.wait_to_go_on()
    }

    fn celebrate(&mut self) -> Flow {
        let solver = self.game.player();
        self.studio
            .say(Mood::Good, format!("{} solves it and banks {}!", solver.name, solver.points));
        self.studio.play(sounds::SOLVED);
        self.show_solution()
    }

    fn give_up(&mut self) -> Flow {
        self.studio.say(Mood::Plain, "Here is the solution. A new puzzle follows.");
        self.show_solution()
    }

    fn crown(&mut self) -> Flow {
        self.studio.scene.page = Page::Winners;
        self.studio.say(Mood::Good, "Thank you for playing!");
        self.studio.play(sounds::WINNER);
        self.animate(CONFETTI_TIME, |scene, time| {
            scene.sparkle = time.as_millis() as u32;
            None
        })?;
        loop {
            match self.ask(Prompt::Again)?.typed() {
                Some('y' | 'Y') => return Err(Break::Reset),
                Some('n' | 'N') => return Err(Break::Quit),
                _ => {}
            }
        }
    }
}
