//! The narrator: says things by name, and asks questions.

use super::{
    buttons,
    cave::{Cave, Remark},
    checkpoint::AdventureCheckpoint,
    console::{LineConsole, Status, Tone, Transcript},
    names::{Line, Message, Object, Phase, WizardMessage},
};
use crate::{ClickArea, LocalTime, Result, machine::Manners};
use std::{collections::VecDeque, fmt::Display};

pub const PROMPT: &str = "> ";
pub const YES_AND_NO: &[&str] = &["yes", "no"];
/// Letters of a word that are kept, to be quoted back.
const WORD_LENGTH: usize = 10;

/// The first two words of a line: all that the original's parser reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Words {
    pub first: String,
    pub second: Option<String>,
}

impl Words {
    pub fn parse(line: &str) -> Option<Self> {
        let mut words =
            line.split_whitespace().map(|word| word.chars().take(WORD_LENGTH).collect());
        Some(Self { first: words.next()?, second: words.next() })
    }

    pub fn yes_or_no(&self) -> Option<bool> {
        match self.first.to_ascii_lowercase().as_str() {
            "y" | "yes" => Some(true),
            "n" | "no" => Some(false),
            _ => None,
        }
    }

    pub fn to_line(&self) -> String {
        self.second.iter().fold(self.first.clone(), |first, second| first + " " + second)
    }
}

/// The name of a text in the cave: a message, a line or the state of an object.
pub trait Saying: Copy {
    fn words(self, cave: &Cave) -> &str;

    fn tone(self) -> Tone {
        Tone::Plain
    }
}

impl Saying for Message {
    fn words(self, cave: &Cave) -> &str {
        cave.message(self)
    }

    fn tone(self) -> Tone {
        use Message::*;
        match self {
            DwarfBlocks
            | FirstDwarf
            | OneDwarf
            | OneKnife
            | AllKnivesMiss
            | OneKnifeHits
            | KnifeMisses
            | KnifeHits
            | DwarfDodges
            | DwarvesWake
            | FellInTheDark
            | PirateRobs
            | LampDimBuyBatteries
            | LampDimFetchBatteries
            | LampDimNoSpares
            | LampIsDead
            | NoLampNoGame
            | BridgeCollapses
            | ClosingSoon
            | ExitClosed
            | DeathAtClosing
            | Lava
            | BlownUp
            | PitchDark => Tone::Danger,
            _ => Tone::Plain,
        }
    }
}

impl Saying for Remark {
    fn words(self, cave: &Cave) -> &str {
        cave.message(self)
    }
}

impl Saying for WizardMessage {
    fn words(self, cave: &Cave) -> &str {
        &cave.wizard[self]
    }
}

impl Saying for Line {
    fn words(self, cave: &Cave) -> &str {
        &cave.lines[self]
    }

    fn tone(self) -> Tone {
        use Line::*;
        match self {
            Dwarves | Knives | Hits => Tone::Danger,
            Ignoring | RestNotDone | Undone | UndoneSeveral | Restored | SaveAndPlayOn => {
                Tone::Aside
            }
            _ => Tone::Plain,
        }
    }
}

impl Saying for (Object, Phase) {
    fn words(self, cave: &Cave) -> &str {
        cave.text(self.0, self.1)
    }

    fn tone(self) -> Tone {
        match self {
            (Object::Snake | Object::Troll, _)
            | (Object::Dragon, Phase::DRAGON_ALIVE)
            | (Object::Bear, Phase::BEAR_WILD) => Tone::Danger,
            (object, _) if object.is_treasure() => Tone::Treasure,
            _ => Tone::Thing,
        }
    }
}

pub struct Narrator<'a> {
    pub cave: &'a Cave,
    console: &'a mut dyn LineConsole,
    /// The lines heard since this was last cleared.
    pub heard: Vec<String>,
    /// Lines typed before a hang-up, to be heard again ahead of any new ones.
    pub replay: VecDeque<String>,
    /// Goes in front of the next thing said.
    pub label: Option<String>,
    /// It is brought up to date before each wait for the player.
    pub checkpoint: Option<AdventureCheckpoint>,
}

impl<'a> Narrator<'a> {
    pub fn new(cave: &'a Cave, console: &'a mut dyn LineConsole) -> Self {
        Self {
            cave,
            console,
            heard: Vec::new(),
            replay: VecDeque::new(),
            label: None,
            checkpoint: None,
        }
    }

