//! The screen as the menus see it: a page to draw on, sent as ANSI.SYS sequences when a key is due.

use super::clicks;
use crate::{
    Error, Machine, Result,
    hardware::{Cell, Colouring, Encoder, Glyph, Key, Pen, Position, Screen, cp437},
    machine::ClickArea,
    text::{self, LongWords},
};
use std::{ops::RangeInclusive, time::Duration};

const ROWS: usize = 25;
const COLUMNS: usize = 80;
/// Nothing is printed in the last column, where the driver would wrap and at the bottom scroll.
pub(super) const WIDTH: usize = COLUMNS - 1;
/// How long a passing message stays.
const FLASH: Duration = Duration::from_millis(1500);

/// The colours.
pub(super) mod pens {
    use crate::hardware::{Colour::*, Pen};

    pub const TEXT: Pen = Pen::coloured(LightGrey, Blue);
    pub const VALUE: Pen = Pen::coloured(White, Blue);
    pub const KEY: Pen = Pen::coloured(Yellow, Blue);
    pub const HEADING: Pen = Pen::coloured(LightCyan, Blue);
    pub const LINE: Pen = Pen::coloured(Cyan, Blue);
    pub const GOOD: Pen = Pen::coloured(LightGreen, Blue);
    pub const BAD: Pen = Pen::coloured(LightRed, Blue);
    pub const ALARM: Pen = Pen::coloured(Yellow, Red);
    pub const BANNER: Pen = Pen::coloured(White, Red);
    pub const INPUT: Pen = Pen::coloured(Black, LightGrey);
    pub const STATUS: Pen = Pen::coloured(Black, Cyan);
}

pub(super) const fn at(row: usize, column: usize) -> Position {
    Position::new(row, column)
}

/// Where text starts that is centred on a row.
pub(super) fn centred(row: usize, text: &str) -> Position {
    at(row, COLUMNS.saturating_sub(text.chars().count()) / 2)
}

pub(super) struct DdayUi<'a> {
    pub machine: &'a mut Machine,
    page: Screen,
    /// The bottom line, or two for a long reason. It moves up when only 24 rows can be seen.
    status: Screen,
    /// In the order of their buttons. Where two overlap, the first is on top.
    pub clickable: Vec<ClickArea>,
    encoder: Encoder,
}

impl<'a> DdayUi<'a> {
    pub fn new(machine: &'a mut Machine) -> Self {
        Self {
            machine,
            page: screen(ROWS),
            status: screen(1),
            clickable: Vec::new(),
            encoder: Encoder::exact_ansi_sys(),
        }
    }

    pub fn is_classic(&self) -> bool {
        self.machine.manners().is_classic()
    }

    /// Starts a new page.
    pub fn open(&mut self, title: &str) {
        self.clickable.clear();
        self.page.fill(blank(pens::TEXT));
        self.page.row_mut(0).fill(blank(pens::BANNER));
        self.put(at(0, 1), "D-Day", pens::ALARM);
        self.put(centred(0, title), title, pens::BANNER);
        self.status("");
    }

    /// Returns the position after the text.
    pub fn put(&mut self, from: Position, text: &str, pen: Pen) -> Position {
        put(&mut self.page, from, text, pen)
    }

    /// Makes a click on `width` cells type these keys.
    pub fn on_click(&mut self, from: Position, width: usize, keys: impl Into<Vec<Key>>) {
        self.clickable.push(clicks::area(from, 0..width, keys));
    }

    /// Text in which `<` and `>` mark a key, which can also be clicked.
    pub fn put_keys(&mut self, mut from: Position, text: &str) -> Position {
        self.clickable.extend(clicks::entries(from, text));
        for piece in text.split_inclusive('>') {
            let (plain, key) = piece.split_at(piece.find('<').unwrap_or(piece.len()));
            from = self.put(from, plain, pens::TEXT);
            from = self.put(from, key, pens::KEY);
        }
        from
    }

    /// A label and its value.
    pub fn put_pair(&mut self, from: Position, label: &str, value: &str) -> Position {
        let after = self.put(from, label, pens::TEXT);
        self.put(after, value, pens::VALUE)
    }

