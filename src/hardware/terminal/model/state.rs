//! The state of a terminal, and what printing and editing do to it.

use super::{
    appearance::{self, ScreenEffects},
    blocks::{BlockPairs, Dots},
    decoder::{Decoder, Effect},
    keyboard::ProgrammedKey,
    sending::SendGuard,
};
use crate::hardware::{
    Cell, Colour, Colouring, CursorShape, Glyph, Key, Pen, Position, Screen, Style,
    cell::{delete_cells, fill_cells, insert_cells},
    history::History,
    indicators::{Indicators, KeyRoute},
    terminal::{
        Cookies, Description, Wrap,
        action::{Action, Change},
        code::Values,
        description::TAB_WIDTH,
    },
};
use std::ops::Range;

#[derive(Clone, Debug)]
pub(super) struct TerminalState {
    pub description: Description,
    /// The page that shows.
    pub screen: Screen,
    pub page: usize,
    /// By their numbers. `None` is a page that is blank, or the one that shows.
    pub hidden_pages: Vec<Option<Screen>>,
    pub history: History,
    pub appearance: ScreenEffects,
    /// The attributes of new text, protection included.
    pub style: Style,
    pub colour: Colour,
    pub wrap: Wrap,
    /// The last column has been printed in, and the next character starts a new row.
    pub wrap_is_due: bool,
    /// The rows that scroll.
    pub region: Range<usize>,
    /// What `repeat_last` prints.
    pub last_printed: Option<Glyph>,
    pub inserting: bool,
    pub protect_mode: bool,
    pub graphics: bool,
    pub upper_half: bool,
    pub block_pairs: BlockPairs,
    pub tab_stops: [bool; 256],
    pub saved_cursor: Position,
    /// The cursor's shape whenever it is on.
    pub cursor_shape: CursorShape,
    pub status: Vec<Cell>,
    pub status_bytes: Vec<u8>,
    pub status_on: bool,
    /// Clearing and scrolling leave the status line alone.
    pub keeps_status: bool,
    /// Where text goes while the cursor is on the status line.
    pub status_column: Option<usize>,
    pub keyboard_locked: bool,
    pub block_mode: bool,
    pub half_duplex: bool,
    pub edits_locally: bool,
    /// In monitor mode, the last few bytes, among which the code that ends it is sought.
    pub monitored: Option<Vec<u8>>,
    pub programmed_keys: Vec<ProgrammedKey>,
    pub delimiters: [Vec<u8>; 5],
    pub send_guard: SendGuard,
    pub bell: bool,
    pub replies: Vec<u8>,
}

pub(super) const PROTECTED_BLANK: Cell =
    Cell::new(Glyph::SPACE, Pen::PLAIN.styled(Style::PROTECTED));

pub(super) fn is_protected(cell: Cell) -> bool {
    cell.pen().style().has(Style::PROTECTED)
}

impl TerminalState {
    pub fn new(description: &Description) -> Self {
        let mut screen =
            Screen::new(description.rows(), description.columns(), Colouring::Phosphor);
        screen.cursor_shape = description.face.cursor;
        Self {
            description: description.clone(),
            cursor_shape: screen.cursor_shape,
            screen,
            page: 0,
            hidden_pages: Vec::new(),
            history: History::default(),
            appearance: ScreenEffects::PLAIN,
            style: Style::PLAIN,
            colour: Colour::LightGrey,
            wrap: description.wrap,
            wrap_is_due: false,
            region: 0..description.rows(),
            last_printed: None,
            inserting: false,
            protect_mode: false,
            graphics: false,
            upper_half: false,
            block_pairs: BlockPairs::Off,
            tab_stops: std::array::from_fn(|column| {
                description.starts_with_tabs && column % TAB_WIDTH == 0
            }),
            saved_cursor: Position::HOME,
            status: vec![Cell::BLANK; description.columns()],
            status_bytes: Vec::new(),
            status_on: description.codes(Action::StatusOn).is_empty(),
            keeps_status: description.codes(Action::StatusKeepOn).is_empty(),
            status_column: None,
            keyboard_locked: false,
            block_mode: false,
            half_duplex: false,
            edits_locally: false,
            monitored: None,
            programmed_keys: Vec::new(),
            delimiters: description.delimiters.clone(),
            send_guard: SendGuard::default(),
            bell: false,
            replies: Vec::new(),
        }
    }

