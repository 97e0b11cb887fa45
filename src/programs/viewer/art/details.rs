//! A picture described in words, for `--info` and the `i` key.

use super::{Animation, Art};
use crate::hardware::{Colouring, frame::Still};

impl Art {
    /// What is known of the picture, a line a fact.
    pub fn details(&self) -> Vec<String> {
        let Self { sauce, picture: Still { screen, scan, font, .. }, .. } = self;
        let date = match sauce.date.as_bytes() {
            digits @ [_, _, _, _, _, _, _, _] if digits.iter().all(u8::is_ascii_digit) => {
                [&sauce.date[..4], &sauce.date[4..6], &sauce.date[6..]].join("-")
            }
            _ => sauce.date.clone(),
        };
        let cell_height = font.as_ref().map_or(scan.cell_height, |font| font.height());
        let kind = self.animation.as_ref().map_or(self.format.name(), Animation::name);
        let mut shown = format!("{kind}, {}x{} cells", screen.columns(), screen.rows());
        if self.picture.face.is_none() {
            shown += &format!(" of {}x{cell_height}", scan.cell_width);
        }
        if screen.many_colours.is_some() {
            shown += ", in its own colours";
        }
        if screen.colouring == Colouring::BrightBackgrounds {
            shown += ", iCE colours";
        }
        let font = if font.is_some() {
            "its own, which shows in a window and in screenshots"
        } else {
            &sauce.font
        };
        let facts = [
            ("File", self.name.as_str()),
            ("Title", &sauce.title),
            ("Artist", &sauce.artist),
            ("Group", &sauce.group),
            ("Date", &date),
            ("Picture", &shown),
            ("Font", font),
        ];
        let notes = self.notes.iter().map(|note| ("Note", note.as_str()));
        let comments = sauce.comments.iter().map(|line| ("Comment", line.as_str()));
        let facts =
            facts.into_iter().chain(notes).chain(comments).filter(|(_, fact)| !fact.is_empty());
        facts.map(|(label, fact)| format!("{label:10}{fact}")).collect()
    }
}
