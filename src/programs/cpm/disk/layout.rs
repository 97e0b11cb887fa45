//! The disk that programs believe a folder to be: 8 MiB in blocks of 2 KiB, with 1,024 directory
//! entries, and the files laid one after another in the order that a search finds them.

use super::{
    drive::Listed,
    fcb::{EXTENT_RECORDS, Fcb},
};

const BLOCK_RECORDS: usize = 16;
const BLOCKS: usize = 4096;
const DIRECTORY_ENTRIES: usize = 1024;
const DIRECTORY_BLOCKS: usize = 16;
/// A folder is not full when the disk would be, so files share blocks beyond half of it.
const MOST_BLOCKS_IN_USE: usize = BLOCKS / 2;

/// The disk parameter block, field by field.
pub(super) fn parameters() -> Vec<u8> {
    let word = |value: usize| (value as u16).to_le_bytes();
    let (records_a_track, checked_entries, reserved_tracks) = (64, 0, 2);
    let (block_shift, block_mask, extent_mask) = (BLOCK_RECORDS.ilog2(), BLOCK_RECORDS - 1, 0);
    [
        &word(records_a_track)[..],
        &[block_shift as u8, block_mask as u8, extent_mask],
        &word(BLOCKS - 1),
        &word(DIRECTORY_ENTRIES - 1),
        &[0xff; DIRECTORY_BLOCKS / 8],
        &word(checked_entries),
        &word(reserved_tracks),
    ]
    .concat()
}

/// A bit for each block, from the top bit of the first byte, set if the block is in use.
pub(super) fn allocation_map(mut file_records: impl Iterator<Item = usize>) -> Vec<u8> {
    let mut used = DIRECTORY_BLOCKS;
    while used < MOST_BLOCKS_IN_USE
        && let Some(records) = file_records.next()
    {
        used = (used + blocks(records)).min(MOST_BLOCKS_IN_USE);
    }
    (0..BLOCKS / 8).map(|byte| (0xff00_u16 >> used.saturating_sub(byte * 8).min(8)) as u8).collect()
}

pub(super) fn blocks(records: usize) -> usize {
    records.div_ceil(BLOCK_RECORDS)
}

/// How many directory entries a file has. An empty one has one too.
pub(super) fn extents(file: &Listed) -> usize {
    file.records.div_ceil(EXTENT_RECORDS).max(1)
}

/// Fills in all that the directory says of one extent of a file.
pub(super) fn describe(fcb: &mut Fcb, (file, blocks_before): (&Listed, usize), extent: usize) {
    fcb.set_name(&file.id.name, file.attributes);
    fcb.set_extent(extent, file.records);
    let blocks = extent * EXTENT_RECORDS / BLOCK_RECORDS..blocks(file.records);
    fcb.set_blocks(blocks.map(|block| {
        (DIRECTORY_BLOCKS + (blocks_before + block) % (MOST_BLOCKS_IN_USE - DIRECTORY_BLOCKS))
            as u16
    }));
}