    #[inline]
    pub fn pen(&self) -> Pen {
        Pen::coloured(self.colour, Colour::Black).styled(self.style)
    }

    /// The cursor's place, for a reply.
    pub fn place(&self) -> Values {
        Values { page: self.page, ..Values::at(self.screen.cursor.row, self.screen.cursor.column) }
    }

    pub fn route(&self) -> KeyRoute {
        match (self.block_mode, self.half_duplex) {
            (true, _) => KeyRoute::Block,
            (false, true) => KeyRoute::HalfDuplex,
            (false, false) => KeyRoute::FullDuplex,
        }
    }

    pub fn indicators(&self) -> Indicators {
        Indicators {
            route: self.route(),
            page: self.page,
            edits_locally: self.edits_locally,
            protect_mode: self.protect_mode,
            inserting: self.inserting,
            monitoring: self.monitored.is_some(),
            keyboard_locked: self.keyboard_locked,
            shows_message: self.status_on && !self.description.codes(Action::StatusOn).is_empty(),
            ..Indicators::default()
        }
    }

    /// With no bytes, the key sends its own code again.
    pub fn program_key(&mut self, action: Action, key: Key, bytes: &[u8]) {
        let route = match action {
            Action::ProgramLocalKey => KeyRoute::Block,
            Action::ProgramEchoedKey => KeyRoute::HalfDuplex,
            _ => KeyRoute::FullDuplex,
        };
        self.programmed_keys.retain(|programmed| programmed.key != key);
        if !bytes.is_empty() {
            self.programmed_keys.push(ProgrammedKey { key, bytes: bytes.into(), route });
        }
    }

    /// Shows a byte in monitor mode. The code that ends the mode is shown too.
    pub fn monitor(&mut self, byte: u8) {
        const LONGEST_ENDING: usize = 16;
        let Some(mut recent) = self.monitored.take() else { return };
        self.print_visibly(byte);
        recent.drain(..recent.len().saturating_sub(LONGEST_ENDING - 1));
        recent.push(byte);
        let mut endings = self.description.codes(Action::MonitorOff).iter();
        if !endings.any(|code| recent.ends_with(&code.bytes(Values::NONE))) {
            self.monitored = Some(recent);
        }
    }

    /// Prints a byte, even one that is a control code.
    pub fn print_visibly(&mut self, byte: u8) {
        if !byte.is_ascii_control() {
            return self.print_byte(byte);
        }
        self.appearance.needs_resolving = true;
        self.print(Cell::new(appearance::control_picture(byte), self.pen()));
    }

    /// What a byte outside any code prints, if anything.
    pub fn glyph_of(&self, byte: u8) -> Option<Glyph> {
        match byte {
            0x20..=0x7e if self.upper_half => Some(Glyph::from_code(byte | 0x80)),
            _ if self.graphics
                && let Some(glyph) = self.graphic(byte) =>
            {
                Some(glyph)
            }
            0x20..=0x7e => Some(Glyph::from_code(byte)),
            0x01..0x20 if self.description.controls_print => self.graphic(byte + 0x60),
            0x80.. if self.description.block_graphics => Some(Dots::from_byte(byte).glyph()),
            0x80.. if self.description.code_page_437 => Some(Glyph::from_code(byte)),
            _ => None,
        }
    }

    pub fn graphic(&self, byte: u8) -> Option<Glyph> {
        self.description.graphics().find(|(code, _)| *code == byte).map(|(_, glyph)| glyph)
    }

    pub fn print_byte(&mut self, byte: u8) {
        if byte >= 0x80 && self.description.block_graphics {
            self.print_block(byte);
        } else if let Some(glyph) = self.glyph_of(byte) {
            self.last_printed = Some(glyph);
            self.print(Cell::new(glyph, self.pen()));
        }
    }

