//! The fast path: gives the crate, in one piece, each stretch of bytes that it reads as we do.
//!
//! Its plain twin spells out each command for the crate, and is all that tracing uses.

use super::{XtermColor, state::EMOJI_SELECTOR};
use crate::hardware::terminal::vt100::{
    command::{VtCommand, each_attribute},
    decoder::{ESC, MOST_PARAMETERS},
};
use std::hint::select_unpredictable;

impl XtermColor {
    /// Returns the bytes that are left to the plain twin. The decoder must be between sequences.
    pub(super) fn write_fast<'a>(&mut self, mut bytes: &'a [u8]) -> &'a [u8] {
        let Self { decoder, state, .. } = self;
        let mut unsent = bytes;
        loop {
            if state.has_usual_modes() {
                bytes = &bytes[length_read_alike(bytes)..];
            }
            let (command, rest) = if let [ESC, b'[', rest @ ..] = bytes {
                let Some((sequence, rest)) = decoder.read_sequence(rest, |_| {}) else { break };
                (decoder.control_sequence(sequence), rest)
            } else {
                let Some(command_and_rest) = decoder.short_command(bytes) else { break };
                command_and_rest
            };
            if !are_attributes_read_alike(command) {
                state.pass_on(&unsent[..unsent.len() - bytes.len()]);
                unsent = bytes;
                if !state.crate_obeys_alike(command) {
                    state.obey(command);
                    unsent = rest;
                }
            }
            bytes = rest;
        }
        state.pass_on(&unsent[..unsent.len() - bytes.len()]);
        bytes
    }
}

/// Blink and italics are exchanged on their way to the crate, and it stops at a faulty colour.
fn are_attributes_read_alike(command: VtCommand) -> bool {
    let VtCommand::SetAttributes(numbers) = command else { return false };
    each_attribute(numbers).all(|attribute| match attribute {
        [number] => !matches!(number, 3 | 5 | 23 | 25 | 38 | 48),
        _ => matches!(attribute, [_, 5, ..=255] | [_, 2, ..=255, ..=255, ..=255]),
    })
}

/// How far a stretch has come.
///
/// The crate differs from an xterm while a wrap is due, so editing is passed on only straight after
/// a move. It also differs in the attributes 3, 5, 23, 25, 38 and 48, so those end a stretch, as do a
/// few rare numbers that look like them.
#[derive(Clone, Copy)]
enum Stage {
    Text,
    AfterMove,
    Escape,
    EscapeAfterMove,
    BracketAfterMove,
    /// Before a number, or after digits such as 0 and 2.
    NumberStart,
    /// After a 3, which is harmless only if it starts a colour.
    Three,
    HarmlessNumber,
    /// Among numbers that may be passed on only if they are a move's.
    MoveOnly,
    Stopped,
}

impl Stage {
    const ALL: [Self; 10] = {
        use Stage::*;
        [
            Text,
            AfterMove,
            Escape,
            EscapeAfterMove,
            BracketAfterMove,
            NumberStart,
            Three,
            HarmlessNumber,
            MoveOnly,
            Stopped,
        ]
    };

    const fn after(self, byte: u8) -> Self {
        use Stage::*;
        match (self, byte) {
            (Text | AfterMove, b' '..=b'~') => Text,
            (Text | AfterMove, b'\r') | (AfterMove, b'\n' | 0x08) => AfterMove,
            (Text, ESC) => Escape,
            (AfterMove, ESC) => EscapeAfterMove,
            (Escape, b'[') => NumberStart,
            (EscapeAfterMove, b'[') => BracketAfterMove,
            (Text | AfterMove | Escape | EscapeAfterMove | Stopped, _) => Stopped,
            (BracketAfterMove, b'@' | b'J' | b'K' | b'P') | (_, b'H') => AfterMove,
            (MoveOnly, b'0'..=b'9' | b';') | (Three, b';') | (_, b'8') => MoveOnly,
            (MoveOnly | Three, b'm') => Stopped,
            (_, b'm') => Text,
            (Three | HarmlessNumber, b'0'..=b'9') | (_, b'4' | b'9') => HarmlessNumber,
            (_, b'3') => Three,
            (_, b'5') => MoveOnly,
            (_, b'0'..=b'9' | b';') => NumberStart,
            _ => Stopped,
        }
    }

