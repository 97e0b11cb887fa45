//! Stocking a new level, and finding room on it later.

use super::{
    RogueGame,
    dice::Rolls,
    dig::dig,
    grid::{COLUMNS, MapPoint, ROWS},
    item::{Class, Item},
    level::{Loot, Placed, Room, Terrain},
    tables::{Trap, amulet_percent},
};

/// A class, its chance in 100 on each level, and how many in the pack stop it from appearing.
const GEAR: [(Class, i32, usize); 4] =
    [(Class::Wand, 40, 5), (Class::Ring, 25, 4), (Class::Weapon, 60, 8), (Class::Armour, 40, 3)];

impl RogueGame {
    /// Makes a new level at this depth and puts the player on it.
    pub(super) fn arrive(&mut self, depth: i32) {
        self.depth = depth;
        self.level = dig(&mut self.random, depth);
        // The corner is never floor, so the player takes up no room until placed.
        self.player.at = MapPoint::default();
        if let Some(at) = self.free_floor(|_, _| true) {
            self.level.tiles.set(at, Terrain::Stairs);
        }
        self.stock_loot();
        self.stock_traps();
        let sleepers = self.random.between(3..=6);
        for at in self.one_to_a_room(sleepers) {
            self.create_monster(at, false);
        }
        self.teleport_player();
        for _ in 0..self.random.between(1..=3) {
            // There can be more monsters than rooms; only then do two share one.
            let alone = self.free_floor(|game, at| !game.in_sight(at) && game.room_is_empty(at));
            match alone {
                Some(at) => self.create_monster(at, true),
                None => self.create_wanderer(),
            }
        }
    }

    fn stock_loot(&mut self) {
        let piles = self.random.between(3..=6);
        for at in self.one_to_a_room(piles) {
            self.level.lay(at, Loot::Gold);
        }
        if self.random.percent(60) {
            self.lay_anywhere(Loot::Ration);
        }
        for class in [Class::Scroll, Class::Potion] {
            let count = self.random.one_of(&[1, 1, 2, 2, 3]);
            for at in self.one_to_a_room(count) {
                let item = Item::random(class, &mut self.random);
                let loot = self.new_find(item);
                self.level.lay(at, loot);
            }
        }
        for (class, percent, enough) in GEAR {
            if self.pack.of_class(class).count() < enough && self.random.percent(percent) {
                let item = Item::random(class, &mut self.random);
                let loot = self.new_find(item);
                self.lay_anywhere(loot);
            }
        }
        if !self.pack.amulet && self.random.percent(amulet_percent(self.depth)) {
            self.lay_anywhere(Loot::Amulet);
        }
    }

    fn stock_traps(&mut self) {
        let blocks_no_way = |game: &RogueGame, at: MapPoint| {
            at.orthogonal_neighbours().into_iter().all(|next| {
                !matches!(game.level.tiles.get(next), Terrain::Door | Terrain::SecretDoor(_))
                    && game.level.trap_at(next).is_none()
            })
        };
        for _ in 0..self.random.between(0..=self.depth.min(5) - 1) {
            if let Some(at) = self.free_floor(blocks_no_way) {
                let what = self.random.weighted(Trap::ALL, |trap| trap.row().weight);
                self.level.traps.push(Placed { at, what, seen: false });
            }
        }
    }

    /// Gives the item a number of its own, so that it stacks with no other find.
    pub(super) fn new_find(&mut self, item: Item) -> Loot {
        self.finds = self.finds.wrapping_add(1);
        Loot::Item(Item { find: self.finds, ..item })
    }

    fn lay_anywhere(&mut self, loot: Loot) {
        if let Some(at) = self.free_floor(|_, _| true) {
            self.level.lay(at, loot);
        }
    }

    /// Free floor cells, each in a different room.
    fn one_to_a_room(&mut self, count: i32) -> Vec<MapPoint> {
        let (mut spots, mut used) = (Vec::new(), Vec::<Room>::new());
        for _ in 0..count {
            if let Some(at) = self.free_floor(|_, at| !used.iter().any(|room| room.contains(at))) {
                spots.push(at);
                used.extend(self.level.room_at(at));
            }
        }
        spots
    }

    fn room_is_empty(&self, at: MapPoint) -> bool {
        let monsters = &self.level.monsters;
        self.level.room_at(at).is_some_and(|room| !monsters.iter().any(|m| room.contains(m.at)))
    }

    pub(super) fn is_unoccupied(&self, at: MapPoint) -> bool {
        at != self.player.at && self.level.monster_at(at).is_none()
    }

    /// A random floor cell with nothing and nobody on it that also `suits`.
    pub(super) fn free_floor(
        &mut self,
        suits: impl Fn(&Self, MapPoint) -> bool,
    ) -> Option<MapPoint> {
        self.random_spot(|game, at| {
            game.level.tiles.get(at) == Terrain::Floor
                && game.level.is_bare(at)
                && game.is_unoccupied(at)
                && suits(game, at)
        })
    }

    /// Any of the places that suit, each as likely.
    pub(super) fn random_spot(
        &mut self,
        suits: impl Fn(&Self, MapPoint) -> bool,
    ) -> Option<MapPoint> {
        // Random tries nearly always find one. The full search is for a crowded level.
        const GUESSES: usize = 64;
        for _ in 0..GUESSES {
            let row = self.random.between(0..=ROWS - 1);
            let at = MapPoint::new(row, self.random.between(0..=COLUMNS - 1));
            if suits(self, at) {
                return Some(at);
            }
        }
        self.random_spot_among(MapPoint::all(), suits)
    }

    pub(super) fn random_spot_among(
        &mut self,
        spots: impl IntoIterator<Item = MapPoint>,
        suits: impl Fn(&Self, MapPoint) -> bool,
    ) -> Option<MapPoint> {
        let suitable: Vec<_> = spots.into_iter().filter(|&at| suits(self, at)).collect();
        self.random.pick(&suitable).copied()
    }

    /// Moves the player to a random free floor cell, free of any fungus or beartrap.
    pub(super) fn teleport_player(&mut self) {
        if let Some(at) = self.free_floor(|_, _| true) {
            self.player.at = at;
            self.player.held = false;
            self.player.in_beartrap = false;
            self.remember_view();
        }
    }
}
