//! The BDOS of CP/M 2.2, with CP/M 3's return code: the function's number is in C and its argument in DE, and the result goes
//! to HL, with copies in A and B.

use super::{
    CpmComputer, Exit, Poll,
    bios::{END_OF_TAPE, write_jump, write_routine},
    disk::{
        Access::{Random, Sequential},
        FileFunction,
    },
    memory::{BDOS, BDOS_BY_BIOS, IO_BYTE, Memory},
};
use std::time::Duration;

const CALL_ADDRESS: u16 = 0x0005;
/// After the serial number. Programs take this address as the end of their memory.
const ENTRY: u16 = BDOS + 6;
/// After the entry's jump and the four addresses of error handlers, which some programs replace.
pub(super) const ROUTINE: u16 = ENTRY + 11;

const VERSION: u16 = 0x0022;
/// Arguments that ask for something, in place of giving it.
const ASK: u8 = 0xff;
const ASK_STATUS: u8 = 0xfe;
const ASK_RETURN_CODE: u16 = 0xffff;
/// Functions of CP/M 3 whose work a program cannot do without. Programs call the others to find out
/// which system they are on, or for a setting or the date, and make do with a 0.
const NEEDED_FROM_CPM_3: [u8; 9] = [44, 47, 50, 59, 99, 110, 111, 112, 152];

/// Disk functions take this long at any speed, so that a loop of them still lets keys in.
const DIRECTORY_TIME: Duration = Duration::from_micros(500);
const RECORD_TIME: Duration = Duration::from_micros(10);

pub(super) fn install(memory: &mut Memory) {
    write_jump(memory, CALL_ADDRESS, ENTRY);
    write_jump(memory, BDOS_BY_BIOS + (ENTRY - BDOS), ENTRY);
    write_jump(memory, ENTRY, ROUTINE);
    write_routine(memory, ROUTINE);
}

impl CpmComputer<'_> {
    pub(super) fn call_bdos(&mut self) -> Result<(), Exit> {
        let (function, argument) = (self.processor.registers.bc as u8, self.processor.registers.de);
        let result = match function {
            0 => return Err(Exit::WarmBoot),
            1..=11 => self.device_function(function, argument)?.into(),
            12 => VERSION,
            13..=40 => self.disk_function(function, argument),
            108 if argument == ASK_RETURN_CODE => self.return_code,
            108 => {
                self.return_code = argument;
                0
            }
            _ if !NEEDED_FROM_CPM_3.contains(&function) => 0,
            _ => {
                self.note(format!(
                    "BDOS function {function} is not in CP/M 2.2, and returned 0; \
                     if the program misbehaved, it needs CP/M 3 or MP/M"
                ));
                0
            }
        };
        let [low, high] = result.to_le_bytes();
        let registers = &mut self.processor.registers;
        (registers.hl, registers.bc) = (result, u16::from_be_bytes([high, registers.bc as u8]));
        registers.set_result(low);
        Ok(())
    }

    fn device_function(&mut self, function: u8, argument: u16) -> Result<u8, Exit> {
        let byte = argument as u8;
        match function {
            1 => return self.read_with_echo(),
            2 => self.print(byte)?,
            3 => return Ok(END_OF_TAPE),
            4 => self.note_lost_punch_output(),
            5 => self.send_to_printer(byte),
            6 if byte == ASK => {
                return if self.key_status(Poll::Taking)? == 0 { Ok(0) } else { self.read_key() };
            }
            6 if byte == ASK_STATUS => return self.key_status(Poll::ForStatus),
            6 => self.send(byte)?,
            7 => return Ok(self.processor.memory[IO_BYTE]),
            8 => self.processor.memory[IO_BYTE] = byte,
            9 => self.print_string(argument)?,
            10 => self.read_line(argument)?,
            // Function 11 gives 1 where the BIOS gives FFh.
            _ => return Ok(self.key_status(Poll::ForStatus)? & 1),
        }
        Ok(0)
    }

    fn disk_function(&mut self, function: u8, argument: u16) -> u16 {
        let (disks, memory) = (&mut self.disks, &mut self.processor.memory);
        let byte = argument as u8;
        let mut time = RECORD_TIME;
        let mut result = 0;
        match function {
            13 => disks.reset(),
            14 => result = disks.select(byte).into(),
            18 => result = disks.search_next(memory).into(),
            24 => result = disks.logged_in,
            25 => result = disks.current.number().into(),
            26 => disks.buffer = argument,
            27 => (result, time) = (disks.allocation_map(memory), DIRECTORY_TIME),
            28 => disks.protect_current(),
            29 => result = disks.protected(),
            31 => result = disks.parameters(memory),
            32 if byte == ASK => result = disks.user.into(),
            32 => disks.user = byte & 0x1f,
            37 => disks.reset_drives(argument),
            // 38 and 39 are MP/M's, and CP/M 2.2 returns from them at once.
            _ => {
                if let Some(function) = file_function(function) {
                    result = disks.call(function, argument, memory).into();
                    if !matches!(function, FileFunction::Read(_) | FileFunction::Write(_)) {
                        time = DIRECTORY_TIME;
                    }
                }
            }
        }
        if let Some(refusal) = self.disks.refusal.take() {
            self.note(refusal);
        }
        self.terminal.pass(time);
        self.note_work();
        result
    }
}

fn file_function(number: u8) -> Option<FileFunction> {
    use FileFunction::*;
    Some(match number {
        15 => Open,
        16 => Close,
        17 => SearchFirst,
        19 => Delete,
        20 => Read(Sequential),
        21 => Write(Sequential),
        22 => Make,
        23 => Rename,
        30 => SetAttributes,
        33 => Read(Random),
        // 40 fills what it skips with zeros, as every write here does.
        34 | 40 => Write(Random),
        35 => Size,
        36 => SetRandomRecord,
        _ => return None,
    })
}
