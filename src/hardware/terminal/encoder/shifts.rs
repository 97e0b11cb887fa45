//! Changes to many rows at once: clearing, scrolling, and inserting and deleting lines.

use super::{
    Encoder, LastCell,
    encoded_cell::{EncodedCell, PrintMode},
    transmitter::NEVER,
};
use crate::hardware::{
    Position,
    terminal::{action::Action, code::Values},
};

/// A frame seldom moves more blocks than this, and looking for each costs time.
const MOST_SHIFTS: usize = 4;

/// Rows `top..end` move by `distance`; blank rows come in behind them.
#[derive(Clone, Copy, Debug)]
struct Shift {
    top: usize,
    end: usize,
    distance: usize,
    upwards: bool,
}

/// An action, the row to send it on, and how many rows it then moves.
type Step = (Action, usize, usize);

/// The hashes and painting costs of one row, for choosing among shifts.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RowCosts {
    shown_hash: u64,
    wanted_hash: u64,
    /// The cost of painting the row over what is there, over blanks, and over the row shifted into
    /// it.
    in_place: usize,
    on_blanks: usize,
    shifted: usize,
}

fn hash(row: &[EncodedCell]) -> u64 {
    row.iter().fold(0, |hash: u64, cell| {
        (hash.rotate_left(5) ^ u64::from(cell.hash_input())).wrapping_mul(0x517c_c1b7_2722_0a95)
    })
}

impl Encoder {
    /// Clears the screen or shifts blocks of rows, if that saves bytes.
    pub(super) fn rearrange(&mut self, out: &mut Vec<u8>) {
        let fill = self.page_fill();
        let cleared: usize = (0..self.rows).map(|row| self.estimate(|_| fill, row)).sum();
        let cleared = cleared + self.transmitter.cost_of(Action::Clear, Values::NONE, self.rows);
        for round in 0.. {
            self.cost_rows();
            let in_place: usize = self.costs.iter().map(|row| row.in_place).sum();
            let best = if round < MOST_SHIFTS && self.transmitter.may_scroll {
                self.best_shift()
            } else {
                None
            };
            if cleared + best.map_or(0, |(saving, _)| saving) < in_place {
                return self.clear(out);
            }
            let Some((_, shift)) = best else { break };
            self.shift(shift, out);
        }
        self.clear_bottom(out);
    }

    /// Roughly the bytes that it takes to paint a row over `shown`.
    pub(super) fn estimate(&self, shown: impl Fn(usize) -> EncodedCell, row: usize) -> usize {
        let wanted = &self.wanted[self.span(row)];
        let (tail, erase) = (self.erasable_from(wanted), self.transmitter.cost(Action::ClearEol));
        let (mut cost, mut last, mut with_erase) = (0, None, NEVER);
        for column in (0..wanted.len()).filter(|&column| shown(column) != wanted[column]) {
            cost += last.map_or(self.motion.direct, |last: usize| {
                (column - last - 1).min(self.motion.direct)
            });
            if column >= tail {
                with_erase = with_erase.min(cost + erase);
            }
            (cost, last) = (cost + 1, Some(column));
        }
        cost.min(with_erase)
    }

    fn estimate_over(&self, shown_row: usize, row: usize) -> usize {
        let shown = &self.shown[self.span(shown_row)];
        self.estimate(|column| shown[column], row)
    }

    fn cost_rows(&mut self) {
        for row in 0..self.rows {
            self.costs[row] = RowCosts {
                shown_hash: hash(&self.shown[self.span(row)]),
                wanted_hash: hash(&self.wanted[self.span(row)]),
                in_place: self.estimate_over(row, row),
                on_blanks: self.estimate(|_| EncodedCell::BLANK, row),
                shifted: 0,
            };
        }
    }

    fn best_shift(&mut self) -> Option<(usize, Shift)> {
        let mut best: Option<(usize, Shift)> = None;
        for (distance, upwards) in
            (1..self.rows).flat_map(|distance| [(distance, true), (distance, false)])
        {
            let targets = if upwards { 0..self.rows - distance } else { distance..self.rows };
            let source = |row| if upwards { row + distance } else { row - distance };
            let is_found = |row: usize| {
                let costs = &self.costs[row];
                costs.in_place > 0
                    && costs.on_blanks > 0
                    && costs.wanted_hash == self.costs[source(row)].shown_hash
            };
            let (Some(first), Some(last)) = (
                targets.clone().find(|&row| is_found(row)),
                targets.clone().rfind(|&row| is_found(row)),
            ) else {
                continue;
            };
            for row in targets.clone() {
                self.costs[row].shifted = self.estimate_over(source(row), row);
            }
            // The block is tried as it was found, and stretched to either edge of the screen.
            let (top, end) =
                if upwards { (first, last + 1 + distance) } else { (first - distance, last + 1) };
            for (top, end) in [
                (top, end),
                (0, end),
                (top, self.rows),
                (0, self.rows),
                (top, (end + 1).min(self.rows)),
            ] {
                let shift = Shift { top, end, distance, upwards };
                let saving = self.saving(shift);
                if saving > best.map_or(0, |(saving, _)| saving) {
                    best = Some((saving, shift));
                }
            }
        }
        best
    }

