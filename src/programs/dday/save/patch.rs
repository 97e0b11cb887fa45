//! Changing a player's values, along with whatever must change for the game to play.

use super::{
    DoomSave, FieldKind, MOST, PlayerField, SavedPlayer,
    layout::{Word, object, word_at},
};
use std::collections::BTreeMap;

/// The bits of the cheat word that [`PlayerField::ThruWalls`] stands for.
const WALL_BITS: i32 = 0b11;
/// The flag that makes a body hard to see.
const SHADOW: i32 = 0x40000;
/// The most armor that the green kind gives.
const GREEN_ARMOR: i32 = 100;

/// Replacements for a weapon that is taken away, best first, each with what it fires. Weapons that
/// some editions have no pictures for come last.
const SPARES: [(PlayerField, Option<PlayerField>); 9] = [
    (PlayerField::Chaingun, Some(PlayerField::Bullets)),
    (PlayerField::Shotgun, Some(PlayerField::Shells)),
    (PlayerField::Pistol, Some(PlayerField::Bullets)),
    (PlayerField::Chainsaw, None),
    (PlayerField::Fist, None),
    (PlayerField::RocketLauncher, Some(PlayerField::Rockets)),
    (PlayerField::PlasmaRifle, Some(PlayerField::Cells)),
    (PlayerField::Bfg, Some(PlayerField::Cells)),
    (PlayerField::SuperShotgun, Some(PlayerField::Shells)),
];

/// New values for some of a player's fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PlayerPatch(BTreeMap<PlayerField, i32>);

impl PlayerPatch {
    /// Sets a field, within its limits.
    pub fn set(&mut self, field: PlayerField, value: i32) {
        self.0.insert(field, field.limit(value));
    }

    pub fn get(&self, field: PlayerField) -> Option<i32> {
        self.0.get(&field).copied()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn fields(&self) -> impl Iterator<Item = PlayerField> {
        self.0.keys().copied()
    }

    /// Raises every number to its limit and gives every item.
    pub fn maximise(&mut self, save: &DoomSave) {
        // The first DOOM crashes when the super shotgun is raised.
        let is_doom_2 = save.has_doom_2_map_number();
        for field in save.fields().filter(|&field| field != PlayerField::SuperShotgun || is_doom_2)
        {
            if matches!(field.kind(), FieldKind::Number | FieldKind::Flag) {
                self.set(field, MOST);
            }
        }
    }

    /// These values, and `player`'s own for every other field.
    pub fn completed(&self, save: &DoomSave, player: SavedPlayer) -> Self {
        let own = |field| match field {
            PlayerField::Health => save.get(player, field).max(1),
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

impl DoomSave {
    /// Whether this version of DOOM knows the field.
    pub fn has(&self, field: PlayerField) -> bool {
        !matches!(field.word(), Word::Weapon(index) if index >= self.layout.weapons)
    }

    pub fn fields(&self) -> impl Iterator<Item = PlayerField> {
        PlayerField::all().filter(|&field| self.has(field))
    }

    pub fn get(&self, player: SavedPlayer, field: PlayerField) -> i32 {
        let stored = if self.has(field) { self.word(player, field.word()) } else { 0 };
        match field.kind() {
            FieldKind::Number | FieldKind::Timer => stored,
            FieldKind::Flag => (stored != 0).into(),
            FieldKind::Walls => stored & WALL_BITS,
        }
    }

    /// Changes the patch's fields for one of this save's own [`players`](Self::players).
    pub fn apply(&mut self, player: SavedPlayer, patch: &PlayerPatch) -> HealthPatch {
        let mut health = HealthPatch::NotAsked;
        for (&field, &value) in &patch.0 {
            match field {
                PlayerField::Health if self.is_dead(player) => health = HealthPatch::Dead,
                PlayerField::Health => {
                    // The record's health is only for the status bar. The body's decides whether the player dies.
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

    fn set(&mut self, player: SavedPlayer, field: PlayerField, value: i32) {
        if self.get(player, field) != value {
            let other_bits = match field.kind() {
                FieldKind::Walls => self.word(player, Word::Cheats) & !WALL_BITS,
                _ => 0,
            };
            self.set_word(player, field.word(), value | other_bits);
        }
        match field {
            // Armor points absorb no damage unless an armor class is set.
            PlayerField::Armor if value > 0 && self.word(player, Word::ArmorClass) == 0 => {
                self.set_word(player, Word::ArmorClass, if value > GREEN_ARMOR { 2 } else { 1 });
            }
            // The timer only blurs the weapon on screen. Monsters test the body's flag.
            PlayerField::Invisible => {
                let at = player.body + object::FLAGS;
                let flags = word_at(&self.bytes, at);
                self.put(at, if value == 0 { flags & !SHADOW } else { flags | SHADOW });
            }
            _ => {}
        }
    }

    /// Has the engine change weapons, if the one that the player holds or reaches for is gone.
    fn replace_removed_weapon(&mut self, player: SavedPlayer, patch: &PlayerPatch) {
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
        if let Word::Weapon(index) = spare.unwrap_or(PlayerField::Fist).word() {
            self.set_word(player, Word::NextWeapon, index as i32);
        }
    }

    fn set_word(&mut self, player: SavedPlayer, word: Word, value: i32) {
        self.put(player.record + self.layout.offset(word), value);
    }

    fn put(&mut self, at: usize, value: i32) {
        self.bytes[at..at + 4].copy_from_slice(&value.to_le_bytes());
    }
}
