//! Screens to a real period terminal: the time of a frame, and the bytes of whole games.

use crate::game_screens::{adventure_screens, rogue_screens};
use crate::suite::{Goal, Suite, is_timed, time};
use glasstty::{
    hardware::{AdapterKind, Description, Encoder, Position, Screen},
    internals::{
        console::SixteenColourPainter,
        workloads::{COLUMNS, FrameChange, TextWorkload, aimless_rogue_screens},
    },
};
use std::{io::Write, process::Command, time::Duration};

const TERMINALS: [&str; 3] = ["adm3a", "tvi925", "vt100"];
const ROWS: usize = 24;
const WINNING_COMMANDS: &str = include_str!("../../tests/data/adventure/win-with-seed-1.txt");

pub fn run(suite: &mut Suite) {
    frame_times(suite);
    if !suite.has_programs("ncurses", &["python3"]) {
        return;
    }
    let rogue: Vec<_> = (1..=if is_timed() { 20 } else { 2 }).map(rogue_screens).collect();
    game_bytes(suite, "Rogue", &rogue, 0.85);
    // The encoder was tuned on other seeds than these.
    let aimless: Vec<_> =
        (1001..=if is_timed() { 1040 } else { 1002 }).map(aimless_rogue_screens).collect();
    game_bytes(suite, "short, aimless Rogue", &aimless, 0.85);
    game_bytes(suite, "Adventure", &[adventure_screens(1, WINNING_COMMANDS)], 1.0);
}

fn described(terminal: &str) -> Description {
    Description::built_in(terminal).unwrap()
}

fn painting_three_cells(mut paint: impl FnMut(&Screen)) -> impl FnMut() -> Duration {
    let mut frames = TextWorkload::new(ROWS);
    paint(frames.screen());
    move || {
        let screen = frames.advance(FrameChange::ThreeCells);
        time(|| paint(screen))
    }
}

fn frame_times(suite: &mut Suite) {
    let mut painter = SixteenColourPainter::new(ROWS, COLUMNS);
    let mut modern = painting_three_cells(|screen| _ = painter.paint(screen));
    for terminal in TERMINALS {
        let (mut encoder, mut bytes) = (Encoder::new(&described(terminal)), Vec::new());
        let mut ours = painting_three_cells(|screen| {
            bytes.clear();
            encoder.paint(screen, &mut bytes);
        });
        let work = format!("a patched {terminal}'s frame, 3 cells changed");
        let [ours, modern] =
            suite.measure(&work, [(terminal, &mut ours), ("modern terminal", &mut modern)]);
        suite.compare(&work, ours, &[modern], Goal::WithinTimes(10.0), None);
    }
}

/// The counts do not depend on the machine, so sending more than ncurses fails the run.
fn game_bytes(suite: &mut Suite, name: &str, games: &[Vec<Screen>], goal: f64) {
    for terminal in TERMINALS {
        let (mut ours, mut theirs) = (0, 0);
        for screens in games {
            let mut encoder = Encoder::new(&described(terminal));
            let mut bytes = Vec::new();
            screens.iter().for_each(|screen| encoder.paint(screen, &mut bytes));
            let by_curses = drawn_by_curses(terminal, screens);
            assert_eq!(
                shown(terminal, &bytes),
                shown(terminal, &by_curses),
                "{name} on {terminal}"
            );
            (ours, theirs) = (ours + bytes.len(), theirs + by_curses.len());
        }
        let screens: usize = games.iter().map(Vec::len).sum();
        let work = format!("{screens} screens of {name} to a real {terminal}");
        assert!(ours <= theirs, "{work}: {ours} bytes, and {theirs} from ncurses");
        suite.compare_bytes(&work, ours, ("ncurses", theirs), goal);
    }
}

fn shown(terminal: &str, bytes: &[u8]) -> (String, Position) {
    let mut model = described(terminal).device(AdapterKind::Vga);
    model.write(bytes);
    let screen = model.frame().screen();
    (screen.text(), screen.cursor())
}

/// Into a pipe, so that curses knows no speed and pads nothing.
fn drawn_by_curses(terminal: &str, screens: &[Screen]) -> Vec<u8> {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    let lines = |screen: &Screen| {
        format!("{} {}\n{}", screen.cursor().row, screen.cursor().column, screen.text())
    };
    file.write_all(screens.iter().map(lines).collect::<String>().as_bytes()).unwrap();
    let output = Command::new("python3")
        .args(["-c", include_str!("draw_with_curses.py")])
        .arg(file.path())
        .envs([("TERM", terminal), ("LINES", "24"), ("COLUMNS", "80"), ("LC_ALL", "C")])
        .output()
        .expect("this comparison needs python3");
    assert!(output.status.success(), "this comparison needs ncurses-term: {output:?}");
    output.stdout
}
