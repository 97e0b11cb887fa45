//! The Huffman coding of squeezed files and of ARC's method 4.
//!
//! A count of nodes comes first, and then two words for each: where a 0 and a 1 lead. A negative
//! word is the complement of a byte, or of 256 for the end. Bits are taken from the low end.

use super::{Fault, Room, Unpacked, word_at};
use bitstream_io::{BitRead, BitReader, LittleEndian};

pub(super) fn decode(packed: &[u8], room: &mut Room) -> Unpacked {
    let tree_length = usize::from(word_at(packed, 0)?) * 4;
    let (tree, codes) = packed[2..].split_at_checked(tree_length).ok_or(Fault::Damaged)?;
    let (mut bits, mut bytes) = (BitReader::endian(codes, LittleEndian), Vec::new());
    let mut node = 0;
    // Some packers leave out the last bits of the end's code. The checksum shows whether all came.
    while let Some(bit) = bits.read_bit().ok().filter(|_| !tree.is_empty()) {
        let link = word_at(tree, node * 4 + usize::from(bit) * 2)? as i16;
        node = link.max(0) as usize;
        if link < 0 {
            let Ok(byte) = u8::try_from(!link) else { break };
            room.take(1)?;
            bytes.push(byte);
        }
    }
    Ok(bytes)
}
