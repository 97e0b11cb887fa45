//! Keys pressed on a real X server, read back from `--record-keys`.

use crate::{
    Session,
    common::{Sandbox, xvfb::Xvfb},
};
use std::process::Command;

fn start(layout: &str) -> Session {
    let x = Xvfb::start();
    // The server reloads the layout when xdotool's keyboard is first used.
    x.xdotool(&["key", "shift"]);
    let set = Command::new("setxkbmap").args(["-display", &x.display, layout]).status();
    assert!(set.expect("setxkbmap is not installed").success());
    Session::start_on(x, Sandbox::new(), &["master", "--scale", "1", "--record-keys", "run.keys"])
}

/// The keys that the program got, as a script spells them.
fn received(mut session: Session) -> String {
    session.close();
    let script = session.sandbox.text("run.keys");
    script
        .replace("<HangUp>", "")
        .split("<At ")
        .skip(1)
        .map(|step| step.split_once('>').unwrap().1)
        .collect()
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn no_quick_tap_is_lost() {
    let session = start("us");
    let text = "The quick brown fox, 1234567890 aaaaAAAA! ".repeat(10);
    session.x.xdotool(&["type", "--delay", "0", &text]);
    assert_eq!(received(session), text);
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn commands_arrows_and_the_keypad_arrive() {
    let session = start("us");
    session.press("alt+s alt+1 alt+minus alt+shift+equal ctrl+h ctrl+r ctrl+bracketright s");
    session.press("Up shift+Left ctrl+Right Next F1 ctrl+F12 Tab shift+Tab BackSpace Delete");
    // By key code: the keypad's 7, 8 and Enter, then Num Lock, then 7 and plus.
    session.press("79 80 104 77 79 86");
    assert_eq!(
        received(session),
        "<Alt-s><Alt-1><Alt--><Alt-+><Ctrl-h><Ctrl-r><Ctrl-]>s\
         <Up><Shift-Left><Ctrl-Right><PgDn><F1><Ctrl-F12><Tab><Shift-Tab><Backspace><Del>\
         <Home><Up>\n7+"
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn text_and_commands_follow_the_layout() {
    // By key code. On a US keyboard 24 is Q, 26 E, 27 R, 29 Y, 39 S, 47 semicolon, 21 equals,
    // and 37, 64 and 108 are Ctrl, Alt and the right Alt.
    for (layout, keys, expected) in [
        ("de", "29 47 21 26 108+24 64+29", "zöé@<Alt-z>"),
        // A dead caron before C, and the keypad's Del, which has a comma on it.
        ("de", "108+50+48 54 91", "č<Del>"),
        ("fr", "24 11 50+11 64+24", "aé2<Alt-a>"),
        ("ru", "24 50+47 64+39 37+27", "йЖ<Alt-s><Ctrl-r>"),
    ] {
        let session = start(layout);
        session.press(keys);
        assert_eq!(received(session), expected, "{layout}");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, setxkbmap, xterm and ImageMagick"]
fn alt_does_not_stick_when_it_comes_up_in_another_window() {
    let session = start("us");
    let _other = session.x.spawn(session.sandbox.program("xterm").args([
        "-T",
        "other",
        "-geometry",
        "9x2+0+0",
        "-e",
        "cat",
    ]));
    session.x.focus("other");
    session.x.focus("glasstty");
    session.x.xdotool(&["keydown", "alt"]);
    session.x.focus("other");
    session.x.xdotool(&["keyup", "alt"]);
    // Once it has dealt with a later event, the window has seen the keyboard go.
    session.x.xdotool(&["windowsize", &session.window, "900", "480"]);
    session.wait_for_picture("a letterbox", |shown| {
        shown.at(5, 5) == [0; 3] && shown.at(760, 5) != [0; 3]
    });
    session.x.focus("glasstty");
    session.press("s");
    assert_eq!(received(session), "s");
}
