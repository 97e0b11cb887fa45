//! Codes as handbooks print them: `ESC Y r c`, `CTRL-Z`, `SUB`, `1B 45` and `27,69`.

use super::{Code, Field, Form, LONGEST_CODE, Piece};

/// The most characters in a code's spelling.
const LONGEST_SPELLING: usize = 255;
const ESC: u8 = 0x1b;

#[rustfmt::skip]
const CONTROL_NAMES: [&str; 33] = [
    "NUL", "SOH", "STX", "ETX", "EOT", "ENQ", "ACK", "BEL", "BS", "HT", "LF", "VT", "FF", "CR", "SO",
    "SI", "DLE", "DC1", "DC2", "DC3", "DC4", "NAK", "SYN", "ETB", "CAN", "EM", "SUB", "ESC", "FS",
    "GS", "RS", "US", "SP",
];
#[rustfmt::skip]
const OTHER_NAMES: [(&str, u8); 9] = [
    ("ESCAPE", ESC), ("SPACE", b' '), ("DEL", 0x7f), ("RUBOUT", 0x7f), ("TAB", b'\t'), ("NULL", 0),
    ("RETURN", b'\r'), ("TILDE", b'~'), ("COMMA", b','),
];
const CONTROL_KEY: [&str; 4] = ["CONTROL", "CTRL", "CNTL", "CTL"];

/// What handbooks call the row and the column. Where several such words stand in a code, the first
/// kind wins, since `c` and `Y` may also be letters of the code itself.
const ROW_WORDS: [&[&str]; 3] = [&["row", "line", "pl", "pr"], &["r", "l", "y"], &["R", "L", "Y"]];
const COLUMN_WORDS: [&[&str]; 3] = [&["col", "column", "pc"], &["c", "x"], &["C", "X"]];

/// How to take a word such as `45`, which says nothing of its base.
#[derive(Clone, Copy, PartialEq, Eq)]
enum BareNumbers {
    AsText,
    Decimal,
    Hexadecimal,
    Octal,
}

impl Code {
    /// Each code that the text may stand for, the likeliest first. It must start with a control
    /// character, or with the tilde of a Hazeltine.
    ///
    /// If `fields` are a move's, a row or column with no offset gets the usual one.
    pub fn from_handbook(text: &str, fields: &[Field]) -> Vec<Self> {
        if text.len() > LONGEST_SPELLING || !text.is_ascii() {
            return Vec::new();
        }
        let is_move = fields == [Field::Row, Field::Column];
        let words = words(text, is_move);
        let places = if is_move { places_of_fields(&words) } else { Vec::new() };
        let mut readings = Vec::new();
        for numbers in bases(&words) {
            let Some(mut pieces) = read(&words, &places, numbers) else { continue };
            if is_move {
                complete_move(&mut pieces);
            }
            let code = Self(pieces);
            let starts_right =
                matches!(code.0[..], [Piece::Byte(1..0x20 | b'~' | 0x7f | 0x9b), ..]);
            let has_its_fields = fields.iter().all(|&field| code.has(field))
                && (!fields.is_empty() || code.is_fixed());
            let fits = code.0.len() <= LONGEST_CODE;
            if starts_right && has_its_fields && fits && !readings.contains(&code) {
                readings.push(code);
            }
        }
        readings
    }

    /// The code as a handbook might print it, such as `ESC Y row+32 column+32`.
    #[cfg(feature = "cli")]
    pub fn in_words(&self) -> String {
        let word = |&piece: &Piece| match piece {
            Piece::Byte(ESC) => "ESC".into(),
            Piece::Byte(byte @ ..0x20) => format!("CTRL-{}", char::from(byte + 0x40)),
            Piece::Byte(b' ') => "SPACE".into(),
            Piece::Byte(b'~') => "TILDE".into(),
            Piece::Byte(byte @ 0x7f..) => format!("0x{byte:02X}"),
            Piece::Byte(byte) => char::from(byte).into(),
            Piece::Number { field, offset, form } => {
                let name = if field == Field::Column { "column" } else { field.name() };
                match form {
                    Form::Byte => format!("{name}+{offset}"),
                    _ => format!("({name}+{offset} in digits)"),
                }
            }
            _ => Self(vec![piece]).to_string(),
        };
        Vec::from_iter(self.0.iter().map(word)).join(" ")
    }
}

