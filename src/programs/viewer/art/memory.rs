//! BIN and XBin: pictures of a VGA's text memory, a character and an attribute for each cell.

use super::{Parsed, ansi::END_MARK, most_rows, too_tall};
use crate::{
    error::remedy,
    hardware::{Cell, Colouring, Font, Glyph, Pen, Rgb, Screen, font::MAX_HEIGHT},
    text::counted,
};

pub(super) const XBIN_MARK: &[u8] = b"XBIN\x1a";
/// The width that art editors give a BIN.
const BIN_COLUMNS: usize = 160;
/// The size of an 80x25 screen, which no number of rows of that width makes.
const SCREEN_BYTES: usize = 4000;

/// An XBin's flags.
const HAS_PALETTE: u8 = 1;
const HAS_FONT: u8 = 2;
const COMPRESSED: u8 = 4;
const ICE_COLOURS: u8 = 8;
const HAS_512_GLYPHS: u8 = 16;
/// With 512 glyphs, this bit of an attribute picks the second 256, which are kept in Unicode's
/// private area.
const SECOND_SET: u8 = 8;
const PRIVATE_AREA: u32 = 0xe000;

const CUT_SHORT: &str = "it is cut short; get a whole copy";

/// A character code and an attribute.
type Pair = [u8; 2];

pub(super) struct XBin {
    pub screen: Screen,
    pub colours: Option<[Rgb; 16]>,
    pub font: Option<Font>,
}

pub(super) fn read_bin(
    body: &[u8],
    columns: Option<usize>,
    notes: &mut Vec<String>,
) -> Parsed<Screen> {
    let (pairs, odd_byte) = without_end_mark(body).as_chunks::<2>();
    let guess = if 2 * pairs.len() == SCREEN_BYTES { 80 } else { BIN_COLUMNS };
    if columns.is_none() && pairs.len() != guess {
        notes.push(format!(
            "it does not say how wide it is, so {guess} columns is a guess{}",
            remedy!("; --columns sets another width")
        ));
    }
    let columns = columns.unwrap_or(guess);
    if !pairs.len().is_multiple_of(columns) || !odd_byte.is_empty() {
        notes.push(format!("its last row has fewer than {columns} cells, so it may be cut short or have another width"));
    }
    let mut screen = blank_screen(pairs.len().div_ceil(columns), columns)?;
    fill(&mut screen, pairs, |[code, _]| Glyph::from_code(code));
    Ok(screen)
}

/// A Ctrl-Z comes before a SAUCE record. Some editors write it as four bytes.
fn without_end_mark(body: &[u8]) -> &[u8] {
    match body {
        [cells @ .., END_MARK, 0, 0, 0] | [cells @ .., END_MARK]
            if cells.len().is_multiple_of(2) =>
        {
            cells
        }
        _ => body,
    }
}

