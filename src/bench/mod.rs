//! What `glasstty bench` measures: the same devices, painters and rasteriser that the programs use.

pub(crate) mod compare;
pub(crate) mod file;
pub(crate) mod games;
pub(crate) mod live;
#[allow(missing_docs, reason = "public only for `cargo bench`")]
pub(crate) mod pixels;
pub(crate) mod report;
mod screen;
#[allow(missing_docs, reason = "public only for `cargo bench`")]
pub(crate) mod workloads;
mod yardsticks;

use crate::{
    Result,
    hardware::{AdapterKind, Description, Encoder, Frame, Screen},
    host::modern::{
        abilities::{Abilities, Depth},
        painter::Painter,
    },
};
use pixels::PixelWorkload;
use report::Measurement;
use std::{
    hint::black_box,
    time::{Duration, Instant},
};
use workloads::{COLUMNS, CodeSet, FrameChange, PIECE_BYTES, ROWS, StreamKind, TextWorkload};
use yardsticks::{COMPARISONS, Comparison};

/// How long the summary measures, unless `--seconds` says otherwise.
const SUMMARY_TIME: Duration = Duration::from_secs(4);

/// Five of our jobs, each beside a yardstick that was measured in the same run.
pub(crate) struct Summary(Vec<(&'static Comparison, [Measurement; 2])>);

impl Summary {
    /// Calls `between_rows` before each row, and stops if that fails.
    pub fn measure(budget: Duration, mut between_rows: impl FnMut() -> Result<()>) -> Result<Self> {
        let row = |comparison: &'static Comparison| {
            between_rows()?;
            Ok((comparison, (comparison.measure)(budget / COMPARISONS.len() as u32)))
        };
        COMPARISONS.iter().map(row).collect::<Result<_>>().map(Self)
    }

    /// At most 22 lines of at most 78 characters, all of which are in code page 437.
    pub fn lines(&self) -> Vec<String> {
        screen::lines(&self.0)
    }

    /// The same figures as rows for the table and the JSON.
    pub fn into_measurements(self) -> impl Iterator<Item = Measurement> {
        self.0.into_iter().flat_map(
            |(Comparison { title, work, yardstick, .. }, [ours, theirs])| {
                [
                    ours.named(title, (*work).into()),
                    theirs.named(title, format!("the same by {yardstick}")),
                ]
            },
        )
    }
}

/// Measures for a few seconds, and gives [`Summary::lines`].
pub(crate) fn summary(between_rows: impl FnMut() -> Result<()>) -> Result<Vec<String>> {
    Ok(Summary::measure(SUMMARY_TIME, between_rows)?.lines())
}

/// A measurement that has not been taken yet. [`Job::run`] says how long it may take.
pub(crate) struct Job {
    pub group: &'static str,
    pub name: String,
    work: Box<dyn FnOnce(Duration) -> Measurement>,
}

impl Job {
    fn new(
        group: &'static str,
        name: String,
        work: impl FnOnce(Duration) -> Measurement + 'static,
    ) -> Self {
        Self { group, name, work: Box::new(work) }
    }

    pub fn run(self, budget: Duration) -> Measurement {
        (self.work)(budget).named(self.group, self.name)
    }
}

pub(crate) fn jobs() -> Vec<Job> {
    let mut jobs = Vec::new();
    for (name, codes) in [
        ("ansi.sys", CodeSet::Ansi),
        ("tvi925", CodeSet::Televideo),
        ("adm31", CodeSet::Televideo),
        ("vt100", CodeSet::Ansi),
    ] {
        for stream in [StreamKind::Lines, StreamKind::Colours, StreamKind::Moves] {
            if stream != StreamKind::Colours || name == "ansi.sys" {
                let work = move |budget| device(name, &stream.bytes(codes), budget);
                jobs.push(Job::new("Bytes to screen", format!("{name}, {}", stream.name()), work));
            }
        }
    }
    for (full, partial) in PixelWorkload::every_mode().zip(PixelWorkload::every_mode()) {
        for (mut workload, kind) in [(full, "full"), (partial, "incremental")] {
            let name = format!("{}, {kind}", workload.name());
            let draw =
                if kind == "full" { PixelWorkload::full } else { PixelWorkload::incremental };
            let work = move |budget| {
                Measurement::of_frames(1, median(budget, || timed(|| draw(&mut workload).len())))
            };
            jobs.push(Job::new("Screen to pixels", name, work));
        }
    }
    for change in [FrameChange::AllCells, FrameChange::ThreeCells] {
        for (depth, name) in [(Depth::Sixteen, "16 colours"), (Depth::True, "true colour")] {
            let mut painter = Painter::new(Abilities { depth, unicode: true }, ROWS, COLUMNS);
            let work = move |budget| {
                frames(ROWS, change, budget, |screen| painter.paint(&Frame::of_text(screen)).len())
            };
            jobs.push(Job::new(
                "Screen to a modern terminal",
                format!("{name}, {}", change.name()),
                work,
            ));
        }
    }
    for change in [FrameChange::AllCells, FrameChange::ThreeCells] {
        for name in ["adm3a", "tvi925", "vt100"] {
            let work = move |budget| patched(name, change, budget);
            jobs.push(Job::new(
                "Screen to a patched terminal",
                format!("{name}, {}", change.name()),
                work,
            ));
        }
    }
    jobs
}

fn built_in(name: &str) -> Description {
    Description::built_in(name).expect("the benchmarks name built-in terminals")
}

fn device(name: &str, bytes: &[u8], budget: Duration) -> Measurement {
    let mut device = built_in(name).device(AdapterKind::Vga);
    let mut feed = || {
        bytes.chunks(PIECE_BYTES).for_each(|piece| device.write(piece));
        device.frame().screen().cursor()
    };
    Measurement::of_stream(bytes.len(), median(budget, || timed(&mut feed)))
}

fn patched(name: &str, change: FrameChange, budget: Duration) -> Measurement {
    let description = built_in(name);
    let (mut encoder, mut bytes) = (Encoder::new(&description), Vec::new());
    frames(description.rows(), change, budget, |screen| {
        bytes.clear();
        encoder.paint(screen, &mut bytes);
        bytes.len()
    })
}

/// Times `paint`, which says how many bytes it made, but not the making of the frames.
fn frames(
    rows: usize,
    change: FrameChange,
    budget: Duration,
    mut paint: impl FnMut(&Screen) -> usize,
) -> Measurement {
    // Always the same frames, so that the count does not depend on the computer's speed.
    const COUNTED_FRAMES: usize = 100;
    let mut frames = TextWorkload::new(rows);
    paint(frames.screen());
    let bytes: usize = (0..COUNTED_FRAMES).map(|_| paint(frames.advance(change))).sum();
    let time = median(budget, || {
        let screen = frames.advance(change);
        timed(|| paint(screen))
    });
    Measurement::of_frames(1, time).with_bytes(bytes as f64 / COUNTED_FRAMES as f64)
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

/// The median of at least three samples, which a busy machine disturbs less than their mean.
fn median(budget: Duration, mut sample: impl FnMut() -> Duration) -> Duration {
    medians(budget, || [sample()])[0]
}

/// Like [`median`], for sides that take turns, so that they meet the same conditions.
fn medians<const N: usize>(
    budget: Duration,
    mut sample: impl FnMut() -> [Duration; N],
) -> [Duration; N] {
    let (start, mut samples) = (Instant::now(), Vec::new());
    while samples.len() < 3 || start.elapsed() < budget {
        samples.push(sample());
    }
    let middle = samples.len() / 2;
    std::array::from_fn(|side| {
        samples.select_nth_unstable_by_key(middle, |times| times[side]).1[side]
    })
}
