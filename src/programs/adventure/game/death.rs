//! Death and reincarnation.

use super::{Ending, Game, Next, state::LIVES};
use crate::{
    Result,
    programs::adventure::{
        english::Request,
        names::{Line, Message, Object, Phase, Room},
    },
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
        self.skips_description = false;
        self.abandon_line();
        if self.state.is_closing() {
            self.say(Message::DeathAtClosing);
            return Ok(Self::end(Ending::Died));
        }
        let Some(accepts) = self.ask_unless_undone(question)? else {
            return Ok(self.grant(Request::Undo(1)));
        };
        self.say(if accepts { revival } else { Message::Ok });
        if !accepts || self.state.deaths == LIVES {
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

    /// `None` for UNDO.
    fn ask_unless_undone(&mut self, question: Message) -> Result<Option<bool>> {
        let (mut question, can_undo) = (self.cave.message(question).to_owned(), self.can_undo());
        if can_undo {
            question = format!("{question}\n{}", self.narrator.fill(Line::UndoDeath, &[]));
        }
        let answers = &["yes", "no", "undo"][..2 + usize::from(can_undo)];
        self.narrator.ask_until(&question, answers, |words| match words.first.as_str() {
            "undo" if can_undo => Some(None),
            _ => words.yes_or_no().map(Some),
        })
    }
}
