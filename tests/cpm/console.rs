//! The BDOS's functions 0 to 12, and those that it does not have.

use crate::{assembler::*, common::Sandbox, run_in, sent};

#[test]
fn function_0_ends_the_program() {
    assert_eq!(sent(&Z80::new().send(b"a").bdos(0, 0).send(b"b"), ""), b"a");
}

#[test]
fn function_1_echoes_all_but_control_keys() {
    let program = Z80::new().repeat(3, |z80| z80.ask(1, 0));
    assert_eq!(sent(&program, "a<Ctrl-c><Tab>"), b"aa\x03       \t");
}

#[test]
fn function_2_expands_tabs_from_the_column_that_it_has_counted() {
    let print = |z80: Z80, byte: &u8| z80.bdos(2, u16::from(*byte));
    let program = b"abc\x08\td\r\n\te".iter().fold(Z80::new(), print);
    assert_eq!(sent(&program, ""), b"abc\x08      d\r\n        e");
}

#[test]
fn function_2_stops_for_ctrl_s_and_ends_for_ctrl_c_after_it() {
    let program = Z80::new().repeat(2000, |z80| z80).bdos(2, b'a'.into());
    for (keys, expected) in [("", ""), ("x", "a"), ("<Ctrl-c>", "")] {
        assert_eq!(sent(&program, &format!("<At 1><Ctrl-s>{keys}")), expected.as_bytes());
    }
}

#[test]
fn of_functions_3_to_5_only_the_printer_has_a_device() {
    let outcome = run_in(&Sandbox::new(), &Z80::new().ask(3, 0).bdos(4, 65).bdos(5, 65), &[], "");
    assert_eq!(outcome.sent, [0x1a]);
    assert!(outcome.remarks.contains("PRINT1.TXT") && outcome.remarks.contains("no punch"));
}

#[test]
fn function_6_passes_bytes_as_they_are_and_never_waits() {
    let program = Z80::new().bdos(6, 9).ask(6, 0xff).ask(6, 0xfe).poll_for_key().send_a();
    assert_eq!(sent(&program, "<Ctrl-s>"), [9, 0, 0, 0x13]);
}

#[test]
fn functions_7_and_8_keep_the_io_byte_at_address_3() {
    assert_eq!(sent(&Z80::new().bdos(8, 0x95).ask(7, 0).send_memory(3, 1), ""), [0x95, 0x95]);
}

#[test]
fn function_9_prints_up_to_the_dollar() {
    assert_eq!(sent(&Z80::new().data(DATA, b"a\tb$c").bdos(9, DATA), ""), b"a       b");
}

#[test]
fn function_10_edits_a_line() {
    let program = Z80::new().data(DATA, b"\x04-----").bdos(2, b'>'.into()).bdos(10, DATA);
    let program = program.send_memory(DATA + 1, 5);
    for (keys, expected) in [
        ("ab\n", &b">ab\r\x02ab--"[..]),
        ("a<Ctrl-j>", b">a\r\x01a---"),
        ("abcde", b">abcd\r\x04abcd"),
        ("<Backspace>ab<Backspace><Del>c\n", b">ab\x08 \x08\x08 \x08c\r\x01c---"),
        ("<Ctrl-a><Ctrl-x>b\n", b">^A\x08 \x08\x08 \x08b\r\x01b---"),
        ("a<Ctrl-u>b\n", b">a#\r\n b\r\x01b---"),
        ("a<Ctrl-r>b\n", b">a#\r\n ab\r\x02ab--"),
        ("a<Ctrl-e><Ctrl-p>b\n", b">a\r\nb\r\x02ab--"),
        ("a<Ctrl-c>\n", b">a^C\r\x02a\x03--"),
        ("<Ctrl-c>", b">^C"),
    ] {
        let sent = run_in(&Sandbox::new(), &program, &["--emulate", "adm3a"], keys).sent;
        assert_eq!(sent.escape_ascii().to_string(), expected.escape_ascii().to_string(), "{keys}");
    }
}

#[test]
fn function_11_says_whether_a_key_waits_and_leaves_it() {
    let program = Z80::new().ask(11, 0).repeat(2000, |z80| z80).ask(11, 0).ask(11, 0).ask(6, 0xff);
    assert_eq!(sent(&program, "<At 1>k"), [0, 1, 1, b'k']);
}

#[test]
fn function_12_gives_version_2_2_in_hl_and_ba() {
    // LD L,A; LD H,B
    let program = Z80::new().bdos(12, 0).send_hl().bdos(12, 0).code(&[0x6f, 0x60]).send_hl();
    assert_eq!(sent(&program, ""), [0x22, 0, 0x22, 0]);
}

#[test]
fn an_unknown_function_returns_0_and_is_named_once_if_it_was_needed() {
    let program = Z80::new().ask(152, 0).ask(152, 0).ask(105, 0).ask(39, 0);
    let outcome = run_in(&Sandbox::new(), &program, &[], "");
    assert_eq!(outcome.sent, [0; 4]);
    assert_eq!(outcome.remarks.matches("BDOS function").count(), 1);
    assert!(outcome.remarks.contains("T.COM: BDOS function 152"), "{}", outcome.remarks);
}

#[test]
fn the_terminal_answers_a_request_for_the_cursor() {
    let program = Z80::new().send(b"ab\x1b?").repeat(3, |z80| z80.bios(CONIN).send_a());
    assert_eq!(sent(&program, ""), b"ab\x1b? \"\r");
}
