//! Peak resident memory of whole processes, as GNU `time` reports it.

use crate::{
    common::{BINARY, Ran, Sandbox},
    processes::PROGRAMS,
    suite::{Suite, is_timed},
};

fn peak_bytes(sandbox: &Sandbox, arguments: &[&str]) -> usize {
    let mut command = sandbox.program("time");
    command.args(["-f", "%M", "-o", "peak", BINARY]).args(arguments).arg("--headless");
    Ran(command.output().unwrap()).success();
    sandbox.text("peak").trim().parse::<usize>().unwrap() * 1024
}

/// As many whole lines as fit in `size` bytes. They must all be of one length.
fn lines(size: usize, line: impl Fn(usize) -> String) -> String {
    (0..size / line(0).len()).map(line).collect()
}

pub fn run(suite: &mut Suite) {
    if !suite.has_programs("memory", &["time"]) {
        return;
    }
    let sandbox = Sandbox::new();
    let size = if is_timed() { 16 << 20 } else { 16 << 10 };
    let (script, list) =
        (&["master", "--keys", "input"][..], &["wf", "1", "--puzzles", "input"][..]);
    let ordinary = |number| format!("Phrase,Puzzle number {number:07} of many\n");
    let one_letter = |number| format!("{}\n", char::from(b'A' + (number % 26) as u8));
    for (what, arguments, contents) in [
        // Ctrl-C leaves MASTER, so the keys are read but not played.
        ("key script", script, format!("<Ctrl-c>{}", "x".repeat(size - "<Ctrl-c>".len()))),
        ("list of ordinary puzzles", list, lines(size, ordinary)),
        ("list of one-letter puzzles", list, lines(size, one_letter)),
    ] {
        sandbox.write("input", &contents);
        let (work, peak) = (format!("peak memory, 16 MiB {what}"), peak_bytes(&sandbox, arguments));
        suite.compare_bytes(&work, peak, ("the file", contents.len()), 10.0);
    }
    let peaks = PROGRAMS
        .map(|program| format!("{program} {:.1}", peak_bytes(&sandbox, &[program]) as f64 / 1e6));
    suite.note(format!("Peak resident MB at the first frame: {}.", peaks.join(", ")));
}
