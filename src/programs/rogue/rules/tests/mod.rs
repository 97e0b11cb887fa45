//! The rules, tried in a fixed arena. Expected figures are written out here, not read from the
//! tables, and chances are checked over many seeds.

mod body;
mod combat;
mod items;
mod levels;
mod magic;
mod monsters;
mod walking;

use super::{
    item::{Item, ItemKind, Use},
    level::{Loot, Placed, Room, Terrain},
    monsters::Monster,
    tables::{Armour, Potion, Ring, Scroll, Trap, Wand, Weapon},
    turn::Turn,
    *,
};
use std::ops::RangeInclusive;

const START: MapPoint = MapPoint::new(5, 10);
const EAST: Direction = Direction::RIGHT;
const DOOR: MapPoint = MapPoint::new(5, 20);
const FAR_DOOR: MapPoint = MapPoint::new(5, 30);
/// More hit points than any test takes away.
const TOUGH: i32 = 1000;

/// So many cells east of the start.
const fn east(cells: i32) -> MapPoint {
    MapPoint::new(START.row, START.column + cells)
}

/// Notes what it is told, and gives the answers that a test has set.
#[derive(Clone, Default)]
struct Log {
    messages: Vec<String>,
    pauses: usize,
    flashes: Vec<Vec<Mark>>,
    revealed: Vec<Mark>,
    asked_for_name: bool,
    identify: Option<Class>,
    wipe_out: Option<Species>,
}

impl Interaction for Log {
    fn tell(&mut self, _: &RogueGame, message: &str) -> Result<()> {
        self.messages.push(message.into());
        Ok(())
    }

    fn pause(&mut self, _: &RogueGame) -> Result<()> {
        self.pauses += 1;
        Ok(())
    }

    fn progress(&mut self, _: &RogueGame) -> Result<()> {
        Ok(())
    }

    fn flash(&mut self, _: &RogueGame, marks: &[Mark]) -> Result<()> {
        self.flashes.push(marks.into());
        Ok(())
    }

    fn reveal(&mut self, _: &RogueGame, marks: &[Mark]) -> Result<()> {
        self.revealed = marks.into();
        Ok(())
    }

    fn item_to_identify(&mut self, game: &RogueGame) -> Result<Option<PackSlot>> {
        Ok(self.identify.and_then(|class| game.pack.of_class(class).last()))
    }

    fn species_to_wipe_out(&mut self, _: &RogueGame) -> Result<Option<Species>> {
        Ok(self.wipe_out)
    }

    fn name_for_kind(&mut self, _: &RogueGame) -> Result<Option<String>> {
        self.asked_for_name = true;
        Ok(Some("fizzy".into()))
    }
}

/// A lit room, a corridor east from its door, and a dark room beyond; nothing in them.
#[derive(Clone)]
struct Arena {
    game: RogueGame,
    log: Log,
}

impl Arena {
    fn new() -> Self {
        let mut game = RogueGame::new(Random::new(1), false);
        game.level = Level::solid_rock();
        for (left, right, lit) in [(0, DOOR.column, true), (FAR_DOOR.column, 45, false)] {
            let (top_left, bottom_right) = (MapPoint::new(0, left), MapPoint::new(10, right));
            game.level.build_room(Room { top_left, bottom_right, lit });
        }
        (11..20).for_each(|cells| game.level.tiles.set(east(cells), Terrain::Corridor));
        [DOOR, FAR_DOOR].into_iter().for_each(|at| game.level.tiles.set(at, Terrain::Door));
        game.player.at = START;
        game.remember_view();
        Self { game, log: Log::default() }
    }

    fn tough() -> Self {
        let mut arena = Self::new();
        arena.game.player.toughen(TOUGH - 12);
        arena
    }

    /// The outcomes of one experiment on copies of this arena, each with its own seed.
    fn trials<T>(&self, mut experiment: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let trial = |seed| {
            let mut arena = self.clone();
            arena.game.random = Random::new(seed);
            experiment(&mut arena)
        };
        (0..1500).map(trial).collect()
    }

