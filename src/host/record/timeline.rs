//! Turns the machine's time into a recording's, which gives scripted keys a pause each.

use std::time::Duration;

/// A script's keys take no time on a virtual clock, and would all land in one picture.
const KEYSTROKE: Duration = Duration::from_millis(120);

#[derive(Default)]
pub(crate) struct Timeline {
    /// When the last frame or key came, on the machine's clock.
    last_event: Duration,
    added: Duration,
}

impl Timeline {
    /// When to show a frame that came at `at`.
    pub fn frame(&mut self, at: Duration) -> Duration {
        self.last_event = at;
        at.saturating_add(self.added)
    }

    pub fn key(&mut self, at: Duration) {
        // Keys' times are rounded up to a millisecond.
        if std::mem::replace(&mut self.last_event, at).abs_diff(at) < Duration::from_millis(1) {
            self.added += KEYSTROKE;
        }
    }
}
