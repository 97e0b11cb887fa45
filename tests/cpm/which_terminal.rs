//! Choosing a terminal from a patch area, and advising one from what was sent.

use crate::{assembler::*, common::Sandbox, run_in};

/// A program with a QTERM patch area for a terminal that takes `prefix`, the row and the column.
/// It clears, moves to row 2 and column 3, and then shows what the Up key sends.
fn patched(clear: &[u8], prefix: u8) -> Vec<u8> {
    let mut program = Z80::new().op(0xc3, 0x300).op(0xc3, 6).op(0xc3, 9).op(0xc3, 12).op(0xc3, 15);
    // PUSH HL; LD C,Esc; print; LD C,prefix; print; POP HL; PUSH HL; row; print; POP HL; column
    let print = [0xcd, 0x09, 0x01];
    let moving = [
        &[0xe5, 0x0e, 0x1b][..],
        &print,
        &[0x0e, prefix],
        &print,
        &[0xe1, 0xe5, 0x7c, 0xc6, 32, 0x4f],
        &print,
        &[0xe1, 0x7d, 0xc6, 32, 0x4f, 0xc3, 0x09, 0x01],
    ];
    program = program.data(0x1d0, b"(Patched)").data(0x1f0, clear).data(0x200, &moving.concat());
    let text = [b"junk", clear, &[0x1b, prefix, 34, 35], b"here$"].concat();
    program.data(0x300, &Z80::new().bdos(9, DATA).image()).data(DATA, &text).image()
}

#[test]
fn a_patched_program_gets_its_terminal_unless_one_is_named() {
    let sandbox = Sandbox::new();
    // A TeleVideo, a VT52, and a terminal that is not built in.
    for (clear, prefix) in [(&b"\x1a"[..], b'='), (b"\x1bH\x1bJ", b'Y'), (b"\x1b~", b'@')] {
        sandbox.write("T.COM", patched(clear, prefix));
        let shown = sandbox.screen(&["cpm", "T.COM"], "");
        assert!(shown.starts_with("\n\n   here\n"), "{shown}");
    }
    assert!(sandbox.screen(&["cpm", "T.COM", "--emulate", "adm3a"], "").starts_with("junk"));
}

const FOR_VT100: &str = "\x1b[2J\x1b[3;4Hsome\x1b[7mtext\x1b[m\x1b[K";
const FOR_TELEVIDEO: &str = "\x1a\x1b=\"#some\x1b)text\x1b(\x1bT\x1bR\x1bE";

#[test]
fn a_cpm_program_gets_the_terminal_that_it_writes_for_unless_one_is_named() {
    let sandbox = Sandbox::new();
    for (sent, terminal) in [
        (&b"\x1b[2J\x1b[3;4Hhere"[..], "vt100"),
        (b"\x1bH\x1bJ\x1bY!!\x1bY\"#here", "vt52"),
        (b"\x1a\x1b=\"#\x1bB1here\x1bC1", "kaypro"),
        (b"\x1a\x1b=\"#here!\x08\x18", "kaypro"),
    ] {
        let program = Z80::new().send(b"junk").repeat(2000, |z80| z80).send(sent);
        let remarks = run_in(&sandbox, &program, &[], "").remarks;
        assert_eq!(remarks.matches(&format!("--emulate {terminal}")).count(), 1, "{remarks}");
        assert!(sandbox.screen(&["cpm", "a/T.COM"], "").starts_with("\n\n   here\n"));
        assert!(
            !sandbox
                .screen(&["cpm", "a/T.COM", "--emulate", "tvi925"], "")
                .starts_with("\n\n   here\n")
        );
    }
}

#[test]
fn each_program_at_the_prompt_gets_its_own_with_its_keys_and_the_text_before_it() {
    let show_key = |z80: Z80| z80.bios(CONIN).code(&[0xf6, 0x40]).send_a();
    let for_vt100 = show_key(Z80::new().send(b"\x1b[1mbold\x1b[m ")).repeat(2, show_key);
    let for_televideo = show_key(Z80::new().send(b"\x1b)dim\x1b( "));
    let sandbox =
        crate::drive_with(&[("V.COM", &for_vt100.image()), ("T.COM", &for_televideo.image())]);
    let screen = sandbox.screen(&["cpm", "a", "--record-keys", "typed"], "v\n<Up>t\n<Up>v\n<Up>");
    assert!(screen.contains("A>v\nbold [[A\nA>t\ndim K\nA>v\nbold [[A\nA>\n"), "{screen}");
    assert_eq!(sandbox.screen(&["cpm", "a"], &sandbox.text("typed")), screen);
    assert_eq!(
        sandbox.run(&["cpm", "a", "--headless", "--keys", "typed"]).failure(0).lines().count(),
        1
    );
}

