//! One game from its first key to its save or its ending.

use super::{
    checkpoint::GameCheckpoint,
    keys,
    rules::{Disturbance, Fate, RogueCommand, RogueGame, Stop, TurnResult},
    saves::{RogueSave, SaveFile, SaveFolder},
    scores::{ScoreEntry, ScoreTable},
    ui::{MESSAGE_ROW, RogueUi},
    waiting::OpenGame,
};
use crate::{
    ClickArea, Error, Result,
    error::remedy,
    hardware::{Key, Position},
    storage::StoredValue,
};
use std::{ops::ControlFlow, path::Path};

const LONGEST_PATH: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum AfterGame {
    Leave,
    PlayAgain,
}

pub(super) struct RogueSession<'u, 'm> {
    ui: &'u mut RogueUi<'m>,
    saves: SaveFolder,
    game: RogueGame,
    /// How things stood before the command in progress.
    before_command: RogueSave,
    /// Where the game was resumed from.
    file: Option<SaveFile>,
}

impl<'u, 'm> RogueSession<'u, 'm> {
    pub fn new(ui: &'u mut RogueUi<'m>, saves: SaveFolder, game: OpenGame) -> Self {
        let OpenGame { save, file, checkpoint } = game;
        let resumed_from = file.as_ref().and_then(SaveFile::identity);
        ui.checkpoint =
            checkpoint.or_else(|| GameCheckpoint::fresh(ui.machine, &save, resumed_from));
        ui.messages = save.messages.clone();
        if !save.typed.is_empty() {
            ui.manners = save.manners;
        }
        ui.replay(keys::parse(&save.typed).unwrap_or_default());
        Self { ui, saves, game: save.game.clone(), before_command: save, file }
    }

    pub fn run(mut self) -> Result<AfterGame> {
        loop {
            self.before_command.game.clone_from(&self.game);
            self.before_command.messages.clone_from(&self.ui.messages);
            self.before_command.manners = self.ui.manners;
            self.ui.record(&self.before_command);
            match self.obey_next_command() {
                Ok(ControlFlow::Continue(())) => self.ui.manners = self.ui.machine.manners(),
                Ok(ControlFlow::Break(())) => return self.leave_the_map(),
                Err(Stop::Interrupted(error)) => return Err(self.save_after_hang_up(error)),
                Err(Stop::Ended(ending)) => {
                    return match self.ui.finish_message(&self.game) {
                        Ok(()) => self.end(ending),
                        Err(error) => Err(self.save_after_hang_up(error)),
                    };
                }
            }
        }
    }

