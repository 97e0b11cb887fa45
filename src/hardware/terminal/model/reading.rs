//! What kind of code a described terminal has read.

use super::{
    decoder::{Decoded, Effect},
    state::TerminalState,
};
use crate::hardware::terminal::{
    Reading,
    action::Action,
    code::{Field, Values},
};

pub(super) fn of(event: &Decoded, state: &TerminalState) -> Reading {
    match *event {
        Decoded::Byte(0x20..) => Reading::Text,
        Decoded::Byte(_) | Decoded::Dropped => Reading::Unknown,
        Decoded::Command(Effect::Reply(_) | Effect::Program(..), ..) => Reading::Swallowed,
        Decoded::Command(Effect::Switch(..), ..) => Reading::Obeyed,
        Decoded::Command(&Effect::Act(action), values, _) => of_action(action, values, state),
    }
}

fn of_action(action: Action, values: Values, state: &TerminalState) -> Reading {
    use Action::*;
    let description = &state.description;
    let wrapped = |number, modulo: Option<usize>| modulo.map_or(number, |modulo| number % modulo);
    let rows = state.screen.rows() + usize::from(description.status_row);
    let is_on_screen = wrapped(values.row, description.row_modulo) < rows
        && wrapped(values.value, description.column_modulo) < state.screen.columns();
    let has_known_bits =
        || description.bits_of(description.change_of_bits(values.value).on) == values.value;
    match (action, action.fields()) {
        (Move | MoveRow | MoveColumn | MoveInPage, _) if !is_on_screen => Reading::Unknown,
        (Move | MoveInPage, _) => Reading::Address,
        _ if action.is_operating() => Reading::Swallowed,
        (Ignore | Start | Finish | KeyboardLock | KeyboardUnlock | ScreenOff, _) => {
            Reading::Swallowed
        }
        (_, [Field::Bits]) if !has_known_bits() => Reading::Swallowed,
        (StatusText, _) | (_, [Field::Row | Field::Column | Field::Character, ..]) => {
            Reading::ObeyedWithAnyBytes
        }
        _ => Reading::Obeyed,
    }
}
