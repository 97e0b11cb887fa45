//! Which part of a screen shows on a display that is too small for all of it.

use crate::hardware::screen::{Position, Screen};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Viewport {
    origin: Position,
}

impl Viewport {
    /// The first cell that shows.
    pub fn origin(self) -> Position {
        self.origin
    }

    /// Pans as little as keeps the cursor in view, and returns the first cell that shows.
    pub fn follow(&mut self, screen: &Screen, rows: usize, columns: usize) -> Position {
        let pan = |first: usize, cursor: usize, room: usize, whole: usize| {
            first
                .clamp((cursor + 1).saturating_sub(room.max(1)), cursor)
                .min(whole.saturating_sub(room))
        };
        let cursor = screen.cursor();
        self.origin = Position::new(
            pan(self.origin.row, cursor.row, rows, screen.rows()),
            pan(self.origin.column, cursor.column, columns, screen.columns()),
        );
        self.origin
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hardware::Colouring;

    #[test]
    fn pans_only_when_the_cursor_would_leave() {
        let (mut screen, mut viewport) =
            (Screen::new(25, 132, Colouring::Phosphor), Viewport::default());
        for (cursor, origin) in
            [((23, 79), (0, 0)), ((24, 100), (1, 21)), ((1, 30), (1, 21)), ((0, 0), (0, 0))]
        {
            screen.set_cursor(Position::new(cursor.0, cursor.1));
            assert_eq!(viewport.follow(&screen, 24, 80), Position::new(origin.0, origin.1));
        }
    }
}
