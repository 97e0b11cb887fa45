//! Whole processes: a picture to a PNG and the first frame.

use crate::{
    common::{Image, Sandbox},
    suite::{Goal, Suite, time},
};
use glasstty::Random;
use std::{
    process::{Command, Stdio},
    time::Duration,
};

pub const PROGRAMS: [&str; 5] = ["master", "rogue", "adventure", "wf", "dday"];

pub fn run_quietly(command: &mut Command) -> Duration {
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

pub fn picture(suite: &mut Suite) {
    let sandbox = Sandbox::new();
    let work = "one screen of art to a PNG, whole process";
    let (mut ours, mut peer) = (
        sandbox.command(&["type", "art.ans", "--headless", "--screenshot", "ours.png"]),
        sandbox.program("ansilove"),
    );
    peer.args(["-o", "peer.png", "art.ans"]);
    sandbox.write("art.ans", art());
    if !suite.has_programs("png", &["ansilove"]) {
        return;
    }
    run_quietly(&mut peer);
    run_quietly(&mut ours);
    // The fonts differ, so compare each cell's top left pixel, which no small letter reaches.
    let [a, b] = ["ours.png", "peer.png"].map(|name| {
        let image = Image::decode(&sandbox.read(name));
        (0..25 * 79)
            .map(|cell| image.at(cell % 79 * (image.width / 80), cell / 79 * 16))
            .collect::<Vec<_>>()
    });
    assert!(a == b, "ansilove gives other colours");
    let (mut ours, mut peer) = (|| run_quietly(&mut ours), || run_quietly(&mut peer));
    let [ours, peer] = suite.measure(work, [("glasstty", &mut ours), ("ansilove", &mut peer)]);
    suite.compare(work, ours, &[peer], Goal::TimesFaster(2.0), None);
}

pub fn first_frames(suite: &mut Suite) {
    let sandbox = Sandbox::new();
    let mut nothing = sandbox.program("true");
    let mut nothing = || run_quietly(&mut nothing);
    for program in PROGRAMS {
        let mut command = sandbox.command(&[program, "--headless"]);
        command.env_remove("GLASSTTY_HOME");
        let mut ours = || run_quietly(&mut command);
        let [ours, baseline] =
            suite.measure("first frame", [(program, &mut ours), ("true", &mut nothing)]);
        suite.compare(
            &format!("first frame of {program}, whole process"),
            ours,
            &[baseline],
            Goal::WithinTimes(8.0),
            None,
        );
    }
}
