//! A .COM file with its arguments, and the memory as CP/M's command processor leaves it for one.

use super::{
    disk::{DriveLetter, FileName},
    memory::{
        BIOS_ROUTINES, DEFAULT_BUFFER, FIRST_FCB, HIGH_STACK, LARGEST_PROGRAM, Memory,
        PROGRAM_START, SECOND_FCB, STACK,
    },
    not_a_program,
};
use crate::{Error, Result};

/// What a program may push on its first stack without reaching its own code.
const STACK_ROOM: usize = 256;
/// The default buffer holds the tail's length, the tail and a zero.
const LONGEST_TAIL: usize = 126;

/// A program that has been checked, and is ready to run.
#[derive(Clone)]
pub(crate) struct ComProgram {
    /// For messages.
    pub(super) name: String,
    pub(super) code: Vec<u8>,
    /// As the user gave them.
    pub(super) arguments: Vec<String>,
    /// Each argument in capitals, after a space.
    tail: String,
}

impl ComProgram {
    pub fn new(name: &str, code: Vec<u8>, arguments: &[String]) -> Result<Self> {
        let refuse = |why: String| Err(Error::failure(format!("{name} {why}")));
        if let Some(why) = not_a_program::objection(name, &code) {
            return refuse(why.into());
        } else if code.len() > LARGEST_PROGRAM {
            return refuse(format!(
                "is too large for CP/M: it has {} bytes, and {LARGEST_PROGRAM} fit in memory; \
                 check that it is the program's .COM file",
                code.len()
            ));
        }
        let tail: String = arguments.iter().map(|argument| format!(" {argument}")).collect();
        if !tail.is_ascii() || tail.len() > LONGEST_TAIL {
            return Err(Error::usage(format!(
                "CP/M takes {LONGEST_TAIL} characters of arguments, all in ASCII; \
                 shorten them, or rename the file"
            )));
        }
        Ok(Self {
            name: name.into(),
            code,
            arguments: arguments.into(),
            tail: tail.to_ascii_uppercase(),
        })
    }

    pub(super) fn first_stack(&self) -> u16 {
        let room = usize::from(STACK - PROGRAM_START) - STACK_ROOM;
        if self.code.len() <= room { STACK } else { HIGH_STACK }
    }

    /// Writes the code, the command tail, and the FCBs for the first two arguments.
    pub(super) fn load(&self, memory: &mut Memory) {
        memory.write(PROGRAM_START, &self.code);
        // A program that returns goes straight to the boot, even if it has changed the way there.
        memory.write(self.first_stack(), &BIOS_ROUTINES.to_le_bytes());
        memory[DEFAULT_BUFFER] = self.tail.len() as u8;
        memory.write(DEFAULT_BUFFER + 1, self.tail.as_bytes());
        let mut rest = self.tail.as_str();
        for fcb in [FIRST_FCB, SECOND_FCB] {
            rest = rest.trim_start();
            if let (Some(drive), after) = DriveLetter::split_off(rest) {
                (memory[fcb], rest) = (drive.number() + 1, after);
            }
            let (name, after) = rest.split_at(rest.find(ends_name).unwrap_or(rest.len()));
            memory.write(fcb + 1, FileName::from_argument(name).as_bytes());
            rest = after;
        }
    }
}

fn ends_name(character: char) -> bool {
    character <= ' ' || "=:;<>".contains(character)
}
