//! The values that can be patched: their names, their limits, and how they are shown.

use super::layout::Word;
use std::{fmt, str::FromStr};

/// The largest number that can be entered.
pub(crate) const MOST: i32 = 65535;
/// The longest timer: 32 minutes.
const MOST_TICS: i32 = 67200;
const TICS_A_MINUTE: f64 = 2100.0;

/// The settings of [`Field::ThruWalls`], by the value of the no-clipping and god mode bits.
pub(crate) const WALLS: [&str; 4] = ["Off", "Thru walls", "Invincible", "Both"];

/// One value of a player, in the order of the editor's columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Field {
    Health,
    Armor,
    Invincible,
    Berserk,
    Invisible,
    RadiationSuit,
    LightAmp,
    ThruWalls,
    Bullets,
    MaxBullets,
    Shells,
    MaxShells,
    Rockets,
    MaxRockets,
    Cells,
    MaxCells,
    Fist,
    Chainsaw,
    Pistol,
    Shotgun,
    Chaingun,
    RocketLauncher,
    PlasmaRifle,
    Bfg,
    SuperShotgun,
    BlueCard,
    YellowCard,
    RedCard,
    BlueSkull,
    YellowSkull,
    RedSkull,
    ComputerMap,
    Backpack,
}

/// What a field's value means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Number,
    /// Tics, shown as minutes.
    Timer,
    /// 0 or 1.
    Flag,
    /// An index into [`WALLS`].
    Walls,
}

/// In the order of [`Field`]. The file has cells before rockets, unlike DOOM's status bar.
const FIELDS: [(Field, &str, Kind, Word); 33] = [
    (Field::Health, "Health", Kind::Number, Word::Health),
    (Field::Armor, "Armor", Kind::Number, Word::Armor),
    (Field::Invincible, "Invincible", Kind::Timer, Word::Power(0)),
    (Field::Berserk, "Berserk", Kind::Timer, Word::Power(1)),
    (Field::Invisible, "Invisible", Kind::Timer, Word::Power(2)),
    (Field::RadiationSuit, "Radiation suit", Kind::Timer, Word::Power(3)),
    (Field::LightAmp, "Light amp", Kind::Timer, Word::Power(5)),
    (Field::ThruWalls, "Thru walls", Kind::Walls, Word::Cheats),
    (Field::Bullets, "Bullets", Kind::Number, Word::Ammo(0)),
    (Field::MaxBullets, "Max # bullets", Kind::Number, Word::MaxAmmo(0)),
    (Field::Shells, "Shells", Kind::Number, Word::Ammo(1)),
    (Field::MaxShells, "Max # shells", Kind::Number, Word::MaxAmmo(1)),
    (Field::Rockets, "Rockets", Kind::Number, Word::Ammo(3)),
    (Field::MaxRockets, "Max # rockets", Kind::Number, Word::MaxAmmo(3)),
    (Field::Cells, "Cells", Kind::Number, Word::Ammo(2)),
    (Field::MaxCells, "Max # cells", Kind::Number, Word::MaxAmmo(2)),
    (Field::Fist, "Fist", Kind::Flag, Word::Weapon(0)),
    (Field::Chainsaw, "Chainsaw", Kind::Flag, Word::Weapon(7)),
    (Field::Pistol, "Pistol", Kind::Flag, Word::Weapon(1)),
    (Field::Shotgun, "Shotgun", Kind::Flag, Word::Weapon(2)),
    (Field::Chaingun, "Chaingun", Kind::Flag, Word::Weapon(3)),
    (Field::RocketLauncher, "Rocket launcher", Kind::Flag, Word::Weapon(4)),
    (Field::PlasmaRifle, "Plasma rifle", Kind::Flag, Word::Weapon(5)),
    (Field::Bfg, "BFG", Kind::Flag, Word::Weapon(6)),
    (Field::SuperShotgun, "Super shotgun", Kind::Flag, Word::Weapon(8)),
    (Field::BlueCard, "Blue card", Kind::Flag, Word::Key(0)),
    (Field::YellowCard, "Yellow card", Kind::Flag, Word::Key(1)),
    (Field::RedCard, "Red card", Kind::Flag, Word::Key(2)),
    (Field::BlueSkull, "Blue skull", Kind::Flag, Word::Key(3)),
    (Field::YellowSkull, "Yellow skull", Kind::Flag, Word::Key(4)),
    (Field::RedSkull, "Red skull", Kind::Flag, Word::Key(5)),
    (Field::ComputerMap, "Computer map", Kind::Flag, Word::Power(4)),
    (Field::Backpack, "Backpack", Kind::Flag, Word::Backpack),
];

impl Field {
    pub fn all() -> impl Iterator<Item = Self> {
        FIELDS.iter().map(|(field, ..)| *field)
    }

    pub fn label(self) -> &'static str {
        FIELDS[self as usize].1
    }

    pub fn kind(self) -> Kind {
        FIELDS[self as usize].2
    }

    pub(super) fn word(self) -> Word {
        FIELDS[self as usize].3
    }

    /// The nearest value that may be entered.
    pub fn limit(self, value: i32) -> i32 {
        match self.kind() {
            // With no health the player would be neither alive nor dead.
            Kind::Number => value.clamp((self == Self::Health).into(), MOST),
            Kind::Timer => value.clamp(0, MOST_TICS),
            Kind::Flag => value.clamp(0, 1),
            Kind::Walls => value.clamp(0, 3),
        }
    }

    pub fn show(self, value: i32, ratio: Ratio) -> String {
        match self.kind() {
            Kind::Number => value.to_string(),
            // Berserk counts up, and lasts the level.
            Kind::Timer if self == Self::Berserk && value != 0 => "On".into(),
            Kind::Timer => format!("{:.1}", f64::from(value) / (TICS_A_MINUTE * ratio.0)),
            Kind::Flag => if value == 0 { "N" } else { "Y" }.into(),
            Kind::Walls => WALLS[self.limit(value) as usize].into(),
        }
    }
}

/// The computer's seconds to one second of a stopwatch, to six decimals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ratio(f64);

impl Ratio {
    pub const ONE: Self = Self(1.0);

    /// `None` for what no clock could measure.
    pub fn new(ratio: f64) -> Option<Self> {
        let rounded = (ratio * 1e6).round() / 1e6;
        (rounded.is_finite() && ratio >= 0.01).then_some(Self(rounded))
    }

    /// The timer that lasts this long by the stopwatch, before any limit.
    pub fn tics(self, minutes: f64) -> i32 {
        let tics = (minutes * TICS_A_MINUTE * self.0).round() as i32;
        tics.max((minutes > 0.0).into())
    }
}

impl FromStr for Ratio {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = text.replace(',', ".").parse().ok();
        number.and_then(Self::new).ok_or("write a number from 0.01 up, such as 1.000000")
    }
}

impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.6}", self.0)
    }
}
