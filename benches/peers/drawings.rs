//! Seeded drawings, each spelled in a terminal's own codes and in ANSI's for the peers.

use glasstty::Random;

/// One thing that a drawing does.
#[derive(Clone, Copy)]
pub enum Stroke {
    /// Text, or a control code that means the same in all the spellings.
    Byte(u8),
    Move {
        row: u8,
        column: u8,
    },
    Attributes {
        reverse: bool,
        underline: bool,
    },
    /// The highlight that takes no cell: dim on a TeleVideo, and reverse in ANSI.
    Highlight(bool),
    Clear,
    Edit(Edit),
}

#[derive(Clone, Copy)]
pub enum Edit {
    InsertLine,
    DeleteLine,
    InsertCharacter,
    DeleteCharacter,
    EraseToLineEnd,
}

#[derive(Clone, Copy)]
pub enum Spelling {
    /// Where the other terminal's attributes take a cell, a space keeps the screens alike.
    Ansi { attribute_takes_cell: bool },
    /// The codes that TeleVideo, Wyse and the ADM-31 share, which differ in one bit.
    Televideo { underline_bit: u8 },
}

pub const ANSI: Spelling = Spelling::Ansi { attribute_takes_cell: false };
pub const TELEVIDEO: Spelling = Spelling::Televideo { underline_bit: 8 };

impl Spelling {
    pub fn spell(self, strokes: &[Stroke]) -> Vec<u8> {
        let mut bytes = Vec::new();
        for &stroke in strokes {
            match (self, stroke) {
                (_, Stroke::Byte(byte)) => bytes.push(byte),
                (Self::Ansi { .. }, Stroke::Move { row, column }) => {
                    bytes.extend(format!("\x1b[{};{}H", row + 1, column + 1).bytes());
                }
                (
                    Self::Ansi { attribute_takes_cell },
                    Stroke::Attributes { reverse, underline },
                ) => {
                    let numbers = [["", "0;4"], ["0;7", "0;4;7"]][usize::from(reverse)]
                        [usize::from(underline)];
                    bytes.extend(format!("\x1b[{numbers}m").bytes());
                    bytes.extend(attribute_takes_cell.then_some(b' '));
                }
                (Self::Ansi { .. }, Stroke::Highlight(true)) => bytes.extend(b"\x1b[7m"),
                (Self::Ansi { .. }, Stroke::Highlight(false)) => bytes.extend(b"\x1b[m"),
                (Self::Ansi { .. }, Stroke::Clear) => bytes.extend(b"\x1b[H\x1b[J"),
                (Self::Ansi { .. }, Stroke::Edit(edit)) => {
                    bytes.extend([0x1b, b'[', b"LM@PK"[edit as usize]])
                }
                (_, Stroke::Move { row, column }) => {
                    bytes.extend([0x1b, b'=', row + 32, column + 32])
                }
                (Self::Televideo { underline_bit }, Stroke::Attributes { reverse, underline }) => {
                    let bits = 4 * u8::from(reverse) + underline_bit * u8::from(underline);
                    bytes.extend([0x1b, b'G', b'0' + bits]);
                }
                (_, Stroke::Highlight(on)) => bytes.extend([0x1b, if on { b')' } else { b'(' }]),
                (_, Stroke::Clear) => bytes.push(0x1a),
                (_, Stroke::Edit(edit)) => bytes.extend([0x1b, b"ERQWT"[edit as usize]]),
            }
        }
        bytes
    }
}

const LINE_END: [Stroke; 2] = [Stroke::Byte(b'\r'), Stroke::Byte(b'\n')];

/// A drawing of about `length` strokes, made of parts. No part prints in the last column, where
/// terminals differ.
fn drawing(
    seed: u64,
    length: usize,
    mut add_part: impl FnMut(&mut Random, &mut Vec<Stroke>),
) -> Vec<Stroke> {
    let (mut random, mut strokes) = (Random::new(seed), Vec::new());
    while strokes.len() < length {
        add_part(&mut random, &mut strokes);
    }
    strokes
}

/// It has no tilde, with which a Hazeltine's codes start.
fn add_text(random: &mut Random, strokes: &mut Vec<Stroke>, length: u32) {
    strokes.extend((0..length).map(|_| Stroke::Byte(b' ' + random.below(94) as u8)));
}

/// Scrolling lines that are from half to nearly all of the screen's width.
pub fn lines(seed: u64, length: usize, columns: u32) -> Vec<Stroke> {
    drawing(seed, length, |random, strokes| {
        strokes.extend(LINE_END);
        let length = columns / 2 + random.below(columns / 2 - 1);
        add_text(random, strokes, length);
    })
}

/// Scrolling lines with new attributes every 1 to 4 characters.
pub fn attributes(seed: u64, length: usize) -> Vec<Stroke> {
    drawing(seed, length, |random, strokes| {
        strokes.extend(LINE_END);
        let mut column = 0;
        while column < 74 {
            let [reverse, underline] = [(); 2].map(|()| random.below(2) == 1);
            strokes.push(Stroke::Attributes { reverse, underline });
            let length = 1 + random.below(4);
            add_text(random, strokes, length);
            column += 1 + length;
        }
    })
}

/// A move to anywhere, one edit of any kind, and 1 to 8 characters.
pub fn edits(seed: u64, length: usize) -> Vec<Stroke> {
    use Edit::*;
    drawing(seed, length, |random, strokes| {
        let kinds = [InsertLine, DeleteLine, InsertCharacter, DeleteCharacter, EraseToLineEnd];
        let edit = kinds[random.below(5) as usize];
        // Terminals differ on whether editing lines also returns to the first column.
        let column =
            if matches!(edit, InsertLine | DeleteLine) { 0 } else { random.below(71) as u8 };
        strokes.extend([Stroke::Move { row: random.below(24) as u8, column }, Stroke::Edit(edit)]);
        let length = 1 + random.below(8);
        add_text(random, strokes, length);
    })
}

/// Reads what a program sent to a Kaypro or a TeleVideo.
pub fn read_capture(mut bytes: &[u8]) -> Vec<Stroke> {
    let highlight = |on| Some(Stroke::Highlight(on));
    let mut strokes = Vec::new();
    while !bytes.is_empty() {
        let (stroke, length) = match *bytes {
            [0x1b, b'=', row, column, ..] => {
                (Some(Stroke::Move { row: row - 32, column: column - 32 }), 4)
            }
            [0x1b, switch @ (b'B' | b'C'), b'0', ..] => (highlight(switch == b'B'), 3),
            [0x1b, b'B' | b'C', _, ..] => (None, 3),
            [0x1b, switch @ (b')' | b'('), ..] => (highlight(switch == b')'), 2),
            [0x1b, b'E', ..] => (Some(Stroke::Edit(Edit::InsertLine)), 2),
            [0x1b, b'R', ..] => (Some(Stroke::Edit(Edit::DeleteLine)), 2),
            [0x1b, b'T', ..] => (Some(Stroke::Edit(Edit::EraseToLineEnd)), 2),
            [0x18, ..] => (Some(Stroke::Edit(Edit::EraseToLineEnd)), 1),
            [0x1a, ..] => (Some(Stroke::Clear), 1),
            [byte @ (0 | 0x07 | 0x08 | b'\r' | b'\n' | b' '..=b'~'), ..] => {
                (Some(Stroke::Byte(byte)), 1)
            }
            _ => panic!(
                "the capture has another terminal's codes: {}",
                bytes[..bytes.len().min(8)].escape_ascii()
            ),
        };
        strokes.extend(stroke);
        bytes = &bytes[length..];
    }
    strokes
}
