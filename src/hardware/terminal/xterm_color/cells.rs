//! The crate's cells as ours.

use crate::hardware::{Cell, Colour, Glyph, Pen, Rgb, Style, colour::indexed_colour};

pub(super) fn convert(cell: &::vt100::Cell, reverse_screen: bool) -> Cell {
    let mut foreground = colour(cell.fgcolor(), Colour::LightGrey);
    let background = colour(cell.bgcolor(), Colour::Black);
    let character = cell.contents().chars().next();
    // The crate erases with every attribute, and an xterm only with the colours.
    let is_written = character.is_some() || cell.is_wide_continuation();
    if cell.bold() && is_written {
        foreground = Colour::from_number(foreground.number() | 8);
    }
    let style = Style::DIM.when(cell.dim())
        | Style::UNDERLINE.when(cell.underline())
        // The crate has no blink, so it is kept as italics.
        | Style::BLINK.when(cell.italic())
        | Style::REVERSE.when(cell.inverse());
    let style = style.when(is_written).toggled(Style::REVERSE.when(reverse_screen));
    Cell::new(
        character.map_or(Glyph::SPACE, Glyph::from_char),
        Pen::coloured(foreground, background).styled(style),
    )
}

fn colour(colour: ::vt100::Color, default: Colour) -> Colour {
    match colour {
        ::vt100::Color::Default => default,
        ::vt100::Color::Idx(index @ ..16) => Colour::from_ansi(index),
        ::vt100::Color::Idx(index) => Colour::nearest(indexed_colour(index)),
        ::vt100::Color::Rgb(red, green, blue) => Colour::nearest(Rgb::new(red, green, blue)),
    }
}
