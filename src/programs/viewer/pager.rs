//! Scrolls over a picture that is larger than the screen.

use crate::hardware::{
    CursorShape, Frame, Key, Position, Screen, frame::Still, many_colours::ManyColours,
};
use std::sync::Arc;

/// The columns that every host shows.
pub(super) const NARROWEST_HOST: usize = 80;

/// How many cells show at once.
#[derive(Clone, Copy)]
pub(super) struct PageSize {
    pub rows: usize,
    pub columns: usize,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Pager {
    /// The picture's first cell that shows on the narrowest host.
    corner: Position,
    moved_right: bool,
}

impl Pager {
    pub fn at_row(row: usize) -> Self {
        Self { corner: Position::new(row, 0), moved_right: false }
    }

    /// Whether some of the picture is out of sight on a host that shows this many rows.
    pub fn can_scroll(picture: &Screen, rows: usize) -> bool {
        last_corner(picture, rows) != Position::HOME
    }

    pub fn is_at_top(&self) -> bool {
        self.corner.row == 0
    }

    pub fn is_at_foot(&self, picture: &Screen, rows: usize) -> bool {
        self.corner.row >= last_corner(picture, rows).row
    }

    pub fn is_at_right(&self, picture: &Screen) -> bool {
        self.corner.column >= last_corner(picture, 0).column
    }

    /// Where in a page the columns start that even the narrowest host shows.
    pub fn first_sure_column(&self, picture: &Screen, size: PageSize) -> usize {
        self.corner.column.saturating_sub(picture.columns().saturating_sub(size.columns))
    }

    /// Obeys a scrolling key. False for any other key.
    pub fn scroll(&mut self, key: Key, picture: &Screen, rows: usize) -> bool {
        const SIDEWAYS: isize = NARROWEST_HOST as isize / 2;
        let page = rows as isize - 1;
        let (down, right) = match (key, key.typed()) {
            (Key::UP, _) | (_, Some('k')) => (-1, 0),
            (Key::DOWN, _) | (_, Some('j')) => (1, 0),
            (Key::LEFT, _) | (_, Some('h')) => (0, -SIDEWAYS),
            (Key::RIGHT, _) | (_, Some('l')) => (0, SIDEWAYS),
            (Key::PAGE_UP, _) | (_, Some('b')) => (-page, 0),
            (Key::PAGE_DOWN, _) | (_, Some('f')) => (page, 0),
            (Key::HOME, _) | (_, Some('g')) => (isize::MIN, 0),
            (Key::END, _) | (_, Some('G')) => (isize::MAX, 0),
            _ => return false,
        };
        let last = last_corner(picture, rows);
        self.corner = Position::new(
            self.corner.row.saturating_add_signed(down).min(last.row),
            self.corner.column.saturating_add_signed(right).min(last.column),
        );
        self.moved_right = right > 0;
        true
    }

    /// The part of the picture that shows, filled out with blanks.
    pub fn page(&self, picture: Frame, size: PageSize) -> Still {
        let whole = picture.screen;
        let first_sure_column = self.first_sure_column(whole, size);
        let corner = Position::new(self.corner.row, self.corner.column - first_sure_column);
        let mut page = cut_out(whole, corner, size);
        // A host that is narrower than the page pans to the cursor, even a hidden one.
        let edge = if self.moved_right { NARROWEST_HOST - 1 } else { 0 };
        page.set_cursor(Position::new(0, first_sure_column + edge));
        page.cursor_shape = CursorShape::Hidden;
        Frame { screen: &page, ..picture }.to_still()
    }
}

/// A part of a picture, filled out with blanks.
pub(super) fn cut_out(whole: &Screen, corner: Position, size: PageSize) -> Screen {
    let mut part = Screen::new(size.rows, size.columns, whole.colouring());
    for (row, source) in (0..size.rows).zip(corner.row..whole.rows()) {
        let cells = part.row_mut(row).iter_mut().zip(&whole.row(source)[corner.column..]);
        cells.for_each(|(cell, source)| *cell = *source);
        part.set_row_size(row, whole.row_size(source));
    }
    part.many_colours = whole.many_colours.as_ref().map(|many| {
        let screen = cut_out(&many.screen, corner, size);
        Box::new(ManyColours { palette: Arc::clone(&many.palette), screen })
    });
    part
}

fn last_corner(picture: &Screen, rows: usize) -> Position {
    Position::new(
        picture.rows().saturating_sub(rows),
        picture.columns().saturating_sub(NARROWEST_HOST),
    )
}
