//! A description in the making: its lines, and then a text that is known to load.

use crate::{
    Result,
    hardware::terminal::{Action, Code, Description},
    text,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DraftTable {
    Top,
    AttributeBits,
    Delays,
    DelaysPerRow,
    Keys,
}

const HEADINGS: [(DraftTable, &str); 5] = [
    (DraftTable::Top, ""),
    (DraftTable::AttributeBits, "\n[attribute_bits]\n"),
    (DraftTable::Delays, "\n[delays]\n"),
    (DraftTable::DelaysPerRow, "\n[delays_per_row]\n"),
    (DraftTable::Keys, "\n[keys]\n"),
];

/// One `key = value`.
pub(super) struct DraftLine(DraftTable, String);

impl DraftLine {
    pub fn new(table: DraftTable, key: &str, value: impl std::fmt::Display) -> Self {
        Self(table, format!("{key} = {value}"))
    }

    pub fn code(action: Action, code: &Code) -> Self {
        Self::new(DraftTable::Top, action.key(), format_args!("'{code}'"))
    }

    pub fn text(key: &str, text: &str) -> Self {
        let escaped = text::inert(text).replace('\\', r"\\").replace('"', "\\\"");
        Self::new(DraftTable::Top, key, format_args!("\"{escaped}\""))
    }
}

pub(super) struct Draft {
    comment: String,
    /// Lines that stand or fall together. The first group is what cannot be done without.
    groups: Vec<Vec<DraftLine>>,
}

impl Draft {
    pub fn new(comment: &str, essentials: Vec<DraftLine>) -> Self {
        let comment = comment.lines().map(|line| format!("# {}\n", text::inert(line))).collect();
        Self { comment, groups: vec![essentials] }
    }

    /// Adds lines that the description can do without. Earlier ones win a clash.
    pub fn offer(&mut self, lines: Vec<DraftLine>) {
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
                for DraftLine(_, line) in group.iter().filter(|line| line.0 == table) {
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
