//! How a terminal looked and sounded: its cell, letters, cursor, phosphor and bell.
//!
//! The built-in faces follow MAME's drivers, the makers' firmware and terminfo; `docs/faces.md`
//! says which figures are choices. None was measured on a real terminal. Smooth scrolling, the
//! phosphor's afterglow and the loudspeaker's own tone are left out.

use super::{
    font::{CellSize, DotShape, Font, Lettering, Letters},
    frame::Scan,
    note::{BELL, Note},
    raster::Phosphor,
    screen::CursorShape,
    terminal::Description,
};
use std::{ops::Range, sync::Arc};

/// The name of the face that is no terminal's: a VGA's text mode.
pub(crate) const PC: &str = "pc";

/// On a screen with at least this many columns, a face uses its narrow cell.
const WIDE_SCREEN: usize = 132;

/// The look and sound of a text display. Scan lines count from 0 at the top of a cell.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Face {
    pub lettering: Lettering,
    /// The cell's width at 132 columns.
    pub narrow_width: usize,
    /// The rows and columns of text that fill the picture, status rows included.
    pub rows: usize,
    pub columns: usize,
    /// That picture's width and height on the glass, as a ratio.
    pub aspect: [usize; 2],
    pub frames_per_second: f64,
    pub phosphor: Phosphor,
    pub underline: usize,
    pub hidden_keeps_underline: bool,
    pub text_blink: BlinkRate,
    /// Blinking text loses a level of brightness, where on most displays it vanishes.
    pub blink_dims: bool,
    /// The cursor's shape at power-on.
    pub cursor: CursorShape,
    /// The scan lines of an underline cursor.
    pub cursor_lines: Range<usize>,
    pub cursor_blink: BlinkRate,
    /// The cursor is dim on dim text.
    pub cursor_dims: bool,
    pub under_cursor: UnderCursor,
    /// The terminal's own text for the status row, with [fields](super::indicators). If there is
    /// one, that row is above the screen, and shows the text to the left of the program's message.
    pub top_status: Option<Arc<str>>,
    /// The same for a row below the screen, where the program's message takes its place.
    pub bottom_status: Option<Arc<str>>,
    pub bell: Note,
    pub click: Note,
}

/// For how many of the display's frames something that blinks is on, and then off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BlinkRate {
    pub on: usize,
    pub off: usize,
}

/// What becomes of the letter under a blinking cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnderCursor {
    Stays,
    /// The letter is dark whenever the cursor is.
    Vanishes,
    /// The letter blinks in place of the cursor, which shows only on a blank.
    Blinks,
}

impl Face {
    /// The face of a description that gives none.
    pub fn pc() -> Self {
        Self::of_adapter(&Scan::VGA_TEXT, None)
    }

    /// The face of a PC's text mode. With a font, cells take its height.
    pub fn of_adapter(scan: &Scan, font: Option<&Arc<Font>>) -> Self {
        let height = font.map_or(scan.cell_height, |font| font.height());
        let letters = font.map_or(Letters::Pc, |font| Letters::File(font.clone()));
        let cell = CellSize { width: scan.cell_width, height };
        Self {
            lettering: Lettering { letters, cell, dots: DotShape::Plain, top: None },
            narrow_width: cell.width,
            rows: scan.rows,
            columns: 80,
            aspect: [4, 3],
            frames_per_second: scan.frames_per_second,
            phosphor: Phosphor::Green,
            underline: usual_underline(height),
            hidden_keeps_underline: false,
            text_blink: BlinkRate { on: 16, off: 16 },
            blink_dims: false,
            cursor: CursorShape::BlinkingBlock,
            cursor_lines: usual_cursor_lines(height),
            cursor_blink: BlinkRate { on: 8, off: 8 },
            cursor_dims: true,
            under_cursor: UnderCursor::Stays,
            top_status: None,
            bottom_status: None,
            bell: BELL,
            click: Note::tone(1000.0, 3),
        }
    }

    /// The PC's face, or that of a built-in terminal.
    pub fn named(name: &str) -> Option<Self> {
        if name.eq_ignore_ascii_case(PC) {
            return Some(Self::pc());
        }
        Description::built_in(name).map(|description| description.face)
    }

    /// The names that [`named`](Self::named) knows.
    pub fn names() -> impl Iterator<Item = &'static str> {
        [PC].into_iter().chain(Description::built_in_names())
    }

    pub fn has_status_text(&self) -> bool {
        self.top_status.is_some() || self.bottom_status.is_some()
    }

    /// The size of a cell on a screen with this many columns.
    pub fn cell(&self, columns: usize) -> CellSize {
        let cell = self.lettering.cell;
        if columns >= WIDE_SCREEN { CellSize { width: self.narrow_width, ..cell } } else { cell }
    }
}

/// The underline's scan line: the last of a 14-line cell, as on the monochrome adapter; in a taller
/// one, the last but one.
pub(crate) fn usual_underline(height: usize) -> usize {
    height - if height > 14 { 2 } else { 1 }
}

/// The cursor's scan lines: 13 and 14 of 16, 11 and 12 of 14, and 6 and 7 of 8.
pub(crate) fn usual_cursor_lines(height: usize) -> Range<usize> {
    let end = if height > 8 { height - 1 } else { height };
    end.saturating_sub(2)..end
}
