//! Drawing screens on a terminal, in the fewest bytes that its codes allow.

mod encoded_cell;
mod motion;
mod repertoire;
mod row_edits;
mod row_order;
mod screen_copy;
mod shifts;
mod transmitter;

use super::{Description, Model, Wrap, action::Action, code::Values};
use crate::hardware::{Colour, CursorShape, Position, Screen, Style};
use encoded_cell::{CellKind, EncodedCell, PrintMode};
use repertoire::Repertoire;
use row_order::{MOST_VISITS, MotionCosts, RowVisit};
use screen_copy::{ScreenCopy, differing};
use shifts::RowCosts;
use std::{ops::Range, time::Duration};
use transmitter::Transmitter;

/// The encoder does not try shifting rows for a change that is within both of these limits.
const FEW_ROWS: usize = 3;
const FEW_CELLS: usize = 16;
/// If more rows than this have changed, they are painted from the top down, without seeking edits.
const MOST_PLANNED: usize = 8;

/// How to print in the bottom right corner without scrolling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum LastCell {
    Plainly,
    WithWrapOff,
    /// Print the character one cell early, then push it into place.
    ByInserting,
    Never,
}

/// Turns one screen after another into the bytes that make a terminal show them.
///
/// It remembers what the terminal shows and sends only the difference. Colours, attributes and
/// characters that the terminal lacks become the nearest that it has; text never changes place.
///
/// ```
/// use glasstty::hardware::{Colouring, Description, Encoder, Pen, Position, Screen};
///
/// let mut encoder = Encoder::new(&Description::built_in("tvi925").unwrap());
/// let mut screen = Screen::new(24, 80, Colouring::Phosphor);
/// screen.put(Position::new(10, 40), "@", Pen::PLAIN);
/// screen.set_cursor(Position::new(10, 40));
/// let mut bytes = Vec::new();
/// encoder.paint(&screen, &mut bytes);
/// assert_eq!(bytes, b"\x1a\x1b=*H@\x08");
/// ```
#[derive(Clone, Debug)]
pub struct Encoder {
    transmitter: Transmitter,
    repertoire: Repertoire,
    rows: usize,
    columns: usize,
    last_cell: LastCell,
    motion: MotionCosts,
    /// The screen that `wanted` was made from, and its origin and page colour at the time.
    source: ScreenCopy,
    source_view: Option<(Position, Colour)>,
    without_cookies: Vec<EncodedCell>,
    wanted: Vec<EncodedCell>,
    shown: Vec<EncodedCell>,
    /// Rows where `shown` may differ from `wanted`.
    dirty: Vec<bool>,
    costs: Vec<RowCosts>,
    /// Kept between frames, so that painting allocates nothing.
    visits: Vec<RowVisit>,
    knows_screen: bool,
    started: bool,
    cursor_hidden: bool,
}

impl Encoder {
    /// An encoder that uses every code of the description.
    pub fn new(description: &Description) -> Self {
        let (rows, columns) = (description.rows(), description.columns());
        let mut transmitter = Transmitter::new(description.clone());
        let repertoire = Repertoire::new(description, true);
        transmitter.must_select_reverse = repertoire.protected == Style::REVERSE;
        let has = |actions: &[Action]| actions.iter().all(|&action| transmitter.has(action));
        let inserts =
            has(&[Action::InsertCharacter]) || has(&[Action::InsertModeOn, Action::InsertModeOff]);
        let last_cell = match description.wrap {
            Wrap::Deferred | Wrap::None => LastCell::Plainly,
            Wrap::Immediate if has(&[Action::WrapOff, Action::WrapOn]) => LastCell::WithWrapOff,
            Wrap::Immediate if inserts && columns > 1 => LastCell::ByInserting,
            Wrap::Immediate | Wrap::Unknown => LastCell::Never,
        };
        Self {
            motion: MotionCosts::new(&transmitter),
            transmitter,
            repertoire,
            rows,
            columns,
            last_cell,
            source: ScreenCopy::default(),
            source_view: None,
            without_cookies: vec![EncodedCell::BLANK; rows * columns],
            wanted: vec![EncodedCell::BLANK; rows * columns],
            shown: vec![EncodedCell::BLANK; rows * columns],
            dirty: vec![false; rows],
            costs: vec![RowCosts::default(); rows],
            visits: Vec::with_capacity(rows.max(MOST_VISITS)),
            knows_screen: false,
            started: false,
            cursor_hidden: false,
        }
    }

    /// An encoder limited to what CP/M programs used: clear, move, clear to end of line, BS, CR and
    /// LF. It never scrolls, and sends plain ASCII with no delays.
    pub fn basic(description: &Description) -> Self {
        let mut encoder = Self::new(&description.basic());
        encoder.transmitter.may_scroll = false;
        encoder
    }

