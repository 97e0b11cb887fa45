//! Turns frames into the bytes that bring a modern terminal up to date. It does no I/O.

use super::{
    abilities::{Abilities, Depth},
    output::{FrameWriter, PaddedBytes},
    rendition::{Rendition, RenditionCodes},
};
use crate::{
    hardware::{
        Cell, Colouring, CursorShape, Frame, Glyph, Pen, Phosphor, Position, Screen, Style,
        cell::same_cells, colour::STANDARD_COLOURS, cp437,
    },
    host::viewport::Viewport,
};
use unicode_width::UnicodeWidthChar;

/// The rows and columns that a terminal opens with. A larger screen pans instead of asking for more.
const USUAL_SIZE: (usize, usize) = (24, 80);
/// Enough for a move, every attribute, two true colours and a character.
const MOST_BYTES_PER_CELL: usize = 80;
/// No device makes this cell, so it differs from whatever is to be shown.
const UNKNOWN: Cell = Cell::new(Glyph::from_code(0), Pen::from_attribute(0).styled(Style::ALL));

type CharacterTable = [PaddedBytes<4>; 256];

const fn characters(unicode: bool) -> CharacterTable {
    let mut table = [PaddedBytes::EMPTY; 256];
    let mut code = 0;
    while code < 256 {
        let ascii = cp437::to_ascii(code as u8) as char;
        table[code] =
            PaddedBytes::of_char(if unicode { cp437::to_char(code as u8) } else { ascii });
        code += 1;
    }
    table
}

static UNICODE: CharacterTable = characters(true);
static ASCII: CharacterTable = characters(false);
static SPACES: CharacterTable = [PaddedBytes::new(b" "); 256];

/// Where a screen lies on the terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct ScreenPlacement {
    corner: Position,
    /// The screen's rows, without the status line.
    rows: usize,
    columns: usize,
    status: bool,
    colouring: Colouring,
}

/// Where the terminal's cursor is, and the look that it prints in.
struct TerminalCursor {
    /// After the last column, the column is the terminal's width: terminals differ on what follows.
    at: Position,
    rendition: Rendition,
    columns: usize,
}

pub(crate) struct Painter {
    abilities: Abilities,
    renditions: RenditionCodes,
    tint: Option<Phosphor>,
    rows: usize,
    terminal: TerminalCursor,
    viewport: Viewport,
    layout: Option<ScreenPlacement>,
    shown: Vec<Cell>,
    cursor: Option<CursorShape>,
    application_keypad: bool,
    buffer: Vec<u8>,
}

impl Painter {
    pub fn new(abilities: Abilities, rows: usize, columns: usize) -> Self {
        Self {
            abilities,
            renditions: RenditionCodes::new(abilities.depth, STANDARD_COLOURS, None, None),
            tint: None,
            rows,
            terminal: TerminalCursor { at: Position::HOME, rendition: Rendition::PLAIN, columns },
            viewport: Viewport::default(),
            layout: None,
            shown: Vec::new(),
            cursor: None,
            application_keypad: false,
            buffer: Vec::new(),
        }
    }

    /// Takes the terminal's size, and forgets what it shows, so that the next frame is drawn whole.
    pub fn reset(&mut self, rows: usize, columns: usize) {
        (self.rows, self.terminal.columns, self.layout, self.cursor) = (rows, columns, None, None);
    }

    pub fn has_colours(&self) -> bool {
        self.abilities.depth != Depth::None
    }

    /// Gives screens with no colours of their own that of a phosphor, or with `None` the terminal's.
    pub fn set_tint(&mut self, tint: Option<Phosphor>) {
        self.tint = tint.filter(|_| self.has_colours());
        self.layout = None;
    }

    /// The screen's cell that shows at a place on the terminal.
    pub fn cell_at(&self, at: Position) -> Option<Position> {
        let (layout, first) = (self.layout?, self.viewport.origin());
        let row = at.row.checked_sub(layout.corner.row).filter(|&row| row < layout.rows)?;
        let column = at
            .column
            .checked_sub(layout.corner.column)
            .filter(|&column| column < layout.columns)?;
        Some(Position::new(first.row + row, first.column + column))
    }

