//! What is particular to the terminals' faces.

use super::*;
use crate::{
    Random,
    hardware::{
        Description,
        cell::{Cell, Colouring, Glyph, Pen, Style},
        screen::{CursorShape, Position, RowSize, Screen},
    },
};

/// A screen of four cells, in a terminal's own face.
struct Sample {
    face: Face,
    screen: Screen,
}

impl Sample {
    fn new(terminal: &str, text: &str, style: Style) -> Self {
        let mut screen = Screen::new(1, 4, Colouring::Phosphor);
        screen.cursor_shape = CursorShape::Hidden;
        screen.put(Position::HOME, text, Pen::PLAIN.styled(style));
        Self {
            face: Face { rows: 1, bottom_status: None, ..Face::named(terminal).unwrap() },
            screen,
        }
    }

    fn with_cursor(mut self) -> Self {
        self.screen.cursor_shape = self.face.cursor;
        self
    }

    fn frame(&self) -> Frame<'_> {
        Frame::of_terminal(&self.screen, &self.face)
    }

    /// The palette numbers of the first cells after so many frames, a string for each scan line.
    fn lines(&self, cells: usize, frames: u32) -> Vec<String> {
        let mut rasteriser = Rasteriser::default();
        let moment = Moment::At(Duration::from_secs_f64((f64::from(frames) + 0.5) / 60.0));
        let (picture, _) = rasteriser.render_indexed(&self.frame(), moment);
        let cell = self.face.lettering.cell;
        let digits = |line: &[u8]| line[..cells * cell.width].iter().map(u8::to_string).collect();
        let lines = picture.pixels.chunks(picture.width);
        lines.skip(rows::above_screen(&self.face) * cell.height).map(digits).collect()
    }

    fn line(&self, y: usize, frames: u32) -> String {
        self.lines(1, frames).remove(y)
    }
}

#[test]
fn capitals_and_descenders_are_on_the_real_scan_lines() {
    for (terminal, capitals, last_of_p) in [
        ("adm3a", 1..=7, 7),
        ("tvi912", 1..=7, 8),
        ("kaypro", 0..=6, 7),
        ("kaypro84", 1..=11, 14),
        ("vt52", 1..=7, 7),
        ("vt100", 1..=7, 9),
    ] {
        let lit = |text| {
            let lines = Sample::new(terminal, text, Style::PLAIN).lines(1, 0);
            let is_lit = |line: &String| line.contains('2');
            lines.iter().position(is_lit).unwrap()..=lines.iter().rposition(is_lit).unwrap()
        };
        assert_eq!((lit("H"), *lit("p").end()), (capitals, last_of_p), "{terminal}");
    }
}

#[test]
fn a_vt100_stretches_dots_before_reversing_and_after_doubling() {
    assert_eq!(Sample::new("vt100", "H", Style::PLAIN).line(1, 0), "0220000220");
    assert_eq!(Sample::new("vt100", "H", Style::REVERSE).line(1, 0), "2002222002");
    let mut wide = Sample::new("vt100", "H─", Style::PLAIN);
    wide.screen.set_row_size(0, RowSize::DoubleWidth);
    assert_eq!(wide.lines(2, 0)[1], "00222000000000222000");
    assert_eq!(wide.lines(4, 0)[4][20..], "2".repeat(20));
}

#[test]
fn the_halves_of_a_double_height_row_show_each_line_twice() {
    let mut sample = Sample::new("vt100", "Rg", Style::UNDERLINE).with_cursor();
    let [wide, top, bottom] = [RowSize::DoubleWidth, RowSize::DoubleTop, RowSize::DoubleBottom]
        .map(|size| {
            sample.screen.set_row_size(0, size);
            sample.lines(4, 0)
        });
    let doubled: Vec<_> = wide.into_iter().flat_map(|line| [line.clone(), line]).collect();
    assert_eq!([top, bottom].concat(), doubled);
}

#[test]
fn lines_and_blocks_reach_the_edges_of_every_cell() {
    for terminal in Face::names() {
        let lines = |text| Sample::new(terminal, text, Style::PLAIN).lines(2, 0);
        assert!(lines("──").iter().any(|line| !line.contains('0')), "{terminal}");
        assert!(lines("│").iter().all(|line| line.contains('2')), "{terminal}");
        assert!(!lines("█⣿").concat().contains('0'), "{terminal}");
        let [across, down, cross] = ["─", "│", "┼"].map(|text| lines(text).concat().into_bytes());
        assert!(across.iter().zip(&down).map(|(a, b)| a.max(b)).eq(&cross), "{terminal}");
    }
}

