//! What the menu and the colour editions of Rogue and Adventure share: which devices get them, and their pens
//! and pictures as each of those can show them.

use crate::{
    Machine,
    hardware::{
        Cell,
        Colour::{self, *},
        Colouring, Description, Glyph, Pen, Style,
        terminal::Model,
    },
};

/// A device that takes ANSI colour sequences.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ColourScreen {
    /// The PC's console, or a terminal with its characters.
    Pc,
    /// The user sees no colours, but only bright, underlined or reversed text.
    MonochromePc,
    /// It has colours, but not the PC's characters.
    Terminal,
}

/// Text of this colour on black.
pub(crate) const fn ink(colour: Colour) -> Pen {
    Pen::coloured(colour, Black)
}

/// The same, but underlined where there are no colours to set it apart.
pub(crate) const fn ink_or_underline(colour: Colour) -> Pen {
    ink(colour).styled(Style::UNDERLINE)
}

impl ColourScreen {
    /// `None` if a program is to draw its original's plain picture on this device.
    pub fn of(machine: &mut Machine, device: &Description) -> Option<Self> {
        let is_monochrome = Self::of_pc(machine) == Self::MonochromePc;
        // A described model draws no colours, even if the real terminal does.
        let takes_colours = device.ansi_colour && device.model != Model::Described;
        let kind = match (device.code_page_437, is_monochrome) {
            (true, true) => Self::MonochromePc,
            (true, false) => Self::Pc,
            (false, _) => Self::Terminal,
        };
        (takes_colours && !machine.manners().is_classic()).then_some(kind)
    }

    /// How the user sees a machine whose device is the PC's console.
    pub fn of_pc(machine: &mut Machine) -> Self {
        let is_monochrome = machine.frame().screen().colouring() == Colouring::Monochrome;
        if is_monochrome || !machine.shows_colours() { Self::MonochromePc } else { Self::Pc }
    }

    /// The attribute byte that shows `pen` best, with no style.
    pub fn adapt(self, pen: Pen) -> Pen {
        let (text, paper) = colours_of(pen);
        let is_bright = text.number() > DarkGrey.number();
        match (self, pen.style().has(Style::UNDERLINE)) {
            (Self::Pc | Self::Terminal, _) => pen.styled(Style::PLAIN),
            _ if !matches!(paper, Black | Blue) => Pen::coloured(Black, LightGrey),
            // The monochrome adapter underlines what is blue.
            (_, true) => ink(if is_bright { LightBlue } else { Blue }),
            (_, false) => ink(if is_bright { White } else { LightGrey }),
        }
    }

    /// The rows of a picture from `roms-free-data/pictures`, which has two pixels for each cell.
    pub fn picture(self, pixels: &str) -> Vec<Vec<Cell>> {
        let colour = |digit: char| Colour::from_number(digit.to_digit(16).unwrap_or(0) as u8);
        let row = |[upper, lower]: &[&str; 2]| {
            let pairs = upper.chars().map(colour).zip(lower.chars().map(colour));
            pairs.map(|(upper, lower)| self.cell_of_pixels(upper, lower)).collect()
        };
        Vec::from_iter(pixels.lines()).as_chunks().0.iter().map(row).collect()
    }

    fn cell_of_pixels(self, upper: Colour, lower: Colour) -> Cell {
        // Only the eight dark colours can be a background.
        let dark = |colour: Colour| Colour::from_number(colour.number() & 7);
        let (character, pen) = match self {
            Self::MonochromePc => monochrome_pixels(upper, lower),
            // It has a shade but no blocks, so a cell shows one pixel.
            Self::Terminal => match [upper, lower].into_iter().find(|it| it.is_bright()) {
                Some(bright) => ('▒', Pen::coloured(bright, dark(bright))),
                None => (' ', Pen::coloured(LightGrey, upper)),
            },
            _ if upper == lower && upper.is_bright() => ('█', Pen::coloured(upper, dark(upper))),
            _ if upper == lower => (' ', Pen::coloured(LightGrey, upper)),
            _ if lower.is_bright() && !upper.is_bright() => ('▄', Pen::coloured(lower, upper)),
            _ => ('▀', Pen::coloured(upper, dark(lower))),
        };
        Cell::new(Glyph::from_char(character), pen)
    }
}

/// The colour of the text and of the background.
pub(crate) fn colours_of(pen: Pen) -> (Colour, Colour) {
    (Colour::from_number(pen.attribute()), Colour::from_number(pen.attribute() >> 4))
}

/// Pale colours are lit, and middling ones are a shade.
fn monochrome_pixels(upper: Colour, lower: Colour) -> (char, Pen) {
    let is_lit = |colour: Colour| colour == LightGrey || colour.number() > DarkGrey.number();
    let is_middling = |colour: Colour| !matches!(colour, Black | Blue);
    let character = match (is_lit(upper), is_lit(lower)) {
        (true, true) => '█',
        (true, false) => '▀',
        (false, true) => '▄',
        _ if is_middling(upper) && is_middling(lower) => '░',
        _ => ' ',
    };
    let is_bright = upper.number().max(lower.number()) > DarkGrey.number();
    (character, ink(if is_bright { White } else { LightGrey }))
}
