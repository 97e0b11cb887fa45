//! Finding the map objects, and among them each player's body, without the WAD.
//!
//! The objects follow the sectors and lines, whose number only the WAD knows. So each even offset
//! is tried, until one starts a list of believable objects that leads through the specials to the
//! end marker.

use super::{
    doom2::is_doom_2_object,
    layout::{SaveLayout, object, word_at},
};

const OBJECT: u8 = 1;
const END_OF_OBJECTS: u8 = 0;
const END_OF_SPECIALS: u8 = 7;
const END_MARKER: u8 = 0x1d;

/// By class (ceiling, door, floor, platform, flash, strobe, glow): the record's length, and where
/// it keeps its sector's number.
const SPECIALS: [(usize, usize); 7] =
    [(48, 16), (40, 16), (42, 20), (56, 12), (36, 12), (36, 12), (28, 12)];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Objects {
    pub first: usize,
    pub count: usize,
    /// By player, the records that the player owns. The last is the body, the others voodoo dolls.
    pub owned: [Vec<usize>; 4],
    pub specials: usize,
    /// Whether any object has a type number that only Doom II uses.
    pub has_doom_2_types: bool,
    /// The offset after the end marker.
    pub end: usize,
}

pub(super) struct ObjectSearch<'a> {
    bytes: &'a [u8],
    layout: SaveLayout,
    in_game: [bool; 4],
    /// Records on a walk that failed. A later walk that meets one could only fail the same way,
    /// so no record is passed twice and the search takes linear time.
    passed_objects: Vec<bool>,
    passed_specials: Vec<bool>,
    /// How many records were looked at.
    pub steps: usize,
}

impl<'a> ObjectSearch<'a> {
    pub fn new(bytes: &'a [u8], layout: SaveLayout, in_game: [bool; 4]) -> Self {
        let none = vec![false; bytes.len()];
        Self {
            bytes,
            layout,
            in_game,
            passed_objects: none.clone(),
            passed_specials: none,
            steps: 0,
        }
    }

    /// `world` is where the sectors start.
    pub fn run(&mut self, world: usize) -> Option<Objects> {
        let bytes = self.bytes;
        (world..bytes.len())
            .step_by(2)
            .filter(|&at| bytes[at] == OBJECT)
            .find_map(|at| self.walk_objects(at))
    }

    fn walk_objects(&mut self, mut at: usize) -> Option<Objects> {
        let first = self.layout.align(at + 1);
        let mut owned: [Vec<usize>; 4] = Default::default();
        let (mut count, mut has_doom_2_types) = (0, false);
        while *self.bytes.get(at)? == OBJECT {
            self.steps += 1;
            let start = self.layout.align(at + 1);
            at = start + self.layout.object_length;
            let record = self.bytes.get(start..at)?;
            let routine = word_at(self.bytes, first + object::ROUTINE);
            if !self.is_believable(record, routine)
                || std::mem::replace(&mut self.passed_objects[start], true)
            {
                return None;
            }
            if let owner @ 1.. = word_at(record, object::OWNER) {
                owned[owner as usize - 1].push(start);
            }
            has_doom_2_types |= is_doom_2_object(word_at(record, object::TYPE));
            count += 1;
        }
        let all_have_bodies = owned.each_ref().map(|records| !records.is_empty()) == self.in_game;
        if self.bytes[at] != END_OF_OBJECTS || !all_have_bodies {
            return None;
        }
        let (specials, end) = self.walk_specials(at + 1)?;
        Some(Objects { first, count, owned, specials, has_doom_2_types, end })
    }

    fn is_believable(&self, record: &[u8], routine: i32) -> bool {
        const WIDEST: i32 = 1024 << 16;
        let at_most = |at, most| (0..=most).contains(&word_at(record, at));
        let owner = word_at(record, object::OWNER);
        word_at(record, object::ROUTINE) == routine
            && (owner == 0 || (1..=4).contains(&owner) && self.in_game[owner as usize - 1])
            && at_most(object::TYPE, 1023)
            && at_most(object::SPRITE, 1023)
            && at_most(object::STATE, 65535)
            && at_most(object::RADIUS, WIDEST)
            && at_most(object::HEIGHT, WIDEST)
    }

    /// How many specials there are, and the offset after the end marker.
    fn walk_specials(&mut self, mut at: usize) -> Option<(usize, usize)> {
        let mut count = 0;
        loop {
            self.steps += 1;
            let class = *self.bytes.get(at)?;
            if class == END_OF_SPECIALS {
                return (*self.bytes.get(at + 1)? == END_MARKER).then_some((count, at + 2));
            }
            if std::mem::replace(&mut self.passed_specials[at], true) {
                return None;
            }
            let &(length, sector_at) = SPECIALS.get(usize::from(class))?;
            let start = self.layout.align(at + 1);
            at = start + length;
            if !(0..=32767).contains(&word_at(self.bytes.get(start..at)?, sector_at)) {
                return None;
            }
            count += 1;
        }
    }
}
