//! Which characters the bytes from 80h up stand for.

use super::super::sauce::Sauce;
use crate::hardware::{Cell, Glyph, Screen};
use oem_cp::code_table::DECODING_TABLE_CP_MAP as CODE_PAGES;
use std::str::FromStr;

pub(super) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const SOFT_HYPHEN: u8 = 0xad;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    /// One of DOS's, by its number.
    CodePage(u16),
    /// An Amiga's.
    Latin1,
    Utf8,
}

impl Encoding {
    pub(super) const PC: Self = Self::CodePage(437);

    /// That of a font as SAUCE names it, such as `IBM VGA 866`, if it is a known one.
    pub(super) fn of_font(font: &str) -> Option<Self> {
        match Vec::from_iter(font.split(' '))[..] {
            ["Amiga", ..] => Some(Self::Latin1),
            ["IBM", _] => Some(Self::PC),
            ["IBM", _, code_page] => code_page.parse().ok(),
            _ => None,
        }
    }

    /// What the record says outranks text that merely could be UTF-8, as the PC's `█▓` could.
    pub(super) fn of_text(text: &[u8], sauce: &Sauce) -> Self {
        let unicode = std::str::from_utf8(text).ok().filter(|text| !text.is_ascii());
        // Editors for Unicode name the PC's font too, but no other file has these by chance.
        let is_proof = |character| matches!(character, '\u{feff}' | '─'..='◿' | '⠀'..='⣿');
        match (unicode, Self::of_font(&sauce.font)) {
            (Some(text), Some(stated)) if !text.contains(is_proof) => stated,
            (Some(_), _) => Self::Utf8,
            (None, stated) => stated.unwrap_or(Self::PC),
        }
    }

    /// The character of a single byte. `None` where that is as in code page 437.
    pub(super) fn character(self, code: u8) -> Option<char> {
        match (self, code) {
            (Self::PC, _) | (_, ..0x80) => None,
            (Self::CodePage(number), _) => CODE_PAGES.get(&number)?.decode_char_checked(code),
            (Self::Latin1, 0xa0..) => Some(code.into()),
            _ => None,
        }
        // Those machines drew it, where a terminal may give it no cell.
        .map(|character| if character == char::from(SOFT_HYPHEN) { '-' } else { character })
    }

    /// Changes a screen whose codes were taken for those of code page 437.
    pub(super) fn recode(self, screen: &mut Screen) {
        let glyphs: [Glyph; 256] = std::array::from_fn(|code| {
            self.character(code as u8).map_or(Glyph::from_code(code as u8), Glyph::from_char)
        });
        for row in 0..screen.rows() {
            for cell in screen.row_mut(row) {
                *cell = Cell::new(glyphs[usize::from(cell.glyph().nearest_code())], cell.pen());
            }
        }
    }
}

impl FromStr for Encoding {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let name = name.to_ascii_lowercase().replace(['-', '_', ' '], "");
        let name = name.trim_start_matches("cp").trim_start_matches("ibm");
        match (name, name.parse()) {
            ("latin1" | "amiga" | "iso88591" | "819", _) => Ok(Self::Latin1),
            ("utf8" | "65001", _) => Ok(Self::Utf8),
            (_, Ok(number)) if CODE_PAGES.contains_key(&number) => Ok(Self::CodePage(number)),
            _ => Err("give a DOS code page such as 437, 850 or 866, or latin-1 or utf-8".into()),
        }
    }
}
