//! The hosts, `type`, MASTER and the options that all commands share, through the real binary.

#[path = "../common/mod.rs"]
mod common;

mod colour;
mod encodings;
mod errors;
mod goldens;
#[cfg(target_os = "linux")]
mod hang_ups;
#[cfg(target_os = "linux")]
mod limits;
mod master;
mod menu;
#[cfg(unix)]
mod modern_terminal;
mod opening;
mod options;
mod outputs;
#[cfg(unix)]
mod paste;
mod recordings;
mod resuming;
#[cfg(unix)]
mod set_up;
mod settings;
#[cfg(target_os = "linux")]
mod signals;
#[cfg(unix)]
mod special_files;
mod structure;
mod type_file;
mod view;
mod view_drawing;
mod view_packs;
