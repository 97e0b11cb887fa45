//! One control code of a terminal: its notation, the bytes it stands for, and how to recognise it.

mod handbook;

use std::fmt::{self, Write};

/// The most bytes and fields in one code.
pub(crate) const LONGEST_CODE: usize = 255;
/// The most digits that a decimal field takes before the sequence counts as garbage.
const MOST_DIGITS: usize = 5;
/// The most bytes that `{numbers}` takes.
const LONGEST_NUMBERS: usize = 64;

/// What a variable part of a code carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Row,
    Column,
    Count,
    Character,
    Bits,
    Colour,
    /// The row of the second position, in a code that names two.
    EndRow,
    EndColumn,
    Page,
}

impl Field {
    const ALL: [Self; 9] = {
        use Field::*;
        [Row, Column, Count, Character, Bits, Colour, EndRow, EndColumn, Page]
    };

    pub fn name(self) -> &'static str {
        ["row", "col", "count", "char", "bits", "colour", "row2", "col2", "page"][self as usize]
    }
}

/// How a number is written in a code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Byte,
    /// As many decimal digits as the number needs.
    Decimal,
    /// Exactly this many digits.
    Digits(u8),
}

/// One part of a code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    Byte(u8),
    Number {
        field: Field,
        offset: u8,
        form: Form,
    },
    /// One byte of this range, whose value does not matter.
    Any(u8, u8),
    /// Everything up to the fixed bytes that end the code.
    Text,
    /// Any digits and semicolons, as in an ANSI sequence.
    Numbers,
}

impl Piece {
    /// The lowest and highest byte that it can start with.
    pub fn span(self) -> (u8, u8) {
        match self {
            Self::Byte(byte) => (byte, byte),
            Self::Any(low, high) => (low, high),
            Self::Number { field: Field::Colour, offset, form: Form::Byte } => {
                (offset, offset.saturating_add(15))
            }
            Self::Number { form: Form::Byte, .. } | Self::Text | Self::Numbers => (0, 255),
            Self::Number { .. } => (b'0', b'9'),
        }
    }
}

/// The numbers in a code. `value` holds its column, count, character, bits or colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Values {
    pub row: usize,
    pub value: usize,
    pub end_row: usize,
    pub end_column: usize,
    pub page: usize,
}

impl Values {
    pub const NONE: Self = Self::at(0, 0);

    pub const fn at(row: usize, column: usize) -> Self {
        Self { row, value: column, end_row: 0, end_column: 0, page: 0 }
    }

    pub const fn of(value: usize) -> Self {
        Self::at(0, value)
    }

    pub fn get(mut self, field: Field) -> usize {
        *self.get_mut(field)
    }

    pub fn get_mut(&mut self, field: Field) -> &mut usize {
        match field {
            Field::Row => &mut self.row,
            Field::EndRow => &mut self.end_row,
            Field::EndColumn => &mut self.end_column,
            Field::Page => &mut self.page,
            _ => &mut self.value,
        }
    }
}

/// How some bytes compare with a code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fit {
    No,
    /// The bytes could be the beginning of the code.
    Partly,
    /// The bytes start with the code (up to its `{text}`, if it has one), which takes this many of
    /// them.
    Whole(usize, Values),
}

/// A mistake in the notation, and where in the text it is.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Mistake {
    pub at: usize,
    pub message: String,
}

/// A sequence of bytes, perhaps with fields. It displays in the notation of descriptions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Code(Vec<Piece>);

