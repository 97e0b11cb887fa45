//! Looking back at rows that have scrolled off the top.

use super::{Opener, Sorted, ViewCommand};
use crate::{
    ClickArea, Machine, Result,
    hardware::{CursorShape, Key, Pen, Position, Screen, Style, frame::Still},
    machine::Event,
    text::counted,
};

/// The rows that are kept, with those of the screen.
const KEPT_ROWS: usize = 2000;

impl Machine {
    /// Keeps the rows that scroll away from now on. The wheel shows them, as do any keys reserved
    /// for it.
    pub(crate) fn keep_scrollback(&mut self) {
        let host = self.host.capabilities();
        // Nobody could look, and a flood goes faster without.
        if !(host.plain || host.keys_have_ended && self.keyboard.queue.is_empty()) {
            self.device.keep_history(KEPT_ROWS);
            self.has_scrollback = true;
        }
    }

    /// How far a page key scrolls: a row of the last page stays in view.
    pub(super) fn page(&mut self) -> isize {
        self.visible_rows().saturating_sub(1).max(1) as isize
    }

    /// Goes back so many rows, and shows the view until it is scrolled to the end or another key is
    /// pressed. That key is returned for the program, unless it is Esc.
    pub(super) fn scroll_back(&mut self, rows: isize, opener: Opener) -> Result<Vec<Key>> {
        let wanted = self.has_scrollback && rows > 0;
        let Some(history) = wanted.then(|| self.device.history()).flatten() else {
            return Ok(Vec::new());
        };
        let (height, page) = (self.visible_rows(), self.page());
        let furthest = history.rows().saturating_sub(height);
        let mut rows_back = rows.unsigned_abs().min(furthest);
        let last_event = self.with_view(|machine, under| {
            machine.offer_click_areas([
                ClickArea::button("Earlier", [Key::PAGE_UP]),
                ClickArea::button("Later", [Key::PAGE_DOWN]),
                ClickArea::answer("Return", Key::ESC),
            ]);
            while rows_back > 0 {
                machine.set_overlay(Some(view(under, &history, height, rows_back)));
                let mut event = machine.view_event(opener)?;
                if let Event::Button { .. } = event {
                    event = machine.clicked_keys(&event).pop().map_or(Event::Woken, Event::Key);
                }
                let step = match event {
                    Event::Scroll { rows_back } => rows_back,
                    Event::Key(Key::PAGE_UP) => page,
                    Event::Key(Key::PAGE_DOWN) => -page,
                    Event::Key(Key::ESC) => break,
                    Event::Key(key) => match machine.keyboard.reserved.sort(key) {
                        Sorted::Command(ViewCommand::PageBack) => page,
                        Sorted::Command(ViewCommand::PageForward) => -page,
                        Sorted::Command(ViewCommand::SetUp) => break,
                        Sorted::ForProgram(keys) if keys.is_empty() => 0,
                        Sorted::ForProgram(keys) => return Ok(Ok(keys)),
                    },
                    Event::Paste(text) => return Ok(Err(text)),
                    _ => 0,
                };
                rows_back = rows_back.saturating_add_signed(step).min(furthest);
            }
            Ok(Ok(Vec::new()))
        })?;
        let host = self.host.capabilities();
        match last_event {
            Ok(keys) => Ok(keys
                .into_iter()
                .flat_map(|key| self.keyboard.preferences.interpret(key, &host))
                .collect()),
            Err(pasted) => self.pasted_keys(&pasted),
        }
    }
}

fn view(live: &Still, history: &Screen, height: usize, rows_back: usize) -> Still {
    let mut view = live.clone();
    view.graphics = None;
    let screen = &mut view.screen;
    let first = history.rows() - height - rows_back;
    for row in 0..height {
        screen.row_mut(row).copy_from_slice(history.row(first + row));
        screen.set_row_size(row, history.row_size(first + row));
    }
    let label = format!(" {} back ", counted(rows_back, "row"));
    let left = screen.columns().min(80).saturating_sub(label.len() + 1);
    screen.put(Position::new(0, left), &label, Pen::PLAIN.styled(Style::REVERSE));
    screen.set_cursor(Position::HOME);
    screen.cursor_shape = CursorShape::Hidden;
    view
}
