//! Data folders, atomic writes and versioned saves.

#[cfg(feature = "hosts")]
mod disk;
#[cfg(test)]
pub(crate) mod faulty;
mod files;
mod folders;
#[cfg(feature = "hosts")]
mod output_file;
#[cfg(feature = "hosts")]
mod replacement;
mod sealed;
#[cfg(all(windows, feature = "hosts"))]
mod windows;
#[cfg(feature = "hosts")]
mod write_behind;

#[cfg(feature = "hosts")]
pub(crate) use disk::{Disk, is_device};
pub(crate) use files::{
    Contents, DATA_LIMIT, Entry, FileDetails, Files, Lock, WriteBehind, folder_of,
};
pub(crate) use folders::Folders;
#[cfg(feature = "hosts")]
pub(crate) use output_file::OutputFile;
pub(crate) use sealed::Format;
