//! Monsters: how they come to be, wake, move and strike.

use super::{
    RogueGame, TurnResult,
    dice::{Rolls, d},
    grid::{Direction, MapPoint},
    item::{Class, ItemKind, Use},
    pack::PackSlot,
    tables::{Ring, Species, UNARMOURED},
    turn::Turn,
};
use crate::Random;
use serde::{Deserialize, Serialize};

pub(super) const DISGUISES: [char; 9] = ['?', '!', '/', '=', ')', ']', ':', '*', '%'];
/// From this far away, and unseen, a monster can use a secret door.
const SNEAKING_DISTANCE: i32 = 5;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Monster {
    pub species: Species,
    pub at: MapPoint,
    /// A monster dies below 0, not at 0.
    pub hit_points: i32,
    pub most_hit_points: i32,
    pub awake: bool,
    /// What a sleeping mimic shows as.
    pub disguise: Option<char>,
    /// A sleeper that stays drawn though out of sight.
    pub remembered: bool,
    pub confused: bool,
    pub slowed: bool,
    /// Slowed, and due to miss its next turn.
    pub lagging: bool,
    /// A dragon has breathed, or a vampire has tried to drain.
    pub special_spent: bool,
}

impl Monster {
    pub fn new(species: Species, at: MapPoint, awake: bool, random: &mut Random) -> Self {
        let hit_points = random.roll(d(species.row().hit_dice, 8)) + species.row().extra_hit_points;
        Self {
            species,
            at,
            hit_points,
            most_hit_points: hit_points,
            awake,
            disguise: (species == Species::Mimic && !awake).then(|| random.one_of(&DISGUISES)),
            remembered: false,
            confused: false,
            slowed: false,
            lagging: false,
            special_spent: false,
        }
    }

    pub fn symbol(&self) -> u8 {
        self.disguise.map_or(self.species.letter(), |disguise| disguise as u8)
    }

    pub fn wake(&mut self) {
        self.awake = true;
        self.disguise = None;
        self.remembered = false;
    }
}

impl RogueGame {
    /// A random species that `suits` and was not genocided; if there is none, any species.
    pub(super) fn random_species(&mut self, suits: impl Fn(Species) -> bool) -> Species {
        let mut choice = Species::ALL.to_vec();
        choice.retain(|&species| suits(species) && !self.genocided.contains(&species));
        self.random.one_of(if choice.is_empty() { Species::ALL } else { &choice })
    }

    pub(super) fn create_monster(&mut self, at: MapPoint, awake: bool) {
        let depth = self.depth;
        let species = self.random_species(|species| species.row().depths.contains(&depth));
        self.level.monsters.push(Monster::new(species, at, awake, &mut self.random));
    }

    pub(super) fn create_wanderer(&mut self) {
        if let Some(at) = self.free_floor(|game, at| !game.in_sight(at)) {
            self.create_monster(at, true);
        }
    }

    /// Gives each sleeping monster near the player its chance to wake.
    pub(super) fn wake_nearby_sleepers(&mut self) {
        if self.pack.wears(Ring::Stealth) {
            return;
        }
        for monster in &mut self.level.monsters {
            let wakes = !monster.awake
                && monster.at.distance(self.player.at) <= 1
                && match monster.species {
                    Species::Stalker => true,
                    Species::Mimic => false,
                    _ => self.random.chance(1, 4),
                };
            if wakes {
                monster.wake();
            }
        }
    }

    pub(super) fn heal_monsters(&mut self) {
        for monster in self.level.monsters.iter_mut().filter(|monster| monster.awake) {
            let gain = if monster.species == Species::Troll { 3 } else { 1 };
            monster.hit_points = (monster.hit_points + gain).min(monster.most_hit_points);
        }
    }

    /// Frees a held player, if the monster that died, changed or was sent away was a fungus.
    pub(super) fn release_from(&mut self, species: Species) {
        self.player.held &= species != Species::Fungus;
    }

    /// Where a monster steps or strikes next, if anywhere.
    fn next_step(&mut self, index: usize) -> Option<MapPoint> {
        let Monster { at: from, species, confused, .. } = self.level.monsters[index];
        let erratic = confused || (species == Species::Bat && self.random.chance(1, 2));
        let heading = if erratic {
            self.random.one_of(&Direction::ALL)
        } else {
            from.towards(self.player.at)
        };
        if self.monster_may_go(from, heading) {
            return Some(from.step(heading));
        }
        if !heading.is_diagonal() {
            return None;
        }
        let mut parts = heading.parts();
        self.random.shuffle(&mut parts);
        parts.into_iter().find(|&part| self.monster_may_go(from, part)).map(|part| from.step(part))
    }

    fn monster_may_go(&self, from: MapPoint, direction: Direction) -> bool {
        let to = from.step(direction);
        let tile = self.level.tiles.get(to);
        let sneaks = || !self.in_sight(from) && from.distance(self.player.at) >= SNEAKING_DISTANCE;
        (tile.is_open() || (tile.is_secret_door() && sneaks()))
            && self.level.angle_allows(from, direction)
            && self.level.monster_at(to).is_none()
    }

    /// The damage of a monster's round, or `None` if every attack missed.
    pub(super) fn roll_round(&mut self, species: Species) -> Option<i32> {
        let bonus = species.row().hit_dice + self.armour_class();
        let target = self.difficulty().monsters_hit_on + self.player.level / 8;
        let attacks = match self.difficulty().attacks(species) {
            [] => const { &[d(0, 0)] },
            attacks => attacks,
        };
        let random = &mut self.random;
        let mut strike = |&dice| random.d20_test(bonus, target).then(|| random.roll(dice));
        attacks.iter().filter_map(&mut strike).reduce(|sum, damage| sum + damage)
    }

