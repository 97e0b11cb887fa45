//! The palette of text, and which of its numbers a pen draws with.

use super::Phosphor;
use crate::hardware::{
    cell::{Colouring, Pen, Style},
    colour::Rgb,
    face::Face,
    frame::Frame,
};

/// Palette numbers on a single phosphor.
const UNLIT: u8 = 0;
const DIM: u8 = 1;
const NORMAL: u8 = 2;
const BRIGHT: u8 = 3;
/// On a colour screen, the dim form of each colour is this much further on in the palette.
const DIMMED: u8 = 16;

/// The colour of each palette number that text uses.
pub(super) fn palette(frame: &Frame, phosphor: Phosphor) -> [Rgb; 256] {
    if let Some(many) = &frame.screen.many_colours {
        return *many.palette;
    }
    let mut palette = [Rgb(0); 256];
    if has_one_phosphor(frame) {
        palette[..4].copy_from_slice(&phosphor.levels());
    } else {
        let dimmed = |colour: Rgb| {
            let [red, green, blue] = colour.channels().map(|level| level / 5 * 3);
            Rgb::new(red, green, blue)
        };
        palette[..16].copy_from_slice(&frame.scan.colours);
        palette[DIMMED.into()..][..16].copy_from_slice(&frame.scan.colours.map(dimmed));
    }
    palette
}

pub(super) fn has_one_phosphor(frame: &Frame) -> bool {
    matches!(frame.screen.colouring, Colouring::Monochrome | Colouring::Phosphor)
}

/// A pen as palette numbers. Each pair is for the unlit dots, then the lit ones.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PenColours {
    pub steady: [u8; 2],
    /// The colours during the dark half of a blink.
    pub blinked: [u8; 2],
    /// The cursor shows even on hidden text.
    pub cursor: u8,
    pub underlined: bool,
    /// The text is hidden, but its underline is not.
    pub underline_only: bool,
}

impl PenColours {
    pub fn of(pen: Pen, colouring: Colouring, face: &Face) -> Self {
        if colouring == Colouring::Indexed {
            let [fore, back] = pen.palette_numbers();
            let steady = [back, fore];
            return Self { steady, blinked: steady, cursor: fore, ..Self::default() };
        }
        let look = pen.look(colouring);
        let has = |style| look.style.has(style);
        let (lit, unlit) = match look.colours {
            Some((foreground, background)) => {
                let number = foreground.number() | if has(Style::BOLD) { 8 } else { 0 };
                (number + if has(Style::DIM) { DIMMED } else { 0 }, background.number())
            }
            None if has(Style::DIM) => (DIM, UNLIT),
            None if has(Style::BOLD) => (BRIGHT, UNLIT),
            None => (NORMAL, UNLIT),
        };
        let [back, fore] = if has(Style::REVERSE) { [lit, unlit] } else { [unlit, lit] };
        let underlined = has(Style::UNDERLINE);
        let underline_only = has(Style::HIDDEN) && underlined && face.hidden_keeps_underline;
        let is_hidden = has(Style::HIDDEN) && !underline_only;
        let steady = [back, if is_hidden { back } else { fore }];
        let one_phosphor = look.colours.is_none();
        let blinked = match face.blink_dims && one_phosphor {
            _ if is_hidden || !has(Style::BLINK) => steady,
            true if has(Style::REVERSE) => [fore, back],
            true => [back, fore - 1],
            false => [back, back],
        };
        let cursor = if one_phosphor && fore == DIM && !face.cursor_dims { NORMAL } else { fore };
        Self { steady, blinked, cursor, underlined, underline_only }
    }
}
