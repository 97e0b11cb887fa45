//! Text that people write and read: decoding edited files, quoting safely, breaking lines,
//! suggesting names.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes a file as editors save them: UTF-8 or UTF-16 with or without a BOM, else Windows-1252.
/// Every kind of line end becomes LF, and a final Ctrl-Z goes.
pub(crate) fn decode(bytes: &[u8]) -> String {
    // Two statements, so that no more than two copies of a large file exist at once.
    let text = encoding_of(bytes).decode(bytes).0.trim_end_matches('\x1a').replace("\r\n", "\n");
    text.replace('\r', "\n")
}

/// The encoding that [`decode`] reads a file in.
pub(crate) fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return encoding;
    }
    // Mostly-ASCII text in UTF-16 has a zero in one half of nearly every pair.
    let sample = &bytes[..bytes.len().min(512)];
    let mostly_zero = |half: usize| {
        let zeros = sample.chunks_exact(2).filter(|pair| pair[half] == 0 && pair[1 - half] != 0);
        zeros.count() * 4 > sample.len()
    };
    if mostly_zero(1) {
        UTF_16LE
    } else if mostly_zero(0) {
        UTF_16BE
    } else if std::str::from_utf8(bytes).is_ok() {
        encoding_rs::UTF_8
    } else {
        WINDOWS_1252
    }
}

/// Replaces every control code with a visible character, so that no terminal acts on it.
pub(crate) fn inert(text: &str) -> String {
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

/// Like [`inert`], but keeps line feeds.
pub(crate) fn inert_lines(text: &str) -> String {
    text.split('\n').map(inert).collect::<Vec<_>>().join("\n")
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
pub(crate) fn counted(count: impl std::fmt::Display, unit: &str) -> String {
    let count = count.to_string();
    format!("{count} {unit}{}", if count == "1" { "" } else { "s" })
}

/// The word must be in lower case.
pub(crate) fn yes_or_no(word: &str) -> Option<bool> {
    match word {
        "y" | "yes" | "true" | "on" | "1" => Some(true),
        "n" | "no" | "false" | "off" | "0" => Some(false),
        _ => None,
    }
}

/// What becomes of a word that is wider than a line, such as a file's path.
#[derive(Clone, Copy)]
pub(crate) enum LongWords {
    Cut,
    Keep,
}

/// Breaks at spaces where it can. A line that fits is left exactly as it is.
pub(crate) fn wrap(line: &str, width: usize, long_words: LongWords) -> Vec<&str> {
    let (mut pieces, mut rest) = (Vec::new(), line.trim_end());
    while let Some((edge, beyond)) = rest.char_indices().nth(width.max(1)) {
        let space = if beyond == ' ' { Some(edge) } else { rest[..edge].rfind(' ') };
        let end = match (space, long_words) {
            (Some(space @ 1..), _) => space,
            (_, LongWords::Cut) => edge,
            (_, LongWords::Keep) => match rest[edge..].find(' ') {
                Some(beyond) => edge + beyond,
                None => break,
            },
        };
        let (piece, after) = rest.split_at(end);
        pieces.push(piece.trim_end());
        rest = after.trim_start();
    }
    pieces.push(rest);
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_reads_the_same() {
        let little: Vec<u8> = "café\r\nau lait".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = "café\nau lait".encode_utf16().flat_map(u16::to_be_bytes).collect();
        for saved in [
            "café\nau lait".as_bytes(),
            "\u{feff}café\r\nau lait\x1a".as_bytes(),
            b"caf\xe9\rau lait",
            &[&[0xff, 0xfe], &little[..]].concat(),
            &little,
            &big,
        ] {
            assert_eq!(decode(saved), "café\nau lait", "{saved:?}");
        }
    }

    #[test]
    fn control_codes_become_visible() {
        assert_eq!(inert("a\x1b[2J\n\u{9b}\x7f"), "a^[[2J^J?^?");
        assert_eq!(inert_lines("a\x07\nb"), "a^G\nb");
    }

    #[test]
    fn suggests_close_names_only() {
        assert_eq!(nearest("TVI952", ["adm31", "tvi925", "wy50"]), ["tvi925"]);
        assert!(nearest("zzz", ["adm31"]).is_empty());
    }

    #[test]
    fn breaks_at_spaces_and_cuts_only_what_cannot_fit() {
        assert_eq!(wrap("a bcdefg h ijklm", 3, LongWords::Keep), ["a", "bcdefg", "h", "ijklm"]);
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
