//! Digging a level: nine rooms in three rows of three, and the corridors between neighbours.

use super::{
    dice::Rolls,
    grid::MapPoint,
    level::{Axis, Level, Room, Terrain},
    tables::{lit_room_percent, secret_door_percent},
};
use crate::Random;
use std::ops::RangeInclusive;

/// How three rooms share one axis of the map, in wall coordinates.
struct Spacing {
    first: RangeInclusive<i32>,
    size: RangeInclusive<i32>,
    gap: RangeInclusive<i32>,
    last: RangeInclusive<i32>,
}

const ACROSS: Spacing = Spacing { first: 0..=9, size: 3..=23, gap: 7..=26, last: 60..=79 };
const DOWN: Spacing = Spacing { first: 0..=2, size: 3..=6, gap: 2..=8, last: 0..=21 };
const FEWEST_ROOMS: usize = 6;
const LEAST_FLOOR: i32 = 251;

/// Two neighbouring rooms, numbered in reading order, the earlier first.
type RoomLink = (usize, usize);

/// A level with rooms, doors and corridors, and nothing in them.
pub(super) fn dig(random: &mut Random, depth: i32) -> Level {
    loop {
        if let Some(level) = try_to_dig(random, depth) {
            return level;
        }
    }
}

fn try_to_dig(random: &mut Random, depth: i32) -> Option<Level> {
    let sites = choose_sites(random, depth);
    let rooms = || sites.iter().filter_map(Site::room);
    if rooms().count() < FEWEST_ROOMS || rooms().map(floor_area).sum::<i32>() < LEAST_FLOOR {
        return None;
    }
    let mut level = Level::solid_rock();
    rooms().for_each(|room| level.build_room(room));
    for (from, to) in choose_links(random) {
        let axis = if to == from + 1 { Axis::Across } else { Axis::Down };
        let start = sites[from].exit(random, axis, |room| room.bottom_right);
        let end = sites[to].exit(random, axis, |room| room.top_left);
        for at in corridor(random, start, end, axis) {
            dig_corridor(&mut level, at)?;
        }
        for (site, at) in [(sites[from], start), (sites[to], end)] {
            match (site, level.tiles.get(at)) {
                (Site::Junction(_), _) => dig_corridor(&mut level, at)?,
                (_, Terrain::Wall(wall)) if random.percent(secret_door_percent(depth)) => {
                    level.tiles.set(at, Terrain::SecretDoor(wall));
                }
                _ => level.tiles.set(at, Terrain::Door),
            }
        }
    }
    Some(level)
}

/// `None` if a room is in the way.
fn dig_corridor(level: &mut Level, at: MapPoint) -> Option<()> {
    matches!(level.tiles.get(at), Terrain::Rock | Terrain::Corridor)
        .then(|| level.tiles.set(at, Terrain::Corridor))
}

#[derive(Clone, Copy)]
enum Site {
    Room(Room),
    /// The single corridor cell that stands for an omitted room.
    Junction(MapPoint),
}

impl Site {
    fn room(&self) -> Option<Room> {
        match *self {
            Self::Room(room) => Some(room),
            Self::Junction(_) => None,
        }
    }

    /// Where a corridor that runs this way meets the site: on the wall through `corner`.
    fn exit(self, random: &mut Random, axis: Axis, corner: fn(Room) -> MapPoint) -> MapPoint {
        match (self, axis) {
            (Self::Junction(at), _) => at,
            (Self::Room(room), Axis::Across) => {
                let row = strictly_between(random, room.top_left.row, room.bottom_right.row);
                MapPoint { row, ..corner(room) }
            }
            (Self::Room(room), Axis::Down) => {
                let (left, right) = (room.top_left.column, room.bottom_right.column);
                MapPoint { column: strictly_between(random, left, right), ..corner(room) }
            }
        }
    }
}

fn choose_sites(random: &mut Random, depth: i32) -> [Site; 9] {
    let across = [(); 3].map(|()| ACROSS.spans(random));
    let down = [(); 3].map(|()| DOWN.spans(random));
    let mut sites = [Site::Junction(MapPoint::default()); 9];
    for number in (0..9).rev() {
        let (row, column) = (number / 3, number % 3);
        let ((left, right), (top, bottom)) = (across[row][column], down[column][row]);
        let room = Room {
            top_left: MapPoint::new(top, left),
            bottom_right: MapPoint::new(bottom, right),
            lit: random.percent(lit_room_percent(depth)),
        };
        let crowded = sites.iter().filter_map(Site::room).any(|other| touch(room, other));
        sites[number] = if crowded || random.chance(1, 7) {
            Site::Junction(MapPoint::new((top + bottom) / 2, (left + right) / 2))
        } else {
            Site::Room(room)
        };
    }
    sites
}

impl Spacing {
    fn spans(&self, random: &mut Random) -> [(i32, i32); 3] {
        loop {
            let mut start = random.between(self.first.clone());
            let spans = [(); 3].map(|()| {
                let span = (start, start + random.between(self.size.clone()));
                start = span.1 + random.between(self.gap.clone());
                span
            });
            if self.last.contains(&spans[2].1) {
                return spans;
            }
        }
    }
}

fn touch(a: Room, b: Room) -> bool {
    let reaches = |a: Room, b: Room| {
        a.bottom_right.row + 1 >= b.top_left.row && a.bottom_right.column + 1 >= b.top_left.column
    };
    reaches(a, b) && reaches(b, a)
}

fn floor_area(Room { top_left, bottom_right, .. }: Room) -> i32 {
    (bottom_right.row - top_left.row - 1) * (bottom_right.column - top_left.column - 1)
}

/// Each square of four rooms loses at most one side, which can cut off only the centre room.
fn choose_links(random: &mut Random) -> Vec<RoomLink> {
    const CENTRE: usize = 4;
    let across = (0..9).filter(|room| room % 3 < 2).map(|room| (room, room + 1));
    let mut links: Vec<RoomLink> = across.chain((0..6).map(|room| (room, room + 3))).collect();
    for corner in [0, 1, 3, 4] {
        if random.chance(2, 3) {
            let (from, to) = random.one_of(&[(0, 1), (0, 3), (1, 4), (3, 4)]);
            links.retain(|&link| link != (corner + from, corner + to));
        }
    }
    if !links.iter().any(|&(from, to)| from == CENTRE || to == CENTRE) {
        links.push((CENTRE, CENTRE + 3));
    }
    links
}

/// The cells between `start` and `end`: out, across at some point between them, and on.
fn corridor(random: &mut Random, start: MapPoint, end: MapPoint, axis: Axis) -> Vec<MapPoint> {
    let bends = match axis {
        Axis::Across => {
            let column = strictly_between(random, start.column, end.column);
            [MapPoint { column, ..start }, MapPoint { column, ..end }]
        }
        Axis::Down => {
            let row = strictly_between(random, start.row, end.row);
            [MapPoint { row, ..start }, MapPoint { row, ..end }]
        }
    };
    let (mut cells, mut at) = (Vec::new(), start);
    for goal in [bends[0], bends[1], end] {
        while at != goal {
            at = at.step(at.towards(goal));
            cells.push(at);
        }
    }
    cells.pop();
    cells
}

fn strictly_between(random: &mut Random, low: i32, high: i32) -> i32 {
    random.between(low + 1..=high - 1)
}
