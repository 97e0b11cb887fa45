//! Reading and changing the files in WF's folder, which several running copies may share.

use crate::{
    Error, Machine, Result,
    storage::{Files, Format, Lock},
};
use serde::{Serialize, de::DeserializeOwned};
use std::path::Path;

/// Keeps other running copies away from the files in WF's folder.
pub(super) fn lock_folder(files: &dyn Files, folder: &Path) -> Result<Lock> {
    let locked = files.create_folder(folder).and_then(|()| files.lock_folder(folder));
    locked.map_err(|cause| Error::file("write in", folder, &cause))
}

/// A value with a file of its own. With no file, it is the default.
pub(crate) trait StoredValue: Default + Serialize + DeserializeOwned {
    const FILE: &str;
    const FORMAT: Format;

    fn load_from(files: &dyn Files, folder: &Path) -> Result<Self> {
        Self::FORMAT.load(files, &folder.join(Self::FILE)).map(Option::unwrap_or_default)
    }

    fn load(machine: &Machine) -> Result<Self> {
        Self::load_from(&*machine.files(), &machine.data_folder(super::FOLDER))
    }

    /// Loads, changes and stores it under the lock. A file that cannot be loaded is left alone.
    fn update<T>(machine: &Machine, change: impl FnOnce(&mut Self) -> T) -> Result<T> {
        let (files, folder) = (machine.files(), machine.data_folder(super::FOLDER));
        let _held = lock_folder(&*files, &folder)?;
        let mut value = Self::load_from(&*files, &folder)?;
        let outcome = change(&mut value);
        Self::FORMAT.store(&*files, &folder.join(Self::FILE), &value).map(|()| outcome)
    }
}
