//! A value with a file of its own, such as a table of scores, which running copies share.

use super::{Files, Format};
use crate::Result;
use serde::{Serialize, de::DeserializeOwned};
use std::path::Path;

/// With no file, the value is the default.
pub(crate) trait StoredValue: Default + Serialize + DeserializeOwned {
    const FILE: &str;
    const FORMAT: Format;

    fn load(files: &dyn Files, folder: &Path) -> Result<Self> {
        Self::FORMAT.load(files, &folder.join(Self::FILE)).map(Option::unwrap_or_default)
    }

    /// Changes the stored value as [`Format::update`] does, and returns what `change` returned.
    fn update<T>(
        files: &dyn Files,
        folder: &Path,
        change: impl FnOnce(&mut Self) -> T,
    ) -> Result<T> {
        Self::FORMAT.update(files, &folder.join(Self::FILE), |old| {
            let mut value: Self = old.map(|(_, value)| value).unwrap_or_default();
            let outcome = change(&mut value);
            (value, outcome)
        })
    }
}
