//! Runs ordinary loops with the widest vector instructions that the processor has.

/// Which instructions to use. The results are the same, bit for bit.
#[derive(Clone, Copy)]
pub(super) struct Vectors {
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    has_avx2: bool,
}

impl Vectors {
    /// What every processor of the target has: the plain twin.
    #[cfg(any(test, not(target_arch = "x86_64")))]
    pub const BASELINE: Self = Self { has_avx2: false };

    pub fn widest() -> Self {
        #[cfg(target_arch = "x86_64")]
        return Self { has_avx2: is_x86_feature_detected!("avx2") };
        #[cfg(not(target_arch = "x86_64"))]
        Self::BASELINE
    }

    /// Only code that is inlined gains, so `work` and its loops must be `#[inline(always)]`.
    #[inline(always)]
    #[allow(unsafe_code)]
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

    /// Sets each pixel of `out` to the one of `colours` that `sources` names. Those never descend.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn gather(self, colours: &[u32], sources: &[u32], out: &mut [u32]) {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            // SAFETY: the flag is set only where the processor was found to have AVX2.
            return unsafe { gather_with_avx2(colours, sources, out) };
        }
        gather_plainly(colours, sources, out);
    }
}

/// When a picture is enlarged, eight pixels come from eight neighbours, which one shuffle can pick.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn gather_with_avx2(colours: &[u32], sources: &[u32], out: &mut [u32]) {
    use bytemuck::cast;
    use std::arch::x86_64::*;
    let (sources, last_sources) = sources.as_chunks::<8>();
    let (out, last_out) = out.as_chunks_mut::<8>();
    for (out, sources) in out.iter_mut().zip(sources) {
        match colours.get(sources[0] as usize..).and_then(<[u32]>::first_chunk::<8>) {
            Some(&near) if sources[7] - sources[0] < 8 => {
                let places = _mm256_sub_epi32(cast(*sources), cast([sources[0]; 8]));
                *out = cast(_mm256_permutevar8x32_epi32(cast(near), places));
            }
            _ => gather_plainly(colours, sources, out),
        }
    }
    gather_plainly(colours, last_sources, last_out);
}

#[inline(always)]
fn gather_plainly(colours: &[u32], sources: &[u32], out: &mut [u32]) {
    for (pixel, &source) in out.iter_mut().zip(sources) {
        *pixel = colours[source as usize];
    }
}
