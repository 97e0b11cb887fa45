//! Everything that changes in a game: what a save holds.

use super::{dwarves::Dwarves, things::Things};
use crate::{
    Random,
    programs::adventure::{
        cave::{Anchor, Cave},
        names::{Hint, Motion, NamedTable, Object, Phase, Room, Verb},
    },
};
use serde::{Deserialize, Serialize};

pub const LIVES: u8 = 3;
const LAMP_LIFE: i32 = 330;
/// Turns spent deep in the cave, with every treasure seen, before it starts to close.
const TURNS_TO_CLOSING: u8 = 30;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameState {
    pub room: Room,
    pub previous: Room,
    pub before_previous: Room,
    pub visits: NamedTable<Room, u32>,
    pub things: Things,
    pub band: Dwarves,
    pub era: Era,
    pub turns: u32,
    pub deaths: u8,
    /// Treasures that can never be seen now.
    pub lost: u8,
    /// Negative once it has run out.
    pub lamp_life: i32,
    pub lamp_warned: bool,
    /// Whether it was dark at the last prompt.
    pub was_dark: bool,
    pub pending: Pending,
    /// Words of the giant's chant said in order, up to the last command.
    pub chant: u8,
    pub hints: NamedTable<Hint, HintState>,
    pub is_brief: bool,
    pub looks: u8,
    pub wests: u8,
    /// The moves that have led somewhere, in the order of their first use, for EXITS.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ways_taken: Vec<(Room, Motion)>,
    #[serde(with = "crate::machine::random::stored")]
    pub random: Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Era {
    Open { turns_left: u8 },
    Closing { turns_left: u8, panicked: bool },
    Closed,
}

/// Half a command, waiting for its other half.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pending {
    pub verb: Option<Verb>,
    pub object: Option<Object>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HintState {
    pub taken: bool,
    /// Prompts in a row within its area.
    pub lingered: u32,
}

impl GameState {
    pub fn new(cave: &Cave, random: Random) -> Self {
        Self {
            room: Room::RoadEnd,
            previous: Room::Nowhere,
            before_previous: Room::Nowhere,
            visits: NamedTable::default(),
            things: Things::new(cave),
            band: Dwarves::default(),
            era: Era::Open { turns_left: TURNS_TO_CLOSING },
            turns: 0,
            deaths: 0,
            lost: 0,
            lamp_life: LAMP_LIFE,
            lamp_warned: false,
            was_dark: false,
            pending: Pending::default(),
            chant: 0,
            hints: NamedTable::default(),
            is_brief: false,
            looks: 0,
            wests: 0,
            ways_taken: Vec::new(),
            random,
        }
    }

    /// Whether a game can go on from here. A state that is read from a file must be checked.
    pub fn is_valid(&self, cave: &Cave) -> bool {
        self.visits.has_full_size()
            && self.hints.has_full_size()
            && self.things.is_valid()
            && self.deaths < LIVES
            && self.room != Room::Nowhere
            && !cave.is_forced(self.room)
    }

    /// True from the announcement on, even once the cave has closed.
    pub fn is_closing(&self) -> bool {
        !matches!(self.era, Era::Open { .. })
    }

    pub fn is_closed(&self) -> bool {
        self.era == Era::Closed
    }

    pub fn lamp_shines_here(&self) -> bool {
        let (things, lamp) = (&self.things, Object::Lamp);
        things.is(lamp, Phase::LAMP_ON)
            && (things.is_carried(lamp) || things.lies_in(lamp, self.room))
    }

    pub fn is_dark(&self, cave: &Cave) -> bool {
        !cave.rooms[self.room].is_lit && !self.lamp_shines_here()
    }

    pub fn is_bird_caged(&self) -> bool {
        self.things.phase(Object::Bird).noticed() == Phase::BIRD_CAGED
    }

    /// What TAKE ALL means here. A caged bird comes with its cage, and a free one comes last, in
    /// case the cage is here too.
    pub fn loose_objects(&self) -> Vec<Object> {
        let mut objects = self.things.listed_in(self.room);
        objects
            .retain(|&it| self.things.anchor(it) == Anchor::Loose && !self.is_left_out_of_all(it));
        objects.sort_by_key(|&object| object == Object::Bird);
        objects
    }

    /// What DROP ALL means. A caged bird stays in its cage.
    pub fn objects_in_hand(&self) -> Vec<Object> {
        self.things.load().into_iter().filter(|&object| !self.is_left_out_of_all(object)).collect()
    }

    /// The bird in its cage, and the bear, who walks.
    fn is_left_out_of_all(&self, object: Object) -> bool {
        object == Object::Bear || object == Object::Bird && self.is_bird_caged()
    }

    /// Whether every treasure still unseen, bar `except` of them, is lost for good.
    pub fn only_lost_are_unseen(&self, except: usize) -> bool {
        self.things.unseen_treasures() == usize::from(self.lost) + except
    }

    pub fn lose_a_treasure(&mut self) {
        self.lost = self.lost.saturating_add(1);
    }

    pub fn shift_history(&mut self) {
        (self.before_previous, self.previous) = (self.previous, self.room);
    }
}
