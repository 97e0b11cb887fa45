//! A description in the making: its lines, and then a text that is known to load.

use crate::{
    Result,
    hardware::terminal::{Action, Code, Description},
    text,
};
use std::{collections::BTreeSet, fmt::Display};

/// The width to which lists are filled.
const LINE_WIDTH: usize = 100;

/// Where a line goes in the description.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DraftTable {
    Top,
    /// An item of the list `never_send`.
    NeverSend,
    /// An item of the list `ignore`.
    Ignore,
    AttributeBits,
    Delays,
    DelaysPerRow,
    Keys,
}

const LISTS: [(DraftTable, &str); 2] =
    [(DraftTable::NeverSend, "never_send"), (DraftTable::Ignore, "ignore")];

const TABLES: [(DraftTable, &str); 4] = [
    (DraftTable::AttributeBits, "\n[attribute_bits]\n"),
    (DraftTable::Delays, "\n[delays]\n"),
    (DraftTable::DelaysPerRow, "\n[delays_per_row]\n"),
    (DraftTable::Keys, "\n[keys]\n"),
];

/// One `key = value`, or one item of a list.
#[derive(Clone)]
pub(super) struct DraftLine {
    table: DraftTable,
    text: String,
    /// The names of the source's capabilities that this line stands for.
    sources: Vec<String>,
}

impl DraftLine {
    pub fn new(table: DraftTable, key: &str, value: impl Display) -> Self {
        Self { table, text: format!("{key} = {value}"), sources: Vec::new() }
    }

    pub fn code(action: Action, code: &Code) -> Self {
        Self::new(DraftTable::Top, action.key(), code.quoted())
    }

    pub fn text(key: &str, text: &str) -> Self {
        let escaped = text::printable(text).replace('\\', r"\\").replace('"', "\\\"");
        Self::new(DraftTable::Top, key, format_args!("\"{escaped}\""))
    }

    pub fn never_send(action: Action) -> Self {
        let text = format!("\"{}\"", action.key());
        Self { table: DraftTable::NeverSend, text, sources: Vec::new() }
    }

    pub fn ignore(code: &Code) -> Self {
        Self { table: DraftTable::Ignore, text: code.quoted(), sources: Vec::new() }
    }

    pub fn standing_for(mut self, names: &[&str]) -> Self {
        self.sources.extend(names.iter().map(|&name| name.into()));
        self
    }
}

/// Lines that stand or fall together.
#[derive(Clone)]
struct LineGroup {
    lines: Vec<DraftLine>,
    kept: bool,
}

#[derive(Clone)]
pub(super) struct Draft {
    comment: String,
    /// The names of everything in the source. Those that no line stands for are listed.
    pub sources: BTreeSet<String>,
    /// The first group holds the lines that are required.
    groups: Vec<LineGroup>,
}

impl Draft {
    pub fn new(comment: &str, essentials: Vec<DraftLine>) -> Self {
        let comment =
            comment.lines().map(|line| format!("# {}\n", text::printable(line))).collect();
        let groups = vec![LineGroup { lines: essentials, kept: true }];
        Self { comment, sources: BTreeSet::new(), groups }
    }

    /// Adds optional lines. If two clash, the earlier one stays.
    pub fn offer(&mut self, lines: Vec<DraftLine>) {
        self.groups.push(LineGroup { lines, kept: true });
    }

    /// Adds lines that are known to load and to clash with nothing.
    pub fn require(&mut self, lines: impl IntoIterator<Item = DraftLine>) {
        self.groups[0].lines.extend(lines);
    }

    /// Turns lines that would not load, or would clash, into comments.
    pub fn settle(&mut self) -> Result<Description> {
        let clashes = |groups: &[LineGroup]| {
            Description::parse(&render(groups)).map(|whole| whole.clashes().len())
        };
        let unavoidable = clashes(&self.groups[..1])?;
        if clashes(&self.groups) != Ok(unavoidable) {
            for index in 1..self.groups.len() {
                let count = clashes(&self.groups[..=index]);
                self.groups[index].kept = count.is_ok_and(|count| count <= unavoidable);
            }
        }
        self.description()
    }

    pub fn description(&self) -> Result<Description> {
        Description::parse(&render(&self.groups))
    }

    pub fn text(&self) -> String {
        let mut text = self.comment.clone();
        let used: BTreeSet<_> = kept_lines(&self.groups).flat_map(|line| &line.sources).collect();
        let left_out = self.sources.iter().filter(|name| !used.contains(name));
        let left_out: Vec<_> = left_out.map(|name| text::printable(name)).collect();
        if !left_out.is_empty() {
            text += "# These capabilities are left out:\n";
            text += &fill("#   ", &left_out);
        }
        if self.groups.iter().any(|group| !group.kept) {
            text += "# Lines that are commented out clash with others, or cannot be modelled.\n";
        }
        text + &render(&self.groups)
    }
}

fn kept_lines(groups: &[LineGroup]) -> impl Iterator<Item = &DraftLine> {
    groups.iter().filter(|group| group.kept).flat_map(|group| &group.lines)
}

fn render(groups: &[LineGroup]) -> String {
    let lines_of = |table| -> String {
        let lines =
            groups.iter().flat_map(|group| group.lines.iter().map(|line| (group.kept, line)));
        let lines = lines.filter(|(_, line)| line.table == table);
        lines.flat_map(|(kept, line)| [if kept { "" } else { "# " }, &line.text, "\n"]).collect()
    };
    let mut text = format!("version = 1\n{}", lines_of(DraftTable::Top));
    for (list, key) in LISTS {
        let items = kept_lines(groups).filter(|line| line.table == list);
        let items: Vec<_> = items.map(|line| line.text.clone()).collect();
        if !items.is_empty() {
            text += &format!("{key} = [\n{}]\n", fill("    ", &items));
        }
    }
    for (table, heading) in TABLES {
        let lines = lines_of(table);
        if !lines.is_empty() {
            text.extend([heading, &lines]);
        }
    }
    text
}

/// Items with commas between them, in as many lines as they need.
fn fill(indent: &str, items: &[String]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.len() + item.len() + ", ,".len() <= LINE_WIDTH => {
                line.extend([", ", item])
            }
            _ => lines.push(format!("{indent}{item}")),
        }
    }
    lines.join(",\n") + "\n"
}
