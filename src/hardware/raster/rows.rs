//! The rows of text in a picture: the screen's, its status row, and any that stay dark.

use crate::hardware::{
    cell::{Cell, Glyph, Pen, Style},
    face::Face,
    frame::Frame,
    screen::RowSize,
};

/// Where the host's message starts in a status row above the text.
const MESSAGE_COLUMN: usize = 32;

pub(super) struct PictureRow<'a> {
    /// The row's number, counted from the top of the picture.
    pub number: usize,
    pub cells: &'a [Cell],
    pub size: RowSize,
}

/// How many rows lie above the screen's first.
pub(super) fn above_screen(face: &Face) -> usize {
    face.top_status.is_some().into()
}

pub(super) fn count(frame: &Frame, face: &Face) -> usize {
    let has_status = face.top_status.is_some() || frame.screen.status.is_some();
    face.rows.max(frame.screen.rows() + usize::from(has_status))
}

/// One row of the picture. A row that the screen does not hold is made in `spare`.
pub(super) fn get<'a>(
    frame: &Frame<'a>,
    face: &Face,
    number: usize,
    spare: &'a mut Vec<Cell>,
) -> PictureRow<'a> {
    let screen = frame.screen;
    if let Some(row) = number.checked_sub(above_screen(face)).filter(|&row| row < screen.rows()) {
        return PictureRow { number, cells: screen.row(row), size: screen.row_size(row) };
    }
    let status = screen.status_line().unwrap_or_default().iter().copied();
    spare.clear();
    match &face.top_status {
        Some(label) if number == 0 => {
            spare.extend(label.chars().map(|c| Cell::new(Glyph::from_char(c), Pen::PLAIN)));
            spare.resize(MESSAGE_COLUMN, Cell::BLANK);
            spare.extend(status);
            spare.resize(screen.columns(), Cell::BLANK);
            spare.iter_mut().for_each(|cell| *cell = set_apart(*cell));
        }
        None if number == screen.rows() => spare.extend(status),
        _ => {}
    }
    spare.resize(screen.columns(), Cell::BLANK);
    PictureRow { number, cells: spare, size: RowSize::Single }
}

/// Makes a cell dim and underlined, so that a status row is not taken for the screen's first.
fn set_apart(cell: Cell) -> Cell {
    Cell::new(cell.glyph(), cell.pen().styled(cell.pen().style() | Style::DIM | Style::UNDERLINE))
}
