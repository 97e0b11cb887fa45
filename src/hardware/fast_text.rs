//! The fast path for text, which the devices share. It copies printable bytes into a row sixteen at
//! a time, and reads whole ANSI sequences for attributes and moves.

use super::cell::{Cell, Glyph, Pen};
use std::hint::select_unpredictable;

/// Copies leading printable bytes into `cells`, as many as fit, and returns their number.
///
/// Printable is 20h to 7Eh; with `EIGHT_BIT`, anything from 20h up.
#[inline(always)]
pub(crate) fn print_run<const EIGHT_BIT: bool>(
    cells: &mut [Cell],
    bytes: &[u8],
    pen: Pen,
) -> usize {
    let room = cells.len().min(bytes.len());
    let (cells, bytes) = (&mut cells[..room], &bytes[..room]);
    let Some(last) = room.checked_sub(16) else {
        return print_each::<EIGHT_BIT>(cells, bytes, pen);
    };
    let sixteen_from = |at: usize| *bytes[at..].first_chunk().expect("it is not past the last");
    let mut print_sixteen = |at: usize| {
        cells[at..at + 16].copy_from_slice(&sixteen::cells(sixteen_from(at), pen));
    };
    let mut at = 0;
    let end = loop {
        let count = sixteen::leading_printable::<EIGHT_BIT>(sixteen_from(at));
        if count < 16 || at == last {
            break at + count;
        }
        print_sixteen(at);
        at = last.min(at + 16);
    };
    // Writing some cells twice is cheaper than a loop whose length is mispredicted.
    match end {
        16.. => print_sixteen(end - 16),
        ..=4 => {
            for (x, (cell, &byte)) in cells[..4].iter_mut().zip(bytes).enumerate() {
                *cell =
                    select_unpredictable(x < end, Cell::new(Glyph::from_code(byte), pen), *cell);
            }
        }
        _ => widen(&mut cells[..end], bytes, pen),
    }
    end
}

/// The compiler does not find these SSE2 instructions itself. They make lines print 1.5 times as
/// fast.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod sixteen {
    use super::{Cell, Glyph, Pen};
    use bytemuck::cast;
    use std::{arch::x86_64::*, mem::transmute};

    #[inline(always)]
    pub fn leading_printable<const EIGHT_BIT: bool>(bytes: [u8; 16]) -> usize {
        let (lowest, highest) = ([0x20_u8; 16], [if EIGHT_BIT { 0xff_u8 } else { 0x7e }; 16]);
        // SAFETY: they need only SSE2, which every x86-64 processor has.
        let printable = unsafe {
            let clamped = _mm_min_epu8(_mm_max_epu8(cast(bytes), cast(lowest)), cast(highest));
            _mm_movemask_epi8(_mm_cmpeq_epi8(cast(bytes), clamped))
        };
        printable.trailing_ones() as usize
    }

    #[inline(always)]
    pub fn cells(bytes: [u8; 16], pen: Pen) -> [Cell; 16] {
        // SAFETY: as above. A cell is a transparent `u32`, of which every value is valid.
        unsafe {
            let [_, pen] = transmute::<Cell, [i16; 2]>(Cell::new(Glyph::SPACE, pen));
            let (pen, zero) = (_mm_set1_epi16(pen), _mm_setzero_si128());
            let first = _mm_unpacklo_epi8(cast(bytes), zero);
            let second = _mm_unpackhi_epi8(cast(bytes), zero);
            transmute([
                _mm_unpacklo_epi16(first, pen),
                _mm_unpackhi_epi16(first, pen),
                _mm_unpacklo_epi16(second, pen),
                _mm_unpackhi_epi16(second, pen),
            ])
        }
    }
}

#[cfg(not(target_arch = "x86_64"))]
use portable as sixteen;

#[cfg(any(test, not(target_arch = "x86_64")))]
mod portable {
    use super::{Cell, Glyph, Pen};

    #[inline(always)]
    pub fn leading_printable<const EIGHT_BIT: bool>(bytes: [u8; 16]) -> usize {
        const EACH_BYTE: u128 = u128::from_ne_bytes([1; 16]);
        // The first byte that is not printable gets its top bit set. Later bytes are garbage.
        let bytes = u128::from_le_bytes(bytes);
        let control = bytes.wrapping_sub(EACH_BYTE * 0x20) & !bytes;
        let high = if EIGHT_BIT { 0 } else { bytes | bytes.wrapping_add(EACH_BYTE) };
        ((control | high) & (EACH_BYTE * 0x80)).trailing_zeros() as usize / 8
    }

