//! The dot-matrix typefaces of the terminals, from their sheets in `fonts/`.

use super::{CellDots, sheet};
use std::fmt;

/// Letters for a terminal's cell. Lines and blocks are computed, and so are in no typeface.
#[derive(PartialEq, Eq)]
pub(crate) struct Typeface {
    pub name: &'static str,
    pub(super) width: usize,
    /// The letters' height, descenders included.
    pub(super) height: usize,
    /// Its columns are half dots.
    pub(super) half_dots: bool,
    /// A later sheet replaces the pictures of an earlier one.
    sheets: &'static [&'static str],
}

macro_rules! typeface {
    ($name:literal, $width:literal, $height:literal, $($sheet:literal),+) => {
        Typeface {
            name: $name,
            width: $width,
            height: $height,
            half_dots: false,
            sheets: &[$(include_str!(concat!("../../../fonts/", $sheet, ".txt"))),+],
        }
    };
}

pub(crate) static TYPEFACES: [Typeface; 11] = [
    typeface!("5x7", 5, 7, "5x7"),
    typeface!("5x8", 5, 8, "5x7", "5x8"),
    typeface!("5x9", 5, 9, "5x7", "5x9"),
    typeface!("7x9", 7, 11, "7x9"),
    typeface!("dec", 7, 7, "dec"),
    typeface!("dec_deep", 7, 9, "dec", "dec-deep"),
    Typeface { half_dots: true, ..typeface!("smooth", 10, 8, "smooth") },
    Typeface { half_dots: true, ..typeface!("smooth_deep", 10, 9, "smooth", "smooth-deep") },
    typeface!("round", 6, 14, "round"),
    typeface!("square", 7, 12, "square"),
    typeface!("square_tall", 7, 14, "square-tall"),
];

impl Typeface {
    pub(super) fn glyphs(&self) -> impl Iterator<Item = (char, CellDots)> {
        self.sheets.iter().flat_map(|text| sheet::glyphs(text))
    }
}

impl fmt::Debug for Typeface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeMap;

    #[test]
    fn the_sheets_are_well_formed() {
        for typeface in &TYPEFACES {
            for text in typeface.sheets {
                sheet::assert_well_formed(text, typeface.width, 7..=typeface.height);
            }
        }
    }

    #[test]
    fn every_ascii_character_has_a_picture_of_its_own() {
        for typeface in &TYPEFACES {
            let glyphs: BTreeMap<_, _> = typeface.glyphs().collect();
            let mut seen = BTreeMap::from([(CellDots::default(), ' ')]);
            for character in '!'..='~' {
                let twin = seen.insert(glyphs[&character], character);
                assert_eq!(twin, None, "{character} in {typeface:?}");
            }
        }
    }
}
