//! The cheapest way to bring the cursor somewhere.

use super::{
    encoded_cell::EncodedCell,
    transmitter::{NEVER, Transmitter},
};
use crate::hardware::{
    Position,
    terminal::{action::Action, code::Values},
};

/// Movement along one axis.
#[derive(Clone, Copy)]
enum Leg {
    /// A code, so many times.
    Send(Action, Values, usize),
    /// Printing again what the screen shows from this column on.
    Reprint(usize),
}

const STAY: Leg = Leg::Send(Action::Ignore, Values::NONE, 0);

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
                Leg::Send(action, values, times) => {
                    (0..times).for_each(|_| self.send_with(action, values, 0, out))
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
        let (cost, direct) = self.repeated(Action::Move, Values::at(to.row, to.column), 1);
        let mut best = Route { cost, legs: [direct, STAY, STAY] };
        let starts = [
            self.cursor.map(|cursor| ((0, STAY), cursor)),
            self.cursor.map(|cursor| {
                (
                    self.repeated(Action::CarriageReturn, Values::NONE, 1),
                    Position::new(cursor.row, 0),
                )
            }),
            Some((self.repeated(Action::Home, Values::NONE, 1), Position::HOME)),
        ];
        for ((start_cost, start), from) in starts.into_iter().flatten() {
            if start_cost >= best.cost {
                continue;
            }
            let (vertical_cost, vertical) = self.vertical(from.row, to.row);
            if start_cost + vertical_cost >= best.cost {
                continue;
            }
            let (horizontal_cost, horizontal) =
                self.horizontal(from.column, to.column, row, best.cost);
            let cost = start_cost + vertical_cost + horizontal_cost;
            if cost < best.cost {
                best = Route { cost, legs: [start, vertical, horizontal] };
            }
        }
        best
    }

    fn repeated(&self, action: Action, values: Values, times: usize) -> (usize, Leg) {
        ((self.cost_of(action, values, 0) * times).min(NEVER), Leg::Send(action, values, times))
    }

    fn vertical(&self, from: usize, to: usize) -> (usize, Leg) {
        use Action::*;
        let distance = from.abs_diff(to);
        if distance == 0 {
            return (0, STAY);
        }
        let [step, other_step, by] =
            if to > from { [LineFeed, Down, DownBy] } else { [Up, ReverseLineFeed, UpBy] };
        cheapest([
            self.repeated(step, Values::NONE, distance),
            self.repeated(other_step, Values::NONE, distance),
            self.repeated(by, Values::of(distance), 1),
            self.repeated(MoveRow, Values::at(to, 0), 1),
        ])
    }

    /// A leg that costs `limit` or more is of no use.
    fn horizontal(
        &self,
        from: usize,
        to: usize,
        row: &[EncodedCell],
        limit: usize,
    ) -> (usize, Leg) {
        use Action::*;
        let distance = from.abs_diff(to);
        if distance == 0 {
            return (0, STAY);
        }
        let [step, by] = if to > from { [Right, RightBy] } else { [Left, LeftBy] };
        let reprints =
            to > from && distance < limit && row[from..to].iter().all(|&cell| self.can_print(cell));
        cheapest([
            (if reprints { distance } else { NEVER }, Leg::Reprint(from)),
            self.repeated(step, Values::NONE, distance),
            self.repeated(by, Values::of(distance), 1),
            self.repeated(MoveColumn, Values::of(to), 1),
        ])
    }
}

fn cheapest(legs: [(usize, Leg); 4]) -> (usize, Leg) {
    legs.into_iter().min_by_key(|(cost, _)| *cost).unwrap_or((NEVER, STAY))
}
