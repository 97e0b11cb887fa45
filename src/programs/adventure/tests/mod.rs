//! Tests of the whole game, and the player who plays them.

mod databases;
mod dwarves;
mod english;
mod prose;
mod reference;
mod robustness;
mod rules;
mod saving;
mod terminal;
mod undo;
mod walkthrough;

use super::{
    cave::Cave,
    console::ScriptedConsole,
    game::{Admission, Ending, Game, GameState, Halt, Next},
    names::{Message, Named, Object, Phase, Room},
    narrator::{Narrator, Saying},
    wizard::WizardSettings,
};
use crate::{Random, machine::Manners};
use std::{collections::BTreeSet, sync::LazyLock};

static CAVE: LazyLock<Cave> = LazyLock::new(Cave::built_in);

/// With every roll pinned to this, no dwarf wakes and nobody falls into a pit.
const CALM: u32 = 90;

/// Plays a line at a time, hanging up after each and going on from what a save would hold.
#[derive(Clone)]
struct Player<'a> {
    cave: &'a Cave,
    /// As at the last prompt for a command.
    state: GameState,
    typed: Vec<String>,
    pinned_roll: Option<u32>,
    manners: Manners,
    /// Where the player is, even in the middle of a question.
    room: Room,
    ending: Option<Ending>,
    /// Every line sent.
    log: Vec<String>,
    reply: String,
    /// The last line was `SAVE NAME`, which is answered by whoever has the files.
    is_saving_a_copy: bool,
}

impl<'a> Player<'a> {
    /// At the first prompt, having declined the instructions.
    fn new(cave: &'a Cave, seed: u64) -> Self {
        let state = GameState::new(cave, Random::new(seed));
        let (typed, log, reply) = (Vec::new(), Vec::new(), String::new());
        let mut player = Self {
            cave,
            room: state.room,
            state,
            typed,
            pinned_roll: None,
            manners: Manners::default(),
            ending: None,
            log,
            reply,
            is_saving_a_copy: false,
        };
        player.play_from(Next::Arrive(Room::RoadEnd));
        player
    }

    /// In a calm built-in cave, with a lit lamp and these things.
    fn at(room: Room, carrying: &[Object]) -> Self {
        let mut player = Self { pinned_roll: Some(CALM), ..Self::new(&CAVE, 1) };
        player.state.things.set(Object::Lamp, Phase::LAMP_ON);
        player.give(&[Object::Lamp]).give(carrying).go_to(room);
        player
    }

    fn classic(self) -> Self {
        Self { manners: Manners::Classic, ..self }
    }

    fn give(&mut self, objects: &[Object]) -> &mut Self {
        for &object in objects {
            let things = &mut self.state.things;
            things.carry(object);
            things.set(object, things.phase(object).noticed());
            if object == Object::Bird {
                things.set(object, Phase::BIRD_CAGED);
            }
        }
        self
    }

    fn go_to(&mut self, room: Room) -> &mut Self {
        self.play_from(Next::Arrive(room));
        self
    }

    /// Sends lines parted by commas, and keeps the reply to the last.
    fn send(&mut self, lines: &str) -> &mut Self {
        for line in lines.split(", ") {
            assert_eq!(self.ending, None, "the game was over before `{line}`");
            self.log.push(line.into());
            self.typed.push(line.into());
            self.play_from(Next::Listen);
        }
        self
    }

    fn repeat(&mut self, times: usize, line: &str) -> &mut Self {
        (0..times).fold(self, |player, _| player.send(line))
    }

    fn play_from(&mut self, next: Next) {
        let (mut console, settings) =
            (ScriptedConsole::new(&self.typed), WizardSettings::default());
        console.manners = self.manners;
        let narrator = Narrator::new(self.cave, &mut console);
        let mut game = Game::new(narrator, self.state.clone(), &settings, Admission::Ordinary);
        game.pinned_roll = self.pinned_roll;
        let halt = game.play(next);
        self.room = game.state.room;
        self.is_saving_a_copy = matches!(halt, Ok(Halt::SaveAs(_)));
        if let Ok(Halt::Over(ending)) = halt {
            game.report_score(ending);
            (self.ending, self.state) = (Some(ending), game.state);
        } else {
            self.state = game.at_prompt;
            self.typed = if halt.is_ok() { Vec::new() } else { game.narrator.heard };
        }
        self.reply = console.replies.pop().unwrap();
    }

    fn heard(&self, saying: impl Saying) -> bool {
        self.reply.contains(saying.words(self.cave))
    }

    #[track_caller]
    fn hears(&mut self, saying: impl Saying) -> &mut Self {
        let words = saying.words(self.cave);
        assert!(!words.is_empty() && self.heard(saying), "no {words:?} in {:?}", self.reply);
        self
    }

    #[track_caller]
    fn reads(&mut self, text: &str) -> &mut Self {
        assert!(self.reply.contains(text), "no {text:?} in {:?}", self.reply);
        self
    }

    #[track_caller]
    fn is_in(&mut self, room: Room) -> &mut Self {
        assert_eq!(self.room, room, "{}", self.reply);
        self
    }

    fn sees_dwarf(&self) -> bool {
        self.heard(Message::OneDwarf) || self.reply.contains("dwarves are here")
    }

    fn score(&self) -> i32 {
        self.state.score(self.cave, self.ending.unwrap_or(Ending::GaveUp))
    }
}

/// Plays a new game through all the lines without a break, and returns each reply.
fn unbroken(cave: &Cave, seed: u64, pinned_roll: Option<u32>, lines: &[String]) -> Vec<String> {
    unbroken_under(Manners::default(), cave, seed, pinned_roll, lines)
}

fn unbroken_under(
    manners: Manners,
    cave: &Cave,
    seed: u64,
    pinned_roll: Option<u32>,
    lines: &[String],
) -> Vec<String> {
    let (mut console, settings) = (ScriptedConsole::new(lines), WizardSettings::default());
    console.manners = manners;
    let state = GameState::new(cave, Random::new(seed));
    let mut game =
        Game::new(Narrator::new(cave, &mut console), state, &settings, Admission::Ordinary);
    game.pinned_roll = pinned_roll;
    if let Ok(Halt::Over(ending)) = game.greet().and_then(|next| game.play(next)) {
        game.report_score(ending);
    }
    console.replies
}
