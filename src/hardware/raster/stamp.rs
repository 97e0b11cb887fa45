//! A cell in the form that is quickest to draw.

use crate::hardware::font::{CellDots, MAX_WIDTH};
use std::ops::Range;

/// A set of a cell's scan lines, with the top one in the lowest bit.
pub(super) type Lines = u32;

pub(super) fn lines(range: Range<usize>) -> Lines {
    range.fold(0, |lines, y| lines | 1 << y)
}

/// The lit scan lines of each column of a cell, from the left.
///
/// One vector then holds eight whole columns, and a shift brings up their next scan line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct DotColumns(pub [Lines; MAX_WIDTH]);

impl DotColumns {
    pub const DARK: Self = Self([0; MAX_WIDTH]);

    pub fn from_rows(rows: &CellDots, height: usize) -> Self {
        let mut columns = Self::DARK;
        for &row in rows[..height].iter().rev() {
            for (x, column) in columns.0.iter_mut().enumerate() {
                *column = *column << 1 | Lines::from(row & 0x8000 >> x != 0);
            }
        }
        columns
    }
}

/// One cell, ready to be drawn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stamp<'a, P> {
    pub dots: &'a DotColumns,
    /// The scan lines that are lit from edge to edge, for an underline or the cursor.
    pub bars: Lines,
    /// The colour of unlit dots, and that of lit dots.
    pub colours: [P; 2],
}

impl<P> Stamp<'_, P> {
    #[inline]
    pub fn column(&self, x: usize) -> Lines {
        self.dots.0[x] | self.bars
    }
}
