//! Death and reincarnation.

use super::{Ending, Game, Next, state::LIVES};
use crate::{
    Result,
    programs::adventure::names::{Message, Object, Phase, Room},
};

/// The question at each death, and the reply to yes.
const DEATH_MESSAGES: [(Message, Message); LIVES as usize] = [
    (Message::FirstDeath, Message::FirstRevival),
    (Message::SecondDeath, Message::SecondRevival),
    (Message::ThirdDeath, Message::NoRevival),
];

impl Game<'_> {
    pub(super) fn die(&mut self, room: Room) -> Result<Next> {
        let (question, revival) = DEATH_MESSAGES[usize::from(self.state.deaths)];
        self.state.deaths += 1;
        if self.state.is_closing() {
            self.say(Message::DeathAtClosing);
            return Ok(Self::end(Ending::Died));
        }
        if !self.narrator.offer(question, revival)? || self.state.deaths == LIVES {
            return Ok(Self::end(Ending::Died));
        }
        let state = &mut self.state;
        for object in state.things.load().into_iter().rev() {
            if object == Object::Lamp {
                state.things.set(object, Phase::LAMP_OFF);
                state.things.put(object, Room::RoadEnd);
            } else {
                state.things.put(object, room);
            }
        }
        (state.room, state.previous) = (Room::WellHouse, Room::WellHouse);
        state.before_previous = room;
        Ok(Next::Describe)
    }
}
