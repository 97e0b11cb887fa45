//! Codes that were probably copied from a handbook with its spaces or its names.

use super::{Description, clashes::MOST_REPORTED, source::Place};
use crate::{
    Error,
    hardware::terminal::{
        action::Action,
        code::{Code, Field, Piece, Values},
    },
    text,
};

impl Description {
    /// A message for each such code that has loaded, with its line as it should read.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn doubtful_spellings(&self) -> Vec<Error> {
        // An `ignore` is never sent, and may well have a space as a parameter.
        let actions = Action::ALL.iter().filter(|&&action| action != Action::Ignore);
        let codes = actions.flat_map(|&action| {
            let place = &self.entries[action as usize].place;
            self.codes(action).iter().map(move |code| (code.clone(), action.fields(), place))
        });
        let keys =
            self.keys.iter().map(|(_, bytes, place)| (Code::from_bytes(bytes), &[][..], place));
        let doubts =
            codes.chain(keys).filter_map(|(code, fields, place)| doubt(&code, fields, place));
        doubts.take(MOST_REPORTED).collect()
    }
}

fn doubt(code: &Code, fields: &[Field], place: &Place) -> Option<Error> {
    let starts_as_text = matches!(code.bytes(Values::NONE)[..], [b' '..=b'}', ..]);
    let is_space = |piece: &Piece| *piece == Piece::Byte(b' ');
    if !starts_as_text && !code.pieces().iter().any(is_space) {
        return None;
    }
    let written =
        place.strings().into_iter().find(|it| Code::parse(&it.text).as_ref() == Ok(code))?;
    let lines =
        |codes: &[Code]| Vec::from_iter(codes.iter().map(|it| written.line_with(&it.quoted())));
    let readings = Code::from_handbook(&written.text, fields);
    let without_spaces =
        Code::from_pieces(code.pieces().iter().copied().filter(|it| !is_space(it)).collect());
    // Spaces that were written as \x20 are meant.
    let has_bare_space = Code::parse(&written.text.replace(' ', "")).as_ref() != Ok(code);
    let (complaint, lines) = if starts_as_text && !readings.is_empty() {
        (r"this code sends those very letters; write \E for ESC and so on:", lines(&readings))
    } else if has_bare_space {
        // The rest may be in a handbook's spelling too, as in '\E [ 2 J' or '\E CTRL-Z'.
        let likeliest = readings.into_iter().next().unwrap_or(without_spaces);
        let complaint = "this code sends its spaces, which a handbook prints only to divide the \
                         bytes; write it without them, or with \\x20 for each that is meant:";
        (complaint, lines(&[likeliest, code.clone()]))
    } else {
        return None;
    };
    Some(with_lines(written.place().error(complaint), &lines))
}

/// Adds the corrected line to the error of a code that did not load, if it is in a handbook's words.
pub(super) fn with_correction(error: Error, place: &Place, fields: &[Field]) -> Error {
    let [written] = &place.strings()[..] else { return error };
    let is_in_notation = written.text.starts_with(['\\', '^']) && !written.text.contains(' ');
    let readings = Code::from_handbook(&written.text, fields);
    let lines = readings.iter().map(|code| written.line_with(&code.quoted()));
    if is_in_notation { error } else { with_handbook_lines(error, lines.collect()) }
}

/// The same for a line that is not TOML, as when a code has no quotes.
pub(super) fn with_corrected_line(error: Error, line: &str) -> Error {
    let Some((key, value)) = line.split_once('=') else { return error };
    let fields = Action::from_key(&key.trim().to_lowercase()).map_or(&[][..], Action::fields);
    let readings = Code::from_handbook(text::without_toml_comment(value), fields);
    let line = |code: &Code| text::printable(&format!("{:.40} = {}", key.trim(), code.quoted()));
    with_handbook_lines(error, readings.iter().map(line).collect())
}

fn with_handbook_lines(error: Error, lines: Vec<String>) -> Error {
    if lines.is_empty() {
        return error;
    }
    with_lines(format!("{error}. Read as a handbook prints it, the line is:"), &lines)
}

fn with_lines(message: impl std::fmt::Display, lines: &[String]) -> Error {
    Error::failure(format!("{message}\n    {}", lines.join("\nor  ")))
}
