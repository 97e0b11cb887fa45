//! LOCK and UNLOCK, which also serve for CLOSE and OPEN.

use super::{Game, Next};
use crate::programs::adventure::{
    cave::Anchor,
    names::{
        Message,
        Object::{self, *},
        Phase, Room, Verb,
    },
};

impl Game<'_> {
    pub(super) fn work_lock(&mut self, verb: Verb, object: Option<Object>) -> Next {
        let is_near = |&object: &Object| self.here(object) || self.at(object);
        let obvious = [Grate, Door, Oyster, Clam].into_iter().find(is_near);
        let object = match (object, obvious, self.here(Chain)) {
            (Some(object), ..) | (None, Some(object), false) => object,
            (None, Some(_), true) => return self.ask_for_object(),
            (None, None, true) => Chain,
            (None, None, false) => return self.reply(Message::NothingToUnlock),
        };
        let locking = verb == Verb::Lock;
        let message = match object {
            Clam | Oyster if locking => Message::What,
            Clam => self.open_clam(),
            Oyster if !self.carrying(Trident) => Message::OysterTooStrong,
            Oyster if self.carrying(Oyster) => Message::PutDownOyster,
            Oyster => Message::OysterIsEmpty,
            Door if self.is(Door, Phase::DOOR_OILED) => Message::Ok,
            Door => Message::DoorIsRusted,
            Cage => Message::HasNoLock,
            Keys => Message::CannotUnlockKeys,
            Grate | Chain if !self.here(Keys) => Message::NoKeys,
            Grate if self.state.is_closing() => {
                self.find_exit_closed();
                return Next::Prompt;
            }
            Grate => self.work_grate(locking),
            Chain if locking => self.lock_chain(),
            Chain => self.unlock_chain(),
            _ => return self.give_default_reply(verb),
        };
        self.reply(message)
    }

    fn open_clam(&mut self) -> Message {
        if !self.carrying(Trident) {
            return Message::ClamTooStrong;
        }
        if self.carrying(Clam) {
            return Message::PutDownClam;
        }
        self.state.things.destroy(Clam);
        self.put_here(Oyster);
        self.state.things.put(Pearl, Room::CulDeSac);
        Message::PearlRollsAway
    }

    fn work_grate(&mut self, locking: bool) -> Message {
        let was_locked = self.is(Grate, Phase::GRATE_LOCKED);
        self.set(Grate, if locking { Phase::GRATE_LOCKED } else { Phase::GRATE_OPEN });
        match (locking, was_locked) {
            (true, true) => Message::AlreadyLocked,
            (true, false) => Message::GrateLocked,
            (false, true) => Message::GrateUnlocked,
            (false, false) => Message::AlreadyUnlocked,
        }
    }

    fn lock_chain(&mut self) -> Message {
        if self.state.room != Room::BarrenRoom {
            return Message::NothingToChainTo;
        }
        if !self.is(Chain, Phase::CHAIN_LOOSE) {
            return Message::AlreadyLocked;
        }
        if self.carrying(Chain) {
            self.put_here(Chain);
        }
        self.set(Chain, Phase::CHAIN_ON_THE_WALL);
        self.state.things.set_anchor(Chain, Anchor::Fixed);
        Message::ChainLocked
    }

    fn unlock_chain(&mut self) -> Message {
        if self.is(Chain, Phase::CHAIN_LOOSE) {
            return Message::AlreadyUnlocked;
        }
        if self.is(Bear, Phase::BEAR_WILD) {
            return Message::BearGuardsChain;
        }
        self.state.things.release(Chain);
        if !self.is(Bear, Phase::BEAR_DEAD) {
            self.set(Bear, Phase::BEAR_LOOSE);
            self.state.things.set_anchor(Bear, Anchor::Loose);
        }
        Message::ChainUnlocked
    }
}
