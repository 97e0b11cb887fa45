//! A description in the making: its lines, and then a text that is known to load.

use crate::{
    Result,
    hardware::terminal::{Action, Code, Description},
    text,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Table {
    Top,
    AttributeBits,
    Delays,
    DelaysPerRow,
    Keys,
}

const HEADINGS: [(Table, &str); 5] = [
    (Table::Top, ""),
    (Table::AttributeBits, "\n[attribute_bits]\n"),
    (Table::Delays, "\n[delays]\n"),
    (Table::DelaysPerRow, "\n[delays_per_row]\n"),
    (Table::Keys, "\n[keys]\n"),
];

/// One `key = value`.
pub(super) struct Line(Table, String);

impl Line {
    pub fn new(table: Table, key: &str, value: impl std::fmt::Display) -> Self {
        Self(table, format!("{key} = {value}"))
    }

    pub fn code(action: Action, code: &Code) -> Self {
        Self::new(Table::Top, action.key(), format_args!("'{code}'"))
    }

    pub fn text(key: &str, text: &str) -> Self {
        let escaped = text::inert(text).replace('\\', r"\\").replace('"', "\\\"");
        Self::new(Table::Top, key, format_args!("\"{escaped}\""))
    }
}

pub(super) struct Draft {
    comment: String,
    /// Lines that stand or fall together. The first group is what cannot be done without.
    groups: Vec<Vec<Line>>,
}

impl Draft {
    pub fn new(comment: &str, essentials: Vec<Line>) -> Self {
        let comment = comment.lines().map(|line| format!("# {}\n", text::inert(line))).collect();
        Self { comment, groups: vec![essentials] }
    }

    /// Adds lines that the description can do without. Earlier ones win a clash.
    pub fn offer(&mut self, lines: Vec<Line>) {
        self.groups.push(lines);
    }

    /// The text. Lines that would not load, or would clash, are kept in it as comments.
    pub fn finish(self) -> Result<String> {
        let clashes = |count: usize, kept: &[bool]| {
            Description::parse(&self.render(&kept[..count])).map(|whole| whole.clashes().len())
        };
        let mut kept = vec![true; self.groups.len()];
        let unavoidable = clashes(1, &kept)?;
        if clashes(kept.len(), &kept) != Ok(unavoidable) {
            for index in 1..kept.len() {
                kept[index] = clashes(index + 1, &kept).is_ok_and(|count| count <= unavoidable);
            }
        }
        Ok(self.render(&kept))
    }

    /// As many groups as `kept` has entries.
    fn render(&self, kept: &[bool]) -> String {
        let mut text = self.comment.clone();
        if kept.contains(&false) {
            text += "# Lines that are commented out clash with others, or cannot be modelled.\n";
        }
        text += "version = 1\n";
        for (table, mut heading) in HEADINGS {
            for (group, &kept) in self.groups.iter().zip(kept) {
                for Line(_, line) in group.iter().filter(|line| line.0 == table) {
                    text.extend([
                        std::mem::take(&mut heading),
                        if kept { "" } else { "# " },
                        line,
                        "\n",
                    ]);
                }
            }
        }
        text
    }
}
