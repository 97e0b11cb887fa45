//! The five layouts that DOOM's saves have had, and where each keeps a player's values.

/// The sizes that changed from release to release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SaveLayout {
    /// Where the skill byte is: after the title, and the version text if there is one.
    pub skill_at: usize,
    /// The length of the last input, which shifts everything after it in a player's record.
    input: usize,
    pub weapons: usize,
    pub object_length: usize,
    /// Whether records start on a multiple of four.
    padded: bool,
}

impl SaveLayout {
    /// The layout that goes with a version number. DOOM 1.0 wrote none.
    pub fn of(version: Option<u16>) -> Option<Self> {
        let (skill_at, input, weapons, object_length, padded) = match version {
            None => (24, 28, 8, 136, false),
            Some(101) => (40, 18, 8, 140, false),
            Some(102..=104) => (40, 8, 8, 150, false),
            Some(105) => (40, 8, 9, 154, false),
            Some(106..=109) => (40, 8, 9, 154, true),
            Some(_) => return None,
        };
        Some(Self { skill_at, input, weapons, object_length, padded })
    }

    /// Where a record starts that may start at `at`.
    pub fn align(self, at: usize) -> usize {
        if self.padded { at.next_multiple_of(4) } else { at }
    }

    pub fn player_length(self) -> usize {
        236 + self.input + 4 * self.weapons
    }

    /// Where a word is, from the start of a player's record.
    pub fn offset(self, word: Word) -> usize {
        let health = 24 + self.input;
        let ammo = health + 88 + 4 * self.weapons;
        match word {
            Word::State => 4,
            Word::Health => health,
            Word::Armor => health + 4,
            Word::ArmorClass => health + 8,
            Word::Power(index) => health + 12 + 4 * index,
            Word::Key(index) => health + 36 + 4 * index,
            Word::Backpack => health + 60,
            Word::Frags(victim) => health + 64 + 4 * victim,
            Word::WeaponInHand => health + 80,
            Word::NextWeapon => health + 84,
            Word::Weapon(index) => health + 88 + 4 * index,
            Word::Ammo(index) => ammo + 4 * index,
            Word::MaxAmmo(index) => ammo + 16 + 4 * index,
            Word::Cheats => ammo + 40,
            Word::Kills => ammo + 48,
            Word::Items => ammo + 52,
            Word::Secrets => ammo + 56,
        }
    }
}

/// A 32-bit value in a player's record. Indices are the engine's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    State,
    Health,
    Armor,
    ArmorClass,
    Power(usize),
    Key(usize),
    Backpack,
    Frags(usize),
    WeaponInHand,
    NextWeapon,
    Weapon(usize),
    Ammo(usize),
    MaxAmmo(usize),
    Cheats,
    Kills,
    Items,
    Secrets,
}

/// Where a map object keeps its values, in every layout.
pub(super) mod object {
    pub const ROUTINE: usize = 8;
    pub const SPRITE: usize = 36;
    pub const RADIUS: usize = 64;
    pub const HEIGHT: usize = 68;
    pub const TYPE: usize = 88;
    pub const STATE: usize = 100;
    pub const FLAGS: usize = 104;
    pub const HEALTH: usize = 108;
    pub const OWNER: usize = 132;
}

/// The little-endian word at `at`, which the caller knows to be inside `bytes`.
pub(super) fn word_at(bytes: &[u8], at: usize) -> i32 {
    i32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]])
}
