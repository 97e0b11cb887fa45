//! The character generator: from a row of cells to its scan lines.

use super::{
    blink::{Blinker, Moment},
    colours::PenColours,
    pixel::{self, Pixel},
    rows::{self, PictureRow},
    stamp::{DotColumns, Lines, Stamp, lines},
};
use crate::hardware::{
    cell::{Cell, Colouring, Glyph, Pen, Style},
    colour::Rgb,
    face::{Face, UnderCursor},
    font::{CellSize, DotShape, GlyphTable, Lettering},
    frame::Frame,
    screen::{CursorShape, Position, RowSize},
};
use std::ops::Range;

/// The cursor, while it changes the look of its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cursor {
    /// Its row counts from the top of the picture.
    pub at: Position,
    block: bool,
    lit: bool,
    letter: UnderCursor,
}

impl Cursor {
    fn of(frame: &Frame, face: &Face, moment: Moment) -> Option<Self> {
        use CursorShape::*;
        let (shape, blinks) = (Self::shape(frame, face), Self::blinks(frame, face));
        let lit = !blinks || Blinker::new(face.cursor_blink, face.frames_per_second).is_on(moment);
        let letter = if blinks { face.under_cursor } else { UnderCursor::Stays };
        let Position { row, column } = frame.screen.cursor;
        let at = Position::new(row + rows::above_screen(face), column);
        let block = matches!(shape, BlinkingBlock | SteadyBlock);
        let shows = shape != Hidden && (lit || letter != UnderCursor::Stays);
        shows.then_some(Self { at, block, lit, letter })
    }

    /// The power-on shape belongs to the face, so a terminal drawn in another face gets that one's.
    fn shape(frame: &Frame, face: &Face) -> CursorShape {
        match frame.face {
            Some(own) if own.cursor == frame.screen.cursor_shape => face.cursor,
            _ => frame.screen.cursor_shape,
        }
    }

    pub fn blinks(frame: &Frame, face: &Face) -> bool {
        use CursorShape::*;
        matches!(Self::shape(frame, face), BlinkingBlock | BlinkingUnderline)
    }
}

/// What all rows of one frame share.
pub(super) struct TextSettings<'a> {
    pub face: &'a Face,
    pub cell: CellSize,
    pub palette: &'a [Rgb; 256],
    pub colouring: Colouring,
    pub blink_lit: bool,
    pub cursor: Option<Cursor>,
}

impl<'a> TextSettings<'a> {
    pub fn new(frame: &Frame, face: &'a Face, moment: Moment, palette: &'a [Rgb; 256]) -> Self {
        Self {
            face,
            cell: face.cell(frame.screen.columns()),
            palette,
            colouring: frame.screen.in_own_colours().colouring,
            blink_lit: Blinker::new(face.text_blink, face.frames_per_second).is_on(moment),
            cursor: Cursor::of(frame, face, moment),
        }
    }
}

/// How a pen draws, in one palette and one half of a blink.
#[derive(Clone, Copy, Debug)]
struct Ink<P> {
    pen: Pen,
    colours: [P; 2],
    underline: Lines,
    underline_only: bool,
    blinks: bool,
}

impl<P: Pixel> Ink<P> {
    #[cold]
    fn of(pen: Pen, settings: &TextSettings) -> Self {
        let PenColours { steady, blinked, underlined, underline_only, .. } =
            PenColours::of(pen, settings.colouring, settings.face);
        let numbers = if settings.blink_lit { steady } else { blinked };
        Self {
            pen,
            colours: numbers.map(|number| P::of(number, settings.palette)),
            underline: Lines::from(underlined) << settings.face.underline,
            underline_only,
            blinks: blinked != steady,
        }
    }
}

/// Pens that differ only in colour, or only in the style that shows, never share a place.
#[inline(always)]
fn place_of_ink(pen: Pen) -> usize {
    let styles =
        [Style::UNDERLINE, Style::BLINK, Style::REVERSE, Style::DIM, Style::BOLD, Style::HIDDEN];
    let style = (0..6).fold(0, |bits, bit| bits | u8::from(pen.style().has(styles[bit])) << bit);
    usize::from(pen.attribute() ^ style)
}

/// Draws rows of cells. It keeps its tables from one frame to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Generator<P> {
    /// What `glyphs` and `inks` were made for.
    prepared: Option<(Face, CellSize, Colouring)>,
    glyphs: GlyphTable<DotColumns>,
    /// The inks of recent pens, each at its [`place_of_ink`].
    inks: Vec<Ink<P>>,
}

impl<P: Pixel> Generator<P> {
    /// Makes the tables for these settings, unless it has them. Says whether it made them.
    pub fn prepare(&mut self, settings: &TextSettings) -> bool {
        let &TextSettings { face, cell, colouring, .. } = settings;
        if self
            .prepared
            .as_ref()
            .is_some_and(|old| (&old.0, old.1, old.2) == (face, cell, colouring))
        {
            return false;
        }
        self.prepared = Some((face.clone(), cell, colouring));
        let glyphs = Lettering { cell, ..face.lettering.clone() }.glyphs();
        self.glyphs = glyphs.map(|_, rows| DotColumns::from_rows(rows, cell.height));
        self.renew_inks(settings);
        true
    }

