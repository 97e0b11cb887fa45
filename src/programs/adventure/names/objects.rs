//! The objects, and the states that they can be in.

use super::Named;

named! {
    /// Anything that has a name: tools, creatures, scenery and, from `Gold` on, treasures.
    Object {
        Keys = 1, Lamp = 2, Grate = 3, Cage = 4, Rod = 5, MarkedRod = 6, Steps = 7, Bird = 8,
        Door = 9, Pillow = 10, Snake = 11, Fissure = 12, Tablet = 13, Clam = 14, Oyster = 15,
        Magazine = 16, Dwarf = 17, Knife = 18, Food = 19, Bottle = 20, Water = 21, Oil = 22,
        Mirror = 23, Plant = 24, PlantTop = 25, Stalactite = 26, Figure = 27, Axe = 28,
        Drawings = 29, Pirate = 30, Dragon = 31, Chasm = 32, Troll = 33, AbsentTroll = 34,
        Bear = 35, MazeMessage = 36, Volcano = 37, VendingMachine = 38, Batteries = 39, Carpet = 40,
        Gold = 50, Diamonds = 51, Silver = 52, Jewelry = 53, Coins = 54, Chest = 55, Eggs = 56,
        Trident = 57, Vase = 58, Emerald = 59, Pyramid = 60, Pearl = 61, Rug = 62, Spices = 63,
        Chain = 64,
    }
}

impl Object {
    pub fn is_treasure(self) -> bool {
        self >= Self::Gold
    }

    pub fn is_liquid(self) -> bool {
        matches!(self, Self::Water | Self::Oil)
    }

    /// The word for it in every vocabulary, if it can be carried.
    pub fn word(self) -> String {
        format!("{:?}", if self == Self::MarkedRod { Self::Rod } else { self }).to_lowercase()
    }

    pub fn treasures() -> impl Iterator<Item = Self> {
        Self::all().filter(|object| object.is_treasure())
    }
}

/// The state of an object, which also picks its text. A few only name the text for a change.
/// An object in a negative state has not been noticed yet, and goes unmentioned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Phase(pub i8);

impl Phase {
    pub const UNSEEN: Self = Self(-1);
    pub const PLAIN: Self = Self(0);

    pub const LAMP_OFF: Self = Self(0);
    pub const LAMP_ON: Self = Self(1);
    pub const GRATE_LOCKED: Self = Self(0);
    pub const GRATE_OPEN: Self = Self(1);
    pub const STEPS_FROM_BELOW: Self = Self(1);
    pub const BIRD_FREE: Self = Self(0);
    pub const BIRD_CAGED: Self = Self(1);
    pub const DOOR_RUSTED: Self = Self(0);
    pub const DOOR_OILED: Self = Self(1);
    pub const SNAKE_GONE: Self = Self(1);
    pub const FISSURE_OPEN: Self = Self(0);
    pub const FISSURE_BRIDGED: Self = Self(1);
    pub const BRIDGE_VANISHING: Self = Self(2);
    pub const OYSTER_INSCRIBED: Self = Self(1);
    pub const BOTTLE_OF_WATER: Self = Self(0);
    pub const BOTTLE_EMPTY: Self = Self(1);
    pub const BOTTLE_OF_OIL: Self = Self(2);
    pub const PLANT_SEEDLING: Self = Self(0);
    pub const PLANT_FIRST_SPURT: Self = Self(1);
    pub const PLANT_TALL: Self = Self(2);
    pub const PLANT_SECOND_SPURT: Self = Self(3);
    pub const PLANT_TOWERING: Self = Self(4);
    pub const PLANT_DROWNING: Self = Self(5);
    pub const TOP_HIDDEN: Self = Self(0);
    pub const TOP_TALL: Self = Self(1);
    pub const TOP_TOWERING: Self = Self(2);
    pub const AXE_BY_THE_BEAR: Self = Self(1);
    pub const DRAGON_ALIVE: Self = Self(0);
    pub const DRAGON_DYING: Self = Self(1);
    pub const DRAGON_DEAD: Self = Self(2);
    pub const CHASM_COLLAPSED: Self = Self(1);
    pub const TROLL_WAITING: Self = Self(0);
    pub const TROLL_PAID_ONCE: Self = Self(1);
    pub const TROLL_GONE: Self = Self(2);
    pub const BEAR_WILD: Self = Self(0);
    pub const BEAR_FED: Self = Self(1);
    pub const BEAR_LOOSE: Self = Self(2);
    pub const BEAR_DEAD: Self = Self(3);
    pub const BATTERIES_FRESH: Self = Self(0);
    pub const BATTERIES_SPENT: Self = Self(1);
    pub const EGGS_VANISHING: Self = Self(1);
    pub const EGGS_ELSEWHERE: Self = Self(2);
    pub const VASE_LANDING_SOFTLY: Self = Self(1);
    pub const VASE_BROKEN: Self = Self(2);
    pub const VASE_SMASHING: Self = Self(3);
    pub const RUG_UNDER_DRAGON: Self = Self(1);
    pub const CHAIN_LOOSE: Self = Self(0);
    pub const CHAIN_ON_THE_BEAR: Self = Self(1);
    pub const CHAIN_ON_THE_WALL: Self = Self(2);

    pub fn is_unnoticed(self) -> bool {
        self.0 < 0
    }

    /// The negative twin of this state, for the stock in the repository.
    pub fn unnoticed(self) -> Self {
        Self(self.0.min(!self.0))
    }

    pub fn noticed(self) -> Self {
        Self(self.0.max(!self.0))
    }
}
