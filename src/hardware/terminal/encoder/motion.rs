//! The cheapest way to bring the cursor somewhere.

use super::{
    encoded_cell::EncodedCell,
    transmitter::{NEVER, Transmitter},
};
use crate::hardware::{
    Position,
    terminal::{action::Action, code::Values},
};

/// One part of a route.
#[derive(Clone, Copy, Debug)]
enum Leg {
    /// A code that takes no number, and how many times to send it.
    Steps(Action, usize),
    /// A code that takes a distance or a column.
    Numbered(Action, usize),
    /// A code that takes the row, and perhaps the column, where the route ends.
    Address(Action),
    /// Printing again what the screen shows from this column on.
    Reprint(usize),
}

/// A cost in bytes, and the leg that has it.
type CostedLeg = (usize, Leg);

/// The cheapest codes along each axis, worked out once, since every route weighs them.
#[derive(Clone, Debug, Default)]
pub(super) struct CheapestLegs {
    /// The cheapest leg for each distance, from the farthest up or left to the farthest down or
    /// right.
    by_rows: Vec<CostedLeg>,
    by_columns: Vec<CostedLeg>,
    to_row: Vec<CostedLeg>,
    to_column: Vec<CostedLeg>,
}

const STAY: Leg = Leg::Steps(Action::Ignore, 0);

/// A start, then a leg up or down, then one along the row.
struct Route {
    cost: usize,
    legs: [Leg; 3],
}

impl Transmitter {
    /// Moves the cursor. `row` is what the terminal shows on the row it goes to.
    pub fn go(&mut self, to: Position, row: &[EncodedCell], out: &mut Vec<u8>) {
        if self.cursor == Some(to) {
            return;
        }
        for leg in self.route(to, row).legs {
            match leg {
                Leg::Steps(action, times) => (0..times).for_each(|_| self.send(action, out)),
                Leg::Numbered(action, number) => self.send_with(action, Values::of(number), 0, out),
                Leg::Address(action) => {
                    self.send_with(action, Values::at(to.row, to.column), 0, out)
                }
                Leg::Reprint(from) => out.extend(row[from..to.column].iter().map(|cell| cell.byte)),
            }
        }
        self.cursor = Some(to);
    }

    pub fn cost_to_go(&self, to: Position, row: &[EncodedCell]) -> usize {
        self.route(to, row).cost
    }

    fn route(&self, to: Position, row: &[EncodedCell]) -> Route {
        let (cost, direct) = self.address(Action::Move, to);
        let mut best = Route { cost, legs: [direct, STAY, STAY] };
        let mut try_from = |(start_cost, start): CostedLeg, from: Position| {
            if start_cost >= best.cost {
                return;
            }
            let CheapestLegs { by_rows, by_columns, to_row, to_column } = &self.cheapest_legs;
            let vertical = cheaper(&by_rows[to_row.len() + to.row - from.row], &to_row[to.row]);
            let cost = start_cost + vertical.0;
            if cost >= best.cost {
                return;
            }
            let distance = to.column.wrapping_sub(from.column);
            let reprints = distance < best.cost
                && row[from.column..to.column].iter().all(|&cell| self.can_print(cell));
            let reprint = (if reprints { distance } else { NEVER }, Leg::Reprint(from.column));
            let by = &by_columns[to_column.len() + to.column - from.column];
            let horizontal = cheaper(cheaper(&reprint, by), &to_column[to.column]);
            let cost = cost + horizontal.0;
            if cost < best.cost {
                best = Route { cost, legs: [start, vertical.1, horizontal.1] };
            }
        };
        if let Some(cursor) = self.cursor {
            try_from((0, STAY), cursor);
            try_from(self.steps(Action::CarriageReturn, 1), Position::new(cursor.row, 0));
            if cursor.row < to.row {
                try_from(self.steps(Action::NewLine, 1), Position::new(cursor.row + 1, 0));
            }
        }
        try_from(self.steps(Action::Home, 1), Position::HOME);
        best
    }

    #[inline]
    fn steps(&self, action: Action, times: usize) -> CostedLeg {
        ((self.cost(action) * times).min(NEVER), Leg::Steps(action, times))
    }

    fn numbered(&self, action: Action, number: usize) -> CostedLeg {
        (self.cost_of(action, Values::of(number), 0), Leg::Numbered(action, number))
    }

    fn address(&self, action: Action, to: Position) -> CostedLeg {
        (self.cost_of(action, Values::at(to.row, to.column), 0), Leg::Address(action))
    }

    pub fn find_cheapest_legs(&self) -> CheapestLegs {
        use Action::*;
        let (rows, columns) = (self.description.rows(), self.description.columns());
        let cheapest = |[step, other_step, by]: [Action; 3], distance| {
            let steps = [step, other_step].map(|step| self.steps(step, distance));
            *cheaper(cheaper(&steps[0], &steps[1]), &self.numbered(by, distance))
        };
        let axis = |length: usize, back, forward| {
            let back = (1..=length).rev().map(|distance| cheapest(back, distance));
            back.chain((0..length).map(|distance| cheapest(forward, distance))).collect()
        };
        CheapestLegs {
            by_rows: axis(rows, [Up, ReverseLineFeed, UpBy], [LineFeed, Down, DownBy]),
            by_columns: axis(columns, [Left, Left, LeftBy], [Right, Right, RightBy]),
            to_row: (0..rows).map(|row| self.address(MoveRow, Position::new(row, 0))).collect(),
            to_column: (0..columns).map(|column| self.numbered(MoveColumn, column)).collect(),
        }
    }
}

/// The cheaper of two legs, or the first if they cost the same.
#[inline(always)]
fn cheaper<'a>(first: &'a CostedLeg, second: &'a CostedLeg) -> &'a CostedLeg {
    std::hint::select_unpredictable(second.0 < first.0, second, first)
}
