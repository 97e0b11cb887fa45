//! The order of painting rows that takes the cursor through them in the fewest bytes.

use super::{row_edits::RowEdit, transmitter::Transmitter};
use crate::hardware::{
    Position,
    terminal::{action::Action, code::Values},
};
use std::ops::Range;

/// A row to paint.
#[derive(Clone, Debug)]
pub(super) struct RowVisit {
    pub row: usize,
    /// The row's columns, from the first that changed to the last.
    pub changed: Range<usize>,
    /// What to do to the row before printing in it.
    pub edit: Option<RowEdit>,
    /// The leftmost column to start in. A row with nothing to print can be edited from any of the
    /// blanks before its first change.
    pub earliest_column: usize,
    /// Where printing will leave the cursor, if there is anything to print.
    pub exit_column: Option<usize>,
}

impl RowVisit {
    pub fn new((row, changed): (usize, Range<usize>)) -> Self {
        let (earliest_column, exit_column) = (changed.start, Some(changed.end));
        Self { row, changed, edit: None, earliest_column, exit_column }
    }

    /// The nearest place to start, for a cursor in this column.
    pub fn entry(&self, column: usize) -> Position {
        Position::new(self.row, column.clamp(self.earliest_column, self.changed.start))
    }
}

/// The costs of cursor motion, for estimates that are much quicker than finding a route.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct MotionCosts {
    /// The cost of a typical direct move.
    pub direct: usize,
    carriage_return: usize,
    up: StepCost,
    down: StepCost,
    left: StepCost,
    right: StepCost,
}

#[derive(Clone, Copy, Debug, Default)]
struct StepCost {
    one_step: usize,
    any_distance: usize,
}

impl MotionCosts {
    pub fn new(transmitter: &Transmitter) -> Self {
        use Action::*;
        let step = |one, other, by| StepCost {
            one_step: transmitter.cost(one).min(transmitter.cost(other)),
            any_distance: transmitter.cost(by),
        };
        let description = &transmitter.description;
        let middle = Values::at(description.rows() / 2, description.columns() / 2);
        Self {
            direct: transmitter.cost_of(Move, middle, 0),
            carriage_return: transmitter.cost(CarriageReturn),
            up: step(Up, ReverseLineFeed, UpBy),
            down: step(Down, LineFeed, DownBy),
            left: step(Left, Left, LeftBy),
            // Printing a cell again is a step too.
            right: StepCost { one_step: 1, any_distance: transmitter.cost(RightBy) },
        }
    }

    fn between(&self, from: Position, to: Position) -> usize {
        let leg = |from: usize, to: usize, back: StepCost, forward: StepCost| {
            let cost = if to < from { back } else { forward };
            (from.abs_diff(to) * cost.one_step).min(cost.any_distance)
        };
        let across = |from| leg(from, to.column, self.left, self.right);
        let across = across(from.column).min(self.carriage_return + across(0));
        self.direct.min(leg(from.row, to.row, self.up, self.down) + across)
    }

    fn of_tour(&self, mut from: Position, visits: &[RowVisit], end: Position) -> usize {
        let mut cost = 0;
        for visit in visits {
            let entry = visit.entry(from.column);
            cost += self.between(from, entry);
            from = Position::new(visit.row, visit.exit_column.unwrap_or(entry.column));
        }
        cost + self.between(from, end)
    }

    /// Reverses or rotates a stretch of the order, for as long as that shortens the way.
    pub fn order(&self, start: Position, visits: &mut [RowVisit], end: Position) {
        type Rearrangement = fn(&mut [RowVisit]);
        const WITH_UNDOING: [(Rearrangement, Rearrangement); 3] = [
            (|rows| rows.reverse(), |rows| rows.reverse()),
            (|rows| rows.rotate_left(1), |rows| rows.rotate_right(1)),
            (|rows| rows.rotate_right(1), |rows| rows.rotate_left(1)),
        ];
        let mut least = self.of_tour(start, visits, end);
        loop {
            let before = least;
            for last in 1..visits.len() {
                for first in 0..last {
                    // With two rows, all three rearrangements give the same order.
                    let kinds = if last - first == 1 { 1 } else { WITH_UNDOING.len() };
                    for (rearrange, undo) in &WITH_UNDOING[..kinds] {
                        rearrange(&mut visits[first..=last]);
                        match self.of_tour(start, visits, end) {
                            cost if cost < least => least = cost,
                            _ => undo(&mut visits[first..=last]),
                        }
                    }
                }
            }
            if least == before {
                return;
            }
        }
    }
}
