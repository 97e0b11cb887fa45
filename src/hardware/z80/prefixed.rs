//! The instructions after the prefixes CBh (shifts and single bits) and EDh (the extended ones).

use super::{
    Stop, TRAP,
    arithmetic::{add_or_subtract, flag_if, logic_flags, sign_and_zero},
    dispatch::{Core, Next},
    flag::*,
    instructions::IN_MEMORY,
};

impl<const INDEXED: bool> Core<'_, INDEXED> {
    /// Gives the cycles.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn execute_bit_instruction(&mut self) -> u8 {
        // With an index, the displacement comes first, and the opcode is read as if it were data.
        let address = self.operand_address();
        let opcode = self.next_byte();
        self.counter.count(0, i8::from(!INDEXED));
        let (middle, register) = (opcode >> 3 & 7, opcode & 7);
        let is_in_memory = INDEXED || register == IN_MEMORY;
        let value = if is_in_memory { self.z80.memory[address] } else { self.register(register) };
        let cycles = if is_in_memory && !INDEXED { 12 } else { 8 };
        let result = match opcode >> 6 {
            0 => {
                let (result, carry) = self.shift(middle, value);
                self.f = logic_flags(result) | carry;
                result
            }
            1 => {
                let copied = if is_in_memory { (address >> 8) as u8 } else { value } & COPIED;
                self.f = self.f & CARRY
                    | logic_flags(value & 1 << middle) & !COPIED
                    | HALF_CARRY
                    | copied;
                return cycles;
            }
            2 => value & !(1 << middle),
            _ => value | 1 << middle,
        };
        // The indexed forms that name a register store the result there too.
        if register != IN_MEMORY {
            self.without_prefix(|core| core.set_register(register, result));
        }
        if is_in_memory {
            self.z80.memory[address] = result;
        }
        cycles + 3 * u8::from(is_in_memory)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn execute_extended(&mut self) -> Next {
        let opcode = self.next_byte();
        self.counter.count(8, 2);
        let (middle, last, pair) = (opcode >> 3 & 7, opcode & 7, opcode >> 4 & 3);
        let further_cycles = match (opcode >> 6, middle, last) {
            _ if opcode == TRAP[1] => return Next::Stop(Stop::Trap(self.pc.wrapping_sub(2))),
            (1, _, 0) => {
                let value = self.use_port();
                self.f = self.f & CARRY | logic_flags(value);
                if middle != IN_MEMORY {
                    self.set_register(middle, value);
                }
                4
            }
            (1, _, 1) => {
                self.use_port();
                4
            }
            (1, _, 2) => {
                let right = *self.pair(pair);
                self.add_words_with_carry(right, middle.is_multiple_of(2));
                7
            }
            (1, _, 3) => self.transfer_pair(pair, middle % 2 == 1) - 4,
            (1, _, 4) => {
                (self.a, self.f) = add_or_subtract(0, self.a, 0, true);
                0
            }
            (1, _, 5) => {
                self.pc = self.pop();
                6
            }
            (1, 0..=3, 7) => {
                self.z80.refresh(self.counter.take_fetches());
                let registers = &mut self.z80.registers;
                let special =
                    if middle.is_multiple_of(2) { &mut registers.i } else { &mut registers.r };
                if middle < 2 {
                    *special = self.a;
                } else {
                    self.a = *special;
                    self.f = self.f & CARRY
                        | sign_and_zero(self.a)
                        | flag_if(registers.interrupts_enabled, PARITY);
                }
                1
            }
            (1, 4 | 5, 7) => {
                self.rotate_digits(middle == 5);
                10
            }
            (2, 4.., 0..=3) => self.execute_block_instruction(last, middle % 2 == 1, middle >= 6),
            // The interrupt modes, and opcodes that do nothing.
            _ => 0,
        };
        self.counter.count(further_cycles, 0);
        Next::Instruction
    }

    /// RLD or RRD.
    #[inline(always)]
    fn rotate_digits(&mut self, goes_left: bool) {
        let (digit, stored) = (self.a & 15, &mut self.z80.memory[self.hl]);
        let (new_stored, new_digit) = if goes_left {
            (*stored << 4 | digit, *stored >> 4)
        } else {
            (digit << 4 | *stored >> 4, *stored & 15)
        };
        (*stored, self.a) = (new_stored, self.a & 0xf0 | new_digit);
        self.f = self.f & CARRY | logic_flags(self.a);
    }

    /// One step of LDI, CPI, INI or OUTI and their kin. Gives the cycles after the two fetches.
    #[inline(always)]
    fn execute_block_instruction(&mut self, operation: u8, goes_down: bool, repeats: bool) -> u8 {
        let (address, step) = (self.hl, if goes_down { -1 } else { 1 });
        self.hl = address.wrapping_add_signed(step);
        let is_unfinished = match operation {
            0 | 1 => self.move_or_compare(address, step, operation == 1),
            _ => self.transfer_by_port(address, step, operation == 2),
        };
        if repeats && is_unfinished {
            self.pc = self.pc.wrapping_sub(2);
            return 13;
        }
        8
    }

    /// True if a repeating form goes on.
    #[inline(always)]
    fn move_or_compare(&mut self, address: u16, step: i16, compares: bool) -> bool {
        let (registers, value) = (&mut self.z80.registers, self.z80.memory[address]);
        registers.bc = registers.bc.wrapping_sub(1);
        let (hidden_result, flags) = if compares {
            let (difference, flags) = add_or_subtract(self.a, value, 0, true);
            let flags = flags & (SIGN | ZERO | HALF_CARRY | SUBTRACT) | self.f & CARRY;
            (difference.wrapping_sub(u8::from(flags & HALF_CARRY != 0)), flags)
        } else {
            self.z80.memory[registers.de] = value;
            registers.de = registers.de.wrapping_add_signed(step);
            (value.wrapping_add(self.a), self.f & (SIGN | ZERO | CARRY))
        };
        // Flag bit 3 copies that result's bit 3, and flag bit 5 its bit 1.
        self.f = flags
            | flag_if(registers.bc != 0, PARITY)
            | hidden_result & 0x08
            | hidden_result << 4 & 0x20;
        registers.bc != 0 && !(compares && flags & ZERO != 0)
    }

    /// True if a repeating form goes on.
    #[inline(always)]
    fn transfer_by_port(&mut self, address: u16, step: i16, reads: bool) -> bool {
        let (count, from_port) = (self.register(0).wrapping_sub(1), self.use_port());
        self.set_register(0, count);
        if reads {
            self.z80.memory[address] = from_port;
        }
        let value = self.z80.memory[address];
        let addend = if reads { self.z80.registers.bc.wrapping_add_signed(step) } else { self.hl };
        let (sum, carries) = value.overflowing_add(addend as u8);
        self.f = sign_and_zero(count)
            | flag_if(value >= 0x80, SUBTRACT)
            | flag_if(carries, HALF_CARRY | CARRY)
            | logic_flags(sum & 7 ^ count) & PARITY;
        count != 0
    }
}