    /// A random entry of a random class, among those not in use.
    fn item_to_steal(&mut self) -> Option<PackSlot> {
        let pack = &self.pack;
        let loose =
            |class| pack.of_class(class).filter(|&slot| pack[slot].in_use.is_none()).collect();
        let mut classes: Vec<Vec<PackSlot>> = Class::ALL.into_iter().map(loose).collect();
        classes.retain(|slots| !slots.is_empty());
        let slots = self.random.pick(&classes)?;
        Some(self.random.one_of(slots))
    }

    fn rust_armour(&mut self) -> bool {
        let metal = |&slot: &PackSlot| matches!(self.pack[slot].kind, ItemKind::Armour(it) if it.row().rusts);
        let suit = self.pack.in_use(Use::Worn).filter(metal);
        let suit = suit.filter(|_| self.armour_class() < UNARMOURED);
        suit.map(|slot| self.pack[slot].plus -= 1).is_some()
    }
}

impl Turn<'_> {
    pub fn move_monsters(&mut self) -> TurnResult {
        let mut index = 0;
        while index < self.game.level.monsters.len() {
            let before = self.game.level.monsters.len();
            self.move_monster(index)?;
            // When a thief vanishes, the next monster takes its index.
            index += usize::from(self.game.level.monsters.len() == before);
        }
        Ok(())
    }

    fn move_monster(&mut self, index: usize) -> TurnResult {
        let monster = &mut self.game.level.monsters[index];
        if !monster.awake || std::mem::take(&mut monster.lagging) {
            return Ok(());
        }
        monster.lagging = monster.slowed;
        match self.game.next_step(index) {
            Some(to) if to == self.game.player.at => self.suffer_round(index)?,
            Some(to) => self.game.level.monsters[index].at = to,
            None => {}
        }
        Ok(())
    }

    fn suffer_round(&mut self, index: usize) -> TurnResult {
        self.disturbed = true;
        let species = self.game.level.monsters[index].species;
        let name = species.row().name;
        let Some(damage) = self.game.roll_round(species) else {
            return self.say(format!("You dodge the {name}"));
        };
        self.say(format!("The {name} strikes you"))?;
        let more = self.suffer_special(index)?;
        self.hurt(damage + more, name)
    }

    /// What a monster's hit does besides its dice. Returns the further damage.
    pub fn suffer_special(&mut self, index: usize) -> TurnResult<i32> {
        let game = &mut *self.game;
        let Monster { species, special_spent, .. } = game.level.monsters[index];
        let mut damage = 0;
        match species {
            Species::Ant if !game.saves(12) => {
                let weakened = game.weaken(1);
                self.say(if weakened {
                    "Its venom saps your strength"
                } else {
                    "Its venom fails"
                })?;
            }
            Species::Dragon if !special_spent => {
                game.level.monsters[index].special_spent = true;
                damage = game.random.roll(d(4, 6)) / if game.saves(13) { 2 } else { 1 };
                self.say("The dragon's breath scorches you")?;
            }
            Species::Eye if self.helpless == 0 && !game.saves(13) => {
                self.helpless = game.random.between(2..=4);
                self.say("Its stare freezes you where you stand")?;
            }
            Species::Fungus => game.player.held = true,
            Species::Leprechaun => self.lose_gold_to(index)?,
            Species::Nymph => match if game.saves(15) { None } else { game.item_to_steal() } {
                Some(slot) => self.lose_item_to(index, slot)?,
                None => damage = game.random.roll(d(1, 2)),
            },
            Species::RustMonster if game.rust_armour() => self.say("Rust eats into your armour")?,
            Species::UmberHulk if !game.saves(15) => {
                game.player.confused.extend(game.random.between(2..=4));
                self.say("Its four eyes set your head spinning")?;
            }
            Species::Vampire if !special_spent && game.random.chance(1, 2) => {
                game.level.monsters[index].special_spent = true;
                if !game.saves(9) {
                    self.lose_level()?;
                }
            }
            Species::Wraith if !game.saves(15) => damage = game.random.roll(d(2, 6)),
            _ => {}
        }
        Ok(damage)
    }

    fn lose_gold_to(&mut self, thief: usize) -> TurnResult {
        let game = &mut *self.game;
        let taken = game.player.gold.min(game.random.between(50..=149) as u64);
        game.player.gold -= taken;
        game.level.monsters.remove(thief);
        match taken {
            0 => self.say("He finds your pockets empty, and is gone"),
            _ => self.say(format!("He is gone, and so is {taken} of your gold")),
        }
    }

    fn lose_item_to(&mut self, thief: usize, slot: PackSlot) -> TurnResult {
        let item = self.game.pack.take_one(slot);
        self.game.level.monsters.remove(thief);
        self.say(format!("She slips away with {}", self.game.lore.describe(&item)))
    }

    fn lose_level(&mut self) -> TurnResult {
        self.say("The vampire drinks your life away")?;
        let RogueGame { player, random, .. } = &mut *self.game;
        let mut loss = player.hit_points;
        if player.level > 1 {
            player.level -= 1;
            player.points = player.threshold() / 2 + 1;
            loss = random.roll(d(1, 10));
            player.most_hit_points = (player.most_hit_points - loss).max(1);
        }
        self.hurt(loss, Species::Vampire.row().name)
    }
}
