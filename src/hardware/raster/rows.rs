//! The rows of text in a picture: the screen's, its status row, and any that stay dark.

use crate::hardware::{cell::Cell, face::Face, frame::Frame, screen::RowSize};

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
    let has_status = face.has_status_text() || frame.screen.status.is_some();
    face.rows.max(frame.screen.rows() + usize::from(has_status))
}

/// One row of the picture. A row that the screen does not hold is made in `spare`.
pub(super) fn get<'a>(
    frame: &Frame<'a>,
    face: &Face,
    number: usize,
    spare: &'a mut Vec<Cell>,
) -> PictureRow<'a> {
    let screen = frame.screen.in_own_colours();
    if let Some(row) = number.checked_sub(above_screen(face)).filter(|&row| row < screen.rows()) {
        return PictureRow { number, cells: screen.row(row), size: screen.row_size(row) };
    }
    if number == if face.top_status.is_some() { 0 } else { screen.rows() } {
        frame.status_row(face, spare);
    } else {
        spare.clear();
        spare.resize(screen.columns(), Cell::BLANK);
    }
    PictureRow { number, cells: spare, size: RowSize::Single }
}
