//! The three built-in fonts, each made when it is first needed.

use super::{Font, MAX_HEIGHT, lines};
use font8x8::{BASIC_FONTS, GREEK_FONTS, LATIN_FONTS, MISC_FONTS, UnicodeFonts};
use std::sync::LazyLock;

pub(super) static SMALL: LazyLock<Font> = LazyLock::new(|| scaled(8));
pub(super) static MEDIUM: LazyLock<Font> = LazyLock::new(|| scaled(14));
pub(super) static LARGE: LazyLock<Font> = LazyLock::new(|| scaled(16));

fn scaled(height: usize) -> Font {
    let mut font = Font::blank(height);
    let sets: [&dyn UnicodeFonts; 4] = [&BASIC_FONTS, &LATIN_FONTS, &GREEK_FONTS, &MISC_FONTS];
    for glyph in sets.iter().flat_map(|set| set.iter()) {
        let mut bitmap = [0; MAX_HEIGHT];
        (0..height).for_each(|y| bitmap[y] = glyph.byte_array()[y * 8 / height].reverse_bits());
        font.set(glyph.char(), bitmap);
    }
    lines::add_to(&mut font);
    font
}
