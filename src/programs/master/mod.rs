//! MASTER, Richard F. Parker's code-breaking game for MS-DOS.

mod board;
mod classic_board;
mod game;
mod hint;
mod peg_board;
mod rules;
mod statistics;
#[cfg(test)]
mod tests;

pub(crate) use game::{add_waiting_game, has_saved_game, saves};
pub(crate) use rules::Colours;
pub(crate) use statistics::Statistics;

use crate::{
    Checkpoint, Machine, Result, WaitingGame,
    hardware::{Colouring, Key},
    programs::{ProgramEntry, UsualDevice},
    settings::SettingName,
    storage::StoredValue,
};
use board::Board;
use classic_board::ClassicBoard;
use game::MasterGame;
use hint::Hint;
use peg_board::{Palette, PegBoard};
use rules::{GUESSES, PEGS, PegCode};
use statistics::GameResult;

/// The name of the folder for its statistics and checkpoints.
pub(crate) const FOLDER: &str = "master";

pub(crate) const ENTRY: ProgramEntry = ProgramEntry {
    name: FOLDER,
    title: "MASTER",
    blurb: "Break a code of four coloured pegs",
    keys: ["B L G R Y place pegs, ? hints,", "Enter guesses, Esc ends"],
    picture: include_str!("../../../roms-free-data/pictures/menu-master.txt"),
    device: UsualDevice::Pc,
    draws_graphics: false,
    settings: &[SettingName::MasterColours],
    scores: Some(|files, folder| {
        Ok(Statistics::load(files, folder)?.to_text().lines().map(String::from).collect())
    }),
    has_saved_game,
    play: |machine, _| play(machine, Colours::first(machine.settings().master_colours)),
};

/// Plays games until the player declines another.
pub(crate) fn play(machine: &mut Machine, colours: Colours) -> Result<()> {
    machine.prefer_keys(|keys| keys.prefers_backspace = true);
    let is_classic = machine.manners().is_classic();
    let board: Box<dyn Board> = match machine.frame().screen().colouring() {
        _ if is_classic => Box::<ClassicBoard>::default(),
        Colouring::Monochrome => Box::new(PegBoard::new(Palette::Monochrome)),
        _ if has_exact_colours(machine) => Box::new(PegBoard::new(Palette::Exact)),
        _ => Box::new(PegBoard::new(Palette::Approximate)),
    };
    let checkpoint = saves(machine).checkpoint();
    let mut session = MasterSession { machine, is_classic, board, checkpoint, unrecorded: None };
    let outcome = session.play_games(colours);
    session.checkpoint.close(session.machine);
    if let Some(reason) = session.unrecorded {
        machine.farewell(format!("A game was not counted: {reason}"));
    }
    machine.offer_click_areas([]);
    outcome.and(machine.print("\x1b[0m"))
}

/// A recording notes a display that lacks them, so that its replay draws the same picture.
fn has_exact_colours(machine: &mut Machine) -> bool {
    const NAME: &str = "exact-colours";
    let is_exact = machine.replayed_value(NAME).unwrap_or_else(|| machine.shows_exact_colours());
    if !is_exact {
        machine.record_value(NAME, &false);
    }
    is_exact
}

struct MasterSession<'a> {
    machine: &'a mut Machine,
    is_classic: bool,
    board: Box<dyn Board>,
    checkpoint: Checkpoint,
    /// Why the statistics could not be updated, if that has happened.
    unrecorded: Option<crate::Error>,
}

