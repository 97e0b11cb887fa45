//! Page zero, and each entry of the BIOS.

use crate::{assembler::*, common::Sandbox, run_in, sent};

#[test]
fn page_zero_and_the_table_hold_real_jumps() {
    let program = Z80::new().send_memory(0, 8).op(0x2a, 1).code(&[0x2e, 0]).send_from_hl(17 * 3);
    let sent = sent(&program, "");
    let (page_zero, table) = sent.split_at(8);
    let [0xc3, 3, bios_page, 0, 0, 0xc3, 6, bdos_page] = *page_zero else {
        panic!("{page_zero:?}")
    };
    assert!(bdos_page >= 0xf8 && bios_page > bdos_page);
    assert!(table.chunks(3).all(|entry| entry[0] == 0xc3), "{table:?}");
}

#[test]
fn a_jumps_target_can_be_called_after_the_tables_end_is_overwritten() {
    // LD HL,(1); LD L,0Dh; LD A,(HL); INC HL; LD H,(HL); LD L,A; LD C,'x'; JP (HL)
    let jump = [0x2e, 0x0d, 0x7e, 0x23, 0x66, 0x6f, 0x0e, b'x', 0xe9];
    let scribble = [0x2e, 0x33, 0x36, 0x76, 0x23, 0x36, 0x76, 0x23, 0x36, 0x76, 0x23, 0x36, 0x76];
    assert_eq!(sent(&Z80::new().op(0x2a, 1).code(&scribble).op(0x2a, 1).code(&jump), ""), b"x");
}

#[test]
fn both_boots_and_a_jump_to_zero_end_the_program() {
    for ended in [
        Z80::new().send(b"a").bios(0),
        Z80::new().send(b"a").bios(1),
        Z80::new().send(b"a").op(0xc3, 0),
    ] {
        assert_eq!(sent(&ended.send(b"b"), ""), b"a");
    }
}

#[test]
fn the_console_entries_neither_echo_nor_expand() {
    let status = |z80: Z80| z80.bios(CONST).send_a();
    let waited = status(Z80::new()).repeat(2000, |z80| z80);
    let program = status(status(waited).bios(CONIN).send_a()).send(b"\t\n\x80");
    assert_eq!(sent(&program, "<At 1><Ctrl-c>"), b"\x00\xff\x03\x00\t\n\x80");
}

#[test]
fn the_other_devices_are_ready_and_empty() {
    let program = Z80::new().bios(5).bios(6).bios(7).send_a().bios(15).send_a();
    let outcome = run_in(&Sandbox::new(), &program, &[], "");
    assert_eq!(outcome.sent, [0x1a, 0xff]);
    assert!(outcome.remarks.contains("PRINT1.TXT") && outcome.remarks.contains("no punch"));
}

#[test]
fn sectors_cannot_be_reached_and_the_entries_are_named() {
    let set_up = Z80::new().bios(8).bios(9).send_hl().bios(10).bios(11).bios(12);
    let program = set_up.bios(13).send_a().bios(14).send_a().op(0x01, 0x1234).bios(16).send_hl();
    let outcome = run_in(&Sandbox::new(), &program, &[], "");
    assert_eq!(outcome.sent, [0, 0, 1, 1, 0x34, 0x12]);
    for entry in ["SELDSK", "READ", "WRITE"] {
        assert!(outcome.remarks.contains(entry), "{}", outcome.remarks);
    }
}

#[test]
fn the_first_stack_is_the_command_processors_below_the_bdos() {
    // LD HL,0; ADD HL,SP
    let program = Z80::new().op(0x21, 0).code(&[0x39]).send_hl().send_memory(6, 2);
    let [stack, bdos] =
        [0, 2].map(|at| u16::from_le_bytes(*sent(&program, "")[at..].first_chunk().unwrap()));
    assert!((bdos - 0x800..bdos - 6).contains(&stack), "{stack:04X}");
}
