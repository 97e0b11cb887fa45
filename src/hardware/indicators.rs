//! What a terminal says about itself on its status line: its modes, cursor and speed.

use super::{
    cell::{Cell, Glyph, Pen},
    screen::Position,
};
use std::num::NonZeroU32;

/// Where the keys go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum KeyRoute {
    /// To the line alone.
    #[default]
    FullDuplex,
    /// To the line and to the screen.
    HalfDuplex,
    /// To the screen alone, until it is sent.
    Block,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Indicators {
    pub route: KeyRoute,
    pub page: usize,
    pub edits_locally: bool,
    pub protect_mode: bool,
    pub inserting: bool,
    pub monitoring: bool,
    pub keyboard_locked: bool,
    /// The program has asked for its own message in place of the terminal's text, even a blank one.
    pub shows_message: bool,
    /// The machine fills in these two, since a device knows nothing of its line.
    pub baud: Option<NonZeroU32>,
    pub has_guest: bool,
}

impl Indicators {
    /// Appends a face's status text, with each field such as `{mode}` filled in. A field always has
    /// the same width, and braces around any other word are text.
    pub fn fill_in(&self, mut template: &str, cursor: Position, pen: Pen, cells: &mut Vec<Cell>) {
        while let Some(first) = template.chars().next() {
            let field = template.strip_prefix('{').and_then(|rest| rest.split_once('}'));
            match field {
                Some((name, rest)) if self.push_field(name, cursor, pen, cells) => template = rest,
                _ => {
                    cells.push(Cell::new(Glyph::from_char(first), pen));
                    template = &template[first.len_utf8()..];
                }
            }
        }
    }

    /// False if there is no such field.
    fn push_field(&self, name: &str, cursor: Position, pen: Pen, cells: &mut Vec<Cell>) -> bool {
        let cell = |byte| Cell::new(Glyph::from_code(byte), pen);
        let mut push_number = |number: usize, width: u32| {
            let digit = |place| match number / 10_usize.pow(place) {
                0 => b' ',
                leading => b'0' + (leading % 10) as u8,
            };
            cells.extend((0..width).rev().map(digit).map(cell));
            true
        };
        let (word, is_lit) = match (name, self.route, self.baud) {
            ("row", ..) => return push_number(cursor.row + 1, 2),
            ("col", ..) => return push_number(cursor.column + 1, 3),
            ("page", ..) => return push_number(self.page + 1, 1),
            ("baud", _, Some(baud)) => return push_number(baud.get() as usize, 7),
            ("baud", _, None) => ("    MAX", true),
            ("mode", KeyRoute::FullDuplex, _) => ("FDX", true),
            ("mode", KeyRoute::HalfDuplex, _) => ("HDX", true),
            ("mode", KeyRoute::Block, _) => ("BLK", true),
            ("edit", ..) => (if self.edits_locally { "LOCE" } else { "DUPE" }, true),
            ("protect", ..) => ("PROT", self.protect_mode),
            ("insert", ..) => ("INS", self.inserting),
            ("monitor", ..) => ("MON", self.monitoring),
            ("lock", ..) => ("LOCK", self.keyboard_locked),
            _ => return false,
        };
        cells.extend(word.bytes().map(|byte| cell(if is_lit { byte } else { b' ' })));
        true
    }
}
