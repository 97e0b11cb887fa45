//! The window, on an X server of the benchmark's own: a flood of text, frames, and idling.

use crate::{
    common::{Ran, Sandbox, pty::Pty, xvfb::Xvfb},
    processes::run_quietly,
    suite::{Goal, LONG_SAMPLES, Suite, as_side, is_timed, measure_long, median},
};
use glasstty::internals::workloads::{CodeSet, FrameChange, StreamKind};
use serde_json::Value;
use std::{fs, thread::sleep, time::Duration};

const SETTLING: Duration = Duration::from_secs(1);
const WATCHED: Duration = Duration::from_secs(5);

/// `cat` of a long file, from starting the terminal until it has exited.
pub fn flood(suite: &mut Suite) {
    if !suite.has_programs("flood", &["Xvfb", "xterm"]) {
        return;
    }
    let (sandbox, server) = (Sandbox::new(), Xvfb::start());
    let mut bytes = StreamKind::Lines.bytes(CodeSet::Ansi).repeat(16);
    if !is_timed() {
        bytes.truncate(16 << 10);
    }
    bytes.extend(b"\r\nThe last line");
    sandbox.write("long", &bytes);
    let mut xterm = sandbox.program("xterm");
    xterm.args(["-geometry", "80x24", "-e", "sh", "-c", "cat long && touch finished"]);
    let mut peer = || {
        let time = run_quietly(xterm.env("DISPLAY", &server.display));
        fs::remove_file(sandbox.path("finished")).expect("xterm did not take the whole file");
        time
    };
    let mut terminals = ["tvi925", "vt100"].map(|terminal| {
        let sandbox = &sandbox;
        let mut ours = sandbox.command(&["run", "--window", "--emulate", terminal]);
        ours.args(["--dump-text", "screen", "--", "cat", "long"]).env("DISPLAY", &server.display);
        (terminal, move || {
            let time = run_quietly(&mut ours);
            assert!(sandbox.text("screen").contains("The last line"), "{terminal}: text is lost");
            fs::remove_file(sandbox.path("screen")).unwrap();
            time
        })
    });
    let [first, second] = terminals.each_mut().map(as_side);
    let [terminals @ .., peer] = measure_long([first, second, ("xterm", &mut peer)]);
    for ours in terminals {
        let work = format!("`run --window -- cat`, 16 MiB of lines, on a {}", ours.0);
        suite.compare(&work, ours, &[peer], Goal::TimesFaster(10.0), Some(bytes.len()));
    }
}

/// The figures are those that `glasstty bench --live --window` reports: the median of several runs.
pub fn frames(suite: &mut Suite) {
    if !suite.has_programs("window", &["Xvfb"]) {
        return;
    }
    let (sandbox, server) = (Sandbox::new(), Xvfb::start());
    for (options, goals) in [("--scale 2", [3.0, 1.3]), ("--scale 2 --crt", [5.0, 1.5])] {
        let (runs, seconds) = if is_timed() { (LONG_SAMPLES, "2") } else { (1, "0") };
        let mut command =
            sandbox.command(&["bench", "--live", "--window", "--json", "--seconds", seconds]);
        command.args(options.split(' ')).env("DISPLAY", &server.display);
        let mut run = || serde_json::from_str(&Ran(command.output().unwrap()).success()).unwrap();
        let reports: Vec<Value> = (0..runs).map(|_| run()).collect();
        let microseconds = |name: &str, member: &str| {
            let rows = reports.iter().flat_map(|report| report["results"].as_array().unwrap());
            let rows = rows.filter(|row| row["name"] == name);
            median(rows.map(|row| row[member].as_f64().unwrap()))
        };
        let frame_seconds = |name: &str| microseconds(name, "microseconds_per_frame") / 1e6;
        let bare = ("bare present", frame_seconds("bare present"));
        for (change, goal) in
            [FrameChange::AllCells, FrameChange::ThreeCells].into_iter().zip(goals)
        {
            let work = format!("window frame at `{options}`, {}", change.name());
            let ours = ("glasstty", frame_seconds(&format!("text, {}", change.name())));
            suite.compare(&work, ours, &[bare], Goal::WithinTimes(goal), None);
        }
        suite.note(format!(
            "From a key to its picture at `{options}`: median {:.0} µs, 99th percentile {:.0} µs.",
            microseconds("the window", "median_microseconds"),
            microseconds("the window", "percentile_99_microseconds"),
        ));
    }
}

/// Nanoseconds on a core, and the number of times that the process was put on one.
fn scheduling(process: u32) -> (f64, f64) {
    let figures = fs::read_to_string(format!("/proc/{process}/schedstat")).unwrap();
    let figures: Vec<f64> =
        figures.split_whitespace().map(|figure| figure.parse().unwrap()).collect();
    (figures[0], figures[2])
}

/// The share of a core in percent, and the wake-ups.
fn watch(process: u32) -> (f64, f64) {
    sleep(SETTLING);
    let before = scheduling(process);
    sleep(WATCHED);
    let after = scheduling(process);
    ((after.0 - before.0) / WATCHED.as_nanos() as f64 * 100.0, after.1 - before.1)
}

/// It checks nothing and only takes time, so `cargo test` leaves it out.
pub fn idle(suite: &mut Suite) {
    if !is_timed() {
        return;
    }
    let sandbox = Sandbox::new();
    let terminal = Pty::spawn(sandbox.command(&["master"]), 24, 80);
    let wakings = watch(terminal.process.0.id()).1;
    suite.note(format!("Idle in a terminal for {WATCHED:?}: {wakings} wake-ups."));

    if suite.has_programs("idle window", &["Xvfb"]) {
        let server = Xvfb::start();
        let window = server.spawn(&mut sandbox.command(&["master", "--window", "--scale", "1"]));
        let share = watch(window.0.id()).0;
        suite.note(format!(
            "Idle in a 640x480 window with the cursor blinking: {share:.2}% of a core."
        ));
    }
}
