//! Scrolls over a picture that is larger than the screen.

use crate::hardware::{CursorShape, Frame, Key, Position, Screen, frame::Still};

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
        let left = self.corner.column.min(whole.columns().saturating_sub(size.columns));
        let mut page = Screen::new(size.rows, size.columns, whole.colouring());
        for (row, source) in (0..size.rows).zip(self.corner.row..whole.rows()) {
            let cells = page.row_mut(row).iter_mut().zip(&whole.row(source)[left..]);
            cells.for_each(|(cell, source)| *cell = *source);
        }
        // A host that is narrower than the page pans to the cursor, even a hidden one.
        let edge = if self.moved_right { NARROWEST_HOST - 1 } else { 0 };
        page.set_cursor(Position::new(0, self.corner.column - left + edge));
        page.cursor_shape = CursorShape::Hidden;
        Frame { screen: &page, ..picture }.to_still()
    }
}

fn last_corner(picture: &Screen, rows: usize) -> Position {
    Position::new(
        picture.rows().saturating_sub(rows),
        picture.columns().saturating_sub(NARROWEST_HOST),
    )
}
