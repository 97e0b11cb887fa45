//! What each command does to the terminal.

use super::{
    appearance,
    blocks::BlockPairs,
    decoder::Effect,
    sending::{MESSAGE_END, MESSAGE_START},
    state::{PROTECTED_BLANK, TerminalState},
};
use crate::hardware::{
    Cell, Colour, CursorShape, Glyph, Pen, Position, Style,
    device::REPLY_LIMIT,
    terminal::{Cookies, Wrap, action::Action, code::Values},
};

const WIDE_COLUMNS: usize = 132;

impl TerminalState {
    /// `bytes` are the code's `{text}`, or else all its bytes.
    pub fn obey(&mut self, effect: &Effect, values: Values, bytes: &[u8]) {
        match *effect {
            Effect::Act(Action::SetDelimiter) => self.set_delimiter(values.value, bytes),
            Effect::Program(action, key) => self.program_key(action, key, bytes),
            Effect::Act(action) => self.act(action, values),
            Effect::Switch(_, change) => self.change_attributes(change),
            Effect::Reply(ref answer) if self.replies.len() < REPLY_LIMIT => {
                answer.write(self.place(), &mut self.replies);
            }
            Effect::Reply(_) => {}
        }
        self.skip_protected(true);
    }

    pub fn act(&mut self, action: Action, values: Values) {
        self.act_inline(action, values);
    }

