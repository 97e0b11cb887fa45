//! The hosts, `type`, MASTER and the options that all commands share, through the real binary.

#[path = "../common/mod.rs"]
mod common;

mod errors;
mod master;
#[cfg(unix)]
mod modern_terminal;
mod structure;
mod type_file;
