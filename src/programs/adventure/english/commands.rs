//! Reducing one clause to the original's commands of one or two words.

use super::{
    Instruction, Interpreter,
    clauses::AND,
    nouns::{self, NounPhrase},
};
use crate::programs::adventure::{
    cave::{Cave, Meaning},
    game::GameState,
    names::{Line, Motion, Object, Verb},
    narrator::Words,
};

impl Interpreter {
    pub(super) fn read_command(&mut self, words: &[String], cave: &Cave, state: &GameState) {
        let meaning = |word: &String| cave.vocabulary.meaning(word);
        let (first, rest) = (&words[0], &words[1..]);
        let takes_a_noun = nouns::is_verb(words, cave);
        let is_chant = |word| meaning(word) == Some(Meaning::Verb(Verb::Chant));
        let is_known = |word| meaning(word).is_some();
        match meaning(first) {
            Some(Meaning::Motion(_) | Meaning::Remark(_)) if !takes_a_noun => {
                self.ignore(rest);
                self.command(first, None);
            }
            None if first == "wait" => {
                self.ignore(rest);
                // NULL is a move on the spot, so in the dark it can find a pit. LOOK cannot.
                self.command(if state.is_dark(cave) { "look" } else { "null" }, None);
            }
            // The original understood this as it stands.
            _ if words.len() <= 2 && words.iter().all(is_known) => {
                let nouns = words.iter().filter(|word| nouns::object(word, cave).is_some());
                self.remember(nouns.cloned().collect());
                self.command(first, rest.first());
            }
            _ if words.iter().all(is_chant) => {
                words.iter().for_each(|word| self.command(word, None));
            }
            Some(Meaning::Verb(Verb::Walk)) if !rest.is_empty() => {
                let is_motion = |word| matches!(meaning(word), Some(Meaning::Motion(_)));
                let at = rest.iter().position(is_motion).unwrap_or(0);
                self.ignore(&[&rest[..at], &rest[at + 1..]].concat());
                self.command(first, Some(&rest[at]));
            }
            _ if takes_a_noun => self.read_nouns(Some(first), rest, cave, state),
            _ if nouns::starts_with_noun(words, cave) => match words.split_last() {
                Some((verb, nouns)) if matches!(meaning(verb), Some(Meaning::Verb(_))) => {
                    self.read_nouns(Some(verb), nouns, cave, state);
                }
                _ => self.read_nouns(None, words, cave, state),
            },
            // The rules name the unknown word, unless it begins MAGIC MODE.
            _ => self.command(first, rest.first()),
        }
    }

    /// Without a verb, the words may answer a question such as "take what?".
    fn read_nouns(
        &mut self,
        verb: Option<&String>,
        words: &[String],
        cave: &Cave,
        state: &GameState,
    ) {
        let action = match verb.and_then(|verb| cave.vocabulary.meaning(verb)) {
            Some(Meaning::Verb(action)) => Some(action),
            _ => state.pending.verb.filter(|_| verb.is_none()),
        };
        if words.first().is_some_and(|word| word == "all") && nouns::is_all_alone(words, cave) {
            return self.read_all(action, &words[1..], cave, state);
        }
        let phrases: Vec<_> = words
            .split(|word| word == AND)
            .filter_map(|words| NounPhrase::read(words, cave))
            .collect();
        // The verb that is pending serves for only one command.
        let pending = action
            .filter(|_| phrases.len() > 1)
            .and_then(|it| cave.vocabulary.word_for(Meaning::Verb(it)));
        let verb = verb.or(pending.as_ref());
        let is_look = verb.and_then(|verb| cave.vocabulary.meaning(verb))
            == Some(Meaning::Motion(Motion::Look));
        for phrase in &phrases {
            if is_look || cave.vocabulary.meaning(&phrase.noun).is_some() {
                self.ignore(&phrase.ignored);
            }
            let words = match verb {
                Some(verb) => Words { first: verb.clone(), second: Some(phrase.noun.clone()) },
                None => Words { first: phrase.noun.clone(), second: None },
            };
            let is_list = phrases.len() > 1;
            self.instructions.push_back(if is_list {
                Instruction::Listed(words)
            } else {
                Instruction::Command(words)
            });
        }
        if let (Some(verb), []) = (verb, &phrases[..]) {
            self.command(verb, None);
        }
        let nouns = phrases.into_iter().map(|phrase| phrase.noun);
        self.remember(nouns.filter(|noun| nouns::object(noun, cave).is_some()).collect());
    }

    /// `words` are those after ALL.
    fn read_all(&mut self, verb: Option<Verb>, words: &[String], cave: &Cave, state: &GameState) {
        let (verb, mut objects) = match verb {
            Some(Verb::Take) if state.is_dark(cave) => return self.refuse(Line::TooDarkForAll, ""),
            Some(verb @ Verb::Take) => (verb, state.loose_objects()),
            Some(verb @ Verb::Drop) => (verb, state.objects_in_hand()),
            _ => return self.refuse(Line::AllNeedsTakeOrDrop, ""),
        };
        let mut parts = words.splitn(2, |word| word == "but");
        match parts.next().unwrap_or_default() {
            [kind] if nouns::is_treasure_in_general(kind) => objects.retain(|it| it.is_treasure()),
            unused => self.ignore(unused),
        }
        for words in parts.flat_map(|exceptions| exceptions.split(|word| word == AND)) {
            let Some(phrase) = NounPhrase::read(words, cave) else { continue };
            let Some(excepted) = nouns::object(&phrase.noun, cave) else {
                return self.refuse(Line::NotAThing, &phrase.noun);
            };
            self.ignore(&phrase.ignored);
            let holder = match excepted {
                Object::Water | Object::Oil => Object::Bottle,
                Object::Bird if state.is_bird_caged() => Object::Cage,
                _ => excepted,
            };
            objects.retain(|&object| object != holder && object.word() != excepted.word());
        }
        if objects.is_empty() {
            let line = if verb == Verb::Take { Line::NothingToTake } else { Line::NothingToDrop };
            self.instructions.push_back(Instruction::Note(line, String::new()));
        }
        self.instructions.extend(objects.iter().map(|&it| Instruction::OneOfAll(verb, it)));
        self.remember(objects.into_iter().map(Object::word).collect());
    }
}