    /// The bytes for this frame: none, if nothing changed.
    pub fn paint(&mut self, frame: &Frame) -> &[u8] {
        let screen = frame.screen;
        let has_one_phosphor = Pen::PLAIN.look(screen.colouring()).colours.is_none();
        let tint = self.tint.filter(|_| has_one_phosphor);
        let depth = self.abilities.depth;
        let many = screen.many_colours.as_ref();
        let many = many.filter(|_| matches!(depth, Depth::True | Depth::Indexed));
        let palette = many.map(|many| &many.palette);
        if !self.renditions.is_for(&frame.scan.colours, tint, palette) {
            self.renditions =
                RenditionCodes::new(depth, frame.scan.colours, tint, palette.cloned());
            self.layout = None;
        }
        let length = if self.rows < screen.rows().min(USUAL_SIZE.0)
            || self.terminal.columns < screen.columns().min(USUAL_SIZE.1)
        {
            self.paint_screen(&self.request_for_room())
        } else if let Some(many) = many {
            let mut coloured = many.screen.clone();
            (coloured.cursor, coloured.cursor_shape) = (screen.cursor, screen.cursor_shape);
            self.paint_screen(&coloured)
        } else if let Some(screen) = self.with_own_status(frame) {
            self.paint_screen(&screen)
        } else {
            self.paint_screen(&screen.at_single_size())
        };
        &self.buffer[..length]
    }

    /// A screen as lines to print at the cursor, without the empty rows at its foot.
    pub fn lines(&self, screen: &Screen) -> Vec<u8> {
        let (renditions, colouring) = (&self.renditions, screen.colouring());
        let row_painter = RowPainter { renditions, colouring, unicode: self.abilities.unicode };
        let mut buffer = vec![0; (screen.columns() + 1) * MOST_BYTES_PER_CELL];
        let (mut lines, mut used) = (Vec::new(), 0);
        for row in (0..screen.rows()).map(|row| screen.row(row)) {
            let is_seen = |cell: &Cell| {
                cell.glyph() != Cell::BLANK.glyph() || cell.pen().style().has(Style::REVERSE)
            };
            let cells = &row[..row.iter().rposition(is_seen).map_or(0, |last| last + 1)];
            let mut out = FrameWriter::new(&mut buffer);
            let mut terminal = TerminalCursor {
                at: Position::HOME,
                rendition: Rendition::PLAIN,
                columns: row.len(),
            };
            row_painter.write_cells(&mut terminal, cells, &mut out);
            renditions.change(terminal.rendition, Rendition::PLAIN, &mut out);
            out.bytes(b"\r\n");
            let length = out.len();
            lines.extend(&buffer[..length]);
            if !cells.is_empty() {
                used = lines.len();
            }
        }
        lines.truncate(used);
        lines
    }

    /// The screen with the terminal's own status text, which a guest's user needs to see its modes.
    fn with_own_status(&self, frame: &Frame) -> Option<Screen> {
        let is_wanted = frame.indicators.has_guest && self.rows > frame.screen.rows();
        let face = frame.face.filter(|face| is_wanted && face.has_status_text())?;
        let mut screen = frame.screen.at_single_size().into_owned();
        frame.status_row(face, screen.status.insert(Vec::new()));
        Some(screen)
    }

    fn request_for_room(&self) -> Screen {
        let (rows, columns) = (self.rows, self.terminal.columns);
        let mut note = Screen::new(rows, columns, Colouring::Phosphor);
        note.cursor_shape = CursorShape::Hidden;
        let lines = [
            "More room, please:",
            &format!("this needs {}x{},", USUAL_SIZE.1, USUAL_SIZE.0),
            &format!("and has {columns}x{rows}."),
        ];
        for (row, line) in (rows.saturating_sub(3) / 2..).zip(lines) {
            note.put(Position::new(row, columns.saturating_sub(line.len()) / 2), line, Pen::PLAIN);
        }
        note
    }

