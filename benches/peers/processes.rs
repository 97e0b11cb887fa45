//! Whole processes: a long file, a picture to a PNG, the first frame, memory and idleness.

use crate::race::{Goal, Race, is_timed, time};
use common::{Image, Sandbox};
use glasstty::{
    Random,
    internals::workloads::{COLUMNS, Codes, PIECE_BYTES, ROWS, Stream},
};
use std::{
    fs::File,
    io::Read,
    process::{Command, Stdio},
    time::Duration,
};

#[path = "../../tests/common/mod.rs"]
mod common;

const PROGRAMS: [&str; 5] = ["master", "rogue", "adventure", "wf", "dday"];

fn run_quietly(command: &mut Command) -> Duration {
    time(|| {
        assert!(
            command
                .stdin(Stdio::null())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .status()
                .unwrap()
                .success()
        )
    })
}

/// avt is a library, so it reads the same file here, and is spared starting a process.
fn long_files(race: &mut Race, sandbox: &Sandbox) {
    let mebibytes = if is_timed() { 64 } else { 1 };
    for (stream, goal) in [(Stream::Lines, 5.0), (Stream::Colours, 3.0), (Stream::Moves, 3.0)] {
        let work = format!("`type --headless`, whole process, 64 MiB of {}", stream.name());
        let bytes = stream.bytes(Codes::Ansi).repeat(mebibytes);
        sandbox.write("long", &bytes);
        let mut ours = sandbox.command(&["type", "long", "--headless", "--dump-text", "screen"]);
        let peer = || {
            let mut avt = avt::Terminal::with_scrollback(COLUMNS, ROWS, Some(0)).unwrap();
            let (mut file, mut piece) =
                (File::open(sandbox.path("long")).unwrap(), [0; PIECE_BYTES]);
            while let count @ 1.. = file.read(&mut piece).unwrap() {
                avt.feed(std::str::from_utf8(&piece[..count]).unwrap());
            }
            avt
        };
        run_quietly(&mut ours);
        let (avt, screen) = (peer(), sandbox.text("screen"));
        for (row, line) in (0..ROWS).zip(screen.lines()) {
            let text: String =
                avt.screen().row(row).unwrap().cells().iter().map(|cell| cell.char()).collect();
            assert_eq!(text.trim_end(), line, "avt gives another screen for {work}");
        }
        let mut ours = sandbox.command(&["type", "long", "--headless"]);
        let peer = race.lap(&work, "avt", || time(peer));
        let ours = race.lap(&work, "glasstty", || run_quietly(&mut ours));
        race.compare(&work, ours, &[peer], Goal::TimesFaster(goal), Some(bytes.len()));
    }
}

/// A screen of small letters in colour runs of 1 to 8 cells.
fn art() -> String {
    let (mut random, mut art, mut run) = (Random::new(3), String::new(), 0);
    for cell in 0..25 * 79 {
        if run == 0 {
            art += &format!("\x1b[{};3{};4{}m", random.below(2), random.below(8), random.below(8));
            run = random.between(1..=8);
        }
        art += if cell > 0 && cell % 79 == 0 { "\r\n" } else { "" };
        art.push(random.between(97..=122) as u8 as char);
        run -= 1;
    }
    art
}

fn picture(race: &mut Race, sandbox: &Sandbox) {
    let work = "one screen of art to a PNG, whole process";
    let (mut ours, mut peer) = (
        sandbox.command(&["type", "art.ans", "--headless", "--screenshot", "ours.png"]),
        sandbox.program("ansilove"),
    );
    peer.args(["-o", "peer.png", "art.ans"]);
    sandbox.write("art.ans", art());
    if peer.output().is_err() {
        return race.note("ansilove is not installed, so that comparison is left out.".into());
    }
    run_quietly(&mut ours);
    // The fonts differ, so compare each cell's top left pixel, which no small letter reaches.
    let [a, b] = ["ours.png", "peer.png"].map(|name| {
        let image = Image::decode(&sandbox.read(name));
        (0..25 * 79)
            .map(|cell| image.at(cell % 79 * (image.width / 80), cell / 79 * 16))
            .collect::<Vec<_>>()
    });
    assert!(a == b, "ansilove gives other colours");
    let peer = race.lap(work, "ansilove", || run_quietly(&mut peer));
    let ours = race.lap(work, "glasstty", || run_quietly(&mut ours));
    race.compare(work, ours, &[peer], Goal::TimesFaster(2.0), None);
}

fn first_frames(race: &mut Race, sandbox: &Sandbox) {
    let mut nothing = sandbox.program("true");
    let floor = race.lap("first frame", "true", || run_quietly(&mut nothing));
    for program in PROGRAMS {
        let mut command = sandbox.command(&[program, "--headless"]);
        command.env_remove("GLASSTTY_HOME");
        let ours = race.lap("first frame", program, || run_quietly(&mut command));
        race.compare(
            &format!("first frame of {program}, whole process"),
            ours,
            &[floor],
            Goal::WithinTimes(8.0),
            None,
        );
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use super::{common::pty::Pty, common::xvfb::Xvfb, *};
    use std::{fs, thread::sleep};

    const SETTLING: Duration = Duration::from_secs(1);
    const WATCHED: Duration = Duration::from_secs(5);

    /// Nanoseconds on a core, and the number of times that it was put on one.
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

    pub fn at_rest(race: &mut Race, sandbox: &Sandbox) {
        let peaks = PROGRAMS.map(|program| {
            let output = sandbox
                .program("time")
                .args(["-f", "%M", common::BINARY, program, "--headless"])
                .output()
                .ok()?;
            let kilobytes: f64 =
                String::from_utf8_lossy(&output.stderr).lines().last()?.parse().ok()?;
            Some(format!("{program} {:.1}", kilobytes / 1000.0))
        });
        race.note(match peaks.into_iter().collect::<Option<Vec<_>>>() {
            Some(peaks) => format!("Peak resident MB at the first frame: {}.", peaks.join(", ")),
            None => "GNU time is not installed, so memory is left out.".into(),
        });

        let terminal = Pty::spawn(sandbox.command(&["master"]), 24, 80);
        let wakings = watch(terminal.process.0.id()).1;
        race.note(format!("Idle in a terminal for {WATCHED:?}: {wakings} wake-ups."));

        if Command::new("Xvfb").arg("-help").output().is_err() {
            return race.note("Xvfb is not installed, so the idle window is left out.".into());
        }
        let display = Xvfb::start();
        let window = display.spawn(&mut sandbox.command(&["master", "--window", "--scale", "1"]));
        let share = watch(window.0.id()).0;
        race.note(format!(
            "Idle in a 640x480 window with the cursor blinking: {share:.2}% of a core."
        ));
    }
}

pub fn run(race: &mut Race) {
    let sandbox = Sandbox::new();
    long_files(race, &sandbox);
    picture(race, &sandbox);
    first_frames(race, &sandbox);
    #[cfg(target_os = "linux")]
    if is_timed() && std::env::args().count() == 2 {
        linux::at_rest(race, &sandbox);
    }
}
