//! The colours that an art file has chosen with `ESC [ … m` and `ESC [ … t`.

use crate::hardware::{Colour, Pen, Rgb, Style, colour::indexed_colour};

const BRIGHT: u8 = 8;

/// Red, green and blue for the foreground and then the background, where a file chose one of 256
/// colours or of 24 bits.
pub(super) type OwnColours = [Option<[u8; 3]>; 2];

/// Colours are the PC's numbers, which stand for the nearest where there are own colours too.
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
    own: OwnColours,
    /// The state that PabloDraw's foreground and background cover. It goes back to that with a bare
    /// bold or blink, and takes it to last through other changes.
    covered_foreground: Option<(Option<u8>, bool)>,
    covered_background: Option<(u8, bool)>,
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

    pub fn own(&self) -> OwnColours {
        let [ink, paper] = self.own;
        let (ink, paper) = if self.reverse { (paper, ink) } else { (ink, paper) };
        [if self.hidden { paper } else { ink }, paper]
    }

    /// `ESC [ … m`.
    pub fn select(&mut self, parameters: &[usize]) {
        let mut parameters = parameters.iter().copied();
        while let Some(parameter) = parameters.next() {
            self.uncover(parameter);
            match parameter {
                0 => *self = Self::default(),
                1 | 22 => self.bold = parameter == 1,
                5 | 6 | 25 => self.blink = parameter != 25,
                7 | 27 => self.reverse = parameter == 7,
                8 | 28 => self.hidden = parameter == 8,
                30..=37 => self.set_foreground(Some(from_ansi(parameter - 30)), false),
                39 => self.set_foreground(None, false),
                40..=47 => self.set_background(from_ansi(parameter - 40)),
                49 => self.set_background(0),
                90..=97 => self.set_foreground(Some(from_ansi(parameter - 90) | BRIGHT), true),
                100..=107 => self.set_background(from_ansi(parameter - 100) | BRIGHT),
                38 | 48 => {
                    let mut next = || parameters.next().unwrap_or(0);
                    match next() {
                        5 => self.set_own(parameter == 38, indexed_colour(next().min(255) as u8)),
                        2 => self.set_own(parameter == 38, rgb([next(), next(), next()])),
                        _ => {}
                    }
                }
                _ => {}
            }
        }
    }

    /// PabloDraw's `ESC [ … t`: 1 for the foreground or 0 for the background, then red, green, blue.
    pub fn select_24_bit(&mut self, is_foreground: bool, channels: [usize; 3]) {
        if is_foreground {
            self.covered_foreground.get_or_insert((self.foreground, self.foreground_is_exact));
        } else {
            self.covered_background.get_or_insert((self.background, self.blink));
        }
        self.set_own(is_foreground, rgb(channels));
    }

    /// Ends the one of PabloDraw's colours that this parameter of `ESC [ … m` concerns.
    fn uncover(&mut self, parameter: usize) {
        if matches!(parameter, 1 | 30..=39 | 90..=97)
            && let Some((number, is_exact)) = self.covered_foreground.take()
        {
            self.set_foreground(number, is_exact);
        } else if matches!(parameter, 5 | 40..=49 | 100..=107)
            && let Some((number, blink)) = self.covered_background.take()
        {
            self.set_background(number);
            self.blink = blink;
        }
    }

    fn set_foreground(&mut self, number: Option<u8>, is_exact: bool) {
        (self.foreground, self.foreground_is_exact, self.own[0]) = (number, is_exact, None);
    }

    fn set_background(&mut self, number: u8) {
        (self.background, self.own[1]) = (number, None);
    }

    fn set_own(&mut self, is_foreground: bool, colour: Rgb) {
        let number = Colour::nearest(colour).number();
        if is_foreground {
            self.set_foreground(Some(number), true);
        } else {
            (self.background, self.blink) = (number, false);
        }
        self.own[usize::from(!is_foreground)] = Some(colour.channels());
    }
}

fn rgb(channels: [usize; 3]) -> Rgb {
    let [red, green, blue] = channels.map(|level| level.min(255) as u8);
    Rgb::new(red, green, blue)
}

fn from_ansi(index: usize) -> u8 {
    Colour::from_ansi(index as u8).number()
}
