//! Rogue's parsers, for fuzz targets.

use crate::{
    Machine,
    hardware::{AdapterKind, Description, Key},
    machine::testing::Rig,
    programs::rogue::{self, RogueOptions},
};

/// Takes the bytes as the JSON body of a save and, if it is accepted, plays on from it.
pub fn fuzz_save(bytes: &[u8]) {
    const KEYS: &str =
        "i   hjklyubn  qa  x\r ra  )a  pla  za  thb  wb Wa Pal x\r R d)b  9s  HJKL  e > < Qy";
    let mut machine = machine(1, KEYS.chars().map(Key::from_ascii));
    let _ = rogue::play_unsealed(&mut machine, &televideo(), bytes);
}

/// Takes the first byte as a seed and the rest as keys.
pub fn fuzz_keys(bytes: &[u8]) {
    let Some((&seed, keys)) = bytes.split_first() else { return };
    let keys = Vec::from(keys).into_iter().map(|byte| Key::from_ascii(byte.into()));
    let _ = rogue::play(&mut machine(seed.into(), keys), &televideo(), &RogueOptions::default());
}

/// Takes the bytes as the JSON body of the score table, and lists it.
pub fn fuzz_scores(bytes: &[u8]) {
    if let Ok(table) = serde_json::from_slice::<rogue::scores::ScoreTable>(bytes) {
        assert!(!table.lines().concat().contains(char::is_control));
    }
}

fn televideo() -> Description {
    Description::built_in("tvi925").expect("a built-in terminal")
}

/// A machine with no disk, which hangs up after these keys.
fn machine(seed: u64, mut keys: impl Iterator<Item = Key> + 'static) -> Machine {
    let rig = Rig::new(&format!("<Seed {seed}>")).player(move |_| keys.next());
    rig.build(televideo().device(AdapterKind::Vga))
}
