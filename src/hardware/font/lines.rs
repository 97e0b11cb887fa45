//! Lines, blocks and shades, computed for any cell so that neighbouring cells join.

use super::{CellDots, CellSize, MAX_WIDTH};
use crate::hardware::cell::Glyph;
use std::ops::Range;

/// Each box character with its arms up, down, left and right: 0 none, 1 single, 2 double.
const BOXES: &str = "│1100 ┤1110 ╡1120 ╢2210 ╖0210 ╕0120 ╣2220 ║2200 ╗0220 ╝2020 ╜2010 ╛1020 \
    ┐0110 └1001 ┴1011 ┬0111 ├1101 ─0011 ┼1111 ╞1102 ╟2201 ╚2002 ╔0202 ╩2022 ╦0222 ╠2202 ═0022 \
    ╬2222 ╧1022 ╨2011 ╤0122 ╥0211 ╙2001 ╘1002 ╒0102 ╓0201 ╫2211 ╪1122 ┘1010 ┌0101";

/// Each block character with its lit quarters: top left, top right, bottom left, bottom right.
const QUARTERS: &str = "█1111 ▀1100 ▄0011 ▌1010 ▐0101 ▘1000 ▝0100 ▖0010 ▗0001 ▚1001 ▞0110 \
    ▙1011 ▛1110 ▜1101 ▟0111";

/// Unicode's first plane has no blocks of 2x4, so its Braille patterns stand for them. These are
/// the bits of the left and right dot in each of a pattern's four rows.
const BRAILLE: u32 = 0x2800;
const BRAILLE_BITS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

/// Whether the ninth column of a PC's cell repeats the eighth, as it does for codes C0h to DFh.
pub(super) fn joins_right(glyph: Glyph) -> bool {
    match glyph.code() {
        Some(code) => code & 0xe0 == 0xc0,
        None => matches!(glyph.to_char(), '⎺'..='⎽' | '─'..='▟' | '◢'..='◥' | '⠀'..='⣿'),
    }
}

/// A row with these columns lit.
pub(super) fn columns(lit: Range<usize>) -> u16 {
    let from = |column: usize| (0xffff_u32 >> column.min(MAX_WIDTH)) as u16;
    from(lit.start) & !from(lit.end)
}

/// The cell that lines are drawn for, and how many pixels wide their uprights are.
#[derive(Clone, Copy)]
pub(super) struct Strokes {
    pub cell: CellSize,
    pub thickness: usize,
}

/// Takes a character, and a function from each scan line to its row.
type Add<'a> = dyn FnMut(char, &dyn Fn(usize) -> u16) + 'a;

impl Strokes {
    /// Hands over every character that is computed.
    pub fn draw_all(self, mut take: impl FnMut(char, CellDots)) {
        let mut add = |character, row: &dyn Fn(usize) -> u16| {
            let clipped = |y| if y < self.cell.height { row(y) & self.cell.full_row() } else { 0 };
            take(character, std::array::from_fn(clipped));
        };
        self.boxes(&mut add);
        self.edges_and_diagonals(&mut add);
        self.blocks(&mut add);
    }

    /// The first column of a single upright.
    fn centre(self) -> usize {
        self.cell.width.saturating_sub(self.thickness) / 2
    }

    fn upright_at(self, column: usize) -> u16 {
        columns(column..column + self.thickness)
    }

    fn boxes(self, add: &mut Add) {
        let middle = (self.cell.height - 1) / 2;
        for (character, arms) in entries(BOXES) {
            add(character, &|y| self.box_row(arms, y as isize - middle as isize));
        }
        let radius = self.thickness + 1;
        for (character, down, right) in
            [('╭', true, true), ('╮', true, false), ('╰', false, true), ('╯', false, false)]
        {
            add(character, &|y| {
                let along = if down { y.checked_sub(middle) } else { middle.checked_sub(y) };
                let Some(along) = along else { return 0 };
                let (centre, bend) = (self.centre(), radius.saturating_sub(along));
                let column = if right { centre + bend } else { centre.saturating_sub(bend) };
                match (along, right) {
                    (0, true) => columns(column..MAX_WIDTH),
                    (0, false) => columns(0..column + self.thickness),
                    _ => self.upright_at(column),
                }
            });
        }
    }

