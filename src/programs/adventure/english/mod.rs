//! A comfort: turns the English of later adventure games into the original's commands.
//!
//! A line is cut into clauses. Each is read when its turn comes, because ALL and IT depend on what
//! the clauses before it did. The rules see only one or two words at a time, as they always do.

mod clauses;
mod commands;
mod going;
mod nouns;

use super::{
    cave::{Cave, Meaning},
    game::GameState,
    names::{Line, Object, Verb},
    narrator::Words,
};
pub use nouns::words_in;

use clauses::{AND, Clause};
use std::collections::VecDeque;

/// The most bytes in a line. It is less than a console keeps, so a line that was cut is refused.
pub const LONGEST_LINE: usize = 255;

/// One thing to do for a clause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Instruction {
    /// A command of the original's.
    Command(Words),
    /// One of several that a list became. Its reply is labelled with its second word.
    Listed(Words),
    /// TAKE or DROP for one of ALL. An earlier one may have made it needless.
    OneOfAll(Verb, Object),
    /// Something to tell the player, and the word for its blank.
    Note(Line, String),
    /// The same, after which the rest of the line is not done.
    Refusal(Line, String),
    Request(Request),
}

/// A command about the game as a whole. None of them takes a turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Undo(usize),
    SaveAs(String),
    Restore(Option<String>),
    Restart,
    Exits,
    /// Starts or stops the transcript.
    Script(bool),
}

/// What is left of the line, and what IT, THEM, AGAIN and OOPS stand for.
#[derive(Clone, Debug, Default)]
pub struct Interpreter {
    clauses: VecDeque<Clause>,
    instructions: VecDeque<Instruction>,
    last_clause: Option<Clause>,
    last_nouns: Vec<String>,
    /// The word of the last clause that was not understood, for OOPS.
    mistake: Option<String>,
}

impl Interpreter {
    pub fn begin_line(&mut self, line: &str, cave: &Cave, state: &GameState) {
        let words: Vec<_> = line.split_whitespace().collect();
        match words[..] {
            _ if line.len() > LONGEST_LINE => self.refuse(Line::LineTooLong, ""),
            // After SAY alone, any word is to be said, but there must be a way back.
            [word]
                if state.pending.verb == Some(Verb::Say) && !word.eq_ignore_ascii_case("undo") =>
            {
                self.command(word, None)
            }
            _ => self.clauses = clauses::split(line, cave).into(),
        }
        if !words.is_empty() && self.clauses.is_empty() && self.instructions.is_empty() {
            self.command(words[0], None);
        }
    }

    /// `None` once the line is used up.
    pub fn next(&mut self, cave: &Cave, state: &GameState) -> Option<Instruction> {
        while self.instructions.is_empty() {
            let clause = self.clauses.pop_front()?;
            self.read(clause, cave, state);
        }
        self.instructions.pop_front()
    }

    pub fn note_mistake(&mut self, word: &str) {
        self.mistake = Some(word.into());
    }

    /// The last clause, with these words in place of the one that was not understood.
    fn corrected(&self, words: &[String]) -> Option<Clause> {
        let mut clause = self.last_clause.clone().filter(|_| !words.is_empty())?;
        let at = clause.iter().position(|word| Some(word) == self.mistake.as_ref())?;
        clause.splice(at..=at, words.iter().cloned());
        Some(clause)
    }

    /// Gives up the rest of a list.
    pub fn abandon_clause(&mut self) {
        self.instructions.clear();
    }

    /// Gives up the rest of the line, and says whether there was any.
    pub fn abandon_line(&mut self) -> bool {
        let had_more = !(self.instructions.is_empty() && self.clauses.is_empty());
        (self.instructions, self.clauses) = Default::default();
        had_more
    }

