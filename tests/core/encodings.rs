//! Files that people edit, saved in an encoding other than UTF-8.

use crate::common::Sandbox;

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn invalid_bytes_are_refused_with_their_file_and_line() {
    for (file, bytes, command) in [
        ("a.keys", &b"b\n\xe9"[..], "master --headless --keys a.keys"),
        ("a.toml", b"base = 'adm31'\nname = '#\xe9'", "terminal check a.toml"),
        ("home/config.toml", b"# \xe9\nfont = '\xe9.psf'", "master --headless"),
        ("a.csv", b"# \xe9\nPlace,K\xf6ln", "wf --puzzles a.csv --list"),
        ("a.dat", b"1\n1\tK\xd6LN\n-1\n0\n", "adventure --headless --data a.dat"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(file, bytes);
        let message = sandbox.run(&words(command)).failure(1);
        let name = file.trim_start_matches("home/");
        let expected = format!("{name}, line 2: this is not UTF-8 text; save the file again");
        assert!(message.contains(&expected), "{message}");
        assert_eq!(sandbox.read(file), bytes);
    }
}

#[test]
fn a_comment_may_hold_any_bytes() {
    for (file, bytes, command) in [
        ("a.toml", &b"# \xe9\nbase = 'adm31' # \xe9"[..], "terminal check a.toml"),
        ("home/config.toml", b"# \xe9\ncrt = true # \xe9", "master --headless"),
        ("a.csv", b"# \xe9\nPlace,Ulm", "wf --puzzles a.csv --list"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(file, bytes);
        sandbox.run(&words(command)).success();
    }
}

#[test]
fn d_day_sets_its_settings_aside_unless_the_invalid_bytes_are_in_comments() {
    let sandbox = Sandbox::new();
    sandbox.write("DDAY.DAT", b"; \xe9 = \xe9\nhot edit = Y ; \xe9");
    assert!(!sandbox.screen(&["dday"], "").contains("UTF-8"));
    let invalid = b"; \xe9\ndrive D = K\xf6ln";
    sandbox.write("DDAY.DAT", invalid);
    let screen = sandbox.screen(&["dday"], "");
    assert!(screen.contains("DDAY.DAT, line 2: this is not UTF-8"), "{screen}");
    assert_eq!(sandbox.read("DDAY.BAD"), invalid);
}

#[test]
fn a_puzzle_list_is_read_in_the_encoding_that_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", b"Place,K\xf6ln");
    let run = |line| sandbox.run(&words(line));
    assert_eq!(run("wf --puzzles a.csv --list --encoding latin1").success(), "PLACE\tKÖLN\n");
    assert!(
        run("wf --puzzles a.csv --list --encoding klingon").failure(2).contains("windows-1252")
    );
    run("wf --puzzles a.csv --pack WF.DAT --encoding windows-1252").success();
    assert!(run("wf --puzzles WF.DAT --list --encoding cp437").failure(2).contains("leave out"));
}
