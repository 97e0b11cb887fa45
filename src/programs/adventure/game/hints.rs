//! Offering help to a player who lingers.

use super::{Game, lamp::DIM};
use crate::{
    Result,
    programs::adventure::{
        cave::Offer,
        names::{Hint, Line, Message, Named, Object, Phase},
    },
    text::counted,
};

/// Turns of light that each point spent on a hint buys.
const LAMP_LIFE_A_POINT: i32 = 30;

impl Game<'_> {
    pub(super) fn offer_hints(&mut self) -> Result<()> {
        for hint in Hint::all() {
            let state = &mut self.state.hints[hint];
            let Some(offer) = self.cave.hints[hint].offer.filter(|_| !state.taken) else {
                continue;
            };
            let is_in_area = self.cave.rooms[self.state.room].areas.contains(&hint);
            state.lingered = if is_in_area { state.lingered.saturating_add(1) } else { 0 };
            if state.lingered < offer.after_turns {
                continue;
            }
            let is_stuck = self.is_stuck_on(hint);
            // The bird's hint needs the bird named in the last command, so its count runs on.
            if is_stuck || hint != Hint::Bird {
                self.state.hints[hint].lingered = 0;
            }
            if is_stuck {
                self.sell_hint(hint, offer)?;
            }
        }
        Ok(())
    }

    fn is_stuck_on(&self, hint: Hint) -> bool {
        let state = &self.state;
        match hint {
            Hint::Grate => self.is(Object::Grate, Phase::GRATE_LOCKED) && !self.here(Object::Keys),
            Hint::Bird => {
                self.here(Object::Bird)
                    && self.carrying(Object::Rod)
                    && state.pending.object == Some(Object::Bird)
            }
            Hint::Snake => self.here(Object::Snake) && !self.here(Object::Bird),
            Hint::Maze => {
                let trail = [state.room, state.previous, state.before_previous];
                state.things.load().len() > 1
                    && trail.iter().all(|&room| state.things.listed_in(room).is_empty())
            }
            Hint::DarkRoom => {
                !self.is(Object::Emerald, Phase::UNSEEN) && self.is(Object::Pyramid, Phase::UNSEEN)
            }
            Hint::WittsEnd => true,
            Hint::Clue | Hint::Instructions => false,
        }
    }

    fn sell_hint(&mut self, hint: Hint, offer: Offer) -> Result<()> {
        if !self.narrator.ask(offer.question)? {
            self.say(Message::Ok);
            return Ok(());
        }
        let cost = self.cave.hints[hint].cost;
        self.narrator.say_line(Line::HintPrice, &[&counted(cost, "point")]);
        if self.narrator.offer(Message::WantTheHint, offer.answer)? {
            self.state.hints[hint].taken = true;
            let life = &mut self.state.lamp_life;
            if *life > DIM {
                *life = life.saturating_add(LAMP_LIFE_A_POINT * i32::from(cost));
            }
        }
        Ok(())
    }
}
