//! A computer player's moves, shown at a person's pace.

use super::{
    computer::{self, ComputerMove, Observation, Strength},
    puzzle::Letter,
    resuming::PendingMove,
    rules::Call,
    runner::{GameRunner, PlayResult},
    scene::{Mood, Prompt, TypedLine},
};
use std::{ops::RangeInclusive, time::Duration};

const MOVE_THINKING_MS: RangeInclusive<i32> = 1200..=2400;
const LETTER_THINKING_MS: RangeInclusive<i32> = 800..=1800;
/// How long a called letter or a typed answer stands before its result.
const SUSPENSE: Duration = Duration::from_millis(800);
const TIME_PER_KEY: Duration = Duration::from_millis(130);

impl GameRunner<'_> {
    pub fn computer_move(&mut self, strength: Strength) -> PlayResult {
        // A key skips one move, so that nobody misses a whole turn by accident.
        self.skips_animations = false;
        self.think(MOVE_THINKING_MS)?;
        let seen = Observation::of(&self.game);
        match computer::choose_move(strength, &seen, self.frontend.machine.random()) {
            ComputerMove::Spin => self.spin(),
            ComputerMove::Buy(vowel) => self.computer_call(Call::Vowel, vowel),
            ComputerMove::Answer(answer) => self.computer_answer(&answer),
            ComputerMove::Pass => {
                self.pass();
                Ok(())
            }
        }
    }

    pub fn computer_consonant(&mut self, strength: Strength, call: Call) -> PlayResult {
        self.think(LETTER_THINKING_MS)?;
        let seen = Observation::of(&self.game);
        let letter = computer::choose_consonant(strength, &seen, self.frontend.machine.random());
        self.computer_call(call, letter)
    }

    fn think(&mut self, milliseconds: RangeInclusive<i32>) -> PlayResult {
        let time = self.frontend.machine.random().between(milliseconds);
        self.frontend.scene.prompt = Prompt::Thinking;
        self.animate(Duration::from_millis(time as u64), |_, _| None)?;
        self.frontend.scene.prompt = Prompt::Busy;
        Ok(())
    }

    pub fn computer_call(&mut self, call: Call, letter: Letter) -> PlayResult {
        self.pending = Some(PendingMove::ComputerCall(call, letter));
        let verb = if call == Call::Vowel { "buys" } else { "calls" };
        self.frontend.say(Mood::Plain, format!("{} {verb} {letter}.", self.game.player().name));
        self.animate(SUSPENSE, |_, _| None)?;
        let count = self.game.call(call, letter).expect("computers call only what is allowed");
        self.show_called(call, letter, count)
    }

    pub fn computer_answer(&mut self, answer: &str) -> PlayResult {
        self.pending = Some(PendingMove::ComputerAnswer(answer.into()));
        self.announce_answer();
        let length = answer.chars().count() as u32;
        self.animate(TIME_PER_KEY * length + SUSPENSE, |scene, time| {
            let typed = (time.as_millis() / TIME_PER_KEY.as_millis()).min(length.into()) as usize;
            let line = TypedLine { text: answer.chars().take(typed).collect(), cursor: typed };
            scene.prompt = Prompt::ComputerAnswer(line);
            None
        })?;
        self.frontend.scene.prompt = Prompt::Busy;
        self.judge_answer(answer);
        Ok(())
    }
}
