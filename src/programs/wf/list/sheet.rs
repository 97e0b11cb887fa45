//! Finds the categories and puzzles in text as people type it and spreadsheets save it.
//!
//! The layout is decided from the first rows. The rest are then read one by one, so that memory
//! does not grow with their number.

use super::{
    header::{self, NamedColumns},
    headerless::HeaderlessLayout,
    rows::{LONGEST_LINE, ListRow, RowReader},
};
use crate::programs::wf::puzzle::Category;

/// How many rows are enough to tell the separator, and to hold any title and header.
const OPENING_ROWS: usize = 1000;
/// How many rows the columns are told from, if no header names them.
const SAMPLE_ROWS: usize = 10_000;

pub(super) struct ListEntry {
    pub line: usize,
    pub category: String,
    pub puzzle: String,
}

impl ListEntry {
    pub fn new(line: usize, category: &str, puzzle: &str) -> Self {
        // Quotes after a separator and a space are not CSV's, but were meant the same way.
        let unquote = |cell: &str| {
            let inside = cell.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            match inside.filter(|_| cell.starts_with(' ')) {
                Some(inside) => inside.replace("\"\"", "\""),
                None => cell.to_owned(),
            }
        };
        Self { line, category: unquote(category), puzzle: unquote(puzzle) }
    }

    /// Whether it is a puzzle alone that looks like `Phrase: A piece of cake`.
    fn hides_category(&self) -> bool {
        let opening = self.puzzle.split_once([':', '|', '-', '=', ';', ',', '\t']);
        self.category.is_empty() && opening.and_then(|(name, _)| Category::standard(name)).is_some()
    }
}

/// Lines that could have been read another way, and how they were read.
#[derive(Default)]
pub(super) struct Guesses(pub Vec<(usize, &'static str)>);

impl Guesses {
    /// Each kind of guess has its own limit, so that a common one cannot hide another.
    pub fn add(&mut self, line: usize, advice: &'static str) {
        self.add_up_to(super::MOST_REMARKS, line, advice);
    }

    /// Keeps only the first line with this advice.
    pub fn add_once(&mut self, line: usize, advice: &'static str) {
        self.add_up_to(1, line, advice);
    }

    fn add_up_to(&mut self, most: usize, line: usize, advice: &'static str) {
        if self.0.iter().filter(|(_, given)| *given == advice).count() < most {
            self.0.push((line, advice));
        }
    }
}

/// Hands each entry to `take`, in the order of the file.
pub(super) fn read(text: &str, mut take: impl FnMut(ListEntry)) -> Guesses {
    let separator = separator(text);
    let mut reader = RowReader::new(text, separator);
    let mut sample = reader.sample(SAMPLE_ROWS);
    let mut guesses = Guesses::default();
    if let Some(at) = text.lines().position(|line| line.len() > LONGEST_LINE) {
        guesses.add(at + 1, "only the first 256 KiB of a line are read; remove spare columns");
    }
    let mut emit = |entry: ListEntry, guesses: &mut Guesses| {
        if entry.hides_category() {
            let advice = "read as one puzzle; after a category, put a comma, a semicolon or a tab, the same on every line";
            guesses.add_once(entry.line, advice);
        }
        if entry.category.is_empty() && Category::standard(&entry.puzzle).is_some() {
            let advice = "read as a puzzle; if it is the category of the lines below, put it on each of them, with a comma";
            guesses.add_once(entry.line, advice);
        }
        take(entry);
    };
    let title_rows = header::title_rows(&sample);
    let opening = &sample[..sample.len().min(OPENING_ROWS)];
    if let Some((at, columns)) = header::find_header(opening, title_rows) {
        if at > title_rows {
            guesses.add(sample[at].line, "taken for the header, so the lines above it are skipped");
        }
        let headings = sample.drain(..=at).next_back().map(|row| row.cells).unwrap_or_default();
        for row in sample.into_iter().chain(reader).filter(|row| row.cells != headings) {
            emit(under_header(row, columns, separator, &mut guesses), &mut guesses);
        }
    } else {
        if let Some(title) = sample.drain(..title_rows).next() {
            guesses.add(title.line, "taken for a title; if it is a puzzle, give it a category");
        }
        let layout = HeaderlessLayout::of(&mut sample, separator, &mut guesses);
        for row in sample.into_iter().chain(reader) {
            emit(layout.entry(row, &mut guesses), &mut guesses);
        }
    }
    guesses
}

/// The separator that gives the opening lines the likeliest columns.
fn separator(text: &str) -> char {
    let evidence = |separator: char| {
        let rows = RowReader::new(text, separator).sample(OPENING_ROWS);
        let split = || rows.iter().filter(|row| row.is_split());
        let is_sure = |row: &&ListRow| {
            row.filled().take(3).any(|cell| Category::standard(cell).is_some())
                || NamedColumns::of(row).is_some()
        };
        // Tabs never punctuate, and spreadsheets put no space after a separator.
        let unspaced = split().filter(|row| separator == '\t' || !row.is_spaced()).count();
        let padded = rows.iter().filter(|row| !row.is_split() && row.cells.len() > 1).count();
        (split().filter(is_sure).count(), unspaced + padded, split().count())
    };
    let best = [';', '\t', ','].into_iter().max_by_key(|&separator| {
        // On a draw the rarer punctuation wins, but a comma when nothing is split at all.
        let evidence = evidence(separator);
        (evidence, (separator == ',') == (evidence == (0, 0, 0)))
    });
    best.unwrap_or(',')
}

/// Whether the separator between two cells was the writer's punctuation: `red, white` or `20,000`.
pub(super) fn is_punctuation(before: &str, after: &str, separator: char) -> bool {
    let is_thousands = before.ends_with(|last: char| last.is_ascii_digit())
        && after.bytes().take_while(u8::is_ascii_digit).count() == 3;
    separator != '\t' && (after.starts_with(' ') || separator == ',' && is_thousands)
}

fn under_header(
    row: ListRow,
    header: NamedColumns,
    separator: char,
    guesses: &mut Guesses,
) -> ListEntry {
    if let [alone] = &row.cells[..] {
        return ListEntry::new(row.line, "", alone);
    }
    // Cells beyond the header's are pieces of a puzzle whose commas were not quoted.
    let mut cells = row.cells;
    while cells.last().is_some_and(|cell| cell.trim().is_empty()) {
        cells.pop();
    }
    let extra = cells.len().saturating_sub(header.width);
    if extra > 0 && separator != '\t' {
        let pieces: Vec<_> = cells.drain(header.puzzle..=header.puzzle + extra).collect();
        cells.insert(header.puzzle, pieces.join(&separator.to_string()));
    }
    if let [puzzle, next, ..] = cells.get(header.puzzle..).unwrap_or_default()
        && !(header.puzzle > 0 && puzzle.starts_with(' '))
        && is_punctuation(puzzle, next, separator)
    {
        let advice = "the puzzle is taken to end at a separator; if the rest belongs to it, put it in quotes";
        guesses.add(row.line, advice);
    }
    let cell = |at: Option<usize>| at.and_then(|at| cells.get(at)).map_or("", String::as_str);
    let (category, puzzle) = (cell(header.category), cell(Some(header.puzzle)));
    if puzzle.trim().is_empty() && Category::standard(category).is_none() {
        let advice = "the puzzle's cell is empty, so the category's is taken for a puzzle alone";
        guesses.add(row.line, advice);
        return ListEntry::new(row.line, "", category);
    }
    ListEntry::new(row.line, category, puzzle)
}
