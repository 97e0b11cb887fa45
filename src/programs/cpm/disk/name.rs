//! Drive letters, and file names of eight and three characters.

use std::{ffi::OsStr, fmt, str::FromStr};

/// One of the drives A to P.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct DriveLetter(u8);

impl DriveLetter {
    pub const A: Self = Self(0);
    pub const B: Self = Self(1);

    /// A is 0.
    pub fn from_number(number: u8) -> Option<Self> {
        (number < 16).then_some(Self(number))
    }

    /// The drive before a colon, if there is one, and the rest of the text.
    pub fn split_off(text: &str) -> (Option<Self>, &str) {
        let prefix =
            text.split_once(':').and_then(|(letter, rest)| Some((letter.parse().ok()?, rest)));
        prefix.map_or((None, text), |(drive, rest)| (Some(drive), rest))
    }

    pub fn number(self) -> u8 {
        self.0
    }

    /// Its place in the BDOS's sets of drives.
    pub(super) fn bit(self) -> u16 {
        1 << self.0
    }
}

impl FromStr for DriveLetter {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_ascii_uppercase().as_bytes() {
            &[letter @ b'A'..=b'P'] => Ok(Self(letter - b'A')),
            _ => Err("the drives are A to P"),
        }
    }
}

impl fmt::Display for DriveLetter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", char::from(b'A' + self.0))
    }
}

const STEM: usize = 8;
pub(super) const NAME_LENGTH: usize = 11;
/// In a pattern, it stands for any character.
pub(super) const WILDCARD: u8 = b'?';
/// Characters that mean something in a path on some host.
const FORBIDDEN: &[u8] = br#"/\:*?"<>|."#;

/// A name or a pattern as a directory holds it: in capitals, padded with spaces, with no dot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FileName([u8; NAME_LENGTH]);

impl FileName {
    pub const ANY: Self = Self([WILDCARD; NAME_LENGTH]);

    pub(super) const fn from_bytes(bytes: [u8; NAME_LENGTH]) -> Self {
        Self(bytes)
    }

    /// The top bits, which hold attributes, are left out.
    pub(super) fn from_fcb(bytes: [u8; NAME_LENGTH]) -> Self {
        Self(bytes.map(|byte| (byte & 0x7f).to_ascii_uppercase()))
    }

    /// Each part is cut to its length, and a `*` fills the rest of it with wildcards.
    pub fn from_argument(text: &str) -> Self {
        let mut name = [b' '; NAME_LENGTH];
        let (stem, extension) = name.split_at_mut(STEM);
        for (field, part) in [stem, extension].into_iter().zip(text.split('.')) {
            let (fixed, filler) =
                part.split_once('*').map_or((part, b' '), |(fixed, _)| (fixed, WILDCARD));
            let bytes = fixed.bytes().chain(std::iter::repeat(filler));
            field.iter_mut().zip(bytes).for_each(|(place, byte)| *place = byte);
        }
        Self::from_fcb(name)
    }

    /// The name of a file in a host's folder, if CP/M can spell it.
    pub fn from_host(name: &OsStr) -> Option<Self> {
        let text = name.to_str()?;
        Some(Self::from_argument(text))
            .filter(|name| name.is_safe() && name.to_string().eq_ignore_ascii_case(text))
    }

    /// A name such as `CHAPTE-1.TXT`, for a file whose own is too long or is taken.
    pub fn numbered(name: &str, number: usize) -> Self {
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let plain = |part: &str| part.replace(|it: char| !it.is_ascii_alphanumeric(), "");
        let room = STEM - 1 - number.to_string().len();
        Self::from_argument(&format!("{:.room$}-{number}.{}", plain(stem), plain(extension)))
    }

    /// Whether a host takes it as the name of one file in a folder, and as nothing else.
    pub(super) fn is_safe(&self) -> bool {
        let (stem, extension) = self.parts();
        let is_plain = |byte: &u8| byte.is_ascii_graphic() && !FORBIDDEN.contains(byte);
        let is_device = cfg!(windows) && is_windows_device(stem);
        !stem.is_empty() && stem.iter().chain(extension).all(is_plain) && !is_device
    }

    pub(super) fn matches(&self, pattern: &Self) -> bool {
        self.0.iter().zip(pattern.0).all(|(&byte, wanted)| wanted == byte || wanted == WILDCARD)
    }

    /// The first and the last name that a pattern could fit.
    pub(super) fn range(&self) -> (Self, Self) {
        let filled = |filler| Self(self.0.map(|byte| if byte == WILDCARD { filler } else { byte }));
        (filled(u8::MIN), filled(u8::MAX))
    }

    pub(super) fn with_any_extension(mut self) -> Self {
        self.0[STEM..].fill(WILDCARD);
        self
    }

    /// By CP/M's custom, a work file has dollar signs in its extension.
    pub(super) fn is_temporary(&self) -> bool {
        self.0[STEM..].contains(&b'$')
    }

    pub fn as_bytes(&self) -> &[u8; NAME_LENGTH] {
        &self.0
    }

    pub fn extension(&self) -> &[u8] {
        self.parts().1
    }

    fn parts(&self) -> (&[u8], &[u8]) {
        let (stem, extension) = self.0.split_at(STEM);
        (stem.trim_ascii_end(), extension.trim_ascii_end())
    }
}

/// Windows opens these devices in any folder, whatever the extension.
fn is_windows_device(stem: &[u8]) -> bool {
    matches!(stem, b"CON" | b"PRN" | b"AUX" | b"NUL" | b"CONIN$" | b"CONOUT$")
        || matches!(stem.split_last(), Some((b'0'..=b'9', b"COM" | b"LPT")))
}

impl fmt::Display for FileName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (stem, extension) = self.parts();
        let dot = if extension.is_empty() { "" } else { "." };
        write!(f, "{}{dot}{}", String::from_utf8_lossy(stem), String::from_utf8_lossy(extension))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_of_eight_and_three_plain_characters_are_seen() {
        for (host, seen) in
            [("a.txt", "A       TXT"), ("ReadMe", "README     "), ("x-1.$$$", "X-1     $$$")]
        {
            assert_eq!(FileName::from_host(host.as_ref()).unwrap().as_bytes(), seen.as_bytes());
        }
        for host in
            [".", "..", ".rc", "a.", "a.b.c", "ninechars", "a.text", "a b", "é", "a*", "a?", r"a\b"]
        {
            assert_eq!(FileName::from_host(host.as_ref()), None, "{host}");
        }
    }

    #[test]
    fn knows_the_devices_of_windows() {
        assert!([&b"CON"[..], b"LPT1", b"COM9"].into_iter().all(is_windows_device));
        assert!(![&b"CONF"[..], b"COM", b"COMM"].into_iter().any(is_windows_device));
    }
}
