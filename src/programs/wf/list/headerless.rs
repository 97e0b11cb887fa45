//! Tells the columns of a list from their contents, when no header names them.
//!
//! The hard part is the comma: `Place,Paris` has two columns and `Paris, France` has one. A
//! separator with a space after it is taken for punctuation unless the file shows otherwise.

use super::{
    header::is_placeholder_header,
    rows::ListRow,
    sheet::{Guesses, ListEntry, is_punctuation},
};
use crate::programs::wf::puzzle::Category;
use std::collections::BTreeMap;

/// How often each value occurs in a column, whatever its case.
#[derive(Default)]
struct ValueCounts(BTreeMap<String, usize>);

impl ValueCounts {
    fn of<'a>(cells: impl Iterator<Item = &'a str>) -> Self {
        let mut counts = Self::default();
        cells.for_each(|cell| *counts.0.entry(cell.trim().to_lowercase()).or_insert(0) += 1);
        counts
    }

    fn distinct(&self) -> usize {
        self.0.len()
    }

    fn repeats(&self, cell: &str) -> bool {
        self.0.get(&cell.trim().to_lowercase()).is_some_and(|&count| count > 1)
    }
}

pub(super) struct HeaderlessLayout {
    separator: char,
    /// Each row starts with its number.
    is_numbered: bool,
    is_puzzle_first: bool,
    /// The writer puts a space after the separator that ends a category.
    spaces_follow: bool,
    first_cells: ValueCounts,
    last_cells: ValueCounts,
}

impl HeaderlessLayout {
    /// Also removes the sample's first row, if that is surely a header.
    pub fn of(sample: &mut Vec<ListRow>, separator: char, guesses: &mut Guesses) -> Self {
        if let [first, rest @ ..] = &sample[..]
            && !rest.is_empty()
            && (is_placeholder_header(first) || heads_numbered_rows(first, rest))
        {
            let advice = "taken for a header; if it is a puzzle, head the list with the line Category,Puzzle";
            guesses.add(sample.remove(0).line, advice);
        }
        let is_numbered = sample.len() > 1 && sample.iter().all(starts_with_number);
        let unnumbered = |row: &ListRow| ListRow {
            line: row.line,
            cells: row.cells[usize::from(is_numbered)..].to_vec(),
        };
        let split: Vec<_> = sample.iter().map(unnumbered).filter(ListRow::is_split).collect();
        let first_cells = ValueCounts::of(split.iter().filter_map(|row| row.filled().next()));
        let last_cells = ValueCounts::of(split.iter().filter_map(|row| row.filled().last()));
        let has_repeats = first_cells.distinct() < split.len();
        let is_mostly_split = split.len() * 5 >= sample.len() * 4;
        let is_all_spaced = split.iter().all(ListRow::is_spaced);
        let spaces_follow = separator == '\t'
            || split.iter().any(|row| row.opens_with_category() && row.is_spaced())
            || is_all_spaced && is_mostly_split && (has_repeats || separator == ';');
        let mut layout = Self {
            separator,
            is_numbered,
            is_puzzle_first: false,
            spaces_follow,
            first_cells,
            last_cells,
        };
        layout.is_puzzle_first = layout.finds_puzzle_first(&split, guesses);
        if let Some(first) = split.first()
            && is_all_spaced
            && (is_mostly_split || has_repeats)
            && !(spaces_follow || layout.is_puzzle_first)
        {
            let advice = "read whole, comma and all; if one part is a category, head the list with the line Category,Puzzle or Puzzle,Category";
            guesses.add(first.line, advice);
        }
        if split.first().is_some_and(|first| first.line == sample[0].line) {
            layout.warn_of_unknown_header(&split, guesses);
        }
        layout
    }

    /// Standard categories tell the order. Failing those, categories repeat and puzzles do not.
    fn finds_puzzle_first(&self, split: &[ListRow], guesses: &mut Guesses) -> bool {
        let opening = split.iter().filter(|row| row.opens_with_category()).count();
        let has_later_category =
            |row: &&ListRow| row.filled().skip(1).any(|cell| Category::standard(cell).is_some());
        let later = split.iter().filter(has_later_category).count();
        // One puzzle in a long list may happen to be "People" or "Title".
        if opening.max(later) * 5 > split.len() {
            return later > opening;
        }
        let columns = split.iter().map(|row| (row.line, self.columns(row.filled().collect())));
        let rows: Vec<_> = columns.filter(|(_, cells)| cells.len() > 1).collect();
        let Some(&(line, _)) = rows.first() else { return later > opening };
        let column = |at: usize| rows.iter().map(move |(_, cells)| cells[at].as_str());
        let [first, second] = [0, 1].map(|at| ValueCounts::of(column(at)).distinct());
        let [first_length, second_length] =
            [0, 1].map(|at| column(at).map(str::len).sum::<usize>());
        if first * 3 <= rows.len() * 2 {
            return false;
        }
        let is_puzzle_first = second * 3 <= first * 2 || later > opening && second < first;
        if is_puzzle_first {
            let advice = "the second column has fewer different values, so it is taken for the category; if it is not, head the list with the line Category,Puzzle";
            guesses.add(line, advice);
        } else if first >= second && first_length > second_length && opening == 0 {
            let advice = "the first column is taken for the category; if it holds the puzzles, head the list with the line Puzzle,Category";
            guesses.add(line, advice);
        }
        is_puzzle_first
    }

