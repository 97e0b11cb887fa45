//! The modern-terminal host on a real pty.

use crate::common::{BINARY, Sandbox, eventually, pty::Pty, tmux::Tmux};
use rustix::process::Signal;
use std::fs;

const READY: &str = "Find the four hidden pegs";

fn master(sandbox: &Sandbox, rows: u16, columns: u16) -> Pty {
    Pty::spawn(sandbox.command(&["master", "--seed", "7", "--dump-text", "last"]), rows, columns)
}

#[track_caller]
fn assert_given_back(pty: &Pty) {
    let screen = pty.screen();
    assert!(!screen.alternate_screen() && !screen.hide_cursor());
    assert_eq!(screen.bgcolor(), vt100::Color::Default);
    assert_eq!(pty.settings(), pty.settings_before);
}

#[cfg(target_os = "linux")]
fn status(pty: &Pty, field: &str) -> String {
    let status = fs::read_to_string(format!("/proc/{}/status", pty.process.0.id())).unwrap();
    status.lines().find_map(|line| line.strip_prefix(field)).unwrap().trim().into()
}

#[test]
fn every_ending_gives_the_terminal_back_and_keeps_the_dump() {
    let endings: [fn(&Pty); 5] = [
        |pty| {
            pty.send("\x1b");
            pty.wait_for("Give up this game?");
            pty.send("yn");
        },
        |pty| pty.send("\x03"),
        |pty| pty.signal(Signal::TERM),
        |pty| pty.signal(Signal::HUP),
        |pty| pty.signal(Signal::INT),
    ];
    for end in endings {
        let sandbox = Sandbox::new();
        let mut pty = master(&sandbox, 24, 80);
        pty.wait_for(READY);
        assert_ne!(pty.settings(), pty.settings_before);
        end(&pty);
        assert!(pty.wait_for_exit().success());
        assert_given_back(&pty);
        assert!(sandbox.text("last").contains("M A S T E R"));
    }
}

#[test]
fn a_terminal_that_closes_ends_the_run() {
    let sandbox = Sandbox::new();
    let mut pty = master(&sandbox, 24, 80);
    pty.wait_for(READY);
    pty.hang_up();
    assert!(pty.wait_for_exit().success());
    assert!(sandbox.text("last").contains(READY));
}

#[cfg(target_os = "linux")]
#[test]
fn suspension_lends_the_terminal_out_and_repaints_after() {
    let sandbox = Sandbox::new();
    let pty = master(&sandbox, 24, 80);
    let before = pty.wait_for(READY);
    pty.signal(Signal::TSTP);
    eventually(|| "it to stop".into(), || status(&pty, "State:").starts_with('T').then_some(()));
    eventually(
        || "the ordinary screen".into(),
        || (!pty.screen().alternate_screen()).then_some(()),
    );
    assert_given_back(&pty);
    pty.signal(Signal::CONT);
    assert_eq!(pty.wait_for(READY), before);
    assert_ne!(pty.settings(), pty.settings_before);
}

#[cfg(target_os = "linux")]
#[test]
fn an_idle_prompt_never_wakes() {
    let sandbox = Sandbox::new();
    let pty = master(&sandbox, 24, 80);
    pty.wait_for(READY);
    pty.process.wait_until_blocked();
    // The system call's number and then its arguments, of which `ppoll` has its time limit third.
    let call = fs::read_to_string(format!("/proc/{}/syscall", pty.process.0.id())).unwrap();
    let call = Vec::from_iter(call.split(' '));
    assert_eq!((call[0], call[3]), (&*libc::SYS_ppoll.to_string(), "0x0"));
}

