//! Bytes to screen.

use crate::suite::{Goal, Suite, as_side, time};
use alacritty_terminal::{
    Term,
    event::VoidListener,
    index::{Column, Line},
    term::{Config, test::TermSize},
    vte::ansi::{Color, Processor},
};
use glasstty::{
    hardware::{AdapterKind, Colour, Description, Device, Position},
    internals::workloads::{COLUMNS, CodeSet, PIECE_BYTES, ROWS, StreamKind},
};

/// A character, and the ANSI numbers of its colours. Blanks are not compared for colour, since
/// terminals differ on what a new row is filled with.
type ComparedCell = (char, u8, u8);

trait Emulator {
    fn feed(&mut self, piece: &[u8]);
    fn cell(&mut self, row: usize, column: usize) -> (char, Option<u8>, Option<u8>);

    fn feed_all(&mut self, bytes: &[u8]) {
        bytes.chunks(PIECE_BYTES).for_each(|piece| self.feed(piece));
    }

    fn rows(&mut self, rows: std::ops::Range<usize>) -> Vec<ComparedCell> {
        let places = rows.flat_map(|row| (0..COLUMNS).map(move |column| (row, column)));
        places
            .map(|(row, column)| match self.cell(row, column) {
                (' ', ..) => (' ', 7, 0),
                (character, ink, paper) => (character, ink.unwrap_or(7), paper.unwrap_or(0)),
            })
            .collect()
    }
}

impl Emulator for Box<dyn Device> {
    fn feed(&mut self, piece: &[u8]) {
        self.write(piece);
    }

    fn cell(&mut self, row: usize, column: usize) -> (char, Option<u8>, Option<u8>) {
        let cell = self.frame().screen().cell(Position::new(row, column));
        let digit =
            |shift: u8| Some(Colour::from_number(cell.pen().attribute() >> shift).ansi_digit());
        (cell.glyph().to_char(), digit(0), digit(4))
    }
}

impl Emulator for vt100::Parser {
    fn feed(&mut self, piece: &[u8]) {
        self.process(piece);
    }

    fn cell(&mut self, row: usize, column: usize) -> (char, Option<u8>, Option<u8>) {
        let cell = self.screen().cell(row as u16, column as u16).unwrap();
        let number =
            |colour| if let vt100::Color::Idx(number) = colour { Some(number) } else { None };
        (
            cell.contents().chars().next().unwrap_or(' '),
            number(cell.fgcolor()),
            number(cell.bgcolor()),
        )
    }
}

impl Emulator for avt::Terminal {
    fn feed(&mut self, piece: &[u8]) {
        avt::Terminal::feed(self, std::str::from_utf8(piece).unwrap());
    }

    fn cell(&mut self, row: usize, column: usize) -> (char, Option<u8>, Option<u8>) {
        let cell = &self.screen().row(row).unwrap().cells()[column];
        let number = |colour| {
            if let Some(avt::Color::Indexed(number)) = colour { Some(number) } else { None }
        };
        (cell.char(), number(cell.pen().foreground()), number(cell.pen().background()))
    }
}

impl Emulator for (Term<VoidListener>, Processor) {
    fn feed(&mut self, piece: &[u8]) {
        self.1.advance(&mut self.0, piece);
    }

    fn cell(&mut self, row: usize, column: usize) -> (char, Option<u8>, Option<u8>) {
        let cell = &self.0.grid()[Line(row as i32)][Column(column)];
        let number = |colour| {
            if let Color::Named(name) = colour { u8::try_from(name as usize).ok() } else { None }
        };
        (cell.c, number(cell.fg), number(cell.bg))
    }
}

fn ours(name: &str) -> Box<dyn Device> {
    Description::built_in(name).unwrap().device(AdapterKind::Vga)
}

