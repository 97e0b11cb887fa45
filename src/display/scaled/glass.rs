//! The shape of a picture tube's face: how it bows the scan lines, and its rounded outline.
//!
//! The curve is two steps that each move pixels one way only. A scan line is narrowed by its
//! distance from the middle line; then a column is shortened by its distance from the middle column.

use std::ops::Range;

/// How much narrower the outermost line is than the middle one, and how much shorter the outermost
/// column. On a 4:3 face they bow by the same number of pixels.
const NARROWING: f32 = 0.021;
const SHORTENING: f32 = 0.028;
/// The corners' radius and the width of the rim's shadow, as shares of the shorter side.
const CORNER: f32 = 0.05;
const SHADOW: f32 = 0.006;

/// Positions are in pixels from the face's corner, or in scan lines from its top. The middle of
/// the first pixel or line is at 0.5.
#[derive(Clone, Copy)]
pub(super) struct TubeFace {
    pub width: usize,
    pub height: usize,
    /// How many scan lines would cover the whole face.
    pub lines: usize,
}

/// The left end of a row of pixels, which the right end mirrors.
pub(super) struct Rim {
    /// Pixels that are off the glass.
    pub outside: usize,
    /// The brightness, out of 256, of each pixel in the shadow that follows the outside pixels.
    pub shades: Vec<u8>,
}

impl TubeFace {
    /// Rows of pixels to a scan line, in the middle.
    pub fn pitch(self) -> f32 {
        self.height as f32 / self.lines as f32
    }

    /// Pixels of the straight line that one pixel of the bowed line covers.
    #[inline(always)]
    pub fn stretch_of_line(self, line: f32) -> f32 {
        1.0 / (1.0 - NARROWING * from_middle(line, self.lines).powi(2))
    }

    /// Scan lines that one row of pixels covers in column `x`.
    pub fn lines_per_row(self, x: f32) -> f32 {
        1.0 / (self.pitch() * (1.0 - SHORTENING * from_middle(x, self.width).powi(2)))
    }

    /// The place along a straight line, and the line, that a point of the face shows.
    pub fn straighten(self, x: f32, y: f32) -> (f32, f32) {
        let line = half(self.lines) + (y - half(self.height)) * self.lines_per_row(x);
        (half(self.width) + (x - half(self.width)) * self.stretch_of_line(line), line)
    }

    /// The columns that this part of these straight lines may fall on.
    pub fn columns_showing(self, x: &Range<usize>, lines: &Range<usize>) -> Range<usize> {
        let scales = extremes(lines, self.lines).map(|line| 1.0 / self.stretch_of_line(line));
        reach(x, self.width, scales, self.width)
    }

    /// The rows that these lines may fall on in columns `x`.
    pub fn rows_showing(self, x: &Range<usize>, lines: &Range<usize>) -> Range<usize> {
        let scales = extremes(x, self.width).map(|x| 1.0 / self.lines_per_row(x));
        reach(lines, self.lines, scales, self.height)
    }

    pub fn rim(self, y: usize) -> Rim {
        let shades = (0..self.width / 2).map(|x| (self.shade(x, y) * 256.0) as u32);
        let outside = shades.clone().take_while(|&shade| shade == 0).count();
        let shades = shades.skip(outside).map_while(|shade| u8::try_from(shade).ok());
        Rim { outside, shades: shades.collect() }
    }

    /// 0 off the glass, rising to 1 inside the rim's shadow.
    fn shade(self, x: usize, y: usize) -> f32 {
        let side = self.width.min(self.height) as f32;
        let radius = CORNER * side;
        let (x, line) = self.straighten(x as f32 + 0.5, y as f32 + 0.5);
        let into_corner =
            |at: f32, length: usize| ((at - half(length)).abs() - half(length) + radius).max(0.0);
        let (x, y) = (into_corner(x, self.width), into_corner(line * self.pitch(), self.height));
        ((radius - x.hypot(y)) / (SHADOW * side)).clamp(0.0, 1.0)
    }
}

#[inline(always)]
pub(super) fn half(length: usize) -> f32 {
    length as f32 / 2.0
}

/// From -1 at one end to 1 at the other.
#[inline(always)]
fn from_middle(at: f32, length: usize) -> f32 {
    at / half(length) - 1.0
}

/// The points of `range` among which are the nearest to the middle and the farthest from it.
fn extremes(range: &Range<usize>, length: usize) -> [f32; 3] {
    let (start, end) = (range.start as f32, range.end as f32);
    [start, end, half(length).clamp(start, end)]
}

/// Where `range`, out of `from`, lies out of `to` when scaled about the middle by any of `scales`.
/// It is widened by two, since neighbours are blended.
fn reach(range: &Range<usize>, from: usize, scales: [f32; 3], to: usize) -> Range<usize> {
    let scaled = |at: f32| scales.map(|scale| half(to) + (at - half(from)) * scale).into_iter();
    let start = scaled(range.start as f32 - 2.0).fold(f32::MAX, f32::min);
    let end = scaled(range.end as f32 + 2.0).fold(0.0, f32::max);
    (start as usize).min(to)..(end.ceil() as usize).min(to)
}