    fn lay_out(&self, screen: &Screen) -> ScreenPlacement {
        let (rows, columns) =
            (screen.rows().min(self.rows), screen.columns().min(self.terminal.columns));
        ScreenPlacement {
            corner: Position::new((self.rows - rows) / 2, (self.terminal.columns - columns) / 2),
            rows,
            columns,
            status: screen.status_line().is_some() && rows < self.rows,
            colouring: screen.colouring(),
        }
    }

    fn paint_screen(&mut self, screen: &Screen) -> usize {
        let layout = self.lay_out(screen);
        let fresh = self.layout.replace(layout) != Some(layout);
        if fresh {
            let cleared = self.renditions.of(Pen::PLAIN, layout.colouring) == Rendition::PLAIN;
            let cells = (layout.rows + usize::from(layout.status)) * layout.columns;
            self.shown.clear();
            self.shown.resize(cells, if cleared { Cell::BLANK } else { UNKNOWN });
            self.buffer = vec![0; (cells + 2) * MOST_BYTES_PER_CELL];
        }
        let mut out = FrameWriter::new(&mut self.buffer);
        if fresh {
            out.bytes(b"\x1b[m\x1b[H\x1b[2J");
            (self.terminal.at, self.terminal.rendition) = (Position::HOME, Rendition::PLAIN);
        }
        let first = self.viewport.follow(screen, layout.rows, layout.columns);
        let row_painter = RowPainter {
            renditions: &self.renditions,
            colouring: layout.colouring,
            unicode: self.abilities.unicode,
        };
        for (row, shown) in self.shown.chunks_exact_mut(layout.columns).enumerate() {
            let whole = if row < layout.rows {
                screen.row(first.row + row)
            } else {
                screen.status_line().unwrap_or_default()
            };
            let Some(wanted) = whole.get(first.column..first.column + layout.columns) else {
                continue;
            };
            if !same_cells(wanted, shown) {
                let start = Position::new(layout.corner.row + row, layout.corner.column);
                row_painter.paint_row(&mut self.terminal, start, wanted, shown, &mut out);
                shown.copy_from_slice(wanted);
            }
        }
        let (cursor, shape) = (screen.cursor(), screen.cursor_shape());
        if shape != CursorShape::Hidden {
            let row = layout.corner.row + cursor.row - first.row;
            self.terminal.go(
                Position::new(row, layout.corner.column + cursor.column - first.column),
                &mut out,
            );
        }
        if self.cursor.replace(shape) != Some(shape) {
            out.bytes(match shape {
                CursorShape::Hidden => b"\x1b[?25l",
                CursorShape::BlinkingBlock => b"\x1b[1 q\x1b[?25h",
                CursorShape::SteadyBlock => b"\x1b[2 q\x1b[?25h",
                CursorShape::BlinkingUnderline => b"\x1b[3 q\x1b[?25h",
                CursorShape::SteadyUnderline => b"\x1b[4 q\x1b[?25h",
            });
        }
        let keypad = screen.application_keypad;
        if std::mem::replace(&mut self.application_keypad, keypad) != keypad || (fresh && keypad) {
            out.bytes(if keypad { b"\x1b=" } else { b"\x1b>" });
        }
        out.len()
    }
}

struct RowPainter<'a> {
    renditions: &'a RenditionCodes,
    colouring: Colouring,
    unicode: bool,
}

