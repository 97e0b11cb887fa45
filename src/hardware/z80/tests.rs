use super::{flag::*, *};
use rand_pcg::{
    Pcg64Mcg,
    rand_core::{Rng, SeedableRng},
};

fn loaded(code: &[u8]) -> Box<Z80> {
    let mut z80 = Box::<Z80>::default();
    z80.memory.write(0, code);
    z80
}

/// The memory and the clock of the independent Z80 that judges ours.
struct JudgeBus {
    memory: Memory,
    cycles: usize,
}

impl rustzx_z80::Z80Bus for JudgeBus {
    fn read_internal(&mut self, address: u16) -> u8 {
        self.memory[address]
    }
    fn write_internal(&mut self, address: u16, value: u8) {
        self.memory[address] = value;
    }
    fn wait_mreq(&mut self, _: u16, cycles: usize) {
        self.cycles += cycles;
    }
    fn wait_no_mreq(&mut self, _: u16, cycles: usize) {
        self.cycles += cycles;
    }
    fn wait_internal(&mut self, cycles: usize) {
        self.cycles += cycles;
    }
    fn read_io(&mut self, _: u16) -> u8 {
        self.cycles += 4;
        0xff
    }
    fn write_io(&mut self, _: u16, _: u8) {
        self.cycles += 4;
    }
    fn read_interrupt(&mut self) -> u8 {
        0
    }
    fn reti(&mut self) {}
    fn halt(&mut self, _: bool) {}
    fn int_active(&self) -> bool {
        false
    }
    fn nmi_active(&self) -> bool {
        false
    }
    fn pc_callback(&mut self, _: u16) {}
}

fn judge_with(ours: &Registers) -> rustzx_z80::Z80 {
    let mut judge = rustzx_z80::Z80::default();
    let theirs = &mut judge.regs;
    let main = [u16::from_be_bytes([ours.a, ours.f]), ours.bc, ours.de, ours.hl];
    for [af, bc, de, hl] in [ours.alternate, main] {
        theirs.swap_af_alt();
        theirs.exx();
        let _ = (theirs.set_af(af), theirs.set_bc(bc), theirs.set_de(de), theirs.set_hl(hl));
    }
    let _ = (theirs.set_ix(ours.index[0]), theirs.set_iy(ours.index[1]), theirs.set_sp(ours.sp));
    let _ = (theirs.set_pc(ours.pc), theirs.set_i(ours.i), theirs.set_r(ours.r));
    let _ = (theirs.set_iff1(ours.interrupts_enabled), theirs.set_iff2(ours.interrupts_enabled));
    judge
}

fn registers_of(mut judge: rustzx_z80::Z80) -> Registers {
    let theirs = &mut judge.regs;
    let [alternate, [af, bc, de, hl]] = [(); 2].map(|()| {
        theirs.swap_af_alt();
        theirs.exx();
        [theirs.get_af(), theirs.get_bc(), theirs.get_de(), theirs.get_hl()]
    });
    let [a, f] = af.to_be_bytes();
    let (index, sp, pc) = ([theirs.get_ix(), theirs.get_iy()], theirs.get_sp(), theirs.get_pc());
    let (i, r, interrupts_enabled) = (theirs.get_i(), theirs.get_r(), theirs.get_iff2());
    Registers { a, f, bc, de, hl, index, sp, pc, alternate, i, r, interrupts_enabled }
}

fn random_registers(random: &mut Pcg64Mcg) -> Registers {
    // Half of the bytes are those at which flags change.
    let mut byte = || match random.next_u32().to_le_bytes() {
        [0..128, byte, ..] => byte,
        [_, pick, ..] => [0, 0, 1, 0x0f, 0x7f, 0x80, 0xff, 0xff][usize::from(pick % 8)],
    };
    let [a, f, i, r] = [(); 4].map(|()| byte());
    let [bc, de, hl, ix, iy, sp, pc, alternate @ ..] =
        [(); 11].map(|()| u16::from_le_bytes([byte(), byte()]));
    Registers {
        a,
        f,
        bc,
        de,
        hl,
        index: [ix, iy],
        sp,
        pc,
        alternate,
        i,
        r,
        interrupts_enabled: r % 2 == 1,
    }
}

/// The flags that depend on a hidden register, or that an unfinished block instruction leaves.
fn unmodelled_flags(code: &[u8]) -> u8 {
    match code {
        [0x37 | 0x3f] | [0xdd | 0xfd, 0x37 | 0x3f] | [0xed, 0xb0 | 0xb1 | 0xb8 | 0xb9] => COPIED,
        [0xcb, opcode] if opcode & 0o307 == 0o106 => COPIED,
        [0xed, 0xb2 | 0xb3 | 0xba | 0xbb] => COPIED | HALF_CARRY | PARITY,
        _ => 0,
    }
}

