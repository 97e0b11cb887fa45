//! Places and shapes in pixels, counted from 0 at the top left. They may lie off the screen.

use std::ops::Range;

/// One pixel. A pair `(x, y)` converts to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// Pixels from the left edge.
    pub x: i32,
    /// Pixels from the top edge.
    pub y: i32,
}

impl Point {
    /// The point at column `x` and row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The coordinates as `i64`, so that their sums cannot overflow.
    pub(super) fn wide(self) -> (i64, i64) {
        (self.x.into(), self.y.into())
    }
}

impl From<(i32, i32)> for Point {
    fn from((x, y): (i32, i32)) -> Self {
        Self { x, y }
    }
}

/// A block of pixels; empty unless both sides are positive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// Its first column.
    pub x: i32,
    /// Its first row.
    pub y: i32,
    /// How many columns.
    pub width: i32,
    /// How many rows.
    pub height: i32,
}

impl Rect {
    /// A rectangle with this top left pixel and size.
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    pub(super) fn columns(self) -> Range<i64> {
        self.x.into()..i64::from(self.x) + i64::from(self.width)
    }

    pub(super) fn rows(self) -> Range<i64> {
        self.y.into()..i64::from(self.y) + i64::from(self.height)
    }
}

/// An upright ellipse. Where pixels are not square, a circle on the glass has unequal radii.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ellipse {
    /// Its middle pixel.
    pub centre: Point,
    /// Pixels on either side of the centre.
    pub x_radius: i32,
    /// Pixels above and below the centre.
    pub y_radius: i32,
}

impl Ellipse {
    /// An ellipse with this centre and these radii. With a negative radius it is empty.
    pub fn new(centre: impl Into<Point>, x_radius: i32, y_radius: i32) -> Self {
        Self { centre: centre.into(), x_radius, y_radius }
    }
}

/// The overlap of two ranges. If there is none, its end may come before its start.
pub(super) fn overlap(a: &Range<i64>, b: &Range<i64>) -> Range<i64> {
    a.start.max(b.start)..a.end.min(b.end)
}
