//! Finds the categories and puzzles in text as people type it and spreadsheets save it.
//!
//! The hard part is the comma: `Place,Paris` has two columns and `Paris, France` has one. A
//! separator with a space after it is taken for punctuation unless the file shows otherwise.

use crate::programs::wf::puzzle::Category;
use std::collections::BTreeMap;

/// How many lines are enough to tell the separator, and to hold any title and header.
const SAMPLE: usize = 1000;
/// A quote that is still open after this many more lines was never meant to open a cell.
const LONGEST_CELL: usize = 4;
const MOST_TITLE_ROWS: usize = 3;

/// Headings, the likeliest first. The first two of each are enough to make a header on their own.
const CATEGORY_HEADINGS: [&str; 7] =
    ["category", "categories", "type", "kind", "topic", "theme", "clue"];
const PUZZLE_HEADINGS: [&str; 7] =
    ["puzzle", "puzzles", "answer", "answers", "solution", "text", "phrase"];
const OTHER_HEADINGS: [&str; 9] =
    ["", "id", "no", "nr", "number", "round", "note", "notes", "comment"];

pub(super) struct Entry {
    pub line: usize,
    pub category: String,
    pub puzzle: String,
}

pub(super) struct Sheet {
    pub entries: Vec<Entry>,
    /// Lines that could have been read another way, and what was made of them.
    pub guesses: Vec<(usize, String)>,
}

/// A line with something on it.
struct Row {
    line: usize,
    /// Untrimmed, so that punctuation can be put back as it was.
    cells: Vec<String>,
}

impl Row {
    fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.trim().is_empty())
    }

    fn is_split(&self) -> bool {
        self.filled().nth(1).is_some()
    }

    fn opens_with_category(&self) -> bool {
        self.is_split() && self.filled().next().and_then(Category::standard).is_some()
    }

    fn is_spaced(&self) -> bool {
        self.filled().nth(1).is_some_and(|cell| cell.starts_with(' '))
    }
}

/// The columns that a header names.
#[derive(Clone, Copy, PartialEq)]
struct Header {
    category: Option<usize>,
    puzzle: usize,
    width: usize,
}

impl Header {
    fn of(row: &Row) -> Option<Self> {
        let bare = |cell: &String| cell.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
        let names: Vec<_> = row.cells.iter().map(bare).collect();
        let find = |headings: &[&str]| {
            headings.iter().find_map(|heading| names.iter().position(|name| name == heading))
        };
        let besides = |known: usize| {
            (0..names.len())
                .find(|&at| at != known && !OTHER_HEADINGS.contains(&names[at].as_str()))
        };
        let (category, puzzle) = match (find(&CATEGORY_HEADINGS), find(&PUZZLE_HEADINGS)) {
            (Some(category), Some(puzzle)) => (Some(category), puzzle),
            // "Thing,Puzzle" is data, and "Jigsaw, puzzle" is prose.
            _ if row.opens_with_category() || row.is_spaced() => return None,
            _ => match find(&CATEGORY_HEADINGS[..2]) {
                Some(category) => (Some(category), besides(category)?),
                None => find(&PUZZLE_HEADINGS[..2]).map(|puzzle| (besides(puzzle), puzzle))?,
            },
        };
        Some(Self { category, puzzle, width: names.len() })
    }
}

