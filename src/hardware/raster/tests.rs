use super::*;
use crate::{
    Random,
    hardware::{
        adapter::{Adapter, AdapterKind, Mode, Rect},
        cell::{Cell, Colouring, Glyph, Pen, Style},
        screen::{CursorShape, Position, Screen},
    },
};

fn showing(text: &str, pen: Pen, colouring: Colouring) -> Screen {
    let mut screen = Screen::new(24, 80, colouring);
    screen.cursor_shape = CursorShape::Hidden;
    screen.put(Position::HOME, text, pen);
    screen
}

/// The palette numbers of the first cell, a line of hex digits for each scan line.
fn first_cell(frame: &Frame, moment: Moment) -> Vec<String> {
    let mut rasteriser = Rasteriser::default();
    let (picture, _) = rasteriser.render_indexed(frame, moment);
    let digits =
        |line: &[u8]| line[..frame.scan.cell_width].iter().map(|n| format!("{n:x}")).collect();
    picture.pixels.chunks(picture.width).take(frame.scan.cell_height).map(digits).collect()
}

fn line(screen: &Screen, y: usize) -> String {
    first_cell(&Frame::of_text(screen), Moment::Lit).remove(y)
}

fn after_frames(frames: f64) -> Moment {
    Moment::At(Duration::from_secs_f64(frames / 70.09))
}

#[test]
fn only_line_drawing_codes_reach_into_the_ninth_column() {
    let pen = Pen::from_attribute(0x1e);
    for (text, y, expected) in [
        ("─", 7, "eeeeeeeee"),
        ("▀", 0, "eeeeeeeee"),
        ("╭", 7, "111111eee"),
        ("⎺", 0, "eeeeeeeee"),
        ("▓", 0, "1eee1eee1"),
        ("_", 13, "eeeeeeee1"),
    ] {
        assert_eq!(line(&showing(text, pen, Colouring::Blinking), y), expected, "{text}");
    }
}

#[test]
fn a_terminal_shows_its_styles_in_levels_of_one_phosphor() {
    for (style, y, expected) in [
        (Style::PLAIN, 0, "222200000"),
        (Style::DIM, 0, "111100000"),
        (Style::BOLD, 0, "333300000"),
        (Style::REVERSE, 0, "000022222"),
        (Style::REVERSE | Style::DIM, 0, "000011111"),
        (Style::HIDDEN | Style::UNDERLINE, 14, "000000000"),
        (Style::HIDDEN | Style::REVERSE, 0, "222222222"),
        (Style::UNDERLINE, 14, "222222222"),
        (Style::UNDERLINE, 15, "222200000"),
    ] {
        let screen = showing("▌", Pen::PLAIN.styled(style), Colouring::Phosphor);
        assert_eq!(line(&screen, y), expected, "{style:?}");
    }
}

#[test]
fn the_status_line_takes_the_row_that_a_terminal_leaves_dark() {
    let mut screen = showing("", Pen::PLAIN, Colouring::Phosphor);
    let mut rasteriser = Rasteriser::default();
    assert_eq!(rasteriser.render(&Frame::of_text(&screen), Moment::Lit).height, 400);
    screen.status = Some(vec![Cell::new(Glyph::SPACE, Pen::PLAIN.styled(Style::REVERSE)); 80]);
    let rendered = rasteriser.render(&Frame::of_text(&screen), Moment::Lit);
    assert_eq!(rendered.changed, Some(Changed { rows: 384..400, columns: 0..720 }));
    assert!(!rendered.pixels[384 * 720..].contains(&0));
}

#[test]
fn text_blinks_every_sixteen_frames_unless_backgrounds_are_bright() {
    let mut screen = showing("▌", Pen::from_attribute(0x9e), Colouring::Blinking);
    for (frames, expected) in [(15.9, "eeee11111"), (16.1, "111111111"), (32.1, "eeee11111")] {
        assert_eq!(first_cell(&Frame::of_text(&screen), after_frames(frames))[0], expected);
    }
    screen.colouring = Colouring::BrightBackgrounds;
    assert_eq!(first_cell(&Frame::of_text(&screen), after_frames(16.1))[0], "eeee99999");
}

#[test]
fn the_cursor_covers_its_scan_lines_for_eight_frames_in_sixteen() {
    let lit_lines = |adapter: &Adapter, moment| -> Vec<usize> {
        let lines = first_cell(&adapter.frame(), moment).into_iter().enumerate();
        lines.filter(|(_, line)| !line.contains('0')).map(|(y, _)| y).collect()
    };
    let vga = Adapter::new(AdapterKind::Vga);
    assert_eq!(lit_lines(&vga, after_frames(7.9)), [13, 14]);
    assert!(lit_lines(&vga, after_frames(8.1)).is_empty());
    assert_eq!(lit_lines(&Adapter::new(AdapterKind::Ega), Moment::Lit), [11, 12]);
    assert_eq!(lit_lines(&Adapter::new(AdapterKind::Hercules), Moment::Lit), [11, 12]);
}

