//! MASTER's parser.

use crate::programs::master::Statistics;

/// Takes the bytes as the JSON body of the statistics, and lists them.
pub fn fuzz_statistics(bytes: &[u8]) {
    if let Ok(statistics) = serde_json::from_slice::<Statistics>(bytes) {
        assert!(statistics.to_text().lines().all(|line| line.len() <= 80));
    }
}
