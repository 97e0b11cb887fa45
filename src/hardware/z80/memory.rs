//! The Z80's memory.

use std::ops::{Index, IndexMut};

/// Addresses wrap from FFFFh to 0, as the processor's do.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Memory([u8; 1 << 16]);

impl Default for Memory {
    fn default() -> Self {
        Self([0; _])
    }
}

impl Memory {
    pub fn read<const N: usize>(&self, address: u16) -> [u8; N] {
        std::array::from_fn(|offset| self[address.wrapping_add(offset as u16)])
    }

    pub fn write(&mut self, address: u16, bytes: &[u8]) {
        for (offset, &byte) in bytes.iter().enumerate() {
            self[address.wrapping_add(offset as u16)] = byte;
        }
    }

    #[inline(always)]
    pub fn word(&self, address: u16) -> u16 {
        match self.0[usize::from(address)..].first_chunk() {
            Some(&bytes) => u16::from_le_bytes(bytes),
            None => {
                std::hint::cold_path();
                u16::from_le_bytes([self[address], self[0]])
            }
        }
    }

    #[inline(always)]
    pub fn set_word(&mut self, address: u16, word: u16) {
        match self.0[usize::from(address)..].first_chunk_mut() {
            Some(bytes) => *bytes = word.to_le_bytes(),
            None => {
                std::hint::cold_path();
                [self[address], self[0]] = word.to_le_bytes();
            }
        }
    }

    /// Every byte once, starting at `address`.
    pub fn bytes_from(&self, address: u16) -> impl Iterator<Item = u8> {
        (0..=u16::MAX).map(move |offset| self[address.wrapping_add(offset)])
    }
}

impl Index<u16> for Memory {
    type Output = u8;

    #[inline(always)]
    fn index(&self, address: u16) -> &u8 {
        &self.0[usize::from(address)]
    }
}

impl IndexMut<u16> for Memory {
    #[inline(always)]
    fn index_mut(&mut self, address: u16) -> &mut u8 {
        &mut self.0[usize::from(address)]
    }
}
