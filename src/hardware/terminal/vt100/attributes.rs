//! The attributes that `ESC [ … m` sets, and the pen that they make.

use crate::hardware::{Colour, Pen, Style};

const BRIGHT: u8 = 0x08;

/// The attributes in force. Colours are kept even where the description has none to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Attributes(Pen);

/// For each number, the bits of a pen that it keeps and those that it sets.
static EFFECTS: [(Pen, Pen); 128] = {
    let mut effects = [(Pen::PLAIN, Pen::PLAIN); 128];
    let mut number = 0;
    while number < effects.len() {
        effects[number] = effect(number as u8);
        number += 1;
    }
    effects
};

const fn effect(number: u8) -> (Pen, Pen) {
    let (plain, colour) = (Pen::PLAIN.attribute(), Colour::from_ansi(number % 10).number());
    let (replaced, colours) = match number {
        0 => (0xff, plain),
        30..=37 => (0x0f, colour),
        39 => (0x0f, plain),
        40..=47 | 100..=107 => (0xf0, colour << 4),
        49 => (0xf0, 0),
        90..=97 => (0x0f, colour | BRIGHT),
        _ => (0, 0),
    };
    let (off, on) = match number {
        0 => (Style::ALL, Style::PLAIN),
        1 => (Style::DIM, Style::BOLD),
        2 => (Style::BOLD, Style::DIM),
        4 => (Style::PLAIN, Style::UNDERLINE),
        5 => (Style::PLAIN, Style::BLINK),
        7 => (Style::PLAIN, Style::REVERSE),
        8 => (Style::PLAIN, Style::HIDDEN),
        22 => (Style::BOLD.with(Style::DIM), Style::PLAIN),
        24 => (Style::UNDERLINE, Style::PLAIN),
        25 => (Style::BLINK, Style::PLAIN),
        27 => (Style::REVERSE, Style::PLAIN),
        28 => (Style::HIDDEN, Style::PLAIN),
        _ => (Style::PLAIN, Style::PLAIN),
    };
    let kept = Pen::from_attribute(!replaced).styled(Style::ALL.without(off));
    (kept, Pen::from_attribute(colours).styled(on))
}

impl Default for Attributes {
    fn default() -> Self {
        Self::PLAIN
    }
}

impl Attributes {
    pub const PLAIN: Self = Self(Pen::PLAIN);

    /// The attributes after one more parameter of `ESC [ m`. A table avoids branches, which
    /// changing colours would mispredict.
    #[inline(always)]
    pub fn with(self, number: u16) -> Self {
        let (kept, set) = EFFECTS[usize::from(number).min(EFFECTS.len() - 1)];
        Self(self.0.masked(kept, set))
    }

    /// The pen for text on a PC, where everything is in the attribute byte.
    #[inline(always)]
    pub fn pc_pen(self) -> Pen {
        let (style, mut colours) = (self.0.style(), self.0.attribute());
        if style.has(Style::REVERSE) {
            colours = colours.rotate_left(4) & 0x77;
        }
        colours |= BRIGHT * u8::from(style.has(Style::BOLD));
        if style.has(Style::HIDDEN) {
            colours = (colours >> 4) * 0x11;
        }
        Pen::from_attribute(colours | (0x80 * u8::from(style.has(Style::BLINK))))
    }

    /// The pen for text. With colours, bold is shown as a bright colour.
    #[inline(always)]
    pub fn pen(self, has_colours: bool) -> Pen {
        let style = self.0.style().without(Style::HIDDEN);
        if has_colours {
            let bright = BRIGHT * u8::from(style.has(Style::BOLD));
            Pen::from_attribute(self.0.attribute() | bright).styled(style.without(Style::BOLD))
        } else {
            Pen::PLAIN.styled(style)
        }
    }
}
