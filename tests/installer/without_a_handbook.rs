//! The search by trial, on every built-in terminal and on the models of terminfo's entries.

use crate::{Installed, run, terminal, user::User};
use glasstty::{
    hardware::{AdapterKind, Description, Key},
    internals::installer::imported_80x24,
};
use std::{collections::BTreeSet, process::Command};

const MOST_QUESTIONS: usize = 12;
const MEDIAN_QUESTIONS: usize = 6;

/// How many questions clear and move took, if the patch is right.
fn questions_for(terminal: &Description) -> Result<usize, String> {
    let mut installed = run(terminal, User::default());
    installed.check_rogue().map_err(|why| format!("{why}\n{:?}", installed.asked))?;
    match installed.search_questions() {
        count @ ..=MOST_QUESTIONS => Ok(count),
        count => Err(format!("it took {count} questions\n{:?}", installed.asked)),
    }
}

fn check_and_print(mut counts: Vec<usize>) {
    counts.sort();
    let (median, most) = (counts[counts.len() / 2], counts[counts.len() - 1]);
    println!("{} right, in a median of {median} questions and at most {most}", counts.len());
    assert!(median <= MEDIAN_QUESTIONS);
}

fn built_ins() -> impl Iterator<Item = (&'static str, Description)> {
    let all = Description::built_in_names().map(|name| (name, terminal(name)));
    all.filter(|(_, terminal)| terminal.columns() == 80)
}

#[test]
fn every_built_in_terminal_of_80_columns_is_found() {
    let count =
        |(name, terminal)| questions_for(&terminal).unwrap_or_else(|why| panic!("{name}: {why}"));
    check_and_print(built_ins().map(count).collect());
}

#[test]
fn other_families_and_mixtures_that_none_lists_are_found() {
    for codes in [
        r"move = '\E&a{col:d}c{row:d}Y'|clear = '\EH\EJ'|home = '\EH'",
        r"move = '^P{col}{row}'|clear = '^L'|home = '^H'|left = '^Y'",
        r"move = '\EX{row+32}\EY{col+32}'|clear = '\EK'",
        r"move = '\E={row+32}{col+32}'|clear = '^L'",
        r"move = '\E={row+32}{col+32}'|clear = '\E*0'|home = '^^'",
        r"move = '\E={row+32}{col+32}'|clear = '^Z'",
        r"move = '\E[{row:d};{col:d}H'|clear = '\E[2J\E[H'",
        r"move = '\EY{row+31}{col+31}'|clear = '\EE'|home = '\EH'",
    ] {
        let found = questions_for(&terminal(&codes.replace('|', "\n")));
        found.unwrap_or_else(|why| panic!("{codes}: {why}"));
    }
}

/// With `GLASSTTY_EVERY_ENTRY=1` and `--nocapture` it gives the figures in docs/patching.md.
#[test]
#[ignore = "needs toe and ncurses-term"]
fn nine_in_ten_terminfo_entries_are_found() {
    let listing =
        String::from_utf8(Command::new("toe").arg("-a").output().unwrap().stdout).unwrap();
    let names =
        BTreeSet::from_iter(listing.lines().filter_map(|line| line.split_whitespace().next()));
    let step = if std::env::var_os("GLASSTTY_EVERY_ENTRY").is_some() { 1 } else { 16 };
    let (mut counts, mut entries) = (Vec::new(), 0);
    for name in names.into_iter().step_by(step) {
        let Some(terminal) = imported_80x24(name) else { continue };
        entries += 1;
        match questions_for(&terminal) {
            Ok(count) => counts.push(count),
            Err(why) => println!("missed {name}: {why}"),
        }
    }
    println!("{entries} entries");
    assert!(entries > 30 && counts.len() * 10 >= entries * 9);
    check_and_print(counts);
}

#[test]
fn no_keyboard_is_ever_locked_and_no_terminal_is_made_to_answer() {
    for (name, terminal) in built_ins() {
        let mut model = terminal.device(AdapterKind::Vga);
        for byte in run(&terminal, User::default()).sent {
            let (mut typed, mut replies) = (Vec::new(), Vec::new());
            model.write(&[byte]);
            model.key_bytes(Key::char('a'), &mut typed);
            model.take_replies(&mut replies);
            assert_eq!((&typed[..], &replies[..]), (&b"a"[..], &[][..]), "{name}");
        }
    }
}

#[test]
fn a_terminal_never_gets_the_other_families_codes_that_change_its_set_up() {
    let hp = r"move = '\E&a{col:d}c{row:d}Y'|clear = '\EH\EJ'|home = '\EH'".replace('|', "\n");
    for (name, harmful) in [
        // Hold-screen mode, and the keypad's other codes.
        ("vt52", &["\x1b[", "\x1b="][..]),
        ("h19", &["\x1b[", "\x1b="]),
        ("vt100", &["\x1b="]),
        // Protect mode, and block mode.
        ("tvi925", &["\x1b&", "\x1bB"]),
        ("wy50", &["\x1b&", "\x1bB"]),
        // Greek letters.
        ("kaypro", &["\x1bG"]),
        // Showing control codes in place of obeying them.
        (&hp, &["\x1bY"]),
    ] {
        // A rare family's eight-bit code would fail here too.
        let sent = String::from_utf8(run(&terminal(name), User::default()).sent).unwrap();
        assert!(harmful.iter().all(|code| !sent.contains(code)), "{name}");
    }
}

#[test]
fn size_wrap_cookies_and_keys_are_those_of_the_terminal() {
    let values = |installed: &Installed, keys: &str| {
        let values = keys.split(' ').map(|key| installed.value(key).unwrap_or("-".into()));
        Vec::from_iter(values).join(" ")
    };
    for (name, keys, expected) in [
        (
            "tvi925",
            "wrap cookies reverse_on protected_on f1",
            r#""immediate" "screen" '\EG4' '\E)' '^A@^M'"#,
        ),
        ("wy60", "cookies insert_line", r"- '\EE'"),
        ("kaypro84", "clear_eol reverse_on cursor_off", r"'^X' '\EB0' '\EC4'"),
        ("vt52", "wrap insert_line down", r#""none" - '\EB'"#),
        ("vt100", "wrap graphics_on ansi_colour", r#""deferred" '\E(0' -"#),
        ("xterm-color", "ansi_colour insert_line", r"true '\E[L'"),
        ("ansi.sys", "rows down", "25 '^@P'"),
        ("osborne1", "columns rows", "52 24"),
    ] {
        let installed = run(&terminal(name), User::default());
        assert_eq!(values(&installed, keys), expected, "{name}\n{}", installed.patch());
    }
}

#[test]
fn a_terminal_of_no_family_is_told_so_and_nothing_is_saved() {
    let installed = run(&terminal("move = '^U{row+40}{col+40}'\nclear = '^V'"), User::default());
    assert!(String::from_utf8_lossy(&installed.sent).contains("None of the codes that I know"));
    assert_eq!(installed.patch(), "");
}
