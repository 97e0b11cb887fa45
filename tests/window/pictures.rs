//! What really reaches the X server's screen.

use crate::{
    Session,
    common::{BINARY, Image, Sandbox, eventually, xvfb::Xvfb},
    shows,
};

/// Shows a file in a window, and gives what `--screenshot` makes of it.
fn type_file(bytes: &[u8], options: &[&str]) -> (Session, Image) {
    let sandbox = Sandbox::new();
    sandbox.write("art.ans", bytes);
    let expected = sandbox.screenshot(&["type", "art.ans"], "").0;
    (Session::start_on(Xvfb::start(), sandbox, &[&["type", "art.ans"], options].concat()), expected)
}

/// The 640x480 mode, with bars in seven colours.
fn colour_bars() -> Vec<u8> {
    let mut bytes = b"\x1b[=18h".to_vec();
    for row in 0..28 {
        bytes.extend(format!("\x1b[3{}m", row / 4 + 1).bytes().chain([0xdb; 80]));
    }
    bytes
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_picture_keeps_its_shape_through_resizes_and_is_repaired_when_uncovered() {
    let (session, frame) = type_file(&[&colour_bars()[..], b"Fine print"].concat(), &[]);
    let first = session.wait_for_picture("the picture", |shown| shows(shown, (0, 0), 1280, &frame));
    assert_eq!((first.width, first.height), (1280, 960));

    session.x.xdotool(&["windowmove", &session.window, "0", "0"]);
    for (width, height, corner) in [(1500, 960, (110, 0)), (1280, 1100, (0, 70))] {
        session.x.xdotool(&[
            "windowsize",
            &session.window,
            &width.to_string(),
            &height.to_string(),
        ]);
        let shown = session.wait_for_picture("a letterbox", |shown| {
            (shown.width, shown.height) == (width, height) && shows(shown, corner, 1280, &frame)
        });
        let lit = |image: &Image| image.pixels.iter().filter(|&&pixel| pixel != [0; 3]).count();
        assert_eq!(lit(&shown), 4 * lit(&frame), "the margins are black");
    }
    session.x.xdotool(&[
        "windowunmap",
        "--sync",
        &session.window,
        "windowmap",
        "--sync",
        &session.window,
    ]);
    session.wait_for_picture("the repair", |shown| shows(shown, (0, 70), 1280, &frame));
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_terminal_s_text_keeps_clear_of_the_edge() {
    for look in [&[][..], &["--crt"]] {
        let options = [&["--emulate", "vt100", "--scale", "1"], look].concat();
        let (session, _) = type_file(&[&b"\x1b[7m"[..], &[b' '; 24 * 80]].concat(), &options);
        let shown = session.wait_for_picture("a lit screen", |shown| shown.at(320, 400)[1] > 100);
        for (at, pixel) in shown.pixels.iter().enumerate() {
            let is_inside = (8..632).contains(&(at % 640)) && (8..472).contains(&(at / 640));
            assert!(is_inside || pixel[1] < 30, "lit at {}, {}", at % 640, at / 640);
        }
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn text_blinks_by_itself() {
    let (session, _) = type_file(b"\x1b[5;31m\xdb\xdb\xdb", &["--scale", "1"]);
    for colour in [[0xaa, 0, 0], [0; 3], [0xaa, 0, 0]] {
        let shown = session.wait_for_picture("a blink", |shown| shown.at(8, 8) == colour);
        assert_eq!((shown.width, shown.height), (640, 480));
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_guest_is_shown_as_it_writes_and_gets_the_keys() {
    let guest = "read word; printf '\\033[2J\\033[H%s' \"$word$word\"; read word";
    let (x, sandbox) = (Xvfb::start(), Sandbox::new());
    let command =
        ["run", "--emulate", "vt100", "--window", "--scale", "1", "--", "sh", "-c", guest];
    let (mut running, window) = x.glasstty(&sandbox, &command);
    x.xdotool(&["type", &format!("{}\r", "#".repeat(39))]);
    let is_lit_far_right =
        |shown: Image| (580..600).any(|x| (10..30).any(|y| shown.at(x, y)[1] > 100));
    eventually(
        || "the guest's answer".into(),
        || is_lit_far_right(x.picture(&window)).then_some(()),
    );
    x.xdotool(&["key", "Return"]);
    assert!(running.wait().success());
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_screenshot_keys_save_new_files_and_say_where() {
    let (session, frame) = type_file(&colour_bars(), &["--scale", "2", "--crt"]);
    session.sandbox.write("glasstty-001.png", "mine");
    let shown = session.wait_for_picture("the last bar", |shown| shown.at(640, 840)[1] > 100);
    session.press("F12 shift+F12");
    session.x.focus("saved .*glasstty-003.png");
    assert_eq!(session.sandbox.text("glasstty-001.png"), "mine");
    assert!(Image::decode(&session.sandbox.read("glasstty-002.png")).pixels == frame.pixels);
    assert!(Image::decode(&session.sandbox.read("glasstty-003.png")).pixels == shown.pixels);
}

#[test]
#[ignore = "needs Xvfb, xdotool, xterm and ImageMagick"]
fn xterm_as_a_vt340_is_found_to_have_sixels_and_shows_them() {
    let (x, sandbox) = (Xvfb::start(), Sandbox::new());
    sandbox.write("art.ans", colour_bars());
    let frame = sandbox.screenshot(&["type", "art.ans"], "").0;
    let xterm = ["-ti", "vt340", "-bg", "black", "-T", "sixels", "-e", BINARY, "type", "art.ans"];
    let _running = x.spawn(sandbox.program("xterm").args(xterm).args(["--baud", "9600"]));
    let window = x.focus("sixels");
    let has_the_bars = |shown: Image| {
        let [left, top, width, _] = shown.lit_area()?;
        let is_right = |bar: usize| {
            let y = bar * 64 + 32;
            let seen = shown.pixels.get((top + y * width / 640) * shown.width + left + width / 2);
            seen.is_some_and(|seen| {
                seen.iter().zip(frame.at(320, y)).all(|(a, b)| a.abs_diff(b) <= 2)
            })
        };
        let is_centred = (2 * left + width).abs_diff(shown.width) <= 2;
        (is_centred && left > 20 && (0..7).all(is_right)).then_some(())
    };
    eventually(|| "seven bars in the middle, at 4:3".into(), || has_the_bars(x.picture(&window)));
    // The slow line made many small images of it, more than xterm remembers.
    let uncovered = || {
        x.xdotool(&["windowunmap", "--sync", &window, "windowmap", "--sync", &window]);
        has_the_bars(x.picture(&window))
    };
    eventually(|| "the same bars, uncovered".into(), uncovered);
}
