//! Single packed files: squeezed (.?Q?), crunched (.?Z?) and CrLZH (.?Y?).
//!
//! Each starts with 76h and a byte for its kind, and has its true name up to a zero. A squeezed
//! file has its checksum before the name. The others have four bytes after the name (two versions,
//! the kind of checksum and a spare), and their checksum after the packed bytes.

use super::{
    Fault, Room, Unpacked, checked, crlzh, expand_runs,
    lzw::{self, Hashing},
    squeeze, word_at,
};

const MARK: u8 = 0x76;
const SQUEEZED: u8 = 0xff;
const CRUNCHED: u8 = 0xfe;
const CRLZH: u8 = 0xfd;

pub(super) fn is_one(bytes: &[u8]) -> bool {
    matches!(bytes, [MARK, SQUEEZED | CRUNCHED | CRLZH, ..])
}

/// The field that holds the name, and all that follows its zero.
fn split_at_name(file: &[u8]) -> Option<(&[u8], &[u8])> {
    let rest = file.get(if file[1] == SQUEEZED { 4 } else { 2 }..)?;
    let length = rest.iter().position(|&byte| byte == 0)?;
    Some((&rest[..length], &rest[length + 1..]))
}

/// The field may go on with a date stamp after 01h, or a remark in brackets.
pub(super) fn true_name(file: &[u8]) -> Vec<u8> {
    let field = split_at_name(file).unwrap_or_default().0.iter().map(|byte| byte & 0x7f);
    field.take_while(|&byte| byte >= b' ' && byte != b'[').filter(|&byte| byte != b' ').collect()
}

pub(super) fn unpack(file: &[u8], room: &mut Room) -> Unpacked {
    let (_, rest) = split_at_name(file).ok_or(Fault::Damaged)?;
    let (bytes, wanted) = if file[1] == SQUEEZED {
        (expand_runs(&squeeze::decode(rest, room)?, room)?, word_at(file, 2)?)
    } else {
        let (&[_, version, _, _], mut codes) = rest.split_first_chunk().ok_or(Fault::Damaged)?;
        let bytes = match (file[1], version >> 4) {
            (CRUNCHED, 1) => expand_runs(&lzw::hashed(&mut codes, Hashing::Crunch, room)?, room)?,
            (CRUNCHED, 2) => expand_runs(&lzw::reusing(&mut codes, room)?, room)?,
            (CRLZH, 1) => crlzh::decode(&mut codes, 6, room)?,
            (CRLZH, 2) => crlzh::decode(&mut codes, 5, room)?,
            _ => return Err(Fault::UnknownMethod),
        };
        (bytes, word_at(codes, 0)?)
    };
    let sum = bytes.iter().fold(0_u16, |sum, &byte| sum.wrapping_add(byte.into()));
    checked(bytes, sum == wanted)
}
