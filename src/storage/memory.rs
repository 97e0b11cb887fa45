//! Storage for tests, and for hosts that keep nothing.

use super::Storage;
use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    io,
    rc::Rc,
};

/// A [`Storage`] in memory. Its clones share it, so a test can look into it, or give it to one
/// machine after another.
#[derive(Clone, Debug, Default)]
pub struct MemoryStorage {
    files: Rc<RefCell<BTreeMap<String, Vec<u8>>>>,
    locks: Rc<RefCell<BTreeSet<String>>>,
}

impl Storage for MemoryStorage {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.files.borrow().get(name).cloned())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.files.borrow_mut().insert(name.into(), bytes.into());
        Ok(())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.files.borrow_mut().remove(name);
        Ok(())
    }

    fn names(&self) -> io::Result<Vec<String>> {
        Ok(self.files.borrow().keys().cloned().collect())
    }

    fn names_around(&self, name: &str) -> io::Result<Vec<String>> {
        let (files, prefix) = (self.files.borrow(), format!("{name}/"));
        let on_path =
            prefix.match_indices('/').filter_map(|(end, _)| files.get_key_value(&name[..end]));
        let first_inside = files.range(prefix.clone()..).next();
        Ok(on_path.chain(first_inside).map(|(name, _)| name.clone()).collect())
    }

    /// Every clone is on this thread, so waiting for one would never end.
    fn lock(&self, name: &str) -> io::Result<()> {
        if self.try_lock(name)? { Ok(()) } else { Err(io::ErrorKind::Deadlock.into()) }
    }

    fn try_lock(&self, name: &str) -> io::Result<bool> {
        Ok(self.locks.borrow_mut().insert(name.into()))
    }

    fn unlock(&self, name: &str) {
        self.locks.borrow_mut().remove(name);
    }
}
