//! The Alt commands during a game, and the prompts that they open over it.

use super::{
    frontend::AltCommand,
    runner::{GameRunner, Interruption, PlayResult},
    scene::{Confirmation, Mood, Prompt, TypedLine},
};
use crate::{hardware::Key, machine::line_editor::LineEvent};

impl GameRunner<'_> {
    /// Runs the command, or asks first if it would throw away what has been played.
    pub fn request(&mut self, command: AltCommand) -> PlayResult {
        let Some(confirmation) = self.confirmation_for(command) else {
            return self.run_command(command);
        };
        self.frontend.say(Mood::Bad, confirmation.loss);
        self.frontend.scene.modal = Some(Prompt::Confirm(confirmation));
        Ok(())
    }

    fn confirmation_for(&self, command: AltCommand) -> Option<Confirmation> {
        const GAME: &str = "This game would be lost.";
        const PUZZLE: &str = "This puzzle would be thrown away.";
        if self.frontend.scene.manners.is_classic() || !self.game.has_begun() || self.game.is_over()
        {
            return None;
        }
        let is_unsolved = !self.game.is_solved();
        let leaver_has_points = self.game.may_remove_player().is_ok()
            && self.game.players().last().is_some_and(|last| last.points > 0 || last.bank > 0);
        let (loss, question) = match command {
            AltCommand::Reset => (GAME, "Reset and start again?"),
            AltCommand::Quit => (GAME, "Quit?"),
            AltCommand::GiveUp if is_unsolved => (PUZZLE, "Give up and see it?"),
            AltCommand::NewPuzzle if is_unsolved => (PUZZLE, "Draw a new puzzle?"),
            AltCommand::RemovePlayer if leaver_has_points => {
                ("That player's points would be lost.", "Remove the last player?")
            }
            _ => return None,
        };
        Some(Confirmation { command, loss, question })
    }

    pub fn confirm(&mut self, command: AltCommand, key: Key) -> PlayResult {
        match (key, key.typed()) {
            (_, Some('y' | 'Y')) => return self.run_command(command),
            (Key::ESC | Key::ENTER, _) | (_, Some('n' | 'N')) => {
                self.frontend.scene.modal = None;
                self.frontend.say(Mood::Plain, "The game goes on.");
            }
            _ => {}
        }
        Ok(())
    }

    pub fn edit_name(&mut self, seat: usize, key: Key) {
        if !self.frontend.allows_in_name(key) {
            return;
        }
        let event = self.name.press(key);
        let is_open = matches!(event, LineEvent::Edited | LineEvent::Refused);
        self.frontend.scene.modal = is_open.then(|| Prompt::Name(seat, TypedLine::of(&self.name)));
        let name = self.name.text().trim();
        if event == LineEvent::Entered && !name.is_empty() {
            let before = &self.game.players()[seat];
            let result = self.result.as_mut();
            if let Some(result) = result.filter(|it| it.players().get(seat) == Some(before)) {
                result.rename(seat, name.into());
            }
            self.game.rename(seat, name.into());
            if self.game.players()[seat].computer.is_none() {
                self.frontend.remember_name(seat, name);
            }
        }
    }

    fn run_command(&mut self, command: AltCommand) -> PlayResult {
        self.frontend.scene.modal = None;
        let done = match command {
            AltCommand::AddPlayer => self
                .game
                .add_player()
                .map(|()| format!("Player {} joins.", self.game.players().len())),
            AltCommand::RemovePlayer => {
                self.game.remove_player().map(|player| format!("{} leaves.", player.name))
            }
            AltCommand::Rename(seat) if seat < self.game.players().len() => {
                self.name.clear();
                self.frontend.scene.modal = Some(Prompt::Name(seat, TypedLine::default()));
                return Ok(());
            }
            AltCommand::Rename(seat) => {
                Ok(format!("There is no player {}; Alt + adds one.", seat + 1))
            }
            AltCommand::GiveUp | AltCommand::NewPuzzle if self.game.is_over() => {
                Ok("This game is over; Alt-R starts another.".into())
            }
            AltCommand::GiveUp => return Err(Interruption::GiveUp),
            AltCommand::NewPuzzle => return Err(Interruption::NewPuzzle),
            AltCommand::Reset => return Err(Interruption::Reset),
            AltCommand::Quit => return Err(Interruption::Quit),
        };
        match done {
            Ok(words) => self.frontend.say(Mood::Plain, words),
            Err(refusal) => self.refuse(refusal),
        }
        Ok(())
    }
}
