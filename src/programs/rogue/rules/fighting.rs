//! The player's attacks: blows and missiles.

use super::{
    RogueGame, TurnResult,
    dice::{Dice, Rolls},
    grid::{Direction, MapPoint},
    item::{Item, ItemKind, Use},
    level::{Loot, Terrain},
    pack::PackSlot,
    player::WORK,
    tables::{BARE_HANDS, Flight, Ring, Species, Weapon, strength_modifier},
    turn::Turn,
};

/// With less food than this the player's aim suffers.
const UNSTEADY_BELOW: i32 = 800;

/// What a weapon or spell brings to an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Attack {
    pub dice: Dice,
    pub to_hit: i32,
    pub to_damage: i32,
}

impl Attack {
    pub const fn plain(dice: Dice) -> Self {
        Self { dice, to_hit: 0, to_damage: 0 }
    }
}

impl RogueGame {
    fn wielded(&self) -> Option<(Weapon, i32)> {
        match self.pack[self.pack.in_use(Use::Wielded)?] {
            Item { kind: ItemKind::Weapon(weapon), plus, .. } => Some((weapon, plus)),
            _ => None,
        }
    }

    pub(super) fn melee_attack(&self) -> Attack {
        self.wielded().map_or(Attack::plain(BARE_HANDS), |(weapon, plus)| Attack {
            dice: weapon.row().melee,
            to_hit: plus,
            to_damage: plus,
        })
    }

    pub(super) fn thrown_attack(&self, missile: Weapon, plus: i32) -> Attack {
        let launcher = self.wielded().map(|(weapon, _)| weapon);
        let (to_hit, to_damage) = match missile.row().flight {
            Flight::Good => (plus, plus),
            Flight::ShotBy(needed) if launcher == Some(needed) => (2, plus),
            Flight::ShotBy(_) | Flight::Poor => (-1, plus - 1),
        };
        Attack { dice: missile.row().thrown, to_hit, to_damage }
    }

    /// The damage done, or `None` for a miss.
    pub(super) fn roll_attack(&mut self, attack: Attack, target: Species) -> Option<i32> {
        let strength = strength_modifier(self.strength());
        let to_hit = self.player.level
            + target.row().armour_class
            + strength
            + self.pack.ring_bonus(Ring::Dexterity)
            + attack.to_hit
            - i32::from(self.player.food < UNSTEADY_BELOW);
        let to_damage = attack.to_damage + strength + self.pack.ring_bonus(Ring::IncreaseDamage);
        let hit = self.random.d20_test(to_hit, self.difficulty().player_hits_on);
        hit.then(|| (self.random.roll(attack.dice) + to_damage).max(0))
    }

    /// The cells that something sent this way crosses, and the monster that stops it.
    pub(super) fn flight(&self, direction: Direction) -> (Vec<MapPoint>, Option<usize>) {
        let mut path = self.level.line(self.player.at, direction);
        if let Some(steps) = path.iter().position(|&at| self.level.monster_at(at).is_some()) {
            path.truncate(steps + 1);
        }
        let target = path.last().and_then(|&at| self.level.monster_at(at));
        (path, target)
    }

    fn leave_remains(&mut self, species: Species, at: MapPoint) {
        let on_plain_floor = self.level.tiles.get(at) == Terrain::Floor && self.level.is_bare(at);
        match species {
            Species::Leprechaun => {
                self.hoard_due = true;
                let room = self.level.room_at(at);
                let mut piles = self.level.loot.iter().filter(|loot| loot.what == Loot::Gold);
                if on_plain_floor && !piles.any(|pile| self.level.room_at(pile.at) == room) {
                    self.level.lay(at, Loot::Gold);
                }
            }
            Species::Nymph if on_plain_floor => {
                let item = Item::of_a_nymph(&mut self.random);
                let loot = self.new_find(item);
                self.level.lay(at, loot);
            }
            _ => {}
        }
    }
}

impl Turn<'_> {
    /// A blow with whatever is in hand.
    pub fn attack(&mut self, monster: usize) -> TurnResult {
        let species = self.provoke(monster)?;
        let name = species.row().name;
        let Some(mut damage) = self.game.roll_attack(self.game.melee_attack(), species) else {
            return self.say(format!("The {name} dodges"));
        };
        let RogueGame { player, random, level, .. } = &mut *self.game;
        if std::mem::take(&mut player.green_hands) {
            damage = 2 * damage + random.between(5..=9);
        }
        let confuses = species != Species::Fungus && std::mem::take(&mut player.red_hands);
        level.monsters[monster].confused |= confuses;
        let reels = if confuses { ", and it reels" } else { "" };
        self.wound(monster, damage, format!("You strike the {name}{reels}"))
    }

    /// An attack from afar with the thing named. True if it hit.
    pub fn shoot(&mut self, monster: usize, attack: Attack, missile: &str) -> TurnResult<bool> {
        let species = self.provoke(monster)?;
        let name = species.row().name;
        let damage = self.game.roll_attack(attack, species);
        match damage {
            Some(damage) => {
                self.wound(monster, damage, format!("Your {missile} strikes the {name}"))
            }
            None => self.say(format!("The {name} dodges your {missile}")),
        }?;
        Ok(damage.is_some())
    }

    /// Any attack wakes its target, and shows a mimic for what it is.
    pub fn provoke(&mut self, monster: usize) -> TurnResult<Species> {
        self.disturbed = true;
        let monster = &mut self.game.level.monsters[monster];
        let (species, was_disguised) = (monster.species, monster.disguise.is_some());
        monster.wake();
        if was_disguised {
            self.say("It has teeth: a mimic!")?;
        }
        Ok(species)
    }

    fn wound(&mut self, monster: usize, damage: i32, if_it_lives: String) -> TurnResult {
        self.game.level.monsters[monster].hit_points -= damage;
        if self.game.level.monsters[monster].hit_points < 0 {
            self.slay(monster)
        } else {
            self.say(if_it_lives)
        }
    }

    pub fn slay(&mut self, monster: usize) -> TurnResult {
        let monster = self.game.level.monsters.remove(monster);
        self.game.release_from(monster.species);
        self.game.leave_remains(monster.species, monster.at);
        self.game.remember_view();
        self.say(format!("You slay the {}", monster.species.row().name))?;
        self.gain_points(monster.species.row().experience)
    }

    pub fn throw(&mut self, slot: PackSlot, direction: Direction) -> TurnResult {
        let Item { kind: ItemKind::Weapon(weapon), in_use: None, plus, .. } = self.game.pack[slot]
        else {
            return self.refuse("You cannot throw the weapon that you are wielding");
        };
        let missile = self.game.pack.take_one(slot);
        let (path, target) = self.game.flight(direction);
        for &at in &path {
            self.interaction.flash(self.game, &[(at, b')')])?;
        }
        let attack = self.game.thrown_attack(weapon, plus);
        let hit = match target {
            Some(monster) => self.shoot(monster, attack, weapon.row().name)?,
            None => false,
        };
        if !hit {
            self.land(missile, path.last().copied().unwrap_or(self.game.player.at));
        }
        self.exert(WORK)
    }

    fn land(&mut self, missile: Item, stop: MapPoint) {
        let game = &mut *self.game;
        let has_room = |game: &RogueGame, at| game.level.is_bare(at) && at != game.player.at;
        let near = game.random_spot_among(stop.neighbours(), has_room);
        if let Some(at) = near.or_else(|| game.random_spot(has_room)) {
            game.level.lay(at, Loot::Item(missile));
        }
    }
}
