//! Cutting a line into clauses, one for each command in it.

use super::nouns;
use crate::programs::adventure::cave::{Cave, Meaning};
use crate::programs::adventure::names::Verb;

/// Parts the things of a list. A comma becomes this word.
pub const AND: &str = "and";
/// Parts sentences. A full stop becomes this word.
const THEN: &str = "then";

/// The words of one command, in lower case and without fillers. It is never empty.
pub type Clause = Vec<String>;

/// Whether the words after this one are the name of a saved game.
pub fn takes_a_name(word: &str) -> bool {
    matches!(word, "save" | "restore")
}

pub fn split(line: &str, cave: &Cave) -> Vec<Clause> {
    let words = words(line, cave);
    let mut clauses: Vec<Clause> = Vec::new();
    for sentence in words.split(|word| word == THEN) {
        let earlier = clauses.len();
        for part in sentence.split(|word| word == AND).filter(|part| !part.is_empty()) {
            let part = in_usual_words(part, cave);
            match clauses[earlier..].last_mut() {
                Some(clause) if nouns::is_only_a_noun(&part, cave) && !takes_a_name(&clause[0]) => {
                    clause.push(AND.into());
                    clause.extend(part);
                }
                _ => clauses.push(part),
            }
        }
    }
    clauses
}

/// The line's words, with its punctuation spelt as [`AND`] and [`THEN`] or dropped.
fn words(line: &str, cave: &Cave) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for piece in line.to_lowercase().split_whitespace() {
        // In the original's commands it is a word, for HELP.
        if piece == "?" && line.split_whitespace().count() <= 2 {
            words.push(piece.into());
            continue;
        }
        // A name such as `cave.sav` is one word.
        let is_name = words
            .last()
            .is_some_and(|last| takes_a_name(cave.phrasebook.usual_word(last, &cave.vocabulary)));
        let inside = if is_name { piece.trim_end_matches('.').len() } else { 0 };
        let mut word = String::new();
        for (at, character) in piece.char_indices().chain([(piece.len(), ' ')]) {
            let separator = match character {
                '.' if at >= inside => Some(THEN),
                ';' | '!' | '?' => Some(THEN),
                ',' | '&' => Some(AND),
                ' ' | ':' | '(' | ')' => None,
                _ => {
                    word.push(character);
                    continue;
                }
            };
            let bare =
                word.trim_matches(['"', '\'', '\u{2018}', '\u{2019}', '\u{201c}', '\u{201d}']);
            let found = [Some(bare).filter(|bare| !bare.is_empty()), separator];
            words.extend(found.into_iter().flatten().map(String::from));
            word.clear();
        }
    }
    words
}

/// Replaces synonyms and drops fillers, except in a name or in what is to be said.
fn in_usual_words(words: &[String], cave: &Cave) -> Clause {
    let (book, vocabulary) = (&cave.phrasebook, &cave.vocabulary);
    let mut clause = Clause::new();
    for word in words {
        let is_quoted = clause.first().is_some_and(|first| {
            takes_a_name(first) || vocabulary.meaning(first) == Some(Meaning::Verb(Verb::Say))
        });
        if is_quoted {
            clause.push(word.clone());
        } else if !book.fillers.contains(word) || vocabulary.meaning(word).is_some() {
            clause.push(book.usual_word(word, vocabulary).into());
        }
    }
    if clause.is_empty() { words.to_vec() } else { clause }
}
