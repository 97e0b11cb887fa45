//! A glyph and a colour for each symbol of the map.

use super::ColourPainter;
use crate::{
    hardware::{
        Cell,
        Colour::{self, *},
        Glyph, Pen, Position, Screen,
    },
    programs::colour_screen::{ink, ink_or_underline},
};

/// From `A` to `Z`.
#[rustfmt::skip]
const MONSTER_COLOURS: [Colour; 26] = [
    LightRed, LightMagenta, Yellow, LightRed, LightCyan, LightMagenta, White, LightRed, LightBlue,
    Yellow, LightGreen, LightGreen, Yellow, LightCyan, LightGreen, LightMagenta, LightRed, LightRed,
    White, LightGreen, Yellow, LightRed, LightBlue, LightCyan, White, LightGreen,
];

/// The glyphs of things stay distinct where a host turns them into ASCII.
fn glyph_and_pen(symbol: u8) -> (char, Pen) {
    let (glyph, colour) = match symbol {
        b'A'..=b'Z' => {
            return (symbol.into(), ink_or_underline(MONSTER_COLOURS[usize::from(symbol - b'A')]));
        }
        b'%' => return ('≡', Pen::coloured(Black, Green)),
        b'-' => ('═', Brown),
        b'|' => ('║', Brown),
        b'+' => ('╬', Yellow),
        b'#' => ('▒', LightGrey),
        b'.' => ('·', Green),
        b'@' => ('☻', Yellow),
        b'^' => ('♦', LightRed),
        b'*' => ('$', Yellow),
        b':' => ('♣', LightGreen),
        b',' => ('♀', White),
        b'?' => ('♫', White),
        b'!' => ('¡', LightMagenta),
        b'/' => ('τ', LightCyan),
        b'=' => ('○', Yellow),
        b')' => ('↑', LightCyan),
        b']' => ('π', LightBlue),
        _ => (symbol.into(), LightGrey),
    };
    (glyph, ink(colour))
}

impl ColourPainter {
    pub fn glyph_and_pen(self, symbol: u8) -> (char, Pen) {
        let (glyph, pen) = glyph_and_pen(symbol);
        // Terminals have their own lines, shades and dots.
        (if self.has_glyphs || b"-|#.".contains(&symbol) { glyph } else { symbol.into() }, pen)
    }

    pub fn cell(self, symbol: u8) -> Cell {
        let (glyph, pen) = self.glyph_and_pen(symbol);
        Cell::new(Glyph::from_char(glyph), self.device.adapt(pen))
    }

    /// A missile, or a stroke of a wand's bolt.
    pub fn cell_in_flight(self, symbol: u8) -> Cell {
        match symbol {
            b')' => self.cell(symbol),
            _ => Cell::new(Glyph::from_code(symbol), self.device.adapt(ink(LightCyan))),
        }
    }

    /// Draws rows of symbols, the first of them at `corner`.
    pub fn draw_map(self, screen: &mut Screen, corner: Position, rows: &[&[u8]]) {
        for (row, symbols) in rows.iter().enumerate() {
            let cells = &mut screen.row_mut(corner.row + row)[corner.column..];
            for (column, (cell, &symbol)) in cells.iter_mut().zip(*symbols).enumerate() {
                *cell = if symbol == b' ' { Cell::BLANK } else { self.cell(symbol) };
                if symbol == b'-' {
                    *cell = Cell::new(Glyph::from_char(joined_wall(rows, row, column)), cell.pen());
                }
            }
        }
    }
}

/// The line or corner for a `-`.
fn joined_wall(rows: &[&[u8]], row: usize, column: usize) -> char {
    let symbol_at = |down: isize, right: isize| {
        let symbols = rows.get(row.checked_add_signed(down)?)?;
        symbols.get(column.checked_add_signed(right)?).copied()
    };
    let goes_on = |down: isize, right: isize| {
        let wall = if down == 0 { b'-' } else { b'|' };
        let is_wall = |symbol| symbol == Some(wall) || symbol == Some(b'+');
        match symbol_at(down, right) {
            // Someone may be standing in a door.
            Some(b'@' | b'A'..=b'Z') => is_wall(symbol_at(2 * down, 2 * right)),
            symbol => is_wall(symbol),
        }
    };
    match (goes_on(-1, 0), goes_on(1, 0), goes_on(0, -1), goes_on(0, 1)) {
        (_, _, true, true) | (false, false, ..) => '═',
        (_, true, false, _) => '╔',
        (_, true, true, _) => '╗',
        (_, _, false, _) => '╚',
        (_, _, true, _) => '╝',
    }
}
