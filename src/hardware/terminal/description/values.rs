//! One `key = value` of a description, and the kinds of value that it can be read as.

use super::source::{Place, Source};
use crate::{
    Error, Result,
    hardware::terminal::code::{Code, Field, Form, LONGEST_CODE, Piece},
    text,
};
use std::{ops::RangeInclusive, sync::Arc, time::Duration};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

/// The most codes for one key, and entries in one list or table. They bound the work of comparing.
const MOST_CODES: usize = 16;
const MOST_ENTRIES: usize = 200;
const LONGEST_DELAY_MS: f64 = 10_000.0;

/// The word in lower case, with `_` between its parts.
fn plain(word: &str) -> String {
    word.trim().to_lowercase().replace(['-', ' '], "_")
}

/// "did you mean ...?", or else `otherwise`.
pub(super) fn suggest<'a>(
    wrong: &str,
    names: impl IntoIterator<Item = &'a str>,
    otherwise: &str,
) -> String {
    match text::nearest(wrong, names).first() {
        Some(near) => format!("did you mean `{near}`?"),
        None => otherwise.to_owned(),
    }
}

#[derive(Clone)]
pub(super) struct Item<'a> {
    source: &'a Arc<Source>,
    /// The key in lower case.
    pub key: String,
    pub key_as_written: &'a str,
    key_offset: usize,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Item<'a> {
    /// The entries of a table, in the order they were written.
    pub fn all(source: &'a Arc<Source>, table: &'a DeTable<'a>) -> Vec<Self> {
        let item = |(key, value): (&'a Spanned<toml::de::DeString>, _)| Self {
            source,
            key: plain(key.get_ref()),
            key_as_written: key.get_ref(),
            key_offset: key.span().start,
            value,
        };
        let mut items: Vec<_> = table.iter().map(item).collect();
        items.sort_by_key(|item| item.key_offset);
        items
    }

    /// Refuses a key that differs from one of `earlier` only in its spelling.
    pub fn is_new(&self, earlier: &[Self]) -> Result<()> {
        if earlier.iter().any(|other| other.key == self.key) {
            return Err(self.key_error(format!("`{}` is given twice; remove one", self.key)));
        }
        Ok(())
    }

    pub fn place(&self) -> Place {
        Place::new(self.source, self.value.span().start)
    }

    pub fn error(&self, message: impl AsRef<str>) -> Error {
        self.place().error(message)
    }

    pub fn key_error(&self, message: impl AsRef<str>) -> Error {
        Place::new(self.source, self.key_offset).error(message)
    }

    pub fn expected(&self, what: &str, example: &str) -> Error {
        let key = self.key_as_written;
        self.error(format!("`{key}` takes {what}; write it like {key} = {example}"))
    }

    pub fn is_false(&self) -> bool {
        self.value.get_ref().as_bool() == Some(false)
    }

    pub fn flag(&self) -> Result<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.expected("true or false", "true"))
    }

    pub fn text(&self) -> Result<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| self.expected("text in quotes", "\"text\""))
    }

    fn integer(&self) -> Option<usize> {
        let integer = self.value.get_ref().as_integer()?;
        usize::from_str_radix(integer.as_str(), integer.radix()).ok()
    }

    pub fn number(&self, range: RangeInclusive<usize>, example: &str) -> Result<usize> {
        self.integer().filter(|number| range.contains(number)).ok_or_else(|| {
            self.expected(&format!("a number from {} to {}", range.start(), range.end()), example)
        })
    }

    pub fn milliseconds(&self) -> Result<Duration> {
        let fraction = || self.value.get_ref().as_float()?.as_str().parse().ok();
        (self.integer().map(|whole| whole as f64).or_else(fraction))
            .filter(|ms| (0.0..=LONGEST_DELAY_MS).contains(ms))
            .map(|ms| Duration::from_micros((ms * 1000.0).round() as u64))
            .ok_or_else(|| self.expected("milliseconds, from 0 to 10000", "20"))
    }

    /// One of some words, in any letter case.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let word = plain(self.value.get_ref().as_str().unwrap_or_default());
        let names = || choices.iter().map(|(name, _)| *name);
        choices.iter().find(|(name, _)| *name == word).map(|(_, value)| *value).ok_or_else(|| {
            let key = self.key_as_written;
            if choices.len() > 16 {
                let remedy = suggest(&word, names(), "name a code, such as \"insert_line\"");
                return self.error(format!("`{key}` cannot hold `{word}`; {remedy}"));
            }
            let all: Vec<_> = names().map(|name| format!("\"{name}\"")).collect();
            self.error(format!("`{key}` cannot be that; write one of {}", all.join(", ")))
        })
    }

    pub fn list(&self) -> Result<Vec<Self>> {
        let list = self.value.get_ref().as_array();
        let list = list.ok_or_else(|| self.expected("a list", "[\"one\", \"two\"]"))?;
        self.at_most(MOST_ENTRIES, list.iter().map(|value| self.holding(value)).collect())
    }

    pub fn table(&self) -> Result<Vec<Self>> {
        let table = self.value.get_ref().as_table().ok_or_else(|| {
            self.error(format!("`{0}` is a table; write [{0}], with its entries below", self.key))
        })?;
        self.at_most(MOST_ENTRIES, Self::all(self.source, table))
    }

    fn holding(&self, value: &'a Spanned<DeValue<'a>>) -> Self {
        Self { value, ..self.clone() }
    }

    fn at_most<T>(&self, most: usize, entries: Vec<T>) -> Result<Vec<T>> {
        if entries.len() > most {
            return Err(self.error(format!("`{}` holds at most {most}; remove some", self.key)));
        }
        Ok(entries)
    }

    /// One code: notation in quotes, or a list of bytes.
    pub fn code(&self) -> Result<Code> {
        match self.value.get_ref() {
            DeValue::String(notation) => self.notation(notation, self.value.span().start),
            DeValue::Array(bytes) => {
                let byte = |value| {
                    let item = self.holding(value);
                    item.integer().and_then(|number| u8::try_from(number).ok()).ok_or_else(|| {
                        item.error("a byte is a number from 0 to 255; write it like 27 or 0x1B")
                    })
                };
                let bytes = bytes.iter().map(byte).collect::<Result<_>>()?;
                Ok(Code::from_bytes(&self.at_most(LONGEST_CODE, bytes)?))
            }
            _ => Err(self
                .expected("a code in single quotes or a list of bytes", r"'\EK' or [0x1B, 0x4B]")),
        }
    }

    /// The key itself, read as a code.
    pub fn key_code(&self) -> Result<Code> {
        self.notation(self.key_as_written, self.key_offset)
    }

    fn notation(&self, notation: &str, quote: usize) -> Result<Code> {
        Code::parse(notation).map_err(|mistake| {
            // The characters before a mistake are ASCII, and stand in the file as they are
            // unless TOML's own escapes were used.
            let as_written =
                self.source.text.get(quote + 1..).is_some_and(|rest| rest.starts_with(notation));
            Place::new(self.source, quote + if as_written { 1 + mistake.at } else { 0 })
                .error(mistake.message)
        })
    }

    /// One code, a list of codes, or `false` for none. Each must pass `check`.
    pub fn codes(
        &self,
        check: impl Fn(&Code) -> std::result::Result<(), String>,
    ) -> Result<Vec<Code>> {
        let items = match self.value.get_ref() {
            DeValue::Boolean(false) => Vec::new(),
            DeValue::Array(list) if !list.iter().any(|value| value.get_ref().is_integer()) => {
                self.list()?
            }
            _ => vec![self.clone()],
        };
        let items =
            self.at_most(if self.key == "ignore" { MOST_ENTRIES } else { MOST_CODES }, items)?;
        let read = |item: &Self| {
            let code = item.code()?;
            if code.pieces().is_empty() {
                return Err(
                    item.error(format!("`{}` is empty; give its bytes, or write false", self.key))
                );
            }
            check(&code).map_err(|message| item.error(message))?;
            Ok(code)
        };
        items.iter().map(read).collect()
    }
}

