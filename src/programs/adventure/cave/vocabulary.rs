//! Words, and what they mean.

use super::Remark;
use crate::programs::adventure::names::{Motion, Object, Verb};

const MOST_LETTERS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Motion(Motion),
    Object(Object),
    Verb(Verb),
    /// The word only draws this reply.
    Remark(Remark),
    /// Its place in the giant's chant, from 1.
    Syllable(u8),
}

/// The letters of a word that count, in capitals.
type Stem = [u8; MOST_LETTERS];

/// A word may be listed more than once; the first entry is its meaning.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Vocabulary {
    entries: Vec<(Stem, Meaning)>,
    /// How many letters of a word count. It is the length of the longest word, since some ports had
    /// room for only four.
    letters: usize,
}

impl Vocabulary {
    pub fn add(&mut self, word: &str, meaning: Meaning) {
        self.letters = self.letters.max(word.chars().count().min(MOST_LETTERS));
        self.entries.push((self.stem(word), meaning));
    }

    fn stem(&self, word: &str) -> Stem {
        let mut stem = Stem::default();
        for (letter, typed) in stem.iter_mut().zip(word.chars()).take(self.letters) {
            *letter = u8::try_from(typed.to_ascii_uppercase()).unwrap_or(u8::MAX);
        }
        stem
    }

    /// Whether the two are one word, as far as the letters that count.
    pub fn same(&self, word: &str, other: &str) -> bool {
        self.stem(word) == self.stem(other)
    }

    pub fn meanings(&self, word: &str) -> impl Iterator<Item = Meaning> {
        let stem = self.stem(word);
        self.entries.iter().filter(move |entry| entry.0 == stem).map(|entry| entry.1)
    }

    pub fn meaning(&self, word: &str) -> Option<Meaning> {
        self.meanings(word).next()
    }

    /// The first word with this meaning, as far as its letters count.
    pub fn word_for(&self, meaning: Meaning) -> Option<String> {
        self.entries().find(|entry| entry.1 == meaning).map(|entry| entry.0.to_lowercase())
    }

    pub fn entries(&self) -> impl Iterator<Item = (String, Meaning)> {
        let spell = |stem: &Stem| {
            stem.iter().take_while(|&&byte| byte != 0).map(|&byte| char::from(byte)).collect()
        };
        self.entries.iter().map(move |(stem, meaning)| (spell(stem), *meaning))
    }
}
