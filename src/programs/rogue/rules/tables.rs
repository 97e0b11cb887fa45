//! The game's figures. Saves name each kind by its variant, so the variants keep their names.

use super::dice::{Dice, d};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// An enum with a row of figures for each variant: `ALL` lists the variants, `row` looks one up.
macro_rules! table {
    (
        $(#[$about:meta])*
        $name:ident, $row:ident { $($(#[$column_about:meta])* $column:ident: $type:ty),+ $(,)? }
        $($variant:ident $figures:tt)+
    ) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub(crate) enum $name { $($variant),+ }

        pub(crate) struct $row { $($(#[$column_about])* pub $column: $type),+ }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn row(self) -> &'static $row {
                const fn row(($($column),+): ($($type),+)) -> $row {
                    $row { $($column),+ }
                }
                static ROWS: &[$row] = &[$(row($figures)),+];
                &ROWS[self as usize]
            }
        }
    };
}

type Name = &'static str;

/// The upper bound of an open-ended range of depths.
const ON: i32 = i32::MAX;

table! {
    /// In the order of their letters, A to Z.
    Species, SpeciesRow {
        name: Name,
        hit_dice: i32,
        extra_hit_points: i32,
        armour_class: i32,
        attacks: &'static [Dice],
        experience: u64,
        depths: RangeInclusive<i32>,
    }
    //           name                 HD   +  AC  attacks                        Exp  depth
    Ant         ("giant ant",          2,  0,  3, &[d(1, 6)],                     10,  4..=10)
    Bat         ("bat",                1,  0,  8, &[d(1, 2)],                      1,  1..=6)
    Centaur     ("centaur",            4,  0,  4, &[d(1, 6), d(1, 6)],            50,  7..=13)
    Dragon      ("dragon",            10, 20, -1, &[d(3, 8), d(1, 6), d(1, 6)], 1000, 23..=ON)
    Eye         ("floating eye",       1,  0,  3, &[d(1, 2), d(1, 2)],             6,  3..=9)
    Fungus      ("violet fungus",      5,  0,  7, &[d(1, 8)],                     60, 10..=19)
    Giant       ("giant",              8,  2,  4, &[d(2, 8)],                    150, 14..=ON)
    Hobgoblin   ("hobgoblin",          2,  0,  4, &[d(1, 8)],                      7,  5..=11)
    Stalker     ("invisible stalker",  8,  0,  3, &[d(4, 4)],                    250, 16..=ON)
    Jackal      ("jackal",             1,  0,  7, &[d(1, 3)],                      2,  1..=5)
    Kobold      ("kobold",             1,  0,  7, &[d(1, 4)],                      3,  1..=6)
    Leprechaun  ("leprechaun",         3,  0,  4, &[],                            25,  8..=14)
    Mimic       ("mimic",              8,  0,  5, &[d(3, 4)],                    200, 13..=22)
    Nymph       ("nymph",              4,  0,  3, &[],                            50, 10..=18)
    Orc         ("orc",                1,  1,  6, &[d(1, 8)],                      4,  3..=9)
    PurpleWorm  ("purple worm",       15,  0,  6, &[d(2, 10), d(2, 4)],         1000, 23..=ON)
    Quasit      ("quasit",             3,  0,  2, &[d(1, 2), d(1, 2), d(1, 4)],   40,  6..=12)
    RustMonster ("rust monster",       5,  0,  2, &[],                            50,  8..=14)
    Skeleton    ("skeleton",           1,  0,  6, &[d(1, 6)],                      4,  1..=8)
    Troll       ("troll",              6,  6,  4, &[d(1, 8), d(1, 8), d(2, 6)],  350, 17..=ON)
    UmberHulk   ("umber hulk",         8,  8,  2, &[d(3, 4), d(3, 4), d(2, 5)],  500, 22..=ON)
    Vampire     ("vampire",            8,  3,  1, &[d(1, 8)],                    500, 20..=ON)
    Wraith      ("wraith",             5,  3,  4, &[d(1, 8)],                    200, 14..=20)
    Xorn        ("xorn",               7,  7, -2, &[d(1, 3), d(1, 3), d(6, 4)],  700, 22..=ON)
    Yeti        ("yeti",               4,  4,  6, &[d(1, 6), d(1, 6)],            60, 13..=20)
    Zombie      ("zombie",             2,  0,  6, &[d(1, 8)],                      6,  3..=9)
}

impl Species {
    pub fn letter(self) -> u8 {
        b'A' + self as u8
    }

    /// The letter may be upper or lower case.
    pub fn from_letter(letter: char) -> Option<Self> {
        let letter = letter.to_ascii_uppercase();
        Self::ALL.iter().copied().find(|species| char::from(species.letter()) == letter)
    }
}

/// What `--easy` changes.
pub(super) struct Difficulty {
    pub player_hits_on: i32,
    pub monsters_hit_on: i32,
    pub saving_bonus: i32,
    gentler_attacks: &'static [(Species, &'static [Dice])],
}

pub(super) const NORMAL: Difficulty =
    Difficulty { player_hits_on: 18, monsters_hit_on: 20, saving_bonus: 0, gentler_attacks: &[] };

pub(super) const EASY: Difficulty = Difficulty {
    player_hits_on: 16,
    monsters_hit_on: 22,
    saving_bonus: 2,
    gentler_attacks: &[
        (Species::Dragon, &[d(2, 6), d(1, 6), d(1, 6)]),
        (Species::Giant, &[d(2, 6)]),
        (Species::Stalker, &[d(3, 4)]),
        (Species::Mimic, &[d(3, 3)]),
        (Species::PurpleWorm, &[d(2, 7), d(2, 4)]),
        (Species::Troll, &[d(1, 8), d(1, 8)]),
        (Species::UmberHulk, &[d(2, 4), d(2, 4), d(2, 5)]),
        (Species::Xorn, &[d(1, 3), d(1, 3), d(4, 4)]),
    ],
};

impl Difficulty {
    pub fn attacks(&self, species: Species) -> &'static [Dice] {
        let gentler = self.gentler_attacks.iter().find(|(listed, _)| *listed == species);
        gentler.map_or(species.row().attacks, |(_, attacks)| attacks)
    }
}

/// How well a weapon flies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flight {
    Poor,
    Good,
    /// Flies well if this launcher is wielded, and poorly otherwise.
    ShotBy(Weapon),
}

