//! Where things lie in the patch area. Addresses are in memory, where a program starts at 0100h.

use crate::hardware::terminal::Action;
use std::ops::Range;

/// Where CP/M loads a program.
pub(super) const ORIGIN: u16 = 0x100;
pub(super) const PRINT_C: u16 = 0x109;
pub(super) const PRINT_HL_IN_DECIMAL: u16 = 0x10c;

/// The screen that the programs assume.
pub(super) const ROWS: usize = 24;
pub(super) const COLUMNS: usize = 80;

/// Two pages hold a patch; QTERM has two more for long routines.
pub(super) const SHORTEST: usize = 512;
pub(super) const LONGEST: usize = 1024;

pub(super) const JP: u8 = 0xc3;
/// The jump table after the first jump, as every such program is stored.
pub(super) const JUMPS: &[u8] = b"\xc3\x06\x00\xc3\x09\x00\xc3\x0c\x00\xc3";

/// The place of one item, as offsets in the program's file.
pub(super) const fn slot(address: usize, room: usize) -> Range<usize> {
    address - ORIGIN as usize..address - ORIGIN as usize + room
}

/// The program's own jumps, which an overlay leaves out.
pub(super) const JUMP_TABLE: Range<usize> = slot(0x100, 16);
pub(super) const SIGN_ON: Range<usize> = slot(0x1d0, 32);
pub(super) const CLEAR: Range<usize> = slot(0x1f0, 16);
pub(super) const MOVE: Range<usize> = slot(0x200, 47);
/// Bit n says that string n is there.
pub(super) const CAPABILITIES: usize = slot(0x22f, 1).start;
/// Free space starts here, after QTERM's hooks.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(super) const SPARE: usize = slot(0x280, 0).start;

/// What each of the eight strings does.
pub(super) const STRINGS: [Action; 8] = [
    Action::DimOff,
    Action::DimOn,
    Action::DeleteLine,
    Action::InsertLine,
    Action::DeleteCharacter,
    Action::InsertCharacter,
    Action::ClearEol,
    Action::ClearEos,
];

pub(super) const fn string(number: usize) -> Range<usize> {
    slot(0x230 + 8 * number, 8)
}

/// The address in memory of an offset in the file.
pub(super) const fn address(offset: usize) -> u16 {
    ORIGIN + offset as u16
}
