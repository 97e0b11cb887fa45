//! Offering saved games to the player.

use super::AdventureRun;
use crate::{
    Result,
    programs::adventure::{
        buttons,
        game::Ending,
        names::Line,
        narrator::{Narrator, PROMPT, Words},
        saves::{Loaded, SaveName, SavedAdventure},
    },
    text::counted,
};

/// Waiting games that are listed at the start.
const MOST_OFFERED: usize = 9;

impl AdventureRun<'_> {
    /// The saved games, after naming any that cannot be opened.
    fn list(&self, narrator: &mut Narrator, with_named: bool) -> Vec<Loaded> {
        let (games, faults) = self.saves.list(self.cave, with_named);
        faults.iter().for_each(|fault| narrator.say_text(&format!("{fault}.")));
        games
    }

    /// False, with the reason said, if another copy has resumed the game since it was listed.
    pub(super) fn is_free(&self, narrator: &mut Narrator, (_, file): &Loaded) -> bool {
        let free = self.saves.check_free(&file.path);
        free.inspect_err(|fault| narrator.say_text(&format!("{fault}."))).is_ok()
    }

    /// At the start of a run.
    pub(super) fn offer_waiting_games(&self, narrator: &mut Narrator) -> Result<Option<Loaded>> {
        loop {
            let chosen = self.choose_waiting_game(narrator)?;
            if chosen.as_ref().is_none_or(|game| self.is_free(narrator, game)) {
                return Ok(chosen);
            }
        }
    }

    fn choose_waiting_game(&self, narrator: &mut Narrator) -> Result<Option<Loaded>> {
        let mut games = self.list(narrator, false);
        if games.len() <= 1 {
            return self.offer_one(narrator, games.pop(), Line::ResumeIt);
        }
        let has_more = games.len() > MOST_OFFERED;
        games.truncate(MOST_OFFERED);
        self.say_numbered(narrator, Line::GamesWait, &games);
        if has_more {
            narrator.say_line(Line::OlderGames, &[&self.saves.folder.display()]);
        }
        loop {
            narrator.say(Line::ResumeWhich);
            let buttons = || buttons::numbers(games.len());
            let words = narrator.suggesting(&buttons, Narrator::listen_for_answer)?;
            if let Some(choice) = number_chosen(&words, games.len()) {
                return Ok(choice.map(|at| games.remove(at)));
            }
        }
    }

    /// For RESTORE with no name.
    pub(super) fn offer_every_game(&self, narrator: &mut Narrator) -> Result<Option<Loaded>> {
        let mut games = self.list(narrator, true);
        if games.is_empty() {
            narrator.say(Line::NothingToRestore);
            return Ok(None);
        }
        self.say_numbered(narrator, Line::SavesToRestore, &games);
        loop {
            narrator.say(Line::RestoreWhich);
            let buttons = || buttons::numbers(games.len());
            let line = narrator.suggesting(&buttons, |it| it.read_line(PROMPT))?;
            let Some(words) = Words::parse(&line) else { return Ok(None) };
            let name = SaveName::new(&line.split_whitespace().collect::<Vec<_>>().join("-"));
            let named = games.iter().position(|game| name.is_some() && game.1.name() == name);
            if let Some(choice) = number_chosen(&words, games.len()).or(named.map(Some)) {
                return Ok(choice.map(|at| games.remove(at)));
            }
        }
    }

    /// For the RESUME of some databases.
    pub(super) fn offer_latest_game(&self, narrator: &mut Narrator) -> Result<Option<Loaded>> {
        let latest = self.list(narrator, false).into_iter().next();
        if latest.is_none() {
            narrator.say(Line::NothingToResume);
        }
        self.offer_one(narrator, latest, Line::ResumeInstead)
    }

    pub(super) fn offer_one(
        &self,
        narrator: &mut Narrator,
        game: Option<Loaded>,
        question: Line,
    ) -> Result<Option<Loaded>> {
        let Some((save, _)) = &game else { return Ok(None) };
        let heading = narrator.fill(Line::OneGameWaits, &[]);
        narrator.say_text(&format!("{heading}\n  {}", self.label(save)));
        let is_wanted = narrator.ask(question)?;
        Ok(game.filter(|game| is_wanted && self.is_free(narrator, game)))
    }

    fn say_numbered(&self, narrator: &mut Narrator, heading: Line, games: &[Loaded]) {
        let rows = (1..).zip(games).map(|(number, (save, file)): (usize, _)| {
            let name = file.name().map(|name| format!("{name}: ")).unwrap_or_default();
            format!("\n  {number}. {name}{}", self.label(save))
        });
        narrator.say_text(&rows.fold(narrator.fill(heading, &[]), |list, row| list + &row));
    }

    pub(super) fn label(&self, save: &SavedAdventure) -> String {
        let ((year, month, day), (hour, minute, _)) = (save.time().date(), save.time().time());
        let points = counted(save.state.score(self.cave, Ending::GaveUp), "point");
        let turns = counted(save.state.turns, "turn");
        format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}, {points} after {turns}")
    }
}

/// The index that an answer picks out of `count`, where YES is the first. `Some(None)` declines.
fn number_chosen(words: &Words, count: usize) -> Option<Option<usize>> {
    let number = words.yes_or_no().map(usize::from);
    let number = number.or(words.first.trim_end_matches('.').parse().ok())?;
    (number <= count).then(|| number.checked_sub(1))
}
