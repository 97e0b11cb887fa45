//! Tracing the big font onto pixels, at any size and angle.

use super::{
    font::{HEIGHT, LetterShape, PenPoint},
    palette::PaletteColour,
    scaled_canvas::{ScaledCanvas, whole},
};
use crate::hardware::adapter::{Paint, Rect};

/// Pixels this near the edge of a stroke, on either side, get a mixed colour.
const SOFTNESS: f32 = 0.3;

/// How letters are inked.
#[derive(Clone, Copy)]
pub(super) enum LetterStyle<'a> {
    /// One ink, with softened edges where there is colour.
    Flat(PaletteColour),
    /// One ink, with a thin border of another.
    Bordered(PaletteColour, PaletteColour),
    /// Shaded from top to bottom, outlined, and standing out from the picture.
    Raised(&'a [PaletteColour]),
}

/// How far each pixel near some strokes is from the nearest.
struct DistanceField {
    area: Rect,
    /// Squared, and in pixel widths.
    distances: Vec<f32>,
}

impl DistanceField {
    /// Distances down count `tall` times, which flattens the pen. Past `reach` none is measured.
    fn of(strokes: &[(PenPoint, PenPoint)], tall: f32, reach: f32) -> Self {
        let around = |(from, to): (PenPoint, PenPoint)| {
            let (left, top) = (from.0.min(to.0) - reach, from.1.min(to.1) - reach / tall);
            let (right, bottom) = (from.0.max(to.0) + reach, from.1.max(to.1) + reach / tall);
            [left, top, right, bottom].map(whole)
        };
        let union = |a: [i32; 4], b: [i32; 4]| {
            [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]
        };
        let [x, y, right, bottom] =
            strokes.iter().copied().map(around).reduce(union).unwrap_or_default();
        let area = Rect::new(x, y, right - x, bottom - y);
        let mut distances = vec![f32::MAX; (area.width * area.height) as usize];
        for &(from, to) in strokes {
            let [left, top, right, bottom] = around((from, to));
            let (run, rise) = (to.0 - from.0, (to.1 - from.1) * tall);
            let per_length = 1.0 / (run * run + rise * rise).max(1e-6);
            for row in top..bottom {
                let down = (row as f32 + 0.5 - from.1) * tall;
                let start = ((row - y) * area.width + left - x) as usize;
                for (column, nearest) in
                    (left..right).zip(&mut distances[start..][..(right - left) as usize])
                {
                    let across = column as f32 + 0.5 - from.0;
                    let along = ((across * run + down * rise) * per_length).clamp(0.0, 1.0);
                    let (across, down) = (across - along * run, down - along * rise);
                    let distance = across * across + down * down;
                    *nearest = if distance < *nearest { distance } else { *nearest };
                }
            }
        }
        Self { area, distances }
    }

    fn rows(&self) -> impl Iterator<Item = (i32, &[f32])> {
        (self.area.y..).zip(self.distances.chunks_exact(self.area.width.max(1) as usize))
    }

    /// The runs of pixels within `radius` of a stroke.
    fn runs(&self, radius: f32) -> Vec<Rect> {
        let mut runs = Vec::new();
        for (y, row) in self.rows() {
            let is_inside = |distance: &f32| *distance <= radius * radius;
            let mut x = 0;
            while let Some(gap) = row[x..].iter().position(is_inside) {
                let length =
                    row[x + gap..].iter().take_while(|distance| is_inside(distance)).count();
                runs.push(Rect::new(self.area.x + (x + gap) as i32, y, length as i32, 1));
                x += gap + length;
            }
        }
        runs
    }
}

