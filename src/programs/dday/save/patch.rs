//! Changing a player's values, along with whatever must change for the game to play.

use super::{
    Field, Kind, MOST, Player, Save,
    layout::{Word, object, word_at},
};
use std::collections::BTreeMap;

/// The bits of the cheat word that [`Field::ThruWalls`] stands for.
const WALL_BITS: i32 = 0b11;
/// The flag that makes a body hard to see.
const SHADOW: i32 = 0x40000;
/// The most armor that the green kind gives.
const GREEN_ARMOR: i32 = 100;
/// Maps beyond this exist only in Doom II.
const LAST_MAP_OF_AN_EPISODE: u8 = 9;

/// Replacements for a weapon that is taken away, best first, each with what it fires. Weapons that
/// some editions have no pictures for come last.
const SPARES: [(Field, Option<Field>); 9] = [
    (Field::Chaingun, Some(Field::Bullets)),
    (Field::Shotgun, Some(Field::Shells)),
    (Field::Pistol, Some(Field::Bullets)),
    (Field::Chainsaw, None),
    (Field::Fist, None),
    (Field::RocketLauncher, Some(Field::Rockets)),
    (Field::PlasmaRifle, Some(Field::Cells)),
    (Field::Bfg, Some(Field::Cells)),
    (Field::SuperShotgun, Some(Field::Shells)),
];

/// New values for some of a player's fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Patch(BTreeMap<Field, i32>);

impl Patch {
    /// Sets a field, within its limits.
    pub fn set(&mut self, field: Field, value: i32) {
        self.0.insert(field, field.limit(value));
    }

    pub fn get(&self, field: Field) -> Option<i32> {
        self.0.get(&field).copied()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn fields(&self) -> impl Iterator<Item = Field> {
        self.0.keys().copied()
    }

    /// Raises every number to its limit and gives every item.
    pub fn maximise(&mut self, save: &Save) {
        // The first DOOM crashes when the super shotgun is raised.
        let is_doom_2 = save.header.map > LAST_MAP_OF_AN_EPISODE;
        for field in save.fields().filter(|&field| field != Field::SuperShotgun || is_doom_2) {
            if matches!(field.kind(), Kind::Number | Kind::Flag) {
                self.set(field, MOST);
            }
        }
    }

    /// These values, and `player`'s own for every other field.
    pub fn completed(&self, save: &Save, player: Player) -> Self {
        let own = |field| match field {
            Field::Health => save.get(player, field).max(1),
            _ => save.get(player, field),
        };
        Self(save.fields().map(|field| (field, self.get(field).unwrap_or(own(field)))).collect())
    }
}

/// What became of the health in a patch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HealthPatch {
    NotAsked,
    Done,
    /// Health alone would not bring the player back.
    Dead,
}

impl HealthPatch {
    pub fn message(self, player: u8) -> Option<String> {
        match self {
            Self::NotAsked => None,
            Self::Done => Some(format!("Successful Health patch {player}")),
            Self::Dead => Some(format!("Health not patched: player {player} is dead")),
        }
    }
}

impl Save {
    /// Whether this version of DOOM knows the field.
    pub fn has(&self, field: Field) -> bool {
        !matches!(field.word(), Word::Weapon(index) if index >= self.layout.weapons)
    }

    pub fn fields(&self) -> impl Iterator<Item = Field> {
        Field::all().filter(|&field| self.has(field))
    }

    pub fn get(&self, player: Player, field: Field) -> i32 {
        let stored = if self.has(field) { self.word(player, field.word()) } else { 0 };
        match field.kind() {
            Kind::Number | Kind::Timer => stored,
            Kind::Flag => (stored != 0).into(),
            Kind::Walls => stored & WALL_BITS,
        }
    }

    /// Changes the patch's fields for one of this save's own [`players`](Self::players).
    pub fn apply(&mut self, player: Player, patch: &Patch) -> HealthPatch {
        let mut health = HealthPatch::NotAsked;
        for (&field, &value) in &patch.0 {
            match field {
                Field::Health if self.is_dead(player) => health = HealthPatch::Dead,
                Field::Health => {
                    // The record's is only for the status bar. It is the body that dies.
                    self.set_word(player, Word::Health, value);
                    self.put(player.body + object::HEALTH, value);
                    health = HealthPatch::Done;
                }
                _ if self.has(field) => self.set(player, field, value),
                _ => {}
            }
        }
        self.replace_removed_weapon(player, patch);
        health
    }

    fn set(&mut self, player: Player, field: Field, value: i32) {
        if self.get(player, field) != value {
            let other_bits = match field.kind() {
                Kind::Walls => self.word(player, Word::Cheats) & !WALL_BITS,
                _ => 0,
            };
            self.set_word(player, field.word(), value | other_bits);
        }
        match field {
            // Points absorb nothing without a class.
            Field::Armor if value > 0 && self.word(player, Word::ArmorClass) == 0 => {
                self.set_word(player, Word::ArmorClass, if value > GREEN_ARMOR { 2 } else { 1 });
            }
            // The timer only blurs the weapon. Monsters look at the body.
            Field::Invisible => {
                let at = player.body + object::FLAGS;
                let flags = word_at(&self.bytes, at);
                self.put(at, if value == 0 { flags & !SHADOW } else { flags | SHADOW });
            }
            _ => {}
        }
    }

    /// Has the engine change weapons, if the one that the player holds or reaches for is gone.
    fn replace_removed_weapon(&mut self, player: Player, patch: &Patch) {
        let weapon = |word| {
            let index = usize::try_from(self.word(player, word)).ok()?;
            self.fields().find(|field| field.word() == Word::Weapon(index))
        };
        let held = weapon(Word::WeaponInHand);
        let wanted = weapon(Word::NextWeapon).or(held);
        if wanted.is_none_or(|wanted| patch.get(wanted) != Some(0)) {
            return;
        }
        let has = |field| self.get(player, field) > 0;
        let mut owned = SPARES.into_iter().filter(|&(spare, _)| has(spare));
        let best = owned.clone().find(|(_, ammo)| ammo.is_none_or(has)).or(owned.next());
        let spare = held.filter(|&held| has(held)).or(best.map(|(spare, _)| spare));
        // Like the engine, fall back on the fist whether it is owned or not.
        if let Word::Weapon(index) = spare.unwrap_or(Field::Fist).word() {
            self.set_word(player, Word::NextWeapon, index as i32);
        }
    }

    fn set_word(&mut self, player: Player, word: Word, value: i32) {
        self.put(player.record + self.layout.offset(word), value);
    }

    fn put(&mut self, at: usize, value: i32) {
        self.bytes[at..at + 4].copy_from_slice(&value.to_le_bytes());
    }
}
