//! Reading and changing the files in WF's folder, which several running copies may share.

use crate::{
    Machine, Result,
    storage::{Files, Format},
};
use serde::{Serialize, de::DeserializeOwned};
use std::path::Path;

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
        let _held = files.create_and_lock_folder(&folder)?;
        let mut value = Self::load_from(&*files, &folder)?;
        let outcome = change(&mut value);
        Self::FORMAT.store(&*files, &folder.join(Self::FILE), &value).map(|()| outcome)
    }
}
