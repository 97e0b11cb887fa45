//! Period terminals, the ANSI.SYS console and EGA/VGA adapters, and a machine to run programs on them.

mod bench;
mod cli;
mod error;
pub mod hardware;
mod host;
#[doc(hidden)]
pub mod internals;
mod machine;
mod programs;
mod storage;
mod text;

pub use cli::Program;
pub use error::{Error, ErrorKind, Result};
pub use machine::{LocalTime, Machine, Random};
