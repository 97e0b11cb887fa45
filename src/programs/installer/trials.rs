//! Pictures that show whether a code clears the screen or moves the cursor, with their questions.

use super::dialogue::{Asked, Dialogue, LONG_REST, number_in};
use crate::hardware::terminal::{Code, Values};

/// The most codes in one question. Their pictures fit into 40 columns.
pub(super) const MOST_MOVES: usize = 16;
pub(super) const MOST_CLEARS: usize = 7;

/// Enough to scroll any period screen blank, from its top row too.
pub(super) const BLANKING_LINES: usize = 72;
const ERASER: &str = "\r                                       \r";

/// Where a move writes its mark, and where it leaves the cursor. Sent as bytes with no offset,
/// these numbers are CR, space, `%`, XON and NUL, which harm no terminal that takes them as text.
const MARK_WORD: Values = Values::at(13, 32);
const MARK_NUMBER: Values = Values::at(13, 37);
const BELOW_MARK: Values = Values::at(17, 0);

/// The two codes that every description has.
#[derive(Clone)]
pub(super) struct Basics {
    pub clear: Code,
    pub moves: Code,
}

impl Basics {
    pub fn clear_screen(&self, dialogue: &mut Dialogue) -> Asked<()> {
        dialogue.send_code(&self.clear)
    }

    pub fn put(&self, dialogue: &mut Dialogue, row: usize, column: usize, text: &str) -> Asked<()> {
        dialogue.send(self.moves.bytes(Values::at(row, column)))?;
        dialogue.send(text)
    }
}

/// What came of trying several codes at once.
pub(super) enum Outcome {
    /// The code at this index is the first that works.
    Works(usize),
    NoneWorks,
    /// The terminal had to be switched off, so the picture was lost.
    Stuck,
}

/// Scrolls everything off the screen, which leaves the cursor on the last row.
pub(super) fn blank_screen(dialogue: &mut Dialogue) -> Asked<()> {
    dialogue.send("\r\n".repeat(BLANKING_LINES))
}

pub(super) fn goes_home(dialogue: &mut Dialogue, code: &Code) -> Asked<bool> {
    blank_screen(dialogue)?;
    dialogue.send_code(code)?;
    // The spaces are for a terminal on which the code takes parameters.
    dialogue.send(format!("  {ERASER}HERE\r\n\r\n"))?;
    dialogue.yes_or_no("Is the word HERE on the top line of the screen?")
}

/// Writes the two halves of a mark backwards, so that they read rightly only if the move works. If
/// it does not, all that it printed is on one row, and is erased.
pub(super) fn mark(moves: &Code, number: usize) -> Vec<u8> {
    let parts =
        [(MARK_NUMBER, &*format!("{number:<2}")), (MARK_WORD, "CODE"), (BELOW_MARK, ERASER)]
            .map(|(place, text)| [moves.bytes(place), text.into()].concat());
    parts.concat()
}

pub(super) fn which_move(dialogue: &mut Dialogue, codes: &[&Code]) -> Asked<Outcome> {
    blank_screen(dialogue)?;
    // The likeliest goes last, where no other can erase its mark.
    for (index, code) in codes.iter().enumerate().rev() {
        dialogue.send_and_rest(&mark(code, index + 1), LONG_REST / 4)?;
    }
    let question = "Do you see the word CODE with a number after it?\n\
                    If so, type the number. If not, type n.";
    ask_for_number(dialogue, question, codes.len(), |number| number - 1)
}

/// Writes a number after each code, so that the first number left follows the last code to work.
pub(super) fn which_clear(
    dialogue: &mut Dialogue,
    moves: &Code,
    codes: &[&Code],
) -> Asked<Outcome> {
    const NUMBERS_ROW: usize = 2;
    // Below the numbers, so that a code which erases only from the cursor on leaves them.
    let below = moves.bytes(Values::at(10, 0));
    let put =
        |column, text: &str| [moves.bytes(Values::at(NUMBERS_ROW, column)), text.into()].concat();
    blank_screen(dialogue)?;
    dialogue.send(put(10, "0"))?;
    for (code, number) in codes.iter().rev().zip(1..) {
        dialogue.send(&below)?;
        dialogue.send_code(code)?;
        // The returns are for a terminal on which the code takes parameters.
        dialogue.send([b"\r\r\r\r", &below[..], ERASER.as_bytes()].concat())?;
        dialogue.send(put(10 + 3 * number, &number.to_string()))?;
    }
    dialogue.send([put(0, "Numbers:"), moves.bytes(Values::at(NUMBERS_ROW + 2, 0))].concat())?;
    let question = "Type the first number in the row above.";
    ask_for_number(dialogue, question, codes.len(), |number| codes.len() - number)
}

fn ask_for_number(
    dialogue: &mut Dialogue,
    question: &str,
    highest: usize,
    index_of: impl Fn(usize) -> usize,
) -> Asked<Outcome> {
    dialogue.ask(question, |answer| match &answer.to_ascii_lowercase()[..] {
        "n" | "no" | "none" | "0" => Ok(Outcome::NoneWorks),
        "s" => Ok(Outcome::Stuck),
        _ => match number_in(answer, 1, highest) {
            Ok(number) => Ok(Outcome::Works(index_of(number))),
            Err(_) => Err("Type the number that you see, or n, and then press Return.".into()),
        },
    })
}

/// Draws boxes with text alone, and moves into each.
pub(super) fn hits_boxes(dialogue: &mut Dialogue, basics: &Basics) -> Asked<bool> {
    // Rows and columns of one digit and of two, and a row that is LF if it has no offset.
    const BOXES: [(usize, usize); 3] = [(1, 3), (4, 36), (10, 21)];
    basics.clear_screen(dialogue)?;
    let mut row = 0;
    for (box_row, column) in BOXES {
        dialogue.send(format!("{}{:>2$}", "\r\n".repeat(box_row - row), "[ ]", column + 2))?;
        row = box_row;
    }
    for (row, column) in BOXES {
        basics.put(dialogue, row, column, "X")?;
    }
    basics.put(dialogue, row + 2, 0, "\r")?;
    dialogue.yes_or_no("Are there three boxes like [ ], each with an X inside?")
}
