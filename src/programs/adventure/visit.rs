//! One run, from the gate to the way out: choosing a game, playing it, and putting it by.

use super::{
    Options,
    cave::Cave,
    console::Console,
    game::{Ending, Game, Halt, Next, State, Ticket},
    names::{Line, WizardMessage},
    saves::{Save, Shelf, Slot},
    voice::Voice,
    wizard::{self, Gate, Settings},
};
use crate::{Error, ErrorKind, Random, Result, text::counted};

/// Waiting games that are listed at the start.
const MOST_OFFERED: usize = 9;

pub struct Visit<'a> {
    pub cave: &'a Cave,
    pub options: &'a Options,
    pub shelf: Shelf,
    /// The shelf goes when the run ends.
    pub is_throwaway: bool,
    pub random: Random,
    /// What the player should still be able to read when the screen has gone.
    pub farewell: Option<String>,
}

impl Visit<'_> {
    pub fn run(&mut self, console: &mut dyn Console) -> Result<()> {
        let stored = Settings::load(&*self.shelf.files, &self.shelf.folder)?;
        let settings = stored.under(self.options.hours);
        let random = self.random.fork();
        let mut gate = Gate::new(&settings, self.random.fork());
        let mut voice = Voice::new(self.cave, console);
        let chosen = match &self.options.save {
            Some(path) => Some(self.shelf.open_named(path, self.cave)?),
            None if self.options.is_piped => None,
            None => self.offer_waiting_games(&mut voice)?,
        };
        let ticket = match &chosen {
            Some((save, _)) => gate.readmit(&mut voice, save.time())?,
            None => gate.admit(&mut voice)?,
        };
        let Some(ticket) = ticket else { return Ok(()) };
        let mut game = Game::new(voice, State::new(self.cave, random), &settings, ticket);
        let mut slot = None;
        let next = match chosen {
            Some((save, from)) => {
                slot = Some(from);
                resume(&mut game, save)
            }
            None => {
                game.voice.say_text(&settings.message_of_the_day.join("\n"));
                game.greet()?
            }
        };
        self.play(&mut game, next, &mut gate, &stored, &mut slot)
            .map_err(|error| self.save_on_leaving(&mut game, slot.as_ref(), error))
    }

    fn play(
        &mut self,
        game: &mut Game,
        mut next: Next,
        gate: &mut Gate,
        stored: &Settings,
        slot: &mut Option<Slot>,
    ) -> Result<()> {
        loop {
            let halt = game.play(next)?;
            // What follows happens outside the cave: it is never replayed, and takes no turn.
            game.voice.heard.clear();
            next = Next::Listen;
            match halt {
                Halt::Over(ending) => {
                    slot.iter().for_each(|slot| self.shelf.retire(slot));
                    self.farewell = Some(game.sum_up(ending));
                    return Ok(());
                }
                Halt::Suspend => match self.save(game, slot.as_ref()) {
                    Ok(()) => return Ok(()),
                    Err(fault) => game.voice.say_line(Line::NotSaved, &[&fault]),
                },
                Halt::Resume => {
                    if let Some((save, from)) = self.offer_instead(&mut game.voice.aside())?
                        && let Some(ticket) = gate.readmit(&mut game.voice.aside(), save.time())?
                    {
                        (game.ticket, *slot) = (ticket, Some(from));
                        next = resume(game, save);
                        continue;
                    }
                }
                Halt::MagicMode => {
                    if gate.test(&mut game.voice.aside())? {
                        return self.maintain(&mut game.voice.aside(), stored);
                    }
                }
            }
            game.state = game.checkpoint.clone();
        }
    }

    fn maintain(&self, voice: &mut Voice, stored: &Settings) -> Result<()> {
        let settings = wizard::maintain(voice, stored, self.options.hours)?;
        settings.store(&*self.shelf.files, &self.shelf.folder)?;
        voice.say(WizardMessage::Stored);
        voice.say(WizardMessage::SaveCoreImage);
        let prompt = voice.fill(Line::PressEnter, &[]) + " ";
        voice.read_line(&prompt).map(drop)
    }

    fn snapshot(&self, game: &Game) -> Save {
        let voice = &game.voice;
        Save {
            text: self.cave.source.clone(),
            saved_at: voice.now().seconds(),
            state: game.checkpoint.clone(),
            typed: voice.heard.iter().chain(&voice.replay).cloned().collect(),
        }
    }

    fn save(&mut self, game: &mut Game, slot: Option<&Slot>) -> Result<()> {
        let path = self.shelf.store(&self.snapshot(game), slot)?;
        let voice = &mut game.voice;
        let mut notice = voice.fill(Line::Saved, &[&path.display()]);
        if self.is_throwaway && path.starts_with(&self.shelf.folder) {
            notice = voice.fill(Line::SavedInVain, &[]);
        }
        voice.say_text(&notice);
        self.farewell = Some(notice);
        Ok(())
    }

    /// Returns the error to go on with: the same, unless the game could not be saved.
    fn save_on_leaving(&mut self, game: &mut Game, slot: Option<&Slot>, error: Error) -> Error {
        // The end of a script is no accident, but the end of a terminal's input may be.
        let has_left =
            error.is_hang_up() || error.kind() == ErrorKind::EndOfInput && !self.options.is_fed;
        let is_worth_saving = game.checkpoint.turns > 0 && game.ticket != Ticket::Demo;
        let has_a_home = !self.is_throwaway || self.options.save.is_some();
        // Saving it again would only start the wizard's wait afresh.
        let is_saved = || slot.is_some_and(|slot| self.shelf.holds(&self.snapshot(game), slot));
        if !(has_left && is_worth_saving && has_a_home) || is_saved() {
            return error;
        }
        match self.save(game, slot) {
            Ok(()) => error,
            Err(fault) => Error::failure(format!("your adventure could not be saved: {fault}")),
        }
    }

    fn waiting_games(&self, voice: &mut Voice) -> Vec<(Save, Slot)> {
        let (games, faults) = self.shelf.waiting(self.cave);
        faults.iter().for_each(|fault| voice.say_text(&format!("{fault}.")));
        games
    }

    fn offer_waiting_games(&self, voice: &mut Voice) -> Result<Option<(Save, Slot)>> {
        let mut games = self.waiting_games(voice);
        if games.len() <= 1 {
            return self.offer_one(voice, games.pop(), Line::ResumeIt);
        }
        let rows = (1..=MOST_OFFERED).zip(&games);
        let rows = rows.map(|(number, (save, _))| format!("\n  {number}. {}", self.label(save)));
        voice.say_text(&rows.fold(voice.fill(Line::GamesWait, &[]), |list, row| list + &row));
        if games.len() > MOST_OFFERED {
            voice.say_line(Line::OlderGames, &[&self.shelf.folder.display()]);
            games.truncate(MOST_OFFERED);
        }
        loop {
            voice.say(Line::ResumeWhich);
            let words = voice.listen()?;
            let number = words.yes_or_no().map(usize::from);
            match number.or(words.first.trim_end_matches('.').parse().ok()) {
                Some(0) => return Ok(None),
                Some(number) if number <= games.len() => return Ok(Some(games.remove(number - 1))),
                _ => {}
            }
        }
    }

    /// The RESUME of some databases.
    fn offer_instead(&self, voice: &mut Voice) -> Result<Option<(Save, Slot)>> {
        let latest = self.waiting_games(voice).into_iter().next();
        if latest.is_none() {
            voice.say(Line::NothingToResume);
        }
        self.offer_one(voice, latest, Line::ResumeInstead)
    }

    fn offer_one(
        &self,
        voice: &mut Voice,
        game: Option<(Save, Slot)>,
        question: Line,
    ) -> Result<Option<(Save, Slot)>> {
        let Some((save, _)) = &game else { return Ok(None) };
        voice.say_text(&format!("{}\n  {}", voice.fill(Line::OneGameWaits, &[]), self.label(save)));
        Ok(if voice.ask(question)? { game } else { None })
    }

    fn label(&self, save: &Save) -> String {
        let ((year, month, day), (hour, minute, _)) = (save.time().date(), save.time().time());
        let points = counted(save.state.score(self.cave, Ending::GaveUp), "point");
        let turns = counted(save.state.turns, "turn");
        format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}, {points} after {turns}")
    }
}

fn resume(game: &mut Game, save: Save) -> Next {
    if save.text != game.voice.cave.source {
        game.voice.say_line(Line::OtherText, &[&save.text]);
    }
    game.restore(save.state, save.typed)
}