/// Cuts the text into words that each stand for a byte, a few letters or a field.
fn words(text: &str, is_move: bool) -> Vec<String> {
    let mut text = without_brackets(text);
    if is_move {
        for name in ["Pl", "Pr", "Pc"] {
            text = text.replace(name, &format!(" {name} "));
        }
    }
    let mut words: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        // A comma divides words, unless it stands alone or in a description's own notation.
        let is_whole = word == "," || word.contains(['\\', '{']);
        let parts = if is_whole { vec![word] } else { word.split(',').collect() };
        for part in parts.into_iter().filter(|part| !matches!(*part, "" | "then" | "and")) {
            let is_glued = starts_with(part, "ESC") && named_byte(part).is_none();
            let (name, rest) = part.split_at(if is_glued { "ESC".len() } else { part.len() });
            words.extend([name, rest].into_iter().filter(|it| !it.is_empty()).map(String::from));
        }
    }
    let mut joined: Vec<String> = Vec::new();
    let mut words = words.into_iter().peekable();
    while let Some(word) = words.next() {
        let is_number = |next: &String| next.starts_with(|c: char| c.is_ascii_digit());
        if CONTROL_KEY.iter().any(|key| key.eq_ignore_ascii_case(&word)) {
            words.next_if(|next| matches!(&next[..], "+" | "-"));
            joined.push(format!("{word}-{}", words.next().unwrap_or_default()));
        } else if let (true, Some(last)) = (is_move && word == "+", joined.last_mut())
            && let Some(offset) = words.next_if(is_number)
        {
            *last += &format!("+{offset}");
        } else {
            joined.push(word);
        }
    }
    joined
}

/// Turns `<ESC>`, `(row)` and `CHR$(27)` into plain words.
fn without_brackets(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some(open) = rest.find(['<', '(']) {
        let (before, inside) = (&rest[..open], &rest[open + 1..]);
        let is_inside = |c: char| c.is_ascii_alphanumeric() || "+-".contains(c);
        let word = inside.split(|c| !is_inside(c)).next().unwrap_or_default();
        match inside[word.len()..].strip_prefix(['>', ')']).filter(|_| !word.is_empty()) {
            Some(after) if before.to_ascii_uppercase().ends_with("CHR$") => {
                let before =
                    before[..before.len() - "CHR$".len()].trim_end_matches([' ', '+', ';']);
                let hexadecimal = word.parse::<u8>().map(|byte| format!("0x{byte:02X}"));
                plain += &format!("{before} {} ", hexadecimal.unwrap_or(word.into()));
                rest = after;
            }
            Some(after) => {
                plain += &format!("{before} {word} ");
                rest = after;
            }
            None => {
                plain += &rest[..=open];
                rest = inside;
            }
        }
    }
    plain + rest
}

fn starts_with(word: &str, start: &str) -> bool {
    word.get(..start.len()).is_some_and(|first| first.eq_ignore_ascii_case(start))
}

/// A control character by its name or its key, or a number that shows its base.
fn named_byte(word: &str) -> Option<u8> {
    let upper = word.to_ascii_uppercase();
    if let Some(byte) = CONTROL_NAMES.iter().position(|name| *name == upper) {
        return Some(byte as u8);
    }
    if let Some((_, byte)) = OTHER_NAMES.iter().find(|(name, _)| *name == upper) {
        return Some(*byte);
    }
    if let Some(key) = CONTROL_KEY.iter().find_map(|key| upper.strip_prefix(key)) {
        return match key.as_bytes() {
            [b'-' | b'+' | b'/', letter @ b'@'..=b'_'] => Some(letter & 0x1f),
            _ => None,
        };
    }
    let prefixed = ["0X", "&H", "$"].iter().find_map(|prefix| upper.strip_prefix(prefix));
    let digits = prefixed.or(upper.strip_suffix('H')).filter(|digits| digits.len() >= 2)?;
    number(digits, 16)
}

fn number(digits: &str, radix: u32) -> Option<u8> {
    u8::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))
}

/// The ways to read the bare numbers.
fn bases(words: &[String]) -> Vec<BareNumbers> {
    use BareNumbers::*;
    let is_octal = |word: &String| word.len() == 3 && word.starts_with('0');
    let starts_with_number = words.first().is_some_and(|first| {
        named_byte(first).is_none() && first.starts_with(|c: char| c.is_ascii_digit())
    });
    match words.get(1) {
        _ if starts_with_number && words.iter().any(is_octal) => vec![Octal, Decimal],
        _ if starts_with_number => vec![Decimal, Hexadecimal],
        // The numbers in an ANSI sequence are sent as digits.
        Some(second) if second.starts_with('[') => vec![AsText],
        _ => vec![AsText, Decimal, Hexadecimal],
    }
}

/// Which words are the row and the column.
fn places_of_fields(words: &[String]) -> Vec<(usize, Field)> {
    let place = |kinds: [&[&str]; 3]| {
        kinds.iter().find_map(|names| {
            (1..words.len()).rfind(|&index| {
                let name = words[index].split('+').next().unwrap_or_default();
                let name = if name.len() > 1 { name.to_ascii_lowercase() } else { name.into() };
                names.contains(&&name[..])
            })
        })
    };
    match (place(ROW_WORDS), place(COLUMN_WORDS)) {
        (Some(row), Some(column)) => vec![(row, Field::Row), (column, Field::Column)],
        _ => Vec::new(),
    }
}

