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

impl Game<'_> {
    /// What to say in place of the room's description. `None` leaves that to be said.
    pub(super) fn examine(&mut self, word: &str) -> Option<String> {
        if self.is_dark() {
            return None;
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
            None => self.reason_for_rejecting(word),
        };
        let text = self.narrator.fill(line, &[&word]);
        if line == Line::Ignoring {
            self.narrator.say_text(&text);
            return None;
        }
        Some(text)
    }

    /// Whether the description of the room, or of something in it, has the word.
    fn is_mentioned(&self, word: &str) -> bool {
        let things = &self.state.things;
        let text = |object: Object| self.cave.text(object, things.phase(object));
        let texts = things.listed_in(self.state.room).into_iter().map(text);
        let texts = texts.chain([self.cave.rooms[self.state.room].long.as_str()]);
        texts.flat_map(words_in).any(|found| found.eq_ignore_ascii_case(word))
    }
}