#[test]
fn a_panic_is_reported_on_the_ordinary_screen() {
    const AS_CHILD: &str = "GLASSTTY_TEST_PANICS";
    if std::env::var_os(AS_CHILD).is_some() {
        glasstty::Program::new("doomed").arguments(["--record-keys", "keys"]).run_on_dos(
            |machine| {
                machine.print("\x1b[44m\x1b[2JReady")?;
                panic!("the key was {}", machine.key()?);
            },
        );
    }
    let sandbox = Sandbox::new();
    let mut command = sandbox.program(std::env::current_exe().unwrap());
    command
        .args(["a_panic_is_reported", "--nocapture"])
        .env(AS_CHILD, "1")
        .env_remove("RUST_BACKTRACE");
    let mut pty = Pty::spawn(command, 30, 80);
    pty.wait_for("Ready");
    pty.send("x");
    assert!(!pty.wait_for_exit().success());
    pty.wait_for("the key was x");
    assert_given_back(&pty);
    assert!(sandbox.text("keys").ends_with(">x"));
}

#[test]
fn an_error_is_reported_on_the_ordinary_screen() {
    let sandbox = Sandbox::new();
    sandbox.write("letter", "Dear Sir");
    let mut pty = Pty::spawn(sandbox.command(&["rogue", "letter"]), 24, 80);
    assert_eq!(pty.wait_for_exit().code(), Some(1));
    pty.wait_for("letter is not");
    assert!(pty.received().starts_with(b"\x1b[?1049h"), "the terminal was never taken");
    assert_given_back(&pty);
}

#[test]
fn an_arrow_split_across_reads_is_still_an_arrow() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::spawn(sandbox.command(&["master", "--record-keys", "keys"]), 24, 80);
    pty.wait_for(READY);
    // The peg shows that the first read is over.
    pty.send("r\x1b[");
    pty.wait_for("█R█");
    pty.send("A\x03");
    pty.wait_for_exit();
    assert!(sandbox.text("keys").contains("<Up>"));
}

#[test]
fn a_small_terminal_is_asked_for_room_and_a_large_one_is_centred() {
    let sandbox = Sandbox::new();
    let mut pty = master(&sandbox, 20, 60);
    pty.wait_for("this needs 80x24");
    pty.resize(35, 100);
    let screen = pty.wait_for(READY);
    let title = screen.lines().position(|line| line.contains("M A S T E R")).unwrap();
    assert_eq!((title, screen.lines().nth(title).unwrap().find('╔')), (5 + 1, Some(10 + 2)));
}

#[test]
fn without_utf8_or_colour_only_plain_ascii_is_sent() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&["master"]);
    command.env("LC_ALL", "C").env("NO_COLOR", "1");
    let pty = Pty::spawn(command, 24, 80);
    assert!(pty.wait_for(READY).contains("======  M A S T E R  ======"));
    let sent = pty.received();
    assert!(sent.is_ascii() && !String::from_utf8_lossy(&sent).contains("8;5;"));
}

#[test]
#[ignore = "needs tmux"]
fn ctrl_z_and_fg_work_in_a_shell() {
    let sandbox = Sandbox::new();
    let tmux = Tmux::shell(&sandbox, "PS1='prompt> ' exec bash --norc --noprofile");
    tmux.wait_for("prompt>");
    tmux.text(&format!("'{BINARY}' master\n"));
    tmux.wait_for(READY);
    tmux.keys(&["r", "C-z"]);
    assert!(!tmux.wait_for("Stopped").contains(READY));
    tmux.text("fg\n");
    tmux.wait_for("█R█");
    tmux.keys(&["C-z"]);
    tmux.wait_for("Stopped");
    tmux.text("kill %1; wait %1; echo \"gone $((6 * 7))\"\n");
    tmux.wait_for("gone 42");
}

#[test]
#[ignore = "needs tmux"]
fn a_piped_stream_leaves_the_keyboard_working() {
    let sandbox = Sandbox::new();
    let tmux = Tmux::shell(
        &sandbox,
        &format!("seq 100 | sed 's/$/\\r/' | '{BINARY}' type -; echo \"exit $?\"; read -r _"),
    );
    assert!(tmux.wait_for("100").starts_with("78\n"));
    tmux.keys(&["Home"]);
    tmux.wait_until("the top", |screen| screen.starts_with("1\n2\n"));
    tmux.text("q");
    tmux.wait_for("exit 0");
}