pub(super) fn read(text: &str) -> Sheet {
    let separator = separator(text);
    let mut rows = rows(text, separator, usize::MAX);
    let mut guesses = Vec::new();
    let headers = possible_headers(&rows[..rows.len().min(SAMPLE)]);
    // A title may be the single word "Puzzles"; further down, that word alone is a puzzle.
    let header = (headers.iter().find(|&&(at, header)| {
        header.category.is_some()
            && rows[..at].iter().filter(|row| row.is_split() && !row.is_spaced()).count()
                <= MOST_TITLE_ROWS
    }))
    .or(headers.first().filter(|(at, _)| *at <= title_rows(&rows)));
    let entries: Vec<_> = if let Some(&(at, header)) = header {
        if at > title_rows(&rows) {
            let advice = "taken for the header, so the lines above it are skipped";
            guesses.push((rows[at].line, advice.into()));
        }
        let heading = rows.drain(..=at).next_back().map(|row| row.cells);
        rows.retain(|row| Some(&row.cells) != heading.as_ref());
        rows.into_iter().map(|row| under_header(row, header, separator, &mut guesses)).collect()
    } else {
        if let Some(title) = rows.drain(..title_rows(&rows)).next() {
            let advice = "taken for a title; if it is a puzzle, give it a category";
            guesses.push((title.line, advice.into()));
        }
        without_header(rows, separator, &mut guesses)
    };
    if let Some(entry) = entries.iter().find(|entry| hides_category(entry)) {
        let advice = "read as one puzzle; after a category, put a comma, a semicolon or a tab, the same on every line";
        guesses.push((entry.line, advice.into()));
    }
    Sheet { entries, guesses }
}

/// The rows that read as headers, with their places. Data has begun at a standard category, unless
/// that is in a title such as `Title,Quiz night`.
fn possible_headers(rows: &[Row]) -> Vec<(usize, Header)> {
    let data = rows.iter().position(Row::opens_with_category).unwrap_or(rows.len());
    let header = |(at, row): (usize, &Row)| {
        let header = Header::of(row)?;
        let Some(column) = header.category else { return (at < data).then_some((at, header)) };
        // In `Toys,Kite` and `Toys,Puzzle`, the second is a toy like the first.
        let recurs = |other: &Row| {
            other.cells != row.cells && other.cells.get(column) == row.cells.get(column)
        };
        let is_early = at < data || at <= MOST_TITLE_ROWS;
        (is_early && !rows.iter().any(recurs)).then_some((at, header))
    };
    rows.iter().enumerate().filter_map(header).collect()
}

/// Whether a puzzle alone looks like `Phrase: A piece of cake`.
fn hides_category(entry: &Entry) -> bool {
    let opening = entry.puzzle.split_once([':', '|', '-', '=', ';', ',', '\t']);
    entry.category.is_empty() && opening.and_then(|(name, _)| Category::standard(name)).is_some()
}

/// The separator that makes the most sense of the opening lines.
fn separator(text: &str) -> char {
    let sense = |&separator: &char| {
        let rows = rows(text, separator, SAMPLE);
        let split = || rows.iter().filter(|row| row.is_split());
        let is_sure = |row: &&Row| {
            row.filled().take(3).any(|cell| Category::standard(cell).is_some())
                || Header::of(row).is_some()
        };
        // Tabs never punctuate, and spreadsheets put no space after a separator.
        let unspaced = split().filter(|row| separator == '\t' || !row.is_spaced()).count();
        let padded = rows.iter().filter(|row| !row.is_split() && row.cells.len() > 1).count();
        (split().filter(is_sure).count(), unspaced + padded, split().count())
    };
    match [';', '\t', ','].into_iter().map(|separator| (sense(&separator), separator)).max_by_key(
        // On a draw the rarer punctuation wins, but a comma when nothing is split at all.
        |&(sense, separator)| (sense, (separator == ',') == (sense == (0, 0, 0))),
    ) {
        Some((_, separator)) => separator,
        None => ',',
    }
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

/// Splits up to `limit` lines into cells. One stray quote must not swallow the rest of the file,
/// so each record is first brought onto one line with its quotes in order.
fn rows(text: &str, separator: char, limit: usize) -> Vec<Row> {
    let (mut records, mut numbers) = (String::new(), Vec::new());
    let mut lines = (1..).zip(text.lines());
    while let Some((number, line)) = lines.next().filter(|_| numbers.len() < limit) {
        let line = line.trim_start_matches([' ', '\u{feff}']);
        let is_hint = line.trim_matches('"').to_ascii_lowercase().starts_with("sep=");
        if line.is_empty()
            || line.starts_with("# ")
            || line == "#"
            || line.starts_with("```")
            || number == 1 && is_hint
        {
            continue;
        }
        let (mut record, mut ahead) = (line.to_owned(), lines.clone());
        for _ in 0..LONGEST_CELL {
            if quoting(&record, separator) == Quoting::Open {
                record.extend(ahead.next().into_iter().flat_map(|(_, more)| [" ", more]));
            }
        }
        if quoting(&record, separator) == Quoting::Closed {
            records += &record;
            lines = ahead;
        } else {
            // Curly quotes mean nothing in CSV, and are made straight again later.
            records += &line.replace('"', "”");
        }
        records.push('\n');
        numbers.push(number);
    }
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator as u8).has_headers(false).flexible(true);
    let records = reader.from_reader(records.as_bytes()).into_records().flatten();
    let rows = numbers
        .into_iter()
        .zip(records)
        .map(|(line, record)| Row { line, cells: record.iter().map(str::to_owned).collect() });
    rows.filter(|row| row.filled().next().is_some()).collect()
}

