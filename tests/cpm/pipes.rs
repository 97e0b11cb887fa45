//! With no terminal: plain text, the exit status and the printer. And what is left in a terminal.

use crate::{assembler::*, common::Sandbox, drive_with, names, sample, with_input};

fn piped(program: &Z80, input: &str) -> String {
    with_input(&drive_with(&[("T.COM", &program.image())]), &["a/T.COM"], input).success()
}

#[test]
fn output_is_lines_with_no_note() {
    for (name, expected) in [
        ("pipe.com", "one of forty\n".repeat(40)),
        ("probe.com", "worked\n".into()),
        ("memory.com", "enough memory\n".into()),
        ("not-dos.com", "Z80 side ran\n".into()),
    ] {
        let ran = with_input(&drive_with(&[("T.COM", &sample(name))]), &["a/T.COM"], "");
        assert_eq!(String::from_utf8_lossy(&ran.0.stderr), "");
        assert_eq!(ran.success(), expected);
    }
}

#[test]
fn a_terminals_codes_become_spaces_and_line_ends() {
    for sent in [
        &b"\x1b[2J\x1b[Hone\x1b[1;6Htw\xef\x1b[5;3Hthree\r\nfoux\x08r"[..],
        b"\x1aone\x1b= %tw\xef\x1b=$\"three\r\nfoux\x08r",
    ] {
        assert_eq!(piped(&Z80::new().send(sent), ""), "one  two\n  three\nfour\n");
    }
    let wide = "x".repeat(200);
    assert_eq!(piped(&Z80::new().send(wide.as_bytes()), ""), wide + "\n");
}

#[test]
fn input_is_the_keyboard_however_it_is_asked_for_and_its_end_ends_the_run() {
    let as_letter = |z80: Z80| z80.code(&[0xf6, 0x40]).send_a();
    let blocking = Z80::new().forever(|z80| as_letter(z80.bios(CONIN)));
    let polling = Z80::new().forever(|z80| as_letter(z80.poll_for_key()));
    // It polls while it works, and drops what it finds.
    let working =
        Z80::new().forever(|z80| as_letter(z80.repeat(300, |z80| z80.bdos(6, 0xff)).bios(CONIN)));
    for program in [blocking, polling, working] {
        assert_eq!(piped(&program, "a\t\x03\r\nb\n\x1a"), "aICMbMZ\n");
    }
}

#[test]
fn a_program_that_stirs_its_random_numbers_while_it_waits_gets_its_input() {
    // INC IX; LD B,100; DJNZ to itself
    let stirring =
        Z80::new().code(&[0xdd, 0x23, 0x06, 100, 0x10, 0xfe]).bdos(6, 0xff).code(&[0xb7]);
    assert_eq!(piped(&stirring.op(0xca, ORIGIN).send_a(), "k"), "k\n");
}

#[test]
fn function_108_sets_the_status() {
    for (code, status) in [(0, 0), (0xfeff, 0), (0xff00, 1), (0xfffe, 1)] {
        let program = Z80::new().bdos(108, code).bdos(108, 0xffff);
        let sandbox = drive_with(&[("T.COM", &program.image()), ("OK.COM", &[0xc9])]);
        with_input(&sandbox, &["a/T.COM"], "").failure(status);
        with_input(&sandbox, &["a"], "t\nok\n").failure(status);
    }
}

#[test]
fn each_run_prints_to_a_new_file() {
    let sandbox = drive_with(&[("T.COM", &sample("printer.com")), ("print1.txt", b"mine")]);
    for name in ["PRINT2.TXT", "PRINT3.TXT"] {
        assert!(with_input(&sandbox, &["a/T.COM"], "").failure(0).contains(name));
        assert_eq!(sandbox.text(&format!("a/{name}")), "INK\r\n");
    }
    assert!(
        with_input(&sandbox, &["a/T.COM", "--read-only"], "").failure(1).contains("--read-only")
    );
    assert_eq!(names(&sandbox, "a"), ["PRINT2.TXT", "PRINT3.TXT", "print1.txt"]);
}

#[cfg(unix)]
#[test]
fn the_output_stays_in_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "T.COM",
        Z80::new().send(b"first\r\n").repeat(30, |z80| z80.send(b"more\r\n")).send(b"last").image(),
    );
    let mut pty = crate::common::pty::Pty::spawn(sandbox.command(&["cpm", "T.COM"]), 40, 80);
    assert!(pty.wait_for_exit().success());
    let screen = pty.screen();
    assert!(!screen.alternate_screen());
    assert_eq!(screen.contents(), format!("first\n{}last", "more\n".repeat(30)));
}
