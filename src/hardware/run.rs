//! What the devices' fast paths share: runs of printable bytes, copied into a row eight at a time,
//! and short decimal numbers.

use super::cell::{Cell, Glyph, Pen};

const EACH_BYTE: u64 = u64::from_ne_bytes([1; 8]);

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
    let mut done = 0;
    while let Some(eight) = bytes[done..].first_chunk::<8>() {
        let stops = stops::<EIGHT_BIT>(u64::from_le_bytes(*eight));
        if stops != 0 {
            let more = stops.trailing_zeros() as usize / 8;
            match (done + more).checked_sub(8) {
                // Writing a few cells twice is cheaper than a loop whose length is mispredicted.
                Some(from) => widen(&mut cells[from..from + 8], &bytes[from..from + 8], pen),
                None => widen(&mut cells[..more], &bytes[..more], pen),
            }
            return done + more;
        }
        widen(&mut cells[done..done + 8], eight, pen);
        done += 8;
    }
    done + print_each::<EIGHT_BIT>(&mut cells[done..], &bytes[done..], pen)
}

/// Sets the top bit of the first byte that is not printable. The bits of later bytes are garbage.
#[inline(always)]
fn stops<const EIGHT_BIT: bool>(eight: u64) -> u64 {
    let control = eight.wrapping_sub(EACH_BYTE * 0x20) & !eight;
    let high = if EIGHT_BIT { 0 } else { eight | eight.wrapping_add(EACH_BYTE) };
    (control | high) & (EACH_BYTE * 0x80)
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

/// The value of up to two digits, and how many there are. It has no branches, since the number of
/// digits is hard to predict.
#[inline(always)]
pub(crate) fn short_number(bytes: &[u8; 2]) -> (u8, usize) {
    let [first, second] = bytes.map(|byte| byte.wrapping_sub(b'0'));
    let (one, two) = (first < 10, (first < 10) & (second < 10));
    let value =
        std::hint::select_unpredictable(two, first.wrapping_mul(10).wrapping_add(second), first);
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
    }

    #[test]
    fn eight_at_a_time_agrees_with_one_at_a_time() {
        let mut random = Random::new(1);
        for _ in 0..20_000 {
            let bytes: Vec<u8> = (0..random.below(40))
                .map(|_| if random.chance(1, 12) { random.below(256) } else { 0x20 + random.below(95) } as u8)
                .collect();
            let room = random.below(40) as usize;
            agree::<true>(room, &bytes);
            agree::<false>(room, &bytes);
        }
    }
}
