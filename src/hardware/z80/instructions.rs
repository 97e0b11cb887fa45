//! The instructions that have no prefix, or only that of IX or IY.
//!
//! Opcodes are written in octal, since their digits name the operands: 1ds loads register d from
//! register s. Optimised builds inline all of this into each opcode's handler, where only one arm is
//! left.

use super::{
    Stop,
    dispatch::{Core, Next},
    flag::*,
};
use std::mem::{replace, swap};

/// The number that stands for `(HL)` among the registers B, C, D, E, H, L and A.
pub(super) const IN_MEMORY: u8 = 6;

impl<const INDEXED: bool> Core<'_, INDEXED> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn execute(&mut self, opcode: u8) -> Next {
        let (middle, last, pair) = (opcode >> 3 & 7, opcode & 7, opcode >> 4 & 3);
        let cycles = match (opcode >> 6, middle, last) {
            (0, 0, 0) => 4,
            (0, 1, 0) => {
                let af = u16::from_be_bytes([self.a, self.f]);
                [self.a, self.f] = replace(&mut self.z80.registers.alternate[0], af).to_be_bytes();
                4
            }
            (0, 2, 0) => {
                let count = self.register(0).wrapping_sub(1);
                self.set_register(0, count);
                1 + self.jump_relative(count != 0)
            }
            (0, 3, 0) => self.jump_relative(true),
            (0, _, 0) => self.jump_relative(self.condition(middle - 4)),
            (0, 0 | 2 | 4 | 6, 1) => {
                *self.pair(pair) = self.next_word();
                10
            }
            (0, _, 1) => {
                let (left, right) = (*self.pair(2), *self.pair(pair));
                *self.pair(2) = self.add_words(left, right);
                11
            }
            (0, 4 | 5, 2) => self.transfer_pair(2, middle == 5),
            (0, _, 2) => {
                let address = if pair == 3 { self.next_word() } else { *self.pair(pair) };
                match middle & 1 {
                    0 => self.z80.memory[address] = self.a,
                    _ => self.a = self.z80.memory[address],
                }
                if pair == 3 { 13 } else { 7 }
            }
            (0, _, 3) => {
                *self.pair(pair) =
                    self.pair(pair).wrapping_add_signed(if middle & 1 == 0 { 1 } else { -1 });
                6
            }
            (0, IN_MEMORY, 4 | 5) => {
                let address = self.operand_address();
                self.z80.memory[address] = self.count_by_one(self.z80.memory[address], last == 5);
                11
            }
            (0, _, 4 | 5) => {
                let value = self.register(middle);
                let value = self.count_by_one(value, last == 5);
                self.set_register(middle, value);
                4
            }
            (0, IN_MEMORY, 6) => {
                let address = self.operand_address();
                self.z80.memory[address] = self.next_byte();
                // The value is read while the displacement is added.
                if INDEXED { 7 } else { 10 }
            }
            (0, _, 6) => {
                let value = self.next_byte();
                self.set_register(middle, value);
                7
            }
            (0, ..) => {
                self.work_on_accumulator(middle);
                4
            }
            (1, IN_MEMORY, IN_MEMORY) => {
                self.counter.count(4, 1);
                return Next::Stop(Stop::Halt(self.pc.wrapping_sub(1)));
            }
            // Beside (IX+d), H and L are themselves.
            (1, IN_MEMORY, _) => {
                let address = self.operand_address();
                self.z80.memory[address] = self.without_prefix(|core| core.register(last));
                7
            }
            (1, _, IN_MEMORY) => {
                let address = self.operand_address();
                self.without_prefix(|core| core.set_register(middle, core.z80.memory[address]));
                7
            }
            (1, ..) => {
                let value = self.register(last);
                self.set_register(middle, value);
                4
            }
            (2, _, IN_MEMORY) => {
                let address = self.operand_address();
                self.calculate(middle, self.z80.memory[address]);
                7
            }
            (2, ..) => {
                let value = self.register(last);
                self.calculate(middle, value);
                4
            }
            (_, _, 0) if self.condition(middle) => {
                self.pc = self.pop();
                11
            }
            (_, _, 0) => 5,
            (_, 1, 1) => {
                self.pc = self.pop();
                10
            }
            (_, 3, 1) => {
                let registers = &mut self.z80.registers;
                swap(&mut registers.bc, &mut registers.alternate[1]);
                swap(&mut registers.de, &mut registers.alternate[2]);
                swap(&mut self.hl, &mut registers.alternate[3]);
                4
            }
            (_, 5, 1) => {
                self.pc = *self.pair(2);
                4
            }
            (_, 6, 1) => {
                [self.a, self.f] = self.pop().to_be_bytes();
                10
            }
            (_, 7, 1) => {
                self.z80.registers.sp = *self.pair(2);
                6
            }
            (_, _, 1) => {
                *self.pair(pair) = self.pop();
                10
            }
            (_, _, 2) if !self.condition(middle) => {
                // A branch lets the host run ahead. A conditional move would make it wait for the flags.
                std::hint::cold_path();
                self.next_word();
                10
            }
            (_, _, 2) | (_, 0, 3) => {
                self.pc = self.next_word();
                10
            }
            (_, 1, 3) => self.execute_bit_instruction(),
            (_, 2 | 3, 3) => {
                self.next_byte();
                let value = self.use_port();
                self.a = if middle == 3 { value } else { self.a };
                11
            }
            (_, 4, 3) => {
                let (top, value) = (self.pop(), *self.pair(2));
                self.push(value);
                *self.pair(2) = top;
                19
            }
            (_, 5, 3) => {
                swap(&mut self.hl, &mut self.z80.registers.de);
                4
            }
            (_, _, 3) => {
                self.z80.registers.interrupts_enabled = middle == 7;
                4
            }
            (_, _, 4) if !self.condition(middle) => {
                self.next_word();
                10
            }
            (_, _, 4) | (_, 1, 5) => {
                let address = self.next_word();
                self.call(address);
                17
            }
            // A prefix before another does nothing, and the second begins a new instruction.
            (_, 3 | 5 | 7, 5) if INDEXED => {
                self.pc = self.pc.wrapping_sub(1);
                return Next::Instruction;
            }
            (_, 3 | 7, 5) => {
                self.z80.prefix_is_iy = middle == 7;
                self.counter.count(4, 1);
                return Next::OpcodeAfterPrefix;
            }
            (_, 5, 5) => return self.execute_extended(),
            (_, _, 5) => {
                let value =
                    if pair == 3 { u16::from_be_bytes([self.a, self.f]) } else { *self.pair(pair) };
                self.push(value);
                11
            }
            (_, _, 6) => {
                let value = self.next_byte();
                self.calculate(middle, value);
                7
            }
            _ => {
                self.call(u16::from(middle) * 8);
                11
            }
        };
        self.counter.count(cycles, 1);
        Next::Instruction
    }

    #[inline(always)]
    pub(super) fn next_byte(&mut self) -> u8 {
        let next = self.pc.wrapping_add(1);
        self.z80.memory[replace(&mut self.pc, next)]
    }

    #[inline(always)]
    fn next_word(&mut self) -> u16 {
        let next = self.pc.wrapping_add(2);
        self.z80.memory.word(replace(&mut self.pc, next))
    }

    /// BC, DE, HL or SP.
    #[inline(always)]
    pub(super) fn pair(&mut self, number: u8) -> &mut u16 {
        let z80 = &mut *self.z80;
        match number {
            0 => &mut z80.registers.bc,
            1 => &mut z80.registers.de,
            2 if INDEXED => &mut z80.registers.index[usize::from(z80.prefix_is_iy)],
            2 => &mut self.hl,
            _ => &mut z80.registers.sp,
        }
    }

    /// B, C, D, E, H, L or, for 7, A.
    #[inline(always)]
    pub(super) fn register(&mut self, number: u8) -> u8 {
        if number == 7 {
            self.a
        } else {
            self.pair(number / 2).to_be_bytes()[usize::from(number % 2)]
        }
    }

    #[inline(always)]
    pub(super) fn set_register(&mut self, number: u8, value: u8) {
        if number == 7 {
            return self.a = value;
        }
        let (pair, value) = (self.pair(number / 2), u16::from(value));
        *pair = if number.is_multiple_of(2) {
            *pair & 0x00ff | value << 8
        } else {
            *pair & 0xff00 | value
        };
    }

    #[inline(always)]
    pub(super) fn without_prefix<T>(&mut self, work: impl FnOnce(&mut Core<false>) -> T) -> T {
        let Self { pc, hl, a, f, counter, .. } = *self;
        let mut core = Core { z80: self.z80, pc, hl, a, f, counter };
        let result = work(&mut core);
        (self.hl, self.a) = (core.hl, core.a);
        result
    }

    /// HL, or IX or IY with the displacement that follows.
    #[inline(always)]
    pub(super) fn operand_address(&mut self) -> u16 {
        if !INDEXED {
            return self.hl;
        }
        self.counter.count(8, 0);
        let displacement = self.next_byte().cast_signed();
        self.pair(2).wrapping_add_signed(displacement.into())
    }

    /// Loads or stores a pair at the address that follows, and gives the cycles.
    #[inline(always)]
    pub(super) fn transfer_pair(&mut self, pair: u8, loads: bool) -> u8 {
        let address = self.next_word();
        if loads {
            *self.pair(pair) = self.z80.memory.word(address);
        } else {
            let value = *self.pair(pair);
            self.z80.memory.set_word(address, value);
        }
        16
    }

    /// NZ, Z, NC, C, PO, PE, P or M.
    #[inline(always)]
    fn condition(&self, number: u8) -> bool {
        (self.f & [ZERO, CARRY, PARITY, SIGN][usize::from(number / 2)] != 0) == (number % 2 == 1)
    }

    /// Gives the cycles.
    #[inline(always)]
    fn jump_relative(&mut self, is_taken: bool) -> u8 {
        let distance = self.next_byte().cast_signed();
        if !is_taken {
            std::hint::cold_path();
            return 7;
        }
        self.pc = self.pc.wrapping_add_signed(distance.into());
        12
    }

    #[inline(always)]
    fn call(&mut self, address: u16) {
        self.push(self.pc);
        self.pc = address;
    }

    #[inline(always)]
    fn push(&mut self, value: u16) {
        self.z80.registers.sp = self.z80.registers.sp.wrapping_sub(2);
        self.z80.memory.set_word(self.z80.registers.sp, value);
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> u16 {
        let next = self.z80.registers.sp.wrapping_add(2);
        self.z80.memory.word(replace(&mut self.z80.registers.sp, next))
    }

    /// No port has a device, so the bus floats high.
    #[inline(always)]
    pub(super) fn use_port(&mut self) -> u8 {
        self.z80.has_used_port = true;
        0xff
    }
}
