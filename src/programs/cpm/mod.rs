//! A CP/M 2.2 computer on the virtual terminal, with a command processor of its own.
//!
//! It follows Digital Research's interface for the BDOS and the BIOS. It leaves out disk images,
//! interrupts and I/O ports, and holds no code of the original system.

mod archive_drive;
mod bdos;
mod bios;
mod commands;
mod console;
mod console_port;
mod disk;
mod last_screen;
mod memory;
mod not_a_program;
mod plain_text;
mod printer;
mod program;
mod software;
mod speed;
mod terminal_choice;
#[cfg(test)]
mod tests;

pub(crate) use archive_drive::ARCHIVES_FOLDER;
pub(crate) use disk::{DriveLetter, history_of, undo};
pub(crate) use last_screen::wait_after_end;
pub(crate) use program::ComProgram;
pub(crate) use software::{
    Software, Start, could_be_cpm_file, is_folder, is_software_name, is_submit_file,
};
pub(crate) use speed::Speed;
pub(crate) use terminal_choice::usual_terminal;

use super::guest::{GuestKeyboard, USUAL_ESCAPE};
use crate::{
    Error, ErrorKind, Machine,
    convert::which_terminal,
    hardware::{
        Description,
        z80::{Registers, Stop, Z80},
    },
};
use bios::BiosEntry;
use commands::Batch;
use console_port::ConsolePort;
use disk::{Disks, Ending};
use memory::{PROGRAM_START, USER_AND_DRIVE};
use printer::Printer;
use speed::{IdleWatch, Poll};
use std::{
    collections::BTreeMap,
    convert::Infallible,
    path::{Path, PathBuf},
};

/// What the system's own code would take, beside the program's call to it.
const BDOS_CYCLES: u64 = 150;
const CONSOLE_CYCLES: u64 = 50;
/// The host gets a turn after this many cycles, even if they took less than a slice of time.
const MOST_CYCLES_A_TURN: u64 = 5_000_000;
/// In CP/M 3, return codes from this one up mean failure.
const FIRST_FAILURE_CODE: u16 = 0xff00;
/// How many different things the user is told at the end.
const MOST_NOTES: usize = 8;

/// The computer that a program is to run on.
pub(crate) struct CpmOptions {
    /// A folder for each drive. Drive A must have one.
    pub drives: BTreeMap<DriveLetter, PathBuf>,
    pub read_only: bool,
    /// Whether text with LF alone is read as it is.
    pub binary: bool,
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
            speed: Speed::USUAL,
            keyboard: GuestKeyboard::new(USUAL_ESCAPE),
        }
    }
}

/// How a run that was not cut short ended.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outcome {
    /// A program reported a failure, or a command was refused.
    pub has_failed: bool,
    /// The user left from the prompt, and so has read the screen.
    pub was_left: bool,
}

/// Runs until the program or the commands end, on a machine whose device is the [`usual_terminal`].
/// If the user leaves a program, that is a hang-up. A file that it was still saving stays as it was.
pub(crate) fn run(
    machine: &mut Machine,
    start: Start,
    options: CpmOptions,
) -> crate::Result<Outcome> {
    let terminal = usual_terminal(machine)?;
    let run = |machine: &mut Machine| run_on(machine, &terminal, start, options);
    if machine.settings().terminal_for_run().is_some() {
        which_terminal::advising(machine, &terminal, run)
    } else {
        run(machine)
    }
}

fn run_on(
    machine: &mut Machine,
    terminal: &Description,
    start: Start,
    options: CpmOptions,
) -> crate::Result<Outcome> {
    let mut disks = Disks::new(&machine.files(), &options);
    let mut prefix = String::new();
    if let Start::Program(program) = &start {
        disks.check_arguments(&*machine.files(), &program.arguments)?;
        prefix = format!("{}: ", program.name);
    }
    disks.recover();
    let port =
        ConsolePort::new(machine, terminal, options.keyboard.with_speed_switch(), options.speed);
    let mut computer = CpmComputer::new(port, disks);
    let ended = computer.run_from(start);
    let mut drive_notes = Vec::new();
    let written = computer.disks.finish(&mut drive_notes);
    let shown = computer.terminal.finish();
    let CpmComputer { terminal: port, mut notes, has_failed, has_prompt, .. } = computer;
    notes.extend(drive_notes.into_iter().map(|note| format!("{prefix}{note}")));
    let failure = written.as_ref().err().map(Error::to_string);
    notes.retain(|note| failure.as_ref().is_none_or(|failure| !note.ends_with(failure)));
    port.choices_made.into_iter().chain(notes).for_each(|note| port.machine.farewell(note));
    written?;
    match ended.and(shown) {
        Err(error) if error.kind() != ErrorKind::EndOfInput => Err(error),
        _ => Ok(Outcome { has_failed, was_left: has_prompt }),
    }
}

/// Why a program or a command runs no further.
enum Exit {
    /// It went back to CP/M.
    WarmBoot,
    /// It crashed or was refused, for this reason.
    Failed(String),
    /// The user gave EXIT.
    LeftPrompt,
    /// The user hung up, or the host failed.
    Stopped(Error),
}

impl From<Error> for Exit {
    fn from(error: Error) -> Self {
        Self::Stopped(error)
    }
}

