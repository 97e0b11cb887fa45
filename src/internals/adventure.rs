//! Adventure's parsers and rules.

use crate::{
    machine::Manners,
    programs::adventure::{Cave, probe},
    text,
};
use std::{path::Path, sync::LazyLock};

static BUILT_IN: LazyLock<Cave> = LazyLock::new(Cave::built_in);

/// An original database, and a few turns in whatever cave it describes.
pub fn fuzz_database(bytes: &[u8]) {
    if let Ok(cave) = Cave::from_database(&text::decode(bytes), Path::new("fuzz")) {
        probe::tour(&cave);
    }
}

/// The JSON body of a save, and a few turns from it.
pub fn fuzz_save(bytes: &[u8]) {
    probe::tour_from_save(&BUILT_IN, bytes);
}

/// The JSON body of the wizard's settings on one line, then his answers in magic mode.
pub fn fuzz_settings(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (json, answers) = text.split_once('\n').unwrap_or((&text, ""));
    probe::maintain(&BUILT_IN, json.as_bytes(), answers);
}

/// Commands, a line each, under both manners.
pub fn fuzz_commands(bytes: &[u8]) {
    let lines = format!("no\n{}", String::from_utf8_lossy(bytes));
    for manners in [Manners::Classic, Manners::Comfortable] {
        probe::play_new(&BUILT_IN, &lines, manners);
    }
}
