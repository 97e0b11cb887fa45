//! The files that this run has read or stored, so that no output takes the place of one.
//!
//! [`Disk`](super::Disk) notes each file as it is used, and an [`OutputFile`](super::OutputFile)
//! checks when it is opened and again before it replaces anything. Files are compared by what they
//! are, so a link, another spelling or a name that a program worked out makes no difference.

use crate::{Error, Result};
use std::{
    cell::RefCell,
    collections::HashSet,
    fs, io,
    path::{Path, PathBuf},
};

#[derive(Default)]
struct FileUses {
    /// The inputs on the command line.
    named: Vec<PathBuf>,
    used: HashSet<PathBuf>,
}

thread_local! {
    /// A process may have runs on several threads.
    static USES: RefCell<FileUses> = RefCell::default();
}

/// Forgets the files of any earlier run.
pub(crate) fn start_run(named_inputs: Vec<PathBuf>) {
    USES.set(FileUses { named: named_inputs, used: HashSet::new() });
}

pub(crate) fn note(path: &Path) {
    USES.with_borrow_mut(|uses| uses.used.insert(path.into()));
}

/// Like [`note`], for a file that is about to be read. It refuses a pipe or a device that the user
/// did not name, such as one found in a folder, because reading that could block for ever.
pub(super) fn note_read(path: &Path) -> io::Result<()> {
    note(path);
    // A link to /dev/null is a common way to have no settings.
    let is_allowed = |uses: &FileUses| {
        is_among(path, uses.named.iter().map(PathBuf::as_path).chain([Path::new("/dev/null")]))
    };
    if cfg!(unix) && super::is_device(path) && !USES.with_borrow(is_allowed) {
        return Err(io::Error::other("it is a device or a pipe, not a file"));
    }
    Ok(())
}

/// Fails if writing `output` would destroy a file that this run uses.
pub(crate) fn check_unused(output: &Path) -> Result<()> {
    let is_used = |uses: &FileUses| {
        is_among(output, uses.named.iter().chain(&uses.used).map(PathBuf::as_path))
    };
    if output != "-" && output.is_file() && USES.with_borrow(is_used) {
        return Err(Error::usage(format!(
            "{} is also used by this command, and would be lost; give the output another name",
            output.display()
        )));
    }
    Ok(())
}

fn is_among<'a>(path: &Path, mut others: impl Iterator<Item = &'a Path>) -> bool {
    let wanted = identity(path);
    wanted.is_some() && others.any(|other| identity(other) == wanted)
}

#[cfg(unix)]
fn identity(path: &Path) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    fs::metadata(path).ok().map(|found| (found.dev(), found.ino()))
}

#[cfg(not(unix))]
fn identity(path: &Path) -> Option<PathBuf> {
    fs::canonicalize(path).ok()
}
