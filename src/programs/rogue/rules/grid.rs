//! Places on the map, directions, and a value for every place.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

pub(crate) const ROWS: i32 = 22;
pub(crate) const COLUMNS: i32 = 80;

/// A cell of the map, counted from the top left. Reading a save refuses points off the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "[i32; 2]", try_from = "[i32; 2]")]
pub(crate) struct MapPoint {
    pub row: i32,
    pub column: i32,
}

impl MapPoint {
    pub const fn new(row: i32, column: i32) -> Self {
        Self { row, column }
    }

    /// The whole map, in reading order.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..ROWS * COLUMNS).map(|index| Self::new(index / COLUMNS, index % COLUMNS))
    }

    pub fn step(self, direction: Direction) -> Self {
        Self::new(self.row + direction.down, self.column + direction.right)
    }

    pub fn neighbours(self) -> [Self; 8] {
        Direction::ALL.map(|direction| self.step(direction))
    }

    pub fn orthogonal_neighbours(self) -> [Self; 4] {
        Direction::ORTHOGONAL.map(|direction| self.step(direction))
    }

    /// The distance in steps. A diagonal step counts as one.
    pub fn distance(self, other: Self) -> i32 {
        (self.row - other.row).abs().max((self.column - other.column).abs())
    }

    pub fn towards(self, other: Self) -> Direction {
        Direction::new((other.row - self.row).signum(), (other.column - self.column).signum())
    }

    #[inline]
    fn index(self) -> Option<usize> {
        let on_map = self.row >= 0 && self.row < ROWS && self.column >= 0 && self.column < COLUMNS;
        if on_map { Some((self.row * COLUMNS + self.column) as usize) } else { None }
    }
}

impl From<MapPoint> for [i32; 2] {
    fn from(spot: MapPoint) -> Self {
        [spot.row, spot.column]
    }
}

impl TryFrom<[i32; 2]> for MapPoint {
    type Error = &'static str;

    fn try_from([row, column]: [i32; 2]) -> Result<Self, Self::Error> {
        Some(Self::new(row, column)).filter(|spot| spot.index().is_some()).ok_or("off the map")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Direction {
    down: i32,
    right: i32,
}

impl Direction {
    pub const LEFT: Self = Self::new(0, -1);
    pub const DOWN: Self = Self::new(1, 0);
    pub const UP: Self = Self::new(-1, 0);
    pub const RIGHT: Self = Self::new(0, 1);
    pub const UP_LEFT: Self = Self::new(-1, -1);
    pub const UP_RIGHT: Self = Self::new(-1, 1);
    pub const DOWN_LEFT: Self = Self::new(1, -1);
    pub const DOWN_RIGHT: Self = Self::new(1, 1);
    pub const ORTHOGONAL: [Self; 4] = [Self::LEFT, Self::DOWN, Self::UP, Self::RIGHT];
    pub const ALL: [Self; 8] = [
        Self::LEFT,
        Self::DOWN,
        Self::UP,
        Self::RIGHT,
        Self::UP_LEFT,
        Self::UP_RIGHT,
        Self::DOWN_LEFT,
        Self::DOWN_RIGHT,
    ];

    const fn new(down: i32, right: i32) -> Self {
        Self { down, right }
    }

    pub fn is_diagonal(self) -> bool {
        self.down != 0 && self.right != 0
    }

    pub fn reversed(self) -> Self {
        Self::new(-self.down, -self.right)
    }

    /// The vertical and the horizontal part of a diagonal.
    pub fn parts(self) -> [Self; 2] {
        [Self::new(self.down, 0), Self::new(0, self.right)]
    }

    /// The character that draws a line this way.
    pub fn stroke(self) -> u8 {
        match (self.down, self.right) {
            (0, _) => b'-',
            (_, 0) => b'|',
            (down, right) if down == right => b'\\',
            _ => b'/',
        }
    }
}

/// A value for each place. Off the map it reads as the default and ignores writes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MapGrid<T>(Vec<T>);

impl<T: Copy + Default> MapGrid<T> {
    #[inline]
    pub fn get(&self, at: MapPoint) -> T {
        match at.index() {
            Some(index) => self.0[index],
            None => T::default(),
        }
    }

    #[inline]
    pub fn set(&mut self, at: MapPoint, value: T) {
        if let Some(index) = at.index() {
            self.0[index] = value;
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.0.chunks(COLUMNS as usize)
    }

    /// The two grids combined, place by place.
    pub fn merge<U: Copy, V>(&self, other: &MapGrid<U>, combine: impl Fn(T, U) -> V) -> MapGrid<V> {
        MapGrid(self.0.iter().zip(&other.0).map(|(&ours, &theirs)| combine(ours, theirs)).collect())
    }
}

impl<T: Copy + Default> Default for MapGrid<T> {
    fn default() -> Self {
        Self(vec![T::default(); (ROWS * COLUMNS) as usize])
    }
}

/// A value that a save stores as one character, so that a stored grid looks like the map.
pub(crate) trait StoredAsChar: Copy + Default + PartialEq + 'static {
    const SPELLINGS: &[(Self, char)];
}

impl StoredAsChar for bool {
    const SPELLINGS: &[(Self, char)] = &[(false, ' '), (true, 'x')];
}

impl<T: StoredAsChar> Serialize for MapGrid<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let spell = |value: &T| T::SPELLINGS.iter().find(|(known, _)| known == value);
        let line = |row: &[T]| row.iter().filter_map(spell).map(|&(_, letter)| letter).collect();
        self.rows().map(line).collect::<Vec<String>>().serialize(to)
    }
}

impl<'de, T: StoredAsChar> Deserialize<'de> for MapGrid<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let lines = <[String; ROWS as usize]>::deserialize(from)?;
        let read = |letter| T::SPELLINGS.iter().find(|(_, known)| *known == letter);
        let letters = lines.iter().flat_map(|line| line.chars());
        let values: Option<Vec<T>> = letters.map(|letter| Some(read(letter)?.0)).collect();
        let values = values.filter(|_| lines.iter().all(|line| line.len() == COLUMNS as usize));
        values.map(Self).ok_or_else(|| D::Error::custom("not a map"))
    }
}
