//! MASTER, Richard F. Parker's code-breaking game for MS-DOS.

mod board;
mod hint;
mod rules;

pub(crate) use rules::Colours;

use crate::{Machine, Result, hardware::Key};
use board::Board;
use hint::Hint;
use rules::{GUESSES, GuessScore, PEGS, PegCode};

pub(crate) fn play_from_menu(machine: &mut Machine) -> Result<()> {
    play(machine, Colours::first(Colours::USUAL))
}

/// Plays games until the player declines another.
pub(crate) fn play(machine: &mut Machine, colours: Colours) -> Result<()> {
    machine.prefer_backspace_to_left();
    let mut session = MasterSession { machine, colours, board: Board::default() };
    let outcome = session.games();
    outcome.and(machine.print("\x1b[0m"))
}

struct MasterSession<'a> {
    machine: &'a mut Machine,
    colours: Colours,
    board: Board,
}

impl MasterSession<'_> {
    fn games(&mut self) -> Result<()> {
        while let Some(verdict) = self.game()? {
            if !self.wants_another(&verdict)? {
                break;
            }
        }
        Ok(())
    }

    /// How the game ended, in words; `None` if the player left.
    fn game(&mut self) -> Result<Option<String>> {
        let goal = self.colours.random_code(self.machine.random());
        self.board.new_game(self.colours);
        self.board.message("Find the four hidden pegs. Colours may repeat.");
        let mut scored = Vec::new();
        let verdict = loop {
            let Some(guess) = self.read_guess(&scored)? else { return Ok(None) };
            let score = rules::score(goal, guess);
            self.board.score(scored.len(), score);
            self.board.message("");
            scored.push((guess, score));
            match scored.len() {
                1 if score.wins() => break "You win, at the first guess!".into(),
                turns if score.wins() => break format!("You win, in {turns} guesses!"),
                GUESSES => break "Out of guesses. The goal is at the top.".into(),
                _ => {}
            }
        };
        self.board.reveal(goal);
        Ok(Some(verdict))
    }

    fn read_guess(&mut self, scored: &[(PegCode, GuessScore)]) -> Result<Option<PegCode>> {
        let mut pegs = Vec::new();
        loop {
            self.board.guess(scored.len(), &pegs);
            let key = self.key()?;
            let peg = key.typed().and_then(|letter| self.colours.peg_for(letter));
            match (key, peg) {
                (Key::ESC, _) => return Ok(None),
                (Key::ENTER, _) if pegs.len() == PEGS => return Ok(pegs.try_into().ok()),
                (Key::BACKSPACE, _) if !pegs.is_empty() => drop(pegs.pop()),
                (_, Some(peg)) if pegs.len() < PEGS => pegs.push(peg),
                _ if key.typed() == Some('?') => self.advise(scored),
                _ => self.machine.bell()?,
            }
        }
    }

    fn advise(&mut self, scored: &[(PegCode, GuessScore)]) {
        if let Some(Hint { goals, guess }) = hint::hint(self.colours, scored) {
            let letters: String = guess.iter().map(|peg| peg.letter()).collect();
            let fit = if goals == 1 { "goal still fits" } else { "goals still fit" };
            self.board.message(&format!("{goals} {fit}. Try {letters}."));
        }
    }

    fn wants_another(&mut self, verdict: &str) -> Result<bool> {
        self.board.message(&format!("{verdict} Another game? (Y/N) "));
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
