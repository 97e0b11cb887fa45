//! Everything that runs on a machine: the five programs, their menu, CP/M, the viewers and the
//! keyboard of a guest. Each sees only the machine, and none of the five imports another.

pub(crate) mod adventure;
pub(crate) mod colour_screen;
pub(crate) mod cpm;
pub(crate) mod dday;
mod entry;
mod foreign;
pub(crate) mod guest;
#[cfg(feature = "cli")]
pub(crate) mod installer;
pub(crate) mod master;
pub(crate) mod menu;
pub(crate) mod rogue;
pub(crate) mod test_card;
pub(crate) mod viewer;
pub(crate) mod wf;

pub(crate) use entry::{ProgramEntry, ReadScores, UsualDevice};
pub(crate) use foreign::foreign_kind;
