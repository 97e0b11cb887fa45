//! Writing a file in pieces to a [`Storage`], which can only store it whole.

use super::{GrowingFile, Piece, RESERVED_ROOM, Storage, put_piece};
use std::{io, rc::Rc};

const LEAST_CAPACITY: usize = 1 << 10;

pub(super) struct GrowingStoredFile {
    storage: Rc<dyn Storage>,
    name: String,
    contents: Vec<u8>,
    /// How many bytes were written since the file was last stored.
    unstored: usize,
    /// The size for which room is reserved.
    capacity: usize,
}

impl GrowingStoredFile {
    pub fn create(storage: Rc<dyn Storage>, name: String) -> io::Result<Self> {
        storage.write(&name, &[])?;
        Ok(Self { storage, name, contents: Vec::new(), unstored: 0, capacity: 0 })
    }

    fn room_name(&self) -> String {
        format!("{}{RESERVED_ROOM}", self.name)
    }

    /// Holds room for the part that is not stored yet, and for the copy that moving the file makes.
    fn reserve_room(&mut self, size: usize) -> io::Result<()> {
        if size > self.capacity {
            let capacity = (size + size / 4).max(LEAST_CAPACITY);
            // Noise, since a browser may compress other bytes to nothing.
            let mut random = crate::Random::new(1);
            let words = (0..capacity / 3).map(|_| random.below(u32::MAX).to_le_bytes());
            self.storage.write(&self.room_name(), Vec::from_iter(words).as_flattened())?;
            self.capacity = capacity;
        }
        Ok(())
    }

    fn store(&mut self) -> io::Result<()> {
        self.storage.write(&self.name, &self.contents).map(|()| self.unstored = 0)
    }
}

impl GrowingFile for GrowingStoredFile {
    fn write_at(&mut self, piece @ (offset, bytes): Piece) -> io::Result<()> {
        self.reserve_room(self.contents.len().max(offset as usize + bytes.len()))?;
        put_piece(&mut self.contents, piece);
        self.unstored += bytes.len();
        // Storing it after each eighth keeps the time in proportion to its size.
        if self.unstored >= self.contents.len() / 8 { self.store() } else { Ok(()) }
    }

    /// The room for a copy of this file already covers the pieces that it holds.
    fn reserve(&mut self, _: Piece) -> io::Result<()> {
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.capacity) > 0 {
            self.storage.remove(&self.room_name())?;
        }
        if self.unstored > 0 { self.store() } else { Ok(()) }
    }
}