#[test]
fn every_terminal_has_a_picture_for_each_of_its_graphics() {
    for name in Description::built_in_names() {
        let description = Description::built_in(name).unwrap();
        let glyphs = description.face.lettering.glyphs();
        for (_, glyph) in description.graphics().filter(|(_, glyph)| glyph.to_char() != '?') {
            let unknown = glyphs.get(Glyph::from_char('😀'));
            assert_ne!(glyphs.get(glyph), unknown, "{} on {name}", glyph.to_char());
        }
    }
}

#[test]
fn a_vt100_blinks_by_dimming_and_by_swapping_reverse() {
    for (style, on, off) in [
        (Style::BLINK, "2222200000", "1111100000"),
        (Style::BLINK | Style::BOLD, "3333300000", "2222200000"),
        (Style::BLINK | Style::REVERSE, "0000022222", "2222200000"),
    ] {
        let sample = Sample::new("vt100", "▌", style);
        assert_eq!([52, 53].map(|frames| sample.line(0, frames)), [on, off]);
    }
}

#[test]
fn each_cursor_blinks_in_its_own_way() {
    for (terminal, text, y, frames, expected) in [
        ("adm3a", "▌", 0, [0, 8], ["0002222", "0002222"]),
        ("tvi912", "▌", 0, [7, 8], ["00000002222222", "00000000000000"]),
        ("kaypro", "▌", 7, [15, 16], ["2220000", "0000000"]),
        ("kaypro", " ", 7, [15, 16], ["2222222", "0000000"]),
        ("vt52", " ", 9, [7, 8], ["222222222", "000000000"]),
        ("vt100", " ", 0, [39, 40], ["2222222222", "0000000000"]),
        ("vt100", " ", 0, [59, 60], ["0000000000", "2222222222"]),
    ] {
        let sample = Sample::new(terminal, text, Style::PLAIN).with_cursor();
        assert_eq!(frames.map(|frames| sample.line(y, frames)), expected, "{terminal}");
    }
    assert_eq!(Sample::new("wy60", " ", Style::DIM).with_cursor().line(0, 0), "2222222222");
}

#[test]
fn on_a_wyse_50_blinking_hides_the_underline_and_blanking_does_not() {
    let hidden = Sample::new("wy50", "█", Style::HIDDEN | Style::UNDERLINE);
    assert_eq!([hidden.line(0, 0), hidden.line(12, 0)], ["0000000000", "2222222222"]);
    let blinking = Sample::new("wy50", "█", Style::BLINK | Style::UNDERLINE);
    assert_eq!(blinking.line(12, 16), "0000000000");
}

#[test]
fn drawing_only_the_changes_follows_a_change_of_face_phosphor_or_row_size() {
    use RowSize::*;
    let faces: Vec<_> = Face::names().filter_map(Face::named).collect();
    let (random, mut screen) = (&mut Random::new(3), Screen::new(2, 5, Colouring::Phosphor));
    let mut rasteriser = Rasteriser::default();
    screen.cursor_shape = faces[0].cursor;
    for step in 0..300 {
        let at = Position::new(random.below(2) as usize, random.below(5) as usize);
        let style = *random.pick(&[Style::PLAIN, Style::BLINK, Style::UNDERLINE]).unwrap();
        let cell = Cell::new(Glyph::from_code(random.below(256) as u8), Pen::PLAIN.styled(style));
        match random.below(10) {
            0 => rasteriser.monitor.face = random.pick(&faces).cloned(),
            1 => rasteriser.monitor.phosphor = random.pick(Phosphor::NAMES).map(|named| named.1),
            2 => screen.set_row_size(at.row, *random.pick(&[Single, DoubleTop]).unwrap()),
            3 => screen.status = random.chance(1, 2).then(|| vec![cell; 5]),
            4 | 5 => screen.set_cursor(at),
            _ => screen.row_mut(at.row)[at.column] = cell,
        }
        let frame = Frame::of_terminal(&screen, &faces[0]);
        let moment = Moment::At(Duration::from_millis(step * 90));
        let mut fresh = rasteriser.clone();
        assert!(rasteriser.render(&frame, moment).pixels == fresh.render(&frame, moment).pixels);
    }
}
