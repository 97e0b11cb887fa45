//! The encoding that `--encoding` names for a list.

use crate::{hardware::cp437, text::DecodedFile};
use encoding_rs::{Encoding, UTF_8};
use std::str::FromStr;

#[derive(Clone, Copy, Debug)]
pub(crate) enum ListEncoding {
    Standard(&'static Encoding),
    /// MS-DOS's code page, which the Encoding Standard lacks.
    Cp437,
}

impl ListEncoding {
    pub const UTF_8: Self = Self::Standard(UTF_8);

    pub(super) fn decode(self, bytes: &[u8]) -> DecodedFile {
        match self {
            Self::Standard(encoding) => DecodedFile::new(bytes, encoding),
            Self::Cp437 if Encoding::for_bom(bytes).is_some() => DecodedFile::new(bytes, UTF_8),
            Self::Cp437 => {
                let letter =
                    |&byte: &u8| if byte.is_ascii() { byte.into() } else { cp437::to_char(byte) };
                DecodedFile::new(bytes.iter().map(letter).collect::<String>().as_bytes(), UTF_8)
            }
        }
    }
}

impl FromStr for ListEncoding {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        if ["cp437", "ibm437"].iter().any(|known| known.eq_ignore_ascii_case(name)) {
            return Ok(Self::Cp437);
        }
        Encoding::for_label_no_replacement(name.as_bytes()).map(Self::Standard).ok_or(
            "name one such as windows-1252, windows-1250, iso-8859-15, macintosh, utf-16le or \
             cp437, or save the list as UTF-8",
        )
    }
}
