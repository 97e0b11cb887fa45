//! What the player carries.

use super::{
    item::{Class, Hand, Item, ItemKind, Use},
    tables::{Armour, Ring, Weapon},
};
use crate::Random;
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

/// An index into the pack. Removing any entry makes it stale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PackSlot(usize);

/// The pack has no limit, so the digits follow the letters.
const LABELS: &str = "abcdefghijklmnopqrstuvwxyz0123456789";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pack {
    pub rations: u32,
    pub amulet: bool,
    /// The items, in the order in which they were picked up.
    pub(super) items: Vec<Item>,
}

impl Pack {
    pub(super) fn starting_kit(random: &mut Random) -> Self {
        let known =
            |kind, plus, in_use| Item { plus, in_use, identified: true, ..Item::plain(kind) };
        let items = vec![
            known(ItemKind::Weapon(Weapon::Mace), 1, Some(Use::Wielded)),
            known(ItemKind::Weapon(Weapon::ShortBow), 1, None),
            Item {
                count: random.between(25..=40),
                ..known(ItemKind::Weapon(Weapon::Arrow), 0, None)
            },
            known(ItemKind::Armour(Armour::Chain), 1, Some(Use::Worn)),
        ];
        Self { rations: 1, amulet: false, items }
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn of_class(&self, class: Class) -> impl Iterator<Item = PackSlot> {
        (0..self.items.len()).map(PackSlot).filter(move |&slot| self[slot].kind.class() == class)
    }

    /// Each class is lettered from `a`. Entries past the last label get `-`, and cannot be chosen.
    pub fn label(&self, slot: PackSlot) -> char {
        let place = self.of_class(self[slot].kind.class()).take_while(|&other| other != slot);
        LABELS.chars().nth(place.count()).unwrap_or('-')
    }

    pub fn labelled(&self, class: Class, label: char) -> Option<PackSlot> {
        self.of_class(class).nth(LABELS.find(label.to_ascii_lowercase())?)
    }

    pub(super) fn in_use(&self, how: Use) -> Option<PackSlot> {
        self.items.iter().position(|item| item.in_use == Some(how)).map(PackSlot)
    }

    pub fn has_ring_on(&self, hand: Hand) -> bool {
        self.in_use(Use::OnHand(hand)).is_some()
    }

    fn worn(&self, ring: Ring) -> impl Iterator<Item = &Item> {
        self.items
            .iter()
            .filter(move |item| item.in_use.is_some() && item.kind == ItemKind::Ring(ring))
    }

    pub(super) fn wears(&self, ring: Ring) -> bool {
        self.worn(ring).next().is_some()
    }

    pub(super) fn ring_bonus(&self, ring: Ring) -> i32 {
        self.worn(ring).map(|item| item.plus).sum()
    }

    pub(super) fn add(&mut self, item: Item) -> PackSlot {
        let Some(index) = self.items.iter().position(|held| held.stacks_with(&item)) else {
            self.items.push(item);
            return PackSlot(self.items.len() - 1);
        };
        self.items[index].count += item.count;
        self.items[index].identified |= item.identified;
        PackSlot(index)
    }

    pub(super) fn take_all(&mut self, slot: PackSlot) -> Item {
        self.items.remove(slot.0)
    }

    pub(super) fn take_one(&mut self, slot: PackSlot) -> Item {
        if self[slot].count == 1 {
            return self.take_all(slot);
        }
        self[slot].count -= 1;
        Item { count: 1, ..self[slot] }
    }

    pub(super) fn value(&self) -> u64 {
        const RATION: u64 = 2;
        RATION * u64::from(self.rations) + self.items.iter().map(Item::value).sum::<u64>()
    }
}

impl Index<PackSlot> for Pack {
    type Output = Item;

    fn index(&self, slot: PackSlot) -> &Item {
        &self.items[slot.0]
    }
}

impl IndexMut<PackSlot> for Pack {
    fn index_mut(&mut self, slot: PackSlot) -> &mut Item {
        &mut self.items[slot.0]
    }
}
