//! `glasstty bench`, through the real binary. Nothing here depends on how fast the machine is.

mod common;

use common::Sandbox;
use serde_json::Value;

const MIB: usize = 1 << 20;

fn bench(sandbox: &Sandbox, arguments: &[&str]) -> common::Ran {
    sandbox.run(&[&["bench", "--seconds", "0"], arguments].concat())
}

fn results(json: &str) -> Vec<Value> {
    serde_json::from_str::<Value>(json).unwrap()["results"].as_array().unwrap().clone()
}

fn with_art() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("art.ans", "\x1b[1;31mHello\r\n");
    sandbox
}

#[test]
fn the_summary_is_one_screen_with_five_rows_beside_their_yardsticks() {
    let screen = bench(&Sandbox::new(), &[]).success();
    let lines: Vec<_> = screen.lines().collect();
    assert!(lines.len() <= 22 && lines.iter().all(|line| line.chars().count() <= 78), "{screen}");
    assert!(lines[0].starts_with(concat!("glasstty ", env!("CARGO_PKG_VERSION"))), "{screen}");
    let rows: Vec<_> = lines.windows(2).filter(|pair| pair[0].contains('█')).collect();
    assert_eq!(rows.len(), 5, "{screen}");
    assert!(rows.iter().all(|pair| pair[0].ends_with('x') && pair[1].ends_with('░')), "{screen}");
    let last = lines[lines.len() - 1];
    assert!(["--live", "bench FILE", "--all"].iter().all(|name| last.contains(name)), "{screen}");
}

#[test]
#[cfg(unix)]
fn the_bars_are_ascii_without_utf_8() {
    let sandbox = Sandbox::new();
    let output = sandbox.command(&["bench", "--seconds", "0"]).env("LC_ALL", "C").output();
    let screen = common::Ran(output.unwrap()).success();
    assert!(screen.is_ascii(), "{screen}");
    assert_eq!(screen.lines().filter(|line| line.contains('#')).count(), 5, "{screen}");
}

