//! The VT100's screen and cursor, and what each command does to them.

use super::{
    attributes::Attributes,
    character_sets::CharacterSets,
    command::{Extent, TerminalMode, VtCommand, each_attribute},
    music::{Player, PossibleTune},
    reports,
    settings::TerminalSettings,
};
use crate::hardware::{
    Cell, Colouring, CursorShape, Glyph, Pen, Position, Screen, Style,
    history::History,
    screen::RowSize,
    terminal::{Description, Model},
};

const WIDE_COLUMNS: usize = 132;

/// What `ESC 7` remembers.
#[derive(Clone, Copy, Default)]
struct SavedCursor {
    at: Position,
    wrap_is_due: bool,
    origin: bool,
    attributes: Attributes,
    sets: CharacterSets,
}

#[derive(Clone)]
pub(super) struct Vt100State {
    pub description: Description,
    /// It is the `ansi-bbs` model, which has a PC's characters and colours, and wraps at once.
    pub is_bbs: bool,
    /// On a reverse screen its cells are held with reverse flipped, as they show.
    pub screen: Screen,
    pub history: History,
    pub settings: TerminalSettings,
    pub attributes: Attributes,
    /// The last column was written, so the next character goes on the next row.
    pub wrap_is_due: bool,
    /// What `Repeat` prints.
    pub last_printed: Option<Glyph>,
    reverse_screen: bool,
    saved: SavedCursor,
    /// The sets of ANSI mode, while VT52 mode uses its own.
    ansi_sets: CharacterSets,
    pub possible_tune: Option<PossibleTune>,
    pub player: Player,
    pub bell: bool,
    pub replies: Vec<u8>,
}

impl Vt100State {
    pub fn new(description: &Description) -> Self {
        let colouring =
            if description.ansi_colour { Colouring::Blinking } else { Colouring::Phosphor };
        let mut screen = Screen::new(description.rows(), description.columns(), colouring);
        screen.cursor_shape = description.face.cursor;
        Self {
            description: description.clone(),
            is_bbs: description.model == Model::AnsiBbs,
            screen,
            history: History::default(),
            settings: TerminalSettings::new(description.rows()),
            attributes: Attributes::PLAIN,
            wrap_is_due: false,
            last_printed: None,
            reverse_screen: false,
            saved: SavedCursor::default(),
            ansi_sets: CharacterSets::default(),
            possible_tune: None,
            player: Player::default(),
            bell: false,
            replies: Vec::new(),
        }
    }

    pub fn obey(&mut self, command: VtCommand) {
        self.obey_inline(command);
    }

