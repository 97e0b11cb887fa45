//! `cpm --mhz max` on a compute loop, as a whole process, beside a bare `iz80` loop.

use crate::suite::{Goal, Suite, is_timed, measure_long, time};
use iz80::{Cpu, Machine, PlainMachine, Reg8};
use std::process::Command;

const ORIGIN: u16 = 0x100;
const BDOS: u16 = 5;

/// Mixes 4 KiB of memory into a checksum, `rounds` times over, and prints a letter made from it.
#[rustfmt::skip]
fn program(rounds: u16) -> Vec<u8> {
    let [low, high] = rounds.to_le_bytes();
    vec![
        0x31, 0x00, 0x80,       //        LD SP,8000h
        0x1e, 0x01,             //        LD E,1
        0x01, low, high,        //        LD BC,rounds
        0x21, 0x00, 0x10,       // round: LD HL,1000h
        0xcd, 0x25, 0x01,       // byte:  CALL mix
        0x23,                   //        INC HL
        0xcb, 0x6c,             //        BIT 5,H
        0x28, 0xf8,             //        JR Z,byte
        0x0b, 0x78, 0xb1,       //        DEC BC; LD A,B; OR C
        0x20, 0xf0,             //        JR NZ,round
        0x7b, 0xe6, 0x0f,       //        LD A,E; AND 15
        0xc6, 0x41, 0x5f,       //        ADD A,'A'; LD E,A
        0x0e, 0x02,             //        LD C,2
        0xcd, 0x05, 0x00,       //        CALL BDOS
        0xc7, 0x00,             //        RST 0
        0x7e, 0x83, 0x07, 0xad, // mix:   LD A,(HL); ADD A,E; RLCA; XOR L
        0x77, 0x5f, 0xc9,       //        LD (HL),A; LD E,A; RET
    ]
}

/// The letter that the program would print.
fn bare_loop(program: &[u8]) -> u8 {
    let (mut cpu, mut memory) = (Cpu::new_z80(), Box::new(PlainMachine::new()));
    (ORIGIN..).zip(program).for_each(|(address, &byte)| memory.poke(address, byte));
    cpu.registers().set_pc(ORIGIN);
    while cpu.registers().pc() != BDOS {
        cpu.execute_instruction(&mut *memory);
    }
    cpu.registers().get8(Reg8::E)
}

pub fn run(suite: &mut Suite) {
    let work = "a CP/M compute loop at --mhz max, whole process";
    // 45 million instructions, so that the time to start a process is negligible.
    let program = program(if is_timed() { 1000 } else { 10 });
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("LOOP.COM");
    std::fs::write(&path, &program).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_glasstty"));
    command.arg("cpm").arg(&path).args(["--mhz", "max", "--headless", "--dump-text", "-"]);
    let mut ours = || command.output().unwrap().stdout[0];
    assert_eq!(ours(), bare_loop(&program), "the two give different checksums");
    let [ours, peer] = measure_long([
        ("glasstty", &mut || time(&mut ours)),
        ("bare iz80", &mut || time(|| bare_loop(&program))),
    ]);
    suite.compare(work, ours, &[peer], Goal::TimesFaster(2.0), None);
}