#[test]
fn all_and_compare_print_every_row() {
    let sandbox = with_art();
    let row = r#"{"group": "Bytes to screen", "name": "tvi925, cursor moves", "megabytes_per_second": 4}"#;
    sandbox.write("old.json", format!(r#"{{"version": 1, "results": [{row}]}}"#));
    for (arguments, comparisons) in [(&["--all"][..], 0), (&["--compare", "old.json"], 1)] {
        let table = bench(&sandbox, arguments).success();
        assert!(table.contains("tvi925, cursor moves") && table.contains("The Z80"), "{table}");
        assert_eq!(table.matches("speed/old").count(), comparisons, "{table}");
        assert!(table.lines().all(|line| line.len() < 80), "{table}");
    }
    bench(&sandbox, &["--all", "art.ans"]).failure(2);
    bench(&sandbox, &["--all", "--live"]).failure(2);
}

#[test]
fn every_kind_of_work_is_measured() {
    let results = results(&bench(&Sandbox::new(), &["--json"]).success());
    for figure in ["megabytes_per_second", "frames_per_second", "frames_per_second_at_9600_baud"] {
        let values: Vec<_> = results.iter().filter_map(|row| row.get(figure)).collect();
        let is_positive = |value: &&Value| value.as_f64().is_some_and(|value| value > 0.0);
        assert!(values.len() >= 9 && values.iter().all(is_positive), "{figure}");
    }
    assert_eq!(results.iter().filter(|row| row["megahertz"].as_f64() > Some(0.0)).count(), 2);
}

#[test]
fn a_capture_is_measured_to_cells_to_pixels_and_to_a_line() {
    let sandbox = Sandbox::new();
    let measure = |text: &str| {
        sandbox.write("capture", format!("\x1a{text}"));
        let arguments = ["capture", "--emulate", "tvi925", "--patch", "adm3a", "--json"];
        results(&bench(&sandbox, &arguments).success())
    };
    let (short, long) = (measure("Hello"), measure("Hello,world"));
    let names: Vec<_> =
        short.iter().map(|row| ["group", "name"].map(|key| row[key].as_str().unwrap())).collect();
    assert_eq!(
        names,
        [
            ["File to cells", "capture on tvi925"],
            ["File to pixels", "capture on tvi925"],
            ["File to a patched line", "capture on tvi925, to adm3a"]
        ]
    );
    assert!(short.iter().all(|row| row["input_bytes"] == 6));
    let sent = |results: &[Value]| results[2]["bytes_per_frame"].as_f64().unwrap();
    assert_eq!(sent(&long) - sent(&short), ",world".len() as f64);
}

#[test]
fn art_is_read_as_dos_reads_it() {
    let sandbox = Sandbox::new();
    sandbox.write("art.ans", "a\tb\x1aand what follows the end");
    assert_eq!(results(&bench(&sandbox, &["art.ans", "--json"]).success())[0]["input_bytes"], 9);
}

#[test]
fn a_file_that_cannot_be_measured_is_refused() {
    let sandbox = Sandbox::new();
    assert!(bench(&sandbox, &["input"]).failure(1).contains("input"));
    for (contents, reason) in [("", "empty"), ("\x1aHello", "--emulate"), ("XBIN\x1aP", "XBin")] {
        sandbox.write("input", contents);
        assert!(bench(&sandbox, &["input"]).failure(1).contains(reason), "{reason}");
    }
    std::fs::File::create(sandbox.path("input")).unwrap().set_len(64 * MIB as u64 + 1).unwrap();
    assert!(bench(&sandbox, &["input"]).failure(1).contains("64 MiB"));
    bench(&sandbox, &["input", "--live"]).failure(2);
    bench(&sandbox, &["--emulate", "vt100"]).failure(2);
}

#[test]
fn compare_gives_ratios_for_the_rows_that_both_runs_have() {
    let sandbox = with_art();
    let row =
        r#"{"group": "File to cells", "name": "art.ans on ansi.sys", "megabytes_per_second": 4}"#;
    sandbox.write("old.json", format!(r#"{{"version": 1, "results": [{row}]}}"#));
    let new = results(&bench(&sandbox, &["art.ans", "--compare", "old.json", "--json"]).success());
    let figure = |name: &str| new[0][name].as_f64().unwrap();
    assert!((figure("times_as_fast") * 4.0 / figure("megabytes_per_second") - 1.0).abs() < 1e-9);
    assert!(new[1].get("times_as_fast").is_none());

    bench(&sandbox, &["art.ans", "--json", "--output", "old.json"]).success();
    let table = bench(&sandbox, &["art.ans", "--compare", "old.json"]).success();
    assert_eq!(table.matches("speed/old").count(), 3, "{table}");
    assert!(table.lines().all(|line| line.len() < 80), "{table}");
    assert!(table.ends_with(" 1.00x\n"), "the same bytes are sent: {table}");
}

#[test]
fn compare_says_when_the_runs_have_nothing_in_common() {
    let sandbox = with_art();
    let mut old = br#"{"version": 1, "results": []}"#.to_vec();
    old.resize(MIB, b' ');
    sandbox.write("old.json", &old);
    let output = bench(&sandbox, &["art.ans", "--compare", "old.json"]).0;
    assert!(output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("old.json has none of these rows"));
}

#[test]
fn compare_refuses_what_is_not_a_result_and_leaves_it_alone() {
    let sandbox = with_art();
    for (contents, reason) in [
        ("Bytes to screen", "bench --json"),
        (r#"{"version": 1}"#, "results"),
        (r#"{"version": 1, "results": [{"name": "x"}]}"#, "group"),
        (r#"{"version": 2, "results": []}"#, "newer"),
        (&"[".repeat(MIB), "bench --json"),
        (&" ".repeat(MIB + 1), "1 MiB"),
    ] {
        sandbox.write("old.json", contents);
        let message = bench(&sandbox, &["art.ans", "--compare", "old.json"]).failure(1);
        assert!(message.contains("old.json") && message.contains(reason), "{message}");
    }
    bench(&sandbox, &["art.ans", "--compare", "old.json", "--output", "old.json"]).failure(2);
    assert_eq!(sandbox.read("old.json").len(), MIB + 1);
}

#[test]
#[ignore = "needs tmux"]
fn a_real_terminal_is_measured() {
    let sandbox = Sandbox::new();
    let tmux = common::tmux::Tmux::glasstty(&sandbox, "bench --live --seconds 0");
    let screen = tmux.wait_for("exit");
    for text in ["3 cells changed", "From a key to its picture", "99th pct us", "exit 0"] {
        assert!(screen.contains(text), "{screen}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_real_window_is_measured() {
    let (sandbox, display) = (Sandbox::new(), common::xvfb::Xvfb::start());
    let mut command = sandbox.command(&[
        "bench",
        "--live",
        "--window",
        "--scale",
        "1",
        "--seconds",
        "0",
        "--json",
    ]);
    let output = command.env("DISPLAY", &display.display).output().unwrap();
    let results = results(&common::Ran(output).success());
    let figure = |name: &str, member: &str| {
        results.iter().find(|row| row["name"] == name).unwrap()[member].as_f64().unwrap()
    };
    for name in ["bare present", "text, 3 cells changed", "640x480, all pixels changed"] {
        assert!(figure(name, "microseconds_per_frame") > 0.0);
    }
    let median = figure("the window", "median_microseconds");
    assert!(0.0 < median && median <= figure("the window", "percentile_99_microseconds"));
}
