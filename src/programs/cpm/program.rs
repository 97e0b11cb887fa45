//! A .COM file with its arguments, and the memory as CP/M's command processor leaves it for one.

use super::{
    disk::{DriveLetter, FileName},
    memory::{
        BDOS, DEFAULT_BUFFER, FIRST_FCB, HIGH_STACK, Memory, PROGRAM_START, SECOND_FCB, STACK,
    },
};
use crate::{Error, Result, convert::is_for_dos};

/// All the memory between page zero and the BDOS.
const LARGEST_PROGRAM: usize = (BDOS - PROGRAM_START) as usize;
/// What a program may push on its first stack without reaching its own code.
const STACK_ROOM: usize = 256;
/// The default buffer holds the tail's length, the tail and a zero.
const LONGEST_TAIL: usize = 126;

/// A program that has been checked, and is ready to run.
pub(crate) struct ComProgram {
    /// For messages.
    pub(super) name: String,
    code: Vec<u8>,
    /// As the user gave them.
    pub(super) arguments: Vec<String>,
    /// Each argument in capitals, after a space.
    tail: String,
}

impl ComProgram {
    pub fn new(name: &str, code: Vec<u8>, arguments: &[String]) -> Result<Self> {
        let refuse = |why: String| Err(Error::failure(format!("{name} {why}")));
        if is_for_dos(&code) {
            return refuse(
                "is a DOS program, not a CP/M one; look beside it for a file that ends in .CPM, \
                 or use a DOS emulator"
                    .into(),
            );
        } else if code.len() > LARGEST_PROGRAM {
            return refuse(format!(
                "is too large for CP/M: it has {} bytes, and {LARGEST_PROGRAM} fit in memory; \
                 check that it is the program's .COM file",
                code.len()
            ));
        } else if code.is_empty() {
            return refuse("is empty; copy the program again".into());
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
        memory[DEFAULT_BUFFER] = self.tail.len() as u8;
        memory.write(DEFAULT_BUFFER + 1, self.tail.as_bytes());
        let mut rest = self.tail.as_str();
        for fcb in [FIRST_FCB, SECOND_FCB] {
            rest = rest.trim_start();
            if let Some((letter, after)) = rest.split_once(':')
                && let Ok(drive) = letter.parse::<DriveLetter>()
            {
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
