//! Eight numbers as eight floats, which the compiler joins into vectors where it can.

use super::LANES;

pub type Parts = [f32; LANES];

macro_rules! each {
    ($part:ident => $value:expr) => { each!($part => $value; 0 1 2 3 4 5 6 7) };
    ($part:ident => $value:expr; $($number:literal)*) => { [$({ let $part = $number; $value }),*] };
}

macro_rules! binary {
    ($($name:ident($left:ident, $right:ident) => $value:expr;)*) => {$(
        #[inline(always)]
        pub fn $name(left: Parts, right: Parts) -> Parts {
            each!(part => { let ($left, $right) = (left[part], right[part]); $value })
        }
    )*};
}

binary! {
    add(left, right) => left + right;
    sub(left, right) => left - right;
    mul(left, right) => left * right;
    // One instruction each, where `min` and `max` need three to treat NaN as they promise.
    min(left, right) => if right < left { right } else { left };
    max(left, right) => if left < right { right } else { left };
}

#[inline(always)]
pub fn splat(number: f32) -> Parts {
    [number; LANES]
}

#[inline(always)]
pub fn sqrt(parts: Parts) -> Parts {
    each!(part => parts[part].sqrt())
}

#[inline(always)]
pub fn abs(parts: Parts) -> Parts {
    each!(part => parts[part].abs())
}

#[inline(always)]
pub fn from_halves(halves: [u16; LANES]) -> Parts {
    each!(part => halves[part] as f32)
}

#[inline(always)]
pub fn from_bytes(words: [u32; LANES], shift: u32) -> Parts {
    each!(part => (words[part] >> shift & 0xff) as f32)
}

#[inline(always)]
pub fn low_halves(parts: Parts) -> [u16; LANES] {
    each!(part => parts[part].to_bits() as u16)
}

/// In the second and the third, the two bytes above the lowest must be zero.
#[inline(always)]
pub fn low_bytes([first, second, third]: [Parts; 3]) -> [u32; LANES] {
    each!(part => {
        first[part].to_bits() & 0xff | second[part].to_bits() << 8 | third[part].to_bits() << 16
    })
}
