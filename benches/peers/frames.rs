//! Screen to a modern terminal's bytes, at 16 colours.

use crate::suite::{Goal, Suite, as_side, time};
use glasstty::{
    hardware::{Colour, Position, Screen},
    internals::{
        console::SixteenColourPainter,
        workloads::{COLUMNS, FrameChange, ROWS, TextWorkload},
    },
};
use ratatui::{
    backend::{Backend, CrosstermBackend},
    buffer::Buffer,
    layout::Rect,
    style::Color,
};
use std::{io::Write, time::Duration};

const CHECKED_FRAMES: usize = 100;

pub fn vt100() -> vt100::Parser {
    vt100::Parser::new((ROWS as u16).try_into().unwrap(), (COLUMNS as u16).try_into().unwrap(), 0)
}

/// The character and the two ANSI colour numbers of each cell.
fn cells(screen: &Screen) -> impl Iterator<Item = (Position, char, u8, u8)> {
    (0..ROWS * COLUMNS).map(|index| {
        let at = Position::new(index / COLUMNS, index % COLUMNS);
        let cell = screen.cell(at);
        let [ink, paper] = [0, 4].map(|shift| {
            let colour = Colour::from_number(cell.pen().attribute() >> shift);
            colour.ansi_digit() + 8 * u8::from(colour.is_bright())
        });
        (at, cell.glyph().to_char(), ink, paper)
    })
}

fn changed(screen: &Screen, before: Option<&Screen>) -> Vec<(Position, char, u8, u8)> {
    let rows: Vec<_> = (0..ROWS)
        .map(|row| before.is_none_or(|before| before.row(row) != screen.row(row)))
        .collect();
    cells(screen)
        .filter(|&(at, ..)| {
            rows[at.row] && before.is_none_or(|before| before.cell(at) != screen.cell(at))
        })
        .collect()
}

/// Leaves the bytes for a frame in `out`. The time is that of finding and encoding the changes,
/// not of getting the frame into the side's own form.
type PaintFrame = Box<dyn FnMut(&Screen, &mut Vec<u8>) -> Duration>;

fn ours() -> PaintFrame {
    let mut painter = SixteenColourPainter::new(ROWS, COLUMNS);
    Box::new(move |screen, out| time(|| out.extend(painter.paint(screen))))
}

fn by_vt100() -> PaintFrame {
    let (mut now, mut before, mut last) = (vt100(), vt100(), None);
    Box::new(move |screen, out| {
        let mut input = Vec::new();
        for (at, character, ink, paper) in changed(screen, last.as_ref()) {
            write!(
                input,
                "\x1b[{};{}H\x1b[38;5;{ink};48;5;{paper}m{character}",
                at.row + 1,
                at.column + 1
            )
            .unwrap();
        }
        write!(input, "\x1b[{};{}H", screen.cursor().row + 1, screen.cursor().column + 1).unwrap();
        now.process(&input);
        let taken = time(|| *out = now.screen().contents_diff(before.screen()).into());
        before.process(&input);
        last = Some(screen.clone());
        taken
    })
}

fn by_ratatui() -> PaintFrame {
    let [mut now, mut before] =
        [(); 2].map(|()| Buffer::empty(Rect::new(0, 0, COLUMNS as u16, ROWS as u16)));
    let mut last = None;
    crossterm::style::force_color_output(true);
    Box::new(move |screen, out| {
        let changes = changed(screen, last.as_ref());
        let apply = |buffer: &mut Buffer| {
            for &(at, character, ink, paper) in &changes {
                buffer[(at.column as u16, at.row as u16)]
                    .set_char(character)
                    .set_fg(Color::Indexed(ink))
                    .set_bg(Color::Indexed(paper));
            }
        };
        apply(&mut now);
        let taken = time(|| {
            let mut backend = CrosstermBackend::new(out);
            backend.draw(before.diff_iter(&now)).unwrap();
            backend
                .set_cursor_position((screen.cursor().column as u16, screen.cursor().row as u16))
                .unwrap();
        });
        apply(&mut before);
        last = Some(screen.clone());
        taken
    })
}

/// Checks that a terminal would show each frame, and gives the mean bytes of one.
fn check(name: &str, mut side: PaintFrame, change: FrameChange) -> f64 {
    let (mut frames, mut terminal, mut total) = (TextWorkload::new(ROWS), vt100(), 0);
    for frame in 0..=CHECKED_FRAMES {
        let (screen, mut out) = (frames.advance(change), Vec::new());
        side(screen, &mut out);
        terminal.process(&out);
        total += if frame == 0 { 0 } else { out.len() };
        for (at, character, ink, paper) in cells(screen) {
            let seen = terminal.screen().cell(at.row as u16, at.column as u16).unwrap();
            let wanted = (Some(character), vt100::Color::Idx(ink), vt100::Color::Idx(paper));
            assert_eq!(
                (seen.contents().chars().next(), seen.fgcolor(), seen.bgcolor()),
                wanted,
                "{name} at {at:?}"
            );
        }
    }
    total as f64 / CHECKED_FRAMES as f64
}

pub fn run(suite: &mut Suite) {
    let sides =
        [("glasstty", ours as fn() -> PaintFrame), ("vt100", by_vt100), ("ratatui", by_ratatui)];
    for (change, goal) in [(FrameChange::AllCells, 2.0), (FrameChange::ThreeCells, 10.0)] {
        let work = format!("terminal frame, {}", change.name());
        let bytes = sides.map(|(name, side)| format!("{name} {:.1}", check(name, side(), change)));
        suite.note(format!("Bytes a {work}: {}.", bytes.join(", ")));
        let mut sides = sides.map(|(name, side)| {
            let (mut side, mut frames, mut out) = (side(), TextWorkload::new(ROWS), Vec::new());
            side(frames.screen(), &mut out);
            (name, move || {
                out.clear();
                side(frames.advance(change), &mut out)
            })
        });
        let [ours, others @ ..] = suite.measure(&work, sides.each_mut().map(as_side));
        suite.compare(&work, ours, &others, Goal::TimesFaster(goal), None);
    }
}
