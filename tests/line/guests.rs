//! `glasstty run`, with shell scripts for guests.

use crate::{
    ZORBA,
    common::{Sandbox, eventually, pty::Pty},
    holds, shown_on,
};

/// The last screen of a headless guest. Its silence must not end the run on a busy machine, so the
/// keys are followed by a long wait, which its exit cuts short.
pub fn screen(options: &[&str], script: &str, keys: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("keys", format!("{keys}<Wait 60000>"));
    let headless = ["run", "--headless", "--keys", "keys", "--dump-text", "-"];
    sandbox.run(&[&headless, options, &["--", "sh", "-c", script]].concat()).success()
}

fn in_a_terminal(sandbox: &Sandbox, options: &[&str], script: &str) -> Pty {
    let arguments = [&["run"], options, &["--", "sh", "-c", script]].concat();
    Pty::spawn(sandbox.command(&arguments), 24, 80)
}

/// Shows the next `count` bytes of input in hexadecimal.
fn show_input(prompt: &str, count: usize) -> String {
    format!(
        "stty raw -echo; printf '{prompt}'; dd bs=1 count={count} 2>/dev/null | od -An -tx1 | tr -s ' '"
    )
}

#[test]
fn the_guest_is_told_of_its_terminal() {
    let script = "echo $TERM $(stty size) $LC_ALL";
    assert!(screen(&[], script, "").starts_with("tvi925 24 80 C\n"));
    assert!(screen(&["--emulate", "ansi.sys"], script, "").starts_with("ansi.sys 25 80 C\n"));
    let renamed = ["--emulate", "vt100", "--term", "vt102"];
    assert!(screen(&renamed, script, "").starts_with("vt102 24 80 C\n"));
}

