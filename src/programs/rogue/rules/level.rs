//! One level of the dungeon: its ground, and everything that lies or stands on it.

use super::{
    grid::{Direction, MapGrid, MapPoint, StoredAsChar},
    item::Item,
    monsters::Monster,
    tables::Trap,
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Terrain {
    #[default]
    Rock,
    Floor,
    Stairs,
    Corridor,
    Door,
    Wall(Axis),
    SecretDoor(Axis),
}

/// Which way a wall runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axis {
    Across,
    Down,
}

impl StoredAsChar for Terrain {
    const SPELLINGS: &[(Self, char)] = &[
        (Self::Rock, ' '),
        (Self::Floor, '.'),
        (Self::Stairs, '%'),
        (Self::Corridor, '#'),
        (Self::Door, '+'),
        (Self::Wall(Axis::Across), '-'),
        (Self::Wall(Axis::Down), '|'),
        (Self::SecretDoor(Axis::Across), '~'),
        (Self::SecretDoor(Axis::Down), '!'),
    ];
}

impl Terrain {
    pub fn symbol(self) -> u8 {
        match self {
            Self::Rock => b' ',
            Self::Floor => b'.',
            Self::Stairs => b'%',
            Self::Corridor => b'#',
            Self::Door => b'+',
            Self::Wall(Axis::Across) | Self::SecretDoor(Axis::Across) => b'-',
            Self::Wall(Axis::Down) | Self::SecretDoor(Axis::Down) => b'|',
        }
    }

    pub fn is_open(self) -> bool {
        matches!(self, Self::Floor | Self::Stairs | Self::Corridor | Self::Door)
    }

    pub fn is_secret_door(self) -> bool {
        matches!(self, Self::SecretDoor(_))
    }

    fn is_inside_room(self) -> bool {
        matches!(self, Self::Floor | Self::Stairs)
    }
}

/// A rectangle that includes the room's walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Room {
    pub top_left: MapPoint,
    pub bottom_right: MapPoint,
    pub lit: bool,
}

impl Room {
    /// The room includes its walls and doors.
    pub fn contains(&self, at: MapPoint) -> bool {
        (self.top_left.row..=self.bottom_right.row).contains(&at.row)
            && (self.top_left.column..=self.bottom_right.column).contains(&at.column)
    }

    pub fn spots(self) -> impl Iterator<Item = MapPoint> {
        let columns = self.top_left.column..=self.bottom_right.column;
        (self.top_left.row..=self.bottom_right.row)
            .flat_map(move |row| columns.clone().map(move |column| MapPoint::new(row, column)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Loot {
    /// Its amount is rolled when it is picked up.
    Gold,
    Ration,
    Amulet,
    Item(Item),
}

impl Loot {
    pub fn symbol(&self) -> u8 {
        match self {
            Self::Gold => b'*',
            Self::Ration => b':',
            Self::Amulet => b',',
            Self::Item(item) => item.kind.class().symbol(),
        }
    }
}

/// Loot or a trap, in its place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Placed<T> {
    pub at: MapPoint,
    pub what: T,
    pub seen: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Level {
    pub tiles: MapGrid<Terrain>,
    /// The tiles that stay drawn.
    pub mapped: MapGrid<bool>,
    pub rooms: Vec<Room>,
    pub loot: Vec<Placed<Loot>>,
    pub traps: Vec<Placed<Trap>>,
    pub monsters: Vec<Monster>,
}

impl Level {
    pub fn solid_rock() -> Self {
        Self {
            tiles: MapGrid::default(),
            mapped: MapGrid::default(),
            rooms: Vec::new(),
            loot: Vec::new(),
            traps: Vec::new(),
            monsters: Vec::new(),
        }
    }

    pub fn build_room(&mut self, room: Room) {
        for at in room.spots() {
            let tile = if at.row == room.top_left.row || at.row == room.bottom_right.row {
                Terrain::Wall(Axis::Across)
            } else if at.column == room.top_left.column || at.column == room.bottom_right.column {
                Terrain::Wall(Axis::Down)
            } else {
                Terrain::Floor
            };
            self.tiles.set(at, tile);
        }
        self.rooms.push(room);
    }

    pub fn room_at(&self, at: MapPoint) -> Option<Room> {
        self.rooms.iter().copied().find(|room| room.contains(at))
    }

    pub fn monster_at(&self, at: MapPoint) -> Option<usize> {
        self.monsters.iter().position(|monster| monster.at == at)
    }

    pub fn loot_at(&self, at: MapPoint) -> Option<usize> {
        self.loot.iter().position(|loot| loot.at == at)
    }

    pub fn trap_at(&self, at: MapPoint) -> Option<usize> {
        self.traps.iter().position(|trap| trap.at == at)
    }

    pub fn lay(&mut self, at: MapPoint, what: Loot) {
        self.loot.push(Placed { at, what, seen: false });
    }

    /// Whether something can be put down here: floor or corridor with no loot and no trap.
    pub fn is_bare(&self, at: MapPoint) -> bool {
        matches!(self.tiles.get(at), Terrain::Floor | Terrain::Corridor)
            && self.loot_at(at).is_none()
            && self.trap_at(at).is_none()
    }

    /// A diagonal step or blow needs both ends inside a room.
    pub fn angle_allows(&self, from: MapPoint, direction: Direction) -> bool {
        !direction.is_diagonal()
            || [from, from.step(direction)].iter().all(|&at| self.tiles.get(at).is_inside_room())
    }

    /// The open places in a straight line from `from`, up to the first wall or rock.
    pub fn line(&self, from: MapPoint, direction: Direction) -> Vec<MapPoint> {
        std::iter::successors(Some(from.step(direction)), |at| Some(at.step(direction)))
            .take_while(|&at| self.tiles.get(at).is_open())
            .collect()
    }
}