    /// Must be called when the palette changes, and when blinking text goes on or off.
    pub fn renew_inks(&mut self, settings: &TextSettings) {
        self.inks.clear();
        self.inks.resize(256, Ink::of(Pen::PLAIN, settings));
    }

    /// Draws `columns` of a row into `band`, which holds its scan lines. An enlarged row must be
    /// drawn whole. Says whether any of those cells blinks.
    pub fn draw(
        &mut self,
        settings: &TextSettings,
        row: &PictureRow,
        columns: Range<usize>,
        band: &mut [P],
    ) -> bool {
        let (size, stride) = (settings.cell, row.cells.len() * settings.cell.width);
        let (glyphs, mut blinks) = (&self.glyphs, false);
        let inks = self.inks.first_chunk_mut().expect("it is prepared");
        let cursor = settings.cursor.filter(|cursor| cursor.at.row == row.number);
        let one_by_one = if row.size == RowSize::Single {
            let (inks, blinks) = (&mut *inks, &mut blinks);
            let cells = row.cells[columns.clone()].iter();
            let stamps = cells.map(move |&cell| Stamp::of(cell, glyphs, inks, settings, blinks));
            pixel::stamp(stamps, size, &mut band[columns.start * size.width..], stride);
            // The cursor's cell is drawn again, which spares every other cell a test.
            let column = cursor.map(|cursor| cursor.at.column).filter(|at| columns.contains(at));
            column.map_or(0..0, |column| column..column + 1)
        } else {
            columns
        };
        for place in one_by_one {
            let column = if row.size == RowSize::Single { place } else { place / 2 };
            let mut stamp = Stamp::of(row.cells[column], glyphs, inks, settings, &mut blinks);
            if let Some(cursor) = cursor.filter(|cursor| cursor.at.column == column) {
                stamp.add_cursor(settings, cursor, row.cells[column]);
            }
            let half;
            if row.size != RowSize::Single {
                half = stamp.enlarged(settings, row.size, place % 2 == 1);
                (stamp.dots, stamp.bars) = (&half, 0);
            }
            pixel::stamp(std::iter::once(stamp), size, &mut band[place * size.width..], stride);
        }
        blinks
    }
}

impl<'a, P: Pixel> Stamp<'a, P> {
    /// Sets `blinks` if the cell blinks.
    #[inline(always)]
    fn of(
        cell: Cell,
        glyphs: &'a GlyphTable<DotColumns>,
        inks: &mut [Ink<P>; 256],
        settings: &TextSettings,
        blinks: &mut bool,
    ) -> Self {
        let ink = &mut inks[place_of_ink(cell.pen())];
        if ink.pen != cell.pen() {
            *ink = Ink::of(cell.pen(), settings);
        }
        *blinks |= ink.blinks;
        let dots = if ink.underline_only { &DotColumns::DARK } else { glyphs.get(cell.glyph()) };
        Self { dots, bars: ink.underline, colours: ink.colours }
    }

    fn add_cursor(&mut self, settings: &TextSettings, cursor: Cursor, cell: Cell) {
        if !cursor.lit || self.colours[0] == self.colours[1] {
            (self.dots, self.bars) = (&DotColumns::DARK, 0);
        }
        if !cursor.lit || (cursor.letter == UnderCursor::Blinks && cell.glyph() != Glyph::SPACE) {
            return;
        }
        let colour = PenColours::of(cell.pen(), settings.colouring, settings.face).cursor;
        self.colours[1] = P::of(colour, settings.palette);
        self.bars |= lines(match cursor.block {
            // A terminal's block reverses its cell, where a PC's covers it.
            true if settings.colouring == Colouring::Phosphor => return self.colours.reverse(),
            true => 0..settings.cell.height,
            false => settings.face.cursor_lines.clone(),
        });
    }

    /// The left or right half of this cell at twice its width, and perhaps twice its height.
    fn enlarged(&self, settings: &TextSettings, size: RowSize, right_half: bool) -> DotColumns {
        let CellSize { width, height } = settings.cell;
        let mut half = DotColumns::DARK;
        for (x, column) in (if right_half { width } else { 0 }..).zip(&mut half.0[..width]) {
            let mut wide = self.column(x / 2);
            if settings.face.lettering.dots == DotShape::Stretched {
                // A run is stretched after doubling, so by one dot and not two, except at the edge.
                wide &= self.column(x.div_ceil(2).min(width - 1));
            }
            let doubled =
                |top| (0..height).fold(0, |tall, y| tall | (wide >> ((top + y) / 2) & 1) << y);
            *column = match size {
                RowSize::DoubleTop => doubled(0),
                RowSize::DoubleBottom => doubled(height),
                _ => wide,
            };
        }
        half
    }
}