    /// The fast path has its own copy of this, which saves a call for each code.
    #[inline(always)]
    pub fn act_inline(&mut self, action: Action, values: Values) {
        use Action::*;
        let Values { row: to_row, value, .. } = values;
        let count = || if action.fields().is_empty() { 1 } else { value };
        let (rows, columns) = (self.screen.rows(), self.screen.columns());
        let column_in_line = self.status_column.unwrap_or(self.screen.cursor.column);
        let Position { row, column } = self.screen.cursor;
        match action {
            Clear if self.status_column.is_some() && self.description.status_clears_alone => {
                self.status_column = Some(0);
                self.clear_status();
            }
            Clear | ClearUnprotected => {
                if action == Clear {
                    self.protect_mode = false;
                    self.style = self.style.without(Style::PROTECTED);
                }
                self.style = self.style.when(!self.description.clear_ends_attributes);
                self.clear_from_row(0);
                self.go(Position::HOME);
            }
            ClearToProtected => {
                (self.protect_mode, self.appearance.needs_resolving) = (false, true);
                self.fill_rows(0..rows, PROTECTED_BLANK);
                self.go(Position::HOME);
            }
            Reset => self.reset(),
            Move => self.address(Some(to_row), Some(value)),
            MoveRow => self.address(Some(to_row), None),
            MoveColumn => self.address(None, Some(value)),
            Home => self.go(Position::HOME),
            LastRow => self.go(Position::new(rows - 1, 0)),
            CarriageReturn if self.status_column.is_some() => self.status_column = Some(0),
            CarriageReturn => self.go(Position::new(row, 0)),
            LineFeed | Index => self.line_feed(),
            ReverseLineFeed => self.reverse_line_feed(),
            NewLine => self.new_line(),
            Up => self.up(),
            Down => self.go(Position::new(row + 1, column)),
            Left => self.left(),
            Right => self.right(),
            UpBy => self.go(Position::new(row.saturating_sub(value), column)),
            DownBy => self.go(Position::new(row + value, column)),
            LeftBy => self.go(Position::new(row, column.saturating_sub(value))),
            RightBy => self.go(Position::new(row, column + value)),
            SaveCursor => self.saved_cursor = self.screen.cursor,
            RestoreCursor => self.go(self.saved_cursor),
            Tab | BackTab => self.tab(action == Tab),
            FieldStart if self.protect_mode => self.tab(false),
            FieldStart => {}
            SetTab if self.protect_mode && self.description.set_tab_protects => {
                self.protect_column()
            }
            SetTab | ClearTab => self.tab_stops[column] = action == SetTab,
            ClearAllTabs => self.tab_stops.fill(false),
            Bell => self.bell = true,

            ClearLine => self.clear_columns(0..columns),
            ClearEol | ClearEos => {
                self.clear_columns(column_in_line..columns);
                if action == ClearEos && self.status_column.is_none() {
                    self.clear_from_row(row + 1);
                }
            }
            ClearBol | ClearBos => {
                self.clear_columns(0..column_in_line + 1);
                if action == ClearBos && self.status_column.is_none() {
                    self.fill_rows(0..row, Cell::BLANK);
                }
            }
            InsertLine | InsertLines | DeleteLine | DeleteLines if self.protect_mode => {}
            InsertLine | InsertLines | DeleteLine | DeleteLines => {
                self.shift_rows(row, count(), matches!(action, DeleteLine | DeleteLines));
                self.go(Position::new(row, 0));
            }
            ScrollUpBy | ScrollDownBy => {
                self.shift_rows(self.region.start, value, action == ScrollUpBy)
            }
            ScrollRegion => {
                let end = rows.min(values.end_row + 1);
                self.region = if to_row < end { to_row..end } else { 0..rows };
                self.go(Position::HOME);
            }
            InsertCharacter | InsertCharacters => self.insert_blanks(count()),
            DeleteCharacter | DeleteCharacters => self.delete_characters(count()),
            EraseCharacters => {
                self.clear_columns(column_in_line..columns.min(column_in_line + value))
            }
            RepeatLast => {
                if let Some(glyph) = self.last_printed {
                    (0..value.min(columns)).for_each(|_| self.print(Cell::new(glyph, self.pen())));
                }
            }
            InsertModeOn | InsertModeOff => self.inserting = action == InsertModeOn,
            WrapOn if self.description.wrap == Wrap::None => self.wrap = Wrap::Immediate,
            WrapOn => self.wrap = self.description.wrap,
            WrapOff => (self.wrap, self.wrap_is_due) = (Wrap::None, false),
            FillUnprotected => {
                let glyph = self.glyph_of(value as u8).unwrap_or(Glyph::SPACE);
                self.fill_rows(0..rows, Cell::new(glyph, Pen::PLAIN));
                self.go(Position::HOME);
            }
            FillAttribute => {
                let change = self.description.change_of_bits(value);
                let cell = match self.description.cookies {
                    Cookies::None => Cell::new(Glyph::SPACE, Pen::PLAIN.styled(change.on)),
                    _ => appearance::cookie(change, Style::PLAIN),
                };
                self.appearance.needs_resolving = true;
                self.fill_rows(0..rows, cell);
            }
            BlockPairsOn => self.block_pairs = BlockPairs::AwaitingFirst,
            BlockPairsOff => self.block_pairs = BlockPairs::Off,
            SetDot | ClearDot => self.set_dot(to_row, value, action == SetDot),
            DrawLine | EraseLine => self.set_line(values, action == DrawLine),

            Attribute => self.change_attributes(self.description.change_of_bits(value)),
            ProtectedOff => self.style = self.style.without(Style::PROTECTED),
            ProtectModeOn | ProtectModeOff => self.protect_mode = action == ProtectModeOn,
            GraphicsOn | GraphicsOff => self.graphics = action == GraphicsOn,
            UpperHalfOn | UpperHalfOff => self.upper_half = action == UpperHalfOn,
            GraphicCharacter => {
                if let Some(glyph) = self.graphic(value as u8) {
                    self.print(Cell::new(glyph, self.pen()));
                }
            }
            ProtectedOn | ProtectedAttribute | ProtectedDim | ProtectedReverse
            | ProtectedNormal | ScreenOn | ScreenOff | ScreenReverseOn | ScreenReverseOff
            | TextColour | ScreenColour => self.change_appearance(action, value),

            CursorOff => self.screen.cursor_shape = CursorShape::Hidden,
            CursorOn => self.shape_cursor(self.cursor_shape),
            CursorBlinkingBlock => self.shape_cursor(CursorShape::BlinkingBlock),
            CursorSteadyBlock => self.shape_cursor(CursorShape::SteadyBlock),
            CursorBlinkingUnderline => self.shape_cursor(CursorShape::BlinkingUnderline),
            CursorSteadyUnderline => self.shape_cursor(CursorShape::SteadyUnderline),
            WideOn => self.set_columns(WIDE_COLUMNS),
            WideOff => self.set_columns(self.description.columns()),
            StatusOn | StatusOff => {
                self.status_on = action == StatusOn;
                self.status_column = self.status_column.filter(|_| self.status_on);
                self.show_status();
            }
            StatusKeepOn | StatusKeepOff => self.keeps_status = action == StatusKeepOn,
            KeyboardLock | KeyboardUnlock => self.keyboard_locked = action == KeyboardLock,

            MoveInPage => {
                self.show_page(values.page);
                self.address(Some(to_row), Some(value));
            }
            ShowPage => self.show_page(values.page),
            NextPage => self.show_page(self.page + 1),
            PreviousPage => self.show_page(self.page + self.description.pages - 1),
            BlockModeOn | BlockModeOff => self.block_mode = action == BlockModeOn,
            HalfDuplex | FullDuplex => {
                (self.block_mode, self.half_duplex) = (false, action == HalfDuplex)
            }
            LocalEditOn | LocalEditOff => self.edits_locally = action == LocalEditOn,
            MonitorOn | MonitorOff => self.monitored = (action == MonitorOn).then(Vec::new),
            SendLine | SendLineAll | SendPage | SendPageAll | SendMessage | SendMessageAll => {
                self.send(action)
            }
            MessageStart => self.print_visibly(MESSAGE_START),
            MessageEnd => self.print_visibly(MESSAGE_END),

            // These need the bytes of their codes, so the callers handle them.
            SetDelimiter | ProgramKey | ProgramLocalKey | ProgramEchoedKey => {}
            // `DescribedTerminal::step` handles the first two actions, and switches arrive as
            // `Effect::Switch`.
            StatusText | AnsiAttributes | AttributesOff | ReverseOn | ReverseOff | UnderlineOn
            | UnderlineOff | BlinkOn | BlinkOff | DimOn | DimOff | BoldOn | BoldOff | HiddenOn
            | HiddenOff => {}
            Start | Finish | Ignore => {}
        }
    }

    fn shape_cursor(&mut self, shape: CursorShape) {
        self.cursor_shape = shape;
        self.screen.cursor_shape = shape;
    }

    fn change_appearance(&mut self, action: Action, value: usize) {
        use Action::*;
        let appearance = &mut self.appearance;
        appearance.needs_resolving = true;
        match (action, self.description.palette.get(value)) {
            (ProtectedOn, _) => self.style = self.style | Style::PROTECTED,
            (ProtectedAttribute, _) => {
                appearance.protected = self.description.change_of_bits(value).on
            }
            (ProtectedDim, _) => appearance.protected = Style::DIM,
            (ProtectedReverse, _) => appearance.protected = Style::REVERSE,
            (ProtectedNormal, _) => appearance.protected = Style::PLAIN,
            (ScreenOn | ScreenOff, _) => appearance.dark = action == ScreenOff,
            (ScreenReverseOn | ScreenReverseOff, _) => {
                appearance.reverse = action == ScreenReverseOn
            }
            (TextColour, Some(&colour)) => {
                self.colour = colour;
                appearance.background.get_or_insert(Colour::Black);
            }
            (ScreenColour, Some(&colour)) => appearance.background = Some(colour),
            _ => {}
        }
    }
}
