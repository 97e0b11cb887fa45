//! The colours that an art file has chosen with `ESC [ … m` and `ESC [ … t`.

use crate::hardware::{Colour, Pen, Rgb, Style, colour::indexed_colour};

const BRIGHT: u8 = 8;

/// Colours are the PC's numbers.
#[derive(Clone, Copy, Default)]
pub(super) struct ChosenColours {
    /// `None` is light grey.
    foreground: Option<u8>,
    /// The foreground was named with its brightness, so bold leaves it alone.
    foreground_is_exact: bool,
    background: u8,
    bold: bool,
    blink: bool,
    reverse: bool,
    hidden: bool,
    /// Some colour was one of 256, or of 24 bits.
    pub has_approximated: bool,
}

impl ChosenColours {
    pub fn pen(&self) -> Pen {
        let bold = if self.bold && !self.foreground_is_exact { BRIGHT } else { 0 };
        let mut foreground = self.foreground.unwrap_or(Colour::LightGrey.number()) | bold;
        let mut background = self.background;
        if self.reverse {
            // Bold stays with the strokes, as a PC's attribute has it.
            (foreground, background) = (background | bold, foreground & !bold);
        }
        let foreground = if self.hidden { background } else { foreground };
        Pen::from_attribute(background << 4 | foreground).styled(Style::BLINK.when(self.blink))
    }

    /// `ESC [ … m`.
    pub fn select(&mut self, parameters: &[usize]) {
        let mut parameters = parameters.iter().copied();
        while let Some(parameter) = parameters.next() {
            match parameter {
                0 => *self = Self { has_approximated: self.has_approximated, ..Self::default() },
                1 | 22 => self.bold = parameter == 1,
                5 | 6 | 25 => self.blink = parameter != 25,
                7 | 27 => self.reverse = parameter == 7,
                8 | 28 => self.hidden = parameter == 8,
                30..=37 => self.set_foreground(Some(from_ansi(parameter - 30)), false),
                39 => self.set_foreground(None, false),
                40..=47 => self.background = from_ansi(parameter - 40),
                49 => self.background = 0,
                90..=97 => self.set_foreground(Some(from_ansi(parameter - 90) | BRIGHT), true),
                100..=107 => self.background = from_ansi(parameter - 100) | BRIGHT,
                38 | 48 => {
                    let mut next = || parameters.next().unwrap_or(0);
                    match next() {
                        5 => self.approximate(parameter == 38, from_256(next())),
                        2 => self.approximate(parameter == 38, nearest([next(), next(), next()])),
                        _ => {}
                    }
                }
                _ => {}
            }
        }
    }

    /// PabloDraw's `ESC [ … t`: 1 for the foreground or 0 for the background, then red, green, blue.
    pub fn select_24_bit(&mut self, is_foreground: bool, channels: [usize; 3]) {
        self.approximate(is_foreground, nearest(channels));
    }

    fn set_foreground(&mut self, number: Option<u8>, is_exact: bool) {
        (self.foreground, self.foreground_is_exact) = (number, is_exact);
    }

    fn approximate(&mut self, is_foreground: bool, number: u8) {
        self.has_approximated = true;
        if is_foreground {
            self.set_foreground(Some(number), true);
        } else {
            (self.background, self.blink) = (number, false);
        }
    }
}

fn from_ansi(index: usize) -> u8 {
    Colour::from_ansi(index as u8).number()
}

/// The nearest to one of xterm's 256 colours.
fn from_256(index: usize) -> u8 {
    Colour::nearest(indexed_colour(index.min(255) as u8)).number()
}

fn nearest(channels: [usize; 3]) -> u8 {
    let [red, green, blue] = channels.map(|level| level.min(255) as u8);
    Colour::nearest(Rgb::new(red, green, blue)).number()
}