impl RowPainter<'_> {
    fn paint_row(
        &self,
        terminal: &mut TerminalCursor,
        start: Position,
        wanted: &[Cell],
        shown: &[Cell],
        out: &mut FrameWriter,
    ) {
        /// Erasing to the end of the row takes three bytes.
        const WORTH_ERASING: usize = 4;
        /// Stepping right takes four.
        const WORTH_SKIPPING: usize = 4;
        let at = |column: usize| Position::new(start.row, start.column + column);
        // Only the terminal's own background can be left to an erase: not all erase in colour.
        let erasable = self.renditions.of(Pen::PLAIN, self.colouring) == Rendition::PLAIN;
        let blanks = if erasable {
            wanted.iter().rev().take_while(|&&cell| cell == Cell::BLANK).count()
        } else {
            0
        };
        let stale =
            shown[wanted.len() - blanks..].iter().filter(|&&cell| cell != Cell::BLANK).count();
        let end = if stale >= WORTH_ERASING { wanted.len() - blanks } else { wanted.len() };

        let (wanted, shown) = (&wanted[..end], &shown[..end]);
        let mut done = None;
        while let Some(mut from) = next_change(wanted, shown, done.unwrap_or(0)) {
            if let Some(done) = done.filter(|done| from - done < WORTH_SKIPPING) {
                let pen = wanted[done - 1].pen();
                if wanted[done..from].iter().all(|cell| {
                    cell.pen() == pen
                        && cell.glyph().code().is_some_and(|code| (0x20..0x7f).contains(&code))
                }) {
                    from = done;
                }
            }
            terminal.go(at(from), out);
            let first_change = next_change(wanted, shown, from).unwrap_or(from);
            let changed = wanted[first_change..]
                .iter()
                .zip(&shown[first_change..])
                .take_while(|(a, b)| a != b)
                .count();
            let to = first_change + changed;
            self.write_cells(terminal, &wanted[from..to], out);
            done = Some(to);
        }
        if stale >= WORTH_ERASING {
            terminal.go(at(end), out);
            self.renditions.change(terminal.rendition, Rendition::PLAIN, out);
            terminal.rendition = Rendition::PLAIN;
            out.bytes(b"\x1b[K");
        }
    }

    #[inline(always)]
    fn write_cells(&self, terminal: &mut TerminalCursor, cells: &[Cell], out: &mut FrameWriter) {
        let (mut pen, mut table) = (None, &SPACES);
        for cell in cells {
            if pen != Some(cell.pen()) {
                pen = Some(cell.pen());
                let rendition = self.renditions.of(cell.pen(), self.colouring);
                self.renditions.change(terminal.rendition, rendition, out);
                terminal.rendition = rendition;
                table = match () {
                    () if rendition.hidden => &SPACES,
                    () if self.unicode => &UNICODE,
                    () => &ASCII,
                };
            }
            match cell.glyph().code() {
                Some(code) => out.padded(&table[usize::from(code)]),
                None => out.padded(&beyond_code_page(cell.glyph(), table)),
            }
        }
        terminal.at.column += cells.len();
    }
}

#[cold]
fn beyond_code_page(glyph: Glyph, table: &'static CharacterTable) -> PaddedBytes<4> {
    // A character of another width would shift the rest of the row.
    if std::ptr::eq(table, &UNICODE) && glyph.to_char().width() == Some(1) {
        PaddedBytes::of_char(glyph.to_char())
    } else {
        table[usize::from(glyph.nearest_code())]
    }
}

#[inline(always)]
fn next_change(wanted: &[Cell], shown: &[Cell], mut from: usize) -> Option<usize> {
    while let (Some(a), Some(b)) =
        (wanted[from..].first_chunk::<8>(), shown[from..].first_chunk::<8>())
        && same_cells(a, b)
    {
        from += 8;
    }
    (from..wanted.len()).find(|&column| wanted[column] != shown[column])
}

impl TerminalCursor {
    #[inline]
    fn go(&mut self, to: Position, out: &mut FrameWriter) {
        let from = std::mem::replace(&mut self.at, to);
        let known = from.column < self.columns;
        match (to.row.checked_sub(from.row), to.column) {
            _ if from == to => {}
            (Some(0), 0) => out.bytes(b"\r"),
            (Some(1), 0) => out.bytes(b"\r\n"),
            (Some(0), column) if known && column + 1 == from.column => out.bytes(b"\x08"),
            (Some(0), column) if known => {
                out.bytes(b"\x1b[");
                if column != from.column + 1 {
                    out.number(column.abs_diff(from.column));
                }
                out.bytes(if column > from.column { b"C" } else { b"D" });
            }
            _ => {
                out.bytes(b"\x1b[");
                if to != Position::HOME {
                    out.number(to.row + 1);
                }
                if to.column > 0 {
                    out.bytes(b";");
                    out.number(to.column + 1);
                }
                out.bytes(b"H");
            }
        }
    }
}
