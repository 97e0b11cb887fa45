//! Samples the sides of a comparison in turn, and keeps the median of each for the table.
//!
//! On a shared machine other work can halve the speed for seconds. Taking turns gives every side
//! the same conditions, and the median passes over the samples that were disturbed.

use criterion::{Criterion, SamplingMode};
use std::{
    hint::black_box,
    time::{Duration, Instant},
};

/// A side's name and its time in seconds.
pub type Timing = (&'static str, f64);

/// A side's name, and a function that does the work once and says how long the part that counts took.
pub type Side<'a> = (&'static str, &'a mut dyn FnMut() -> Duration);

const SAMPLES: usize = 50;
/// For work that takes a good part of a second, or more.
pub const LONG_SAMPLES: usize = 5;

/// Times the sides of each comparison, and collects the closing table.
pub struct Suite {
    criterion: Criterion,
    rows: Vec<String>,
    notes: Vec<String>,
}

/// What glasstty aims for against the fastest of the others.
#[derive(Clone, Copy)]
pub enum Goal {
    TimesFaster(f64),
    WithinTimes(f64),
}

/// Whether this is `cargo bench`. Under `cargo test` everything runs once, for its checks.
pub fn is_timed() -> bool {
    std::env::args().any(|argument| argument == "--bench")
        && !std::env::args().any(|argument| argument == "--test")
}

pub fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

/// The middle figure, or the mean of the middle two. There must be at least one.
pub fn median(figures: impl IntoIterator<Item = f64>) -> f64 {
    let mut figures = Vec::from_iter(figures);
    figures.sort_by(f64::total_cmp);
    (figures[(figures.len() - 1) / 2] + figures[figures.len() / 2]) / 2.0
}

pub fn as_side<'a>((name, once): &'a mut (&'static str, impl FnMut() -> Duration)) -> Side<'a> {
    (name, once)
}

/// Like [`Suite::measure`], for work that is too long to repeat [`SAMPLES`] times.
pub fn measure_long<const N: usize>(mut sides: [Side; N]) -> [Timing; N] {
    measure_each(&mut sides).try_into().unwrap()
}

/// [`measure_long`] for any number of sides.
pub fn measure_each(sides: &mut [Side]) -> Vec<Timing> {
    let mut samples = vec![Vec::new(); sides.len()];
    for _ in 0..if is_timed() { LONG_SAMPLES } else { 1 } {
        for ((_, once), samples) in sides.iter_mut().zip(&mut samples) {
            samples.push(once().as_secs_f64());
        }
    }
    sides.iter().zip(samples).map(|(side, samples)| (side.0, median(samples))).collect()
}

/// The mean seconds of as many rounds as fit in `length`, and of at least one.
fn sample_for(length: Duration, once: &mut dyn FnMut() -> Duration) -> f64 {
    let (start, mut total, mut rounds) = (Instant::now(), Duration::ZERO, 0);
    while rounds == 0 || start.elapsed() < length {
        (total, rounds) = (total + once(), rounds + 1);
    }
    total.as_secs_f64() / f64::from(rounds)
}

impl Default for Suite {
    fn default() -> Self {
        let criterion = Criterion::default()
            .sample_size(SAMPLES)
            .nresamples(2_000)
            .warm_up_time(Duration::from_millis(150));
        Self { criterion, rows: Vec::new(), notes: Vec::new() }
    }
}

impl Suite {
    /// Criterion times the first side. After each of its samples, every other side runs for as long.
    pub fn measure<const N: usize>(&mut self, work: &str, mut sides: [Side; N]) -> [Timing; N] {
        if !is_timed() {
            return measure_long(sides);
        }
        let names = sides.each_ref().map(|side| side.0);
        let mut samples = [(); N].map(|()| Vec::new());
        let mut group = self.criterion.benchmark_group(work);
        // A second for each side, so that the whole run takes under five minutes.
        group.measurement_time(Duration::from_secs(N as u64));
        // Samples of equal length, since a very short one could be fast by chance.
        group.sampling_mode(SamplingMode::Flat).bench_function(names[0], |bencher| {
            bencher.iter_custom(|rounds| {
                let start = Instant::now();
                let total: Duration = (0..rounds).map(|_| sides[0].1()).sum();
                let length = start.elapsed();
                samples[0].push(total.as_secs_f64() / rounds as f64);
                for ((_, once), samples) in sides.iter_mut().zip(&mut samples).skip(1) {
                    samples.push(sample_for(length, once));
                }
                total
            });
        });
        // The first calls were the warm-up.
        let medians = samples.map(|all| median(all.into_iter().rev().take(SAMPLES)));
        std::array::from_fn(|side| (names[side], medians[side]))
    }

    /// Adds a row. With `bytes` the figures are throughputs, else times.
    pub fn compare(
        &mut self,
        work: &str,
        ours: Timing,
        others: &[Timing],
        goal: Goal,
        bytes: Option<usize>,
    ) {
        let figure = |seconds: f64| match bytes {
            Some(bytes) => format!("{:.0} MB/s", bytes as f64 / 1e6 / seconds),
            None if seconds >= 5e-4 => format!("{:.2} ms", seconds * 1e3),
            None => format!("{:.2} µs", seconds * 1e6),
        };
        let (ours, best) =
            (ours.1, others.iter().map(|other| other.1).fold(f64::INFINITY, f64::min));
        let (ratio, goal, met) = match goal {
            Goal::TimesFaster(times) => {
                (format!("{:.1}x as fast", best / ours), format!("{times}x"), best / ours >= times)
            }
            Goal::WithinTimes(times) => (
                format!("{:.2}x the time", ours / best),
                format!("within {times}x"),
                ours / best <= times,
            ),
        };
        let others: Vec<_> =
            others.iter().map(|&(name, seconds)| format!("{name} {}", figure(seconds))).collect();
        let verdict = if met { "met" } else { "MISSED" };
        self.rows.push(format!(
            "| {work} | {} | {} | {ratio} | {goal}: {verdict} |",
            figure(ours),
            others.join(", ")
        ));
    }

    /// Adds a row of bytes sent, of which glasstty aims for at most `goal` times the other's.
    pub fn compare_bytes(&mut self, work: &str, ours: usize, other: (&str, usize), goal: f64) {
        let ((name, theirs), ratio) = (other, ours as f64 / other.1 as f64);
        let verdict = if ratio <= goal { "met" } else { "MISSED" };
        self.rows.push(format!(
            "| {work} | {ours} bytes | {name} {theirs} bytes | {ratio:.2}x the bytes \
             | within {goal}x: {verdict} |"
        ));
    }

    /// Whether all these programs are installed. If not, the report says what was left out.
    pub fn has_programs(&mut self, part: &str, programs: &[&str]) -> bool {
        let path = std::env::var_os("PATH").unwrap_or_default();
        let is_missing = |program: &&&str| {
            !std::env::split_paths(&path).any(|folder| folder.join(program).is_file())
        };
        let missing = programs.iter().find(is_missing);
        if let Some(program) = missing {
            self.note(format!("{program} is not installed, so the {part} rows are left out."));
        }
        missing.is_none()
    }

    pub fn note(&mut self, note: String) {
        self.notes.push(note);
    }

    pub fn finish(self) {
        if is_timed() {
            println!(
                "\n| Work | glasstty | Beside | Ratio | Goal |\n|---|---|---|---|---|\n{}\n",
                self.rows.join("\n")
            );
        }
        self.notes.iter().for_each(|note| println!("- {note}"));
    }
}