/// How many weapons make one find.
pub(crate) enum Found {
    Singly,
    /// Usually found singly. One time in the given number, the count comes from the range.
    Sometimes(u32, RangeInclusive<i32>),
    Bundled(RangeInclusive<i32>),
}

use {Flight::*, Found::*};

pub(super) const BARE_HANDS: Dice = d(1, 3);

table! {
    /// Six melee weapons, then six missiles.
    Weapon, WeaponRow { name: Name, melee: Dice, thrown: Dice, flight: Flight, found: Found, value: u64 }
    //              name                melee     thrown   flight                    found as             value
    ShortBow       ("short bow",        d(1, 3),  d(1, 3), Poor,                     Singly,              15)
    Crossbow       ("crossbow",         d(1, 3),  d(1, 3), Poor,                     Singly,              20)
    Sling          ("sling",            d(1, 3),  d(1, 3), Poor,                     Singly,              10)
    TwoHandedSword ("two handed sword", d(1, 10), d(1, 3), Poor,                     Singly,              50)
    LongSword      ("long sword",       d(1, 8),  d(1, 3), Poor,                     Singly,              30)
    Mace           ("mace",             d(1, 6),  d(1, 3), Poor,                     Singly,              20)
    Spear          ("spear",            d(1, 3),  d(1, 6), Good,                     Sometimes(4, 1..=4), 10)
    Dagger         ("dagger",           d(1, 3),  d(1, 4), Good,                     Sometimes(2, 3..=6),  4)
    Dart           ("dart",             d(1, 3),  d(1, 3), Good,                     Bundled(8..=12),      2)
    Arrow          ("arrow",            d(1, 3),  d(1, 4), ShotBy(Weapon::ShortBow), Bundled(12..=21),     2)
    CrossbowBolt   ("crossbow bolt",    d(1, 3),  d(1, 5), ShotBy(Weapon::Crossbow), Bundled(12..=21),     3)
    Rock           ("rock",             d(1, 3),  d(1, 4), ShotBy(Weapon::Sling),    Bundled(12..=21),     1)
}

pub(super) const UNARMOURED: i32 = 10;

table! {
    Armour, ArmourRow { name: Name, class: i32, rusts: bool, value: u64 }
    //              name               AC  rusts  value
    Plate          ("plate",           3,  true,  100)
    Splint         ("splint",          4,  true,   80)
    Chain          ("chain",           5,  true,   60)
    Ring           ("ring",            6,  true,   50)
    StuddedLeather ("studded leather", 7,  false,  40)
    Leather        ("leather",         8,  false,  30)
}

/// The plus of a new weapon or suit, and its chances in 24.
pub(super) const PLUSES: [(i32, u32); 5] = [(0, 18), (1, 2), (2, 2), (-1, 1), (-2, 1)];

table! {
    Potion, PotionRow { name: Name, weight: u32, value: u64 }
    //               name           in 45  value
    Poison          ("poison",           4,   1)
    Healing         ("healing",          4,  50)
    ExtraHealing    ("extra healing",    4, 100)
    DetectGold      ("detect gold",      4,  50)
    RestoreStrength ("restore strength", 4,  50)
    ThirstQuenching ("thirst quenching", 4,  50)
    Haste           ("haste",            4,  50)
    Confusion       ("confusion",        4,   1)
    SeeInvisible    ("see invisible",    4,  50)
    DetectMonsters  ("detect monsters",  4,  50)
    ExtraDamage     ("extra damage",     4,  50)
    RaiseLevel      ("raise level",      1, 250)
}

