//! The block graphics of the 1984 Kaypro: two dots across and four down in each cell.
//!
//! Unicode's first plane has no such blocks, so a cell holds the Braille character with the same
//! dots, or a solid block where code page 437 has one of that shape.

use super::state::TerminalState;
use crate::hardware::{Cell, Glyph, Pen, Position, Style, terminal::code::Values};

/// The bit of each dot in a Braille character, by row and column.
const BRAILLE_BITS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
/// The bit of each dot in a byte that is sent. The bottom left dot is not in the byte.
const SENT_BITS: [[u8; 2]; 4] = [[0x02, 0x01], [0x08, 0x04], [0x20, 0x10], [0, 0x40]];
const BOTTOM_LEFT: u8 = BRAILLE_BITS[3][0];
const FIRST_BRAILLE: u32 = 0x2800;
const SOLID: [(u8, char); 6] =
    [(0x00, ' '), (0xff, '█'), (0x1b, '▀'), (0xe4, '▄'), (0x47, '▌'), (0xb8, '▐')];

/// The lit dots of one cell, as Braille bits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dots(u8);

impl Dots {
    pub fn from_byte(byte: u8) -> Self {
        let bits = SENT_BITS.as_flattened().iter().zip(BRAILLE_BITS.as_flattened());
        Self(bits.filter(|(sent, _)| byte & *sent != 0).map(|(_, braille)| braille).sum())
    }

    /// The dots of a cell, or `None` if the cell holds text.
    fn in_cell(cell: Cell) -> Option<Self> {
        let character = cell.glyph().to_char();
        let solid = SOLID.iter().find(|pair| pair.1 == character).map(|pair| pair.0);
        let dots = solid.or(u8::try_from(u32::from(character).wrapping_sub(FIRST_BRAILLE)).ok())?;
        Some(Self(if cell.pen().style().has(Style::REVERSE) { !dots } else { dots }))
    }

    pub fn glyph(self) -> Glyph {
        let solid = SOLID.iter().find(|pair| pair.0 == self.0).map(|pair| pair.1);
        let character = solid.or(char::from_u32(FIRST_BRAILLE + u32::from(self.0)));
        character.map_or(Glyph::SPACE, Glyph::from_char)
    }
}

/// In pair mode two bytes make a block, and the low bit of the first is its bottom left dot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BlockPairs {
    Off,
    AwaitingFirst,
    AwaitingSecond { bottom_left: bool },
}

impl TerminalState {
    /// Takes a byte from 80h up.
    pub fn print_block(&mut self, byte: u8) {
        let mut dots = Dots::from_byte(byte);
        match self.block_pairs {
            BlockPairs::Off => {}
            BlockPairs::AwaitingFirst => {
                self.block_pairs = BlockPairs::AwaitingSecond { bottom_left: byte & 1 != 0 };
                return;
            }
            BlockPairs::AwaitingSecond { bottom_left } => {
                dots.0 |= if bottom_left { BOTTOM_LEFT } else { 0 };
                self.block_pairs = BlockPairs::AwaitingFirst;
            }
        }
        self.print(Cell::new(dots.glyph(), self.pen()));
    }

    /// Lights or darkens one dot, unless its cell holds text or is off the screen.
    pub fn set_dot(&mut self, y: usize, x: usize, lit: bool) {
        let at = Position::new(y / BRAILLE_BITS.len(), x / 2);
        let cells = match at.row {
            row if row < self.screen.rows() => self.screen.row_mut(row),
            row if row == self.screen.rows() && self.description.status_row => &mut self.status,
            _ => return,
        };
        let Some(cell) = cells.get_mut(at.column) else { return };
        let Some(Dots(dots)) = Dots::in_cell(*cell) else { return };
        let bit = BRAILLE_BITS[y % BRAILLE_BITS.len()][x % 2];
        let pen = Pen::PLAIN.styled(cell.pen().style().without(Style::REVERSE));
        *cell = Cell::new(Dots(if lit { dots | bit } else { dots & !bit }).glyph(), pen);
        if at.row == self.screen.rows() {
            self.show_status();
        }
    }

    /// Lights or darkens the dots nearest to a straight line, both ends included.
    pub fn set_line(&mut self, ends: Values, lit: bool) {
        let steps =
            ends.row.abs_diff(ends.end_row).max(ends.value.abs_diff(ends.end_column)).max(1);
        for step in 0..=steps {
            let along = |from, to| (from * (steps - step) + to * step + steps / 2) / steps;
            self.set_dot(along(ends.row, ends.end_row), along(ends.value, ends.end_column), lit);
        }
    }
}
