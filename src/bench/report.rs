//! Measurements, as a table and as JSON.

use serde::{Deserialize, Serialize};
use std::time::Duration;

/// Adding a member does not change it.
pub(super) const JSON_VERSION: u32 = 1;
/// A start bit, eight of data and a stop bit, at 9600 baud.
const LINE_BYTES_A_SECOND: f64 = 960.0;
/// Some terminals of 80 columns wrap after the last.
const LONGEST_LINE: usize = 79;
const WIDEST_NAME_COLUMN: usize = 43;

/// One row of results. The fields' names are those of the JSON, and so must stay.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(expecting = "a result with `group` and `name`")]
pub(crate) struct Measurement {
    pub group: String,
    pub name: String,
    pub input_bytes: Option<usize>,
    pub megabytes_per_second: Option<f64>,
    pub microseconds_per_frame: Option<f64>,
    pub frames_per_second: Option<f64>,
    pub bytes_per_frame: Option<f64>,
    pub frames_per_second_at_9600_baud: Option<f64>,
    /// The clock of a Z80 that would do the work in the same time.
    pub megahertz: Option<f64>,
    pub median_microseconds: Option<f64>,
    pub percentile_99_microseconds: Option<f64>,
    /// Against the run given to `--compare`.
    pub times_as_fast: Option<f64>,
    /// Against the run given to `--compare`.
    pub times_the_bytes: Option<f64>,
}

impl Measurement {
    pub fn of_stream(bytes: usize, time: Duration) -> Self {
        Self { megabytes_per_second: Some(bytes as f64 / 1e6 / seconds(time)), ..Self::default() }
    }

    pub fn of_frames(count: usize, time: Duration) -> Self {
        Self::default().with_frames(count, time)
    }

    pub fn of_cycles(count: u64, time: Duration) -> Self {
        Self { megahertz: Some(count as f64 / 1e6 / seconds(time)), ..Self::default() }
    }

    /// Percentiles are by nearest rank. There must be at least one time.
    pub fn of_latencies(mut times: Vec<Duration>) -> Self {
        times.sort_unstable();
        let percentile =
            |percent: usize| Some(seconds(times[(times.len() * percent).div_ceil(100) - 1]) * 1e6);
        Self {
            median_microseconds: percentile(50),
            percentile_99_microseconds: percentile(99),
            ..Self::default()
        }
    }

    pub fn with_frames(self, count: usize, time: Duration) -> Self {
        let each = seconds(time) / count as f64;
        Self {
            microseconds_per_frame: Some(each * 1e6),
            frames_per_second: Some(1.0 / each),
            ..self
        }
    }

    pub fn with_bytes(self, per_frame: f64) -> Self {
        Self {
            bytes_per_frame: Some(per_frame),
            frames_per_second_at_9600_baud: Some(LINE_BYTES_A_SECOND / per_frame),
            ..self
        }
    }

    pub fn named(self, group: &str, name: String) -> Self {
        Self { group: group.into(), name, ..self }
    }

    /// Every heading that a table can have, with this row's text under it.
    fn cells(&self) -> [(&'static str, Option<String>); 11] {
        let figure = |value: f64| format!("{value:.*}", if value < 100.0 { 2 } else { 0 });
        let ratio = |value: f64| format!("{value:.2}x");
        let is_sent = self.bytes_per_frame.is_some();
        // It follows from the bytes, and the ratios need its room.
        let line_rate =
            self.frames_per_second_at_9600_baud.filter(|_| self.times_the_bytes.is_none());
        [
            ("bytes in", self.input_bytes.map(|bytes| bytes.to_string())),
            ("MB/s", self.megabytes_per_second.map(figure)),
            ("us/frame", self.microseconds_per_frame.map(figure)),
            ("frames/s", self.frames_per_second.filter(|_| !is_sent).map(figure)),
            ("bytes/frame", self.bytes_per_frame.map(figure)),
            ("fps at 9600", line_rate.map(figure)),
            ("MHz", self.megahertz.map(figure)),
            ("median us", self.median_microseconds.map(figure)),
            ("99th pct us", self.percentile_99_microseconds.map(figure)),
            ("speed/old", self.times_as_fast.map(ratio)),
            ("bytes/old", self.times_the_bytes.map(ratio)),
        ]
    }
}

/// The time in seconds. It is never zero, even on a coarse clock.
fn seconds(time: Duration) -> f64 {
    time.as_secs_f64().max(1e-9)
}

/// Each group has the columns that any of its rows has.
pub(crate) fn table(measurements: &[Measurement]) -> String {
    let mut table = String::new();
    for group in measurements.chunk_by(|a, b| a.group == b.group) {
        let rows: Vec<_> = group.iter().map(Measurement::cells).collect();
        let is_used = |&column: &usize| rows.iter().any(|row| row[column].1.is_some());
        let columns: Vec<_> = (0..rows[0].len()).filter(is_used).collect();
        let line = |name: &str, text_at: &dyn Fn(usize) -> String| {
            let cell = |&column: &usize| {
                format!(" {:>1$}", text_at(column), rows[0][column].0.len().max(10))
            };
            table_line(name, &String::from_iter(columns.iter().map(cell)))
        };
        table.push('\n');
        table += &line(&group[0].group, &|column| rows[0][column].0.into());
        for (measurement, row) in group.iter().zip(&rows) {
            let figure = |column: usize| row[column].1.clone().unwrap_or("-".into());
            table += &line(&format!("  {}", measurement.name), &figure);
        }
    }
    table.trim_start().into()
}

/// A name that does not fit beside its figures gets a line of its own.
fn table_line(name: &str, figures: &str) -> String {
    let width = LONGEST_LINE.saturating_sub(figures.len()).min(WIDEST_NAME_COLUMN);
    if name.chars().count() <= width {
        format!("{name:width$}{figures}\n")
    } else {
        format!("{name}\n{:width$}{figures}\n", "")
    }
}

pub(crate) fn json(measurements: &[Measurement]) -> String {
    let mut report = serde_json::json!({
        "version": JSON_VERSION,
        "glasstty": env!("CARGO_PKG_VERSION"),
        "processor": super::screen::processor(),
        "results": measurements,
    });
    let results = report["results"].as_array_mut().into_iter().flatten();
    for result in results.filter_map(serde_json::Value::as_object_mut) {
        result.retain(|_, figure| !figure.is_null());
    }
    format!("{report:#}\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        for (count, median, percentile_99) in
            [(1, 1e6, 1e6), (100, 50e6, 99e6), (201, 101e6, 199e6)]
        {
            let row =
                Measurement::of_latencies((1..=count).rev().map(Duration::from_secs).collect());
            assert_eq!(row.median_microseconds, Some(median));
            assert_eq!(row.percentile_99_microseconds, Some(percentile_99));
        }
    }

    #[test]
    fn a_row_without_a_ratio_keeps_its_columns() {
        let row = |name: &str, times_as_fast| Measurement {
            times_as_fast,
            ..Measurement::of_stream(5_000_000, Duration::from_secs(1)).named("Group", name.into())
        };
        let table = table(&[row("new", None), row("old", Some(1.5))]);
        let words: Vec<Vec<_>> =
            table.lines().map(|line| line.split_whitespace().collect()).collect();
        assert_eq!(
            words,
            [["Group", "MB/s", "speed/old"], ["new", "5.00", "-"], ["old", "5.00", "1.50x"]]
        );
    }
}
