//! `glasstty bench --compare`: ratios against the JSON of an earlier run.

use super::report::{JSON_VERSION, Measurement};
use crate::{Error, Result};
use serde::Deserialize;

pub(crate) const SIZE_LIMIT: u64 = 1 << 20;

/// The results of an earlier run.
#[derive(Debug, Deserialize)]
#[serde(expecting = "an object with `version` and `results`")]
pub(crate) struct Baseline {
    version: u32,
    results: Vec<Measurement>,
}

impl Baseline {
    /// `name` is the file's, for messages.
    pub fn parse(json: &str, name: &str) -> Result<Self> {
        let baseline: Self = serde_json::from_str(json).map_err(|cause| {
            Error::failure(format!(
                "cannot compare with {name}: {cause}; give --compare the output of `glasstty bench --json`"
            ))
        })?;
        if baseline.version > JSON_VERSION {
            return Err(Error::failure(format!(
                "cannot compare with {name}: it comes from a newer glasstty; use that one"
            )));
        }
        Ok(baseline)
    }

    /// Gives ratios to each measurement that the earlier run has too, and says how many those are.
    pub fn add_ratios(&self, measurements: &mut [Measurement]) -> usize {
        for new in measurements.iter_mut() {
            let is_same_work = |old: &&Measurement| old.group == new.group && old.name == new.name;
            if let Some(old) = self.results.iter().find(is_same_work) {
                new.times_as_fast = ratio(new.megabytes_per_second, old.megabytes_per_second)
                    .or(ratio(old.microseconds_per_frame, new.microseconds_per_frame))
                    .or(ratio(new.megahertz, old.megahertz))
                    .or(ratio(old.median_microseconds, new.median_microseconds));
                new.times_the_bytes = ratio(new.bytes_per_frame, old.bytes_per_frame);
            }
        }
        measurements.iter().filter(|new| new.times_as_fast.is_some()).count()
    }
}

fn ratio(numerator: Option<f64>, denominator: Option<f64>) -> Option<f64> {
    Some(numerator? / denominator?).filter(|ratio| ratio.is_finite() && *ratio > 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::report;
    use std::time::Duration;

    /// A stream, a frame and a key, each of which takes `time`, and a row that has `extra` as name.
    fn run(time: Duration, frame_bytes: f64, extra: &str) -> Vec<Measurement> {
        vec![
            Measurement::of_stream(1000, time).named("streams", "same".into()),
            Measurement::of_frames(1, time).with_bytes(frame_bytes).named("frames", "same".into()),
            Measurement::of_latencies(vec![time]).named("keys", "same".into()),
            Measurement::of_stream(1000, time).named("streams", extra.into()),
        ]
    }

    #[test]
    fn half_the_time_is_twice_as_fast_for_every_kind_of_figure() {
        let old = report::json(&run(Duration::from_secs(2), 100.0, "only old"));
        let mut new = run(Duration::from_secs(1), 25.0, "only new");
        assert_eq!(Baseline::parse(&old, "old").unwrap().add_ratios(&mut new), 3);
        let ratios: Vec<_> =
            new.iter().map(|row| (row.times_as_fast, row.times_the_bytes)).collect();
        let twice = Some(2.0);
        assert_eq!(ratios, [(twice, None), (twice, Some(0.25)), (twice, None), (None, None)]);
    }

    #[test]
    fn a_figure_that_is_not_positive_gives_no_ratio() {
        for figure in ["0", "-1", "null"] {
            let old = format!(
                r#"{{"version": 1, "results": [
                    {{"group": "streams", "name": "same", "megabytes_per_second": {figure}}}]}}"#
            );
            let mut new = run(Duration::from_secs(1), 1.0, "other");
            assert_eq!(Baseline::parse(&old, "old").unwrap().add_ratios(&mut new), 0);
        }
    }
}
