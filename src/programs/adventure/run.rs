//! One run: opening hours, a new or resumed game, play, save.

use super::{
    AdventureOptions,
    cave::Cave,
    console::LineConsole,
    game::{Admission, Ending, Game, GameState, Halt, Next},
    names::{Line, WizardMessage},
    narrator::Narrator,
    saves::{SaveFile, SaveFolder, SavedAdventure},
    wizard::{self, Gatekeeper, WizardSettings},
};
use crate::{Error, ErrorKind, Random, Result, text::counted};

/// Waiting games that are listed at the start.
const MOST_OFFERED: usize = 9;

pub struct AdventureRun<'a> {
    pub cave: &'a Cave,
    pub options: &'a AdventureOptions,
    pub saves: SaveFolder,
    /// The folder of saves is deleted when the run ends.
    pub is_throwaway: bool,
    pub random: Random,
    /// What the player should still be able to read when the screen has gone.
    pub farewell: Option<String>,
}

impl AdventureRun<'_> {
    pub fn start(&mut self, console: &mut dyn LineConsole) -> Result<()> {
        let stored = WizardSettings::load(&*self.saves.files, &self.saves.folder)?;
        let settings = stored.under(self.options.hours);
        let random = self.random.fork();
        let mut gate = Gatekeeper::new(&settings, self.random.fork());
        let mut narrator = Narrator::new(self.cave, console);
        let chosen = match &self.options.save {
            Some(path) => Some(self.saves.open_named(path, self.cave)?),
            None if self.options.is_piped => None,
            None => self.offer_waiting_games(&mut narrator)?,
        };
        let admission = match &chosen {
            Some((save, _)) => gate.readmit(&mut narrator, save.time())?,
            None => gate.admit(&mut narrator)?,
        };
        let Some(admission) = admission else { return Ok(()) };
        let mut game = Game::new(narrator, GameState::new(self.cave, random), &settings, admission);
        let mut origin = None;
        let next = match chosen {
            Some((save, from)) => {
                origin = Some(from);
                resume(&mut game, save)
            }
            None => {
                game.narrator.say_text(&settings.message_of_the_day.join("\n"));
                game.greet()?
            }
        };
        self.play(&mut game, next, &mut gate, &stored, &mut origin)
            .map_err(|error| self.save_on_leaving(&mut game, origin.as_ref(), error))
    }

    fn play(
        &mut self,
        game: &mut Game,
        mut next: Next,
        gate: &mut Gatekeeper,
        stored: &WizardSettings,
        origin: &mut Option<SaveFile>,
    ) -> Result<()> {
        loop {
            let halt = game.play(next)?;
            // What follows is never replayed from a save, and takes no turn.
            game.narrator.heard.clear();
            next = Next::Listen;
            match halt {
                Halt::Over(ending) => {
                    origin.iter().for_each(|origin| self.saves.mark_finished(origin));
                    self.farewell = Some(game.report_score(ending));
                    return Ok(());
                }
                Halt::Suspend => match self.save(game, origin.as_ref()) {
                    Ok(()) => return Ok(()),
                    Err(fault) => game.narrator.say_line(Line::NotSaved, &[&fault]),
                },
                Halt::Resume => {
                    if let Some((save, from)) =
                        self.offer_instead(&mut game.narrator.unrecorded())?
                        && let Some(admission) =
                            gate.readmit(&mut game.narrator.unrecorded(), save.time())?
                    {
                        (game.admission, *origin) = (admission, Some(from));
                        next = resume(game, save);
                        continue;
                    }
                }
                Halt::MagicMode => {
                    if gate.test(&mut game.narrator.unrecorded())? {
                        return self.maintain(&mut game.narrator.unrecorded(), stored);
                    }
                }
            }
            game.state = game.at_prompt.clone();
        }
    }

    fn maintain(&self, narrator: &mut Narrator, stored: &WizardSettings) -> Result<()> {
        let settings = wizard::maintain(narrator, stored, self.options.hours)?;
        settings.store(&*self.saves.files, &self.saves.folder)?;
        narrator.say(WizardMessage::Stored);
        narrator.say(WizardMessage::SaveCoreImage);
        let prompt = narrator.fill(Line::PressEnter, &[]) + " ";
        narrator.read_line(&prompt).map(drop)
    }

    fn snapshot(&self, game: &Game) -> SavedAdventure {
        let narrator = &game.narrator;
        SavedAdventure {
            text: self.cave.source.clone(),
            saved_at: narrator.now().seconds(),
            state: game.at_prompt.clone(),
            typed: narrator.heard.iter().chain(&narrator.replay).cloned().collect(),
        }
    }

    fn save(&mut self, game: &mut Game, origin: Option<&SaveFile>) -> Result<()> {
        let path = self.saves.store(&self.snapshot(game), origin)?;
        let narrator = &mut game.narrator;
        let mut notice = narrator.fill(Line::Saved, &[&path.display()]);
        if self.is_throwaway && path.starts_with(&self.saves.folder) {
            notice = narrator.fill(Line::SavedInVain, &[]);
        }
        narrator.say_text(&notice);
        self.farewell = Some(notice);
        Ok(())
    }

    /// Returns the error to go on with: the same, unless the game could not be saved.
    fn save_on_leaving(
        &mut self,
        game: &mut Game,
        origin: Option<&SaveFile>,
        error: Error,
    ) -> Error {
        // Piped commands end on purpose, but Ctrl-D at a terminal may be a slip.
        let has_left =
            error.is_hang_up() || error.kind() == ErrorKind::EndOfInput && !self.options.is_fed;
        let is_worth_saving = game.at_prompt.turns > 0 && game.admission != Admission::Demo;
        let has_a_home = !self.is_throwaway || self.options.save.is_some();
        // Saving it again would only start the wizard's wait afresh.
        let is_saved =
            || origin.is_some_and(|origin| self.saves.holds(&self.snapshot(game), origin));
        if !(has_left && is_worth_saving && has_a_home) || is_saved() {
            return error;
        }
        match self.save(game, origin) {
            Ok(()) => error,
            Err(fault) => Error::failure(format!("your adventure could not be saved: {fault}")),
        }
    }

    fn waiting_games(&self, narrator: &mut Narrator) -> Vec<(SavedAdventure, SaveFile)> {
        let (games, faults) = self.saves.waiting(self.cave);
        faults.iter().for_each(|fault| narrator.say_text(&format!("{fault}.")));
        games
    }

    fn offer_waiting_games(
        &self,
        narrator: &mut Narrator,
    ) -> Result<Option<(SavedAdventure, SaveFile)>> {
        let mut games = self.waiting_games(narrator);
        if games.len() <= 1 {
            return self.offer_one(narrator, games.pop(), Line::ResumeIt);
        }
        let rows = (1..=MOST_OFFERED).zip(&games);
        let rows = rows.map(|(number, (save, _))| format!("\n  {number}. {}", self.label(save)));
        narrator.say_text(&rows.fold(narrator.fill(Line::GamesWait, &[]), |list, row| list + &row));
        if games.len() > MOST_OFFERED {
            narrator.say_line(Line::OlderGames, &[&self.saves.folder.display()]);
            games.truncate(MOST_OFFERED);
        }
        loop {
            narrator.say(Line::ResumeWhich);
            let words = narrator.listen()?;
            let number = words.yes_or_no().map(usize::from);
            match number.or(words.first.trim_end_matches('.').parse().ok()) {
                Some(0) => return Ok(None),
                Some(number) if number <= games.len() => return Ok(Some(games.remove(number - 1))),
                _ => {}
            }
        }
    }

    /// The RESUME of some databases.
    fn offer_instead(&self, narrator: &mut Narrator) -> Result<Option<(SavedAdventure, SaveFile)>> {
        let latest = self.waiting_games(narrator).into_iter().next();
        if latest.is_none() {
            narrator.say(Line::NothingToResume);
        }
        self.offer_one(narrator, latest, Line::ResumeInstead)
    }

    fn offer_one(
        &self,
        narrator: &mut Narrator,
        game: Option<(SavedAdventure, SaveFile)>,
        question: Line,
    ) -> Result<Option<(SavedAdventure, SaveFile)>> {
        let Some((save, _)) = &game else { return Ok(None) };
        narrator.say_text(&format!(
            "{}\n  {}",
            narrator.fill(Line::OneGameWaits, &[]),
            self.label(save)
        ));
        Ok(if narrator.ask(question)? { game } else { None })
    }

    fn label(&self, save: &SavedAdventure) -> String {
        let ((year, month, day), (hour, minute, _)) = (save.time().date(), save.time().time());
        let points = counted(save.state.score(self.cave, Ending::GaveUp), "point");
        let turns = counted(save.state.turns, "turn");
        format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}, {points} after {turns}")
    }
}

fn resume(game: &mut Game, save: SavedAdventure) -> Next {
    if save.text != game.narrator.cave.source {
        game.narrator.say_line(Line::OtherText, &[&save.text]);
    }
    game.restore(save.state, save.typed)
}