impl From<String> for Exit {
    fn from(why: String) -> Self {
        Self::Failed(why)
    }
}

impl From<&str> for Exit {
    fn from(why: &str) -> Self {
        Self::Failed(why.into())
    }
}

struct CpmComputer<'m> {
    processor: Box<Z80>,
    idle_watch: IdleWatch,
    cycles_this_turn: u64,
    terminal: ConsolePort<'m>,
    /// Where the BDOS believes the cursor to be, for tabs and erasing.
    column: usize,
    disks: Disks,
    printer: Printer,
    batch: Batch,
    has_prompt: bool,
    program_name: String,
    /// What the latest program set with function 108.
    return_code: u16,
    has_failed: bool,
    /// What the user is told at the end.
    notes: Vec<String>,
}

impl<'m> CpmComputer<'m> {
    fn new(terminal: ConsolePort<'m>, disks: Disks) -> Self {
        Self {
            processor: Box::default(),
            idle_watch: IdleWatch::default(),
            cycles_this_turn: 0,
            terminal,
            column: 0,
            disks,
            printer: Printer::default(),
            batch: Batch::default(),
            has_prompt: false,
            program_name: String::new(),
            return_code: 0,
            has_failed: false,
            notes: Vec::new(),
        }
    }

    fn run_program(&mut self, program: &ComProgram) -> Result<(), Exit> {
        let (drive, user, earlier_notes) = (self.disks.current, self.disks.user, self.notes.len());
        self.terminal.start_program(&program.code)?;
        self.load(program);
        let Err(exit) = self.run_processor();
        let is_finished = matches!(exit, Exit::WarmBoot);
        self.disks.end_program(if is_finished { Ending::Finished } else { Ending::CutShort });
        self.write_printout();
        self.has_failed |= self.program_has_failed();
        let shown = self.terminal.end_program(&program.name);
        (self.disks.current, self.disks.user) = (drive, user);
        if !is_finished {
            return Err(exit);
        }
        shown?;
        self.disks.begin_program();
        self.take_submitted(false)?;
        if self.has_prompt && !self.terminal.is_plain() {
            self.notes.split_off(earlier_notes).iter().try_for_each(|note| self.say_line(note))?;
        }
        Ok(())
    }

    fn program_has_failed(&self) -> bool {
        self.return_code >= FIRST_FAILURE_CODE
    }

    /// Each program gets a fresh system, so one that has made itself resident is gone.
    fn load(&mut self, program: &ComProgram) {
        let memory = &mut self.processor.memory;
        memory::clear_system(memory);
        bios::install(memory);
        bdos::install(memory);
        memory[USER_AND_DRIVE] = self.disks.user << 4 | self.disks.current.number();
        program.load(memory);
        self.processor.registers =
            Registers { pc: PROGRAM_START, sp: program.first_stack(), ..Registers::default() };
        (self.program_name, self.return_code) = (program.name.clone(), 0);
        self.note_work();
        self.stir_refresh_register();
    }

    fn run_processor(&mut self) -> Result<Infallible, Exit> {
        loop {
            let (cycles, stopped) = self.processor.run(self.terminal.speed.batch());
            self.spend(cycles)?;
            match stopped {
                Stop::OutOfCycles => {}
                Stop::Halt(address) => {
                    return Err(Exit::Failed(format!(
                        "{} halted the processor at {address:04X}h; it has crashed, or waits for an \
                         interrupt from a particular computer; check that it is a program for any \
                         CP/M 2.2 system",
                        self.program_name
                    )));
                }
                Stop::Trap(bdos::ROUTINE) => {
                    self.spend(BDOS_CYCLES)?;
                    self.call_bdos()?;
                }
                Stop::Trap(address) => {
                    BiosEntry::at(address).map_or(Ok(()), |entry| self.call_bios(entry))?;
                }
            }
        }
    }

    /// Lets the time of so many cycles pass, and gives the host its turn when that is due.
    fn spend(&mut self, cycles: u64) -> Result<(), Exit> {
        self.idle_watch.count(cycles);
        self.terminal.pass(self.terminal.speed.time_of(cycles));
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
    fn key_status(&mut self, poll: Poll) -> Result<u8, Exit> {
        self.spend(CONSOLE_CYCLES)?;
        if self.terminal.poll()? {
            return Ok(0xff);
        }
        if let Some(cycles) = self.idle_watch.note_empty_poll(&self.processor, poll) {
            let usual_time = Speed::USUAL.time_of(cycles);
            self.terminal.pass(usual_time.saturating_sub(self.terminal.speed.time_of(cycles)));
            self.terminal.note_idle();
        }
        if self.idle_watch.is_stuck() {
            self.write_printout();
            if self.terminal.is_plain() {
                self.terminal.wait_for_input()?;
                return Ok(0xff);
            }
        }
        Ok(0)
    }

    fn read_key(&mut self) -> Result<u8, Exit> {
        self.spend(CONSOLE_CYCLES)?;
        self.write_printout();
        let byte = self.terminal.read()?;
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
        self.processor.refresh(self.terminal.machine.random().below(128) as u8);
    }

    fn note(&mut self, note: String) {
        let note = format!("{}: {note}", self.program_name);
        if self.notes.len() < MOST_NOTES && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}
