//! `glasstty` alone: the menu, and the tools in it that need a real computer.

use super::{
    Cli, guest,
    options::ScreenOptions,
    output,
    session::{ProgramNeeds, Session},
    terminal,
};
use crate::{
    Machine, Result, bench,
    built_in::{CommandTools, run_menu, start_on_terminal},
    hardware::AnsiSys,
    host::window,
    machine::script::MENU,
    programs::{
        cpm::usual_terminal,
        menu::{self, ListPage, ListRow, Picked, Tool},
    },
    settings::{Setting, SettingName},
};
use clap::CommandFactory;
use std::{
    cell::Cell,
    io::{self, IsTerminal},
    ops::ControlFlow,
    process::ExitCode,
    time::Duration,
};

pub(super) fn run(options: &ScreenOptions) -> Result<ExitCode> {
    if !(options.names_place() || options.implies_window() || is_at_terminal()) {
        return output::print(&Cli::command().render_help().to_string())
            .map(|()| ExitCode::SUCCESS);
    }
    let needs = ProgramNeeds {
        graphics: true,
        is_menu: true,
        opens_line: true,
        program: MENU,
        ..ProgramNeeds::default()
    };
    let session = Session::prepare(options, needs)?;
    if let Some(name) = session.settings.terminal_for_run() {
        // A wrong name is better reported now than from the menu.
        session.find(name)?;
    }
    let tools = Tools { session: &session, installer_line: Cell::default() };
    let device = Box::new(AnsiSys::new(session.settings.adapter));
    let status = session.run(device, |machine| run_menu(machine, Some(&tools)))?;
    let Some(line) = tools.installer_line.take() else { return Ok(status) };
    let mut installer_options = ScreenOptions::default().with_settings(line);
    installer_options.home.clone_from(&options.home);
    terminal::new::run(&installer_options)
}

fn is_at_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

struct Tools<'a> {
    session: &'a Session<'a>,
    /// The line on which the installer is to run. It needs a host of its own, so the menu ends first.
    installer_line: Cell<Option<Vec<Setting>>>,
}

impl CommandTools for Tools<'_> {
    fn offered(&self, machine: &Machine) -> Vec<Tool> {
        let has_window = machine.is_in_modern_terminal() && window::has_display();
        let mut tools = vec![Tool::Connect, Tool::NewTerminal, Tool::Bench];
        tools.extend(cfg!(unix).then_some(Tool::Shell));
        tools.extend(has_window.then_some(Tool::Window));
        tools
    }

    fn serial_ports(&self) -> Vec<String> {
        let ports = serial2::SerialPort::available_ports().unwrap_or_default();
        ports.iter().map(|port| port.to_string_lossy().into_owned()).collect()
    }

    fn connect(&self, machine: &mut Machine, address: &str) -> Result<()> {
        guest::connect_from_menu(machine, address)
    }

    fn run(&self, machine: &mut Machine, tool: Tool) -> Result<ControlFlow<()>> {
        match tool {
            Tool::Window if window::has_display() => {
                self.session.leave_terminal_for_window(machine)?;
            }
            Tool::Shell => guest::run_shell(machine)?,
            Tool::NewTerminal => return self.new_terminal(machine),
            Tool::Bench => run_bench(machine)?,
            Tool::Window | Tool::Connect => {}
        }
        Ok(ControlFlow::Continue(()))
    }
}

impl Tools<'_> {
    fn new_terminal(&self, machine: &mut Machine) -> Result<ControlFlow<()>> {
        let ports = self.serial_ports();
        let mut rows = Vec::from_iter(ports.iter().map(|port| ListRow::new(port, "serial port")));
        rows.push(ListRow::new("A model, to see how it goes", ""));
        if is_at_terminal() {
            rows.push(ListRow::new("The terminal that started glasstty", ""));
        }
        let mut page = ListPage::new("New terminal", "Where is the terminal to describe?");
        page.typing_hint = Some("type a port, or tcp://HOST:PORT");
        let line = match page.pick(machine, &rows)? {
            Picked::Row(row) if row < ports.len() => Setting::new(SettingName::Line, &ports[row])?,
            Picked::Typed(port) => Setting::new(SettingName::Line, port.trim())?,
            Picked::Row(row) if row > ports.len() => Setting::unset(SettingName::Line),
            Picked::Row(_) => {
                let model = usual_terminal(machine)?;
                start_on_terminal(machine, &model);
                return terminal::new::on_model(machine).map(ControlFlow::Continue);
            }
            Picked::Up | Picked::Back => return Ok(ControlFlow::Continue(())),
        };
        let speed = [SettingName::Baud, SettingName::Format, SettingName::Flow];
        let speed = speed.into_iter().map(|name| machine.settings().get(name));
        self.installer_line.set(Some(speed.chain([line]).collect()));
        Ok(ControlFlow::Break(()))
    }
}

fn run_bench(machine: &mut Machine) -> Result<()> {
    machine.offer_click_areas([]);
    machine.print("\x1b[0m\x1b[2J\x1b[12;20HMeasuring, for a few seconds. Ctrl-C stops. ")?;
    let lines = bench::summary(|| machine.pause(Duration::from_millis(1)))?;
    menu::show_lines(machine, &lines)
}