    #[inline(always)]
    pub fn cells(bytes: [u8; 16], pen: Pen) -> [Cell; 16] {
        bytes.map(|byte| Cell::new(Glyph::from_code(byte), pen))
    }
}

#[inline(always)]
fn widen(cells: &mut [Cell], bytes: &[u8], pen: Pen) {
    for (cell, &byte) in cells.iter_mut().zip(bytes) {
        *cell = Cell::new(Glyph::from_code(byte), pen);
    }
}

/// The plain twin of [`print_run`].
#[inline(always)]
fn print_each<const EIGHT_BIT: bool>(cells: &mut [Cell], bytes: &[u8], pen: Pen) -> usize {
    let mut done = 0;
    for (cell, &byte) in cells.iter_mut().zip(bytes) {
        if byte < 0x20 || (!EIGHT_BIT && byte > 0x7e) {
            break;
        }
        *cell = Cell::new(Glyph::from_code(byte), pen);
        done += 1;
    }
    done
}

/// One of the two sequences that make up most of ANSI art.
pub(crate) enum CommonSequence<A> {
    /// `m`, with the attributes that it leaves.
    Attributes(A),
    /// `H`, with its numbers as they were sent.
    Move { row: u8, column: u8 },
}

/// Reads what follows `Esc [`, if it is a whole `m` or `H` in at most `most` numbers of up to two
/// digits, and gives the bytes after it. `apply` changes the attributes by one number of an `m`,
/// and `ends_list` picks the numbers that no other may follow.
#[inline(always)]
pub(crate) fn common_sequence<A>(
    mut bytes: &[u8],
    most: usize,
    mut attributes: A,
    apply: impl Fn(A, u8) -> A,
    ends_list: impl Fn(u8) -> bool,
) -> Option<(CommonSequence<A>, &[u8])> {
    let (mut previous, mut count) = (0, 0);
    loop {
        let (value, digits) = short_number(bytes.first_chunk()?);
        let (&last, rest) = bytes[digits..].split_first()?;
        (attributes, bytes, count) = (apply(attributes, value), rest, count + 1);
        match last {
            b';' if count < most && !ends_list(value) => previous = value,
            b'm' => return Some((CommonSequence::Attributes(attributes), bytes)),
            b'H' if count == 2 => {
                return Some((CommonSequence::Move { row: previous, column: value }, bytes));
            }
            _ => return None,
        }
    }
}

/// The value of up to two digits, and how many there are. It has no branches, since the number of
/// digits is hard to predict.
#[inline(always)]
fn short_number(bytes: &[u8; 2]) -> (u8, usize) {
    let [first, second] = bytes.map(|byte| byte.wrapping_sub(b'0'));
    let (one, two) = (first < 10, (first < 10) & (second < 10));
    let value = select_unpredictable(two, first.wrapping_mul(10).wrapping_add(second), first);
    (value * u8::from(one), usize::from(one) + usize::from(two))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    fn agree<const EIGHT_BIT: bool>(room: usize, bytes: &[u8]) {
        let pen = Pen::from_attribute(0x1e);
        let (mut fast, mut plain) = (vec![Cell::BLANK; room], vec![Cell::BLANK; room]);
        let done = print_run::<EIGHT_BIT>(&mut fast, bytes, pen);
        assert_eq!(
            (done, fast),
            (print_each::<EIGHT_BIT>(&mut plain, bytes, pen), plain),
            "{bytes:?}"
        );
        if let Some(&first) = bytes.first_chunk() {
            let count = print_each::<EIGHT_BIT>(&mut [Cell::BLANK; 16], bytes, pen);
            assert_eq!(portable::leading_printable::<EIGHT_BIT>(first), count, "{bytes:?}");
            assert_eq!(portable::cells(first, pen), sixteen::cells(first, pen));
        }
    }

    #[test]
    fn sixteen_at_a_time_agrees_with_one_at_a_time() {
        let mut random = Random::new(1);
        for _ in 0..20_000 {
            let bytes: Vec<u8> = (0..random.below(70))
                .map(|_| if random.chance(1, 16) { random.below(256) } else { 0x20 + random.below(95) } as u8)
                .collect();
            let room = random.below(70) as usize;
            agree::<true>(room, &bytes);
            agree::<false>(room, &bytes);
        }
    }
}
