//! What each command does to the terminal.

use super::{decoder::Effect, state::TerminalState};
use crate::hardware::{
    Cell, Colour, CursorShape, Glyph, Pen, Position, Style,
    device::REPLY_LIMIT,
    terminal::{Wrap, action::Action, code::Values},
};

const WIDE_COLUMNS: usize = 132;

impl TerminalState {
    pub fn obey(&mut self, effect: &Effect, values: Values) {
        match *effect {
            Effect::Act(action) => self.act(action, values),
            Effect::Switch(_, change) => self.change_attributes(change),
            Effect::Reply(ref answer) if self.replies.len() < REPLY_LIMIT => {
                answer.write(self.place(), &mut self.replies);
            }
            Effect::Reply(_) => {}
        }
        self.skip_protected(true);
    }

    fn act(&mut self, action: Action, Values { row: to_row, value }: Values) {
        use Action::*;
        let Position { row, column } = self.screen.cursor;
        match action {
            Clear | ClearUnprotected => {
                if action == Clear {
                    self.protect_mode = false;
                    self.style = self.style.without(Style::PROTECTED);
                }
                self.fill_rows(0, Cell::BLANK);
                self.go(Position::HOME);
            }
            Move => self.address(Some(to_row), Some(value)),
            MoveRow => self.address(Some(to_row), None),
            MoveColumn => self.address(None, Some(value)),
            Home => self.go(Position::HOME),
            CarriageReturn if self.status_column.is_some() => self.status_column = Some(0),
            CarriageReturn => self.go(Position::new(row, 0)),
            LineFeed => self.line_feed(),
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
            SetTab | ClearTab => self.tab_stops[column] = action == SetTab,
            ClearAllTabs => self.tab_stops.fill(false),
            Bell => self.bell = true,

            ClearEol => self.clear_to_end_of_line(),
            ClearEos => {
                self.clear_to_end_of_line();
                if self.status_column.is_none() {
                    self.fill_rows(row + 1, Cell::BLANK);
                }
            }
            InsertLine | DeleteLine if self.protect_mode => {}
            InsertLine => {
                self.screen.scroll_down(row, Cell::BLANK);
                self.go(Position::new(row, 0));
            }
            DeleteLine => {
                self.screen.scroll_up(row, Cell::BLANK);
                self.go(Position::new(row, 0));
            }
            InsertCharacter => self.insert_character(),
            DeleteCharacter => self.delete_character(),
            InsertModeOn | InsertModeOff => self.inserting = action == InsertModeOn,
            WrapOn if self.description.wrap == Wrap::None => self.wrap = Wrap::Immediate,
            WrapOn => self.wrap = self.description.wrap,
            WrapOff => (self.wrap, self.wrap_is_due) = (Wrap::None, false),
            FillUnprotected => {
                let glyph = self.glyph_of(value as u8).unwrap_or(Glyph::SPACE);
                self.fill_rows(0, Cell::new(glyph, Pen::PLAIN));
                self.go(Position::HOME);
            }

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
            ProtectedOn | ProtectedDim | ProtectedReverse | ProtectedNormal | ScreenOn
            | ScreenOff | ScreenReverseOn | ScreenReverseOff | TextColour | ScreenColour => {
                self.change_appearance(action, value)
            }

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
                self.show_status();
            }
            KeyboardLock | KeyboardUnlock => self.keyboard_locked = action == KeyboardLock,

            // `Terminal::step` loads the status line, and switches arrive as `Effect::Switch`.
            StatusText | AttributesOff | ReverseOn | ReverseOff | UnderlineOn | UnderlineOff
            | BlinkOn | BlinkOff | DimOn | DimOff | BoldOn | BoldOff | HiddenOn | HiddenOff => {}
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
