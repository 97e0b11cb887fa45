//! Telling the player what is there.

use super::{Ending, Game, Next};
use crate::programs::adventure::{
    console::{Status, Tone},
    names::{Message, Motion, Object, Phase, Room},
};

const CHANCE_OF_PIT: u32 = 35;
const CHANCE_OF_VOICE: u32 = 25;
/// The long description comes round again after this many visits.
const VISITS_TO_FORGET: u32 = 5;
/// What the lamp has left once the game can no longer be won.
const LAMP_LIFE_WHEN_HOPELESS: i32 = 35;

impl Game<'_> {
    pub(super) fn describe(&mut self) -> Next {
        let (room, is_silent) = (self.state.room, std::mem::take(&mut self.skips_description));
        if room == Room::Nowhere {
            return Next::Die(self.state.before_previous);
        }
        let (plan, visits) = (&self.cave.rooms[room], self.state.visits[room]);
        let is_long = visits == 0 || !self.state.is_brief && visits % VISITS_TO_FORGET == 0;
        let text = if is_long { &plan.long } else { plan.brief() };
        if self.cave.is_forced(room) {
            self.describe_place(Some(text));
            return self.travel(Motion::Any);
        }
        let is_dark = self.is_dark();
        if is_dark && self.state.was_dark && self.percent(CHANCE_OF_PIT) {
            self.say(Message::FellInTheDark);
            return Next::Die(room);
        }
        if !is_silent {
            self.describe_place((!is_dark).then_some(text));
        }
        if room == Room::Y2 && !self.state.is_closing() && self.percent(CHANCE_OF_VOICE) {
            self.say(Message::HollowVoice);
        }
        if !is_dark {
            self.state.visits[room] = visits.saturating_add(1);
            self.discover_treasures();
        }
        if !is_dark && !is_silent {
            self.list_objects();
        }
        Next::Prompt
    }

    /// Reminds a returning player of the place. It changes nothing.
    pub(super) fn describe_again(&mut self) {
        if self.is_dark() {
            self.describe_place(None);
        } else {
            self.describe_place(Some(&self.cave.rooms[self.state.room].long));
            self.list_objects();
        }
    }

    /// `None` in the dark.
    fn describe_place(&mut self, text: Option<&str>) {
        if self.carrying(Object::Bear) {
            self.say(Message::BearFollows);
        }
        match text {
            Some(text) => self.narrator.say_in(Tone::Room, text),
            None => self.say(Message::PitchDark),
        }
    }

    /// Brings the status bar up to date, with the score that this ending would give.
    pub(super) fn show_status(&mut self, ending: Ending) {
        let (cave, state) = (self.cave, &self.state);
        self.narrator.show_status(&|| {
            let place = cave.rooms[state.room].short.clone().filter(|_| !state.is_dark(cave));
            Status {
                place: place.unwrap_or_default(),
                score: state.score(cave, ending),
                turns: state.turns,
            }
        });
    }

    fn discover_treasures(&mut self) {
        for treasure in self.state.things.listed_in(self.state.room) {
            if self.state.is_closed() || !self.is(treasure, Phase::UNSEEN) {
                continue;
            }
            let phase = match treasure {
                Object::Rug => Phase::RUG_UNDER_DRAGON,
                Object::Chain => Phase::CHAIN_ON_THE_BEAR,
                _ => Phase::PLAIN,
            };
            self.set(treasure, phase);
            if self.state.lost > 0 && self.state.only_lost_are_unseen(0) {
                self.state.lamp_life = self.state.lamp_life.min(LAMP_LIFE_WHEN_HOPELESS);
            }
        }
    }

    fn list_objects(&mut self) {
        for object in self.state.things.listed_in(self.state.room) {
            let phase = match object {
                Object::Steps if self.carrying(Object::Gold) => continue,
                Object::Steps if self.state.room == Room::HallOfMists => Phase::STEPS_FROM_BELOW,
                _ => self.state.things.phase(object),
            };
            self.say((object, phase));
        }
    }
}
