//! The same work beside the fastest peers, in one run, ending in a table of ratios.
//!
//! `cargo bench -- window flood` runs only the parts named.

// For `rogue_player`, which the library's own tests share.
extern crate glasstty;

#[path = "../../tests/common/mod.rs"]
mod common;
#[path = "../../tests/common/rogue_player/mod.rs"]
mod rogue_player;

mod captures;
mod cpm;
mod drawings;
mod emulators;
mod faces;
mod frames;
mod game_screens;
#[cfg(target_os = "linux")]
mod memory;
mod patched;
mod pixels;
mod processes;
mod streams;
mod suite;
mod typed;
#[cfg(target_os = "linux")]
mod window;

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    process::ExitCode,
    time::Instant,
};
use suite::Suite;

/// The name that selects a part, and the function that adds its rows.
type Part = (&'static str, fn(&mut Suite));

const PARTS: &[Part] = &[
    ("type", typed::console),
    ("lines", typed::lines),
    ("attributes", typed::attributes),
    ("edits", typed::edits),
    ("captures", captures::run),
    ("xterm-color", typed::xterm_color),
    ("streams", streams::run),
    #[cfg(target_os = "linux")]
    ("flood", window::flood),
    ("pixels", pixels::run),
    ("faces", faces::run),
    #[cfg(target_os = "linux")]
    ("window", window::frames),
    ("frames", frames::run),
    ("patched", patched::run),
    ("rogue", bytes_per_rogue_move),
    ("cpm", cpm::run),
    ("png", processes::picture),
    ("start", processes::first_frames),
    #[cfg(target_os = "linux")]
    ("memory", memory::run),
    #[cfg(target_os = "linux")]
    ("idle", window::idle),
];

fn main() -> ExitCode {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    if let [flag, name, rows, columns, path] = &arguments[..]
        && flag == emulators::AS_PEER
    {
        emulators::type_file(name, rows.parse().unwrap(), columns.parse().unwrap(), path);
        return ExitCode::SUCCESS;
    }
    let wanted: Vec<_> = arguments.into_iter().filter(|word| !word.starts_with('-')).collect();
    let names: Vec<_> = PARTS.iter().map(|&(name, _)| name).collect();
    if let Some(unknown) = wanted.iter().find(|word| !names.contains(&word.as_str())) {
        eprintln!("there is no part named {unknown}; choose from {}", names.join(", "));
        return ExitCode::FAILURE;
    }
    let (mut suite, mut status) = (Suite::default(), ExitCode::SUCCESS);
    for &(name, run) in PARTS {
        if !wanted.is_empty() && !wanted.iter().any(|word| word == name) {
            continue;
        }
        let start = Instant::now();
        // One failed check must not cost the figures of the whole run.
        if catch_unwind(AssertUnwindSafe(|| run(&mut suite))).is_err() {
            suite.note(format!("The part `{name}` FAILED, and its remaining rows are missing."));
            status = ExitCode::FAILURE;
        }
        eprintln!("{name}: took {:.1} s", start.elapsed().as_secs_f64());
    }
    suite.finish();
    status
}

fn bytes_per_rogue_move(suite: &mut Suite) {
    let cost = rogue_player::line_cost();
    suite.note(format!(
        "Televideo bytes for a move in Rogue, over {} moves: median {}, mean {:.1}, 95th percentile {}.",
        cost.samples, cost.median, cost.mean, cost.percentile_95
    ));
}
