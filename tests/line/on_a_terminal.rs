//! `--patch` on the terminal that the user has logged in on.

use crate::{
    common::{BINARY, Sandbox, eventually, pty::Pty, tmux::Tmux},
    holds, shown_on,
};
use rustix::process::Signal;

const READY: &str = "M A S T E R";

fn master(sandbox: &Sandbox) -> Pty {
    let pty = Pty::spawn(sandbox.command(&["master", "--patch", "vt100"]), 24, 80);
    pty.wait_for(READY);
    pty
}

#[test]
fn no_byte_is_translated() {
    // With no offset, row 10 is a line feed and column 9 a tab.
    const PATCH: &str = "name = 'Bare'\nclear = '^Z'\nmove = '^P{row}{col}'";
    let sandbox = Sandbox::new();
    sandbox.write("bare.toml", PATCH);
    sandbox.write("stream", "\x1b[11;10Hhere\x1b[14;14H");
    let mut pty = Pty::spawn(sandbox.command(&["type", "stream", "--patch", "bare.toml"]), 24, 80);
    eventually(
        || format!("the raw bytes in {:?}", pty.received()),
        || holds(&pty.received(), b"\x10\n\there\x10\r\r").then_some(()),
    );
    pty.send("q");
    assert!(pty.wait_for_exit().success());
    assert_eq!(shown_on(PATCH, &pty.received()).lines().nth(10), Some("         here"));
}

#[test]
fn every_ending_gives_the_terminal_back_with_its_picture() {
    let endings: [fn(&Pty); 4] = [
        |pty| {
            pty.send("\x1b");
            pty.wait_for("Give up this game?");
            pty.send("yn");
        },
        |pty| pty.send("\x03"),
        |pty| pty.signal(Signal::TERM),
        |pty| pty.signal(Signal::HUP),
    ];
    for end in endings {
        let sandbox = Sandbox::new();
        let mut pty = master(&sandbox);
        assert_ne!(pty.settings(), pty.settings_before);
        end(&pty);
        assert!(pty.wait_for_exit().success());
        assert_eq!(pty.settings(), pty.settings_before);
        assert!(pty.screen().contents().lines().nth(1).unwrap().contains(READY));
    }
}

#[test]
fn a_terminal_that_closes_ends_the_run() {
    let sandbox = Sandbox::new();
    let mut pty = master(&sandbox);
    pty.hang_up();
    assert!(pty.wait_for_exit().success());
}

#[test]
fn a_second_ctrl_c_leaves_a_stopped_line() {
    let sandbox = Sandbox::new();
    let mut pty = master(&sandbox);
    pty.send("\x13b\x03\x03");
    assert!(pty.wait_for_exit().success());
    assert_eq!(pty.settings(), pty.settings_before);
}

#[test]
fn xoff_holds_the_picture_but_not_a_signal() {
    let sandbox = Sandbox::new();
    let guest = "echo ready; read line; : > heard; sleep 600";
    let command = sandbox.command(&["run", "--patch", "vt100", "--", "sh", "-c", guest]);
    let mut pty = Pty::spawn(command, 24, 80);
    pty.wait_for("ready");
    pty.send("\x13stopped\r");
    eventually(
        || "the keys to get through".into(),
        || sandbox.path("heard").exists().then_some(()),
    );
    assert!(!holds(&pty.received(), b"stopped"));
    pty.signal(Signal::TERM);
    assert!(pty.wait_for_exit().success());
    assert_eq!(pty.settings(), pty.settings_before);
}

#[cfg(target_os = "linux")]
#[test]
fn suspension_lends_the_terminal_out_and_repaints_after() {
    let sandbox = Sandbox::new();
    let pty = master(&sandbox);
    pty.signal(Signal::TSTP);
    let status =
        || std::fs::read_to_string(format!("/proc/{}/status", pty.process.0.id())).unwrap();
    eventually(|| "it to stop".into(), || status().contains("State:\tT").then_some(()));
    assert_eq!(pty.settings(), pty.settings_before);

    let before = pty.received().len();
    pty.signal(Signal::CONT);
    let repainted = || shown_on("vt100", &pty.received()[before..]).contains(READY);
    eventually(|| "a whole new picture".into(), || repainted().then_some(()));
    assert_ne!(pty.settings(), pty.settings_before);
}

#[test]
#[ignore = "needs tmux and bash"]
fn ctrl_z_and_fg_work_in_a_shell() {
    let sandbox = Sandbox::new();
    let tmux = Tmux::shell(&sandbox, "PS1='ready> ' bash --norc");
    tmux.wait_for("ready>");
    tmux.text(&format!("'{BINARY}' master --patch vt100\n"));
    tmux.wait_for(READY);
    tmux.keys(&["C-z"]);
    tmux.wait_for("Stopped");
    tmux.text("clear; echo lent-$((6 * 7))\n");
    tmux.wait_for("lent-42");
    tmux.text("fg\n");
    assert!(!tmux.wait_for(READY).contains("lent"));
}
