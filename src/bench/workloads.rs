//! Seeded work for the benchmarks, random enough that a branch predictor cannot learn it.

use crate::{
    Random,
    hardware::{Cell, Colouring, Glyph, Pen, Position, Screen},
};
use std::io::Write;

pub const ROWS: usize = 25;
pub const COLUMNS: usize = 80;
pub const STREAM_BYTES: usize = 1 << 20;
/// Streams are fed in pieces of this size, as they come from a pipe.
pub const PIECE_BYTES: usize = 4 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StreamKind {
    /// Lines of 40 to 78 characters that scroll.
    Lines,
    /// A colour change every 1 to 4 characters.
    Colours,
    /// A cursor move every 1 to 3 characters.
    Moves,
}

/// The family of terminal codes that a stream uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodeSet {
    Ansi,
    Televideo,
}

impl StreamKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Lines => "scrolling lines",
            Self::Colours => "colour changes",
            Self::Moves => "cursor moves",
        }
    }

    /// At least [`STREAM_BYTES`], ending with a whole command. It avoids the last column, where
    /// terminals differ, and never addresses the 25th row, which some lack.
    pub fn bytes(self, codes: CodeSet) -> Vec<u8> {
        let (mut random, mut bytes, mut column) = (Random::new(8), Vec::new(), 0);
        while bytes.len() < STREAM_BYTES {
            let length = match self {
                Self::Lines => {
                    bytes.extend(b"\r\n");
                    random.between(40..=78)
                }
                Self::Colours => {
                    if column > 74 {
                        bytes.extend(b"\r\n");
                        column = 0;
                    }
                    let _ = write!(bytes, "\x1b[3{};4{}m", random.below(8), random.below(8));
                    random.between(1..=4)
                }
                Self::Moves => {
                    let (row, column) = (random.below(24) as u8, random.below(76) as u8);
                    match codes {
                        CodeSet::Ansi => drop(write!(bytes, "\x1b[{};{}H", row + 1, column + 1)),
                        CodeSet::Televideo => bytes.extend([0x1b, b'=', row + 32, column + 32]),
                    }
                    random.between(1..=3)
                }
            };
            column += length;
            bytes.extend((0..length).map(|_| random.between(0x20..=0x7e) as u8));
        }
        bytes
    }
}

/// A screen of text in colour runs of 1 to 8 cells, that changes from frame to frame.
pub struct TextWorkload {
    screen: Screen,
    random: Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameChange {
    AllCells,
    ThreeCells,
}

impl FrameChange {
    pub fn name(self) -> &'static str {
        match self {
            Self::AllCells => "all cells changed",
            Self::ThreeCells => "3 cells changed",
        }
    }
}

impl TextWorkload {
    pub fn new(rows: usize) -> Self {
        let mut frames = Self {
            screen: Screen::new(rows, COLUMNS, Colouring::Blinking),
            random: Random::new(9),
        };
        frames.advance(FrameChange::AllCells);
        frames
    }

    pub fn screen(&self) -> &Screen {
        &self.screen
    }

    /// Makes the next frame, with the cursor where a program that drew it would have left it.
    pub fn advance(&mut self, change: FrameChange) -> &Screen {
        let rows = self.screen.rows();
        if change == FrameChange::AllCells {
            let (mut pen, mut run) = (Pen::PLAIN, 0);
            for at in 0..rows * COLUMNS {
                if run == 0 {
                    (pen, run) = (self.pen(), self.random.between(1..=8));
                }
                run -= 1;
                self.change(Position::new(at / COLUMNS, at % COLUMNS), pen);
            }
            self.screen.set_cursor(Position::HOME);
        } else {
            for _ in 0..3 {
                let at = Position::new(
                    self.random.below(rows as u32) as usize,
                    self.random.below(COLUMNS as u32) as usize,
                );
                let pen = self.pen();
                self.change(at, pen);
                self.screen.set_cursor(Position::new(at.row, at.column + 1));
            }
        }
        &self.screen
    }

    fn pen(&mut self) -> Pen {
        Pen::from_attribute(self.random.below(0x80) as u8)
    }

    /// Puts a visible character there, other than the one it had.
    fn change(&mut self, at: Position, pen: Pen) {
        let old = u32::from(self.screen.cell(at).glyph().nearest_code().saturating_sub(b'!'));
        let new = b'!' + ((old + 1 + self.random.below(93)) % 94) as u8;
        self.screen.row_mut(at.row)[at.column] = Cell::new(Glyph::from_code(new), pen);
    }
}

/// A CP/M program that mixes 4 KiB of zeroed memory into a checksum, `rounds` times over, and prints
/// a letter made from it.
#[rustfmt::skip]
pub fn checksum_program(rounds: u16) -> Vec<u8> {
    let [low, high] = rounds.to_le_bytes();
    vec![
        0x31, 0x00, 0x80,       //        LD SP,8000h
        0x1e, 0x01,             //        LD E,1
        0x01, low, high,        //        LD BC,rounds
        0x21, 0x00, 0x10,       // round: LD HL,1000h
        0xcd, 0x25, 0x01,       // byte:  CALL mix
        0x23,                   //        INC HL
        0xcb, 0x6c,             //        BIT 5,H
        0x28, 0xf8,             //        JR Z,byte
        0x0b, 0x78, 0xb1,       //        DEC BC; LD A,B; OR C
        0x20, 0xf0,             //        JR NZ,round
        0x7b, 0xe6, 0x0f,       //        LD A,E; AND 15
        0xc6, 0x41, 0x5f,       //        ADD A,'A'; LD E,A
        0x0e, 0x02,             //        LD C,2
        0xcd, 0x05, 0x00,       //        CALL BDOS
        0xc7, 0x00,             //        RST 0
        0x7e, 0x83, 0x07, 0xad, // mix:   LD A,(HL); ADD A,E; RLCA; XOR L
        0x77, 0x5f, 0xc9,       //        LD (HL),A; LD E,A; RET
    ]
}

/// The letter that [`checksum_program`] prints, worked out by the same steps.
pub fn checksum_letter(rounds: u16) -> u8 {
    let (mut memory, mut sum) = ([0_u8; 0x1000], 1_u8);
    for _ in 0..rounds {
        for (address, byte) in memory.iter_mut().enumerate() {
            sum = byte.wrapping_add(sum).rotate_left(1) ^ address as u8;
            *byte = sum;
        }
    }
    b'A' + (sum & 15)
}
