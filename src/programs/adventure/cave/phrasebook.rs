//! The words and phrases that comforts add to the original's vocabulary: `english.txt`.

use super::Vocabulary;
use std::collections::{BTreeMap, BTreeSet};

/// Stands for one or more words.
const BLANK: &str = "{}";

/// All its words are in lower case, and all their letters count.
#[derive(Clone, Debug, Default)]
pub struct Phrasebook {
    /// Dropped wherever they stand.
    pub fillers: BTreeSet<String>,
    /// Words that end the name of a thing.
    pub prepositions: BTreeSet<String>,
    /// Each word with the one that replaces it, unless the cave's vocabulary has it.
    pub synonyms: BTreeMap<String, String>,
    /// The same, even if the vocabulary has it.
    pub overrides: BTreeMap<String, String>,
    pub phrases: Vec<Phrase>,
    /// It is that of recordings of version 1, so the interpreter's later rules are off too.
    pub is_version_1: bool,
}

/// A pattern for a whole command, and what that command becomes.
#[derive(Clone, Debug)]
pub struct Phrase {
    /// Each is [`BLANK`], or alternatives parted by `|`. One in capitals also matches its synonyms
    /// in the cave's vocabulary.
    pattern: Vec<String>,
    replacement: Vec<String>,
}

impl Phrase {
    pub fn parse(text: &str) -> Result<Self, String> {
        let (pattern, replacement) = text.split_once('=').ok_or("a phrase needs `=`")?;
        if pattern.matches(BLANK).count() > 1 {
            return Err(format!("a phrase may have only one `{BLANK}`"));
        }
        let words = |side: &str| side.split_ascii_whitespace().map(String::from).collect();
        Ok(Self { pattern: words(pattern), replacement: words(replacement) })
    }

    fn rewrite(&self, words: &[String], vocabulary: &Vocabulary) -> Option<Vec<String>> {
        let fits = |(wanted, word): (&String, &String)| {
            wanted.split('|').any(|wanted| {
                wanted == word
                    || wanted.starts_with(|first: char| first.is_ascii_uppercase())
                        && vocabulary
                            .meaning(word)
                            .is_some_and(|meaning| vocabulary.meaning(wanted) == Some(meaning))
            })
        };
        let (before, after) = match self.pattern.iter().position(|word| word == BLANK) {
            Some(at) if words.len() >= self.pattern.len() => {
                (&self.pattern[..at], &self.pattern[at + 1..])
            }
            None if words.len() == self.pattern.len() => (&self.pattern[..], &[][..]),
            _ => return None,
        };
        let blank = before.len()..words.len() - after.len();
        let mut pairs = before.iter().zip(words).chain(after.iter().zip(&words[blank.end..]));
        let filled =
            |word| if word == BLANK { &words[blank.clone()] } else { std::slice::from_ref(word) };
        pairs.all(fits).then(|| self.replacement.iter().flat_map(filled).cloned().collect())
    }
}

impl Phrasebook {
    /// The word that stands for this one, which may be itself.
    pub fn usual_word<'a>(&'a self, word: &'a str, vocabulary: &Vocabulary) -> &'a str {
        let synonym = || self.synonyms.get(word).filter(|_| vocabulary.meaning(word).is_none());
        self.overrides.get(word).or_else(synonym).map_or(word, String::as_str)
    }

    /// Applies each phrase that matches, once and in order.
    pub fn rewrite(&self, words: Vec<String>, vocabulary: &Vocabulary) -> Vec<String> {
        let phrases = self.phrases.iter();
        phrases.fold(words, |words, phrase| phrase.rewrite(&words, vocabulary).unwrap_or(words))
    }

    /// Every word that it has a use for, some of them more than once.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let patterns = self.phrases.iter().flat_map(|phrase| &phrase.pattern);
        let replaced = self.synonyms.iter().chain(&self.overrides).flat_map(|(a, b)| [a, b]);
        let words = patterns.chain(replaced).chain(&self.fillers).chain(&self.prepositions);
        words.flat_map(|word| word.split('|')).filter(|&word| word != BLANK)
    }
}
