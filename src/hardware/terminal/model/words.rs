//! Commands in plain words, for tracing a stream.

use super::{
    decoder::{Decoded, Effect},
    state::TerminalState,
};
use crate::hardware::{
    Style, Traced,
    terminal::{
        Cookies,
        action::{Action, SWITCHES},
        code::{Field, Values, notation},
    },
};

pub(super) fn of(event: &Decoded, state: &TerminalState) -> Traced {
    match *event {
        Decoded::Byte(byte) if state.glyph_of(byte).is_some() => Traced::Text,
        Decoded::Byte(_) if state.monitored.is_some() => Traced::Text,
        Decoded::Byte(0 | 0x7f) => Traced::Command("padding".into()),
        Decoded::Byte(_) => Traced::Unknown("not a code of this terminal: ignored".into()),
        Decoded::Dropped => Traced::Unknown("not a code of this terminal: dropped".into()),
        Decoded::Command(Effect::Reply(answer), ..) => {
            let answer = notation(&answer.bytes(state.place()));
            Traced::Command(format!("a question, answered with '{answer}'"))
        }
        Decoded::Command(&Effect::Switch(action, change), ..) => {
            let words = match action {
                Action::AttributesOff => action.words().into(),
                _ if change.on == Style::PLAIN => format!("{} off", names(change.off)),
                _ => format!("{} on", names(change.on)),
            };
            Traced::Command(words + cookie_note(state))
        }
        Decoded::Command(&Effect::Program(action, key), _, text) => {
            Traced::Command(format!("{} {key} is '{}'", action.words(), notation(text)))
        }
        Decoded::Command(&Effect::Act(action), values, text) => {
            Traced::Command(command(action, values, text, state))
        }
    }
}

fn command(action: Action, values: Values, text: &[u8], state: &TerminalState) -> String {
    let (words, Values { row, value, end_row, end_column, page }) = (action.words(), values);
    let (rows, columns) =
        (state.screen.rows() + usize::from(state.description.status_row), state.screen.columns());
    let note = if row >= rows || value >= columns { " (off the screen)" } else { "" };
    match action.fields() {
        _ if action == Action::Move => format!("move to row {row}, column {value}{note}"),
        [Field::Page] => format!("{words} {}", page % state.description.pages),
        [Field::Page, ..] => {
            let page = page % state.description.pages;
            format!("move to page {page}, row {row}, column {value}{note}")
        }
        [Field::Row, Field::Column] => format!("{words} {row}, {value}"),
        [.., Field::EndColumn] => format!("{words} {row}, {value} to {end_row}, {end_column}"),
        [Field::Row, Field::EndRow] => format!("{words} {row} to {end_row}"),
        [Field::Row] => format!("move to row {row}{note}"),
        [Field::Column] => format!("move to column {value}{note}"),
        [Field::Character] => format!("{words} '{}'", notation(&[value as u8])),
        [Field::Bits] => {
            let style = state.description.change_of_bits(value).on;
            let note = if action == Action::Attribute { cookie_note(state) } else { "" };
            format!("{words}: {}{note}", names(style))
        }
        [] if matches!(action, Action::StatusText | Action::AnsiAttributes) => {
            format!("{words} '{}'", notation(text))
        }
        [] => words.into(),
        _ => format!("{words} {value}"),
    }
}

fn names(style: Style) -> String {
    let set = SWITCHES.iter().filter(|switch| style.has(switch.style));
    let names: Vec<_> = set.map(|switch| switch.name).collect();
    if names.is_empty() { "normal".into() } else { names.join(", ") }
}

fn cookie_note(state: &TerminalState) -> &'static str {
    if state.description.cookies == Cookies::None { "" } else { " (takes a cell)" }
}

/// One byte can complete several things, when it shows that a longer code is not coming.
pub(super) fn join(first: Traced, second: Traced) -> Traced {
    use Traced::{Command, Pending, Text, Unknown};
    match (first, second) {
        (Command(first), Command(second)) => Command(format!("{first}; {second}")),
        (Command(first) | Unknown(first), Command(second) | Unknown(second)) => {
            Unknown(format!("{first}; {second}"))
        }
        (Pending | Text, second) => second,
        (first, _) => first,
    }
}
