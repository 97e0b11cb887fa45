//! The mouse and fingers. A program offers areas that stand for keys, so a click is recorded and
//! replayed as its keys.

use super::{Button, Event, Machine, double_click::LastClick};
use crate::{
    Result,
    hardware::{Key, Point, Position, Rect},
};
use std::ops::Range;

/// Where the user clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Click {
    /// A cell of a text screen.
    Cell(Position),
    /// A pixel in a graphics mode.
    Pixel(Point),
}

/// A part of the screen, and the keys that a click on it types. So a program reads only keys,
/// and a recording of them replays the clicks too.
///
/// A host for fingers, such as the web page, also shows each area as a [`Button`] beside the
/// picture. An area with no keys is a button that cannot be pressed at present.
///
/// ```
/// use glasstty::{ClickArea, hardware::*, testing::Rig};
///
/// let rig = Rig::new("").pressing(&["Roll the dice", "Give up"]);
/// let mut machine = rig.build(Box::new(AnsiSys::new(AdapterKind::Vga)));
/// machine.print("Roll the dice")?;
/// machine.offer_click_areas([
///     ClickArea::cells(0..1, 0..13, [Key::char('r')]),
///     ClickArea::button("Give up", [Key::ESC]),
/// ]);
/// assert_eq!([machine.key()?, machine.key()?], [Key::char('r'), Key::ESC]);
/// # glasstty::Result::Ok(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClickArea {
    pub(super) shape: Shape,
    pub(crate) keys: Vec<Key>,
    pub(super) label: Option<String>,
    pub(super) role: Role,
    /// A double click on it counts as one click, even if the same areas are offered again.
    pub(super) acts_once: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Cells {
        rows: Range<usize>,
        columns: Range<usize>,
    },
    Pixels(Rect),
    /// The whole picture, on a host that reports clicks without being asked to.
    Anywhere,
    Nowhere,
}

/// What an area's button is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Plain,
    OnPad { across: i8, down: i8 },
    Keyboard,
    OpensGroup(Vec<ClickArea>),
    ClosesGroup,
}

impl ClickArea {
    fn new(shape: Shape, keys: Vec<Key>) -> Self {
        Self { shape, keys, label: None, role: Role::Plain, acts_once: false }
    }

    /// Cells of a text screen, counted from 0. Its button is labelled with the text in them.
    pub fn cells(rows: Range<usize>, columns: Range<usize>, keys: impl Into<Vec<Key>>) -> Self {
        Self::new(Shape::Cells { rows, columns }, keys.into())
    }

    /// Pixels of a graphics mode. Its button is labelled with the names of its keys.
    pub fn pixels(place: Rect, keys: impl Into<Vec<Key>>) -> Self {
        Self::new(Shape::Pixels(place), keys.into())
    }

    /// A button that has no place on the screen.
    pub fn button(label: impl Into<String>, keys: impl Into<Vec<Key>>) -> Self {
        Self::new(Shape::Nowhere, keys.into()).labelled(label)
    }

    /// A button that shows `choices` in place of the other buttons, until one is pressed.
    pub fn group(label: impl Into<String>, choices: impl IntoIterator<Item = Self>) -> Self {
        Self { role: Role::OpensGroup(Vec::from_iter(choices)), ..Self::button(label, []) }
    }

    /// A button that brings up a phone's keyboard. [`Machine::read_line`] offers one by itself.
    pub fn keyboard() -> Self {
        Self { role: Role::Keyboard, ..Self::button("Type…", []) }
    }

    /// Gives its button this label. With an empty one it has no button.
    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    /// Puts its button on a direction pad of three by three. Each number is -1, 0 or 1.
    pub fn on_pad(self, across: i8, down: i8) -> Self {
        Self { role: Role::OnPad { across: across.signum(), down: down.signum() }, ..self }
    }

    /// Makes a double click on it count as one click. That is so for every area once the program
    /// has offered others, so this is needed only where the next question looks like the last.
    pub fn once(self) -> Self {
        Self { acts_once: true, ..self }
    }

    /// A button that answers a question.
    pub(crate) fn answer(label: impl Into<String>, key: Key) -> Self {
        Self::button(label, [key]).once()
    }

    /// The arrows that take a list's highlight from one row to another, and then `last`.
    #[cfg(feature = "programs")]
    pub(crate) fn keys_to_row(from: usize, to: usize, last: Key) -> Vec<Key> {
        let step = if to < from { Key::UP } else { Key::DOWN };
        std::iter::repeat_n(step, from.abs_diff(to)).chain([last]).collect()
    }

    pub(crate) fn yes_and_no() -> Vec<Self> {
        vec![Self::answer("Yes", Key::char('y')), Self::answer("No", Key::char('n'))]
    }

