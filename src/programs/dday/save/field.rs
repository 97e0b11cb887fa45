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

macro_rules! player_fields {
    ($($field:ident: $label:literal, $kind:ident, $word:expr;)*) => {
        /// One value of a player, in the order of the editor's columns.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum PlayerField { $($field),* }

        const FIELDS: &[(PlayerField, &str, FieldKind, Word)] =
            &[$((PlayerField::$field, $label, FieldKind::$kind, $word)),*];
    };
}

// The file has cells before rockets, unlike DOOM's status bar.
player_fields! {
    Health: "Health", Number, Word::Health;
    Armor: "Armor", Number, Word::Armor;
    Invincible: "Invincible", Timer, Word::Power(0);
    Berserk: "Berserk", Timer, Word::Power(1);
    Invisible: "Invisible", Timer, Word::Power(2);
    RadiationSuit: "Radiation suit", Timer, Word::Power(3);
    LightAmp: "Light amp", Timer, Word::Power(5);
    ThruWalls: "Thru walls", Walls, Word::Cheats;
    Bullets: "Bullets", Number, Word::Ammo(0);
    MaxBullets: "Max # bullets", Number, Word::MaxAmmo(0);
    Shells: "Shells", Number, Word::Ammo(1);
    MaxShells: "Max # shells", Number, Word::MaxAmmo(1);
    Rockets: "Rockets", Number, Word::Ammo(3);
    MaxRockets: "Max # rockets", Number, Word::MaxAmmo(3);
    Cells: "Cells", Number, Word::Ammo(2);
    MaxCells: "Max # cells", Number, Word::MaxAmmo(2);
    Fist: "Fist", Flag, Word::Weapon(0);
    Chainsaw: "Chainsaw", Flag, Word::Weapon(7);
    Pistol: "Pistol", Flag, Word::Weapon(1);
    Shotgun: "Shotgun", Flag, Word::Weapon(2);
    Chaingun: "Chaingun", Flag, Word::Weapon(3);
    RocketLauncher: "Rocket launcher", Flag, Word::Weapon(4);
    PlasmaRifle: "Plasma rifle", Flag, Word::Weapon(5);
    Bfg: "BFG", Flag, Word::Weapon(6);
    SuperShotgun: "Super shotgun", Flag, Word::Weapon(8);
    BlueCard: "Blue card", Flag, Word::Key(0);
    YellowCard: "Yellow card", Flag, Word::Key(1);
    RedCard: "Red card", Flag, Word::Key(2);
    BlueSkull: "Blue skull", Flag, Word::Key(3);
    YellowSkull: "Yellow skull", Flag, Word::Key(4);
    RedSkull: "Red skull", Flag, Word::Key(5);
    ComputerMap: "Computer map", Flag, Word::Power(4);
    Backpack: "Backpack", Flag, Word::Backpack;
}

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
