//! LBR libraries: a directory of 32-byte entries, and members of whole 128-byte records.
//!
//! An entry has a status, a name of eight and three characters, the first record, the count of
//! records, and a CRC. The first entry is the directory's own.

use super::{Fault, Unpacked, Unpacker, checked, word_at};
use crc::{CRC_16_XMODEM, Crc};

const RECORD: usize = 128;
const ENTRY: usize = 32;
const IN_USE: u8 = 0;
const FIRST_RECORD: usize = 12;
const RECORD_COUNT: usize = 14;
const CHECKSUM: usize = 16;
/// The oldest libraries have this in place of a CRC.
const NO_CHECKSUM: u16 = 0;
static CRC: Crc<u16> = Crc::<u16>::new(&CRC_16_XMODEM);

pub(super) fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\0           \0\0")
}

pub(super) fn read(library: &[u8], unpacker: &mut Unpacker) -> Unpacked<()> {
    let directory = records_of(library, library)?;
    for entry in directory.chunks(ENTRY).skip(1).filter(|entry| entry[0] == IN_USE) {
        // The top bits are the file's attributes.
        let name = Vec::from_iter(entry[1..FIRST_RECORD].iter().map(|byte| byte & 0x7f));
        let name = [name[..8].trim_ascii(), b".", name[8..].trim_ascii()].concat();
        let bytes = records_of(entry, library).and_then(|records| {
            let (bytes, wanted) = (unpacker.room.copy(records)?, word_at(entry, CHECKSUM)?);
            checked(
                bytes,
                records.is_empty() || [NO_CHECKSUM, CRC.checksum(records)].contains(&wanted),
            )
        });
        unpacker.add(&name, bytes)?;
    }
    Ok(())
}

fn records_of<'a>(entry: &[u8], library: &'a [u8]) -> Unpacked<&'a [u8]> {
    let start = usize::from(word_at(entry, FIRST_RECORD)?) * RECORD;
    let length = usize::from(word_at(entry, RECORD_COUNT)?) * RECORD;
    library.get(start..start + length).ok_or(Fault::Damaged)
}