impl MasterSession<'_> {
    fn play_games(&mut self, colours: Colours) -> Result<()> {
        let mut resumed = None;
        let waiting = self.machine.waiting_games(&saves(self.machine), MasterGame::read);
        let latest = waiting.into_iter().next();
        if let Some(WaitingGame { game, checkpoint }) = latest {
            self.checkpoint = checkpoint;
            self.show(&game);
            self.board.guess(game.guesses.len(), &game.pegs);
            // Starting afresh must not be a way round a loss.
            let cost = if game.is_counted { ", as a loss" } else { "" };
            match self.ask(&format!("Resume this game? N gives it up{cost}."))? {
                Some(true) => resumed = Some(game),
                Some(false) => _ = self.end(&game, GameResult::GivenUp),
                None => return Ok(()),
            }
        }
        loop {
            let mut game = resumed.take().unwrap_or_else(|| {
                let goal = colours.random_code(self.machine.random());
                MasterGame::new(colours, goal, !self.is_classic)
            });
            let result = self.play_game(&mut game)?;
            let note = if self.end(&game, result) { "" } else { " (Not counted.)" };
            let place = if self.is_classic { "at the top" } else { "on the right" };
            let verdict = match result {
                GameResult::Won { guesses: 1, .. } => "You win, at the first guess!".into(),
                GameResult::Won { guesses, .. } => format!("You win, in {guesses} guesses!"),
                GameResult::OutOfGuesses => format!("Out of guesses. The goal is {place}."),
                GameResult::GivenUp if self.is_classic => return Ok(()),
                GameResult::GivenUp => format!("The goal is {place}."),
            };
            self.board.reveal(game.goal);
            if self.ask(&format!("{verdict}{note} Another game?"))? != Some(true) {
                return Ok(());
            }
        }
    }

    fn show(&mut self, game: &MasterGame) {
        self.board.new_game(game.colours);
        for (turn, (guess, score)) in game.scored().into_iter().enumerate() {
            self.board.guess(turn, &guess);
            self.board.score(turn, score);
        }
    }

    fn play_game(&mut self, game: &mut MasterGame) -> Result<GameResult> {
        self.show(game);
        self.board.message("Find the four hidden pegs. Colours may repeat.");
        while game.guesses.len() < GUESSES {
            let Some(guess) = self.read_guess(game)? else { return Ok(GameResult::GivenUp) };
            let score = rules::score(game.goal, guess);
            self.board.score(game.guesses.len(), score);
            self.board.message("");
            game.guesses.push(guess);
            if score.wins() {
                return Ok(GameResult::Won { guesses: game.guesses.len(), hinted: game.hinted });
            }
        }
        Ok(GameResult::OutOfGuesses)
    }

    /// `None` if the player gives up.
    fn read_guess(&mut self, game: &mut MasterGame) -> Result<Option<PegCode>> {
        loop {
            if !game.guesses.is_empty()
                && self.checkpoint.keep(self.machine, &game.to_text()).is_err()
            {
                self.board.message("This game cannot be kept for later; details on leaving.");
            }
            self.board.guess(game.guesses.len(), &game.pegs);
            self.machine.offer_click_areas(self.board.click_areas(game.colours));
            let key = self.key()?;
            let peg = key.typed().and_then(|letter| game.colours.peg_for(letter));
            match (key, peg) {
                (Key::ESC, _) => {
                    if self.is_classic || self.ask("Give up this game?")? == Some(true) {
                        return Ok(None);
                    }
                    self.board.message("");
                }
                (Key::ENTER, _) if game.pegs.len() == PEGS => {
                    return Ok(std::mem::take(&mut game.pegs).try_into().ok());
                }
                (Key::BACKSPACE, _) if !game.pegs.is_empty() => drop(game.pegs.pop()),
                (_, Some(peg)) if game.pegs.len() < PEGS => game.pegs.push(peg),
                _ if key.typed() == Some('?') => self.advise(game),
                _ => self.machine.bell()?,
            }
        }
    }

    fn advise(&mut self, game: &mut MasterGame) {
        if let Some(Hint { goals, guess }) = hint::hint(game.colours, &game.scored()) {
            let letters: String = guess.iter().map(|peg| peg.letter()).collect();
            let fit = if goals == 1 { "goal still fits" } else { "goals still fit" };
            self.board.message(&format!("{goals} {fit}. Try {letters}."));
            game.hinted = true;
        }
    }

    /// Stops keeping the game, adds it to the statistics and shows them. False if they could not
    /// be stored.
    fn end(&mut self, game: &MasterGame, result: GameResult) -> bool {
        self.checkpoint.discard();
        // Leaving before the first guess is no defeat.
        if !game.is_counted || game.guesses.is_empty() {
            return true;
        }
        let (files, folder) = (self.machine.files(), self.machine.data_folder(FOLDER));
        Statistics::update(&*files, &folder, |statistics| statistics.enter(game.colours, result))
            .map(|tally| self.board.tally(&tally))
            .map_err(|error| self.unrecorded = Some(error))
            .is_ok()
    }

    /// Waits for Y or N. `None` for Esc.
    fn ask(&mut self, question: &str) -> Result<Option<bool>> {
        let message = format!("{question} (Y/N) ");
        self.board.message(&message);
        self.machine.offer_click_areas(board::yes_and_no_areas(&message));
        loop {
            let key = self.key()?;
            match key.typed() {
                Some('y' | 'Y') => return Ok(Some(true)),
                Some('n' | 'N') => return Ok(Some(false)),
                _ if key == Key::ESC => return Ok(None),
                _ => self.machine.bell()?,
            }
        }
    }

    fn key(&mut self) -> Result<Key> {
        self.machine.print(&self.board.out().take())?;
        self.machine.key()
    }
}
