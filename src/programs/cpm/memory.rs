//! Where the system lies in the Z80's memory.

pub(super) use crate::hardware::z80::Memory;

/// The logical devices' assignments. It is stored, and changes nothing.
pub(super) const IO_BYTE: u16 = 0x0003;
/// The user area in the high half, and the current drive in the low.
pub(super) const USER_AND_DRIVE: u16 = 0x0004;
pub(super) const FIRST_FCB: u16 = 0x005c;
pub(super) const SECOND_FCB: u16 = 0x006c;
/// Holds the command tail at the start, and is where records go until a program names a place.
pub(super) const DEFAULT_BUFFER: u16 = 0x0080;
pub(super) const PROGRAM_START: u16 = 0x0100;
pub(super) const BDOS: u16 = 0xf800;
/// All the memory between page zero and the BDOS.
pub(super) const LARGEST_PROGRAM: usize = (BDOS - PROGRAM_START) as usize;
/// Programs that stay resident work out where the command processor is, from the BDOS or from the
/// BIOS, and jump to one of its two entries.
pub(super) const COMMAND_ENTRIES: [u16; 4] =
    [BDOS - 0x800, BDOS - 0x7fd, BIOS - 0x1600, BIOS - 0x15fd];
/// Where the BDOS is in CP/M 2.2, for a program that finds it from the BIOS.
pub(super) const BDOS_BY_BIOS: u16 = BIOS - 0xe00;
/// A program starts on the command processor's stack, which lies just below the BDOS.
pub(super) const STACK: u16 = BDOS - 0x57;
pub(super) const DISK_PARAMETERS: u16 = 0xf900;
pub(super) const ALLOCATION_MAP: u16 = 0xfa00;
/// The first stack of a program that is so large that it covers [`STACK`].
pub(super) const HIGH_STACK: u16 = 0xfdfe;
pub(super) const BIOS: u16 = 0xfe00;
/// Where the BIOS's jumps lead. WordStar writes just past the jump table, so these lie further on.
pub(super) const BIOS_ROUTINES: u16 = 0xff00;

/// Clears all but the programs' memory, which SAVE reads after a program has ended.
pub(super) fn clear_system(memory: &mut Memory) {
    (0..PROGRAM_START).chain(BDOS..=u16::MAX).for_each(|address| memory[address] = 0);
}
