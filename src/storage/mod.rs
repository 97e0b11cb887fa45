//! Data folders, atomic writes and versioned saves.

#[cfg(feature = "hosts")]
mod disk;
#[cfg(feature = "hosts")]
mod disk_pieces;
#[cfg(test)]
pub(crate) mod faulty;
#[cfg(feature = "hosts")]
pub(crate) mod file_uses;
mod files;
mod flat;
mod flat_pieces;
mod folders;
mod memory;
#[cfg(feature = "hosts")]
mod output_file;
#[cfg(feature = "hosts")]
mod replacement;
mod sealed;
mod stored_value;
#[cfg(all(windows, feature = "hosts"))]
mod windows;
#[cfg(feature = "hosts")]
mod write_behind;

#[cfg(feature = "hosts")]
pub(crate) use disk::{Disk, is_device};
pub(crate) use files::{
    Contents, DATA_LIMIT, Entry, FileStatus, FileVersion, Files, GrowingFile, Lock, Piece,
    RESERVED_ROOM, ROOM_FOR_A_SAVE, WriteBehind, folder_of, put_piece, within_limit,
};
pub use flat::Storage;
pub(crate) use flat::StorageFiles;
pub(crate) use folders::Folders;
pub use memory::MemoryStorage;
#[cfg(feature = "hosts")]
pub(crate) use output_file::OutputFile;
pub(crate) use sealed::Format;
pub(crate) use stored_value::StoredValue;
