//! What a program is given at its start, and the files and options that are refused.

use crate::{assembler::*, common::Sandbox, drive_with, run_in};

#[test]
fn arguments_become_the_tail_and_two_fcbs() {
    let program = Z80::new().send_memory(0x5c, 12).send_memory(0x6c, 12).send_memory(0x80, 24);
    for (arguments, expected) in [
        (&[][..], &b"\0           \0           \0\0"[..]),
        (&["b:Note.txt", "x*.?"], b"\x02NOTE    TXT\0X????????  \x10 B:NOTE.TXT X*.?\0"),
        (&["overlongname.text", "p:"], b"\0OVERLONGTEX\x10           \x15 OVERLONGNAME.TEXT P:\0"),
        (&["a=b"], b"\0A          \0           \x04 A=B\0"),
    ] {
        let sent = run_in(&Sandbox::new(), &program, arguments, "").sent;
        assert_eq!(
            sent[..expected.len()].escape_ascii().to_string(),
            expected.escape_ascii().to_string()
        );
    }
}

#[test]
fn the_program_is_found_in_any_case_and_without_its_ending() {
    let hello = Z80::new().send(b"hello").image();
    let sandbox = drive_with(&[("Hello.com", &hello), ("GAME.CPM", &hello)]);
    for name in ["a/HELLO.COM", "a/hello", "a/GAME.CPM", "a/game"] {
        assert!(sandbox.screen(&["cpm", name], "").starts_with("hello\n"));
    }
}

#[test]
fn what_cannot_run_is_refused_by_name() {
    const LARGEST: usize = 0xf700;
    let calls_21cd = [0xc9, 0xcd, 0x21, 0x40];
    let sandbox = drive_with(&[
        ("DOS.COM", b"\xba\x09\x01\xb4\x09\xcd\x21\xcd\x20$"),
        ("EXE.COM", b"MZ\x90\0"),
        ("BIG.COM", &[0xc9; LARGEST + 1]),
        ("NONE.COM", b""),
        ("HALT.COM", &[0, 0x76]),
        ("FITS.COM", &[0xc9; LARGEST]),
        ("CALL.COM", &calls_21cd),
    ]);
    let run = |name: &str| sandbox.run(&["cpm", "--headless", &format!("a/{name}")]);
    for (name, why) in [
        ("DOS.COM", "is a DOS program"),
        ("EXE.COM", "is a DOS program"),
        ("BIG.COM", "is too large"),
        ("NONE.COM", "is empty"),
        ("HALT.COM", "halted the processor at 0101h"),
        ("GONE.COM", "check the name"),
    ] {
        let message = run(name).failure(1);
        assert!(message.contains(name) && message.contains(why), "{message}");
    }
    run("FITS.COM").success();
    run("CALL.COM").success();
}

#[test]
fn mistaken_options_get_a_remedy() {
    let sandbox = drive_with(&[("T.COM", &[0xc9])]);
    let long = "x".repeat(126);
    for (arguments, status, advice) in [
        (&["--drive", "Q=a"][..], 2, "A to P"),
        (&["--drive", "a"], 2, "B=games"),
        (&["--drive", "B=a", "--drive", "b=a"], 2, "drive B has two"),
        (&["--drive", "B=nowhere"], 1, "drive B of nowhere"),
        (&["--mhz", "0"], 2, "or max"),
        (&["--mhz", "NaN"], 2, "or max"),
        (&["--arrows", "vi"], 2, "wordstar"),
        (&[&long], 2, "126 characters"),
        (&["café"], 2, "ASCII"),
    ] {
        let message =
            sandbox.run(&[&["cpm", "a/T.COM", "--headless"], arguments].concat()).failure(status);
        assert!(message.contains(advice), "{message}");
    }
}

#[cfg(unix)]
#[test]
fn run_points_to_cpm() {
    let sandbox = Sandbox::new();
    sandbox.write("T.COM", [0xc9]);
    for name in ["T.COM", "./T.COM"] {
        let message = sandbox.run(&["run", "--headless", name]).failure(1);
        assert!(message.contains(&format!("glasstty cpm {name}")), "{message}");
    }
}
