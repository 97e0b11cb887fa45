//! Drawing for the three displays. Layout is in square units on a 640x480 picture, which each
//! display scales to its own pixels.

use super::palette::{PaletteColour, dither};
use crate::hardware::{
    adapter::{AdapterKind, Canvas, Ellipse, Mode, Paint, Point, Rect},
    font::Font,
};

/// What differs between the displays.
pub(super) struct DisplayMetrics {
    pub mode: Mode,
    /// Pixels to a unit, across and down.
    pub scale: (f32, f32),
    /// The distance from one tile of the board to the next, in pixels.
    pub tile_pitch: (i32, i32),
    /// How many units the wheel and the panel are moved up. A display with few lines has a shorter
    /// board, which leaves a margin at the bottom.
    pub lift: i32,
    font: &'static Font,
}

impl DisplayMetrics {
    pub fn of(adapter: AdapterKind) -> Self {
        let (mode, tile_pitch, lift, font) = match adapter {
            AdapterKind::Vga => (Mode::Vga640x480, (42, 45), 0, Font::built_in_8x16()),
            AdapterKind::Ega => (Mode::Ega640x350, (42, 32), 6, Font::built_in_8x14()),
            AdapterKind::Hercules => (Mode::Hercules, (47, 32), 6, Font::built_in_8x14()),
        };
        let (width, height) = mode.resolution().expect("these are graphics modes");
        Self { mode, scale: (width as f32 / 640.0, height as f32 / 480.0), tile_pitch, lift, font }
    }
}

pub(super) struct ScaledCanvas<'a> {
    pub canvas: Canvas<'a>,
    pub display: &'a DisplayMetrics,
}

pub(super) fn inset(area: Rect, across: i32, down: i32) -> Rect {
    Rect::new(area.x + across, area.y + down, area.width - 2 * across, area.height - 2 * down)
}

/// Rounds to the nearest whole number without the library call that `round` costs on older CPUs.
pub(super) fn whole(number: f32) -> i32 {
    (number + 0.5f32.copysign(number)) as i32
}

/// The unit vector, across and down, at this fraction of a turn clockwise from twelve o'clock.
/// It is a polynomial, since each platform's sine differs in its last bit.
pub(super) fn bearing(turns: f32) -> (f32, f32) {
    let sine = |turns: f32| {
        let near = turns - whole(turns) as f32;
        let x = std::f32::consts::TAU
            * if near.abs() > 0.25 { 0.5f32.copysign(near) - near } else { near };
        [72.0, 42.0, 20.0, 6.0].iter().fold(1.0, |sum, divisor| 1.0 - sum * x * x / divisor) * x
    };
    (sine(turns), -sine(turns + 0.25))
}

