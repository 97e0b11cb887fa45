//! Eight numbers as two of WebAssembly's vectors. Each function has a twin in `plain.rs`.

use super::LANES;
use bytemuck::cast;
use std::arch::wasm32::*;

pub type Parts = [v128; 2];

macro_rules! each {
    ($part:ident => $value:expr) => {
        [
            {
                let $part = 0;
                $value
            },
            {
                let $part = 1;
                $value
            },
        ]
    };
}

macro_rules! instructions {
    ($($name:ident($($argument:ident),*) => $instruction:ident;)*) => {$(
        #[inline(always)]
        pub fn $name($($argument: Parts),*) -> Parts {
            each!(part => $instruction($($argument[part]),*))
        }
    )*};
}

instructions! {
    add(left, right) => f32x4_add;
    sub(left, right) => f32x4_sub;
    mul(left, right) => f32x4_mul;
    min(left, right) => f32x4_pmin;
    max(left, right) => f32x4_pmax;
    sqrt(parts) => f32x4_sqrt;
    abs(parts) => f32x4_abs;
}

#[inline(always)]
pub fn splat(number: f32) -> Parts {
    [f32x4_splat(number), f32x4_splat(number)]
}

#[inline(always)]
pub fn from_halves(halves: [u16; LANES]) -> Parts {
    let words = [u32x4_extend_low_u16x8(cast(halves)), u32x4_extend_high_u16x8(cast(halves))];
    each!(part => f32x4_convert_i32x4(words[part]))
}

#[inline(always)]
pub fn from_bytes(words: [u32; LANES], shift: u32) -> Parts {
    let words: Parts = cast(words);
    each!(part => f32x4_convert_i32x4(low_byte(u32x4_shr(words[part], shift))))
}

#[inline(always)]
pub fn low_halves([first, second]: Parts) -> [u16; LANES] {
    cast(u16x8_shuffle::<0, 2, 4, 6, 8, 10, 12, 14>(first, second))
}

#[inline(always)]
pub fn low_bytes([first, second, third]: [Parts; 3]) -> [u32; LANES] {
    cast(each!(part => v128_or(
        v128_or(low_byte(first[part]), u32x4_shl(second[part], 8)),
        u32x4_shl(third[part], 16),
    )))
}

#[inline(always)]
fn low_byte(words: v128) -> v128 {
    v128_and(words, u32x4_splat(0xff))
}
