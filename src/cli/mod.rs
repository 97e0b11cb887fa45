//! The command line.

mod adventure;
mod dday;
mod guest;
mod rogue;
mod terminal;
mod wf;
