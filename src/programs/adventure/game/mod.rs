//! The rules. Play goes round five steps: arrive, describe, prompt, tick and parse.

mod closing;
mod commands;
mod death;
mod describe;
mod dwarves;
mod examine;
mod exits;
mod hints;
mod lamp;
mod parser;
mod score;
mod state;
mod things;
mod travel;
mod undo;
mod verbs;

pub use score::{Ending, MOST_POINTS};
pub use state::GameState;

use super::{
    cave::Cave,
    english::Interpreter,
    names::{Hint, Line, Message, Object, Phase, Room, Verb},
    narrator::{Narrator, Saying, Words},
    saves::SavedAdventure,
    wizard::WizardSettings,
};
use crate::Result;
use state::Pending;
use undo::UndoHistory;

const LAMP_LIFE_FOR_BEGINNERS: i32 = 1000;

/// On what terms the player was let in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Admission {
    /// The player may stay until prime time.
    Ordinary,
    /// The player may stay for a few turns.
    Demo,
    Wizard,
}

/// Why play has stopped: the game is over, or needs files or the wizard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halt {
    Over(Ending),
    Suspend,
    Resume,
    MagicMode,
    SaveAs(String),
    Restore(Option<String>),
    Restart,
    /// Starts or stops the transcript.
    Script(bool),
}

/// The step that play goes on with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Next {
    /// The dwarves move only on this step.
    Arrive(Room),
    Describe,
    /// The player dies, and leaves everything in this room.
    Die(Room),
    Prompt,
    /// A prompt that keeps the pending verb and object.
    PromptForMore,
    /// The moment between commands, to which a save returns.
    Listen,
    Obey(Words),
    Halt(Halt),
}

pub struct Game<'a> {
    pub narrator: Narrator<'a>,
    pub state: GameState,
    /// The state before the present command. With `narrator.heard`, it leads to `state`.
    pub at_prompt: GameState,
    pub admission: Admission,
    cave: &'a Cave,
    /// `cave` is this one, except during a line from a recording of version 1.
    usual_cave: &'a Cave,
    settings: &'a WizardSettings,
    pub has_used_undo: bool,
    interpreter: Interpreter,
    history: UndoHistory,
    /// EXAMINE has answered already, so the LOOK that it stands for is silent.
    skips_description: bool,
    /// The word analysed last, to quote back.
    word: String,
    /// What every roll of 0 to 99 gives, for tests.
    pub pinned_roll: Option<u32>,
}

impl<'a> Game<'a> {
    pub fn new(
        narrator: Narrator<'a>,
        state: GameState,
        settings: &'a WizardSettings,
        admission: Admission,
    ) -> Self {
        let (cave, at_prompt) = (narrator.cave, state.clone());
        Self {
            narrator,
            state,
            at_prompt,
            admission,
            cave,
            usual_cave: cave,
            settings,
            has_used_undo: false,
            interpreter: Interpreter::default(),
            history: UndoHistory::default(),
            skips_description: false,
            word: String::new(),
            pinned_roll: None,
        }
    }

    /// Puts a new game in place of this one, for [`greet`](Self::greet) to open.
    pub fn restart(&mut self, state: GameState, admission: Admission) {
        (self.at_prompt, self.state, self.admission) = (state.clone(), state, admission);
        (self.interpreter, self.history, self.has_used_undo) = Default::default();
        self.narrator.replay.clear();
    }

    /// Opens a new game.
    pub fn greet(&mut self) -> Result<Next> {
        self.narrator.say_text(&self.settings.message_of_the_day.join("\n"));
        if self.narrator.ask(Message::Welcome)? {
            self.choose_english();
            match &self.cave.comfortable_instructions {
                Some(text) if self.has_comforts() => self.narrator.say_text(text),
                _ => self.say_with_comforts(Message::Instructions),
            }
            self.state.hints[Hint::Instructions].taken = true;
            self.state.lamp_life = LAMP_LIFE_FOR_BEGINNERS;
        }
        Ok(Next::Arrive(Room::RoadEnd))
    }

    /// Says some of the original's advice, and then what comforts add to it.
    fn say_with_comforts(&mut self, advice: impl Saying) {
        self.say(advice);
        if self.has_comforts() {
            self.say(Line::Comforts);
        }
    }

    /// Lets UNDO come back here after a RESTORE.
    pub fn record_for_undo(&mut self) {
        self.history.record(&self.state);
    }

    /// Goes back to a prompt, and on from it with the lines that were typed there.
    pub fn restore(&mut self, state: GameState, typed: Vec<String>) -> Next {
        (self.state, self.narrator.replay) = (state, typed.into());
        self.mark_prompt();
        self.describe_again();
        Next::Listen
    }

    /// Makes the present state the one that a save or a checkpoint returns to.
    fn mark_prompt(&mut self) {
        self.at_prompt = self.state.clone();
        self.narrator.heard.clear();
        self.show_status(Ending::GaveUp);
        if let Some(mut checkpoint) = self.narrator.checkpoint.take() {
            checkpoint.set_position(self.is_worth_saving().then(|| self.snapshot()));
            self.narrator.checkpoint = Some(checkpoint);
        }
    }

