//! Lines, polygons and curves. Each visits only the rows or columns that the clipping allows, so
//! its cost does not grow with its size.

use super::{
    canvas::Canvas,
    geometry::{Ellipse, Point, overlap},
    paint::Paint,
};
use std::ops::Range;

impl Canvas<'_> {
    /// A line with both its ends. It has the same pixels in either direction.
    pub fn line(&mut self, from: impl Into<Point>, to: impl Into<Point>, paint: impl Into<Paint>) {
        self.stroke(from.into(), to.into(), true, paint.into());
    }

    fn stroke(&mut self, from: Point, to: Point, with_end: bool, paint: Paint) {
        let (from, to) = (from.wide(), to.wide());
        let steep = (to.1 - from.1).abs() > (to.0 - from.0).abs();
        let turn = |(x, y)| if steep { (y, x) } else { (x, y) };
        let (first, last) = (turn(from).min(turn(to)), turn(from).max(turn(to)));
        let (run, rise) = (i128::from(last.0 - first.0).max(1), i128::from(last.1 - first.1));
        let visible = if steep { &self.rows } else { &self.columns };
        for along in overlap(visible, &(first.0..last.0 + 1)) {
            let across = (2 * rise * i128::from(along - first.0) + run).div_euclid(2 * run);
            let (x, y) = turn((along, first.1 + across as i64));
            if with_end || (x, y) != to {
                self.span(y, x..x + 1, paint);
            }
        }
    }

    /// Lines from each corner to the next, and from the last to the first.
    pub fn polygon(&mut self, corners: &[Point], paint: impl Into<Paint>) {
        let paint = paint.into();
        sides(corners).for_each(|(from, to)| self.stroke(from, to, corners.len() == 1, paint));
    }

    /// The inside of a polygon, by the even-odd rule. Its right and bottom edges are left out, so
    /// that polygons with a side in common neither overlap nor leave a gap.
    pub fn fill_polygon(&mut self, corners: &[Point], paint: impl Into<Paint>) {
        let paint = paint.into();
        let heights = || corners.iter().map(|corner| i64::from(corner.y));
        let rows = heights().min().unwrap_or(0)..heights().max().unwrap_or(0);
        let mut crossings = Vec::new();
        for y in overlap(&self.rows, &rows) {
            crossings.clear();
            for (from, to) in sides(corners) {
                let ((x0, y0), (x1, y1)) = (from.wide(), to.wide());
                if (y0 <= y) != (y1 <= y) {
                    let reach = i128::from(x1 - x0) * i128::from(y - y0);
                    crossings.push(x0 + divide_up(reach, (y1 - y0).into()));
                }
            }
            crossings.sort_unstable();
            for &[start, end] in crossings.as_chunks().0 {
                self.span(y, start..end, paint);
            }
        }
    }

    /// The outermost pixels of an ellipse.
    pub fn ellipse(&mut self, ellipse: Ellipse, paint: impl Into<Paint>) {
        self.curve(ellipse, Part::Rim, None, paint.into());
    }

    /// Every pixel of an ellipse.
    pub fn fill_ellipse(&mut self, ellipse: Ellipse, paint: impl Into<Paint>) {
        self.curve(ellipse, Part::Whole, None, paint.into());
    }

    /// The part of an ellipse's outline that lies in a [`pie`](Self::pie) slice.
    pub fn arc(&mut self, ellipse: Ellipse, degrees: Range<f64>, paint: impl Into<Paint>) {
        self.slice(ellipse, Part::Rim, degrees, paint.into());
    }

    /// A filled slice. Angles run anticlockwise from three o'clock, and are those of the circle
    /// that the ellipse is a stretched copy of. Slices that meet neither overlap nor leave a gap.
    pub fn pie(&mut self, ellipse: Ellipse, degrees: Range<f64>, paint: impl Into<Paint>) {
        self.slice(ellipse, Part::Whole, degrees, paint.into());
    }

    fn slice(&mut self, ellipse: Ellipse, part: Part, degrees: Range<f64>, paint: Paint) {
        let sweep = degrees.end - degrees.start;
        if sweep >= 360.0 {
            return self.curve(ellipse, part, None, paint);
        }
        // Two half planes bound a wedge only if it is well short of a half turn.
        let wedges = (sweep / 120.0).ceil() as u32;
        let edge = |index: u32| match index == wedges {
            true => Ray::at(degrees.end, ellipse),
            false => Ray::at(degrees.start + 120.0 * f64::from(index), ellipse),
        };
        for index in 0..wedges {
            self.curve(ellipse, part, Some((edge(index), edge(index + 1))), paint);
        }
    }

    fn curve(&mut self, ellipse: Ellipse, part: Part, wedge: Option<(Ray, Ray)>, paint: Paint) {
        let ((x, y), radius) = (ellipse.centre.wide(), i64::from(ellipse.y_radius));
        for row in overlap(&self.rows, &(y - radius..y + radius + 1)) {
            let up = y - row;
            let outer = half_width(ellipse, up);
            let inner = half_width(ellipse, up.abs() + 1).min(outer - 1);
            let allowed = wedge.map_or(EVERYWHERE, |(from, to)| {
                overlap(&from.left_side(up), &to.reversed().left_side(up))
            });
            let runs = match part {
                Part::Rim if inner >= 0 => [-outer..-inner, inner + 1..outer + 1],
                _ => [-outer..outer + 1, NOWHERE],
            };
            for run in runs.map(|run| overlap(&run, &allowed)) {
                self.span(row, x + run.start..x + run.end, paint);
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Part {
    Whole,
    Rim,
}

/// Larger than any radius, yet too small for sums to overflow.
const FAR: i64 = 1 << 40;
const EVERYWHERE: Range<i64> = -FAR..FAR;
const NOWHERE: Range<i64> = 0..0;

fn sides(corners: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

fn divide_up(dividend: i128, divisor: i128) -> i64 {
    let quotient = -(-dividend * divisor.signum()).div_euclid(divisor.abs());
    quotient.clamp((-FAR).into(), FAR.into()) as i64
}

/// Pixels on each side of the axis, `up` rows from the centre; negative where there is no row.
fn half_width(ellipse: Ellipse, up: i64) -> i64 {
    // Half a pixel more on each radius avoids a lone pixel at each of the four extremes.
    let height = up as f64 / (f64::from(ellipse.y_radius) + 0.5);
    if ellipse.x_radius < 0 || height.abs() >= 1.0 {
        return -1;
    }
    ((f64::from(ellipse.x_radius) + 0.5) * (1.0 - height * height).sqrt()) as i64
}

/// A direction from an ellipse's centre, in whole numbers so that slices agree on their border.
#[derive(Clone, Copy)]
struct Ray {
    right: i128,
    up: i128,
}

impl Ray {
    fn at(degrees: f64, ellipse: Ellipse) -> Self {
        let (sine, cosine) = degrees.rem_euclid(360.0).to_radians().sin_cos();
        let stretch = |share: f64, radius: i32| {
            (share * f64::from(1 << 20)).round() as i128 * i128::from(radius.max(1))
        };
        Self { right: stretch(cosine, ellipse.x_radius), up: stretch(sine, ellipse.y_radius) }
    }

    fn reversed(self) -> Self {
        Self { right: -self.right, up: -self.up }
    }

    /// The columns of a row that lie within a half turn anticlockwise of the ray. A pixel on the
    /// border counts as a little to the right of it, and less than that above it.
    fn left_side(self, up: i64) -> Range<i64> {
        let border = || divide_up(self.right * i128::from(up), self.up);
        match self.up {
            1.. => -FAR..border(),
            ..0 => border()..FAR,
            0 if (up >= 0) == (self.right > 0) => EVERYWHERE,
            0 => NOWHERE,
        }
    }
}
