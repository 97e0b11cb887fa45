//! One run: opening hours, a new or resumed game, play, save.

mod choosing;
mod requests;

use super::{
    AdventureOptions,
    cave::Cave,
    checkpoint::{self, AdventureCheckpoint},
    console::{LineConsole, TranscribingConsole},
    game::{Ending, Game, GameState, Halt, Next},
    names::{Line, WizardMessage},
    narrator::Narrator,
    saves::{Loaded, SaveFile, SaveFolder, SavedAdventure},
    wizard::{self, Gatekeeper, WizardSettings},
};
use crate::{Error, ErrorKind, Random, Result, error::remedy, machine::checkpoint::CheckpointFile};

const NAME_A_HOME: &str = remedy!(" Next time, name a folder with --home.", else "");

pub struct AdventureRun<'a> {
    cave: &'a Cave,
    options: &'a AdventureOptions,
    saves: SaveFolder,
    random: Random,
    /// The file that the game came from, and is saved back to.
    origin: Option<SaveFile>,
    /// A game that the user has brought. It joins the waiting games, and no other is offered.
    pub brought: Option<SavedAdventure>,
    /// The checkpoints that killed runs left.
    pub abandoned: Vec<CheckpointFile>,
    /// This run's own, if it keeps one, or why its folder cannot be written.
    pub checkpoint: Option<Result<CheckpointFile>>,
    /// What the player should still be able to read when the screen has gone.
    pub farewell: Option<String>,
}

impl<'a> AdventureRun<'a> {
    pub fn new(
        cave: &'a Cave,
        options: &'a AdventureOptions,
        saves: SaveFolder,
        random: Random,
    ) -> Self {
        Self {
            cave,
            options,
            saves,
            random,
            origin: None,
            brought: None,
            abandoned: Vec::new(),
            checkpoint: None,
            farewell: None,
        }
    }

    pub fn start(&mut self, console: &mut dyn LineConsole) -> Result<()> {
        let stored = WizardSettings::load(&*self.saves.files, &self.saves.folder)?;
        let settings = stored.under(self.options.hours);
        let random = self.random.fork();
        let mut gate = Gatekeeper::new(&settings, self.random.fork());
        let mut console = TranscribingConsole::new(console);
        let mut narrator = Narrator::new(self.cave, &mut console);
        match self.checkpoint.take() {
            Some(Ok(file)) => narrator.checkpoint = Some(AdventureCheckpoint::new(file)),
            Some(Err(fault)) => narrator.say_line(Line::CannotKeep, &[&fault]),
            None => {}
        }
        let recovered = self.recover_checkpoints(&mut narrator);
        let chosen = match (&self.brought, &self.options.save) {
            (Some(save), given) => {
                let game = self.saves.find_or_store(save, self.cave)?;
                match given {
                    Some(_) => Some(game),
                    None => self.offer_one(&mut narrator, Some(game), Line::ResumeIt)?,
                }
            }
            (None, Some(path)) => {
                let given = self.saves.open_given(path, self.cave)?;
                self.offer_one(&mut narrator, recovered, Line::ResumeRecovered)?.or(Some(given))
            }
            _ if self.options.is_piped => None,
            _ => self.offer_waiting_games(&mut narrator)?,
        };
        let admission = match &chosen {
            Some((save, _)) => gate.readmit(&mut narrator, save.time())?,
            None => gate.admit(&mut narrator)?,
        };
        let Some(admission) = admission else { return Ok(()) };
        let mut game = Game::new(narrator, GameState::new(self.cave, random), &settings, admission);
        let mut next = match chosen {
            Some((save, file)) => self.resume(&mut game, save, Some(file)),
            None => game.greet()?,
        };
        loop {
            let played = self.play(&mut game, next, &mut gate, &stored);
            let Some(ending) = played.map_err(|error| self.save_on_leaving(&mut game, error))?
            else {
                return Ok(());
            };
            self.origin.iter().for_each(|origin| self.saves.mark_finished(origin));
            self.set_origin(&mut game, None);
            self.farewell = Some(game.report_score(ending));
            if !(game.has_comforts() && ending.is_mishap()) {
                return Ok(());
            }
            next = match self.offer_another_try(&mut game, &mut gate) {
                Ok(Some(next)) => next,
                // The game is over already, so leaving here is an ordinary way to end.
                Err(error) if !is_leaving(&error) => return Err(error),
                Ok(None) | Err(_) => return Ok(()),
            };
            self.farewell = None;
        }
    }

    /// Makes waiting games of the abandoned checkpoints, and returns the latest.
    fn recover_checkpoints(&mut self, narrator: &mut Narrator) -> Option<Loaded> {
        let mut games = Vec::new();
        for mut abandoned in std::mem::take(&mut self.abandoned) {
            match checkpoint::recover(&mut abandoned, &self.saves, self.cave) {
                Ok(game) => games.push(game),
                Err(fault) => narrator.say_text(&format!("{fault}.")),
            }
        }
        let latest = games.into_iter().max_by_key(|(save, _)| save.saved_at);
        latest.inspect(|_| narrator.say(Line::Recovered))
    }

