//! What a board probably says.
//!
//! Each word on the board is either a known word that fits its tiles, or an unknown one that is
//! spelled as English tends to be. Bayes' rule weighs the two. Only sums, products and quotients
//! are used, so every platform gets the same numbers.

use super::vocabulary::{VOCABULARY, WORD_EDGE, WordGroup};
use crate::{
    Random,
    programs::wf::{
        puzzle::{BoardGrid, Letter, Letters},
        scene::BoardTile,
    },
};

/// The prior weight of a word's being unknown. The known words' weights add up to about 1.
const UNKNOWN_WORD: f64 = 0.3;

/// A number for each letter.
pub(super) type PerLetter = [f64; Letter::COUNT];

/// A run of letter tiles. `None` is a hidden one.
type WordPattern = [Option<Letter>];

struct WordEstimate {
    /// The known words that fit, and the probability of each.
    known: Vec<(&'static [Letter], f64)>,
    /// The probability that it is none of them.
    unknown: f64,
    /// If so, the probability of each letter on each tile.
    spelling: Vec<PerLetter>,
}

pub(super) struct BoardEstimate {
    /// The board's rows, with a space after each. `None` is a hidden tile.
    characters: Vec<Option<char>>,
    /// Each word with a hidden tile, and where it starts in `characters`.
    words: Vec<(usize, WordEstimate)>,
}

fn is_letter_tile(character: &Option<char>) -> bool {
    character.is_none_or(|shown| Letter::of(shown).is_some())
}

impl BoardEstimate {
    /// `possible` are the letters that a tile may hide, and `last_group` ends the known words.
    pub fn new(tiles: &BoardGrid<BoardTile>, possible: Letters, last_group: WordGroup) -> Self {
        let character = |tile: &BoardTile| match *tile {
            BoardTile::Unused => Some(' '),
            BoardTile::Shown(character) => Some(character),
            _ => None,
        };
        let row = |row: &'_ [BoardTile; _]| {
            row.map(|tile| character(&tile)).into_iter().chain([Some(' ')])
        };
        let characters: Vec<_> = tiles.iter().flat_map(row).collect();
        let (mut words, mut start) = (Vec::new(), 0);
        for run in characters.split(|character| !is_letter_tile(character)) {
            if run.contains(&None) {
                let pattern: Vec<_> = run.iter().map(|tile| tile.and_then(Letter::of)).collect();
                words.push((start, WordEstimate::new(&pattern, possible, last_group)));
            }
            start += run.len() + 1;
        }
        Self { characters, words }
    }

    /// The share of the letter tiles that show, from 0 to 1.
    pub fn share_shown(&self) -> f64 {
        let letters = self.characters.iter().filter(|tile| is_letter_tile(tile));
        letters.clone().flatten().count() as f64 / letters.count() as f64
    }

    /// For each letter that has not been called: the probability that it occurs, and how often it
    /// is expected to.
    pub fn letter_odds(&self) -> (PerLetter, PerLetter) {
        let (mut absent, mut expected) = ([1.0; Letter::COUNT], [0.0; Letter::COUNT]);
        for (_, word) in &self.words {
            let mut present = [0.0; Letter::COUNT];
            for &(letters, probability) in &word.known {
                for (at, letter) in letters.iter().enumerate() {
                    expected[letter.index()] += probability;
                    if !letters[..at].contains(letter) {
                        present[letter.index()] += probability;
                    }
                }
            }
            for letter in 0..Letter::COUNT {
                let on_tiles = word.spelling.iter().map(|tile| tile[letter]);
                let on_none: f64 = on_tiles.clone().map(|chance| 1.0 - chance).product();
                expected[letter] += word.unknown * on_tiles.sum::<f64>();
                absent[letter] *= 1.0 - present[letter] - word.unknown * (1.0 - on_none);
            }
        }
        (absent.map(|absent| 1.0 - absent), expected)
    }

    /// The likeliest solution, and its probability.
    pub fn best_guess(&self) -> (String, f64) {
        self.guess(&mut index_of_largest)
    }

    /// A solution drawn by its probability, and that probability.
    pub fn random_guess(&self, random: &mut Random) -> (String, f64) {
        self.guess(&mut |weights| draw_weighted(weights, random))
    }

