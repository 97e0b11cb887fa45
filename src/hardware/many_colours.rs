//! Text in up to 256 colours, for art.
//!
//! Such a screen keeps its cells in the nearest of the sixteen colours, for dumps and for every host
//! that has no more. The same cells in their own colours go with it, for the hosts that have.

use super::{Cell, Colour, Colouring, Pen, Position, Rgb, Screen, colour::STANDARD_COLOURS};
use std::{ops::Range, sync::Arc};

pub(crate) type Palette = [Rgb; 256];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ManyColours {
    /// The first colour is that of blank cells.
    pub palette: Arc<Palette>,
    /// Its colouring is [`Colouring::Indexed`].
    pub screen: Screen,
}

/// The number of the colour that looks most like `colour`.
#[cfg_attr(not(feature = "machine"), allow(dead_code))]
pub(crate) fn nearest_number(palette: &Palette, colour: Rgb) -> u8 {
    // With the number below the distance in one integer, the compiler compares several at once.
    let rank = |(number, &other): (usize, &Rgb)| (colour.distance(other) << 8) | number as u32;
    palette.iter().enumerate().map(rank).fold(u32::MAX, u32::min) as u8
}

impl Screen {
    /// The cells as a display with 256 colours draws them.
    #[inline]
    pub(crate) fn in_own_colours(&self) -> &Self {
        self.many_colours.as_ref().map_or(self, |many| &many.screen)
    }

    /// Makes cells that were written in the sixteen colours show on a display with 256 too.
    #[cfg_attr(not(feature = "machine"), allow(dead_code))]
    pub(crate) fn copy_to_many_colours(&mut self, row: usize, columns: Range<usize>) {
        let Some(mut many) = self.many_colours.take() else { return };
        let numbers = STANDARD_COLOURS.map(|colour| nearest_number(&many.palette, colour));
        let number = |colour: Colour| numbers[usize::from(colour.number())];
        for column in columns.start..columns.end.min(self.columns()) {
            let cell = self.cell(Position::new(row, column));
            if let Some((ink, paper)) = cell.pen().look(Colouring::BrightBackgrounds).colours {
                let pen = Pen::indexed(number(ink), number(paper));
                many.screen.row_mut(row)[column] = Cell::new(cell.glyph(), pen);
            }
        }
        self.many_colours = Some(many);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hardware::colour::indexed_colour;

    #[test]
    fn the_nearest_colour_is_the_first_at_the_least_distance() {
        // Black and white are in this palette twice.
        let palette: Palette = std::array::from_fn(|number| indexed_colour(number as u8));
        for colour in (0..1 << 24).step_by(9973).map(Rgb).chain(palette) {
            let plain =
                (0..=u8::MAX).min_by_key(|&number| colour.distance(palette[usize::from(number)]));
            assert_eq!(Some(nearest_number(&palette, colour)), plain);
        }
    }
}
