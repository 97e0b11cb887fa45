//! What potions do.

use super::{
    Mark, RogueGame, TurnResult,
    dice::Rolls,
    item::ItemKind,
    level::Loot,
    pack::PackSlot,
    tables::{Potion, STRENGTH},
    turn::Turn,
};

const FRUITS: [&str; 8] =
    ["quince", "gooseberry", "damson", "medlar", "greengage", "mulberry", "lychee", "persimmon"];

impl RogueGame {
    fn heal_by_potion(&mut self) {
        if self.player.hit_points == self.player.most_hit_points {
            self.player.toughen(1);
        } else {
            self.player.heal(self.random.between(0..=9));
        }
    }

    /// A `$` on each piece of loot that is `wanted`.
    pub(super) fn detect_loot(&self, wanted: impl Fn(&Loot) -> bool) -> Vec<Mark> {
        let found = self.level.loot.iter().filter(|loot| wanted(&loot.what));
        found.map(|loot| (loot.at, b'$')).collect()
    }
}

impl Turn<'_> {
    pub fn quaff(&mut self, slot: PackSlot) -> TurnResult {
        let kind = self.game.pack.take_one(slot).kind;
        if let ItemKind::Potion(potion) = kind
            && self.potion_takes_effect(potion)?
        {
            self.game.lore.learn(kind);
        }
        self.offer_to_name(kind)
    }

    /// True if the effect identifies the kind.
    fn potion_takes_effect(&mut self, potion: Potion) -> TurnResult<bool> {
        let game = &mut *self.game;
        let player = &mut game.player;
        let (message, obvious) = match potion {
            Potion::Poison => {
                let loss = game.random.between(1..=3);
                let weakened = game.weaken(loss);
                (
                    if weakened { "Poison! Your muscles wither" } else { "Poison, but it passes" },
                    true,
                )
            }
            Potion::Healing => {
                game.heal_by_potion();
                ("A mild warmth soothes your wounds", true)
            }
            Potion::ExtraHealing => {
                (0..3).for_each(|_| game.heal_by_potion());
                ("A great warmth knits your wounds", true)
            }
            Potion::DetectGold => {
                let piles = game.detect_loot(|loot| *loot == Loot::Gold);
                return self.detect(&piles, "Your palms itch for gold");
            }
            Potion::RestoreStrength => {
                if player.strength == player.best_strength {
                    player.best_strength = (player.best_strength + 1).min(*STRENGTH.end());
                }
                player.strength = player.best_strength;
                ("Vigour floods into your arms", false)
            }
            Potion::ThirstQuenching => {
                player.feed(4096);
                ("It is cool, and surprisingly filling", false)
            }
            Potion::Haste => {
                player.hasted.extend(game.random.between(12..=27));
                ("Everything around you slows to a crawl", true)
            }
            Potion::Confusion => {
                player.confused.extend(game.random.between(8..=15));
                ("The floor tilts, and left becomes right", true)
            }
            Potion::SeeInvisible => {
                player.seeing_invisible.extend(game.random.between(8..=15));
                let fruit = game.random.one_of(&FRUITS);
                self.say(format!("It leaves a hint of {fruit} on your tongue"))?;
                return Ok(false);
            }
            Potion::DetectMonsters => {
                let monsters = game.level.monsters.iter();
                let marks: Vec<_> = monsters.map(|it| (it.at, it.species.letter())).collect();
                return self.detect(&marks, "You hear every heartbeat on this level");
            }
            Potion::ExtraDamage => {
                player.green_hands = true;
                ("A green glow gathers round your fists", false)
            }
            Potion::RaiseLevel => {
                let missing = (player.threshold() + 1).saturating_sub(player.points);
                self.say("Years of practice come to you in one gulp")?;
                self.gain_points(missing)?;
                return Ok(true);
            }
        };
        self.say(message)?;
        Ok(obvious)
    }

    /// Shows what a detection found. False if it found nothing.
    pub fn detect(&mut self, marks: &[Mark], message: &str) -> TurnResult<bool> {
        if marks.is_empty() {
            self.fizzle()?;
        } else {
            self.say(message)?;
            self.interaction.reveal(self.game, marks)?;
        }
        Ok(!marks.is_empty())
    }

    /// The message for a potion or scroll that had no effect.
    pub fn fizzle(&mut self) -> TurnResult {
        self.say("Something almost happens")
    }
}