/// How many rows at the top are a title. A lone cell is usually a puzzle, so it takes a sign:
/// it speaks of puzzles, or it stands apart from rows that all have categories.
fn title_rows(rows: &[Row]) -> usize {
    let is_prose = |row: &Row| !row.is_split() || row.is_spaced() && !row.opens_with_category();
    let lone = rows.iter().take(MOST_TITLE_ROWS).take_while(|row| is_prose(row)).count();
    let has_gap =
        |count: usize| rows.get(count).is_some_and(|next| next.line > rows[count - 1].line + 1);
    let names_list = |row: &Row| {
        let words = row.cells.join(" ").to_lowercase();
        words.contains("puzzles") || words.contains("puzzle list")
    };
    let is_title = |&count: &usize| {
        let (top, rest) = rows.split_at(count);
        let is_padded = top
            .iter()
            .all(|row| row.cells.len() > 1 && !row.is_split() && !row.cells[0].is_empty());
        let has_columns = rest.first().is_some_and(|row| !is_prose(row));
        let has_heading = rest.first().and_then(Header::of).is_some();
        let stands_apart = has_gap(count) || is_padded;
        stands_apart && (has_heading || has_columns && rest.iter().all(Row::is_split))
            || names_list(&top[0]) && (has_gap(count) || has_columns)
    };
    (1..=lone).find(is_title).unwrap_or(0)
}

/// Whether the separator between two cells was the writer's punctuation: `red, white` or `20,000`.
fn is_punctuation(before: &str, after: &str, separator: char) -> bool {
    let is_thousands = before.ends_with(|last: char| last.is_ascii_digit())
        && after.bytes().take_while(u8::is_ascii_digit).count() == 3;
    separator != '\t' && (after.starts_with(' ') || separator == ',' && is_thousands)
}

/// Puts cells together again where only punctuation parted them.
fn rejoin<'a>(cells: impl Iterator<Item = &'a str>, separator: char) -> Vec<String> {
    let mut mended: Vec<String> = Vec::new();
    for cell in cells {
        match mended.last_mut() {
            Some(last) if is_punctuation(last, cell, separator) => {
                last.push(separator);
                last.push_str(cell);
            }
            _ => mended.push(cell.into()),
        }
    }
    mended
}

fn entry(line: usize, category: &str, puzzle: &str) -> Entry {
    // Quotes after a separator and a space are not CSV's, but were meant the same way.
    let unquote = |cell: &str| {
        let inside = cell.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        match inside.filter(|_| cell.starts_with(' ')) {
            Some(inside) => inside.replace("\"\"", "\""),
            None => cell.to_owned(),
        }
    };
    Entry { line, category: unquote(category), puzzle: unquote(puzzle) }
}