table! {
    Scroll, ScrollRow { name: Name, weight: u32, value: u64 }
    //                name            in 45  value
    MagicMapping     ("magic mapping",     4,  50)
    EnchantArmour    ("enchant armour",    4,  50)
    EnchantWeapon    ("enchant weapon",    4,  50)
    Light            ("light",             4,  50)
    DetectMagic      ("detect magic",      4,  50)
    ConfuseMonster   ("confuse monster",   4,  50)
    RemoveCurse      ("remove curse",      4,  50)
    Identify         ("identify",          4,  50)
    Teleport         ("teleport",          4,  50)
    AggravateMonster ("aggravate monster", 4,   1)
    CreateMonster    ("create monster",    4,   1)
    Genocide         ("genocide",          1, 250)
}

table! {
    Wand, WandRow { name: Name, weight: u32, charges: RangeInclusive<i32>, value: u64, value_a_charge: u64 }
    //            name        in 45  charges  value  a charge
    Wonder       ("wonder",        4, 12..=23, 1000,  50)
    Light        ("light",         4, 12..=23, 1000,  25)
    Lightning    ("lightning",     4,  5..=9,  1000,  50)
    Fire         ("fire",          4,  5..=9,  1000,  50)
    Cold         ("cold",          4,  5..=9,  1000,  50)
    Polymorph    ("polymorph",     4,  5..=9,  1000,  50)
    MagicMissile ("magic missile", 4,  5..=9,  1000,  50)
    SlowMonster  ("slow monster",  4,  5..=9,  1000,  50)
    Nothing      ("nothing",       4,  5..=9,   250,   0)
    TeleportTo   ("teleport to",   4,  5..=9,   500,  10)
    TeleportAway ("teleport away", 4,  5..=9,  1000,  50)
    LifeDrain    ("life drain",    1,  5..=9,  2000, 100)
}

table! {
    Ring, RingRow { name: Name, weight: u32, has_plus: bool, value: u64 }
    //               name           in 45  plus   value
    Protection      ("protection",       4, true,   500)
    Strength        ("strength",         4, true,   500)
    Dexterity       ("dexterity",        4, true,   500)
    IncreaseDamage  ("increase damage",  4, true,   500)
    Searching       ("searching",        4, false, 1000)
    SeeInvisible    ("see invisible",    4, false,  500)
    Adornment       ("adornment",        4, false,    1)
    SlowDigestion   ("slow digestion",   4, false, 1000)
    Stealth         ("stealth",          4, false, 1000)
    SustainStrength ("sustain strength", 4, false, 1000)
    Hiccups         ("hiccups",          4, false,    1)
    Regeneration    ("regeneration",     1, false, 2000)
}

table! {
    Trap, TrapRow { name: Name, weight: u32 }
    Arrow       ("arrow trap",        3)
    Dart        ("dart trap",         3)
    Bear        ("beartrap",          3)
    Door        ("trapdoor",          3)
    SleepingGas ("sleeping gas trap", 1)
    Teleport    ("teleport trap",     3)
}

pub(super) const POTION_COLOURS: [Name; 12] = [
    "clear", "white", "red", "green", "blue", "yellow", "brown", "orange", "purple", "pink",
    "grey", "black",
];

#[rustfmt::skip]
pub(super) const WAND_METALS: [Name; 12] = [
    "steel", "iron", "copper", "zinc", "tin", "gold", "silver", "bronze", "brass", "aluminium",
    "nickel", "lead",
];

#[rustfmt::skip]
pub(super) const RING_STONES: [Name; 12] = [
    "opal", "jade", "diamond", "emerald", "ruby", "topaz", "sapphire", "amethyst", "tiger eye",
    "jet", "pearl", "aquamarine",
];

pub(super) const STRENGTH: RangeInclusive<i32> = 3..=32;

/// What follows `18/` on the status line, for a strength of 18 and up.
pub(super) const PERCENTILES: [u8; 15] =
    [0, 25, 50, 65, 75, 80, 85, 90, 92, 94, 96, 97, 98, 99, 100];

/// Added to the player's rolls to hit and to damage.
pub(super) fn strength_modifier(strength: i32) -> i32 {
    match strength {
        ..=3 => -3,
        4..=5 => -2,
        6..=7 => -1,
        8..=16 => 0,
        17..=20 => 1,
        21..=31 => 2,
        32.. => 3,
    }
}

/// The chances in 11 that one pull opens a beartrap.
pub(super) fn beartrap_escapes(strength: i32) -> u32 {
    match strength {
        ..=11 => 2,
        12..=14 => 3,
        15..=16 => 4,
        17..=18 => 5,
        19.. => 6,
    }
}

pub(super) fn lit_room_percent(depth: i32) -> i32 {
    match depth {
        ..=5 => 110 - 10 * depth,
        6..=14 => 80 - 5 * depth,
        15.. => 5,
    }
}

pub(super) fn secret_door_percent(depth: i32) -> i32 {
    (5 * (depth - 1)).min(50)
}

pub(super) fn amulet_percent(depth: i32) -> i32 {
    10 * (depth - 20) + 1
}
