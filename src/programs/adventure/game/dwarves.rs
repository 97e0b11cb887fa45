//! The five dwarves, and the pirate.

use super::{Game, Next};
use crate::programs::adventure::{
    cave::{Condition, Exit},
    names::{Line, Message, Object, Phase, Room},
};
use serde::{Deserialize, Serialize};

const HOMES: [Room; 5] =
    [Room::KingsHall, Room::FissureWest, Room::Y2, Room::AlikeC, Room::ComplexJunction];
/// Where a dwarf starts instead, if the player is standing in his home.
const SPARE_HOME: Room = Room::GoldRoom;

/// Degrees of anger. Each one above `ROAMING` improves their aim.
const ASLEEP: u8 = 0;
const STIRRING: u8 = 1;
const ROAMING: u8 = 2;

const CHANCE_OF_PEACE: u32 = 95;
const CHANCE_OF_RUSTLING: u32 = 20;
/// Hits in a thousand throws, for each degree of anger above `ROAMING`.
const AIM: u32 = 95;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Wanderer {
    /// `Nowhere` when he is dead or gone.
    room: Room,
    previous: Room,
    has_seen_player: bool,
}

impl Wanderer {
    const GONE: Self = Self::at(Room::Nowhere);

    const fn at(room: Room) -> Self {
        Self { room, previous: room, has_seen_player: false }
    }
}

/// Where the player may ask after a thrown knife.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Knife {
    Nowhere,
    In(Room),
    Explained,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dwarves {
    dwarves: [Wanderer; 5],
    pirate: Wanderer,
    anger: u8,
    has_lost_one: bool,
    knife: Knife,
}

impl Default for Dwarves {
    fn default() -> Self {
        Self {
            dwarves: HOMES.map(Wanderer::at),
            pirate: Wanderer::at(Room::PiratesLair),
            anger: ASLEEP,
            has_lost_one: false,
            knife: Knife::Nowhere,
        }
    }
}

impl Dwarves {
    pub fn is_disturbed(&self) -> bool {
        self.anger > ASLEEP
    }

    pub fn has_dwarf_in(&self, room: Room) -> bool {
        self.anger >= ROAMING && self.dwarves.iter().any(|dwarf| dwarf.room == room)
    }

    /// Whether a dwarf on the player's heels has just come from there.
    pub fn blocks(&self, room: Room) -> bool {
        self.dwarves.iter().any(|dwarf| dwarf.has_seen_player && dwarf.previous == room)
    }

    pub fn enrage(&mut self) {
        self.anger = self.anger.saturating_add(1);
    }

    /// Kills the first dwarf in the room, and says whether he is the first to die.
    pub fn kill_one_in(&mut self, room: Room) -> bool {
        if let Some(dwarf) = self.dwarves.iter_mut().find(|dwarf| dwarf.room == room) {
            *dwarf = Wanderer::GONE;
        }
        !std::mem::replace(&mut self.has_lost_one, true)
    }

    pub fn dismiss(&mut self) {
        (self.dwarves, self.pirate) = ([Wanderer::GONE; 5], Wanderer::GONE);
    }

    #[cfg(test)]
    pub fn living_dwarves(&self) -> usize {
        self.dwarves.iter().filter(|dwarf| dwarf.room != Room::Nowhere).count()
    }

    pub fn forget_knife_unless_in(&mut self, room: Room) {
        if matches!(self.knife, Knife::In(other) if other != room) {
            self.knife = Knife::Nowhere;
        }
    }

    /// True once in a game, in a room where a knife has just been thrown.
    pub fn explain_knife_in(&mut self, room: Room) -> bool {
        let is_due = self.knife == Knife::In(room);
        if is_due {
            self.knife = Knife::Explained;
        }
        is_due
    }
}

