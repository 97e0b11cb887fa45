//! What a drawing call puts on its pixels: a colour or a pattern, and how it meets what is there.

use crate::hardware::colour::Colour;

/// How new bits are combined with the old.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names are the description")]
pub enum Logic {
    #[default]
    Replace,
    And,
    Or,
    Xor,
}

impl Logic {
    #[inline]
    pub(super) const fn apply(self, old: u8, new: u8) -> u8 {
        match self {
            Self::Replace => new,
            Self::And => old & new,
            Self::Or => old | new,
            Self::Xor => old ^ new,
        }
    }
}

/// A colour or an 8x8 pattern. A [`Colour`] or a colour number converts to it.
///
/// Patterns are eight rows with the top bit leftmost. They are fixed to the screen, not to the
/// shape, so that neighbouring fills match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paint {
    pattern: [u8; 8],
    foreground: u8,
    background: Option<u8>,
    logic: Logic,
}

impl Paint {
    /// One colour number everywhere.
    pub const fn solid(colour: u8) -> Self {
        Self::stencil([0xff; 8], colour)
    }

    /// `foreground` where the pattern has a 1, and `background` elsewhere.
    pub const fn pattern(pattern: [u8; 8], foreground: u8, background: u8) -> Self {
        Self { pattern, foreground, background: Some(background), logic: Logic::Replace }
    }

    /// `colour` where the pattern has a 1. Other pixels stay as they are.
    pub const fn stencil(pattern: [u8; 8], colour: u8) -> Self {
        Self { pattern, foreground: colour, background: None, logic: Logic::Replace }
    }

    /// The same paint, combined with what is there.
    pub const fn with_logic(self, logic: Logic) -> Self {
        Self { logic, ..self }
    }

    /// Paints a run of pixels that starts at (`x`, `y`), keeping the colour bits in `mask`.
    #[inline]
    pub(super) fn cover(self, run: &mut [u8], x: usize, y: usize, mask: u8) {
        let bits = self.pattern[y % 8].rotate_left(x as u32 % 8);
        if bits == 0xff && self.logic == Logic::Replace {
            return run.fill(self.foreground & mask);
        }
        // Whatever the logic, a pixel becomes (old AND keep) XOR flip, which vectorises.
        let outcome = |old: u8| -> [u8; 8] {
            std::array::from_fn(|place| {
                let set = bits << place & 0x80 != 0;
                let colour = if set { Some(self.foreground) } else { self.background };
                colour.map_or(old, |colour| self.logic.apply(old, colour & mask))
            })
        };
        let (flip, from_ones) = (outcome(0), outcome(0xff));
        let keep: [u8; 8] = std::array::from_fn(|place| flip[place] ^ from_ones[place]);
        let cover = |pixels: &mut [u8]| {
            for (place, pixel) in pixels.iter_mut().enumerate() {
                *pixel = *pixel & keep[place] ^ flip[place];
            }
        };
        let (eights, rest) = run.as_chunks_mut::<8>();
        eights.iter_mut().for_each(|eight| cover(eight));
        cover(rest);
    }
}

impl From<u8> for Paint {
    fn from(colour: u8) -> Self {
        Self::solid(colour)
    }
}

impl From<Colour> for Paint {
    fn from(colour: Colour) -> Self {
        Self::solid(colour.number())
    }
}