/// Refuses a code that lacks one of `fields`, has another, or could not be read back.
pub(super) fn check_fields(
    key: &str,
    code: &Code,
    fields: &[Field],
    text_allowed: bool,
) -> std::result::Result<(), String> {
    if let Some(missing) = fields.iter().find(|&&field| !code.has(field)) {
        let name = missing.name();
        return Err(format!(
            "`{key}` has no {{{name}}}; put it where the terminal expects it, \
             like {{{name}+32}} for one byte or {{{name}+1:d}} for digits"
        ));
    }
    let pieces = code.pieces();
    let is_byte = |piece: &Piece| matches!(piece, Piece::Byte(_));
    if !pieces.first().is_some_and(is_byte) {
        return Err(format!(
            r"`{key}` could not be told from text; start it with a fixed byte, such as \E"
        ));
    }
    for (index, piece) in pieces.iter().enumerate() {
        match (*piece, pieces.get(index + 1)) {
            (Piece::Number { field, .. }, _) if !fields.contains(&field) => {
                return Err(format!("`{key}` has no use for {{{}}}; remove it", field.name()));
            }
            (Piece::Number { field, form: Form::Decimal, .. }, next) if !matches!(next, Some(Piece::Byte(byte)) if !byte.is_ascii_digit()) =>
            {
                return Err(format!(
                    "nothing shows where the digits of {{{0}}} end; add the byte that follows \
                     them, or fix their number, like {{{0}:2d}}",
                    field.name()
                ));
            }
            (Piece::Numbers, _) if !matches!(key, "ansi_attributes" | "ignore") => {
                return Err(format!("`{key}` has no use for {{numbers}}; remove it"));
            }
            (Piece::Numbers, next) if !matches!(next, Some(Piece::Byte(_) | Piece::Any(..))) => {
                return Err(
                    r"{numbers} needs a byte after it; write it like '\E[{numbers}m'".into()
                );
            }
            (Piece::Text, _) if !text_allowed => {
                return Err(format!("`{key}` has no use for {{text}}; remove it"));
            }
            (Piece::Text, next) if next.is_none() || !pieces[index + 1..].iter().all(is_byte) => {
                return Err("{text} runs up to fixed bytes; write it like {text}^M".into());
            }
            _ => {}
        }
    }
    Ok(())
}