    /// The fast path has its own copy of this, in which the compiler joins the choice of a command
    /// to the decoder's.
    #[inline(always)]
    pub fn obey_inline(&mut self, command: VtCommand) {
        let Position { row, column } = self.screen.cursor;
        match command {
            VtCommand::Print(byte) if self.is_bbs => self.print(Glyph::from_code(byte)),
            VtCommand::Print(byte) => {
                let glyph = Glyph::from_char(self.settings.sets.translate(byte));
                self.print(glyph);
            }
            VtCommand::Repeat(count) => {
                if let Some(glyph) = self.last_printed {
                    (0..count).for_each(|_| self.print(glyph));
                }
            }
            VtCommand::Bell => self.bell = true,

            VtCommand::Up(count) => self.go(self.settings.row_above(row, count), column),
            VtCommand::Down(count) => self.go(self.settings.row_below(row, count), column),
            VtCommand::Left(count) => self.go(row, column.saturating_sub(count)),
            VtCommand::Right(count) => self.go(row, column + count),
            VtCommand::Vt52Move(to) if to.row >= self.screen.rows() => self.go(row, to.column),
            VtCommand::Move(address) | VtCommand::Vt52Move(address) => self.go_to_address(address),
            VtCommand::MoveToRow(row) => self.go_to_address(Position::new(row, column)),
            VtCommand::MoveToColumn(column) => self.go(row, column),
            VtCommand::UpToRowStart(count) => self.go(self.settings.row_above(row, count), 0),
            VtCommand::DownToRowStart(count) => self.go(self.settings.row_below(row, count), 0),
            VtCommand::CarriageReturn => self.go(row, 0),
            VtCommand::LineFeed if self.settings.new_line => self.index(0),
            VtCommand::LineFeed | VtCommand::Index => self.index(column),
            VtCommand::NextLine => self.index(0),
            VtCommand::ReverseIndex => self.reverse_index(),
            // A tab in the last column leaves a wrap due.
            VtCommand::Tab => {
                self.screen.cursor.column = self.settings.next_tab_stop(column, self.width(row));
            }
            VtCommand::SaveCursor => self.save_cursor(),
            VtCommand::RestoreCursor if self.is_bbs => {
                self.go(self.saved.at.row, self.saved.at.column)
            }
            VtCommand::RestoreCursor => self.restore_cursor(),

            VtCommand::EraseScreen(extent) => self.erase_screen(extent),
            VtCommand::ClearAndHome => {
                self.erase_screen(Extent::Whole);
                self.go_to_address(Position::HOME);
            }
            VtCommand::MaybeTune(letter) => {
                self.expect_tune(letter);
                if letter == b'M' {
                    self.edit_lines(Self::scroll_up, 1);
                }
            }
            VtCommand::EraseLine(extent) => self.erase_line(extent),
            VtCommand::EraseCharacters(count) => self.erase_columns(column..column + count),
            VtCommand::InsertBlanks(count) => self.insert_blanks(count),
            VtCommand::DeleteCharacters(count) => self.delete_characters(count),
            VtCommand::InsertLines(count) => self.edit_lines(Self::scroll_down, count),
            VtCommand::DeleteLines(count) => self.edit_lines(Self::scroll_up, count),
            VtCommand::ScrollUp(count) => self.scroll_up(self.settings.region.start, count),
            VtCommand::ScrollDown(count) => self.scroll_down(self.settings.region.start, count),
            VtCommand::SetRegion { first, last } => {
                if self.settings.set_region(first, last) {
                    self.go_to_address(Position::HOME);
                }
            }
            VtCommand::SetRowSize(size) => self.set_row_size(size),
            VtCommand::AlignmentPattern => {
                (self.settings.origin, self.attributes) = (false, Attributes::PLAIN);
                self.start_page(self.screen.columns(), Glyph::from_code(b'E'));
            }

            VtCommand::SetAttributes(numbers) => {
                let each = each_attribute(numbers).map(|attribute| attribute[0]);
                self.attributes = each.fold(self.attributes, Attributes::with);
            }
            VtCommand::SetModes(modes, on) => {
                modes.iter().for_each(|&mode| self.set_mode(mode, on))
            }
            VtCommand::LeaveVt52Mode => {
                (self.settings.vt52, self.settings.sets) = (false, self.ansi_sets);
            }
            VtCommand::Ask(question) => {
                let address = self.settings.address_of(self.screen.cursor);
                reports::answer(question, address, &self.description, &mut self.replies);
            }
            VtCommand::ApplicationKeypad(on) => self.screen.application_keypad = on,
            VtCommand::Reset => self.reset(),
            _ => self.settings.obey(command, column),
        }
    }

    /// The pen that text is written in.
    #[inline(always)]
    pub fn pen(&self) -> Pen {
        if self.is_bbs { self.attributes.pc_pen() } else { self.vt100_pen() }
    }

    #[inline(always)]
    pub fn vt100_pen(&self) -> Pen {
        let pen = self.attributes.pen(self.description.ansi_colour);
        pen.styled(pen.style().toggled(Style::REVERSE.when(self.reverse_screen)))
    }

    /// What erasing leaves: a space with no attributes, though in the present colours.
    #[inline(always)]
    pub fn blank(&self) -> Cell {
        Cell::new(Glyph::SPACE, self.pen().styled(Style::REVERSE.when(self.reverse_screen)))
    }

    /// How many characters a row holds.
    #[inline(always)]
    pub fn width(&self, row: usize) -> usize {
        match self.screen.row_size(row) {
            RowSize::Single => self.screen.columns(),
            _ => (self.screen.columns() / 2).max(1),
        }
    }

    /// Moves to a row of the screen, and no further right than its last column.
    #[inline(always)]
    pub fn go(&mut self, row: usize, column: usize) {
        self.screen.cursor = Position::new(row, column.min(self.width(row) - 1));
        self.wrap_is_due = false;
    }

    #[inline(always)]
    pub fn go_to_address(&mut self, address: Position) {
        self.go(self.settings.addressed_row(address.row), address.column);
    }

