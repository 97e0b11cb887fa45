//! The command line.

mod adventure;
mod dday;
mod guest;
mod output;
mod rogue;
mod terminal;
mod wf;
