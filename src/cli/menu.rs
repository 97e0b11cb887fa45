//! `glasstty` alone: the menu.

use super::{
    Cli,
    options::ScreenOptions,
    output,
    session::{ProgramNeeds, Session},
};
use crate::{Machine, Result, built_in::run_menu, hardware::AnsiSys, host::window};
use clap::CommandFactory;
use std::{
    io::{self, IsTerminal},
    process::ExitCode,
};

pub(super) fn run(options: &ScreenOptions) -> Result<ExitCode> {
    if !(options.names_place()
        || options.implies_window()
        || io::stdin().is_terminal() && io::stdout().is_terminal())
    {
        return output::print(&Cli::command().render_help().to_string())
            .map(|()| ExitCode::SUCCESS);
    }
    let session = Session::prepare(
        options,
        ProgramNeeds { graphics: true, is_menu: true, ..ProgramNeeds::default() },
    )?;
    if let Some(name) = session.settings.terminal_for_run() {
        // A wrong name is better reported now than from the menu.
        session.find(name)?;
    }
    let move_to_window = |machine: &mut Machine| session.leave_terminal_for_window(machine);
    session.run(Box::new(AnsiSys::new(session.settings.adapter)), |machine| {
        run_menu(machine, window::has_display().then_some(&move_to_window))
    })
}