    /// Goes down to this column of the next row, scrolling at the bottom of the region.
    #[inline(always)]
    pub fn index(&mut self, column: usize) {
        let row = self.screen.cursor.row;
        if row + 1 == self.settings.region.end {
            if self.settings.region.start == 0 {
                self.history.keep_top_row(&self.screen);
            }
            self.screen.scroll_rows_up(self.settings.region.clone(), self.blank());
        }
        self.go(self.settings.row_below(row, 1), column);
    }

    fn reverse_index(&mut self) {
        let Position { row, column } = self.screen.cursor;
        if row == self.settings.region.start {
            self.scroll_down(row, 1);
        }
        self.go(self.settings.row_above(row, 1), column);
    }

    fn print(&mut self, glyph: Glyph) {
        self.wrap_if_due();
        if self.settings.inserts {
            self.insert_blanks(1);
        }
        let Position { row, column } = self.screen.cursor;
        self.screen.row_mut(row)[column] = Cell::new(glyph, self.pen());
        self.last_printed = Some(glyph);
        self.advance_to(column + 1, self.width(row));
        if self.is_bbs {
            self.wrap_at_once();
        }
    }

    #[inline(always)]
    pub fn wrap_at_once(&mut self) {
        self.wrap_if_due();
        self.wrap_is_due = false;
    }

    #[inline(always)]
    pub fn wrap_if_due(&mut self) {
        if self.wrap_is_due && self.settings.wraps {
            self.index(0);
        }
    }

    /// Moves on after printing up to `column`, in a row of this width.
    #[inline(always)]
    pub fn advance_to(&mut self, column: usize, width: usize) {
        self.wrap_is_due = column == width;
        self.screen.cursor.column = column.min(width - 1);
    }

    fn save_cursor(&mut self) {
        self.saved = SavedCursor {
            at: self.screen.cursor,
            wrap_is_due: self.wrap_is_due,
            origin: self.settings.origin,
            attributes: self.attributes,
            sets: self.settings.sets,
        };
    }

    fn restore_cursor(&mut self) {
        let SavedCursor { at, wrap_is_due, origin, attributes, sets } = self.saved;
        (self.settings.origin, self.settings.sets, self.attributes) = (origin, sets, attributes);
        self.go(self.settings.restored_row(at.row), at.column);
        let cursor = self.screen.cursor;
        self.wrap_is_due = wrap_is_due && cursor.column + 1 == self.width(cursor.row);
    }

    fn set_mode(&mut self, mode: TerminalMode, on: bool) {
        self.settings.set_mode(mode, on);
        match mode {
            TerminalMode::Ansi if !on => self.ansi_sets = std::mem::take(&mut self.settings.sets),
            TerminalMode::Columns132 => {
                let own = self.description.columns();
                self.start_page(if on { own.max(WIDE_COLUMNS) } else { own }, Glyph::SPACE);
            }
            TerminalMode::ReverseScreen if on != self.reverse_screen => {
                self.reverse_screen = on;
                self.flip_reverse();
            }
            TerminalMode::BrightBackgrounds => {
                self.screen.colouring =
                    if on { Colouring::BrightBackgrounds } else { Colouring::Blinking };
            }
            TerminalMode::Origin => self.go_to_address(Position::HOME),
            TerminalMode::CursorVisible => {
                self.screen.cursor_shape =
                    if on { self.description.face.cursor } else { CursorShape::Hidden };
            }
            _ => {}
        }
    }

    fn flip_reverse(&mut self) {
        for row in 0..self.screen.rows() {
            for cell in self.screen.row_mut(row) {
                let pen = cell.pen();
                *cell = Cell::new(cell.glyph(), pen.styled(pen.style().toggled(Style::REVERSE)));
            }
        }
    }

    /// Fills a screen of this width with one glyph, ends the region and goes home.
    fn start_page(&mut self, columns: usize, glyph: Glyph) {
        self.screen.refill(columns, Cell::new(glyph, self.blank().pen()));
        self.settings.region = 0..self.screen.rows();
        self.go(0, 0);
    }

    fn reset(&mut self) {
        self.settings = TerminalSettings::new(self.screen.rows());
        (self.attributes, self.reverse_screen) = (Attributes::PLAIN, false);
        (self.saved, self.last_printed) = (SavedCursor::default(), None);
        self.screen.cursor_shape = self.description.face.cursor;
        self.screen.application_keypad = false;
        if self.is_bbs {
            self.screen.colouring = Colouring::Blinking;
        }
        self.start_page(self.description.columns(), Glyph::SPACE);
    }
}
