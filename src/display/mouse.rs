//! The mouse: a press and a release in about one place is a click, and a drag selects text.

use crate::{
    hardware::{Cell, Position, Screen, Style},
    machine::Click,
};
use std::ops::Range;

/// In the host's pixels, a move that always counts as a slip.
const LEAST_SLIP: usize = 4;

/// What the mouse did. Places are the x and y of the host's own pixels, and may lie outside them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MouseReport {
    /// The left button went down.
    Press(i32, i32),
    /// The mouse moved with the left button held.
    Drag(i32, i32),
    /// The left button came up.
    Release,
    /// Steps of the wheel, away from the user.
    Wheel(isize),
}

#[derive(Default)]
pub(super) struct Mouse {
    /// What the button went down on.
    pressed: Option<Click>,
    /// Where it went down, in the host's pixels.
    pressed_at: (i32, i32),
    pub selection: Option<Selection>,
}

impl Mouse {
    pub fn press(&mut self, on: Option<Click>, at: (i32, i32)) {
        *self = Self { pressed: on, pressed_at: at, selection: None };
    }

    /// Whether a move to `(x, y)` is only the slip of a hand that clicks, in a picture this wide.
    pub fn is_slip(&self, (x, y): (i32, i32), picture_width: usize) -> bool {
        // Less than a character's width, so that two characters can still be selected.
        let most = (picture_width / 100).max(LEAST_SLIP);
        let distance = x.abs_diff(self.pressed_at.0).max(y.abs_diff(self.pressed_at.1));
        self.selection.is_none() && distance as usize <= most
    }

    pub fn drag(&mut self, to: Click) {
        if let (Some(Click::Cell(from)), Click::Cell(to)) = (self.pressed, to)
            && (from != to || self.selection.is_some())
        {
            self.selection = Some(Selection { first: from.min(to), last: from.max(to) });
        }
    }

    /// Ends a press. It gives the click, unless the mouse was dragged.
    pub fn release(&mut self) -> Option<Click> {
        self.pressed.take().filter(|_| self.selection.is_none())
    }
}

/// The cells from one to another, in the order of reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Selection {
    first: Position,
    last: Position,
}

impl Selection {
    /// The selected rows. The screen may have shrunk since the selection was made.
    fn rows(self, screen: &Screen) -> impl Iterator<Item = (usize, Range<usize>)> + use<> {
        let (Self { first, last }, columns) = (self, screen.columns());
        (first.row..screen.rows().min(last.row + 1)).map(move |row| {
            let start = if row == first.row { first.column } else { 0 };
            let end = if row == last.row { last.column + 1 } else { columns };
            (row, start.min(columns)..end.min(columns))
        })
    }

    /// The selected text, with one line for each row, without trailing blanks.
    pub fn text(self, screen: &Screen) -> String {
        let line = |(row, columns): (usize, Range<usize>)| {
            let characters = screen.row(row)[columns].iter().map(|cell| cell.glyph().to_char());
            String::from_iter(characters).trim_end().to_owned()
        };
        Vec::from_iter(self.rows(screen).map(line)).join("\n")
    }

    pub fn highlight(self, screen: &mut Screen) {
        for (row, columns) in self.rows(screen) {
            for cell in &mut screen.row_mut(row)[columns] {
                let style = cell.pen().style().toggled(Style::REVERSE);
                *cell = Cell::new(cell.glyph(), cell.pen().styled(style));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hardware::{Colouring, Pen};

    #[test]
    fn a_drag_either_way_selects_and_is_no_click() {
        let mut screen = Screen::new(3, 10, Colouring::Phosphor);
        screen.put(Position::new(0, 0), "one two", Pen::PLAIN);
        screen.put(Position::new(2, 0), "three four", Pen::PLAIN);
        let [start, end] =
            [(0, 4), (2, 4)].map(|(row, column)| Click::Cell(Position::new(row, column)));
        let mut mouse = Mouse::default();
        for (from, to) in [(start, end), (end, start)] {
            mouse.press(Some(from), (0, 0));
            mouse.drag(to);
            assert_eq!(mouse.release(), None);
            assert_eq!(mouse.selection.unwrap().text(&screen), "two\n\nthree");
        }
        mouse.press(Some(start), (0, 0));
        mouse.drag(start);
        assert_eq!((mouse.release(), mouse.selection), (Some(start), None));
    }
}
