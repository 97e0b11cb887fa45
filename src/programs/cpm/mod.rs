//! A CP/M 2.2 computer that runs one program on the virtual terminal.
//!
//! It follows Digital Research's interface for the BDOS and the BIOS. It leaves out the command
//! processor, disk images, interrupts and I/O ports, and holds no code of the original system.

mod bdos;
mod bios;
mod console;
mod console_port;
mod disk;
mod memory;
mod processor;
mod program;
mod speed;
#[cfg(test)]
mod tests;

pub(crate) use disk::{DriveLetter, UndoBy, undo};
pub(crate) use program::ComProgram;
pub(crate) use speed::Speed;

use super::guest::{GuestKeyboard, USUAL_ESCAPE};
use crate::{Error, Machine};
use bios::BiosEntry;
use console_port::ConsolePort;
use disk::{Disks, Ending};
use iz80::Reg16;
use memory::{Memory, PROGRAM_START};
use processor::{Processor, Stopped};
use speed::IdleWatch;
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

/// What the system's own code would take, beside the program's call to it.
const BDOS_CYCLES: u64 = 150;
const CONSOLE_CYCLES: u64 = 50;
/// The host gets a turn after this many cycles, even if they took less than a slice of time.
const MOST_CYCLES_A_TURN: u64 = 5_000_000;
/// How many different things the user is told at the end.
const MOST_NOTES: usize = 8;

/// The computer that a program is to run on.
pub(crate) struct CpmOptions {
    /// A folder for each drive. Drive A must have one.
    pub drives: BTreeMap<DriveLetter, PathBuf>,
    pub read_only: bool,
    /// Whether text with LF alone is read as it is.
    pub binary: bool,
    pub undo_by: UndoBy,
    pub speed: Speed,
    pub keyboard: GuestKeyboard,
}

impl CpmOptions {
    /// The usual computer, with this folder as its only drive.
    pub fn with_drive(folder: &Path) -> Self {
        Self {
            drives: [(DriveLetter::A, folder.into())].into(),
            read_only: false,
            binary: false,
            undo_by: UndoBy::Button,
            speed: Speed::USUAL,
            keyboard: GuestKeyboard::new(USUAL_ESCAPE),
        }
    }
}

/// Runs the program until it ends, and says whether it ever read a key. If the user leaves first,
/// that is a hang-up. A file that it was still saving then stays as it was.
pub(crate) fn run(
    machine: &mut Machine,
    program: &ComProgram,
    options: CpmOptions,
) -> crate::Result<bool> {
    let mut disks = Disks::new(&machine.files(), &options);
    disks.check_arguments(&*machine.files(), &program.arguments)?;
    disks.recover();
    options.keyboard.claim_keys(machine);
    let mut computer = CpmComputer::new(machine, program, disks, options);
    let Err(exit) = computer.run();
    let is_finished = matches!(exit, Exit::WarmBoot);
    computer.disks.end_program(if is_finished { Ending::Finished } else { Ending::CutShort });
    let written = computer.disks.finish(&mut computer.notes);
    let shown = computer.terminal.flush();
    let machine = computer.terminal.machine;
    machine.set_overlay(None);
    let failure = written.as_ref().err().map(Error::to_string);
    for note in computer.notes.iter().filter(|&note| Some(note) != failure.as_ref()) {
        machine.farewell(format!("{}: {note}", program.name));
    }
    written?;
    match exit {
        Exit::WarmBoot => shown.map(|()| computer.has_read_key),
        Exit::Halted(address) => Err(Error::failure(format!(
            "{} halted the processor at {address:04X}h; it has crashed, or waits for an interrupt \
             from a particular computer; check that it is a program for any CP/M 2.2 system",
            program.name
        ))),
        Exit::Stopped(error) => Err(error),
    }
}

/// Why the program runs no further.
enum Exit {
    /// It went back to CP/M.
    WarmBoot,
    Halted(u16),
    /// The user left, or the host failed.
    Stopped(Error),
}