impl Code {
    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self(bytes.iter().copied().map(Piece::Byte).collect())
    }

    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub fn from_pieces(pieces: Vec<Piece>) -> Self {
        Self(pieces)
    }

    /// Reads the notation: `\E`, `^Z`, `\x1B`, `{row+32}`.
    pub fn parse(text: &str) -> Result<Self, Mistake> {
        let mut pieces = Vec::with_capacity(text.len().min(LONGEST_CODE));
        let mut rest = text;
        while !rest.is_empty() {
            let mistake =
                |message| Mistake { at: text[..text.len() - rest.len()].chars().count(), message };
            if pieces.len() == LONGEST_CODE {
                return Err(mistake(format!(
                    "a code has at most {LONGEST_CODE} bytes; shorten it"
                )));
            }
            let (piece, length) = next_piece(rest).map_err(mistake)?;
            pieces.push(piece);
            rest = &rest[length..];
        }
        Ok(Self(pieces))
    }

    /// As a description's file should have it: in quotes, with no space that could be a handbook's.
    pub fn quoted(&self) -> String {
        let written = |&piece: &Piece| match piece {
            Piece::Byte(b' ') => r"\x20".into(),
            _ => Self(vec![piece]).to_string(),
        };
        format!("'{}'", String::from_iter(self.0.iter().map(written)))
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.0
    }

    /// Whether it is the same bytes every time.
    pub fn is_fixed(&self) -> bool {
        self.0.iter().all(|piece| matches!(piece, Piece::Byte(_)))
    }

    pub fn has(&self, wanted: Field) -> bool {
        self.0.iter().any(|piece| matches!(piece, Piece::Number { field, .. } if *field == wanted))
    }

    /// What follows its `{text}`, if it has one.
    pub fn text_end(&self) -> Option<&[Piece]> {
        self.0.iter().position(|&piece| piece == Piece::Text).map(|text| &self.0[text + 1..])
    }

    /// Appends the bytes to send. `{any}` sends a space if it may, and `{text}` nothing.
    pub fn write(&self, values: Values, out: &mut Vec<u8>) {
        for &piece in &self.0 {
            match piece {
                Piece::Byte(byte) => out.push(byte),
                Piece::Any(low, high) => out.push(b' '.clamp(low, high)),
                Piece::Text | Piece::Numbers => {}
                Piece::Number { field, offset, form } => {
                    let number = values.get(field) + usize::from(offset);
                    if form == Form::Byte {
                        out.push(number as u8);
                    } else {
                        let digit = |place| b'0' + (number / 10_usize.pow(place) % 10) as u8;
                        out.extend((0..width(form, number) as u32).rev().map(digit));
                    }
                }
            }
        }
    }

    /// The bytes to send.
    pub fn bytes(&self, values: Values) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write(values, &mut bytes);
        bytes
    }

    /// How many bytes [`write`](Self::write) appends.
    pub fn length(&self, values: Values) -> usize {
        let length = |piece: &Piece| match *piece {
            Piece::Number { field, offset, form } => {
                width(form, values.get(field) + usize::from(offset))
            }
            Piece::Text | Piece::Numbers => 0,
            _ => 1,
        };
        self.0.iter().map(length).sum()
    }

    /// Compares the code with the start of `bytes`. A byte below its field's offset wraps within
    /// `mask`.
    pub fn fit(&self, bytes: &[u8], mask: u8) -> Fit {
        let (mut at, mut values) = (0, Values::NONE);
        for &piece in self.0.iter().take_while(|&&piece| piece != Piece::Text) {
            let Some(&byte) = bytes.get(at) else { return Fit::Partly };
            if piece == Piece::Numbers {
                let is_number = |byte: &&u8| matches!(byte, b'0'..=b'9' | b';');
                at += bytes[at..].iter().take(LONGEST_NUMBERS).take_while(is_number).count();
                continue;
            }
            let (low, high) = piece.span();
            let Piece::Number { field, offset, form } = piece else {
                if byte < low || byte > high {
                    return Fit::No;
                }
                at += 1;
                continue;
            };
            let number = if form == Form::Byte {
                if byte < low || byte > high {
                    return Fit::No;
                }
                at += 1;
                usize::from(byte.wrapping_sub(offset) & mask)
            } else {
                let most = if let Form::Digits(count) = form { count.into() } else { MOST_DIGITS };
                // Where the width is fixed, ncurses fills it with spaces in place of zeros.
                let filler = bytes[at..].iter().take(most - 1).take_while(|&&byte| byte == b' ');
                let spaces = if form == Form::Decimal { 0 } else { filler.count() };
                let most = most - spaces;
                at += spaces;
                let digits = bytes[at..].iter().take(most).take_while(|byte| byte.is_ascii_digit());
                let (count, number) = digits.fold((0, 0), |(count, sum), digit| {
                    (count + 1, sum * 10 + usize::from(digit - b'0'))
                });
                at += count;
                if count < most && at == bytes.len() {
                    return Fit::Partly;
                } else if count == 0 || (count < most && form != Form::Decimal) {
                    return Fit::No;
                }
                number.saturating_sub(offset.into())
            };
            *values.get_mut(field) = number;
        }
        Fit::Whole(at, values)
    }
}

