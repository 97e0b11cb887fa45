//! Rectangles, and lists of them that say what to draw again.

use std::ops::Range;

/// A rectangle of pixels, or of cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Area {
    pub x: Range<usize>,
    pub y: Range<usize>,
}

impl Area {
    pub fn whole(width: usize, height: usize) -> Self {
        Self { x: 0..width, y: 0..height }
    }

    /// The largest area of this `aspect` in the middle of `width` by `height`.
    pub fn letterbox(width: usize, height: usize, aspect: f64) -> Self {
        let fitted = |length: f64| (length.round() as usize).max(1);
        Self::centred(
            (fitted(height as f64 * aspect), fitted(width as f64 / aspect)),
            width,
            height,
        )
    }

    /// An area of `size`, or as much of it as fits, in the middle of `width` by `height`.
    pub fn centred(size: (usize, usize), width: usize, height: usize) -> Self {
        let middle = |wanted: usize, room: usize| {
            let length = wanted.min(room);
            (room - length) / 2..(room + length) / 2
        };
        Self { x: middle(size.0, width), y: middle(size.1, height) }
    }

    /// The middle of this area, `share` times as wide and as high, and never empty.
    pub fn shrunk(&self, share: f32) -> Self {
        let part = |range: &Range<usize>| {
            let margin = (range.len() as f32 * (1.0 - share) / 2.0).round() as usize;
            range.start + margin..(range.end - margin).max(range.start + margin + 1)
        };
        Self { x: part(&self.x), y: part(&self.y) }
    }

    /// The same area, counted from the corner of `outer`.
    pub fn within(&self, outer: &Self) -> Self {
        let moved = |range: &Range<usize>, by: usize| range.start + by..range.end + by;
        Self { x: moved(&self.x, outer.x.start), y: moved(&self.y, outer.y.start) }
    }

    /// The area's part of each row of a buffer that is `stride` pixels wide.
    #[cfg_attr(not(feature = "hosts"), allow(dead_code))]
    pub fn rows<'a, T>(&self, pixels: &'a [T], stride: usize) -> impl Iterator<Item = &'a [T]> {
        self.y.clone().map(move |y| &pixels[y * stride..][self.x.clone()])
    }

    /// Adds `next` to areas that are listed from the top down, joining it to one that it touches.
    pub fn append(areas: &mut Vec<Self>, next: Self) {
        match areas.last_mut() {
            Some(last) if last.y.end >= next.y.start => {
                last.x = last.x.start.min(next.x.start)..last.x.end.max(next.x.end);
                last.y = last.y.start.min(next.y.start)..last.y.end.max(next.y.end);
            }
            _ => areas.push(next),
        }
    }
}
