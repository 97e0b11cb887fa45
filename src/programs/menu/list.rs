//! A page with a list to pick from. What the user types narrows the list.

use super::drawing::{BOTTOM, Button, INSIDE, LEFT, draw_frame, draw_notice, row_area};
use crate::{
    ClickArea, LineEditor, Machine, Result,
    hardware::{Colour, Colour::*, Key, ansi_sys::Sequences},
    machine::Pacing,
    text::{self, end_of_name},
};

const TOP: usize = 1;
const HEADING_ROW: usize = TOP + 1;
const FIRST_ROW: usize = TOP + 3;
const TYPING_ROW: usize = BOTTOM - 1;
const PAGE_ROWS: usize = TYPING_ROW - 1 - FIRST_ROW;
const NOTE_WIDTH: usize = 18;
const LABEL_WIDTH: usize = INSIDE - NOTE_WIDTH - 5;
const LONGEST_TYPED: usize = 1000;

const BACK: Button = Button { key: Key::ESC, label: "Esc Back" };
const PAGE_BUTTONS: [Button; 2] = [
    Button { key: Key::PAGE_UP, label: "PgUp Earlier" },
    Button { key: Key::PAGE_DOWN, label: "PgDn More" },
];

pub(crate) struct ListRow {
    label: String,
    /// It stands at the right.
    note: String,
    pub(super) ink: Colour,
}

