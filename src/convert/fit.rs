//! Works out a code's formula from what it sends for every value.

use crate::hardware::terminal::{Code, Field, Values, notation};

/// No real code is longer, and the search grows with the square of the length.
const LONGEST: usize = 64;

/// The move code that gives every sample. The first sample must be of home.
pub(super) fn fit_move(samples: &[(Values, Vec<u8>)]) -> Option<Code> {
    fit(samples, &[Field::Row, Field::Column])
        .or_else(|| fit(samples, &[Field::Column, Field::Row]))
}

/// The code with these fields, in this order, that gives every sample. The first must be of zeros.
pub(super) fn fit(samples: &[(Values, Vec<u8>)], fields: &[Field]) -> Option<Code> {
    let (_, zeros) = samples.first().filter(|(_, zeros)| zeros.len() <= LONGEST)?;
    readings(zeros, fields).iter().filter_map(|text| Code::parse(text).ok()).find(|code| {
        // The last samples are checked first, since a wrong guess fails there at once.
        samples.iter().rev().all(|(values, sent)| code.bytes(*values) == *sent)
    })
}

/// Every position of a screen, home first.
pub(super) fn positions(rows: usize, columns: usize) -> impl Iterator<Item = Values> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| Values::at(row, column)))
}

/// Each code, in notation, that sends `bytes` when all its fields are 0.
fn readings(bytes: &[u8], fields: &[Field]) -> Vec<String> {
    let Some((field, later)) = fields.split_first() else { return vec![notation(bytes)] };
    let mut found = Vec::new();
    for at in 0..bytes.len() {
        for (formula, length) in numbers(&bytes[at..]) {
            let start = format!("{}{{{}+{formula}}}", notation(&bytes[..at]), field.name());
            let ends = readings(&bytes[at + length..], later);
            found.extend(ends.iter().map(|end| format!("{start}{end}")));
        }
    }
    found
}

/// Each offset and form that `bytes` could start with, and how many bytes it takes.
fn numbers(bytes: &[u8]) -> Vec<(String, usize)> {
    let mut found = vec![(bytes[0].to_string(), 1)];
    let mut offset = 0;
    for (digit, length) in bytes.iter().take_while(|byte| byte.is_ascii_digit()).zip(1..=3) {
        offset = offset * 10 + usize::from(digit - b'0');
        found.extend([(format!("{offset}:d"), length), (format!("{offset}:{length}d"), length)]);
    }
    found
}