    /// An encoder for a DOS program, which leaves exactly the screen's bytes in video memory. Others
    /// save bytes by printing a space in any text colour.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn exact_ansi_sys() -> Self {
        let mut encoder = Self::new(&Description::built_in("ansi.sys").expect("it is built in"));
        encoder.repertoire.make_exact();
        encoder.transmitter.exact_spaces = true;
        encoder.transmitter.may_scroll = false;
        encoder
    }

    /// Fills the terminal's delays with NULs, as many as take that long at this speed.
    pub fn pad_for(&mut self, baud: u32) {
        self.transmitter.pad_for(baud);
    }

    /// Keeps to characters that cross a line of seven data bits.
    pub fn seven_bit(&mut self) {
        self.repertoire = Repertoire::new(&self.transmitter.description, false);
        self.source_view = None;
    }

    /// Where to wait in the output of the last call, unless [`pad_for`](Self::pad_for) is in use:
    /// each entry is how many bytes of the vector to send first, and then how long to wait.
    pub fn pauses(&self) -> &[(usize, Duration)] {
        &self.transmitter.pauses
    }

    /// Forgets what the terminal shows, so that the next paint starts with a clear.
    pub fn forget(&mut self) {
        self.knows_screen = false;
        self.transmitter.cursor = None;
    }

    /// Appends the bytes that make the terminal show this screen and its cursor.
    pub fn paint(&mut self, screen: &Screen, out: &mut Vec<u8>) {
        self.paint_from(screen, Position::HOME, out);
    }

    /// Like [`paint`](Self::paint), with the screen's cell `origin` in the terminal's top left
    /// corner. What does not fit is left out, and the rest of a larger terminal is blank.
    pub fn paint_from(&mut self, screen: &Screen, origin: Position, out: &mut Vec<u8>) {
        let screen = &*screen.at_single_size();
        self.transmitter.pauses.clear();
        if !std::mem::replace(&mut self.started, true) {
            self.transmitter.send(Action::Start, out);
        }
        self.read(screen, origin);
        let (row, column) = (screen.cursor().row, screen.cursor().column);
        let cursor = Position::new(
            row.saturating_sub(origin.row).min(self.rows - 1),
            column.saturating_sub(origin.column).min(self.columns - 1),
        );
        let in_view = (row.checked_sub(cursor.row), column.checked_sub(cursor.column))
            == (Some(origin.row), Some(origin.column));
        let hides = !in_view || screen.cursor_shape() == CursorShape::Hidden;
        if hides {
            self.hide_cursor(out);
        }
        if !self.knows_screen {
            self.clear(out);
        } else if self.is_worth_rearranging() {
            self.rearrange(out);
        }
        self.paint_rows(cursor, out);
        if !hides {
            self.go(cursor, out);
            self.show_cursor(out);
        } else if !self.cursor_hidden {
            self.go(cursor, out);
        }
    }

    /// Appends the bell.
    pub fn bell(&mut self, out: &mut Vec<u8>) {
        self.transmitter.pauses.clear();
        self.transmitter.send(Action::Bell, out);
    }

    /// For when some of the last output was never sent: appends the codes that end whatever mode
    /// that left the terminal in, and goes to the last row. The next paint starts with a clear.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn recover(&mut self, out: &mut Vec<u8>) {
        self.transmitter.pauses.clear();
        self.transmitter.end_every_mode(out);
        self.forget();
        self.go(Position::new(self.rows - 1, 0), out);
        self.cursor_hidden = true;
        self.show_cursor(out);
    }

    /// Appends the codes that turn attributes off and the cursor on. The picture stays.
    pub fn finish(&mut self, out: &mut Vec<u8>) {
        self.transmitter.pauses.clear();
        self.transmitter.set_mode(PrintMode::PLAIN, out);
        if self.cursor_hidden {
            self.go(Position::new(self.rows - 1, 0), out);
            self.show_cursor(out);
        }
        if std::mem::take(&mut self.started) {
            self.transmitter.send(Action::Finish, out);
        }
        self.transmitter.must_select_reverse = self.repertoire.protected == Style::REVERSE;
        self.forget();
    }

    fn span(&self, row: usize) -> Range<usize> {
        row * self.columns..(row + 1) * self.columns
    }

    /// Brings `wanted` up to date, encoding only the cells that have changed.
    fn read(&mut self, screen: &Screen, origin: Position) {
        let is_alike = self.source.update(screen);
        let page = self.source.page_colour();
        let is_alike = self.source_view.replace((origin, page)) == self.source_view && is_alike;
        let left = origin.column.min(screen.columns());
        let right = screen.columns().min(left + self.columns);
        if !is_alike {
            self.without_cookies.fill(EncodedCell::BLANK);
        }
        for row in 0..self.rows {
            let source_row = origin.row.checked_add(row).filter(|&row| row < screen.rows());
            let changed = match source_row {
                Some(row) if is_alike => self.source.changed[row].clone(),
                Some(_) => left..right,
                None => 0..0,
            };
            let changed = changed.start.max(left)..changed.end.min(right);
            let span = self.span(row);
            if let Some(row) = source_row.filter(|_| !changed.is_empty()) {
                let encoded = &mut self.without_cookies[span.start + changed.start - left..];
                self.repertoire.translate(
                    &screen.row(row)[changed],
                    screen.colouring(),
                    page,
                    encoded,
                );
            } else if is_alike {
                continue;
            }
            let spared = usize::from(row + 1 == self.rows && self.last_cell == LastCell::Never);
            let usable = span.start..span.end - spared;
            self.wanted[usable.clone()].copy_from_slice(&self.without_cookies[usable.clone()]);
            self.repertoire.place_cookies(&mut self.wanted[usable]);
            self.dirty[row] = self.wanted[span.clone()] != self.shown[span];
        }
    }

    /// Whether so much has changed that clearing or shifting rows might save bytes.
    fn is_worth_rearranging(&self) -> bool {
        let dirty_rows = || (0..self.rows).filter(|&row| self.dirty[row]);
        let changed_cells = |row| {
            let pairs = self.shown[self.span(row)].iter().zip(&self.wanted[self.span(row)]);
            pairs.filter(|(shown, wanted)| shown != wanted).count()
        };
        match dirty_rows().count() {
            0 | 1 => false,
            2..=FEW_ROWS => {
                self.transmitter.may_scroll
                    && dirty_rows().map(changed_cells).sum::<usize>() > FEW_CELLS
            }
            _ => true,
        }
    }

    fn erases_in_colour(&self) -> bool {
        self.transmitter.description.model == Model::AnsiSys
    }

    /// What a clear should leave behind.
    fn page_fill(&self) -> EncodedCell {
        match self.source_view {
            Some((_, page)) if self.erases_in_colour() && self.last_cell != LastCell::Never => {
                self.repertoire.page(page)
            }
            _ => EncodedCell::BLANK,
        }
    }

    fn clear(&mut self, out: &mut Vec<u8>) {
        let fill = self.page_fill();
        self.transmitter.set_mode(fill.mode, out);
        self.transmitter.send_with(Action::Clear, Values::NONE, self.rows, out);
        self.transmitter.cursor = Some(Position::HOME);
        self.shown.fill(fill);
        self.dirty.fill(true);
        self.knows_screen = true;
    }

    /// `end` is where the cursor goes afterwards.
    fn paint_rows(&mut self, end: Position, out: &mut Vec<u8>) {
        let mut visits = std::mem::take(&mut self.visits);
        let dirty_rows = (0..self.rows).filter(|&row| self.dirty[row]);
        let changes = dirty_rows.map(|row| (row, self.changed_columns(row)));
        visits.extend(changes.filter(|(_, changed)| !changed.is_empty()).map(RowVisit::new));
        self.dirty.fill(false);
        if visits.len() <= MOST_PLANNED {
            visits.iter_mut().for_each(|visit| self.plan(visit));
            let start = self.transmitter.cursor.unwrap_or(end);
            self.motion.order(start, &mut visits, end);
            if self.split_at_gaps(&mut visits) {
                self.motion.order(start, &mut visits, end);
            }
        }
        for mut visit in visits.drain(..) {
            if let Some(edit) = visit.edit {
                let column = self.transmitter.cursor.unwrap_or(end).column;
                self.edit_row(edit, visit.entry(column), out);
                visit.changed = self.changed_columns(visit.row);
            }
            self.paint_row(visit.row, visit.changed, out);
        }
        self.visits = visits;
    }

    /// Whether a cell does not yet show what it should.
    fn differs(&self, at: Position) -> bool {
        let index = at.row * self.columns + at.column;
        self.shown[index] != self.wanted[index]
    }

    fn changed_columns(&self, row: usize) -> Range<usize> {
        differing(&self.shown[self.span(row)], &self.wanted[self.span(row)])
    }

    /// The first column of the trailing blanks that `clear_eol` could produce.
    fn erasable_from(&self, row: &[EncodedCell]) -> usize {
        let last = row[row.len() - 1];
        let in_colour =
            EncodedCell::space(PrintMode { colour: last.mode.colour, ..PrintMode::PLAIN });
        if last != if self.erases_in_colour() { in_colour } else { EncodedCell::BLANK } {
            return row.len();
        }
        row.iter().rposition(|&cell| cell != last).map_or(0, |column| column + 1)
    }

    fn paint_row(&mut self, row: usize, changed: Range<usize>, out: &mut Vec<u8>) {
        let span = self.span(row);
        let differs = |encoder: &Self, column| encoder.differs(Position::new(row, column));
        let tail = self.erasable_from(&self.wanted[span.clone()]);
        let stale =
            || (tail.max(changed.start)..changed.end).filter(|&column| differs(self, column));
        let erase_from = stale().next().zip(stale().next_back()).and_then(|(first, last)| {
            let is_awkward =
                span.start + last + 1 == self.shown.len() && self.last_cell != LastCell::Plainly;
            let by_spaces = (last + 1 - first)
                .min(stale().count() * (self.motion.direct + 1) - self.motion.direct);
            let pays = self.transmitter.cost(Action::ClearEol) <= by_spaces
                || (is_awkward && self.transmitter.has(Action::ClearEol));
            pays.then_some(first)
        });
        for column in changed.start..if erase_from.is_some() { tail } else { changed.end } {
            if !differs(self, column) {
                continue;
            }
            // Writing the closing cookie first keeps the attribute from flashing over the rest of
            // the screen.
            if self.wanted[span.start + column].mode.kind == CellKind::CookieOn {
                let closes = |column: &usize| {
                    self.wanted[span.start + column].mode.kind == CellKind::CookieOff
                };
                if let Some(close) =
                    (column..self.columns).find(closes).filter(|&close| differs(self, close))
                {
                    self.put(Position::new(row, close), out);
                }
            }
            self.put(Position::new(row, column), out);
        }
        if let Some(first) = erase_from {
            let here = self.transmitter.cursor.map_or(tail, |cursor| cursor.column);
            let fill = self.wanted[span.end - 1];
            self.go(Position::new(row, here.clamp(tail, first)), out);
            self.transmitter.set_mode(fill.mode, out);
            self.transmitter.send(Action::ClearEol, out);
            self.shown[span.start + tail..span.end].fill(fill);
        }
    }

    fn go(&mut self, to: Position, out: &mut Vec<u8>) {
        let span = self.span(to.row);
        self.transmitter.go(to, &self.shown[span], out);
    }

    /// Makes one cell show what it should.
    fn put(&mut self, at: Position, out: &mut Vec<u8>) {
        let index = at.row * self.columns + at.column;
        let cell = self.wanted[index];
        match if index + 1 == self.shown.len() { self.last_cell } else { LastCell::Plainly } {
            LastCell::Plainly => self.overprint(at, cell, out),
            LastCell::WithWrapOff => {
                self.go(at, out);
                self.transmitter.send(Action::WrapOff, out);
                self.transmitter.put(cell, out);
                self.transmitter.send(Action::WrapOn, out);
            }
            LastCell::ByInserting => {
                let before = Position::new(at.row, at.column - 1);
                self.overprint(before, cell, out);
                self.go(before, out);
                if self.transmitter.has(Action::InsertCharacter) {
                    self.transmitter.send(Action::InsertCharacter, out);
                    self.transmitter.put(self.shown[index - 1], out);
                } else {
                    self.transmitter.send(Action::InsertModeOn, out);
                    self.transmitter.put(self.shown[index - 1], out);
                    self.transmitter.send(Action::InsertModeOff, out);
                }
            }
            LastCell::Never => return,
        }
        self.shown[index] = cell;
    }

    /// Moves to a cell and prints in it.
    fn overprint(&mut self, at: Position, cell: EncodedCell, out: &mut Vec<u8>) {
        // A new cookie would keep the attributes that it shares with the cookie that it overwrites.
        if self.transmitter.description.shared_cookie != Style::PLAIN
            && cell.is_cookie()
            && self.shown[at.row * self.columns + at.column].is_cookie()
        {
            self.go(at, out);
            self.transmitter.put(EncodedCell::BLANK, out);
        }
        self.go(at, out);
        self.transmitter.put(cell, out);
    }

    /// The code that shows a hidden cursor.
    fn cursor_on(&self) -> Option<Action> {
        use Action::*;
        [
            CursorOn,
            CursorBlinkingBlock,
            CursorSteadyBlock,
            CursorBlinkingUnderline,
            CursorSteadyUnderline,
        ]
        .into_iter()
        .find(|&action| self.transmitter.has(action))
    }

    fn hide_cursor(&mut self, out: &mut Vec<u8>) {
        if !self.cursor_hidden
            && self.transmitter.has(Action::CursorOff)
            && self.cursor_on().is_some()
        {
            self.transmitter.send(Action::CursorOff, out);
            self.cursor_hidden = true;
        }
    }

    fn show_cursor(&mut self, out: &mut Vec<u8>) {
        if std::mem::take(&mut self.cursor_hidden)
            && let Some(action) = self.cursor_on()
        {
            self.transmitter.send(action, out);
        }
    }
}
