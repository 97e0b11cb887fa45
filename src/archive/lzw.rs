//! The three kinds of LZW in ARC and crunch.
//!
//! In each, a code stands for a byte or for an earlier phrase, and every code but the first makes
//! a new phrase: the one before it, and its own first byte. They differ in which code that gets.

use super::{Fault, Room, Unpacked};
use bitstream_io::{BigEndian, BitRead, BitReader, LittleEndian};
use std::ops::Range;

const TWELVE_BIT_CODES: usize = 1 << 12;
/// What the hashes take for the code before a single byte.
const NO_CODE: u16 = 0xffff;

#[derive(Clone)]
enum Phrase {
    Unused,
    Byte(u8),
    /// A stretch of the output.
    Earlier(Range<usize>),
}

/// A phrase that is yet to get its code.
struct NewPhrase {
    phrase: Phrase,
    prefix_code: u16,
    last_byte: u8,
}

impl NewPhrase {
    fn of_byte(byte: u8) -> Self {
        Self { phrase: Phrase::Byte(byte), prefix_code: NO_CODE, last_byte: byte }
    }
}

#[derive(Default)]
struct Output {
    bytes: Vec<u8>,
    /// The last code, and where its phrase starts.
    previous: Option<(u16, usize)>,
}

impl Output {
    fn write(
        &mut self,
        code: u16,
        phrases: &[Phrase],
        room: &mut Room,
    ) -> Unpacked<Option<NewPhrase>> {
        let start = self.bytes.len();
        match phrases.get(usize::from(code)).unwrap_or(&Phrase::Unused) {
            Phrase::Byte(byte) => self.bytes.push(*byte),
            Phrase::Earlier(stretch) => self.bytes.extend_from_within(stretch.clone()),
            // The code of the phrase that is being made at this moment.
            Phrase::Unused => {
                let (_, previous_start) = self.previous.ok_or(Fault::Damaged)?;
                self.bytes.extend_from_within(previous_start..);
                self.bytes.push(self.bytes[previous_start]);
            }
        }
        room.take(self.bytes.len() - start)?;
        Ok(self.previous.replace((code, start)).map(|(prefix_code, previous_start)| NewPhrase {
            phrase: Phrase::Earlier(previous_start..start + 1),
            prefix_code,
            last_byte: self.bytes[start],
        }))
    }
}