    fn try_to(&mut self, command: RogueCommand) -> TurnResult<Disturbance> {
        self.game.perform(command, 1, &mut self.log)
    }

    fn play(&mut self, command: RogueCommand) -> &mut Self {
        self.repeat(command, 1)
    }

    fn repeat(&mut self, command: RogueCommand, count: u8) -> &mut Self {
        self.game.perform(command, count, &mut self.log).unwrap();
        self
    }

    /// For a rule on its own, without the dungeon's answer.
    fn turn(&mut self) -> Turn<'_> {
        Turn::new(&mut self.game, &mut self.log)
    }

    fn give(&mut self, kind: ItemKind) -> PackSlot {
        self.game.pack.add(Item { charges: 5, find: 99, ..Item::plain(kind) })
    }

    fn with_ring(mut self, ring: Ring, plus: i32) -> Self {
        let hand = if self.game.pack.has_ring_on(Hand::Left) { Hand::Right } else { Hand::Left };
        let slot = self.game.pack.add(Item::plain(ItemKind::Ring(ring)).with_plus(plus));
        self.turn().put_on(slot, hand).unwrap();
        self.log = Log::default();
        self
    }

    /// Adds a monster that no single blow kills.
    fn with(mut self, species: Species, at: MapPoint, awake: bool) -> Self {
        let monster = Monster::new(species, at, awake, &mut self.game.random);
        self.game.level.monsters.push(Monster {
            hit_points: TOUGH,
            most_hit_points: TOUGH,
            ..monster
        });
        self.game.remember_view();
        self
    }

    fn with_trap(mut self, what: Trap, at: MapPoint) -> Self {
        self.game.level.traps.push(Placed { at, what, seen: false });
        self
    }

    fn at(mut self, at: MapPoint) -> Self {
        self.game.player.at = at;
        self.game.remember_view();
        self
    }

    fn monster(&mut self) -> &mut Monster {
        &mut self.game.level.monsters[0]
    }

    fn using(&mut self, how: Use) -> &mut Item {
        let slot = self.game.pack.in_use(how).unwrap();
        &mut self.game.pack[slot]
    }

    fn damage_dealt(&self) -> i32 {
        TOUGH - self.game.level.monsters[0].hit_points
    }

    fn damage_taken(&self) -> i32 {
        TOUGH - self.game.player.hit_points
    }

    fn said(&self, words: &str) -> bool {
        self.log.messages.iter().any(|message| message.contains(words))
    }

    fn sees(&self, at: MapPoint) -> char {
        self.game.view().get(at).into()
    }

    /// Counts the commands until something stops being so.
    fn commands_while(&mut self, holds: impl Fn(&RogueGame) -> bool) -> i32 {
        let mut commands = 0;
        while holds(&self.game) {
            self.play(RogueCommand::Free);
            commands += 1;
        }
        commands
    }
}

/// From the least to the greatest.
fn span<T: Ord + Copy>(values: impl IntoIterator<Item = T>) -> RangeInclusive<T> {
    let values: Vec<_> = values.into_iter().collect();
    *values.iter().min().unwrap()..=*values.iter().max().unwrap()
}

fn mean(values: &[i32]) -> f64 {
    f64::from(values.iter().sum::<i32>()) / values.len() as f64
}

/// The share of true outcomes must be within four standard errors of `percent`.
#[track_caller]
fn assert_rate(outcomes: impl IntoIterator<Item = bool>, percent: f64) {
    let outcomes: Vec<_> = outcomes.into_iter().map(i32::from).collect();
    let (seen, expected) = (mean(&outcomes), percent / 100.0);
    let error = (expected * (1.0 - expected) / outcomes.len() as f64).sqrt();
    assert!(
        (seen - expected).abs() <= 4.0 * error,
        "{seen:.4} of {}, not {expected}",
        outcomes.len()
    );
}