impl ScaledCanvas<'_> {
    /// Inks strokes with a pen this many pixels wide and high.
    pub fn trace(&mut self, strokes: &[(PenPoint, PenPoint)], pen: PenPoint, style: LetterStyle) {
        let radius = pen.0 / 2.0;
        let border = match style {
            LetterStyle::Flat(_) => SOFTNESS,
            LetterStyle::Bordered(..) => 1.6,
            LetterStyle::Raised(_) => 1.5 + pen.0 / 12.0,
        };
        let field = DistanceField::of(strokes, pen.0 / pen.1, radius + border);
        match style {
            LetterStyle::Flat(ink) => self.flat(&field, radius, ink),
            LetterStyle::Bordered(ink, edge) => {
                self.paint_runs(&field.runs(radius + border), (0, 0), self.solid(edge));
                self.flat(&field, radius, ink);
            }
            LetterStyle::Raised(inks) => self.raised(&field, radius, border, inks),
        }
    }

    fn paint_runs(&mut self, runs: &[Rect], (right, down): (i32, i32), paint: Paint) {
        for &run in runs {
            self.canvas.fill_rectangle(Rect { x: run.x + right, y: run.y + down, ..run }, paint);
        }
    }

    fn flat(&mut self, field: &DistanceField, radius: f32, ink: PaletteColour) {
        if self.is_monochrome() {
            return self.paint_runs(&field.runs(radius), (0, 0), self.solid(ink));
        }
        let (core, rim) = (radius - SOFTNESS, radius + SOFTNESS);
        self.paint_runs(&field.runs(core), (0, 0), self.solid(ink));
        for (y, row) in field.rows() {
            for (x, &distance) in (field.area.x..).zip(row) {
                if distance < rim * rim
                    && distance > core * core
                    && let Some(under) = self.canvas.pixel((x, y))
                {
                    let thirds = if distance > radius * radius { 1 } else { 2 };
                    self.canvas.set_pixel((x, y), ink.over(under, thirds));
                }
            }
        }
    }

    fn raised(&mut self, field: &DistanceField, radius: f32, border: f32, inks: &[PaletteColour]) {
        let (outline, body) = (field.runs(radius + border), field.runs(radius));
        let depth = whole(radius / 2.5).max(1);
        for step in 0..=depth {
            self.paint_runs(&outline, (step * 2 / 3, step), self.solid(PaletteColour::Black));
        }
        self.paint_runs(&body, (0, 0), self.solid(PaletteColour::White));
        if self.is_monochrome() {
            return;
        }
        // Shading one row lower leaves a white highlight along the upper edges.
        let (top, height) = (field.area.y, field.area.height);
        for run in field.runs(radius - 0.6) {
            let run = Rect { y: run.y + 1, ..run };
            self.canvas.fill_rectangle(run, self.shade(inks, run.y - top, height));
        }
    }

    /// Capitals as tall as an area and centred in it, narrowed if they would not fit.
    /// Text that the big font lacks a character for is written small instead.
    pub fn headline(&mut self, area: Rect, text: &str, style: LetterStyle) {
        /// The pen's width, and the room between letters, in the font's own units.
        const PEN: f32 = 6.8;
        const GAP: f32 = 2.6;
        let Some(shapes) =
            text.to_uppercase().chars().map(LetterShape::of).collect::<Option<Vec<_>>>()
        else {
            let ink = if let LetterStyle::Flat(ink) = style { ink } else { PaletteColour::White };
            return self.write_centred(area, text, ink);
        };
        let tall = self.display.scale.0 / self.display.scale.1;
        let length = shapes.iter().map(|shape| shape.width + PEN + GAP).sum::<f32>() - GAP;
        let down = area.height as f32 / (HEIGHT + PEN);
        let across = (down * tall).min(area.width as f32 / length);
        let pen = (whole(PEN * across).max(1), whole(PEN * 0.85 * down.min(across)).max(1));
        let pen = (pen.0 as f32, pen.1 as f32);
        let down = (area.height as f32 - pen.1) / HEIGHT;
        let mut left = area.x as f32 + (area.width as f32 - length * across) / 2.0;
        let mut strokes = Vec::new();
        for shape in shapes {
            // Whole pixels keep the stems sharp and of one weight.
            let corner = (whole(left) as f32 + pen.0 / 2.0, area.y as f32 + pen.1 / 2.0);
            let place = |(x, y): PenPoint| {
                (corner.0 + whole(x * across) as f32, corner.1 + whole(y * down) as f32)
            };
            strokes.extend(shape.strokes(place, 3 + area.height as usize / 16));
            left += (shape.width + PEN + GAP) * across;
        }
        self.trace(&strokes, pen, style);
    }
}
