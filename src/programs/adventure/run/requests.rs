//! The comforts that need files or the wizard: SAVE with a name, RESTORE, RESTART and SCRIPT,
//! and the offer of another try when a game has ended badly.

use super::{AdventureRun, NAME_A_HOME};
use crate::{
    Result,
    programs::adventure::{
        buttons,
        console::Transcript,
        english::{Instruction, Interpreter, Request},
        game::{Game, GameState, Next},
        names::{Line, Message},
        narrator::{Narrator, PROMPT, YES_AND_NO},
        saves::{Loaded, SaveName},
        wizard::Gatekeeper,
    },
};

/// `None`, and the reason said, if a file cannot have this name.
fn valid_name(narrator: &mut Narrator, typed: &str) -> Option<SaveName> {
    let name = SaveName::new(typed);
    if name.is_none() {
        narrator.say_line(Line::BadSaveName, &[&SaveName::LONGEST]);
    }
    name
}

impl AdventureRun<'_> {
    pub(super) fn switch_transcript(&self, narrator: &mut Narrator, is_on: bool) {
        let Some(place) = narrator.transcript() else { return };
        let path_of = |transcript: &Transcript| transcript.path().display().to_string();
        let (line, blank) = match (place.take(), is_on) {
            (Some(running), true) => (Line::ScriptOn, path_of(place.insert(running))),
            (Some(running), false) => (Line::ScriptOff, path_of(&running)),
            (None, false) => (Line::NoScript, String::new()),
            (None, true) if self.saves.is_throwaway => (Line::ScriptInVain, NAME_A_HOME.into()),
            (None, true) => match Transcript::start(self.saves.files.clone(), &self.saves.folder) {
                Ok(started) => (Line::ScriptOn, path_of(place.insert(started))),
                Err(fault) => (Line::ScriptFailed, fault.to_string()),
            },
        };
        narrator.say_line(line, &[&blank]);
    }

    /// Whether the game was saved.
    pub(super) fn save_as(&mut self, game: &mut Game, name: &str) -> Result<bool> {
        let save = game.snapshot();
        let narrator = &mut game.narrator.unrecorded();
        let Some(name) = valid_name(narrator, name) else { return Ok(false) };
        let mut stored = self.saves.store_as(&save, &name, false);
        if stored == Ok(false) {
            let question = narrator.fill(Line::ReplaceSave, &[&name]);
            if narrator.ask_until(&question, YES_AND_NO, |words| words.yes_or_no())? {
                stored = self.saves.store_as(&save, &name, true);
            }
        }
        match &stored {
            Ok(true) => narrator.say_line(Line::SavedAs, &[&name.to_string().to_uppercase()]),
            Ok(false) => narrator.say(Message::Ok),
            Err(fault) => narrator.say_line(Line::NotSaved, &[fault]),
        }
        Ok(stored == Ok(true))
    }

    /// `None` if play goes on as it was. `is_in_play` is false once the game has ended.
    pub(super) fn restore(
        &mut self,
        game: &mut Game,
        gate: &mut Gatekeeper,
        name: Option<&str>,
        is_in_play: bool,
    ) -> Result<Option<Next>> {
        let would_lose_game = is_in_play && game.state.turns > 0 && !game.allows_undo();
        let narrator = &mut game.narrator.unrecorded();
        let chosen = match name {
            Some(name) => self.open_by_name(narrator, name),
            None => self.offer_every_game(narrator)?,
        };
        let Some((save, file)) = chosen.filter(|game| self.is_free(narrator, game)) else {
            return Ok(None);
        };
        let Some(admission) = gate.readmit(narrator, save.time())? else { return Ok(None) };
        if would_lose_game && !narrator.ask(Line::ResumeInstead)? {
            return Ok(None);
        }
        narrator.say_line(Line::Restored, &[&self.label(&save)]);
        if is_in_play {
            game.record_for_undo();
        }
        game.admission = admission;
        // Only SAVE with its name writes to a named save.
        if file.name().is_some() {
            self.saves.adopt(file);
            return Ok(Some(self.resume(game, save, None)));
        }
        Ok(Some(self.resume(game, save, Some(file))))
    }

    fn open_by_name(&self, narrator: &mut Narrator, name: &str) -> Option<Loaded> {
        let name = valid_name(narrator, name)?;
        if !self.saves.has(&name) {
            narrator.say_line(Line::NoSuchSave, &[&name]);
            return None;
        }
        let opened = self.saves.open_by_name(&name, self.cave);
        opened.inspect_err(|fault| narrator.say_text(&format!("{fault}."))).ok()
    }

    /// `None` if play goes on as it was.
    pub(super) fn restart(
        &mut self,
        game: &mut Game,
        gate: &mut Gatekeeper,
        is_in_play: bool,
    ) -> Result<Option<Next>> {
        let would_lose_game = is_in_play && game.state.turns > 0;
        let narrator = &mut game.narrator.unrecorded();
        if would_lose_game && !narrator.offer(Line::ReallyRestart, Message::Ok)? {
            return Ok(None);
        }
        let Some(admission) = gate.admit(narrator)? else { return Ok(None) };
        game.restart(GameState::new(self.cave, self.random.fork()), admission);
        self.set_origin(game, None);
        game.greet().map(Some)
    }

    /// `None` to leave.
    pub(super) fn offer_another_try(
        &mut self,
        game: &mut Game,
        gate: &mut Gatekeeper,
    ) -> Result<Option<Next>> {
        loop {
            let offer = if game.can_undo() { Line::AfterTheEndWithUndo } else { Line::AfterTheEnd };
            game.narrator.say(offer);
            let mut interpreter = Interpreter::default();
            let answers = &["undo", "restore", "restart", "quit"][usize::from(!game.can_undo())..];
            let buttons = || buttons::answers(answers);
            let line = game.narrator.suggesting(&buttons, |it| it.read_line(PROMPT))?;
            interpreter.begin_line(&line, self.cave, &game.state);
            let next = match interpreter.next(self.cave, &game.state) {
                Some(Instruction::Request(Request::Undo(lines))) if game.can_undo() => {
                    game.undo(lines);
                    Some(Next::Listen)
                }
                Some(Instruction::Request(Request::Restore(name))) => {
                    self.restore(game, gate, name.as_deref(), false)?
                }
                Some(Instruction::Request(Request::Restart)) => self.restart(game, gate, false)?,
                Some(Instruction::Command(words))
                    if matches!(words.first.as_str(), "quit" | "exit" | "no" | "n") =>
                {
                    return Ok(None);
                }
                _ => None,
            };
            if next.is_some() {
                return Ok(next);
            }
        }
    }
}
