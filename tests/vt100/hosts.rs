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
