//! Naming the files of other software, so that none is drawn as art or run as a program.

use infer::MatcherType;

/// These are known by only two or three bytes, with which a picture or a program may start too.
const WEAKLY_MARKED: [&str; 14] = [
    "aac", "bc", "bmp", "der", "eot", "exe", "ico", "jxl", "mp3", "mpg", "obj", "ps", "swf", "ttf",
];

/// What a file is, such as "a PNG image", if it is of a well-known kind that is not text.
pub(crate) fn foreign_kind(name: &str, bytes: &[u8]) -> Option<String> {
    let found = infer::get(bytes)?;
    let start = &bytes[..bytes.len().min(64)];
    let may_be_ours = crate::text::has_ending(name, &["com", "cpm", "bin"]) || !start.contains(&0);
    if may_be_ours && WEAKLY_MARKED.contains(&found.extension()) {
        return None;
    }
    let label = match found.extension() {
        "jpg" => "JPEG".into(),
        "tif" => "TIFF".into(),
        "heif" => "HEIC".into(),
        "gz" => "gzip".into(),
        ending => ending.to_ascii_uppercase(),
    };
    let noun = match (found.matcher_type(), found.extension()) {
        (MatcherType::Text, _) => return None,
        (_, "exe") => return Some("a program for DOS or Windows".into()),
        (_, "elf" | "mach") => return Some("a program for a modern computer".into()),
        (_, "pdf" | "rtf" | "ps") | (MatcherType::Doc | MatcherType::Book, _) => "document",
        (_, "zip" | "rar" | "7z" | "tar" | "gz" | "bz2" | "xz" | "zst" | "cab" | "Z") => "archive",
        (MatcherType::Image, _) => "image",
        (MatcherType::Video, _) => "video",
        (MatcherType::Audio, _) => "sound file",
        (MatcherType::Font, _) => "font",
        _ => "file",
    };
    // A short label is read out letter by letter.
    let is_spelt = label.len() < 4 && !["RAR", "MOV", "FLV", "NES"].contains(&&*label);
    let starts_with_vowel = |vowels: &str| label.starts_with(|first| vowels.contains(first));
    let article = match starts_with_vowel(if is_spelt { "AEFHILMNORSX" } else { "AEIOX" }) {
        true => "an",
        false => "a",
    };
    Some(format!("{article} {label} {noun}"))
}
