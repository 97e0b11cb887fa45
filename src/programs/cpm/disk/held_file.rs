//! A file's contents while a program uses it.

use super::{draft::Draft, fcb::RECORD};
use crate::storage::{FileVersion, put_piece};
use std::{collections::BTreeMap, io};

/// Fills the last record of a file that ends inside it.
const END_OF_TEXT: u8 = 0x1a;

#[derive(Default)]
pub(super) struct HeldFile {
    /// As the program sees them, with its changes.
    pub bytes: Vec<u8>,
    /// The version that they came from. A file that the program has just made has none.
    pub version: Option<FileVersion>,
    /// The host's file has LF where these bytes have CR LF.
    pub is_converted: bool,
    pub is_read_only: bool,
    pub draft: Option<Draft>,
    /// Records that the host refused. The file is incomplete until those same bytes are written:
    /// a program that ignores the error puts its next record in their place.
    pub refused: BTreeMap<usize, [u8; RECORD]>,
    /// The program tried to close it while it was incomplete.
    pub is_abandoned: bool,
    pub is_cut: bool,
}

impl HeldFile {
    pub fn records(&self) -> usize {
        self.bytes.len().div_ceil(RECORD)
    }

    pub fn has_changes(&self) -> bool {
        self.draft.is_some() || !self.refused.is_empty()
    }

    pub fn read(&self, record: usize) -> Option<[u8; RECORD]> {
        let bytes = record_of(&self.bytes, record);
        let mut padded = [END_OF_TEXT; RECORD];
        padded[..bytes.len()].copy_from_slice(bytes);
        (!bytes.is_empty()).then_some(padded)
    }

    /// The file must have a draft. Records that are skipped hold zeros.
    pub fn write(&mut self, record: usize, bytes: &[u8; RECORD]) -> io::Result<()> {
        let short_record = self.bytes.len() / RECORD;
        if record > short_record
            && let Some(padded) = self.read(short_record)
        {
            self.write(short_record, &padded)?;
        }
        if let Some(draft) = &mut self.draft {
            draft.write(record, bytes, record_of(&self.bytes, record))?;
        }
        put_piece(&mut self.bytes, ((record * RECORD) as u64, bytes));
        Ok(())
    }
}

/// Less than a record, or nothing, at the end.
pub(super) fn record_of(bytes: &[u8], record: usize) -> &[u8] {
    bytes.chunks(RECORD).nth(record).unwrap_or_default()
}