#[test]
fn backspace_erases_and_tabs_line_up_on_any_terminal() {
    for name in ["adm3a", "soroc120", "tvi912"] {
        let script = r#"read word; printf "$word\tb""#;
        let shown = screen(&["--emulate", name], script, "ax<Backspace>\n");
        assert!(shown.starts_with("a\na       b\n"), "{name}:\n{shown}");
    }
    // After a move, only the terminal knows the column.
    let shown = screen(&["--emulate", "tvi912"], r#"printf 'abcdefghijk\033= !\tX'"#, "");
    assert!(shown.starts_with("abcdefghXjk\n"), "{shown}");
}

#[test]
fn backspace_on_a_real_wyse_erases_in_a_virtual_vt100() {
    let sandbox = Sandbox::new();
    let script = r#"echo ready; read word; printf "$word" > heard"#;
    let mut pty = in_a_terminal(&sandbox, &["--patch", "wy50", "--emulate", "vt100"], script);
    eventually(|| "the prompt".into(), || holds(&pty.received(), b"ready").then_some(()));
    pty.send("abx\x08c\r");
    assert!(pty.wait_for_exit().success());
    assert_eq!(sandbox.text("heard"), "abc");
}

#[test]
fn keys_arrive_as_the_model_sends_them() {
    for (name, expected) in [("tvi925", "16 01 40 0d 03 1a"), ("adm31", "0a 01 31 0d 03 1a")] {
        let sandbox = Sandbox::new();
        let pty = in_a_terminal(&sandbox, &["--emulate", name, "--hold"], &show_input("ready", 6));
        pty.wait_for("ready");
        pty.send("\x1b[B\x1bOP\x03\x1a");
        pty.wait_for(expected);
    }
}

#[test]
fn cursor_reports_are_answered() {
    let shown = screen(&[], &show_input(r"ab\033?", 3), "");
    assert!(shown.starts_with("ab 20 22 0d"), "{shown}");
    let shown = screen(&["--emulate", "vt100"], &show_input(r"ab\033[6n", 6), "");
    assert!(shown.starts_with("ab 1b 5b 31 3b 33 52"), "{shown}");
}

#[test]
fn the_guests_status_is_ours() {
    let sandbox = Sandbox::new();
    sandbox.write("keys", "<Wait 60000>");
    for (script, status) in [
        ("exit 7", 7),
        ("kill -9 $$", 137),
        ("exec <&- >&- 2>&-; sleep 0.2; exit 3", 3),
        // The child that is left holding the line ends when we close it.
        ("trap '' HUP; cat <&2 & exit 5", 5),
    ] {
        sandbox.run(&["run", "--headless", "--keys", "keys", "sh", "-c", script]).failure(status);
    }
    let message = sandbox.run(&["run", "--headless", "--", "no-such-program"]).failure(1);
    assert!(
        message.contains("cannot run no-such-program") && message.contains("PATH"),
        "{message}"
    );
}

#[test]
fn a_silent_headless_guest_is_hung_up_on() {
    let sandbox = Sandbox::new();
    sandbox.run(&["run", "--headless", "--", "sleep", "600"]).success();
}

#[test]
fn ctrl_c_interrupts_a_flood_and_not_us() {
    for options in [&[][..], &["--baud", "9600"], &["--patch", "vt100"]] {
        let sandbox = Sandbox::new();
        let script = "trap 'echo interrupted; read line; exit 9' INT; yes flood";
        let mut pty = in_a_terminal(&sandbox, options, script);
        pty.wait_for("flood");
        pty.send("\x03");
        pty.wait_for("interrupted");
        pty.send("\r");
        assert_eq!(pty.wait_for_exit().code(), Some(9));
    }
}

#[test]
fn nothing_of_a_long_output_is_lost() {
    let shown = screen(&[], "seq 100000", "");
    let last: String = (99_978..=100_000).map(|number| format!("{number}\n")).collect();
    assert_eq!(shown, last + "\n");
}

#[test]
fn the_escape_key_leaves_a_guest_that_never_reads() {
    let sandbox = Sandbox::new();
    // Its questions go unread too, in far greater number than the system will hold.
    let script = r#"trap ': > hung-up; exit 1' HUP; stty raw -echo
        yes "$(printf '\033?')" | head -n 100000; echo deaf; while :; do sleep 0.1; done"#;
    let mut pty = in_a_terminal(&sandbox, &[], script);
    pty.wait_for("deaf");
    pty.send("unheard\x1dq");
    assert!(pty.wait_for_exit().success());
    assert_eq!(pty.settings(), pty.settings_before);
    eventually(|| "the hang-up".into(), || sandbox.path("hung-up").exists().then_some(()));
}

#[test]
fn the_escape_key_can_be_sent_and_changed() {
    for (options, keys, expected) in [
        (&["--hold"][..], "\x1d\x1d\x1dx", "1d 1d 78"),
        (&["--hold"], "\x7f\x1d\x7f\n", "08 7f 0a"),
        (&["--hold", "--escape", "^a"], "\x1dq\x01\x01", "1d 71 01"),
    ] {
        let sandbox = Sandbox::new();
        let pty = in_a_terminal(&sandbox, options, &show_input("ready", 3));
        pty.wait_for("ready");
        pty.send(keys);
        pty.wait_for(expected);
    }
}

#[test]
fn a_guest_on_a_patched_pipe_ends_with_its_input() {
    let sandbox = Sandbox::new();
    sandbox.write("keys", "<Wait 60000>");
    let echo = ["run", "--patch", "wy50", "--keys", "keys", "sh", "-c", "read a; echo got $a"];
    let output = sandbox.run_with_input(&echo, b"this\r").0.stdout;
    assert!(shown_on("wy50", &output).starts_with("this\ngot this\n"));
    sandbox.run(&["run", "--patch", "wy50", "--", "yes"]).success();
}

#[test]
fn the_guest_gets_an_entry_for_its_terminal_which_goes_with_the_run() {
    let sandbox = Sandbox::new();
    sandbox.write("My Own.toml", ZORBA);
    sandbox.write("keys", "<Wait 60000>");
    let script = "cp $TERMINFO/m/$TERM entry; printf %s $TERMINFO >folder";
    let run =
        ["run", "--headless", "--keys", "keys", "--emulate", "My Own.toml", "sh", "-c", script];
    assert_eq!(sandbox.run(&run).failure(0), "");
    assert!(!std::path::Path::new(&sandbox.text("folder")).exists());
    let entry = sandbox.read("entry");
    let entry = terminfo_lean::parse::parse(&entry).unwrap();
    assert_eq!(entry.strings["cup"], b"\x1bY%p1%{32}%+%c%p2%{32}%+%c");
    assert_eq!((entry.numbers["cols"], entry.booleans.contains("am")), (80, true));
}

#[test]
fn what_a_shell_sends_to_any_terminal_does_not_show() {
    let script =
        r"printf '\033[?2004h\033]0;title\007\033[01;32mme\033[0m:~$ old\b\b\b\033[K\033[?2004lls'";
    for name in glasstty::hardware::Description::built_in_names() {
        // Only a Hazeltine has no tilde, and only an ADM-3A cannot erase.
        let expected = match name {
            "hz1500" => "me:`$ ls",
            "adm3a" => "me:~$ lsd",
            _ => "me:~$ ls",
        };
        assert_eq!(screen(&["--emulate", name], script, "").trim_end(), expected, "{name}");
    }
    assert!(screen(&["--raw"], script, "").starts_with("?2004h"));
    let mut random = glasstty::Random::new(3);
    for _ in 0..20 {
        let noise = (0..400).map(|_| *random.pick(b"\x1b\x1b[[]?0;hmK~\x11\x07\\a").unwrap());
        glasstty::internals::guests::fuzz_shell_filter(&Vec::from_iter(noise));
    }
}

#[test]
fn the_escape_key_and_a_question_mark_list_the_keys_over_the_screen() {
    let sandbox = Sandbox::new();
    let mut pty = in_a_terminal(&sandbox, &["--hold"], &show_input("ready", 1));
    pty.wait_for("ready");
    pty.send("\x1d?");
    let list = pty.wait_for("closes this list");
    assert!(list.contains("hang up and leave") && !list.contains("break"), "{list}");
    pty.send("xy");
    assert!(!pty.wait_for("ready 79").contains("leave"));
    pty.send(" ");
    assert!(pty.wait_for_exit().success());
}

#[test]
fn raw_output_keeps_a_binary_address_whole() {
    let script = r"printf 'a\tb\nc'";
    assert!(screen(&["--emulate", "adm3a"], script, "").starts_with("a       b\nc\n"));
    assert!(screen(&["--emulate", "adm3a", "--raw"], script, "").starts_with("ab\n  c\n"));
}