    /// A header in any language has a "category" that no other row has. So may a true first row,
    /// which is why the row is kept.
    fn warn_of_unknown_header(&self, split: &[ListRow], guesses: &mut Guesses) {
        let category = |row: &ListRow| self.part(row).0;
        let categories: Vec<_> = split.iter().map(category).collect();
        let counts = ValueCounts::of(categories.iter().map(String::as_str));
        let is_usual = |name: &str| counts.repeats(name) || Category::standard(name).is_some();
        if let [first, rest @ ..] = &categories[..]
            && !first.is_empty()
            && !is_usual(first)
            && rest.iter().filter(|name| is_usual(name)).count() * 2 > rest.len()
        {
            let advice = "read as a puzzle, though no other line has its category; if it is a header, remove it or name the columns Category and Puzzle";
            guesses.add(split[0].line, advice);
        }
    }

    /// The cells, put together again where only punctuation parted them.
    fn columns(&self, cells: Vec<&str>) -> Vec<String> {
        // Only the comma is so common in prose that a space after it outweighs the other rows.
        if self.spaces_follow && self.separator != ',' && cells.len() == 2 {
            return cells.into_iter().map(String::from).collect();
        }
        rejoin(cells, self.separator)
    }

    /// A row's category, which may be empty, and its other columns with the puzzle first.
    fn part(&self, row: &ListRow) -> (String, Vec<String>) {
        let mut cells: Vec<_> = row.filled().collect();
        let is_standard = |cell: &str| Category::standard(cell).is_some();
        let category = match cells[..] {
            [only] if row.cells.len() > 1 && row.cells[0] == only && is_standard(only) => {
                cells.remove(0)
            }
            [] | [_] => "",
            [.., last] if self.is_puzzle_first && is_standard(last) => cells.pop().unwrap_or(last),
            _ if self.is_puzzle_first => {
                let mut columns = self.columns(cells.clone());
                // A space is no sign of punctuation before a category that other rows have too.
                if columns.len() == 1
                    && let Some(last) = cells.pop_if(|last| self.last_cells.repeats(last))
                {
                    return (last.into(), rejoin(cells, self.separator));
                }
                let category = if columns.len() > 1 { columns.remove(1) } else { String::new() };
                return (category, columns);
            }
            [first, second, ..] if is_punctuation(first, second, self.separator) => {
                let is_category =
                    self.spaces_follow && second.starts_with(' ') || is_standard(first);
                if is_category && !row.cells[0].is_empty() { cells.remove(0) } else { "" }
            }
            _ => cells.remove(0),
        };
        (category.into(), rejoin(cells, self.separator))
    }

    pub fn entry(&self, mut row: ListRow, guesses: &mut Guesses) -> ListEntry {
        if self.is_numbered && starts_with_number(&row) {
            row.cells.remove(0);
        }
        if self.spaces_follow
            && self.separator == ','
            && !self.is_puzzle_first
            && row.is_spaced()
            && !row.opens_with_category()
            && !row.filled().next().is_some_and(|first| self.first_cells.repeats(first))
        {
            let advice = "the words before the comma are taken for a category; if they belong to the puzzle, put it in quotes";
            guesses.add(row.line, advice);
        }
        let (category, columns) = self.part(&row);
        if columns.len() > 1 {
            let advice =
                "columns after the puzzle are ignored; if they belong to it, put it in quotes";
            guesses.add_once(row.line, advice);
        }
        ListEntry::new(row.line, &category, columns.first().map_or("", String::as_str))
    }
}

fn starts_with_number(row: &ListRow) -> bool {
    row.is_split() && row.cells[0].trim().parse::<u32>().is_ok()
}

fn heads_numbered_rows(first: &ListRow, rest: &[ListRow]) -> bool {
    first.is_split()
        && !starts_with_number(first)
        && rest.len() > 1
        && rest.iter().all(starts_with_number)
        && first.cells.len() > 2
}

fn rejoin(cells: Vec<&str>, separator: char) -> Vec<String> {
    let mut joined: Vec<String> = Vec::new();
    for cell in cells {
        match joined.last_mut() {
            Some(last) if is_punctuation(last, cell, separator) => {
                last.push(separator);
                last.push_str(cell);
            }
            _ => joined.push(cell.into()),
        }
    }
    joined
}
