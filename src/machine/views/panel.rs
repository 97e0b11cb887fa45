//! A framed box of text, laid over a text screen or over a picture.

use crate::{
    hardware::{
        Cell, Colour, Colouring, CursorShape, Font, Glyph, Key, Pen, Picture, Position, Rect, Rgb,
        Style, frame::Still, screen::RowSize,
    },
    machine::ClickArea,
    text,
};
use std::ops::Range;

/// Every host shows this many columns at once.
const SURE_COLUMNS: usize = 80;
/// The frame and a blank, on each side.
const SIDE: usize = 2;
const FONT_WIDTH: usize = 8;

pub(super) struct Panel {
    title: &'static str,
    lines: Vec<String>,
    /// The line that is shown in reverse.
    selected: Option<usize>,
    /// A line, columns of its text, and the keys that a click there stands for.
    buttons: Vec<(usize, Range<usize>, Vec<Key>)>,
    /// The buttons beside the picture. They are listed apart, since a small terminal shows only
    /// some of the lines.
    pub choices: Vec<ClickArea>,
}

impl Panel {
    /// The characters in a line. With its frame it fills a 40-column screen.
    pub const WIDTH: usize = 36;

    pub fn new(title: &'static str) -> Self {
        Self { title, lines: Vec::new(), selected: None, buttons: Vec::new(), choices: Vec::new() }
    }

    pub fn line(&mut self, text: impl Into<String>) -> &mut Self {
        self.lines.push(text.into());
        self
    }

    /// Text that may need several lines, and may come from a file.
    pub fn paragraph(&mut self, words: &str) -> &mut Self {
        let words = text::printable(words);
        self.lines.extend(
            text::wrap(&words, Self::WIDTH, text::LongWords::Cut).into_iter().map(String::from),
        );
        self
    }

    pub fn select_last_line(&mut self) {
        self.selected = self.lines.len().checked_sub(1);
    }

    /// Makes a part of the last line stand for keys. Where parts overlap, the first wins.
    pub fn button(&mut self, columns: Range<usize>, keys: impl Into<Vec<Key>>) -> &mut Self {
        self.buttons.push((self.lines.len() - 1, columns, keys.into()));
        self
    }

    /// `under` with the panel at its top right, and what can be clicked there.
    pub fn over(&self, under: &Still, visible_rows: usize) -> (Still, Vec<ClickArea>) {
        let mut view = under.clone();
        let areas = match &mut view.graphics {
            Some(picture) => self.draw_in_pixels(picture),
            None => self.draw_in_cells(&mut view, visible_rows),
        };
        (view, areas)
    }

    /// The rows with their frame, each with its number from the frame's top. Where there is not room
    /// for all, those before the selected line go first.
    fn rows(&self, room: usize) -> Vec<(usize, String)> {
        let inside = Self::WIDTH + SIDE;
        let top = format!("┌{:─^inside$}┐", format!(" {} ", self.title));
        let lines = self.lines.iter().map(|line| format!("│ {line:0$.0$} │", Self::WIDTH));
        let rows = [top].into_iter().chain(lines).chain([format!("└{:─^inside$}┘", "")]);
        let first = (self.selected.unwrap_or(0) + 2).saturating_sub(room);
        rows.enumerate().skip(first).take(room).collect()
    }

    fn is_selected(&self, number: usize, column: usize) -> bool {
        self.selected.is_some_and(|line| line + 1 == number)
            && (1..Self::WIDTH + 3).contains(&column)
    }

    /// The buttons in the row with this number, as columns from the frame's left.
    fn buttons_in(&self, number: usize) -> impl Iterator<Item = (Range<usize>, &[Key])> {
        let buttons = self.buttons.iter().filter(move |(line, ..)| line + 1 == number);
        buttons.map(|(_, columns, keys)| (columns.start + SIDE..columns.end + SIDE, &keys[..]))
    }

