//! A puzzle: its category, its letters, and how it sits on the board.

use crate::text::{LongWords, wrap};
use serde::{Deserialize, Serialize};
use std::{borrow::Cow, fmt};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

pub(super) const ROWS: usize = 4;
pub(super) const COLUMNS: usize = 14;

/// Something for each tile of the board.
pub(super) type BoardGrid<T> = [[T; COLUMNS]; ROWS];

/// Marks outside ASCII that the board's font has.
pub(super) const OTHER_MARKS: [char; 5] = ['£', '€', '°', '¿', '¡'];

/// One of the 26 letters that can be called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "char", into = "char")]
pub(super) struct Letter(u8);

impl TryFrom<char> for Letter {
    type Error = &'static str;

    fn try_from(character: char) -> Result<Self, Self::Error> {
        Self::of(character).ok_or("not a letter")
    }
}

impl From<Letter> for char {
    fn from(letter: Letter) -> Self {
        letter.to_char()
    }
}

impl Letter {
    pub const COUNT: usize = 26;

    /// The letter with this [index](Self::index).
    pub fn at(index: usize) -> Self {
        Self(b'A' + (index % Self::COUNT) as u8)
    }

    /// Its place in the alphabet, from 0.
    pub fn index(self) -> usize {
        usize::from(self.0 - b'A')
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (b'A'..=b'Z').map(Self)
    }

    /// The letter that a character is called as, whatever its case and accent.
    pub fn of(character: char) -> Option<Self> {
        let bare = match character {
            _ if character.is_ascii() => character,
            'Ø' | 'ø' => 'O',
            'Ł' | 'ł' => 'L',
            'Đ' | 'đ' | 'Ð' | 'ð' => 'D',
            _ => character.nfd().next()?,
        };
        bare.is_ascii_alphabetic().then(|| Self(bare.to_ascii_uppercase() as u8))
    }

    pub fn is_vowel(self) -> bool {
        Letters::VOWELS.has(self)
    }

    pub fn to_char(self) -> char {
        self.0.into()
    }
}

impl fmt::Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_char().fmt(f)
    }
}

/// A set of letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Letters(u32);