    fn guess(&self, choose: &mut dyn FnMut(&[f64]) -> usize) -> (String, f64) {
        let (mut characters, mut probability) = (self.characters.clone(), 1.0);
        for (start, word) in &self.words {
            let spelled: Vec<_> = word.spelling.iter().map(|tile| choose(tile)).collect();
            let chances = spelled.iter().zip(&word.spelling).map(|(&letter, tile)| tile[letter]);
            let mut weights: Vec<_> = word.known.iter().map(|&(_, weight)| weight).collect();
            weights.push(word.unknown * chances.product::<f64>());
            let chosen = choose(&weights);
            probability *= weights[chosen];
            for (at, tile) in characters[*start..][..spelled.len()].iter_mut().enumerate() {
                let known = word.known.get(chosen).map(|(letters, _)| letters[at]);
                tile.get_or_insert(known.unwrap_or(Letter::at(spelled[at])).to_char());
            }
        }
        let text: String = characters.into_iter().flatten().collect();
        (text.split_whitespace().collect::<Vec<_>>().join(" "), probability)
    }
}

impl WordEstimate {
    fn new(pattern: &WordPattern, possible: Letters, last_group: WordGroup) -> Self {
        let fits = |letters: &[Letter]| {
            let mut tiles = pattern.iter().zip(letters);
            tiles.all(|(tile, &letter)| tile.map_or(possible.has(letter), |shown| shown == letter))
        };
        let mut known: Vec<_> = VOCABULARY.by_length[pattern.len()]
            .iter()
            .filter(|word| word.group <= last_group && fits(&word.letters))
            .map(|word| (&word.letters[..], word.probability))
            .collect();
        let (spelling, likelihood) = spell(pattern, possible);
        let unknown = UNKNOWN_WORD * likelihood;
        let total = unknown + known.iter().map(|(_, weight)| weight).sum::<f64>();
        known.iter_mut().for_each(|(_, weight)| *weight /= total);
        Self { known, unknown: unknown / total, spelling }
    }
}

/// The forward-backward algorithm over pairs of letters. Returns the probability of each letter
/// on each tile, and the probability that an unknown word fits the pattern at all.
fn spell(pattern: &WordPattern, possible: Letters) -> (Vec<PerLetter>, f64) {
    let follows = &VOCABULARY.follows;
    let hidden: Vec<_> = Letter::all().filter(|&it| possible.has(it)).map(Letter::index).collect();
    let allowed = |tile: &Option<Letter>| tile.map_or(hidden.clone(), |shown| vec![shown.index()]);
    let allowed: Vec<_> = pattern.iter().map(allowed).collect();
    // The weight of all spellings from one edge of the word up to each letter on each tile.
    let sweep = |tiles: &[&Vec<usize>], step: &dyn Fn(usize, usize) -> f64| {
        let (mut sums, mut last) = (Vec::new(), vec![(WORD_EDGE, 1.0)]);
        for letters in tiles {
            let reach = |to: usize| last.iter().map(|&(from, sum)| sum * step(from, to)).sum();
            last = letters.iter().map(|&to| (to, reach(to))).collect();
            sums.push(last.clone());
        }
        sums
    };
    let forward = sweep(&allowed.iter().collect::<Vec<_>>(), &|from, to| follows[from][to]);
    let backward = sweep(&allowed.iter().rev().collect::<Vec<_>>(), &|from, to| follows[to][from]);
    let (mut tiles, mut likelihood) = (Vec::new(), 0.0);
    for (before, after) in forward.iter().zip(backward.iter().rev()) {
        let mut tile = [0.0; Letter::COUNT];
        before.iter().zip(after).for_each(|(&(letter, a), &(_, b))| tile[letter] = a * b);
        likelihood = tile.iter().sum();
        tiles.push(tile.map(|weight| weight / likelihood));
    }
    (tiles, likelihood)
}

pub(super) fn index_of_largest(weights: &[f64]) -> usize {
    (0..weights.len()).max_by(|&a, &b| weights[a].total_cmp(&weights[b])).unwrap_or(0)
}

/// An index, each as likely as its weight says.
pub(super) fn draw_weighted(weights: &[f64], random: &mut Random) -> usize {
    const STEPS: u32 = 1 << 30;
    let mut left = weights.iter().sum::<f64>() * f64::from(random.below(STEPS)) / f64::from(STEPS);
    let drawn = weights.iter().position(|weight| {
        left -= weight;
        left < 0.0
    });
    drawn.unwrap_or_else(|| index_of_largest(weights))
}