    /// Text broken at spaces into lines of `width`, of which `rows` are shown.
    pub fn put_wrapped(&mut self, from: Position, width: usize, rows: usize, text: &str, pen: Pen) {
        for (line, row) in wrap(text, width).iter().zip(from.row..from.row + rows) {
            self.put(at(row, from.column), line, pen);
        }
    }

    pub fn heading(&mut self, row: usize, text: &str) {
        self.put(centred(row, text), text, pens::HEADING);
    }

    pub fn rule(&mut self, row: usize) {
        self.put(at(row, 1), &"─".repeat(WIDTH - 1), pens::LINE);
    }

    /// An empty box, centred across the screen, whose left side is in column `left`.
    pub fn frame(&mut self, rows: RangeInclusive<usize>, left: usize, pen: Pen) {
        for row in rows.clone() {
            let [first, middle, last] = match row {
                _ if row == *rows.start() => ["╔", "═", "╗"],
                _ if row == *rows.end() => ["╚", "═", "╝"],
                _ => ["║", " ", "║"],
            };
            let middle = middle.repeat(COLUMNS - 2 * left - 2);
            self.put(at(row, left), &[first, &middle, last].concat(), pen);
        }
    }

    pub fn status(&mut self, text: &str) {
        self.status_lines(&[text.into()]);
    }

    /// Gives a reason at the bottom, on two lines if it needs them.
    pub fn explain(&mut self, reason: &str) {
        let mut lines = wrap(reason, WIDTH - 1);
        if lines.len() > 2 {
            let rest = lines.split_off(1).join(" ");
            lines.push(shortened(&rest, WIDTH - 1));
        }
        self.status_lines(&lines);
    }

    fn status_lines(&mut self, lines: &[String]) {
        self.status = screen(lines.len().max(1));
        self.status.fill(blank(pens::STATUS));
        for (row, line) in lines.iter().enumerate() {
            put(&mut self.status, at(row, 1), line, pens::STATUS);
        }
    }

    /// Adds a warning at the right of the bottom line.
    pub fn status_warning(&mut self, text: &str) {
        let text = format!(" {text} ");
        put(&mut self.status, at(0, WIDTH - text.len()), &text, pens::ALARM);
    }

    pub fn set_cursor(&mut self, cursor: Position) {
        self.page.set_cursor(cursor);
    }

    /// Runs `show`, then puts the page back as it was.
    pub fn overlay<T>(&mut self, show: impl FnOnce(&mut Self) -> T) -> T {
        let before = (self.page.clone(), self.status.clone(), self.clickable.clone());
        let outcome = show(self);
        (self.page, self.status, self.clickable) = before;
        outcome
    }

    pub fn key(&mut self) -> Result<Key> {
        self.machine.offer_click_areas(self.clickable.clone());
        self.send()?;
        self.machine.key()
    }

    /// Shows a message for a moment. Keys typed meanwhile are kept.
    pub fn flash(&mut self, from: Position, message: &str) -> Result<()> {
        self.overlay(|ui| {
            let after = ui.put(from, message, pens::ALARM);
            ui.set_cursor(after);
            ui.send()?;
            ui.machine.pause(FLASH)
        })
    }

    /// Shows a message until Esc, with its reason on the bottom line.
    pub fn alarm(&mut self, from: Position, message: &str, reason: &str) -> Result<()> {
        self.overlay(|ui| {
            let after = ui.put(from, message, pens::ALARM);
            ui.set_cursor(after);
            ui.explain(&format!("{} Press <ESC>.", sentence(reason)));
            ui.await_esc()
        })
    }

    /// Shows why a file could not be used, until Esc.
    pub fn file_failure(&mut self, error: &Error) -> Result<()> {
        const TOP: usize = 8;
        const LEFT: usize = 8;
        let (title, footer) = (" Can't open file! ", " Press <ESC> ");
        let (reason, width) = (sentence(&error.to_string()), COLUMNS - 2 * LEFT - 6);
        let lines = wrap(&reason, width).len().min(8);
        let bottom = TOP + lines + 3;
        self.overlay(|ui| {
            ui.frame(TOP..=bottom, LEFT, pens::BANNER);
            ui.put(centred(TOP, title), title, pens::ALARM);
            ui.put_wrapped(at(TOP + 2, LEFT + 3), width, lines, &reason, pens::BANNER);
            let after = ui.put(centred(bottom, footer), footer, pens::ALARM);
            ui.set_cursor(at(bottom, after.column - 1));
            ui.await_esc()
        })
    }

