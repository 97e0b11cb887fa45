//! MASTER's parsers.

use crate::{
    hardware::{AdapterKind, AnsiSys},
    hosting::MemoryStorage,
    programs::master::{self, Colours, Statistics},
    testing::Rig,
};

/// Takes the text as that of a checkpoint, and plays on from it.
pub fn fuzz_checkpoint(text: &str) {
    let rig = Rig::new("y?bbbb\nllll\n<Esc>y").storage(MemoryStorage::default());
    let mut machine = rig.build(Box::new(AnsiSys::new(AdapterKind::Vga)));
    let _ = master::saves(&machine).checkpoint().keep(&machine, text);
    let _ = master::play(&mut machine, Colours::first(5));
}

/// Takes the bytes as the JSON body of the statistics, and lists them.
pub fn fuzz_statistics(bytes: &[u8]) {
    if let Ok(statistics) = serde_json::from_slice::<Statistics>(bytes) {
        assert!(statistics.to_text().lines().all(|line| line.len() <= 80));
    }
}
