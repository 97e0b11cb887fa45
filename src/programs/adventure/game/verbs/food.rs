//! EAT and FEED.

use super::{Game, Next};
use crate::programs::adventure::names::{
    Message,
    Object::{self, *},
    Phase, Verb,
};

impl Game<'_> {
    pub(super) fn eat(&mut self, object: Option<Object>) -> Next {
        match object.or(self.here(Food).then_some(Food)) {
            None => self.ask_for_object(),
            Some(Food) => {
                self.state.things.destroy(Food);
                self.reply(Message::Delicious)
            }
            Some(Bird | Snake | Clam | Oyster | Dwarf | Dragon | Troll | Bear) => {
                self.reply(Message::Unappetising)
            }
            Some(_) => self.give_default_reply(Verb::Eat),
        }
    }

    pub(super) fn feed(&mut self, object: Object) -> Next {
        let message = match object {
            Bird => Message::BirdNotHungry,
            Troll => Message::TrollWantsTreasure,
            Dragon if self.is(Dragon, Phase::DRAGON_ALIVE) => Message::WouldRatherEatYou,
            Dragon => Message::Ridiculous,
            Snake if self.here(Bird) && !self.state.is_closed() => {
                self.kill_bird();
                Message::SnakeEatsBird
            }
            Snake => Message::WouldRatherEatYou,
            Dwarf if self.here(Food) => {
                self.state.band.enrage();
                Message::DwarvesEatCoal
            }
            Bear if self.here(Food) => {
                self.state.things.destroy(Food);
                self.set(Bear, Phase::BEAR_FED);
                self.state.things.release(Axe);
                Message::BearIsFed
            }
            Bear if self.is(Bear, Phase::BEAR_WILD) => Message::WouldRatherEatYou,
            Bear if self.is(Bear, Phase::BEAR_DEAD) => Message::Ridiculous,
            Dwarf | Bear => return self.give_default_reply(Verb::Feed),
            _ => Message::ExplainHow,
        };
        self.reply(message)
    }
}
