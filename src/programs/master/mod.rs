//! MASTER, Richard F. Parker's code-breaking game for MS-DOS.

mod board;
mod hint;
mod rules;
mod statistics;
#[cfg(test)]
mod tests;

pub(crate) use rules::Colours;
pub(crate) use statistics::Statistics;

use crate::{
    Machine, Result,
    hardware::{Colouring, Key},
    programs::{ProgramEntry, UsualDevice},
    settings::SettingName,
    storage::StoredValue,
};
use board::{Board, BoardStyle};
use hint::Hint;
use rules::{GUESSES, GuessScore, PEGS, PegCode};
use statistics::GameResult;

/// The name of the folder for its statistics.
pub(crate) const FOLDER: &str = "master";

pub(crate) const ENTRY: ProgramEntry = ProgramEntry {
    name: FOLDER,
    title: "MASTER",
    blurb: "Break a code of four coloured pegs in ten guesses",
    keys: "B L G R Y place pegs, Enter guesses, ? hints, Esc ends",
    device: UsualDevice::Pc,
    draws_graphics: false,
    settings: &[SettingName::MasterColours],
    scores: Some(|files, folder| {
        Ok(Statistics::load(files, folder)?.to_text().lines().map(String::from).collect())
    }),
    has_saved_game: |_| false,
    play: |machine, _| play(machine, Colours::first(machine.settings().master_colours)),
};

/// Plays games until the player declines another.
pub(crate) fn play(machine: &mut Machine, colours: Colours) -> Result<()> {
    machine.prefer_backspace_to_left();
    let is_classic = machine.manners().is_classic();
    let style = match machine.frame().screen().colouring() {
        _ if is_classic => BoardStyle::Classic,
        Colouring::Monochrome => BoardStyle::Monochrome,
        _ => BoardStyle::Colour,
    };
    let mut session = MasterSession {
        machine,
        colours,
        is_classic,
        board: Board::new(style),
        scored: Vec::new(),
        hinted: false,
        unrecorded: None,
    };
    let outcome = session.games();
    if let Some(reason) = session.unrecorded {
        machine.farewell(format!("A game was not counted: {reason}"));
    }
    machine.offer_click_areas([]);
    outcome.and(machine.print("\x1b[0m"))
}

struct MasterSession<'a> {
    machine: &'a mut Machine,
    colours: Colours,
    is_classic: bool,
    board: Board,
    /// The guesses of this game.
    scored: Vec<(PegCode, GuessScore)>,
    /// Whether a hint was asked for in this game.
    hinted: bool,
    /// Why the statistics could not be updated, if that has happened.
    unrecorded: Option<crate::Error>,
}

impl MasterSession<'_> {
    fn games(&mut self) -> Result<()> {
        loop {
            let goal = self.colours.random_code(self.machine.random());
            let result = self.game(goal)?;
            let verdict = match result {
                GameResult::Won { guesses: 1, .. } => "You win, at the first guess!".into(),
                GameResult::Won { guesses, .. } => format!("You win, in {guesses} guesses!"),
                GameResult::OutOfGuesses => "Out of guesses. The goal is at the top.".into(),
                GameResult::GivenUp if self.is_classic => return Ok(()),
                GameResult::GivenUp => "The goal is at the top.".into(),
            };
            self.board.reveal(goal);
            let note = if self.record(result) { "" } else { " (Not counted.)" };
            if !self.confirm(&format!("{verdict}{note} Another game?"))? {
                return Ok(());
            }
        }
    }

    fn game(&mut self, goal: PegCode) -> Result<GameResult> {
        (self.scored, self.hinted) = (Vec::new(), false);
        self.board.new_game(self.colours);
        self.board.message("Find the four hidden pegs. Colours may repeat.");
        for guesses in 1..=GUESSES {
            let Some(guess) = self.read_guess()? else { return Ok(GameResult::GivenUp) };
            let score = rules::score(goal, guess);
            self.board.score(self.scored.len(), score);
            self.board.message("");
            self.scored.push((guess, score));
            if score.wins() {
                return Ok(GameResult::Won { guesses, hinted: self.hinted });
            }
        }
        Ok(GameResult::OutOfGuesses)
    }

    /// `None` if the player gives up.
    fn read_guess(&mut self) -> Result<Option<PegCode>> {
        let mut pegs = Vec::new();
        loop {
            self.board.guess(self.scored.len(), &pegs);
            self.machine.offer_click_areas(board::click_areas(self.colours));
            let key = self.key()?;
            let peg = key.typed().and_then(|letter| self.colours.peg_for(letter));
            match (key, peg) {
                (Key::ESC, _) => {
                    if self.is_classic || self.confirm("Give up this game?")? {
                        return Ok(None);
                    }
                    self.board.message("");
                }
                (Key::ENTER, _) if pegs.len() == PEGS => return Ok(pegs.try_into().ok()),
                (Key::BACKSPACE, _) if !pegs.is_empty() => drop(pegs.pop()),
                (_, Some(peg)) if pegs.len() < PEGS => pegs.push(peg),
                _ if key.typed() == Some('?') => self.advise(),
                _ => self.machine.bell()?,
            }
        }
    }

    fn advise(&mut self) {
        if let Some(Hint { goals, guess }) = hint::hint(self.colours, &self.scored) {
            let letters: String = guess.iter().map(|peg| peg.letter()).collect();
            let fit = if goals == 1 { "goal still fits" } else { "goals still fit" };
            self.board.message(&format!("{goals} {fit}. Try {letters}."));
            self.hinted = true;
        }
    }

    /// Adds the game to the statistics and shows them. False if they could not be stored.
    fn record(&mut self, result: GameResult) -> bool {
        // Leaving before the first guess is no defeat.
        if self.is_classic || self.scored.is_empty() {
            return true;
        }
        let (files, folder) = (self.machine.files(), self.machine.data_folder(FOLDER));
        Statistics::update(&*files, &folder, |statistics| statistics.enter(self.colours, result))
            .map(|tally| self.board.tally(&tally))
            .map_err(|error| self.unrecorded = Some(error))
            .is_ok()
    }

    /// Waits for Y or N. Esc is no.
    fn confirm(&mut self, question: &str) -> Result<bool> {
        let message = format!("{question} (Y/N) ");
        self.board.message(&message);
        self.machine.offer_click_areas(board::yes_and_no_areas(&message));
        loop {
            let key = self.key()?;
            match key.typed() {
                Some('y' | 'Y') => return Ok(true),
                Some('n' | 'N') => return Ok(false),
                _ if key == Key::ESC => return Ok(false),
                _ => self.machine.bell()?,
            }
        }
    }

    fn key(&mut self) -> Result<Key> {
        self.machine.print(&self.board.take())?;
        self.machine.key()
    }
}
