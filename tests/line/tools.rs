//! `glasstty terminal`.

use crate::{ZORBA, common::Sandbox};
use glasstty::hardware::Description;

/// The first pages of a patched program, with this routine at 0200h.
fn patch_area(routine: &[u8]) -> Vec<u8> {
    let mut file = vec![0; 512];
    for (offset, bytes) in [
        (0x000, &b"\xc3\x00\x03\xc3\x06\x00\xc3\x09\x00\xc3\x0c\x00\xc3"[..]),
        (0x0d0, b"(Telcon Zorba)"),
        (0x0f0, b"\x1bH\x1bE"),
        (0x100, routine),
    ] {
        file[offset..][..bytes.len()].copy_from_slice(bytes);
    }
    file
}

#[rustfmt::skip]
const ZORBA_MOVE: &[u8] = &[
    0xe5,                                     // PUSH HL
    0x0e, 0x1b, 0xcd, 0x09, 0x01,             // LD C,1Bh; CALL 0109h
    0x0e, b'Y', 0xcd, 0x09, 0x01,             // LD C,'Y'; CALL 0109h
    0xe1, 0xe5,                               // POP HL; PUSH HL
    0x7c, 0xc6, 0x20, 0x4f, 0xcd, 0x09, 0x01, // LD A,H; ADD A,32; LD C,A; CALL 0109h
    0xe1,                                     // POP HL
    0x7d, 0xc6, 0x20, 0x4f, 0xc3, 0x09, 0x01, // LD A,L; ADD A,32; LD C,A; JP 0109h
];

#[test]
fn list_names_the_built_ins_and_the_users_own() {
    let sandbox = Sandbox::new();
    sandbox.write("home/terminals/zorba.toml", ZORBA);
    sandbox.write("home/terminals/broken.toml", "name = ");
    let listing = sandbox.run(&["terminal", "list"]).success();
    let names: Vec<_> = listing.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(Description::built_in_names().all(|name| names.contains(&name)), "{listing}");
    assert!(listing.contains("80x24  Telcon Zorba") && listing.contains("terminal check broken"));
}

#[test]
fn what_show_prints_passes_check_as_a_patch() {
    let sandbox = Sandbox::new();
    for name in Description::built_in_names() {
        sandbox.write("copy.toml", sandbox.run(&["terminal", "show", name]).success());
        let report = sandbox.run(&["terminal", "check", "copy.toml"]).success();
        assert!(report.contains(Description::built_in(name).unwrap().name()), "{report}");
    }
}

#[test]
fn check_points_at_each_kind_of_mistake() {
    let sandbox = Sandbox::new();
    sandbox.write("other.toml", "base = 'patch.toml'");
    for (line, expected) in [
        (r"claer_eol = '\EK'", ["line 4, column 1", "did you mean `clear_eol`"]),
        (r"clear_eol = '\EK\q'", ["line 4, column 17", r"write \E for Esc"]),
        (r"clear_eol = '\EY'", ["line 4", "cannot be told apart"]),
        ("clear_eol = 'ESC K'", ["line 4", r"clear_eol = '\EK'"]),
        ("clear_eol = '1B 4B'", ["line 4", "those very letters"]),
        ("base = 'other.toml'", ["cycle", "other.toml"]),
    ] {
        sandbox.write("patch.toml", format!("{ZORBA}{line}"));
        let message = sandbox.run(&["terminal", "check", "patch.toml"]).failure(1);
        assert!(expected.iter().all(|part| message.contains(part)), "{message}");
    }
}

#[test]
fn a_patch_reads_the_same_however_it_was_saved() {
    let sandbox = Sandbox::new();
    let export = |bytes: &[u8]| {
        sandbox.write("zorba.toml", bytes);
        sandbox.run(&["terminal", "export", "zorba.toml"]).success()
    };
    let expected = export(ZORBA.as_bytes());
    assert!(expected.contains("\tcup=\\EY%p1%{32}%+%c%p2%{32}%+%c,\n"), "{expected}");
    let windows = format!("\u{feff}{}", ZORBA.replace('\n', "\r\n\r\n").replace(" = ", "\t=  "));
    assert_eq!(export(windows.as_bytes()), expected);
    let wide: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(export(&wide), expected);
}

