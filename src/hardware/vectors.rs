//! Chooses the widest vector instructions that the processor has, and runs loops with them.

/// Which instructions to use. The results are the same, bit for bit.
#[derive(Clone, Copy)]
pub(crate) struct Vectors {
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    has_avx2: bool,
}

impl Vectors {
    /// Only the instructions that every processor of the target has.
    #[cfg(any(test, not(target_arch = "x86_64")))]
    pub const BASELINE: Self = Self { has_avx2: false };

    #[inline]
    pub fn widest() -> Self {
        #[cfg(target_arch = "x86_64")]
        return Self { has_avx2: is_x86_feature_detected!("avx2") };
        #[cfg(not(target_arch = "x86_64"))]
        Self::BASELINE
    }

    /// Unsafe code relies on this being true only if the processor has AVX2.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn has_avx2(self) -> bool {
        self.has_avx2
    }

    /// Only code that is inlined gains, so `work` and its loops must be `#[inline(always)]`.
    #[inline(always)]
    #[allow(unsafe_code)]
    #[cfg_attr(not(feature = "machine"), allow(dead_code))]
    pub fn run(self, work: impl FnOnce()) {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            #[target_feature(enable = "avx2")]
            fn with_avx2(work: impl FnOnce()) {
                work();
            }
            // SAFETY: the flag is set only where the processor was found to have AVX2.
            return unsafe { with_avx2(work) };
        }
        work();
    }
}
