//! The character generator: from a row of cells to its scan lines.

use super::{
    blink::{Blinker, Moment},
    colours::PenColours,
    pixel::{self, Pixel},
    rows::{self, PictureRow},
};
use crate::hardware::{
    cell::{Cell, Colouring, Glyph, Pen, Style},
    colour::Rgb,
    face::{Face, UnderCursor},
    font::{CellDots, CellSize, DotShape, GlyphTable, Lettering, MAX_WIDTH, double},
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

/// One cell, ready to be drawn.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stamp<P> {
    pub rows: CellDots,
    /// For dots that are 0, and for those that are 1.
    pub colours: [P; 2],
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
            colouring: frame.screen.colouring,
            blink_lit: Blinker::new(face.text_blink, face.frames_per_second).is_on(moment),
            cursor: Cursor::of(frame, face, moment),
        }
    }
}

/// Draws rows of cells. It keeps its tables from one frame to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Generator<P> {
    /// What the two tables were made for.
    prepared: Option<(Face, CellSize, Colouring)>,
    glyphs: GlyphTable<CellDots>,
    /// For each attribute byte, in a pen without a style.
    plain_pens: Vec<PenColours>,
    stamps: Vec<Stamp<P>>,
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
        self.glyphs = Lettering { cell, ..face.lettering.clone() }.glyphs();
        self.plain_pens = (0..=255)
            .map(|byte| PenColours::of(Pen::from_attribute(byte), colouring, face))
            .collect();
        true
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
        let &TextSettings { face, cell: size, palette, colouring, blink_lit, cursor } = settings;
        let plain_pens = &self.plain_pens[..256];
        let pen_of = |cell: Cell| match cell.pen().style() {
            Style::PLAIN => plain_pens[usize::from(cell.pen().attribute())],
            _ => PenColours::of(cell.pen(), colouring, face),
        };
        let mut blinks = false;
        self.stamps.resize(row.cells.len(), Stamp::default());
        let stamps = &mut self.stamps[columns.clone()];
        for (stamp, &cell) in stamps.iter_mut().zip(&row.cells[columns.clone()]) {
            let pen = pen_of(cell);
            blinks |= pen.blinked != pen.steady;
            let [unlit, lit] = if blink_lit { pen.steady } else { pen.blinked };
            stamp.colours = [P::of(unlit, palette), P::of(lit, palette)];
            stamp.rows = *self.glyphs.get(cell.glyph());
            if pen.underlined {
                if pen.underline_only {
                    stamp.rows.fill(0);
                }
                stamp.rows[face.underline] = size.full_row();
            }
        }
        if let Some(cursor @ Cursor { at, .. }) = cursor
            && at.row == row.number
            && columns.contains(&at.column)
        {
            let cell = row.cells[at.column];
            let colour = P::of(pen_of(cell).cursor, palette);
            stamps[at.column - columns.start].add_cursor(settings, cursor, cell.glyph(), colour);
        }
        if row.size != RowSize::Single {
            // From the right, so that no stamp is overwritten before it has been read.
            for place in (0..stamps.len()).rev() {
                stamps[place] = stamps[place / 2].enlarged(settings, row.size, place % 2 == 1);
            }
        }
        let stride = row.cells.len() * size.width;
        pixel::stamp(stamps, size, &mut band[columns.start * size.width..], stride);
        blinks
    }
}

impl<P: Pixel> Stamp<P> {
    fn add_cursor(&mut self, settings: &TextSettings, cursor: Cursor, glyph: Glyph, colour: P) {
        if !cursor.lit || self.colours[0] == self.colours[1] {
            self.rows.fill(0);
        }
        if !cursor.lit || (cursor.letter == UnderCursor::Blinks && glyph != Glyph::SPACE) {
            return;
        }
        self.colours[1] = colour;
        let lines = match cursor.block {
            // A terminal's block reverses its cell, where a PC's covers it.
            true if settings.colouring == Colouring::Phosphor => return self.colours.reverse(),
            true => 0..settings.cell.height,
            false => settings.face.cursor_lines.clone(),
        };
        self.rows[lines].fill(settings.cell.full_row());
    }

    /// The left or right half of this cell at twice its width, and perhaps twice its height.
    fn enlarged(mut self, settings: &TextSettings, size: RowSize, right_half: bool) -> Self {
        let (CellSize { width, height }, small) = (settings.cell, self.rows);
        for (y, row) in self.rows[..height].iter_mut().enumerate() {
            let mut wide = double(
                small[match size {
                    RowSize::DoubleTop => y / 2,
                    RowSize::DoubleBottom => (height + y) / 2,
                    _ => y,
                }],
            );
            if settings.face.lettering.dots == DotShape::Stretched {
                // A run is stretched after doubling, so by one dot and not two, except at the edge.
                wide &= wide << 1 | 1 << (2 * (MAX_WIDTH - width));
            }
            let half = if right_half { wide << width } else { wide };
            *row = (half >> MAX_WIDTH) as u16 & settings.cell.full_row();
        }
        self
    }
}
