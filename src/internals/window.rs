//! What a terminal answers about its graphics, for a fuzz target.

use crate::{
    hardware::Picture,
    host::{
        inline::{Inline, Probe},
        tty::Size,
    },
};

/// Reads a terminal's answers, then draws for the terminal that they describe.
pub fn fuzz_terminal_answers(bytes: &[u8]) {
    let (mut probe, mut typed) = (Probe::default(), Vec::new());
    probe.feed(bytes, &mut typed);
    let abilities = probe.finish(&mut typed);
    assert!(typed.len() <= bytes.len());
    if let Some(protocol) = abilities.protocol() {
        let geometry = Size { columns: 3, rows: 4, width: 0, height: 0 };
        Inline::new(protocol, abilities).draw(&Picture::new(4, 3), geometry, &mut Vec::new());
    }
}
