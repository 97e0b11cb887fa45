//! What has been learned of the terminal, as the text of its description.

use crate::{
    Error, Result,
    hardware::terminal::{Action, Code, Description},
};
use std::fmt::Display;
use toml_edit::{Array, DocumentMut, Item, Value};

const HEADING: &str = "\
# Made by `glasstty terminal new`. After editing it, run `glasstty terminal check` on it.
# In a code, \\E is Esc, ^Z is Ctrl-Z, and {row+32} is one byte: the row, counted from 0, plus 32.
";
const NAMELESS: &str = "My terminal";

#[derive(Clone)]
pub(super) struct Findings {
    document: DocumentMut,
    /// Codes that a description implies, and that have not been seen to work.
    unproven: Vec<Action>,
    is_empty: bool,
}

impl Findings {
    pub fn new() -> Self {
        let text = format!("version = 1\nname = \"{NAMELESS}\"\n");
        let document = text.parse().expect("it is TOML");
        Self { document, unproven: vec![Action::Left, Action::LineFeed], is_empty: true }
    }

    /// Starts from a whole description.
    pub fn of(text: &str) -> Result<Self> {
        let document = text.parse().map_err(|cause: toml_edit::TomlError| {
            Error::failure(format!("its description cannot be read ({})", cause.message()))
        })?;
        Ok(Self { document, unproven: Vec::new(), is_empty: false })
    }

    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    pub fn name(&self) -> &str {
        self.document.get("name").and_then(Item::as_str).unwrap_or(NAMELESS)
    }

    pub fn set_name(&mut self, name: &str) {
        self.document["name"] = toml_edit::value(name);
    }

    /// `value` is written as in TOML.
    pub fn set(&mut self, key: &str, value: impl Display, comment: &str) {
        self.is_empty = false;
        self.document[key] = commented(key, value, comment);
    }

    pub fn set_in(&mut self, table: &str, key: &str, value: impl Display, comment: &str) {
        self.document.entry(table).or_insert(toml_edit::table())[key] =
            commented(key, value, comment);
    }

    pub fn set_code(&mut self, action: Action, code: &Code) {
        self.unproven.retain(|&other| other != action);
        self.set(action.key(), code.quoted(), action.words());
    }

    pub fn has(&self, action: Action) -> bool {
        self.document.contains_key(action.key())
    }

    pub fn text(&self) -> String {
        let mut document = self.document.clone();
        if !self.unproven.is_empty() {
            let keys = Array::from_iter(self.unproven.iter().map(|action| action.key()));
            document["never_send"] = commented("never_send", keys, "these were not seen to work");
        }
        format!("{HEADING}\n{document}")
    }

    pub fn description(&self) -> Result<Description> {
        Description::parse(&self.text())
    }

    /// A copy with a change, unless that would not load or would add a clash. The error says which.
    pub fn changed(&self, change: impl FnOnce(&mut Self)) -> std::result::Result<Self, String> {
        let mut changed = self.clone();
        change(&mut changed);
        // The user has no file in which to look a place up.
        let reason = |error: &Error| {
            let message = error.to_string();
            let message = message.split_once(": ").map_or(&message[..], |(_, rest)| rest);
            format!("That cannot be used: {}.", message.split("; ").next().unwrap_or_default())
        };
        let clashes = changed.description().map_err(|error| reason(&error))?.clashes();
        let clashes_before = || self.description().map_or(0, |before| before.clashes().len());
        match clashes.last() {
            Some(clash) if clashes.len() > clashes_before() => Err(reason(clash)),
            _ => Ok(changed),
        }
    }
}

fn commented(key: &str, value: impl Display, comment: &str) -> Item {
    const COMMENT_COLUMN: usize = 36;
    let text = value.to_string();
    let value: Value = text.parse().expect("the installer writes valid TOML");
    let gap = COMMENT_COLUMN.saturating_sub(key.len() + " = ".len() + text.chars().count()).max(2);
    let suffix = if comment.is_empty() { String::new() } else { format!("{:gap$}# {comment}", "") };
    Item::Value(value.decorated(" ", suffix))
}
