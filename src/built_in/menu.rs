//! The menu, and each program or file in turn on the same machine.

use super::{BuiltIn, open::open_chosen, start_on_dos};
use crate::{
    Error, ErrorKind, Machine, Result,
    machine::KeySource,
    programs::menu::{self, Chosen, Menu, MenuChoice, Tool, Wanted},
};
use std::{ops::ControlFlow, path::PathBuf};

/// What only the `glasstty` command can do.
pub(crate) trait CommandTools {
    /// Those that work on the present host.
    fn offered(&self, machine: &Machine) -> Vec<Tool>;

    fn serial_ports(&self) -> Vec<String>;

    fn connect(&self, machine: &mut Machine, address: &str) -> Result<()>;

    /// Runs one of the offered tools but `Connect`. A break leaves the menu.
    fn run(&self, machine: &mut Machine, tool: Tool) -> Result<ControlFlow<()>>;
}

pub(crate) fn run_menu(machine: &mut Machine, tools: Option<&dyn CommandTools>) -> Result<()> {
    let (mut menu, mut folder) = (Menu::default(), PathBuf::from("."));
    let entries = Vec::from_iter(BuiltIn::ALL.iter().map(|program| program.entry()));
    loop {
        menu.notice = machine.take_farewells().join(" ");
        start_on_dos(machine).set_title("");
        menu.tools = tools.map_or(Vec::new(), |tools| tools.offered(machine));
        let outcome = match menu.choose(machine, &entries) {
            Ok(MenuChoice::Start) => BuiltIn::ALL[menu.chosen].run(machine),
            Ok(MenuChoice::Options) => menu::edit_options(machine, &entries),
            Ok(MenuChoice::Open(wanted)) => choose_and_open(machine, wanted, &mut folder, tools),
            Ok(MenuChoice::Tool(tool)) => match tools.map(|tools| run_tool(machine, tool, tools)) {
                Some(Ok(ControlFlow::Break(()))) => return Ok(()),
                outcome => outcome.transpose().map(drop),
            },
            left => {
                // The menu may have had room for only the start of it.
                if !menu.notice.is_empty() {
                    machine.farewell(menu.notice);
                }
                return left.map(drop);
            }
        };
        show_failure(machine, outcome)?;
    }
}

/// Like [`show_failure`], but what is said of a file is often too long for a notice.
pub(super) fn report_on_file(machine: &mut Machine, outcome: Result<()>) -> Result<()> {
    show_failure(machine, outcome)?;
    menu::show_long_farewells(start_on_dos(machine))
}

/// Leaves a program's failure for the next page to show, and fails only if the user has gone.
fn show_failure(machine: &mut Machine, outcome: Result<()>) -> Result<()> {
    match outcome {
        Err(error) if matches!(error.kind(), ErrorKind::HangUp | ErrorKind::EndOfInput) => {
            return Err(error);
        }
        Err(error) if error.kind() != ErrorKind::Interrupted => machine.farewell(error.to_string()),
        _ => {}
    }
    Ok(())
}

fn run_tool(
    machine: &mut Machine,
    tool: Tool,
    tools: &dyn CommandTools,
) -> Result<ControlFlow<()>> {
    match tool {
        Tool::Window | Tool::Bench => {}
        Tool::Shell | Tool::Connect | Tool::NewTerminal => refuse_script(machine)?,
    }
    if tool == Tool::Connect {
        let chosen = choose_and_open(machine, Wanted::Address, &mut PathBuf::new(), Some(tools));
        return chosen.map(ControlFlow::Continue);
    }
    tools.run(machine, tool)
}

/// People replay each other's scripts, which must not get to type commands on a real computer.
fn refuse_script(machine: &mut Machine) -> Result<()> {
    if machine.key_source() == KeySource::User {
        return Ok(());
    }
    machine.drop_waiting_keys();
    Err(Error::failure("A key script cannot start a shell or open a line, so it stops here."))
}

fn choose_and_open(
    machine: &mut Machine,
    wanted: Wanted,
    folder: &mut PathBuf,
    tools: Option<&dyn CommandTools>,
) -> Result<()> {
    let ports = |tools: &dyn CommandTools| match wanted {
        Wanted::Address => tools.serial_ports(),
        _ => Vec::new(),
    };
    let Some(chosen) = menu::choose(machine, wanted, folder, tools.map(ports))? else {
        return Ok(());
    };
    match (&chosen, tools) {
        (Chosen::Address(address), Some(tools)) => {
            refuse_script(machine)?;
            tools.connect(machine, address)
        }
        _ => {
            let outcome = open_chosen(machine, &chosen);
            report_on_file(machine, outcome)
        }
    }
}
