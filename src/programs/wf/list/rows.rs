//! Splits a list's text into rows of cells, one row at a time.

use crate::programs::wf::puzzle::Category;
use std::{collections::VecDeque, iter::Zip, ops::RangeFrom, str::Lines};

/// The bytes of a line that are read. A longer one is cut, to bound the memory for its cells.
pub(super) const LONGEST_LINE: usize = 256 << 10;
/// A sample ends once it holds this many bytes.
const SAMPLE_BYTES: usize = 2 * LONGEST_LINE;
/// A quote that is still open after this many more lines was never meant to open a cell.
const LONGEST_CELL: usize = 4;

/// A line with something on it.
pub(super) struct ListRow {
    pub line: usize,
    /// Untrimmed, so that punctuation can be put back as it was.
    pub cells: Vec<String>,
}

impl ListRow {
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.trim().is_empty())
    }

    pub fn is_split(&self) -> bool {
        self.filled().nth(1).is_some()
    }

    pub fn opens_with_category(&self) -> bool {
        self.is_split() && self.filled().next().and_then(Category::standard).is_some()
    }

    /// Whether a space follows its first separator, as in prose.
    pub fn is_spaced(&self) -> bool {
        self.filled().nth(1).is_some_and(|cell| cell.starts_with(' '))
    }
}

pub(super) struct RowReader<'a> {
    lines: Zip<RangeFrom<usize>, Lines<'a>>,
    separator: char,
    /// The CSV reader is given one record at a time.
    csv: csv::Reader<VecDeque<u8>>,
    record: csv::StringRecord,
}

impl<'a> RowReader<'a> {
    pub fn new(text: &'a str, separator: char) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(separator as u8).has_headers(false).flexible(true);
        let csv = builder.from_reader(VecDeque::new());
        Self { lines: (1..).zip(text.lines()), separator, csv, record: csv::StringRecord::new() }
    }

    /// Takes up to `most` rows, and fewer if they are long.
    pub fn sample(&mut self, most: usize) -> Vec<ListRow> {
        let (mut rows, mut bytes) = (Vec::new(), 0);
        while rows.len() < most
            && bytes < SAMPLE_BYTES
            && let Some(row) = self.next()
        {
            bytes += row.cells.iter().map(|cell| cell.len() + 1).sum::<usize>();
            rows.push(row);
        }
        rows
    }

    /// The record that starts with this line, on one line and with its quotes paired. One stray
    /// quote must not swallow the rest of the file.
    fn record_from(&mut self, line: &str) -> String {
        let (mut record, mut ahead) = (line.to_owned(), self.lines.clone());
        for _ in 0..LONGEST_CELL {
            if quoting(&record, self.separator) == Quoting::Open {
                record.extend(ahead.next().into_iter().flat_map(|(_, more)| [" ", cut(more)]));
            }
        }
        if quoting(&record, self.separator) == Quoting::Closed {
            self.lines = ahead;
            return record;
        }
        // Curly quotes mean nothing in CSV, and are made straight again later.
        line.replace('"', "”")
    }
}

impl Iterator for RowReader<'_> {
    type Item = ListRow;

    fn next(&mut self) -> Option<ListRow> {
        loop {
            let (number, line) = self.lines.next()?;
            let line = cut(line).trim_start_matches([' ', '\u{feff}']);
            if is_comment(number, line) {
                continue;
            }
            let cells = if line.contains('"') {
                let record = self.record_from(line) + "\n";
                self.csv.get_mut().extend(record.as_bytes());
                self.csv.read_record(&mut self.record).ok()?;
                self.record.iter().map(str::to_owned).collect()
            } else {
                line.split(self.separator).map(str::to_owned).collect()
            };
            let row = ListRow { line: number, cells };
            if row.filled().next().is_some() {
                return Some(row);
            }
        }
    }
}

fn cut(line: &str) -> &str {
    &line[..line.floor_char_boundary(LONGEST_LINE)]
}

pub(super) fn without_comment(line: &str) -> &str {
    if line.trim_start_matches(' ').starts_with("# ") { "" } else { line }
}

/// A comment, a Markdown fence, or the `sep=` line that tells Excel the separator.
fn is_comment(number: usize, line: &str) -> bool {
    without_comment(line).is_empty()
        || line == "#"
        || line.starts_with("```")
        || number == 1 && line.trim_matches('"').to_ascii_lowercase().starts_with("sep=")
}

/// How a line's quotes stand at its end.
#[derive(PartialEq)]
enum Quoting {
    Closed,
    Open,
    /// A quoted cell goes on after its closing quote, so these are no CSV quotes.
    Stray,
}

fn quoting(mut rest: &str, separator: char) -> Quoting {
    loop {
        while let Some(inside) = rest.strip_prefix('"') {
            let Some((_, after)) = inside.split_once('"') else { return Quoting::Open };
            rest = after;
            let next = rest.trim_start_matches(' ').chars().next();
            if next.is_some_and(|next| next != '"' && next != separator) {
                return Quoting::Stray;
            }
        }
        match rest.split_once(separator) {
            Some((_, after)) => rest = after,
            None => return Quoting::Closed,
        }
    }
}
