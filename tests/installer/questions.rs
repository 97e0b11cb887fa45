//! Choosing, the handbook, taking answers back, leaving early, and what is saved.

use crate::{run, run_with, terminal, user::*};
use glasstty::{
    Random,
    hardware::AdapterKind,
    hosting::{MemoryStorage, Storage},
    internals::installer::fuzz_answers,
};

fn from_handbook(clear: &str, moves: &str) -> User {
    User::answering(&[(WAY, "2"), (CLEAR_CODE, clear), (MOVE_CODE, moves)])
}

#[test]
fn a_terminal_is_chosen_by_part_of_its_makers_name() {
    let user = User::answering(&[(WAY, "1"), ("Type part of the maker's", "HAZEL")]);
    let mut installed = run(&terminal("hz1500"), user);
    installed.check_rogue().unwrap();
    assert_eq!(installed.value("base").unwrap(), "\"hz1500\"");
}

#[test]
fn a_wrong_choice_is_not_kept() {
    let user = User::answering(&[(WAY, "1"), ("Type part of the maker's", "vt-52")]);
    let installed = run(&terminal("tvi925"), user);
    assert!(installed.asked.contains(&(BOXES, "n".into())));
    assert_eq!(installed.patch(), "");
}

#[test]
fn codes_are_taken_as_handbooks_print_them() {
    for (name, clear, moves) in [
        ("h19", "27,69", "ESC Y r c"),
        ("adm3a", "SUB", "1B 3D"),
        ("vt100", "ESC [ H ESC [ J", "ESC [ Pl ; Pc H"),
    ] {
        let mut installed = run(&terminal(name), from_handbook(clear, moves));
        installed.check_rogue().unwrap_or_else(|why| panic!("{name}: {why}"));
    }
}

#[test]
fn a_clear_that_stays_put_gets_the_home_code() {
    let home = ("the code to move the cursor home, to", "ESC [ H");
    let plans = [(WAY, "2"), (CLEAR_CODE, "ESC [ 2 J"), home, (MOVE_CODE, "ESC [ r ; c H")];
    let installed = run(&terminal("vt100"), User::answering(&plans));
    assert_eq!(installed.value("clear").unwrap(), r"'\E[2J\E[H'");
}

#[test]
fn a_move_in_the_wrong_order_or_with_the_wrong_offset_is_mended() {
    for (real, typed) in [
        (r"\EY{row+32}{col+32}", "ESC Y c r"),
        (r"\EY{row+32}{col+32}", "ESC Y r+33 c+33"),
        (r"\EY{row+32}{col+32}", "ESC Y c+31 r+31"),
        (r"\EY{row+32}{col+32}", "ESC Y r+0 c+0"),
        (r"\EY{col+33}{row+33}", "ESC Y r c"),
        ("^P{col}{row}", "DLE r c"),
        (r"\E&a{col:d}c{row:d}Y", "ESC & a col c row Y"),
    ] {
        let terminal = terminal(&format!("clear = '^Z'\nmove = '{real}'"));
        let installed = run(&terminal, from_handbook("CTRL-Z", typed));
        assert_eq!(
            installed.value("move"),
            Some(format!("'{real}'")),
            "{typed} {:?}",
            installed.asked
        );
    }
}

#[test]
fn a_further_code_from_the_handbook_is_kept_only_if_it_works() {
    let codes = ["ESC x", "ESC T", "", "", "", "ESC k"].map(|code| (FURTHER_CODE, code));
    let plans = [&[(WAY, "2"), (CLEAR_CODE, "^Z"), (MOVE_CODE, "ESC =")][..], &codes].concat();
    let mut installed = run(&terminal("tvi925"), User::answering(&plans));
    installed.check_rogue().unwrap();
    assert_eq!(
        (installed.value("clear_eol").unwrap(), installed.value("clear_eos")),
        (r"'\ET'".into(), None)
    );
}

#[test]
fn answers_that_are_taken_back_leave_no_trace() {
    let straight = run(&terminal("adm31"), User::default()).patch();
    for plans in [
        &[(MARK, "n"), (MARK, "b")][..],
        &[(COLUMNS, "40"), ("Which number is on the top line now?", "b")],
        &[(COLUMNS, "b"), (BOXES, "y"), (BOXES, "b"), (NAME, "b")],
    ] {
        let installed = run(&terminal("adm31"), User::answering(plans));
        assert!(installed.asked.iter().any(|(_, answer)| answer == "b"));
        assert_eq!(installed.patch(), straight, "{:?}", installed.asked);
    }
}

