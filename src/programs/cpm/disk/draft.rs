//! What a program has written to a file and not yet closed. It is kept in the hidden folder, so
//! that the host can refuse each write as it comes while the file itself stays as it was.
//!
//! An update is `GUP1`, a state of four bytes, and then each record after its number in two bytes.
//! Numbers have their low byte first.

use super::{
    fcb::{MOST_RECORDS, RECORD},
    history::{Item, ItemKind},
};
use crate::storage::{Files, GrowingFile, Piece, put_piece};
use std::{collections::BTreeMap, io};

const SIGNATURE: &[u8] = b"GUP1";
const HEADER: usize = 8;
const ENTRY: usize = 2 + RECORD;
pub(super) const LARGEST_UPDATE: u64 = (HEADER + MOST_RECORDS * ENTRY) as u64;
/// An update's states. A higher one means closed, and cut to that many records above `CUT`.
const OPEN: u32 = 0;
const CLOSED: u32 = 1;
const CUT: u32 = 2;

/// A record that an update has changed.
pub(super) struct Changed {
    slot: usize,
    /// What the file had there before, which may be less than a record.
    pub before: Vec<u8>,
}

pub(super) struct Draft {
    pub item: Item,
    pub file: Box<dyn GrowingFile>,
    /// Empty unless this is an update.
    pub changed: BTreeMap<usize, Changed>,
    /// Whether it counts as closed if the program ends without closing it.
    pub is_closed_by_end: bool,
    state: u32,
}

impl Draft {
    /// A whole file that starts with `contents`, or an update, as the item's kind says.
    pub fn begin(files: &dyn Files, item: Item, contents: &[u8]) -> io::Result<Self> {
        let mut file = files.create_file(&item.path)?;
        let header = [SIGNATURE, &OPEN.to_le_bytes()].concat();
        let start = if item.kind == ItemKind::Update { &header } else { contents };
        if let Err(cause) = file.write_at((0, start)) {
            let _ = file.flush().and(files.remove(&item.path));
            return Err(cause);
        }
        Ok(Self { item, file, changed: BTreeMap::new(), is_closed_by_end: true, state: OPEN })
    }

    pub fn is_update(&self) -> bool {
        self.item.kind == ItemKind::Update
    }

    pub fn write(&mut self, record: usize, bytes: &[u8], before: &[u8]) -> io::Result<()> {
        let piece = ((record * RECORD) as u64, bytes);
        if !self.is_update() {
            return self.file.write_at(piece);
        }
        self.set_state(OPEN)?;
        self.file.reserve(piece)?;
        let slot = self.changed.get(&record).map_or(self.changed.len(), |changed| changed.slot);
        let entry = [&(record as u16).to_le_bytes(), bytes].concat();
        self.file.write_at(((HEADER + slot * ENTRY) as u64, &entry))?;
        self.changed.entry(record).or_insert_with(|| Changed { slot, before: before.into() });
        Ok(())
    }

    /// Marks an update as complete, so that the next run finishes it if this one cannot.
    pub fn close_update(&mut self, cut_to: Option<usize>) -> io::Result<()> {
        self.set_state(cut_to.map_or(CLOSED, |records| CUT + records as u32))
    }

    fn set_state(&mut self, state: u32) -> io::Result<()> {
        if state != self.state {
            self.file.write_at((SIGNATURE.len() as u64, &state.to_le_bytes()))?;
            self.state = state;
        }
        Ok(())
    }

    pub fn discard(mut self, files: &dyn Files) {
        let _ = self.file.flush().and(files.remove(&self.item.path));
    }
}

/// An update that a run left behind.
pub(super) struct StoredUpdate<'b> {
    state: u32,
    entries: &'b [[u8; ENTRY]],
}

impl<'b> StoredUpdate<'b> {
    /// A kill may have cut it short at any byte.
    pub fn parse(bytes: &'b [u8]) -> Option<Self> {
        let Some(([signature @ .., a, b, c, d], rest)) = bytes.split_first_chunk::<HEADER>() else {
            return Some(Self { state: OPEN, entries: &[] });
        };
        let state = u32::from_le_bytes([*a, *b, *c, *d]);
        (signature == SIGNATURE).then_some(Self { state, entries: rest.as_chunks().0 })
    }

    pub fn is_closed(&self) -> bool {
        self.state != OPEN
    }

    pub fn applied_to(&self, mut contents: Vec<u8>) -> Vec<u8> {
        for [low, high, bytes @ ..] in self.entries {
            let record = u64::from(u16::from_le_bytes([*low, *high]));
            let piece: Piece = (record * RECORD as u64, bytes);
            put_piece(&mut contents, piece);
        }
        if let Some(records) = self.state.checked_sub(CUT) {
            contents.truncate((records as usize).saturating_mul(RECORD));
        }
        contents
    }
}