/// All without scrollback, which glasstty does not keep either.
fn peers() -> [(&'static str, Box<dyn Emulator>); 3] {
    let avt = avt::Terminal::with_scrollback(COLUMNS, ROWS, Some(0)).unwrap();
    let config = Config { scrolling_history: 0, ..Config::default() };
    let alacritty = Term::new(config, &TermSize::new(COLUMNS, ROWS), VoidListener);
    [
        ("avt", Box::new(avt)),
        ("alacritty_terminal", Box::new((alacritty, Processor::new()))),
        ("vt100", Box::new(crate::frames::vt100())),
    ]
}

/// The built-in VT100 has no colours, and would have less to do than its peers.
fn vt100_for(stream: StreamKind) -> Box<dyn Device> {
    let has_colours = stream == StreamKind::Colours;
    let text = format!("base = 'vt100'\nrows = {ROWS}\nansi_colour = {has_colours}");
    Description::parse(&text).unwrap().device(AdapterKind::Vga)
}

pub fn run(suite: &mut Suite) {
    for (stream, ansi_sys_goal, vt100_goal) in [
        (StreamKind::Lines, 4.0, 3.0),
        (StreamKind::Colours, 2.5, 2.0),
        (StreamKind::Moves, 2.5, 2.0),
    ] {
        beside_peers(suite, "ANSI.SYS", ours("ansi.sys"), stream, ansi_sys_goal);
        beside_peers(suite, "DEC VT100", vt100_for(stream), stream, vt100_goal);
        if stream != StreamKind::Colours {
            televideo(suite, stream);
        }
    }
}

fn beside_peers(
    suite: &mut Suite,
    name: &'static str,
    mut device: Box<dyn Device>,
    stream: StreamKind,
    goal: f64,
) {
    let (bytes, work) = (stream.bytes(CodeSet::Ansi), format!("{name}, {}", stream.name()));
    device.feed_all(&bytes);
    let expected = device.rows(0..ROWS);
    let mut peers = peers().map(|(name, mut peer)| {
        let bytes = &bytes;
        peer.feed_all(bytes);
        assert!(peer.rows(0..ROWS) == expected, "{name} gives another screen for {work}");
        (name, move || time(|| peer.feed_all(bytes)))
    });
    let [first, second, third] = peers.each_mut().map(as_side);
    let mut own = || time(|| device.feed_all(&bytes));
    let [own, others @ ..] = suite.measure(&work, [(name, &mut own), first, second, third]);
    suite.compare(&work, own, &others, Goal::TimesFaster(goal), Some(bytes.len()));
}

/// The same moves and text in each one's own codes. The Televideo's stream is the 1 MiB one.
fn televideo(suite: &mut Suite, stream: StreamKind) {
    let work = format!("Televideo, {}", stream.name());
    let (own, ansi) = (stream.bytes(CodeSet::Televideo), stream.bytes(CodeSet::Ansi));
    let (mut terminal, mut console) = (ours("tvi925"), ours("ansi.sys"));
    terminal.feed_all(&own);
    console.feed_all(&in_ansi_codes(&own));
    // The console has a row more, which shows as an older line above scrolling text.
    let first = usize::from(stream == StreamKind::Lines);
    assert!(
        terminal.rows(0..24) == console.rows(first..first + 24),
        "the screens differ for {work}"
    );
    let mut terminal = || time(|| terminal.feed_all(&own));
    let mut console = || time(|| console.feed_all(&ansi));
    let [terminal, console] =
        suite.measure(&work, [("tvi925", &mut terminal), ("ANSI.SYS", &mut console)]);
    suite.compare(&work, terminal, &[console], Goal::WithinTimes(1.0), Some(own.len()));
}

fn in_ansi_codes(televideo: &[u8]) -> Vec<u8> {
    let translate = |piece: &[u8]| match *piece {
        [b'=', row, column, ref text @ ..] if televideo[0] == 0x1b => {
            [format!("\x1b[{};{}H", row - 31, column - 31).as_bytes(), text].concat()
        }
        _ => piece.to_vec(),
    };
    televideo.split(|&byte| byte == 0x1b).flat_map(translate).collect()
}
