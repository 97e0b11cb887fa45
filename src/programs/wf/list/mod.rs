//! Lists of puzzles: the built-in one, the user's own, and the scrambled form of either.

mod packed;
mod sheet;
#[cfg(test)]
mod tests;

use super::puzzle::{Category, Puzzle};
use crate::{
    Error, Result,
    storage::{DATA_LIMIT, Files},
    text,
};
use std::path::Path;

macro_rules! data {
    ($name:literal) => {
        include_str!(concat!("../../../../roms-free-data/wf/", $name, ".txt"))
    };
}

const BUILT_IN: [(Category, &str); 7] = [
    (Category::Miscellaneous, data!("miscellaneous")),
    (Category::Phrase, data!("phrase")),
    (Category::Quotation, data!("quotation")),
    (Category::Title, data!("title")),
    (Category::Thing, data!("thing")),
    (Category::People, data!("people")),
    (Category::Place, data!("place")),
];

/// The characters that fit the narrowest display's plaque.
const CATEGORY_ROOM: usize = 30;
/// More remarks than this are only counted.
const MOST_REMARKS: usize = 20;

/// At least one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PuzzleList {
    pub(super) puzzles: Vec<Puzzle>,
}

/// What became of a file.
#[derive(Debug)]
pub(crate) struct LoadedList {
    pub list: PuzzleList,
    /// How many lines were left out because they cannot be played.
    pub left_out: usize,
    /// Those lines and any guesses, each with its file and line. Safe to print.
    pub remarks: Vec<String>,
}

impl PuzzleList {
    pub fn built_in() -> Self {
        let puzzles = BUILT_IN.iter().flat_map(|(category, lines)| {
            lines.lines().filter_map(|line| Puzzle::new(category.clone(), line).ok())
        });
        Self { puzzles: puzzles.collect() }
    }

    pub fn load(files: &dyn Files, path: &Path) -> Result<LoadedList> {
        Self::read(&files.load(path, DATA_LIMIT)?, path)
    }

    /// `path` only names the file in messages.
    pub fn read(bytes: &[u8], path: &Path) -> Result<LoadedList> {
        let name = path.display();
        if packed::is_sealed(bytes) {
            return Ok(LoadedList {
                list: packed::open(bytes, path)?,
                left_out: 0,
                remarks: vec![],
            });
        }
        let text = text::decode(bytes);
        if text.contains('\0') {
            return Err(Error::failure(format!(
                "{name} is not text; if it is a workbook or a document, save it as CSV or plain text"
            )));
        }
        let sheet = sheet::read(&text);
        let at = |line: usize, what: &str| text::inert(&format!("{name}, line {line}: {what}"));
        let mut remarks: Vec<_> =
            sheet.guesses.iter().take(MOST_REMARKS).map(|(line, what)| at(*line, what)).collect();
        let is_long = |entry: &&sheet::Entry| entry.category.trim().chars().count() > CATEGORY_ROOM;
        remarks.extend(sheet.entries.iter().find(is_long).map(|entry| {
            at(
                entry.line,
                &format!("only {CATEGORY_ROOM} characters of a category show; shorten it"),
            )
        }));
        let (mut puzzles, mut left_out) = (Vec::new(), 0);
        for entry in sheet.entries {
            match Puzzle::new(Category::named(&entry.category), &entry.puzzle) {
                Ok(puzzle) => puzzles.push(puzzle),
                Err(unfit) => {
                    left_out += 1;
                    if left_out <= MOST_REMARKS {
                        remarks.push(at(entry.line, &format!("the puzzle {unfit}")));
                    }
                }
            }
        }
        if left_out > MOST_REMARKS {
            remarks.push(format!("and {} more that cannot be played", left_out - MOST_REMARKS));
        }
        if puzzles.is_empty() {
            remarks.push(format!(
                "{name} has no puzzle to play; write one a line, as in: Phrase,A piece of cake"
            ));
            return Err(Error::failure(remarks.join("\n")));
        }
        Ok(LoadedList { list: Self { puzzles }, left_out, remarks })
    }

    pub fn len(&self) -> usize {
        self.puzzles.len()
    }

    /// A category, a tab and a puzzle on each line, in capitals.
    pub fn listing(&self) -> String {
        let line = |puzzle: &Puzzle| {
            let category = text::inert(&puzzle.category().name().to_uppercase());
            format!("{category}\t{}\n", puzzle.text())
        };
        self.puzzles.iter().map(line).collect()
    }

    /// The list as a file that gives nothing away at a glance.
    pub fn pack(&self) -> Result<Vec<u8>> {
        packed::seal(self)
    }
}
