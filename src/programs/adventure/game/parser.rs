//! The original's parser, of one or two words.

use super::{Game, Next};
use crate::{
    Result,
    programs::adventure::{
        cave::Meaning,
        names::{Line, Message, Motion, Object, Phase, Room, Verb},
        narrator::Words,
    },
};

/// The player is told of W on typing WEST this often.
const WESTS_BEFORE_TIP: u8 = 10;

/// What comes of looking for an object.
enum ObjectSearch {
    Found(Object),
    Instead(Next),
}

impl Game<'_> {
    /// `chanted` is how much of the giant's chant the commands before this one make.
    pub(super) fn parse(&mut self, words: Words, chanted: u8) -> Result<Next> {
        let Words { mut first, mut second } = words;
        if self.is_word(&first, "enter")
            && let Some(place) = second.take()
        {
            if self.is_word(&place, "stream") || self.is_word(&place, "water") {
                let is_wet = self.liquid_in_room() == Some(Object::Water);
                return Ok(self.reply(if is_wet { Message::WetFeet } else { Message::Where }));
            }
            first = place;
        }
        if second.as_ref().is_some_and(|second| self.means_pouring(&first, second)) {
            second = Some("pour".into());
        }
        self.analyse(first, second, chanted)
    }

    /// WATER and OIL are nouns, but serve as verbs for the two things worth pouring them on.
    fn means_pouring(&self, liquid: &str, target: &str) -> bool {
        let is_at = |name, object| self.is_word(target, name) && self.at(object);
        (self.is_word(liquid, "water") || self.is_word(liquid, "oil"))
            && (is_at("plant", Object::Plant) || is_at("door", Object::Door))
    }

    fn analyse(&mut self, word: String, following: Option<String>, chanted: u8) -> Result<Next> {
        if self.is_word(&word, "west") {
            self.state.wests = self.state.wests.saturating_add(1);
            if self.state.wests == WESTS_BEFORE_TIP {
                self.say(Message::JustTypeW);
            }
        }
        let meaning = self.cave.vocabulary.meaning(&word);
        self.word = word;
        match meaning {
            None => return Ok(self.reject_word()),
            Some(Meaning::Motion(Motion::Look)) => return Ok(self.look(following.as_deref())),
            Some(Meaning::Remark(remark)) if remark == Message::Help.into() => {
                self.say_with_comforts(remark);
                return Ok(Next::Prompt);
            }
            Some(Meaning::Motion(motion)) => return Ok(self.travel(motion)),
            Some(Meaning::Remark(remark)) => return Ok(self.reply(remark)),
            Some(Meaning::Syllable(_)) => self.state.pending.verb = Some(Verb::Chant),
            Some(Meaning::Verb(Verb::Say)) => {
                self.state.pending.verb = Some(Verb::Say);
                return match following {
                    Some(word) => self.speak_aloud(word, chanted),
                    None => Ok(self.ask_for_object()),
                };
            }
            Some(Meaning::Verb(verb)) => self.state.pending.verb = Some(verb),
            Some(Meaning::Object(object)) => match self.search(object, following.is_none()) {
                ObjectSearch::Found(object) => self.state.pending.object = Some(object),
                ObjectSearch::Instead(next) => return Ok(next),
            },
        }
        match (following, self.state.pending.verb) {
            (Some(word), _) => self.analyse(word, None, chanted),
            (None, Some(verb)) => self.act(verb, self.state.pending.object, chanted),
            (None, None) => {
                self.narrator.say_line(Line::DoWhatWith, &[&self.word]);
                Ok(Next::PromptForMore)
            }
        }
    }

    fn reject_word(&mut self) -> Next {
        let message = if self.percent(20) {
            Message::DontUnderstand
        } else if self.percent(20) {
            Message::What
        } else {
            Message::UnknownWord
        };
        // The dice are rolled under either manners, so that what follows is the same.
        if self.has_comforts() {
            self.narrator.say_line(self.reason_for_rejecting(&self.word), &[&self.word]);
            self.interpreter.note_mistake(&self.word);
            self.abandon_line();
        } else {
            self.say(message);
        }
        Next::PromptForMore
    }

    /// What to say about a word that is not in the original's vocabulary.
    pub(super) fn reason_for_rejecting(&self, word: &str) -> Line {
        let has_a_use = self.cave.phrasebook.words().any(|known| known == word);
        if has_a_use { Line::MisplacedWord } else { Line::UnknownWordNamed }
    }

    /// The object here that goes by this one's name.
    pub(super) fn find_here(&self, object: Object) -> Option<Object> {
        let liquids = [self.liquid_in_room(), self.liquid_in_bottle_here()];
        let sees_plant_top =
            self.at(Object::PlantTop) && !self.is(Object::PlantTop, Phase::TOP_HIDDEN);
        match object {
            _ if self.carrying(object) || self.at(object) => Some(object),
            Object::Dwarf if self.dwarf_here() => Some(object),
            _ if liquids.contains(&Some(object)) => Some(object),
            Object::Plant if sees_plant_top => Some(Object::PlantTop),
            Object::Rod if self.here(Object::MarkedRod) => Some(Object::MarkedRod),
            _ => None,
        }
    }

    fn search(&mut self, object: Object, is_last_word: bool) -> ObjectSearch {
        if let Some(found) = self.find_here(object) {
            return ObjectSearch::Found(found);
        }
        let room = self.state.room;
        let is_asked_after =
            is_last_word && matches!(self.state.pending.verb, Some(Verb::Find | Verb::Inventory));
        match object {
            Object::Grate if matches!(room, Room::RoadEnd | Room::Valley | Room::Slit) => {
                ObjectSearch::Instead(self.travel(Motion::Depression))
            }
            Object::Grate if (Room::CobbleCrawl..=Room::PitTop).contains(&room) => {
                ObjectSearch::Instead(self.travel(Motion::Entrance))
            }
            Object::Knife if self.state.band.explain_knife_in(room) => {
                ObjectSearch::Instead(self.reply(Message::KnivesVanish))
            }
            _ if is_asked_after => ObjectSearch::Found(object),
            _ => ObjectSearch::Instead(self.see_no_such_thing()),
        }
    }

    pub(super) fn see_no_such_thing(&mut self) -> Next {
        self.narrator.say_line(Line::NotHere, &[&self.word]);
        Next::Prompt
    }

    /// The verb stays pending, so that the object can follow on a line of its own.
    pub(super) fn ask_for_object(&mut self) -> Next {
        self.narrator.say_line(Line::NeedsObject, &[&self.word]);
        self.state.pending.object = None;
        Next::PromptForMore
    }

    /// SAY. Magic words work as well said as typed.
    pub(super) fn speak_aloud(&mut self, word: String, chanted: u8) -> Result<Next> {
        match self.cave.vocabulary.meaning(&word) {
            Some(
                Meaning::Motion(Motion::Xyzzy | Motion::Plugh | Motion::Plover)
                | Meaning::Verb(Verb::Chant),
            ) => {
                self.state.pending.object = None;
                self.analyse(word, None, chanted)
            }
            _ => {
                self.narrator.say_line(Line::Echo, &[&word]);
                Ok(Next::Prompt)
            }
        }
    }
}
