//! The wheel, drawn afresh at each angle so that its figures stay sharp.

use super::{
    font::{HEIGHT, LetterShape, PenPoint},
    lettering::LetterStyle,
    palette::PaletteColour::{self, *},
    scaled_canvas::{ScaledCanvas, bearing},
};
use crate::{
    hardware::adapter::Point,
    programs::wf::wheel::{Angle, WEDGES, Wedge},
};

const COUNT: f32 = WEDGES.len() as f32;

/// The wedges' colours in order, where they are worth points.
const COLOURS: [PaletteColour; 8] = [Yellow, Sky, Red, Green, Pink, Blue, Orange, Purple];

/// The ground and the lettering of a wedge.
pub(super) fn colours(index: usize) -> (PaletteColour, PaletteColour) {
    match (WEDGES[index], COLOURS[index % COLOURS.len()]) {
        (Wedge::Bankrupt, _) => (Black, White),
        (Wedge::LoseTurn, _) => (White, Black),
        (_, dark @ (Red | Blue | Purple)) => (dark, White),
        (_, light) => (light, Black),
    }
}

/// Where a wheel is: its middle pixel, and the radius of its face in units.
#[derive(Clone, Copy)]
pub(super) struct WheelPlacement {
    pub centre: Point,
    pub radius: f32,
}

impl ScaledCanvas<'_> {
    pub fn wheel(&mut self, placement: WheelPlacement, angle: Angle) {
        let WheelPlacement { centre, radius } = placement;
        // The wheel turns clockwise, so later wedges wait to the left of the pointer.
        let turns = |wedges: f32| (angle.in_wedges() - wedges) / COUNT;
        for (scale, ink) in
            [(1.075, Black), (1.065, Yellow), (1.05, Orange), (1.025, Bronze), (1.008, Black)]
        {
            self.disc(centre, radius * scale, ink);
        }
        for index in 0..WEDGES.len() {
            let [a, b, c] =
                [0.0, 0.5, 1.0].map(|part| self.polar(centre, radius, turns(index as f32 + part)));
            self.canvas.fill_polygon(&[centre, a, b, c], self.area_paint(colours(index).0));
        }
        if self.is_monochrome() {
            self.clear_ground_for_figures(placement, turns);
        }
        for index in 0..WEDGES.len() {
            let edge = turns(index as f32);
            self.canvas.line(centre, self.polar(centre, radius, edge), self.solid(Black));
            self.label(placement, index, turns(index as f32 + 0.5));
            let peg = self.polar(centre, radius * 1.025, edge);
            self.disc(peg, radius / 40.0, Black);
            self.disc(peg, radius / 60.0, White);
        }
        self.hub(placement, turns(0.0));
        self.pointer(placement, angle);
    }

    /// Figures cannot be read on a pattern, so each wedge is white except near the hub.
    fn clear_ground_for_figures(
        &mut self,
        WheelPlacement { centre, radius }: WheelPlacement,
        turns: impl Fn(f32) -> f32,
    ) {
        for index in (0..WEDGES.len()).filter(|&index| matches!(WEDGES[index], Wedge::Points(_))) {
            let corners = [(1.0, 0.0), (1.0, 0.5), (1.0, 1.0), (0.46, 1.0), (0.46, 0.0)];
            let corners = corners
                .map(|(out, part)| self.polar(centre, radius * out, turns(index as f32 + part)));
            self.canvas.fill_polygon(&corners, self.solid(White));
        }
    }

    /// Characters stand one under another, smaller towards the hub.
    fn label(
        &mut self,
        WheelPlacement { centre, radius }: WheelPlacement,
        index: usize,
        turns: f32,
    ) {
        let (wedge, (across, down)) = (WEDGES[index], self.display.scale);
        // The first character's height and the gap after each, as parts of the radius.
        let (mut height, shrink, gap, width_scale) = match wedge {
            Wedge::Points(1000..) => (0.135, 0.87, 0.018, 0.9),
            Wedge::Points(_) => (0.165, 0.86, 0.022, 0.85),
            Wedge::Bankrupt => (0.1, 0.925, 0.014, 1.25),
            Wedge::LoseTurn => (0.096, 0.925, 0.013, 1.3),
        };
        let ink =
            self.either(colours(index).1, if wedge == Wedge::Bankrupt { White } else { Black });
        let out = bearing(turns);
        let mut top = 0.95;
        for character in wedge.label().chars() {
            let Some(shape) = LetterShape::of(character).filter(|_| character != ' ') else {
                top -= height / 3.0;
                continue;
            };
            let pen = (height * radius * 0.165).max(1.35);
            let unit = (height * radius - pen) / HEIGHT;
            let place = |(x, y): PenPoint| {
                let (right, up) = (
                    (x - shape.width / 2.0) * unit * width_scale * 1.1,
                    top * radius - pen / 2.0 - y * unit,
                );
                let (x, y) = (out.0 * up - out.1 * right, out.1 * up + out.0 * right);
                (centre.x as f32 + x * across, centre.y as f32 + y * down)
            };
            self.trace(
                &shape.strokes(place, 3),
                (pen * across, (pen * down).max(1.1)),
                LetterStyle::Flat(ink),
            );
            (top, height) = (top - height - gap, height * shrink);
        }
    }

    fn hub(&mut self, WheelPlacement { centre, radius }: WheelPlacement, turns: f32) {
        for (scale, ink) in
            [(0.235, Black), (0.225, Yellow), (0.205, Orange), (0.185, Black), (0.175, Navy)]
        {
            self.disc(centre, radius * scale, ink);
        }
        self.star(centre, radius * 0.165, turns);
    }

    /// A gold star of five points, each with a bright and a dull side.
    pub fn star(&mut self, centre: Point, radius: f32, turns: f32) {
        let corner = |scaled: &Self, at: usize| {
            scaled.polar(
                centre,
                if at.is_multiple_of(2) { radius } else { radius * 0.42 },
                turns + at as f32 / 10.0,
            )
        };
        for side in 0..10 {
            let facet = [centre, corner(self, side), corner(self, side + 1)];
            self.canvas.fill_polygon(&facet, self.area_paint([Orange, Yellow][side % 2]));
        }
    }

    /// The pointer at twelve o'clock, which each passing peg pushes aside.
    fn pointer(&mut self, WheelPlacement { centre, radius }: WheelPlacement, angle: Angle) {
        let past_peg = angle.in_wedges().fract();
        let drag =
            (0.2 - past_peg.min(1.0 - past_peg)).max(0.0) * if past_peg < 0.5 { 0.5 } else { 0.35 };
        let pivot = self.polar(centre, radius * 1.095, 0.0);
        for (grown, ink) in [(2.0, Black), (0.5, White), (-1.0, self.either(Red, Black))] {
            let (length, width) = (radius * 0.15 + 2.0 * grown, radius * 0.055 + grown);
            let corners = [(width, 0.25), (length, 0.5), (width, 0.75)];
            let corners = corners.map(|(reach, turns)| self.polar(pivot, reach, turns - drag));
            self.canvas.fill_polygon(&corners, self.area_paint(ink));
            self.disc(pivot, width, ink);
        }
        self.disc(pivot, radius / 60.0, Yellow);
    }
}
