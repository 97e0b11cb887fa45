//! The Z80 and its 64 KiB of memory, with the cycle counts of Zilog's user manual.
//!
//! The undocumented instructions and flag bits 3 and 5 are modelled, as far as `zexall` can see them.
//! Not modelled: interrupts, devices on the I/O ports (each reads FFh), and the two hidden registers
//! that show only in those flag bits after `BIT n,(HL)`, `SCF`, `CCF` and an unfinished block move.

mod arithmetic;
mod dispatch;
mod instructions;
mod memory;
mod prefixed;
#[cfg(test)]
mod tests;

pub(crate) use memory::Memory;

/// An instruction that a real Z80 ignores. Here it stops the run, so that a system can do its work.
pub(crate) const TRAP: [u8; 2] = [0xed, 0xfe];

/// The bits of the register F.
mod flag {
    pub const CARRY: u8 = 0x01;
    pub const SUBTRACT: u8 = 0x02;
    /// Parity after logic, and overflow after arithmetic.
    pub const PARITY: u8 = 0x04;
    pub const HALF_CARRY: u8 = 0x10;
    pub const ZERO: u8 = 0x40;
    pub const SIGN: u8 = 0x80;
    /// Bits 3 and 5, which usually copy those of the result.
    pub const COPIED: u8 = 0x28;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Registers {
    pub a: u8,
    pub f: u8,
    pub bc: u16,
    pub de: u16,
    pub hl: u16,
    /// IX and IY.
    pub index: [u16; 2],
    pub sp: u16,
    pub pc: u16,
    /// AF', BC', DE' and HL'.
    pub alternate: [u16; 4],
    pub i: u8,
    pub r: u8,
    pub interrupts_enabled: bool,
}

/// Why a run ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Stop {
    /// It used all the cycles that it was given.
    #[default]
    OutOfCycles,
    /// It passed a [`TRAP`] at this address.
    Trap(u16),
    /// It ran a `HALT` at this address.
    Halt(u16),
}

impl Registers {
    /// Leaves a routine's result in A, and the zero flag as a test of it would.
    pub fn set_result(&mut self, result: u8) {
        (self.a, self.f) =
            (result, self.f & !flag::ZERO | arithmetic::flag_if(result == 0, flag::ZERO));
    }
}

/// Keep it in a `Box`: the memory lies beside the registers, so that one pointer reaches both.
#[derive(Clone, Default)]
pub(crate) struct Z80 {
    pub registers: Registers,
    pub has_used_port: bool,
    /// Whether the last prefix chose IY, and not IX.
    prefix_is_iy: bool,
    stop: Stop,
    pub memory: Memory,
}

impl Z80 {
    /// Runs whole instructions until at least `budget` cycles have passed, and gives their number.
    pub fn run(&mut self, budget: u64) -> (u64, Stop) {
        let mut cycles = 0;
        self.stop = Stop::OutOfCycles;
        while cycles < budget && self.stop == Stop::OutOfCycles {
            cycles += dispatch::run_chain(self, budget - cycles);
        }
        (cycles, self.stop)
    }

    /// Counts opcode fetches in the low seven bits of R. Games take their random numbers from it.
    pub fn refresh(&mut self, fetches: u8) {
        let r = &mut self.registers.r;
        *r = *r & 0x80 | r.wrapping_add(fetches) & 0x7f;
    }
}
