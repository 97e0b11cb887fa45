//! The fast path for text, which the devices share. It copies printable bytes into a row sixteen at
//! a time, and reads whole ANSI sequences for attributes and moves.

use super::cell::{Cell, Glyph, Pen};
use std::hint::{self, select_unpredictable};

/// Copies leading printable bytes into `cells`, as many as fit, and returns their number.
///
/// Printable is 20h to 7Eh; with `EIGHT_BIT`, anything from 20h up.
#[inline(always)]
pub(crate) fn print_run<const EIGHT_BIT: bool>(
    cells: &mut [Cell],
    bytes: &[u8],
    pen: Pen,
) -> usize {
    print_between::<EIGHT_BIT>(&[], cells, bytes, pen)
}

/// Two bytes at which a run of text stops, each repeated for comparing sixteen at a time.
#[derive(Clone, Debug)]
pub(crate) struct StopBytes([[u8; 16]; 2]);

impl StopBytes {
    pub fn new(bytes: [u8; 2]) -> Self {
        Self(bytes.map(|byte| [byte; 16]))
    }
}

/// As [`print_run`] for seven bits, but it also stops at any of `stops`.
#[inline(always)]
pub(crate) fn print_run_up_to(
    stops: &StopBytes,
    cells: &mut [Cell],
    bytes: &[u8],
    pen: Pen,
) -> usize {
    print_between::<false>(&stops.0, cells, bytes, pen)
}

#[inline(always)]
fn print_between<const EIGHT_BIT: bool>(
    stops: &[[u8; 16]],
    cells: &mut [Cell],
    bytes: &[u8],
    pen: Pen,
) -> usize {
    let Some(&first) = bytes.first_chunk() else {
        return print_each::<EIGHT_BIT>(stops, cells, bytes, pen);
    };
    // Writing some cells twice is cheaper than a loop whose length is mispredicted.
    let count = sixteen::leading_printable::<EIGHT_BIT>(stops, first);
    if count > cells.len() {
        hint::cold_path();
        return print_each::<EIGHT_BIT>(stops, cells, bytes, pen);
    }
    match count {
        0 => {}
        1..=4 => {
            for at in [0, usize::from(count > 1), count / 2, count - 1] {
                cells[at] = Cell::new(Glyph::from_code(bytes[at]), pen);
            }
        }
        5..16 => {
            for at in [0, 4, 8, 12].map(|at| at.min(count - 4)) {
                let mut chunk = [0; 16];
                chunk[..4].copy_from_slice(&bytes[at..][..4]);
                cells[at..][..4].copy_from_slice(&sixteen::cells(chunk, pen)[..4]);
            }
        }
        _ => return print_long::<EIGHT_BIT>(stops, cells, bytes, pen),
    }
    count
}

