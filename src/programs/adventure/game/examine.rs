//! A comfort: EXAMINE describes the thing that is named.
//!
//! In the original it is another word for LOOK. It stays a LOOK in all that it changes, so it takes
//! a turn and the dwarves move; only the text differs.

use super::Game;
use crate::programs::adventure::{
    cave::Meaning,
    english::words_in,
    names::{Line, Object},
};

/// What the phrasebook makes of a note, a sign and the like.
const WRITING: &str = "writing";
/// The things whose descriptions quote what is written on them, and not what they say aloud.
const WRITTEN_ON: [Object; 4] =
    [Object::Tablet, Object::MazeMessage, Object::Chasm, Object::VendingMachine];

impl Game<'_> {
    /// What to say in place of the room's description. `None` leaves that to be said.
    pub(super) fn examine(&mut self, word: &str) -> Option<String> {
        if self.is_dark() {
            return None;
        }
        if word == WRITING && !self.cave.phrasebook.is_version_1 {
            return Some(self.writing_here());
        }
        let meaning = self.cave.vocabulary.meaning(word);
        let seen = match meaning {
            Some(Meaning::Object(object)) => self.find_here(object),
            _ => None,
        };
        if let Some(sight) = seen.and_then(|it| self.cave.sight(it, self.state.things.phase(it))) {
            return Some(sight.into());
        }
        let line = match meaning {
            _ if matches!(word, "me" | "myself" | "self") => Line::SightOfPlayer,
            Some(Meaning::Motion(motion)) if motion.is_direction() => Line::Ignoring,
            Some(Meaning::Verb(_) | Meaning::Syllable(_)) => Line::Ignoring,
            Some(Meaning::Remark(remark)) if self.is_mentioned(word) => {
                return Some(self.cave.message(remark).into());
            }
            Some(Meaning::Motion(_)) => Line::NothingSpecial,
            _ if self.is_mentioned(word) => Line::NothingSpecial,
            Some(_) => Line::NotHere,
            None => {
                self.interpreter.note_mistake(word);
                self.reason_for_rejecting(word)
            }
        };
        let text = self.narrator.fill(line, &[&word]);
        if line == Line::Ignoring {
            self.narrator.say_text(&text);
            return None;
        }
        Some(text)
    }

    /// The descriptions of the room, and of those things in it that are `wanted`.
    fn texts_here(&self, wanted: fn(&Object) -> bool) -> impl Iterator<Item = &str> {
        let things = &self.state.things;
        let text = |object: Object| self.cave.text(object, things.phase(object));
        let texts = things.listed_in(self.state.room).into_iter().filter(wanted).map(text);
        texts.chain([self.cave.rooms[self.state.room].long.as_str()])
    }

    /// Whether the description of the room, or of something in it, has the word.
    fn is_mentioned(&self, word: &str) -> bool {
        self.texts_here(|_| true).flat_map(words_in).any(|found| found.eq_ignore_ascii_case(word))
    }

    /// Whatever is written here stands between quotation marks, in a database too.
    fn writing_here(&self) -> String {
        let mut texts = self.texts_here(|object| WRITTEN_ON.contains(object));
        match texts.find_map(|text| text.split('"').nth(1)) {
            Some(writing) => self.narrator.fill(Line::Writing, &[&writing.replace('\n', " ")]),
            None => self.narrator.fill(Line::NoWriting, &[]),
        }
    }
}