    /// One row of a box character, `y` rows below the middle. A double line is a thick one with its
    /// core cut out, which opens every corner and junction in the right way.
    fn box_row(self, [up, down, left, right]: [u8; 4], y: isize) -> u16 {
        let single = self.upright_at(self.centre());
        let thick = single << self.thickness | single | single >> self.thickness;
        let (upright, level) = (up.max(down), left.max(right));
        let stem = [0, single, thick][usize::from(upright)];
        let reach = isize::from(level == 2);
        // The columns from each side that has an arm, up to and including `core`.
        let left_side = columns(0..self.centre() + 1);
        let arms = |core: u16| {
            (if left > 0 { left_side | core } else { 0 })
                | (if right > 0 { !left_side | core } else { 0 })
        };
        let in_stem = |reach: isize| (up > 0 && y <= reach) || (down > 0 && y >= -reach);

        let mut row = if in_stem(reach) { stem } else { 0 };
        if y.abs() <= reach {
            row |= arms(stem);
        }
        let single_crosses_gap = level == 1 && y == 0 && (left == right || up != down);
        if upright == 2 && in_stem(0) && !single_crosses_gap {
            row &= !single;
        }
        if level == 2 && y == 0 {
            row &= !arms(single);
            if upright == 1 && (up == down || left != right) {
                row |= single;
            }
        }
        row
    }

    fn edges_and_diagonals(self, add: &mut Add) {
        let CellSize { width, height } = self.cell;
        for (character, eighths) in [('⎺', 0), ('▔', 0), ('⎻', 2), ('⎼', 6), ('⎽', 8), ('▁', 8)]
        {
            add(character, &|y| if y == (height - 1) * eighths / 8 { !0 } else { 0 });
        }
        let last = width.saturating_sub(self.thickness);
        add('▏', &|_| self.upright_at(0));
        add('▕', &|_| self.upright_at(last));
        // The column in which each diagonal crosses a scan line.
        let falling = |y: usize| (2 * y + 1) * (last + 1) / (2 * height);
        let rising = |y: usize| last - falling(y);
        add('╲', &|y| self.upright_at(falling(y)));
        add('╱', &|y| self.upright_at(rising(y)));
        add('╳', &|y| self.upright_at(falling(y)) | self.upright_at(rising(y)));
        add('◥', &|y| columns(falling(y)..width));
        add('◣', &|y| columns(0..falling(y) + self.thickness));
        add('◢', &|y| columns(rising(y)..width));
        add('◤', &|y| columns(0..rising(y) + self.thickness));
    }

    fn blocks(self, add: &mut Add) {
        let CellSize { width, height } = self.cell;
        add('░', &|y| [0x8888, 0x2222][y % 2]);
        add('▒', &|y| [0xaaaa, 0x5555][y % 2]);
        add('▓', &|y| [0x7777, 0xdddd][y % 2]);
        let left_half = columns(0..width / 2);
        let halves = |[left, right]: [bool; 2]| {
            (if left { left_half } else { 0 }) | (if right { !left_half } else { 0 })
        };
        for (character, lit) in entries(QUARTERS) {
            let [top, bottom] = [[lit[0], lit[1]], [lit[2], lit[3]]];
            add(character, &|y| halves(if y < height / 2 { top } else { bottom }.map(|n| n != 0)));
        }
        for character in (BRAILLE..BRAILLE + 256).filter_map(char::from_u32) {
            let is_lit = |bit| u32::from(character) & bit != 0;
            add(character, &|y| halves(BRAILLE_BITS[y * 4 / height].map(is_lit)));
        }
    }
}

/// The entries of a table in which each is a character and four digits.
fn entries(table: &str) -> impl Iterator<Item = (char, [u8; 4])> {
    table.split(' ').filter_map(|entry| {
        let mut characters = entry.chars();
        let character = characters.next()?;
        Some((character, [(); 4].map(|()| characters.next().map_or(0, |digit| digit as u8 - b'0'))))
    })
}
