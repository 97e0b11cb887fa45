//! The file control block, in which a program names a file and keeps its place in it.

use super::name::{FileName, NAME_LENGTH, WILDCARD};

/// Files are read and written in records of this many bytes.
pub(super) const RECORD: usize = 128;
/// A directory entry describes one extent of a file: 16 KiB.
pub(super) const EXTENT_RECORDS: usize = 128;
/// 8 MiB.
pub(super) const MOST_RECORDS: usize = 1 << 16;
/// A directory entry is laid out as the start of an FCB.
pub(super) const ENTRY_LENGTH: usize = 32;
/// An FCB for sequential access is three bytes shorter, and those bytes must be left alone.
pub(super) const FCB_LENGTH: usize = 36;

const DRIVE: usize = 0;
const NAME: usize = 1;
const EXTENT: usize = 12;
/// Counts the extents in groups of [`MODULE_EXTENTS`].
const MODULE: usize = 14;
const RECORD_COUNT: usize = 15;
/// The entry's blocks. To rename a file, a program puts a second drive and name here.
const BLOCKS: usize = 16;
const CURRENT_RECORD: usize = 32;
const RANDOM_RECORD: usize = 33;
const MODULE_EXTENTS: usize = 32;
/// Set in the module from opening until the first write. Closing then has nothing to store.
const UNWRITTEN: u8 = 0x80;

/// The top bits of a name's characters, the first character's in bit 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Attributes(u16);

impl Attributes {
    /// That of the extension's first character.
    const READ_ONLY: u16 = 1 << 8;

    pub fn is_read_only(self) -> bool {
        self.0 & Self::READ_ONLY != 0
    }

    pub fn with_read_only(self) -> Self {
        Self(self.0 | Self::READ_ONLY)
    }
}

/// A copy of an FCB, or a directory entry in the making.
#[derive(Clone, Copy)]
pub(super) struct Fcb(pub [u8; FCB_LENGTH]);

impl Fcb {
    pub const BLANK: Self = Self([0; FCB_LENGTH]);

    /// The drive's number from 0, or `None` for the current drive.
    pub fn drive(&self) -> Option<u8> {
        (self.0[DRIVE] & 0x1f).checked_sub(1).filter(|_| !self.wants_every_entry())
    }

    pub fn wants_every_entry(&self) -> bool {
        self.0[DRIVE] == WILDCARD
    }

    pub fn wants_every_extent(&self) -> bool {
        self.0[EXTENT] == WILDCARD
    }

    pub fn name(&self) -> FileName {
        self.name_at(NAME)
    }

    pub fn new_name(&self) -> FileName {
        self.name_at(BLOCKS + NAME)
    }

    fn name_at(&self, start: usize) -> FileName {
        FileName::from_fcb(std::array::from_fn(|offset| self.0[start + offset]))
    }

    pub fn attributes(&self) -> Attributes {
        let bits = (0..NAME_LENGTH).map(|place| u16::from(self.0[NAME + place] >> 7) << place);
        Attributes(bits.sum())
    }

    pub fn set_name(&mut self, name: &FileName, attributes: Attributes) {
        for (place, byte) in name.as_bytes().iter().enumerate() {
            self.0[NAME + place] = byte | ((attributes.0 >> place) as u8) << 7;
        }
    }

    /// The extent that opening, making and searching mean. They take no notice of the module.
    pub fn named_extent(&self) -> usize {
        usize::from(self.0[EXTENT]) % MODULE_EXTENTS
    }

    /// The record of the whole file that sequential access reaches next.
    pub fn position(&self) -> usize {
        self.extent() * EXTENT_RECORDS + usize::from(self.0[CURRENT_RECORD])
    }

    pub fn extent(&self) -> usize {
        usize::from(self.0[MODULE] & 0x3f) * MODULE_EXTENTS + self.named_extent()
    }

    /// How many records the present extent has.
    pub fn record_count(&self) -> usize {
        self.0[RECORD_COUNT].into()
    }

    pub fn has_blocks(&self) -> bool {
        self.0[BLOCKS..ENTRY_LENGTH].iter().any(|&byte| byte != 0)
    }

    pub fn is_written(&self) -> bool {
        self.0[MODULE] & UNWRITTEN == 0
    }

    pub fn set_written(&mut self, is_written: bool) {
        self.0[MODULE] = self.0[MODULE] & !UNWRITTEN | if is_written { 0 } else { UNWRITTEN };
    }

    /// Moves to a record of a file that has `records`.
    pub fn set_position(&mut self, record: usize, records: usize) {
        self.set_extent(record / EXTENT_RECORDS, records);
        self.0[CURRENT_RECORD] = (record % EXTENT_RECORDS) as u8;
    }

    /// Steps past a record. As in CP/M, the extent changes only when the next one is needed.
    pub fn advance(&mut self) {
        self.0[CURRENT_RECORD] += 1;
    }

    pub fn set_extent(&mut self, extent: usize, records: usize) {
        let held = records.saturating_sub(extent * EXTENT_RECORDS).min(EXTENT_RECORDS);
        let (low, high) = (extent % MODULE_EXTENTS, extent / MODULE_EXTENTS);
        let module = high as u8 | self.0[MODULE] & UNWRITTEN;
        self.0[EXTENT..=RECORD_COUNT].copy_from_slice(&[low as u8, 0, module, held as u8]);
    }

    /// Up to eight, and zeros after them.
    pub fn set_blocks(&mut self, blocks: impl Iterator<Item = u16>) {
        let bytes = blocks.flat_map(u16::to_le_bytes).chain(std::iter::repeat(0));
        self.0[BLOCKS..ENTRY_LENGTH].iter_mut().zip(bytes).for_each(|(place, byte)| *place = byte);
    }

    pub fn random_record(&self) -> usize {
        self.0[RANDOM_RECORD..].iter().rev().fold(0, |high, &low| high << 8 | usize::from(low))
    }

    pub fn set_random_record(&mut self, record: usize) {
        self.0[RANDOM_RECORD..].copy_from_slice(&record.to_le_bytes()[..3]);
    }

    /// As a directory holds it, with the user's number in place of the drive.
    pub fn to_entry(self, user: u8) -> [u8; ENTRY_LENGTH] {
        std::array::from_fn(|place| if place == DRIVE { user } else { self.0[place] })
    }
}