fn width(form: Form, number: usize) -> usize {
    match form {
        Form::Byte => 1,
        Form::Decimal => number.max(1).ilog10() as usize + 1,
        Form::Digits(count) => count.into(),
    }
}

/// The piece that `text` starts with, and how much of the text it takes.
fn next_piece(text: &str) -> Result<(Piece, usize), String> {
    let number = |range, radix| {
        let digits: &str = text.get::<std::ops::Range<usize>>(range)?;
        u8::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))
    };
    let (byte, length) = match *text.as_bytes() {
        [b'{', ..] => {
            let end =
                text.find('}').ok_or(r"this { is never closed; add }, or write \{ for a brace")?;
            return Ok((field(&text[1..end])?, end + 1));
        }
        [b'\\', b'x' | b'X', ..] => {
            (number(2..4, 16).ok_or(r"\x needs two hexadecimal digits; write it like \x1B")?, 4)
        }
        [b'\\', b'0'..=b'3', ..] if let Some(byte) = number(1..4, 8) => (byte, 4),
        [b'\\', b'E' | b'e', ..] => (0x1b, 2),
        [b'\\', b'r', ..] => (b'\r', 2),
        [b'\\', b'n', ..] => (b'\n', 2),
        [b'\\', b't', ..] => (b'\t', 2),
        [b'\\', b'b', ..] => (0x08, 2),
        [b'\\', itself @ (b'\\' | b'^' | b'{' | b'}'), ..] => (itself, 2),
        [b'\\', ..] => {
            let escape: String = text.chars().take(2).collect();
            return Err(format!(
                r"{escape} means nothing; write \E for Esc, \x1B for any byte, or \\ for a backslash"
            ));
        }
        [b'^', b'?', ..] => (0x7f, 2),
        [b'^', letter @ (b'@'..=b'_' | b'a'..=b'z'), ..] => (letter & 0x1f, 2),
        [b'^', ..] => {
            return Err(r"^ needs a letter after it, as in ^Z; write \^ for a caret".into());
        }
        [byte @ ..0x80, ..] => (byte, 1),
        _ => {
            return Err(
                r"only ASCII stands for itself in a code; write other bytes like \xC4".into()
            );
        }
    };
    Ok((Piece::Byte(byte), length))
}

/// Reads what stands between braces.
fn field(inside: &str) -> Result<Piece, String> {
    let (head, format) = inside.split_once(':').unwrap_or((inside, ""));
    let (name, offset) = head.split_once('+').unwrap_or((head, "0"));
    let name = name.trim().to_ascii_lowercase();
    let field = match (name.as_str(), format.as_bytes()) {
        ("text", []) if !head.contains('+') => return Ok(Piece::Text),
        ("numbers", []) if !head.contains('+') => return Ok(Piece::Numbers),
        ("any", []) => return Ok(Piece::Any(0, 255)),
        ("any", &[low, b'-', high]) if low <= high => return Ok(Piece::Any(low, high)),
        ("any", _) => {
            return Err("a range of bytes goes from low to high; write it like {any:0-9}".into());
        }
        ("column", _) => Field::Column,
        _ => Field::ALL.into_iter().find(|field| field.name() == name).ok_or_else(|| {
            format!(
                r"there is no field {{{name}}}; a move has {{row}} and {{col}}, and \{{ is a brace"
            )
        })?,
    };
    let offset = offset.trim().to_ascii_lowercase();
    let offset =
        offset.strip_prefix("0x").map_or(offset.parse(), |hex| u8::from_str_radix(hex, 16));
    let offset = offset.map_err(|_| {
        format!("the offset must be a number from 0 to 255; write it like {{{name}+32}}")
    })?;
    let form = match format.trim().to_ascii_lowercase().trim_start_matches('0') {
        "" => Form::Byte,
        "d" => Form::Decimal,
        "1d" => Form::Digits(1),
        "2d" => Form::Digits(2),
        "3d" => Form::Digits(3),
        _ => {
            return Err(format!(
                "there is no format :{format}; write :d for decimal digits, :2d for exactly two, or nothing for one byte"
            ));
        }
    };
    Ok(Piece::Number { field, offset, form })
}