fn read(words: &[String], places: &[(usize, Field)], numbers: BareNumbers) -> Option<Vec<Piece>> {
    let has_only_numbers = words.first()?.starts_with(|c: char| c.is_ascii_digit());
    let last_field = places.iter().map(|&(index, _)| index).max();
    // A terminal that takes digits needs something after them to show where they end.
    let takes_digits = last_field.is_some_and(|last| last + 1 < words.len());
    let mut pieces = Vec::new();
    for (index, word) in words.iter().enumerate() {
        let bare = match numbers {
            // A digit by itself among names is that digit.
            _ if word.len() == 1 && !has_only_numbers => None,
            BareNumbers::AsText => None,
            BareNumbers::Decimal => number(word, 10),
            BareNumbers::Hexadecimal => number(word, 16).filter(|_| word.len() == 2),
            BareNumbers::Octal => number(word, 8),
        };
        if let Some(&(_, field)) = places.iter().find(|&&(place, _)| place == index) {
            let (usual, form) = if takes_digits { (1, Form::Decimal) } else { (32, Form::Byte) };
            let offset = match word.split_once('+') {
                Some((_, offset)) => named_byte(offset).or(number(offset, 10))?,
                None => usual,
            };
            pieces.push(Piece::Number { field, offset, form });
        } else if word.eq_ignore_ascii_case("CSI") {
            pieces.extend([ESC, b'['].map(Piece::Byte));
        } else if let Some(byte) = bare.filter(|_| has_only_numbers).or(named_byte(word)).or(bare) {
            pieces.push(Piece::Byte(byte));
        } else if let [byte] = *word.as_bytes() {
            pieces.push(Piece::Byte(byte));
        } else if has_only_numbers && word.starts_with(|c: char| c.is_ascii_digit())
            || word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_alphabetic())
        {
            // It is a number in another base, or a word that means something to its writer.
            return None;
        } else {
            pieces.extend(Code::parse(word).ok()?.0);
        }
    }
    Some(pieces)
}

/// Handbooks' tables often give only the start of a move.
fn complete_move(pieces: &mut Vec<Piece>) {
    if pieces.len() <= 2 && pieces.iter().all(|piece| matches!(piece, Piece::Byte(_))) {
        let number = |field| Piece::Number { field, offset: 32, form: Form::Byte };
        pieces.extend([Field::Row, Field::Column].map(number));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn readings(text: &str, fields: &[Field]) -> String {
        Vec::from_iter(Code::from_handbook(text, fields).iter().map(Code::to_string)).join(" or ")
    }

    #[test]
    fn fixed_codes_are_read_in_every_usual_spelling() {
        #[rustfmt::skip]
        let spellings = [
            (r"\EE", &["ESC E", "esc E", "<ESC>E", "ESCE", "Escape, E", "1B 45", "1BH 45H", "27,69",
                "27, 69", "27 69", "0x1B 0x45", "$1B $45", "^[ E", r"\E E", "CHR$(27)+CHR$(69)"][..]),
            ("^Z", &["CTRL-Z", "ctrl z", "Control+Z", "CTRL/Z", "^Z", "SUB", "1A", "1Ah", "26"]),
            (r"\E[2J", &["ESC [ 2 J", "ESC[2J", "CSI 2 J", "1B 5B 32 4A"]),
            (r"\E[10m", &["ESC [ 10 m"]),
            (r"\EH\EJ", &["ESC H ESC J", "ESC H then ESC J"]),
            (r"\E,", &["ESC ,"]),
            (r"\E(", &["ESC ("]),
            (r"\E+", &["ESC +"]),
            (r"\E\^", &["ESC ^"]),
            (r"\EG4", &["ESC G 4", "ESC G4"]),
            (r"~^\", &["~ FS", "TILDE CTRL-\\", "7E 1C"]),
            ("^L or ^R", &["12"]),
            (r"\EE", &["033 105"]),
            ("", &["", "hello", "E", "ESC clear", "CTRL-", "300", "ESC {row}", "é"]),
        ];
        for (code, texts) in spellings {
            for text in texts {
                assert_eq!(readings(text, &[]), code, "{text}");
            }
        }
    }

    #[test]
    fn a_move_gets_its_fields_and_the_usual_offsets() {
        #[rustfmt::skip]
        let spellings = [
            (r"\EY{row+32}{col+32}", &["ESC Y r c", "ESC Y", "ESC Y <row> <column>", "ESC Y R C",
                "ESC Y y x", "1B 59 r c", "ESC Y row+20H col+20H", "ESC Y (r+32) (c+32)",
                "ESC Y line + 32 col + 32", r"\E Y {row+32} {col+32}"][..]),
            (r"\E[{row+1:d};{col+1:d}H", &["ESC [ Pl ; Pc H", "ESC[Pl;PcH", "ESC [ r ; c H"]),
            (r"\E&a{col+1:d}c{row+1:d}Y", &["ESC & a col c row Y"]),
            (r"\Ea{row+1:d}R{col+1:d}C", &["ESC a r R c C"]),
            ("^P{col+32}{row+32}", &["DLE c r"]),
            ("^P{col}{row}", &["CTRL-P c+0 r+0"]),
            ("", &["ESC Y r", "r c"]),
        ];
        for (code, texts) in spellings {
            for text in texts {
                assert_eq!(readings(text, &[Field::Row, Field::Column]), code, "{text}");
            }
        }
    }
}