/// For a run of at least sixteen bytes, with room for them.
#[inline(always)]
fn print_long<const EIGHT_BIT: bool>(
    stops: &[[u8; 16]],
    cells: &mut [Cell],
    bytes: &[u8],
    pen: Pen,
) -> usize {
    let last = cells.len().min(bytes.len()) - 16;
    let sixteen_from = |at: usize| *bytes[at..].first_chunk().expect("it is not past the last");
    let mut print_sixteen = |at: usize| {
        cells[at..at + 16].copy_from_slice(&sixteen::cells(sixteen_from(at), pen));
    };
    let mut at = 0;
    loop {
        print_sixteen(at);
        at = last.min(at + 16);
        let count = sixteen::leading_printable::<EIGHT_BIT>(stops, sixteen_from(at));
        if count < 16 || at == last {
            print_sixteen(at + count - 16);
            return at + count;
        }
    }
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
    pub fn leading_printable<const EIGHT_BIT: bool>(stops: &[[u8; 16]], bytes: [u8; 16]) -> usize {
        let (lowest, highest) = ([0x20_u8; 16], [if EIGHT_BIT { 0xff_u8 } else { 0x7e }; 16]);
        // SAFETY: they need only SSE2, which every x86-64 processor has.
        let printable = unsafe {
            let clamped = _mm_min_epu8(_mm_max_epu8(cast(bytes), cast(lowest)), cast(highest));
            let mut printable = _mm_cmpeq_epi8(cast(bytes), clamped);
            for &stop in stops {
                printable = _mm_andnot_si128(_mm_cmpeq_epi8(cast(bytes), cast(stop)), printable);
            }
            _mm_movemask_epi8(printable)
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
    pub fn leading_printable<const EIGHT_BIT: bool>(stops: &[[u8; 16]], bytes: [u8; 16]) -> usize {
        const EACH_BYTE: u128 = u128::from_ne_bytes([1; 16]);
        // The first byte that is not printable gets its top bit set. Later bytes are garbage.
        let bytes = u128::from_le_bytes(bytes);
        let control = bytes.wrapping_sub(EACH_BYTE * 0x20) & !bytes;
        let high = if EIGHT_BIT { 0 } else { bytes | bytes.wrapping_add(EACH_BYTE) };
        let stopped = stops.iter().fold(0, |stopped, &stop| {
            let unlike = bytes ^ u128::from_ne_bytes(stop);
            stopped | unlike.wrapping_sub(EACH_BYTE) & !unlike
        });
        ((control | high | stopped) & (EACH_BYTE * 0x80)).trailing_zeros() as usize / 8
    }

    #[inline(always)]
    pub fn cells(bytes: [u8; 16], pen: Pen) -> [Cell; 16] {
        bytes.map(|byte| Cell::new(Glyph::from_code(byte), pen))
    }
}

/// The plain twin of [`print_run`].
#[inline(always)]
fn print_each<const EIGHT_BIT: bool>(
    stops: &[[u8; 16]],
    cells: &mut [Cell],
    bytes: &[u8],
    pen: Pen,
) -> usize {
    let mut done = 0;
    for (cell, &byte) in cells.iter_mut().zip(bytes) {
        if byte < 0x20 || (!EIGHT_BIT && byte > 0x7e) || stops.iter().any(|stop| stop[0] == byte) {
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
/// digits, and gives the bytes after it. `apply` changes the attributes by one number of an `m`.
#[inline(always)]
pub(crate) fn common_sequence<A>(
    mut bytes: &[u8],
    most: usize,
    mut attributes: A,
    apply: impl Fn(A, u8) -> A,
) -> Option<(CommonSequence<A>, &[u8])> {
    let (mut previous, mut count) = (0, 0);
    loop {
        let (value, digits) = short_number(bytes.first_chunk()?);
        let (&last, rest) = bytes[digits..].split_first()?;
        (attributes, bytes, count) = (apply(attributes, value), rest, count + 1);
        match last {
            b';' if count < most => previous = value,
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
pub(crate) fn short_number(bytes: &[u8; 2]) -> (u8, usize) {
    let [first, second] = bytes.map(|byte| byte.wrapping_sub(b'0'));
    let (one, two) = (first < 10, (first < 10) & (second < 10));
    let value = select_unpredictable(two, first.wrapping_mul(10).wrapping_add(second), first);
    (value * u8::from(one), usize::from(one) + usize::from(two))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    fn agree<const EIGHT_BIT: bool>(stops: &[[u8; 16]], room: usize, bytes: &[u8]) {
        let pen = Pen::from_attribute(0x1e);
        let (mut fast, mut plain) = (vec![Cell::BLANK; room], vec![Cell::BLANK; room]);
        let done = print_between::<EIGHT_BIT>(stops, &mut fast, bytes, pen);
        assert_eq!(
            (done, fast),
            (print_each::<EIGHT_BIT>(stops, &mut plain, bytes, pen), plain),
            "{bytes:?}"
        );
        if let Some(&first) = bytes.first_chunk() {
            let count = print_each::<EIGHT_BIT>(stops, &mut [Cell::BLANK; 16], bytes, pen);
            assert_eq!(portable::leading_printable::<EIGHT_BIT>(stops, first), count, "{bytes:?}");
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
            agree::<true>(&[], room, &bytes);
            agree::<false>(&[], room, &bytes);
            agree::<false>(&StopBytes::new(*b"~`").0, room, &bytes);
        }
    }
}