    fn draw_in_cells(&self, view: &mut Still, visible_rows: usize) -> Vec<ClickArea> {
        let screen = &mut view.screen;
        let left = screen.columns().min(SURE_COLUMNS).saturating_sub(Self::WIDTH + 2 * SIDE);
        let [usual, selected] = match screen.colouring() {
            Colouring::Phosphor => [Pen::PLAIN, Pen::PLAIN.styled(Style::REVERSE)],
            Colouring::Monochrome => [Pen::PLAIN, Pen::coloured(Colour::Black, Colour::LightGrey)],
            _ => [
                Pen::coloured(Colour::White, Colour::Cyan),
                Pen::coloured(Colour::Black, Colour::LightGrey),
            ],
        };
        screen.cursor_shape = CursorShape::Hidden;
        screen.set_cursor(Position::new(0, left + 1));
        let mut areas = Vec::new();
        for (row, (number, line)) in self.rows(visible_rows).into_iter().enumerate() {
            screen.set_row_size(row, RowSize::Single);
            let cells = screen.row_mut(row)[left..].iter_mut().zip(line.chars());
            for (column, (cell, character)) in cells.enumerate() {
                let pen = if self.is_selected(number, column) { selected } else { usual };
                *cell = Cell::new(Glyph::from_char(character), pen);
            }
            screen.copy_to_many_colours(row, left..left + line.chars().count());
            if self.is_selected(number, 1) {
                // A small terminal pans to the cursor, and one with no reverse has only the cursor.
                screen.set_cursor(Position::new(row, left + Self::WIDTH + SIDE));
            }
            areas.extend(self.buttons_in(number).map(|(columns, keys)| {
                ClickArea::cells(row..row + 1, left + columns.start..left + columns.end, keys)
            }));
        }
        areas
    }

    fn draw_in_pixels(&self, picture: &mut Picture) -> Vec<ClickArea> {
        let font = match picture.height {
            400.. => Font::built_in_8x16(),
            340.. => Font::built_in_8x14(),
            _ => Font::built_in_8x8(),
        };
        let lightness = |&number: &u8| {
            let Rgb(colour) = picture.palette[usize::from(number)];
            colour.to_be_bytes().map(u32::from).iter().sum::<u32>()
        };
        let dark = (0..=u8::MAX).min_by_key(lightness).unwrap_or(0);
        let light = (0..=u8::MAX).rev().max_by_key(lightness).unwrap_or(0);
        let left = picture.width.saturating_sub((Self::WIDTH + 2 * SIDE) * FONT_WIDTH);
        let height = font.height();
        let mut areas = Vec::new();
        for (row, (number, line)) in self.rows(picture.height / height).into_iter().enumerate() {
            let cells = |columns: Range<usize>| {
                let (x, width) = (left + columns.start * FONT_WIDTH, columns.len() * FONT_WIDTH);
                Rect::new(x as i32, (row * height) as i32, width as i32, height as i32)
            };
            let mut canvas = picture.canvas();
            for (column, character) in line.chars().enumerate() {
                let (ink, paper) =
                    if self.is_selected(number, column) { (dark, light) } else { (light, dark) };
                let cell = cells(column..column + 1);
                canvas.fill_rectangle(cell, paper);
                canvas.bitmap(
                    (cell.x, cell.y),
                    FONT_WIDTH,
                    font.rows(Glyph::from_char(character)),
                    ink,
                );
            }
            let buttons = self.buttons_in(number);
            areas.extend(buttons.map(|(columns, keys)| ClickArea::pixels(cells(columns), keys)));
        }
        areas
    }
}

impl crate::Machine {
    /// Shows the panel and waits for a key, or for the keys of a click on it.
    pub(super) fn panel_keys(
        &mut self,
        panel: &Panel,
        under: &Still,
        opener: super::Opener,
    ) -> crate::Result<Vec<Key>> {
        use crate::machine::Event;
        let rows = self.room_in_rows().unwrap_or(usize::MAX).min(under.screen.rows());
        let (view, areas) = panel.over(under, rows);
        if let Some(screen) = self.words_for_picture(under) {
            let (rows, words) = (screen.rows(), Still { screen, graphics: None, ..under.clone() });
            self.host.describe_picture(&panel.over(&words, rows).0.screen);
        }
        self.set_overlay(Some(view));
        let areas = areas.into_iter().map(|area| area.labelled(""));
        self.offer_click_areas(areas.chain(panel.choices.clone()));
        Ok(match self.view_event(opener)? {
            Event::Key(key) if key.alt && self.host.capabilities().alt_is_escape => {
                vec![Key::ESC, Key { alt: false, ..key }]
            }
            Event::Key(key) => vec![key],
            event @ (Event::Click(_) | Event::Button { .. }) => self.clicked_keys(&event),
            _ => Vec::new(),
        })
    }
}
