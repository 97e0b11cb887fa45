//! Recognises the title and the header above a list's puzzles.

use super::rows::ListRow;

pub(super) const MOST_TITLE_ROWS: usize = 3;

/// Headings that make a row a header, whatever its other cells are called.
#[rustfmt::skip]
const SURE_CATEGORY_HEADINGS: &[&str] = &[
    "category", "categories", "kategorie", "catégorie", "categorie", "categoría", "categoria",
    "kategori", "kategoria", "kategória", "kategorija",
];
const SURE_PUZZLE_HEADINGS: &[&str] = &["puzzle", "puzzles", "rätsel", "puzzel"];

/// Headings that count only beside one of the other kind, the likeliest first.
#[rustfmt::skip]
const CATEGORY_HEADINGS: &[&str] = &[
    "type", "kind", "topic", "theme", "clue", "hint", "thema", "rubrik", "thème", "tema", "pista",
];
#[rustfmt::skip]
const PUZZLE_HEADINGS: &[&str] = &[
    "answer", "answers", "solution", "text", "phrase", "word", "lösung", "begriff", "antwort",
    "énigme", "réponse", "frase", "respuesta", "solución", "soluzione", "oplossing", "hasło",
];
const OTHER_HEADINGS: &[&str] =
    &["", "id", "no", "nr", "number", "round", "note", "notes", "comment"];
/// What programs call columns that they know nothing about, often with a number after it.
const PLACEHOLDER_HEADINGS: &[&str] = &["key", "value", "name", "column", "col", "field"];

/// The columns that a header names.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct NamedColumns {
    pub category: Option<usize>,
    pub puzzle: usize,
    pub width: usize,
}

fn heading(cell: &str) -> String {
    cell.replace(|character: char| !character.is_alphanumeric(), "").to_lowercase()
}

/// Whether a line has a cell that can only head categories, and one that can only head puzzles.
pub(super) fn is_sure_header(line: &str) -> bool {
    let names = Vec::from_iter(line.split([',', ';', '\t', '|']).map(heading));
    let has_one_of = |headings: &[&str]| names.iter().any(|name| headings.contains(&name.as_str()));
    has_one_of(SURE_CATEGORY_HEADINGS) && has_one_of(SURE_PUZZLE_HEADINGS)
}

impl NamedColumns {
    pub fn of(row: &ListRow) -> Option<Self> {
        let names: Vec<_> = row.cells.iter().map(|cell| heading(cell)).collect();
        let find = |headings: &[&str]| {
            headings.iter().find_map(|heading| names.iter().position(|name| name == heading))
        };
        let besides = |known: usize| {
            (0..names.len())
                .find(|&at| at != known && !OTHER_HEADINGS.contains(&names[at].as_str()))
        };
        let sure = (find(SURE_CATEGORY_HEADINGS), find(SURE_PUZZLE_HEADINGS));
        let likely =
            (sure.0.or_else(|| find(CATEGORY_HEADINGS)), sure.1.or_else(|| find(PUZZLE_HEADINGS)));
        let (category, puzzle) = match (likely, sure) {
            // "Phrase,Hint" and "Thing,Puzzle" are data, and "Jigsaw, puzzle" is prose.
            (_, (None, None)) if row.opens_with_category() => return None,
            ((Some(category), Some(puzzle)), _) => (Some(category), puzzle),
            _ if row.opens_with_category() || row.is_spaced() => return None,
            (_, (Some(category), _)) => (Some(category), besides(category)?),
            (_, (None, puzzle)) => (besides(puzzle?), puzzle?),
        };
        Some(Self { category, puzzle, width: names.len() })
    }
}

/// Whether a row is a header such as `key,value`, which does not say which column is which.
pub(super) fn is_placeholder_header(row: &ListRow) -> bool {
    let is_placeholder = |cell: &str| {
        let name = heading(cell);
        let word = name.trim_end_matches(|last: char| last.is_ascii_digit());
        PLACEHOLDER_HEADINGS.contains(&word) || OTHER_HEADINGS.contains(&name.as_str())
    };
    row.is_split() && !row.is_spaced() && row.filled().all(is_placeholder)
}

/// The header among a list's first rows, and its index.
pub(super) fn find_header(rows: &[ListRow], title_rows: usize) -> Option<(usize, NamedColumns)> {
    // Data has begun at a standard category, unless that is in a title such as `Title,Quiz night`.
    let data = rows.iter().position(ListRow::opens_with_category).unwrap_or(rows.len());
    let header = |(at, row): (usize, &ListRow)| {
        let header = NamedColumns::of(row)?;
        let Some(column) = header.category else { return (at < data).then_some((at, header)) };
        // In `Toys,Kite` and `Toys,Puzzle`, the second is a toy like the first.
        let recurs = |other: &ListRow| {
            other.cells.get(column) == row.cells.get(column) && other.cells != row.cells
        };
        let is_early = at < data || at <= MOST_TITLE_ROWS;
        (is_early && !rows.iter().any(recurs)).then_some((at, header))
    };
    let mut headers = rows.iter().enumerate().filter_map(header);
    let has_few_columns_above = |at: usize| {
        let with_columns = rows[..at].iter().filter(|row| row.is_split() && !row.is_spaced());
        with_columns.count() <= MOST_TITLE_ROWS
    };
    // A title may be the single word "Puzzles"; further down, that word alone is a puzzle.
    let with_category = headers.clone().find(|(_, header)| header.category.is_some());
    with_category
        .filter(|&(at, _)| has_few_columns_above(at))
        .or_else(|| headers.next().filter(|&(at, _)| at <= title_rows))
}

/// How many rows at the top are a title. A lone cell is usually a puzzle, so a title must
/// mention puzzles, or be set apart from rows that all have categories.
pub(super) fn title_rows(rows: &[ListRow]) -> usize {
    let is_prose = |row: &ListRow| !row.is_split() || row.is_spaced() && !row.opens_with_category();
    let lone = rows.iter().take(MOST_TITLE_ROWS).take_while(|row| is_prose(row)).count();
    let has_gap =
        |count: usize| rows.get(count).is_some_and(|next| next.line > rows[count - 1].line + 1);
    let names_list = |row: &ListRow| {
        let words = row.cells.join(" ").to_lowercase();
        words.contains("puzzles") || words.contains("puzzle list")
    };
    let is_title = |&count: &usize| {
        let (top, rest) = rows.split_at(count);
        let is_padded = top
            .iter()
            .all(|row| row.cells.len() > 1 && !row.is_split() && !row.cells[0].is_empty());
        let has_columns = rest.first().is_some_and(|row| !is_prose(row));
        let has_heading = rest.first().and_then(NamedColumns::of).is_some();
        let stands_apart = has_gap(count) || is_padded;
        stands_apart && (has_heading || has_columns && rest.iter().all(ListRow::is_split))
            || names_list(&top[0]) && (has_gap(count) || has_columns)
    };
    (1..=lone).find(is_title).unwrap_or(0)
}
