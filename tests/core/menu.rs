//! The whole product: each program from the menu, on each host, recorded and replayed.

use crate::common::{Sandbox, eventually, tmux::Tmux, xvfb::Xvfb};

const MENU: &str = "A number or Enter starts";

/// A program's key in the menu; then, in turn, what its screen shows and what to type at that.
type Visit = (&'static str, &'static [(&'static str, &'static str)]);

const VISITS: [Visit; 5] = [
    (
        "1",
        &[
            ("Welcome to Adventure", "no\r"),
            ("road", "enter\r"),
            ("keys", "take lamp\rinventory\r"),
            ("Brass lamp", ""),
        ],
    ),
    ("2", &[("any key", " "), ("Level: 1", "hjkli"), ("ration", "")]),
    ("3", &[("hidden pegs", "bbll\rgr?"), ("Try ", "")]),
    ("4", &[("How many", "2"), ("Computer players", "\r\r\r"), ("(S)pin", "s"), ("consonant", "")]),
    ("5", &[("Install Sub-menu", "\x1b"), ("correct", "y"), ("Main-Menu", "s"), ("Empty", "")]),
];

/// Plays the visit, and comes back to the menu by Ctrl-C.
fn play((choice, steps): Visit, wait_for: impl Fn(&str), send: impl Fn(&str)) {
    wait_for(MENU);
    send(choice);
    for (shown, keys) in steps {
        wait_for(shown);
        send(keys);
    }
}

const RECORDING: [&str; 8] = [
    "--seed",
    "3",
    "--record-keys",
    "run.keys",
    "--dump-text",
    "live.txt",
    "--screenshot",
    "live.png",
];

/// A headless replay, with nothing stored, must end on the screen and picture that the run did.
#[track_caller]
fn assert_replays(live: &Sandbox) {
    let replay = Sandbox::new();
    let screen = replay.screen(&["--screenshot", "replay.png"], &live.text("run.keys"));
    assert_eq!(screen, live.text("live.txt"), "{}", live.text("run.keys"));
    assert!(replay.read("replay.png") == live.read("live.png"), "{}", live.text("run.keys"));
}

#[test]
fn with_no_terminal_it_prints_the_help() {
    assert!(Sandbox::new().run(&[]).success().contains("Usage: glasstty"));
}

#[test]
fn leaving_a_program_returns_to_the_menu_which_knows_of_saved_games() {
    let sandbox = Sandbox::new();
    assert!(!sandbox.screen(&[], "m<Esc>yn").contains("saved game"));
    let screen = sandbox.screen(&[], "<Down>\n hjkl<Ctrl-c>");
    let beside_rogue = screen.lines().find(|line| line.contains("►2 Rogue")).unwrap();
    assert!(beside_rogue.contains("saved game"), "{screen}");
    assert!(screen.contains("The game is saved in") && !screen.contains("^J"), "{screen}");
    assert_eq!(sandbox.screen(&[], "a no\nenter\n<Ctrl-c>").matches("  saved game").count(), 2);
}

#[test]
fn scores_that_are_longer_than_the_screen_go_on_after_a_key() {
    let sandbox = Sandbox::new();
    for colours in ["5", "6"] {
        sandbox.screen(&["master", "--colours", colours, "--seed", "1"], &"bbbb\n".repeat(10));
    }
    let pages = ["", " "].map(|more| sandbox.screen(&[], &format!("o<Up><Up>\n{more}"))).concat();
    let scores = sandbox.run(&["master", "--scores"]).success();
    assert!(scores.lines().count() > 20, "{scores}");
    assert!(scores.lines().all(|line| pages.contains(line.trim())), "{pages}");
}

#[cfg(unix)]
#[test]
fn each_program_plays_on_a_wyse_and_replays() {
    use crate::common::pty::Pty;
    use glasstty::hardware::{Description, Device, Terminal};
    for visit in VISITS {
        let sandbox = Sandbox::new();
        let mut pty = Pty::spawn(
            sandbox.command(&[&RECORDING[..], &["--patch", "wy50", "--no-sound"]].concat()),
            24,
            80,
        );
        let screen = || {
            let mut wyse = Terminal::new(&Description::built_in("wy50").unwrap());
            wyse.write(&pty.received());
            wyse.frame().screen().text()
        };
        let wait_for = |text: &str| {
            eventually(
                || format!("{text:?} on\n{}", screen()),
                || screen().contains(text).then_some(()),
            )
        };
        play(visit, wait_for, |keys| pty.send(keys));
        pty.signal(rustix::process::Signal::TERM);
        assert!(pty.wait_for_exit().success());
        assert_replays(&sandbox);
    }
}

#[test]
#[ignore = "needs tmux"]
fn each_program_plays_in_tmux_and_replays() {
    for visit in VISITS {
        let sandbox = Sandbox::new();
        let tmux = Tmux::glasstty(&sandbox, &format!("{} --no-sound", RECORDING.join(" ")));
        play(visit, |text| drop(tmux.wait_for(text)), |keys| tmux.text(keys));
        drop(tmux);
        eventually(|| "the picture".into(), || sandbox.path("live.png").exists().then_some(()));
        assert_replays(&sandbox);
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Xvfb and xdotool"]
fn each_program_plays_in_the_window_and_replays() {
    let display = Xvfb::start();
    for (choice, steps) in VISITS {
        let sandbox = Sandbox::new();
        let (mut running, _) = display.glasstty(
            &sandbox,
            &[&RECORDING[..], &["--window", "--scale", "1", "--no-sound"]].concat(),
        );
        // Nothing here can read the window, so the keys are typed ahead. WF's would skip its spin.
        let keys: String = steps.iter().map(|(_, keys)| *keys).collect();
        display.xdotool(&["type", "--delay", "30", &format!("{choice}{keys}")]);
        // The window takes its screenshot key only when the program has had all before it.
        display.xdotool(&["key", "F12"]);
        display.focus("saved");
        running.signal(rustix::process::Signal::TERM);
        assert!(running.wait().success());
        assert_eq!(sandbox.text("run.keys").matches("<At ").count(), 2 + keys.len());
        assert_replays(&sandbox);
    }
}