impl ListRow {
    pub fn new(label: impl AsRef<str>, note: impl Into<String>) -> Self {
        Self { label: text::printable(label.as_ref()), note: note.into(), ink: White }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Picked {
    Row(usize),
    Typed(String),
    /// Backspace or Left, with nothing typed.
    Up,
    Back,
}

pub(crate) struct ListPage {
    title: &'static str,
    heading: String,
    /// Says what may be typed, if anything but a part of a row's label may.
    pub typing_hint: Option<&'static str>,
    pub notice: String,
    /// The place of the highlight among the rows that show.
    pub(super) selected: usize,
    /// Whether the caller has a use for [`Picked::Up`].
    pub(super) goes_up: bool,
}

impl ListPage {
    pub fn new(title: &'static str, heading: &str) -> Self {
        let (heading, notice) = (text::printable(heading), String::new());
        Self { title, heading, typing_hint: None, notice, selected: 0, goes_up: false }
    }

    pub fn pick(&mut self, machine: &mut Machine, rows: &[ListRow]) -> Result<Picked> {
        machine.set_pacing(Pacing::Skipped);
        // Every letter is typed into the list, S too.
        machine.reserve_keys(&[]);
        machine.prefer_keys(|keys| keys.wheel_is_arrows = true);
        let (mut out, mut editor) = (Sequences::default(), LineEditor::new(LONGEST_TYPED));
        let mut buttons = vec![BACK];
        buttons.extend(PAGE_BUTTONS.into_iter().filter(|_| rows.len() > PAGE_ROWS));
        let help = "Up, Down or Tab choose.  Enter opens.  Typing narrows the list.";
        let button_areas = draw_frame(&mut out, TOP, self.title, &buttons, help);
        out.go(HEADING_ROW, LEFT + 3).say(Yellow, Blue, &end_of_name(&self.heading, INSIDE - 4));
        draw_notice(&mut out, &self.notice);
        let (mut shown, mut lines) = (self.matching(rows, ""), vec![String::new(); PAGE_ROWS]);
        loop {
            let typed_row = ListRow::new(editor.text(), "as typed");
            self.selected = self.selected.min(shown.len().saturating_sub(1));
            let (first, mut areas) = (self.selected / PAGE_ROWS * PAGE_ROWS, Vec::new());
            for (place, (row, old)) in (first..).zip((FIRST_ROW..).zip(&mut lines)) {
                let item = shown.get(place).map(|index| index.map_or(&typed_row, |it| &rows[it]));
                let line = row_line(row, item, place == self.selected);
                // A slow line gets only the rows that have changed.
                if line != *old {
                    machine.print(&(out.take() + &line))?;
                    *old = line;
                }
                if let Some(item) = item {
                    let keys = ClickArea::keys_to_row(self.selected, place, Key::ENTER);
                    areas.push(row_area(row..row + 1, keys).labelled(&item.label).once());
                }
            }
            machine.offer_click_areas(areas.into_iter().chain(button_areas.clone()));
            self.draw_typing_row(&mut out, editor.text(), shown.len());
            machine.print(&out.take())?;

            let (key, count) = (machine.key()?, shown.len().max(1));
            match key {
                Key::ESC => return Ok(Picked::Back),
                Key::ENTER => match shown.get(self.selected) {
                    Some(&Some(index)) => return Ok(Picked::Row(index)),
                    Some(None) => return Ok(Picked::Typed(editor.take())),
                    None if self.typing_hint.is_some() => return Ok(Picked::Typed(String::new())),
                    None => machine.bell()?,
                },
                Key::BACKSPACE | Key::LEFT if editor.text().is_empty() && self.goes_up => {
                    return Ok(Picked::Up);
                }
                Key::UP => self.selected = (self.selected + count - 1) % count,
                Key::DOWN | Key::TAB => self.selected = (self.selected + 1) % count,
                Key::PAGE_UP => self.selected = self.selected.saturating_sub(PAGE_ROWS),
                Key::PAGE_DOWN => self.selected += PAGE_ROWS,
                Key::HOME => self.selected = 0,
                Key::END => self.selected = count - 1,
                Key::RIGHT => {}
                _ => {
                    // The line is edited only at its end, and some terminals send Backspace as Left.
                    editor.press(if key == Key::LEFT { Key::BACKSPACE } else { key });
                    (shown, self.selected) = (self.matching(rows, editor.text()), 0);
                }
            }
        }
    }

    /// The indexes of the rows that hold the typed text, the best first. `None` is that text itself.
    fn matching(&self, rows: &[ListRow], typed: &str) -> Vec<Option<usize>> {
        let wanted = typed.to_lowercase();
        let rank = |(index, row): (usize, &ListRow)| {
            let label = row.label.to_lowercase();
            let is_exact = label.trim_end_matches('/') == wanted;
            Some(((row.label != typed, !is_exact, label.find(&wanted)? > 0), index))
        };
        let mut found = Vec::from_iter(rows.iter().enumerate().filter_map(rank));
        found.sort_unstable();
        let mut shown = Vec::from_iter(found.into_iter().map(|(_, index)| Some(index)));
        if self.typing_hint.is_some() && !typed.is_empty() {
            let is_whole = typed.contains(['/', '\\', ':', '~']);
            shown.insert(if is_whole { 0 } else { shown.len() }, None);
        }
        shown
    }

    fn draw_typing_row(&self, out: &mut Sequences, typed: &str, count: usize) {
        const WIDTH: usize = INSIDE - 18;
        let place = format!("{} of {count}", count.min(self.selected + 1));
        out.go(TYPING_ROW, LEFT + 3 + WIDTH).say(LightCyan, Blue, &format!("{place:>15}"));
        let (ink, typed) = (White, end_of_name(typed, WIDTH - 3));
        let hint = self.typing_hint.filter(|_| typed.is_empty()).unwrap_or_default();
        out.go(TYPING_ROW, LEFT + 3).say(ink, Black, &format!("> {typed}"));
        let typed_width = 2 + typed.chars().count();
        out.say(LightGrey, Black, &format!("{hint:0$}", WIDTH - typed_width));
        out.go(TYPING_ROW, LEFT + 3 + typed_width);
    }
}

fn row_line(row: usize, item: Option<&ListRow>, is_selected: bool) -> String {
    let is_selected = is_selected && item.is_some();
    let ink = |usual| if is_selected { Black } else { usual };
    let (paper, pointer) = if is_selected { (LightGrey, '►') } else { (Blue, ' ') };
    let (label, note, label_ink) = item.map_or(("", "", White), |it| (&it.label, &it.note, it.ink));
    let mut out = Sequences::default();
    let label = format!("{pointer}{:LABEL_WIDTH$}", end_of_name(label, LABEL_WIDTH));
    out.go(row, LEFT + 2).say(ink(label_ink), paper, &label);
    out.say(ink(LightGrey), paper, &format!(" {note:>NOTE_WIDTH$} ")).take()
}
