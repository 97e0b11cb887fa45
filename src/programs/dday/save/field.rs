//! The values that can be patched: their names, their limits, and how they are shown.

use super::layout::Word;
use std::{fmt, str::FromStr};

/// The largest number that can be entered.
pub(crate) const MOST: i32 = 65535;
/// The longest timer: 32 minutes.
const MOST_TICS: i32 = 67200;
const TICS_A_MINUTE: f64 = 2100.0;

/// The settings of [`PlayerField::ThruWalls`], by the value of the no-clipping and god mode bits.
pub(crate) const WALLS: [&str; 4] = ["Off", "Thru walls", "Invincible", "Both"];

/// One value of a player, in the order of the editor's columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum PlayerField {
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
pub(crate) enum FieldKind {
    Number,
    /// Tics, shown as minutes.
    Timer,
    /// 0 or 1.
    Flag,
    /// An index into [`WALLS`].
    Walls,
}

/// In the order of [`PlayerField`]. The file has cells before rockets, unlike DOOM's status bar.
const FIELDS: [(PlayerField, &str, FieldKind, Word); 33] = [
    (PlayerField::Health, "Health", FieldKind::Number, Word::Health),
    (PlayerField::Armor, "Armor", FieldKind::Number, Word::Armor),
    (PlayerField::Invincible, "Invincible", FieldKind::Timer, Word::Power(0)),
    (PlayerField::Berserk, "Berserk", FieldKind::Timer, Word::Power(1)),
    (PlayerField::Invisible, "Invisible", FieldKind::Timer, Word::Power(2)),
    (PlayerField::RadiationSuit, "Radiation suit", FieldKind::Timer, Word::Power(3)),
    (PlayerField::LightAmp, "Light amp", FieldKind::Timer, Word::Power(5)),
    (PlayerField::ThruWalls, "Thru walls", FieldKind::Walls, Word::Cheats),
    (PlayerField::Bullets, "Bullets", FieldKind::Number, Word::Ammo(0)),
    (PlayerField::MaxBullets, "Max # bullets", FieldKind::Number, Word::MaxAmmo(0)),
    (PlayerField::Shells, "Shells", FieldKind::Number, Word::Ammo(1)),
    (PlayerField::MaxShells, "Max # shells", FieldKind::Number, Word::MaxAmmo(1)),
    (PlayerField::Rockets, "Rockets", FieldKind::Number, Word::Ammo(3)),
    (PlayerField::MaxRockets, "Max # rockets", FieldKind::Number, Word::MaxAmmo(3)),
    (PlayerField::Cells, "Cells", FieldKind::Number, Word::Ammo(2)),
    (PlayerField::MaxCells, "Max # cells", FieldKind::Number, Word::MaxAmmo(2)),
    (PlayerField::Fist, "Fist", FieldKind::Flag, Word::Weapon(0)),
    (PlayerField::Chainsaw, "Chainsaw", FieldKind::Flag, Word::Weapon(7)),
    (PlayerField::Pistol, "Pistol", FieldKind::Flag, Word::Weapon(1)),
    (PlayerField::Shotgun, "Shotgun", FieldKind::Flag, Word::Weapon(2)),
    (PlayerField::Chaingun, "Chaingun", FieldKind::Flag, Word::Weapon(3)),
    (PlayerField::RocketLauncher, "Rocket launcher", FieldKind::Flag, Word::Weapon(4)),
    (PlayerField::PlasmaRifle, "Plasma rifle", FieldKind::Flag, Word::Weapon(5)),
    (PlayerField::Bfg, "BFG", FieldKind::Flag, Word::Weapon(6)),
    (PlayerField::SuperShotgun, "Super shotgun", FieldKind::Flag, Word::Weapon(8)),
    (PlayerField::BlueCard, "Blue card", FieldKind::Flag, Word::Key(0)),
    (PlayerField::YellowCard, "Yellow card", FieldKind::Flag, Word::Key(1)),
    (PlayerField::RedCard, "Red card", FieldKind::Flag, Word::Key(2)),
    (PlayerField::BlueSkull, "Blue skull", FieldKind::Flag, Word::Key(3)),
    (PlayerField::YellowSkull, "Yellow skull", FieldKind::Flag, Word::Key(4)),
    (PlayerField::RedSkull, "Red skull", FieldKind::Flag, Word::Key(5)),
    (PlayerField::ComputerMap, "Computer map", FieldKind::Flag, Word::Power(4)),
    (PlayerField::Backpack, "Backpack", FieldKind::Flag, Word::Backpack),
];

impl PlayerField {
    pub fn all() -> impl Iterator<Item = Self> {
        FIELDS.iter().map(|(field, ..)| *field)
    }

    pub fn label(self) -> &'static str {
        FIELDS[self as usize].1
    }

    pub fn kind(self) -> FieldKind {
        FIELDS[self as usize].2
    }

    pub(super) fn word(self) -> Word {
        FIELDS[self as usize].3
    }

    /// The nearest value that may be entered.
    pub fn limit(self, value: i32) -> i32 {
        match self.kind() {
            // With no health the player would be neither alive nor dead.
            FieldKind::Number => value.clamp((self == Self::Health).into(), MOST),
            FieldKind::Timer => value.clamp(0, MOST_TICS),
            FieldKind::Flag => value.clamp(0, 1),
            FieldKind::Walls => value.clamp(0, 3),
        }
    }

    pub fn show(self, value: i32, ratio: Ratio) -> String {
        match self.kind() {
            FieldKind::Number => value.to_string(),
            // Berserk counts up, and lasts the level.
            FieldKind::Timer if self == Self::Berserk && value != 0 => "On".into(),
            FieldKind::Timer => format!("{:.1}", f64::from(value) / (TICS_A_MINUTE * ratio.0)),
            FieldKind::Flag => if value == 0 { "N" } else { "Y" }.into(),
            FieldKind::Walls => WALLS[self.limit(value) as usize].into(),
        }
    }
}

/// The computer's seconds to one second of a stopwatch, to six decimals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ratio(f64);

impl Ratio {
    pub const ONE: Self = Self(1.0);

    /// `None` if the ratio is out of range or not a number.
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
