//! The folder `DDAY.BAK`, which gets a numbered copy of every save that is replaced or deleted.

use super::{FileResult, folder::Folder};
use crate::{Error, storage::Entry};

const FOLDER: &str = "DDAY.BAK";
/// How many copies of one name are kept.
const KEPT: usize = 10;

pub(super) struct Backups<'a>(pub Folder<'a>);

impl<'a> Backups<'a> {
    pub fn under(home: &Folder<'a>) -> FileResult<Self> {
        let folder = home.child(FOLDER)?;
        match home.files.entry(&folder.path) {
            None | Some(Entry::Folder) => Ok(Self(folder)),
            Some(_) => Err(Error::failure(format!(
                "cannot keep a backup, because {} is not a plain folder; move it away",
                folder.path.display()
            ))
            .into()),
        }
    }

    /// Keeps `bytes` as the newest copy of `label`, and returns that copy's name.
    pub fn keep(&self, label: &str, bytes: &[u8]) -> FileResult<String> {
        self.0.create()?;
        let (number, newest) = self.copies(label)?.pop().unwrap_or_default();
        let holds_them = |kept: Option<Vec<u8>>| kept.as_deref() == Some(bytes);
        // Skip a copy equal to the newest, so that repeats do not push out older versions.
        if !newest.is_empty() && self.0.read(newest.as_ref()).is_ok_and(holds_them) {
            return Ok(newest);
        }
        let name = format!("{label}.{:03}", number + 1);
        self.0.put(name.as_ref(), Some(bytes))?;
        Ok(name)
    }

    /// Deletes the oldest copies of `label`. Failures are ignored, as they lose nothing.
    pub fn prune(&self, label: &str) {
        for (_, name) in self.copies(label).unwrap_or_default().iter().rev().skip(KEPT) {
            let _ = self.0.put(name.as_ref(), None);
        }
    }

    /// The numbers and names of the copies of `label`, oldest first.
    fn copies(&self, label: &str) -> FileResult<Vec<(u128, String)>> {
        let numbered = |name: &str| {
            let (stem, digits) = name.rsplit_once('.')?;
            let number: u64 = digits.parse().ok()?;
            stem.eq_ignore_ascii_case(label).then(|| (number.into(), name.into()))
        };
        let mut copies: Vec<_> = self.0.list()?.names().filter_map(numbered).collect();
        copies.sort();
        Ok(copies)
    }
}
