//! Making sense of one or two words.

use super::{Game, Next};
use crate::{
    Result,
    programs::adventure::{
        cave::Meaning,
        names::{Line, Message, Motion, Object, Phase, Room, Verb},
        voice::Words,
    },
};

/// The player is told of W on typing WEST this often.
const TEDIOUS_WESTS: u8 = 10;

/// What comes of looking for an object.
enum Search {
    Found(Object),
    Instead(Next),
}

impl Game<'_> {
    /// `chanted` is how much of the giant's chant the commands before this one make.
    pub(super) fn parse(&mut self, words: Words, chanted: u8) -> Result<Next> {
        let Words { mut first, mut second } = words;
        if self.spells(&first, "enter")
            && let Some(place) = second.take()
        {
            if self.spells(&place, "stream") || self.spells(&place, "water") {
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
        let is_at = |name, object| self.spells(target, name) && self.at(object);
        (self.spells(liquid, "water") || self.spells(liquid, "oil"))
            && (is_at("plant", Object::Plant) || is_at("door", Object::Door))
    }

    fn analyse(&mut self, word: String, following: Option<String>, chanted: u8) -> Result<Next> {
        if self.spells(&word, "west") {
            self.state.wests = self.state.wests.saturating_add(1);
            if self.state.wests == TEDIOUS_WESTS {
                self.say(Message::JustTypeW);
            }
        }
        let meaning = self.cave.vocabulary.meaning(&word);
        self.word = word;
        match meaning {
            None => return Ok(self.plead_ignorance()),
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
                Search::Found(object) => self.state.pending.object = Some(object),
                Search::Instead(next) => return Ok(next),
            },
        }
        match (following, self.state.pending.verb) {
            (Some(word), _) => self.analyse(word, None, chanted),
            (None, Some(verb)) => self.act(verb, self.state.pending.object, chanted),
            (None, None) => {
                self.voice.say_line(Line::DoWhatWith, &[&self.word]);
                Ok(Next::PromptForMore)
            }
        }
    }

    fn plead_ignorance(&mut self) -> Next {
        let message = if self.percent(20) {
            Message::DontUnderstand
        } else if self.percent(20) {
            Message::What
        } else {
            Message::UnknownWord
        };
        self.say(message);
        Next::PromptForMore
    }

    fn search(&mut self, object: Object, is_last_word: bool) -> Search {
        let room = self.state.room;
        let liquids = [self.liquid_in_room(), self.liquid_in_bottle_here()];
        let is_asked_after =
            is_last_word && matches!(self.state.pending.verb, Some(Verb::Find | Verb::Inventory));
        let sees_plant_top =
            self.at(Object::PlantTop) && !self.is(Object::PlantTop, Phase::TOP_HIDDEN);
        match object {
            _ if self.carrying(object) || self.at(object) => Search::Found(object),
            Object::Grate if matches!(room, Room::RoadEnd | Room::Valley | Room::Slit) => {
                Search::Instead(self.travel(Motion::Depression))
            }
            Object::Grate if (Room::CobbleCrawl..=Room::PitTop).contains(&room) => {
                Search::Instead(self.travel(Motion::Entrance))
            }
            Object::Dwarf if self.dwarf_here() => Search::Found(object),
            _ if liquids.contains(&Some(object)) => Search::Found(object),
            Object::Plant if sees_plant_top => Search::Found(Object::PlantTop),
            Object::Knife if self.state.band.explain_knife_in(room) => {
                Search::Instead(self.reply(Message::KnivesVanish))
            }
            Object::Rod if self.here(Object::MarkedRod) => Search::Found(Object::MarkedRod),
            _ if is_asked_after => Search::Found(object),
            _ => Search::Instead(self.see_no_such_thing()),
        }
    }

    pub(super) fn see_no_such_thing(&mut self) -> Next {
        self.voice.say_line(Line::NotHere, &[&self.word]);
        Next::Prompt
    }

    /// The verb stays pending, so that the object can follow on a line of its own.
    pub(super) fn ask_for_object(&mut self) -> Next {
        self.voice.say_line(Line::NeedsObject, &[&self.word]);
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
                self.voice.say_line(Line::Echo, &[&word]);
                Ok(Next::Prompt)
            }
        }
    }
}
