//! The character generator: from a row of cells to its scan lines.

use super::{
    Phosphor,
    blink::{CURSOR_FRAMES, Moment, TEXT_FRAMES},
    pixel::Pixel,
};
use crate::hardware::{
    cell::{Cell, Colouring, Pen, Style},
    colour::Rgb,
    font::{Bitmap, Font, joins_right},
    frame::Frame,
    screen::{CursorShape, Position},
};
use std::ops::Range;

/// Palette numbers on a single phosphor.
const UNLIT: u8 = 0;
const DIM: u8 = 1;
const NORMAL: u8 = 2;
const BRIGHT: u8 = 3;
/// On a colour screen, the dim form of each colour is this much further on in the palette.
const DIMMED: u8 = 16;

/// The colour of each palette number that text uses.
pub(super) fn palette(frame: &Frame, phosphor: Phosphor) -> [Rgb; 256] {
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

/// The rows of text on the glass: the screen, its status line, and any that are left dark.
pub(super) fn rows_on_glass(frame: &Frame) -> usize {
    frame.scan.rows.max(frame.screen.rows() + usize::from(frame.screen.status.is_some()))
}

/// The cells of one of those rows, unless it is dark.
pub(super) fn row_on_glass<'a>(frame: &Frame<'a>, row: usize) -> Option<&'a [Cell]> {
    let screen = frame.screen;
    match row.checked_sub(screen.rows()) {
        None => Some(screen.row(row)),
        Some(0) => screen.status_line().filter(|line| line.len() == screen.columns()),
        Some(_) => None,
    }
}

/// A pen as palette numbers.
#[derive(Clone, Copy, Debug, Default)]
struct Ink {
    foreground: u8,
    background: u8,
    /// What the strokes get in the dark half of a blink.
    blinked: u8,
    /// The cursor shows even on hidden text.
    cursor: u8,
    underlined: bool,
}

impl Ink {
    fn of(pen: Pen, colouring: Colouring) -> Self {
        let look = pen.look(colouring);
        let has = |style| look.style.has(style);
        let (mut lit, mut unlit) = match look.colours {
            Some((foreground, background)) => {
                let number = foreground.number() | if has(Style::BOLD) { 8 } else { 0 };
                (number + if has(Style::DIM) { DIMMED } else { 0 }, background.number())
            }
            None if has(Style::DIM) => (DIM, UNLIT),
            None if has(Style::BOLD) => (BRIGHT, UNLIT),
            None => (NORMAL, UNLIT),
        };
        if has(Style::REVERSE) {
            std::mem::swap(&mut lit, &mut unlit);
        }
        let foreground = if has(Style::HIDDEN) { unlit } else { lit };
        let blinked = if has(Style::BLINK) { unlit } else { foreground };
        let underlined = has(Style::UNDERLINE);
        Self { foreground, background: unlit, blinked, cursor: lit, underlined }
    }
}

/// The cursor, while it shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cursor {
    pub at: Position,
    block: bool,
}

impl Cursor {
    pub fn of(frame: &Frame, moment: Moment) -> Option<Self> {
        use CursorShape::*;
        let shape = frame.screen.cursor_shape;
        let lit = !Self::blinks(frame) || moment.shows(CURSOR_FRAMES, frame.scan.frames_per_second);
        let block = matches!(shape, BlinkingBlock | SteadyBlock);
        (lit && shape != Hidden).then_some(Self { at: frame.screen.cursor, block })
    }

    pub fn blinks(frame: &Frame) -> bool {
        use CursorShape::*;
        matches!(frame.screen.cursor_shape, BlinkingBlock | BlinkingUnderline)
    }
}

/// One cell, ready to be drawn.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stamp<P> {
    pub rows: Bitmap,
    /// Bit `y` is the ninth pixel of row `y`.
    pub ninth: u32,
    /// For pixels that are 0, and for those that are 1.
    pub colours: [P; 2],
}

/// Draws rows of cells. It keeps what it has worked out from one frame to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Generator<P> {
    colouring: Option<Colouring>,
    /// The ink of each attribute byte, for pens without a style.
    inks: Vec<Ink>,
    stamps: Vec<Stamp<P>>,
}

/// What all rows of one frame share.
pub(super) struct Setting<'a> {
    pub font: &'a Font,
    pub palette: &'a [Rgb; 256],
    pub colouring: Colouring,
    pub cell_width: usize,
    pub blink_lit: bool,
    pub cursor: Option<Cursor>,
}

