//! ARC archives, which are named .ARK on CP/M: each member is a header and its packed bytes.
//!
//! A header has 1Ah, the method, a name in 13 bytes, the packed length, the date, the time, a CRC
//! and, but for method 1, the true length. Method 0 ends the archive.

use super::{
    Fault, Room, Unpacked, Unpacker, checked, expand_runs,
    lzw::{self, Hashing},
    squeeze, word_at,
};
use crc::{CRC_16_ARC, Crc};

const MARK: u8 = 0x1a;
const NAME: std::ops::Range<usize> = 2..15;
const PACKED_LENGTH: usize = 15;
const CHECKSUM: usize = 23;
/// An archive that unpacks itself starts with a jump of this length to its first member.
const JUMP: usize = 3;
static CRC: Crc<u16> = Crc::<u16>::new(&CRC_16_ARC);

pub(super) fn is_one(bytes: &[u8]) -> bool {
    from_first_header(bytes).is_some()
}

fn from_first_header(bytes: &[u8]) -> Option<&[u8]> {
    let is_header = |header: &&[u8]| {
        let name = header.get(NAME).and_then(name_in).unwrap_or_default();
        let is_name = !name.is_empty() && name.iter().all(u8::is_ascii_graphic);
        is_name && matches!(header, [MARK, 1..=11, ..])
    };
    [0, JUMP].into_iter().filter_map(|start| bytes.get(start..)).find(is_header)
}

fn name_in(field: &[u8]) -> Option<&[u8]> {
    Some(&field[..field.iter().position(|&byte| byte == 0)?])
}

pub(super) fn read(archive: &[u8], unpacker: &mut Unpacker) -> Unpacked<()> {
    let mut rest = from_first_header(archive).ok_or(Fault::Damaged)?;
    while !rest.starts_with(&[MARK, 0]) {
        let name = rest.get(NAME).and_then(name_in).filter(|_| rest[0] == MARK);
        let Some((header, packed)) = name.and_then(|_| split_member(&mut rest)) else {
            return unpacker.add(name.unwrap_or(b"the end of the archive"), Err(Fault::Damaged));
        };
        let bytes = unpack(header[1], packed, &mut unpacker.room).and_then(|bytes| {
            let is_right = CRC.checksum(&bytes) == word_at(header, CHECKSUM)?;
            checked(bytes, is_right)
        });
        unpacker.add(name.unwrap_or_default(), bytes)?;
    }
    Ok(())
}

/// Takes a header and its packed bytes off the front.
fn split_member<'a>(rest: &mut &'a [u8]) -> Option<(&'a [u8], &'a [u8])> {
    let header_length = if rest[1] == 1 { 25 } else { 29 };
    let header = rest.split_off(..header_length)?;
    let length = u32::from_le_bytes(*header[PACKED_LENGTH..].first_chunk()?);
    Some((header, rest.split_off(..length as usize)?))
}

fn unpack(method: u8, packed: &[u8], room: &mut Room) -> Unpacked {
    let with_runs = match (method, packed) {
        (1 | 2, _) | (_, []) => return room.copy(packed),
        (3, _) => room.copy(packed),
        (4, _) => squeeze::decode(packed, room),
        (5, _) => return lzw::hashed(&mut { packed }, Hashing::Arc, room),
        (6, _) => lzw::hashed(&mut { packed }, Hashing::Arc, room),
        (7, _) => lzw::hashed(&mut { packed }, Hashing::FastArc, room),
        (8, [widest @ 12, codes @ ..]) => lzw::growing(codes, (*widest).into(), room),
        (9, _) => return lzw::growing(packed, 13, room),
        _ => Err(Fault::UnknownMethod),
    };
    expand_runs(&with_runs?, room)
}
