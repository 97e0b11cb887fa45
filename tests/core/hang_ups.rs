//! A run that is told to end saves and ends, whatever state its display or its disk is in.

use crate::common::{BINARY, Sandbox, eventually, pty::Pty, xvfb::Xvfb};
use glasstty::Program;
use rustix::process::{Signal, getpid, kill_process};
use std::{fs, process::Stdio, time::Duration};

/// The names in a program's folder, but for locks.
fn stored(sandbox: &Sandbox, program: &str) -> Vec<String> {
    let entries = fs::read_dir(sandbox.path("home").join(program)).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.filter(|name| !name.contains("lock")).collect()
}

#[track_caller]
fn assert_saved(sandbox: &Sandbox, program: &str) {
    let names = stored(sandbox, program);
    assert!(matches!(&names[..], [save] if !save.contains("checkpoint")), "{names:?}");
}

#[test]
fn a_frozen_terminal_does_not_hold_up_the_save() {
    for (host, signal) in
        [("--no-window", Signal::TERM), ("--plain", Signal::HUP), ("--patch=vt100", Signal::TERM)]
    {
        let sandbox = Sandbox::new();
        let mut terminal =
            Pty::spawn(sandbox.command(&["adventure", host, "--record-keys", "typed"]), 24, 80);
        terminal.wait_for("Welcome");
        terminal.send("no\renter\r");
        terminal.wait_for("keys");
        terminal.freeze();
        terminal.send("look\r");
        // Once it has taken a key of that, it blocks on a write that cannot end.
        let typed = || sandbox.text("typed");
        eventually(typed, || typed().contains(">l").then_some(()));
        terminal.process.wait_until_blocked();
        terminal.signal(signal);
        assert!(terminal.process.wait().success(), "{host}");
        assert_saved(&sandbox, "adventure");
        assert_eq!(terminal.settings(), terminal.settings_before, "{host}");
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_frozen_x_server_does_not_hold_up_the_save() {
    let (sandbox, x) = (Sandbox::new(), Xvfb::start());
    sandbox.write("walk.keys", format!("no\nenter\n{}", "look\n".repeat(100_000)));
    let (mut game, _) = x.glasstty(
        &sandbox,
        &["adventure", "--window", "--no-sound", "--keys", "walk.keys", "--record-keys", "typed"],
    );
    eventually(
        || "a command".into(),
        || fs::read_to_string(sandbox.path("typed")).ok().filter(|keys| keys.contains(">k")),
    );
    x.server.signal(Signal::STOP);
    // The script has no pauses, so only the server can block the game.
    game.wait_until_blocked();
    game.signal(Signal::TERM);
    let status = game.wait();
    x.server.signal(Signal::CONT);
    assert!(status.success());
    assert_saved(&sandbox, "adventure");
}

#[test]
fn piped_adventure_fails_if_its_output_cannot_be_written() {
    let sandbox = Sandbox::new();
    sandbox.write("commands", "no\nquit\nyes\n");
    let mut command = sandbox.command(&["adventure"]);
    command.stdin(fs::File::open(sandbox.path("commands")).unwrap());
    command.stdout(fs::File::create("/dev/full").unwrap()).stderr(Stdio::piped());
    let message = crate::common::Ran(command.output().unwrap()).failure(1);
    assert!(
        message.contains("cannot write standard output") && message.contains("free some space"),
        "{message}"
    );
}

#[test]
fn a_limit_on_file_size_is_a_failed_write_and_the_terminal_is_given_back() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.program("sh");
    command.args(["-c", "ulimit -f 1; exec \"$0\" master --screenshot big.png", BINARY]);
    let mut terminal = Pty::spawn(command, 24, 80);
    eventually(|| "the game".into(), || terminal.screen().alternate_screen().then_some(()));
    terminal.send("\x03");
    assert_eq!(terminal.wait_for_exit().code(), Some(1));
    terminal.wait_for("ulimit -f");
    assert_eq!(terminal.settings(), terminal.settings_before);
}

#[test]
fn a_recording_of_keys_survives_a_kill() {
    let sandbox = Sandbox::new();
    let mut terminal =
        Pty::spawn(sandbox.command(&["adventure", "--record-keys", "typed"]), 24, 80);
    terminal.wait_for("Welcome");
    terminal.send("no\renter\r");
    terminal.wait_for("keys");
    terminal.signal(Signal::KILL);
    terminal.wait_for_exit();
    assert!(sandbox.screen(&["adventure"], &sandbox.text("typed")).contains("ring of keys"));
}

#[test]
fn a_replay_stops_where_the_hang_up_came() {
    let sandbox = Sandbox::new();
    let arguments = ["adventure", "--baud", "300"];
    let recording = ["--record-keys", "typed", "--dump-text", "last"];
    let mut terminal = Pty::spawn(sandbox.command(&[&arguments[..], &recording].concat()), 24, 80);
    terminal.send("yes\r");
    eventually(
        || "a long text".into(),
        || (terminal.screen().contents().len() > 150).then_some(()),
    );
    terminal.signal(Signal::TERM);
    terminal.wait_for_exit();
    assert_eq!(sandbox.screen(&arguments, &sandbox.text("typed")), sandbox.text("last"));
}

#[test]
fn ctrl_c_drops_what_a_slow_guest_has_queued() {
    let sandbox = Sandbox::new();
    sandbox.write("stop.keys", "<At 1000><Ctrl-c>");
    let arguments = "run --headless --baud 1200 --keys stop.keys --capture shown -- yes";
    sandbox.run(&Vec::from_iter(arguments.split(' '))).failure(130);
    // A pty holds 4,096 bytes at the least, and 120 cross the line in a second.
    assert!(sandbox.read("shown").len() < 2000);
}

#[test]
fn ctrl_c_leaves_a_slow_picture_unfinished_and_the_terminal_plain() {
    let sandbox = Sandbox::new();
    let mut terminal =
        Pty::spawn(sandbox.command(&["master", "--patch", "vt100", "--baud", "1200"]), 24, 80);
    eventually(|| "the first bytes".into(), || (terminal.received().len() > 200).then_some(()));
    let before = terminal.received().len();
    terminal.send("\x03");
    assert!(terminal.wait_for_exit().success());
    assert!(terminal.received().len() < before + 600);
    let screen = terminal.screen();
    assert!(!screen.inverse() && !screen.bold() && !screen.hide_cursor());
}

/// The only test here that runs a program in this process, so it may signal that.
#[test]
fn a_run_leaves_the_signals_as_it_found_them() {
    let caught = || {
        let status = fs::read_to_string("/proc/self/status").unwrap();
        let mask = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        // The C library takes the signals above these for its threads.
        u64::from_str_radix(mask.trim(), 16).unwrap() & 0x7fff_ffff
    };
    let before = caught();
    let sandbox = Sandbox::new();
    let program = || {
        Program::new("test").arguments([
            "--headless".as_ref(),
            "--home".as_ref(),
            sandbox.folder().as_os_str(),
        ])
    };
    let _ = program().run_on_dos(|machine| {
        kill_process(getpid(), Signal::TERM).unwrap();
        eventually(|| "the hang-up".into(), || machine.pause(Duration::from_millis(1)).err());
        Ok(())
    });
    assert_eq!(caught(), before);
    let _ = program().run_on_dos(|machine| {
        assert_eq!(machine.pause(Duration::from_secs(1)), Ok(()));
        Ok(())
    });
}
