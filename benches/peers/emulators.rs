//! The peers that turn bytes into a screen, as libraries and as processes.

use alacritty_terminal::{
    Term,
    event::VoidListener,
    index::{Column, Line},
    term::{Config, test::TermSize},
    vte::ansi::{Color, Processor},
};
use glasstty::{
    hardware::{Colour, Device, Position},
    internals::workloads::{COLUMNS, PIECE_BYTES},
};
use std::{fs::File, io::Read};

pub const PEERS: [&str; 3] = ["avt", "alacritty_terminal", "vt100"];

/// With this as its first argument, the benchmark's own executable is a peer's process.
pub const AS_PEER: &str = "--as-peer";

/// One of [`PEERS`]. All are without scrollback, which glasstty does not keep either.
pub fn peer(name: &str, rows: usize, columns: usize) -> Box<dyn Emulator> {
    match name {
        "avt" => Box::new(avt::Terminal::with_scrollback(columns, rows, Some(0)).unwrap()),
        "alacritty_terminal" => {
            let config = Config { scrolling_history: 0, ..Config::default() };
            let terminal = Term::new(config, &TermSize::new(columns, rows), VoidListener);
            Box::new((terminal, Processor::new()))
        }
        "vt100" => Box::new(vt100(rows, columns)),
        _ => panic!("there is no peer named {name}"),
    }
}

pub fn vt100(rows: usize, columns: usize) -> vt100::Parser {
    let size = |count: usize| (count as u16).try_into().unwrap();
    vt100::Parser::new(size(rows), size(columns), 0)
}

/// Does what `glasstty type FILE --headless --dump-text -` does, and reads as much at a time.
pub fn type_file(name: &str, rows: usize, columns: usize, path: &str) {
    let mut peer = peer(name, rows, columns);
    let (mut file, mut piece) = (File::open(path).unwrap(), vec![0; 1 << 16]);
    while let count @ 1.. = file.read(&mut piece).unwrap() {
        peer.feed(&piece[..count]);
    }
    let mut text = String::new();
    for row in 0..rows {
        let line = String::from_iter((0..columns).map(|column| peer.cell(row, column).0));
        text.extend([line.trim_end(), "\n"]);
    }
    print!("{text}");
}

/// A character, and the ANSI numbers of its colours. Blanks are not compared for colour, since
/// terminals differ on what a new row is filled with.
pub type ComparedCell = (char, u8, u8);

pub trait Emulator {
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
