//! The BIOS: a table of real jumps, since programs read their targets, to routines that are traps.
//!
//! The console entries work. The disk entries fail, because a folder has no tracks or sectors.

use super::{
    CpmComputer, Exit, Poll,
    memory::{BIOS, BIOS_ROUTINES, COMMAND_ENTRIES, Memory},
};
use crate::hardware::z80::TRAP;

pub(super) const JUMP: u8 = 0xc3;
pub(super) const RETURN: u8 = 0xc9;
/// The length of a jump, and of a routine: a trap and a return.
const ENTRY_LENGTH: u16 = 3;
/// What a reader with no tape gives.
pub(super) const END_OF_TAPE: u8 = 0x1a;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BiosEntry {
    Boot,
    WarmBoot,
    ConsoleStatus,
    ConsoleIn,
    ConsoleOut,
    List,
    Punch,
    Reader,
    Home,
    SelectDisk,
    SetTrack,
    SetSector,
    SetDma,
    Read,
    Write,
    ListStatus,
    TranslateSector,
}

use BiosEntry::*;

#[rustfmt::skip]
const TABLE: [BiosEntry; 17] = [
    Boot, WarmBoot, ConsoleStatus, ConsoleIn, ConsoleOut, List, Punch, Reader, Home, SelectDisk,
    SetTrack, SetSector, SetDma, Read, Write, ListStatus, TranslateSector,
];

impl BiosEntry {
    /// The entry whose routine starts at `address`.
    pub fn at(address: u16) -> Option<Self> {
        TABLE.into_iter().find(|entry| BIOS_ROUTINES + entry.offset() == address)
    }

    fn offset(self) -> u16 {
        self as u16 * ENTRY_LENGTH
    }
}

pub(super) fn write_jump(memory: &mut Memory, from: u16, to: u16) {
    memory[from] = JUMP;
    memory.write(from + 1, &to.to_le_bytes());
}

pub(super) fn write_routine(memory: &mut Memory, address: u16) {
    memory.write(address, &[TRAP[0], TRAP[1], RETURN]);
}

pub(super) fn install(memory: &mut Memory) {
    for offset in TABLE.map(BiosEntry::offset) {
        write_jump(memory, BIOS + offset, BIOS_ROUTINES + offset);
        write_routine(memory, BIOS_ROUTINES + offset);
    }
    write_jump(memory, 0, BIOS + WarmBoot.offset());
    COMMAND_ENTRIES.into_iter().for_each(|entry| write_jump(memory, entry, BIOS_ROUTINES));
}

impl CpmComputer<'_> {
    pub(super) fn call_bios(&mut self, entry: BiosEntry) -> Result<(), Exit> {
        let argument = self.processor.registers.bc;
        let result = match entry {
            Boot | WarmBoot => return Err(Exit::WarmBoot),
            ConsoleStatus => self.key_status(Poll::ForStatus)?,
            ConsoleIn => self.read_key()?,
            ConsoleOut => return self.send(argument as u8),
            List => {
                self.send_to_printer(argument as u8);
                return Ok(());
            }
            Punch => {
                self.note_lost_punch_output();
                return Ok(());
            }
            Reader => END_OF_TAPE,
            ListStatus => 0xff,
            Home | SetTrack | SetSector | SetDma => return Ok(()),
            TranslateSector => {
                self.processor.registers.hl = argument;
                return Ok(());
            }
            SelectDisk => {
                self.note_sector_access("SELDSK");
                self.processor.registers.hl = 0;
                return Ok(());
            }
            Read | Write => {
                self.note_sector_access(if entry == Read { "READ" } else { "WRITE" });
                1
            }
        };
        // Some programs test the flags that the routine in their own computer happened to leave.
        self.processor.registers.set_result(result);
        Ok(())
    }

    fn note_sector_access(&mut self, entry: &str) {
        self.note(format!(
            "the BIOS's {entry} failed, since a folder has no sectors; \
             disk utilities need an emulator that uses disk images"
        ));
    }

    pub(super) fn note_lost_punch_output(&mut self) {
        self.note("there is no punch, so what went to it is lost; write to a file instead".into());
    }
}