    #[inline(always)]
    pub fn print(&mut self, cell: Cell) {
        if self.lands_at_cursor() {
            self.put_and_advance(cell);
        } else {
            self.print_in_any_mode(cell);
        }
    }

    /// Whether printing needs nothing but [`put_and_advance`](Self::put_and_advance).
    #[inline(always)]
    pub fn lands_at_cursor(&self) -> bool {
        !(self.wrap_is_due | self.inserting | self.protect_mode) && self.status_column.is_none()
    }

    fn print_in_any_mode(&mut self, cell: Cell) {
        if let Some(column) = self.status_column {
            self.status[column] = cell;
            self.status_column = Some((column + 1).min(self.status.len() - 1));
            return self.show_status();
        }
        if std::mem::take(&mut self.wrap_is_due) {
            self.new_line();
        }
        if !self.skip_protected(true) {
            return;
        }
        if self.inserting {
            self.insert_blanks(1);
        }
        self.put_and_advance(cell);
        self.skip_protected(true);
    }

    #[inline(always)]
    fn put_and_advance(&mut self, cell: Cell) {
        let Position { row, column } = self.screen.cursor;
        self.screen.row_mut(row)[column] = cell;
        if column + 1 < self.screen.columns() {
            self.screen.cursor.column += 1;
        } else {
            self.leave_last_column();
        }
    }

    /// Moves on after printing in the last column.
    pub fn leave_last_column(&mut self) {
        match self.wrap {
            Wrap::Immediate | Wrap::Unknown => self.new_line(),
            Wrap::Deferred => self.wrap_is_due = true,
            Wrap::None => {}
        }
    }

    #[inline(always)]
    pub fn change_attributes(&mut self, change: Change) {
        if self.description.cookies == Cookies::None || self.status_column.is_some() {
            self.style = change.apply(self.style);
        } else {
            self.appearance.needs_resolving = true;
            self.print(appearance::cookie(
                self.with_shared_attributes(change),
                Style::PROTECTED
                    .when(self.style.has(Style::PROTECTED) || self.description.cookies_protected),
            ));
        }
    }

    /// A cookie sets all the attributes that share it. It takes the others from a cookie that it
    /// overwrites, and otherwise ends them.
    #[inline(always)]
    fn with_shared_attributes(&self, change: Change) -> Change {
        let shared = self.description.shared_cookie;
        if !shared.has(change.on | change.off) {
            return change;
        }
        let old = self.screen.cell(self.screen.cursor);
        let kept = appearance::change_in(old).on.when(old.pen().style().has(Style::COOKIE));
        Change { off: change.off | shared, on: change.apply(kept.without(kept.without(shared))) }
    }

    /// Writes protected blanks from the cursor down to the last row or the next protected cell.
    pub fn protect_column(&mut self) {
        let Position { row, column } = self.screen.cursor;
        self.appearance.needs_resolving = true;
        for row in row..self.screen.rows() {
            match &mut self.screen.row_mut(row)[column] {
                cell if is_protected(*cell) => break,
                cell => *cell = PROTECTED_BLANK,
            }
        }
    }

    /// Sets some cells of a row, sparing protected ones in protect mode.
    #[inline(always)]
    fn fill(&mut self, row: usize, columns: Range<usize>, with: Cell) {
        let cells = &mut self.screen.row_mut(row)[columns];
        if self.protect_mode {
            cells.iter_mut().filter(|cell| !is_protected(**cell)).for_each(|cell| *cell = with);
        } else {
            fill_cells(cells, with);
        }
    }

    pub fn fill_rows(&mut self, rows: Range<usize>, with: Cell) {
        rows.for_each(|row| self.fill(row, 0..self.screen.columns(), with));
    }

    /// Erases part of the cursor's line, which may be the status line.
    #[inline(always)]
    pub fn clear_columns(&mut self, columns: Range<usize>) {
        if self.status_column.is_some() {
            self.status[columns].fill(Cell::BLANK);
            return self.show_status();
        }
        self.fill(self.screen.cursor.row, columns, Cell::BLANK);
    }

