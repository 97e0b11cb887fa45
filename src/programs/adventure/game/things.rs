//! Where every object is, and in what state.

use crate::programs::adventure::{
    cave::{Anchor, Cave},
    names::{Named, NamedTable, Object, Phase, Room},
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum ObjectPlace {
    #[default]
    Nowhere,
    Carried,
    In(Room),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Thing {
    place: ObjectPlace,
    anchor: Anchor,
    phase: Phase,
}

/// The liquids have no place of their own: they are wherever the bottle is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Things {
    each: NamedTable<Object, Thing>,
    /// Every object, the one last put down first. Rooms list their contents in this order.
    order: Vec<Object>,
}

impl Things {
    pub fn new(cave: &Cave) -> Self {
        let mut each = NamedTable::<Object, Thing>::default();
        for object in Object::all() {
            let plan = &cave.objects[object];
            each[object] = Thing {
                place: plan.start.map_or(ObjectPlace::Nowhere, ObjectPlace::In),
                anchor: plan.anchor,
                phase: if object.is_treasure() { Phase::UNSEEN } else { Phase::PLAIN },
            };
        }
        let mut order = Object::ALL.to_vec();
        order.sort_by_key(|&object| matches!(each[object].anchor, Anchor::AlsoIn(_)));
        Self { each, order }
    }

    pub fn is_valid(&self) -> bool {
        let mut listed = self.order.clone();
        listed.sort();
        self.each.has_full_size() && listed == Object::ALL
    }

    pub fn phase(&self, object: Object) -> Phase {
        self.each[object].phase
    }

    pub fn is(&self, object: Object, phase: Phase) -> bool {
        self.phase(object) == phase
    }

    pub fn set(&mut self, object: Object, phase: Phase) {
        self.each[object].phase = phase;
    }

    pub fn anchor(&self, object: Object) -> Anchor {
        self.each[object].anchor
    }

    pub fn set_anchor(&mut self, object: Object, anchor: Anchor) {
        self.each[object].anchor = anchor;
    }

    pub fn is_carried(&self, object: Object) -> bool {
        if object.is_liquid() {
            return self.bottled() == Some(object) && self.is_carried(Object::Bottle);
        }
        self.each[object].place == ObjectPlace::Carried
    }

    pub fn is_nowhere(&self, object: Object) -> bool {
        self.each[object].place == ObjectPlace::Nowhere
    }

    /// Whether it lies in the room, counting only its first place.
    pub fn lies_in(&self, object: Object, room: Room) -> bool {
        self.each[object].place == ObjectPlace::In(room)
    }

    /// Whether it lies in the room by either of its places.
    pub fn shows_in(&self, object: Object, room: Room) -> bool {
        self.lies_in(object, room) || self.anchor(object) == Anchor::AlsoIn(room)
    }

    pub fn listed_in(&self, room: Room) -> Vec<Object> {
        self.order.iter().copied().filter(|&object| self.shows_in(object, room)).collect()
    }

    /// What the player holds, without the bottle's contents.
    pub fn load(&self) -> Vec<Object> {
        Object::all().filter(|&object| self.each[object].place == ObjectPlace::Carried).collect()
    }

    /// What is in the bottle.
    pub fn bottled(&self) -> Option<Object> {
        match self.phase(Object::Bottle).noticed() {
            Phase::BOTTLE_OF_WATER => Some(Object::Water),
            Phase::BOTTLE_OF_OIL => Some(Object::Oil),
            _ => None,
        }
    }

    pub fn unseen_treasures(&self) -> usize {
        Object::treasures().filter(|&treasure| self.is(treasure, Phase::UNSEEN)).count()
    }

    pub fn carry(&mut self, object: Object) {
        self.each[object].place = ObjectPlace::Carried;
    }

    pub fn put(&mut self, object: Object, room: Room) {
        self.each[object].place =
            if room == Room::Nowhere { ObjectPlace::Nowhere } else { ObjectPlace::In(room) };
        self.bring_to_front(object);
    }

    /// Puts it down for good, in a new state.
    pub fn fix(&mut self, object: Object, room: Room, phase: Phase) {
        self.put(object, room);
        self.set_anchor(object, Anchor::Fixed);
        self.set(object, phase);
    }

    /// Makes it movable again, and as it first was.
    pub fn release(&mut self, object: Object) {
        self.set_anchor(object, Anchor::Loose);
        self.set(object, Phase::PLAIN);
    }

    pub fn destroy(&mut self, object: Object) {
        self.each[object].place = ObjectPlace::Nowhere;
    }

    pub fn bring_to_front(&mut self, object: Object) {
        if let Some(at) = self.order.iter().position(|&listed| listed == object) {
            self.order[..=at].rotate_right(1);
        }
    }

    pub fn troll_leaves(&mut self) {
        self.swap_at_bridge(Object::Troll, Object::AbsentTroll);
    }

    pub fn troll_returns(&mut self) {
        self.swap_at_bridge(Object::AbsentTroll, Object::Troll);
    }

    fn swap_at_bridge(&mut self, leaving: Object, coming: Object) {
        self.destroy(leaving);
        self.set_anchor(leaving, Anchor::Fixed);
        self.put(coming, Room::ChasmSouthwest);
        self.set_anchor(coming, Anchor::AlsoIn(Room::ChasmNortheast));
        self.bring_to_front(Object::Chasm);
    }
}
