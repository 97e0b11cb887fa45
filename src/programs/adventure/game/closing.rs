//! The closing of the cave, and the repository.

use super::{Ending, Game, Next, state::Era};
use crate::programs::adventure::{
    cave::Anchor,
    names::{Message, Object, Phase, Room, Verb},
};

const TURNS_TO_CLOSED: u8 = 50;
const TURNS_AFTER_PANIC: u8 = 15;

/// What the repository holds, in the order in which it is put there.
const STOCK: [(Object, Phase, Room); 12] = {
    use {Object::*, Room::RepositoryNortheast as NE, Room::RepositorySouthwest as SW};
    [
        (Bottle, Phase::BOTTLE_EMPTY, NE),
        (Plant, Phase::PLANT_SEEDLING, NE),
        (Oyster, Phase::PLAIN, NE),
        (Lamp, Phase::LAMP_OFF, NE),
        (Rod, Phase::PLAIN, NE),
        (Dwarf, Phase::PLAIN, NE),
        (Snake, Phase::SNAKE_GONE, SW),
        (Bird, Phase::BIRD_CAGED, SW),
        (Cage, Phase::PLAIN, SW),
        (MarkedRod, Phase::PLAIN, SW),
        (Pillow, Phase::PLAIN, SW),
        (Mirror, Phase::PLAIN, NE),
    ]
};

impl Game<'_> {
    /// Runs the clocks and the lamp for one turn. `Some` takes the place of the command.
    pub(super) fn tick(&mut self) -> Option<Next> {
        let (room, all_seen) = (self.state.room, self.state.things.unseen_treasures() == 0);
        let is_running = all_seen && room.is_deep() && room != Room::Y2;
        match &mut self.state.era {
            Era::Open { turns_left: ..=1 } if is_running => {
                self.start_closing();
                return None;
            }
            Era::Open { turns_left } if is_running => *turns_left -= 1,
            Era::Closing { turns_left: ..=1, .. } => return Some(self.close()),
            Era::Closing { turns_left, .. } => *turns_left -= 1,
            Era::Open { .. } | Era::Closed => {}
        }
        self.burn_lamp()
    }

    fn start_closing(&mut self) {
        self.say(Message::ClosingSoon);
        self.state.era = Era::Closing { turns_left: TURNS_TO_CLOSED, panicked: false };
        self.state.band.dismiss();
        let things = &mut self.state.things;
        things.set(Object::Grate, Phase::GRATE_LOCKED);
        things.set(Object::Fissure, Phase::FISSURE_OPEN);
        things.troll_leaves();
        if !things.is(Object::Bear, Phase::BEAR_DEAD) {
            things.destroy(Object::Bear);
            // Otherwise BEAR followed by TAKE would pick up the bear that has just gone.
            self.state.pending.object.take_if(|object| *object == Object::Bear);
        }
        things.release(Object::Chain);
        things.release(Object::Axe);
    }

    /// The first try at a way out sets the turns left to `TURNS_AFTER_PANIC`.
    pub(super) fn find_exit_closed(&mut self) {
        self.say(Message::ExitClosed);
        if let Era::Closing { panicked: false, .. } = self.state.era {
            self.state.era = Era::Closing { turns_left: TURNS_AFTER_PANIC, panicked: true };
        }
    }

    fn close(&mut self) -> Next {
        let state = &mut self.state;
        state.things.load().into_iter().for_each(|object| state.things.destroy(object));
        state.things.put(Object::Grate, Room::RepositorySouthwest);
        for (object, phase, room) in STOCK {
            state.things.put(object, room);
            state.things.set(object, phase.unnoticed());
        }
        state.things.set_anchor(Object::Mirror, Anchor::AlsoIn(Room::RepositorySouthwest));
        state.era = Era::Closed;
        (state.room, state.previous) = (Room::RepositoryNortheast, Room::RepositoryNortheast);
        self.reply_and_stay(Message::CaveCloses)
    }

    /// The repository's objects are listed singly only once the player has picked them up.
    pub(super) fn notice_stock(&mut self) {
        for object in self.state.things.load() {
            let phase = self.state.things.phase(object);
            if object == Object::Oyster && phase.is_unnoticed() {
                self.say((object, Phase::OYSTER_INSCRIBED));
            }
            self.set(object, phase.noticed());
        }
    }

    pub(super) fn wake_dwarves(&mut self) -> Next {
        self.say(Message::DwarvesWake);
        Self::end(Ending::WokeDwarves)
    }

    pub(super) fn blast(&mut self) -> Next {
        if !self.state.is_closed() || self.state.things.phase(Object::MarkedRod).is_unnoticed() {
            return self.give_default_reply(Verb::Blast);
        }
        let (message, ending) = if self.here(Object::MarkedRod) {
            (Message::BlownUp, Ending::BlownUp)
        } else if self.state.room == Room::RepositoryNortheast {
            (Message::Lava, Ending::Lava)
        } else {
            (Message::Victory, Ending::Victory)
        };
        self.say(message);
        Self::end(ending)
    }
}