    /// Erases from the start of a row to the end of the screen.
    pub fn clear_from_row(&mut self, row: usize) {
        self.fill_rows(row..self.screen.rows(), Cell::BLANK);
        if !self.keeps_status {
            self.clear_status();
        }
    }

    pub fn clear_status(&mut self) {
        self.status.fill(Cell::BLANK);
        self.show_status();
    }

    /// Returns to the state at power-on. A bell or replies that are on their way stay.
    pub fn reset(&mut self) {
        let fresh = Self::new(&self.description);
        let old = std::mem::replace(self, fresh);
        (self.bell, self.replies, self.history) = (old.bell, old.replies, old.history);
        self.send_guard = old.send_guard;
    }

    /// The cells from the cursor to the end of its row or, in protect mode, of its field.
    #[inline(always)]
    fn rest_of_field(&mut self) -> &mut [Cell] {
        let Position { row, column } = self.screen.cursor;
        let cells = &mut self.screen.row_mut(row)[column..];
        let end = self.protect_mode.then(|| cells.iter().position(|&cell| is_protected(cell)));
        let end = end.flatten().unwrap_or(cells.len());
        &mut cells[..end]
    }

    #[inline(always)]
    pub fn insert_blanks(&mut self, count: usize) {
        insert_cells(self.rest_of_field(), count, Cell::BLANK);
    }

    #[inline(always)]
    pub fn delete_characters(&mut self, count: usize) {
        delete_cells(self.rest_of_field(), count, Cell::BLANK);
    }

    /// Moves the rows from `top` to the end of the scrolling region. Blank rows come in.
    #[inline(always)]
    pub fn shift_rows(&mut self, top: usize, count: usize, upwards: bool) {
        if self.protect_mode || !self.region.contains(&top) {
            return;
        }
        let rows = top..self.region.end;
        for _ in 0..count.min(rows.len()) {
            if upwards {
                self.screen.scroll_rows_up(rows.clone(), Cell::BLANK);
            } else {
                self.screen.scroll_rows_down(rows.clone(), Cell::BLANK);
            }
        }
    }

    /// Changes the width, which clears the screen.
    pub fn set_columns(&mut self, columns: usize) {
        if columns != self.screen.columns() {
            let shape = self.screen.cursor_shape;
            self.screen = Screen::new(self.screen.rows(), columns, Colouring::Phosphor);
            self.screen.cursor_shape = shape;
            self.status.resize(columns, Cell::BLANK);
            self.go(Position::HOME);
            self.show_status();
        }
    }

    /// Makes the status line from `status_bytes`, in which only attribute codes count.
    pub fn load_status(&mut self, decoder: &Decoder) {
        self.status.fill(Cell::BLANK);
        let (mut text, mut style, mut column) = (&self.status_bytes[..], Style::PLAIN, 0);
        while let (Some(&byte), true) = (text.first(), column < self.status.len()) {
            let command = decoder.command_in(text);
            let change = match command {
                Some((&Effect::Switch(_, change), ..)) => Some(change),
                Some((Effect::Act(Action::Attribute), bits, _)) => {
                    Some(self.description.change_of_bits(bits.value))
                }
                _ => None,
            };
            if let Some(change) = change {
                style = change.apply(style);
                column += usize::from(self.description.cookies != Cookies::None);
            } else if let (None, 0x20..=0x7e) = (command, byte) {
                self.status[column] = Cell::new(Glyph::from_code(byte), Pen::PLAIN.styled(style));
                column += 1;
            }
            text = &text[command.map_or(1, |(.., length)| length)..];
        }
        self.show_status();
    }

    pub fn show_status(&mut self) {
        if self.status_on && self.status.iter().any(|&cell| cell != Cell::BLANK) {
            self.screen.status.get_or_insert_default().clone_from(&self.status);
        } else {
            self.screen.status = None;
        }
    }
}
