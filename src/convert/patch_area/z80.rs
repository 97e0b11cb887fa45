//! Runs the move routine of a patch area, to see what it sends.
//!
//! People wrote these routines themselves, each in their own way, so their bytes cannot be matched.

use super::layout::{LONGEST, MOVE, ORIGIN, PRINT_C, PRINT_HL_IN_DECIMAL, address};
use crate::hardware::{
    terminal::Values,
    z80::{Stop, Z80},
};

const STACK: u16 = 0xf000;
/// The routine's return address, far from anything that it could call.
const CALLER: u16 = 0xfff0;
/// Real routines take under thirty instructions. This limit leaves room for a short delay loop.
const MOST_STEPS: usize = 5000;
const MOST_OUTPUT: usize = 64;

pub(super) struct MoveRoutine {
    z80: Box<Z80>,
    end: u16,
}

impl MoveRoutine {
    /// Only the patch area of the program is loaded.
    pub fn load(program: &[u8]) -> Self {
        let image = &program[..program.len().min(LONGEST)];
        let mut z80 = Box::<Z80>::default();
        z80.memory.write(ORIGIN, image);
        Self { z80, end: address(image.len()) }
    }

    /// What the routine sends to reach a row and column, both from 0, or else what is wrong with it.
    pub fn call(&mut self, to: Values) -> Result<Vec<u8>, String> {
        self.z80.memory.set_word(STACK, CALLER);
        let registers = &mut self.z80.registers;
        registers.hl = u16::from_be_bytes([to.row as u8, to.value as u8]);
        (registers.sp, registers.pc) = (STACK, address(MOVE.start));

        let mut sent = Vec::new();
        for _ in 0..MOST_STEPS {
            let registers = self.z80.registers;
            match registers.pc {
                CALLER => return Ok(sent),
                // The program fills in these two jumps only when it starts, so they are trapped.
                PRINT_C => {
                    sent.push(registers.bc as u8);
                    self.return_to_routine();
                }
                PRINT_HL_IN_DECIMAL => {
                    sent.extend(registers.hl.to_string().bytes());
                    self.return_to_routine();
                }
                address if (ORIGIN..self.end).contains(&address) => {
                    if let (_, Stop::Halt(_)) = self.z80.run(1) {
                        break;
                    }
                }
                address => return Err(format!("jumps to {address:04X}h, outside the patch area")),
            }
            if self.z80.has_used_port {
                return Err("talks to an I/O port instead of sending codes".into());
            }
            if sent.len() > MOST_OUTPUT {
                return Err(format!("sends more than {MOST_OUTPUT} bytes for one move"));
            }
        }
        Err("never returns".into())
    }

    fn return_to_routine(&mut self) {
        let Z80 { registers, memory, .. } = &mut *self.z80;
        (registers.pc, registers.sp) = (memory.word(registers.sp), registers.sp.wrapping_add(2));
    }
}
