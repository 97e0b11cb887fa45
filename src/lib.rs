//! Period terminals, the ANSI.SYS console and EGA/VGA adapters, and a machine to run programs on
//! them.
//!
//! # Embedding a device
//!
//! Everything in [`hardware`] is a plain value: bytes go in, a [`Frame`](hardware::Frame) comes
//! out, and nothing does I/O or reads a clock.
//!
//! ```
//! use glasstty::hardware::{Description, Device, Terminal};
//!
//! let mut terminal = Terminal::new(&Description::built_in("adm31").unwrap());
//! terminal.write(b"\x1a\x1b=!%Hello"); // clear, then go to row 1, column 5
//! assert_eq!(terminal.frame().screen().row_text(1), "     Hello");
//! ```
//!
//! # Writing a program
//!
//! A program is a function of a `Machine`, which holds its device, keyboard, clock, generator
//! and speaker. `Program` gives it the command line, so that it shows in a terminal, in a window
//! or on a real vintage terminal, and can be scripted, recorded and replayed.
//!
//! ```no_run
//! use glasstty::{Machine, Program, Result, hardware::Key};
//!
//! fn dice(machine: &mut Machine) -> Result<()> {
//!     machine.print("Any key throws. Esc leaves.\r\n")?;
//!     while machine.key()? != Key::ESC {
//!         let throw = machine.random().between(1..=6);
//!         machine.print(&format!("\x1b[1;33m{throw} "))?;
//!     }
//!     Ok(())
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     Program::new("dice").run_on_dos(dice)
//! }
//! ```
//!
//! It can also have [options](Program::option), [saves](Saves), [checkpoints](Checkpoint), a [line editor](LineEditor) and
//! [places to click](ClickArea), and be [tested](testing::Rig) with key scripts.
//!
//! # Writing a host or a device
//!
//! [`hosting`] shows a machine anywhere, and [`built_in`] starts glasstty's own programs on it. The
//! page in `web/` is written on these alone. A device implements [`hardware::Device`].
//!
//! # Features
//!
//! All are on by default. With none, the crate is the hardware alone.
//!
//! | Feature | Adds |
//! |---|---|
//! | `machine` | `Machine`, [`hosting`] and [`testing`]. It builds for WebAssembly |
//! | `hosts` | `Program`: the terminal, the window, serial lines, sound and recordings |
//! | `programs` | [`built_in`]. It builds for WebAssembly too |
//! | `cli` | the `glasstty` command |
//!
//! Whatever is documented here keeps working in later releases, unless `CHANGELOG.md` gives a step to
//! upgrade.

// A module with `allow(dead_code)` below has parts that only a later feature uses. With every
// feature on, nothing is exempt.
#[cfg(feature = "programs")]
mod archive;
#[cfg(feature = "cli")]
mod bench;
#[cfg(feature = "programs")]
pub mod built_in;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "programs")]
mod convert;
#[cfg(feature = "machine")]
mod display;
mod error;
pub mod hardware;
#[cfg(feature = "hosts")]
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod host;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
#[cfg(feature = "hosts")]
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod launch;
#[cfg(feature = "machine")]
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod machine;
#[cfg(feature = "programs")]
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod programs;
#[cfg(feature = "machine")]
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod settings;
#[cfg(feature = "machine")]
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod storage;
mod text;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command;
pub use error::{Error, ErrorKind, Result};
#[cfg(feature = "hosts")]
pub use launch::Program;
#[cfg(feature = "machine")]
pub use machine::{
    Checkpoint, ClickArea, LocalTime, Machine, Random, Saved, Saves, WaitingGame,
    line_editor::{LineEditor, LineEvent},
};

/// Showing a machine in a place of your own.
///
/// Implement [`Host`](hosting::Host), and give it to a [`MachineBuilder`](hosting::MachineBuilder).
/// A host with pixels can leave all drawing to a [`PixelDisplay`](hosting::PixelDisplay). An
/// [`Observer`](hosting::Observer) records or sounds a run, and a [`Storage`](hosting::Storage)
/// keeps its saves.
#[cfg(feature = "machine")]
pub mod hosting {
    #[cfg(feature = "programs")]
    pub use crate::archive::DataFolder;
    pub use crate::{
        display::{MouseReport, PixelDisplay},
        machine::{
            Appearance, Button, ButtonKind, Capabilities, Click, Event, Host, InputMode,
            MachineBuilder, Observer,
        },
        storage::{MemoryStorage, Storage},
    };
}

/// Testing a program with key scripts, in virtual time.
#[cfg(feature = "machine")]
pub mod testing {
    pub use crate::machine::testing::Rig;
}
