//! The order of painting rows, and parts of rows, that takes the cursor through them in the fewest bytes.

use super::{Encoder, encoded_cell::PrintMode, row_edits::RowEdit, transmitter::Transmitter};
use crate::hardware::{
    Position,
    terminal::{action::Action, code::Values},
};
use std::ops::Range;

/// Rows are split into no more visits than this, which bounds the time that a frame takes.
pub(super) const MOST_VISITS: usize = 64;
/// The most visits that are rearranged at once.
const LONGEST_STRETCH: usize = 16;

/// A row to paint, or a part of one.
#[derive(Clone, Debug)]
pub(super) struct RowVisit {
    pub row: usize,
    /// The columns, from the first that changed to the last.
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

    /// Where a cursor that comes from this column ends up.
    fn exit(&self, column: usize) -> Position {
        Position::new(self.row, self.exit_column.unwrap_or(self.entry(column).column))
    }
}

impl Encoder {
    /// Makes a visit of each run of changed cells, and says whether there are now more visits. A step
    /// to the next row and back is often shorter than the way across a gap.
    pub(super) fn split_at_gaps(&self, visits: &mut Vec<RowVisit>) -> bool {
        // Another order could cost more in changes of attribute, or let a cookie's attribute flash.
        let is_plain = |visit: &RowVisit| {
            let span = self.span(visit.row);
            let mut cells = self.wanted[span.clone()].iter().chain(&self.shown[span]);
            cells.all(|cell| cell.mode == PrintMode::PLAIN)
        };
        // Splitting prose at its single spaces would take time and save nothing.
        let has_wide_gap = |visit: &RowVisit| {
            let same = |column| !self.differs(Position::new(visit.row, column));
            visit.changed.clone().skip(1).any(|column| same(column - 1) && same(column))
        };
        let (rows, mut next) = (visits.len(), 0);
        let can_step_up = self.motion.up.one_step < self.motion.direct;
        if !can_step_up || !visits.iter().any(has_wide_gap) || !visits.iter().all(is_plain) {
            return false;
        }
        while next < visits.len() && visits.len() < MOST_VISITS {
            let is_begun = next > 0 && visits[next - 1].row == visits[next].row;
            let visit = &mut visits[next];
            next += 1;
            let differs = |column: &usize| self.differs(Position::new(visit.row, *column));
            // An edit or an erasure reaches to the end of the row, so it stays in one visit.
            if visit.edit.is_none()
                && (is_begun || has_wide_gap(visit))
                && let Some(gap) = visit.changed.clone().find(|column| !differs(column))
                && gap <= self.erasable_from(&self.wanted[self.span(visit.row)])
                && let Some(start) = (gap..visit.changed.end).find(differs)
            {
                let changed = start..visit.changed.end;
                let rest = RowVisit { changed, earliest_column: start, ..visit.clone() };
                (visit.changed.end, visit.exit_column) = (gap, Some(gap));
                visits.insert(next, rest);
            }
        }
        visits.len() > rows
    }
}

/// The costs of cursor motion, for estimates that are much quicker than finding a route.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct MotionCosts {
    /// The cost of a typical direct move.
    pub direct: usize,
    carriage_return: usize,
    new_line: usize,
    home: usize,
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
            new_line: transmitter.cost(NewLine),
            home: transmitter.cost(Home),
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
        let upright = |from| leg(from, to.row, self.up, self.down);
        let from_margin = (self.carriage_return + upright(from.row))
            .min(self.new_line + upright(from.row + 1))
            .min(self.home + upright(0));
        self.direct.min(upright(from.row) + across(from.column)).min(from_margin + across(0))
    }

    fn of_tour(&self, mut from: Position, visits: &[RowVisit], end: Option<Position>) -> usize {
        let mut cost = 0;
        for visit in visits {
            cost += self.between(from, visit.entry(from.column));
            from = visit.exit(from.column);
        }
        cost + end.map_or(0, |end| self.between(from, end))
    }

    /// Reverses or rotates stretches of the order, for as long as that shortens the way.
    pub fn order(&self, start: Position, visits: &mut [RowVisit], end: Position) {
        let mut cost = self.of_tour(start, visits, Some(end));
        loop {
            let mut from = start;
            for first in 0..visits.len() {
                for length in 2..=LONGEST_STRETCH.min(visits.len() - first) {
                    self.rearrange_start(from, &mut visits[first..], length, end);
                }
                from = visits[first].exit(from.column);
            }
            if std::mem::replace(&mut cost, self.of_tour(start, visits, Some(end))) <= cost {
                return;
            }
        }
    }

    /// Rearranges the first `length` visits, if that shortens the way through them to the next.
    fn rearrange_start(
        &self,
        from: Position,
        visits: &mut [RowVisit],
        length: usize,
        end: Position,
    ) {
        type Rearrangement = fn(&mut [RowVisit]);
        const WITH_UNDOING: [(Rearrangement, Rearrangement); 5] = [
            (|rows| rows.reverse(), |rows| rows.reverse()),
            (|rows| rows.rotate_left(1), |rows| rows.rotate_right(1)),
            (|rows| rows.rotate_right(1), |rows| rows.rotate_left(1)),
            (|rows| rows.rotate_left(2), |rows| rows.rotate_right(2)),
            (|rows| rows.rotate_right(2), |rows| rows.rotate_left(2)),
        ];
        let weighed = visits.len().min(length + 1);
        let end = (weighed == visits.len()).then_some(end);
        let mut least = self.of_tour(from, &visits[..weighed], end);
        // In a short stretch, the later rearrangements repeat the earlier ones.
        let kinds = (2 * length - 3).min(WITH_UNDOING.len());
        for (rearrange, undo) in &WITH_UNDOING[..kinds] {
            rearrange(&mut visits[..length]);
            match self.of_tour(from, &visits[..weighed], end) {
                cost if cost < least => least = cost,
                _ => undo(&mut visits[..length]),
            }
        }
    }
}
