//! The menu, and each program in turn on the same machine.

use super::{BuiltIn, start_on_dos};
use crate::{
    ErrorKind, Machine, Result,
    programs::menu::{self, Menu, MenuChoice},
};

/// What only the `glasstty` command can add to the menu.
pub(crate) trait Desktop {
    fn can_move_to_window(&self, _machine: &Machine) -> bool {
        false
    }

    fn move_to_window(&self, _machine: &mut Machine) -> Result<()> {
        Ok(())
    }
}

pub(super) struct NoDesktop;

impl Desktop for NoDesktop {}

pub(crate) fn run_menu(machine: &mut Machine, desktop: &dyn Desktop) -> Result<()> {
    let mut menu = Menu::default();
    let entries = Vec::from_iter(BuiltIn::ALL.iter().map(|program| program.entry()));
    loop {
        menu.notice = machine.take_farewells().join(" ");
        start_on_dos(machine);
        menu.can_move_to_window = desktop.can_move_to_window(machine);
        let outcome = match menu.choose(machine, &entries) {
            Ok(MenuChoice::Start) => BuiltIn::ALL[menu.chosen].run(machine),
            Ok(MenuChoice::Options) => menu::edit_options(machine, &entries),
            Ok(MenuChoice::MoveToWindow) => desktop.move_to_window(machine),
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
