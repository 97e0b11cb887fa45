//! A palette of 256 for a picture whose colours are not all among the sixteen.

use super::colours::OwnColours;
use crate::hardware::{
    Cell, Colouring, Glyph, Pen, Position, Rgb, Screen, Style,
    colour::STANDARD_COLOURS,
    many_colours::{ManyColours, Palette, nearest_number},
};
use color_quant::NeuQuant;
use std::{collections::HashMap, sync::Arc};

const PALETTE_SIZE: usize = 256;
const FULL_BLOCK: Glyph = Glyph::from_code(0xdb);
/// How many colours the quantiser learns from. It needs many, even if they repeat.
const SAMPLES: usize = 30_000;

/// What a palette could not keep of a picture.
#[derive(Clone, Copy, Default)]
pub(super) struct ColourLosses {
    /// How many colours it has, if that is too many.
    too_many: Option<usize>,
    blinking: bool,
}

impl ColourLosses {
    pub fn notes(self) -> impl Iterator<Item = String> {
        let reduced = self.too_many.map(|count| {
            format!("its {count} colours are shown as the {PALETTE_SIZE} that suit it best")
        });
        let steady = self.blinking.then(|| "it does not blink in its own colours".into());
        reduced.into_iter().chain(steady)
    }
}

/// Gives the screen its cells in their own colours too, unless they would look the same.
pub(super) fn add_many_colours(
    screen: &mut Screen,
    own_colours: impl Fn(Position) -> OwnColours,
) -> ColourLosses {
    let (rows, columns) = (screen.rows(), screen.columns());
    let places = (0..rows * columns).map(|cell| Position::new(cell / columns, cell % columns));
    let colours_at = |at: Position, own| seen_colours(screen.cell(at), screen.colouring(), own);
    let wanted = Vec::from_iter(places.clone().map(|at| colours_at(at, own_colours(at))));
    if places.clone().zip(&wanted).all(|(at, wanted)| colours_at(at, [None; 2]) == *wanted) {
        return ColourLosses::default();
    }
    let mut uses = HashMap::<Rgb, usize>::new();
    wanted.as_flattened().iter().for_each(|&colour| *uses.entry(colour).or_default() += 1);
    let palette = choose_palette(&uses);
    let numbers: HashMap<Rgb, u8> =
        uses.keys().map(|&colour| (colour, nearest_number(&palette, colour))).collect();
    let (mut coloured, mut blinking) = (Screen::new(rows, columns, Colouring::Indexed), false);
    for (at, [ink, paper]) in places.zip(wanted) {
        let cell = screen.cell(at);
        blinking |= ink != paper && cell.pen().look(screen.colouring()).style.has(Style::BLINK);
        let pen = Pen::indexed(numbers[&ink], numbers[&paper]);
        coloured.row_mut(at.row)[at.column] = Cell::new(cell.glyph(), pen);
    }
    screen.many_colours =
        Some(Box::new(ManyColours { palette: Arc::new(palette), screen: coloured }));
    ColourLosses { too_many: (uses.len() > PALETTE_SIZE).then_some(uses.len()), blinking }
}

/// A cell's foreground and background. One that does not show takes no place in the palette.
fn seen_colours(cell: Cell, colouring: Colouring, own: OwnColours) -> [Rgb; 2] {
    let usual = cell.pen().look(colouring).colours.map_or([Rgb(0); 2], |(ink, paper)| {
        [ink, paper].map(|colour| STANDARD_COLOURS[usize::from(colour.number())])
    });
    let [ink, paper] = [0, 1].map(|layer| {
        own[layer].map_or(usual[layer], |[red, green, blue]| Rgb::new(red, green, blue))
    });
    match cell.glyph() {
        FULL_BLOCK => [ink; 2],
        glyph if glyph.to_char().is_whitespace() => [paper; 2],
        _ => [ink, paper],
    }
}

/// The darkest colour comes first. Places that are left over get the sixteen, for text beside it.
fn choose_palette(uses: &HashMap<Rgb, usize>) -> Palette {
    let mut by_use = Vec::from_iter(uses.iter().map(|(&colour, &count)| (colour, count)));
    by_use.sort_by_key(|&(colour, count)| (std::cmp::Reverse(count), colour.0));
    let mut colours = match by_use.len() {
        ..=PALETTE_SIZE => by_use.iter().map(|&(colour, _)| colour).collect(),
        _ => reduce(&by_use),
    };
    colours.extend(STANDARD_COLOURS.into_iter().filter(|colour| !uses.contains_key(colour)));
    colours.resize(PALETTE_SIZE, Rgb(0));
    colours.sort_by_key(|&colour| (colour.distance(Rgb(0)), colour.0));
    std::array::from_fn(|number| colours[number])
}

/// Colours that fill much of the picture, and black, stay exact. A quantiser chooses the others.
fn reduce(by_use: &[(Rgb, usize)]) -> Vec<Rgb> {
    let total: usize = by_use.iter().map(|(_, count)| count).sum();
    let (kept, others): (Vec<(Rgb, usize)>, Vec<_>) =
        by_use.iter().partition(|&&(colour, count)| colour == Rgb(0) || count * 128 > total);
    let each_use = others.iter().flat_map(|&(colour, count)| std::iter::repeat_n(colour, count));
    let each_use = Vec::from_iter(each_use);
    // Steps of the golden ratio spread the samples evenly, and in no order.
    let sample = |number: usize| {
        let place = u64::from((number as u32).wrapping_mul(0x9e37_79b9)) * each_use.len() as u64;
        let [red, green, blue] = each_use[(place >> 32) as usize].channels();
        [red, green, blue, u8::MAX]
    };
    let samples = Vec::from_iter((0..SAMPLES).flat_map(sample));
    let learnt = NeuQuant::new(1, PALETTE_SIZE - kept.len(), &samples).color_map_rgb();
    let learnt = learnt.as_chunks().0.iter().map(|&[red, green, blue]| Rgb::new(red, green, blue));
    kept.into_iter().map(|(colour, _)| colour).chain(learnt).collect()
}
