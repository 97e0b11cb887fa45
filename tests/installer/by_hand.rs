//! What `check` and `apply` say of a description that was copied from a handbook or from terminfo.

use crate::common::Sandbox;

const SPACED: &str =
    "name = 'Zorba'\nclear = '\\EE'\nmove = '\\E Y {row+32} {col+32}'  # as printed\n";

fn check(lines: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("patch.toml", format!("base = 'adm3a'\n{lines}\n"));
    sandbox.run(&["terminal", "check", "patch.toml"]).failure(1)
}

#[test]
fn check_and_apply_stop_at_a_handbooks_spaces_and_the_file_still_loads() {
    let sandbox = Sandbox::new();
    sandbox.write("zorba.toml", SPACED);
    let mut program = b"\xc3\x00\x03\xc3\x06\x00\xc3\x09\x00\xc3\x0c\x00\xc3".to_vec();
    program.resize(1024, 0);
    sandbox.write("ROGUE.COM", program);
    let apply = ["terminal", "apply", "zorba.toml", "ROGUE.COM", "--output", "NEW.COM"];
    for command in [&["terminal", "check", "zorba.toml"][..], &apply] {
        let message = sandbox.run(command).failure(1);
        let both_ways = "\n    move = '\\EY{row+32}{col+32}'\nor  move = '\\E\\x20Y\\x20{row+32}\\x20{col+32}'\n";
        assert!(message.contains("line 3") && message.ends_with(both_ways), "{message}");
    }
    assert!(!sandbox.path("NEW.COM").exists());
    sandbox.run(&["terminal", "export", "zorba.toml"]).success();

    sandbox.write("zorba.toml", SPACED.replace("E Y {row+32} ", r"E\x20Y{ row + 32 }"));
    sandbox.run(&["terminal", "check", "zorba.toml"]).success();
    sandbox.run(&apply).success();
}

#[test]
fn a_handbooks_spelling_gets_the_corrected_line() {
    for (written, corrected) in [
        ("clear_eol = 'ESC K'", r"clear_eol = '\EK'"),
        ("clear_eol = '27,75'", r"clear_eol = '\EK'"),
        ("clear_eol = \"1B 4B\"", r"clear_eol = '\EK'"),
        ("clear_eol = ESC K   # no quotes", r"clear_eol = '\EK'"),
        ("clear_eol = ['^X', 'CTRL-W']", "clear_eol = ['^X', '^W']"),
        ("move = 'ESC Y r c'", r"move = '\EY{row+32}{col+32}'"),
        (r"move = '\E [ Pl ; Pc H'", r"move = '\E[{row+1:d};{col+1:d}H'"),
        ("[keys]\nup = 'ESC A'", r"up = '\EA'"),
        ("[keys]\nup = '\\E A'", r"up = '\EA'"),
    ] {
        let message = check(written);
        assert!(message.contains(&format!("\n    {corrected}\n")), "{written}: {message}");
    }
}

#[test]
fn a_name_from_terminfo_gets_the_right_key() {
    for (written, key) in [
        ("clear_screen = '^Z'", "write `clear`"),
        ("cup = '^Z'", "write `move`"),
        ("el = '^X'", "write `clear_eol`"),
        ("lines = 25", "write `rows`"),
        ("kcuu1 = '^K'", "write `up` under [keys]"),
        ("[keys]\nkey_f3 = '^A'", "write `f3` under [keys]"),
    ] {
        let message = check(written);
        assert!(message.contains(key), "{written}: {message}");
    }
}