#[test]
fn every_instruction_agrees_with_another_z80_in_registers_memory_and_cycles() {
    let mut random = Pcg64Mcg::seed_from_u64(1976);
    let mut ours = loaded(&Vec::from_iter((0..1 << 16).map(|_| random.next_u32() as u8)));
    let mut bus = JudgeBus { memory: ours.memory.clone(), cycles: 0 };
    let prefixes: [&[u8]; 7] =
        [&[], &[0xcb], &[0xed], &[0xdd], &[0xfd], &[0xdd, 0xcb, 0x7f], &[0xfd, 0xcb, 0x85]];
    for (prefix, opcode) in
        prefixes.into_iter().flat_map(|prefix| (0..=255).map(move |it| (prefix, it)))
    {
        if matches!(prefix, [] | [0xdd | 0xfd])
            && matches!(opcode, 0x76 | 0xcb | 0xdd | 0xed | 0xfd)
        {
            continue;
        }
        let code = [prefix, &[opcode]].concat();
        for _ in 0..100 {
            let before = random_registers(&mut random);
            ours.memory.write(before.pc, &code);
            bus.memory.write(before.pc, &code);
            let mut judge = judge_with(&before);
            (ours.registers, bus.cycles) = (before, 0);
            judge.emulate(&mut bus);
            let (cycles, _) = ours.run(1);
            let mut expected = registers_of(judge);
            expected.f ^= (expected.f ^ ours.registers.f) & unmodelled_flags(&code);
            assert_eq!(
                (ours.registers, cycles),
                (expected, bus.cycles as u64),
                "{code:02x?} on {before:02x?}"
            );
        }
        assert!(ours.memory == bus.memory, "{code:02x?}");
    }
}

#[test]
fn a_long_run_equals_its_single_steps() {
    let mut random = Pcg64Mcg::seed_from_u64(8080);
    for _ in 0..50 {
        let no_halt = |byte| if byte == 0x76 { 0 } else { byte };
        let mut whole =
            loaded(&Vec::from_iter((0..1 << 16).map(|_| no_halt(random.next_u32() as u8))));
        let mut stepped = whole.clone();
        let (cycles, _) = whole.run(40_000);
        let mut stepped_cycles = 0;
        while stepped_cycles < cycles {
            stepped_cycles += stepped.run(1).0;
        }
        assert_eq!((whole.registers, cycles), (stepped.registers, stepped_cycles));
        assert!(whole.memory == stepped.memory);
    }
}

#[test]
fn every_idiom_agrees_with_another_z80_wherever_the_cycles_run_out() {
    let mut random = Pcg64Mcg::seed_from_u64(1980);
    let idioms = (0..=255).filter_map(|first| Some((first, dispatch::usual_follower(first)?)));
    for (first, follower) in idioms {
        for code in [&[first][..], &[0xdd, first], &[0xfd, first]] {
            for budget in 1..40 {
                let mut ours = loaded(&[follower; 1 << 16]);
                ours.registers = random_registers(&mut random);
                ours.memory.write(ours.registers.pc, code);
                let mut judge = judge_with(&ours.registers);
                let mut bus = JudgeBus { memory: ours.memory.clone(), cycles: 0 };
                while bus.cycles < budget {
                    judge.emulate(&mut bus);
                }
                let (cycles, _) = ours.run(budget as u64);
                assert_eq!((ours.registers, cycles), (registers_of(judge), bus.cycles as u64));
                assert!(ours.memory == bus.memory, "{code:02x?} in {budget} cycles");
            }
        }
    }
}

#[test]
fn the_refresh_register_counts_fetches_and_keeps_its_top_bit() {
    // LD A,FEh; LD R,A; NOP; INC IX; LD A,R: five fetches after the store.
    let mut z80 = loaded(&[0x3e, 0xfe, 0xed, 0x4f, 0x00, 0xdd, 0x23, 0xed, 0x5f]);
    assert_eq!((z80.run(31).0, z80.registers.a), (7 + 9 + 4 + 10 + 9, 0x83));
}

#[test]
fn code_that_changes_its_next_instruction_runs_the_new_one() {
    // LD HL,5; LD (HL),3Ch, which turns the NOP after it into INC A; HALT.
    let mut z80 = loaded(&[0x21, 5, 0, 0x36, 0x3c, 0x00, 0x76]);
    assert_eq!((z80.run(1000).1, z80.registers.a), (Stop::Halt(6), 1));
}

#[test]
fn time_passes_in_a_memory_full_of_prefixes() {
    for prefix in [0xdd, 0xed, 0xfd] {
        assert_eq!(loaded(&[prefix; 1 << 16]).run(400), (400, Stop::OutOfCycles));
    }
}

#[test]
fn traps_and_halts_are_reported_by_address() {
    let mut z80 = loaded(&[0x00, TRAP[0], TRAP[1], 0x76]);
    assert_eq!([z80.run(100).1, z80.run(100).1], [Stop::Trap(1), Stop::Halt(3)]);
}
