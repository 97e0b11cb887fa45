//! Code page 437, the character set of the IBM PC, with pictures for its control codes.

#[rustfmt::skip]
const LOW: [char; 32] = [
    ' ', '☺', '☻', '♥', '♦', '♣', '♠', '•', '◘', '○', '◙', '♂', '♀', '♪', '♫', '☼',
    '►', '◄', '↕', '‼', '¶', '§', '▬', '↨', '↑', '↓', '→', '←', '∟', '↔', '▲', '▼',
];

#[rustfmt::skip]
const HIGH: [char; 128] = [
    'Ç', 'ü', 'é', 'â', 'ä', 'à', 'å', 'ç', 'ê', 'ë', 'è', 'ï', 'î', 'ì', 'Ä', 'Å',
    'É', 'æ', 'Æ', 'ô', 'ö', 'ò', 'û', 'ù', 'ÿ', 'Ö', 'Ü', '¢', '£', '¥', '₧', 'ƒ',
    'á', 'í', 'ó', 'ú', 'ñ', 'Ñ', 'ª', 'º', '¿', '⌐', '¬', '½', '¼', '¡', '«', '»',
    '░', '▒', '▓', '│', '┤', '╡', '╢', '╖', '╕', '╣', '║', '╗', '╝', '╜', '╛', '┐',
    '└', '┴', '┬', '├', '─', '┼', '╞', '╟', '╚', '╔', '╩', '╦', '╠', '═', '╬', '╧',
    '╨', '╤', '╥', '╙', '╘', '╒', '╓', '╫', '╪', '┘', '┌', '█', '▄', '▌', '▐', '▀',
    'α', 'ß', 'Γ', 'π', 'Σ', 'σ', 'µ', 'τ', 'Φ', 'Θ', 'Ω', 'δ', '∞', 'φ', 'ε', '∩',
    '≡', '±', '≥', '≤', '⌠', '⌡', '÷', '≈', '°', '∙', '·', '√', 'ⁿ', '²', '■', '\u{a0}',
];

/// The nearest ASCII for each of `LOW`, then each of `HIGH`.
const LOW_ASCII: &[u8; 32] = b" @@**%**#o#mfdd*><|!PS_|^v><L-^v";
const HIGH_ASCII: &[u8; 128] = b"CueaaaaceeeiiiAAEaAooouuyOUcLYPfaiounNao?--//!<>\
.:#|++++++|+++++++++-++++++++=+++++++++++++#m##\"abGpSsutFOWd8fen=+><||/~o..vn2# ";

/// The character that `code` shows as.
pub(crate) const fn to_char(code: u8) -> char {
    match code {
        0..0x20 => LOW[code as usize],
        0x7f => '⌂',
        0x80.. => HIGH[code as usize - 0x80],
        _ => code as char,
    }
}

/// The code that shows as `character`. Pictures of control codes count.
pub(crate) fn from_char(character: char) -> Option<u8> {
    match character {
        ' '..='~' => Some(character as u8),
        _ => (0x7f..=0xff).chain(1..0x20).find(|&code| to_char(code) == character),
    }
}

/// The printable ASCII that comes nearest to `code`.
pub(crate) const fn to_ascii(code: u8) -> u8 {
    match code {
        0..0x20 => LOW_ASCII[code as usize],
        0x7f => b'^',
        0x80.. => HIGH_ASCII[code as usize - 0x80],
        _ => code,
    }
}

/// Encodes text for a device. ASCII passes as it is, control codes included; a character that
/// the code page lacks, or whose code a console would act on, becomes `?`.
#[cfg_attr(not(feature = "machine"), allow(dead_code))]
pub(crate) fn encode(text: &str) -> impl Iterator<Item = u8> {
    text.chars().map(|character| {
        if character.is_ascii() {
            return character as u8;
        }
        match from_char(character) {
            Some(0x07 | 0x08 | 0x0a | 0x0d | 0x1b) | None => b'?',
            Some(code) => code,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_visible_code_has_a_character_of_its_own() {
        for code in 1..=255 {
            assert_eq!(from_char(to_char(code)), Some(code));
        }
    }

    #[test]
    fn lines_and_blocks_degrade_to_ascii() {
        let ascii: Vec<u8> = encode("┌─┐│║═█▀░éα■").map(to_ascii).collect();
        assert_eq!(ascii, b"+-+||=#\".ea#");
    }
}
