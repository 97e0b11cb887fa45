//! Arithmetic, logic and shifts, and the flags that they leave.

use super::{dispatch::Core, flag::*};

macro_rules! table {
    (|$value:ident| $flags:expr) => {{
        let (mut table, mut index) = ([0; 256], 0);
        while index < table.len() {
            let $value = index as u8;
            table[index] = $flags;
            index += 1;
        }
        table
    }};
}

/// By the result.
static LOGIC_FLAGS: [u8; 256] =
    table!(|result| sign_and_zero(result) | flag_if(result.count_ones().is_multiple_of(2), PARITY));
static INCREMENT_FLAGS: [u8; 256] = table!(|result| sign_and_zero(result)
    | flag_if(result & 15 == 0, HALF_CARRY)
    | flag_if(result == 0x80, PARITY));
static DECREMENT_FLAGS: [u8; 256] = table!(|result| {
    sign_and_zero(result)
        | flag_if(result & 15 == 15, HALF_CARRY)
        | flag_if(result == 0x7f, PARITY)
        | SUBTRACT
});
static SIGN_AND_ZERO_FLAGS: [u8; 256] = table!(|result| sign_and_zero(result));

#[inline(always)]
pub(super) const fn flag_if(is_set: bool, flag: u8) -> u8 {
    if is_set { flag } else { 0 }
}

#[inline(always)]
pub(super) const fn sign_and_zero(result: u8) -> u8 {
    result & (SIGN | COPIED) | flag_if(result == 0, ZERO)
}

#[inline(always)]
pub(super) fn logic_flags(result: u8) -> u8 {
    LOGIC_FLAGS[usize::from(result)]
}

/// The sum or the difference, and its flags.
#[inline(always)]
pub(super) fn add_or_subtract(left: u8, right: u8, carry: u8, subtracts: bool) -> (u8, u8) {
    let (left, right, carry) = (u32::from(left), u32::from(right), u32::from(carry));
    let whole = if subtracts { left.wrapping_sub(right + carry) } else { left + right + carry };
    // Bit n is the carry into bit n. The sign has overflowed if those into and out of it differ.
    let carries = left ^ right ^ whole;
    let overflow = (carries >> 5 ^ carries >> 6) as u8 & PARITY;
    let carry_flags = carries as u8 & HALF_CARRY | (whole >> 8) as u8 & CARRY;
    let result = whole as u8;
    (
        result,
        SIGN_AND_ZERO_FLAGS[usize::from(result)]
            | carry_flags
            | overflow
            | flag_if(subtracts, SUBTRACT),
    )
}

impl<const INDEXED: bool> Core<'_, INDEXED> {
    /// ADD, ADC, SUB, SBC, AND, XOR, OR or CP, on A.
    #[inline(always)]
    pub(super) fn calculate(&mut self, operation: u8, value: u8) {
        let logic = |result, other_flags| (result, logic_flags(result) | other_flags);
        (self.a, self.f) = match operation {
            0..=3 => add_or_subtract(self.a, value, self.f & operation & CARRY, operation >= 2),
            4 => logic(self.a & value, HALF_CARRY),
            5 => logic(self.a ^ value, 0),
            6 => logic(self.a | value, 0),
            _ => (self.a, add_or_subtract(self.a, value, 0, true).1 & !COPIED | value & COPIED),
        };
    }

    /// INC or DEC.
    #[inline(always)]
    pub(super) fn count_by_one(&mut self, value: u8, goes_down: bool) -> u8 {
        let (step, flags) = if goes_down { (-1, &DECREMENT_FLAGS) } else { (1, &INCREMENT_FLAGS) };
        let result = value.wrapping_add_signed(step);
        self.f = self.f & CARRY | flags[usize::from(result)];
        result
    }

    /// ADD HL, which leaves the sign, zero and parity flags alone.
    #[inline(always)]
    pub(super) fn add_words(&mut self, left: u16, right: u16) -> u16 {
        let (sum, carry) = left.overflowing_add(right);
        let half_carry = ((left ^ right ^ sum) >> 8) as u8 & HALF_CARRY;
        self.f = self.f & (SIGN | ZERO | PARITY)
            | (sum >> 8) as u8 & COPIED
            | half_carry
            | u8::from(carry);
        sum
    }

    /// ADC HL or SBC HL, a byte at a time.
    #[inline(always)]
    pub(super) fn add_words_with_carry(&mut self, right: u16, subtracts: bool) {
        let (left, right) = (self.hl.to_le_bytes(), right.to_le_bytes());
        let (low, low_flags) = add_or_subtract(left[0], right[0], self.f & CARRY, subtracts);
        let (high, flags) = add_or_subtract(left[1], right[1], low_flags & CARRY, subtracts);
        (self.hl, self.f) = (u16::from_le_bytes([low, high]), flags & (low_flags | !ZERO));
    }

    /// RLC, RRC, RL, RR, SLA, SRA, SLL or SRL. Gives the result and the carry flag.
    #[inline(always)]
    pub(super) fn shift(&self, operation: u8, value: u8) -> (u8, u8) {
        let carry = self.f & CARRY;
        let result = match operation {
            0 => value.rotate_left(1),
            1 => value.rotate_right(1),
            2 => value << 1 | carry,
            3 => value >> 1 | carry << 7,
            4 => value << 1,
            5 => value >> 1 | value & 0x80,
            6 => value << 1 | 1,
            _ => value >> 1,
        };
        (result, if operation.is_multiple_of(2) { value >> 7 } else { value & 1 })
    }

    /// RLCA, RRCA, RLA, RRA, DAA, CPL, SCF or CCF.
    #[inline(always)]
    pub(super) fn work_on_accumulator(&mut self, operation: u8) {
        let carry = self.f & CARRY;
        let (result, flags) = match operation {
            0..=3 => self.shift(operation, self.a),
            4 => return self.adjust_to_decimal(),
            5 => (!self.a, carry | HALF_CARRY | SUBTRACT),
            6 => (self.a, CARRY),
            _ => (self.a, if carry == 0 { CARRY } else { HALF_CARRY }),
        };
        (self.a, self.f) = (result, self.f & (SIGN | ZERO | PARITY) | result & COPIED | flags);
    }

    #[inline(always)]
    fn adjust_to_decimal(&mut self) {
        let carries = self.f & CARRY != 0 || self.a > 0x99;
        let low_carries = self.f & HALF_CARRY != 0 || self.a & 15 > 9;
        let correction = u8::from(carries) * 0x60 + u8::from(low_carries) * 0x06;
        let (result, flags) = add_or_subtract(self.a, correction, 0, self.f & SUBTRACT != 0);
        (self.a, self.f) =
            (result, logic_flags(result) | flags & (HALF_CARRY | SUBTRACT) | u8::from(carries));
    }
}
