//! `glasstty` alone: the menu.

use super::{
    Cli,
    options::ScreenOptions,
    output,
    session::{Needs, Session},
};
use crate::{
    Machine, Result,
    built_in::{Desktop, run_menu},
    hardware::AnsiSys,
    host::window,
};
use clap::CommandFactory;
use std::{
    io::{self, IsTerminal},
    process::ExitCode,
};

pub(super) fn run(options: &ScreenOptions) -> Result<ExitCode> {
    if !(options.names_place() || io::stdin().is_terminal() && io::stdout().is_terminal()) {
        return output::print(&Cli::command().render_help().to_string())
            .map(|()| ExitCode::SUCCESS);
    }
    let session = Session::prepare(options, Needs { graphics: true, ..Needs::default() })?;
    if let Some(name) = session.settings.terminal_for_run() {
        // A wrong name is better reported now than from the menu.
        session.find(name)?;
    }
    session.run(Box::new(AnsiSys::new(session.settings.adapter)), |machine| {
        run_menu(machine, &session)
    })
}

impl Desktop for Session<'_> {
    fn can_move_to_window(&self, machine: &Machine) -> bool {
        machine.is_in_modern_terminal() && window::has_display()
    }

    fn move_to_window(&self, machine: &mut Machine) -> Result<()> {
        self.leave_terminal_for_window(machine)
    }
}