    /// Breaks once the game has been saved.
    fn obey_next_command(&mut self) -> TurnResult<ControlFlow<()>> {
        let (key, count) = self.ui.counted_key(&self.game)?;
        match key.typed() {
            Some('S') => return Ok(self.save_on_request()?),
            Some('Q') => self.quit_on_request()?,
            _ => self.repeat(key, count)?,
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The rules repeat commands that have no prompts. The others ask again each time.
    fn repeat(&mut self, key: Key, count: u8) -> TurnResult {
        for _ in 0..count {
            let Some(command) = self.ui.command(&mut self.game, key)? else { break };
            let flow = self.game.perform(command, count, self.ui)?;
            if flow == Disturbance::Disturbed || command.repeats() {
                break;
            }
        }
        Ok(())
    }

    fn quit_on_request(&mut self) -> TurnResult {
        match self.ui.ask_key(&self.game, "Sure?", &ClickArea::yes_and_no)?.map(keys::answer) {
            Some(Some('y')) => Err(Stop::Ended(Fate::Quit)),
            Some(_) => self.game.perform(RogueCommand::Free, 1, self.ui).map(drop),
            None => Ok(()),
        }
    }

    /// The game's own file, unless something else has been put there; otherwise a new one.
    fn usual_file(&mut self) -> SaveFile {
        let own = self.file.take().filter(|file| self.saves.is_unchanged(file));
        own.unwrap_or_else(|| self.saves.claim_unused())
    }

    fn save_on_request(&mut self) -> Result<ControlFlow<()>> {
        let usual = self.usual_file();
        let outcome = self.ask_and_save(&usual);
        match outcome {
            Ok(Some(Saved::AsUsual)) => {}
            Ok(Some(Saved::Elsewhere)) => self.discard(usual),
            Ok(None) | Err(_) => {
                self.file = Some(usual);
                return outcome.map(|_| ControlFlow::Continue(()));
            }
        }
        Ok(ControlFlow::Break(()))
    }

    fn ask_and_save(&mut self, usual: &SaveFile) -> Result<Option<Saved>> {
        let prompt = format!("Filename {}?", usual.path.file_name().unwrap_or_default().display());
        let Some(key) = self.ui.ask_key(&self.game, &prompt, &ClickArea::yes_and_no)? else {
            return Ok(None);
        };
        let path = match keys::answer(key) {
            Some('y') => usual.path.clone(),
            _ => match self.ui.ask_line(&self.game, "? ", LONGEST_PATH)? {
                Some(name) if !name.is_empty() => name.into(),
                _ => return Ok(None),
            },
        };
        // Stop recording: the next prompts depend on files, and replayed keys must never write one.
        self.before_command.typed.clear();
        self.ui.take_record();
        if self.ui.last_key_was_replayed() {
            return Ok(None);
        }
        let (other, saved) = match self.saves.is_same_file(usual, &path) {
            true => (None, Saved::AsUsual),
            false => match self.saves.claim(&path) {
                Ok(file) => (Some(file), Saved::Elsewhere),
                Err(error) => return self.report_unsaved(&error),
            },
        };
        let file = other.as_ref().unwrap_or(usual);
        if let Err(error) = self.saves.require_plain_file(file) {
            return self.report_unsaved(&error);
        }
        let question = "That file exists. Overwrite it?";
        if !self.saves.is_unchanged(file) && !self.ui.confirm(&self.game, question)? {
            return Ok(None);
        }
        match self.write(file) {
            Ok(()) => Ok(Some(saved)),
            Err(error) => self.report_unsaved(&error),
        }
    }

    fn report_unsaved(&mut self, error: &Error) -> Result<Option<Saved>> {
        self.ui.say(&self.game, &format!("Not saved: {error}")).map(|()| None)
    }

    /// Stores the state before the command, and tells the user where.
    fn write(&mut self, file: &SaveFile) -> Result<()> {
        self.before_command.saved = self.ui.machine.now().to_string();
        self.saves.write(file, &self.before_command)?;
        self.ui.discard_checkpoint();
        let farewell = self.saved_message(&file.path);
        self.ui.machine.farewell(farewell);
        Ok(())
    }

    fn saved_message(&self, path: &Path) -> String {
        let advice = match self.saves.would_offer(path) {
            true if self.has_no_home() => remedy!(
                "That home goes with this run; use --home to keep a save.",
                else "That home goes with this run."
            ),
            true => remedy!(
                "`glasstty rogue` will offer to resume it.",
                else "Start Rogue again, and it will offer to resume it."
            ),
            false => remedy!(
                "Give that name to `glasstty rogue` to resume it.",
                else "Open that file to resume it."
            ),
        };
        format!("The game is saved in {}\n{advice}", path.display())
    }

    fn has_no_home(&self) -> bool {
        self.ui.machine.folders().is_throwaway()
    }

    fn discard(&mut self, file: SaveFile) {
        if let Err(error) = self.saves.discard(file) {
            self.ui.machine.farewell(format!("The old save is still there: {error}"));
        }
    }

    /// Saves the game with the keys of the unfinished command, and returns `cause` unless that fails.
    fn save_after_hang_up(mut self, cause: Error) -> Error {
        if self.file.is_none() && self.has_no_home() {
            return cause;
        }
        self.before_command.typed = self.ui.take_record();
        let usual = self.usual_file();
        let Err(failure) = self.write(&usual) else { return cause };
        // The game's own file may be on a missing or full disk, so try the save folder too.
        if !self.has_no_home() && self.write(&self.saves.claim_unused()).is_ok() {
            self.discard(usual);
            return cause;
        }
        Error::failure(format!("the game could not be saved: {failure}"))
    }

    fn leave_the_map(self) -> Result<AfterGame> {
        self.ui.draw(&self.game);
        self.ui.set_cursor(Position::new(MESSAGE_ROW, 0));
        self.ui.paint().map(|()| AfterGame::Leave)
    }

    /// Enters the score and removes the game's files first, so that a hang-up cannot undo the ending.
    fn end(mut self, ending: Fate) -> Result<AfterGame> {
        self.ui.manners = self.ui.machine.manners();
        self.ui.discard_checkpoint();
        let score = ScoreEntry::new(&self.game, &ending, self.ui.machine.now());
        let worth = score.worth;
        let table =
            ScoreTable::update(&*self.saves.files, &self.saves.folder, |table| table.enter(score));
        if let Err(error) = &table {
            self.ui.machine.farewell(format!("The score of {worth} was not entered: {error}"));
        }
        if let Some(file) = self.file.take() {
            self.discard(file);
        }
        if ending == Fate::Quit {
            if let Some(place) = table.ok().and_then(|table| table.place()) {
                let scores = remedy!("`glasstty rogue --scores`", else "the menu's scores");
                self.ui.machine.farewell(format!(
                    "You quit with {worth} gold pieces, for place {place} in {scores}."
                ));
            }
            return self.leave_the_map();
        }
        self.ui.show_ending(&self.game, &ending)?;
        let scores = table.map(|table| table.lines());
        if self.ui.manners.is_classic() {
            scores.map_or(Ok(()), |scores| self.ui.show_scores(&scores))?;
            return Ok(AfterGame::Leave);
        }
        self.ui.show_revealed_pack(self.game)?;
        let again = self.ui.ask_to_play_again(&scores.unwrap_or_default())?;
        Ok(if again { AfterGame::PlayAgain } else { AfterGame::Leave })
    }
}

/// Where a save on request went.
enum Saved {
    AsUsual,
    Elsewhere,
}