impl ScaledCanvas<'_> {
    pub fn is_monochrome(&self) -> bool {
        self.display.mode == Mode::Hercules
    }

    /// `colour` on a colour display, else `monochrome`.
    pub fn either<T>(&self, colour: T, monochrome: T) -> T {
        if self.is_monochrome() { monochrome } else { colour }
    }

    /// The pixel at a place given in units.
    pub fn point(&self, x: f32, y: f32) -> Point {
        Point::new(whole(x * self.display.scale.0), whole(y * self.display.scale.1))
    }

    /// The pixels of an area given in units.
    pub fn area(&self, x: i32, y: i32, width: i32, height: i32) -> Rect {
        let from = self.point(x as f32, y as f32);
        let to = self.point((x + width) as f32, (y + height) as f32);
        Rect::new(from.x, from.y, to.x - from.x, to.y - from.y)
    }

    /// Like [`Self::area`], for what is below the board.
    pub fn lower_area(&self, x: i32, y: i32, width: i32, height: i32) -> Rect {
        self.area(x, y - self.display.lift, width, height)
    }

    /// An area less a margin given in units.
    pub fn within(&self, area: Rect, margin: f32) -> Rect {
        let margin = self.point(margin, margin);
        inset(area, margin.x, margin.y)
    }

    pub fn clipped(&mut self, area: Rect) -> ScaledCanvas<'_> {
        ScaledCanvas { canvas: self.canvas.clipped(area), display: self.display }
    }

    /// The paint for lines and letters: never a pattern.
    pub fn solid(&self, ink: PaletteColour) -> Paint {
        Paint::solid(self.either(ink as u8, ink.is_light().into()))
    }

    /// The paint for areas: a pattern on a monochrome display.
    pub fn area_paint(&self, ink: PaletteColour) -> Paint {
        self.either(Paint::solid(ink as u8), ink.pattern())
    }

    /// The paint at `step` of `steps` along a dithered run through the inks.
    pub fn shade(&self, inks: &[PaletteColour], step: i32, steps: i32) -> Paint {
        if self.is_monochrome() {
            return self.area_paint(inks[inks.len() / 2]);
        }
        let last = inks.len() - 1;
        let sixteenths = (step * 16 * last as i32 / (steps - 1).max(1)).clamp(0, 16 * last as i32);
        let from = sixteenths as usize / 16;
        let (near, far) = (inks[from] as u8, inks[last.min(from + 1)] as u8);
        if near == far || sixteenths % 16 == 0 {
            return Paint::solid(near);
        }
        Paint::pattern(dither(sixteenths % 16), far, near)
    }

    pub fn fill(&mut self, area: Rect, ink: PaletteColour) {
        self.canvas.fill_rectangle(area, self.area_paint(ink));
    }

    /// Fills an area whose corners are rounded by `radius` units, shading it from top to bottom.
    pub fn rounded_box(&mut self, area: Rect, radius: f32, inks: &[PaletteColour]) {
        self.rounded_box_around(area, radius, inks, Rect::default());
    }

    /// A rounded box that leaves `hole` unpainted.
    pub fn rounded_box_around(
        &mut self,
        area: Rect,
        radius: f32,
        inks: &[PaletteColour],
        hole: Rect,
    ) {
        let (across, down) = self.display.scale;
        for row in 0..area.height {
            let rise = (radius - (row.min(area.height - 1 - row) as f32 + 0.5) / down).max(0.0);
            let cut = whole((radius - (radius * radius - rise * rise).sqrt()) * across);
            let line = Rect::new(area.x + cut, area.y + row, area.width - 2 * cut, 1);
            let paint = self.shade(inks, row, area.height);
            if (hole.y..hole.y + hole.height).contains(&line.y) {
                let right = hole.x + hole.width;
                self.canvas.fill_rectangle(Rect { width: hole.x - line.x, ..line }, paint);
                self.canvas.fill_rectangle(
                    Rect::new(right, line.y, line.x + line.width - right, 1),
                    paint,
                );
            } else {
                self.canvas.fill_rectangle(line, paint);
            }
        }
    }

    /// A rounded box in a bright rim and a dark outline. Returns the area inside the rim.
    pub fn plaque(&mut self, area: Rect, rim: &[PaletteColour], face: &[PaletteColour]) -> Rect {
        let inside = inset(inset(area, 1, 1), 2, self.point(0.0, 2.0).y);
        self.rounded_box(area, 8.0, &[PaletteColour::Black]);
        self.rounded_box_around(inset(area, 1, 1), 7.0, rim, inset(inside, 2, 2));
        self.rounded_box(inside, 5.0, face);
        inside
    }

    /// Light on the top and left edges, and shadow on the others.
    pub fn bevel(&mut self, area: Rect, light: PaletteColour, shadow: PaletteColour) {
        let Rect { x, y, width, height } = area;
        self.canvas.rectangle(area, self.solid(shadow));
        self.canvas.fill_rectangle(Rect::new(x, y, width - 1, 1), self.solid(light));
        self.canvas.fill_rectangle(Rect::new(x, y, 1, height - 1), self.solid(light));
    }

    /// Fills the ellipse that looks round on this display. The radius is in units.
    pub fn disc(&mut self, centre: Point, radius: f32, ink: PaletteColour) {
        let radii = self.point(radius, radius);
        self.canvas.fill_ellipse(Ellipse::new(centre, radii.x, radii.y), self.area_paint(ink));
    }

    /// The pixel `radius` units from a centre, on a [`bearing`].
    pub fn polar(&self, centre: Point, radius: f32, turns: f32) -> Point {
        let (across, down) = bearing(turns);
        let offset = self.point(radius * across, radius * down);
        Point::new(centre.x + offset.x, centre.y + offset.y)
    }

    /// A marquee lamp.
    pub fn bulb(&mut self, centre: Point, is_lit: bool) {
        let [rim, glass, glint] = if is_lit {
            [PaletteColour::Orange, PaletteColour::Yellow, PaletteColour::White]
        } else {
            self.either(
                [PaletteColour::Black, PaletteColour::Bronze, PaletteColour::Orange],
                [PaletteColour::White, PaletteColour::Black, PaletteColour::Black],
            )
        };
        self.disc(centre, 4.0, rim);
        self.disc(centre, 3.0, glass);
        self.canvas.fill_rectangle(Rect::new(centre.x - 1, centre.y - 1, 2, 2), self.solid(glint));
    }

    /// A line in the display's own font, from the left of an area and as much as fits.
    pub fn write(&mut self, area: Rect, text: &str, ink: PaletteColour) {
        let font = self.display.font;
        let text: String = text.chars().take(area.width as usize / 8).collect();
        let y = area.y + (area.height - font.height() as i32 + 1) / 2;
        if self.is_monochrome() {
            // Clear the pattern behind the letters, or they are hard to read.
            let ground = Rect::new(area.x - 2, y + 1, 8 * text.chars().count() as i32 + 3, 12);
            self.canvas
                .clipped(inset(area, -2, 0))
                .fill_rectangle(ground, u8::from(!ink.is_light()));
        } else if ink.is_light() {
            self.canvas.text((area.x + 1, y + 1), &text, font, PaletteColour::Black as u8);
        }
        self.canvas.text((area.x, y), &text, font, self.solid(ink));
    }

    pub fn write_centred(&mut self, area: Rect, text: &str, ink: PaletteColour) {
        let spare = (area.width - 8 * text.chars().count() as i32).max(0);
        if !text.is_empty() {
            self.write(inset(area, spare / 2, 0), text, ink);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bearings_agree_with_the_library() {
        for step in -200..200 {
            let turns = step as f32 / 96.0;
            let ((across, down), (sine, cosine)) =
                (bearing(turns), (turns * std::f32::consts::TAU).sin_cos());
            assert!((across - sine).abs() < 1e-4 && (down + cosine).abs() < 1e-4, "{turns}");
        }
    }
}
