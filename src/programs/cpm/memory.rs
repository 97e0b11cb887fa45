//! The Z80's 64 KiB of memory, and where the system lies in it.

use std::ops::{Index, IndexMut};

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

const SIZE: usize = 1 << 16;

/// Addresses wrap from FFFFh to 0, as the processor's do.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Memory(Box<[u8; SIZE]>);

impl Memory {
    pub fn new() -> Self {
        Self(vec![0; SIZE].try_into().expect("the length is right"))
    }

    pub fn read<const N: usize>(&self, address: u16) -> [u8; N] {
        std::array::from_fn(|offset| self[address.wrapping_add(offset as u16)])
    }

    pub fn write(&mut self, address: u16, bytes: &[u8]) {
        for (offset, &byte) in bytes.iter().enumerate() {
            self[address.wrapping_add(offset as u16)] = byte;
        }
    }

    /// Clears all but the programs' memory, which SAVE reads after a program has ended.
    pub fn clear_system(&mut self) {
        self.0[..PROGRAM_START.into()].fill(0);
        self.0[BDOS.into()..].fill(0);
    }

    /// Every byte once, starting at `address`.
    pub fn bytes_from(&self, address: u16) -> impl Iterator<Item = u8> {
        (0..=u16::MAX).map(move |offset| self[address.wrapping_add(offset)])
    }
}

impl Index<u16> for Memory {
    type Output = u8;

    fn index(&self, address: u16) -> &u8 {
        &self.0[usize::from(address)]
    }
}

impl IndexMut<u16> for Memory {
    fn index_mut(&mut self, address: u16) -> &mut u8 {
        &mut self.0[usize::from(address)]
    }
}

impl iz80::Machine for Memory {
    fn peek(&mut self, address: u16) -> u8 {
        self[address]
    }

    fn poke(&mut self, address: u16, value: u8) {
        self[address] = value;
    }

    /// No port has a device, so the bus floats high.
    fn port_in(&mut self, _: u16) -> u8 {
        0xff
    }

    fn port_out(&mut self, _: u16, _: u8) {}
}
