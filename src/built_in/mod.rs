//! Starting glasstty's own programs on a machine.

mod menu;
mod options;
pub(crate) mod which_terminal;

pub(crate) use menu::{Desktop, run_menu};

use crate::{
    Machine, Result,
    hardware::{AnsiSys, Description},
    programs::{adventure, dday, master, rogue, wf},
    settings::descriptions,
};
use options::ProgramOptions;

/// One of the five programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BuiltIn {
    /// Colossal Cave Adventure.
    Adventure,
    /// CP/M Rogue.
    Rogue,
    /// The code-breaking game.
    Master,
    /// The wheel game.
    Wf,
    /// The DOOM save patcher, in the working folder.
    Dday,
}

impl BuiltIn {
    /// In the menu's order.
    pub const ALL: &[Self] = &[Self::Adventure, Self::Rogue, Self::Master, Self::Wf, Self::Dday];

    /// Its name, as the menu shows it.
    pub fn title(self) -> &'static str {
        match self {
            Self::Adventure => "Adventure",
            Self::Rogue => "Rogue",
            Self::Master => "MASTER",
            Self::Wf => "WF",
            Self::Dday => "D-Day",
        }
    }

    fn start(
        self,
        machine: &mut Machine,
        options: &ProgramOptions,
        desktop: &dyn Desktop,
    ) -> Result<()> {
        match self {
            Self::Adventure => {
                let terminal = match (&machine.next_program().terminal, desktop.small_terminal()?) {
                    (None, Some(small)) => small,
                    _ => chosen_terminal(machine, adventure::TERMINAL)?,
                };
                start_on_terminal(machine, &terminal);
                adventure::play_from_menu(machine)
            }
            Self::Rogue => {
                let terminal = chosen_terminal(machine, rogue::TERMINAL)?;
                start_on_terminal(machine, &terminal);
                rogue::play(machine, &terminal, &options.rogue())
            }
            Self::Master => master::play(start_on_dos(machine), options.master()),
            Self::Wf => wf::play(start_on_dos(machine), options.wf()?, None),
            Self::Dday => dday::play_from_menu(start_on_dos(machine)),
        }
    }
}

fn start_on_dos(machine: &mut Machine) -> &mut Machine {
    machine.start_program(Box::new(AnsiSys::new(machine.next_program().adapter)));
    machine
}

fn start_on_terminal(machine: &mut Machine, terminal: &Description) {
    machine.start_program(terminal.device(machine.next_program().adapter));
}

/// The terminal that the user chose for the next program, or else `usual`.
fn chosen_terminal(machine: &Machine, usual: &str) -> Result<Description> {
    let name = machine.next_program().terminal.as_deref().unwrap_or(usual.as_ref());
    descriptions::find(&*machine.files(), name, machine.folders())
}
