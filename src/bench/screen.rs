//! The one screen that `glasstty bench` prints by default.

use super::{report::Measurement, yardsticks::Comparison};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

const WIDTH: usize = 78;
/// The length of the longer bar of each pair.
const BAR_CELLS: f64 = 16.0;

const FOOT: [&str; 4] = [
    "The longer bar is better, by the ratio beside it. Each speed is a median.",
    "A plain fill and native code are limits to approach, and not rivals.",
    "",
    "More: glasstty bench --live, glasstty bench FILE and glasstty bench --all",
];

/// The processor's name as its maker gives it, if the system says.
pub(super) fn processor() -> Option<String> {
    let wanted = RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing());
    let system = System::new_with_specifics(wanted).ok()?;
    let words: Vec<_> = system.cpus().first()?.brand().split_whitespace().collect();
    let name: String = words.join(" ").chars().filter(|c| matches!(c, ' '..='~')).collect();
    (!name.is_empty()).then_some(name)
}

/// Every character is in code page 437.
pub(super) fn lines(rows: &[(&Comparison, [Measurement; 2])]) -> Vec<String> {
    use std::env::consts::{ARCH, OS};
    let build = if cfg!(debug_assertions) { " (debug build)" } else { "" };
    let processor = processor().map(|name| format!(", {name}")).unwrap_or_default();
    let heading =
        format!("glasstty {}{build} on {ARCH} {OS}{processor}", env!("CARGO_PKG_VERSION"));
    let mut lines = vec![format!("{heading:.WIDTH$}"), String::new()];
    for (comparison, measurements) in rows {
        lines.extend(pair(comparison, measurements));
        lines.push(String::new());
    }
    lines.extend(FOOT.map(String::from));
    lines
}

/// Our line and the yardstick's.
fn pair(
    Comparison { title, work, yardstick, .. }: &Comparison,
    sides: &[Measurement; 2],
) -> [String; 2] {
    let [(ours, our_merit), (theirs, their_merit)] = sides.each_ref().map(headline);
    let bar = |merit: f64, block: &str| {
        let cells = (merit / our_merit.max(their_merit) * BAR_CELLS).round();
        block.repeat((cells as usize).max(1))
    };
    let ratio = our_merit / their_merit;
    let decimals = if ratio < 0.995 { 2 } else { usize::from(ratio < 9.95) };
    [
        format!(
            "{title:24}{:15}{ours:>15} {} {ratio:.decimals$}x",
            "glasstty",
            bar(our_merit, "█")
        ),
        format!("  {work:22}{yardstick:15}{theirs:>15} {}", bar(their_merit, "░")),
    ]
    .map(|line| format!("{line:.WIDTH$}"))
}

/// A measurement's main figure with its unit, and a number that is greater the better that is.
fn headline(measurement: &Measurement) -> (String, f64) {
    let speeds = [
        (measurement.megabytes_per_second, "MB/s"),
        (measurement.frames_per_second, "frames/s"),
        (measurement.megahertz, "MHz"),
    ];
    let (figure, unit, merit) = speeds
        .into_iter()
        .find_map(|(speed, unit)| Some((speed?, unit, speed?)))
        .or(measurement.bytes_per_frame.map(|bytes| (bytes, "bytes/key", 1.0 / bytes)))
        .expect("every comparison gives one of these");
    (format!("{figure:.*} {unit}", usize::from(figure < 99.95)), merit)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::yardsticks::COMPARISONS;
    use std::time::Duration;

    fn ends(sides: [Measurement; 2]) -> [String; 2] {
        pair(&COMPARISONS[0], &sides).map(|line| line.chars().skip(39).collect())
    }

    #[test]
    fn the_better_side_has_the_longer_bar() {
        let frames = |micros| Measurement::of_frames(1, Duration::from_micros(micros));
        assert_eq!(
            ends([frames(10), frames(40)]),
            ["100000 frames/s ████████████████ 4.0x", " 25000 frames/s ░░░░"]
        );
        let bytes = |count| Measurement::default().with_bytes(count);
        assert_eq!(
            ends([bytes(20.0), bytes(10.0)]),
            [" 20.0 bytes/key ████████ 0.50x", " 10.0 bytes/key ░░░░░░░░░░░░░░░░"]
        );
    }
}
