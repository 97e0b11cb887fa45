//! Parts of the messages about a drive.

use crate::error::remedy;
use std::path::{Path, PathBuf};

const MOST_NAMED: usize = 5;

/// The first few paths, and how many more there are.
pub(super) fn list_of(paths: impl ExactSizeIterator<Item = PathBuf>) -> String {
    let more = paths.len().saturating_sub(MOST_NAMED);
    let mut words: Vec<_> = paths.take(MOST_NAMED).map(|path| path.display().to_string()).collect();
    words.extend((more > 0).then(|| format!("{more} more")));
    match words.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => words.concat(),
    }
}

/// Tells the user how to reach [`undo`](fn@super::undo).
pub(super) fn undo_advice(folder: &Path) -> String {
    let folder = folder.display().to_string();
    let is_plain = folder.chars().all(|it| it.is_alphanumeric() || r"/\.-_:".contains(it));
    let quote = if is_plain { "" } else { "\"" };
    remedy!(
        format!("To take that back, run: glasstty cpm --undo {quote}{folder}{quote}"),
        else "To take that back, use Undo in Files.".into()
    )
}
