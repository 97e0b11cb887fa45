//! People double-click what needs one click. The second must not act on what the first brought up.

use super::{Click, ClickArea, Event, Machine};
use crate::{Result, hardware::Point};
use std::time::Duration;

/// The usual setting of Windows and macOS.
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(500);
/// How far apart the two clicks may be, in a graphics mode's pixels.
const MOUSE_SLIP: u32 = 8;
/// The same for two taps on buttons, in the host's own units.
const FINGER_SLIP: u32 = 24;

/// The last click that acted.
pub(super) struct LastClick {
    event: Event,
    /// What was on offer.
    areas: Vec<ClickArea>,
    acts_once: bool,
    /// The host's time when it had drawn the next screen. On a slow device
    /// a second click may be held up for all the time until then.
    listening_since: Option<Duration>,
}

impl LastClick {
    fn is_near(&self, event: &Event) -> bool {
        let within =
            |a: Point, b: Point, slip| a.x.abs_diff(b.x) <= slip && a.y.abs_diff(b.y) <= slip;
        match (&self.event, event) {
            (Event::Click(Click::Cell(a)), Event::Click(Click::Cell(b))) => {
                a.row.abs_diff(b.row) <= 1 && a.column.abs_diff(b.column) <= 1
            }
            (&Event::Click(Click::Pixel(a)), &Event::Click(Click::Pixel(b))) => {
                within(a, b, MOUSE_SLIP)
            }
            // The screen has changed between text and graphics, so the places cannot be compared.
            (Event::Click(_), Event::Click(_)) => true,
            (&Event::Button { at: Some(a), .. }, &Event::Button { at: Some(b), .. }) => {
                within(a, b, FINGER_SLIP)
            }
            _ => false,
        }
    }

    /// One label may have changed, as a setting's does when it is stepped.
    fn is_same_screen(&self, areas: &[ClickArea]) -> bool {
        let pairs = || self.areas.iter().zip(areas);
        !self.acts_once
            && self.areas.len() == areas.len()
            && pairs().all(|(old, new)| old.shape == new.shape)
            && pairs().filter(|(old, new)| old.label != new.label).count() <= 1
    }
}

impl Machine {
    /// Before the first wait after a click, lets the host catch up. Gives any input that it held.
    pub(super) fn event_since_click(&mut self) -> Result<Option<Event>> {
        let last = self.keyboard.offer.last_click.as_ref();
        if self.clock.is_virtual() || last.is_none_or(|last| last.listening_since.is_some()) {
            return Ok(None);
        }
        let event = self.wait_for_host(Some(Duration::ZERO))?;
        if let Some(last) = &mut self.keyboard.offer.last_click {
            last.listening_since = Some(self.host.time());
        }
        Ok(Some(event).filter(|event| *event != Event::Timeout))
    }

    /// Whether a click on one of `areas` is the second of a double click, and meant for an earlier
    /// screen. If not, it is remembered as the last click.
    pub(super) fn is_stray_second_click(
        &mut self,
        event: &Event,
        areas: Vec<ClickArea>,
        acts_once: bool,
    ) -> bool {
        let (now, last) = (self.host.time(), &mut self.keyboard.offer.last_click);
        // A test's player takes no time to think.
        let is_stray = !self.clock.is_virtual()
            && last.as_ref().is_some_and(|last| {
                last.listening_since.is_none_or(|since| now < since + DOUBLE_CLICK_TIME)
                    && last.is_near(event)
                    && !last.is_same_screen(&areas)
            });
        if !is_stray {
            *last =
                Some(LastClick { event: event.clone(), areas, acts_once, listening_since: None });
        }
        is_stray
    }
}