#[test]
fn addresses_that_a_vt100_takes_for_keypad_codes_get_advice() {
    let remarks = |sent: &[u8]| {
        let program = Z80::new().repeat(10, |z80| z80.send(sent));
        run_in(&Sandbox::new(), &program, &["--emulate", "vt100"], "").remarks
    };
    assert!(remarks(b"\x1b=!!text").contains("--emulate tvi925"));
    assert!(remarks(FOR_TELEVIDEO.as_bytes()).contains("--emulate tvi925"));
    assert_eq!(remarks(b"\x1b=text\x1b>"), "");
}

#[test]
fn a_stream_for_another_terminal_gets_advice_and_a_stray_code_gets_none() {
    let sandbox = Sandbox::new();
    let remarks = |stream: String, options: &[&str]| {
        sandbox.write("stream", stream);
        sandbox.run(&[&["type", "stream", "--headless"], options].concat()).failure(0)
    };
    for options in [&[][..], &["--emulate", "vt100"], &["--emulate", "vt52"]] {
        let advice = remarks(FOR_TELEVIDEO.repeat(10), options);
        assert!(advice.contains("--emulate tvi925"), "{options:?}: {advice}");
    }
    let late = "plain text\r\n".repeat(10_000) + &FOR_VT100.repeat(10);
    assert!(remarks(late, &["--emulate", "kaypro"]).contains("--emulate vt100"));
    assert_eq!(remarks("\x1bHa stray code".into(), &["--emulate", "tvi925"]), "");
    assert_eq!(remarks(FOR_TELEVIDEO.repeat(50) + "\x18\x17", &["--emulate", "tvi925"]), "");
    assert_eq!(remarks(FOR_VT100.repeat(10), &[]), "");
}

#[test]
fn advice_goes_by_the_codes_that_a_terminal_obeys() {
    let sandbox = Sandbox::new();
    let noise: Vec<u8> = (0..4000_u32).map(|n| (n.wrapping_mul(2654435761) >> 13) as u8).collect();
    let colours = "\x1b[1;33mgold\x1b[0m \x1b[?25l\x1b[>4;2m".repeat(9) + &FOR_VT100.repeat(9);
    for (shown_on, stream, advised) in [
        ("tvi925", &b"\x1b[2J"[..], Some("vt100")),
        // The Freedom 100 and the VT52 both have a code `Esc [`.
        ("tvi925", colours.as_bytes(), Some("xterm-color")),
        ("tvi925", b"\x1b[2J\x1b[1;36m\xdb\xb2\xb1\xb0 Harbour \xb0\xb1\xb2\xdb", Some("ansi-bbs")),
        ("f100", b"\x1b[2J\x1b[5;10H\x1b[1mMENU\x1b[0m", Some("vt100")),
        ("vt52", b"\x1b[2J\x1b[5;10H\x1b[1mMENU\x1b[0m", Some("vt100")),
        // A TeleVideo obeys `Esc Y` too, and prints the address.
        ("tvi925", b"\x1bY!!one\x1bY#%two", Some("vt52")),
        ("tvi925", b"\x1bE\x1bY!!\x1bpone\x1bq\x1bY#%two", Some("h19")),
        ("tvi925", b"\x1b=!!\x1bB0one\x1bC0\x18", Some("kaypro")),
        ("tvi925", &b"~\x11\x05\x62text~\x0f".repeat(9), Some("hz1500")),
        ("tvi925", b"\x1b=!!\x1bYSome text\x1bG4more\x1bG0\x1b*Menu", None),
        ("vt100", b"\x1b=!!\x1b)one\x1b(\x1b=##\x1b)two\x1b(three", Some("tvi925")),
        ("ansi-bbs", b"\x1b[MFCDE\x0e\x1b[MBG\x0e", None),
        // The 950 only swallows Ctrl-N.
        ("tvi925", &b"\x1b=!!\x0e\x1b=#!\x8e\x1b=$!".repeat(9), None),
        ("tvi925", &noise, None),
    ] {
        sandbox.write("stream", stream);
        let said = sandbox.run(&["type", "stream", "--headless", "--emulate", shown_on]).failure(0);
        let named = said.split_once("--emulate ").map(|(_, name)| name.trim());
        assert_eq!(named, advised, "{}", stream.escape_ascii());
    }
}

#[cfg(unix)]
#[test]
fn a_guest_of_run_gets_advice() {
    let sandbox = Sandbox::new();
    sandbox.write("stream", FOR_VT100.repeat(10));
    sandbox.write("keys", "<Wait 60000>");
    let advice = sandbox.run(&["run", "--headless", "--keys", "keys", "cat", "stream"]).failure(0);
    assert!(advice.contains("--emulate vt100"), "{advice}");
}
