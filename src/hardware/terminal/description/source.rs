//! The text of a description, and places in it for messages to point at.

use crate::{Error, Result, text};
use std::{borrow::Cow, ops::Range, sync::Arc};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

/// The most bytes in a description's file.
pub(crate) const LARGEST_DESCRIPTION: usize = 1 << 20;

/// A description's text, and where it came from.
#[derive(Debug)]
pub(crate) struct Source {
    /// A path, or the name of a built-in. Messages quote it, and a `base` cycle is found by it.
    pub origin: String,
    pub text: Cow<'static, str>,
}

impl Source {
    /// Decodes a description's file.
    pub fn new(origin: impl Into<String>, bytes: &[u8]) -> Result<Self> {
        let origin = origin.into();
        if bytes.len() > LARGEST_DESCRIPTION {
            return Err(Error::failure(format!(
                "{origin} is larger than 1 MiB, the limit for a terminal description; \
                 check that it is the right file"
            )));
        }
        let text = text::decode_file(bytes, &origin, text::without_toml_comment)?;
        // Text pasted from a web page or a word processor is spaced with no-break spaces.
        Ok(Self { origin, text: text.replace('\u{a0}', " ").into() })
    }
}

/// Where something was written. Places do not count when descriptions are compared.
#[derive(Clone, Debug, Default)]
pub(super) struct Place(Option<(Arc<Source>, usize)>);

impl PartialEq for Place {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Place {
    pub fn new(source: &Arc<Source>, offset: usize) -> Self {
        Self(Some((source.clone(), offset)))
    }

    /// Orders places so that the one a user most likely has to mend is the greatest.
    pub fn blame(&self) -> Option<(bool, usize)> {
        self.0.as_ref().map(|(source, offset)| (matches!(source.text, Cow::Owned(_)), *offset))
    }

    /// The strings of the value that starts here: the value itself, or the items of its list.
    pub fn strings(&self) -> Vec<WrittenString> {
        let Some((source, offset)) = &self.0 else { return Vec::new() };
        let Ok(table) = DeTable::parse(&source.text) else { return Vec::new() };
        let mut values: Vec<&Spanned<DeValue>> = table.get_ref().values().collect();
        let tables = values.iter().filter_map(|value| value.get_ref().as_table());
        values.extend(Vec::from_iter(tables.flat_map(|table| table.values())));
        let Some(value) = values.into_iter().find(|value| value.span().start == *offset) else {
            return Vec::new();
        };
        let items = value.get_ref().as_array().map_or(std::slice::from_ref(value), |list| list);
        let written = |item: &Spanned<DeValue>| {
            let text = item.get_ref().as_str()?.to_owned();
            Some(WrittenString { text, source: source.clone(), span: item.span() })
        };
        items.iter().filter_map(written).collect()
    }

    /// A failure here. The message names the cause and the remedy.
    pub fn error(&self, message: impl AsRef<str>) -> Error {
        let message = message.as_ref();
        // A message may quote its file, and the file may be one long line of anything.
        let message = match message.char_indices().nth(600) {
            Some((cut, _)) => {
                let tail = message.floor_char_boundary(message.len() - 200).max(cut);
                format!("{}...{}", &message[..message.floor_char_boundary(200)], &message[tail..])
            }
            None => message.to_owned(),
        };
        let Some((source, offset)) = &self.0 else { return Error::failure(message) };
        let before = &source.text[..source.text.floor_char_boundary(*offset)];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&character| character != '\n').count() + 1;
        let message = text::printable(&message);
        Error::failure(format!("{}, line {line}, column {column}: {message}", source.origin))
    }
}

/// A string in a description's text.
pub(super) struct WrittenString {
    pub text: String,
    source: Arc<Source>,
    /// It includes the quotes.
    span: Range<usize>,
}

impl WrittenString {
    pub fn place(&self) -> Place {
        Place::new(&self.source, self.span.start)
    }

    /// Its line, with another value in its place and no comment.
    pub fn line_with(&self, value: &str) -> String {
        const MOST_QUOTED: usize = 100;
        let (before, after) =
            (&self.source.text[..self.span.start], &self.source.text[self.span.end..]);
        let before = before.rsplit('\n').next().unwrap_or_default().trim_start();
        let after = text::without_toml_comment(after.lines().next().unwrap_or_default()).trim_end();
        if before.len() + after.len() > MOST_QUOTED {
            return value.into();
        }
        text::printable(&format!("{before}{value}{after}"))
    }
}