    /// Where its six bits are in an entry of [`STEPS`]. The same number stands for it there.
    const fn shift(self) -> u64 {
        6 * self as u64
    }
}

/// For each byte, what follows every stage. A step is then one shift, with no branch to mispredict
/// and no look-up that waits for the step before.
static STEPS: [u64; 256] = {
    let mut steps = [0; 256];
    let mut index = 0;
    while index < steps.len() * Stage::ALL.len() {
        let (byte, stage) = (index % 256, Stage::ALL[index / 256]);
        steps[byte] |= stage.after(byte as u8).shift() << stage.shift();
        index += 1;
    }
    steps
};

/// The length of the whole characters and sequences at the start that the crate reads as we do.
fn length_read_alike(bytes: &[u8]) -> usize {
    let mut length = 0;
    loop {
        length += ascii_length_read_alike(&bytes[length..]);
        length += match bytes[length..] {
            [ESC, b'[', b'L' | b'M', ..] if ends_in_first_column(&bytes[..length]) => 3,
            [first @ 0xc0..=0xff, ..] => {
                let character = bytes[length..].get(..first.leading_ones() as usize);
                match character.map(str::from_utf8) {
                    Some(Ok(text)) if !text.starts_with(EMOJI_SELECTOR) => text.len(),
                    _ => return length,
                }
            }
            _ => return length,
        };
    }
}

/// Whether a stretch ends with a return, or a move to the start of a row. Elsewhere the crate would
/// leave the cursor in its column after inserting or deleting a line.
fn ends_in_first_column(stretch: &[u8]) -> bool {
    matches!(
        stretch,
        [.., b'\r']
            | [.., ESC, b'[', b'0'..=b'9', b';', b'1', b'H']
            | [.., ESC, b'[', b'0'..=b'9', b'0'..=b'9', b';', b'1', b'H']
    )
}

fn ascii_length_read_alike(bytes: &[u8]) -> usize {
    // Chunks pay only in a long stretch, since the last few are read twice.
    const SHORT_STRETCH: usize = 96;
    let head = &bytes[..bytes.len().min(SHORT_STRETCH)];
    let length = length_from(head, (0, Stage::Text.shift()));
    if length + MOST_PARAMETERS < SHORT_STRETCH {
        return length;
    }
    length_from(bytes, skip_chunks_read_alike(bytes))
}

/// Goes on a byte at a time from a place between sequences, and gives the last such place.
fn length_from(bytes: &[u8], (start, mut stage): (usize, u64)) -> usize {
    let mut length = start;
    for (bytes_read, &byte) in (start + 1..).zip(&bytes[start..]) {
        stage = step(stage, &byte);
        length = select_unpredictable(is_between_sequences(stage), bytes_read, length);
        // The crate keeps more numbers of a long sequence than we do.
        if stage == Stage::Stopped.shift() || bytes_read - length > MOST_PARAMETERS {
            break;
        }
    }
    length
}

/// Goes most of the way with one test for every eight bytes. Gives a place between sequences, and
/// the stage there.
fn skip_chunks_read_alike(bytes: &[u8]) -> (usize, u64) {
    const EACH_BYTE: u64 = u64::from_ne_bytes([1; 8]);
    let mut stage = Stage::Text.shift();
    let mut reached = (0, stage);
    for (index, chunk) in bytes.as_chunks::<8>().0.iter().enumerate() {
        stage = chunk.iter().fold(stage, step);
        // A sequence with too many numbers fills a chunk with digits and semicolons.
        let is_all_numbers = u64::from_ne_bytes(*chunk) & (EACH_BYTE * 0xf0) == EACH_BYTE * 0x30;
        if stage == Stage::Stopped.shift() || (is_all_numbers && !is_between_sequences(stage)) {
            break;
        }
        reached =
            select_unpredictable(is_between_sequences(stage), (8 * index + 8, stage), reached);
    }
    reached
}

#[inline(always)]
fn step(stage: u64, &byte: &u8) -> u64 {
    STEPS[usize::from(byte)] >> stage & 63
}

#[inline(always)]
fn is_between_sequences(stage: u64) -> bool {
    stage <= Stage::AfterMove.shift()
}
