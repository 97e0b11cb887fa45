//! Data folders, atomic writes and versioned saves.

mod disk;
#[cfg(test)]
pub(crate) mod faulty;
mod files;
mod folders;
mod output_file;
mod replacement;
mod sealed;
mod write_behind;

pub(crate) use disk::Disk;
pub(crate) use files::{
    Contents, DATA_LIMIT, Entry, FileDetails, Files, Lock, WriteBehind, folder_of,
};
pub(crate) use folders::Folders;
pub(crate) use output_file::OutputFile;
pub(crate) use sealed::Format;
