//! What wands do, pointed or merely zapped.

use super::{
    Mark, TurnResult,
    dice::{Rolls, d},
    fighting::Attack,
    grid::Direction,
    item::ItemKind,
    monsters::Monster,
    pack::PackSlot,
    tables::Wand,
    turn::Turn,
};

const BOLT_LENGTH: usize = 5;
const NOTHING: &str = "The wand does nothing that you can see";

impl Turn<'_> {
    pub fn zap(&mut self, slot: PackSlot, direction: Option<Direction>) -> TurnResult {
        let item = &mut self.game.pack[slot];
        let ItemKind::Wand(wand) = item.kind else { unreachable!("only wands are offered to zap") };
        if item.charges == 0 {
            return self.refuse(NOTHING);
        }
        item.charges -= 1;
        if direction.is_some() || matches!(wand, Wand::Wonder | Wand::Light | Wand::LifeDrain) {
            self.game.lore.learn(ItemKind::Wand(wand));
        }
        let effect = match wand {
            Wand::Wonder => self.game.random.weighted(Wand::ALL, |it| u32::from(it != wand)),
            _ => wand,
        };
        let killer = format!("wand of {}", wand.row().name);
        match direction {
            Some(direction) => self.point(effect, direction, &killer),
            None => self.wave(effect, &killer),
        }
    }

    fn wave(&mut self, effect: Wand, killer: &str) -> TurnResult {
        match effect {
            Wand::Light => self.light_room(),
            Wand::Lightning | Wand::Fire | Wand::Cold | Wand::MagicMissile => {
                self.say("A harmless tingle runs up your arm")
            }
            Wand::TeleportTo | Wand::TeleportAway => {
                self.game.teleport_player();
                Ok(())
            }
            Wand::LifeDrain => {
                self.say("With no other victim, the wand feeds on you")?;
                let damage = self.game.random.roll(d(1, 8));
                self.hurt(damage, killer)
            }
            Wand::Wonder | Wand::Polymorph | Wand::SlowMonster | Wand::Nothing => self.say(NOTHING),
        }
    }

    fn point(&mut self, effect: Wand, direction: Direction, killer: &str) -> TurnResult {
        let (path, target) = self.game.flight(direction);
        match (effect, target) {
            (Wand::Light, _) => self.light_room(),
            (Wand::Lightning | Wand::Fire | Wand::Cold, _) => self.bolt(effect, direction, killer),
            (Wand::Wonder | Wand::Nothing, _) | (_, None) => self.say(NOTHING),
            (Wand::MagicMissile, Some(target)) => {
                self.shoot(target, Attack::plain(d(2, 6)), "magic missile").map(drop)
            }
            (Wand::LifeDrain, Some(target)) => {
                self.provoke(target)?;
                self.slay(target)
            }
            (Wand::Polymorph, Some(target)) => {
                let game = &mut *self.game;
                let Monster { species: old, at, .. } = game.level.monsters[target];
                let new = game.random_species(|species| species != old);
                game.level.monsters[target] = Monster::new(new, at, true, &mut game.random);
                game.release_from(old);
                self.disturbed = true;
                Ok(())
            }
            (Wand::SlowMonster, Some(target)) => {
                let species = self.provoke(target)?;
                self.game.level.monsters[target].slowed = true;
                self.say(format!("The {} grows sluggish", species.row().name))
            }
            (Wand::TeleportTo, Some(target)) => {
                self.provoke(target)?;
                self.game.level.monsters[target].at = path[0];
                Ok(())
            }
            (Wand::TeleportAway, Some(target)) => {
                let species = self.provoke(target)?;
                let game = &mut *self.game;
                let beyond = game.level.line(game.level.monsters[target].at, direction);
                if let Some(&far_end) = beyond.iter().rfind(|&&at| game.is_unoccupied(at)) {
                    game.level.monsters[target].at = far_end;
                }
                game.release_from(species);
                Ok(())
            }
        }
    }

    fn bolt(&mut self, element: Wand, mut heading: Direction, killer: &str) -> TurnResult {
        let (mut at, stroke) = (self.game.player.at, heading.stroke());
        let mut covered: Vec<Mark> = Vec::new();
        for _ in 0..BOLT_LENGTH {
            // A bolt that hits a wall reverses, and passes through its last cell again.
            if self.game.level.tiles.get(at.step(heading)).is_open() {
                at = at.step(heading);
            } else {
                heading = heading.reversed();
            }
            if !covered.contains(&(at, stroke)) {
                covered.push((at, stroke));
            }
            self.interaction.flash(self.game, &covered)?;
        }
        let name = format!("bolt of {}", element.row().name);
        for (at, _) in covered {
            if let Some(monster) = self.game.level.monster_at(at) {
                self.shoot(monster, Attack::plain(d(4, 6)), &name)?;
            } else if at == self.game.player.at && self.game.saves(15) {
                self.say(format!("You duck under your own {name}"))?;
            } else if at == self.game.player.at {
                self.say(format!("Your own {name} strikes you"))?;
                let damage = self.game.random.roll(d(2, 6));
                self.hurt(damage, killer)?;
            }
        }
        Ok(())
    }
}
