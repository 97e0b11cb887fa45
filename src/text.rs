//! Text that people write and read: decoding edited files, quoting safely, breaking lines,
//! suggesting names.

use crate::{Error, Result};
use encoding_rs::{Encoding, UTF_8};
use std::fmt::Display;
use toml_parser::lexer::TokenKind;

/// Decodes UTF-8, or the encoding that a byte order mark names. Invalid bytes become U+FFFD, every
/// kind of line end becomes LF, and a final Ctrl-Z goes.
#[cfg_attr(not(feature = "machine"), allow(dead_code))]
pub(crate) fn decode(bytes: &[u8]) -> String {
    DecodedFile::new(bytes, UTF_8).text
}

/// Like [`decode`], but refuses the file as [`DecodedFile::checked`] does.
pub(crate) fn decode_file(
    bytes: &[u8],
    name: impl Display,
    without_comment: fn(&str) -> &str,
) -> Result<String> {
    DecodedFile::new(bytes, UTF_8).checked(name, without_comment)
}

/// A file's text, before it is checked for invalid bytes.
pub(crate) struct DecodedFile {
    pub text: String,
    encoding: &'static Encoding,
    has_invalid_bytes: bool,
}

impl DecodedFile {
    /// A byte order mark wins over `encoding`.
    pub fn new(bytes: &[u8], encoding: &'static Encoding) -> Self {
        let (raw, encoding, has_invalid_bytes) = encoding.decode(bytes);
        let text = raw.trim_end_matches('\x1a').replace("\r\n", "\n");
        // No more than two copies of a large file exist at once.
        drop(raw);
        Self { text: text.replace('\r', "\n"), encoding, has_invalid_bytes }
    }

    /// Refuses invalid bytes, unless they are in comments. A zero byte is invalid too: UTF-16 that
    /// lacks its byte order mark would otherwise pass for UTF-8.
    pub fn checked(self, name: impl Display, without_comment: fn(&str) -> &str) -> Result<String> {
        let invalid: &[char] = if self.has_invalid_bytes { &['\0', '\u{fffd}'] } else { &['\0'] };
        let is_invalid =
            |line: &str| line.contains(invalid) && without_comment(line).contains(invalid);
        let Some(index) = self.text.lines().position(is_invalid) else { return Ok(self.text) };
        let (line, encoding) = (index + 1, self.encoding.name());
        Err(Error::failure(format!(
            "{name}, line {line}: this is not {encoding} text; {SAVE_AS_UTF_8}"
        )))
    }
}

/// The remedy for a file in another encoding.
pub(crate) const SAVE_AS_UTF_8: &str = "save the file again, choosing UTF-8 as its encoding";

pub(crate) fn without_toml_comment(line: &str) -> &str {
    let comment = toml_parser::Source::new(line).lex().find(|it| it.kind() == TokenKind::Comment);
    comment.map_or(line, |comment| &line[..comment.span().start()])
}

/// The bytes for an edited text that was decoded from `old`. It keeps the old line ends and
/// UTF-8's byte order mark. Each U+FFFD turns back into the bytes that it stood for, so the edit must
/// keep those in order.
#[cfg_attr(not(feature = "machine"), allow(dead_code))]
pub(crate) fn encode_edited(edited: &str, old: &[u8]) -> Vec<u8> {
    let mark = if old.starts_with("\u{feff}".as_bytes()) { "\u{feff}" } else { "" };
    let edited =
        mark.to_owned() + &edited.replace('\n', if old.contains(&b'\r') { "\r\n" } else { "\n" });
    let mut originals = old.utf8_chunks().flat_map(|chunk| {
        let written_out = chunk.valid().matches('\u{fffd}').map(str::as_bytes);
        written_out.chain([chunk.invalid()]).filter(|bytes| !bytes.is_empty())
    });
    let mut pieces = edited.split('\u{fffd}').map(str::as_bytes);
    let mut bytes = pieces.next().unwrap_or_default().to_vec();
    for piece in pieces {
        bytes.extend([originals.next().unwrap_or("\u{fffd}".as_bytes()), piece].concat());
    }
    bytes
}

/// Replaces every control code with a visible character, so that no terminal acts on it.
pub(crate) fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\0'..='\x1f' | '\x7f' => safe.extend(['^', (character as u8 ^ 0x40) as char]),
            _ if character.is_control() => safe.push('?'),
            _ => safe.push(character),
        }
    }
    safe
}

/// Like [`printable`], but keeps line feeds.
pub(crate) fn printable_lines(text: &str) -> String {
    text.split('\n').map(printable).collect::<Vec<_>>().join("\n")
}

/// Up to three of `names` that `wrong` may have meant, the likeliest first.
pub(crate) fn nearest<'a>(wrong: &str, names: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let wrong: String = wrong.chars().take(64).flat_map(char::to_lowercase).collect();
    let likeness = |name: &str| strsim::jaro_winkler(&wrong, &name.to_lowercase());
    let mut ranked: Vec<_> = names.into_iter().map(|name| (likeness(name), name)).collect();
    ranked.retain(|(score, _)| *score > 0.7);
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.into_iter().take(3).map(|(_, name)| name).collect()
}

/// A number with its unit: "1 point", "2 points".
#[cfg_attr(not(feature = "machine"), allow(dead_code))]
pub(crate) fn counted(count: impl Display, unit: &str) -> String {
    let count = count.to_string();
    format!("{count} {unit}{}", if count == "1" { "" } else { "s" })
}

/// Whether a file's name ends in a dot and one of these, in any case.
#[cfg(feature = "programs")]
pub(crate) fn has_ending(name: &str, endings: &[&str]) -> bool {
    let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
    endings.iter().any(|known| known.eq_ignore_ascii_case(ending))
}

