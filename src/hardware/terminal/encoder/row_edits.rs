//! Changes to the rest of a row at once: erasing it, or sliding it left or right.

use super::{
    Encoder,
    encoded_cell::{EncodedCell, PrintMode},
    row_order::RowVisit,
};
use crate::hardware::{Position, terminal::action::Action};

/// With fewer changed columns than this, no edit can save bytes.
const FEWEST_EDITED: usize = 3;
/// This many blanks end a stretch of text.
const GAP: usize = 3;

/// An action, and how many times to send it from the same cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct RowEdit {
    action: Action,
    times: usize,
}

impl RowEdit {
    /// What the edit, made at `start`, leaves in a column of this row.
    fn result(self, row: &[EncodedCell], start: usize, column: usize) -> EncodedCell {
        let source = match self.action {
            _ if column < start => Some(column),
            Action::DeleteCharacter => Some(column + self.times),
            Action::InsertCharacter => column.checked_sub(self.times).filter(|&from| from >= start),
            _ => None,
        };
        source.and_then(|source| row.get(source)).copied().unwrap_or(EncodedCell::BLANK)
    }
}

impl Encoder {
    /// Chooses the edit for a row, and works out where the cursor enters and leaves it.
    pub(super) fn plan(&self, visit: &mut RowVisit) {
        let (span, start) = (self.span(visit.row), visit.changed.start);
        let (shown, wanted) = (&self.shown[span.clone()], &self.wanted[span]);
        if visit.changed.len() < FEWEST_EDITED {
            return;
        }
        visit.edit = self.best_edit(Position::new(visit.row, start));
        let edited =
            |column| visit.edit.map_or(shown[column], |edit| edit.result(shown, start, column));
        let last = (start..shown.len()).rfind(|&column| edited(column) != wanted[column]);
        let erased_from = self.erasable_from(wanted).max(start);
        visit.exit_column =
            last.map(|last| if last > erased_from { erased_from } else { last + 1 });
        if last.is_none() {
            let text = shown[..start].iter().rposition(|&cell| cell != EncodedCell::BLANK);
            // A deletion takes the cells at the cursor, which must be alike wherever that is.
            let deleted = visit
                .edit
                .filter(|edit| edit.action == Action::DeleteCharacter)
                .map_or(0, |edit| edit.times);
            if shown[start..start + deleted].iter().all(|&cell| cell == EncodedCell::BLANK) {
                visit.earliest_column = text.map_or(0, |text| text + 1);
            }
        }
    }

    /// The edit from a row's first changed cell that saves the most bytes, if any does.
    fn best_edit(&self, at: Position) -> Option<RowEdit> {
        let span = self.span(at.row);
        let (shown, wanted) = (&self.shown[span.clone()], &self.wanted[span]);
        // Moving a cookie would flash its attribute over the screen.
        if shown.iter().any(|cell| cell.is_cookie()) {
            return None;
        }
        let [old, new] = [shown, wanted].map(|row| text_length(&row[at.column..]));
        let action = if old > new { Action::DeleteCharacter } else { Action::InsertCharacter };
        let slide = RowEdit { action, times: old.abs_diff(new) };
        // Some terminals keep what is pushed off the row, and would bring it back.
        let pushed_off = &shown[shown.len() - new.saturating_sub(old)..];
        let slide = pushed_off.iter().all(|&cell| cell == EncodedCell::BLANK).then_some(slide);
        let edits = slide.into_iter().chain([RowEdit { action: Action::ClearEol, times: 1 }]);
        let edits = edits.filter(|edit| edit.times > 0 && self.transmitter.has(edit.action));
        let cost = |edit: RowEdit| {
            let edited = |column| edit.result(shown, at.column, column);
            let next = (at.column..shown.len()).find(|&column| edited(column) != wanted[column]);
            // An estimate includes one cursor move, which here is the move to the edit.
            let painting = next.map_or(self.motion.direct, |next| {
                (next - at.column).min(self.motion.direct) + self.estimate(edited, at.row)
            });
            self.transmitter.cost(edit.action) * edit.times + painting
        };
        let best = edits.map(|edit| (cost(edit), edit)).min_by_key(|(cost, _)| *cost);
        let as_it_is = self.estimate(|column| shown[column], at.row);
        best.filter(|(cost, _)| *cost <= as_it_is).map(|(_, edit)| edit)
    }

    pub(super) fn edit_row(&mut self, edit: RowEdit, at: Position, out: &mut Vec<u8>) {
        let span = self.span(at.row);
        self.go(at, out);
        self.transmitter.set_mode(PrintMode::PLAIN, out);
        (0..edit.times).for_each(|_| self.transmitter.send(edit.action, out));
        let row = &mut self.shown[span];
        // Each cell is set before the cell that it is copied from is overwritten.
        for step in 0..row.len() {
            let column =
                if edit.action == Action::InsertCharacter { row.len() - 1 - step } else { step };
            row[column] = edit.result(row, at.column, column);
        }
    }
}

/// How many cells come before the first gap, or before the blanks that end the row.
fn text_length(cells: &[EncodedCell]) -> usize {
    let is_gap = |&at: &usize| cells[at..].iter().take(GAP).all(|&cell| cell == EncodedCell::BLANK);
    (0..cells.len()).find(is_gap).unwrap_or(cells.len())
}
