//! Runs the move routine of a patch area, to see what it sends.
//!
//! People wrote these routines themselves, each in their own way, so their bytes cannot be matched.

use super::layout::{LONGEST, MOVE, ORIGIN, PRINT_C, PRINT_HL_IN_DECIMAL, address};
use crate::hardware::terminal::Values;
use iz80::{Cpu, Machine, Reg8, Reg16};

const STACK: u16 = 0xf000;
/// The routine's return address, far from anything that it could call.
const CALLER: u16 = 0xfff0;
/// Real routines take under thirty instructions. This limit leaves room for a short delay loop.
const MOST_STEPS: usize = 5000;
const MOST_OUTPUT: usize = 64;

pub(super) struct MoveRoutine {
    cpu: Cpu,
    memory: RoutineMemory,
    end: u16,
}

impl MoveRoutine {
    /// Only the patch area of the program is loaded.
    pub fn load(program: &[u8]) -> Self {
        let image = &program[..program.len().min(LONGEST)];
        let mut bytes = vec![0; 1 << 16];
        bytes[ORIGIN.into()..][..image.len()].copy_from_slice(image);
        Self {
            cpu: Cpu::new_z80(),
            memory: RoutineMemory { bytes, used_port: false },
            end: address(image.len()),
        }
    }

    /// What the routine sends to reach a row and column, both from 0, or else what is wrong with it.
    pub fn call(&mut self, to: Values) -> Result<Vec<u8>, String> {
        self.memory.poke16(STACK, CALLER);
        let registers = self.cpu.registers();
        registers.set16(Reg16::HL, u16::from_be_bytes([to.row as u8, to.value as u8]));
        registers.set16(Reg16::SP, STACK);
        registers.set_pc(address(MOVE.start));

        let mut sent = Vec::new();
        for _ in 0..MOST_STEPS {
            let registers = self.cpu.registers();
            match registers.pc() {
                CALLER => return Ok(sent),
                // The program fills in these two jumps only when it starts, so they are trapped.
                PRINT_C => {
                    sent.push(registers.get8(Reg8::C));
                    self.return_to_routine();
                }
                PRINT_HL_IN_DECIMAL => {
                    sent.extend(registers.get16(Reg16::HL).to_string().bytes());
                    self.return_to_routine();
                }
                address if (ORIGIN..self.end).contains(&address) => {
                    self.cpu.execute_instruction(&mut self.memory);
                }
                address => return Err(format!("jumps to {address:04X}h, outside the patch area")),
            }
            if self.memory.used_port {
                return Err("talks to an I/O port instead of sending codes".into());
            }
            if sent.len() > MOST_OUTPUT {
                return Err(format!("sends more than {MOST_OUTPUT} bytes for one move"));
            }
            if self.cpu.is_halted() {
                break;
            }
        }
        Err("never returns".into())
    }

    fn return_to_routine(&mut self) {
        let registers = self.cpu.registers();
        let top = registers.get16(Reg16::SP);
        registers.set_pc(self.memory.peek16(top));
        registers.set16(Reg16::SP, top.wrapping_add(2));
    }
}

struct RoutineMemory {
    bytes: Vec<u8>,
    used_port: bool,
}

impl Machine for RoutineMemory {
    fn peek(&mut self, address: u16) -> u8 {
        self.bytes[usize::from(address)]
    }

    fn poke(&mut self, address: u16, value: u8) {
        self.bytes[usize::from(address)] = value;
    }

    fn port_in(&mut self, _: u16) -> u8 {
        self.used_port = true;
        0xff
    }

    fn port_out(&mut self, _: u16, _: u8) {
        self.used_port = true;
    }
}