    fn read(&mut self, mut clause: Clause, cave: &Cave, state: &GameState) {
        let has_every_rule = !cave.phrasebook.is_version_1;
        if clause == ["again"] || has_every_rule && clause == ["do", "it", "again"] {
            let Some(last) = self.last_clause.take() else {
                return self.refuse(Line::NothingToRepeat, "");
            };
            clause = last;
        }
        if has_every_rule && clause[0] == "oops" {
            let Some(corrected) = self.corrected(&clause[1..]) else {
                return self.refuse(Line::NothingToCorrect, "");
            };
            clause = corrected;
        }
        (self.last_clause, self.mistake) = (Some(clause.clone()), None);
        let meaning = |word: &String| cave.vocabulary.meaning(word);
        if let [say, words @ ..] = &clause[..]
            && meaning(say) == Some(Meaning::Verb(Verb::Say))
            && let [word, rest @ ..] =
                if has_every_rule { without_magic_word(words) } else { words }
        {
            self.ignore(rest);
            return self.command(say, Some(word));
        }
        match self.without_pronouns(&clause) {
            _ if clauses::takes_a_name(&clause[0]) => {}
            Ok(words) => clause = words,
            // CLIMB IT needs no noun.
            Err(_) if matches!(meaning(&clause[0]), Some(Meaning::Motion(_))) => {}
            Err(pronoun) => return self.refuse(Line::WhichThing, pronoun),
        }
        let words = cave.phrasebook.rewrite(clause, &cave.vocabulary);
        let is_read = self.read_request(&words, cave)
            || has_every_rule && self.read_going(&words, cave, state);
        if !is_read {
            self.read_command(&words, cave, state);
        }
    }

    /// The error is a pronoun that stands for nothing yet.
    fn without_pronouns<'a>(&self, clause: &'a Clause) -> Result<Clause, &'a str> {
        let mut words = Vec::new();
        for word in clause {
            match (word.as_str(), self.last_nouns.last()) {
                ("it" | "them", None) => return Err(word),
                ("it", Some(noun)) => words.push(noun.clone()),
                ("them", _) => {
                    let list = self.last_nouns.iter().flat_map(|noun| [AND.into(), noun.clone()]);
                    words.extend(list.skip(1));
                }
                _ => words.push(word.clone()),
            }
        }
        Ok(words)
    }

    /// False if the words are no request.
    fn read_request(&mut self, words: &[String], cave: &Cave) -> bool {
        let (first, rest) = (words[0].as_str(), &words[1..]);
        let name = (!rest.is_empty()).then(|| rest.join("-"));
        let count = name.as_ref().and_then(|name| name.parse().ok()).filter(|&count| count > 0);
        let request = match (first, name) {
            ("save", Some(name)) => Request::SaveAs(name),
            // A database may have its own use for any of the others.
            _ if cave.vocabulary.meaning(first).is_some() => return false,
            ("restore", name) => Request::Restore(name),
            ("exits" | "script" | "unscript", _) if cave.phrasebook.is_version_1 => return false,
            ("exits", None) => Request::Exits,
            ("script", None) => Request::Script(true),
            ("unscript", None) => Request::Script(false),
            ("undo", _) if count.is_some() => Request::Undo(count.unwrap_or(1)),
            ("undo" | "restart", _) => {
                self.ignore(rest);
                if first == "undo" { Request::Undo(1) } else { Request::Restart }
            }
            _ => return false,
        };
        self.instructions.push_back(Instruction::Request(request));
        true
    }

    fn remember(&mut self, nouns: Vec<String>) {
        if !nouns.is_empty() {
            self.last_nouns = nouns;
        }
    }

    fn command(&mut self, first: &str, second: Option<&String>) {
        let words = Words { first: first.into(), second: second.cloned() };
        self.instructions.push_back(Instruction::Command(words));
    }

    fn ignore(&mut self, words: &[String]) {
        if !words.is_empty() {
            self.instructions.push_back(Instruction::Note(Line::Ignoring, words.join(" ")));
        }
    }

    fn refuse(&mut self, line: Line, word: &str) {
        self.instructions = [Instruction::Refusal(line, word.into())].into();
    }
}

/// What is to be said, in SAY THE MAGIC WORD XYZZY.
fn without_magic_word(mut words: &[String]) -> &[String] {
    while words.len() > 1 && matches!(words[0].as_str(), "the" | "magic" | "word") {
        words = &words[1..];
    }
    words
}
