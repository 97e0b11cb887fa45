//! Whether a file that nobody has called art looks like a picture, like text or like neither.

use super::{
    super::sauce::{FileKind, Sauce},
    ansi::END_MARK,
    format::{ArtFormat, has_sequences},
    memory::XBIN_MARK,
};
use crate::{Error, Result, text::has_ending};

pub(crate) enum Likeness {
    Picture,
    Text,
    None,
}

/// Whether the file says of itself that it is a picture.
pub(crate) fn is_marked(bytes: &[u8]) -> bool {
    let is_picture =
        |sauce: Sauce| matches!(sauce.kind, FileKind::Text | FileKind::Bin | FileKind::XBin);
    bytes.starts_with(XBIN_MARK) || Sauce::find(bytes).is_some_and(is_picture)
}

/// Fails, with the reason, if the file is of a format that is known and is not read.
pub(crate) fn check(name: &str, bytes: &[u8]) -> Result<()> {
    let sauce = Sauce::find(bytes).unwrap_or_default();
    let format = ArtFormat::of(name, &bytes[..bytes.len() - sauce.length], &sauce);
    format.map(drop).map_err(|fault| Error::failure(format!("cannot view {name}: {fault}")))
}

pub(crate) fn likeness(name: &str, bytes: &[u8]) -> Likeness {
    if has_sequences(bytes) || has_ending(name, &["bin"]) && is_video_memory(bytes) {
        Likeness::Picture
    } else if is_text(bytes) {
        Likeness::Text
    } else {
        Likeness::None
    }
}

/// It has whole rows, and neighbours often have one colour though they differ in their characters.
fn is_video_memory(bytes: &[u8]) -> bool {
    let cells = bytes.as_chunks::<2>().0;
    let changes = || cells.windows(2).filter(|pair| pair[0][0] != pair[1][0]);
    let in_one_colour = changes().filter(|pair| pair[0][1] == pair[1][1]).count();
    bytes.len().is_multiple_of(160) && 4 * in_one_colour >= changes().count()
}

pub(super) fn is_text(bytes: &[u8]) -> bool {
    const RECORD: usize = 128;
    // CP/M fills the last record with whatever it had, after a Ctrl-Z.
    let end = bytes.iter().position(|&byte| byte == END_MARK);
    let text = &bytes[..end.filter(|end| bytes.len() - end <= 2 * RECORD).unwrap_or(bytes.len())];
    let is_control = |byte: &&u8| matches!(byte, 0..=6 | 0x10..=0x19 | 0x1c..=0x1f);
    text.iter().filter(is_control).count() <= text.len() / 50
}