impl<'a> Setting<'a> {
    pub fn new(frame: &Frame, moment: Moment, font: &'a Font, palette: &'a [Rgb; 256]) -> Self {
        Self {
            font,
            palette,
            colouring: frame.screen.colouring,
            cell_width: frame.scan.cell_width,
            blink_lit: moment.shows(TEXT_FRAMES, frame.scan.frames_per_second),
            cursor: Cursor::of(frame, moment),
        }
    }
}

impl<P: Pixel> Generator<P> {
    /// Draws `columns` of a row's `cells` into `band`, which holds that row's scan lines.
    /// Says whether any of those cells blinks.
    pub fn draw(
        &mut self,
        setting: &Setting,
        row: usize,
        cells: &[Cell],
        columns: Range<usize>,
        band: &mut [P],
    ) -> bool {
        let &Setting { font, palette, colouring, cell_width, blink_lit, cursor } = setting;
        if self.colouring.replace(colouring) != Some(colouring) {
            self.inks.clear();
            self.inks.extend((0..=255).map(|byte| Ink::of(Pen::from_attribute(byte), colouring)));
        }
        let inks = &self.inks[..256];
        let ink_of = |cell: Cell| match cell.pen().style() {
            Style::PLAIN => inks[usize::from(cell.pen().attribute())],
            _ => Ink::of(cell.pen(), colouring),
        };
        let height = font.height();
        let mut blinks = false;
        self.stamps.resize(cells.len(), Stamp::default());
        let stamps = &mut self.stamps[columns.clone()];
        for (stamp, &cell) in stamps.iter_mut().zip(&cells[columns.clone()]) {
            let ink = ink_of(cell);
            blinks |= ink.blinked != ink.foreground;
            let strokes = if blink_lit { ink.foreground } else { ink.blinked };
            stamp.rows = *font.bitmap(cell.glyph());
            stamp.ninth = if joins_right(cell.glyph()) { last_column(&stamp.rows) } else { 0 };
            stamp.colours = [P::of(ink.background, palette), P::of(strokes, palette)];
            if ink.underlined {
                stamp.light(underline(height));
            }
        }
        if let Some(Cursor { at, block }) = cursor
            && at.row == row
            && columns.contains(&at.column)
        {
            let (stamp, ink) = (&mut stamps[at.column - columns.start], ink_of(cells[at.column]));
            if stamp.colours[0] == stamp.colours[1] {
                (stamp.rows, stamp.ninth) = Default::default();
            }
            stamp.colours[1] = P::of(ink.cursor, palette);
            match (block, colouring) {
                // A terminal's block reverses its cell, where a PC's covers it.
                (true, Colouring::Phosphor) => stamp.colours.reverse(),
                (true, _) => stamp.light(0..height),
                (false, _) => stamp.light(cursor_lines(height)),
            }
        }
        let (left, stride) = (columns.start * cell_width, cells.len() * cell_width);
        match cell_width {
            9 => P::stamp::<9>(stamps, height, &mut band[left..], stride),
            _ => P::stamp::<8>(stamps, height, &mut band[left..], stride),
        }
        blinks
    }
}

impl<P> Stamp<P> {
    fn light(&mut self, lines: Range<usize>) {
        for y in lines {
            self.rows[y] = 0xff;
            self.ninth |= 1 << y;
        }
    }
}

/// The last pixel of each row, with the top row in bit 0.
#[inline]
fn last_column(rows: &Bitmap) -> u32 {
    rows.as_chunks().0.iter().rev().fold(0, |column, &eight| {
        // The product gathers the low bit of each byte in its top byte.
        let low_bits = u64::from_le_bytes(eight) & 0x0101_0101_0101_0101;
        column << 8 | (low_bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32
    })
}

/// The last line of a 14-line cell, as on the monochrome adapter; in a taller one, the last but one.
fn underline(height: usize) -> Range<usize> {
    let end = if height > 14 { height - 1 } else { height };
    end - 1..end
}

/// Lines 13 and 14 of 16, 11 and 12 of 14, and 6 and 7 of 8.
fn cursor_lines(height: usize) -> Range<usize> {
    let end = if height > 8 { height - 1 } else { height };
    end.saturating_sub(2)..end
}