pub(super) fn read_xbin(body: &[u8], notes: &mut Vec<String>) -> Parsed<XBin> {
    let mut rest = body.strip_prefix(XBIN_MARK).ok_or(
        "it does not start as an XBin does; get a sound copy, or end its name with .ans or .bin",
    )?;
    let &[low_width, high_width, low_height, high_height, font_height, flags] =
        rest.split_off(..6).and_then(<[u8]>::first_chunk).ok_or(CUT_SHORT)?;
    let columns = usize::from(u16::from_le_bytes([low_width, high_width]));
    let rows = usize::from(u16::from_le_bytes([low_height, high_height]));
    let has = |flag: u8| flags & flag != 0;
    if columns * rows == 0 {
        return Err(
            "it holds no picture, at most a font or a palette; name one that has a picture".into(),
        );
    }
    let mut screen = blank_screen(rows, columns)?;
    let colours = has(HAS_PALETTE).then(|| read_palette(&mut rest)).transpose()?;
    let sets = if has(HAS_512_GLYPHS) { 2 } else { 1 };
    let font = has(HAS_FONT).then(|| read_font(&mut rest, font_height.into(), sets)).transpose()?;
    if font.is_none() && (sets > 1 || !matches!(font_height, 0 | 16)) {
        notes.push(format!(
            "it needs a font that it does not hold, and is shown in the PC's{}",
            remedy!("; --font loads another")
        ));
    }
    let pairs = match has(COMPRESSED) {
        true => &expand(rest, rows * columns),
        false => rest.as_chunks().0,
    };
    if let Some(missing @ 1..) = (rows * columns).checked_sub(pairs.len()) {
        notes.push(format!(
            "it is cut short, with {} missing; get a whole copy",
            counted(missing, "cell")
        ));
    }
    // Editors left the flag clear in pictures that are plainly drawn with bright backgrounds.
    screen.colouring = Colouring::BrightBackgrounds;
    if !has(ICE_COLOURS) && pairs.iter().any(|[_, attribute]| attribute & 0x80 != 0) {
        notes.push(
            "its header asks for blinking, but it has bright backgrounds, as in art editors".into(),
        );
    }
    // Where both sets agree, the first keeps the cell legible on a host that has no pixels.
    let second_set = font.as_ref().filter(|_| sets > 1);
    fill(&mut screen, pairs, |[code, attribute]| {
        let (first, second) = (glyph(0, code), glyph(1, code));
        let differs = second_set.is_some_and(|font| font.rows(first) != font.rows(second));
        if differs && attribute & SECOND_SET != 0 { second } else { first }
    });
    Ok(XBin { screen, colours, font })
}

/// Sixteen entries of the VGA's DAC.
fn read_palette(rest: &mut &[u8]) -> Parsed<[Rgb; 16]> {
    let (entries, _) = rest.split_off(..16 * 3).ok_or(CUT_SHORT)?.as_chunks::<3>();
    Ok(std::array::from_fn(|number| Rgb::from_dac(entries[number])))
}

fn read_font(rest: &mut &[u8], height: usize, sets: usize) -> Parsed<Font> {
    if !(1..=MAX_HEIGHT).contains(&height) {
        return Err(format!(
            "its font is {height} lines high, and a VGA's has from 1 to {MAX_HEIGHT}; get a sound copy"
        ));
    }
    let bitmaps = rest.split_off(..sets * 256 * height).ok_or(CUT_SHORT)?.chunks(height);
    let glyphs = (0..sets).flat_map(|set| (0..=u8::MAX).map(move |code| glyph(set, code)));
    Ok(Font::from_glyphs(height, glyphs.zip(bitmaps)))
}

fn glyph(set: usize, code: u8) -> Glyph {
    let private = char::from_u32(PRIVATE_AREA + u32::from(code)).filter(|_| set > 0);
    private.map_or(Glyph::from_code(code), Glyph::from_char)
}

/// Up to `wanted` cells. A run's first byte has its length less one in the low six bits, and in the
/// top two whether all its cells share a character and whether they share an attribute.
fn expand(packed: &[u8], wanted: usize) -> Vec<Pair> {
    let (mut bytes, mut pairs) = (packed.iter().copied(), Vec::new());
    while pairs.len() < wanted
        && let Some(run) = bytes.next()
    {
        let [code, attribute] =
            [0x40, 0x80].map(|bit| (run & bit != 0).then(|| bytes.next()).flatten());
        pairs.extend((0..=run & 0x3f).map_while(|_| {
            Some([code.or_else(|| bytes.next())?, attribute.or_else(|| bytes.next())?])
        }));
    }
    pairs
}

fn blank_screen(rows: usize, columns: usize) -> Parsed<Screen> {
    if rows > most_rows(columns) {
        return Err(too_tall(columns));
    }
    Ok(Screen::new(rows, columns, Colouring::Blinking))
}

fn fill(screen: &mut Screen, pairs: &[Pair], glyph_of: impl Fn(Pair) -> Glyph) {
    for (row, pairs) in (0..screen.rows()).zip(pairs.chunks(screen.columns())) {
        for (cell, &pair) in screen.row_mut(row).iter_mut().zip(pairs) {
            *cell = Cell::new(glyph_of(pair), Pen::from_attribute(pair[1]));
        }
    }
}
