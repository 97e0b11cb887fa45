//! Items: what kinds there are, how one is made, and what it is worth.

use super::{
    dice::{Rolls, d},
    tables::{Armour, Found, PLUSES, Potion, Ring, Scroll, Wand, Weapon},
};
use crate::Random;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Scroll,
    Potion,
    Wand,
    Ring,
    Weapon,
    Armour,
}

impl Class {
    pub const ALL: [Self; 6] =
        [Self::Scroll, Self::Potion, Self::Wand, Self::Ring, Self::Weapon, Self::Armour];

    pub fn symbol(self) -> u8 {
        b"?!/=)]"[self as usize]
    }

    pub fn noun(self) -> &'static str {
        ["scroll", "potion", "wand", "ring", "weapon", "armour"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ItemKind {
    Scroll(Scroll),
    Potion(Potion),
    Wand(Wand),
    Ring(Ring),
    Weapon(Weapon),
    Armour(Armour),
}

impl ItemKind {
    pub fn class(self) -> Class {
        match self {
            Self::Scroll(_) => Class::Scroll,
            Self::Potion(_) => Class::Potion,
            Self::Wand(_) => Class::Wand,
            Self::Ring(_) => Class::Ring,
            Self::Weapon(_) => Class::Weapon,
            Self::Armour(_) => Class::Armour,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Scroll(scroll) => scroll.row().name,
            Self::Potion(potion) => potion.row().name,
            Self::Wand(wand) => wand.row().name,
            Self::Ring(ring) => ring.row().name,
            Self::Weapon(weapon) => weapon.row().name,
            Self::Armour(armour) => armour.row().name,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Hand {
    Left,
    Right,
}

/// How an item is in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Use {
    Wielded,
    Worn,
    OnHand(Hand),
}

/// One entry of the pack, or one find on the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Item {
    pub kind: ItemKind,
    pub count: i32,
    pub plus: i32,
    pub charges: i32,
    pub cursed: bool,
    /// Its plus or charges are known.
    pub identified: bool,
    /// The serial number of the bundle that it was found in. Only missiles of one bundle stack.
    pub find: u32,
    pub in_use: Option<Use>,
}

impl Item {
    pub fn plain(kind: ItemKind) -> Self {
        Self {
            kind,
            count: 1,
            plus: 0,
            charges: 0,
            cursed: false,
            identified: false,
            find: 0,
            in_use: None,
        }
    }

    /// Whatever is made with a negative plus is cursed.
    pub fn with_plus(self, plus: i32) -> Self {
        Self { plus, cursed: plus < 0, ..self }
    }

    /// An item as the dungeon makes them.
    pub fn random(class: Class, random: &mut Random) -> Self {
        let plus = |random: &mut Random| random.weighted(&PLUSES, |(_, weight)| weight).0;
        match class {
            Class::Scroll => {
                Self::plain(ItemKind::Scroll(random.weighted(Scroll::ALL, |it| it.row().weight)))
            }
            Class::Potion => {
                Self::plain(ItemKind::Potion(random.weighted(Potion::ALL, |it| it.row().weight)))
            }
            Class::Wand => {
                let wand = random.weighted(Wand::ALL, |it| it.row().weight);
                let charges = random.between(wand.row().charges.clone());
                Self { charges, ..Self::plain(ItemKind::Wand(wand)) }
            }
            Class::Ring => {
                let ring = random.weighted(Ring::ALL, |it| it.row().weight);
                let item =
                    Self { cursed: ring == Ring::Hiccups, ..Self::plain(ItemKind::Ring(ring)) };
                if ring.row().has_plus {
                    item.with_plus(random.one_of(&[-2, -1, 1, 2]))
                } else {
                    item
                }
            }
            Class::Weapon => {
                let (for_the_hand, to_throw) = Weapon::ALL.split_at(6);
                let group = if random.percent(40) { for_the_hand } else { to_throw };
                let weapon = random.one_of(group);
                let count = match &weapon.row().found {
                    Found::Sometimes(one_in, count) if random.chance(1, *one_in) => {
                        random.between(count.clone())
                    }
                    Found::Bundled(count) => random.between(count.clone()),
                    _ => 1,
                };
                Self { count, ..Self::plain(ItemKind::Weapon(weapon)) }.with_plus(plus(random))
            }
            Class::Armour => {
                Self::plain(ItemKind::Armour(random.one_of(Armour::ALL))).with_plus(plus(random))
            }
        }
    }

    /// What a nymph leaves. Rare kinds are as likely as any, and nothing is cursed.
    pub fn of_a_nymph(random: &mut Random) -> Self {
        const PLENTY: std::ops::RangeInclusive<i32> = 16..=31;
        let weight = |class| if matches!(class, Class::Scroll | Class::Potion) { 40 } else { 5 };
        let plus = random.roll(d(1, 2));
        match random.weighted(&Class::ALL, weight) {
            Class::Scroll => Self::plain(ItemKind::Scroll(random.one_of(Scroll::ALL))),
            Class::Potion => Self::plain(ItemKind::Potion(random.one_of(Potion::ALL))),
            Class::Wand => {
                let wand = Self::plain(ItemKind::Wand(random.one_of(Wand::ALL)));
                Self { charges: random.between(PLENTY), ..wand }
            }
            Class::Ring => {
                let ring = random.weighted(Ring::ALL, |ring| u32::from(ring != Ring::Hiccups));
                Self::plain(ItemKind::Ring(ring)).with_plus(if ring.row().has_plus {
                    plus
                } else {
                    0
                })
            }
            Class::Weapon => {
                let weapon = random.one_of(Weapon::ALL);
                let bundled = matches!(weapon.row().found, Found::Bundled(_));
                let count = if bundled { random.between(PLENTY) } else { 1 };
                Self { count, plus, ..Self::plain(ItemKind::Weapon(weapon)) }
            }
            Class::Armour => {
                Self::plain(ItemKind::Armour(random.one_of(Armour::ALL))).with_plus(plus)
            }
        }
    }

    pub fn stacks_with(&self, other: &Self) -> bool {
        let make = |item: &Self| (item.find, item.plus, item.cursed);
        self.kind == other.kind
            && match self.kind.class() {
                Class::Scroll | Class::Potion => true,
                Class::Weapon => make(self) == make(other),
                Class::Wand | Class::Ring | Class::Armour => false,
            }
    }

    /// The value of the whole entry, in gold pieces.
    pub fn value(&self) -> u64 {
        let enchanted = |base: u64| match self.plus {
            ..0 => 1,
            plus => base + plus.min(2) as u64 * if base < 10 { 10 } else { 100 },
        };
        let each = match self.kind {
            ItemKind::Scroll(scroll) => scroll.row().value,
            ItemKind::Potion(potion) => potion.row().value,
            ItemKind::Wand(wand) => {
                wand.row().value + wand.row().value_a_charge * self.charges as u64
            }
            ItemKind::Ring(ring) => ring.row().value,
            ItemKind::Weapon(weapon) => enchanted(weapon.row().value),
            ItemKind::Armour(armour) => enchanted(armour.row().value),
        };
        each * self.count as u64
    }
}
