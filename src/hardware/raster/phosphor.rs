//! The colours of a monitor with a single phosphor, at each level of brightness.

use crate::hardware::colour::Rgb;

/// The colour of a terminal's or a monochrome adapter's picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names are the description")]
pub enum Phosphor {
    #[default]
    Green,
    Amber,
    White,
}

impl Phosphor {
    /// The names that options and descriptions use.
    pub(crate) const NAMES: &[(&str, Self)] =
        &[("green", Self::Green), ("amber", Self::Amber), ("white", Self::White)];

    /// The colours of unlit, dim, normal and bright dots.
    pub(crate) const fn levels(self) -> [Rgb; 4] {
        match self {
            Self::Green => [Rgb(0), Rgb(0x1a8c32), Rgb(0x30e454), Rgb(0xa4ffb4)],
            Self::Amber => [Rgb(0), Rgb(0x9c6400), Rgb(0xf4a800), Rgb(0xffe08c)],
            Self::White => [Rgb(0), Rgb(0x808080), Rgb(0xcccccc), Rgb(0xffffff)],
        }
    }

    /// The level nearest to a grey.
    pub(super) fn tint(self, grey: Rgb) -> Rgb {
        let [_, green, _] = grey.channels();
        self.levels()[(usize::from(green) + 0x2a) / 0x55]
    }
}