    /// For when one game ends or another begins. The old one's checkpoint goes.
    fn set_origin(&mut self, game: &mut Game, origin: Option<SaveFile>) {
        game.narrator.checkpoint.iter_mut().for_each(|it| it.begin(origin.as_ref()));
        self.saves.claim(origin.as_ref());
        self.origin = origin;
    }

    /// Plays until the game ends, or with `None` until the player leaves it.
    fn play(
        &mut self,
        game: &mut Game,
        mut next: Next,
        gate: &mut Gatekeeper,
        stored: &WizardSettings,
    ) -> Result<Option<Ending>> {
        loop {
            let halt = game.play(next)?;
            // What follows is never replayed from a save, and takes no turn.
            game.narrator.heard.clear();
            if !matches!(halt, Halt::Over(_)) {
                game.state = game.at_prompt.clone();
            }
            let done = match halt {
                Halt::Over(ending) => return Ok(Some(ending)),
                Halt::Suspend => match self.save(game) {
                    Ok(()) => return Ok(None),
                    Err(fault) => {
                        game.narrator.say_line(Line::NotSaved, &[&fault]);
                        None
                    }
                },
                Halt::Resume => self.resume_latest(game, gate)?,
                Halt::MagicMode if gate.test(&mut game.narrator.unrecorded())? => {
                    return self.maintain(&mut game.narrator.unrecorded(), stored).map(|()| None);
                }
                Halt::MagicMode => None,
                Halt::SaveAs(name) => self.save_as(game, &name)?.then_some(Next::Listen),
                Halt::Restore(name) => self.restore(game, gate, name.as_deref(), true)?,
                Halt::Script(is_on) => {
                    self.switch_transcript(&mut game.narrator, is_on);
                    Some(Next::Listen)
                }
                Halt::Restart => self.restart(game, gate, true)?,
            };
            next = done.unwrap_or_else(|| {
                game.abandon_line();
                Next::Listen
            });
        }
    }

    /// The RESUME of some databases. `None` if play goes on as it was.
    fn resume_latest(&mut self, game: &mut Game, gate: &mut Gatekeeper) -> Result<Option<Next>> {
        let narrator = &mut game.narrator.unrecorded();
        let Some((save, file)) = self.offer_latest_game(narrator)? else { return Ok(None) };
        let Some(admission) = gate.readmit(narrator, save.time())? else { return Ok(None) };
        game.admission = admission;
        Ok(Some(self.resume(game, save, Some(file))))
    }

    fn resume(&mut self, game: &mut Game, save: SavedAdventure, origin: Option<SaveFile>) -> Next {
        if save.text != self.cave.source {
            game.narrator.say_line(Line::OtherText, &[&save.text]);
        }
        self.set_origin(game, origin);
        game.has_used_undo = save.used_undo;
        game.restore(save.state, save.typed)
    }

    fn maintain(&self, narrator: &mut Narrator, stored: &WizardSettings) -> Result<()> {
        let settings = wizard::maintain(narrator, stored, self.options.hours)?;
        settings.store(&*self.saves.files, &self.saves.folder)?;
        narrator.say(WizardMessage::Stored);
        narrator.say(WizardMessage::SaveCoreImage);
        let prompt = narrator.fill(Line::PressEnter, &[]) + " ";
        narrator.read_line(&prompt).map(drop)
    }

    fn save(&mut self, game: &mut Game) -> Result<()> {
        let path = self.saves.store(&game.snapshot(), self.origin.as_ref())?;
        let narrator = &mut game.narrator;
        narrator.discard_checkpoint();
        let mut notice = narrator.fill(Line::Saved, &[&path.display()]);
        if self.saves.is_throwaway && path.starts_with(&self.saves.folder) {
            notice = narrator.fill(Line::SavedInVain, &[&NAME_A_HOME]);
        }
        narrator.say_text(&notice);
        self.farewell = Some(notice);
        Ok(())
    }

    /// Returns the error to go on with: the same, unless the game could not be saved.
    fn save_on_leaving(&mut self, game: &mut Game, error: Error) -> Error {
        // Piped commands end on purpose, but Ctrl-D at a terminal may be a slip.
        let has_left =
            error.is_hang_up() || error.kind() == ErrorKind::EndOfInput && !self.options.is_fed;
        let has_a_home = !self.saves.is_throwaway || self.options.save.is_some();
        if !(has_left && game.is_worth_saving() && has_a_home) {
            return error;
        }
        // Saving it again would only start the wizard's wait afresh.
        if self.origin.as_ref().is_some_and(|origin| self.saves.holds(&game.snapshot(), origin)) {
            game.narrator.discard_checkpoint();
            return error;
        }
        match self.save(game) {
            Ok(()) => error,
            Err(fault) => Error::failure(format!("your adventure could not be saved: {fault}")),
        }
    }
}

fn is_leaving(error: &Error) -> bool {
    error.is_hang_up() || error.kind() == ErrorKind::EndOfInput
}
