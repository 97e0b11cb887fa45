//! Picks a scaled row's pixels from the colours of the picture's row.

use crate::hardware::vectors::Vectors;

/// Sets each pixel of `out` to the one of `colours` that `sources` names. The sources never descend.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
#[allow(unsafe_code)]
pub(super) fn gather(vectors: Vectors, colours: &[u32], sources: &[u32], out: &mut [u32]) {
    #[cfg(target_arch = "x86_64")]
    if vectors.has_avx2() {
        // SAFETY: the function needs only AVX2.
        return unsafe { gather_with_avx2(colours, sources, out) };
    }
    gather_plainly(colours, sources, out);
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