impl Game<'_> {
    /// The dwarves' turn, which comes whenever the player arrives somewhere.
    pub(super) fn move_dwarves(&mut self) -> Next {
        let is_deep = self.state.room.is_deep();
        let anger = self.state.band.anger;
        match anger {
            ROAMING.. => return self.roam(),
            ASLEEP if is_deep => self.state.band.anger = STIRRING,
            STIRRING if is_deep && !self.percent(CHANCE_OF_PEACE) => self.meet_first_dwarf(),
            _ => {}
        }
        Next::Describe
    }

    fn meet_first_dwarf(&mut self) {
        self.state.band.anger = ROAMING;
        for _ in 0..2 {
            let absent = self.state.random.below(HOMES.len() as u32) as usize;
            if self.percent(50) {
                self.state.band.dwarves[absent] = Wanderer::GONE;
            }
        }
        for dwarf in &mut self.state.band.dwarves {
            if dwarf.room == self.state.room {
                *dwarf = Wanderer::at(SPARE_HOME);
            }
        }
        self.say(Message::FirstDwarf);
        self.put_here(Object::Axe);
    }

    fn roam(&mut self) -> Next {
        let (mut present, mut throws, mut hits) = (0, 0, 0);
        for index in 0..HOMES.len() {
            let dwarf = self.wander(self.state.band.dwarves[index], false);
            let band = &mut self.state.band;
            band.dwarves[index] = dwarf;
            present += u32::from(dwarf.has_seen_player);
            if dwarf.has_seen_player && dwarf.previous == dwarf.room {
                throws += 1;
                if band.knife != Knife::Explained {
                    band.knife = Knife::In(dwarf.room);
                }
                let aim = AIM * u32::from(band.anger - ROAMING);
                hits += u32::from(self.state.random.chance(aim, 1000));
            }
        }
        self.state.band.pirate = self.wander(self.state.band.pirate, true);
        if self.state.band.pirate.has_seen_player {
            self.meet_pirate();
        }
        self.report_dwarves(present, throws, hits);
        if throws > 0 && self.state.band.anger == ROAMING {
            self.state.band.enrage();
        }
        if hits > 0 { Next::Die(self.state.room) } else { Next::Describe }
    }

    /// One step at random, or after the player once he has been seen.
    fn wander(&mut self, who: Wanderer, is_pirate: bool) -> Wanderer {
        if who.room == Room::Nowhere {
            return Wanderer::GONE;
        }
        let cave = self.cave;
        let exits = cave.rooms[who.room].exits.iter();
        let mut choices: Vec<_> = exits
            .filter(|exit| exit.condition != Condition::NoDwarves)
            .filter_map(Exit::room)
            .filter(|&room| room.is_deep() && room != who.room && room != who.previous)
            .filter(|&room| !(cave.is_forced(room) || is_pirate && cave.rooms[room].bars_pirate))
            .collect();
        choices.sort();
        choices.dedup();
        let step = self.state.random.pick(&choices).copied().unwrap_or(who.previous);
        let player = self.state.room;
        let has_seen_player =
            who.has_seen_player && player.is_deep() || step == player || who.room == player;
        let room = if has_seen_player { player } else { step };
        Wanderer { room, previous: who.room, has_seen_player }
    }

    fn report_dwarves(&mut self, present: u32, throws: u32, hits: u32) {
        match present {
            0 => {}
            1 => self.say(Message::OneDwarf),
            _ => self.narrator.say_line(Line::Dwarves, &[&present]),
        }
        match throws {
            0 => return,
            1 => self.say(Message::OneKnife),
            _ => self.narrator.say_line(Line::Knives, &[&throws]),
        }
        match (throws, hits) {
            (1, 0) => self.say(Message::KnifeMisses),
            (1, _) => self.say(Message::KnifeHits),
            (_, 0) => self.say(Message::AllKnivesMiss),
            (_, 1) => self.say(Message::OneKnifeHits),
            _ => self.narrator.say_line(Line::Hits, &[&hits]),
        }
    }

    fn meet_pirate(&mut self) {
        let room = self.state.room;
        if room == Room::PiratesLair || !self.is(Object::Chest, Phase::UNSEEN) {
            return;
        }
        // Taking the pyramid from there would solve its puzzle for the player.
        let spares_pyramid = matches!(room, Room::PloverRoom | Room::DarkRoom);
        let loot: Vec<_> = Object::treasures()
            .filter(|&treasure| !(spares_pyramid && treasure == Object::Pyramid))
            .filter(|&treasure| self.here(treasure) && self.is_loose(treasure))
            .collect();
        if loot.iter().any(|&treasure| self.carrying(treasure)) {
            self.say(Message::PirateRobs);
            self.pirate_goes_home();
            loot.into_iter()
                .for_each(|treasure| self.state.things.put(treasure, Room::PiratesLair));
        } else if self.state.only_lost_are_unseen(1)
            && !Object::treasures().any(|treasure| self.here(treasure))
            && self.state.things.is_nowhere(Object::Chest)
            && self.state.lamp_shines_here()
        {
            self.say(Message::PirateSpotted);
            self.pirate_goes_home();
        } else if self.state.band.pirate.previous != room && self.percent(CHANCE_OF_RUSTLING) {
            self.say(Message::Rustling);
        }
    }

    fn pirate_goes_home(&mut self) {
        let things = &mut self.state.things;
        if things.is_nowhere(Object::MazeMessage) {
            things.put(Object::Chest, Room::PiratesLair);
            things.put(Object::MazeMessage, Room::VendingDeadEnd);
        }
        self.state.band.pirate = Wanderer::at(Room::PiratesLair);
    }
}