    /// A click anywhere is Esc too.
    fn await_esc(&mut self) -> Result<()> {
        self.clickable = vec![ClickArea::cells(0..ROWS, 0..COLUMNS, [Key::ESC]).labelled("OK")];
        while self.key()? != Key::ESC {}
        Ok(())
    }

    /// Leaves the console grey on black. After a hang-up the last picture should stay.
    pub fn close(&mut self, clear: bool) -> Result<()> {
        self.machine.offer_click_areas([]);
        self.machine.print(if clear { "\x1b[0m\x1b[2J" } else { "\x1b[0m" })
    }

    /// Sends the cells that differ from those on the device.
    fn send(&mut self) -> Result<()> {
        let mut next = self.page.clone();
        let top_of_status = self.machine.visible_rows().min(ROWS) - self.status.rows();
        for row in 0..self.status.rows() {
            next.row_mut(top_of_status + row).copy_from_slice(self.status.row(row));
        }
        let mut bytes = Vec::new();
        self.encoder.paint(&next, &mut bytes);
        self.machine.write(&bytes)
    }
}

fn screen(rows: usize) -> Screen {
    Screen::new(rows, COLUMNS, Colouring::Blinking)
}

fn blank(pen: Pen) -> Cell {
    Cell::new(Glyph::SPACE, pen)
}

/// Whether a character can be sent to the console without being taken for a control code.
pub(super) fn is_printable(character: char) -> bool {
    cp437::from_char(character).is_some_and(|code| code >= b' ')
}

fn put(screen: &mut Screen, from: Position, text: &str, pen: Pen) -> Position {
    let fitting = text.chars().take(WIDTH.saturating_sub(from.column));
    let safe: String = fitting.map(|c| if is_printable(c) { c } else { '?' }).collect();
    screen.put(from, &safe, pen);
    at(from.row, from.column + safe.chars().count())
}

/// The text with a capital and a full stop.
pub(super) fn sentence(text: &str) -> String {
    text::capitalised(text.trim_end_matches('.')) + "."
}

/// The text without its middle, if it is longer than `width`.
pub(super) fn shortened(text: &str, width: usize) -> String {
    let characters: Vec<char> = text.chars().collect();
    if characters.len() <= width {
        return text.into();
    }
    let head = (width - 3) / 4;
    let tail = &characters[characters.len() - (width - 3 - head)..];
    characters[..head].iter().chain(&['.'; 3]).chain(tail).collect()
}

/// Long words, which are paths, are shortened and not broken.
fn wrap(words: &str, width: usize) -> Vec<String> {
    let words =
        Vec::from_iter(words.split_whitespace().map(|word| shortened(word, width))).join(" ");
    let lines = text::wrap(&words, width, LongWords::Keep).into_iter();
    lines.filter(|line| !line.is_empty()).map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Random,
        hardware::{AdapterKind, AnsiSys},
        machine::testing::Rig,
    };

    #[test]
    fn video_memory_holds_exactly_what_was_drawn() {
        let mut machine = Rig::new("").build(Box::new(AnsiSys::new(AdapterKind::Vga)));
        let (mut ui, mut random) = (DdayUi::new(&mut machine), Random::new(1));
        let all_pens = [pens::TEXT, pens::VALUE, pens::KEY, pens::ALARM, pens::INPUT];
        for step in 0..400 {
            if step % 100 == 0 {
                ui.open("title");
            }
            let from = at(random.below(24) as usize, random.below(80) as usize);
            let text = random.pick(&[" ", "a b", "⌂é█ "]).unwrap().repeat(step % 30);
            ui.put(from, &text, *random.pick(&all_pens).unwrap());
            ui.status(&text);
            ui.set_cursor(from);
            ui.send().unwrap();
            let frame = ui.machine.frame();
            let shown = frame.screen();
            assert!((0..24).all(|row| shown.row(row) == ui.page.row(row)), "step {step}");
            assert_eq!((shown.row(24), shown.cursor()), (ui.status.row(0), from));
        }
    }
}
