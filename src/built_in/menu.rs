//! The menu, and each program in turn on the same machine.

use super::{BuiltIn, start_on_dos};
use crate::{
    ErrorKind, Machine, Result,
    programs::menu::{self, Menu, MenuChoice},
};

/// Goes on in a window. Only the `glasstty` command can.
type MoveToWindow<'a> = &'a dyn Fn(&mut Machine) -> Result<()>;

pub(crate) fn run_menu(machine: &mut Machine, move_to_window: Option<MoveToWindow>) -> Result<()> {
    let mut menu = Menu::default();
    let entries = Vec::from_iter(BuiltIn::ALL.iter().map(|program| program.entry()));
    loop {
        menu.notice = machine.take_farewells().join(" ");
        start_on_dos(machine);
        menu.can_move_to_window = move_to_window.is_some() && machine.is_in_modern_terminal();
        let outcome = match menu.choose(machine, &entries) {
            Ok(MenuChoice::Start) => BuiltIn::ALL[menu.chosen].run(machine),
            Ok(MenuChoice::Options) => menu::edit_options(machine, &entries),
            Ok(MenuChoice::MoveToWindow) => move_to_window.map_or(Ok(()), |go| go(machine)),
            left => {
                // The menu may have had room for only the start of it.
                if !menu.notice.is_empty() {
                    machine.farewell(menu.notice);
                }
                return left.map(drop);
            }
        };
        match outcome {
            Err(error) if matches!(error.kind(), ErrorKind::HangUp | ErrorKind::EndOfInput) => {
                return Err(error);
            }
            Err(error) if error.kind() != ErrorKind::Interrupted => {
                machine.farewell(error.to_string());
            }
            _ => {}
        }
    }
}
