//! Eight numbers that are worked on at once.
//!
//! Native builds leave it to the compiler to turn each operation into a vector instruction. The page
//! is optimised for size, which turns that off, so there the instructions are named. The results are
//! the same, bit for bit.

#[cfg_attr(target_feature = "simd128", path = "simd128.rs")]
#[cfg_attr(not(target_feature = "simd128"), path = "plain.rs")]
mod parts;

use std::ops::{Add, Mul, Sub};

pub(super) const LANES: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Lanes(parts::Parts);

/// Adding 2^23 leaves the rounded number in the low bits, without a cast's range checks.
const ROUND: f32 = 8_388_608.0;

impl Lanes {
    #[inline(always)]
    pub fn new(numbers: [f32; LANES]) -> Self {
        Self(bytemuck::cast(numbers))
    }

    #[inline(always)]
    pub fn splat(number: f32) -> Self {
        Self(parts::splat(number))
    }

    #[inline(always)]
    pub fn from_u16(numbers: [u16; LANES]) -> Self {
        Self(parts::from_halves(numbers))
    }

    /// The byte at `shift` in each pixel.
    #[inline(always)]
    pub fn from_channel(pixels: [u32; LANES], shift: u32) -> Self {
        Self(parts::from_bytes(pixels, shift))
    }

    #[inline(always)]
    pub fn to_f32(self) -> [f32; LANES] {
        bytemuck::cast(self.0)
    }

    /// Rounds numbers that fit.
    #[inline(always)]
    pub fn to_u16(self) -> [u16; LANES] {
        parts::low_halves((self + ROUND).0)
    }

    /// Rounds levels of up to 255, and joins them.
    #[inline(always)]
    pub fn to_pixels([blue, green, red]: [Self; 3]) -> [u32; LANES] {
        parts::low_bytes([(blue + ROUND).0, (green + ROUND).0, (red + ROUND).0])
    }

    #[inline(always)]
    pub fn at_most(self, limit: f32) -> Self {
        Self(parts::min(parts::splat(limit), self.0))
    }

    #[inline(always)]
    pub fn at_least(self, limit: f32) -> Self {
        Self(parts::max(parts::splat(limit), self.0))
    }

    #[inline(always)]
    pub fn sqrt(self) -> Self {
        Self(parts::sqrt(self.0))
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self(parts::abs(self.0))
    }

    #[inline(always)]
    pub fn squared(self) -> Self {
        self * self
    }
}

/// Arithmetic lane by lane, in which a plain number stands for eight of itself.
macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(parts::$method(self.0, other.0))
            }
        }

        impl $operator<f32> for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: f32) -> Self {
                self.$method(Self::splat(other))
            }
        }

        impl $operator<Lanes> for f32 {
            type Output = Lanes;

            #[inline(always)]
            fn $method(self, other: Lanes) -> Lanes {
                Lanes::splat(self).$method(other)
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul);
