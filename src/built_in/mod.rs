//! Starting glasstty's own programs on a host of your own.
//!
//! Each function puts the device that its program needs into the machine, so they can be called one
//! after another, also after one has ended with [`Interrupted`](crate::ErrorKind::Interrupted). The
//! machine's settings choose the terminal, the adapter and the manners.
//!
//! ```
//! use glasstty::{built_in::BuiltIn, hardware::*, testing::Rig};
//!
//! let mut machine = Rig::new("<Seed 7> ").build(Box::new(AnsiSys::new(AdapterKind::Vga)));
//! assert!(BuiltIn::Rogue.run(&mut machine).unwrap_err().is_hang_up());
//! assert!(machine.frame().screen().text().contains("Level: 1"));
//! ```

mod check;
mod menu;
mod open;
mod options;

pub use check::{check_cpm_program, check_doom_save};
pub(crate) use menu::{Desktop, run_menu};
pub use open::{patch_doom_save, run_cpm, view_art};

use crate::{
    Error, Machine, Result,
    hardware::{AnsiSys, Description},
    programs::{adventure, dday, master, rogue, wf},
    settings::descriptions,
};
use menu::NoDesktop;
use options::ProgramOptions;
use std::str::FromStr;

/// Shows the menu, and runs each program that the user chooses, until the user leaves it. Any
/// [farewells](Machine::farewell) that are waiting show under it.
pub fn menu(machine: &mut Machine) -> Result<()> {
    run_menu(machine, &NoDesktop)
}

/// One of the five programs. It parses from the name of its command, such as `rogue` or `dday`.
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

    /// Runs it as its command does with no options of its own.
    pub fn run(self, machine: &mut Machine) -> Result<()> {
        self.start(machine, &ProgramOptions::new(), &NoDesktop)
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

impl FromStr for BuiltIn {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let command = |title: &str| title.replace('-', "").to_ascii_lowercase();
        let found = Self::ALL.iter().find(|program| command(program.title()) == command(text));
        found.copied().ok_or_else(|| {
            let names = Vec::from_iter(Self::ALL.iter().map(|program| command(program.title())));
            Error::usage(format!(
                "there is no program `{text}`; the programs are {}",
                names.join(", ")
            ))
        })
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