#[test]
fn a_file_beside_a_patch_never_takes_a_built_ins_name() {
    let sandbox = Sandbox::new();
    for (base, expected) in
        [("h19", "H19"), ("tvi925", "TeleVideo 925"), ("h19.toml", "Zorba"), ("zorba", "Zorba")]
    {
        sandbox.write(&format!("{}.toml", base.trim_end_matches(".toml")), ZORBA);
        sandbox.write("mine.toml", format!("base = '{base}'"));
        let report = sandbox.run(&["terminal", "check", "mine.toml"]).success();
        assert!(report.contains(expected), "{report}");
    }
}

#[test]
#[ignore = "needs ncurses-term"]
fn an_unknown_name_that_terminfo_knows_gets_the_command_that_imports_it() {
    let message = |name| Sandbox::new().run(&["rogue", "--headless", "--emulate", name]).failure(2);
    assert!(message("adm5").contains("`glasstty terminal import adm5 > adm5.toml`"));
    assert!(message("tvi952").contains("the nearest names are tvi925"));
}

#[test]
fn import_turns_a_patched_program_into_a_description() {
    let sandbox = Sandbox::new();
    sandbox.write("ROGUE.COM", patch_area(ZORBA_MOVE));
    let imported = sandbox.run(&["terminal", "import", "ROGUE.COM"]).success();
    assert!(imported.ends_with(ZORBA), "{imported}");
}

#[test]
fn apply_writes_a_patched_copy_and_never_the_program_itself() {
    let sandbox = Sandbox::new();
    sandbox.write("ROGUE.COM", patch_area(ZORBA_MOVE));
    let apply =
        |output| sandbox.run(&["terminal", "apply", "h19", "ROGUE.COM", "--output", output]);
    assert!(apply("./ROGUE.COM").failure(2).contains("another name"));
    assert!(apply("NEW.COM").0.status.success());
    let imported = sandbox.run(&["terminal", "import", "NEW.COM"]).success();
    assert!(imported.contains("name = \"Heathkit H19\"\nclear = '\\EE'\n"), "{imported}");
    assert_eq!(std::fs::read(sandbox.path("ROGUE.COM")).unwrap(), patch_area(ZORBA_MOVE));

    sandbox.write("home/terminals/zorba.toml", ZORBA);
    let onto_description = "terminal apply zorba ROGUE.COM -o home/terminals/zorba.toml";
    sandbox.run(&Vec::from_iter(onto_description.split(' '))).failure(2);
    assert_eq!(sandbox.text("home/terminals/zorba.toml"), ZORBA);

    sandbox.write("long.toml", ZORBA.replace(r"\EH\EE", &r"\EE".repeat(8)));
    let refused = sandbox.run(&["terminal", "apply", "long.toml", "ROGUE.COM", "-o", "NO.COM"]);
    assert!(refused.failure(1).contains("`clear`") && !sandbox.path("NO.COM").exists());
}

#[test]
fn import_refuses_what_it_cannot_use() {
    let sandbox = Sandbox::new();
    sandbox.write("SHORT.COM", &patch_area(ZORBA_MOVE)[..300]);
    sandbox.write("DOS.COM", b"\xb8\x00\x4c\xcd\x21");
    sandbox.write("LOOP.COM", patch_area(b"\xc3\x00\x02"));
    for (source, expected) in [
        ("SHORT.COM", "is truncated"),
        ("DOS.COM", "DOS program"),
        ("LOOP.COM", "never returns"),
        ("ABSENT.COM", "cannot read ABSENT.COM"),
        ("no-such-terminal", "no terminfo entry"),
    ] {
        let message = sandbox.run(&["terminal", "import", source]).failure(1);
        assert!(message.contains(expected), "{message}");
    }
}
