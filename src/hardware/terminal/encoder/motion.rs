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
#[derive(Clone, Copy)]
enum Leg {
    /// A code that takes no number, so many times.
    Steps(Action, usize),
    /// A code that takes a distance or a column.
    Numbered(Action, usize),
    /// A code that takes the row, and perhaps the column, where the route ends.
    Address(Action),
    /// Printing again what the screen shows from this column on.
    Reprint(usize),
}

/// The ways along one axis, each with its cost.
type Choices = [(usize, Leg); 4];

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
        let mut try_from = |(start_cost, start): (usize, Leg), from: Position| {
            if start_cost >= best.cost {
                return;
            }
            let vertical = self.vertical(from.row, to);
            let cost = start_cost + least_cost(&vertical);
            if cost >= best.cost {
                return;
            }
            let horizontal = self.horizontal(from.column, to.column, row, best.cost);
            let cost = cost + least_cost(&horizontal);
            if cost < best.cost {
                best = Route { cost, legs: [start, cheapest(vertical), cheapest(horizontal)] };
            }
        };
        if let Some(cursor) = self.cursor {
            try_from((0, STAY), cursor);
            try_from(self.steps(Action::CarriageReturn, 1), Position::new(cursor.row, 0));
        }
        try_from(self.steps(Action::Home, 1), Position::HOME);
        best
    }

    #[inline(always)]
    fn steps(&self, action: Action, times: usize) -> (usize, Leg) {
        ((self.cost(action) * times).min(NEVER), Leg::Steps(action, times))
    }

    #[inline(always)]
    fn numbered(&self, action: Action, number: usize) -> (usize, Leg) {
        (self.cost_of(action, Values::of(number), 0), Leg::Numbered(action, number))
    }

    #[inline(always)]
    fn address(&self, action: Action, to: Position) -> (usize, Leg) {
        (self.cost_of(action, Values::at(to.row, to.column), 0), Leg::Address(action))
    }

    #[inline(always)]
    fn vertical(&self, from: usize, to: Position) -> Choices {
        use Action::*;
        let distance = from.abs_diff(to.row);
        if distance == 0 {
            return [(0, STAY); 4];
        }
        let [step, other_step, by] =
            if to.row > from { [LineFeed, Down, DownBy] } else { [Up, ReverseLineFeed, UpBy] };
        [
            self.steps(step, distance),
            self.steps(other_step, distance),
            self.numbered(by, distance),
            self.address(MoveRow, to),
        ]
    }

    /// A leg that costs `limit` or more is of no use.
    #[inline(always)]
    fn horizontal(&self, from: usize, to: usize, row: &[EncodedCell], limit: usize) -> Choices {
        use Action::*;
        let distance = from.abs_diff(to);
        if distance == 0 {
            return [(0, STAY); 4];
        }
        let [step, by] = if to > from { [Right, RightBy] } else { [Left, LeftBy] };
        let reprints =
            distance < limit && to > from && row[from..to].iter().all(|&cell| self.can_print(cell));
        [
            (if reprints { distance } else { NEVER }, Leg::Reprint(from)),
            self.steps(step, distance),
            self.numbered(by, distance),
            self.numbered(MoveColumn, to),
        ]
    }
}

/// Apart from [`cheapest`], since this needs no branch, and most routes are then dropped.
#[inline(always)]
fn least_cost(choices: &Choices) -> usize {
    choices.iter().fold(NEVER, |least, (cost, _)| least.min(*cost))
}

fn cheapest(choices: Choices) -> Leg {
    choices.into_iter().min_by_key(|(cost, _)| *cost).map_or(STAY, |(_, leg)| leg)
}
