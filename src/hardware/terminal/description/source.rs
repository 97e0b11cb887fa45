//! The text of a description, and places in it for messages to point at.

use crate::{Error, Result, text};
use std::{borrow::Cow, sync::Arc};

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
