//! Lines, blocks and shades, computed for any height so that neighbouring cells join.

use super::{Bitmap, Font};
use crate::hardware::cell::Glyph;

/// Each box character with its arms up, down, left and right: 0 none, 1 single, 2 double.
const BOXES: &str = "│1100 ┤1110 ╡1120 ╢2210 ╖0210 ╕0120 ╣2220 ║2200 ╗0220 ╝2020 ╜2010 ╛1020 \
    ┐0110 └1001 ┴1011 ┬0111 ├1101 ─0011 ┼1111 ╞1102 ╟2201 ╚2002 ╔0202 ╩2022 ╦0222 ╠2202 ═0022 \
    ╬2222 ╧1022 ╨2011 ╤0122 ╥0211 ╙2001 ╘1002 ╒0102 ╓0201 ╫2211 ╪1122 ┘1010 ┌0101";

/// The upright strokes of a single line, a double line, and the gap within the double one.
const SINGLE: u8 = 0b0001_1000;
const DOUBLE: u8 = 0b0110_0110;
const GAP: u8 = SINGLE;

/// Whether the ninth column of a cell repeats the eighth, as it does for codes C0h to DFh.
#[inline]
pub(crate) fn joins_right(glyph: Glyph) -> bool {
    match glyph.code() {
        Some(code) => code & 0xe0 == 0xc0,
        None => matches!(glyph.to_char(), '⎺'..='⎽' | '─'..='▐'),
    }
}

pub(super) fn add_to(font: &mut Font) {
    let height = font.height;
    let middle = (height - 1) / 2;
    let mut add = |character, row: &dyn Fn(usize) -> u8| {
        let bitmap: Bitmap = std::array::from_fn(|y| if y < height { row(y) } else { 0 });
        font.set(character, bitmap);
    };
    for entry in BOXES.split(' ') {
        let mut characters = entry.chars();
        let character = characters.next().unwrap_or(' ');
        let arms = [(); 4].map(|()| characters.next().map_or(0, |digit| digit as u8 - b'0'));
        add(character, &|y| box_row(arms, y as isize - middle as isize));
    }
    for (character, down, right) in
        [('╭', true, true), ('╮', true, false), ('╰', false, true), ('╯', false, false)]
    {
        add(character, &|y| {
            let along = if down { y.checked_sub(middle) } else { middle.checked_sub(y) };
            let row = along.map_or(0, |along| [0x03, 0x06, 0x0c, SINGLE][along.min(3)]);
            if right { row } else { row.reverse_bits() }
        });
    }
    for (character, eighths) in [('⎺', 0), ('⎻', 2), ('⎼', 6), ('⎽', 8)] {
        add(character, &|y| if y == (height - 1) * eighths / 8 { 0xff } else { 0 });
    }
    add('░', &|y| [0x88, 0x22][y % 2]);
    add('▒', &|y| [0xaa, 0x55][y % 2]);
    add('▓', &|y| [0x77, 0xdd][y % 2]);
    add('█', &|_| 0xff);
    add('▌', &|_| 0xf0);
    add('▐', &|_| 0x0f);
    add('▀', &|y| if y < height / 2 { 0xff } else { 0 });
    add('▄', &|y| if y < height / 2 { 0 } else { 0xff });
}

/// One row of a box character, `y` rows below the middle. A double line is a thick one with its
/// core cut out, which opens every corner and junction in the right way.
fn box_row([up, down, left, right]: [u8; 4], y: isize) -> u8 {
    let (upright, level) = (up.max(down), left.max(right));
    let stem = [0, SINGLE, DOUBLE | GAP][usize::from(upright)];
    let reach = isize::from(level == 2);
    // The columns from each side that has an arm, up to and including `core`.
    let arms = |core: u8| {
        (if left > 0 { 0xf0 | core } else { 0 }) | (if right > 0 { 0x0f | core } else { 0 })
    };
    let in_stem = |reach: isize| (up > 0 && y <= reach) || (down > 0 && y >= -reach);

    let mut row = if in_stem(reach) { stem } else { 0 };
    if y.abs() <= reach {
        row |= arms(stem);
    }
    let single_crosses_gap = level == 1 && y == 0 && (left == right || up != down);
    if upright == 2 && in_stem(0) && !single_crosses_gap {
        row &= !GAP;
    }
    if level == 2 && y == 0 {
        row &= !arms(GAP);
        if upright == 1 && (up == down || left != right) {
            row |= SINGLE;
        }
    }
    row
}
