//! The VT100 on each host, and as the patched terminal.

use crate::{common::Sandbox, screen_text};

const BANNER: &str = "\x1b#3Big\r\n\x1b#4Big\r\n\x1b#6\x1b(0lqk\x1b(B\r\nsmall";
const SPACED_OUT: &str = "B i g\n\n┌───┐\nsmall\n";

#[test]
fn enlarged_rows_are_plain_text_in_a_dump_and_spaced_out_on_a_patched_terminal() {
    let sandbox = Sandbox::new();
    sandbox.write("banner", BANNER);
    let show = ["type", "banner", "--emulate", "vt100"];
    assert!(sandbox.screen(&show, "").starts_with("Big\nBig\n┌─┐\nsmall\n"));
    let sent = sandbox.run(&[&show[..], &["--patch", "xterm-color"]].concat()).success();
    assert!(screen_text("xterm-color", sent).starts_with(SPACED_OUT));
}

#[cfg(unix)]
#[test]
fn enlarged_rows_are_spaced_out_on_a_modern_terminal() {
    use crate::common::{eventually, pty::Pty};
    let sandbox = Sandbox::new();
    sandbox.write("banner", format!("{BANNER}\x1b[1;4H"));
    let pty = Pty::spawn(sandbox.command(&["type", "banner", "--emulate", "vt100"]), 24, 80);
    let is_right = |screen: vt100::Screen| {
        let rows: String = screen.rows(0, 80).map(|row| format!("{}\n", row.trim_end())).collect();
        rows.starts_with(SPACED_OUT) && screen.cursor_position() == (0, 6)
    };
    eventually(|| pty.screen().contents(), || is_right(pty.screen()).then_some(()));
}

/// DEC's user guide asks for 60 fill characters after a scroll at 19200 baud, and 90 after an erase.
#[test]
fn a_line_of_known_speed_without_flow_control_gets_fill_characters() {
    let sandbox = Sandbox::new();
    sandbox.write("lines", "one\r\ntwo");
    let sent = |more: &str| {
        let arguments = format!("type lines --emulate vt100 --patch {more}");
        sandbox.run(&arguments.split(' ').collect::<Vec<_>>()).success()
    };
    let filled = sent("vt100 --baud 19200");
    assert!(filled.contains(&format!("\x1b[J{}", "\0".repeat(90))), "{filled:?}");
    assert!(!sent("vt100").contains('\0'));
    assert!(!sent("vt100 --baud 19200 --flow xon").contains('\0'));
    assert!(!sent("xterm-color --baud 19200").contains('\0'));
}

#[cfg(unix)]
#[test]
fn a_port_obeys_xoff_unless_told_otherwise_and_then_scrolls_get_fill() {
    use crate::common::{eventually, pty::open_pair, xvfb::Running};
    use rustix::termios::{InputModes, tcgetattr};
    use std::{
        io::{Read, Write},
        process::Stdio,
    };
    for (flow, obeys_xoff) in [(&[][..], true), (&["--flow", "none"], false)] {
        let (sandbox, (mut far, near, port)) = (Sandbox::new(), open_pair());
        let guest =
            "seq -f 'line %g of many' 23; printf ready; read line; printf scrolled; read line";
        let patch =
            ["run", "--emulate", "vt100", "--patch", "vt100", "--baud", "19200", "--line", &port];
        let mut command = sandbox.command(&[&patch, flow, &["--", "sh", "-c", guest]].concat());
        let _run = Running(command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap());
        let mut received = Vec::new();
        for awaited in ["ready", "scrolled"] {
            eventually(
                || awaited.into(),
                || {
                    // It ends with "would block", having kept what there was.
                    let _ = far.read_to_end(&mut received);
                    screen_text("vt100", &received).contains(awaited).then_some(())
                },
            );
            assert_eq!(
                tcgetattr(&near).unwrap().input_modes.contains(InputModes::IXON),
                obeys_xoff
            );
            far.write_all(b"\r").unwrap();
        }
        let scroll_with_fill = format!("\n{}", "\0".repeat(60));
        assert_eq!(String::from_utf8_lossy(&received).contains(&scroll_with_fill), !obeys_xoff);
    }
}

#[cfg(unix)]
#[test]
fn a_modern_terminal_is_asked_for_its_keypad_and_given_it_back() {
    use crate::common::{eventually, pty::Pty};
    let (sandbox, guest) = (
        Sandbox::new(),
        r"stty raw -echo; printf '\033='; head -c 4 | cat -v; printf ' done'; read line",
    );
    let run = sandbox.command(&["run", "--emulate", "vt100", "--", "sh", "-c", guest]);
    let mut pty = Pty::spawn(run, 24, 80);
    eventually(|| "the keypad's mode".into(), || pty.screen().application_keypad().then_some(()));
    pty.send("\x1bOu5");
    let is_shown = || pty.screen().contents().contains("^[Ou5 done").then_some(());
    eventually(|| pty.screen().contents(), is_shown);
    pty.send("\n");
    pty.wait_for_exit();
    assert!(!pty.screen().application_keypad());
}
