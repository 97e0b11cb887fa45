//! Blinking, counted in the display's own frames.

use std::time::Duration;

/// Frames for which the cursor, and blinking text, stay on and then off.
pub(super) const CURSOR_FRAMES: u64 = 8;
pub(super) const TEXT_FRAMES: u64 = 16;

/// When a frame is drawn, which decides what blinks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Moment {
    /// With blinking text and the cursor showing, as for a screenshot.
    Lit,
    /// This long after the display was switched on.
    At(Duration),
}

impl Moment {
    /// Whether something that changes every `frames` frames is showing.
    pub(super) fn shows(self, frames: u64, frames_per_second: f64) -> bool {
        match self {
            Self::Lit => true,
            Self::At(time) => {
                (time.as_nanos() / half_period(frames, frames_per_second)).is_multiple_of(2)
            }
        }
    }
}

/// The first time after `now` at which something that changes every `frames` frames does so.
pub(super) fn next_change(now: Duration, frames: u64, frames_per_second: f64) -> Duration {
    let step = half_period(frames, frames_per_second);
    now.saturating_add(Duration::from_nanos((step - now.as_nanos() % step) as u64))
}

/// In nanoseconds, and a whole number of them a frame, so that the two rates stay in step.
fn half_period(frames: u64, frames_per_second: f64) -> u128 {
    u128::from(frames) * (1e9 / frames_per_second) as u128
}
