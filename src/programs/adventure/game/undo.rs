//! A comfort: taking back what was typed, a line at a time.

use super::{Admission, Game, GameState};
use crate::programs::adventure::names::Line;
use std::collections::VecDeque;

const MOST_STEPS: usize = 1000;

#[derive(Debug, Default)]
pub struct UndoHistory {
    /// Each line, and the state before it, the oldest first.
    steps: VecDeque<(String, GameState)>,
    /// The line that is being carried out.
    line: String,
    /// Whether the last step is that line's.
    has_step: bool,
}

impl UndoHistory {
    pub fn begin_line(&mut self, line: &str) {
        (self.line, self.has_step) = (line.trim().into(), false);
    }

    /// Makes the line part of the step before it, as the answer to a question is.
    pub fn join_line_to_last(&mut self) {
        self.has_step = true;
    }

    /// Called before each command. The first of a line makes a step.
    pub fn record(&mut self, state: &GameState) {
        if !std::mem::replace(&mut self.has_step, true) {
            if self.steps.len() == MOST_STEPS {
                self.steps.pop_front();
            }
            self.steps.push_back((self.line.clone(), state.clone()));
        }
    }
}

impl Game<'_> {
    /// Why UNDO is refused, if it is. It would make a demonstration endless, and do at once what
    /// the wizard's wait is there to delay.
    fn why_no_undo(&self) -> Option<Line> {
        match self.admission {
            Admission::Demo => Some(Line::NoUndoInDemo),
            Admission::Ordinary if self.settings.latency > 0 => Some(Line::NoUndoWithLatency),
            _ => None,
        }
    }

    pub fn allows_undo(&self) -> bool {
        self.has_comforts() && self.why_no_undo().is_none()
    }

    pub fn can_undo(&self) -> bool {
        self.allows_undo() && !self.history.steps.is_empty()
    }

    /// Takes back that many lines, or as many as there are. Play goes on with `Next::Listen`.
    pub fn undo(&mut self, lines: usize) {
        if let Some(reason) = self.why_no_undo() {
            return self.say(reason);
        }
        let kept = self.history.steps.len().saturating_sub(lines);
        let mut undone = self.history.steps.drain(kept..);
        let (count, earliest) = (undone.len(), undone.next());
        drop(undone);
        let Some((line, state)) = earliest else { return self.say(Line::NothingToUndo) };
        (self.history.has_step, self.has_used_undo) = (false, true);
        match count {
            1 => self.narrator.say_line(Line::Undone, &[&line]),
            _ => self.narrator.say_line(Line::UndoneSeveral, &[&count, &line]),
        }
        self.restore(state, Vec::new());
    }
}