fn under_header(
    row: Row,
    header: Header,
    separator: char,
    guesses: &mut Vec<(usize, String)>,
) -> Entry {
    if let [alone] = &row.cells[..] {
        return entry(row.line, "", alone);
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
        guesses.push((row.line, advice.into()));
    }
    let cell = |at: Option<usize>| at.and_then(|at| cells.get(at)).map_or("", String::as_str);
    let (category, puzzle) = (cell(header.category), cell(Some(header.puzzle)));
    if puzzle.trim().is_empty() && Category::standard(category).is_none() {
        guesses.push((
            row.line,
            "the puzzle's cell is empty, so the category's is taken for a puzzle alone".into(),
        ));
        return entry(row.line, "", category);
    }
    entry(row.line, category, puzzle)
}

fn without_header(
    mut rows: Vec<Row>,
    separator: char,
    guesses: &mut Vec<(usize, String)>,
) -> Vec<Entry> {
    let is_number = |cell: &str| cell.trim().parse::<u32>().is_ok();
    let is_numbered = |row: &Row| row.is_split() && is_number(&row.cells[0]);
    if rows.len() > 1 && rows.iter().all(is_numbered) {
        rows.iter_mut().for_each(|row| drop(row.cells.remove(0)));
    }
    let closes_with_category =
        |row: &&Row| row.is_split() && row.filled().last().and_then(Category::standard).is_some();
    let opening = rows.iter().filter(|row| row.opens_with_category()).count();
    let is_reversed = rows.iter().filter(closes_with_category).count() > opening;

    let split: Vec<_> = rows.iter().filter(|row| row.is_split()).collect();
    let is_mostly_split = split.len() * 5 >= rows.len() * 4;
    let mut openings = BTreeMap::new();
    split.iter().for_each(|row| *openings.entry(row.filled().next()).or_insert(0) += 1);
    let is_all_spaced = split.iter().all(|row| row.is_spaced());
    let spaces_follow = separator == '\t'
        || split.iter().any(|row| row.opens_with_category() && row.is_spaced())
        || is_all_spaced && is_mostly_split && (openings.len() < split.len() || separator == ';');
    if let Some(first) = split.first()
        && is_all_spaced
        && (is_mostly_split || openings.len() < split.len())
        && !(spaces_follow || is_reversed)
    {
        let advice = "read whole, comma and all; if a category comes first, head the list with the line Category,Puzzle";
        guesses.push((first.line, advice.into()));
    }

    let is_doubtful = |row: &&&Row| {
        row.is_spaced() && !row.opens_with_category() && openings[&row.filled().next()] == 1
    };
    if spaces_follow && separator == ',' && !is_reversed {
        let advice = "the words before the comma are taken for a category; if they belong to the puzzle, put it in quotes";
        guesses.extend(split.iter().filter(is_doubtful).map(|row| (row.line, advice.into())));
    }

    let mut overfull = None;
    let read_row = |row: &Row| {
        let mut cells: Vec<_> = row.filled().collect();
        let is_apart = |cells: &[&str]| {
            !is_punctuation(cells[0], cells[1], separator)
                || spaces_follow && cells[1].starts_with(' ')
                || Category::standard(cells[0]).is_some()
        };
        let category = match cells[..] {
            [only]
                if row.cells.len() > 1
                    && row.cells[0] == only
                    && Category::standard(only).is_some() =>
            {
                cells.remove(0)
            }
            [_] => "",
            [.., last]
                if is_reversed
                    && (Category::standard(last).is_some() || !last.starts_with(' ')) =>
            {
                cells.pop().unwrap_or(last)
            }
            _ if !is_reversed
                && row.cells[0].is_empty()
                && is_punctuation(cells[0], cells[1], separator) =>
            {
                ""
            }
            _ if !is_reversed && is_apart(&cells) => cells.remove(0),
            _ => "",
        };
        let mended = rejoin(cells.into_iter(), separator);
        if mended.len() > 1 {
            overfull.get_or_insert(row.line);
        }
        entry(row.line, category, mended.first().map_or("", String::as_str))
    };
    let entries = rows.iter().map(read_row).collect();
    let advice = "columns after the puzzle are ignored; if they belong to it, put it in quotes";
    guesses.extend(overfull.map(|line| (line, advice.into())));
    entries
}
