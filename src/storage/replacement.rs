//! Temporary files that take another's place in one step.
//!
//! Each is locked while it is in use, so one that is not locked was left by a killed process.

use super::{folder_of, is_device};
use std::{
    cell::RefCell,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

const PREFIX: &str = ".glasstty-";
const SUFFIX: &str = ".tmp";
/// A search for stale files reads the whole folder. To keep many writes to a large folder quick, one
/// write goes without a search for every so many entries that the last search read.
const ENTRIES_PER_SKIPPED_SEARCH: usize = 32;

thread_local! {
    /// The folder that was searched last, and how many more writes to it go without a search.
    static LAST_SEARCH: RefCell<(PathBuf, usize)> = RefCell::default();
}

/// The temporary file that is to replace another. It is removed if it is dropped unfinished.
pub(super) struct Replacement {
    fresh: tempfile::NamedTempFile,
    path: PathBuf,
}

impl Replacement {
    pub fn begin(path: &Path) -> io::Result<Self> {
        if is_device(path) {
            let reason = "it is a device or a pipe, not a file";
            return Err(io::Error::new(io::ErrorKind::InvalidFilename, reason));
        }
        let old = match fs::metadata(path) {
            // Otherwise only the final rename would find this out.
            Err(cause) if cause.kind() == io::ErrorKind::InvalidFilename => return Err(cause),
            old => old.ok(),
        };
        remove_stale_if_due(folder_of(path));
        let mut builder = tempfile::Builder::new();
        let fresh =
            builder.prefix(PREFIX).suffix(SUFFIX).make_in(folder_of(path), create_locked)?;
        if let Some(old) = old.filter(fs::Metadata::is_file) {
            // FAT, as on a USB stick, has no modes to copy.
            let _ = fresh.as_file().set_permissions(old.permissions());
        }
        Ok(Self { fresh, path: path.into() })
    }

    pub fn file(&self) -> &File {
        self.fresh.as_file()
    }

    pub fn temporary_path(&self) -> &Path {
        self.fresh.path()
    }

    pub fn finish(self) -> io::Result<()> {
        let file = self.fresh.persist(self.path).map_err(|failure| failure.error)?;
        // Windows would keep readers out for as long as a copy of the handle is open.
        let _ = file.unlock();
        Ok(())
    }
}

/// Opened by us, so that the mode is the usual one and errors do not name the temporary file.
fn create_locked(name: &Path) -> io::Result<File> {
    let file = File::create_new(name)?;
    // Where locks do not work, no file is ever taken for stale.
    let _ = file.lock();
    // Another process may have removed it before it was locked. This error asks for another name.
    if name.exists() { Ok(file) } else { Err(io::ErrorKind::AlreadyExists.into()) }
}

fn remove_stale_if_due(folder: &Path) {
    LAST_SEARCH.with_borrow_mut(|(searched, skips)| {
        if searched == folder && *skips > 0 {
            *skips -= 1;
        } else {
            (*searched, *skips) =
                (folder.into(), remove_stale(folder) / ENTRIES_PER_SKIPPED_SEARCH);
        }
    });
}

/// Returns how many entries it read.
fn remove_stale(folder: &Path) -> usize {
    let mut entry_count = 0;
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        entry_count += 1;
        let name = entry.file_name();
        let is_ours =
            name.to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX));
        if is_ours
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
    entry_count
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_killed_process_leaves_nothing_after_the_next_write() {
        let folder = tempfile::tempdir().unwrap();
        let in_use = Replacement::begin(&folder.path().join("a")).unwrap();
        fs::write(folder.path().join(".glasstty-killed.tmp"), "half").unwrap();
        Replacement::begin(&folder.path().join("b")).unwrap().finish().unwrap();
        in_use.finish().unwrap();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }

    #[test]
    fn a_large_folder_is_searched_at_the_first_write_and_then_now_and_again() {
        let folder = tempfile::tempdir().unwrap();
        for number in 0..3 * ENTRIES_PER_SKIPPED_SEARCH {
            fs::write(folder.path().join(number.to_string()), "").unwrap();
        }
        let stale = folder.path().join(".glasstty-killed.tmp");
        let is_searched = [(); 6].map(|()| {
            fs::write(&stale, "half").unwrap();
            Replacement::begin(&folder.path().join("0")).unwrap().finish().unwrap();
            !stale.exists()
        });
        assert_eq!(is_searched, [true, false, false, false, true, false]);
    }
}
