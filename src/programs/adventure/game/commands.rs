//! Getting the next command: as typed under classic manners, and through the interpreter with
//! comforts.

use super::{Admission, Ending, Game, Halt, Next, verbs::MOST_CARRIED};
use crate::{
    Result,
    programs::adventure::{
        buttons,
        english::{Instruction, Request},
        names::{Line, Message, Object, Verb},
        narrator::{Narrator, PROMPT, Words},
    },
};

impl Game<'_> {
    pub fn has_comforts(&self) -> bool {
        !self.narrator.manners().is_classic()
    }

    /// `Obey`, or else what comes of a request such as UNDO.
    pub(super) fn next_command(&mut self) -> Result<Next> {
        let (cave, can_undo) = (self.cave, self.can_undo());
        // A save holds the original's commands, whatever was typed.
        if !self.has_comforts() || !self.narrator.replay.is_empty() {
            let buttons = || buttons::commands(cave, &self.state, can_undo);
            let words = self.narrator.suggesting(&buttons, Narrator::listen)?;
            self.history.begin_line(&words.to_line());
            return Ok(Next::Obey(words));
        }
        loop {
            let words = match self.interpreter.next(self.cave, &self.state) {
                Some(Instruction::Command(words)) => words,
                Some(Instruction::Listed(words)) => self.labelled(words),
                Some(Instruction::OneOfAll(verb, object)) => match self.one_of_all(verb, object) {
                    Some(words) => self.labelled(words),
                    None => continue,
                },
                Some(Instruction::Note(line, word)) => {
                    self.narrator.say_line(line, &[&word]);
                    continue;
                }
                Some(Instruction::Refusal(line, word)) => {
                    self.narrator.say_line(line, &[&word]);
                    self.abandon_line();
                    continue;
                }
                Some(Instruction::Request(request)) => return Ok(self.grant(request)),
                None => {
                    let buttons = || buttons::commands(cave, &self.state, can_undo);
                    let line = self.narrator.suggesting(&buttons, |it| it.read_line(PROMPT))?;
                    self.choose_english();
                    self.interpreter.begin_line(&line, self.cave, &self.state);
                    self.history.begin_line(&line);
                    continue;
                }
            };
            self.narrator.heard.push(words.to_line());
            return Ok(Next::Obey(words));
        }
    }

    /// A recording's lines mean what they meant when it was made.
    pub(super) fn choose_english(&mut self) {
        let old = self.usual_cave.for_version_1_recording.as_deref();
        let is_old = self.narrator.line_is_from_version_1_recording();
        self.cave = old.filter(|_| is_old).unwrap_or(self.usual_cave);
        self.narrator.cave = self.cave;
    }

    fn labelled(&mut self, words: Words) -> Words {
        self.narrator.label = words.second.clone();
        words
    }

    /// `None` if the object has come or gone with another.
    fn one_of_all(&mut self, verb: Verb, object: Object) -> Option<Words> {
        let is_take = verb == Verb::Take;
        if self.carrying(object) == is_take {
            return None;
        }
        if is_take && self.state.things.load().len() >= MOST_CARRIED {
            // One refusal is enough.
            self.interpreter.abandon_clause();
        }
        Some(Words {
            first: if is_take { "take" } else { "drop" }.into(),
            second: Some(object.word()),
        })
    }

    /// For when something has happened that the player could not have planned for.
    pub fn abandon_line(&mut self) {
        if self.interpreter.abandon_line() {
            self.say(Line::RestNotDone);
        }
    }

    pub(super) fn grant(&mut self, request: Request) -> Next {
        if self.must_leave() {
            return Self::end(Ending::Evicted);
        }
        match request {
            Request::Undo(lines) => self.undo(lines),
            Request::SaveAs(_) if self.admission == Admission::Demo => {
                self.say(Message::NoSuspendingDemo);
            }
            Request::SaveAs(name) => return Next::Halt(Halt::SaveAs(name)),
            Request::Restore(name) => return Next::Halt(Halt::Restore(name)),
            Request::Exits => self.list_exits(),
            Request::Script(is_on) => return Next::Halt(Halt::Script(is_on)),
            Request::Restart => return Next::Halt(Halt::Restart),
        }
        Next::Listen
    }
}
