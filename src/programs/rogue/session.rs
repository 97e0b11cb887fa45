//! One game from its first key to its save or its ending.

use super::{
    console::{Console, MESSAGE_ROW},
    keys,
    rules::{Command, Ending, Flow, Game, Played, Stop},
    saves::{Save, SaveFile, Shelf},
    scores::{Score, Table},
};
use crate::{
    Error, Result,
    hardware::{Key, Position},
};
use std::{ops::ControlFlow, path::Path};

const LONGEST_PATH: usize = 1024;

pub(super) struct Session<'m> {
    console: Console<'m>,
    shelf: Shelf,
    game: Game,
    /// How things stood before the command in progress.
    checkpoint: Save,
    /// Where the game was resumed from.
    file: Option<SaveFile>,
}

impl<'m> Session<'m> {
    pub fn new(mut console: Console<'m>, shelf: Shelf, save: Save, file: Option<SaveFile>) -> Self {
        console.messages = save.messages.clone();
        console.replay(keys::parse(&save.typed).unwrap_or_default());
        Self { console, shelf, game: save.game.clone(), checkpoint: save, file }
    }

    pub fn run(mut self) -> Result<()> {
        loop {
            self.checkpoint.game.clone_from(&self.game);
            self.checkpoint.messages.clone_from(&self.console.messages);
            self.console.record();
            match self.obey_next_command() {
                Ok(ControlFlow::Continue(())) => {}
                Ok(ControlFlow::Break(())) => return self.leave_the_map(),
                Err(Stop::Cut(error)) => return self.rescue(error),
                Err(Stop::Ended(ending)) => {
                    return match self.console.await_reading(&self.game) {
                        Ok(()) => self.end(ending),
                        Err(error) => self.rescue(error),
                    };
                }
            }
        }
    }

    /// Breaks once the game has been saved.
    fn obey_next_command(&mut self) -> Played<ControlFlow<()>> {
        let (key, count) = self.console.counted_key(&self.game)?;
        match key.typed() {
            Some('S') => return Ok(self.save_on_request()?),
            Some('Q') => self.quit_on_request()?,
            _ => self.repeat(key, count)?,
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The rules repeat what they can. A command with prompts is asked for anew each time.
    fn repeat(&mut self, key: Key, count: u8) -> Played {
        for _ in 0..count {
            let Some(command) = self.console.command(&mut self.game, key)? else { break };
            let flow = self.game.perform(command, count, &mut self.console)?;
            if flow == Flow::Disturbed || command.repeats() {
                break;
            }
        }
        Ok(())
    }

    fn quit_on_request(&mut self) -> Played {
        match self.console.ask_key(&self.game, "Sure?")?.map(keys::answer) {
            Some(Some('y')) => Err(Stop::Ended(Ending::Quit)),
            Some(_) => self.game.perform(Command::Free, 1, &mut self.console).map(drop),
            None => Ok(()),
        }
    }

    /// The game's own file, unless something else has been put there; otherwise a new one.
    fn usual_file(&mut self) -> SaveFile {
        let own = self.file.take().filter(|file| self.shelf.is_undisturbed(file));
        own.unwrap_or_else(|| self.shelf.claim_unused())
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
        let Some(key) = self.console.ask_key(&self.game, &prompt)? else { return Ok(None) };
        let path = match keys::answer(key) {
            Some('y') => usual.path.clone(),
            _ => match self.console.ask_line(&self.game, "? ", LONGEST_PATH)? {
                Some(name) if !name.is_empty() => name.into(),
                _ => return Ok(None),
            },
        };
        // What follows depends on files, so it could not be replayed; nor may a save name one.
        self.checkpoint.typed.clear();
        self.console.take_record();
        if self.console.last_key_was_replayed() {
            return Ok(None);
        }
        let (other, saved) = match self.shelf.is_same_file(usual, &path) {
            true => (None, Saved::AsUsual),
            false => match self.shelf.claim(&path) {
                Ok(file) => (Some(file), Saved::Elsewhere),
                Err(error) => return self.report_unsaved(&error),
            },
        };
        let file = other.as_ref().unwrap_or(usual);
        if let Err(error) = self.shelf.insist_on_plain_file(file) {
            return self.report_unsaved(&error);
        }
        let question = "That file exists. Overwrite it?";
        if !self.shelf.is_undisturbed(file) && !self.console.confirm(&self.game, question)? {
            return Ok(None);
        }
        match self.write(file) {
            Ok(()) => Ok(Some(saved)),
            Err(error) => self.report_unsaved(&error),
        }
    }

    fn report_unsaved(&mut self, error: &Error) -> Result<Option<Saved>> {
        self.console.say(&self.game, &format!("Not saved: {error}")).map(|()| None)
    }

    /// Stores the checkpoint, and says where.
    fn write(&mut self, file: &SaveFile) -> Result<()> {
        self.checkpoint.saved = self.console.machine.now().to_string();
        self.shelf.write(file, &self.checkpoint)?;
        let farewell = self.whereabouts(&file.path);
        self.console.machine.farewell(farewell);
        Ok(())
    }

    fn whereabouts(&self, path: &Path) -> String {
        let advice = match self.shelf.would_offer(path) {
            true if self.has_no_home() => {
                "That home goes with this run; use --home to keep a save."
            }
            true => "`glasstty rogue` will offer to resume it.",
            false => "Give that name to `glasstty rogue` to resume it.",
        };
        format!("The game is saved in {}\n{advice}", path.display())
    }

    fn has_no_home(&self) -> bool {
        self.console.machine.folders().is_throwaway()
    }

    fn discard(&mut self, file: SaveFile) {
        if let Err(error) = self.shelf.discard(file) {
            self.console.machine.farewell(format!("The old save is still there: {error}"));
        }
    }

    /// The player has gone in mid-command. Saves the game, and passes on why it stopped.
    fn rescue(mut self, cause: Error) -> Result<()> {
        if self.file.is_none() && self.has_no_home() {
            return Err(cause);
        }
        self.checkpoint.typed = self.console.take_record();
        let usual = self.usual_file();
        let Err(failure) = self.write(&usual) else { return Err(cause) };
        // Its own file may be on a disk that has gone or filled; ours is the second chance.
        if !self.has_no_home() && self.write(&self.shelf.claim_unused()).is_ok() {
            self.discard(usual);
            return Err(cause);
        }
        Err(Error::failure(format!("the game could not be saved: {failure}")))
    }

    fn leave_the_map(mut self) -> Result<()> {
        self.console.draw(&self.game);
        self.console.set_cursor(Position::new(MESSAGE_ROW, 0));
        self.console.paint()
    }

    /// The books are closed before anything is shown, so that a hang-up cannot undo the ending.
    fn end(mut self, ending: Ending) -> Result<()> {
        let score = Score::new(&self.game, &ending, self.console.machine.now());
        let worth = score.worth;
        let table = Table::enter(&*self.shelf.files, &self.shelf.folder, score);
        if let Err(error) = &table {
            self.console.machine.farewell(format!("The score of {worth} was not entered: {error}"));
        }
        if let Some(file) = self.file.take() {
            self.discard(file);
        }
        if ending == Ending::Quit {
            if let Some(place) = table.ok().and_then(|table| table.place()) {
                self.console.machine.farewell(format!(
                    "You quit with {worth} gold pieces, for place {place} in `glasstty rogue --scores`."
                ));
            }
            return self.leave_the_map();
        }
        self.console.show_ending(&ending, worth)?;
        table.map_or(Ok(()), |table| self.console.show_scores(&table.lines()))
    }
}

/// Where a save on request went.
enum Saved {
    AsUsual,
    Elsewhere,
}
