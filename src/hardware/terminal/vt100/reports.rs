//! The terminal's answers to questions.

use super::command::Question;
use crate::hardware::{
    Position,
    device::REPLY_LIMIT,
    terminal::{Description, Values},
};

const ENQUIRY: &[u8] = b"\x05";

/// Appends the answer. `address` is the cursor's, as a program would give it.
pub(crate) fn answer(
    question: Question,
    address: Position,
    description: &Description,
    replies: &mut Vec<u8>,
) {
    if replies.len() >= REPLY_LIMIT {
        return;
    }
    match question {
        // A VT100 with the advanced video option.
        Question::Identity => replies.extend(b"\x1b[?1;2c"),
        Question::Vt52Identity => replies.extend(b"\x1b/Z"),
        // No malfunction.
        Question::Status => replies.extend(b"\x1b[0n"),
        Question::CursorPosition => {
            replies.extend(format!("\x1b[{};{}R", address.row + 1, address.column + 1).bytes());
        }
        // No printer.
        Question::PrinterStatus => replies.extend(b"\x1b[?13n"),
        // No parity, eight bits, 9600 baud each way, the usual clock and no switches set.
        Question::LineSettings { only_when_asked } => {
            let kind = if only_when_asked { 3 } else { 2 };
            replies.extend(format!("\x1b[{kind};1;1;112;112;1;0x").bytes());
        }
        Question::Answerback => {
            let mut described = description.replies();
            if let Some((_, message)) =
                described.find(|(ask, _)| ask.bytes(Values::NONE) == ENQUIRY)
            {
                replies.extend(message.bytes(Values::NONE));
            }
        }
    }
}