#[test]
fn a_block_cursor_reverses_a_terminals_cell_and_covers_a_pcs() {
    for (colouring, style, expected) in [
        (Colouring::Phosphor, Style::PLAIN, "000022222"),
        (Colouring::Phosphor, Style::HIDDEN, "222222222"),
        (Colouring::Blinking, Style::PLAIN, "777777777"),
    ] {
        let mut screen = showing("▌", Pen::PLAIN.styled(style), colouring);
        screen.cursor_shape = CursorShape::SteadyBlock;
        assert_eq!(line(&screen, 0), expected);
    }
}

#[test]
fn the_next_blink_is_when_the_picture_next_changes() {
    let mut rasteriser = Rasteriser::default();
    for (attribute, cursor, milliseconds) in [
        (0x07, CursorShape::SteadyBlock, None),
        (0x87, CursorShape::Hidden, Some(228)),
        (0x07, CursorShape::BlinkingBlock, Some(114)),
    ] {
        let mut screen = showing("x", Pen::from_attribute(attribute), Colouring::Blinking);
        screen.cursor_shape = cursor;
        let frame = Frame::of_text(&screen);
        rasteriser.render(&frame, Moment::At(Duration::ZERO));
        let due = rasteriser.next_blink(Duration::ZERO);
        assert_eq!(due.map(|due| due.as_millis()), milliseconds);
        let Some(due) = due else { continue };
        let just_before = Moment::At(due - Duration::from_nanos(1));
        assert_eq!(rasteriser.render(&frame, just_before).changed, None);
        assert!(rasteriser.render(&frame, Moment::At(due)).changed.is_some());
    }
}

#[test]
fn a_change_of_pixels_is_reported_with_its_exact_bounds() {
    let (mut adapter, mut rasteriser) = (Adapter::new(AdapterKind::Vga), Rasteriser::default());
    adapter.set_mode(Mode::Vga640x480);
    rasteriser.render(&adapter.frame(), Moment::Lit);
    [(50, 7), (20, 8), (90, 9), (60, 10)]
        .into_iter()
        .for_each(|at| adapter.canvas().set_pixel(at, 1));
    let changed = rasteriser.render(&adapter.frame(), Moment::Lit).changed;
    assert_eq!(changed, Some(Changed { rows: 7..11, columns: 20..91 }));
}

fn change_at_random(adapter: &mut Adapter, random: &mut Random) {
    use CursorShape::*;
    let (rows, columns) = (adapter.screen().rows() as u32, adapter.screen().columns() as u32);
    let at = Position::new(random.below(rows) as usize, random.below(columns) as usize);
    let byte = random.below(256) as u8;
    match random.below(40) {
        0 => drop(adapter.set_mode(*random.pick(&Mode::ALL).unwrap())),
        1..4 => adapter.set_text_size(1 + usize::from(byte % 3), 1 + usize::from(byte % 5)),
        4 => adapter.set_blink(random.chance(1, 2)),
        5 => adapter.set_palette_register(byte, byte / 4),
        6 => adapter.screen_mut().colouring = Colouring::Phosphor,
        7 => adapter.screen_mut().scroll_up(0, Cell::BLANK),
        8..12 => adapter.set_cursor_shape([Hidden, BlinkingBlock, SteadyUnderline][at.row % 3]),
        12..18 => adapter.screen_mut().set_cursor(at),
        18..24 => {
            adapter.canvas().fill_rectangle(Rect::new(byte.into(), at.row as i32, 9, 3), byte)
        }
        _ => {
            let style = [Style::PLAIN, Style::UNDERLINE, Style::BLINK | Style::DIM][at.column % 3];
            let pen = Pen::from_attribute(random.below(256) as u8).styled(style);
            adapter.screen_mut().row_mut(at.row)[at.column] =
                Cell::new(Glyph::from_code(byte), pen);
        }
    }
}

#[test]
fn drawing_only_the_changes_gives_the_same_pixels_as_drawing_afresh() {
    let (random, mut adapter) = (&mut Random::new(7), Adapter::new(AdapterKind::Vga));
    let (mut rasteriser, mut shown) = (Rasteriser::default(), Vec::new());
    for step in 0..2000 {
        change_at_random(&mut adapter, random);
        let (frame, moment) = (adapter.frame(), after_frames(f64::from(step) * 3.0));
        let mut fresh = Rasteriser::default();
        let (expected, _) = fresh.render_indexed(&frame, moment);
        assert!(rasteriser.render_indexed(&frame, moment).0 == expected, "step {step}");

        // A host that copies only what is reported as changed must end with the right picture.
        let Rendered { pixels, width, changed, .. } = rasteriser.render(&frame, moment);
        shown.resize(pixels.len(), 0);
        if let Some(Changed { rows, columns }) = changed {
            for run in rows.map(|y| y * width + columns.start..y * width + columns.end) {
                shown[run.clone()].copy_from_slice(&pixels[run]);
            }
        }
        let colours = expected.pixels.iter().map(|&number| expected.palette[usize::from(number)].0);
        assert!(colours.eq(shown.iter().copied()), "step {step}");
    }
}
