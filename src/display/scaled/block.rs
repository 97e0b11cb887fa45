//! Reads and writes rows eight items at a time.

use super::lanes::LANES;

/// The place of eight items in a row, or of fewer at its end.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub start: usize,
    length: usize,
}

/// Runs `$work` for each `$block` of a range. The last one, if it is short, gets a copy of the code,
/// so that the loop over the others has no calls in it.
macro_rules! for_blocks {
    ($block:ident in $range:expr => $work:block) => {{
        let std::ops::Range { mut start, end } = $range;
        while start + LANES <= end {
            let $block = Block::whole(start);
            $work
            start += LANES;
            // Keeps the compiler from vectorising across blocks as well, which is slower.
            std::hint::black_box(());
        }
        if start < end {
            let $block = Block::short(start, end - start);
            $work
        }
    }};
}
pub(super) use for_blocks;

// Slicing would be a call for each block in a build for size, and take most of the page's time.
#[allow(unsafe_code)]
impl Block {
    #[inline(always)]
    pub fn whole(start: usize) -> Self {
        Self { start, length: LANES }
    }

    #[inline(always)]
    pub fn short(start: usize, length: usize) -> Self {
        Self { start, length }
    }

    #[inline(always)]
    pub fn shifted(self, by: usize) -> Self {
        Self { start: self.start + by, ..self }
    }

    /// A short block is filled up with zeros.
    #[inline(always)]
    pub fn load<T: Copy + Default>(self, row: &[T]) -> [T; LANES] {
        if self.length != LANES {
            let mut items = [T::default(); LANES];
            items[..self.length].copy_from_slice(&row[self.start..][..self.length]);
            return items;
        }
        self.check_fits(row.len());
        // SAFETY: the row has eight items from `start` on, and an array is aligned as they are.
        unsafe { *row.as_ptr().add(self.start).cast() }
    }

    #[inline(always)]
    pub fn store<T: Copy>(self, row: &mut [T], items: [T; LANES]) {
        if self.length != LANES {
            return row[self.start..][..self.length].copy_from_slice(&items[..self.length]);
        }
        self.check_fits(row.len());
        // SAFETY: as in `load`.
        unsafe { *row.as_mut_ptr().add(self.start).cast() = items }
    }

    #[inline(always)]
    fn check_fits(self, length: usize) {
        assert!(length >= LANES && self.start <= length - LANES);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_cover_a_range_and_nothing_else() {
        let source: Vec<u16> = (1..=30).collect();
        for range in [0..0, 0..30, 3..5, 3..11, 5..30] {
            let mut copy = [0; 30];
            for_blocks!(block in range.clone() => {
                block.store(&mut copy, block.load(&source));
            });
            let expected = |at| if range.contains(&at) { source[at] } else { 0 };
            assert_eq!(copy, std::array::from_fn(expected));
        }
    }

    #[test]
    #[should_panic(expected = "assertion failed")]
    fn a_block_past_the_end_of_its_row_is_refused() {
        Block::whole(3).load(&[0_u8; 10]);
    }
}
