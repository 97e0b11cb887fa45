//! The player's body: health, strength, experience, hunger and passing effects.

use super::{
    Fate, RogueGame, Stop, TurnResult,
    dice::{Rolls, d},
    grid::MapPoint,
    item::{ItemKind, Use},
    tables::{PERCENTILES, Ring, STRENGTH, UNARMOURED},
    turn::Turn,
};
use crate::Random;
use serde::{Deserialize, Serialize};

/// The points for the next level would no longer fit in 64 bits.
pub(super) const HIGHEST_LEVEL: i32 = 60;
/// A thousand rations' worth, so that the counter cannot wrap.
pub(super) const FULLEST: i32 = 8_192_000;
/// The healing that makes one hit point.
pub(super) const HEALING_A_POINT: i32 = 100;

/// Counts commands down. The command that starts it is not counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Timer {
    pub left: u16,
    #[serde(skip)]
    just_started: bool,
}

impl Timer {
    pub fn is_running(self) -> bool {
        self.left > 0
    }

    pub fn start(&mut self, commands: u16) {
        *self = Self { left: commands, just_started: true };
    }

    pub fn extend(&mut self, commands: i32) {
        self.just_started |= !self.is_running();
        self.left = self.left.saturating_add(commands as u16);
    }

    /// Counts one turn down, and returns whether the time has just run out.
    pub fn tick(&mut self) -> bool {
        if std::mem::take(&mut self.just_started) || self.left == 0 {
            return false;
        }
        self.left -= 1;
        self.left == 0
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RoguePlayer {
    pub at: MapPoint,
    pub gold: u64,
    pub hit_points: i32,
    pub most_hit_points: i32,
    pub level: i32,
    pub points: u64,
    /// The strength without any rings' effect. So is `best_strength`.
    pub(super) strength: i32,
    pub(super) best_strength: i32,
    pub(super) food: i32,
    pub(super) healing: i32,
    pub(super) confused: Timer,
    pub(super) hasted: Timer,
    pub(super) seeing_invisible: Timer,
    pub(super) curses_loosened: Timer,
    /// Held by a violet fungus.
    pub(super) held: bool,
    pub(super) in_beartrap: bool,
    /// The next blow does extra damage.
    pub(super) green_hands: bool,
    /// The next blow confuses.
    pub(super) red_hands: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hunger {
    Hungry,
    Weak,
    Fainting,
}

impl Hunger {
    pub fn label(self) -> &'static str {
        match self {
            Self::Hungry => "Hungry",
            Self::Weak => "Weak",
            Self::Fainting => "Fainting",
        }
    }
}

/// What an action costs in food and gives in healing.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    food: i32,
    healing: i32,
}

/// The effort of a step, attack, throw or search.
pub(super) const WORK: Effort = Effort { food: 4, healing: 6 };
pub(super) const REST: Effort = Effort { food: 2, healing: 10 };

impl RoguePlayer {
    pub(super) fn new(random: &mut Random) -> Self {
        Self {
            hit_points: 12,
            most_hit_points: 12,
            level: 1,
            strength: 16,
            best_strength: 16,
            food: random.between(5120..=5375),
            ..Self::default()
        }
    }

    /// The points to exceed for the next level.
    pub(super) fn threshold(&self) -> u64 {
        10 << (self.level - 1)
    }

    pub fn hunger(&self) -> Option<Hunger> {
        match self.food {
            ..=0 => Some(Hunger::Fainting),
            1..=400 => Some(Hunger::Weak),
            401..=1600 => Some(Hunger::Hungry),
            1601.. => None,
        }
    }

    pub(super) fn feed(&mut self, amount: i32) {
        self.food = (self.food + amount).min(FULLEST);
    }

    pub(super) fn heal(&mut self, points: i32) {
        self.hit_points = (self.hit_points + points).min(self.most_hit_points);
    }

    pub(super) fn toughen(&mut self, points: i32) {
        self.hit_points += points;
        self.most_hit_points += points;
    }
}

impl RogueGame {
    pub(super) fn strength(&self) -> i32 {
        let strength = self.player.strength + self.pack.ring_bonus(Ring::Strength);
        strength.clamp(*STRENGTH.start(), *STRENGTH.end())
    }

    /// `16`, or `18/50`.
    pub fn strength_as_shown(&self) -> String {
        match usize::try_from(self.strength() - 18) {
            Ok(above) => format!("18/{}", PERCENTILES[above]),
            Err(_) => self.strength().to_string(),
        }
    }

    /// Takes strength away, unless a ring sustains it.
    pub(super) fn weaken(&mut self, by: i32) -> bool {
        let sustained = self.pack.wears(Ring::SustainStrength);
        if !sustained {
            self.player.strength -= by.min(self.strength() - STRENGTH.start());
        }
        !sustained
    }

    pub(super) fn armour_class(&self) -> i32 {
        let suit = self.pack.in_use(Use::Worn).map(|slot| self.pack[slot]);
        let class = match suit.map(|suit| (suit.kind, suit.plus)) {
            Some((ItemKind::Armour(armour), plus)) => armour.row().class - plus,
            _ => UNARMOURED,
        };
        class - self.pack.ring_bonus(Ring::Protection)
    }

    pub fn armour_class_as_shown(&self) -> i32 {
        self.armour_class().min(UNARMOURED)
    }

    pub(super) fn saves(&mut self, target: i32) -> bool {
        self.random.d20_test(self.player.level / 2 + self.difficulty().saving_bonus, target)
    }
}

impl Turn<'_> {
    pub fn exert(&mut self, effort: Effort) -> TurnResult {
        let RogueGame { player, pack, .. } = &mut *self.game;
        player.healing += effort.healing * if pack.wears(Ring::Regeneration) { 2 } else { 1 };
        if player.healing >= HEALING_A_POINT {
            player.healing -= HEALING_A_POINT;
            player.heal(1);
        }
        let before = player.hunger();
        let cost = effort.food / if pack.wears(Ring::SlowDigestion) { 2 } else { 1 };
        player.food = (player.food - cost).max(0);
        match player.hunger().filter(|&now| Some(now) != before) {
            Some(Hunger::Hungry) => self.say("Your stomach growls"),
            Some(Hunger::Weak) => self.say("Hunger saps your limbs"),
            _ => Ok(()),
        }
    }

    pub fn eat(&mut self) -> TurnResult {
        if self.game.pack.rations == 0 {
            return self.refuse("There is no food in your pack");
        }
        self.game.pack.rations -= 1;
        let (amount, verdict) = self.game.random.one_of(&[
            (8192, "A tasty ration, down to the last crumb"),
            (6144, "The ration is foul, but it stays down"),
        ]);
        self.game.player.feed(amount);
        self.say(verdict)
    }

    pub fn gain_points(&mut self, points: u64) -> TurnResult {
        let RogueGame { player, random, .. } = &mut *self.game;
        let before = player.level;
        player.points = player.points.saturating_add(points);
        while player.points > player.threshold() && player.level < HIGHEST_LEVEL {
            player.level += 1;
            player.toughen(random.roll(d(1, 12)));
        }
        let level = player.level;
        if level > before {
            self.say(format!("You rise to experience level {level}"))?;
        }
        Ok(())
    }

    pub fn hurt(&mut self, damage: i32, killer: &str) -> TurnResult {
        let player = &mut self.game.player;
        player.hit_points = (player.hit_points - damage).max(0);
        self.disturbed = true;
        if player.hit_points == 0 { Err(Stop::Ended(Fate::killed_by(killer))) } else { Ok(()) }
    }
}
