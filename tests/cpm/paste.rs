//! Pasting into a CP/M program from a modern terminal.

use crate::{
    assembler::{CONIN, CONST, Z80},
    common::{Sandbox, pty::Pty},
};

const ARGUMENTS: [&str; 4] = ["cpm", "T.COM", "--emulate", "vt100"];

fn start(sandbox: &Sandbox, program: Z80) -> Pty {
    sandbox.write("T.COM", program.image());
    let recording = ["--record-keys", "typed", "--dump-text", "last"];
    let pty = Pty::spawn(sandbox.command(&[&ARGUMENTS[..], &recording].concat()), 24, 80);
    pty.wait_for("Ok");
    pty
}

/// Like BASIC: it blocks for a key and echoes it, then works for 20 ms. Meanwhile it polls, and
/// throws away any key that it finds.
fn interpreter() -> Z80 {
    let discard_key = |program: Z80| {
        let program = program.bios(CONST).code(&[0xb7]);
        let read_length = Z80::new().bios(CONIN).here() - Z80::new().here();
        // JR Z over the read. Then LD B,0 and DJNZ to itself, which takes 0.8 ms.
        program.code(&[0x28, read_length as u8]).bios(CONIN).code(&[0x06, 0, 0x10, 0xfe])
    };
    Z80::new().send(b"Ok").forever(|program| program.bdos(1, 0).repeat(24, discard_key))
}

#[test]
fn a_program_that_discards_keys_while_it_works_gets_all_of_a_paste_and_so_does_its_replay() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, interpreter());
    pty.paste("the quick brown fox");
    pty.send("!");
    pty.wait_for("Okthe quick brown fox!");
    pty.send("\x1dq");
    assert!(pty.wait_for_exit().success());
    assert_eq!(sandbox.screen(&ARGUMENTS, &sandbox.text("typed")), sandbox.text("last"));
}

#[test]
fn a_program_that_only_polls_gets_a_paste() {
    let sandbox = Sandbox::new();
    let pty = start(&sandbox, Z80::new().send(b"Ok").forever(|z80| z80.poll_for_key().send_a()));
    pty.paste("the quick brown fox");
    pty.wait_for("Okthe quick brown fox");
}

#[test]
fn the_escape_key_leaves_a_program_that_takes_none_of_a_paste() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, Z80::new().send(b"Ok").forever(|program| program));
    pty.paste("unread");
    pty.send("\x1dq");
    assert!(pty.wait_for_exit().success());
}

#[test]
fn characters_that_the_terminal_lacks_are_asked_about() {
    let sandbox = Sandbox::new();
    let pty = start(&sandbox, interpreter());
    pty.paste("no\nCafé ★");
    pty.wait_for("no key for 2");
    pty.send("n");
    pty.paste("naïve");
    pty.wait_for("no key for 1");
    pty.send("y");
    pty.wait_for("Okna?ve");
}
