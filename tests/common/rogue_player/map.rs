//! The explorer's own idea of the map, which it reads off the screen.

pub const ROWS: i32 = 22;
const COLUMNS: i32 = 80;

#[derive(Clone, Copy, PartialEq)]
pub struct MapPoint {
    pub row: i32,
    pub column: i32,
}

impl MapPoint {
    pub fn new(row: i32, column: i32) -> Self {
        Self { row, column }
    }

    pub fn step(self, Direction(down, right): Direction) -> Self {
        Self::new(self.row + down, self.column + right)
    }

    pub fn neighbours(self) -> [Self; 8] {
        Direction::ALL.map(|direction| self.step(direction))
    }

    pub fn orthogonal_neighbours(self) -> [Self; 4] {
        std::array::from_fn(|index| self.step(Direction::ALL[index]))
    }

    fn index(self) -> Option<usize> {
        let is_on_map =
            self.row >= 0 && self.row < ROWS && self.column >= 0 && self.column < COLUMNS;
        if is_on_map { Some((self.row * COLUMNS + self.column) as usize) } else { None }
    }
}

/// A step down and to the right.
#[derive(Clone, Copy, PartialEq)]
pub struct Direction(i32, i32);

impl Direction {
    /// In the order of the keys `hjklyubn`.
    pub const ALL: [Self; 8] = [
        Self(0, -1),
        Self(1, 0),
        Self(-1, 0),
        Self(0, 1),
        Self(-1, -1),
        Self(-1, 1),
        Self(1, -1),
        Self(1, 1),
    ];

    pub fn is_diagonal(self) -> bool {
        self.0 != 0 && self.1 != 0
    }
}

/// A value for each place. Off the map it reads as the default and ignores writes.
pub struct MapGrid<T>(Vec<T>);

impl<T: Copy + Default> MapGrid<T> {
    pub fn get(&self, at: MapPoint) -> T {
        at.index().map_or(T::default(), |index| self.0[index])
    }

    pub fn set(&mut self, at: MapPoint, value: T) {
        if let Some(index) = at.index() {
            self.0[index] = value;
        }
    }
}

impl<T: Copy + Default> Default for MapGrid<T> {
    fn default() -> Self {
        Self(vec![T::default(); (ROWS * COLUMNS) as usize])
    }
}
