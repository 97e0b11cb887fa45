//! A pseudo-terminal pair in place of a serial cable. The test holds the far end.

use crate::{
    common::{Sandbox, eventually, pty::open_pair, xvfb::Running},
    holds, shown_on,
};
use rustix::{
    process::Signal,
    termios::{self, ControlModes, InputModes, Termios},
};
use std::{
    fs::File,
    io::{Read, Write},
    process::Stdio,
};

struct Cable {
    far: File,
    near: File,
    port: String,
    received: Vec<u8>,
}

impl Cable {
    fn new() -> Self {
        let (far, near, port) = open_pair();
        Self { far, near, port, received: Vec::new() }
    }

    fn settings(&self) -> Termios {
        termios::tcgetattr(&self.near).unwrap()
    }

    fn send(&mut self, bytes: &[u8]) {
        self.far.write_all(bytes).unwrap();
    }

    fn wait_until(&mut self, what: &str, ready: impl Fn(&[u8]) -> bool) {
        eventually(
            || what.into(),
            || {
                // It ends with "would block", having kept what there was.
                let _ = self.far.read_to_end(&mut self.received);
                ready(&self.received).then_some(())
            },
        );
    }

    fn wait_for(&mut self, terminal: &str, text: &str) {
        self.wait_until(text, |bytes| shown_on(terminal, bytes).contains(text));
    }
}

fn start(sandbox: &Sandbox, arguments: &str) -> Running {
    let mut command = sandbox.command(&arguments.split(' ').collect::<Vec<_>>());
    Running(command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap())
}

#[test]
fn a_game_plays_on_the_port_and_its_settings_are_put_back() {
    let (sandbox, mut cable) = (Sandbox::new(), Cable::new());
    let before = format!("{:?}", cable.settings());
    let line = format!("--line {} --baud 19200 --format 8N2 --flow rts", cable.port);
    let mut game =
        start(&sandbox, &format!("master --seed 1 --patch wy60 {line} --dump-text last"));
    cable.wait_for("wy60", "M A S T E R");
    assert_eq!(cable.settings().output_speed(), 19200);
    let modes = ControlModes::CSTOPB | ControlModes::CRTSCTS | ControlModes::CLOCAL;
    assert!(cable.settings().control_modes.contains(modes));

    let refused = sandbox.run(&["connect", &cable.port, "--headless"]).failure(1);
    assert!(refused.contains("it is in use"), "{refused}");

    // Esc starts some of this terminal's keys, so only the wait after it makes it Esc.
    cable.send(b"\x1b");
    cable.wait_for("wy60", "Give up this game?");
    cable.send(b"yn");
    assert!(game.wait().success());
    assert_eq!(format!("{:?}", cable.settings()), before);
}

#[test]
fn parity_is_no_part_of_a_key_and_a_pulled_cable_hangs_up() {
    let (sandbox, mut cable) = (Sandbox::new(), Cable::new());
    let arguments = format!("terminal test --patch ansi.sys --format 7E1 --line {}", cable.port);
    let mut card = start(&sandbox, &arguments);
    cable.wait_for("ansi.sys", "Space: next");
    cable.send(b"\xa0\xa0\xa0\xe1b");
    cable.wait_for("ansi.sys", "a b");
    drop(cable);
    assert!(card.wait().success());
}

#[test]
fn a_line_stopped_by_xoff_does_not_defeat_a_signal() {
    let (sandbox, mut cable) = (Sandbox::new(), Cable::new());
    let script = "echo ready; read line; echo $line; : > heard; sleep 600";
    sandbox.write("guest", script);
    let line = format!("--line {} --flow xon", cable.port);
    let mut run =
        start(&sandbox, &format!("run --patch vt100 {line} --dump-text last -- sh guest"));
    cable.wait_for("vt100", "ready");
    assert!(cable.settings().input_modes.contains(InputModes::IXON));

    cable.send(b"\x13stopped\r");
    eventually(
        || "the keys to get through".into(),
        || sandbox.path("heard").exists().then_some(()),
    );
    run.signal(Signal::TERM);
    assert!(run.wait().success());
    assert!(sandbox.text("last").starts_with("ready\n"));
    cable.wait_until("nothing more", |bytes| !holds(bytes, b"stopped"));
}

#[test]
fn a_slow_line_skips_frames_and_ends_on_the_last() {
    let (sandbox, mut cable) = (Sandbox::new(), Cable::new());
    // A frame is 240 letters: a second of this line.
    let frames = "for letter in a b c d e f g h i j k l m n o p q r s t u v w x y z; do
        printf '\\033[H%240s' '' | tr ' ' $letter; sleep 0.02; done";
    sandbox.write("guest", frames);
    let line = format!("--line {} --baud 2400", cable.port);
    let mut run = start(&sandbox, &format!("run --emulate vt100 --patch adm3a {line} -- sh guest"));
    cable.wait_for("adm3a", &format!("{}\n", "z".repeat(80)).repeat(3));
    assert!(run.wait().success());
    assert!(cable.received.len() < 26 * 240 * 3 / 4, "{} bytes", cable.received.len());
}

#[test]
fn connect_is_the_terminal_of_the_computer_on_the_port() {
    let (sandbox, mut cable) = (Sandbox::new(), Cable::new());
    let arguments = format!("connect {} --patch vt100 --baud 38400 --dump-text last", cable.port);
    let mut terminal = start(&sandbox, &arguments);
    let mut keyboard = terminal.0.stdin.take().unwrap();
    keyboard.write_all(b"dir\r\x03\x1b[A").unwrap();
    cable.wait_until("the keys, as a TeleVideo sends them", |bytes| bytes == b"dir\r\x03\x0b");

    cable.send(b"\x1a\x1b=\"$A>\x1b?");
    cable.wait_until("the cursor report", |bytes| bytes.ends_with(b"\"&\r"));
    keyboard.write_all(b"\x1dq").unwrap();
    assert!(terminal.wait().success());
    assert!(sandbox.text("last").starts_with("\n\n    A>\n"));
}

#[test]
fn connect_takes_the_ports_speed_from_the_settings() {
    let (sandbox, mut cable) = (Sandbox::new(), Cable::new());
    sandbox.write("home/config.toml", "baud = 2400");
    let mut terminal = start(&sandbox, &format!("connect {} --patch vt100", cable.port));
    terminal.0.stdin.as_mut().unwrap().write_all(b"x").unwrap();
    cable.wait_until("the key", |bytes| bytes == b"x");
    assert_eq!(cable.settings().output_speed(), 2400);
}

#[test]
fn a_wrong_port_or_setting_names_the_remedy() {
    let sandbox = Sandbox::new();
    sandbox.write("plain", "kept");
    for (port, expected) in [("ttyNONE", "no such port"), ("plain", "not a serial port")] {
        for command in [&["connect", "--headless"][..], &["master", "--patch", "adm3a", "--line"]] {
            let message = sandbox.run(&[command, &[port]].concat()).failure(1);
            assert!(message.contains(expected) && message.contains("adapter"), "{message}");
        }
    }
    assert_eq!(sandbox.text("plain"), "kept");
    let message = sandbox.run(&["connect", "plain", "--format", "9X1"]).failure(2);
    assert!(message.contains("8N1 or 7E1"), "{message}");
}
