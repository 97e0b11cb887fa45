//! ZIP archives, through the `zip` crate: stored, shrunk, reduced, imploded and deflated.

use super::{Fault, Room, Unpacked, Unpacker};
use std::io::{Cursor, Read};
use zip::{ZipArchive, result::ZipError};

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub(super) fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

pub(super) fn read(bytes: &[u8], unpacker: &mut Unpacker) -> Unpacked<()> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(fault)?;
    let paths = Vec::from_iter(archive.file_names_raw().map(<[u8]>::to_vec));
    for (index, path) in paths.iter().enumerate() {
        let name = path.rsplit(|byte| b"/\\".contains(byte)).next().unwrap_or_default();
        // A folder has no last part, and macOS adds a file of attributes for each member.
        if !name.is_empty() && !path.starts_with(b"__MACOSX/") {
            let bytes = member(&mut archive, index, &mut unpacker.room);
            unpacker.add(name, bytes)?;
        }
    }
    Ok(())
}

fn member(archive: &mut Archive, index: usize, room: &mut Room) -> Unpacked {
    // Before the member is opened, since the old methods make room for all of it at once.
    let length = archive.by_index_raw(index).map_err(fault)?.size();
    room.take(length.try_into().map_err(|_| Fault::TooLarge)?)?;
    let mut bytes = Vec::new();
    // The CRC is checked by the read that finds the end.
    archive.by_index(index).map_err(fault)?.take(length + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 == length { Ok(bytes) } else { Err(Fault::Damaged) }
}

fn fault(error: ZipError) -> Fault {
    match error {
        ZipError::Io(_) | ZipError::InvalidArchive(_) => Fault::Damaged,
        _ => Fault::UnknownMethod,
    }
}
