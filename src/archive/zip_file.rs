//! ZIP archives, through the `zip` crate: stored, shrunk, reduced, imploded and deflated.

use super::{Fault, MOST_BYTES, MOST_MEMBERS, Room, Unpacked, Unpacker, ZipMember};
use crate::hardware::cp437;
use std::io::{Cursor, Read};
use zip::{ZipArchive, result::ZipError};

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub(super) fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

pub(super) fn read(bytes: &[u8], unpacker: &mut Unpacker) -> Unpacked<()> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(fault)?;
    for (index, path) in files(&archive) {
        let bytes = member(&mut archive, index, &mut unpacker.room);
        unpacker.add(last_part(&path), bytes)?;
    }
    Ok(())
}

pub(super) fn read_wanted(
    bytes: &[u8],
    is_wanted: impl Fn(&str, u64) -> bool,
) -> Unpacked<Vec<ZipMember>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(fault)?;
    let (mut room, mut members) = (Room(MOST_BYTES), Vec::new());
    for (index, path) in files(&archive) {
        // DOS wrote names in its own code page.
        let path = String::from_utf8(path)
            .unwrap_or_else(|old| old.into_bytes().into_iter().map(cp437::to_char).collect());
        let length = archive.by_index_raw(index).map_or(0, |file| file.size());
        let bytes = is_wanted(&path, length).then(|| member(&mut archive, index, &mut room));
        if members.len() == MOST_MEMBERS || bytes == Some(Err(Fault::TooLarge)) {
            return Err(Fault::TooLarge);
        }
        members.push((path, bytes));
    }
    Ok(members)
}

/// The index and the path of each file.
fn files(archive: &Archive) -> Vec<(usize, Vec<u8>)> {
    // A folder has no last part, and macOS adds a file of attributes for each member.
    let is_file = |path: &[u8]| !last_part(path).is_empty() && !path.starts_with(b"__MACOSX/");
    let paths = archive.file_names_raw().map(<[u8]>::to_vec).enumerate();
    paths.filter(|(_, path)| is_file(path)).collect()
}

fn last_part(path: &[u8]) -> &[u8] {
    path.rsplit(|byte| b"/\\".contains(byte)).next().unwrap_or_default()
}

pub(super) fn member(archive: &mut Archive, index: usize, room: &mut Room) -> Unpacked {
    // Before the member is opened, since the old methods make room for all of it at once.
    let length = archive.by_index_raw(index).map_err(fault)?.size();
    room.take(length.try_into().map_err(|_| Fault::TooLarge)?)?;
    let mut bytes = Vec::new();
    // The CRC is checked by the read that finds the end.
    archive.by_index(index).map_err(fault)?.take(length + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 == length { Ok(bytes) } else { Err(Fault::Damaged) }
}

pub(super) fn fault(error: ZipError) -> Fault {
    match error {
        ZipError::Io(_) | ZipError::InvalidArchive(_) => Fault::Damaged,
        _ => Fault::UnknownMethod,
    }
}
