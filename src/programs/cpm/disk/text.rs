//! Text whose lines end in LF alone, which a CP/M program reads as if they ended in CR LF.

use super::fcb::RECORD;

/// Whether plain text with LF alone could hold these bytes.
pub(super) fn could_be_lf_text(bytes: &[u8]) -> bool {
    bytes.iter().all(|byte| !byte.is_ascii_control() || b"\t\n\x0c".contains(byte))
}

/// The file with CR LF, if it is plain text whose lines end in LF alone.
pub(super) fn with_cr_lf(bytes: &[u8]) -> Option<Vec<u8>> {
    // A CP/M program's own data fills whole records, and may hold an LF as a number.
    let could_be_records = bytes.len().is_multiple_of(RECORD) && !bytes.ends_with(b"\n");
    if could_be_records || !could_be_lf_text(bytes) || !bytes.contains(&b'\n') {
        return None;
    }
    Some(str::from_utf8(bytes).ok()?.replace('\n', "\r\n").into())
}
