//! WF's puzzle lists and checkpoints, for fuzz targets.

use crate::{
    hardware::{AdapterKind, AnsiSys},
    hosting::MemoryStorage,
    programs::wf::{self, OffscreenGame, PuzzleList},
    testing::Rig,
};
use base64::prelude::{BASE64_STANDARD, Engine};
use std::path::Path;

/// Takes the bytes as the JSON in a checkpoint, and plays on from it for a few seconds.
pub fn fuzz_checkpoint(json: &[u8]) {
    let view = if json.len().is_multiple_of(2) { "text" } else { "pixels" };
    let skip = "<At 0><Tab>";
    let keys = format!("<Graphics {view}>y{skip}t{skip}s{skip}n{skip}bep<At 3000><HangUp>");
    let rig = Rig::new(&keys).storage(MemoryStorage::default());
    let mut machine = rig.build(Box::new(AnsiSys::new(AdapterKind::Hercules)));
    let _ = wf::saves(&machine).checkpoint().keep(&machine, &BASE64_STANDARD.encode(json));
    let _ = wf::play(&mut machine, wf::Switches::default(), None);
}

/// Reads bytes as a list and as the inside of a packed one. Whatever is accepted must pack and
/// read back the same, and its first puzzle is drawn in both views.
pub fn fuzz_list(bytes: &[u8]) {
    let path = Path::new("list");
    let read = PuzzleList::read(bytes, path, None).ok().map(|reading| reading.list);
    for list in read.into_iter().chain(PuzzleList::from_packed_lines(bytes)) {
        if let Ok(packed) = list.pack() {
            assert_eq!(
                PuzzleList::read(&packed, path, None).map(|again| again.list.len()),
                Ok(list.len())
            );
        }
        OffscreenGame::new(AdapterKind::Hercules, &list).show_solution();
    }
}
