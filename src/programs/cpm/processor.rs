//! The Z80: `iz80`, with the refresh register and the cycles of index prefixes, which it leaves out.
//!
//! Nothing interrupts the processor, and no I/O port has a device.

use super::memory::Memory;
use iz80::{Cpu, Reg8, Reg16, Registers};

/// An instruction that a Z80 ignores. Here it stops the run, so that the system can do its work.
pub(super) const TRAP: [u8; 2] = [EXTENDED, 0xfe];

const BITS: u8 = 0xcb;
const INDEX_X: u8 = 0xdd;
const EXTENDED: u8 = 0xed;
const INDEX_Y: u8 = 0xfd;
/// The opcodes after [`EXTENDED`] that use the refresh register: `LD R,A` and `LD A,R`.
const USES_REFRESH: [u8; 2] = [0x4f, 0x5f];
/// The cycles of fetching one opcode or prefix.
const FETCH_CYCLES: u64 = 4;

/// A table, so that the inner loop pays one load and one branch for all that this module adds.
static IS_PREFIX: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] = matches!(byte as u8, BITS | INDEX_X | EXTENDED | INDEX_Y);
        byte += 1;
    }
    table
};

/// Why the processor stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stopped {
    /// The processor ran all the instructions that it was given.
    Done,
    /// The processor passed a [`TRAP`] at this address.
    Trap(u16),
    /// The processor ran a `HALT` at this address.
    Halt(u16),
}

pub(super) struct Processor {
    cpu: Cpu,
    pub memory: Memory,
}

impl Processor {
    pub fn new(memory: Memory) -> Self {
        Self { cpu: Cpu::new_z80(), memory }
    }

    pub fn registers(&mut self) -> &mut Registers {
        self.cpu.registers()
    }

    /// The registers that a loop might count in.
    pub fn register_pairs(&self) -> [u16; 7] {
        use Reg16::*;
        [AF, BC, DE, HL, IX, IY, SP].map(|pair| self.cpu.immutable_registers().get16(pair))
    }

    /// Runs up to `instructions`, and gives the cycles that they took.
    pub fn run(&mut self, instructions: u32) -> (u64, Stopped) {
        let start = self.cpu.cycle_count();
        let mut stopped = Stopped::Done;
        let mut index_prefixes = 0;
        // The opcode fetches that R has yet to count are `done + uncounted`.
        let mut uncounted = 0u32;
        let mut done = 0;
        while done < instructions {
            done += 1;
            let address = self.cpu.registers().pc();
            let opcode = self.memory[address];
            if IS_PREFIX[usize::from(opcode)] {
                uncounted = uncounted.wrapping_add(1);
                match (opcode, self.memory[address.wrapping_add(1)]) {
                    (EXTENDED, next) if next == TRAP[1] => {
                        self.cpu.registers().set_pc(address.wrapping_add(2));
                        stopped = Stopped::Trap(address);
                        break;
                    }
                    (EXTENDED, next) if USES_REFRESH.contains(&next) => {
                        self.refresh(done.wrapping_add(uncounted));
                        uncounted = done.wrapping_neg();
                    }
                    // Such a prefix does nothing. `iz80` would never return from a memory full of them.
                    (INDEX_X | INDEX_Y, INDEX_X | INDEX_Y | EXTENDED) => {
                        self.cpu.registers().set_pc(address.wrapping_add(1));
                        uncounted = uncounted.wrapping_sub(1);
                        index_prefixes += 1;
                        continue;
                    }
                    (INDEX_X | INDEX_Y, next) if next != BITS => index_prefixes += 1,
                    _ => {}
                }
            }
            self.cpu.execute_instruction(&mut self.memory);
        }
        self.refresh(done.wrapping_add(uncounted));
        if self.cpu.is_halted() {
            stopped = Stopped::Halt(self.cpu.registers().pc().wrapping_sub(1));
        }
        let cycles = self.cpu.cycle_count() - start + index_prefixes * FETCH_CYCLES;
        // `iz80` counts no cycles for undefined instructions, and time must pass all the same.
        (cycles.max(u64::from(done) * FETCH_CYCLES), stopped)
    }

    /// Counts opcode fetches in the low seven bits of R. Games take their random numbers from it.
    pub fn refresh(&mut self, fetches: u32) {
        let registers = self.cpu.registers();
        let old = registers.get8(Reg8::R);
        registers.set8(Reg8::R, old & 0x80 | old.wrapping_add(fetches as u8) & 0x7f);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn loaded(code: &[u8]) -> Processor {
        let mut memory = Memory::new();
        memory.write(0, code);
        Processor::new(memory)
    }

    #[test]
    fn the_refresh_register_counts_fetches_and_keeps_its_top_bit() {
        // LD A,FEh; LD R,A; NOP; INC IX; LD A,R: five fetches after the store.
        let code = [0x3e, 0xfe, 0xed, 0x4f, 0x00, 0xdd, 0x23, 0xed, 0x5f];
        for batches in [&[5][..], &[1, 1, 1, 1, 1], &[2, 3]] {
            let mut processor = loaded(&code);
            let cycles: u64 = batches.iter().map(|&batch| processor.run(batch).0).sum();
            assert_eq!((processor.registers().a(), cycles), (0x83, 7 + 9 + 4 + 10 + 9));
        }
    }

    #[test]
    fn time_passes_in_a_memory_full_of_prefixes() {
        for prefix in [INDEX_X, EXTENDED, INDEX_Y] {
            assert_eq!(loaded(&[prefix; 1 << 16]).run(100), (400, Stopped::Done));
        }
    }

    #[test]
    fn traps_and_halts_are_reported_by_address() {
        let mut processor = loaded(&[0x00, TRAP[0], TRAP[1], 0x76]);
        assert_eq!(processor.run(10).1, Stopped::Trap(1));
        assert_eq!(processor.run(10).1, Stopped::Halt(3));
    }
}
