//! Block mode, the terminal's own keys and its status line, with a guest that shows a form.

use crate::{
    common::{Sandbox, pty::Pty},
    guests::screen,
};

/// Shows a form in block mode, and then the first bytes that it is sent.
fn form(more_codes: &str, count: usize) -> String {
    format!(
        r"stty raw -echo; printf '\033*\033)Name:\033(\033= /\033)Town:\033(\033&\036\033B{more_codes}'
          got=$(dd bs=1 count={count} 2>/dev/null | tr '\034\037\r\001\033' '|/$^E')
          printf '\033C\033\047\033=%% got %s.' $got"
    )
}

fn last_line(screen: &str) -> &str {
    screen.trim_end().lines().last().unwrap_or_default()
}

#[test]
fn a_form_is_edited_on_the_screen_and_sent_by_the_send_key() {
    let keys = "Anx<Left>ne<Home><Del>A<Ins>n<Right><Right><Ctrl-]>e<Tab>Leeds<Ctrl-]><Enter>";
    for terminal in ["adm31", "tvi925", "wy60"] {
        let shown = screen(&["--emulate", terminal], &form("", 12), keys);
        assert!(shown.starts_with("Name:Anne      Town:Leeds\n"), "{terminal}:\n{shown}");
        assert_eq!(last_line(&shown), "got |Anne|Leeds$.", "{terminal}");
    }
}

#[test]
fn a_guest_can_ask_for_the_screen_only_during_a_form() {
    let asks_after_a_key = form("", 3) + r"; printf '\033=!  ok\0334'; dd bs=1 count=3 2>/dev/null";
    let shown = screen(&[], &asks_after_a_key, "Ann<F1>");
    assert!(shown.contains("got ^@$.") && shown.contains(" ok ok"), "{shown}");

    // What a file would do to a shell that showed it.
    let sandbox = Sandbox::new();
    let script = r#"stty -echo; printf 'rm\033B\0334\033C\033?'; read line; echo " read $line.""#;
    let run = |options: &[&str]| {
        sandbox.write("keys", "<Wait 60000>");
        let headless = ["run", "--headless", "--keys", "keys", "--dump-text", "shown"];
        let said = sandbox.run(&[&headless, options, &["sh", "-c", script]].concat()).failure(0);
        (sandbox.text("shown"), said)
    };
    let (shown, said) = run(&[]);
    assert!(shown.starts_with("rm read \".") && said.contains("--allow-send"), "{shown}{said}");
    let (shown, said) = run(&["--allow-send"]);
    assert!(shown.starts_with("rm read rm.") && said.is_empty(), "{shown}{said}");
}

#[test]
fn half_duplex_local_editing_and_programmed_keys_go_their_own_ways() {
    for (terminal, codes, keys, typed, sent) in [
        ("tvi925", r"\033DH", "ab", "ab", "ab"),
        ("tvi925", r"\033C\033k", "<Right>a<Ctrl-]>h<Right>b", "  b", "ab"),
        ("tvi925", r"\033C", "<Ctrl-]>i", "", "EE"),
        ("adm31", "", "a<Ctrl-]>kbc", "a", "bc"),
        ("tvi950", r"\033|12here\031\033|23ab\031", "<F1><F2>", "hereab", "ab"),
    ] {
        let shown = screen(&["--emulate", terminal], &form(codes, 2), keys);
        assert!(shown.starts_with(&format!("Name:{typed:10}Town:")), "{keys}:\n{shown}");
        assert_eq!(last_line(&shown), format!("got {sent}."), "{keys}");
    }
}

#[test]
fn a_modern_terminal_with_room_shows_the_status_line_and_lists_the_terminals_keys() {
    let sandbox = Sandbox::new();
    let arguments = ["run", "--baud", "19200", "--hold", "sh", "-c", &form("", 5)];
    let pty = Pty::spawn(sandbox.command(&arguments), 25, 80);
    pty.wait_for("BLK   19200");
    pty.send("Ann");
    assert!(last_line(&pty.wait_for("1- 1-  9")).contains("PROT"));
    pty.send("\x1d?");
    pty.wait_for("SEND the page");
    pty.send("\r");
    pty.wait_for("got |Ann$.");
    pty.wait_for("FDX");
}
