//! The English that computer players know. It is a list of single words, and owes nothing to any
//! list of puzzles.

use crate::programs::wf::puzzle::{COLUMNS, Letter};
use std::sync::LazyLock;

const SOURCE: &str = include_str!("../../../../roms-free-data/wf/words.txt");

/// A section of the word list, the most familiar first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum WordGroup {
    Common,
    Everyday,
    Wider,
    Names,
}

/// Each group's heading, and the share of a puzzle's words that it is expected to supply.
const GROUPS: [(WordGroup, &str, f64); 4] = [
    (WordGroup::Common, "common", 0.35),
    (WordGroup::Everyday, "everyday", 0.35),
    (WordGroup::Wider, "wider", 0.22),
    (WordGroup::Names, "names", 0.08),
];
/// How likely a word is with an S added, beside the word itself.
const PLURAL_SHARE: f64 = 0.15;

/// Stands for the start or the end of a word in [`Vocabulary::follows`].
pub(super) const WORD_EDGE: usize = Letter::COUNT;

pub(super) struct KnownWord {
    pub letters: Vec<Letter>,
    pub group: WordGroup,
    pub probability: f64,
}

pub(super) struct Vocabulary {
    /// The words that fit a row of the board, by their length.
    pub by_length: [Vec<KnownWord>; COLUMNS + 1],
    /// `follows[a][b]` is the probability that letter `b` comes next after letter `a`.
    pub follows: [[f64; WORD_EDGE + 1]; WORD_EDGE + 1],
    /// How often each letter occurs in the words.
    pub letter_counts: [f64; Letter::COUNT],
}

pub(super) static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    let mut vocabulary = Vocabulary {
        by_length: Default::default(),
        // Every pair starts with a small count, so that no spelling is impossible.
        follows: [[0.5; WORD_EDGE + 1]; WORD_EDGE + 1],
        letter_counts: [0.0; Letter::COUNT],
    };
    for (group, heading, share) in GROUPS {
        let words = section(heading);
        let probability = share / words.len() as f64;
        for word in words {
            vocabulary.count_letters(word);
            vocabulary.add(word, group, probability);
            if word.len() > 2 {
                vocabulary.add(&with_s(word), group, probability * PLURAL_SHARE);
            }
        }
    }
    for counts in &mut vocabulary.follows {
        let total: f64 = counts.iter().sum();
        counts.iter_mut().for_each(|count| *count /= total);
    }
    vocabulary
});

fn section(heading: &str) -> Vec<&'static str> {
    let heading = format!("[{heading}]");
    let lines = SOURCE.lines().skip_while(|line| *line != heading).skip(1);
    lines.take_while(|line| !line.starts_with('[')).flat_map(str::split_whitespace).collect()
}

/// The regular plural of a noun, or third person of a verb.
fn with_s(word: &str) -> String {
    match word.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
        Some(stem) => format!("{stem}ies"),
        None if ["s", "x", "ch", "sh"].iter().any(|end| word.ends_with(end)) => format!("{word}es"),
        None => format!("{word}s"),
    }
}

impl Vocabulary {
    fn add(&mut self, word: &str, group: WordGroup, probability: f64) {
        let letters: Vec<_> = word.chars().filter_map(Letter::of).collect();
        if let Some(words) = self.by_length.get_mut(letters.len()) {
            words.push(KnownWord { letters, group, probability });
        }
    }

    fn count_letters(&mut self, word: &str) {
        let mut before = WORD_EDGE;
        for letter in word.chars().filter_map(Letter::of).map(Letter::index) {
            self.follows[before][letter] += 1.0;
            self.letter_counts[letter] += 1.0;
            before = letter;
        }
        self.follows[before][WORD_EDGE] += 1.0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn every_word_is_in_lower_case_and_listed_once() {
        let mut seen = BTreeSet::new();
        for (_, heading, _) in GROUPS {
            assert!(section(heading).len() > 100, "{heading}");
            for word in section(heading) {
                assert!(
                    word.bytes().all(|it| it.is_ascii_lowercase()) && seen.insert(word),
                    "{word}"
                );
            }
        }
    }
}
