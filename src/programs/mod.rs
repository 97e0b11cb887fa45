//! The five programs. Each sees only the machine, and none imports another.

pub(crate) mod adventure;
pub(crate) mod cpm;
pub(crate) mod dday;
pub(crate) mod guest;
pub(crate) mod master;
pub(crate) mod menu;
pub(crate) mod rogue;
#[cfg(feature = "cli")]
pub(crate) mod test_card;
pub(crate) mod viewer;
pub(crate) mod wf;