/// Bytes in the notation of descriptions, fit to stand between single quotes.
pub(crate) fn notation(bytes: &[u8]) -> String {
    Code::from_bytes(bytes).to_string()
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&piece| match piece {
            Piece::Byte(0x1b) => f.write_str(r"\E"),
            Piece::Byte(byte @ (..0x20 | 0x7f)) => write!(f, "^{}", char::from(byte ^ 0x40)),
            Piece::Byte(byte @ (b'\\' | b'^' | b'{')) => write!(f, r"\{}", char::from(byte)),
            Piece::Byte(byte @ (b'\'' | 0x80..)) => write!(f, r"\x{byte:02X}"),
            Piece::Byte(byte) => f.write_char(byte.into()),
            Piece::Any(0, 255) => f.write_str("{any}"),
            Piece::Any(low, high) => write!(f, "{{any:{}-{}}}", char::from(low), char::from(high)),
            Piece::Text => f.write_str("{text}"),
            Piece::Numbers => f.write_str("{numbers}"),
            Piece::Number { field, offset, form } => {
                write!(f, "{{{}", field.name())?;
                if offset > 0 {
                    write!(f, "+{offset}")?;
                }
                match form {
                    Form::Byte => f.write_str("}"),
                    Form::Decimal => f.write_str(":d}"),
                    Form::Digits(count) => write!(f, ":{count}d}}"),
                }
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bytes(text: &str, values: Values) -> Vec<u8> {
        Code::parse(text).unwrap().bytes(values)
    }

    #[test]
    fn notation_stands_for_bytes() {
        assert_eq!(
            bytes(r"\E^Z^z^?\x9b\033\r\n\\\^\{}", Values::NONE),
            b"\x1b\x1a\x1a\x7f\x9b\x1b\r\n\\^{}"
        );
        assert_eq!(bytes(r"\EY{row+32}{col+0x20}", Values::at(1, 2)), b"\x1bY!\"");
        assert_eq!(bytes("{ Column + 1 :d};{row:02d}", Values::at(3, 99)), b"100;03");
    }

    #[test]
    fn every_byte_prints_as_it_reads() {
        for byte in 0..=255 {
            let printed = notation(&[byte, b'0']);
            assert!(printed.bytes().all(|byte| (b' '..=b'~').contains(&byte) && byte != b'\''));
            assert_eq!(bytes(&printed, Values::NONE), [byte, b'0']);
        }
        let fields = r"\E{row+1:d};{col:3d}{any}{any:0-9}{text}^M";
        assert_eq!(Code::parse(fields).unwrap().to_string(), fields);
    }

    #[test]
    fn a_decimal_field_waits_for_the_byte_after_it() {
        let code = Code::parse(r"\Ea{row+1:d}R").unwrap();
        assert_eq!(code.fit(b"\x1ba12", 0x7f), Fit::Partly);
        assert_eq!(code.fit(b"\x1ba12Rx", 0x7f), Fit::Whole(5, Values::at(11, 0)));
        assert_eq!(code.fit(b"\x1baR", 0x7f), Fit::No);
        assert_eq!(code.fit(b"\x1ba123456", 0x7f), Fit::No);
    }

    #[test]
    fn a_field_of_fixed_width_may_be_filled_with_spaces() {
        let code = Code::parse(r"\Ea{row:3d}").unwrap();
        for sent in [b"\x1ba007", b"\x1ba  7"] {
            assert_eq!(code.fit(sent, 0x7f), Fit::Whole(5, Values::at(7, 0)));
        }
        assert_eq!(code.fit(b"\x1ba  ", 0x7f), Fit::Partly);
        assert_eq!(code.fit(b"\x1ba   ", 0x7f), Fit::No);
    }
}