impl From<Error> for Exit {
    fn from(error: Error) -> Self {
        Self::Stopped(error)
    }
}

struct CpmComputer<'m> {
    processor: Processor,
    speed: Speed,
    idle_watch: IdleWatch,
    cycles_this_turn: u64,
    terminal: ConsolePort<'m>,
    /// Where the BDOS believes the cursor to be, for tabs and erasing.
    column: usize,
    has_read_key: bool,
    disks: Disks,
    /// What the user is told at the end.
    notes: Vec<String>,
}

impl<'m> CpmComputer<'m> {
    fn new(
        machine: &'m mut Machine,
        program: &ComProgram,
        disks: Disks,
        options: CpmOptions,
    ) -> Self {
        let mut memory = Memory::new();
        bios::install(&mut memory);
        bdos::install(&mut memory);
        program.load(&mut memory);
        let mut processor = Processor::new(memory);
        processor.registers().set_pc(PROGRAM_START);
        // The stack holds a zero, so a program that returns reaches the warm boot.
        processor.registers().set16(Reg16::SP, program.first_stack());
        let mut computer = Self {
            processor,
            speed: options.speed,
            idle_watch: IdleWatch::default(),
            cycles_this_turn: 0,
            disks,
            terminal: ConsolePort::new(machine, options.keyboard),
            column: 0,
            has_read_key: false,
            notes: Vec::new(),
        };
        computer.stir_refresh_register();
        computer
    }

    fn run(&mut self) -> Result<std::convert::Infallible, Exit> {
        loop {
            let (cycles, stopped) = self.processor.run(self.speed.batch());
            self.spend(cycles)?;
            match stopped {
                Stopped::Done => {}
                Stopped::Halt(address) => return Err(Exit::Halted(address)),
                Stopped::Trap(bdos::ROUTINE) => {
                    self.spend(BDOS_CYCLES)?;
                    self.call_bdos()?;
                }
                Stopped::Trap(address) => {
                    BiosEntry::at(address).map_or(Ok(()), |entry| self.call_bios(entry))?;
                }
            }
        }
    }

    /// Lets the time of so many cycles pass, and gives the host its turn when that is due.
    fn spend(&mut self, cycles: u64) -> Result<(), Exit> {
        self.idle_watch.count(cycles);
        self.terminal.pass(self.speed.time_of(cycles));
        self.cycles_this_turn += cycles;
        if self.terminal.is_far_ahead() || self.cycles_this_turn >= MOST_CYCLES_A_TURN {
            self.cycles_this_turn = 0;
            self.terminal.catch_up()?;
        }
        Ok(())
    }

    fn send(&mut self, byte: u8) -> Result<(), Exit> {
        self.terminal.send(byte);
        self.note_work();
        self.spend(CONSOLE_CYCLES)
    }

    /// FFh if a key waits, else 0.
    fn key_status(&mut self) -> Result<u8, Exit> {
        self.spend(CONSOLE_CYCLES)?;
        if self.terminal.poll()? {
            return Ok(0xff);
        }
        if let Some(cycles) = self.idle_watch.note_empty_poll(&self.processor) {
            let usual_time = Speed::USUAL.time_of(cycles);
            self.terminal.pass(usual_time.saturating_sub(self.speed.time_of(cycles)));
            self.terminal.note_idle();
        }
        Ok(0)
    }

    fn read_key(&mut self) -> Result<u8, Exit> {
        self.spend(CONSOLE_CYCLES)?;
        let byte = self.terminal.read()?;
        self.has_read_key = true;
        self.disks.expect_changes();
        self.note_work();
        self.stir_refresh_register();
        Ok(byte)
    }

    fn note_work(&mut self) {
        self.idle_watch.note_work();
        self.terminal.note_work();
    }

    /// A real processor spins while it waits for a person, which leaves R at any value.
    fn stir_refresh_register(&mut self) {
        self.processor.refresh(self.terminal.machine.random().below(128));
    }

    fn note(&mut self, note: String) {
        if self.notes.len() < MOST_NOTES && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}
