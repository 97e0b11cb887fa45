//! The two character sets that a VT100 holds, and which of them prints.

/// What 5Fh to 7Eh show in the line-drawing set.
#[rustfmt::skip]
const LINE_DRAWING: [char; 32] = [
    ' ', '◆', '▒', '␉', '␌', '␍', '␊', '°', '±', '␤', '␋', '┘', '┐', '┌', '└', '┼',
    '⎺', '⎻', '─', '⎼', '⎽', '├', '┤', '┴', '┬', '│', '≤', '≥', 'π', '≠', '£', '·',
];

/// The same codes in VT52 mode's graphics, as xterm shows them. Unicode lacks three fractions.
#[rustfmt::skip]
const VT52_GRAPHICS: [char; 32] = [
    ' ', ' ', '▮', '⅟', ' ', ' ', ' ', '°', '±', '→', '…', '÷', '↓', '⎺', '⎺', '⎻',
    '⎻', '⎼', '⎼', '⎽', '⎽', '₀', '₁', '₂', '₃', '₄', '₅', '₆', '₇', '₈', '₉', '¶',
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum CharacterSet {
    #[default]
    Ascii,
    /// ASCII with a pound sign in place of `#`.
    British,
    LineDrawing,
    Vt52Graphics,
}

impl CharacterSet {
    /// The set that a sequence ending in `last` asks for. `1` and `2` name the sets of an optional
    /// ROM, and give the standard ones.
    pub(super) fn named(last: u8) -> Self {
        match last {
            b'A' => Self::British,
            b'0' | b'2' => Self::LineDrawing,
            _ => Self::Ascii,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CharacterSets {
    /// The sets that are loaded as G0 and G1.
    pub loaded: [CharacterSet; 2],
    pub in_use: usize,
    pub next_is_ascii: bool,
}

impl CharacterSets {
    /// Whether every byte prints as itself.
    pub fn are_plain(&self) -> bool {
        self.loaded[self.in_use] == CharacterSet::Ascii && !self.next_is_ascii
    }

    /// The character that a printable byte shows as.
    pub fn translate(&mut self, byte: u8) -> char {
        match (self.loaded[self.in_use], byte) {
            _ if std::mem::take(&mut self.next_is_ascii) => byte.into(),
            (CharacterSet::British, b'#') => '£',
            (CharacterSet::LineDrawing, 0x5f..=0x7e) => LINE_DRAWING[usize::from(byte - 0x5f)],
            (CharacterSet::Vt52Graphics, 0x5f..=0x7e) => VT52_GRAPHICS[usize::from(byte - 0x5f)],
            _ => byte.into(),
        }
    }
}