    /// Whether to save it unasked.
    pub fn is_worth_saving(&self) -> bool {
        self.at_prompt.turns > 0 && self.admission != Admission::Demo
    }

    pub fn snapshot(&self) -> SavedAdventure {
        SavedAdventure {
            text: self.cave.source.clone(),
            saved_at: self.narrator.now().seconds(),
            state: self.at_prompt.clone(),
            typed: self.narrator.typed(),
            used_undo: self.has_used_undo,
        }
    }

    pub fn play(&mut self, mut next: Next) -> Result<Halt> {
        loop {
            next = match next {
                Next::Arrive(room) => self.arrive(room),
                Next::Describe => self.describe(),
                Next::Die(room) => self.die(room)?,
                Next::Prompt => {
                    self.state.pending = Pending::default();
                    Next::PromptForMore
                }
                Next::PromptForMore => self.prepare_prompt()?,
                Next::Listen => self.listen()?,
                Next::Obey(words) => self.obey(words)?,
                Next::Halt(halt) => return Ok(halt),
            };
        }
    }

    fn prepare_prompt(&mut self) -> Result<Next> {
        self.offer_hints()?;
        if self.state.is_closed() {
            self.notice_stock();
        }
        self.state.was_dark = self.is_dark();
        self.state.band.forget_knife_unless_in(self.state.room);
        Ok(Next::Listen)
    }

    fn listen(&mut self) -> Result<Next> {
        // A reply that a hang-up cuts off at a pause is given again on resuming.
        self.narrator.flush()?;
        if self.dwarf_here() && !self.at_prompt.band.has_dwarf_in(self.at_prompt.room) {
            self.abandon_line();
        }
        self.mark_prompt();
        let next = self.next_command()?;
        if matches!(next, Next::Obey(_)) && self.allows_undo() {
            self.record_for_undo();
        }
        Ok(next)
    }

    fn obey(&mut self, words: Words) -> Result<Next> {
        let chanted = std::mem::take(&mut self.state.chant);
        let second = words.second.as_deref().unwrap_or("");
        if self.state.turns == 0
            && self.is_word(&words.first, "magic")
            && self.is_word(second, "mode")
        {
            return Ok(Next::Halt(Halt::MagicMode));
        }
        self.state.turns = self.state.turns.saturating_add(1);
        if self.must_leave() {
            return Ok(Self::end(Ending::Evicted));
        }
        if self.state.pending.verb == Some(Verb::Say) {
            if words.second.is_none() {
                return self.speak_aloud(words.first, chanted);
            }
            self.state.pending.verb = None;
        }
        match self.tick() {
            Some(interruption) => Ok(interruption),
            None => self.parse(words, chanted),
        }
    }

    fn must_leave(&self) -> bool {
        match self.admission {
            Admission::Ordinary => self.settings.is_prime_time(self.narrator.now()),
            Admission::Demo => self.settings.demo_turns.is_none_or(|most| self.state.turns >= most),
            Admission::Wizard => false,
        }
    }

    fn end(ending: Ending) -> Next {
        Next::Halt(Halt::Over(ending))
    }

    fn say(&mut self, saying: impl Saying) {
        self.narrator.say(saying);
    }

    /// Says something that ends the command.
    fn reply(&mut self, saying: impl Saying) -> Next {
        self.say(saying);
        Next::Prompt
    }

    /// Says something that takes as long as a move.
    fn reply_and_stay(&mut self, saying: impl Saying) -> Next {
        self.say(saying);
        Next::Arrive(self.state.room)
    }

    fn is_word(&self, word: &str, spelling: &str) -> bool {
        self.cave.vocabulary.same(word, spelling)
    }

    fn percent(&mut self, chance: u32) -> bool {
        self.pinned_roll.unwrap_or_else(|| self.state.random.below(100)) < chance
    }

    fn carrying(&self, object: Object) -> bool {
        self.state.things.is_carried(object)
    }

    /// Lying in this room, by either of its places.
    fn at(&self, object: Object) -> bool {
        self.state.things.shows_in(object, self.state.room)
    }

    /// Carried, or lying in this room by its first place.
    fn here(&self, object: Object) -> bool {
        self.carrying(object) || self.state.things.lies_in(object, self.state.room)
    }

    fn is(&self, object: Object, phase: Phase) -> bool {
        self.state.things.is(object, phase)
    }

    fn set(&mut self, object: Object, phase: Phase) {
        self.state.things.set(object, phase);
    }

    fn put_here(&mut self, object: Object) {
        self.state.things.put(object, self.state.room);
    }

    fn liquid_in_room(&self) -> Option<Object> {
        self.cave.rooms[self.state.room].liquid
    }

    fn liquid_in_bottle_here(&self) -> Option<Object> {
        self.state.things.bottled().filter(|_| self.here(Object::Bottle))
    }

    fn dwarf_here(&self) -> bool {
        self.state.band.has_dwarf_in(self.state.room)
    }

    fn at_living_dragon(&self) -> bool {
        self.at(Object::Dragon) && self.is(Object::Dragon, Phase::DRAGON_ALIVE)
    }

    fn wild_bear_here(&self) -> bool {
        self.here(Object::Bear) && self.is(Object::Bear, Phase::BEAR_WILD)
    }
}
