//! SAUCE, the record that ANSI artists append to a picture.

const RECORD: usize = 128;
const COMMENT_LINE: usize = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sauce {
    /// The width that the picture was drawn for.
    pub columns: Option<usize>,
    /// The blink bit brightens the background instead.
    pub ice_colours: bool,
    /// How many bytes at the end of the file are not picture.
    pub length: usize,
}

impl Sauce {
    /// The most that a record and its comments take.
    pub const LONGEST: usize = RECORD + 255 * COMMENT_LINE + b"COMNT".len();

    /// Reads the record at the end of `tail`, if there is one.
    pub fn find(tail: &[u8]) -> Option<Self> {
        let (before, record) =
            tail.split_last_chunk::<RECORD>().filter(|(_, record)| record.starts_with(b"SAUCE"))?;
        let comments = usize::from(record[104]) * COMMENT_LINE + b"COMNT".len();
        let commented = before
            .len()
            .checked_sub(comments)
            .is_some_and(|start| before[start..].starts_with(b"COMNT"));
        // Only plain text, ANSI and ANSI animations give these fields this meaning.
        let is_text = record[94] == 1 && record[95] <= 2;
        let columns = usize::from(u16::from_le_bytes([record[96], record[97]]));
        Some(Self {
            columns: (is_text && columns > 0).then_some(columns),
            ice_colours: is_text && record[105] & 1 != 0,
            length: RECORD + if commented { comments } else { 0 },
        })
    }
}
