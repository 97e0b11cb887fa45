//! Blinking, counted in the display's own frames.

use crate::hardware::face::BlinkRate;
use std::time::Duration;

/// When a frame is drawn, which decides what blinks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Moment {
    /// With blinking text and the cursor showing, as for a screenshot.
    Lit,
    /// This long after the display was switched on.
    At(Duration),
}

/// A blink rate in nanoseconds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blinker {
    on: u128,
    period: u128,
}

impl Blinker {
    pub fn new(rate: BlinkRate, frames_per_second: f64) -> Self {
        // Rounding a frame's time to whole nanoseconds keeps the cursor and the text in step.
        let frame = (1e9 / frames_per_second) as u128;
        Self { on: rate.on as u128 * frame, period: (rate.on + rate.off) as u128 * frame }
    }

    pub fn is_on(self, moment: Moment) -> bool {
        match moment {
            Moment::Lit => true,
            Moment::At(time) => time.as_nanos() % self.period < self.on,
        }
    }

    /// The first time after `now` at which it goes on or off.
    pub fn next_change(self, now: Duration) -> Duration {
        let phase = now.as_nanos() % self.period;
        let next = if phase < self.on { self.on } else { self.period };
        now.saturating_add(Duration::from_nanos((next - phase) as u64))
    }
}
