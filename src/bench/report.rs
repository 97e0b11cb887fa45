//! Measurements, as a table and as JSON.

use serde::Serialize;
use std::{fmt::Write, time::Duration};

/// A start bit, eight of data and a stop bit, at 9600 baud.
const LINE_BYTES_A_SECOND: f64 = 960.0;

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Measurement {
    pub group: &'static str,
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub megabytes_per_second: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub microseconds_per_frame: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frames_per_second: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bytes_per_frame: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frames_per_second_at_9600_baud: Option<f64>,
}

impl Measurement {
    pub fn of_stream(bytes: usize, time: Duration) -> Self {
        Self { megabytes_per_second: Some(bytes as f64 / 1e6 / seconds(time)), ..Self::default() }
    }

    pub fn of_frames(count: usize, time: Duration) -> Self {
        let each = seconds(time) / count as f64;
        Self {
            microseconds_per_frame: Some(each * 1e6),
            frames_per_second: Some(1.0 / each),
            ..Self::default()
        }
    }

    pub fn with_bytes(self, a_frame: f64) -> Self {
        Self {
            bytes_per_frame: Some(a_frame),
            frames_per_second_at_9600_baud: Some(LINE_BYTES_A_SECOND / a_frame),
            ..self
        }
    }

    pub fn named(self, group: &'static str, name: String) -> Self {
        Self { group, name, ..self }
    }

    fn columns(&self) -> impl Iterator<Item = (&'static str, f64)> {
        let on_a_line = self.bytes_per_frame.is_some();
        let columns = [
            ("MB/s", self.megabytes_per_second),
            ("us/frame", self.microseconds_per_frame),
            ("frames/s", self.frames_per_second.filter(|_| !on_a_line)),
            ("bytes/frame", self.bytes_per_frame),
            ("fps at 9600", self.frames_per_second_at_9600_baud),
        ];
        columns.into_iter().filter_map(|(heading, value)| Some((heading, value?)))
    }
}

/// Never zero, even on a coarse clock.
fn seconds(time: Duration) -> f64 {
    time.as_secs_f64().max(1e-9)
}

pub(crate) fn table(measurements: &[Measurement]) -> String {
    let mut table = String::new();
    for group in measurements.chunk_by(|a, b| a.group == b.group) {
        let headings: String =
            group[0].columns().map(|(heading, _)| format!("{heading:>12}")).collect();
        let _ = writeln!(table, "\n{:43}{headings}", group[0].group);
        for row in group {
            let cell =
                |(_, value): (_, f64)| format!("{value:12.*}", if value < 100.0 { 2 } else { 0 });
            let _ =
                writeln!(table, "  {:41}{}", row.name, row.columns().map(cell).collect::<String>());
        }
    }
    table.trim_start().into()
}

pub(crate) fn json(measurements: &[Measurement]) -> String {
    format!(
        "{:#}\n",
        serde_json::json!({ "version": 1, "glasstty": env!("CARGO_PKG_VERSION"), "results": measurements })
    )
}
