//! Getting from room to room.

use super::{Game, Next};
use crate::programs::adventure::{
    cave::{Condition, Exit, ExitOutcome},
    names::{Message, Motion, Object, Phase, Room, Verb},
};

/// LOOK says this many times that it has no more detail to give.
const LOOKS_WITH_APOLOGY: u8 = 3;

impl Game<'_> {
    pub(super) fn arrive(&mut self, mut room: Room) -> Next {
        let from = self.state.room;
        if self.state.is_closing() && room.is_above_ground() && !self.cave.is_forced(from) {
            self.find_exit_closed();
            room = from;
        }
        if room != from && self.has_dwarves(from) && self.state.band.blocks(room) {
            self.say(Message::DwarfBlocks);
            room = from;
        }
        self.state.room = room;
        if self.has_dwarves(room) { self.move_dwarves() } else { Next::Describe }
    }

    /// Whether the dwarves take any notice of a player in this room.
    fn has_dwarves(&self, room: Room) -> bool {
        room != Room::Nowhere && !self.cave.is_forced(room) && !self.cave.rooms[room].bars_pirate
    }

    pub(super) fn travel(&mut self, motion: Motion) -> Next {
        let room = self.state.room;
        match motion {
            Motion::Stay => Next::Arrive(room),
            Motion::Look => self.look(None),
            Motion::Back => self.go_back(),
            Motion::Cave if room < Room::OutsideGrate => {
                self.reply_and_stay(Message::FollowTheStream)
            }
            Motion::Cave => self.reply_and_stay(Message::BeMoreExact),
            _ => {
                self.state.shift_history();
                let next = self.take_exit(motion);
                self.note_way(motion, &next);
                next
            }
        }
    }

    /// With comforts, the word that follows LOOK or EXAMINE is described in place of the room.
    pub(super) fn look(&mut self, following: Option<&str>) -> Next {
        let sight = following.filter(|_| self.has_comforts()).and_then(|word| self.examine(word));
        self.skips_description = sight.is_some();
        self.narrator.say_text(&sight.unwrap_or_default());
        if self.state.looks < LOOKS_WITH_APOLOGY && !self.state.is_brief {
            self.state.looks += 1;
            if !self.skips_description {
                self.say(Message::NoMoreDetail);
            }
        }
        self.state.was_dark = false;
        self.state.visits[self.state.room] = 0;
        Next::Arrive(self.state.room)
    }

    fn go_back(&mut self) -> Next {
        let (cave, state) = (self.cave, &mut self.state);
        let target =
            if cave.is_forced(state.previous) { state.before_previous } else { state.previous };
        state.shift_history();
        if target == state.room {
            return self.reply_and_stay(Message::ForgottenTheWay);
        }
        let exits = &cave.rooms[state.room].exits;
        let leads_there = |exit: &Exit| target != Room::Nowhere && exit.room() == Some(target);
        let passes_on_there =
            |room: Room| cave.is_forced(room) && leads_there(&cave.rooms[room].exits[0]);
        let direct = exits.iter().find(|exit| leads_there(exit));
        let indirect = exits.iter().rfind(|exit| exit.room().is_some_and(passes_on_there));
        let motion = direct.and_then(|exit| exit.motions.first());
        match motion.or(indirect.and_then(|exit| exit.motions.last())) {
            Some(&motion) => self.take_exit(motion),
            None => self.reply_and_stay(Message::NoWayBack),
        }
    }

    /// Finds the first exit for the motion. If that fails, those after it are tried in turn,
    /// whatever their own motions.
    fn take_exit(&mut self, motion: Motion) -> Next {
        let exits = self.cave.rooms[self.state.room].exits.iter();
        let answers = |listed: &Motion| [motion, Motion::Any].contains(listed);
        let mut failed = None;
        for exit in exits.skip_while(|exit| !exit.motions.iter().any(answers)) {
            let way = Some((exit.condition, exit.outcome));
            if std::mem::replace(&mut failed, way) == way || !self.holds(exit.condition) {
                continue;
            }
            match exit.outcome {
                ExitOutcome::Go(room) => return Next::Arrive(room),
                ExitOutcome::Say(remark) => return self.reply_and_stay(remark),
                ExitOutcome::TightTunnel => return self.squeeze_through(),
                ExitOutcome::TrollBridge => return self.cross_bridge(),
                ExitOutcome::DropEmerald => self.put_here(Object::Emerald),
            }
        }
        self.reply_and_stay(self.why_not(motion))
    }

    fn holds(&mut self, condition: Condition) -> bool {
        match condition {
            Condition::Always | Condition::NoDwarves => true,
            Condition::Percent(chance) => self.percent(chance),
            Condition::Carrying(object) => self.carrying(object),
            Condition::Near(object) => self.carrying(object) || self.at(object),
            Condition::Unless(object, phase) => !self.is(object, phase),
        }
    }

    fn why_not(&self, motion: Motion) -> Message {
        use Motion::*;
        match motion {
            Crawl => Message::CrawlWhere,
            Xyzzy | Plugh => Message::NothingHappens,
            _ if matches!(self.state.pending.verb, Some(Verb::Find | Verb::Inventory)) => {
                Message::CannotSeeAfar
            }
            In | Out => Message::InOrOut,
            Forward | Left | Right => Message::WhichWayFacing,
            North | South | East | West | Up | Down => Message::NoWay,
            Northeast | Southeast | Southwest | Northwest => Message::NoWay,
            _ => Message::WordDoesNotApply,
        }
    }

    /// The one of two rooms that the player is not in.
    fn other_end(&self, one: Room, other: Room) -> Room {
        if self.state.room == one { other } else { one }
    }

    fn squeeze_through(&mut self) -> Next {
        match self.state.things.load()[..] {
            [] | [Object::Emerald] => Next::Arrive(self.other_end(Room::Alcove, Room::PloverRoom)),
            _ => self.reply_and_stay(Message::TunnelTooTight),
        }
    }

    fn cross_bridge(&mut self) -> Next {
        if self.is(Object::Troll, Phase::TROLL_PAID_ONCE) {
            self.set(Object::Troll, Phase::TROLL_WAITING);
            self.state.things.troll_returns();
            return self.reply_and_stay((Object::Troll, Phase::TROLL_PAID_ONCE));
        }
        let far_side = self.other_end(Room::ChasmSouthwest, Room::ChasmNortheast);
        if self.is(Object::Troll, Phase::TROLL_WAITING) {
            self.set(Object::Troll, Phase::TROLL_PAID_ONCE);
        }
        if !self.carrying(Object::Bear) {
            return Next::Arrive(far_side);
        }
        self.say(Message::BridgeCollapses);
        self.set(Object::Chasm, Phase::CHASM_COLLAPSED);
        self.set(Object::Troll, Phase::TROLL_GONE);
        self.state.things.fix(Object::Bear, far_side, Phase::BEAR_DEAD);
        if self.is(Object::Spices, Phase::UNSEEN) {
            self.state.lose_a_treasure();
        }
        Next::Die(far_side)
    }
}
