//! Says in words what the driver made of a byte.

use super::{AnsiSys, ESC, ParserState, commands::WRAP, rendition};
use crate::hardware::{Mode, Traced};

impl AnsiSys {
    /// Called after `byte` was interpreted in the state `before`.
    pub(super) fn describe(&self, before: ParserState, byte: u8) -> Traced {
        let command = |words: &str| Traced::Command(words.into());
        match (before, self.state, byte) {
            (ParserState::Escape, _, ESC)
            | (_, ParserState::Escape | ParserState::Parameters | ParserState::Quoted(_), _) => {
                Traced::Pending
            }
            (ParserState::Escape, ..) => {
                Traced::Unknown("Esc without [ is dropped, and the next byte taken as text".into())
            }
            (ParserState::Parameters, ..) => self.describe_command(byte),
            (.., 0x07) => command("bell"),
            (.., 0x08) => command("cursor left"),
            (.., b'\n') => command("line feed, in the same column"),
            (.., b'\r') => command("carriage return"),
            _ => Traced::Text,
        }
    }

    fn describe_command(&self, last: u8) -> Traced {
        let parameters = self.parameters.all();
        let (first, count) = (parameters[0], parameters[0].max(1));
        let words = match last {
            b'A' => format!("cursor up {count}"),
            b'B' => format!("cursor down {count}"),
            b'C' => format!("cursor right {count}"),
            b'D' => format!("cursor left {count}"),
            b'H' | b'f' if usize::from(count) > self.adapter.screen().rows() => {
                return Traced::Unknown(format!(
                    "row {count} is past the screen, so the cursor stays"
                ));
            }
            b'H' | b'f' => {
                let column = self.adapter.screen().cursor().column + 1;
                format!("move to row {count}, column {column}, counting from 1")
            }
            b'J' => "clear the whole screen and go home".into(),
            b'K' => "erase to the end of the row".into(),
            b'm' => {
                let known =
                    parameters.iter().all(|&parameter| rendition::describe(parameter).is_some());
                let each = parameters.iter().map(|&parameter| {
                    rendition::describe(parameter)
                        .unwrap_or_else(|| format!("{parameter} is ignored"))
                });
                let words = format!("attribute: {}", each.collect::<Vec<_>>().join(", "));
                return if known { Traced::Command(words) } else { Traced::Unknown(words) };
            }
            b's' => "save the cursor's position".into(),
            b'u' => "restore the cursor's position".into(),
            b'n' => "report the cursor's position".into(),
            b'h' if first == WRAP => "wrap on".into(),
            b'l' if first == WRAP => "wrap off".into(),
            b'h' | b'l'
                if Mode::from_bios(first).is_some_and(|mode| self.adapter.kind().has(mode)) =>
            {
                format!("set video mode {first}, which clears the screen")
            }
            b'h' | b'l' => {
                return Traced::Unknown(format!("there is no mode {first}; nothing happens"));
            }
            b'p' => "reassign a key".into(),
            b'q' => "choose whether the grey keys are told apart".into(),
            b'R' => "a cursor report; nothing happens".into(),
            _ => return Traced::Unknown("no such command; its last byte is printed".into()),
        };
        Traced::Command(words)
    }
}