fn killed_by<T>(killer: &str) -> TurnResult<T> {
    Err(Stop::Ended(Fate::Killed(killer.into())))
}

impl RogueGame {
    /// A character that can fetch the Amulet without any skill.
    pub(in crate::programs::rogue) fn strengthen(&mut self) {
        self.player.toughen(100_000);
        self.player.level = 30;
        (self.player.strength, self.player.best_strength) = (32, 32);
        self.pack.rations = 100;
    }

    pub(in crate::programs::rogue) fn starve(&mut self) {
        self.player.food = 0;
    }

    /// One of every kind of item, and a dangerous depth to use them at.
    pub(in crate::programs::rogue) fn spoil(&mut self, depth: i32) {
        for class in Class::ALL {
            for _ in 0..40 {
                let item = Item::random(class, &mut self.random);
                if !self.pack.items.iter().any(|held| held.kind == item.kind) {
                    self.pack.add(item);
                }
            }
        }
        self.player.toughen(300);
        self.arrive(depth);
    }

    pub(in crate::programs::rogue) fn empty_the_level(&mut self) {
        self.level.monsters.clear();
        self.level.loot.clear();
        self.level.traps.clear();
    }

    /// Puts the player, with this much gold, next to an umber hulk.
    pub(in crate::programs::rogue) fn arrive_doomed(&mut self, gold: u64) {
        self.level = Arena::new().with(Species::UmberHulk, east(1), true).game.level;
        (self.player.at, self.player.gold) = (START, gold);
    }
}

/// For the tests of the colour edition.
impl RogueGame {
    /// Makes a level of this depth with a few mimics, and lets the player remember all of it. Gives
    /// the number of its secret doors, and of the mimics.
    pub fn show_whole_level(&mut self, depth: i32) -> [usize; 2] {
        self.arrive(depth);
        for room in self.level.rooms.clone() {
            let at = room.top_left.step(Direction::DOWN_RIGHT);
            if self.level.is_bare(at) && self.level.monster_at(at).is_none() && at != self.player.at
            {
                self.level.monsters.push(Monster::new(Species::Mimic, at, false, &mut self.random));
            }
        }
        let level = &mut self.level;
        MapPoint::all().for_each(|at| level.mapped.set(at, true));
        level.loot.iter_mut().for_each(|loot| loot.seen = true);
        level.traps.iter_mut().for_each(|trap| trap.seen = true);
        level.monsters.iter_mut().for_each(|monster| monster.remembered = !monster.awake);
        let doors = MapPoint::all().filter(|&at| level.tiles.get(at).is_secret_door());
        [doors.count(), level.monsters.iter().filter(|it| it.disguise.is_some()).count()]
    }

    /// Secret doors become walls, mimics become what they pose as, and potions are all of one kind.
    pub fn swap_secrets_for_what_they_seem(&mut self) {
        let level = &mut self.level;
        for at in MapPoint::all() {
            if let Terrain::SecretDoor(axis) = level.tiles.get(at) {
                level.tiles.set(at, Terrain::Wall(axis));
            }
        }
        let is_posing = |monster: &mut Monster| monster.disguise.is_some_and(|it| it != '%');
        for mimic in Vec::from_iter(level.monsters.extract_if(.., is_posing)) {
            let class = Class::ALL.into_iter().find(|class| class.symbol() == mimic.symbol());
            let what = match class {
                Some(class) => Loot::Item(Item::random(class, &mut self.random)),
                None if mimic.symbol() == b'*' => Loot::Gold,
                None => Loot::Ration,
            };
            level.loot.push(Placed { at: mimic.at, what, seen: true });
        }
        for loot in &mut level.loot {
            if let Loot::Item(Item { kind: ItemKind::Potion(potion), .. }) = &mut loot.what {
                *potion = Potion::ALL[0];
            }
        }
    }

    pub fn room_count(&self) -> usize {
        self.level.rooms.len()
    }
}
