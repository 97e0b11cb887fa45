//! Descriptions to and from other people's formats: QTERM's patch area, and terminfo. It also
//! tells which terminal a program was written for. Nothing here does I/O.

#[cfg(feature = "cli")]
mod capabilities;
#[cfg(all(feature = "cli", unix))]
mod compiled_terminfo;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod draft;
mod fit;
#[cfg(feature = "cli")]
mod from_terminfo;
mod highlight;
mod patch_area;
#[cfg(feature = "cli")]
mod to_terminfo;
pub(crate) mod which_terminal;

#[cfg(feature = "cli")]
pub(crate) use from_terminfo::{from_terminfo, is_compiled_terminfo, terminfo_names};
pub(crate) use highlight::Highlight;
#[cfg(feature = "cli")]
pub(crate) use patch_area::apply_to_patch_area;
pub(crate) use patch_area::{from_patch_area, is_for_dos};
#[cfg(all(feature = "cli", unix))]
pub(crate) use to_terminfo::guest_terminfo;
#[cfg(feature = "cli")]
pub(crate) use to_terminfo::to_terminfo;
