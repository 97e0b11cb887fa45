//! Descriptions to and from other people's formats: QTERM's patch area, and terminfo. It also
//! tells which terminal a program was written for. Nothing here does I/O.

mod capabilities;
mod draft;
mod fit;
#[cfg(feature = "cli")]
mod from_terminfo;
mod highlight;
mod patch_area;
mod to_terminfo;
pub(crate) mod which_terminal;

#[cfg(feature = "cli")]
pub(crate) use from_terminfo::{from_terminfo, is_compiled_terminfo};
pub(crate) use highlight::Highlight;
pub(crate) use patch_area::{apply_to_patch_area, from_patch_area, is_for_dos};
pub(crate) use to_terminfo::to_terminfo;
