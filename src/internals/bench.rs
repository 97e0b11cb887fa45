//! The results that `glasstty bench --compare` reads, for a fuzz target.

use crate::bench::{
    compare::Baseline,
    report::{self, Measurement},
};
use std::time::Duration;

/// Compares a run with whatever is accepted. The report of that must be accepted in its turn.
pub fn fuzz_baseline(bytes: &[u8]) {
    let Ok(baseline) = Baseline::parse(&String::from_utf8_lossy(bytes), "old") else { return };
    let time = Duration::from_millis(1);
    let mut run = [
        Measurement::of_stream(1000, time),
        Measurement::of_frames(1, time).with_bytes(50.0),
        Measurement::of_latencies(vec![time]),
    ];
    baseline.add_ratios(&mut run);
    assert!(!report::table(&run).contains("NaN"));
    assert!(Baseline::parse(&report::json(&run), "new").is_ok());
}