#[test]
fn after_a_stuck_screen_fewer_codes_are_tried_at_once() {
    let mut installed = run(&terminal("vt100"), User::answering(&[(MARK, "s"), (MARK, "s")]));
    installed.check_rogue().unwrap();
}

#[test]
fn only_text_is_sent_until_a_way_is_chosen_even_to_erase() {
    let user = User::answering(&[(WAY, "4\x7f5\x152"), (CLEAR_CODE, "x\x7fq")]);
    let installed = run(&terminal("tvi925"), user);
    assert_eq!(installed.asked.len(), 2);
    assert!(installed.sent.iter().all(|byte| matches!(byte, b' '..=b'}' | b'\r' | b'\n')));
}

fn storage_with_a_terminal() -> MemoryStorage {
    let storage = MemoryStorage::default();
    storage.write("terminals/my-terminal.toml", b"mine").unwrap();
    storage
}

#[test]
fn leaving_early_keeps_what_was_learned_under_a_name_that_is_free() {
    for leave in ["q", "\x03"] {
        let user = User::answering(&[(COLUMNS, leave)]);
        let mut installed = run_with(&terminal("vt52"), user, storage_with_a_terminal());
        assert_eq!(installed.patch(), "mine");
        let kept = installed.file("terminals/my-terminal-2.toml").unwrap();
        assert!(
            kept.contains(r"clear = '\EH\EJ'") && kept.contains(r"move = '\EY{row+32}{col+32}'")
        );
        assert!(installed.machine.take_farewells()[0].contains("--patch my-terminal-2"));
    }
}

#[test]
fn a_description_is_replaced_only_after_a_yes_and_never_hides_a_built_in() {
    let user = User::answering(&[(NAME, ""), (REPLACE, "n"), (NAME, "VT52"), (DEFAULT, "y")]);
    let installed = run_with(&terminal("vt52"), user, storage_with_a_terminal());
    assert_eq!(installed.patch(), "mine");
    assert!(installed.file("terminals/my-vt52.toml").unwrap().contains("name = \"VT52\""));
    assert!(installed.file("config.toml").unwrap().contains("\nemulate = \"my-vt52\""));

    let user = User::answering(&[(REPLACE, "y")]);
    run_with(&terminal("vt52"), user, storage_with_a_terminal()).check_rogue().unwrap();
}

#[test]
fn a_copy_of_rogue_com_is_patched_and_nothing_is_written_over() {
    let mut program = b"\xc3\x00\x03\xc3\x06\x00\xc3\x09\x00\xc3\x0c\x00\xc3".to_vec();
    program.resize(1024, 0);
    let storage = MemoryStorage::default();
    storage.write("ROGUE.COM", &program).unwrap();
    storage.write("ROGUENEW.COM", b"older").unwrap();
    let copy = "What shall the copy be called?";
    let plans = [
        (PROGRAM, "ROUGE.COM"),
        (PROGRAM, "ROGUE.COM"),
        (copy, "ROGUE.COM"),
        (copy, ""),
        (REPLACE, "n"),
        (copy, "R2.COM"),
    ];
    run_with(&terminal("vt52"), User::answering(&plans), storage.clone());
    let read = |name| storage.read(name).unwrap().unwrap();
    assert_eq!((read("ROGUE.COM"), read("ROGUENEW.COM")), (program, b"older".into()));
    assert!(read("R2.COM")[0xf0..].starts_with(b"\x1bH\x1bJ\0"));
}

#[test]
fn rogue_is_played_on_the_model_with_the_new_codes() {
    let mut model = terminal("h19").device(AdapterKind::Vga);
    let sent = run(&terminal("h19"), User::answering(&[(PLAY, "y\r ")])).sent;
    assert!(sent.chunks(64).any(|bytes| {
        model.write(bytes);
        model.frame().screen().text().contains("Level: 1  Gold: 0")
    }));
}

#[test]
fn any_answers_are_taken_or_refused() {
    const WORDS: [&str; 24] = [
        "1\r", "2\r", "3\r", "y\r", "y\r", "n\r", "b\r", "s\r", "\r", "\r", "24\r", "80\r", "5k\r",
        "ESC ", "CTRL ", "r ", "c+255 ", "(", "CHR$(27)", "{any}", "1B ", ",", " + ", "\x1bA",
    ];
    let mut random = Random::new(1);
    for _ in 0..60 {
        let length = 1 + random.below(60);
        fuzz_answers(
            String::from_iter((0..length).map(|_| *random.pick(&WORDS).unwrap())).as_bytes(),
        );
    }
}