    /// A narrator for talk that is no part of the game, and so is never replayed.
    pub fn unrecorded(&mut self) -> Narrator<'_> {
        Narrator::new(self.cave, self.console)
    }

    pub fn now(&self) -> LocalTime {
        self.console.now()
    }

    pub fn manners(&self) -> Manners {
        self.console.manners()
    }

    pub fn line_is_from_version_1_recording(&self) -> bool {
        self.console.line_is_from_version_1_recording()
    }

    pub fn say(&mut self, saying: impl Saying) {
        self.say_in(saying.tone(), saying.words(self.cave));
    }

    pub fn say_text(&mut self, text: &str) {
        self.say_in(Tone::Plain, text);
    }

    pub fn say_in(&mut self, tone: Tone, text: &str) {
        if !text.is_empty() {
            match self.label.take() {
                Some(label) => self.console.say(tone, &format!("{label}: {text}")),
                None => self.console.say(tone, text),
            }
        }
    }

    pub fn say_line(&mut self, line: Line, blanks: &[&dyn Display]) {
        self.say_in(line.tone(), &self.fill(line, blanks));
    }

    pub fn show_status(&mut self, status: &dyn Fn() -> Status) {
        self.console.show_status(status);
    }

    /// The place for a transcript, if one can be kept.
    pub fn transcript(&mut self) -> Option<&mut Option<Transcript>> {
        self.console.transcript()
    }

    pub fn fill(&self, line: Line, blanks: &[&dyn Display]) -> String {
        let mut blanks = blanks.iter().map(ToString::to_string);
        let pieces = line.words(self.cave).split("{}").map(String::from);
        pieces
            .reduce(|text, piece| text + &blanks.next().unwrap_or_default() + &piece)
            .unwrap_or_default()
    }

    /// Waits until the player has been shown everything said so far.
    pub fn flush(&mut self) -> Result<()> {
        self.keep_checkpoint();
        self.console.flush()
    }

    /// One line as it was typed, even an empty one.
    pub fn read_line(&mut self, prompt: &str) -> Result<String> {
        self.keep_checkpoint();
        self.console.read_line(prompt)
    }

    /// Offers these buttons for each line that `read` reads.
    pub fn suggesting<T>(
        &mut self,
        buttons: &dyn Fn() -> Vec<ClickArea>,
        read: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.console.suggest(buttons);
        let answer = read(self);
        self.console.suggest(&Vec::new);
        answer
    }

    /// What a save must replay to get from the last prompt to here.
    pub fn typed(&self) -> Vec<String> {
        self.heard.iter().chain(&self.replay).cloned().collect()
    }

    fn keep_checkpoint(&mut self) {
        let (typed, now) = (self.typed(), self.now());
        if let Some(checkpoint) = &mut self.checkpoint {
            checkpoint.keep(typed, now);
        }
    }

    pub fn discard_checkpoint(&mut self) {
        self.checkpoint.iter_mut().for_each(AdventureCheckpoint::discard);
    }

    /// The next line that is not blank.
    pub fn listen(&mut self) -> Result<Words> {
        loop {
            let line = match self.replay.pop_front() {
                Some(line) => {
                    self.say_in(Tone::Player, &format!("{PROMPT}{line}"));
                    line
                }
                None => self.read_line(PROMPT)?,
            };
            if let Some(words) = Words::parse(&line) {
                self.heard.push(words.to_line());
                return Ok(words);
            }
        }
    }

    /// The next line. With comforts its first word loses its punctuation, and becomes the
    /// usual word if it is a synonym.
    pub fn listen_for_answer(&mut self) -> Result<Words> {
        let mut words = self.listen()?;
        if !self.manners().is_classic() {
            let bare = words.first.trim_matches(|it: char| it.is_ascii_punctuation());
            let (bare, cave) = (bare.to_lowercase(), self.cave);
            let usual = cave.phrasebook.usual_word(&bare, &cave.vocabulary);
            // The line may be heard again under either manners.
            if let Some(heard) = self.heard.last_mut().filter(|_| !usual.is_empty()) {
                words.first = usual.into();
                *heard = words.to_line();
            }
        }
        Ok(words)
    }

    /// Says the question until `understand` accepts an answer. Any other draws `Line::YesOrNo`.
    pub fn ask_until<T>(
        &mut self,
        question: &str,
        answers: &[&str],
        understand: impl Fn(&Words) -> Option<T>,
    ) -> Result<T> {
        loop {
            self.say_text(question);
            let words = self.suggesting(&|| buttons::answers(answers), Self::listen_for_answer)?;
            if let Some(answer) = understand(&words) {
                return Ok(answer);
            }
            self.heard.pop();
            self.say(Line::YesOrNo);
        }
    }

    pub fn ask(&mut self, question: impl Saying) -> Result<bool> {
        self.ask_until(question.words(self.cave), YES_AND_NO, Words::yes_or_no)
    }

    /// Asks, and says `on_yes` or else OK.
    pub fn offer(&mut self, question: impl Saying, on_yes: impl Saying) -> Result<bool> {
        let yes = self.ask(question)?;
        if yes {
            self.say(on_yes)
        } else {
            self.say(Message::Ok)
        }
        Ok(yes)
    }
}
