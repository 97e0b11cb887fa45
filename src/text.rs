//! Text that people write and read: decoding edited files, quoting safely, suggesting names.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes a file as editors save them: UTF-8 or UTF-16 with or without a BOM, else Windows-1252.
/// Every kind of line end becomes LF, and a final Ctrl-Z goes.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let (encoding, body) = match Encoding::for_bom(bytes) {
        Some((encoding, mark)) => (encoding, &bytes[mark..]),
        None => (guess_encoding(bytes), bytes),
    };
    let text = encoding.decode_without_bom_handling(body).0;
    text.trim_end_matches('\x1a').replace("\r\n", "\n").replace('\r', "\n")
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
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
}
