//! Intel HEX, as CP/M's assemblers wrote the overlays that patched a program.

use super::layout::{LONGEST, ORIGIN};
use crate::{Error, Result, text};

const DATA: u8 = 0;
const END: u8 = 1;
/// A count, two bytes of address, a kind and a checksum.
const EMPTY_RECORD: usize = 5;

/// Whether a file starts with a record. A program may start with a colon, but not with the rest.
pub(super) fn is_intel_hex(file: &[u8]) -> bool {
    let start = text::decode(&file[..file.len().min(256)]);
    let digits = start.trim_start().strip_prefix(':').and_then(|rest| rest.get(..2 * EMPTY_RECORD));
    digits.is_some_and(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

/// The start of the program that the records would load, with zeros where they load nothing.
pub(super) fn load(origin: &str, file: &[u8]) -> Result<Vec<u8>> {
    let mut image = vec![0; LONGEST];
    for (number, line) in (1..).zip(text::decode(file).lines()) {
        let line = line.trim();
        if line.is_empty() {
            continue;
        }
        let damaged = |why: &str| {
            Error::failure(format!(
                "{origin}, line {number}: {why}; assemble the overlay again, or copy it again"
            ))
        };
        let bytes = record(line).ok_or_else(|| damaged("this is not an Intel HEX record"))?;
        let [count, high, low, kind, ref data @ .., _] = bytes[..] else {
            return Err(damaged("the record is cut short"));
        };
        if data.len() != usize::from(count) {
            return Err(damaged("the record is not as long as it says"));
        }
        if bytes.iter().fold(0_u8, |sum, &byte| sum.wrapping_add(byte)) != 0 {
            return Err(damaged("the record's checksum is wrong"));
        }
        match kind {
            // CP/M's own assembler ends with an empty data record.
            DATA | END if data.is_empty() => break,
            DATA => {
                for (address, &byte) in (usize::from(u16::from_be_bytes([high, low]))..).zip(data) {
                    let offset = address.checked_sub(ORIGIN.into());
                    if let Some(loaded) = offset.and_then(|offset| image.get_mut(offset)) {
                        *loaded = byte;
                    }
                }
            }
            // The other kinds are for processors with more memory.
            _ => {}
        }
    }
    Ok(image)
}

fn record(line: &str) -> Option<Vec<u8>> {
    let digit = |byte: u8| char::from(byte).to_digit(16);
    let pairs = line.strip_prefix(':')?.as_bytes().chunks(2);
    pairs.map(|pair| Some((digit(pair[0])? << 4 | digit(*pair.get(1)?)?) as u8)).collect()
}