    /// For a screen that only waits to be read. A click anywhere is Space.
    pub(crate) fn go_on() -> Self {
        Self { shape: Shape::Anywhere, ..Self::answer("Continue", Key::SPACE) }
    }

    /// The buttons for editing a line.
    pub(crate) fn for_line() -> Vec<Self> {
        vec![
            Self::keyboard(),
            Self::answer("Enter", Key::ENTER),
            Self::button("Erase", [Key::BACKSPACE]),
            Self::answer("Cancel", Key::ESC),
        ]
    }

    fn needs_mouse(&self) -> bool {
        matches!(self.shape, Shape::Cells { .. } | Shape::Pixels(_))
    }

    fn contains(&self, click: Click) -> bool {
        match (&self.shape, click) {
            (Shape::Cells { rows, columns }, Click::Cell(at)) => {
                rows.contains(&at.row) && columns.contains(&at.column)
            }
            (Shape::Pixels(place), Click::Pixel(at)) => {
                (0..place.width).contains(&at.x.saturating_sub(place.x))
                    && (0..place.height).contains(&at.y.saturating_sub(place.y))
            }
            (shape, _) => *shape == Shape::Anywhere,
        }
    }
}

/// All that can be clicked or pressed.
#[derive(Default)]
pub(super) struct ClickOffer {
    pub areas: Vec<ClickArea>,
    /// The choices of the group that the user has opened.
    pub open_group: Option<Vec<ClickArea>>,
    /// The areas are those of Set-Up or another view, and not the program's.
    pub is_for_view: bool,
    /// What the host was last given, and whether that may be out of date.
    pub shown_buttons: Vec<Button>,
    pub are_buttons_stale: bool,
    pub last_click: Option<LastClick>,
}

impl ClickOffer {
    /// Whether a terminal must report its mouse, and so give up selecting text with it.
    pub fn needs_mouse(&self) -> bool {
        self.areas.iter().any(ClickArea::needs_mouse)
    }
}

impl Machine {
    /// Replaces all that can be clicked. Where areas overlap, the first wins. While none has a
    /// place on the screen, a terminal keeps its mouse for selecting text.
    pub fn offer_click_areas(&mut self, areas: impl IntoIterator<Item = ClickArea>) {
        self.swap_click_areas(Vec::from_iter(areas));
    }

    /// Waits for a key where any will do. A tap or a click on the picture is Space, and so is a
    /// button labelled "Continue".
    ///
    /// # Errors
    /// As for [`key`](Self::key).
    pub fn any_key(&mut self) -> Result<Key> {
        self.offering(vec![ClickArea::go_on()], Self::key)
    }

    /// Offers these areas in place of the present ones, for as long as `ask` runs.
    pub(crate) fn offering<T>(
        &mut self,
        areas: Vec<ClickArea>,
        ask: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let before = self.swap_click_areas(areas);
        let answer = ask(self);
        self.swap_click_areas(before);
        answer
    }

    /// Calls `build` only if the host can use areas that have no place on the screen, so that a
    /// terminal or a script does not pay for them at every key.
    pub(crate) fn buttons_if_wanted(&self, build: &dyn Fn() -> Vec<ClickArea>) -> Vec<ClickArea> {
        let host = self.host.capabilities();
        if host.buttons || host.window { build() } else { Vec::new() }
    }

    fn swap_click_areas(&mut self, areas: Vec<ClickArea>) -> Vec<ClickArea> {
        let offer = &mut self.keyboard.offer;
        let needed_mouse = offer.needs_mouse();
        let before = std::mem::replace(&mut offer.areas, areas);
        (offer.open_group, offer.are_buttons_stale) = (None, true);
        if offer.needs_mouse() != needed_mouse {
            self.update_input_mode();
        }
        before
    }

    /// The keys that a click or a press of a button types.
    pub(super) fn clicked_keys(&mut self, event: &Event) -> Vec<Key> {
        let areas = self.labelled_areas(matches!(event, Event::Button { .. }));
        let chosen = areas.iter().find(|area| match event {
            Event::Click(click) => area.contains(*click),
            Event::Button { label, .. } => area.label.as_ref() == Some(label),
            _ => false,
        });
        let Some(area) = chosen.cloned() else { return Vec::new() };
        if self.is_stray_second_click(event, areas, area.acts_once) {
            return Vec::new();
        }
        let offer = &mut self.keyboard.offer;
        offer.are_buttons_stale = true;
        offer.open_group = match area.role {
            Role::OpensGroup(choices) if !choices.is_empty() => Some(choices),
            _ => None,
        };
        area.keys
    }
}
