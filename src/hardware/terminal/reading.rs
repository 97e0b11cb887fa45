//! What a terminal makes of each code that it is sent, for telling which terminal a stream is for.

use super::vt100::command::{Question, TerminalMode, VtCommand};
use crate::hardware::Traced;

/// What one byte completed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    /// Nothing yet: it is part of a longer code.
    Pending,
    Text,
    /// A row and a column that are on the screen.
    Address,
    /// Another code that the terminal obeys.
    Obeyed,
    /// An obeyed code that takes nearly any bytes as its parameters, so that text can pass for them.
    ObeyedWithAnyBytes,
    /// A code that the terminal takes in and that draws nothing: the model leaves it out, or it
    /// changes how the terminal is set up.
    Swallowed,
    /// A code that the terminal does not have, or an address off its screen.
    Unknown,
}

impl Reading {
    pub(super) fn of_traced(traced: &Traced) -> Self {
        match traced {
            Traced::Pending => Self::Pending,
            Traced::Text => Self::Text,
            Traced::Command(_) => Self::Obeyed,
            Traced::Unknown(_) => Self::Unknown,
        }
    }

    /// An ANSI address is only `Obeyed`, since programs often send one beyond the screen on purpose.
    pub(super) fn of_command(command: Option<VtCommand>) -> Self {
        match command {
            None => Self::Pending,
            Some(VtCommand::Print(_)) => Self::Text,
            Some(VtCommand::Unknown) => Self::Unknown,
            Some(VtCommand::Vt52Move(_)) => Self::Address,
            // `Esc ( x` takes any byte, and a TeleVideo's `Esc (` is followed by text.
            Some(
                VtCommand::NoEffect(_)
                | VtCommand::Ask(Question::Identity | Question::LineSettings { .. })
                | VtCommand::LoadSet(..)
                | VtCommand::ApplicationKeypad(_)
                | VtCommand::SetModes([TerminalMode::KeyboardLocked], _),
            ) => Self::Swallowed,
            Some(_) => Self::Obeyed,
        }
    }
}
