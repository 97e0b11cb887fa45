//! Getting about: steps, pick-ups, searching and traps.

use super::{
    RogueGame, TurnResult,
    dice::{Rolls, d},
    grid::{Direction, MapPoint},
    level::{Loot, Terrain},
    player::WORK,
    tables::{Ring, Trap, beartrap_escapes},
    turn::{Cost, Turn},
    with_article,
};

/// The chance in 100 of finding each hidden neighbour, without and with a ring of searching.
const WHEN_SEARCHING: (i32, i32) = (21, 100);
const IN_PASSING: (i32, i32) = (1, 76);

impl RogueGame {
    /// Whether a run ends here.
    pub(super) fn is_worth_stopping(&self) -> bool {
        let (level, here) = (&self.level, self.player.at);
        let near = |at: MapPoint| at.distance(here) <= 1;
        let beside = |tile| {
            here.orthogonal_neighbours().iter().filter(|&&at| level.tiles.get(at) == tile).count()
        };
        let tile = level.tiles.get(here);
        matches!(tile, Terrain::Door | Terrain::Stairs)
            || beside(Terrain::Door) > 0
            || (tile == Terrain::Corridor && beside(Terrain::Corridor) >= 3)
            || here.neighbours().iter().any(|&at| level.tiles.get(at) == Terrain::Stairs)
            || level.monsters.iter().any(|monster| near(monster.at))
            || level.loot.iter().any(|loot| near(loot.at))
            || level.traps.iter().any(|trap| trap.seen && near(trap.at))
    }

    fn count_pile(&mut self) -> u64 {
        if std::mem::take(&mut self.hoard_due) {
            return self.random.between(200..=519) as u64;
        }
        let richness = self.random.one_of(&[1, self.depth.min(3)]);
        20 + self.random.between(0..=64 * richness - 1) as u64
    }
}

impl Turn<'_> {
    pub fn walk(&mut self, intended: Direction) -> TurnResult<Cost> {
        let game = &mut *self.game;
        let astray = game.player.confused.is_running()
            || (game.pack.wears(Ring::Hiccups) && game.random.chance(1, 8));
        let direction = if astray { game.random.one_of(&Direction::ALL) } else { intended };
        let to = game.player.at.step(direction);
        if !game.level.angle_allows(game.player.at, direction) {
            return Ok(Cost::Free);
        }
        if let Some(monster) = game.level.monster_at(to) {
            self.attack(monster)?;
        } else if !game.level.tiles.get(to).is_open() {
            return Ok(Cost::Free);
        } else if self.pulls_free()? {
            self.step_to(to)?;
        }
        self.exert(WORK)?;
        self.game.wake_nearby_sleepers();
        Ok(Cost::Turn)
    }

    fn pulls_free(&mut self) -> TurnResult<bool> {
        if self.game.player.held {
            self.refuse("The violet fungus will not let go")?;
            return Ok(false);
        }
        if self.game.player.in_beartrap {
            if !self.game.random.chance(beartrap_escapes(self.game.strength()), 11) {
                self.refuse("The beartrap holds fast")?;
                return Ok(false);
            }
            self.game.player.in_beartrap = false;
        }
        Ok(true)
    }

    fn step_to(&mut self, to: MapPoint) -> TurnResult {
        self.game.player.at = to;
        self.game.remember_view();
        if let Some(index) = self.game.level.loot_at(to) {
            let loot = self.game.level.loot.remove(index);
            self.pick_up(loot.what)?;
        }
        match self.game.level.trap_at(to) {
            Some(index) => self.spring(index),
            None => self.notice_hidden_things(IN_PASSING),
        }
    }

    fn pick_up(&mut self, loot: Loot) -> TurnResult {
        let game = &mut *self.game;
        let name = match loot {
            Loot::Gold => {
                let pieces = game.count_pile();
                game.player.gold += pieces;
                format!("{pieces} gold")
            }
            Loot::Ration => {
                game.pack.rations += 1;
                "a ration of food".into()
            }
            Loot::Amulet => {
                game.pack.amulet = true;
                "the Amulet of Funidoog!".into()
            }
            Loot::Item(item) => {
                let slot = game.pack.add(item);
                format!("{} ({})", game.lore.describe(&item), game.pack.label(slot))
            }
        };
        self.disturbed = true;
        self.say(format!("You take {name}"))
    }

    pub fn search(&mut self) -> TurnResult {
        self.notice_hidden_things(WHEN_SEARCHING)?;
        self.exert(WORK)?;
        self.game.wake_nearby_sleepers();
        Ok(())
    }

    fn notice_hidden_things(&mut self, (unaided, with_ring): (i32, i32)) -> TurnResult {
        let chance = if self.game.pack.wears(Ring::Searching) { with_ring } else { unaided };
        for at in self.game.player.at.neighbours() {
            let RogueGame { level, random, .. } = &mut *self.game;
            if level.tiles.get(at).is_secret_door() && random.percent(chance) {
                level.tiles.set(at, Terrain::Door);
                level.mapped.set(at, true);
            }
            let hidden = level.traps.iter_mut().find(|trap| trap.at == at && !trap.seen);
            if let Some(trap) = hidden.filter(|_| random.percent(chance)) {
                trap.seen = true;
                let name = with_article(trap.what.row().name);
                self.disturbed = true;
                self.say(format!("You spot {name}"))?;
            }
        }
        Ok(())
    }

    fn spring(&mut self, index: usize) -> TurnResult {
        self.game.level.traps[index].seen = true;
        self.disturbed = true;
        let trap = self.game.level.traps[index].what;
        match trap {
            Trap::Arrow | Trap::Dart => {
                let (message, dice) = match trap {
                    Trap::Arrow => ("A hidden bow twangs, and its arrow finds you", d(1, 6)),
                    _ => ("A dart springs from the floor and stings you", d(1, 4)),
                };
                self.say(message)?;
                let damage = self.game.random.roll(dice);
                self.hurt(damage, trap.row().name)
            }
            Trap::Bear => {
                self.game.player.in_beartrap = true;
                self.say("A beartrap snaps shut on your ankle")
            }
            Trap::Door => {
                self.say("A trapdoor swings open under you")?;
                self.change_level(self.game.depth + 1)
            }
            Trap::SleepingGas => {
                self.helpless = self.game.random.between(4..=7);
                self.say("Gas hisses from a crack, and you doze off")
            }
            Trap::Teleport => {
                self.game.teleport_player();
                Ok(())
            }
        }
    }
}
