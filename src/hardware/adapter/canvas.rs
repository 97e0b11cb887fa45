//! A surface to draw on: pixels, blocks, bitmaps and text. Lines and curves are in `shapes`.

use super::{
    geometry::{Point, Rect, overlap},
    paint::{Logic, Paint},
};
use crate::hardware::{cell::Glyph, font::Font, frame::Picture};
use std::ops::Range;

/// The drawing calls of a period graphics library.
///
/// Everything is clipped, any coordinates are safe, and a colour keeps only the bits that the mode
/// has. No call paints a pixel twice, except where the sides of a [`polygon`](Self::polygon) overlap.
#[derive(Debug)]
pub struct Canvas<'a> {
    picture: &'a mut Picture,
    colour_mask: u8,
    pub(super) columns: Range<i64>,
    pub(super) rows: Range<i64>,
}

impl Picture {
    /// Draws on this picture, such as one from [`Canvas::grab`] that is to be put back later.
    pub fn canvas(&mut self) -> Canvas<'_> {
        Canvas::new(self, 0xff)
    }
}

impl<'a> Canvas<'a> {
    pub(super) fn new(picture: &'a mut Picture, colour_mask: u8) -> Self {
        let (columns, rows) = (0..picture.width as i64, 0..picture.height as i64);
        Self { picture, colour_mask, columns, rows }
    }

    /// The whole surface, whatever the clipping.
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.picture.width as i32, self.picture.height as i32)
    }

    /// The same surface with the same coordinates, where nothing outside `area` can change.
    pub fn clipped(&mut self, area: Rect) -> Canvas<'_> {
        Canvas {
            columns: overlap(&self.columns, &area.columns()),
            rows: overlap(&self.rows, &area.rows()),
            picture: self.picture,
            colour_mask: self.colour_mask,
        }
    }

    /// Paints part of one row. Every shape comes down to this.
    #[inline]
    pub(super) fn span(&mut self, y: i64, columns: Range<i64>, paint: Paint) {
        let Range { start, end } = overlap(&self.columns, &columns);
        if start < end && self.rows.contains(&y) {
            let (start, end, y) = (start as usize, end as usize, y as usize);
            let row = &mut self.picture.pixels[y * self.picture.width..];
            paint.cover(&mut row[start..end], start, y, self.colour_mask);
        }
    }

    /// The colour number of a pixel, if it is on the surface.
    pub fn pixel(&self, at: impl Into<Point>) -> Option<u8> {
        let (x, y) = at.into().wide();
        let inside = self.bounds().columns().contains(&x) && self.bounds().rows().contains(&y);
        inside.then(|| self.picture.pixels[y as usize * self.picture.width + x as usize])
    }

    /// Paints one pixel.
    pub fn set_pixel(&mut self, at: impl Into<Point>, paint: impl Into<Paint>) {
        let (x, y) = at.into().wide();
        self.span(y, x..x + 1, paint.into());
    }

    /// Paints everything that the clipping allows.
    pub fn clear(&mut self, paint: impl Into<Paint>) {
        self.fill_rectangle(self.bounds(), paint);
    }

    /// Paints every pixel of `area`.
    pub fn fill_rectangle(&mut self, area: Rect, paint: impl Into<Paint>) {
        let paint = paint.into();
        overlap(&self.rows, &area.rows()).for_each(|y| self.span(y, area.columns(), paint));
    }

    /// Paints the outermost pixels of `area`.
    pub fn rectangle(&mut self, area: Rect, paint: impl Into<Paint>) {
        let (paint, rows, columns) = (paint.into(), area.rows(), area.columns());
        for y in overlap(&self.rows, &rows) {
            if y == rows.start || y == rows.end - 1 || area.width <= 2 {
                self.span(y, columns.clone(), paint);
            } else {
                self.span(y, columns.start..columns.start + 1, paint);
                self.span(y, columns.end - 1..columns.end, paint);
            }
        }
    }

    /// Paints the 1 bits of a bitmap `width` pixels wide, whose rows are padded to whole bytes and
    /// have the top bit leftmost.
    pub fn bitmap(
        &mut self,
        at: impl Into<Point>,
        width: usize,
        bits: &[u8],
        paint: impl Into<Paint>,
    ) {
        self.stamp(at.into().wide(), width, bits, paint.into());
    }

    fn stamp(&mut self, (left, top): (i64, i64), width: usize, bits: &[u8], paint: Paint) {
        for (y, row) in (top..).zip(bits.chunks_exact(width.div_ceil(8).max(1))) {
            let is_set = |x: usize| x < width && row[x / 8] << (x % 8) & 0x80 != 0;
            let mut run_start = 0;
            for x in (0..=width).filter(|&x| !is_set(x)) {
                self.span(y, left + run_start..left + x as i64, paint);
                run_start = x as i64 + 1;
            }
        }
    }

    /// Writes one line of text, eight pixels a character, with its top left corner at `at`.
    /// Only the strokes are painted.
    pub fn text(&mut self, at: impl Into<Point>, text: &str, font: &Font, paint: impl Into<Paint>) {
        let ((left, top), paint) = (at.into().wide(), paint.into());
        for (x, character) in (left..self.columns.end).step_by(8).zip(text.chars()) {
            self.stamp((x, top), 8, font.rows(Glyph::from_char(character)), paint);
        }
    }

    /// A copy of as much of `area` as is on the surface.
    pub fn grab(&self, area: Rect) -> Picture {
        let columns = overlap(&self.bounds().columns(), &area.columns());
        let rows = overlap(&self.bounds().rows(), &area.rows());
        let mut copy = Picture { palette: self.picture.palette, ..Picture::new(0, 0) };
        if !columns.is_empty() && !rows.is_empty() {
            (copy.width, copy.height) = (columns.clone().count(), rows.clone().count());
            for y in rows {
                let start = y as usize * self.picture.width + columns.start as usize;
                copy.pixels.extend_from_slice(&self.picture.pixels[start..][..copy.width]);
            }
        }
        copy
    }

    /// Puts a picture's colour numbers down with its top left corner at `at`.
    pub fn blit(&mut self, at: impl Into<Point>, picture: &Picture, logic: Logic) {
        let mask = self.colour_mask;
        self.merge(at.into(), picture, |old, new| logic.apply(old, new & mask));
    }

    /// Like [`blit`](Self::blit), but pixels of colour `transparent` are left out.
    pub fn blit_sprite(&mut self, at: impl Into<Point>, picture: &Picture, transparent: u8) {
        let mask = self.colour_mask;
        self.merge(
            at.into(),
            picture,
            |old, new| if new == transparent { old } else { new & mask },
        );
    }

    fn merge(&mut self, at: Point, picture: &Picture, combine: impl Fn(u8, u8) -> u8) {
        let (left, top) = at.wide();
        let columns = overlap(&self.columns, &(left..left + picture.width as i64));
        if columns.is_empty() {
            return;
        }
        for y in overlap(&self.rows, &(top..top + picture.height as i64)) {
            let from = (y - top) as usize * picture.width + (columns.start - left) as usize;
            let row = &mut self.picture.pixels[y as usize * self.picture.width..];
            let run = &mut row[columns.start as usize..columns.end as usize];
            for (old, &new) in run.iter_mut().zip(&picture.pixels[from..]) {
                *old = combine(*old, new);
            }
        }
    }
}