impl Letters {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << Letter::COUNT) - 1);
    pub const VOWELS: Self = Self::NONE
        .with(Letter(b'A'))
        .with(Letter(b'E'))
        .with(Letter(b'I'))
        .with(Letter(b'O'))
        .with(Letter(b'U'));
    pub const CONSONANTS: Self = Self::ALL.without(Self::VOWELS);

    pub const fn with(self, letter: Letter) -> Self {
        Self(self.0 | 1 << (letter.0 - b'A'))
    }

    pub const fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub fn has(self, letter: Letter) -> bool {
        self.with(letter) == self
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Category {
    Miscellaneous,
    Phrase,
    Quotation,
    Title,
    Thing,
    People,
    Place,
    /// From the user's list, as written there.
    Own(String),
}

impl Category {
    /// One of the seven, by any of the names that people give it.
    pub fn standard(name: &str) -> Option<Self> {
        let letters = name.chars().take(32).filter(|character| character.is_alphanumeric());
        Some(match letters.collect::<String>().to_ascii_lowercase().as_str() {
            "miscellaneous" | "misc" => Self::Miscellaneous,
            "phrase" => Self::Phrase,
            "quotation" => Self::Quotation,
            "title" => Self::Title,
            "thing" => Self::Thing,
            "personpeople" | "person" | "people" => Self::People,
            "place" => Self::Place,
            _ => return None,
        })
    }

    pub fn named(name: &str) -> Self {
        match tidy(name) {
            name if name.is_empty() => Self::Miscellaneous,
            name => Self::standard(&name).unwrap_or(Self::Own(name)),
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Miscellaneous => "Miscellaneous",
            Self::Phrase => "Phrase",
            Self::Quotation => "Quotation",
            Self::Title => "Title",
            Self::Thing => "Thing",
            Self::People => "Person/People",
            Self::Place => "Place",
            Self::Own(name) => name,
        }
    }
}

/// Text in capitals that fits the board and has a letter to call.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "(String, String)", into = "(String, String)")]
pub(super) struct Puzzle {
    category: Category,
    text: String,
}

/// A puzzle is stored as the name of its category and its text.
impl From<Puzzle> for (String, String) {
    fn from(puzzle: Puzzle) -> Self {
        (puzzle.category.name().into(), puzzle.text)
    }
}

impl TryFrom<(String, String)> for Puzzle {
    type Error = String;

    fn try_from((category, text): (String, String)) -> Result<Self, String> {
        Self::new(Category::named(&category), &text)
    }
}

impl Puzzle {
    pub fn new(category: Category, written: &str) -> Result<Self, String> {
        Ok(Self { category, text: Self::board_text(written)? })
    }

    /// `text` must have come from [`Self::board_text`].
    pub fn of_board_text(category: Category, text: &str) -> Self {
        Self { category, text: text.into() }
    }

    /// A written puzzle as the board shows it, or else why it cannot be played.
    pub fn board_text(written: &str) -> Result<String, String> {
        let text = capitals(written);
        let shows = |character: char| {
            matches!(character, ' '..='~')
                || OTHER_MARKS.contains(&character)
                || Letter::of(character).is_some()
        };
        if let Some(character) = text.chars().find(|&character| !shows(character)) {
            return Err(format!(
                "holds U+{:04X}, which the board cannot show; keep to Latin letters, digits and punctuation",
                u32::from(character)
            ));
        }
        if !text.chars().any(|character| Letter::of(character).is_some()) {
            return Err("has no letters to call; add some, or remove it".into());
        }
        let is_long = |word: &&str| word.len() > COLUMNS && word.chars().count() > COLUMNS;
        if let Some(word) = text.split(' ').flat_map(|word| word.split_inclusive('-')).find(is_long)
        {
            return Err(format!(
                "does not fit the board: {word:.0$} is longer than a row of {COLUMNS}; shorten or split it",
                2 * COLUMNS
            ));
        }
        // Two successive rows hold more than 14 characters, so a short text always fits.
        if text.len() > ROWS / 2 * COLUMNS && !fits(&wrap(&text, COLUMNS, line_breaks(&text))) {
            return Err(format!("does not fit the board's {ROWS} rows of {COLUMNS}; shorten it"));
        }
        Ok(text)
    }

    pub fn category(&self) -> &Category {
        &self.category
    }

    #[cfg(test)]
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn letters(&self) -> Letters {
        self.text.chars().filter_map(Letter::of).fold(Letters::NONE, Letters::with)
    }

    pub fn count(&self, letter: Letter) -> u32 {
        self.text.chars().filter(|&character| Letter::of(character) == Some(letter)).count() as u32
    }

    pub fn is_answered_by(&self, answer: &str) -> bool {
        letters_and_digits(&capitals(answer)).eq(letters_and_digits(&self.text))
    }

    /// The character on each tile: as few rows as possible, as even as possible, centred.
    pub fn grid(&self) -> BoardGrid<Option<char>> {
        let breaks = line_breaks(&self.text);
        let fewest = wrap(&self.text, COLUMNS, breaks);
        let mut narrower = (1..COLUMNS).map(|width| wrap(&self.text, width, breaks));
        let even = narrower.find(|lines| lines.len() == fewest.len() && fits(lines));
        let lines = even.unwrap_or(fewest);
        let mut grid = BoardGrid::default();
        for (row, line) in grid[(ROWS - lines.len()) / 2..].iter_mut().zip(lines) {
            let margin = (COLUMNS - line.chars().count()) / 2;
            for (tile, character) in row[margin..].iter_mut().zip(line.chars()) {
                *tile = Some(character).filter(|&character| character != ' ');
            }
        }
        grid
    }
}

/// Tells puzzles apart without giving them away: 64-bit FNV-1a of the letters and digits.
pub(super) fn fingerprint(board_text: &str) -> u64 {
    letters_and_digits(board_text).fold(0xcbf2_9ce4_8422_2325, |hash, character| {
        (hash ^ u64::from(character)).wrapping_mul(0x0100_0000_01b3)
    })
}

/// A row ends after a hyphen only if the puzzle needs that to fit.
fn line_breaks(text: &str) -> LongWords {
    if fits(&wrap(text, COLUMNS, LongWords::Keep)) {
        LongWords::Keep
    } else {
        LongWords::BreakAtHyphens
    }
}

fn fits(lines: &[&str]) -> bool {
    lines.len() <= ROWS && lines.iter().all(|line| line.chars().count() <= COLUMNS)
}

/// What an answer is compared on. Letters of other alphabets are kept, so they do not match.
fn letters_and_digits(capitals: &str) -> impl Iterator<Item = char> {
    let counted = capitals.chars().filter(|character| character.is_alphanumeric());
    counted.map(|character| Letter::of(character).map_or(character, Letter::to_char))
}

/// Single spaces, straight quotes, plain dashes, and nothing invisible.
fn tidy(text: &str) -> String {
    let is_plain = |word: &[u8]| !word.is_empty() && word.iter().all(u8::is_ascii_graphic);
    if text.as_bytes().split(|&byte| byte == b' ').all(is_plain) {
        return text.into();
    }
    let plain: Cow<str> = if text.is_ascii() {
        text.into()
    } else {
        let straight = text.chars().filter_map(|character| match character {
            '‘' | '’' | '‚' | '‛' | '´' | 'ʼ' | 'ʻ' | '′' => Some('\''),
            '“' | '”' | '„' | '«' | '»' | '″' => Some('"'),
            '\u{2010}'..='\u{2015}' | '−' => Some('-'),
            '⁄' => Some('/'),
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => None,
            _ => Some(character),
        });
        straight.nfkc().collect::<String>().into()
    };
    plain.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Tidy capitals, one character to a tile.
fn capitals(text: &str) -> String {
    let upper = tidy(text).to_uppercase();
    if upper.is_ascii() {
        return upper;
    }
    let mut capitals = String::with_capacity(upper.len());
    for character in upper.chars() {
        match character {
            'Æ' => capitals.push_str("AE"),
            'Œ' => capitals.push_str("OE"),
            'Þ' => capitals.push_str("TH"),
            'ẞ' => capitals.push_str("SS"),
            '⁄' => capitals.push('/'),
            _ if is_combining_mark(character) => {}
            _ => capitals.push(character),
        }
    }
    capitals
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn puzzle(text: &str) -> Result<Puzzle, String> {
        Puzzle::new(Category::Phrase, text)
    }

    fn rows(puzzle: &Puzzle) -> Vec<String> {
        let row = |row: &[Option<char>; COLUMNS]| row.iter().map(|c| c.unwrap_or(' ')).collect();
        puzzle.grid().iter().map(row).collect()
    }

    #[test]
    fn rows_are_even_and_centred() {
        assert_eq!(
            rows(&puzzle("a piece of the pie").unwrap()),
            ["              ", "  A PIECE OF  ", "   THE PIE    ", "              "]
        );
    }

    #[test]
    fn a_word_breaks_after_a_hyphen_only_if_the_puzzle_would_not_fit_otherwise() {
        let used = |text| {
            let rows = rows(&puzzle(text).unwrap());
            rows.iter().map(|row| row.trim()).collect::<Vec<_>>().join("/")
        };
        assert_eq!(used("Marmalade-flavoured tea"), "/MARMALADE-/FLAVOURED TEA/");
        assert_eq!(used("A merry-go-round"), "/A/MERRY-GO-ROUND/");
        assert_eq!(
            used("Old-time well-made hand-cut one-way top-hats"),
            "OLD-TIME/WELL-MADE/HAND-CUT ONE-/WAY TOP-HATS"
        );
        assert!(puzzle("characteristic-free").unwrap_err().contains(": CHARACTERISTIC- is longer"));
    }

    #[test]
    fn answers_count_letters_and_digits_only() {
        let puzzle = puzzle("Café’s 2nd half-hour").unwrap();
        assert_eq!(puzzle.text(), "CAFÉ'S 2ND HALF-HOUR");
        assert!(puzzle.is_answered_by("cafes2nd  halfhour!"));
        assert!(puzzle.is_answered_by("CAFE\u{301}'S 2ND HALF HOUR"));
        for wrong in ["cafes 3nd half hour", "cafes nd half hour", "cafes 2nd half hours", ""] {
            assert!(!puzzle.is_answered_by(wrong), "{wrong}");
        }
    }

    #[test]
    fn accented_letters_are_called_plain_and_y_is_a_consonant() {
        let puzzle = puzzle("Crème brûlée, Straße, Łódź, Ærø").unwrap();
        assert_eq!(puzzle.text(), "CRÈME BRÛLÉE, STRASSE, ŁÓDŹ, AERØ");
        let count = |letter| puzzle.count(Letter::of(letter).unwrap());
        assert_eq!((count('e'), count('o'), count('l')), (6, 2, 2));
        let vowels: String = Letter::all().filter(|l| l.is_vowel()).map(Letter::to_char).collect();
        assert_eq!(vowels, "AEIOU");
    }

    #[test]
    fn what_cannot_be_played_says_why() {
        for (text, why) in [
            ("1984!", "has no letters"),
            ("a \x1b[2J", "holds U+001B"),
            ("Москва", "holds U+041C"),
            ("a procrastination", ": PROCRASTINATION is longer"),
            (&"x".repeat(40), &format!(": {} is longer", "X".repeat(28))),
            (&"absolute ".repeat(5), "4 rows of 14"),
        ] {
            assert!(puzzle(text).unwrap_err().contains(why), "{text}");
        }
        assert!(puzzle(&"characteristic ".repeat(4)).is_ok());
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn whatever_is_accepted_is_whole_on_the_board(text in "([a-zé]{1,14}[- ]{1,3}){1,7}") {
            if let Ok(puzzle) = puzzle(&text) {
                prop_assert_eq!(rows(&puzzle).concat().replace(' ', ""), puzzle.text().replace(' ', ""));
            }
        }

        #[test]
        fn words_never_break_across_rows(text in "([a-zé]{1,14} ){1,7}") {
            if let Ok(puzzle) = puzzle(&text) {
                let board = rows(&puzzle).join(" ");
                prop_assert!(board.split_whitespace().eq(puzzle.text().split(' ')));
            }
        }
    }
}
