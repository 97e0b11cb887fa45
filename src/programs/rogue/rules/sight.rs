//! What the player sees and remembers.

use super::{
    RogueGame,
    grid::{MapGrid, MapPoint},
    level::Terrain,
    monsters::Monster,
    tables::{Ring, Species},
};

impl RogueGame {
    fn in_lit_room_with(&self, at: MapPoint) -> bool {
        self.level.room_at(self.player.at).is_some_and(|room| room.lit && room.contains(at))
    }

    /// Whether a monster standing here would be seen.
    pub(super) fn in_sight(&self, at: MapPoint) -> bool {
        at.distance(self.player.at) <= 1 || self.in_lit_room_with(at)
    }

    /// The ground that the player can see from here.
    fn ground_in_sight(&self) -> Vec<MapPoint> {
        let here = self.player.at;
        let passages = here
            .orthogonal_neighbours()
            .into_iter()
            .filter(|&at| matches!(self.level.tiles.get(at), Terrain::Corridor | Terrain::Door));
        let mut ground: Vec<_> = passages.chain([here]).collect();
        match self.level.room_at(here) {
            Some(room) if room.lit => ground.extend(room.spots()),
            Some(room) => ground.extend(here.neighbours().iter().filter(|&&at| room.contains(at))),
            None => {}
        }
        ground
    }

    /// Adds what is in sight to the remembered map. It uses no random numbers, so extra calls are safe.
    pub(super) fn remember_view(&mut self) {
        let ground = self.ground_in_sight();
        let room = self.level.room_at(self.player.at);
        let lit = room.is_some_and(|room| room.lit);
        for &at in &ground {
            if lit || self.level.tiles.get(at) != Terrain::Floor {
                self.level.mapped.set(at, true);
            }
        }
        for loot in self.level.loot.iter_mut().filter(|loot| !loot.seen) {
            loot.seen = ground.contains(&loot.at);
        }
        for index in 0..self.level.monsters.len() {
            let in_sight = self.in_sight(self.level.monsters[index].at);
            let monster = &mut self.level.monsters[index];
            // A mimic is remembered like the thing that it poses as.
            let kept = monster.disguise.is_some() || room.is_some_and(|r| r.contains(monster.at));
            monster.remembered = !monster.awake && (in_sight || (monster.remembered && kept));
        }
    }

    pub(super) fn shows(&self, monster: &Monster) -> bool {
        let visible = monster.species != Species::Stalker
            || self.player.seeing_invisible.is_running()
            || self.pack.wears(Ring::SeeInvisible);
        visible && (monster.remembered || self.in_sight(monster.at))
    }

    /// The map as the player knows it, in its symbols.
    pub fn view(&self) -> MapGrid<u8> {
        let level = &self.level;
        let mut view = level
            .tiles
            .merge(&level.mapped, |tile, mapped| if mapped { tile.symbol() } else { b' ' });
        if level.room_at(self.player.at).is_some() {
            let near = self.player.at.neighbours().into_iter();
            near.filter(|&at| level.tiles.get(at) == Terrain::Floor)
                .for_each(|at| view.set(at, b'.'));
        }
        for trap in level.traps.iter().filter(|trap| trap.seen) {
            view.set(trap.at, b'^');
        }
        for loot in level.loot.iter().filter(|loot| loot.seen) {
            view.set(loot.at, loot.what.symbol());
        }
        for monster in level.monsters.iter().filter(|monster| self.shows(monster)) {
            view.set(monster.at, monster.symbol());
        }
        view.set(self.player.at, b'@');
        view
    }
}