/// The end of a path, which tells the most, if all of it does not fit.
#[cfg(feature = "programs")]
pub(crate) fn end_of_name(name: &str, width: usize) -> String {
    match name.chars().count().checked_sub(width) {
        Some(excess @ 1..) => "«".chars().chain(name.chars().skip(excess + 1)).collect(),
        _ => name.into(),
    }
}

/// The word must be in lower case.
#[cfg_attr(not(feature = "machine"), allow(dead_code))]
pub(crate) fn yes_or_no(word: &str) -> Option<bool> {
    match word {
        "y" | "yes" | "true" | "on" | "1" => Some(true),
        "n" | "no" | "false" | "off" | "0" => Some(false),
        _ => None,
    }
}

/// What becomes of a word that is wider than a line, such as a file's path.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(feature = "programs"), allow(dead_code))]
pub(crate) enum LongWords {
    Cut,
    Keep,
    /// As `Keep`, but any word may break after a hyphen.
    BreakAtHyphens,
}

/// Breaks at spaces where it can. A line that fits is left exactly as it is.
#[cfg_attr(not(feature = "machine"), allow(dead_code))]
pub(crate) fn wrap(line: &str, width: usize, long_words: LongWords) -> Vec<&str> {
    let (mut pieces, mut rest) = (Vec::new(), line.trim_end());
    let breaks: &[char] =
        if long_words == LongWords::BreakAtHyphens { &[' ', '-'] } else { &[' '] };
    while let Some((edge, beyond)) = rest.char_indices().nth(width.max(1)) {
        let last_break = if beyond == ' ' { Some(edge) } else { rest[..edge].rfind(breaks) };
        let end = match (last_break, long_words) {
            (Some(at), _) if at > 0 || !rest.starts_with(' ') => at + 1,
            (_, LongWords::Cut) => edge,
            _ => match rest[edge..].find(breaks).map(|at| edge + at + 1) {
                Some(end) if end < rest.len() => end,
                _ => break,
            },
        };
        let (piece, after) = rest.split_at(end);
        pieces.push(piece.trim_end());
        rest = after.trim_start();
    }
    pieces.push(rest);
    pieces
}

/// The text with its first letter in upper case, if that is ASCII.
#[cfg(feature = "programs")]
pub(crate) fn capitalised(text: &str) -> String {
    let mut text = text.to_owned();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_reads_the_same() {
        let little: Vec<u8> = "café\r\nau lait".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> =
            "\u{feff}café\nau lait".encode_utf16().flat_map(u16::to_be_bytes).collect();
        for saved in [
            "café\rau lait".as_bytes(),
            "\u{feff}café\r\nau lait\x1a".as_bytes(),
            &[&[0xff, 0xfe], &little[..]].concat(),
            &big,
        ] {
            assert_eq!(decode(saved), "café\nau lait", "{saved:?}");
        }
    }

    #[test]
    fn invalid_bytes_are_refused_outside_comments() {
        let read = |bytes: &[u8]| decode_file(bytes, "a.toml", without_toml_comment);
        assert!(read(b"# \xe9\na = '#' # \xe9").is_ok());
        assert!(read("a = '\u{fffd}'".as_bytes()).is_ok());
        for bytes in [&b"# \xe9\ra = '# \xe9'"[..], b"\r\na = \"\\\"#\xe9\"", b"#\0\n\0a\0"] {
            let message = read(bytes).unwrap_err().to_string();
            assert!(
                message.starts_with("a.toml, line 2: this is not UTF-8 text; save"),
                "{message}"
            );
        }
    }

    #[test]
    fn an_edit_keeps_the_bytes_that_were_invalid() {
        let old = b"# \xe9\xf0\x9f \xef\xbf\xbd\r\na = 1 # \xff\r\n";
        let new = b"# \xe9\xf0\x9f \xef\xbf\xbd\r\na = 22 # \xff\r\n";
        assert_eq!(encode_edited(&decode(old).replace('1', "22"), old), new);
    }

    #[test]
    fn control_codes_become_visible() {
        assert_eq!(printable("a\x1b[2J\n\u{9b}\x7f"), "a^[[2J^J?^?");
        assert_eq!(printable_lines("a\x07\nb"), "a^G\nb");
    }

    #[test]
    fn suggests_close_names_only() {
        assert_eq!(nearest("TVI952", ["adm31", "tvi925", "wy50"]), ["tvi925"]);
        assert!(nearest("zzz", ["adm31"]).is_empty());
    }

    #[test]
    fn breaks_at_spaces_and_cuts_only_what_cannot_fit() {
        assert_eq!(wrap("a bcdefg h ijklm", 3, LongWords::Keep), ["a", "bcdefg", "h", "ijklm"]);
        assert_eq!(
            wrap("a b-c defg-h-", 4, LongWords::BreakAtHyphens),
            ["a b-", "c", "defg-", "h-"]
        );
        let wrap = |line, width| wrap(line, width, LongWords::Cut);
        assert_eq!(wrap("  a  b", 6), ["  a  b"]);
        assert_eq!(wrap("one two three", 7), ["one two", "three"]);
        assert_eq!(wrap("one two.  three", 6), ["one", "two.", "three"]);
        assert_eq!(wrap("a ééééééé", 3), ["a", "ééé", "ééé", "é"]);
        assert_eq!(wrap("", 3), [""]);
        assert_eq!(wrap("a éééééé", 4), ["a", "éééé", "éé"]);
        assert_eq!(wrap("", 4), [""]);
    }
}
