//! SAUCE, the record that ANSI artists append to a picture.

use crate::hardware::cp437;
use std::ops::Range;

const RECORD: usize = 128;
const COMMENT_MARK: &[u8] = b"COMNT";
const COMMENT_LINE: usize = 64;

/// What a record says that its file is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum FileKind {
    #[default]
    Unstated,
    /// Plain text, ANSI, or an ANSI animation.
    Text,
    Bin,
    XBin,
    /// Anything else, by name.
    Other(&'static str),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sauce {
    pub title: String,
    pub artist: String,
    pub group: String,
    /// The date as it is stored: CCYYMMDD.
    pub date: String,
    pub comments: Vec<String>,
    pub kind: FileKind,
    /// The record calls it an ANSiMation.
    pub is_animation: bool,
    /// The width that the picture was drawn for.
    pub columns: Option<usize>,
    /// Whether the blink bit brightens the background instead. Early records have no flags.
    pub ice_colours: Option<bool>,
    /// 8 or 9 pixels.
    pub cell_width: Option<usize>,
    /// Drawn for square pixels, and not for a 4:3 tube.
    pub square_pixels: bool,
    /// Such as `IBM VGA50` or `Amiga Topaz 1+`; empty if it does not say.
    pub font: String,
    /// How many bytes at the end of the file are not picture.
    pub length: usize,
}

impl Sauce {
    /// The most that a record and its comments take.
    pub const LONGEST: usize = RECORD + 255 * COMMENT_LINE + COMMENT_MARK.len();

    /// Reads the record at the end of `tail`, if there is one.
    pub fn find(tail: &[u8]) -> Option<Self> {
        let (before, record) =
            tail.split_last_chunk::<RECORD>().filter(|(_, record)| record.starts_with(b"SAUCE"))?;
        let [data_type, file_type, low, high] = [record[94], record[95], record[96], record[97]];
        let comments = before
            .len()
            .checked_sub(usize::from(record[104]) * COMMENT_LINE + COMMENT_MARK.len())
            .and_then(|start| before[start..].strip_prefix(COMMENT_MARK));
        let kind = file_kind(data_type, file_type);
        // Other kinds of file give these fields other meanings.
        let (columns, flags, font) = match kind {
            FileKind::Text => (u16::from_le_bytes([low, high]).into(), record[105], 106..RECORD),
            FileKind::Bin => (2 * usize::from(file_type), record[105], 106..RECORD),
            _ => (0, 0, 0..0),
        };
        let field = |range: Range<usize>| text(&record[range]);
        Some(Self {
            title: field(7..42),
            artist: field(42..62),
            group: field(62..82),
            date: field(82..90),
            comments: comments.unwrap_or_default().chunks(COMMENT_LINE).map(text).collect(),
            kind,
            is_animation: (data_type, file_type) == (1, 2),
            columns: (columns > 0).then_some(columns),
            ice_colours: (flags != 0).then_some(flags & 1 != 0),
            cell_width: [None, Some(8), Some(9), None][usize::from(flags >> 1 & 3)],
            square_pixels: flags >> 3 & 3 == 2,
            font: field(font),
            length: RECORD + comments.map_or(0, |lines| COMMENT_MARK.len() + lines.len()),
        })
    }
}

fn file_kind(data_type: u8, file_type: u8) -> FileKind {
    FileKind::Other(match (data_type, file_type) {
        (1, 0..=2) => return FileKind::Text,
        (5, _) => return FileKind::Bin,
        (6, _) => return FileKind::XBin,
        (1, 3) => super::art::RIP,
        (1, 4) => super::art::PCB,
        (1, 5) => super::art::AVATAR,
        (1, 8) => super::art::TND,
        (2 | 3, _) => "an image",
        (4, _) => "a sound file",
        (7, _) => "an archive",
        (8, _) => "a program",
        _ => return FileKind::Unstated,
    })
}

/// A field is padded with spaces, or ends at a zero.
fn text(field: &[u8]) -> String {
    let used = field.iter().take_while(|&&code| code != 0);
    used.map(|&code| cp437::to_char(code)).collect::<String>().trim_end().to_owned()
}
