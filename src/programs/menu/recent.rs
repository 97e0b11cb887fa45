//! The list of what the user opened last.

use crate::storage::{Files, Folders, Format, StoredValue};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

const FOLDER: &str = "menu";
const MOST_KEPT: usize = 20;

/// Something to open.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Chosen {
    File(PathBuf),
    /// The art in a folder.
    Pictures(PathBuf),
    /// CP/M's prompt, with a folder as drive A.
    Prompt(PathBuf),
    /// A serial port or a network address.
    Address(String),
}

/// The latest is first.
#[derive(Default, Serialize, Deserialize)]
struct Recent(Vec<Chosen>);

impl StoredValue for Recent {
    const FILE: &str = "recent";
    const FORMAT: Format = Format { kind: "menu-recent", version: 1 };
}

/// Those that are still there. A list that cannot be read is left as it is, and counts as empty.
pub(super) fn recent(files: &dyn Files, folders: &Folders) -> Vec<Chosen> {
    let Recent(mut all) = Recent::load(files, &folders.data.join(FOLDER)).unwrap_or_default();
    all.retain(|chosen| absolute(files, chosen).is_some());
    all
}

/// The list is only a convenience, so a failure to store it does not keep the user from the file.
pub(crate) fn note_recent(files: &dyn Files, folders: &Folders, chosen: &Chosen) {
    let Some(chosen) = absolute(files, chosen) else { return };
    let _ = Recent::update(files, &folders.data.join(FOLDER), |Recent(all)| {
        all.retain(|earlier| *earlier != chosen);
        all.insert(0, chosen);
        all.truncate(MOST_KEPT);
    });
}

/// `None` if it names a file or a folder that is gone.
fn absolute(files: &dyn Files, chosen: &Chosen) -> Option<Chosen> {
    let mut chosen = chosen.clone();
    if let Chosen::File(path) | Chosen::Pictures(path) | Chosen::Prompt(path) = &mut chosen {
        *path = files.resolve(path).ok()?;
    }
    Some(chosen)
}
