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

mod backup;
mod file_kind;
mod key_script;
mod menu;
mod open;
mod saved_game;
mod start_on_file;

pub use backup::import_backup;
pub use file_kind::FileKind;
pub use open::open_files;
pub use start_on_file::{patch_doom_save, run_cpm, undo_cpm, view_art};
#[cfg(feature = "cli")]
pub(crate) use {
    menu::{CommandTools, run_menu},
    open::{KnownFile, open_stored},
};

use crate::{
    Error, Machine, Result,
    hardware::{AnsiSys, Description},
    programs::{self, ProgramEntry, UsualDevice},
    settings::{PlayOn, Settings, descriptions},
    storage::{Files, Folders},
};
use std::str::FromStr;

/// Shows the menu, and runs each program or file that the user chooses, until the user leaves it. Any
/// [farewells](Machine::farewell) that are waiting show under it.
pub fn menu(machine: &mut Machine) -> Result<()> {
    menu::run_menu(machine, None)
}

macro_rules! built_in_programs {
    ($($(#[$doc:meta])* $variant:ident => $module:ident,)*) => {
        /// One of the five programs. It parses from the name of its command, such as `rogue` or `dday`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum BuiltIn { $($(#[$doc])* $variant),* }

        impl BuiltIn {
            /// In the menu's order.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub(crate) fn entry(self) -> &'static ProgramEntry {
                match self { $(Self::$variant => &programs::$module::ENTRY),* }
            }
        }
    };
}

built_in_programs! {
    /// Colossal Cave Adventure.
    Adventure => adventure,
    /// CP/M Rogue.
    Rogue => rogue,
    /// The code-breaking game.
    Master => master,
    /// The wheel game.
    Wf => wf,
    /// The DOOM save patcher, in the working folder.
    Dday => dday,
}

impl BuiltIn {
    /// Its name, as the menu shows it.
    pub fn title(self) -> &'static str {
        self.entry().title
    }

    /// Runs it as its command does with no options of its own.
    pub fn run(self, machine: &mut Machine) -> Result<()> {
        let device = self.start(machine)?;
        (self.entry().play)(machine, &device)
    }

    /// Puts its device into the machine, and describes that device.
    fn start(self, machine: &mut Machine) -> Result<Description> {
        let device = self.device(machine.settings(), &*machine.files(), machine.folders())?;
        start_on_terminal(machine, &device);
        machine.set_title(self.title());
        Ok(device)
    }

    /// The device that it runs on under these settings.
    pub(crate) fn device(
        self,
        settings: &Settings,
        files: &dyn Files,
        folders: &Folders,
    ) -> Result<Description> {
        let find = |name| descriptions::find(files, name, folders);
        let built_in = |name| Ok(Description::built_in(name).expect("it is built in"));
        let (usual, fits_any_size) = match self.entry().device {
            UsualDevice::Pc => return built_in("ansi.sys"),
            _ if settings.play_on == PlayOn::Pc => return built_in("ansi.sys"),
            UsualDevice::Terminal(usual) => (usual, false),
            UsualDevice::TerminalOfAnySize(usual) => (usual, true),
        };
        let patch = settings.patch.as_deref().filter(|_| settings.emulate.is_none());
        match patch.map(find).transpose()? {
            Some(real) if fits_any_size && (real.columns() < 80 || real.rows() < 24) => Ok(real),
            // A real terminal that has colours gets them.
            Some(real) if real.ansi_colour && !settings.classic => {
                built_in(if real.code_page_437 { "ansi.sys" } else { "xterm-color" })
            }
            _ => find(settings.terminal_or(usual)),
        }
    }
}

impl FromStr for BuiltIn {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let wanted = text.replace('-', "").to_ascii_lowercase();
        Self::ALL.iter().copied().find(|program| program.entry().name == wanted).ok_or_else(|| {
            let names = Vec::from_iter(Self::ALL.iter().map(|program| program.entry().name));
            Error::usage(format!(
                "there is no program `{text}`; the programs are {}",
                names.join(", ")
            ))
        })
    }
}

fn start_on_dos(machine: &mut Machine) -> &mut Machine {
    machine.start_program(Box::new(AnsiSys::new(machine.settings().adapter)));
    machine
}

pub(crate) fn start_on_terminal(machine: &mut Machine, terminal: &Description) {
    machine.start_program(terminal.device(machine.settings().adapter));
}
