//! Click areas as buttons beside the picture, for fingers and screen readers.

use super::{
    ClickArea, Machine,
    click::{Role, Shape},
};
use crate::hardware::{Key, Screen};
use std::ops::Range;

/// In characters. Text from the screen is cut to this.
const LONGEST_LABEL: usize = 40;
/// An area of more rows than this is a background, and the text in it is not its name.
const MOST_LABELLED_ROWS: usize = 4;

/// Something for a host to show beside the picture. It reports a press as
/// [`Event::Button`](super::Event::Button).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Button {
    /// No two of the buttons that are offered together have the same.
    pub label: String,
    /// Where it belongs.
    pub kind: ButtonKind,
    /// If not, it is there only so that the others keep their places.
    pub is_enabled: bool,
}

/// Where a [`Button`] belongs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ButtonKind {
    /// With the others, in the order given.
    Plain,
    /// On a direction pad of three by three.
    OnPad {
        /// -1 for the left column, 0 for the middle and 1 for the right.
        across: i8,
        /// -1 for the top row, 0 for the middle and 1 for the bottom.
        down: i8,
    },
    /// The program wants text. The host brings up its own keyboard, and need not report the press.
    Keyboard,
}

impl ClickArea {
    /// `None` if it has been given no label.
    fn to_button(&self) -> Option<Button> {
        let has_keys = !self.keys.is_empty();
        let (kind, is_enabled) = match &self.role {
            Role::Plain => (ButtonKind::Plain, has_keys),
            &Role::OnPad { across, down } => (ButtonKind::OnPad { across, down }, has_keys),
            Role::Keyboard => (ButtonKind::Keyboard, true),
            Role::OpensGroup(choices) => (ButtonKind::Plain, !choices.is_empty()),
            Role::ClosesGroup => (ButtonKind::Plain, true),
        };
        let label = self.label.clone().filter(|label| !label.is_empty())?;
        Some(Button { label, kind, is_enabled })
    }

    fn usual_label(&self, screen: &Screen) -> String {
        let text = match &self.shape {
            Shape::Cells { rows, .. } if rows.len() > MOST_LABELLED_ROWS => None,
            Shape::Cells { rows, columns } => first_words(screen, rows, columns),
            _ => None,
        };
        text.unwrap_or_else(|| names_of(&self.keys))
    }
}

/// The first line of these cells that has more than frames and blocks.
fn first_words(screen: &Screen, rows: &Range<usize>, columns: &Range<usize>) -> Option<String> {
    let line = |row| {
        let cells = screen.row(row).iter().take(columns.end).skip(columns.start);
        let text = String::from_iter(cells.map(|cell| cell.glyph().to_char()));
        let is_gap = |character| matches!(character, ' ' | '\u{a0}' | '\u{2500}'..='\u{25ff}');
        let words = Vec::from_iter(text.split(is_gap).filter(|word| !word.is_empty())).join(" ");
        match words.char_indices().nth(LONGEST_LABEL) {
            Some((end, _)) => format!("{}…", words[..end].trim_end()),
            None => words,
        }
    };
    (rows.start..rows.end.min(screen.rows())).map(line).find(|line| !line.is_empty())
}

fn names_of(keys: &[Key]) -> String {
    let name = |key: &Key| match key.typed() {
        Some(' ') => " Space ".into(),
        Some(character) => character.to_string(),
        None => key.to_string().replace(['<', '>'], " "),
    };
    String::from_iter(keys.iter().map(name)).replace("  ", " ").trim().into()
}

/// Labels each area that has no label, unless another with the same keys has a button, and numbers
/// those whose labels are alike.
fn label_all(areas: &mut [ClickArea], screen: &Screen) {
    for index in 0..areas.len() {
        let area = &areas[index];
        let has_same_keys = |other: &ClickArea| {
            other.keys == area.keys && other.label.as_ref().is_some_and(|label| !label.is_empty())
        };
        let usual = match &area.label {
            Some(label) => label.clone(),
            None if !area.keys.is_empty() && areas.iter().any(has_same_keys) => String::new(),
            None => area.usual_label(screen),
        };
        let (mut label, mut number) = (usual.clone(), 1);
        while !label.is_empty() && areas[..index].iter().any(|it| it.label.as_ref() == Some(&label))
        {
            number += 1;
            label = format!("{usual} ({number})");
        }
        areas[index].label = Some(label);
    }
}

impl Machine {
    /// All that is on offer, each with its label. An open group hides the other buttons, but not
    /// the areas of the screen.
    pub(super) fn labelled_areas(&mut self, as_buttons: bool) -> Vec<ClickArea> {
        let (keyboard, offer) = (&self.keyboard, &self.keyboard.offer);
        let mut areas = offer.areas.clone();
        if let Some(choices) = offer.open_group.as_ref().filter(|_| as_buttons) {
            areas.clone_from(choices);
            areas.push(ClickArea { role: Role::ClosesGroup, ..ClickArea::button("Cancel", []) });
        } else if !offer.is_for_view {
            areas.extend(keyboard.preferences.is_guest.then(ClickArea::keyboard));
            let look_back = keyboard.reserved.page_back_key().filter(|_| self.has_scrollback);
            areas.extend(look_back.map(|key| ClickArea::button("Scroll back", [key])));
        }
        let frame = self.overlay.as_ref().map_or_else(|| self.device.frame(), |view| view.frame());
        label_all(&mut areas, frame.screen());
        areas
    }

    /// Called when the user is about to be waited for, so that buttons do not flicker while the
    /// program works.
    pub(super) fn update_buttons(&mut self) {
        let is_stale = std::mem::take(&mut self.keyboard.offer.are_buttons_stale);
        if !(is_stale && self.host.capabilities().buttons) {
            return;
        }
        let areas = self.labelled_areas(true);
        let buttons = Vec::from_iter(areas.iter().filter_map(ClickArea::to_button));
        if buttons != self.keyboard.offer.shown_buttons {
            self.host.show_buttons(&buttons);
            self.keyboard.offer.shown_buttons = buttons;
        }
    }
}
