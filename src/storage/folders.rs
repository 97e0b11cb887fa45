//! Where settings, saves and scores live.

use crate::{Error, Result};
use std::{
    any::Any,
    path::{Path, PathBuf},
    rc::Rc,
};

#[derive(Clone, Debug)]
pub(crate) struct Folders {
    /// Holds `config.toml` and the `terminals` folder.
    pub settings: PathBuf,
    /// Holds a folder for each program.
    pub data: PathBuf,
    /// Removes the home when the last clone is dropped.
    throwaway: Option<Rc<dyn Any>>,
}

impl Folders {
    /// Everything in one folder.
    pub fn under(home: &Path) -> Self {
        Self { settings: home.into(), data: home.into(), throwaway: None }
    }

    /// The root of storage that goes with the run.
    pub fn in_memory() -> Self {
        Self { throwaway: Some(Rc::new(())), ..Self::under(Path::new("")) }
    }

    /// The platform's own places.
    #[cfg(feature = "hosts")]
    pub fn platform() -> Result<Self> {
        use etcetera::BaseStrategy;
        let base = etcetera::choose_base_strategy()
            .map_err(|_| Error::failure("cannot find your home folder; name one with --home"))?;
        Ok(Self {
            settings: base.config_dir().join("glasstty"),
            data: base.data_dir().join("glasstty"),
            throwaway: None,
        })
    }

    /// A home that is removed with its last clone.
    #[cfg(feature = "hosts")]
    pub fn throwaway() -> Result<Self> {
        let folder = tempfile::Builder::new().prefix("glasstty-").tempdir().map_err(|cause| {
            let cause = crate::error::system_reason(&cause);
            Error::failure(format!("cannot make a temporary home: {cause}; name one with --home"))
        })?;
        let folders = Self::under(folder.path());
        Ok(Self { throwaway: Some(Rc::new(folder)), ..folders })
    }

    /// Whether whatever is stored here goes when the run ends.
    pub fn is_throwaway(&self) -> bool {
        self.throwaway.is_some()
    }

    /// Where the user's own terminal descriptions are found by name.
    pub fn terminals(&self) -> PathBuf {
        self.settings.join("terminals")
    }
}
