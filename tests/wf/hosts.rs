//! The same five rounds for three, on every kind of display.

use crate::{
    common::{BINARY, Image, Sandbox, eventually, tmux::Tmux, xvfb::Xvfb},
    evening::{ARGUMENTS, EVENING, Step},
    screenshot,
};

#[test]
fn a_whole_game_is_played_by_script_in_each_mode_and_in_text() {
    for view in [&["v"][..], &["e"], &["h"], &["--graphics", "text"]] {
        let sandbox = Sandbox::new();
        sandbox.screen(&[&ARGUMENTS, view].concat(), &EVENING.script());
        EVENING.assert_recorded(&sandbox);
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_whole_game_is_played_in_80_by_24() {
    let sandbox = Sandbox::new();
    let tmux = Tmux::glasstty(&sandbox, &ARGUMENTS.join(" "));
    tmux.wait_for("How many players?");
    for step in &EVENING.steps {
        match step {
            Step::Text(text) => tmux.text(&text.replace('\n', "\r")),
            Step::Alt(key) => tmux.keys(&[&format!("M-{key}")]),
        }
        tmux.keys(&["Tab"]);
    }
    assert!(tmux.wait_for("Another game?").contains(&EVENING.verdict()));
    tmux.text("n");
    tmux.wait_for("exit 0");
    EVENING.assert_recorded(&sandbox);
}

fn type_the_game(x: &Xvfb) {
    for step in &EVENING.steps {
        match step {
            Step::Text(text) => x.xdotool(&["type", "--", &text.replace('\n', "\r")]),
            Step::Alt('+') => x.xdotool(&["key", "alt+plus"]),
            Step::Alt('=') => x.xdotool(&["key", "alt+equal"]),
            Step::Alt('-') => x.xdotool(&["key", "alt+minus"]),
            Step::Alt(key) => x.xdotool(&["key", &format!("alt+{key}")]),
        };
        x.xdotool(&["key", "Tab"]);
    }
}

/// The share of the expected picture's pixels that a window has right, wherever and however large
/// it shows them. Scaling blends edges, so pixels within `margin` of one are left out.
fn likeness(shown: &Image, expected: &Image, margin: usize) -> Option<f64> {
    let [left, top, width, height] = shown.lit_area()?;
    let near = |place: usize, end: usize| place.saturating_sub(margin)..end.min(place + margin + 1);
    let is_clear = |&(x, y): &(usize, usize)| {
        let is_same = |row| {
            near(x, expected.width).all(|column| expected.at(column, row) == expected.at(x, y))
        };
        near(y, expected.height).all(is_same)
    };
    let is_right = |&&(x, y): &&(usize, usize)| {
        let across = (2 * x + 1) * width / (2 * expected.width);
        let down = (2 * y + 1) * height / (2 * expected.height);
        // Sixel colours are in hundredths.
        shown
            .at(left + across, top + down)
            .iter()
            .zip(expected.at(x, y))
            .all(|(a, b)| a.abs_diff(b) <= 3)
    };
    let all = (0..expected.height).flat_map(|y| (0..expected.width).map(move |x| (x, y)));
    let clear: Vec<_> = all.filter(is_clear).collect();
    Some(clear.iter().filter(is_right).count() as f64 / clear.len() as f64)
}

/// Types the game at a window, and compares its first and last pictures with a headless run's.
fn play_in(x: &Xvfb, window: &str, margin: usize) {
    let wait_for = |what: &str, keys: &str| {
        let expected = screenshot(&ARGUMENTS[1..], keys);
        let now = || likeness(&x.picture(window), &expected, margin);
        eventually(
            || format!("{what}, not {:?} of it", now()),
            || now().filter(|&share| share == 1.0),
        );
    };
    wait_for("the title", "");
    type_the_game(x);
    wait_for("the winner", &EVENING.script());
    x.xdotool(&["key", "alt+x"]);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_whole_game_is_played_in_the_window() {
    let (x, sandbox) = (Xvfb::start(), Sandbox::new());
    let (mut running, window) =
        x.glasstty(&sandbox, &[&ARGUMENTS[..], &["--window", "--scale", "1"]].concat());
    play_in(&x, &window, 0);
    assert!(running.wait().success());
    EVENING.assert_recorded(&sandbox);
}

#[test]
#[ignore = "needs xterm, Xvfb, xdotool and ImageMagick"]
fn a_whole_game_is_played_in_sixels() {
    let (x, sandbox) = (Xvfb::start(), Sandbox::new());
    let xterm =
        ["-ti", "vt340", "-geometry", "130x50", "-bg", "black", "-T", "sixels", "-e", BINARY];
    let mut running = x.spawn(sandbox.program("xterm").args(xterm).args(ARGUMENTS));
    play_in(&x, &x.focus("sixels"), 1);
    running.wait();
    EVENING.assert_recorded(&sandbox);
}
