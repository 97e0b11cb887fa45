//! What the painter sends is judged by the `vt100` crate.

use super::{
    abilities::{Abilities, Depth},
    painter::Painter,
};
use crate::{
    Random,
    hardware::{colour::STANDARD_COLOURS, *},
};
use vt100::Color;

fn scribble(screen: &mut Screen, random: &mut Random) {
    let (rows, columns) = (screen.rows() as u32, screen.columns() as u32);
    for _ in 0..random.below(12) {
        let style = [
            Style::PLAIN,
            Style::PLAIN,
            Style::REVERSE,
            Style::UNDERLINE | Style::BOLD,
            Style::HIDDEN,
            Style::DIM,
        ];
        let pen = match screen.colouring() {
            Colouring::Phosphor => Pen::PLAIN.styled(style[random.below(6) as usize]),
            _ => Pen::from_attribute(random.below(256) as u8),
        };
        let (kind, from, length) =
            (random.below(5), random.below(columns), random.below(columns * 2));
        for cell in screen
            .row_mut(random.below(rows) as usize)
            .iter_mut()
            .skip(from as usize)
            .take(length as usize)
        {
            *cell = match kind {
                0 => Cell::BLANK,
                1 if random.chance(2, 3) => *cell,
                1 | 2 => Cell::new(Glyph::from_code(0x20 + random.below(95) as u8), pen),
                _ if random.chance(1, 20) => Cell::new(Glyph::from_char('╭'), pen),
                _ => Cell::new(Glyph::from_code(random.below(256) as u8), pen),
            };
        }
    }
    if random.chance(1, 5) {
        screen.scroll_up(0, Cell::BLANK);
    }
    screen.set_cursor(Position::new(random.below(rows) as usize, random.below(columns) as usize));
}

fn colour(depth: Depth, colour: Option<Colour>) -> Color {
    let Some(colour) = colour else { return Color::Default };
    let [red, green, blue] = STANDARD_COLOURS[usize::from(colour.number())].channels();
    match depth {
        Depth::True => Color::Rgb(red, green, blue),
        _ => Color::Idx(
            [0, 4, 2, 6, 1, 5, 3, 7, 8, 12, 10, 14, 9, 13, 11, 15][usize::from(colour.number())],
        ),
    }
}

#[test]
fn the_terminal_ends_up_showing_the_devices_screen() {
    let mut random = Random::new(5);
    let colourings = [
        Colouring::Blinking,
        Colouring::BrightBackgrounds,
        Colouring::Monochrome,
        Colouring::Phosphor,
    ];
    for round in 0..48 {
        let (colouring, depth) =
            (colourings[round % 4], [Depth::True, Depth::Sixteen][round / 4 % 2]);
        let (top, left) = [(0, 0), (3, 10), (0, 1)][round % 3];
        let (rows, columns) = (25 + 2 * top, 80 + 2 * left);
        let mut screen = Screen::new(25, 80, colouring);
        let mut painter =
            Painter::new(Abilities { depth, unicode: true }, rows.into(), columns.into());
        let mut judge =
            vt100::Parser::new(u16::try_into(rows).unwrap(), u16::try_into(columns).unwrap(), 0);
        for _ in 0..20 {
            scribble(&mut screen, &mut random);
            judge.process(painter.paint(&Frame::of_text(&screen)));
            assert_eq!(painter.paint(&Frame::of_text(&screen)), b"");
            let cursor = screen.cursor();
            assert_eq!(
                judge.screen().cursor_position(),
                (top + cursor.row as u16, left + cursor.column as u16)
            );
            for at in (0..25).flat_map(|row| (0..80).map(move |column| Position::new(row, column)))
            {
                let seen =
                    judge.screen().cell(top + at.row as u16, left + at.column as u16).unwrap();
                let look = screen.cell(at).pen().look(colouring);
                let character = if look.style.has(Style::HIDDEN) {
                    ' '
                } else {
                    screen.cell(at).glyph().to_char()
                };
                let (ink, paper) = look.colours.unzip();
                assert_eq!(
                    (
                        seen.contents().chars().next().unwrap_or(' '),
                        seen.fgcolor(),
                        seen.bgcolor(),
                        [seen.inverse(), seen.underline(), seen.bold(), seen.dim()]
                    ),
                    (
                        character,
                        colour(depth, ink),
                        colour(depth, paper),
                        [Style::REVERSE, Style::UNDERLINE, Style::BOLD, Style::DIM]
                            .map(|style| look.style.has(style))
                    ),
                    "round {round}, {at:?}"
                );
            }
        }
    }
}

#[test]
fn a_wide_character_never_shifts_its_row() {
    let mut screen = Screen::new(24, 80, Colouring::Phosphor);
    screen.put(Position::HOME, "a漢b\u{301}c", Pen::PLAIN);
    let mut painter = Painter::new(Abilities { depth: Depth::True, unicode: true }, 24, 80);
    assert!(String::from_utf8_lossy(painter.paint(&Frame::of_text(&screen))).contains("a?b?c"));
}
