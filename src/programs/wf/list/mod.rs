//! Lists of puzzles: the built-in one, the user's own, and the scrambled form of either.

mod encoding;
mod header;
mod headerless;
mod packed;
mod rows;
mod sheet;
#[cfg(test)]
mod tests;

pub(crate) use encoding::ListEncoding;

use super::puzzle::{Category, Puzzle};
use crate::{
    Error, Result,
    error::remedy,
    storage::{DATA_LIMIT, Files, Format},
    text,
};
use std::{iter, path::Path};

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

/// The characters of a category that fit on the narrowest display.
const CATEGORY_ROOM: usize = 30;
/// The most remarks of one kind.
const MOST_REMARKS: usize = 20;

/// A list of at least one puzzle.
#[derive(Debug)]
pub(crate) struct PuzzleList {
    /// A puzzle on each line. A line that starts with a tab names the category of those below it.
    /// One string keeps a list of millions of short puzzles near the size of its file.
    lines: String,
    /// The last category in `lines`.
    category: String,
    len: usize,
}

/// What became of a file.
#[derive(Debug)]
pub(crate) struct LoadedList {
    pub list: PuzzleList,
    /// How many lines were left out because they cannot be played.
    pub left_out: usize,
    /// A remark on each line that was left out or guessed at, each with its file and line. Safe to
    /// print.
    pub remarks: Vec<String>,
}

impl From<PuzzleList> for LoadedList {
    fn from(list: PuzzleList) -> Self {
        Self { list, left_out: 0, remarks: Vec::new() }
    }
}

impl PuzzleList {
    const EMPTY: Self = Self { lines: String::new(), category: String::new(), len: 0 };

    /// Neither the category nor the puzzle may hold a line end.
    fn push(&mut self, category: &str, written: &str) -> std::result::Result<(), String> {
        let text = Puzzle::board_text(written)?;
        if category != self.category {
            category.clone_into(&mut self.category);
            self.lines.extend(["\t", category, "\n"]);
        }
        self.lines.extend([&text, "\n"]);
        self.len += 1;
        Ok(())
    }

    pub fn built_in() -> Self {
        let mut list = Self::EMPTY;
        for (category, lines) in &BUILT_IN {
            // A test checks that every one fits.
            lines.lines().for_each(|line| drop(list.push(category.name(), line)));
        }
        list
    }

    pub fn load(
        files: &dyn Files,
        path: &Path,
        encoding: Option<ListEncoding>,
    ) -> Result<LoadedList> {
        Self::read(&files.load(path, DATA_LIMIT)?, path, encoding)
    }

    /// `path` only names the file in messages.
    pub fn read(bytes: &[u8], path: &Path, encoding: Option<ListEncoding>) -> Result<LoadedList> {
        let name = path.display();
        if Format::kind_of(bytes).is_some() {
            if encoding.is_some() {
                let remedy = remedy!("; leave out --encoding");
                return Err(Error::usage(format!("{name} is not text{remedy}")));
            }
            return packed::open(bytes, path).map(LoadedList::from);
        }
        let decoded = encoding.unwrap_or(ListEncoding::UTF_8).decode(bytes);
        if let Some(format) = other_format(&decoded.text) {
            return Err(Error::failure(format!(
                "{name} is {format}, which is not read as a list; save it as CSV or plain text in UTF-8, with lines such as: Phrase,A piece of cake"
            )));
        }
        let text = decoded.checked(&name, rows::without_comment).map_err(|invalid| {
            let other_remedy = remedy!(", or name its encoding, as in --encoding windows-1252");
            Error::failure(format!("{invalid}{other_remedy}"))
        })?;
        let at = |line: usize, what: &str| format!("{name}, line {line}: {what}");
        let (mut list, mut left_out) = (Self::EMPTY, 0);
        let (mut long_category, mut faults) = (None, Vec::new());
        let guesses = sheet::read(&text, |entry| {
            if entry.category.trim().chars().count() > CATEGORY_ROOM {
                long_category.get_or_insert(entry.line);
            }
            if let Err(fault) = list.push(&entry.category, &entry.puzzle) {
                left_out += 1;
                if left_out <= MOST_REMARKS {
                    faults.push(at(entry.line, &format!("the puzzle {fault}")));
                }
            }
        });
        let mut remarks: Vec<_> =
            guesses.0.into_iter().map(|(line, advice)| at(line, advice)).collect();
        remarks.extend(long_category.map(|line| {
            at(line, &format!("only {CATEGORY_ROOM} characters of a category show; shorten it"))
        }));
        remarks.extend(faults);
        if left_out > MOST_REMARKS {
            remarks.push(format!("and {} more that cannot be played", left_out - MOST_REMARKS));
        }
        remarks.iter_mut().for_each(|remark| *remark = text::printable(remark));
        if list.len == 0 {
            remarks.push(format!(
                "{name} has no puzzle to play; write one a line, as in: Phrase,A piece of cake"
            ));
            return Err(Error::failure(remarks.join("\n")));
        }
        Ok(LoadedList { list, left_out, remarks })
    }

    /// Whether a header says that this text has categories and puzzles, or most of its lines are in
    /// the game's own categories.
    pub fn has_categories(text: &str) -> bool {
        let (mut entries, mut in_category) = (0, 0);
        sheet::read(text, |entry| {
            entries += 1;
            in_category += usize::from(Category::standard(&entry.category).is_some());
        });
        2 * in_category > entries || text.lines().next().is_some_and(header::is_sure_header)
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Each category as it was written, and each puzzle as the board shows it.
    pub(super) fn entries(&self) -> impl Iterator<Item = (&str, &str)> {
        let (mut lines, mut category) = (self.lines.split_terminator('\n'), "");
        iter::from_fn(move || {
            loop {
                let line = lines.next()?;
                match line.strip_prefix('\t') {
                    Some(name) => category = name,
                    None => return Some((category, line)),
                }
            }
        })
    }

    /// # Panics
    /// If `index` is not below the length.
    pub(super) fn get(&self, index: usize) -> Puzzle {
        let (category, text) = self.entries().nth(index).expect("an index within the list");
        Puzzle::of_board_text(Category::named(category), text)
    }

    /// A line for each puzzle: its category, a tab and its text, in capitals.
    pub fn listing(&self) -> impl Iterator<Item = String> {
        self.entries().map(|(category, text)| {
            format!(
                "{}\t{text}\n",
                text::printable(&Category::named(category).name().to_uppercase())
            )
        })
    }

    /// The list as a scrambled file.
    pub fn pack(&self) -> Result<Vec<u8>> {
        packed::seal(self)
    }
}

/// The name of a format whose syntax would otherwise be read as puzzles.
fn other_format(text: &str) -> Option<&'static str> {
    let opening: String = text.chars().filter(|it| !it.is_whitespace()).take(12).collect();
    let opens = |starts: &[&str]| starts.iter().any(|it| opening.to_lowercase().starts_with(it));
    [
        ("JSON", opens(&["[{", "[[", "[\"", "[]", "{\"", "{}"])),
        ("XML or HTML", opens(&["<?xml", "<!doctype", "<html", "<table"])),
        ("rich text (RTF)", opens(&["{\\rtf"])),
        ("PDF", opens(&["%pdf-"])),
        ("a workbook, other binary data or UTF-16 with no byte order mark", text.contains('\0')),
    ]
    .into_iter()
    .find_map(|(name, matches)| matches.then_some(name))
}
