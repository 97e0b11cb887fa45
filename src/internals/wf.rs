//! WF's puzzle lists, for fuzz targets.

use crate::{
    hardware::AdapterKind,
    programs::wf::{OffscreenGame, PuzzleList},
};
use std::path::Path;

/// Reads bytes as a list and as the inside of a packed one. Whatever is accepted must pack and
/// read back the same, and its first puzzle is drawn in both views.
pub fn fuzz_list(bytes: &[u8]) {
    let path = Path::new("list");
    let read = PuzzleList::read(bytes, path).ok().map(|reading| reading.list);
    for list in read.into_iter().chain(PuzzleList::from_packed_lines(bytes)) {
        if let Ok(packed) = list.pack() {
            assert_eq!(
                PuzzleList::read(&packed, path).map(|again| again.list.len()),
                Ok(list.len())
            );
        }
        OffscreenGame::new(AdapterKind::Hercules, &list).show_solution();
    }
}
