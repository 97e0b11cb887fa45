//! Data folders, atomic writes and versioned saves.

mod disk;
#[cfg(test)]
pub(crate) mod faulty;
mod files;
mod folders;
mod output_file;
mod sealed;

pub(crate) use disk::{Disk, folder_of};
pub(crate) use files::{DATA_LIMIT, Entry, Files, Lock};
pub(crate) use folders::Folders;
pub(crate) use output_file::OutputFile;
pub(crate) use sealed::Format;
