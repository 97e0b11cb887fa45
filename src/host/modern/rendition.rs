//! Colours and attributes for a modern terminal: the shortest sequence from one look to the next.

use super::{
    abilities::Depth,
    output::{FrameWriter, PaddedBytes},
};
use crate::hardware::{
    Colour, Colouring, Pen, Phosphor, Rgb, Style, colour::indexed_colour, many_colours::Palette,
};
use std::sync::Arc;

/// The terminal's own colour, after the sixteen.
const DEFAULT: u16 = 16;
/// The colours of a picture that has a palette of its own come after that.
const FIRST_OF_PALETTE: u16 = DEFAULT + 1;

const ATTRIBUTES: [(Style, &[u8]); 5] = [
    (Style::BOLD, b"1;"),
    (Style::DIM, b"2;"),
    (Style::UNDERLINE, b"4;"),
    (Style::BLINK, b"5;"),
    (Style::REVERSE, b"7;"),
];

/// A look as the terminal gets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rendition {
    foreground: u16,
    background: u16,
    style: Style,
    /// Sent as spaces, since not every terminal conceals.
    pub hidden: bool,
}

impl Rendition {
    pub const PLAIN: Self =
        Self { foreground: DEFAULT, background: DEFAULT, style: Style::PLAIN, hidden: false };
}

pub(super) struct RenditionCodes {
    depth: Depth,
    colours: [Rgb; 16],
    tint: Option<Phosphor>,
    palette: Option<Arc<Palette>>,
    foregrounds: Vec<PaddedBytes<20>>,
    backgrounds: Vec<PaddedBytes<20>>,
}

impl RenditionCodes {
    pub fn new(
        depth: Depth,
        colours: [Rgb; 16],
        tint: Option<Phosphor>,
        palette: Option<Arc<Palette>>,
    ) -> Self {
        let mut shown = colours;
        if let Some(phosphor) = tint {
            let [_, _, normal, _] = phosphor.levels();
            shown[usize::from(stand_in(phosphor).number())] = normal;
        }
        let own = palette.iter().flat_map(|palette| palette.iter().copied().map(Some));
        let shown = Vec::from_iter(shown.map(Some).into_iter().chain([None]).chain(own));
        let table = |base: u8| {
            Vec::from_iter(shown.iter().enumerate().map(|(number, rgb)| {
                let colour = Colour::from_number(number as u8);
                let text = match (depth, rgb) {
                    (_, None) => format!("{};", base + 9),
                    // Explicit where possible, since terminals' palettes turn brown into yellow.
                    (Depth::True, Some(rgb)) => {
                        let [red, green, blue] = rgb.channels();
                        format!("{};2;{red};{green};{blue};", base + 8)
                    }
                    (Depth::Indexed, &Some(rgb)) => {
                        format!("{};5;{};", base + 8, nearest_indexed(rgb))
                    }
                    _ => format!(
                        "{};",
                        base + colour.ansi_digit() + 60 * u8::from(colour.is_bright())
                    ),
                };
                PaddedBytes::new(text.as_bytes())
            }))
        };
        Self { depth, colours, tint, palette, foregrounds: table(30), backgrounds: table(40) }
    }

    pub fn is_for(
        &self,
        colours: &[Rgb; 16],
        tint: Option<Phosphor>,
        palette: Option<&Arc<Palette>>,
    ) -> bool {
        (&self.colours, self.tint, self.palette.as_ref()) == (colours, tint, palette)
    }

    #[inline]
    pub fn of(&self, pen: Pen, colouring: Colouring) -> Rendition {
        if colouring == Colouring::Indexed {
            let [foreground, background] =
                pen.palette_numbers().map(|number| FIRST_OF_PALETTE + u16::from(number));
            return Rendition { foreground, background, ..Rendition::PLAIN };
        }
        let look = pen.look(colouring);
        let (style, hidden) = (look.style.without(Style::HIDDEN), look.style.has(Style::HIDDEN));
        match look.colours.or(self.tint.map(|phosphor| (stand_in(phosphor), Colour::Black))) {
            None => Rendition { style, hidden, ..Rendition::PLAIN },
            Some((ink, paper)) if self.depth == Depth::None => {
                let reverse = self.lightness(paper) > self.lightness(ink);
                let bold = !reverse && ink.number() > Colour::DarkGrey.number();
                let style = style | Style::REVERSE.when(reverse) | Style::BOLD.when(bold);
                Rendition { style, hidden: hidden || ink == paper, ..Rendition::PLAIN }
            }
            Some((ink, paper)) => {
                let (foreground, background) = (ink.number().into(), paper.number().into());
                Rendition { foreground, background, style, hidden }
            }
        }
    }

    fn lightness(&self, colour: Colour) -> u32 {
        let [red, green, blue] =
            self.colours[usize::from(colour.number())].channels().map(u32::from);
        3 * red + 6 * green + blue
    }

    #[inline(always)]
    pub fn change(&self, mut from: Rendition, to: Rendition, out: &mut FrameWriter) {
        if (from.foreground, from.background, from.style)
            == (to.foreground, to.background, to.style)
        {
            return;
        }
        out.bytes(b"\x1b[");
        if from.style != to.style {
            if from.style.without(to.style) != Style::PLAIN {
                out.bytes(b"0;");
                from = Rendition::PLAIN;
            }
            let added = to.style.without(from.style);
            ATTRIBUTES
                .iter()
                .filter(|(style, _)| added.has(*style))
                .for_each(|(_, code)| out.bytes(code));
        }
        out.padded_if(
            from.foreground != to.foreground,
            &self.foregrounds[usize::from(to.foreground)],
        );
        out.padded_if(
            from.background != to.background,
            &self.backgrounds[usize::from(to.background)],
        );
        out.close(b'm');
    }
}

/// The nearest of the colours 16 to 255, which terminals' palettes leave alone.
fn nearest_indexed(rgb: Rgb) -> u8 {
    (16..=255).min_by_key(|&index| rgb.distance(indexed_colour(index))).unwrap_or(16)
}

/// The nearest of the sixteen colours.
fn stand_in(phosphor: Phosphor) -> Colour {
    match phosphor {
        Phosphor::Green => Colour::LightGreen,
        Phosphor::Amber => Colour::Brown,
        Phosphor::White => Colour::White,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn indexed_colours_keep_brown_brown() {
        let nearest =
            [0x000000, 0xaa5500, 0xaaaaaa, 0x555555, 0xffffff].map(|rgb| nearest_indexed(Rgb(rgb)));
        assert_eq!(nearest, [16, 130, 248, 240, 231]);
    }
}
