//! Checks that a game read from a file cannot make the rules panic or overflow.

use super::{
    RogueGame,
    item::{Class, Hand, Item, Use},
    level::{Level, Loot},
    monsters::{DISGUISES, Monster},
    player::{FULLEST, HEALING_A_POINT, HIGHEST_LEVEL, RoguePlayer},
    tables::STRENGTH,
};

/// Far more than play can reach, and far less than would overflow a sum.
const PLENTY: i32 = 1_000_000;
const PLENTY_OF_GOLD_OR_TURNS: u64 = 1 << 48;
/// More things than the map has cells.
const CROWD: usize = 2000;

impl RogueGame {
    pub fn is_valid(&self) -> bool {
        let pack = &self.pack;
        let uses = [Use::Wielded, Use::Worn, Use::OnHand(Hand::Left), Use::OnHand(Hand::Right)];
        let users = |how| pack.items.iter().filter(|item| item.in_use == Some(how)).count();
        (1..=PLENTY).contains(&self.depth)
            && self.turns <= PLENTY_OF_GOLD_OR_TURNS
            && self.player.is_valid()
            && self.lore.is_valid()
            && self.level.is_valid()
            && self.level.tiles.get(self.player.at).is_open()
            && self.level.monster_at(self.player.at).is_none()
            && pack.rations <= PLENTY as u32
            && pack.items.len() <= CROWD
            && pack.items.iter().all(Item::is_valid)
            && uses.into_iter().all(|how| users(how) <= 1)
    }
}

impl RoguePlayer {
    fn is_valid(&self) -> bool {
        // Two rings of strength let poison take the bare figure four below the least.
        let strengths = STRENGTH.start() - 4..=self.best_strength;
        (1..=self.most_hit_points).contains(&self.hit_points)
            && self.most_hit_points <= PLENTY
            && (1..=HIGHEST_LEVEL).contains(&self.level)
            && self.gold <= PLENTY_OF_GOLD_OR_TURNS
            && STRENGTH.contains(&self.best_strength)
            && strengths.contains(&self.strength)
            && (0..=FULLEST).contains(&self.food)
            && (0..HEALING_A_POINT).contains(&self.healing)
    }
}

impl Level {
    fn is_valid(&self) -> bool {
        let stands_alone = |(index, monster): (usize, &Monster)| {
            let tile = self.tiles.get(monster.at);
            (tile.is_open() || tile.is_secret_door()) && self.monster_at(monster.at) == Some(index)
        };
        (1..=9).contains(&self.rooms.len())
            && self.loot.len().max(self.traps.len()).max(self.monsters.len()) <= CROWD
            && self.monsters.iter().all(Monster::is_valid)
            && self.monsters.iter().enumerate().all(stands_alone)
            && self.loot.iter().all(|loot| match loot.what {
                Loot::Item(item) => item.is_valid() && item.in_use.is_none(),
                _ => true,
            })
    }
}

impl Monster {
    fn is_valid(&self) -> bool {
        (0..=self.most_hit_points).contains(&self.hit_points)
            && self.most_hit_points <= PLENTY
            && self.disguise.is_none_or(|symbol| DISGUISES.contains(&symbol))
    }
}

impl Item {
    fn is_valid(&self) -> bool {
        let class = self.kind.class();
        (1..=PLENTY).contains(&self.count)
            && (-PLENTY..=PLENTY).contains(&self.plus)
            && (0..=PLENTY).contains(&self.charges)
            && match self.in_use {
                None => true,
                Some(Use::Wielded) => class == Class::Weapon,
                Some(Use::Worn) => class == Class::Armour,
                Some(Use::OnHand(_)) => class == Class::Ring,
            }
    }
}