    fn saving(&self, shift: Shift) -> usize {
        let Shift { top, end, distance, upwards } = shift;
        let fills_last_cell = !upwards
            && end == self.rows
            && self.shown[self.span(end - 1 - distance).end - 1] != EncodedCell::BLANK;
        if fills_last_cell
            && self.last_cell == LastCell::Never
            && !self.transmitter.has(Action::ClearEol)
        {
            return 0;
        }
        let blanks = if upwards { end - distance..end } else { top..top + distance };
        let after = |row: usize| {
            if blanks.contains(&row) { self.costs[row].on_blanks } else { self.costs[row].shifted }
        };
        let steps = self.steps(shift).into_iter().flatten();
        let cost: usize = steps.map(|step| self.step_cost(step, distance)).sum();
        let before: usize = self.costs[top..end].iter().map(|row| row.in_place).sum();
        before.saturating_sub(cost + (top..end).map(after).sum::<usize>())
    }

    fn step_cost(&self, (action, row, rows): Step, times: usize) -> usize {
        let travel =
            self.transmitter.cost_to_go(Position::new(row, 0), &self.shown[self.span(row)]);
        travel + (self.transmitter.cost_of(action, Values::NONE, rows) * times).min(NEVER)
    }

    /// A shift takes rows out in one place and puts blank ones in at another.
    fn steps(&self, Shift { top, end, distance, upwards }: Shift) -> [Option<Step>; 2] {
        let cheaper = |one: Step, at_top: Step| match one.1 {
            0 if self.step_cost(at_top, distance) < self.step_cost(one, distance) => at_top,
            _ => one,
        };
        let delete = |row| {
            cheaper(
                (Action::DeleteLine, row, self.rows - row),
                (Action::LineFeed, self.rows - 1, self.rows),
            )
        };
        let insert = |row| {
            cheaper(
                (Action::InsertLine, row, self.rows - row),
                (Action::ReverseLineFeed, 0, self.rows),
            )
        };
        let lower = (end < self.rows).then_some(end - distance);
        if upwards {
            [Some(delete(top)), lower.map(insert)]
        } else {
            [lower.map(delete), Some(insert(top))]
        }
    }

    fn shift(&mut self, shift: Shift, out: &mut Vec<u8>) {
        self.transmitter.set_mode(PrintMode::PLAIN, out);
        for (action, row, rows) in self.steps(shift).into_iter().flatten() {
            // Terminals differ on where these codes leave the cursor, unless it starts in the first
            // column.
            self.go(Position::new(row, 0), out);
            (0..shift.distance)
                .for_each(|_| self.transmitter.send_with(action, Values::NONE, rows, out));
            let moved = &mut self.shown[(self.rows - rows) * self.columns..];
            let (gap, length) = (shift.distance * self.columns, moved.len());
            if matches!(action, Action::DeleteLine | Action::LineFeed) {
                moved.copy_within(gap.., 0);
                moved[length - gap..].fill(EncodedCell::BLANK);
            } else {
                moved.copy_within(..length - gap, gap);
                moved[..gap].fill(EncodedCell::BLANK);
            }
        }
        self.dirty.fill(true);
    }

    /// Clears to the end of the screen, if that saves bytes.
    fn clear_bottom(&mut self, out: &mut Vec<u8>) {
        let (mut saving, mut best) = (0, (0, 0));
        for row in (1..self.rows).rev() {
            saving += self.costs[row].in_place as isize - self.costs[row].on_blanks as isize;
            let cost = self.motion.direct
                + self.transmitter.cost_of(Action::ClearEos, Values::NONE, self.rows - row);
            best = best.max((saving - cost as isize, row));
        }
        if let (1.., row) = best {
            self.go(Position::new(row, 0), out);
            self.transmitter.set_mode(PrintMode::PLAIN, out);
            self.transmitter.send_with(Action::ClearEos, Values::NONE, self.rows - row, out);
            self.shown[row * self.columns..].fill(EncodedCell::BLANK);
            self.dirty[row..].fill(true);
        }
    }
}
