//! The PC's three fonts, each made from its sheet in `fonts/` when it is first needed.

use super::{Font, MAX_HEIGHT, sheet};
use font8x8::{BASIC_UNICODE, GREEK_UNICODE, LATIN_UNICODE, MISC_UNICODE};
use std::sync::LazyLock;

const EXTRA_8X8: &str = include_str!("../../../fonts/extra-8x8.txt");
const TEXT_8X14: &str = include_str!("../../../fonts/text-8x14.txt");
const TEXT_8X16: &str = include_str!("../../../fonts/text-8x16.txt");

pub(super) static SMALL: LazyLock<Font> = LazyLock::new(|| complete(font8x8(), EXTRA_8X8));
pub(super) static MEDIUM: LazyLock<Font> = LazyLock::new(|| complete(Font::blank(14), TEXT_8X14));
pub(super) static LARGE: LazyLock<Font> = LazyLock::new(|| complete(Font::blank(16), TEXT_8X16));

fn font8x8() -> Font {
    let mut font = Font::blank(8);
    // The miscellany comes first, because its grave accent is a duplicate.
    for glyph in [&MISC_UNICODE[..], &BASIC_UNICODE, &LATIN_UNICODE, &GREEK_UNICODE].concat() {
        let mut bitmap = [0; MAX_HEIGHT];
        bitmap[..8].copy_from_slice(&glyph.byte_array().map(u8::reverse_bits));
        font.glyphs.set(glyph.char(), bitmap);
    }
    font
}

/// Adds the computed glyphs, then those of a sheet.
fn complete(mut font: Font, text: &str) -> Font {
    font.add_lines();
    sheet::glyphs(text).for_each(|(character, dots)| font.set_dots(character, dots));
    font
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hardware::cell::Glyph;
    use std::collections::BTreeMap;

    #[test]
    fn the_sheets_are_well_formed() {
        for (text, height) in [(EXTRA_8X8, 8), (TEXT_8X14, 14), (TEXT_8X16, 16)] {
            sheet::assert_well_formed(text, 8, height..=height);
        }
    }

    #[test]
    fn every_code_but_the_three_blanks_has_a_picture_of_its_own() {
        for font in [&*SMALL, &*MEDIUM, &*LARGE] {
            let mut pictures = BTreeMap::new();
            for glyph in (0..=255).map(Glyph::from_code) {
                let (rows, character) = (font.rows(glyph), glyph.to_char());
                let blank = rows.iter().all(|&row| row == 0);
                assert_eq!(blank, character.is_whitespace(), "{character} in {font:?}");
                let twin = pictures.insert(rows, character).filter(|_| !blank);
                assert_eq!(twin, None, "{character} in {font:?}");
            }
        }
    }
}
