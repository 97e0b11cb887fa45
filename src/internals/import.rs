//! The importers: patch areas and compiled terminfo entries.

use crate::{convert, hardware::terminal::Description};

/// Any bytes as a program, and again behind a good jump table, so that the routine is run.
pub fn fuzz_patch_area(bytes: &[u8]) {
    let mut area =
        [b"\xc3\x00\x03\xc3\x06\x00\xc3\x09\x00\xc3\x0c\x00\xc3", &[0; 195][..], bytes].concat();
    area.resize(area.len().max(512), 0);
    for file in [bytes, &area] {
        must_load(convert::from_patch_area("FUZZ.COM", file).ok());
    }
}

pub fn fuzz_terminfo(bytes: &[u8]) {
    must_load(convert::from_terminfo("fuzz", bytes).ok());
}

fn must_load(imported: Option<String>) {
    if let Some(text) = imported {
        convert::to_terminfo(&Description::parse(&text).expect("an imported description loads"));
    }
}
