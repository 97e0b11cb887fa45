//! Bracketed paste in a modern terminal.

use crate::common::{Sandbox, eventually, pty::Pty};
use rustix::process::Signal;

fn wait_for_bracketing(pty: &Pty, is_on: bool) {
    let is_so = || (pty.screen().bracketed_paste() == is_on).then_some(());
    eventually(|| format!("bracketed paste to be {is_on}"), is_so);
}

#[test]
fn a_paste_into_rogue_does_not_run_as_commands() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::spawn(sandbox.command(&["rogue", "--record-keys", "typed"]), 24, 80);
    pty.wait_for("Hit any key");
    pty.send(" ");
    pty.wait_for("Level: 1");
    pty.paste("hello please save quit");
    pty.wait_for("Each key is a command here");
    pty.send("n\x03");
    assert!(pty.wait_for_exit().success());
    assert_eq!(sandbox.text("typed").matches("<At ").count(), 2, "only the space and Ctrl-C");
    assert!(!pty.screen().bracketed_paste());
}

#[test]
fn bracketing_is_off_while_the_run_is_suspended() {
    let sandbox = Sandbox::new();
    // MASTER turns the mouse on, which changes what is sent on leaving.
    let pty = Pty::spawn(sandbox.command(&["master"]), 24, 80);
    pty.wait_for("hidden pegs");
    assert!(pty.screen().bracketed_paste());
    pty.signal(Signal::TSTP);
    wait_for_bracketing(&pty, false);
    let id = rustix::process::Pid::from_child(&pty.process.0);
    rustix::process::waitpid(Some(id), rustix::process::WaitOptions::UNTRACED).unwrap();
    pty.signal(Signal::CONT);
    wait_for_bracketing(&pty, true);
}

#[test]
fn a_guest_gets_the_tabs_of_a_paste() {
    let sandbox = Sandbox::new();
    let guest = "echo ready; head -n 1 | tr '\\t' T; read end";
    let pty = Pty::spawn(sandbox.command(&["run", "--", "sh", "-c", guest]), 24, 80);
    pty.wait_for("ready");
    pty.paste("a\tb\n");
    pty.wait_for("aTb");
}
