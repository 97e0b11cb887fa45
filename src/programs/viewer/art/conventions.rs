//! The ways in which text files differ over what the same bytes mean.

use super::{
    super::sauce::{FileKind, Sauce},
    encoding::Encoding,
    format::has_sequences,
};
use crate::text::has_ending;

/// What a CR does when no LF follows it.
#[derive(Clone, Copy, Debug)]
pub(super) enum LoneReturn {
    ReturnsToMargin,
    /// In text that has no other line ends, as a Macintosh saved it.
    StartsLine,
    /// In what an editor saved, where it stands for a glyph that no viewer shows.
    IsIgnored,
}

/// The conventions that one file was written for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Conventions {
    pub columns: usize,
    pub encoding: Encoding,
    /// In a drawing a tab is a glyph, a ring. In text it moves to the next stop.
    pub has_tab_stops: bool,
    pub lone_return: LoneReturn,
    /// A PC wraps as soon as a row is full. A modern terminal waits for the next character.
    pub wraps_at_once: bool,
}

impl Conventions {
    pub fn of(name: &str, text: &[u8], sauce: &Sauce, columns: usize, encoding: Encoding) -> Self {
        let is_drawing = sauce.kind == FileKind::Text
            || has_ending(name, &["ans", "ice"])
            || has_sequences(text);
        let lone_return = match sauce.kind {
            _ if !is_drawing && !text.contains(&b'\n') => LoneReturn::StartsLine,
            FileKind::Text if !sauce.is_animation => LoneReturn::IsIgnored,
            _ => LoneReturn::ReturnsToMargin,
        };
        Self {
            columns,
            encoding,
            lone_return,
            has_tab_stops: matches!(encoding, Encoding::Latin1 | Encoding::Utf8) || !is_drawing,
            wraps_at_once: encoding != Encoding::Utf8,
        }
    }
}