/// ARC's methods 8 and 9: codes in order, which grow from 9 bits, low bits first.
pub(super) fn growing(codes: &[u8], widest: u32, room: &mut Room) -> Unpacked {
    const CLEAR: u16 = 256;
    /// Codes come in groups, and a change of width drops the rest of the group.
    const GROUP: u32 = 8;
    let mut phrases = Vec::from_iter((0..=255).map(Phrase::Byte).chain([Phrase::Unused]));
    let (mut bits, mut output) = (BitReader::endian(codes, LittleEndian), Output::default());
    let (mut width, mut left_in_group) = (9, GROUP);
    while let Ok(code) = bits.read_var::<u16>(width) {
        left_in_group = (left_in_group + GROUP - 1) % GROUP;
        if code == CLEAR {
            phrases.truncate(usize::from(CLEAR) + 1);
            output.previous = None;
        } else if let Some(new) = output.write(code, &phrases, room)? {
            phrases.extend((phrases.len() < 1 << widest).then_some(new.phrase));
        }
        let next_width = (phrases.len().ilog2() + 1).min(widest);
        if next_width != width || code == CLEAR {
            let _ = bits.skip(left_in_group * width);
            (width, left_in_group) = (next_width, GROUP);
        }
    }
    Ok(output.bytes)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hashing {
    Arc,
    FastArc,
    /// As `Arc`, with code 0 kept for the end.
    Crunch,
}

/// A table in which a phrase's code is its place, found by a hash and a chain of collisions.
struct HashedPhrases {
    hashing: Hashing,
    phrases: Vec<Phrase>,
    next_in_chain: Vec<Option<usize>>,
    free: usize,
}

impl HashedPhrases {
    fn add(&mut self, new: NewPhrase) {
        const COLLISION_STEP: usize = 101;
        let Some(free) = self.free.checked_sub(1) else { return };
        let sum = u32::from(new.prefix_code.wrapping_add(new.last_byte.into()));
        let hash = match self.hashing {
            Hashing::FastArc => sum * 15073,
            Hashing::Arc | Hashing::Crunch => (sum | 0x800).pow(2) >> 6,
        };
        let is_used = |code: usize| !matches!(self.phrases[code], Phrase::Unused);
        let mut code = hash as usize % TWELVE_BIT_CODES;
        if is_used(code) {
            while let Some(next) = self.next_in_chain[code] {
                code = next;
            }
            let chain_end = code;
            code = (code + COLLISION_STEP) % TWELVE_BIT_CODES;
            while is_used(code) {
                code = (code + 1) % TWELVE_BIT_CODES;
            }
            self.next_in_chain[chain_end] = Some(code);
        }
        (self.phrases[code], self.free) = (new.phrase, free);
    }
}

/// ARC's methods 5 to 7 and crunch 1: hashed codes of 12 bits, high bits first. It leaves `codes`
/// at the byte after the last.
pub(super) fn hashed(codes: &mut &[u8], hashing: Hashing, room: &mut Room) -> Unpacked {
    let mut table = HashedPhrases {
        hashing,
        phrases: vec![Phrase::Unused; TWELVE_BIT_CODES],
        next_in_chain: vec![None; TWELVE_BIT_CODES],
        free: TWELVE_BIT_CODES,
    };
    let end = (hashing == Hashing::Crunch).then_some(0);
    if end.is_some() {
        (table.phrases[0], table.free) = (Phrase::Byte(0), table.free - 1);
    }
    (0..=255).for_each(|byte| table.add(NewPhrase::of_byte(byte)));
    let (mut bits, mut output) = (BitReader::endian(codes, BigEndian), Output::default());
    while let Some(code) = bits.read_var::<u16>(12).ok().filter(|&code| Some(code) != end) {
        if let Some(new) = output.write(code, &table.phrases, room)? {
            table.add(new);
        }
    }
    Ok(output.bytes)
}

/// A table that gives codes in order until it is full. Then a new phrase takes the code of one
/// that was never sent: the first such on its path through the packer's hash table.
struct ReusedPhrases {
    phrases: Vec<Phrase>,
    may_be_reused: Vec<bool>,
    slots: Vec<Option<u16>>,
}

impl ReusedPhrases {
    const SLOTS: usize = 5003;
    const END: u16 = 256;
    const CLEAR: u16 = 257;
    const FIRST_PHRASE: u16 = 260;

    fn new() -> Self {
        let may_be_reused = (0..TWELVE_BIT_CODES as u16).map(|code| code >= Self::FIRST_PHRASE);
        let mut table = Self {
            phrases: Vec::new(),
            may_be_reused: may_be_reused.collect(),
            slots: vec![None; Self::SLOTS],
        };
        // The four special codes take slots as a zero byte does.
        (0..=255).chain([0; 4]).for_each(|byte| table.add(NewPhrase::of_byte(byte)));
        table
    }

    fn add(&mut self, NewPhrase { phrase, prefix_code, last_byte }: NewPhrase) {
        let low = (prefix_code >> 4) as u8 ^ last_byte;
        let step = usize::from(u16::from_le_bytes([low, prefix_code as u8 & 0xf])) + 1;
        let is_full = self.phrases.len() == TWELVE_BIT_CODES;
        let mut slot = step;
        while let Some(code) = self.slots[slot].map(usize::from) {
            if is_full && self.may_be_reused[code] {
                self.phrases[code] = phrase;
                return;
            }
            slot = (slot + step) % Self::SLOTS;
        }
        if !is_full {
            self.slots[slot] = Some(self.phrases.len() as u16);
            self.phrases.push(phrase);
        }
    }

    /// The packer is one phrase ahead.
    fn code_width(&self) -> u32 {
        ((self.phrases.len() + 1).ilog2() + 1).min(12)
    }
}

/// Crunch 2: codes that grow from 9 bits, high bits first. It leaves `codes` at the byte after the
/// last.
pub(super) fn reusing(codes: &mut &[u8], room: &mut Room) -> Unpacked {
    let (mut bits, mut output) = (BitReader::endian(codes, BigEndian), Output::default());
    let mut table = ReusedPhrases::new();
    loop {
        match bits.read_var::<u16>(table.code_width())? {
            ReusedPhrases::END => return Ok(output.bytes),
            ReusedPhrases::CLEAR => {
                // A new table is work, which a file of nothing else must not get for free.
                room.take(ReusedPhrases::SLOTS)?;
                (table, output.previous) = (ReusedPhrases::new(), None);
            }
            code if (ReusedPhrases::END..ReusedPhrases::FIRST_PHRASE).contains(&code) => {}
            code => {
                table.may_be_reused[usize::from(code)] = false;
                if let Some(new) = output.write(code, &table.phrases, room)? {
                    table.add(new);
                }
            }
        }
    }
}
